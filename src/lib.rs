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
mod contract;
mod convention;
mod emit;
mod error;
mod extract;
mod formula;
mod graph;
mod inspect;
pub mod ir;
#[doc(hidden)]
pub mod isa;
mod names;
mod opcode;
mod opt;
mod optimize;
mod options;
mod parallel;
mod target;
mod term;
mod verify;

pub use builder::{Build, BuildError, Built};
pub use contract::{Contract, Convention};
pub use emit::Language;
pub use error::{Error, Problem, Unkeepable};
pub use extract::Fault;
pub use inspect::{BadInput, lift, verify};
pub use names::{BadPattern, Names, Pattern};
pub use opt::Cost;
pub use optimize::{Optimized, Stencil, optimize};
pub use options::{Layout, Options};
pub use target::{Arch, Format, Target, UnknownTarget};
pub use verify::{Failure, Line, Verdict};
