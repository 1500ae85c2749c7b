//! Candidate instructions that a pass may try in place of another. The only promise is that the assembler accepts them.
//! A candidate need not be equivalent to the original: the pass checks that by running both symbolically.

use super::template::{WithImmediate, blank};
use super::{Inst, Op, aarch64, x86};
use crate::asm::{Expr, Instruction, Memory, Operand, Register, RegisterFile, SymbolId};
use crate::value::opcode::Type;
use crate::{Arch, Format};

impl Inst {
    /// The templates that have an immediate in place of one of this instruction's register operands.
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

    /// The operands of an x86-64 instruction that hold a symbol's absolute address in at most 32 bits.
    pub fn narrow_fields(&self) -> impl Iterator<Item = Expr> {
        let is_narrow = self.arch == Arch::X86_64
            && matches!(self.op, Op::X86(op) if !matches!(op, x86::Op::Integer(x86::Integer::MoveAbsolute, _) | x86::Op::Call));
        let is_relative = |it: &Operand| matches!(it, Operand::Memory(Memory { base: Some(base), .. }) if base.file == RegisterFile::Pc);
        let operands = self.syntax.operands().iter().filter(move |it| is_narrow && !is_relative(it));
        operands.filter_map(Operand::expr).filter(|expr| expr.symbol.is_some())
    }

    /// Whether an x86 instruction's last field holds 32 bits of a symbol, and the operation is only 32 bits wide.
    /// x86-64 sign-extends any other 32-bit field.
    pub fn ends_in_unextended_field(&self) -> bool {
        let operands = self.syntax.operands();
        let is_narrow = matches!(self.op, Op::X86(x86::Op::Integer(_, Some(Type::I32))))
            || matches!(operands.last(), Some(Operand::Register(Register { bytes: 4, .. })));
        let has_immediate = matches!(operands.first(), Some(Operand::Immediate(Expr { symbol: Some(_), .. })));
        is_narrow && (has_immediate || self.syntax.mnemonic.starts_with(b"lea"))
    }

    /// This instruction as a template with the base and index of `memory`, and a blank offset. Returns `None` if the
    /// instruction has no such form.
    pub fn with_address(&self, mut memory: Memory) -> Option<Instruction> {
        let mut template = self.syntax;
        memory.offset = blank(match self.op {
            Op::X86(_) => x86::rewrite::offset(self.arch, &template, memory)?,
            Op::AArch64(_) if memory.index.is_some() => return None,
            Op::AArch64(op) => aarch64::field::offset(op, &mut template)?,
        });
        *template.operands_mut().iter_mut().find(|operand| matches!(operand, Operand::Memory(_)))? =
            Operand::Memory(memory);
        Some(template)
    }

    /// One candidate for each occurrence of the general register `from`, with only that occurrence changed to `to`.
    /// Occurrences where the encoding does not allow `to` are skipped.
    pub fn with_register(&self, from: u8, to: u8) -> impl Iterator<Item = Instruction> {
        let is_stack_pointer = |number| super::Reg::general(number) == super::Reg::stack_pointer(self.arch);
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
                    let is_free = |&new: &Register| !is_stack_pointer(from) && !is_stack_pointer(to) && !is_fixed(new);
                    [changed(register).filter(is_free).map(Operand::Register), None]
                }
                Operand::Memory(memory) if !is_stack_pointer(to) => {
                    let base = if is_stack_pointer(from) { None } else { memory.base.and_then(changed) };
                    let index = memory.index.and_then(|(index, shift)| Some((changed(index)?, shift)));
                    [
                        base.map(|base| Memory { base: Some(base), ..memory }),
                        index.map(|index| Memory { index: Some(index), ..memory }),
                    ]
                    .map(|memory| memory.map(Operand::Memory))
                }
                _ => [None; 2],
            };
            operands.into_iter().flatten().map(move |operand| {
                let mut syntax = self.syntax;
                syntax.operands_mut()[index] = operand;
                syntax
            })
        })
    }

    /// This instruction with `symbol`'s GOT slot as a memory operand in place of the general register `number`. A
    /// comparison's operands may come out swapped.
    pub fn with_got_slot(&self, format: Format, number: u8, symbol: SymbolId) -> Option<Instruction> {
        let (Op::X86(op), Arch::X86_64, Format::Elf | Format::MachO) = (self.op, self.arch, format) else {
            return None;
        };
        x86::rewrite::with_got_slot(op, &self.syntax, Register::general(number, 8), symbol)
    }

    /// The branch that makes the same decision after the comparison's operands are swapped. Returns `None` unless the
    /// condition is an ordering, such as less than.
    pub fn mirrored(&self) -> Option<Inst> {
        let syntax = match self.op {
            Op::X86(op) => x86::rewrite::mirror(op, &self.syntax),
            Op::AArch64(op) => aarch64::rewrite::mirror(op, &self.syntax),
        };
        Some(self.replaced(&syntax?))
    }

    /// Splits an AArch64 `cbz`, `cbnz`, `tbz` or `tbnz` into an instruction that sets the flags and a branch on them.
    pub fn as_test_and_branch(&self) -> Option<[Instruction; 2]> {
        let Op::AArch64(op) = self.op else { return None };
        aarch64::rewrite::test_and_branch(op, &self.syntax)
    }
}

/// Templates that put a value in a general register, shortest first.
pub fn load_constant(arch: Arch, to: u8) -> Vec<Instruction> {
    if arch == Arch::AArch64 {
        vec![aarch64::rewrite::load_constant(to)]
    } else {
        x86::rewrite::load_constant(arch, to)
    }
}

/// A template that loads a value from a literal pool. Only AArch64 has one, since a load from its GOT takes two
/// instructions.
pub fn load_pooled(arch: Arch, to: u8) -> Option<Instruction> {
    (arch == Arch::AArch64).then(|| aarch64::rewrite::load_pooled(to))
}

/// Templates that set register `to` to the base and index of `from` plus a constant. Each comes with 1 if it adds its
/// blank operand, or -1 if it subtracts it.
pub fn add_constant(arch: Arch, to: u8, from: Memory) -> Vec<(Instruction, i64)> {
    if arch == Arch::AArch64 {
        let (Some(base), None) = (from.base, from.index) else { return Vec::new() };
        aarch64::rewrite::add_constant(to, base.number).into()
    } else {
        vec![(x86::rewrite::add_constant(arch, to, from), 1)]
    }
}

/// An instruction that swaps two whole general registers, if the architecture has one.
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
