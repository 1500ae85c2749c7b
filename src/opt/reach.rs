//! Keeps each branch within its reach, by giving it a *bridge*: a near block that jumps to the far goal.
//!
//! ```text
//! tbz w0, #3, _JIT_JUMP_TARGET    =>        tbz w0, #3, A
//!                                           ...
//!                                       A:  b   _JIT_JUMP_TARGET
//! ```

use rustc_hash::FxHashMap;

use super::{Context, lower};
use crate::Format;
use crate::arena::Arena;
use crate::cfg::{Block, BlockId, Function, Goal, Terminator};
use crate::isa::{self, Inst, Reach};

fn can_name(function: &Function, block: BlockId, branch: &Inst, goal: Goal, context: &Context) -> bool {
    let format = context.program.target().format;
    match (goal, branch.reach(format)) {
        (_, Reach::Anywhere) => true,
        (Goal::Block(_) | Goal::Continue, reach) => {
            matches!(reach, Reach::Program(_)) || !function.is_across(block, goal)
        }
        // Mach-O has no relocation for such a branch.
        (Goal::Exit(exit), Reach::Program(_)) => format != Format::MachO || context.program.reads_markers(exit),
        _ => false,
    }
}

/// Bridges the goals outside its section that a branch, or its inverse, cannot name. Runs before the layout.
pub fn bridge_far_goals(function: &mut Function, context: &Context) {
    let mut bridges = FxHashMap::default();
    // Behind all other blocks, a bridge lengthens no distance that a table holds.
    let last = function.keeps_order.then(|| function.list().last()).flatten();
    for id in function.blocks.ids() {
        let Block { end: Terminator::Branch { ref inst, taken, other }, is_apart, .. } = function.blocks[id] else {
            continue;
        };
        let is_near = matches!(other, Goal::Block(_) | Goal::Continue) && !function.is_across(id, other);
        let is_far = [
            !can_name(function, id, inst, taken, context),
            !is_near && inst.inverted().is_some_and(|inverse| !can_name(function, id, &inverse, other, context)),
        ];
        for (side, goal) in [taken, other].into_iter().enumerate().filter(|&(side, _)| is_far[side]) {
            let bridge = Block { is_apart, ..Block::new(Terminator::Jump(goal, None)) };
            let bridge = *bridges
                .entry((goal, is_apart))
                .or_insert_with(|| function.insert_after(last.filter(|_| side == 0).unwrap_or(id), bridge));
            function.aim(id, side, bridge);
        }
    }
}

/// Bridges the branches that the layout may have put out of reach. Each block is measured as if it had bridges
/// already, so adding them breaks no other branch, and one sweep is enough.
pub fn bridge_long_distances(function: &mut Function, context: &Context) {
    let program = context.program;
    let (_, longest) = isa::size_bounds(program.target().arch);
    let reach = |block: &Block| match block.end {
        Terminator::Branch { ref inst, .. } => inst.reach(program.target().format).bytes(),
        _ => None,
    };
    let Some(shortest) = function.blocks.iter().filter_map(reach).min() else { return };
    let order: Vec<_> = function.list().collect();
    let mut spans = Arena::<BlockId, (u64, u64)>::filled((0, 0), function.blocks.len());
    let mut end = 0;
    for &id in &order {
        let block = &function.blocks[id];
        let start = end;
        end += block.insts.iter().map(|inst| program.size_bounds(inst.origin).1).sum::<u64>();
        spans[id] = (start, end);
        end += longest * if reach(block).is_some() { 3 } else { 2 };
    }
    end += context.trailer;
    if end < shortest {
        return;
    }
    for id in order {
        let block = &function.blocks[id];
        let (Some(reach), Some(goal)) =
            (reach(block), lower::ending(block, lower::follower(function, id, context.trailer)).branch)
        else {
            continue;
        };
        let offset = match goal {
            _ if function.is_across(id, goal) => continue,
            Goal::Block(goal) => spans[goal].0,
            Goal::Continue => end,
            _ => continue,
        };
        if offset.abs_diff(spans[id].1) + longest < reach {
            continue;
        }
        // The near side's bridge comes last, where its jump goes if it runs into its goal.
        let mut sides: Vec<_> = block.end.goals().enumerate().collect();
        sides.sort_by_key(|&(_, side)| side == goal);
        let (is_hot, is_apart) = (block.is_hot, block.is_apart);
        for (side, goal) in sides {
            let is_hot = is_hot && goal.block().is_none_or(|next| function.blocks[next].is_hot);
            let bridge =
                function.insert_after(id, Block { is_hot, is_apart, ..Block::new(Terminator::Jump(goal, None)) });
            function.aim(id, side, bridge);
        }
    }
}
