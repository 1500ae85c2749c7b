//! Generates, compiles and runs stencils for the tests of stencilopt.
//!
//! Nothing here uses stencilopt's code, so the two cannot share a mistake. The host is x86-64 Linux with the tools
//! of `scripts/install-tools`. A missing tool is a panic; a broken stencil is a value.

#![deny(missing_docs)]

pub mod compile;
pub mod generate;
pub mod machine;
pub mod symbols;
pub mod target;
pub mod tool;
pub mod vm;
