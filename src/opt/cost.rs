//! What a stencil costs, by the odds of its branches.

use super::lower;
use super::size::Measure;
use crate::cfg::{self, Function, Goal, Program, Terminator};

/// What a stencil costs on its way to the continuation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    /// The bytes between the entry and the continuation, without helpers and pools. On x86, an instruction that
    /// stencilopt does not know counts as five.
    pub bytes: u64,
    /// The instructions that a run is expected to take.
    pub instructions: f64,
    /// The jumps and branches that it is expected to take.
    pub taken_jumps: f64,
}

/// With a `trailer`, the last block does not run into the continuation.
pub fn of(function: &mut Function, program: &Program, trailer: u64) -> Cost {
    cfg::weigh(function, program);
    let inline: Vec<_> = function.list().filter(|&id| !function.blocks[id].is_apart).collect();
    let mut cost =
        Cost { bytes: Measure::new(function, program.target().arch, trailer).bytes(&inline), ..Cost::default() };
    for (id, block) in function.list().map(|id| (id, &function.blocks[id])).filter(|(_, block)| block.is_hot) {
        let ending = lower::ending(block, lower::follower(function, id, trailer));
        let is_hot = |goal: &Goal| goal.block().map_or(*goal == Goal::Continue, |next| function.blocks[next].is_hot);
        let branching = ending.branching(block);
        let jumping = ending.jump.filter(is_hot).map_or(0.0, |_| 1.0 - branching);
        let is_indirect = f64::from(u8::from(matches!(block.end, Terminator::Indirect(_))));
        cost.instructions += block.frequency * (block.all_insts().filter(|inst| inst.emits).count() as f64 + jumping);
        cost.taken_jumps += block.frequency * (branching + jumping + is_indirect);
    }
    cost
}
