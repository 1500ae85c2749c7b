//! Optimizes the stencils of copy-and-patch JITs.

#![warn(missing_docs)]

mod arena;
#[doc(hidden)]
pub mod asm;
mod error;
mod target;

pub use error::{Error, Problem};
pub use target::{Arch, Format, Target, UnknownTarget};
