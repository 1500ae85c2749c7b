//! Optimizes the stencils of copy-and-patch JITs, and proves each result equal to its input.
//!
//! | Item | Does | Feature |
//! |---|---|---|
//! | [`Build`] | Goes from C, Rust or assembly to tables, in a build script. | |
//! | [`optimize`] | Goes from assembly to assembly. | |
//! | `verify`, `lift`, `ir` | Compare any two files of stencils, and show one as IR. | `compare` |
//! | `golden` | Compares results with files that are checked in. | `golden` |
//! | `cli` | Runs the command, with its reports. | `cli` |
//!
//! All three features are on by default. A build script needs none.

#![deny(missing_docs)]

mod abi;
mod api;
mod asm;
mod build;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "compare")]
mod compare;
mod file;
mod isa;
mod passes;
mod proof;
#[cfg(feature = "cli")]
mod report;
mod stencil;
mod support;
mod tables;
mod value;

pub use abi::contract::Contract;
pub use abi::convention::Convention;
pub use abi::names::{BadPattern, Names, Pattern};
#[cfg(feature = "golden")]
pub use api::golden;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub use api::internals;
pub use api::optimize::{Optimized, Stencil, optimize};
pub use api::options::{Layout, Options};
pub use api::unmatched::{PatternCheck, PatternUse, Unmatched};
#[cfg(feature = "compare")]
pub use api::verify::{BadInput, lift, verify};
pub use api::warning::Warning;
pub use build::{Build, BuildError, Built};
#[cfg(feature = "compare")]
pub use compare::ir;
#[cfg(feature = "compare")]
pub use compare::signatures::declaration::{BadSignature, Signature};
pub use passes::layout::cost::Cost;
#[cfg(feature = "compare")]
pub use proof::verdict::{Failure, Line, Verdict};
pub use support::disk;
pub use support::error::{Error, Problem, Unkeepable};
pub use support::target::{Arch, Format, Target, UnknownTarget};
pub use tables::emit::Language;
pub use tables::extract::Fault;
