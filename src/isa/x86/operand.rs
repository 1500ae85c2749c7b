//! Reading and writing x86 operands.

use crate::Arch;
use crate::asm::{Expr, Instruction, Memory, Operand, Register, RegisterFile, Reloc, Shape, Shift};
use crate::isa::{Access, Machine, Reg, RegSet, Value};
use crate::value::opcode::{Opcode, Type};

/// The execution of one instruction on a machine. Its methods return `None` for operands that are not modelled, which
/// makes the instruction opaque.
pub(super) struct Execution<'a> {
    pub m: &'a mut dyn Machine,
    pub instruction: &'a Instruction,
    pub arch: Arch,
    pub pointer: Type,
    pub access: Access,
}

/// An operand whose address, if it has one, has been computed.
#[derive(Clone, Copy)]
pub(super) enum Resolved {
    Register(Register),
    Memory(Value, Type),
}

impl<'a> Execution<'a> {
    pub fn new(m: &'a mut dyn Machine, arch: Arch, instruction: &'a Instruction) -> Self {
        let access = if instruction.prefixes.lock { Access::Atomic } else { Access::Plain };
        Execution { m, instruction, arch, pointer: Reg::general(0).ty(arch), access }
    }

    /// The register that holds a general operand, and the operand's type and first bit in it.
    fn locate(&self, register: Register) -> Option<(Reg, Type, u32)> {
        let (reg, ty) = (Reg::general(register.number), Type::of_bytes(register.bytes)?);
        let exists =
            register.file == RegisterFile::General && ty <= self.pointer && RegSet::all(self.arch).contains(reg);
        exists.then_some((reg, ty, if register.shape == Shape::HighByte { 8 } else { 0 }))
    }

    pub fn read_register(&mut self, register: Register) -> Option<Value> {
        let (reg, ty, position) = self.locate(register)?;
        let whole = self.m.get(reg);
        Some(self.m.extract(whole, position, ty))
    }

    /// The value of the whole register after `value` is written to the part that `register` names.
    pub fn widened(&mut self, register: Register, value: Value) -> Option<Value> {
        let (reg, _, position) = self.locate(register).filter(|&(_, ty, _)| ty == value.ty)?;
        if value.ty >= Type::I32 {
            return Some(self.m.resize(value, self.pointer));
        }
        let whole = self.m.get(reg);
        Some(self.m.insert(whole, position, value))
    }

    pub fn write_register(&mut self, register: Register, value: Value) -> Option<()> {
        let whole = self.widened(register, value)?;
        self.m.set(Reg::general(register.number), whole);
        Some(())
    }

    /// The value of an immediate or a displacement. A symbol's field has at most 32 bits, and is sign-extended.
    fn field(&mut self, ty: Type, expr: Expr) -> Option<Value> {
        if let Some(number) = expr.as_number() {
            return Some(self.m.number(ty, number));
        }
        if let Reloc::Folded(_) = expr.reloc {
            return self.m.expr(ty, self.pointer, expr);
        }
        let value = self.m.expr(ty.min(Type::I32), self.pointer, expr)?;
        if expr.reloc != Reloc::None {
            return None;
        }
        Some(self.m.extend(value, ty, true))
    }

    pub fn address(&mut self, operand: &Operand) -> Option<Value> {
        let Memory { base, index, offset, .. } = match *operand {
            Operand::Memory(memory) => memory,
            Operand::Address(offset) => Memory::new(None, offset),
            _ => return None,
        };
        if base.is_some_and(|base| base.file == RegisterFile::Pc) {
            let address = self.m.expr(self.pointer, self.pointer, offset)?;
            return (offset.symbol.is_some() && index.is_none()).then_some(address);
        }
        let mut sum = match base {
            Some(base) => Some(self.read_register(base)?),
            None => None,
        };
        if let Some((index, Shift::Left(left))) = index {
            let index = self.read_register(index).filter(|index| sum.is_none_or(|base| base.ty == index.ty))?;
            let scaled = self.m.with(Opcode::Shl, index, left.into());
            sum = Some(sum.map_or(scaled, |base| self.m.binary(Opcode::Add, base, scaled)));
        }
        let address = match sum {
            Some(sum) if offset == Expr::default() => sum,
            Some(sum) => self.field(sum.ty, offset).map(|offset| self.m.binary(Opcode::Add, sum, offset))?,
            None => self.field(self.pointer, offset)?,
        };
        Some(self.m.resize(address, self.pointer))
    }

    pub fn place(&mut self, operand: &Operand, ty: Type) -> Option<Resolved> {
        match *operand {
            Operand::Register(register) => (register.bytes == ty.bytes()).then_some(Resolved::Register(register)),
            _ => Some(Resolved::Memory(self.address(operand)?, ty)),
        }
    }

    pub fn fetch(&mut self, place: Resolved) -> Option<Value> {
        match place {
            Resolved::Register(register) => self.read_register(register),
            Resolved::Memory(address, ty) => Some(self.m.load(ty, address, self.access)),
        }
    }

    pub fn put(&mut self, place: Resolved, value: Value) -> Option<()> {
        match place {
            Resolved::Register(register) => return self.write_register(register, value),
            Resolved::Memory(address, _) => self.m.store(address, value, self.access),
        }
        Some(())
    }

    pub fn read(&mut self, operand: &Operand, ty: Type) -> Option<Value> {
        match *operand {
            Operand::Immediate(expr) => self.field(ty, expr),
            _ => self.place(operand, ty).and_then(|place| self.fetch(place)),
        }
    }

    pub fn write(&mut self, operand: &Operand, value: Value) -> Option<()> {
        self.place(operand, value.ty).and_then(|place| self.put(place, value))
    }

    /// Reads an operand, applies `change`, and writes the result back. A memory operand's address is computed once.
    pub fn update(
        &mut self,
        operand: &Operand,
        ty: Type,
        change: impl FnOnce(&mut Self, Value) -> Option<Value>,
    ) -> Option<()> {
        let place = self.place(operand, ty)?;
        let old = self.fetch(place)?;
        let new = change(self, old)?;
        self.put(place, new)
    }
}

/// The type of a general register operand.
pub(super) fn register_type(operand: &Operand) -> Option<Type> {
    match operand {
        Operand::Register(register) if register.file == RegisterFile::General => Type::of_bytes(register.bytes),
        _ => None,
    }
}
