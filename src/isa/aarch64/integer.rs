//! Semantics of AArch64's integer instructions.

use super::condition::Condition;
use super::operand::{Execution, number_below, register_type};
use crate::asm::{Expr, Operand, Reloc, Shift};
use crate::isa::{Reg, Value};
use crate::support::word::Word;
use crate::value::opcode::Opcode::{self, *};
use crate::value::opcode::{Type, low_bits};

/// An operation that an instruction applies to its last source operand before using it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    None,
    Increment,
    Invert,
    Negate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Integer {
    Move(Modifier),
    MoveKeep,
    Address,
    Page,
    /// Addition, subtraction and bitwise operations, such as `add` and `bics`.
    Arithmetic {
        opcode: Opcode,
        modifier: Modifier,
        sets_flags: bool,
    },
    /// `cmp`, `cmn` and `tst`.
    Compare(Opcode),
    /// `ccmp` and `ccmn`.
    CompareIf(Opcode),
    Negate {
        sets_flags: bool,
    },
    /// `adc`, `sbc` and `ngc`.
    WithCarry {
        modifier: Modifier,
        sets_flags: bool,
    },
    Shift(Opcode),
    Unary(Opcode),
    /// `rev16`
    SwapPairs,
    Binary(Opcode),
    /// `mul`, `msub`, `umaddl` and the like. `opcode` adds the product to the last operand or subtracts it. Forms
    /// without that operand use zero.
    Multiply {
        opcode: Opcode,
        signed: bool,
    },
    Extend {
        signed: bool,
        from: Type,
    },
    /// `ubfx` and `sbfx`.
    ExtractField {
        signed: bool,
    },
    /// `ubfiz` and `sbfiz`.
    PlaceField {
        signed: bool,
    },
    /// `bfi`, and `bfxil`, which inserts at bit 0.
    InsertField {
        is_low: bool,
    },
    ExtractPair,
    /// `csel`, `csinc`, `csinv` and `csneg`.
    Select(Modifier),
    /// `cinc`, `cset` and the like, which modify their source if the condition holds. Forms without a source use zero.
    ModifyIf(Modifier),
    Nothing,
    Event,
    /// `paciasp`, `autiasp` and the like, which sign or authenticate the link register.
    Authenticate,
    Hint,
}

/// The flags in the order of an `nzcv` immediate's bits, lowest first.
pub(super) const FLAGS: [Reg; 4] = [Reg::OVERFLOW, Reg::CARRY, Reg::ZERO, Reg::SIGN];

impl Integer {
    pub(super) fn named(name: &[u8]) -> Option<Integer> {
        let sets_flags = name.ends_with(b"s");
        let signed = name.starts_with(b"s");
        let arithmetic = |opcode, modifier| Integer::Arithmetic { opcode, modifier, sets_flags };
        Some(match name {
            b"mov" | b"movz" => Integer::Move(Modifier::None),
            b"mvn" | b"movn" => Integer::Move(Modifier::Invert),
            b"movk" => Integer::MoveKeep,
            b"adr" => Integer::Address,
            b"adrp" => Integer::Page,
            b"add" | b"adds" => arithmetic(Add, Modifier::None),
            b"sub" | b"subs" => arithmetic(Sub, Modifier::None),
            b"and" | b"ands" => arithmetic(And, Modifier::None),
            b"bic" | b"bics" => arithmetic(And, Modifier::Invert),
            b"orr" => arithmetic(Or, Modifier::None),
            b"orn" => arithmetic(Or, Modifier::Invert),
            b"eor" => arithmetic(Xor, Modifier::None),
            b"eon" => arithmetic(Xor, Modifier::Invert),
            b"cmp" => Integer::Compare(Sub),
            b"cmn" => Integer::Compare(Add),
            b"tst" => Integer::Compare(And),
            b"ccmp" => Integer::CompareIf(Sub),
            b"ccmn" => Integer::CompareIf(Add),
            b"neg" | b"negs" => Integer::Negate { sets_flags },
            b"adc" | b"adcs" => Integer::WithCarry { modifier: Modifier::None, sets_flags },
            b"sbc" | b"sbcs" | b"ngc" | b"ngcs" => Integer::WithCarry { modifier: Modifier::Invert, sets_flags },
            b"lsl" => Integer::Shift(Shl),
            b"lsr" => Integer::Shift(LShr),
            b"asr" => Integer::Shift(AShr),
            b"ror" => Integer::Shift(RotR),
            b"clz" => Integer::Unary(Clz),
            b"rbit" => Integer::Unary(BitReverse),
            b"rev" => Integer::Unary(ByteSwap),
            b"rev16" => Integer::SwapPairs,
            b"udiv" => Integer::Binary(UDiv),
            b"sdiv" => Integer::Binary(SDiv),
            b"umulh" => Integer::Binary(UMulHigh),
            b"smulh" => Integer::Binary(SMulHigh),
            b"mul" | b"madd" | b"umull" | b"smull" | b"umaddl" | b"smaddl" => Integer::Multiply { opcode: Add, signed },
            b"mneg" | b"msub" | b"umnegl" | b"smnegl" | b"umsubl" | b"smsubl" => {
                Integer::Multiply { opcode: Sub, signed }
            }
            b"uxtb" | b"sxtb" => Integer::Extend { signed, from: Type::I8 },
            b"uxth" | b"sxth" => Integer::Extend { signed, from: Type::I16 },
            b"uxtw" | b"sxtw" => Integer::Extend { signed, from: Type::I32 },
            b"ubfx" | b"sbfx" => Integer::ExtractField { signed },
            b"ubfiz" | b"sbfiz" => Integer::PlaceField { signed },
            b"bfi" | b"bfxil" => Integer::InsertField { is_low: name == b"bfxil" },
            b"extr" => Integer::ExtractPair,
            b"csel" => Integer::Select(Modifier::None),
            b"csinc" => Integer::Select(Modifier::Increment),
            b"csinv" => Integer::Select(Modifier::Invert),
            b"csneg" => Integer::Select(Modifier::Negate),
            b"cinc" | b"cset" => Integer::ModifyIf(Modifier::Increment),
            b"cinv" | b"csetm" => Integer::ModifyIf(Modifier::Invert),
            b"cneg" => Integer::ModifyIf(Modifier::Negate),
            b"nop" => Integer::Nothing,
            b"bti" | b"dmb" | b"dsb" | b"isb" | b"yield" | b"prfm" => Integer::Event,
            b"paciasp" | b"pacibsp" | b"autiasp" | b"autibsp" => Integer::Authenticate,
            b"hint" => Integer::Hint,
            _ => return None,
        })
    }
}

impl Execution<'_> {
    pub(super) fn integer(&mut self, op: Integer) -> Option<()> {
        let operands = self.instruction.operands();
        if matches!(op, Integer::Nothing | Integer::Event | Integer::Authenticate | Integer::Hint) {
            return self.system(op);
        }
        let (to, sources) = operands.split_first()?;
        let ty = register_type(to)?;
        let bits = ty.bits();
        let value = match (op, sources) {
            (Integer::Move(modifier), _) => {
                self.shifted_operand(sources, ty).map(|value| self.modify(modifier, value))?
            }
            (Integer::MoveKeep, [Operand::Immediate(expr), shift @ ..]) => {
                let position = match (expr.reloc, shift) {
                    (Reloc::Quarter(quarter), []) => 16 * quarter,
                    (Reloc::None, []) => 0,
                    (Reloc::None, [Operand::Shift(Shift::Left(position))]) => *position,
                    _ => return None,
                };
                let (old, placed) = (self.read(to)?, self.shifted_operand(sources, ty)?);
                self.m.blend(old, 0xffff << position, placed)
            }
            (Integer::Address, [Operand::Address(label)]) => self.m.expr(ty, Type::I64, *label)?,
            (Integer::Page, [Operand::Address(label)]) => {
                let reloc = if label.reloc == Reloc::None { Reloc::Page } else { label.reloc };
                self.m.expr(ty, Type::I64, Expr { reloc, ..*label }).map(|page| self.toggle_pair(page))?
            }
            (Integer::Arithmetic { opcode, modifier, sets_flags }, [a, b @ ..]) => {
                self.combine(opcode, a, modifier, b, sets_flags)?
            }
            (Integer::Compare(opcode), _) => return self.combine(opcode, to, Modifier::None, sources, true).map(drop),
            (Integer::CompareIf(opcode), [b, otherwise, condition]) => {
                return self.compare_if(condition, otherwise, |run| {
                    run.combine(opcode, to, Modifier::None, &[*b], true).map(drop)
                });
            }
            (Integer::Negate { sets_flags }, _) => {
                let (zero, b) = (self.m.constant(ty, 0), self.shifted_operand(sources, ty)?);
                self.arithmetic(Sub, zero, b, sets_flags)
            }
            (Integer::WithCarry { modifier, sets_flags }, [a @ .., b]) => {
                let (a, b, carry) = (self.operand_or_zero(a, ty)?, self.read_as(b, ty)?, self.m.get(Reg::CARRY));
                let b = self.modify(modifier, b);
                let sum = self.m.add_with_carry(a, b, carry, sets_flags);
                if sets_flags {
                    self.m.sign_and_zero(sum);
                }
                sum
            }
            (Integer::Shift(opcode), [a, b]) => {
                let (a, count) = (self.read_as(a, ty)?, self.read_as(b, ty)?);
                let count =
                    if number_below(bits, b).is_some() { count } else { self.m.with(And, count, bits as i64 - 1) };
                self.m.binary(opcode, a, count)
            }
            (Integer::Unary(opcode), [a]) => self.read_as(a, ty).map(|a| self.m.unary(opcode, a))?,
            (Integer::SwapPairs, [a]) => {
                const EVEN_BYTES: i64 = 0x00ff_00ff_00ff_00ff;
                let a = self.read_as(a, ty)?;
                let (even, odd) = (self.m.with(And, a, EVEN_BYTES), self.m.with(And, a, !EVEN_BYTES));
                let (raised, lowered) = (self.m.with(Shl, even, 8), self.m.with(LShr, odd, 8));
                self.m.binary(Or, raised, lowered)
            }
            (Integer::Binary(opcode), [a, b]) => {
                let (a, b) = (self.read_as(a, ty)?, self.read_as(b, ty)?);
                self.m.binary(opcode, a, b)
            }
            (Integer::Multiply { opcode, signed }, [a, b, joined @ ..]) => {
                let [a, b] = [self.read(a)?, self.read(b)?].map(|factor| self.m.extend(factor, ty, signed));
                let (joined, product) = (self.operand_or_zero(joined, ty)?, self.m.binary(Mul, a, b));
                self.m.binary(opcode, joined, product)
            }
            (Integer::Extend { signed, from }, [a]) => {
                let narrow = self.read(a).map(|a| self.m.resize(a, from))?;
                self.m.extend(narrow, ty, signed)
            }
            (
                Integer::ExtractField { .. } | Integer::PlaceField { .. } | Integer::InsertField { .. },
                [a, position, width],
            ) => {
                let position = number_below(bits, position)?;
                let (a, width) = (self.read_as(a, ty)?, number_below(bits - position + 1, width)?);
                let is_low = matches!(op, Integer::ExtractField { .. } | Integer::InsertField { is_low: true });
                let (from, onto) = if is_low { (position, 0) } else { (0, position) };
                let field =
                    if matches!(op, Integer::ExtractField { signed: true } | Integer::PlaceField { signed: true }) {
                        let top = self.m.with(Shl, a, (bits - from - width).into());
                        self.m.with(AShr, top, (bits - width).into())
                    } else {
                        let low = self.m.with(LShr, a, from.into());
                        self.m.with(And, low, low_bits(width) as i64)
                    };
                let placed = self.m.with(Shl, field, onto.into());
                match op {
                    Integer::InsertField { .. } => {
                        self.read(to).map(|old| self.m.blend(old, low_bits(width) << onto, placed))?
                    }
                    _ => placed,
                }
            }
            (Integer::ExtractPair, [high, low, position]) => {
                let (high, low, position) =
                    (self.read_as(high, ty)?, self.read_as(low, ty)?, number_below(bits, position)?);
                let (high, low) =
                    (self.m.with(Shl, high, (bits - position).into()), self.m.with(LShr, low, position.into()));
                self.m.binary(Or, high, low)
            }
            (Integer::Select(modifier), [a, b, condition]) => {
                let (holds, a, b) =
                    (Condition::of(condition)?.holds(self.m), self.read_as(a, ty)?, self.read_as(b, ty)?);
                let b = self.modify(modifier, b);
                self.m.select(holds, a, b)
            }
            (Integer::ModifyIf(modifier), [a @ .., condition]) => {
                let (holds, a) = (Condition::of(condition)?.holds(self.m), self.operand_or_zero(a, ty)?);
                let changed = self.modify(modifier, a);
                self.m.select(holds, changed, a)
            }
            _ => return None,
        };
        self.write(to, value)
    }

    fn operand_or_zero(&mut self, operand: &[Operand], ty: Type) -> Option<Value> {
        match operand {
            [] => Some(self.m.constant(ty, 0)),
            [operand] => self.read_as(operand, ty),
            _ => None,
        }
    }

    fn modify(&mut self, modifier: Modifier, value: Value) -> Value {
        match modifier {
            Modifier::None => value,
            Modifier::Increment => self.m.with(Add, value, 1),
            Modifier::Invert => self.m.unary(Not, value),
            Modifier::Negate => self.m.negate(value),
        }
    }

    fn combine(
        &mut self,
        mut opcode: Opcode,
        a: &Operand,
        modifier: Modifier,
        b: &[Operand],
        sets_flags: bool,
    ) -> Option<Value> {
        let a = self.read(a)?;
        let mut value = self.shifted_operand(b, a.ty)?;
        // The assembler encodes `add #-1` as `sub #1`, and the reverse, so the flags are those of the opposite
        // operation.
        if matches!((opcode, b), (Add | Sub, [Operand::Immediate(Expr { symbol: None, addend: ..0, .. }), ..])) {
            (opcode, value) = (if opcode == Add { Sub } else { Add }, self.m.negate(value));
        }
        let b = self.modify(modifier, value);
        Some(self.arithmetic(opcode, a, b, sets_flags))
    }

    fn arithmetic(&mut self, opcode: Opcode, a: Value, b: Value, sets_flags: bool) -> Value {
        let result = self.m.binary(opcode, a, b);
        if sets_flags {
            self.m.sign_and_zero(result);
            match opcode {
                Add => self.m.flag(Reg::CARRY, |m| m.binary(ULt, result, a)),
                Sub => self.m.flag(Reg::CARRY, |m| m.binary(ULe, b, a)),
                _ => self.m.clear_flags(&[Reg::CARRY, Reg::OVERFLOW]),
            }
            if matches!(opcode, Add | Sub) {
                self.m.flag(Reg::OVERFLOW, |m| m.binary(if opcode == Add { AddOverflows } else { SubOverflows }, a, b));
            }
        }
        result
    }

    /// Sets the flags as `compare` does if the condition holds, and otherwise from the `nzcv` immediate `otherwise`.
    pub(super) fn compare_if(
        &mut self,
        condition: &Operand,
        otherwise: &Operand,
        compare: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let (holds, otherwise) = (Condition::of(condition)?.holds(self.m), number_below(16, otherwise)?);
        compare(self)?;
        for (bit, flag) in FLAGS.into_iter().enumerate() {
            self.m.flag(flag, |m| {
                let (compared, given) = (m.get(flag), m.number(Type::I1, (otherwise >> bit).into()));
                m.select(holds, compared, given)
            });
        }
        Some(())
    }

    fn system(&mut self, op: Integer) -> Option<()> {
        let mnemonic = self.instruction.mnemonic;
        let (op, name) = match (op, self.instruction.operands()) {
            (Integer::Hint, [number]) => match number_below(128, number)? {
                0 => (Integer::Nothing, mnemonic),
                number @ (25 | 27 | 29 | 31) => (
                    Integer::Authenticate,
                    Word::new([b"paciasp", b"pacibsp", b"autiasp", b"autibsp"][(number as usize - 25) / 2]),
                ),
                number @ (32 | 34 | 36 | 38) => (
                    Integer::Event,
                    Word::new(["bti", "bti.c", "bti.j", "bti.jc"][(number as usize - 32) / 2].as_bytes()),
                ),
                _ => return None,
            },
            (Integer::Event, [Operand::Word(kind), ..]) => (op, mnemonic.then(b".").then(kind)),
            (Integer::Nothing | Integer::Event | Integer::Authenticate, []) => (op, mnemonic),
            _ => return None,
        };
        if op == Integer::Authenticate {
            let inputs = [30, 31].map(|number| self.m.get(Reg::general(number)));
            let link = self.m.apply(name, Type::I64, &inputs);
            self.m.set(Reg::general(30), link);
        }
        let address = match self.instruction.operands() {
            [_, operand] => Some(self.address(operand)?.0),
            _ => None,
        };
        if op != Integer::Nothing {
            self.m.event(name, address.as_slice());
        }
        Some(())
    }
}
