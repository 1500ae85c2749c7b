//! One stencil on its own: its basic blocks, the holes and other symbols that it names, its stack frame and its odds.
//!
//! A [`Stencil`] is independent of its file. It can be cloned, edited and printed, and it is all that the passes and
//! the proof's lifter see. A helper function is represented as a `Stencil` too.

mod blocks;
mod dataflow;
pub mod edit;
mod ending;
pub mod entry_uses;
pub mod frame;
mod linkage;
pub mod odds;
mod print;
mod symbolic;

pub use blocks::{Block, BlockId, Destination, OddsSource, ProblemAt, Stencil, Terminator, Verbatim};
pub use dataflow::{FlowGraph, live_before};
pub use ending::{Ending, falls_into, follower};
pub use linkage::{GotHalf, Linkage, LinkedSymbol, Linker, SymbolKind};
pub use symbolic::{Registers, Symbolic};
