//! Architecture-independent values: integer operations, symbolic terms, and the formulas that a patcher computes.

pub mod formula;
pub mod opcode;
pub mod term;
