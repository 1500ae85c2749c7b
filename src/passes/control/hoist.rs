//! Hoists a tiny arm of an even diamond above its branch, which saves the other arm its jump.
//!
//! ```text
//!     jne  A                     movq $1, %rax
//!     movq (%rdi), %rax          jne  B
//!     jmp  B              =>     movq (%rdi), %rax
//! A:  movq $1, %rax          B:
//! B:
//! ```
//!
//! The hoisted arm now runs on both paths, so it must have no side effects, and what it writes must be dead in the
//! other arm. The exception is a register that held a constant, which the other arm then loads again.

use crate::isa::{Effects, Inst, Reg, RegSet};
use crate::passes::liveness::Liveness;
use crate::stencil::{BlockId, Destination, Stencil, Terminator, odds};

/// The chances of a branch whose arms run about equally often. At other odds, the rarer arm can take the jump.
const EVEN_CHANCES: std::ops::Range<f64> = 0.3..0.7;
/// The most instructions that are hoisted. With more, running them would cost the other arm more than its jump does.
const MAX_HOISTED: usize = 2;
/// The most instructions, the branch included, that the arm may move above to reach a point where the flags that it
/// sets are dead.
const MAX_DISTANCE: usize = 4;

pub fn run(stencil: &mut Stencil) {
    if stencil.keeps_order || !stencil.blocks.iter().any(|block| matches!(block.end, Terminator::Branch { .. })) {
        return;
    }
    odds::weigh(stencil);
    let is_even = |stencil: &Stencil, id: BlockId| {
        let block = &stencil.blocks[id];
        matches!(block.end, Terminator::Branch { taken: Destination::Block(_), other: Destination::Block(_), .. })
            && !block.is_rare
            && EVEN_CHANCES.contains(&block.chance)
    };
    if !stencil.blocks.ids().any(|id| is_even(stencil, id)) {
        return;
    }
    let mut liveness = Liveness::of(stencil);
    for id in stencil.blocks.ids() {
        let Some(arms) = is_even(stencil, id)
            .then(|| stencil.blocks[id].end.destinations().filter_map(Destination::block).collect::<Vec<_>>())
        else {
            continue;
        };
        let mut choices = [(arms[0], arms[1]), (arms[1], arms[0])];
        choices.sort_by_key(|&(arm, _)| stencil.blocks[arm].insts.len());
        let Some((arm, other, (place, repeated))) = choices
            .into_iter()
            .find_map(|(arm, other)| Some((arm, other, insertion_point(stencil, &liveness, id, arm, other)?)))
        else {
            continue;
        };
        let insts = std::mem::take(&mut stencil.blocks[arm].insts);
        insts.iter().for_each(|inst| liveness.at_start[arm] |= inst.named.writes - RegSet::FLAGS);
        stencil.blocks[id].insts.splice(place..place, insts);
        stencil.blocks[other].insts.splice(0..0, repeated);
    }
}

/// Returns the index in block `id` to which the instructions of `arm` can move, and the load of a constant that the
/// `other` arm must then repeat, if any. `None` if `arm` cannot be hoisted.
fn insertion_point(
    stencil: &Stencil,
    liveness: &Liveness,
    id: BlockId,
    arm: BlockId,
    other: BlockId,
) -> Option<(usize, Option<Inst>)> {
    let (block, moved) = (&stencil.blocks[id], &stencil.blocks[arm]);
    let (Terminator::Jump(join, _), true) = (&moved.end, (1..=MAX_HOISTED).contains(&moved.insts.len())) else {
        return None;
    };
    let has_one_predecessor = |arm| liveness.flow.predecessors.successors(arm).len() == 1 && arm != Stencil::ENTRY;
    let is_diamond = has_one_predecessor(arm)
        && has_one_predecessor(other)
        && stencil.blocks[other].end.destinations().any(|destination| destination == *join);
    let effects = moved.insts.iter().fold(Effects::default(), |all, inst| all | inst.effects());
    let (results, flags) = (effects.writes - RegSet::FLAGS, effects.writes & RegSet::FLAGS);
    let stack = RegSet::of(Reg::stack_pointer(moved.insts[0].arch));
    let flags_outlive = join.block().is_some_and(|join| liveness.at_start[join].intersects(flags));
    if !is_diamond || !effects.is_pure() || results.intersects(stack) || flags_outlive {
        return None;
    }
    let overwritten = results & liveness.at_start[other];
    let definition = block.all_insts().rev().find(|inst| inst.effects().writes.intersects(overwritten)).copied();
    let is_constant = |inst: Inst| {
        inst.effects().is_pure() && inst.effects().reads.is_empty() && inst.effects().writes == overwritten
    };
    let can_restore = overwritten.is_empty() || moved.insts.len() == 1 && definition.is_some_and(is_constant);
    if !can_restore {
        return None;
    }
    let mut live_flags = liveness.at_start[other] & RegSet::FLAGS;
    for (passed, inst) in block.all_insts().rev().take(MAX_DISTANCE).enumerate() {
        let other = inst.effects();
        if other.reads.intersects(results) || other.writes.intersects(effects.reads | results) {
            return None;
        }
        live_flags = (live_flags - other.writes) | other.reads;
        if !live_flags.intersects(flags) {
            return Some((block.insts.len() - passed, definition));
        }
    }
    None
}
