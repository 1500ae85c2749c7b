//! Rules that only make IR easier to read. They restore the idioms that the normal forms expand.
//!
//! ```text
//! ashr (select (slt x, 0), (add x, 7), x), 3   ->  sdiv x, 8
//! add (mul k, -1), n                           ->  sub n, k
//! select p, 1, 0                               ->  zext p
//! ```

use super::rewrite::{Rewriter, either_way};
use crate::proof::ir::Value;
use crate::value::opcode::Opcode::{self, *};
use crate::value::opcode::Type;

/// Builds `sdiv x, divisor` if `divisor` is a power of two and `rounded` is `x < 0 ? x + divisor - 1 : x`, the bias
/// that makes an arithmetic shift round towards zero.
fn quotient(r: &mut Rewriter, rounded: Value, divisor: u64) -> Option<Value> {
    let [condition, then, otherwise] = r.selection(rounded)?;
    let (x, zero, biased, plain) = match r.pure(condition)? {
        (SLt, [x, zero]) => (x, zero, then, otherwise),
        (SLe, [zero, x]) => (x, zero, otherwise, then),
        _ => return None,
    };
    let is_power = divisor.is_power_of_two() && r.ty(rounded).signed(divisor) > 1;
    (is_power && plain == x && r.constant(zero) == Some(0) && r.distance(biased, x) == Some(divisor - 1))
        .then(|| r.with(SDiv, x, divisor))
}

pub fn rule(r: &mut Rewriter, opcode: Opcode, ty: Type, [a, b, c]: [Value; 3]) -> Option<Value> {
    match opcode {
        AShr => quotient(r, a, 1u64.checked_shl(r.constant(b)?.try_into().ok()?)?),
        And => {
            let divisor = r.constant(b)?.wrapping_neg() & ty.mask();
            quotient(r, a, divisor).map(|quotient| r.with(Mul, quotient, divisor))
        }
        Add => either_way([a, b], |negated, from| {
            let (k, _) = r.with_constant(Mul, negated).filter(|it| it.1 == ty.mask())?;
            Some(r.binary(Sub, from, k))
        }),
        Eq | Ne => {
            let ((Sub, [n, k]), _) = (r.pure(a)?, r.constant(b)?) else { return None };
            let reached = r.binary(Add, k, b);
            Some(r.binary(opcode, reached, n))
        }
        Select if [r.constant(b), r.constant(c)] == [Some(1), Some(0)] => Some(r.resize(a, ty)),
        _ => None,
    }
}
