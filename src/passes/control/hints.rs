//! Reads the odds that the compiler believed off its order of blocks.
//!
//! A compiler lets a branch skip an optional block, unless it expects that block to be rare: then it moves the block out
//! of the way, and pays a jump to come back, or gives it a copy of the code that it would come back to.
//! `__builtin_expect`, `#[cold]` and a profile all show in this way.

use crate::stencil::odds::SLOW_CHANCE;
use crate::stencil::{Block, Destination, OddsSource, Stencil, Terminator};

/// Whether `block` does something, and then all that `tail` does up to its jump out of the stencil.
fn ends_with_copy(block: &Block, tail: &Block) -> bool {
    let (Terminator::Jump(destination, Some(_)), Terminator::Jump(tails_goal, Some(_))) = (&block.end, &tail.end)
    else {
        return false;
    };
    destination == tails_goal
        && destination.block().is_none()
        && block.insts.len() > tail.insts.len()
        && block.insts.iter().rev().zip(tail.insts.iter().rev()).all(|(own, copied)| own.syntax == copied.syntax)
}

/// Needs the blocks in the compiler's order.
pub fn run(stencil: &mut Stencil) {
    for id in stencil.blocks.ids() {
        let Terminator::Branch { taken: Destination::Block(arm), other: Destination::Block(next), .. } =
            stencil.blocks[id].end
        else {
            continue;
        };
        let (moved, skipped_to) = (&stencil.blocks[arm], &stencil.blocks[next]);
        let comes_back = matches!(moved.end, Terminator::Jump(Destination::Block(back), Some(_)) if back == next);
        if arm > next && (comes_back && !moved.insts.is_empty() || ends_with_copy(moved, skipped_to)) {
            stencil.blocks[id].given.get_or_insert((SLOW_CHANCE, OddsSource::Order));
        }
    }
}
