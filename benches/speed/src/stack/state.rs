//! The state of one run. c/stack/operations.h has the same layout.

use example_vm::machine::Failure;

use super::bytecode::MOST_SLOTS;

/// The index of the last slot at which a frame may start.
pub const STACK_LIMIT: usize = 1 << 14;
pub const MEMORY_SIZE: usize = 1 << 20;

/// An integer, or the bits of a float.
pub type Value = i64;

#[repr(C)]
pub struct State {
    limit: *const Value,
    memory: *mut u8,
    memory_size: u64,
}

/// Calls `body` with a stack that starts with `argument`, and zeroed memory. It returns a status, and leaves its
/// result in the stack's first slot.
pub fn run(argument: i64, body: impl FnOnce(*mut Value, &mut State) -> u32) -> Result<u64, Failure> {
    // A frame at the limit has room for its locals and its operands.
    let mut stack = vec![0; STACK_LIMIT + 2 * MOST_SLOTS];
    let mut memory = vec![0; MEMORY_SIZE];
    stack[0] = argument;
    let mut state = State { limit: &stack[STACK_LIMIT], memory: memory.as_mut_ptr(), memory_size: MEMORY_SIZE as u64 };
    Failure::check(body(stack.as_mut_ptr(), &mut state))?;
    Ok(stack[0].cast_unsigned())
}
