//! Reads the odds that the compiler believed off its order of blocks.
//!
//! A compiler lets a branch skip an optional block, unless it expects that block to be rare: then it moves the block out
//! of the way, and pays a jump to come back. `__builtin_expect`, `#[cold]` and a profile all show in this way.

use super::Context;
use crate::cfg::{Function, Goal, Reason, SLOW_CHANCE, Terminator};

/// Needs the blocks in the compiler's order.
pub fn run(function: &mut Function, _: &Context) {
    for id in function.blocks.ids() {
        let Terminator::Branch { taken: Goal::Block(arm), other: Goal::Block(next), .. } = function.blocks[id].end
        else {
            continue;
        };
        let comes_back =
            matches!(function.blocks[arm].end, Terminator::Jump(Goal::Block(back), Some(_)) if back == next);
        if comes_back && arm > next && !function.blocks[arm].insts.is_empty() {
            function.blocks[id].given.get_or_insert((SLOW_CHANCE, Reason::Order));
        }
    }
}
