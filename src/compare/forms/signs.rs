//! A normal form for `copysign`, `fabs` and floating-point negation, which are lifted as bit operations.
//!
//! ```text
//! add x, SIGN                     ->  xor x, SIGN
//! xor (and x, !SIGN), SIGN        ->  or x, SIGN
//! xor x, (and (xor x, y), SIGN)   ->  or (and x, !SIGN), (and y, SIGN)
//! ```
//!
//! The rules are identities on bits, so they hold for a NaN too. The last two hold for any mask.

use super::rewrite::{Rewriter, either_way};
use crate::proof::ir::Value;
use crate::value::opcode::Opcode::{self, *};
use crate::value::opcode::Type;

pub fn rule(r: &mut Rewriter, opcode: Opcode, ty: Type, [a, b, _]: [Value; 3]) -> Option<Value> {
    let is_sign = |r: &mut Rewriter, value| r.possible_ones(value) == 1 << (ty.bits() - 1);
    match opcode {
        Sub if is_sign(r, b) => Some(r.binary(Xor, a, b)),
        Add => either_way([a, b], |x, sign| is_sign(r, sign).then(|| r.binary(Xor, x, sign))),
        Xor if r.possible_ones(a) & r.possible_ones(b) == 0 => Some(r.binary(Or, a, b)),
        Xor => either_way([a, b], |x, changes| {
            let (difference, mask) = r.with_constant(And, changes)?;
            let (Xor, pair) = r.pure(difference)? else { return None };
            let y = either_way(pair, |same, y| (same == x).then_some(y))?;
            let parts = [r.with(And, x, !mask), r.with(And, y, mask)];
            Some(r.binary(Or, parts[0], parts[1]))
        }),
        Or => {
            let ((x, mask), set) = (r.with_constant(And, a)?, r.constant(b)?);
            (mask | set == ty.mask()).then(|| r.binary(Or, x, b))
        }
        _ => None,
    }
}
