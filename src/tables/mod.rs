//! From optimized assembly to the tables that a JIT copies from: [`extract`] reads the object, and [`emit`] prints.

pub mod emit;
pub mod extract;
