//! Semantics of AArch64's atomic read-modify-write instructions. The exclusive loads and stores are opaque.
//!
//! An ordered load into the zero register loses its acquire semantics, so such a form is opaque too.

use super::operand::{Execution, is_zero_register, register_type};
use crate::isa::Access;
use crate::value::opcode::{Opcode, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Update {
    /// Combines the value in memory with the register by this operation.
    Combine(Opcode),
    Clear,
    Swap,
    CompareAndSwap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Atomic {
    update: Update,
    /// The type in memory, if it is narrower than the registers.
    narrow: Option<Type>,
}

const STEMS: [(&[u8], Update); 6] = [
    (b"ldadd", Update::Combine(Opcode::Add)),
    (b"ldeor", Update::Combine(Opcode::Xor)),
    (b"ldset", Update::Combine(Opcode::Or)),
    (b"ldclr", Update::Clear),
    (b"swp", Update::Swap),
    (b"cas", Update::CompareAndSwap),
];

impl Atomic {
    pub(super) fn named(name: &[u8]) -> Option<Atomic> {
        let (suffix, update) = STEMS.into_iter().find_map(|(stem, update)| Some((name.strip_prefix(stem)?, update)))?;
        let (ordering, narrow) = match suffix {
            [ordering @ .., b'b'] => (ordering, Some(Type::I8)),
            [ordering @ .., b'h'] => (ordering, Some(Type::I16)),
            ordering => (ordering, None),
        };
        matches!(ordering, b"" | b"a" | b"l" | b"al").then_some(Atomic { update, narrow })
    }
}

impl Execution<'_> {
    pub(super) fn atomic(&mut self, op: Atomic) -> Option<()> {
        let [first, second, memory] = self.instruction.operands() else { return None };
        let (ty, (address, _)) = (register_type(first)?, self.address(memory)?);
        let in_memory = op.narrow.unwrap_or(ty);
        let given = self.read(first).map(|value| self.m.resize(value, in_memory))?;
        // The mnemonic gives the memory ordering. Recording it as an event makes a change of ordering observable.
        self.m.event(self.instruction.mnemonic, &[]);
        let old = self.m.load(in_memory, address, Access::Atomic);
        let (new, to) = match op.update {
            Update::Combine(opcode) => (self.m.binary(opcode, old, given), second),
            Update::Clear => {
                let kept = self.m.unary(Opcode::Not, given);
                (self.m.binary(Opcode::And, old, kept), second)
            }
            Update::Swap => (given, second),
            Update::CompareAndSwap => {
                let wanted = self.read_as(second, ty).map(|value| self.m.resize(value, in_memory))?;
                let is_expected = self.m.binary(Opcode::Eq, old, given);
                (self.m.select(is_expected, wanted, old), first)
            }
        };
        self.m.store(address, new, Access::Atomic);
        let old = self.m.resize(old, ty);
        if is_zero_register(to) { None } else { self.write(to, old) }
    }
}
