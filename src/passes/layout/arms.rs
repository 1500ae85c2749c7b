//! Sets apart one arm of an even branch, where that takes no more jumps on the whole.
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
//! Either way a run takes one jump on average. But the hot code is shorter, and one arm now takes none. The arm that
//! goes is the one that computes in floating point, whose latency hides a jump, or else the one for a value that was
//! found equal to another, which is the less usual outcome.

use super::{cost, order, split};
use crate::Cost;
use crate::isa::{Reach, RegSet};
use crate::stencil::{BlockId, Stencil, Terminator};
use crate::support::graph::Dominators;

/// Each arm that is tried costs a layout, so larger stencils are left as they are.
const MAX_BLOCKS: usize = 40;
/// An arm with fewer instructions is part of a small diamond, and stays.
const MIN_INSTRUCTIONS: usize = 3;
/// A smaller loss is rounding, or lies on paths that all but never run.
const TOLERANCE: f64 = 1e-4;

fn cost_of(stencil: &Stencil) -> Cost {
    let mut trial = stencil.clone();
    order::run(&mut trial);
    cost::of(&mut trial)
}

/// The blocks that only `head` leads to, if they may all go.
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
    // Setting blocks apart changes their order and no edge.
    let graph = stencil.graph();
    let (predecessors, dominators) = (graph.reversed(), graph.dominators(Stencil::ENTRY));
    let mut best = None;
    for id in stencil.list().collect::<Vec<_>>() {
        let block = &stencil.blocks[id];
        let Terminator::Branch { ref inst, taken, other } = block.end else { continue };
        if block.is_in_cold_section || matches!(inst.reach(format), Reach::Stencil(_)) {
            continue;
        }
        let sides = [(taken, block.chance, true), (other, 1.0 - block.chance, false)];
        let arms = sides.into_iter().filter(|side| side.1 <= 0.5).filter_map(|(destination, _, is_taken)| {
            let head =
                destination.block().filter(|&head| predecessors.successors(head) == [id] && head != Stencil::ENTRY)?;
            let arm = arm(stencil, &dominators, head)?;
            let insts = || arm.iter().flat_map(|&id| &stencil.blocks[id].insts);
            let is_float = insts().any(|inst| inst.named.writes.intersects(RegSet::VECTORS));
            Some(((is_float, inst.is_taken_if_equal() == Some(is_taken)), insts().count(), arm))
        });
        let arms: Vec<_> = arms.collect();
        let most_fit = arms.iter().map(|arm| arm.0).max();
        for &((is_float, _), _, ref arm) in
            arms.iter().filter(|arm| Some(arm.0) == most_fit && arm.1 >= MIN_INSTRUCTIONS)
        {
            let now = *best.get_or_insert_with(|| cost_of(stencil));
            let mut trial = stencil.clone();
            split::set_apart(&mut trial, arm);
            let then = cost_of(&trial);
            let hidden = if is_float { stencil.blocks[id].frequency / 2.0 } else { 0.0 };
            if then.taken_jumps <= now.taken_jumps + TOLERANCE
                && then.instructions <= now.instructions + hidden + TOLERANCE
            {
                (*stencil, best) = (trial, Some(then));
                break;
            }
        }
    }
}
