//! Reads the odds that the compiler believed off its order of blocks.
//!
//! A compiler lets a branch skip an optional block, unless it expects that block to be rare: then it moves the block out
//! of the way, and pays a jump to come back, or gives it a copy of the code that it would come back to.
//! `__builtin_expect`, `#[cold]` and a profile all show in this way.

use super::Context;
use crate::cfg::{Block, Function, Goal, Reason, SLOW_CHANCE, Terminator};

/// Whether `block` does something, and then all that `tail` does up to its jump out of the stencil.
fn ends_with_copy(block: &Block, tail: &Block) -> bool {
    let (Terminator::Jump(goal, Some(_)), Terminator::Jump(tails_goal, Some(_))) = (&block.end, &tail.end) else {
        return false;
    };
    goal == tails_goal
        && goal.block().is_none()
        && block.insts.len() > tail.insts.len()
        && block.insts.iter().rev().zip(tail.insts.iter().rev()).all(|(own, copied)| own.syntax == copied.syntax)
}

/// Needs the blocks in the compiler's order.
pub fn run(function: &mut Function, _: &Context) {
    for id in function.blocks.ids() {
        let Terminator::Branch { taken: Goal::Block(arm), other: Goal::Block(next), .. } = function.blocks[id].end
        else {
            continue;
        };
        let (moved, skipped_to) = (&function.blocks[arm], &function.blocks[next]);
        let comes_back = matches!(moved.end, Terminator::Jump(Goal::Block(back), Some(_)) if back == next);
        if arm > next && (comes_back && !moved.insts.is_empty() || ends_with_copy(moved, skipped_to)) {
            function.blocks[id].given.get_or_insert((SLOW_CHANCE, Reason::Order));
        }
    }
}
