//! The operations that generated functions compute folded values with. None of them can fail.

macro_rules! operations {
    ($($name:ident($($operand:ident),+) = $value:expr;)+) => {$(
        #[doc = concat!("`", stringify!($value), "`")]
        #[inline(always)]
        pub fn $name($($operand: u64),+) -> u64 {
            $value
        }
    )+};
}

operations! {
    add(a, b) = a.wrapping_add(b);
    mul(a, b) = a.wrapping_mul(b);
    and(a, b) = a & b;
    or(a, b) = a | b;
    xor(a, b) = a ^ b;
    shl(a, b) = if b < 64 { a << b } else { 0 };
    lshr(a, b) = if b < 64 { a >> b } else { 0 };
    ashr(a, b) = (a as i64 >> b.min(63)) as u64;
    eq(a, b) = (a == b).into();
    ult(a, b) = (a < b).into();
    select(a, b, c) = if a != 0 { b } else { c };
}
