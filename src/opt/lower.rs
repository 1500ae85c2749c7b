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
    function.blocks[block].next.map(Goal::Block).or((trailer == 0).then_some(Goal::Continue))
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
