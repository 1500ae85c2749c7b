//! One form for the remainders that compilers find without a quotient: divide, multiply and subtract.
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

/// The odd number whose product with this one is 1. Each of Newton's steps doubles the bits that are right.
fn inverse(odd: u64, ty: Type) -> u64 {
    (0..5).fold(odd, |guess: u64, _| guess.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(guess)))) & ty.mask()
}

/// `value < limit`, if that tests for a multiple. Multiplying by the inverse of the divisor's odd part is one-to-one and
/// takes each multiple to its quotient, so the multiples fill a range that an offset moves to zero, and nothing else is
/// in it. The rotation then divides by the even part, and takes whatever it does not divide out of the range.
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

/// The value whose negation this is.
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
        // A negative number is raised before it is masked, and lowered again.
        Sub => {
            let ((sum, mask), (signs, count)) = (r.with_constant(And, a)?, r.with_constant(LShr, b)?);
            let x = r.with_constant(AShr, signs).filter(|it| it.1 == u64::from(ty.bits() - 1)).map(|it| it.0);
            let x = x.or((count == u64::from(ty.bits() - 1)).then_some(signs))?;
            let raised = r.binary(Add, x, b);
            (count > 1 && mask == LShr.evaluate(ty, ty, [ty.mask(), count, 0]) && r.distance(sum, raised) == Some(0))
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
