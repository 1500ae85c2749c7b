//! Reads one function of a file into a stencil that needs the file no more.

mod blocks;
mod linkage;
mod markers;
mod unmodelled;
