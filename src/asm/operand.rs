//! Instructions and their operands, as written.

use super::{Expr, Span};
use crate::support::word::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RegisterFile {
    /// Numbered as in the instruction encoding. AArch64's `sp` is 31.
    General,
    Vector,
    /// `xzr` and `wzr`.
    Zero,
    /// `%rip`.
    Pc,
}

/// Which part of a register an operand names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// The register's low bytes.
    Low,
    /// `%ah`, `%bh`, `%ch` or `%dh`.
    HighByte,
    /// `v0.4s`: lanes of this many bytes.
    Lanes(u8),
    /// `v0.s[1]`: the lane with this index.
    Lane(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Register {
    pub file: RegisterFile,
    pub number: u8,
    pub bytes: u8,
    pub shape: Shape,
}

impl Register {
    pub const fn new(file: RegisterFile, number: u8, bytes: u8) -> Self {
        Register { file, number, bytes, shape: Shape::Low }
    }

    pub const fn general(number: u8, bytes: u8) -> Self {
        Register::new(RegisterFile::General, number, bytes)
    }
}

/// The shift or extension that AArch64 applies to a register operand. On x86, the scale of an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shift {
    Left(u8),
    Right(u8),
    Arithmetic(u8),
    Rotate(u8),
    /// Extend the low `bytes`, then shift left.
    Extend {
        signed: bool,
        bytes: u8,
        left: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Writeback {
    None,
    /// `[x0, #8]!`
    Before,
    /// `[x0], #8`
    After,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Memory {
    pub base: Option<Register>,
    pub index: Option<(Register, Shift)>,
    pub offset: Expr,
    pub writeback: Writeback,
}

impl Memory {
    pub fn new(base: Option<Register>, offset: Expr) -> Self {
        Memory { base, index: None, offset, writeback: Writeback::None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Register(Register),
    Immediate(Expr),
    /// A bare address: a branch's target, or memory without a base.
    Address(Expr),
    Memory(Memory),
    Shift(Shift),
    /// A condition, a barrier's kind, a system register.
    Word(Word),
    /// `=value`, which the assembler puts in a literal pool.
    Literal(Expr),
    /// `#1.5`, as the bits of an `f64`.
    Float(u64),
    /// Anything else.
    Other(Span),
}

/// What x86 writes before a mnemonic or an operand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Prefixes {
    pub lock: bool,
    pub repeat: bool,
    /// A prefix that does not change what a jump, a call or a return does, such as `notrack`.
    pub hint: bool,
    /// `{disp32}`: a jump keeps its long encoding even if its target is near.
    pub long: bool,
    /// Any other prefix. On AArch64, a `.tlsdesccall` before the instruction.
    pub other: bool,
    /// The `*` of an indirect jump or call.
    pub indirect: bool,
}

const MAX_OPERANDS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instruction {
    pub mnemonic: Word,
    pub prefixes: Prefixes,
    count: u8,
    operands: [Operand; MAX_OPERANDS],
}

impl Instruction {
    pub fn new(mnemonic: &[u8], operands: &[Operand]) -> Self {
        let mut instruction = Instruction {
            mnemonic: Word::new(mnemonic),
            prefixes: Prefixes::default(),
            count: 0,
            operands: [Operand::Other(Span::default()); MAX_OPERANDS],
        };
        operands.iter().for_each(|&operand| instruction.push(operand));
        instruction
    }

    /// Adds an operand. If there is no room, the last operand becomes an [`Operand::Other`] instead.
    pub fn push(&mut self, operand: Operand) {
        match self.operands.get_mut(self.count as usize) {
            Some(slot) => {
                *slot = operand;
                self.count += 1;
            }
            None => self.operands[MAX_OPERANDS - 1] = Operand::Other(Span::default()),
        }
    }

    pub fn operands(&self) -> &[Operand] {
        &self.operands[..self.count as usize]
    }

    pub fn operands_mut(&mut self) -> &mut [Operand] {
        &mut self.operands[..self.count as usize]
    }
}

impl Operand {
    pub fn expr(&self) -> Option<Expr> {
        let mut operand = *self;
        operand.expr_mut().copied()
    }

    pub fn expr_mut(&mut self) -> Option<&mut Expr> {
        match self {
            Operand::Immediate(expr) | Operand::Address(expr) | Operand::Literal(expr) => Some(expr),
            Operand::Memory(memory) => Some(&mut memory.offset),
            _ => None,
        }
    }
}
