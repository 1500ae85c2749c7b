//! Copies short tails.
//!
//! Where a rare call comes back to the hot path, all that the call needs stays needed there: the frame, the spills and
//! their reloads. [`separate`] gives the rare paths a tail of their own, so that later passes can take that work out of
//! the hot one. [`save_jumps`] copies a block in place of a jump to it, where the block would jump on anyway.

use super::unreachable;
use crate::isa::{Inst, Reg, RegSet};
use crate::stencil::{Block, BlockId, Destination, Ending, Stencil, Terminator, odds};
use crate::support::arena::Arena;

/// The most instructions that the rare paths get copies of.
const MAX_SEPARATED: usize = 32;
/// The most instructions that take the place of one jump.
const MAX_FOR_JUMP: usize = 3;

/// Whether a copy means the same. An opaque instruction may be a part of something that defines a label.
fn can_copy(block: &Block) -> bool {
    !block.must_fall_through
        && !matches!(block.end, Terminator::Dispatch | Terminator::Indirect(_))
        && block.insts.iter().all(|inst| !inst.is_opaque && !inst.names_nearby())
}

fn copy_of(block: &Block) -> Block {
    Block { labels: Vec::new(), is_address_taken: false, ..block.clone() }
}

pub fn separate(stencil: &mut Stencil) {
    if stencil.keeps_order || stencil.slots.is_none() || !stencil.insts().any(Inst::is_call) {
        return;
    }
    odds::weigh(stencil);
    let blocks = &stencil.blocks;
    let frame = RegSet::SLOTS | RegSet::of(Reg::stack_pointer(stencil.target().arch));
    let usual = || stencil.list().filter(|&id| !blocks[id].is_rare);
    if usual().any(|id| blocks[id].insts.iter().any(Inst::is_call)) {
        return;
    }
    let graph = stencil.graph();
    let calling = stencil.list().filter(|&id| blocks[id].insts.iter().any(Inst::is_call));
    let (returning, tail): (Vec<_>, Vec<_>) = graph.postorder(calling).into_iter().partition(|&id| blocks[id].is_rare);
    let size: usize = tail.iter().map(|&id| blocks[id].insts.len() + 1).sum();
    // What the call made the compiler keep elsewhere comes back by a reload or a copy.
    let restores = |inst: &Inst| inst.named.reads.intersects(frame) || inst.as_move().is_some();
    let restores = tail.iter().flat_map(|&id| &blocks[id].insts).any(restores);
    // A call in a loop would leave the loop in its slow copy for good.
    let is_in_loop = |id: &BlockId| graph.postorder(graph.successors(*id).iter().copied()).contains(id);
    if !restores
        || size > MAX_SEPARATED
        || tail.iter().any(is_in_loop)
        || !tail.iter().all(|&id| can_copy(&blocks[id]) && id != Stencil::ENTRY)
    {
        return;
    }
    let mut copies = Arena::<BlockId, Option<BlockId>>::filled(None, blocks.len());
    let mut last = stencil.list().last().unwrap_or(Stencil::ENTRY);
    for &id in tail.iter().rev() {
        last = stencil.insert_after(last, copy_of(&stencil.blocks[id]));
        copies[id] = Some(last);
    }
    for id in returning.into_iter().chain(copies.iter().flatten().copied()) {
        for destination in stencil.blocks[id].end.destinations_mut() {
            *destination = destination.block().and_then(|next| copies[next]).map_or(*destination, Destination::Block);
        }
    }
}

/// Runs after the layout.
pub fn save_jumps(stencil: &mut Stencil) {
    let predecessors = stencil.graph().reversed();
    for id in stencil.list().collect::<Vec<_>>() {
        let block = &stencil.blocks[id];
        let (Terminator::Jump(Destination::Block(destination), _), false) =
            (&block.end, stencil.keeps_order || block.must_fall_through)
        else {
            continue;
        };
        let (destination, tail) = (*destination, &stencil.blocks[*destination]);
        let ending = |id| Ending::in_list(stencil, id);
        let jumps_on = ending(destination).branch.is_none()
            && (ending(destination).jump.is_some() || matches!(tail.end, Terminator::Return(_)));
        let is_worth_bytes = block.is_in_cold_section && block.is_hot || !block.is_rare;
        // Earlier passes may rest on how values relate on the only way to a block, which the proof forgets at a join.
        let makes_join =
            tail.end.destinations().filter_map(Destination::block).any(|next| predecessors.successors(next).len() == 1);
        if destination != id
            && !makes_join
            && ending(id).jump.is_some()
            && jumps_on
            && is_worth_bytes
            && tail.insts.len() <= MAX_FOR_JUMP
            && can_copy(tail)
        {
            let (insts, end, clobbered) = (tail.insts.clone(), tail.end.clone(), tail.clobbered);
            let block = &mut stencil.blocks[id];
            block.insts.extend(insts);
            (block.end, block.clobbered) = (end, clobbered);
        }
    }
    unreachable::run(stencil);
}
