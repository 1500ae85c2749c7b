//! The instructions that a pass may try in place of another. Nothing here says that one is equal to another: a pass
//! finds that out by running both. These only promise that the assembler takes them.

use stencilopt_runtime::tables::Field;

use super::template::{WithImmediate, blank};
use super::{Inst, Op, aarch64, x86};
use crate::asm::{Expr, Instruction, Memory, Operand, Register, RegisterFile, SymbolId};
use crate::value::opcode::Type;
use crate::{Arch, Format};

impl Inst {
    pub fn with_immediate(&self) -> Vec<WithImmediate> {
        match self.op {
            Op::X86(op) => x86::rewrite::with_immediate(op, &self.syntax),
            Op::AArch64(op) => aarch64::rewrite::with_immediate(op, &self.syntax),
        }
    }

    /// The destination and the source of a move between registers.
    pub fn as_move(&self) -> Option<(Register, Register)> {
        let &[Operand::Register(first), Operand::Register(second)] = self.syntax.operands() else { return None };
        let is_move = matches!(&*self.syntax.mnemonic, b"mov" | b"movq" | b"movl")
            && !self.is_opaque
            && first.bytes == second.bytes
            && first.file != RegisterFile::Vector;
        is_move.then_some(if self.arch == Arch::AArch64 { (first, second) } else { (second, first) })
    }

    pub fn memory(&self) -> Option<Memory> {
        self.syntax
            .operands()
            .iter()
            .find_map(|operand| if let Operand::Memory(memory) = *operand { Some(memory) } else { None })
    }

    /// The operands of an x86-64 instruction that have at most 32 bits for an absolute address.
    pub fn narrow_fields(&self) -> impl Iterator<Item = Expr> {
        let is_narrow = self.arch == Arch::X86_64
            && matches!(self.op, Op::X86(op) if !matches!(op, x86::Op::Integer(x86::Integer::MoveAbsolute, _) | x86::Op::Call));
        let is_relative = |it: &Operand| matches!(it, Operand::Memory(Memory { base: Some(base), .. }) if base.file == RegisterFile::Pc);
        let operands = self.syntax.operands().iter().filter(move |it| is_narrow && !is_relative(it));
        operands.filter_map(Operand::expr).filter(|expr| expr.symbol.is_some())
    }

    /// Whether an x86 instruction ends in a symbol's 32 bits, and computes with only 32 bits. Any other 32-bit field of
    /// x86-64 has its sign extended.
    pub fn ends_in_unextended_field(&self) -> bool {
        let operands = self.syntax.operands();
        let is_narrow = matches!(self.op, Op::X86(x86::Op::Integer(_, Some(Type::I32))))
            || matches!(operands.last(), Some(Operand::Register(Register { bytes: 4, .. })));
        let has_immediate = matches!(operands.first(), Some(Operand::Immediate(Expr { symbol: Some(_), .. })));
        is_narrow && (has_immediate || self.syntax.mnemonic.starts_with(b"lea"))
    }

    /// A template with this base and index, and a blank offset.
    pub fn with_address(&self, mut memory: Memory) -> Option<Instruction> {
        let mut template = self.syntax;
        memory.offset = blank(match self.op {
            Op::X86(_) => x86::rewrite::offset(self.arch, &template, memory)?,
            Op::AArch64(op) => aarch64::rewrite::offset(op, &mut template).filter(|_| memory.index.is_none())?,
        });
        *template.operands_mut().iter_mut().find(|operand| matches!(operand, Operand::Memory(_)))? =
            Operand::Memory(memory);
        Some(template)
    }

    /// The instruction with each one of its mentions of the general register `from` changed to `to`.
    pub fn with_register(&self, from: u8, to: u8) -> impl Iterator<Item = Instruction> {
        let is_special = |number| super::Reg::general(number) == super::Reg::stack_pointer(self.arch);
        let has_high_byte = x86::rewrite::has_high_byte(&self.syntax);
        let changed = move |register: Register| {
            (register.file == RegisterFile::General && register.number == from && !has_high_byte)
                .then_some(Register { number: to, ..register })
        };
        (0..self.syntax.operands().len()).flat_map(move |index| {
            let operands = match self.syntax.operands()[index] {
                Operand::Register(register) => {
                    let is_fixed = |new| match self.op {
                        Op::X86(op) => x86::rewrite::is_fixed(op, self.arch, &self.syntax, index, new),
                        Op::AArch64(_) => false,
                    };
                    let is_free = |&new: &Register| !is_special(from) && !is_special(to) && !is_fixed(new);
                    [changed(register).filter(is_free).map(Operand::Register), None]
                }
                Operand::Memory(memory) => [
                    memory
                        .base
                        .and_then(changed)
                        .filter(|_| !is_special(from) && !is_special(to))
                        .map(|base| Memory { base: Some(base), ..memory }),
                    memory.index.and_then(|(index, shift)| {
                        Some(Memory { index: Some((changed(index).filter(|_| !is_special(to))?, shift)), ..memory })
                    }),
                ]
                .map(|memory| memory.map(Operand::Memory)),
                _ => [None; 2],
            };
            operands.into_iter().flatten().map(move |operand| {
                let mut syntax = self.syntax;
                syntax.operands_mut()[index] = operand;
                syntax
            })
        })
    }

    /// The form that reads a symbol from the GOT in place of the general register `number`. A comparison may be mirrored.
    pub fn with_got_slot(&self, format: Format, number: u8, symbol: SymbolId) -> Option<Instruction> {
        let (Op::X86(op), Arch::X86_64, Format::Elf | Format::MachO) = (self.op, self.arch, format) else {
            return None;
        };
        x86::rewrite::with_got_slot(op, &self.syntax, Register::general(number, 8), symbol)
    }

    /// The branch that follows a comparison with its operands swapped.
    pub fn mirrored(&self) -> Option<Inst> {
        let syntax = match self.op {
            Op::X86(op) => x86::rewrite::mirror(op, &self.syntax),
            Op::AArch64(op) => aarch64::rewrite::mirror(op, &self.syntax),
        };
        Some(self.replaced(&syntax?))
    }

    /// A test that sets the flags, and a branch on them, for a branch that tests a register itself.
    pub fn as_test_and_branch(&self) -> Option<[Instruction; 2]> {
        let Op::AArch64(op) = self.op else { return None };
        aarch64::rewrite::test_and_branch(op, &self.syntax)
    }

    /// The field that a folded value would have in this operand, how many bytes into the instruction it starts, and the
    /// number to assemble in its place, which makes the assembler leave the whole field.
    pub fn field(&self, operand: usize, wanted: Field) -> Option<(u8, i64)> {
        match self.op {
            Op::X86(op) => x86::rewrite::field(op, self.arch, &self.syntax, operand)
                .filter(|found| found.0 == wanted)
                .map(|(_, offset)| (offset, placeholder(self.arch, wanted))),
            Op::AArch64(op) => aarch64::rewrite::has_field(op, &self.syntax, operand, wanted)
                .then_some((0, placeholder(self.arch, wanted))),
        }
    }
}

/// The number that is assembled into a field that a formula's value is to go in.
pub fn placeholder(arch: Arch, field: Field) -> i64 {
    if arch == Arch::AArch64 { 0 } else { i64::MAX >> (64 - 8 * field.encoding().size) }
}

/// Templates that put a value in a general register, shortest first.
pub fn load_constant(arch: Arch, to: u8) -> Vec<Instruction> {
    if arch == Arch::AArch64 {
        vec![aarch64::rewrite::load_constant(to)]
    } else {
        x86::rewrite::load_constant(arch, to)
    }
}

/// A template that loads a value from a word nearby, where the GOT takes two instructions.
pub fn load_pooled(arch: Arch, to: u8) -> Option<Instruction> {
    (arch == Arch::AArch64).then(|| aarch64::rewrite::load_pooled(to))
}

/// Templates that put the registers of an address plus a value in a register, each with the sign that the value has.
pub fn add_constant(arch: Arch, to: u8, from: Memory) -> Vec<(Instruction, i64)> {
    if arch == Arch::AArch64 {
        from.base
            .filter(|_| from.index.is_none())
            .into_iter()
            .flat_map(|base| aarch64::rewrite::add_constant(to, base.number))
            .collect()
    } else {
        vec![(x86::rewrite::add_constant(arch, to, from), 1)]
    }
}

/// Swaps two whole general registers, where one instruction can.
pub fn exchange(arch: Arch, first: u8, second: u8) -> Option<Instruction> {
    let operands = [first, second].map(|number| Operand::Register(Register::general(number, arch.pointer_size())));
    (arch != Arch::AArch64).then(|| Instruction::new(if arch == Arch::I686 { b"xchgl" } else { b"xchgq" }, &operands))
}

/// Copies a whole general register.
pub fn copy(arch: Arch, to: u8, from: u8) -> Instruction {
    let [to, from] = [to, from].map(|number| Operand::Register(Register::general(number, arch.pointer_size())));
    match arch {
        Arch::AArch64 => Instruction::new(b"mov", &[to, from]),
        Arch::X86_64 => Instruction::new(b"movq", &[from, to]),
        Arch::I686 => Instruction::new(b"movl", &[from, to]),
    }
}
