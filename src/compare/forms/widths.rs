//! A normal form for arithmetic next to an extension or a truncation: the operation is done in the narrow type.
//!
//! ```text
//! trunc (mul a, b)          ->  mul (trunc a), (trunc b)
//! ashr (sext x), 3          ->  sext (ashr x, 3)
//! slt (sext a), (sext b)    ->  slt a, b
//! ```

use rustc_hash::FxHashMap;

use super::rewrite::Rewriter;
use super::symbolic::ValueTerms;
use crate::compare::ir::transform::{Builder, Transform, run};
use crate::proof::ir::{Function, Op, Value};
use crate::value::opcode::Opcode::{self, *};
use crate::value::opcode::Type;

/// Returns the value of type `ty` whose sign extension is `value`, if there is one.
fn unextended(r: &mut Rewriter, value: Value, ty: Type) -> Option<Value> {
    match (r.pure(value), r.constant(value)) {
        (Some((SignExtend, [narrow, _])), _) if r.ty(narrow) == ty => Some(narrow),
        (_, Some(number)) if ty.signed(number) == r.ty(value).signed(number) => Some(r.number(ty, number)),
        _ => None,
    }
}

pub fn rule(r: &mut Rewriter, opcode: Opcode, ty: Type, [a, b, _]: [Value; 3]) -> Option<Value> {
    match opcode {
        Truncate if ty > Type::I1 => match r.pure(a)? {
            // In these operations, no bit of the result depends on a higher bit of an operand.
            (inner @ (Add | Sub | Mul | And | Or | Xor), parts) => {
                let [x, y] = parts.map(|part| r.resize(part, ty));
                Some(r.binary(inner, x, y))
            }
            (Shl, [x, count]) if r.possible_ones(count) <= ty.mask() => {
                let [x, count] = [x, count].map(|part| r.resize(part, ty));
                Some(r.binary(Shl, x, count))
            }
            (Not, [x, _]) => {
                let narrow = r.resize(x, ty);
                Some(r.not(narrow))
            }
            _ => {
                let [condition, then, otherwise] = r.selection(a)?;
                let operands = [condition, r.resize(then, ty), r.resize(otherwise, ty)];
                Some(r.operate(Select, ty, &operands))
            }
        },
        And => {
            let narrow = Type::ALL[1..].iter().find(|it| **it < ty && r.constant(b) == Some(it.mask()))?;
            let low = r.resize(a, *narrow);
            Some(r.resize(low, ty))
        }
        SignExtend => {
            let (inner @ (SignExtend | ZeroExtend), [x, _]) = r.pure(a)? else { return None };
            Some(r.operate(inner, ty, &[x]))
        }
        AShr => {
            let ((SignExtend, [x, _]), count) = (r.pure(a)?, r.constant(b)?) else { return None };
            let shifted = r.with(AShr, x, count.min(u64::from(r.ty(x).bits()) - 1));
            Some(r.operate(SignExtend, ty, &[shifted]))
        }
        // Sign extension preserves both the signed and the unsigned order.
        Eq | Ne | ULt | ULe | SLt | SLe => {
            let narrow = [a, b].into_iter().find_map(|it| r.pure(it).filter(|found| found.0 == SignExtend))?.1[0];
            let (x, y) = (unextended(r, a, r.ty(narrow))?, unextended(r, b, r.ty(narrow))?);
            Some(r.binary(opcode, x, y))
        }
        _ => None,
    }
}

/// For each parameter whose arguments all fit a type narrower than its own, the mask of the narrowest such type.
struct Widths(FxHashMap<Value, u64>);

/// Masks each use of a parameter whose arguments are all narrow. The mask changes no value, but it no longer matters
/// whether a compiler zero-extends before the edges or after them.
pub fn mask_narrow(function: Function) -> Function {
    let (mut symbolic, mut masks) = (ValueTerms::of(&function), FxHashMap::default());
    for (id, edges) in function.incoming().entries() {
        for (index, &param) in function.blocks[id].params.iter().enumerate() {
            let ty = function.types[param];
            let ones = edges.iter().fold(0, |ones, (_, edge)| ones | symbolic.possible_ones(edge.arguments[index], ty));
            let narrowest = Type::ALL[1..].iter().find(|it| ones <= it.mask()).filter(|&&it| it < ty);
            masks.extend(narrowest.map(|it| (param, it.mask())));
        }
    }
    run(function, &mut Widths(masks))
}

impl Transform for Widths {
    fn operand(&mut self, builder: &mut Builder, value: Value) -> Value {
        let Some(&mask) = self.0.get(&value) else { return value };
        let mask = builder.emit(Op::Constant(mask), builder.ty(value), &[]);
        builder.emit(Op::Pure(Opcode::And), builder.ty(value), &[value, mask])
    }
}
