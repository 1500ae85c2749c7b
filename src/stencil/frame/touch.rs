//! What one instruction does to the stack.

use crate::value::opcode::Type;

/// One load, store, call or move of the stack pointer, in the order that they happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    /// A load or a store outside the frame.
    Outside,
    /// One that starts this many bytes below the entry's stack pointer.
    Slot { depth: u32, ty: Type, is_load: bool },
    /// A call, with the stack pointer this deep.
    Call { depth: u32 },
    /// A change of the stack pointer, to this depth.
    Move { depth: u32 },
}
