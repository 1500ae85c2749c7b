//! What x86's shifts and rotations mean. A count of zero leaves the flags, and only a count of one defines overflow.

use super::Integer;
use super::operand::Run;
use crate::asm::{Expr, Operand, Reloc};
use crate::isa::{Machine, Reg, Value};
use crate::value::opcode::Opcode::*;
use crate::value::opcode::Type;

/// The masked count, and its value if the instruction gives it.
#[derive(Clone, Copy)]
struct Count {
    value: Value,
    known: Option<i64>,
}

impl Count {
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

    /// `value` if the count is below `limit`, and else `open`.
    fn defined_below(
        self,
        m: &mut dyn Machine,
        limit: i64,
        open: impl FnOnce(&mut dyn Machine) -> Value,
        value: impl FnOnce(&mut dyn Machine) -> Value,
    ) -> Value {
        match self.known {
            Some(count) if count < limit => value(m),
            Some(_) => open(m),
            None => {
                let (is_below, value, undefined) = (m.with(ULt, self.value, limit), value(m), open(m));
                m.select(is_below, value, undefined)
            }
        }
    }
}

impl Run<'_> {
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
            let open = |flag: Reg| move |m: &mut dyn Machine| m.open(Type::I1, (cause, flag), &operands);
            count.set_flag(m, Reg::CARRY, |m| {
                if is_rotation {
                    return m.extract(result, if is_left { 0 } else { ty.bits() - 1 }, Type::I1);
                }
                count.defined_below(m, bits, open(Reg::CARRY), |m| {
                    let last_out = if is_left { rest(m) } else { m.with(Sub, count.value, 1) };
                    let shifted = m.binary(LShr, a, last_out);
                    m.resize(shifted, Type::I1)
                })
            });
            count.set_flag(m, Reg::OVERFLOW, |m| {
                count.defined_below(m, 2, open(Reg::OVERFLOW), |m| {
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
