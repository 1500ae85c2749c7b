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

use super::{Context, Cost, cost, layout};
use crate::cfg::{BlockId, Function, Terminator};
use crate::graph::Dominators;
use crate::isa::{Reach, RegSet};

/// Each arm that is tried costs a layout, so larger stencils are left as they are.
const MAX_BLOCKS: usize = 40;
/// An arm with fewer instructions is part of a small diamond, and stays.
const MIN_INSTRUCTIONS: usize = 3;
/// A smaller loss is rounding, or lies on paths that all but never run.
const TOLERANCE: f64 = 1e-4;

fn cost_of(function: &Function, context: &Context) -> Cost {
    let mut trial = function.clone();
    layout::run(&mut trial, context);
    cost::of(&mut trial, context.program, context.trailer)
}

/// The blocks that only `head` leads to, if they may all go.
fn arm(function: &Function, dominators: &Dominators<BlockId>, head: BlockId) -> Option<Vec<BlockId>> {
    let blocks = &function.blocks;
    let arm: Vec<_> = function.list().filter(|&id| !blocks[id].is_apart && dominators.dominates(head, id)).collect();
    arm.iter().all(|&id| blocks[id].may_go_apart()).then_some(arm)
}

pub fn run(function: &mut Function, context: &Context) {
    if !function.may_split() || function.list().count() > MAX_BLOCKS {
        return;
    }
    let format = context.program.target().format;
    // Setting blocks apart changes their order and no edge.
    let graph = function.graph();
    let (predecessors, dominators) = (graph.reversed(), graph.dominators(Function::ENTRY));
    let mut best = None;
    for id in function.list().collect::<Vec<_>>() {
        let block = &function.blocks[id];
        let Terminator::Branch { ref inst, taken, other } = block.end else { continue };
        if block.is_apart || matches!(inst.reach(format), Reach::Stencil(_)) {
            continue;
        }
        let sides = [(taken, block.chance, true), (other, 1.0 - block.chance, false)];
        let arms = sides.into_iter().filter(|side| side.1 <= 0.5).filter_map(|(goal, _, is_taken)| {
            let head = goal.block().filter(|&head| predecessors.successors(head) == [id] && head != Function::ENTRY)?;
            let arm = arm(function, &dominators, head)?;
            let insts = || arm.iter().flat_map(|&id| &function.blocks[id].insts);
            let is_float = insts().any(|inst| inst.named.writes.intersects(RegSet::VECTORS));
            Some(((is_float, inst.is_taken_if_equal() == Some(is_taken)), insts().count(), arm))
        });
        let arms: Vec<_> = arms.collect();
        let most_fit = arms.iter().map(|arm| arm.0).max();
        for &((is_float, _), _, ref arm) in
            arms.iter().filter(|arm| Some(arm.0) == most_fit && arm.1 >= MIN_INSTRUCTIONS)
        {
            let now = *best.get_or_insert_with(|| cost_of(function, context));
            let mut trial = function.clone();
            super::split::set_apart(&mut trial, arm);
            let then = cost_of(&trial, context);
            let hidden = if is_float { function.blocks[id].frequency / 2.0 } else { 0.0 };
            if then.taken_jumps <= now.taken_jumps + TOLERANCE
                && then.instructions <= now.instructions + hidden + TOLERANCE
            {
                (*function, best) = (trial, Some(then));
                break;
            }
        }
    }
}
