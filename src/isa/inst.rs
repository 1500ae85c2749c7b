//! A decoded instruction of any architecture.

use super::machine::Observer;
use super::{Effects, Flow, Machine, Pair, Reach, Reg, RegSet, Value, aarch64, x86};
use crate::asm::{self, Expr, Instruction, Memory, Operand, RegisterFile, StatementId, SymbolId};
use crate::{Arch, Format};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    X86(x86::Op),
    AArch64(aarch64::Op),
}

/// A decoded instruction.
#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub syntax: Instruction,
    /// The statement that it was read from, or that it was made from.
    pub origin: StatementId,
    /// Whether the origin's text still says what `syntax` does.
    pub is_as_written: bool,
    /// Whether its symbol goes in a marker label rather than in its operand.
    pub is_marked: bool,
    pub pair: Option<Pair>,
    pub flow: Flow,
    /// What it does itself. For a call, that is only to find its callee.
    pub named: Effects,
    pub is_opaque: bool,
    /// False for a label, a directive or a bracket of an `asm` statement, which only keeps its place.
    pub emits: bool,
    /// Whether it is a part of an `asm` statement of the author's.
    pub is_handwritten: bool,
    /// How many bytes LLVM's comment on it says that it spills.
    pub spilled_bytes: u8,
    pub arch: Arch,
    pub op: Op,
}

fn classify(arch: Arch, syntax: &Instruction) -> (Op, Flow) {
    if arch == Arch::AArch64 {
        let op = aarch64::decode(syntax);
        (Op::AArch64(op), aarch64::flow(op, syntax))
    } else {
        let op = x86::decode(syntax);
        (Op::X86(op), x86::flow(op, syntax))
    }
}

pub fn flow(arch: Arch, syntax: &Instruction) -> Flow {
    classify(arch, syntax).1
}

impl Inst {
    pub fn decode(arch: Arch, syntax: &Instruction, origin: StatementId) -> Inst {
        let (op, flow) = classify(arch, syntax);
        let mut inst = Inst {
            syntax: *syntax,
            origin,
            is_as_written: true,
            is_marked: false,
            pair: None,
            flow,
            named: Effects::default(),
            is_opaque: false,
            emits: true,
            is_handwritten: false,
            spilled_bytes: 0,
            arch,
            op,
        };
        let mut observer = Observer::new(arch, true);
        match inst.try_run(&mut observer) {
            Some(_) => inst.named = observer.effects,
            None => inst.make_opaque(),
        }
        // Floating-point arithmetic sets status flags and may trap, so it runs even if nothing reads its result.
        let is_vector = matches!(op, Op::X86(x86::Op::Vector(_)) | Op::AArch64(aarch64::Op::Vector(_)));
        inst.named.is_pinned |= is_vector && observer.has_applied;
        inst
    }

    pub fn make_opaque(&mut self) {
        (self.is_opaque, self.named) = (true, Effects::all(self.arch));
    }

    /// What it does, with a callee's work included. A callee's convention may take an argument in any register, and
    /// give a result in any.
    pub fn effects(&self) -> Effects {
        if self.is_opaque || !matches!(self.flow, Flow::Call(_)) {
            return self.named;
        }
        let arguments = RegSet::all(self.arch) - RegSet::FLAGS - Reg::link(self.arch).into_iter().collect();
        Effects { reads: arguments | self.named.reads, ..Effects::all(self.arch) }
    }

    /// The flags that it reads only to compute flags, as a shift does whose count may be zero.
    pub fn flags_read_for_flags(&self) -> RegSet {
        let read = self.named.reads & RegSet::FLAGS;
        if read.is_empty() || self.is_opaque || !self.named.writes.intersects(RegSet::FLAGS) {
            return RegSet::EMPTY;
        }
        let mut observer = Observer::new(self.arch, false);
        self.run(&mut observer);
        read - observer.effects.reads
    }

    /// The symbols that its operands name. An opaque instruction's text may have more.
    pub fn symbols(&self) -> impl Iterator<Item = SymbolId> {
        self.syntax.operands().iter().filter_map(|operand| operand.expr()?.symbol)
    }

    pub fn is_call(&self) -> bool {
        matches!(self.flow, Flow::Call(_))
    }

    pub fn is_push(&self) -> bool {
        matches!(self.op, Op::X86(x86::Op::Integer(x86::Integer::Push, _)))
    }

    pub fn is_pop(&self) -> bool {
        matches!(self.op, Op::X86(x86::Op::Integer(x86::Integer::Pop, _)))
    }

    /// Whether it is an x86 prefix that stands apart from its instruction.
    pub fn is_prefix(&self) -> bool {
        self.is_opaque && self.arch != Arch::AArch64 && asm::is_prefix(&self.syntax.mnemonic)
    }

    /// Whether an operand counts bytes from the instruction, as `8(%rip)` does.
    pub fn is_relative(&self) -> bool {
        self.is_opaque
            && self.syntax.operands().iter().any(|operand| {
                matches!(operand, Operand::Memory(Memory { base: Some(base), offset, .. }) if base.file == RegisterFile::Pc && offset.symbol.is_none())
            })
    }

    /// Whether it names a label or a literal that must be close by, in its own section, as AArch64's `adr` does.
    pub fn names_nearby(&self) -> bool {
        self.arch == Arch::AArch64
            && self.flow == Flow::Next
            && (self.syntax.mnemonic.starts_with(b"ld") || &*self.syntax.mnemonic == b"adr")
            && match self.syntax.operands().last() {
                Some(Operand::Address(label)) => !label.is_folded(),
                last => matches!(last, Some(Operand::Literal(_))),
            }
    }

    /// Whether it is one of AArch64's load-exclusive instructions. No other access to memory, and no far jump, may come
    /// between it and its store-exclusive.
    pub fn is_exclusive_load(&self) -> bool {
        self.arch == Arch::AArch64 && [&b"ldx"[..], b"ldax"].iter().any(|stem| self.syntax.mnemonic.starts_with(stem))
    }

    /// Data that stands among instructions and is run.
    pub fn raw(arch: Arch, origin: StatementId) -> Inst {
        Inst::decode(arch, &Instruction::new(b"", &[]), origin)
    }

    /// Another instruction, made to take this one's place.
    pub fn replaced(&self, syntax: &Instruction) -> Inst {
        Inst { is_as_written: false, ..Inst::decode(self.arch, syntax, self.origin) }
    }

    fn try_run(&self, machine: &mut dyn Machine) -> Option<Option<Value>> {
        match self.op {
            Op::X86(op) => x86::run(op, self.arch, &self.syntax, machine),
            Op::AArch64(op) => aarch64::run(op, &self.syntax, self.pair, machine),
        }
    }

    /// Runs an instruction that is not opaque, up to the point where control leaves it. Returns a branch's condition,
    /// or where an indirect jump or call goes.
    pub fn run(&self, machine: &mut dyn Machine) -> Option<Value> {
        self.try_run(machine).expect("decoding ran it once")
    }

    pub fn has_inverse(&self) -> bool {
        match self.op {
            Op::X86(op) => matches!(op, x86::Op::Branch(_)),
            Op::AArch64(op) => !matches!(op, aarch64::Op::Branch(condition) if condition.inverse().is_none()),
        }
    }

    /// The branch with the opposite condition, if there is one.
    pub fn inverted(&self) -> Option<Inst> {
        let syntax = match self.op {
            Op::X86(op) => x86::invert(op, &self.syntax),
            Op::AArch64(op) => aarch64::invert(op, &self.syntax),
        };
        Some(self.replaced(&syntax?))
    }

    /// The same jump or branch, to `target`.
    pub fn aimed_at(&self, target: Expr) -> Instruction {
        let mut syntax = self.syntax;
        syntax.prefixes = Default::default();
        if let Some(last) = syntax.operands_mut().last_mut() {
            *last = Operand::Address(target);
        }
        syntax
    }

    /// Its size in bytes, unless it is a direct jump or branch. For an opaque x86 instruction this is a guess.
    pub fn size(&self) -> u32 {
        match self.op {
            _ if !self.emits => 0,
            Op::X86(op) => x86::size(op, self.arch, &self.syntax),
            Op::AArch64(_) => 4,
        }
    }

    pub fn reach(&self, format: Format) -> Reach {
        match self.op {
            Op::X86(op) => x86::reach(op, format),
            Op::AArch64(op) => aarch64::reach(op, &self.syntax),
        }
    }
}

pub fn jump(arch: Arch, target: Expr) -> Instruction {
    if arch == Arch::AArch64 { aarch64::jump(target) } else { x86::jump(target) }
}

pub fn trap(arch: Arch) -> Instruction {
    match arch {
        Arch::AArch64 => Instruction::new(b"brk", &[Operand::Immediate(Expr::number(1))]),
        Arch::X86_64 | Arch::I686 => Instruction::new(b"ud2", &[]),
    }
}

/// The size of a direct jump or branch that goes `distance` bytes from its end, or out of its section.
pub fn jump_size(arch: Arch, is_branch: bool, distance: Option<i64>) -> u32 {
    match distance {
        _ if arch == Arch::AArch64 => 4,
        Some(-128..128) => 2,
        _ => 5 + is_branch as u32,
    }
}

/// The fewest and the most bytes that an instruction can take.
pub fn size_bounds(arch: Arch) -> (u64, u64) {
    if arch == Arch::AArch64 { (4, 4) } else { (1, 15) }
}

/// Whether raw bytes that are run may depend on their own place.
pub fn is_relative(arch: Arch, bytes: &[u8]) -> bool {
    match arch {
        Arch::AArch64 => bytes.as_chunks().0.iter().any(|&word| aarch64::is_relative(u32::from_le_bytes(word))),
        Arch::X86_64 | Arch::I686 => x86::is_relative(bytes),
    }
}

/// Whether raw bytes that are run may be the start of the instruction after them.
pub fn ends_in_prefix(arch: Arch, bytes: &[u8]) -> bool {
    arch != Arch::AArch64 && bytes.last().is_some_and(|&byte| x86::is_prefix(byte))
}
