//! Values, what the operators mean, and the host's functions. stencils/vm.h has the same layouts.

use std::fmt;
use std::rc::Rc;

const NIL: u32 = 0;
const INT: u32 = 1;
const FLOAT: u32 = 2;
const ARRAY: u32 = 3;

const STACK_SIZE: usize = 1 << 14;
const FRAME_SIZE: usize = 1 << u8::BITS;
const LONGEST_ARRAY: usize = 1 << 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Value {
    bits: u64,
    tag: u32,
}

#[repr(C)]
struct Array {
    items: *mut Value,
    length: usize,
}

/// The status 0 means success.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    Overflow = 1,
    WrongType,
    OutOfBounds,
    DivisionByZero,
    TooDeep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Xor,
    ShiftRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum Comparison {
    Lt,
    Le,
    Eq,
    Ne,
}

/// Takes its argument in the value, leaves its result there, and returns a status.
pub type Builtin = extern "C" fn(&mut Machine, &mut Value) -> u32;

/// The state of one run.
#[repr(C)]
pub struct Machine {
    /// The last place where a frame may start.
    limit: *const Value,
    /// Arrays live as long as the machine.
    arrays: Vec<(Rc<Array>, Vec<Value>)>,
}

impl Value {
    pub const NIL: Value = Value { bits: 0, tag: NIL };

    pub fn int(integer: i64) -> Value {
        Value { bits: integer.cast_unsigned(), tag: INT }
    }

    pub fn float(number: f64) -> Value {
        Value { bits: number.to_bits(), tag: FLOAT }
    }

    pub fn as_int(self) -> Result<i64, Failure> {
        if self.tag == INT { Ok(self.bits.cast_signed()) } else { Err(Failure::WrongType) }
    }

    /// An integer is converted.
    pub fn as_float(self) -> Result<f64, Failure> {
        if self.tag == FLOAT { Ok(f64::from_bits(self.bits)) } else { Ok(self.as_int()? as f64) }
    }

    /// The address of an item of this array.
    ///
    /// # Safety
    ///
    /// If this is an array, its machine is alive.
    pub(crate) unsafe fn item(self, index: Value) -> Result<*mut Value, Failure> {
        let index = index.as_int().ok().filter(|_| self.tag == ARRAY).ok_or(Failure::WrongType)?;
        // SAFETY: only `new_array` makes this tag, with the address of an array that the machine keeps.
        let array = unsafe { &*(self.bits as usize as *const Array) };
        let index = usize::try_from(index).ok().filter(|&index| index < array.length).ok_or(Failure::OutOfBounds)?;
        Ok(array.items.wrapping_add(index))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.tag {
            INT => self.bits.cast_signed().fmt(f),
            FLOAT => f64::from_bits(self.bits).fmt(f),
            ARRAY => f.write_str("an array"),
            _ => f.write_str("nil"),
        }
    }
}

impl Failure {
    pub const ALL: [Failure; 5] =
        [Failure::Overflow, Failure::WrongType, Failure::OutOfBounds, Failure::DivisionByZero, Failure::TooDeep];

    pub fn check(status: u32) -> Result<(), Failure> {
        Failure::ALL.into_iter().find(|&failure| failure as u32 == status).map_or(Ok(()), Err)
    }
}

impl Operator {
    #[inline]
    pub fn apply(self, left: Value, right: Value) -> Result<Value, Failure> {
        let checked = |result: Option<i64>| result.map(Value::int).ok_or(Failure::Overflow);
        match (self, left.as_int().ok().zip(right.as_int().ok())) {
            (Operator::Add, Some((a, b))) => checked(a.checked_add(b)),
            (Operator::Sub, Some((a, b))) => checked(a.checked_sub(b)),
            (Operator::Mul, Some((a, b))) => checked(a.checked_mul(b)),
            (Operator::Rem, Some((_, 0))) => Err(Failure::DivisionByZero),
            (Operator::Rem, Some((a, b))) => Ok(Value::int(a.wrapping_rem(b))),
            (Operator::And, Some((a, b))) => Ok(Value::int(a & b)),
            (Operator::Xor, Some((a, b))) => Ok(Value::int(a ^ b)),
            (Operator::ShiftRight, Some((a, b))) => Ok(Value::int(a >> (b & 63))),
            (Operator::Add, _) => Ok(Value::float(left.as_float()? + right.as_float()?)),
            (Operator::Sub, _) => Ok(Value::float(left.as_float()? - right.as_float()?)),
            (Operator::Mul, _) => Ok(Value::float(left.as_float()? * right.as_float()?)),
            (Operator::Div, _) => Ok(Value::float(left.as_float()? / right.as_float()?)),
            _ => Err(Failure::WrongType),
        }
    }
}

impl Comparison {
    #[inline]
    pub fn holds(self, left: Value, right: Value) -> Result<bool, Failure> {
        let order = match (left.as_int(), right.as_int()) {
            (Ok(a), Ok(b)) => Some(a.cmp(&b)),
            _ => left.as_float()?.partial_cmp(&right.as_float()?),
        };
        Ok(order.map_or(self == Comparison::Ne, |order| match self {
            Comparison::Lt => order.is_lt(),
            Comparison::Le => order.is_le(),
            Comparison::Eq => order.is_eq(),
            Comparison::Ne => order.is_ne(),
        }))
    }
}

impl Machine {
    /// Calls `body` with a fresh machine and a stack that starts with `argument`. The result is the stack's first value.
    pub fn run(
        argument: i64,
        body: impl FnOnce(&mut Machine, &mut [Value]) -> Result<(), Failure>,
    ) -> Result<Value, Failure> {
        let mut stack = vec![Value::NIL; STACK_SIZE + FRAME_SIZE];
        stack[0] = Value::int(argument);
        body(&mut Machine { limit: &stack[STACK_SIZE], arrays: Vec::new() }, &mut stack)?;
        Ok(stack[0])
    }

    pub fn has_room_for(&self, frame: &Value) -> bool {
        std::ptr::from_ref(frame) <= self.limit
    }
}

pub const BUILTINS: [(&str, Builtin); 2] = [("array", new_array), ("sqrt", sqrt)];

fn finish(value: &mut Value, result: Result<Value, Failure>) -> u32 {
    result.map_or_else(
        |failure| failure as u32,
        |result| {
            *value = result;
            0
        },
    )
}

/// An array of this many zeros.
extern "C" fn new_array(machine: &mut Machine, value: &mut Value) -> u32 {
    let array = value.as_int().and_then(|length| {
        let length =
            usize::try_from(length).ok().filter(|&length| length <= LONGEST_ARRAY).ok_or(Failure::OutOfBounds)?;
        let mut items = vec![Value::int(0); length];
        let array = Rc::new(Array { items: items.as_mut_ptr(), length });
        let bits = Rc::as_ptr(&array) as usize as u64;
        machine.arrays.push((array, items));
        Ok(Value { bits, tag: ARRAY })
    });
    finish(value, array)
}

extern "C" fn sqrt(_: &mut Machine, value: &mut Value) -> u32 {
    finish(value, value.as_float().map(|number| Value::float(number.sqrt())))
}

/// The slow path of arithmetic, on operands that are not both integers. False if a type is wrong.
///
/// # Safety
///
/// The pointers are to registers, which may be the same.
pub unsafe extern "C" fn vm_arithmetic(
    operator: Operator,
    result: *mut Value,
    left: *const Value,
    right: *const Value,
) -> bool {
    // SAFETY: registers hold values, and both are read before one is written.
    unsafe { operator.apply(*left, *right).map(|value| *result = value).is_ok() }
}

/// The slow path of a comparison: 1 if it holds, 0 if not, -1 if a type is wrong.
pub extern "C" fn vm_compare(comparison: Comparison, left: &Value, right: &Value) -> i32 {
    comparison.holds(*left, *right).map_or(-1, i32::from)
}
