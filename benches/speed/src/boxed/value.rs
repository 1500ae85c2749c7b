//! NaN-boxed values and what the operators mean. c/boxed/value.h has the same layout.

use example_vm::machine::{Comparison, Failure, Operator};

const INT_TAG: u64 = 0xfff9 << 48;
const ARRAY_TAG: u64 = 0xfffa << 48;
const ADDRESS_MASK: u64 = (1 << 48) - 1;

/// A double, or a NaN that no arithmetic makes, with a tag in its high bits.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Value(pub u64);

#[repr(C)]
pub struct Array {
    pub items: *mut Value,
    pub length: usize,
}

impl Value {
    /// What the slow path of arithmetic returns if a type is wrong.
    pub const NONE: Value = Value(u64::MAX);

    /// A double if the integer needs more than 32 bits.
    pub fn int(integer: i64) -> Value {
        i32::try_from(integer)
            .map_or(Value::float(integer as f64), |small| Value(INT_TAG | u64::from(small.cast_unsigned())))
    }

    pub fn float(number: f64) -> Value {
        Value(number.to_bits())
    }

    pub fn array(array: *const Array) -> Value {
        Value(ARRAY_TAG | array as u64)
    }

    pub fn as_int(self) -> Result<i32, Failure> {
        if self.0 >> 32 == INT_TAG >> 32 { Ok(self.0 as i32) } else { Err(Failure::WrongType) }
    }

    /// An integer is converted.
    pub fn as_float(self) -> Result<f64, Failure> {
        if self.0 < INT_TAG { Ok(f64::from_bits(self.0)) } else { self.as_int().map(f64::from) }
    }

    /// The low 32 bits of the number's whole part, on which the bitwise operators work.
    fn low_bits(self) -> Result<i32, Failure> {
        Ok(self.as_float()? as i64 as i32)
    }

    /// The address of an item of this array.
    ///
    /// # Safety
    ///
    /// If this is an array, the state that owns it is alive.
    pub unsafe fn item(self, index: Value) -> Result<*mut Value, Failure> {
        if self.0 & !ADDRESS_MASK != ARRAY_TAG {
            return Err(Failure::WrongType);
        }
        // SAFETY: only `Value::array` makes this tag, and the caller promises that the array is alive.
        let array = unsafe { &*((self.0 & ADDRESS_MASK) as *const Array) };
        let index = usize::try_from(index.as_int()?).ok().filter(|&index| index < array.length);
        Ok(array.items.wrapping_add(index.ok_or(Failure::OutOfBounds)?))
    }
}

pub fn apply(operator: Operator, left: Value, right: Value) -> Result<Value, Failure> {
    // No operator overflows 64 bits on 32-bit operands.
    let integers = left.as_int().ok().map(i64::from).zip(right.as_int().ok().map(i64::from));
    Ok(match (operator, integers) {
        (Operator::Add, Some((a, b))) => Value::int(a + b),
        (Operator::Sub, Some((a, b))) => Value::int(a - b),
        (Operator::Mul, Some((a, b))) => Value::int(a * b),
        (Operator::Rem, Some((a, b))) if b != 0 => Value::int(a % b),
        (Operator::Add, _) => Value::float(left.as_float()? + right.as_float()?),
        (Operator::Sub, _) => Value::float(left.as_float()? - right.as_float()?),
        (Operator::Mul, _) => Value::float(left.as_float()? * right.as_float()?),
        (Operator::Div, _) => Value::float(left.as_float()? / right.as_float()?),
        (Operator::Rem, _) => Value::float(left.as_float()? % right.as_float()?),
        (Operator::And, _) => Value::int((left.low_bits()? & right.low_bits()?).into()),
        (Operator::Xor, _) => Value::int((left.low_bits()? ^ right.low_bits()?).into()),
        (Operator::ShiftRight, _) => Value::int((left.low_bits()? >> (right.low_bits()? & 31)).into()),
    })
}

pub fn holds(comparison: Comparison, left: Value, right: Value) -> Result<bool, Failure> {
    // A double holds every 32-bit integer exactly.
    let (left, right) = (left.as_float()?, right.as_float()?);
    Ok(match comparison {
        Comparison::Lt => left < right,
        Comparison::Le => left <= right,
        Comparison::Eq => left == right,
        Comparison::Ne => left != right,
    })
}
