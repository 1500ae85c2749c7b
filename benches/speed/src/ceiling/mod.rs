//! The ceiling: a program translated to C and compiled whole, to show what a compiler gains by seeing past one
//! instruction. The C has the same tests and slow paths as the stencils, and no guesses of types.

mod library;
pub mod registers;
mod source;

pub use library::{Entry, compile};
pub use source::{Function, Slot, Source};
