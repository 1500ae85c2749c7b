//! Threads jumps: makes each jump and branch skip the blocks that only jump. Such a block changes no register or
//! memory, so skipping it keeps the meaning.
//!
//! ```text
//!     je  A              je  B
//!     ...         =>     ...
//! A:  jmp B
//! ```
//!
//! A branch whose two destinations are the same becomes a jump, which may turn its own block into one that only jumps.
//! The empty blocks are visited in postorder, successors first, so one sweep reaches the fixed point. In a cycle of
//! jumps, the block at which the traversal entered ends up jumping to itself, and the others jump to that block.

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
    // For each block: where a jump to it ends up, and the registers that are clobbered on all paths through the skipped
    // blocks.
    let mut leads_to: Arena<BlockId, _> =
        blocks.entries().map(|(id, block)| (Destination::Block(id), block.clobbered)).collect();
    for id in empty.postorder(blocks.ids().filter(|&id| blocks[id].insts.is_empty())) {
        redirect(&mut blocks[id], &leads_to);
        // If the order is fixed, a block whose address is taken is not skipped. It cannot be removed, so the block that
        // falls through to it would need a jump of its own.
        if let (Terminator::Jump(destination, _), false) =
            (&blocks[id].end, blocks[id].is_address_taken && stencil.keeps_order)
        {
            leads_to[id] = (*destination, blocks[id].clobbered);
        }
    }
    blocks.iter_mut().filter(|block| !block.must_fall_through).for_each(|block| redirect(block, &leads_to));
    if stencil.dispatch.is_some() && !stencil.keeps_order {
        forward_labels(stencil);
    }
}

/// Where a jump table's entry leads to a block that only jumps, moves that block's labels to the jump's destination.
fn forward_labels(stencil: &mut Stencil) {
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

/// Redirects a block's edges as `leads_to` says, and turns a branch with two equal destinations into a jump.
fn redirect(block: &mut Block, leads_to: &Arena<BlockId, (Destination, RegSet)>) {
    for destination in block.end.destinations_mut() {
        let Some((end, clobbered)) = destination.block().map(|next| leads_to[next]) else { continue };
        *destination = end;
        block.clobbered = if end.block().is_some() { block.clobbered } else { block.clobbered & clobbered };
    }
    // A branch that also writes a register, as x86's `loop` does, must stay.
    if let Terminator::Branch { ref inst, taken, other } = block.end
        && taken == other
        && inst.effects().writes.is_empty()
    {
        block.end = Terminator::Jump(taken, None);
    }
}
