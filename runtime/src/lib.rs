//! Copies, patches, links and maps the stencils that `stencilopt` builds.
//!
//! A build script generates a module with a `Hosts` struct and one function for each stencil. Make an [`Assembler`]
//! from the hosts, call those functions in the program's order, [`bind`](Assembler::bind) the labels that their exits
//! jump to, and finish. Without the feature `std`, [`link`](Assembler::link) writes to memory that you provide.

#![no_std]
#![deny(missing_docs)]
#![warn(clippy::undocumented_unsafe_blocks)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod assembler;
mod copy;
mod error;
mod field;
mod label;
mod link;
mod machine;
#[cfg(feature = "std")]
mod map;
#[doc(hidden)]
pub mod operation;
mod set;

pub use assembler::Assembler;
pub use error::Error;
pub use label::Label;
#[cfg(feature = "std")]
pub use map::Code;

/// The items that generated tables and their generator use. A JIT does not use them directly.
pub mod tables {
    pub use crate::assembler::{Fixup, PAGE};
    pub use crate::copy::{Fields, Patcher};
    pub use crate::field::{Base, Bits, Encoding, Field, Reach};
    pub use crate::machine::Machine;
    pub use crate::operation as op;
    pub use crate::set::{Block, Constant, Host, Part, Set, Target};
}
