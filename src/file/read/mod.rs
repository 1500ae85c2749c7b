//! Reads one function of a file into a stencil that is independent of the file.

mod blocks;
mod linkage;
mod markers;
pub(super) mod unmodelled;
