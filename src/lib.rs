//! Optimizes the stencils of copy-and-patch JITs.

#![warn(missing_docs)]

mod arena;
#[doc(hidden)]
pub mod asm;
mod atomic;
mod builder;
mod cfg;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod convention;
mod emit;
mod error;
mod extract;
mod graph;
#[doc(hidden)]
pub mod isa;
mod names;
mod opcode;
mod opt;
mod optimize;
mod parallel;
mod target;
mod term;

pub use builder::{Build, BuildError, Built};
pub use emit::Language;
pub use error::{Error, Problem};
pub use extract::Fault;
pub use names::{BadPattern, Names, Pattern};
pub use optimize::{Optimized, Options, Stencil, optimize};
pub use target::{Arch, Format, Target, UnknownTarget};
