//! Duplicates short tails: the blocks after a join.
//!
//! ```text
//!     je    A                        je    A
//!     callq slow                     callq slow
//! A:  popq  %rax            =>       popq  %rax
//!     jmp   _JIT_CONTINUE            jmp   _JIT_CONTINUE
//!                                A:  popq  %rax
//!                                    jmp   _JIT_CONTINUE
//! ```
//!
//! Where a rare call rejoins the hot path, the hot path must keep all that the call needs: the frame, the spills and
//! their reloads. [`separate`] gives the rare paths a tail of their own, so that later passes can take that work out of
//! the hot tail. [`save_jumps`] replaces a jump by a copy of its destination, where that block would only jump again or
//! return. Apart from jumps, each path runs the same instructions as before.

use super::unreachable;
use crate::isa::{Inst, Reg, RegSet};
use crate::stencil::{Block, BlockId, Destination, Ending, Stencil, Terminator, odds};
use crate::support::arena::Arena;

/// The most instructions, terminators included, that [`separate`] copies. This bounds the growth of the code.
const MAX_SEPARATED: usize = 32;
/// The most instructions that [`save_jumps`] copies in place of one jump.
const MAX_FOR_JUMP: usize = 3;

/// Whether a copy of `block` would mean the same. An opaque instruction rules that out, since it may be a part of
/// something that defines a label.
fn can_copy(block: &Block) -> bool {
    !block.must_fall_through
        && !matches!(block.end, Terminator::Dispatch | Terminator::Indirect(_))
        && block.insts.iter().all(|inst| !inst.is_opaque && !inst.names_nearby())
}

fn copy_of(block: &Block) -> Block {
    Block { labels: Vec::new(), is_address_taken: false, ..block.clone() }
}

/// Gives the rare paths that make calls their own copy of the usual blocks that follow, if no usual block makes a call.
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
    // The copy pays only if the tail undoes what the compiler did for the call: it uses the frame, or copies a register
    // back.
    let restores = |inst: &Inst| inst.named.reads.intersects(frame) || inst.as_move().is_some();
    let restores = tail.iter().flat_map(|&id| &blocks[id].insts).any(restores);
    // If the tail had a loop, one rare call would leave all later iterations in the slow copy.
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

/// Replaces a jump to a short block that ends in a jump or a return by a copy of that block. Runs after the blocks are
/// ordered, when it is known which jumps need an instruction.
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
        // The copy must not turn a block with one predecessor into a join. Earlier passes may have relied on how values
        // relate on the only path to that block, and the proof forgets that at a join.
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
