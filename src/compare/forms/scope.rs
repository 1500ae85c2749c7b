//! Where the passes stop although they could go on.
//!
//! No result's soundness rests on these: each pass checks in its own code what it needs to keep a function's meaning, and
//! the tests also run each with its limits lifted.

/// The conditions of scope.
pub struct Scope {
    /// How many layers of a compound condition become branches. Each may double their number.
    pub condition_layers: u32,
    /// How many operations may be computed anew in the place of one parameter.
    pub recomputed_operations: usize,
    /// How many of a block's edges are searched for that expression. All must then agree with it.
    pub searched_edges: usize,
    /// How many parameters of a loop must stride before it gets a counter.
    pub fewest_strides: usize,
    /// How many instructions a block may have that each edge gets a copy of.
    pub copied_instructions: usize,
    /// How many tests may move from a loop's start to its end.
    pub rotated_tests: u32,
    /// How many of the branches that compare one value are learned from.
    pub tests_of_a_value: usize,
    /// How many blocks before a loop are searched for what bounds its count.
    pub guards: usize,
}

impl Scope {
    /// As far as two spellings are likely to be apart.
    pub const PROOF: Scope = Scope {
        condition_layers: 4,
        recomputed_operations: 6,
        searched_edges: 4,
        fewest_strides: 1,
        copied_instructions: 24,
        rotated_tests: 3,
        tests_of_a_value: 64,
        guards: 6,
    };

    /// A reader gains nothing from a counter beside a loop's only variable.
    pub const READING: Scope = Scope { fewest_strides: 2, ..Scope::PROOF };
}
