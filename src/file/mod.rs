//! A file of assembly as functions and data. Reads a function into a [`Stencil`](crate::stencil::Stencil), and writes
//! optimized stencils back among the file's other lines.
//!
//! This module uses symbol names and patterns to decide what each symbol is to the JIT, so that the passes need
//! neither.

mod extent;
mod flags;
pub mod frame_pointer;
mod last_jump;
mod model;
mod open;
mod read;
mod roles;
mod uses;
pub mod write;

pub use model::{Extent, ExtentId, File, Function, Mark, Origins, Reading, Role};
