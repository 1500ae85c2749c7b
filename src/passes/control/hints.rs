//! Infers the odds that the compiler assumed from its order of the blocks.
//!
//! ```text
//!     jne  A            =>    the branch to A is rarely taken
//! B:  ...
//! A:  incq %rax
//!     jmp  B
//! ```
//!
//! A compiler normally puts an optional block in line, and branches over it. If it expects the block to be rare, it
//! moves the block out of line, and ends it with a jump back or with a copy of the code that it would jump back to.
//! `__builtin_expect`, `#[cold]` and a profile all show in this way. The pass changes only the odds, so a wrong guess
//! can cost time but never changes the meaning.

use crate::stencil::odds::SLOW_CHANCE;
use crate::stencil::{Block, Destination, OddsSource, Stencil, Terminator};

/// Whether `block` is some instructions followed by a copy of all of `tail`, which ends in a jump out of the stencil.
fn ends_with_copy(block: &Block, tail: &Block) -> bool {
    let (Terminator::Jump(destination, Some(_)), Terminator::Jump(tail_destination, Some(_))) = (&block.end, &tail.end)
    else {
        return false;
    };
    destination == tail_destination
        && destination.block().is_none()
        && block.insts.len() > tail.insts.len()
        && block.insts.iter().rev().zip(tail.insts.iter().rev()).all(|(own, copied)| own.syntax == copied.syntax)
}

/// Must run while the blocks' ids are in the compiler's order.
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
