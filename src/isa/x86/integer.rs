//! Semantics of x86's integer instructions. The auxiliary carry flag is not modelled: only opaque instructions read it.

use super::condition::Condition;
use super::operand::{Execution, Resolved, register_type};
use crate::asm::{Operand, Register, Shape};
use crate::isa::{Access, Reg, Value};
use crate::support::word::Word;
use crate::value::opcode::Opcode::{self, *};
use crate::value::opcode::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Integer {
    Move,
    MoveAbsolute,
    /// `movzbl`, `movslq` and the like. `from` is `None` for `movzx` and `movsx`, whose operand gives the source's
    /// type.
    MoveExtended {
        signed: bool,
        from: Option<Type>,
    },
    /// `cltq` and the like, which sign-extend the accumulator's low half into the accumulator.
    Widen,
    /// `cqto` and the like, which sign-extend the accumulator into `%rdx`.
    SpreadSign,
    LoadAddress,
    /// `add`, `sub`, `and`, `or` and `xor`.
    Arithmetic(Opcode),
    /// `cmp` and `test`.
    Compare(Opcode),
    /// `adc` and `sbb`.
    WithCarry(Opcode),
    /// `inc` and `dec`.
    Step(Opcode),
    Negate,
    /// `not` and `bswap`.
    Unary(Opcode),
    Shift(Opcode),
    /// `shlx`, `shrx`, `sarx` and `rorx`, which leave the flags unchanged.
    FlaglessShift(Opcode),
    Rotate {
        left: bool,
    },
    DoubleShift {
        left: bool,
    },
    Multiply {
        signed: bool,
    },
    Divide {
        signed: bool,
    },
    /// `bt` (`None`), `bts` (`Or`), `btr` (`And`) and `btc` (`Xor`).
    BitTest(Option<Opcode>),
    /// `bsf` and `bsr`.
    BitScan(Opcode),
    /// `tzcnt`, `lzcnt` and `popcnt`.
    Count(Opcode),
    AndNot,
    /// `blsr`, `blsmsk` and `blsi`, which apply `opcode` to `x` and `x - 1`, or to `x` and `-x` if `negates`.
    LowestBit {
        opcode: Opcode,
        negates: bool,
    },
    /// `bzhi`
    ZeroHighBits,
    /// `mulx`
    FlaglessMultiply,
    Set(Condition),
    MoveIf(Condition),
    Push,
    Pop,
    Leave,
    Exchange,
    ExchangeAdd,
    CompareExchange,
    Nothing,
    Event,
}

const ACCUMULATOR: u8 = 0;
pub(super) const COUNT: u8 = 1;
const DATA: u8 = 2;
const STATUS: [Reg; 5] = [Reg::CARRY, Reg::OVERFLOW, Reg::SIGN, Reg::PARITY, Reg::ZERO];

fn suffix(letter: u8) -> Option<Type> {
    Some(match letter {
        b'b' => Type::I8,
        b'w' => Type::I16,
        b'l' => Type::I32,
        b'q' => Type::I64,
        _ => return None,
    })
}

impl Integer {
    pub(super) fn decode(name: &[u8]) -> Option<(Integer, Option<Type>)> {
        let (&last, stem) = name.split_last()?;
        let (op, ty) = match name {
            b"cbtw" => (Integer::Widen, Type::I16),
            b"cwtl" => (Integer::Widen, Type::I32),
            b"cltq" | b"cdqe" => (Integer::Widen, Type::I64),
            b"cwtd" => (Integer::SpreadSign, Type::I16),
            b"cltd" | b"cdq" => (Integer::SpreadSign, Type::I32),
            b"cqto" | b"cqo" => (Integer::SpreadSign, Type::I64),
            _ => match suffix(last).and_then(|ty| Some((Integer::named(stem)?, ty))) {
                Some(found) => found,
                None => return Some((Integer::named(name)?, None)),
            },
        };
        Some((op, Some(ty)))
    }

    fn named(name: &[u8]) -> Option<Integer> {
        Some(match name {
            b"mov" => Integer::Move,
            b"movabs" => Integer::MoveAbsolute,
            b"movsxd" => Integer::MoveExtended { signed: true, from: Some(Type::I32) },
            [b'm', b'o', b'v', kind @ (b's' | b'z'), from @ (b'b' | b'w' | b'l' | b'x')] => {
                Integer::MoveExtended { signed: *kind == b's', from: suffix(*from) }
            }
            b"lea" => Integer::LoadAddress,
            b"add" => Integer::Arithmetic(Add),
            b"sub" => Integer::Arithmetic(Sub),
            b"and" => Integer::Arithmetic(And),
            b"or" => Integer::Arithmetic(Or),
            b"xor" => Integer::Arithmetic(Xor),
            b"cmp" => Integer::Compare(Sub),
            b"test" => Integer::Compare(And),
            b"adc" => Integer::WithCarry(Add),
            b"sbb" => Integer::WithCarry(Sub),
            b"inc" => Integer::Step(Add),
            b"dec" => Integer::Step(Sub),
            b"neg" => Integer::Negate,
            b"not" => Integer::Unary(Not),
            b"bswap" => Integer::Unary(ByteSwap),
            b"shl" | b"sal" => Integer::Shift(Shl),
            b"shr" => Integer::Shift(LShr),
            b"sar" => Integer::Shift(AShr),
            b"shlx" => Integer::FlaglessShift(Shl),
            b"shrx" => Integer::FlaglessShift(LShr),
            b"sarx" => Integer::FlaglessShift(AShr),
            b"rorx" => Integer::FlaglessShift(RotR),
            b"rol" | b"ror" => Integer::Rotate { left: name == b"rol" },
            b"shld" | b"shrd" => Integer::DoubleShift { left: name == b"shld" },
            b"mul" | b"imul" => Integer::Multiply { signed: name == b"imul" },
            b"div" | b"idiv" => Integer::Divide { signed: name == b"idiv" },
            b"bt" => Integer::BitTest(None),
            b"bts" => Integer::BitTest(Some(Or)),
            b"btr" => Integer::BitTest(Some(And)),
            b"btc" => Integer::BitTest(Some(Xor)),
            b"bsf" => Integer::BitScan(Ctz),
            b"bsr" => Integer::BitScan(Clz),
            b"tzcnt" => Integer::Count(Ctz),
            b"lzcnt" => Integer::Count(Clz),
            b"popcnt" => Integer::Count(Popcount),
            b"andn" => Integer::AndNot,
            b"blsr" | b"blsi" => Integer::LowestBit { opcode: And, negates: name == b"blsi" },
            b"blsmsk" => Integer::LowestBit { opcode: Xor, negates: false },
            b"bzhi" => Integer::ZeroHighBits,
            b"mulx" => Integer::FlaglessMultiply,
            b"push" => Integer::Push,
            b"pop" => Integer::Pop,
            b"leave" => Integer::Leave,
            b"xchg" => Integer::Exchange,
            b"xadd" => Integer::ExchangeAdd,
            b"cmpxchg" => Integer::CompareExchange,
            b"nop" => Integer::Nothing,
            b"endbr64" | b"endbr32" | b"mfence" | b"lfence" | b"sfence" | b"pause" => Integer::Event,
            b"prefetcht0" | b"prefetcht1" | b"prefetcht2" | b"prefetchnta" | b"prefetchw" => Integer::Event,
            [b's', b'e', b't', condition @ ..] => Integer::Set(Condition::named(condition)?),
            [b'c', b'm', b'o', b'v', condition @ ..] => Integer::MoveIf(Condition::named(condition)?),
            _ => return None,
        })
    }
}

impl Execution<'_> {
    pub(super) fn integer(&mut self, op: Integer, suffix: Option<Type>) -> Option<()> {
        let operands = self.instruction.operands();
        let ty = suffix.or_else(|| match op {
            Integer::Push | Integer::Pop => operands.first().and_then(register_type).or(Some(self.pointer)),
            Integer::Leave | Integer::Nothing | Integer::Event => Some(self.pointer),
            Integer::Set(_) => Some(Type::I8),
            // A count in `%cl` says nothing of the size.
            Integer::Shift(_) | Integer::Rotate { .. } => register_type(operands.last()?),
            _ => operands.iter().rev().find_map(register_type),
        })?;
        let accumulator = Register::general(ACCUMULATOR, ty.bytes());
        let stack = Reg::stack_pointer(self.arch);
        match (op, operands) {
            (Integer::MoveAbsolute, [Operand::Immediate(value), to]) => {
                self.m.expr(ty, self.pointer, *value).and_then(|value| self.write(to, value))
            }
            (Integer::MoveAbsolute, [Operand::Address(address), to]) => {
                let address = self.m.expr(self.pointer, self.pointer, *address)?;
                self.fetch(Resolved::Memory(address, ty)).and_then(|value| self.write(to, value))
            }
            (Integer::MoveAbsolute, [from, Operand::Address(address)]) => {
                let (value, address) = (self.read(from, ty)?, self.m.expr(self.pointer, self.pointer, *address)?);
                self.put(Resolved::Memory(address, ty), value)
            }
            (Integer::Move, [from, to]) => self.read(from, ty).and_then(|value| self.write(to, value)),
            (Integer::MoveExtended { signed, from: narrow }, [from, to]) => {
                let value = self.read(from, narrow.or(register_type(from))?)?;
                let value = self.m.extend(value, ty, signed);
                self.write(to, value)
            }
            (Integer::Widen, []) => {
                let half = self.read_register(Register::general(ACCUMULATOR, ty.bytes() / 2))?;
                let value = self.m.extend(half, ty, true);
                self.write_register(accumulator, value)
            }
            (Integer::SpreadSign, []) => {
                let low = self.read_register(accumulator)?;
                let high = self.m.with(AShr, low, ty.bits() as i64 - 1);
                self.write_register(Register::general(DATA, ty.bytes()), high)
            }
            (Integer::LoadAddress, [from, to]) => {
                self.address(from).map(|address| self.m.resize(address, ty)).and_then(|value| self.write(to, value))
            }
            // `xor r, r` and `sub r, r` are idioms for zero. The result does not depend on the register, so they must
            // not count as reading it.
            (Integer::Arithmetic(opcode @ (Xor | Sub)), [from @ Operand::Register(_), to]) if from == to => {
                let zero = self.m.constant(ty, 0);
                let value = self.arithmetic(opcode, zero, zero);
                self.write(to, value)
            }
            (Integer::Arithmetic(opcode), [from, to]) => {
                let b = self.read(from, ty)?;
                self.update(to, ty, |run, a| Some(run.arithmetic(opcode, a, b)))
            }
            (Integer::Compare(opcode), [from, to]) => {
                let (b, a) = (self.read(from, ty)?, self.read(to, ty)?);
                self.arithmetic(opcode, a, b);
                Some(())
            }
            (Integer::WithCarry(Sub), [from @ Operand::Register(_), to]) if from == to => {
                let zero = self.m.constant(ty, 0);
                let value = self.with_carry(Sub, zero, zero);
                self.write(to, value)
            }
            (Integer::WithCarry(opcode), [from, to]) => {
                let b = self.read(from, ty)?;
                self.update(to, ty, |run, a| Some(run.with_carry(opcode, a, b)))
            }
            (Integer::Step(opcode), [to]) => self.update(to, ty, |run, a| {
                let one = run.m.constant(ty, 1);
                Some(run.all_but_carry(opcode, a, one))
            }),
            (Integer::Negate, [to]) => self.update(to, ty, |run, a| {
                let zero = run.m.constant(ty, 0);
                Some(run.arithmetic(Sub, zero, a))
            }),
            (Integer::Unary(opcode), [to]) => self.update(to, ty, |run, a| Some(run.m.unary(opcode, a))),
            (Integer::Shift(_) | Integer::Rotate { .. }, [count @ .., to]) if count.len() < 2 => {
                self.shift(op, count.first(), None, to, ty)
            }
            (Integer::DoubleShift { .. }, [count @ .., from, to]) if ty >= Type::I32 && count.len() < 2 => {
                let (filler, implied) = (self.read(from, ty)?, Operand::Register(Register::general(COUNT, 1)));
                self.shift(op, count.first().or(Some(&implied)), Some(filler), to, ty)
            }
            (Integer::FlaglessShift(opcode), [count, from, to]) => {
                let (count, a) = (self.read(count, ty)?, self.read(from, ty)?);
                let count = self.m.with(And, count, ty.bits() as i64 - 1);
                let value = self.m.binary(opcode, a, count);
                self.write(to, value)
            }
            (Integer::Multiply { signed }, [from]) => {
                let (b, a) = (self.read(from, ty)?, self.read_register(accumulator)?);
                let (low, high) =
                    (self.multiply(signed, a, b), self.m.binary(if signed { SMulHigh } else { UMulHigh }, a, b));
                self.write_register(accumulator, low)?;
                self.write_register(high_half(ty), high)
            }
            (Integer::Multiply { signed: true }, [b, a, rest @ ..]) => {
                let (b, value) = (self.read(b, ty)?, self.read(a, ty)?);
                let product = self.multiply(true, value, b);
                self.write(rest.first().unwrap_or(a), product)
            }
            (Integer::Divide { signed }, [from]) => {
                let operands =
                    [self.read_register(high_half(ty))?, self.read_register(accumulator)?, self.read(from, ty)?];
                // A division may trap, so it is an event and is kept even if its results are dead.
                self.m.event(Word::new(if signed { b"idiv" } else { b"div" }), &operands);
                let quotient = self.m.operate(if signed { SDivWide } else { UDivWide }, ty, &operands);
                let multiple = self.m.binary(Mul, quotient, operands[2]);
                let remainder = self.m.binary(Sub, operands[1], multiple);
                self.m.undefine_flags(&STATUS, ("div", signed), &operands);
                self.write_register(accumulator, quotient)?;
                self.write_register(high_half(ty), remainder)
            }
            // A bit offset in a register can reach beyond a memory operand, so that form is opaque.
            (Integer::BitTest(change), [offset @ Operand::Immediate(_), to] | [offset, to @ Operand::Register(_)]) => {
                self.bit_test(change, offset, to, ty)
            }
            // `rep bsf` runs as `tzcnt` on newer processors and as `bsf` on older ones. The two give the same result
            // for a nonzero input.
            (Integer::BitScan(opcode), [from, to]) if self.instruction.prefixes.repeat => {
                let a = self.read(from, ty)?;
                let (is_zero, undefined, count) =
                    (self.m.with(Eq, a, 0), self.m.undefined_result(ty, opcode, &[a]), self.m.unary(opcode, a));
                let value = self.m.select(is_zero, undefined, count);
                self.m.undefine_flags(&STATUS, ("rep", opcode), &[a]);
                self.write(to, value)
            }
            (Integer::BitScan(opcode), [from, Operand::Register(to)]) => {
                let a = self.read(from, ty)?;
                let count = self.m.unary(opcode, a);
                let index = if opcode == Clz { self.m.with(Xor, count, ty.bits() as i64 - 1) } else { count };
                let is_zero = self.m.with(Eq, a, 0);
                self.m.undefine_flags(&STATUS[..4], ("scan", opcode), &[a]);
                self.m.flag(Reg::ZERO, |_| is_zero);
                self.write_unless(is_zero, *to, index)
            }
            (Integer::Count(opcode), [from, to]) => {
                let a = self.read(from, ty)?;
                let count = self.m.unary(opcode, a);
                if opcode == Popcount {
                    self.m.clear_flags(&STATUS[..4]);
                } else {
                    self.m.undefine_flags(&STATUS[1..4], ("count", opcode), &[a]);
                    self.m.flag(Reg::CARRY, |m| m.with(Eq, a, 0));
                }
                self.m.flag(Reg::ZERO, |m| m.with(Eq, count, 0));
                self.write(to, count)
            }
            (Integer::AndNot, [from, inverted, to]) => {
                let (b, a) = (self.read(from, ty)?, self.read(inverted, ty)?);
                let a = self.m.unary(Not, a);
                let value = self.arithmetic(And, a, b);
                self.m.undefine_flags(&[Reg::PARITY], "andn", &[a, b]);
                self.write(to, value)
            }
            (Integer::LowestBit { opcode, negates }, [from, to]) => {
                let a = self.read(from, ty)?;
                let b = if negates { self.m.negate(a) } else { self.m.with(Sub, a, 1) };
                let value = self.all_but_carry(opcode, a, b);
                self.m.flag(Reg::CARRY, |m| m.with(if negates { Ne } else { Eq }, a, 0));
                self.m.undefine_flags(&[Reg::PARITY], ("lowest", opcode, negates), &[a]);
                self.write(to, value)
            }
            (Integer::ZeroHighBits, [index, from, to]) => {
                let (index, a, one) = (self.read(index, ty)?, self.read(from, ty)?, self.m.constant(ty, 1));
                let index = self.m.with(And, index, 0xff);
                let bit = self.m.binary(Shl, one, index);
                let mask = self.m.with(Sub, bit, 1);
                let value = self.all_but_carry(And, a, mask);
                self.m.flag(Reg::CARRY, |m| m.with(Eq, bit, 0));
                self.m.undefine_flags(&[Reg::PARITY], "bzhi", &[a, index]);
                self.write(to, value)
            }
            (Integer::FlaglessMultiply, [from, low_half, high_half]) => {
                let (b, a) = (self.read(from, ty)?, self.read_register(Register::general(DATA, ty.bytes()))?);
                let (low, high) = (self.m.binary(Mul, a, b), self.m.binary(UMulHigh, a, b));
                self.write(low_half, low).and_then(|()| self.write(high_half, high))
            }
            (Integer::Set(condition), [to]) if ty == Type::I8 => {
                let holds = condition.holds(self.m);
                let value = self.m.resize(holds, ty);
                self.write(to, value)
            }
            (Integer::MoveIf(condition), [from, to]) => {
                let (value, holds) = (self.read(from, ty)?, condition.holds(self.m));
                self.update(to, ty, |run, old| Some(run.m.select(holds, value, old)))
            }
            (Integer::Push, [from]) => {
                let (value, top) = (self.read(from, ty)?, self.m.get(stack));
                let top = self.m.with(Add, top, -i64::from(ty.bytes()));
                self.m.set(stack, top);
                self.m.store(top, value, Access::Plain);
                Some(())
            }
            (Integer::Pop, [to]) => {
                let top = self.m.get(stack);
                let value = self.pop(top, ty);
                self.write(to, value)
            }
            (Integer::Leave, []) if ty == self.pointer => {
                let frame = self.m.get(Reg::frame_pointer(self.arch));
                let value = self.pop(frame, ty);
                self.m.set(Reg::frame_pointer(self.arch), value);
                Some(())
            }
            (Integer::Exchange | Integer::ExchangeAdd, [from, to]) => {
                if op == Integer::Exchange {
                    self.access = Access::Atomic;
                }
                let (from, to) = (self.place(from, ty)?, self.place(to, ty)?);
                let (b, a) = (self.fetch(from)?, self.fetch(to)?);
                let new = if op == Integer::Exchange { b } else { self.arithmetic(Add, a, b) };
                self.put(from, a)?;
                self.put(to, new)
            }
            (Integer::CompareExchange, [from, to]) => {
                let place @ Resolved::Memory(..) = self.place(to, ty)? else { return None };
                let (new, expected, old) = (self.read(from, ty)?, self.read_register(accumulator)?, self.fetch(place)?);
                self.arithmetic(Sub, expected, old);
                let is_expected = self.m.binary(Eq, expected, old);
                let stored = self.m.select(is_expected, new, old);
                self.put(place, stored)?;
                self.write_unless(is_expected, accumulator, old)
            }
            (Integer::Nothing, _) => Some(()),
            (Integer::Event, [] | [_]) => {
                let address = match operands {
                    [operand] => Some(self.address(operand)?),
                    _ => None,
                };
                self.m.event(self.instruction.mnemonic, address.as_slice());
                Some(())
            }
            _ => None,
        }
    }

    /// Writes `value` to `register` unless `skip` holds. A skipped write leaves the whole register unchanged, even the
    /// upper half that a 32-bit write would clear.
    fn write_unless(&mut self, skip: Value, register: Register, value: Value) -> Option<()> {
        let reg = Reg::general(register.number);
        let (new, old) = (self.widened(register, value)?, self.m.get(reg));
        let whole = self.m.select(skip, old, new);
        self.m.set(reg, whole);
        Some(())
    }

    fn pop(&mut self, top: Value, ty: Type) -> Value {
        let value = self.m.load(ty, top, Access::Plain);
        let top = self.m.with(Add, top, ty.bytes().into());
        self.m.set(Reg::stack_pointer(self.arch), top);
        value
    }

    fn result_flags(&mut self, result: Value) {
        self.m.sign_and_zero(result);
        self.m.flag(Reg::PARITY, |m| m.unary(Parity, result));
    }

    /// Computes `opcode` on `a` and `b`, and sets every flag but the carry.
    fn all_but_carry(&mut self, opcode: Opcode, a: Value, b: Value) -> Value {
        let result = self.m.binary(opcode, a, b);
        self.result_flags(result);
        self.m.flag(Reg::OVERFLOW, |m| match opcode {
            Add => m.binary(AddOverflows, a, b),
            Sub => m.binary(SubOverflows, a, b),
            _ => m.constant(Type::I1, 0),
        });
        result
    }

    fn arithmetic(&mut self, opcode: Opcode, a: Value, b: Value) -> Value {
        let result = self.all_but_carry(opcode, a, b);
        self.m.flag(Reg::CARRY, |m| match opcode {
            Add => m.binary(ULt, result, a),
            Sub => m.binary(ULt, a, b),
            _ => m.constant(Type::I1, 0),
        });
        result
    }

    /// `adc` or `sbb`. A subtraction is an addition of the complement, with the carry flag inverted before and after.
    fn with_carry(&mut self, opcode: Opcode, a: Value, mut b: Value) -> Value {
        let mut carry = self.m.get(Reg::CARRY);
        if opcode == Sub {
            (b, carry) = (self.m.unary(Not, b), self.m.unary(Not, carry));
        }
        let result = self.m.add_with_carry(a, b, carry, true);
        if opcode == Sub {
            self.m.flag(Reg::CARRY, |m| {
                let carry = m.get(Reg::CARRY);
                m.unary(Not, carry)
            });
        }
        self.result_flags(result);
        result
    }

    fn multiply(&mut self, signed: bool, a: Value, b: Value) -> Value {
        for flag in [Reg::CARRY, Reg::OVERFLOW] {
            self.m.flag(flag, |m| {
                if signed {
                    return m.binary(MulOverflows, a, b);
                }
                let high = m.binary(UMulHigh, a, b);
                m.with(Ne, high, 0)
            });
        }
        self.m.undefine_flags(&STATUS[2..], ("mul", signed), &[a, b]);
        self.m.binary(Mul, a, b)
    }

    fn bit_test(&mut self, change: Option<Opcode>, offset: &Operand, to: &Operand, ty: Type) -> Option<()> {
        let (offset, place) = (self.read(offset, ty)?, self.place(to, ty)?);
        let (offset, a) = (self.m.with(And, offset, ty.bits() as i64 - 1), self.fetch(place)?);
        self.m.flag(Reg::CARRY, |m| {
            let shifted = m.binary(LShr, a, offset);
            m.resize(shifted, Type::I1)
        });
        self.m.undefine_flags(&STATUS[1..4], ("bt", change), &[a, offset]);
        let Some(opcode) = change else { return Some(()) };
        let one = self.m.constant(ty, 1);
        let bit = self.m.binary(Shl, one, offset);
        let mask = if opcode == And { self.m.unary(Not, bit) } else { bit };
        let value = self.m.binary(opcode, a, mask);
        self.put(place, value)
    }
}

/// Where a widening multiplication leaves its high half, and a division its remainder.
fn high_half(ty: Type) -> Register {
    match ty {
        Type::I8 => Register { shape: Shape::HighByte, ..Register::general(ACCUMULATOR, 1) },
        _ => Register::general(DATA, ty.bytes()),
    }
}
