//! Optimizes the stencils of copy-and-patch JITs.

#![warn(missing_docs)]

mod arena;
#[doc(hidden)]
pub mod asm;
#[cfg(feature = "cli")]
mod atomic;
mod cfg;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod convention;
mod error;
mod graph;
#[doc(hidden)]
pub mod isa;
mod names;
mod opcode;
mod opt;
mod optimize;
#[cfg(feature = "cli")]
mod parallel;
mod target;
mod term;

pub use error::{Error, Problem};
pub use names::{BadPattern, Names, Pattern};
pub use optimize::{Optimized, Options, Stencil, optimize};
pub use target::{Arch, Format, Target, UnknownTarget};
