//! A decoded instruction of any architecture.

use super::machine::EffectsRecorder;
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
    /// The statement that the instruction was parsed from, or derived from by a pass.
    pub origin: StatementId,
    /// Whether the text of `origin` still matches `syntax`, so that it can be printed unchanged.
    pub is_as_written: bool,
    /// Whether the instruction's symbol is written in a marker rather than in its operand.
    pub is_marked: bool,
    pub pair: Option<Pair>,
    pub flow: Flow,
    /// The instruction's own effects. For a call, these cover only computing the callee's address: [`Inst::effects`]
    /// adds the callee's effects.
    pub named: Effects,
    pub is_opaque: bool,
    /// Whether the instruction takes any bytes. False for a placeholder that keeps the position of a label, a
    /// directive, or a comment that opens or closes an `asm` statement.
    pub emits: bool,
    /// Whether the instruction comes from an `asm` statement.
    pub is_handwritten: bool,
    /// How many bytes the instruction spills, according to LLVM's comment on it.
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

/// What follows from an instruction's syntax alone.
#[derive(Clone, Copy, Debug)]
pub struct Decoding {
    op: Op,
    pub flow: Flow,
    /// `None` if the instruction is opaque.
    pub effects: Option<Effects>,
}

impl Decoding {
    pub fn of(arch: Arch, syntax: &Instruction) -> Decoding {
        let ((op, flow), mut recorder) = (classify(arch, syntax), EffectsRecorder::new(arch, true));
        let is_known = run(op, arch, syntax, None, &mut recorder).is_some();
        // Floating-point arithmetic sets status flags and may trap, so it runs even if nothing reads its result.
        let is_vector = matches!(op, Op::X86(x86::Op::Vector(_)) | Op::AArch64(aarch64::Op::Vector(_)));
        recorder.effects.is_pinned |= is_vector && recorder.has_uninterpreted;
        Decoding { op, flow, effects: is_known.then_some(recorder.effects) }
    }
}

/// Like [`Inst::run`], but the outer `None` means that the instruction has no known semantics.
fn run(
    op: Op,
    arch: Arch,
    syntax: &Instruction,
    pair: Option<Pair>,
    machine: &mut dyn Machine,
) -> Option<Option<Value>> {
    match op {
        Op::X86(op) => x86::run(op, arch, syntax, machine),
        Op::AArch64(op) => aarch64::run(op, syntax, pair, machine),
    }
}

impl Inst {
    pub fn decode(arch: Arch, syntax: &Instruction, origin: StatementId) -> Inst {
        Inst::new(arch, syntax, &Decoding::of(arch, syntax), origin)
    }

    /// `decoding` must be that of `syntax`.
    pub fn new(arch: Arch, syntax: &Instruction, decoding: &Decoding, origin: StatementId) -> Inst {
        Inst {
            syntax: *syntax,
            origin,
            is_as_written: true,
            is_marked: false,
            pair: None,
            flow: decoding.flow,
            named: decoding.effects.unwrap_or_else(|| Effects::all(arch)),
            is_opaque: decoding.effects.is_none(),
            emits: true,
            is_handwritten: false,
            spilled_bytes: 0,
            arch,
            op: decoding.op,
        }
    }

    pub fn make_opaque(&mut self) {
        (self.is_opaque, self.named) = (true, Effects::all(self.arch));
    }

    /// The instruction's effects, including those of its callee. The callee's convention is not known, so a call may
    /// take an argument in any register and return a result in any.
    pub fn effects(&self) -> Effects {
        if self.is_opaque || !matches!(self.flow, Flow::Call(_)) {
            return self.named;
        }
        let arguments = RegSet::all(self.arch) - RegSet::FLAGS - Reg::link(self.arch).into_iter().collect();
        Effects { reads: arguments | self.named.reads, ..Effects::all(self.arch) }
    }

    /// The symbols that the operands name. An opaque instruction's text may mention more.
    pub fn symbols(&self) -> impl Iterator<Item = SymbolId> {
        self.syntax.operands().iter().filter_map(|operand| operand.expr()?.symbol)
    }

    pub fn memory(&self) -> Option<Memory> {
        self.syntax
            .operands()
            .iter()
            .find_map(|operand| if let Operand::Memory(memory) = *operand { Some(memory) } else { None })
    }

    /// The flags that the instruction reads only to compute its output flags. For example, an x86 shift by a variable
    /// count keeps the old flags if the count is zero.
    pub fn flags_read_for_flags(&self) -> RegSet {
        let read = self.named.reads & RegSet::FLAGS;
        if read.is_empty() || self.is_opaque || !self.named.writes.intersects(RegSet::FLAGS) {
            return RegSet::EMPTY;
        }
        let mut recorder = EffectsRecorder::new(self.arch, false);
        self.run(&mut recorder);
        read - recorder.effects.reads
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

    /// Whether this is an x86 prefix that was parsed as an instruction of its own.
    pub fn is_prefix(&self) -> bool {
        self.is_opaque && self.arch != Arch::AArch64 && asm::is_prefix(&self.syntax.mnemonic)
    }

    /// Whether an operand is a numeric offset from the instruction's own address, such as `8(%rip)`.
    pub fn is_relative(&self) -> bool {
        self.is_opaque
            && self.syntax.operands().iter().any(|operand| {
                matches!(operand, Operand::Memory(Memory { base: Some(base), offset, .. }) if base.file == RegisterFile::Pc && offset.symbol.is_none())
            })
    }

    /// Whether this is an AArch64 load-exclusive instruction. No other memory access, and no far jump, may come between
    /// such a load and its store-exclusive.
    pub fn is_exclusive_load(&self) -> bool {
        self.arch == Arch::AArch64 && [&b"ldx"[..], b"ldax"].iter().any(|stem| self.syntax.mnemonic.starts_with(stem))
    }

    /// An opaque instruction for a statement that is not parsed as one, such as data that is executed as code.
    pub fn raw(arch: Arch, origin: StatementId) -> Inst {
        Inst::decode(arch, &Instruction::new(b"", &[]), origin)
    }

    /// Decodes `syntax` as a replacement for this instruction. Only the architecture and the origin carry over.
    pub fn replaced(&self, syntax: &Instruction) -> Inst {
        Inst { is_as_written: false, ..Inst::decode(self.arch, syntax, self.origin) }
    }

    /// Runs the instruction on `machine`, except for its transfer of control. Returns a branch's condition, or the
    /// target of an indirect jump or call. The instruction must not be opaque.
    pub fn run(&self, machine: &mut dyn Machine) -> Option<Value> {
        run(self.op, self.arch, &self.syntax, self.pair, machine).expect("decoding ran it once")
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

    /// The instruction's size in bytes. For an opaque x86 instruction this is a guess. For a direct jump or branch, use
    /// [`jump_size`].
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

/// The fewest and the most bytes that an instruction can take.
pub fn size_bounds(arch: Arch) -> (u64, u64) {
    if arch == Arch::AArch64 { (4, 4) } else { (1, 15) }
}

/// Whether `bytes`, executed as code, look like an instruction that depends on its own address.
pub fn is_relative(arch: Arch, bytes: &[u8]) -> bool {
    match arch {
        Arch::AArch64 => bytes.as_chunks().0.iter().any(|&word| aarch64::is_relative(u32::from_le_bytes(word))),
        Arch::X86_64 | Arch::I686 => x86::is_relative(bytes),
    }
}

/// Whether `bytes`, executed as code, may end in a prefix of the next instruction.
pub fn ends_in_prefix(arch: Arch, bytes: &[u8]) -> bool {
    arch != Arch::AArch64 && bytes.last().is_some_and(|&byte| x86::is_prefix(byte))
}
