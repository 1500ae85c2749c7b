//! Rewrites AArch64's loads from the GOT. The load of a hole with fewer than 64 bits becomes moves of immediates, and
//! any other pair is marked for the patcher.
//!
//! ```text
//! adrp x8, :got:_JIT_OPARG_16
//! ldr  x8, [x8, :got_lo12:_JIT_OPARG_16]    =>    movz x8, 0    // marked
//! and  x8, x8, #0xffff
//! ```
//!
//! Both halves of a pair must be in one block, with nothing between them that reads or writes the register. Then
//! nothing else sees the page address that `adrp` computes, and no other path can reach the second half, so the two can
//! be replaced together.
//!
//! A compiler does not know that our header's `asm` for a hole reads memory, and may put it between a load-exclusive
//! and its store-exclusive, where a load can make the store fail for ever. So in a stencil with exclusive accesses, the
//! header's 64-bit holes become moves too.

use std::rc::Rc;

use crate::Arch;
use crate::asm::{Expr, Instruction, Operand, Reloc};
use crate::isa::{Inst, Pair, RegSet};
use crate::stencil::{GotHalf, Linkage, Stencil, SymbolKind, Symbolic};

/// The pairs among a block's instructions: the indices of the two halves, and the register and symbol that they load.
fn pairs(insts: &[Inst], linkage: &Linkage) -> Vec<([usize; 2], GotHalf)> {
    let mut pairs = Vec::new();
    // The first halves whose registers nothing has read or written yet.
    let mut pages: Vec<(usize, GotHalf)> = Vec::new();
    for (index, inst) in insts.iter().enumerate() {
        let half = linkage.got_half(inst).filter(|half| linkage[half.symbol].takes_markers);
        let page = half
            .filter(|half| !half.is_first)
            .and_then(|half| pages.iter().find(|page| page.1 == GotHalf { is_first: true, ..half }));
        pairs.extend(page.map(|&(first, half)| ([first, index], half)));
        pages
            .retain(|page| !RegSet::covering(page.1.register).intersects(inst.effects().reads | inst.effects().writes));
        pages.extend(half.filter(|half| half.is_first).map(|half| (index, half)));
    }
    pairs
}

/// Replaces each pair that loads a narrow hole by `movz` and `movk`. Also unmarks the pairs of input that was optimized
/// before, so that other passes may move their halves.
pub fn fold_narrow(stencil: &mut Stencil) {
    if stencil.target().arch != Arch::AArch64 {
        return;
    }
    let linkage = &stencil.linkage;
    let has_exclusives = stencil.blocks.iter().flat_map(|block| &block.insts).any(Inst::is_exclusive_load);
    // If a load of `symbol` is to become moves: the hole that they take their bits from, and the number of bits.
    let moved = |symbol| match linkage[symbol].kind {
        SymbolKind::Hole { whole, ty } if whole != symbol => Some((whole, ty.bits())),
        _ => (has_exclusives && linkage[symbol].is_declared_hole).then_some((symbol, 64)),
    };
    for block in stencil.blocks.iter_mut() {
        block.insts.iter_mut().for_each(|inst| inst.pair = None);
        let mut narrow: Vec<_> = pairs(&block.insts, linkage);
        narrow.retain(|(_, half)| moved(half.symbol).is_some());
        if narrow.is_empty() {
            continue;
        }
        let mut halves = vec![None; block.insts.len()];
        narrow.into_iter().for_each(|([first, second], half)| {
            (halves[first], halves[second]) = (Some(half), Some(GotHalf { is_first: false, ..half }))
        });
        let mut insts = Vec::with_capacity(block.insts.len());
        for (inst, half) in block.insts.iter().zip(halves) {
            match half.map(|half| (half, moved(half.symbol))) {
                Some((GotHalf { is_first: false, register, .. }, Some((of, bits)))) => {
                    insts.extend((0..bits as u8 / 16).map(|quarter| {
                        let value = Operand::Immediate(Expr { reloc: Reloc::Quarter(quarter), ..Expr::of(of) });
                        let syntax = Instruction::new(
                            if quarter == 0 { b"movz" } else { b"movk" },
                            &[Operand::Register(register), value],
                        );
                        Inst { is_marked: true, ..inst.replaced(&syntax) }
                    }))
                }
                Some(_) => {}
                None => insts.push(*inst),
            }
        }
        drop_masks(&mut insts, linkage);
        block.insts = insts;
    }
}

/// Marks the remaining pairs for the patcher. Must run after all passes that may put an instruction between two halves.
pub fn mark_pairs(stencil: &mut Stencil) {
    if stencil.target().arch != Arch::AArch64 {
        return;
    }
    let mut numbers = 0..;
    for block in stencil.blocks.iter_mut() {
        for (([first, second], _), number) in pairs(&block.insts, &stencil.linkage).into_iter().zip(&mut numbers) {
            block.insts[first].pair = Some(Pair { number, is_first: true });
            block.insts[second].pair = Some(Pair { number, is_first: false });
        }
    }
}

/// Removes each instruction that leaves a constant's register as it was, such as a mask that the constant fits.
fn drop_masks(insts: &mut Vec<Inst>, linkage: &Rc<Linkage>) {
    // A hole that is still loaded from the GOT has whatever bits the patcher put there.
    let mut machine = Symbolic::new(linkage, false);
    let mut constants = RegSet::EMPTY;
    insts.retain(|inst| {
        let effects = inst.effects();
        if !effects.is_pure() || inst.memory().is_some() || !(effects.reads - constants).is_empty() {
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
