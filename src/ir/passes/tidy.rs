//! The rules that make lifted IR readable: flags become comparisons, and the steps of partial registers go.

use super::rewrite::Rewriter;
use crate::ir::Opcode::{self, *};
use crate::ir::{Type, Value};

pub fn rule(r: &mut Rewriter, opcode: Opcode, ty: Type, [a, b, _]: [Value; 3]) -> Option<Value> {
    let (opcode, operands) = match (opcode, r.pure(a), r.pure(b), r.constant(b)) {
        (Add | Sub | Or | Xor, _, _, Some(0)) | (Not, Some((Not, _)), ..) => {
            return Some(if opcode == Not { r.pure(a)?.1[0] } else { a });
        }
        (And | Or, ..) if a == b => return Some(a),
        (Add | Or, ..) if r.constant(a) == Some(0) => return Some(b),
        (Add | Sub, Some((inner @ (Add | Sub), [base, first])), _, Some(second)) => {
            let signed = |opcode, constant: u64| if opcode == Sub { constant.wrapping_neg() } else { constant };
            let sum = signed(inner, r.constant(first)?).wrapping_add(signed(opcode, second));
            (Add, [base, r.number(ty, sum)])
        }
        // A page plus the offset in it.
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
        // The sign flag differs from the overflow flag.
        (Xor, Some((SLt, [difference, zero])), Some((SubOverflows, compared)), _) if r.constant(zero) == Some(0) => {
            let is_difference = r.pure(difference) == Some((Sub, compared)) || [difference, zero] == compared;
            (SLt, is_difference.then_some(compared)?)
        }
        (Or, Some((order @ (ULt | SLt), compared)), Some((Eq, equal)), _) if compared == equal => {
            (if order == ULt { ULe } else { SLe }, compared)
        }
        (Truncate, Some((Truncate, [wide, _])), ..) => return Some(r.resize(wide, ty)),
        (ZeroExtend | Truncate, Some((ZeroExtend, [narrow, _])), ..) => return Some(r.resize(narrow, ty)),
        // The low part of a register that was written in part.
        (Truncate, Some((Or, [kept, part])), ..) => {
            let is_hidden = matches!(r.pure(kept)?, (And, [_, mask]) if r.constant(mask)? & ty.mask() == 0);
            return is_hidden.then(|| r.resize(part, ty));
        }
        _ => return None,
    };
    Some(r.binary(opcode, operands[0], operands[1]))
}
