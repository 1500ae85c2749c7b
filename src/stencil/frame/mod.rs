//! A stencil's stack frame: how deep the stack pointer is at each point, which slots there are, and who may see them.

mod analysis;
mod balance;
mod contents;
mod slots;
mod touch;

pub use analysis::{Frame, addresses_frame, stack_change};
pub use contents::Content;
pub use slots::Slots;
#[cfg(feature = "compare")]
pub use slots::pieces;
pub use touch::Touch;
