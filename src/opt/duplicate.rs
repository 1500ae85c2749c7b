//! Copies short tails.
//!
//! Where a rare call comes back to the hot path, all that the call needs stays needed there: the frame, the spills and
//! their reloads. [`separate`] gives the rare paths a tail of their own, so that later passes can take that work out of
//! the hot one. [`save_jumps`] copies a block in place of a jump to it, where the block would jump on anyway.

use super::{Context, lower};
use crate::arena::Arena;
use crate::cfg::{Block, BlockId, Function, Goal, Terminator};
use crate::isa::{Flow, Inst, Reg, RegSet};

/// The most instructions that the rare paths get copies of.
const MAX_SEPARATED: usize = 32;
/// The most instructions that take the place of one jump.
const MAX_FOR_JUMP: usize = 3;

/// Whether a copy means the same. An opaque instruction may be a part of something that defines a label.
fn can_copy(block: &Block) -> bool {
    !block.is_glued
        && !matches!(block.end, Terminator::Dispatch | Terminator::Indirect(_))
        && block.insts.iter().all(|inst| !inst.is_opaque && !inst.names_nearby())
}

fn copy_of(block: &Block) -> Block {
    Block { labels: Vec::new(), source: 0..0, is_address_taken: false, ..block.clone() }
}

pub fn separate(function: &mut Function, context: &Context) {
    let blocks = &function.blocks;
    let is_call = |inst: &Inst| matches!(inst.flow, Flow::Call(_));
    let frame = RegSet::SLOTS | RegSet::of(Reg::stack_pointer(context.program.target().arch));
    let usual = || function.list().filter(|&id| !blocks[id].is_rare);
    if function.keeps_order || function.slots.is_none() || usual().any(|id| blocks[id].insts.iter().any(is_call)) {
        return;
    }
    let graph = function.graph();
    let calling = function.list().filter(|&id| blocks[id].insts.iter().any(is_call));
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
        || !tail.iter().all(|&id| can_copy(&blocks[id]) && id != Function::ENTRY)
    {
        return;
    }
    let mut copies = Arena::<BlockId, Option<BlockId>>::filled(None, blocks.len());
    let mut last = function.list().last().unwrap_or(Function::ENTRY);
    for &id in tail.iter().rev() {
        last = function.insert_after(last, copy_of(&function.blocks[id]));
        copies[id] = Some(last);
    }
    for id in returning.into_iter().chain(copies.iter().flatten().copied()) {
        for goal in function.blocks[id].end.goals_mut() {
            *goal = goal.block().and_then(|next| copies[next]).map_or(*goal, Goal::Block);
        }
    }
}

/// Runs after the layout.
pub fn save_jumps(function: &mut Function, context: &Context) {
    let predecessors = function.graph().reversed();
    for id in function.list().collect::<Vec<_>>() {
        let block = &function.blocks[id];
        let (Terminator::Jump(Goal::Block(goal), _), false) = (&block.end, function.keeps_order || block.is_glued)
        else {
            continue;
        };
        let (goal, tail) = (*goal, &function.blocks[*goal]);
        let ending = |id| lower::ending(&function.blocks[id], lower::follower(function, id, context.trailer));
        let jumps_on =
            ending(goal).branch.is_none() && (ending(goal).jump.is_some() || matches!(tail.end, Terminator::Return(_)));
        let is_worth_bytes = block.is_apart && block.is_hot || !block.is_rare;
        // Earlier passes may rest on how values relate on the only way to a block, which the proof forgets at a join.
        let makes_join = tail.end.goals().filter_map(Goal::block).any(|next| predecessors.successors(next).len() == 1);
        if goal != id
            && !makes_join
            && ending(id).jump.is_some()
            && jumps_on
            && is_worth_bytes
            && tail.insts.len() <= MAX_FOR_JUMP
            && can_copy(tail)
        {
            let (insts, end, spent) = (tail.insts.clone(), tail.end.clone(), tail.spent);
            let block = &mut function.blocks[id];
            block.insts.extend(insts);
            (block.end, block.spent) = (end, spent);
        }
    }
    super::unreachable::run(function, context);
}
