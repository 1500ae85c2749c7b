//! Makes one of the rare blocks that have the same instructions and go to the same place.

use rustc_hash::FxHashMap;

use super::Context;
use crate::arena::Arena;
use crate::asm::{Instruction, Reloc};
use crate::cfg::{BlockId, Function, Goal, Terminator};

pub fn run(function: &mut Function, context: &Context) {
    if function.keeps_order || function.blocks.iter().filter(|block| block.is_rare).count() < 2 {
        return;
    }
    // Equal formulas may have different numbers.
    let mut formulas = FxHashMap::default();
    let mut spelling = |mut syntax: Instruction| {
        for expr in syntax
            .operands_mut()
            .iter_mut()
            .filter_map(|operand| operand.expr_mut())
            .filter(|expr| matches!(expr.reloc, Reloc::Folded(_)))
        {
            expr.addend = *formulas.entry(context.program.formula(expr.addend as u32)).or_insert(expr.addend);
        }
        syntax
    };
    let mut first_like = FxHashMap::default();
    let mut shared: Arena<BlockId, BlockId> = function.blocks.ids().collect();
    let aim = |goal: &mut Goal, shared: &Arena<BlockId, BlockId>| {
        *goal = goal.block().map_or(*goal, |next| Goal::Block(shared[next]))
    };
    // A block's goals come first, so that two blocks are alike if they go to two that are.
    for id in function.graph().postorder(function.roots()) {
        let block = &mut function.blocks[id];
        block.end.goals_mut().for_each(|goal| aim(goal, &shared));
        // Without a goal, nothing says that the frames of two blocks are equally deep.
        if block.is_rare
            && !block.is_glued
            && matches!(block.end, Terminator::Jump(..) | Terminator::Branch { .. })
            && block.insts.iter().all(|inst| !inst.is_opaque)
        {
            let branch = block.end.inst().map(|inst| inst.aimed_at(Default::default()));
            let insts: Vec<_> = block.insts.iter().map(|inst| spelling(inst.syntax)).collect();
            shared[id] =
                *first_like.entry((insts, branch, block.end.goals().collect::<Vec<_>>(), block.spent)).or_insert(id);
        }
    }
    function
        .blocks
        .iter_mut()
        .filter(|block| !block.is_glued)
        .flat_map(|block| block.end.goals_mut())
        .for_each(|goal| aim(goal, &shared));
    super::unreachable::run(function, context);
}
