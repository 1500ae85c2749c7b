//! Moves one arm of an even branch to the cold section, where that adds no taken jumps on average.
//!
//! ```text
//!     je  SECOND                 je  SECOND
//!     first arm                  first arm
//!     jmp JOIN         =>    JOIN:
//! SECOND:                    ...
//!     second arm             SECOND:             (in the cold section)
//! JOIN:                          second arm
//!                                jmp JOIN
//! ```
//!
//! In both layouts a run takes one jump on average. But the hot part is shorter, and one arm now takes no jump. The
//! longer arm is tried first, since moving it shortens the hot part the most. Only the blocks' positions change, and no
//! edge does, so the meaning stays the same.

use super::{cost, order, split};
use crate::Cost;
use crate::isa::Reach;
use crate::stencil::{BlockId, Stencil, Terminator};
use crate::support::dominators::Dominators;

/// Each arm that is tried costs a layout, so larger stencils are left as they are.
const MAX_BLOCKS: usize = 40;
/// An arm with fewer instructions is part of a small diamond, and stays.
const MIN_INSTRUCTIONS: usize = 3;
/// A rise in cost below this is a rounding error, or comes from paths that almost never run.
const TOLERANCE: f64 = 1e-4;

/// What the stencil would cost after its blocks are ordered.
fn cost_of(stencil: &Stencil) -> Cost {
    let mut trial = stencil.clone();
    order::run(&mut trial);
    cost::of(&mut trial)
}

/// The blocks of the hot part that `head` dominates. `None` if any of them cannot move to the cold section.
fn arm(stencil: &Stencil, dominators: &Dominators<BlockId>, head: BlockId) -> Option<Vec<BlockId>> {
    let blocks = &stencil.blocks;
    let arm: Vec<_> =
        stencil.list().filter(|&id| !blocks[id].is_in_cold_section && dominators.dominates(head, id)).collect();
    arm.iter().all(|&id| blocks[id].may_move_to_cold_section()).then_some(arm)
}

pub fn run(stencil: &mut Stencil) {
    if !stencil.may_split() || stencil.list().count() > MAX_BLOCKS {
        return;
    }
    let format = stencil.target().format;
    // Moving blocks to the cold section changes no edge, so the graph and the dominators stay valid.
    let graph = stencil.graph();
    let (predecessors, dominators) = (graph.reversed(), graph.dominators(Stencil::ENTRY));
    let mut best = None;
    for id in stencil.list().collect::<Vec<_>>() {
        let block = &stencil.blocks[id];
        let Terminator::Branch { ref inst, taken, other } = block.end else { continue };
        if block.is_in_cold_section || matches!(inst.reach(format), Reach::Stencil(_)) {
            continue;
        }
        let sides = [(taken, block.chance), (other, 1.0 - block.chance)];
        let heads = sides.into_iter().filter(|&(_, chance)| chance <= 0.5).filter_map(|(side, _)| side.block());
        let own_heads = heads.filter(|&head| predecessors.successors(head) == [id] && head != Stencil::ENTRY);
        let length = |arm: &[BlockId]| arm.iter().map(|&id| stencil.blocks[id].insts.len()).sum::<usize>();
        let mut arms: Vec<_> = own_heads.filter_map(|head| arm(stencil, &dominators, head)).collect();
        arms.retain(|arm| length(arm) >= MIN_INSTRUCTIONS);
        arms.sort_by_key(|arm| std::cmp::Reverse(length(arm)));
        for arm in &arms {
            let before = *best.get_or_insert_with(|| cost_of(stencil));
            let mut trial = stencil.clone();
            split::move_to_cold_section(&mut trial, arm);
            let after = cost_of(&trial);
            if after.taken_jumps <= before.taken_jumps + TOLERANCE
                && after.instructions <= before.instructions + TOLERANCE
            {
                (*stencil, best) = (trial, Some(after));
                break;
            }
        }
    }
}
