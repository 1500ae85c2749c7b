//! Optimizes the stencils of copy-and-patch JITs, and proves each result equal to its input.
//!
//! - [`Build`] goes from C, Rust or assembly to tables, in a build script.
//! - [`optimize`] goes from assembly to assembly.
//! - [`verify`] compares any two files of stencils, and [`lift`] shows one in the [`ir`].
//! - `golden`, behind the feature of that name, compares results with files that are checked in.

#![deny(missing_docs)]

mod arena;
mod asm;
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
#[cfg(feature = "golden")]
pub mod golden;
mod graph;
mod inspect;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
pub mod ir;
mod isa;
mod names;
mod opcode;
mod opt;
mod optimize;
mod options;
mod parallel;
#[cfg(feature = "cli")]
mod report;
mod signature;
mod target;
mod term;
mod unmatched;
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
pub use signature::{BadSignature, Signature};
pub use target::{Arch, Format, Target, UnknownTarget};
pub use unmatched::{PatternCheck, PatternUse, Unmatched};
pub use verify::{Failure, Line, Verdict};
