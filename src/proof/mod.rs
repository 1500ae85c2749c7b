//! The proof that two files' stencils are the same.
//!
//! Two stencils are the same when, from any state, they make the same calls and the same accesses to memory outside
//! their frames, and leave by the same exit with the same live registers. This module reads both files as text, and
//! knows nothing of how one was made from the other.
//!
//! ```text
//! judge        pairs up the stencils, and the helpers and data that they name
//!   code       for two functions: lift -> search, which asks the kernel for each step
//!   data       for two objects: compares their bytes
//!   placement  checks each branch's reach
//! ```
//!
//! Start with [`kernel`], which holds the argument.

pub mod code;
mod data;
mod explain;
#[cfg_attr(not(feature = "compare"), expect(dead_code, reason = "much of the IR is public only through `compare`"))]
pub mod ir;
pub mod judge;
pub mod kernel;
pub mod keys;
pub mod lift;
pub mod objects;
mod placement;
mod search;
#[cfg_attr(not(feature = "compare"), expect(dead_code, reason = "verdicts are public only through `compare`"))]
pub mod verdict;

pub use judge::Original;
pub use kernel::Both;
