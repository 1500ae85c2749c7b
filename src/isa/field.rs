//! Where an instruction has a field that a patcher can write. The proof checks each formula's marker against this.

use stencilopt_runtime::tables::Field;

use super::{Inst, Op, aarch64, x86};
use crate::Arch;

impl Inst {
    /// If operand number `operand` can hold a formula in a field of kind `wanted`, returns the field's byte offset in
    /// the instruction, and the [`placeholder`] to assemble there.
    pub fn field(&self, operand: usize, wanted: Field) -> Option<(u8, i64)> {
        match self.op {
            Op::X86(op) => x86::field::field(op, self.arch, &self.syntax, operand)
                .filter(|found| found.0 == wanted)
                .map(|(_, offset)| (offset, placeholder(self.arch, wanted))),
            Op::AArch64(op) => aarch64::field::has_field(op, &self.syntax, operand, wanted)
                .then_some((0, placeholder(self.arch, wanted))),
        }
    }
}

/// The number to assemble into a field that the patcher will fill. On x86 it is large enough that the assembler cannot
/// choose a shorter encoding.
pub fn placeholder(arch: Arch, field: Field) -> i64 {
    if arch == Arch::AArch64 { 0 } else { i64::MAX >> (64 - 8 * field.encoding().size) }
}
