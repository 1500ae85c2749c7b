//! Chooses the instructions that end a block, given what follows the block. A jump to the next block is omitted, and a
//! branch around a jump is inverted.
//!
//! ```text
//!     je  NEXT
//!     jmp EXIT      =>      jne EXIT
//! NEXT:                 NEXT:
//! ```

use super::{Block, BlockId, Destination, Stencil, Terminator};

/// A block's last instructions: a branch, a jump, both or neither.
#[derive(Clone, Copy, Default)]
pub struct Ending {
    pub branch: Option<Destination>,
    pub is_inverted: bool,
    pub jump: Option<Destination>,
}

/// The destination that `block` reaches by falling through, if there is one in the same section.
pub fn follower(stencil: &Stencil, block: BlockId) -> Option<Destination> {
    falls_into(stencil, block, stencil.blocks[block].next)
}

/// What a block would fall through to if `next` came after it in the list.
pub fn falls_into(stencil: &Stencil, block: BlockId, next: Option<BlockId>) -> Option<Destination> {
    let candidates = [next.map(Destination::Block), (stencil.end_gap == 0).then_some(Destination::Continue)];
    candidates.into_iter().flatten().find(|&destination| !stencil.crosses_sections(block, destination))
}

impl Ending {
    /// The chance that the emitted branch is taken, allowing for inversion. Zero if there is no branch.
    pub fn branching(self, block: &Block) -> f64 {
        match self.branch {
            None => 0.0,
            Some(_) if self.is_inverted => 1.0 - block.chance,
            Some(_) => block.chance,
        }
    }

    /// The ending of a block at its place in the list.
    pub fn in_list(stencil: &Stencil, block: BlockId) -> Ending {
        Ending::of(&stencil.blocks[block], follower(stencil, block))
    }

    pub fn of(block: &Block, follower: Option<Destination>) -> Ending {
        let unless_next = |destination| (follower != Some(destination)).then_some(destination);
        match block.end {
            Terminator::Jump(destination, _) => Ending { jump: unless_next(destination), ..Ending::default() },
            Terminator::Branch { ref inst, taken, other } => {
                // If a jump must follow, the branch takes the likelier side, which then runs one instruction, not two.
                let prefers_inverse = follower == Some(taken) || follower != Some(other) && block.chance < 0.5;
                let is_inverted = prefers_inverse && inst.has_inverse();
                let (branch, rest) = if is_inverted { (other, taken) } else { (taken, other) };
                Ending { branch: Some(branch), is_inverted, jump: unless_next(rest) }
            }
            _ => Ending::default(),
        }
    }
}
