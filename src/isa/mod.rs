//! Instruction semantics: what each instruction reads, writes and computes, where control goes next, and how far a
//! branch can reach.
//!
//! The optimizer and the proof both trust this module, so it is tested against real processors. An instruction that
//! this module does not describe is *opaque*: it counts as reading and writing everything.

pub mod aarch64;
mod branch;
pub mod field;
#[cfg(any(feature = "compare", test))]
pub mod float;
mod flow;
mod inst;
mod machine;
mod reg;
pub mod rewrite;
mod template;
#[cfg(all(test, feature = "toolchain-tests"))]
mod tests;
mod x86;

pub use machine::{Access, Address, Effects, Machine, Value};
pub use reg::{Reg, RegSet};

pub use aarch64::Pair;
pub use branch::{jump_size, trap};
pub use flow::{Flow, Reach};
pub use inst::{Decoding, Inst, Op, ends_in_prefix, flow, is_relative, jump, size_bounds};
