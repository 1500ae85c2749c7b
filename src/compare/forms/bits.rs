//! Normal forms for shifts and masks, and for arithmetic on conditions.
//!
//! ```text
//! shl (lshr x, 2), 3      ->  and (shl x, 1), -8
//! select p, (add x, 1), x ->  add x, (zext p)  <-  or x, (zext p)    where x is even
//! ```

use super::rewrite::Rewriter;
use crate::proof::ir::Value;
use crate::value::opcode::Opcode::{self, *};
use crate::value::opcode::Type;

/// Rewrites two opposite shifts by constants as one shift and a mask, or as a sign extension and a shift.
pub fn shifts(r: &mut Rewriter, opcode: Opcode, ty: Type, [a, b, _]: [Value; 3]) -> Option<Value> {
    let (inner, [x, first]) = r.pure(a)?;
    let (first, second) = (r.constant(first)?, r.constant(b)?);
    let (opcode, second) =
        if opcode == Mul && second.is_power_of_two() { (Shl, second.ilog2().into()) } else { (opcode, second) };
    if first.max(second) >= ty.bits().into() {
        return None;
    }
    let shifted = match (inner, opcode) {
        (LShr | AShr, Shl) | (Shl, LShr) if first > second => r.with(inner, x, first - second),
        (LShr | AShr, Shl) | (Shl, LShr) if first == second => x,
        (LShr | AShr, Shl) | (Shl, LShr) => r.with(opcode, x, second - first),
        (Shl, AShr) if first <= second => {
            let narrow =
                Type::ALL.into_iter().find(|it| first > 0 && u64::from(it.bits()) + first == u64::from(ty.bits()));
            let low = r.resize(x, narrow?);
            let extended = r.operate(SignExtend, ty, &[low]);
            return Some(r.with(AShr, extended, second - first));
        }
        _ => return None,
    };
    Some(r.with(And, shifted, opcode.evaluate(ty, ty, [ty.mask(), second, 0])))
}

/// Rewrites uses of a condition as sums and multiples of its value, 0 or 1. This covers a `select` whose arms differ by
/// a constant, an `or` that sets a bit which is known to be clear, and a shift that extracts the sign.
pub fn flag_sums(r: &mut Rewriter, opcode: Opcode, ty: Type, [a, b, c]: [Value; 3]) -> Option<Value> {
    if ty == Type::I1 {
        return None;
    }
    match opcode {
        Select => {
            let (distance, flag) = (r.distance(b, c)?, r.resize(a, ty));
            let step = r.with(Mul, flag, distance);
            Some(r.binary(Add, c, step))
        }
        Or => {
            let ones = [r.possible_ones(a), r.possible_ones(b)];
            (ones[0] & ones[1] == 0 && ones.iter().any(|ones| ones.is_power_of_two())).then(|| r.binary(Add, a, b))
        }
        LShr | AShr if r.constant(b) == Some((ty.bits() - 1).into()) => {
            let is_negative = r.with(SLt, a, 0);
            let flag = r.resize(is_negative, ty);
            Some(r.with(Mul, flag, if opcode == LShr { 1 } else { u64::MAX }))
        }
        LShr => {
            let ((flag, factor), count) = (r.with_constant(Mul, a)?, r.constant(b)?);
            (r.possible_ones(flag) == 1).then(|| r.with(Mul, flag, LShr.evaluate(ty, ty, [factor, count, 0])))
        }
        ZeroExtend if r.ty(a) == Type::I1 && r.is_negation(a) => {
            let (one, opposite) = (r.number(ty, 1), r.not(a));
            let opposite = r.resize(opposite, ty);
            Some(r.binary(Sub, one, opposite))
        }
        _ => None,
    }
}
