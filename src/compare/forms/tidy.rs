//! The rules that make lifted IR readable. They turn flags into comparisons, and remove the masks and extensions that
//! model partial registers.

use super::rewrite::Rewriter;
use crate::proof::ir::Value;
use crate::value::opcode::Opcode::{self, *};
use crate::value::opcode::Type;

/// Whether a value is `a - b`, even if a constant `b` has been folded into a longer sum.
fn is_difference(r: &mut Rewriter, value: Value, [a, b]: [Value; 2]) -> bool {
    r.pure(value) == Some((Sub, [a, b]))
        || r.ty(value) == r.ty(a) && r.constant(b).is_some_and(|b| r.distance(a, value) == Some(b))
}

pub fn rule(r: &mut Rewriter, opcode: Opcode, ty: Type, [a, b, _]: [Value; 3]) -> Option<Value> {
    let (opcode, operands) = match (opcode, r.pure(a), r.pure(b), r.constant(b)) {
        (Add | Sub | Or | Xor | Shl | LShr | AShr | RotR, _, _, Some(0)) | (Not, Some((Not, _)), ..) => {
            return Some(if opcode == Not { r.pure(a)?.1[0] } else { a });
        }
        (And | Or, ..) if a == b => return Some(a),
        (And, _, _, Some(mask)) if mask == ty.mask() => return Some(a),
        (Mul, _, _, Some(1)) => return Some(a),
        (Add | Or, ..) if r.constant(a) == Some(0) => return Some(b),
        (Add | Sub, Some((inner @ (Add | Sub), [base, first])), _, Some(second)) => {
            let signed = |opcode, constant: u64| if opcode == Sub { constant.wrapping_neg() } else { constant };
            let sum = signed(inner, r.constant(first)?).wrapping_add(signed(opcode, second));
            (Add, [base, r.number(ty, sum)])
        }
        // A page's address plus the offset within that page, as with AArch64's `adrp` and `add`.
        (Add, Some((And, [whole, page])), Some((And, [same, offset])), _) if whole == same => {
            return (r.constant(page)? ^ r.constant(offset)? == ty.mask()).then_some(whole);
        }
        (Eq, Some((Sub, compared)), _, Some(0)) => (Eq, compared),
        (Not, Some((Eq, compared)), ..) => (Ne, compared),
        (Not, Some((Ne, compared)), ..) => (Eq, compared),
        (Not, Some((order @ (ULt | ULe | SLt | SLe), [x, y])), ..) => {
            let opposite = [(ULt, ULe), (ULe, ULt), (SLt, SLe), (SLe, SLt)].into_iter().find(|pair| pair.0 == order)?.1;
            (opposite, [y, x])
        }
        // Signed "less than": the sign flag differs from the overflow flag.
        (Xor, Some((SLt, [difference, zero])), Some((SubOverflows, compared)), _) if r.constant(zero) == Some(0) => {
            (SLt, is_difference(r, difference, compared).then_some(compared)?)
        }
        (Xor, Some((SLt, [sum, zero])), Some((AddOverflows, [x, addend])), _) if r.constant(zero) == Some(0) => {
            let addend = r.constant(addend).filter(|&addend| addend != 1 << (r.ty(x).bits() - 1))?;
            let compared = [x, r.number(r.ty(x), addend.wrapping_neg())];
            (SLt, is_difference(r, sum, compared).then_some(compared)?)
        }
        (Or, Some((order @ (ULt | SLt), compared)), Some((Eq, [x, y])), _) => {
            let is_same = compared == [x, y] || r.constant(y) == Some(0) && is_difference(r, x, compared);
            (if order == ULt { ULe } else { SLe }, is_same.then_some(compared)?)
        }
        (Truncate, Some((Truncate, [wide, _])), ..) => return Some(r.resize(wide, ty)),
        (ZeroExtend | Truncate, Some((ZeroExtend, [narrow, _])), ..) => return Some(r.resize(narrow, ty)),
        (Truncate, Some((SignExtend, [narrow, _])), ..) => {
            return Some(if r.ty(narrow) < ty { r.operate(SignExtend, ty, &[narrow]) } else { r.resize(narrow, ty) });
        }
        // Reads back the low part of a register after a partial write, so the bits that the write kept do not matter.
        (Truncate, Some((Or, [kept, part])), ..) => {
            let is_cut_off = matches!(r.pure(kept)?, (And, [_, mask]) if r.constant(mask)? & ty.mask() == 0);
            return is_cut_off.then(|| r.resize(part, ty));
        }
        _ => return None,
    };
    Some(r.binary(opcode, operands[0], operands[1]))
}
