//! Takes AArch64's pre-indexed accesses apart where they step a copy of their base. That costs nothing, and lets later
//! passes make the sum where it is wanted.
//!
//! ```text
//! mov x9, x22                  sub x9, x22, #16
//! ldr x8, [x9, #-16]!    =>    ldr x8, [x22, #-16]
//! ```

use crate::Arch;
use crate::asm::{Expr, Instruction, Memory, Operand, Register, RegisterFile, Writeback};
use crate::isa::{Inst, Reg, RegSet};
use crate::stencil::Stencil;

/// How far ahead of the access the copy is looked for.
const MAX_DISTANCE: usize = 8;

pub fn run(stencil: &mut Stencil) {
    if stencil.target().arch != Arch::AArch64 {
        return;
    }
    for block in stencil.blocks.iter_mut() {
        for index in 0..block.insts.len() {
            if let Some((place, sum, access)) = take_apart(&block.insts[index.saturating_sub(MAX_DISTANCE)..=index]) {
                (block.insts[index - place], block.insts[index]) = (sum, access);
            }
        }
    }
}

/// For the last of `insts`: how far ahead its base is copied, what replaces that copy, and what replaces the access.
fn take_apart(insts: &[Inst]) -> Option<(usize, Inst, Inst)> {
    let (access, earlier) = insts.split_last().filter(|(access, _)| {
        !access.is_opaque && !(access.named.reads | access.named.writes).intersects(RegSet::SLOTS)
    })?;
    let memory = access.memory().filter(|memory| memory.writeback == Writeback::Before)?;
    let (base, step) = (memory.base?, memory.offset.as_number()?);
    let uses_base = |inst: &Inst| (inst.effects().reads | inst.effects().writes).contains(Reg::general(base.number));
    let (place, copy) = earlier.iter().enumerate().rfind(|(_, inst)| uses_base(inst))?;
    let is_plain = |it: Register| it.file == RegisterFile::General && it.bytes == 8 && it.number != 31;
    let (_, from) = copy.as_move().filter(|&(to, from)| to == base && to != from && is_plain(to) && is_plain(from))?;
    let source = RegSet::of(Reg::general(from.number));
    let is_kept = earlier[place..].iter().all(|inst| !inst.effects().writes.intersects(source));
    // An atomic access has no form with an offset.
    (is_kept && matches!(access.syntax.mnemonic.get(2), Some(b'r' | b'p'))).then_some(())?;
    let operands = [Operand::Register(base), Operand::Register(from), Operand::Immediate(Expr::number(step.abs()))];
    let sum = Instruction::new(if step < 0 { b"sub" } else { b"add" }, &operands);
    let mut plain = access.syntax;
    *plain.operands_mut().last_mut()? = Operand::Memory(Memory::new(Some(from), memory.offset));
    Some((earlier.len() - place, copy.replaced(&sum), access.replaced(&plain)))
}
