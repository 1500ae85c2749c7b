//! What one instruction does to the stack.

use crate::value::opcode::Type;

/// One load, store, call or change of the stack pointer. An instruction's touches are listed in execution order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    /// A load or a store outside the frame.
    Outside,
    /// A load or a store in the frame, whose lowest address is `depth` bytes below the stack pointer's value on entry.
    Slot { depth: u32, ty: Type, is_load: bool },
    /// A call, made with the stack pointer at `depth`.
    Call { depth: u32 },
    /// A change of the stack pointer, to `depth`.
    Move { depth: u32 },
}
