//! Removes the writeback from an AArch64 pre-indexed access whose base is a copy of another register. The copy becomes
//! the addition, so this costs nothing, and later passes can move or remove the addition on its own.
//!
//! ```text
//! mov x9, x22                  sub x9, x22, #16
//! ldr x8, [x9, #-16]!    =>    ldr x8, [x22, #-16]
//! ```
//!
//! The address and the base's final value stay the same, provided that nothing between the two instructions uses the
//! base or writes the register that it was copied from.

use crate::Arch;
use crate::asm::{Expr, Instruction, Memory, Operand, Register, RegisterFile, Writeback};
use crate::isa::{Inst, Reg, RegSet};
use crate::stencil::Stencil;

/// The most instructions before the access that are searched for the copy. This keeps the time linear.
const MAX_DISTANCE: usize = 8;

pub fn run(stencil: &mut Stencil) {
    if stencil.target().arch != Arch::AArch64 {
        return;
    }
    for block in stencil.blocks.iter_mut() {
        for index in 0..block.insts.len() {
            if let Some((place, sum, access)) =
                remove_writeback(&block.insts[index.saturating_sub(MAX_DISTANCE)..=index])
            {
                (block.insts[index - place], block.insts[index]) = (sum, access);
            }
        }
    }
}

/// If the last of `insts` is such an access, returns how many instructions earlier its base is copied, the replacement
/// for that copy, and the replacement for the access.
fn remove_writeback(insts: &[Inst]) -> Option<(usize, Inst, Inst)> {
    let (access, earlier) = insts.split_last().filter(|(access, _)| {
        !access.is_opaque && !(access.named.reads | access.named.writes).intersects(RegSet::SLOTS)
    })?;
    let memory = access.memory().filter(|memory| memory.writeback == Writeback::Before)?;
    let (base, step) = (memory.base?, memory.offset.as_number()?);
    let uses_base = |inst: &Inst| (inst.effects().reads | inst.effects().writes).contains(Reg::general(base.number));
    let (place, copy) = earlier.iter().enumerate().rfind(|(_, inst)| uses_base(inst))?;
    // Register 31 is the stack pointer or the zero register.
    let is_plain = |it: Register| it.file == RegisterFile::General && it.bytes == 8 && it.number != 31;
    let (_, from) = copy.as_move().filter(|&(to, from)| to == base && to != from && is_plain(to) && is_plain(from))?;
    let source = RegSet::of(Reg::general(from.number));
    let is_source_unchanged = earlier[place..].iter().all(|inst| !inst.effects().writes.intersects(source));
    // Only the `ldr`, `str`, `ldp` and `stp` families qualify, since an atomic access has no form with an offset.
    if !is_source_unchanged || !matches!(access.syntax.mnemonic.get(2), Some(b'r' | b'p')) {
        return None;
    }
    let operands = [Operand::Register(base), Operand::Register(from), Operand::Immediate(Expr::number(step.abs()))];
    let sum = Instruction::new(if step < 0 { b"sub" } else { b"add" }, &operands);
    let mut plain = access.syntax;
    *plain.operands_mut().last_mut()? = Operand::Memory(Memory::new(Some(from), memory.offset));
    Some((earlier.len() - place, copy.replaced(&sum), access.replaced(&plain)))
}
