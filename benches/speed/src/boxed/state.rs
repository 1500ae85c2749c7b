//! The state of one run, and the host's functions that compiled code calls.

use std::ptr;
use std::rc::Rc;

use example_vm::machine::{self as example, Comparison, Failure, Operator};

use super::value::{self, Array, Value};

const STACK_SIZE: usize = 1 << 14;
const FRAME_SIZE: usize = 1 << u8::BITS;

/// Starts as `Machine` in c/boxed/value.h does.
#[repr(C)]
pub struct State {
    /// The last place where a frame may start.
    pub limit: *const Value,
    /// Arrays live as long as the state.
    arrays: Vec<(Rc<Array>, Vec<Value>)>,
}

/// Takes its argument in the value, leaves its result there, and returns a status.
pub type Builtin = extern "C" fn(&mut State, &mut Value) -> u32;

/// Calls `body` with a fresh state and a stack that starts with `argument`. The result is the stack's first value.
pub fn run(argument: i64, body: impl FnOnce(&mut State, &mut [Value]) -> Result<(), Failure>) -> Result<u64, Failure> {
    let mut stack = vec![Value(0); STACK_SIZE + FRAME_SIZE];
    stack[0] = Value::int(argument);
    body(&mut State { limit: &stack[STACK_SIZE], arrays: Vec::new() }, &mut stack)?;
    Ok(stack[0].0)
}

/// This machine's builtin with the name of the example's, whose address the shared parser put in the instruction.
pub fn builtin_like(parsed: example::Builtin) -> Builtin {
    match example::BUILTINS.into_iter().find(|&(_, builtin)| ptr::fn_addr_eq(builtin, parsed)) {
        Some(("array", _)) => new_array,
        Some(("sqrt", _)) => sqrt,
        other => panic!("the boxed machine lacks the builtin {other:?}"),
    }
}

/// An array of this many zeros.
extern "C" fn new_array(state: &mut State, value: &mut Value) -> u32 {
    let Ok(length) = value.as_int() else { return Failure::WrongType as u32 };
    let Ok(length) = usize::try_from(length) else { return Failure::OutOfBounds as u32 };
    let mut items = vec![Value::int(0); length];
    let array = Rc::new(Array { items: items.as_mut_ptr(), length });
    *value = Value::array(Rc::as_ptr(&array));
    state.arrays.push((array, items));
    0
}

extern "C" fn sqrt(_: &mut State, value: &mut Value) -> u32 {
    let Ok(number) = value.as_float() else { return Failure::WrongType as u32 };
    *value = Value::float(number.sqrt());
    0
}

pub extern "C" fn slow_arithmetic(operator: Operator, left: Value, right: Value) -> Value {
    value::apply(operator, left, right).unwrap_or(Value::NONE)
}

/// 1 if the comparison holds, 0 if not, -1 if a type is wrong.
pub extern "C" fn slow_compare(comparison: Comparison, left: Value, right: Value) -> i32 {
    value::holds(comparison, left, right).map_or(-1, i32::from)
}
