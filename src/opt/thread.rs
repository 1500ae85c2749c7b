//! Aims each jump and branch past the blocks that only jump.
//!
//! ```text
//!     je  A              je  B
//!     ...         =>     ...
//! A:  jmp B
//! ```
//!
//! A branch whose sides meet becomes a jump, which may make its own block one that only jumps. Taking the empty
//! blocks in postorder sees that in time, so one sweep reaches the fixed point. In a ring of jumps, the block that the
//! walk entered by ends up jumping to itself, and the rest to it.

use super::Context;
use crate::arena::Arena;
use crate::cfg::{Block, BlockId, Function, Goal, Terminator};
use crate::graph::Graph;
use crate::isa::RegSet;

pub fn run(function: &mut Function, _: &Context) {
    let blocks = &mut function.blocks;
    let empty = Graph::new(blocks.len(), |id, successors| {
        if blocks[id].insts.is_empty() {
            successors
                .extend(blocks[id].end.goals().filter_map(Goal::block).filter(|&next| blocks[next].insts.is_empty()));
        }
    });
    // For each block: where a jump to it ends up, and what is spent on all ways through the blocks between.
    let mut leads_to: Arena<BlockId, _> = blocks.entries().map(|(id, block)| (Goal::Block(id), block.spent)).collect();
    for id in empty.postorder(blocks.ids().filter(|&id| blocks[id].insts.is_empty())) {
        follow(&mut blocks[id], &leads_to);
        // Such a block stays in any case, and the block that runs into it would need a jump of its own.
        if let (Terminator::Jump(goal, _), false) =
            (&blocks[id].end, blocks[id].is_address_taken && function.keeps_order)
        {
            leads_to[id] = (*goal, blocks[id].spent);
        }
    }
    blocks.iter_mut().filter(|block| !block.is_glued).for_each(|block| follow(block, &leads_to));
    if function.dispatch.is_some() && !function.keeps_order {
        hand_on_labels(function);
    }
}

/// Moves the labels of a table's entries that only jump to the blocks that they jump to.
fn hand_on_labels(function: &mut Function) {
    for id in function.blocks.ids().filter(|&id| id != Function::ENTRY) {
        let block = &mut function.blocks[id];
        if let Terminator::Jump(Goal::Block(goal), _) = block.end
            && block.is_address_taken
            && block.insts.is_empty()
            && goal != id
        {
            block.is_address_taken = false;
            let labels = std::mem::take(&mut block.labels);
            function.blocks[goal].labels.extend(labels);
            function.blocks[goal].is_address_taken = true;
        }
    }
}

fn follow(block: &mut Block, leads_to: &Arena<BlockId, (Goal, RegSet)>) {
    for goal in block.end.goals_mut() {
        let Some((end, spent)) = goal.block().map(|next| leads_to[next]) else { continue };
        *goal = end;
        block.spent = if end.block().is_some() { block.spent } else { block.spent & spent };
    }
    // `loop` counts as well as branches, so it stays.
    if let Terminator::Branch { ref inst, taken, other } = block.end
        && taken == other
        && inst.effects().writes.is_empty()
    {
        block.end = Terminator::Jump(taken, None);
    }
}
