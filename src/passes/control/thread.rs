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

use crate::isa::RegSet;
use crate::stencil::{Block, BlockId, Destination, Stencil, Terminator};
use crate::support::arena::Arena;
use crate::support::graph::Graph;

pub fn run(stencil: &mut Stencil) {
    let blocks = &mut stencil.blocks;
    let empty = Graph::new(blocks.len(), |id, successors| {
        if blocks[id].insts.is_empty() {
            successors.extend(
                blocks[id]
                    .end
                    .destinations()
                    .filter_map(Destination::block)
                    .filter(|&next| blocks[next].insts.is_empty()),
            );
        }
    });
    // For each block: where a jump to it ends up, and what is clobbered on all ways through the blocks between.
    let mut leads_to: Arena<BlockId, _> =
        blocks.entries().map(|(id, block)| (Destination::Block(id), block.clobbered)).collect();
    for id in empty.postorder(blocks.ids().filter(|&id| blocks[id].insts.is_empty())) {
        follow(&mut blocks[id], &leads_to);
        // Such a block stays in any case, and the block that runs into it would need a jump of its own.
        if let (Terminator::Jump(destination, _), false) =
            (&blocks[id].end, blocks[id].is_address_taken && stencil.keeps_order)
        {
            leads_to[id] = (*destination, blocks[id].clobbered);
        }
    }
    blocks.iter_mut().filter(|block| !block.must_fall_through).for_each(|block| follow(block, &leads_to));
    if stencil.dispatch.is_some() && !stencil.keeps_order {
        hand_on_labels(stencil);
    }
}

/// Moves the labels of a table's entries that only jump to the blocks that they jump to.
fn hand_on_labels(stencil: &mut Stencil) {
    for id in stencil.blocks.ids().filter(|&id| id != Stencil::ENTRY) {
        let block = &mut stencil.blocks[id];
        if let Terminator::Jump(Destination::Block(destination), _) = block.end
            && block.is_address_taken
            && block.insts.is_empty()
            && destination != id
        {
            block.is_address_taken = false;
            let labels = std::mem::take(&mut block.labels);
            stencil.blocks[destination].labels.extend(labels);
            stencil.blocks[destination].is_address_taken = true;
        }
    }
}

fn follow(block: &mut Block, leads_to: &Arena<BlockId, (Destination, RegSet)>) {
    for destination in block.end.destinations_mut() {
        let Some((end, clobbered)) = destination.block().map(|next| leads_to[next]) else { continue };
        *destination = end;
        block.clobbered = if end.block().is_some() { block.clobbered } else { block.clobbered & clobbered };
    }
    // `loop` counts as well as branches, so it stays.
    if let Terminator::Branch { ref inst, taken, other } = block.end
        && taken == other
        && inst.effects().writes.is_empty()
    {
        block.end = Terminator::Jump(taken, None);
    }
}
