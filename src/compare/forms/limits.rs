//! Limits on how much work the normal forms do.
//!
//! Soundness does not depend on these limits. Each pass checks for itself what it needs to preserve a function's
//! meaning, and the tests also run each pass with the limits lifted.

/// The limits for one run of the passes.
pub struct Limits {
    /// How many levels of a compound condition are split into branches. Each level may double the number of branches.
    pub condition_layers: u32,
    /// How many operations the expression that replaces a block parameter may have.
    pub recomputed_operations: usize,
    /// How many of a block's incoming edges are searched for such an expression. It is then checked on all edges.
    pub searched_edges: usize,
    /// How many parameters of a loop must be induction variables before the loop gets a counter.
    pub fewest_strides: usize,
    /// The most instructions in a block that is duplicated for each incoming edge.
    pub copied_instructions: usize,
    /// How many tests may move from a loop's start to its end.
    pub rotated_tests: u32,
    /// For one value, how many of the branches that test it for equality are used to substitute it.
    pub tests_of_a_value: usize,
    /// How many blocks before a loop are searched for conditions that bound its trip count.
    pub guards: usize,
}

impl Limits {
    /// For proofs: enough for the differences that are likely between two compilers.
    pub const PROOF: Limits = Limits {
        condition_layers: 4,
        recomputed_operations: 6,
        searched_edges: 4,
        fewest_strides: 1,
        copied_instructions: 24,
        rotated_tests: 3,
        tests_of_a_value: 64,
        guards: 6,
    };

    /// For IR that people read. A counter does not make a loop with a single induction variable any clearer.
    pub const READING: Limits = Limits { fewest_strides: 2, ..Limits::PROOF };
}
