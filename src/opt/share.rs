//! Makes one of the rare blocks that have the same instructions and go to the same place, or end alike.

use rustc_hash::FxHashMap;

use super::Context;
use crate::arena::Arena;
use crate::asm::Instruction;
use crate::cfg::{BlockId, Function, Goal, Terminator};
use crate::isa::{Flow, Reg};

/// How far the stack pointer is from where it was on entry, at the start of each block where that is known.
fn depths(function: &Function, postorder: &[BlockId], context: &Context) -> Arena<BlockId, Option<i64>> {
    let mut depths = Arena::filled(None, function.blocks.len());
    depths[Function::ENTRY] = Some(0);
    for &id in postorder.iter().rev() {
        let block = &function.blocks[id];
        let moves = block.insts.iter().filter(|inst| {
            inst.named.writes.contains(Reg::stack_pointer(inst.arch)) && !matches!(inst.flow, Flow::Call(_))
        });
        let depth = moves.map(|inst| context.stack_change(inst)).chain([depths[id]]).sum();
        block.end.goals().filter_map(Goal::block).for_each(|next| depths[next] = depth);
    }
    depths
}

pub fn run(function: &mut Function, context: &Context) {
    if function.keeps_order || function.blocks.iter().filter(|block| block.is_rare).count() < 2 {
        return;
    }
    // Equal formulas may have different numbers.
    let mut formulas = FxHashMap::default();
    let mut spelling = |mut syntax: Instruction| {
        for expr in
            syntax.operands_mut().iter_mut().filter_map(|operand| operand.expr_mut()).filter(|expr| expr.is_folded())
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
    let postorder = function.graph().postorder(function.roots());
    let depths = depths(function, &postorder, context);
    for id in postorder {
        let block = &mut function.blocks[id];
        block.end.goals_mut().for_each(|goal| aim(goal, &shared));
        let ending = match &block.end {
            Terminator::Jump(..) => Some((None, None)),
            Terminator::Branch { inst, .. } => Some((Some(inst.aimed_at(Default::default())), None)),
            // Without a goal, only the depth says that the frames of two blocks are alike.
            Terminator::Return(_) | Terminator::Trap(_) | Terminator::Unreachable => {
                depths[id].map(|depth| (block.end.inst().map(|inst| inst.syntax), Some(depth)))
            }
            Terminator::Indirect(_) | Terminator::Dispatch => None,
        };
        if let Some(ending) = ending
            && block.is_rare
            && !block.is_glued
            && block.insts.iter().all(|inst| !inst.is_opaque)
        {
            let insts: Vec<_> = block.insts.iter().map(|inst| spelling(inst.syntax)).collect();
            shared[id] =
                *first_like.entry((insts, ending, block.end.goals().collect::<Vec<_>>(), block.spent)).or_insert(id);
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
