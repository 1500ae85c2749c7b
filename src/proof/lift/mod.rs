//! Turns a function's blocks of instructions into IR, by running each instruction's meaning on a machine that writes IR.
//!
//! The result is *closed*: a block uses only its own parameters and results. A register is a parameter where it is
//! live and some path has written it since the last call.

mod blocks;
mod calls;
mod declared;
mod group;
mod machine;
pub mod plan;
mod slots;

pub use blocks::Lifted;
pub use group::undeclared;
#[cfg(feature = "compare")]
pub use group::{Declared, declared, with_frame_in_memory};
#[cfg(feature = "compare")]
pub use plan::{Callee, Calls};
