//! The single table of integer operations. `isa` describes instructions in terms of them, and the IR's printer, parser,
//! checker and interpreter take each operation's name, typing and evaluation from here.

use std::fmt;

/// The type of a value: an unsigned integer of some width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Type {
    /// A flag or a condition.
    I1 = 1,
    /// One byte.
    I8 = 8,
    /// Two bytes.
    I16 = 16,
    /// Four bytes.
    I32 = 32,
    /// Eight bytes. A vector register is two of these.
    I64 = 64,
}

impl Type {
    pub(crate) const ALL: [Type; 5] = [Type::I1, Type::I8, Type::I16, Type::I32, Type::I64];

    pub(crate) fn of_bytes(bytes: u8) -> Option<Type> {
        Type::ALL[1..].iter().copied().find(|ty| ty.bytes() == bytes)
    }

    /// The width in bits.
    pub fn bits(self) -> u32 {
        self as u32
    }

    pub(crate) fn bytes(self) -> u8 {
        self as u8 / 8
    }

    pub(crate) fn mask(self) -> u64 {
        low_bits(self.bits())
    }

    /// Reads a little-endian value of this type at `offset` in `data`. Returns `None` if that is out of bounds.
    pub(crate) fn read(self, data: &[u8], offset: u64) -> Option<u64> {
        let bytes = data.get(usize::try_from(offset).ok()?..)?.get(..self.bytes().into())?;
        Some(bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)))
    }

    pub(crate) fn signed(self, value: u64) -> i64 {
        let unused = 64 - self.bits();
        ((value << unused) as i64) >> unused
    }
}

/// A mask of the lowest `count` bits.
pub(crate) fn low_bits(count: u32) -> u64 {
    u64::MAX.checked_shr(64 - count).unwrap_or(0)
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "i{}", self.bits())
    }
}

/// The types of an operation's operands and result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Typing {
    /// This many operands, all of the result's type.
    Same(usize),
    /// This many operands of one type, and an `i1` result.
    Test(usize),
    /// An `i1`, and two operands of the result's type.
    Select,
    /// One operand, narrower than the result.
    Widen,
    /// One operand, wider than the result.
    Narrow,
}

macro_rules! opcodes {
    ($($(#[$doc:meta])* $variant:ident $name:literal $signature:expr, |$ty:pat_param, $a:pat_param, $b:pat_param, $c:pat_param| $value:expr;)*) => {
        /// A pure operation on integers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Opcode {
            $($(#[$doc])* $variant,)*
        }

        impl Opcode {
            #[cfg(any(feature = "compare", test))]
pub(crate) const ALL: &[Opcode] = &[$(Opcode::$variant,)*];

            /// The operation's name in the IR's text.
            pub fn name(self) -> &'static str {
                match self {
                    $(Opcode::$variant => $name,)*
                }
            }

            pub(crate) fn typing(self) -> Typing {
                use Typing::*;
                match self {
                    $(Opcode::$variant => $signature,)*
                }
            }

            /// Computes the operation on constants. `operand` is the type of the last operand, and `result` the type of
            /// the result.
            pub(crate) fn evaluate(self, operand: Type, result: Type, [a, b, c]: [u64; 3]) -> u64 {
                result.mask() & match self {
                    $(Opcode::$variant => {
                        let ($ty, $a, $b, $c) = (operand, a, b, c);
                        $value
                    })*
                }
            }
        }
    };
}

impl Opcode {
    /// The type of the operation's result, for operands of type `ty`. An extension gives 64 bits.
    pub(crate) fn result_type(self, ty: Type) -> Type {
        match self.typing() {
            Typing::Test(_) => Type::I1,
            Typing::Widen => Type::I64,
            _ => ty,
        }
    }

    /// The truncation or zero extension that converts `from` to `to`, or `None` if the types are equal.
    #[cfg(feature = "compare")]
    pub(crate) fn resizing(from: Type, to: Type) -> Option<Opcode> {
        (from != to).then_some(if to < from { Opcode::Truncate } else { Opcode::ZeroExtend })
    }
}

fn joined(ty: Type, high: u64, low: u64) -> u128 {
    (high as u128) << ty.bits() | low as u128
}

fn joined_signed(ty: Type, high: u64, low: u64) -> i128 {
    (ty.signed(high) as i128) << ty.bits() | low as i128
}

fn overflows(ty: Type, exact: i128) -> u64 {
    (ty.signed(exact as u64) as i128 != exact).into()
}

opcodes! {
    /// `a + b`
    Add "add" Same(2), |_, a, b, _| a.wrapping_add(b);
    /// `a - b`
    Sub "sub" Same(2), |_, a, b, _| a.wrapping_sub(b);
    /// `a * b`
    Mul "mul" Same(2), |_, a, b, _| a.wrapping_mul(b);
    /// The high half of the unsigned product.
    UMulHigh "umulh" Same(2), |ty, a, b, _| ((a as u128 * b as u128) >> ty.bits()) as u64;
    /// The high half of the signed product.
    SMulHigh "smulh" Same(2), |ty, a, b, _| ((ty.signed(a) as i128 * ty.signed(b) as i128) >> ty.bits()) as u64;
    /// Unsigned `a / b`, or 0 if `b` is 0.
    UDiv "udiv" Same(2), |_, a, b, _| a.checked_div(b).unwrap_or(0);
    /// Signed `a / b`, or 0 if `b` is 0.
    SDiv "sdiv" Same(2), |ty, a, b, _| (ty.signed(a) as i128).checked_div(ty.signed(b).into()).unwrap_or(0) as u64;
    /// Unsigned `a:b / c`, where `a` is the high half.
    UDivWide "udivw" Same(3), |ty, a, b, c| joined(ty, a, b).checked_div(c.into()).unwrap_or(0) as u64;
    /// Signed `a:b / c`, where `a` is the high half.
    SDivWide "sdivw" Same(3), |ty, a, b, c| joined_signed(ty, a, b).checked_div(ty.signed(c).into()).unwrap_or(0) as u64;
    /// `a & b`
    And "and" Same(2), |_, a, b, _| a & b;
    /// `a | b`
    Or "or" Same(2), |_, a, b, _| a | b;
    /// `a ^ b`
    Xor "xor" Same(2), |_, a, b, _| a ^ b;
    /// `!a`
    Not "not" Same(1), |_, a, _, _| !a;
    /// `a << b`, which is 0 once `b` reaches the width.
    Shl "shl" Same(2), |_, a, b, _| if b < 64 { a << b } else { 0 };
    /// Unsigned `a >> b`, which is 0 once `b` reaches the width.
    LShr "lshr" Same(2), |_, a, b, _| if b < 64 { a >> b } else { 0 };
    /// Signed `a >> b`. Every bit is a copy of the sign once `b` reaches the width.
    AShr "ashr" Same(2), |ty, a, b, _| (ty.signed(a) >> b.min(63)) as u64;
    /// `a` rotated right by `b`, modulo the width.
    RotR "rotr" Same(2), |ty, a, b, _| (joined(ty, a, a) >> (b % ty.bits() as u64)) as u64;
    /// The number of leading zeros.
    Clz "clz" Same(1), |ty, a, _, _| (a.leading_zeros() - (64 - ty.bits())).into();
    /// The number of trailing zeros.
    Ctz "ctz" Same(1), |ty, a, _, _| a.trailing_zeros().min(ty.bits()).into();
    /// The number of ones.
    Popcount "popcount" Same(1), |_, a, _, _| a.count_ones().into();
    /// The bytes in reverse order.
    ByteSwap "bswap" Same(1), |ty, a, _, _| a.swap_bytes() >> (64 - ty.bits());
    /// The bits in reverse order.
    BitReverse "bitrev" Same(1), |ty, a, _, _| a.reverse_bits() >> (64 - ty.bits());
    /// `a == b`
    Eq "eq" Test(2), |_, a, b, _| (a == b).into();
    /// `a != b`
    Ne "ne" Test(2), |_, a, b, _| (a != b).into();
    /// Unsigned `a < b`.
    ULt "ult" Test(2), |_, a, b, _| (a < b).into();
    /// Unsigned `a <= b`.
    ULe "ule" Test(2), |_, a, b, _| (a <= b).into();
    /// Signed `a < b`.
    SLt "slt" Test(2), |ty, a, b, _| (ty.signed(a) < ty.signed(b)).into();
    /// Signed `a <= b`.
    SLe "sle" Test(2), |ty, a, b, _| (ty.signed(a) <= ty.signed(b)).into();
    /// Whether signed `a + b` overflows.
    AddOverflows "addo" Test(2), |ty, a, b, _| overflows(ty, ty.signed(a) as i128 + ty.signed(b) as i128);
    /// Whether signed `a - b` overflows.
    SubOverflows "subo" Test(2), |ty, a, b, _| overflows(ty, ty.signed(a) as i128 - ty.signed(b) as i128);
    /// Whether signed `a * b` overflows.
    MulOverflows "mulo" Test(2), |ty, a, b, _| overflows(ty, ty.signed(a) as i128 * ty.signed(b) as i128);
    /// Whether the lowest byte has an even number of ones.
    Parity "parity" Test(1), |_, a, _, _| (!(a as u8).count_ones()).into();
    /// `if a { b } else { c }`
    Select "select" Select, |_, a, b, c| if a != 0 { b } else { c };
    /// Widens with zeros.
    ZeroExtend "zext" Widen, |_, a, _, _| a;
    /// Widens with the sign.
    SignExtend "sext" Widen, |ty, a, _, _| ty.signed(a) as u64;
    /// Keeps the low bits.
    Truncate "trunc" Narrow, |_, a, _, _| a;
}
