//! Rewrites the remainders that compilers compute without a quotient to the normal form: divide, multiply and subtract.
//!
//! ```text
//! ult (rotr (mul x, 0xc28f5c29), 2), 42949673        ->  eq x, (mul (udiv x, 100), 100)
//! select (slt -x, 0), (and x, 7), -(and -x, 7)       ->  sub x, (mul (sdiv x, 8), 8)
//! ```

use super::rewrite::{Rewriter, either_way};
use crate::proof::ir::Value;
use crate::value::opcode::Opcode::{self, *};
use crate::value::opcode::Type;

fn remainder(r: &mut Rewriter, division: Opcode, x: Value, divisor: u64) -> Value {
    let quotient = r.with(division, x, divisor);
    let whole = r.with(Mul, quotient, divisor);
    r.binary(Sub, x, whole)
}

/// An odd number is its own inverse in the low 3 bits, and each step of Newton's method doubles the bits that are
/// right, so this many steps cover 64 bits.
const NEWTON_STEPS: u32 = 5;

/// The multiplicative inverse of `odd` in the wrapping arithmetic of `ty`.
fn inverse(odd: u64, ty: Type) -> u64 {
    (0..NEWTON_STEPS).fold(odd, |guess: u64, _| guess.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(guess))))
        & ty.mask()
}

/// Rewrites `value < limit` as `x % divisor == 0`, if it is the divisibility test that compilers emit.
///
/// Multiplying by the inverse of the divisor's odd part is a bijection that maps each multiple of that part to its
/// quotient. So the multiples fill a range that holds nothing else, and for a signed `x` an offset moves that range to
/// start at zero. The rotation then divides by the divisor's power of two, and any remainder lands in the high bits,
/// which puts the value above the limit.
fn is_multiple(r: &mut Rewriter, value: Value, limit: u64) -> Option<Value> {
    let ty = r.ty(value);
    let (sum, shift) = r.with_constant(RotR, value).map_or((value, 0), |it| (it.0, it.1 % u64::from(ty.bits())));
    let (product, offset) = match r.pure(sum)? {
        (Add, parts) => either_way(parts, |product, offset| Some((product, r.constant(offset)?)))?,
        _ => (sum, 0),
    };
    let (Mul, factors) = r.pure(product)? else { return None };
    let (x, odd) =
        either_way(factors, |x, factor| Some((x, inverse(r.constant(factor).filter(|it| it % 2 == 1)?, ty))))?;
    let divisor = odd.checked_mul(1 << shift).filter(|&divisor| odd > 1 && divisor <= ty.mask())?;
    let positive_multiples = (ty.mask() >> 1) / divisor;
    let division = match offset {
        0 if limit == ty.mask() / divisor + 1 => UDiv,
        1.. if offset == positive_multiples << shift && limit == 2 * positive_multiples + 1 => SDiv,
        _ => return None,
    };
    let rest = remainder(r, division, x, divisor);
    Some(r.with(Eq, rest, 0))
}

/// Returns `x` if `value` is `0 - x`.
fn negated(r: &Rewriter, value: Value) -> Option<Value> {
    let (Sub, [zero, x]) = r.pure(value)? else { return None };
    (r.constant(zero)? == 0).then_some(x)
}

pub fn rule(r: &mut Rewriter, opcode: Opcode, ty: Type, [a, b, c]: [Value; 3]) -> Option<Value> {
    match opcode {
        ULt | ULe => match r.constant(b) {
            Some(limit) => is_multiple(r, a, limit.checked_add((opcode == ULe).into())?),
            None => is_multiple(r, b, r.constant(a)?.checked_add((opcode == ULt).into())?).map(|is| r.not(is)),
        },
        // `((x + bias) & mask) - bias`, where `bias` is `mask` for a negative `x` and else 0.
        Sub => {
            let ((sum, mask), (signs, count)) = (r.with_constant(And, a)?, r.with_constant(LShr, b)?);
            let x = r.with_constant(AShr, signs).filter(|it| it.1 == u64::from(ty.bits() - 1)).map(|it| it.0);
            let x = x.or((count == u64::from(ty.bits() - 1)).then_some(signs))?;
            let biased = r.binary(Add, x, b);
            (count > 1 && mask == LShr.evaluate(ty, ty, [ty.mask(), count, 0]) && r.distance(sum, biased) == Some(0))
                .then(|| remainder(r, SDiv, x, mask + 1))
        }
        Select => {
            let ((minus, 0), (x, mask)) = (r.with_constant(SLt, a)?, r.with_constant(And, b)?) else { return None };
            let is_low = mask < ty.mask() >> 1 && (mask + 1).is_power_of_two();
            (is_low && negated(r, minus) == Some(x) && r.with_constant(And, negated(r, c)?) == Some((minus, mask)))
                .then(|| remainder(r, SDiv, x, mask + 1))
        }
        _ => None,
    }
}
