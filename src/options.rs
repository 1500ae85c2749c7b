//! What a caller can choose.

use crate::{Contract, Names, Target};

/// How to read, optimize and compare stencils. The default suits CPython's.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The target that the text is for. Without one, it is read off the text.
    pub target: Option<Target>,
    /// What the entries, the continuation and the side exits are called.
    pub names: Names,
    /// Which registers carry values between stencils. Without one, all do.
    pub contract: Option<Contract>,
    /// Whether it is an error for an instruction to write the frame pointer.
    pub reserve_frame_pointer: bool,
    /// The names of the passes to leave out.
    pub skip: Vec<String>,
}
