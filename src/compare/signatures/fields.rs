//! Rules that simplify the extraction of a field from a word that was assembled from several fields.

use crate::compare::forms::rewrite::Rewriter;
use crate::proof::ir::Value;
use crate::value::opcode::Opcode::{self, *};
use crate::value::opcode::Type;

/// Returns an operand of `value` that has the same bits as `value` under `mask`, if there is one.
fn operand_under_mask(r: &mut Rewriter, value: Value, mask: u64) -> Option<Value> {
    let (opcode, [a, b]) = r.pure(value).filter(|found| matches!(found.0, And | Or | Add))?;
    let (first, second) = (r.possible_ones(a), r.possible_ones(b));
    match opcode {
        And => (first & mask & !r.constant(b)? == 0).then_some(a),
        // A sum without carries is an `or`.
        Add if first & second != 0 => None,
        _ if first & mask == 0 => Some(b),
        _ => (second & mask == 0).then_some(a),
    }
}

pub fn rule(r: &mut Rewriter, opcode: Opcode, ty: Type, [a, b, _]: [Value; 3]) -> Option<Value> {
    let count = r.constant(b).filter(|&count| count < ty.bits().into());
    match (opcode, r.pure(a)) {
        (And, _) => (r.possible_ones(a) & !r.constant(b)? == 0).then_some(a),
        (LShr, Some((Shl, [part, up]))) if r.constant(up) == count => Some(r.with(And, part, ty.mask() >> count?)),
        (LShr, Some((ZeroExtend, [narrow, _]))) if count? < r.ty(narrow).bits().into() => {
            let shifted = r.with(LShr, narrow, count?);
            Some(r.resize(shifted, ty))
        }
        (LShr, Some((Truncate, [wide, _]))) => {
            let part = operand_under_mask(r, wide, ty.mask() >> count? << count?).map(|part| r.resize(part, ty))?;
            Some(r.binary(LShr, part, b))
        }
        (LShr, _) => operand_under_mask(r, a, u64::MAX << count?).map(|part| r.binary(LShr, part, b)),
        (Truncate, Some((LShr, [whole, down]))) => {
            let part = operand_under_mask(r, whole, ty.mask().checked_shl(r.constant(down)?.try_into().ok()?)?)?;
            let shifted = r.binary(LShr, part, down);
            Some(r.resize(shifted, ty))
        }
        (Truncate, _) => operand_under_mask(r, a, ty.mask()).map(|part| r.resize(part, ty)),
        _ => None,
    }
}
