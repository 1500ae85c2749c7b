//! Semantics of AArch64's loads and stores.

use super::operand::{Execution, is_zero_register, register, register_type};
use crate::asm::{Expr, Memory, Operand, Reloc, Writeback};
use crate::isa::{Access, Value};
use crate::value::opcode::{Opcode, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoadStore {
    is_load: bool,
    /// The type in memory, if it is narrower than the register.
    narrow: Option<Type>,
    signed: bool,
    access: Access,
}

impl LoadStore {
    /// How many bytes are loaded or stored for `register`, or `None` if the access is atomic.
    pub(super) fn plain_size(self, register: crate::asm::Register) -> Option<u8> {
        (self.access == Access::Plain).then(|| self.narrow.map_or(register.bytes, Type::bytes))
    }

    pub(super) fn named(name: &[u8]) -> Option<LoadStore> {
        let (access, suffix) = match name.strip_prefix(b"ld").or(name.strip_prefix(b"st"))? {
            [b'r' | b'p', suffix @ ..] | [b'u', b'r', suffix @ ..] => (Access::Plain, suffix),
            [b'a' | b'l', b'r', suffix @ ..] if !name.starts_with(b"ldl") => (Access::Atomic, suffix),
            _ => return None,
        };
        let narrow = match suffix {
            b"" => None,
            b"b" | b"sb" => Some(Type::I8),
            b"h" | b"sh" => Some(Type::I16),
            b"sw" => Some(Type::I32),
            _ => return None,
        };
        Some(LoadStore { is_load: name[0] == b'l', narrow, signed: suffix.len() == 2, access })
    }
}

impl Execution<'_> {
    /// Returns the address to access, and the base register's new value if the operand has writeback.
    pub(super) fn address(&mut self, operand: &Operand) -> Option<(Value, Option<Value>)> {
        let Memory { base, index, offset, writeback } = match *operand {
            Operand::Memory(memory) => memory,
            // Without an `adrp`, `:got:` names the slot itself and not its page.
            Operand::Address(slot @ Expr { reloc: Reloc::GotPage, .. }) => {
                return Some((self.m.expr(Type::I64, Type::I64, Expr { reloc: Reloc::GotPcRel, ..slot })?, None));
            }
            Operand::Address(label) => return Some((self.m.expr(Type::I64, Type::I64, label)?, None)),
            _ => return None,
        };
        let base = self.read_as(&Operand::Register(base?), Type::I64)?;
        let base = self.toggle_pair(base);
        let distance = match index {
            Some((index, shift)) => {
                self.read(&Operand::Register(index)).and_then(|index| self.shifted(index, shift, Type::I64))?
            }
            None if offset == Expr::default() => return Some((base, None)),
            None => self.m.expr(Type::I64, Type::I64, offset)?,
        };
        let sum = self.m.binary(Opcode::Add, base, distance);
        Some((if writeback == Writeback::After { base } else { sum }, (writeback != Writeback::None).then_some(sum)))
    }

    pub(super) fn load_store(&mut self, op: LoadStore) -> Option<()> {
        let (memory, registers) =
            self.instruction.operands().split_last().filter(|(_, registers)| registers.len() < 3)?;
        if let (Operand::Literal(value) | Operand::Address(value @ Expr { reloc: Reloc::Folded(_), .. }), [to], None) =
            (memory, registers, op.narrow)
        {
            return self.m.expr(register_type(to)?, Type::I64, *value).and_then(|value| self.write(to, value));
        }
        // The manual leaves the result unpredictable if one register is loaded twice, or if the base is both
        // transferred and written back.
        if op.is_load && matches!(registers, [first, second] if first == second) {
            return None;
        }
        if let Operand::Memory(Memory { base: Some(base), writeback, .. }) = *memory
            && writeback != Writeback::None
            && registers.iter().filter_map(register).any(|it| (it.file, it.number) == (base.file, base.number))
        {
            return None;
        }
        // An ordered load into the zero register loses its acquire semantics, which is not modelled.
        if op.is_load && op.access == Access::Atomic && registers.iter().any(is_zero_register) {
            return None;
        }
        let (start, new_base) = self.address(memory)?;
        // The base is updated before a store and after a load, so that no live slot is ever below the stack pointer.
        let update_base = |run: &mut Self| match (memory, new_base) {
            (Operand::Memory(Memory { base: Some(base), .. }), Some(value)) => {
                run.write(&Operand::Register(*base), value)
            }
            _ => Some(()),
        };
        let mut stored = [None; 2];
        if !op.is_load {
            for (slot, operand) in stored.iter_mut().zip(registers) {
                *slot = Some(self.read_parts(operand)?);
            }
            update_base(self)?;
        }
        let mut offset = 0;
        for (operand, stored) in registers.iter().zip(stored) {
            let is_whole_vector = register(operand)?.bytes == 16;
            let ty = register_type(operand).unwrap_or(Type::I64);
            let in_memory = op.narrow.unwrap_or(ty);
            let mut next_address = |run: &mut Self| {
                offset += i64::from(in_memory.bytes());
                run.m.with(Opcode::Add, start, offset - i64::from(in_memory.bytes()))
            };
            if let Some((low, high)) = stored {
                for value in [Some(low), high].into_iter().flatten() {
                    let (address, value) = (next_address(self), self.m.resize(value, in_memory));
                    self.m.store(address, value, op.access);
                }
                continue;
            }
            let mut load = || {
                let address = next_address(self);
                let value = self.m.load(in_memory, address, op.access);
                self.m.extend(value, ty, op.signed)
            };
            let parts = (load(), is_whole_vector.then(load));
            self.write_parts(operand, parts)?;
        }
        if op.is_load { update_base(self) } else { Some(()) }
    }
}
