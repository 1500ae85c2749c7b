//! A normal form for comparisons, and one branch for each part of a compound condition.
//!
//! ```text
//! ule x, 9               ->  ult x, 10
//! ult (xor a, b), 2      ->  eq (and (xor a, b), -2), 0  <-  eq (and a, -2), (and b, -2)
//! branch (or p, q), A, B ->  branch p, A, (branch q, A, B)
//! ```

use super::limits::Limits;
use super::rewrite::{Rewriter, either_way};
use super::symbolic::ValueTerms;
use crate::compare::ir::transform::{Builder, Choice, Transform, run};
use crate::proof::ir::{Function, Op, Value};
use crate::value::opcode::Opcode::{self, *};
use crate::value::opcode::Type;

pub fn comparison(r: &mut Rewriter, opcode: Opcode, _: Type, [a, b, _]: [Value; 3]) -> Option<Value> {
    let ty = r.ty(a);
    let (strict, greatest) = if matches!(opcode, SLt | SLe) { (SLt, ty.mask() >> 1) } else { (ULt, ty.mask()) };
    Some(match (opcode, r.constant(a), r.constant(b)) {
        (ULe | SLe, _, Some(limit)) if limit != greatest => r.with(strict, a, limit.wrapping_add(1)),
        (ULt | SLt, Some(limit), _) if limit != greatest => {
            let below = r.with(strict, b, limit.wrapping_add(1));
            r.not(below)
        }
        (ULt, _, Some(limit)) if limit.is_power_of_two() => {
            let high = r.with(And, a, limit.wrapping_neg());
            r.with(Eq, high, 0)
        }
        (ULe, Some(limit), _) if limit.is_power_of_two() => {
            let high = r.with(And, b, limit.wrapping_neg());
            r.with(Ne, high, 0)
        }
        (Eq | Ne, _, Some(0)) => match r.pure(a)? {
            (Xor, [x, y]) => r.binary(opcode, x, y),
            (Add, [x, y]) => r.with(opcode, x, r.constant(y)?.wrapping_neg()),
            (LShr, [x, count]) => {
                let high = r.with(And, x, Shl.evaluate(ty, ty, [ty.mask(), r.constant(count)?, 0]));
                r.with(opcode, high, 0)
            }
            _ => return None,
        },
        (Eq | Ne, ..) => {
            let ((x, mask), (y, other)) = (r.with_constant(And, a)?, r.with_constant(And, b)?);
            if mask != other {
                return None;
            }
            let changed = r.binary(Xor, x, y);
            let masked = r.with(And, changed, mask);
            r.with(opcode, masked, 0)
        }
        // `x & (y >> (bits - 1))`, with an arithmetic shift, selects `x` or 0 by the sign of `y`.
        (And, ..) if ty > Type::I1 => either_way([a, b], |x, mask| {
            let inverted = r.pure(mask).filter(|found| found.0 == Not).map(|found| found.1[0]);
            let (signed, _) =
                r.with_constant(AShr, inverted.unwrap_or(mask)).filter(|it| it.1 == u64::from(ty.bits() - 1))?;
            let (is_negative, zero) = (r.with(SLt, signed, 0), r.number(ty, 0));
            Some(r.operate(
                Select,
                ty,
                &if inverted.is_some() { [is_negative, zero, x] } else { [is_negative, x, zero] },
            ))
        })?,
        // `x < limit || x == limit`, where a rule above has already turned `x < limit` into a test of the high bits.
        (Or, ..) => {
            let ((high, zero), (x, limit)) = (r.with_constant(Eq, a)?, r.with_constant(Eq, b)?);
            let bits = (x, limit.wrapping_neg() & r.ty(x).mask());
            (zero == 0 && limit.is_power_of_two() && r.with_constant(And, high) == Some(bits))
                .then(|| r.with(ULe, x, limit))?
        }
        _ => return None,
    })
}

/// Returns the `i1` whose zero extension is `value`, if there is one. The constants 0 and 1 count.
fn flag(r: &mut Rewriter, value: Value) -> Option<Value> {
    match (r.pure(value), r.constant(value)) {
        (Some((ZeroExtend, [flag, _])), _) if r.ty(flag) == Type::I1 => Some(flag),
        (_, Some(number @ 0..=1)) if r.ty(value) > Type::I1 => Some(r.number(Type::I1, number)),
        _ => None,
    }
}

/// Moves logic on zero-extended conditions to `i1`, where it no longer depends on the width of a register.
pub fn logic(r: &mut Rewriter, opcode: Opcode, ty: Type, [a, b, _]: [Value; 3]) -> Option<Value> {
    if ty == Type::I1
        && let (And | Or | Xor, Some([condition, p, q]), Some([same, s, t])) = (opcode, r.selection(a), r.selection(b))
        && condition == same
    {
        // The flags of a conditional comparison.
        let operands = [condition, r.binary(opcode, p, s), r.binary(opcode, q, t)];
        return Some(r.operate(Select, ty, &operands));
    }
    if !matches!(opcode, And | Or | Xor | Eq | Ne) {
        return None;
    }
    let (p, q) = (flag(r, a)?, flag(r, b)?);
    let result = match (opcode, r.constant(q)) {
        (And, Some(1)) => p,
        (Xor | Ne, Some(1)) => r.not(p),
        (Eq, Some(1)) => p,
        (Eq, _) => {
            let differs = r.binary(Xor, p, q);
            r.not(differs)
        }
        (Ne, _) => r.binary(Xor, p, q),
        _ => r.binary(opcode, p, q),
    };
    Some(r.resize(result, ty))
}

struct Splitter {
    symbolic: ValueTerms,
    layers: u32,
}

/// Gives each part of a compound condition its own branch. A branch on a negation swaps its edges instead, so that two
/// loops with opposite tests of one condition carry the same value.
pub fn split_branches(function: Function, limits: &Limits) -> Function {
    let mut splitter = Splitter { symbolic: ValueTerms::of(&function), layers: limits.condition_layers };
    run(function, &mut splitter)
}

impl Splitter {
    /// Builds a decision tree that goes to `yes` if `condition` holds and else to `no`. Splits at most `layers` levels.
    fn choose(&mut self, builder: &mut Builder, condition: Value, [yes, no]: [Choice; 2], layers: u32) -> Choice {
        let found = builder.definition(condition).map(|(op, operands)| (op.clone(), operands.to_vec()));
        let mut inner = |condition, choices| self.choose(builder, condition, choices, layers - 1);
        let splittable = if layers > 0 { found.as_ref() } else { None };
        match splittable.map(|(op, operands)| (op, &operands[..])) {
            Some((Op::Constant(0), _)) => no,
            Some((Op::Constant(_), _)) => yes,
            Some((Op::Pure(Not), &[p])) => inner(p, [no, yes]),
            Some((Op::Pure(And), &[p, q])) => {
                let rest = inner(q, [yes, no.clone()]);
                inner(p, [rest, no])
            }
            Some((Op::Pure(Or), &[p, q])) => {
                let rest = inner(q, [yes.clone(), no]);
                inner(p, [yes, rest])
            }
            Some((Op::Pure(Select), &[p, then, otherwise])) => {
                let arms = [then, otherwise].map(|arm| inner(arm, [yes.clone(), no.clone()]));
                inner(p, arms)
            }
            _ if self.symbolic.is_negation(condition) => {
                Choice::on(builder.emit(Op::Pure(Not), Type::I1, &[condition]), no, yes)
            }
            _ => Choice::on(condition, yes, no),
        }
    }
}

impl Transform for Splitter {
    fn branch(&mut self, builder: &mut Builder, condition: Value) -> Choice {
        self.choose(builder, condition, [Choice::Edge(true), Choice::Edge(false)], self.layers)
    }
}
