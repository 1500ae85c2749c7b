//! Picks the instructions that end a block, given what follows it. This is where a jump to the next block goes, and
//! where a branch around a jump is inverted.
//!
//! ```text
//!     je  NEXT
//!     jmp EXIT      =>      jne EXIT
//! NEXT:                 NEXT:
//! ```

use crate::cfg::{Block, BlockId, Function, Goal, Terminator};

/// A block's last instructions: a branch, a jump, both or neither.
#[derive(Clone, Copy, Default)]
pub struct Ending {
    pub branch: Option<Goal>,
    pub is_inverted: bool,
    pub jump: Option<Goal>,
}

/// What a block runs into. `trailer` is the size of what stands between the last block and the continuation.
pub fn follower(function: &Function, block: BlockId, trailer: u64) -> Option<Goal> {
    runs_into(function, block, function.blocks[block].next, trailer)
}

/// What a block would run into if `next` came after it in the list.
pub fn runs_into(function: &Function, block: BlockId, next: Option<BlockId>, trailer: u64) -> Option<Goal> {
    let goals = [next.map(Goal::Block), (trailer == 0).then_some(Goal::Continue)];
    goals.into_iter().flatten().find(|&goal| !function.is_across(block, goal))
}

impl Ending {
    /// The chance that its branch is taken.
    pub fn branching(self, block: &Block) -> f64 {
        match self.branch {
            None => 0.0,
            Some(_) if self.is_inverted => 1.0 - block.chance,
            Some(_) => block.chance,
        }
    }
}

pub fn ending(block: &Block, follower: Option<Goal>) -> Ending {
    let unless_next = |goal| Some(goal).filter(|_| follower != Some(goal));
    match block.end {
        Terminator::Jump(goal, _) => Ending { jump: unless_next(goal), ..Ending::default() },
        Terminator::Branch { ref inst, taken, other } => {
            // With a jump after it, the branch takes the likelier side, which then runs one instruction and not two.
            let prefers_inverse = follower == Some(taken) || follower != Some(other) && block.chance < 0.5;
            let is_inverted = prefers_inverse && inst.has_inverse();
            let (branch, rest) = if is_inverted { (other, taken) } else { (taken, other) };
            Ending { branch: Some(branch), is_inverted, jump: unless_next(rest) }
        }
        _ => Ending::default(),
    }
}
