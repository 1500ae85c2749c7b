//! Prints assembly: lines as they were read, and instructions from their parts.

mod arm;
mod att;
mod lines;
mod vocabulary;

pub use lines::{Moment, OutputLine, print, spell};
pub use vocabulary::{Vocabulary, push_name};
