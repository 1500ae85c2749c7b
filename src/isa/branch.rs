//! What the layout of code needs to know: how to invert a branch, how long a jump is, and what must stay near.

use super::{Flow, Inst, Op, aarch64, x86};
use crate::Arch;
use crate::asm::{Expr, Instruction, Operand};

impl Inst {
    /// Whether [`Inst::inverted`] succeeds for this instruction, which must be a conditional branch.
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

    /// Whether the instruction refers to a label or a literal that must be close by and in the same section, as
    /// AArch64's `adr` does.
    pub fn names_nearby(&self) -> bool {
        self.arch == Arch::AArch64
            && self.flow == Flow::Next
            && (self.syntax.mnemonic.starts_with(b"ld") || &*self.syntax.mnemonic == b"adr")
            && match self.syntax.operands().last() {
                Some(Operand::Address(label)) => !label.is_folded(),
                last => matches!(last, Some(Operand::Literal(_))),
            }
    }
}

pub fn trap(arch: Arch) -> Instruction {
    match arch {
        Arch::AArch64 => Instruction::new(b"brk", &[Operand::Immediate(Expr::number(1))]),
        Arch::X86_64 | Arch::I686 => Instruction::new(b"ud2", &[]),
    }
}

/// The size of a direct jump or branch whose target is `distance` bytes from its end. A `distance` of `None` means that
/// the target is outside the section.
pub fn jump_size(arch: Arch, is_branch: bool, distance: Option<i64>) -> u32 {
    match distance {
        _ if arch == Arch::AArch64 => 4,
        Some(-128..128) => 2,
        _ => 5 + is_branch as u32,
    }
}
