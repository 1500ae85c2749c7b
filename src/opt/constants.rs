//! Rewrites AArch64's loads from the GOT. A narrow hole becomes moves, and any other pair is marked for the patcher.
//!
//! ```text
//! adrp x8, :got:_JIT_OPARG_16
//! ldr  x8, [x8, :got_lo12:_JIT_OPARG_16]    =>    movz x8, 0    // marked
//! and  x8, x8, #0xffff
//! ```
//!
//! Both halves must be in one block, with nothing between them that reads or writes the register. Then the page is
//! seen by nothing else, and no other path can reach the second half.

use super::Context;
use crate::Arch;
use crate::asm::{Expr, Instruction, Operand, Reloc};
use crate::cfg::{Function, GotHalf, Role, Symbolic};
use crate::isa::{Inst, Pair, RegSet};

pub fn run(function: &mut Function, context: &Context) {
    if context.program.target().arch != Arch::AArch64 {
        return;
    }
    let mut pair_count = 0;
    for block in
        function.blocks.iter_mut().filter(|block| block.insts.iter().any(|inst| &*inst.syntax.mnemonic == b"adrp"))
    {
        let mut kept: Vec<Option<Inst>> = Vec::with_capacity(block.insts.len());
        // The pages that nothing has touched yet, with their places in `kept`.
        let mut pages: Vec<(GotHalf, usize)> = Vec::new();
        let mut has_folded = false;
        for &inst in &block.insts {
            let half = context.program.got_half(&inst).filter(|half| context.program.reads_markers(half.symbol));
            let first = half
                .filter(|half| !half.is_first)
                .and_then(|half| pages.iter().copied().find(|page| page.0 == GotHalf { is_first: true, ..half }));
            pages.retain(|page| {
                !RegSet::covering(page.0.register).intersects(inst.effects().reads | inst.effects().writes)
            });
            pages.extend(half.filter(|half| half.is_first).map(|half| (half, kept.len())));
            let Some((half, first)) = first else {
                kept.push(Some(Inst { pair: None, ..inst }));
                continue;
            };
            if let Role::Narrow { of, bits } = context.program.role(half.symbol) {
                kept[first] = None;
                kept.extend((0..bits as u8 / 16).map(|quarter| {
                    let value = Operand::Immediate(Expr { reloc: Reloc::Quarter(quarter), ..Expr::of(of) });
                    let syntax = Instruction::new(
                        if quarter == 0 { b"movz" } else { b"movk" },
                        &[Operand::Register(half.register), value],
                    );
                    Some(Inst { is_marked: true, ..inst.replaced(&syntax) })
                }));
                has_folded = true;
            } else {
                kept[first].iter_mut().for_each(|page| page.pair = Some(Pair { number: pair_count, is_first: true }));
                kept.push(Some(Inst { pair: Some(Pair { number: pair_count, is_first: false }), ..inst }));
                pair_count += 1;
            }
        }
        block.insts = kept.into_iter().flatten().collect();
        if has_folded {
            drop_masks(&mut block.insts, context);
        }
    }
}

/// Removes each instruction that leaves a constant's register as it was, such as a mask that the constant fits.
fn drop_masks(insts: &mut Vec<Inst>, context: &Context) {
    // A hole that is still loaded from the GOT has whatever bits the patcher put there.
    let mut machine = Symbolic::new(context.program, false);
    let mut constants = RegSet::EMPTY;
    insts.retain(|inst| {
        let effects = inst.effects();
        if !effects.is_pure() || !(effects.reads - constants).is_empty() {
            constants = constants - effects.writes;
            return true;
        }
        let before = machine.regs;
        machine.step(inst);
        let is_same = (effects.writes - constants).is_empty() && before == machine.regs;
        constants |= effects.writes;
        effects.writes.is_empty() || !is_same
    });
}
