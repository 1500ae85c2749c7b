//! Semantics of x86's shifts and rotations. A count of zero leaves the flags unchanged, and only a count of one defines
//! the overflow flag.

use super::Integer;
use super::operand::Execution;
use crate::asm::{Expr, Operand, Reloc};
use crate::isa::{Machine, Reg, Value};
use crate::value::opcode::Opcode::*;
use crate::value::opcode::Type;

/// A shift's count after masking. `known` holds its value if it is a constant.
#[derive(Clone, Copy)]
struct Count {
    value: Value,
    known: Option<i64>,
}

impl Count {
    /// Sets `flag` to `value`, unless the count is zero.
    fn set_flag(self, m: &mut dyn Machine, flag: Reg, value: impl FnOnce(&mut dyn Machine) -> Value) {
        match self.known {
            Some(0) => {}
            Some(_) => m.flag(flag, |m| value(m)),
            None => m.flag(flag, |m| {
                let (is_zero, old, new) = (m.with(Eq, self.value, 0), m.get(flag), value(m));
                m.select(is_zero, old, new)
            }),
        }
    }

    /// Returns `value` if the count is below `limit`, and otherwise `undefined`.
    fn defined_below(
        self,
        m: &mut dyn Machine,
        limit: i64,
        undefined: impl FnOnce(&mut dyn Machine) -> Value,
        value: impl FnOnce(&mut dyn Machine) -> Value,
    ) -> Value {
        match self.known {
            Some(count) if count < limit => value(m),
            Some(_) => undefined(m),
            None => {
                let (is_below, value, undefined) = (m.with(ULt, self.value, limit), value(m), undefined(m));
                m.select(is_below, value, undefined)
            }
        }
    }
}

impl Execution<'_> {
    /// Shifts or rotates `to`. A missing `count` means 1. `filler` supplies the bits that `shld` and `shrd` shift in.
    pub(super) fn shift(
        &mut self,
        op: Integer,
        count: Option<&Operand>,
        filler: Option<Value>,
        to: &Operand,
        ty: Type,
    ) -> Option<()> {
        let (bits, mask) = (ty.bits() as i64, if ty == Type::I64 { 63 } else { 31 });
        let count = match count {
            Some(count @ (Operand::Register(_) | Operand::Immediate(Expr { reloc: Reloc::Folded(_), .. }))) => {
                let value = self.read(count, Type::I8)?;
                let value = self.m.resize(value, ty);
                Count { value: self.m.with(And, value, mask), known: None }
            }
            _ => {
                let known = mask & count.map_or(Some(1), |count| count.expr()?.as_number())?;
                Count { value: self.m.number(ty, known), known: Some(known) }
            }
        };
        self.update(to, ty, |run, a| {
            let m = &mut *run.m;
            let rest = |m: &mut dyn Machine| {
                let width = m.number(ty, bits);
                m.binary(Sub, width, count.value)
            };
            let is_left = matches!(
                op,
                Integer::Shift(Shl) | Integer::Rotate { left: true } | Integer::DoubleShift { left: true }
            );
            let result = match (op, filler) {
                (Integer::Shift(opcode), _) => m.binary(opcode, a, count.value),
                (_, Some(filler)) => {
                    let (toward, away, rest) = if is_left { (Shl, LShr, rest(m)) } else { (LShr, Shl, rest(m)) };
                    let (kept, filled) = (m.binary(toward, a, count.value), m.binary(away, filler, rest));
                    m.binary(Or, kept, filled)
                }
                _ => {
                    let right = if is_left { rest(m) } else { count.value };
                    m.binary(RotR, a, right)
                }
            };
            let is_rotation = matches!(op, Integer::Rotate { .. });
            let cause = (is_left, is_rotation, filler.is_some(), matches!(op, Integer::Shift(AShr)));
            let operands = [a, count.value, filler.unwrap_or(a)];
            let undefined =
                |flag: Reg| move |m: &mut dyn Machine| m.undefined_result(Type::I1, (cause, flag), &operands);
            count.set_flag(m, Reg::CARRY, |m| {
                if is_rotation {
                    return m.extract(result, if is_left { 0 } else { ty.bits() - 1 }, Type::I1);
                }
                count.defined_below(m, bits, undefined(Reg::CARRY), |m| {
                    let last_out = if is_left { rest(m) } else { m.with(Sub, count.value, 1) };
                    let shifted = m.binary(LShr, a, last_out);
                    m.resize(shifted, Type::I1)
                })
            });
            count.set_flag(m, Reg::OVERFLOW, |m| {
                count.defined_below(m, 2, undefined(Reg::OVERFLOW), |m| {
                    let changed = m.binary(Xor, a, result);
                    m.with(SLt, changed, 0)
                })
            });
            if !is_rotation {
                count.set_flag(m, Reg::ZERO, |m| m.with(Eq, result, 0));
                count.set_flag(m, Reg::SIGN, |m| m.with(SLt, result, 0));
                count.set_flag(m, Reg::PARITY, |m| m.unary(Parity, result));
            }
            Some(result)
        })
    }
}
