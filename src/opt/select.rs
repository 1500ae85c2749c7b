//! Turns an even branch around a move or two into conditional moves.
//!
//! ```text
//!     jl   A
//!     movq %rsi, %rdi    =>    cmovgeq %rsi, %rdi
//! A:
//! ```

use super::Context;
use crate::asm::Operand;
use crate::cfg::{BlockId, Function, Goal, Terminator};
use crate::graph::Graph;
use crate::isa::{Inst, RegSet};

const MAX_MOVES: usize = 2;

/// A side of a branch: the instructions that only it runs, and where it then goes.
fn side<'f>(function: &'f Function, predecessors: &Graph<BlockId>, goal: Goal) -> (&'f [Inst], Goal) {
    let block = goal
        .block()
        .filter(|&id| predecessors.successors(id).len() == 1 && id != Function::ENTRY)
        .map(|id| &function.blocks[id]);
    match block.map(|block| (&block.insts, &block.end)) {
        Some((insts, &Terminator::Jump(next, _))) if insts.len() <= MAX_MOVES => (insts, next),
        _ => (&[], goal),
    }
}

/// What does the work of `moves` if `branch` would be taken, and of `otherwise` if not.
fn flatten(branch: &Inst, moves: &[Inst], otherwise: &[Inst]) -> Option<Vec<Inst>> {
    let conditional = |inst: &Inst| {
        let (to, from) = inst.as_move()?;
        // A narrow conditional move clears the upper half either way, so the other side must do that too.
        let is_exact = to.bytes == inst.arch.pointer_size()
            || matches!(otherwise, [other] if other.syntax.operands().contains(&Operand::Register(to)) && other.named.reads.is_empty());
        is_exact.then(|| branch.as_conditional_move(to, from))?.map(|syntax| inst.replaced(&syntax))
    };
    let is_overwritten = match (moves, otherwise) {
        (_, []) => true,
        ([inst], [other]) => {
            other.effects().is_pure()
                && other.named.writes == inst.named.writes
                && !inst.named.reads.intersects(other.named.writes)
        }
        _ => false,
    };
    (is_overwritten && !moves.is_empty())
        .then(|| otherwise.iter().map(|&inst| Some(inst)).chain(moves.iter().map(conditional)).collect())?
}

pub fn run(function: &mut Function, context: &Context) {
    let predecessors = function.graph().reversed();
    for id in function.blocks.ids().filter(|_| !function.keeps_order).collect::<Vec<_>>() {
        let block = &function.blocks[id];
        let Terminator::Branch { ref inst, taken, other } = block.end else { continue };
        let [(when_taken, goal), (when_not, other_goal)] =
            [taken, other].map(|goal| side(function, &predecessors, goal));
        let is_on_flags = (inst.named.reads - RegSet::FLAGS).is_empty();
        if goal != other_goal || !is_on_flags || !block.is_even() {
            continue;
        }
        if let Some(insts) =
            flatten(inst, when_taken, when_not).or_else(|| flatten(&inst.inverted()?, when_not, when_taken))
        {
            let block = &mut function.blocks[id];
            block.insts.extend(insts);
            (block.end, block.spent) = (Terminator::Jump(goal, None), RegSet::EMPTY);
        }
    }
    super::unreachable::run(function, context);
}
