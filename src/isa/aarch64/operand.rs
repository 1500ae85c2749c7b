//! Reading and writing AArch64 operands.

use crate::asm::{Instruction, Operand, Register, RegisterFile, Shape, Shift};
use crate::isa::{Machine, Reg, Value};
use crate::support::word::Word;
use crate::value::opcode::{Opcode, Type};

/// One of two AArch64 instructions that load a GOT slot, and that the patcher may replace together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    /// Identifies the pair. Both of its instructions have the same number.
    pub number: u32,
    pub is_first: bool,
}

/// The execution of one instruction on a machine. Its methods return `None` for operands that are not modelled, which
/// makes the instruction opaque.
pub(super) struct Execution<'a> {
    pub m: &'a mut dyn Machine,
    pub instruction: &'a Instruction,
    pub pair: Option<Pair>,
}

pub(super) fn register(operand: &Operand) -> Option<Register> {
    let Operand::Register(register) = *operand else { return None };
    Some(register)
}

pub(super) fn is_zero_register(operand: &Operand) -> bool {
    register(operand).is_some_and(|register| register.file == RegisterFile::Zero)
}

/// The type of a register operand of at most 64 bits.
pub(super) fn register_type(operand: &Operand) -> Option<Type> {
    Type::of_bytes(register(operand)?.bytes)
}

pub(super) fn number_below(limit: u32, operand: &Operand) -> Option<u32> {
    let Operand::Immediate(expr) = operand else { return None };
    u32::try_from(expr.as_number()?).ok().filter(|&number| number < limit)
}

/// The half of a vector register that holds an operand, and the operand's first bit in it.
fn locate(register: Register) -> (Reg, u32) {
    let offset = if let Shape::Lane(index) = register.shape { index * register.bytes } else { 0 };
    (Reg::vector(register.number, offset / 8), u32::from(offset % 8) * 8)
}

impl Execution<'_> {
    /// Reads a register of at most 64 bits.
    pub fn read(&mut self, operand: &Operand) -> Option<Value> {
        let (register, ty) = (register(operand)?, register_type(operand)?);
        let (reg, position) = match register.file {
            RegisterFile::General => (Reg::general(register.number), 0),
            RegisterFile::Vector => locate(register),
            _ => return Some(self.m.constant(ty, 0)),
        };
        let whole = self.m.get(reg);
        Some(self.m.extract(whole, position, ty))
    }

    pub fn read_as(&mut self, operand: &Operand, ty: Type) -> Option<Value> {
        match *operand {
            Operand::Immediate(expr) => self.m.expr(ty, Type::I64, expr),
            _ => self.read(operand).filter(|value| value.ty == ty),
        }
    }

    /// Writes a register operand of at most 64 bits. The rest of the register is cleared, unless the operand is one
    /// lane.
    pub fn write(&mut self, operand: &Operand, value: Value) -> Option<()> {
        let register = register(operand).filter(|register| register.bytes == value.ty.bytes())?;
        if let Shape::Lane(_) = register.shape {
            let (reg, position) = locate(register);
            let old = if value.ty == Type::I64 { value } else { self.m.get(reg) };
            let whole = self.m.insert(old, position, value);
            self.m.set(reg, whole);
            return Some(());
        }
        let whole = self.m.resize(value, Type::I64);
        match register.file {
            RegisterFile::General => self.m.set(Reg::general(register.number), whole),
            RegisterFile::Vector => {
                let zero = self.m.constant(Type::I64, 0);
                self.m.set(Reg::vector(register.number, 0), whole);
                self.m.set(Reg::vector(register.number, 1), zero);
            }
            _ => {}
        }
        Some(())
    }

    /// Reads any register operand. Returns its low 64 bits or fewer, and its high half if it has 128 bits.
    pub fn read_parts(&mut self, operand: &Operand) -> Option<(Value, Option<Value>)> {
        let register = register(operand)?;
        if register.bytes < 16 {
            return Some((self.read(operand)?, None));
        }
        Some((self.m.get(Reg::vector(register.number, 0)), Some(self.m.get(Reg::vector(register.number, 1)))))
    }

    pub fn write_parts(&mut self, operand: &Operand, (low, high): (Value, Option<Value>)) -> Option<()> {
        let Some(high) = high else { return self.write(operand, low) };
        let register = register(operand).filter(|register| register.bytes == 16)?;
        self.m.set(Reg::vector(register.number, 0), low);
        self.m.set(Reg::vector(register.number, 1), high);
        Some(())
    }

    pub fn shifted(&mut self, value: Value, shift: Shift, ty: Type) -> Option<Value> {
        let (opcode, value, amount) = match shift {
            Shift::Left(amount) => (Opcode::Shl, value, amount),
            Shift::Right(amount) => (Opcode::LShr, value, amount),
            Shift::Arithmetic(amount) => (Opcode::AShr, value, amount),
            Shift::Rotate(amount) => (Opcode::RotR, value, amount),
            Shift::Extend { signed, bytes, left } => {
                let narrow = self.m.resize(value, Type::of_bytes(bytes)?.min(value.ty));
                (Opcode::Shl, self.m.extend(narrow, ty, signed), left)
            }
        };
        (value.ty == ty).then(|| self.m.with(opcode, value, amount.into()))
    }

    /// An immediate or a register, with the shift or extension that may follow it.
    pub fn shifted_operand(&mut self, operands: &[Operand], ty: Type) -> Option<Value> {
        match *operands {
            [ref operand] => self.read_as(operand, ty),
            [ref operand @ Operand::Register(_), Operand::Shift(shift)] => {
                self.read(operand).and_then(|value| self.shifted(value, shift, ty))
            }
            [Operand::Immediate(expr), Operand::Shift(Shift::Left(amount))] => {
                Some(self.m.number(ty, expr.as_number()? << amount))
            }
            _ => None,
        }
    }

    /// XORs `page` with an unknown value specific to this instruction's pair, if it is in one.
    ///
    /// The patcher may replace a pair with other instructions, so between the two the register need not hold the page.
    /// The first instruction scrambles the page, and the second unscrambles it with the same XOR. Any other reader of
    /// the register gets a value that cannot be proved equal to the page.
    pub fn toggle_pair(&mut self, page: Value) -> Value {
        let Some(Pair { number, .. }) = self.pair else { return page };
        let number = self.m.constant(Type::I32, number.into());
        let secret = self.m.apply(Word::new(b"pair"), Type::I64, &[number]);
        self.m.binary(Opcode::Xor, page, secret)
    }
}
