//! The passes that only AArch64 needs.

pub mod constants;
pub mod writebacks;
