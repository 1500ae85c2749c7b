//! Which registers and slots matter where, under the contract.

use super::Context;
use crate::arena::Arena;
use crate::cfg::{Block, BlockId, Function, Goal, Shape, Terminator, live_before};
use crate::isa::{Effects, Inst, Reg, RegSet};

pub struct Liveness {
    pub shape: Shape,
    pub at_start: Arena<BlockId, RegSet>,
}

impl Context<'_, '_> {
    /// What is live where a block leaves its function for `goal`.
    pub(super) fn live_outside(&self, block: &Block, goal: Goal) -> RegSet {
        match goal {
            Goal::Block(_) => RegSet::EMPTY,
            Goal::Continue => self.live.at_continuation().onward(block.spent),
            Goal::Exit(exit) => self.live.narrowed(self.program.narrowing(exit)).onward(block.spent),
            Goal::Function(_) => self.live.all,
        }
    }

    fn live_leaving(&self, block: &Block) -> RegSet {
        match block.end {
            Terminator::Indirect(_) | Terminator::Return(_) | Terminator::Dispatch => self.live.all,
            ref end => end.goals().fold(RegSet::EMPTY, |live, goal| live | self.live_outside(block, goal)),
        }
    }
}

/// Whether an instruction only computes what nothing reads. One that moves the stack pointer always matters.
pub fn is_dead(inst: &Inst, live_after: RegSet) -> bool {
    let effects = inst.effects();
    effects.is_pure()
        && !effects.writes.is_empty()
        && !effects.writes.intersects(live_after | RegSet::of(Reg::stack_pointer(inst.arch)))
}

/// What an instruction that stays must do. A `pop` into a dead register needs nothing in its slot.
pub fn needed(inst: &Inst, live_after: RegSet) -> Effects {
    let effects = with_needed_flags(inst, live_after);
    let results = effects.writes - RegSet::of(Reg::stack_pointer(inst.arch));
    let is_idle = effects.is_pure() && !results.intersects(live_after | RegSet::SLOTS);
    Effects { reads: if is_idle { effects.reads - RegSet::SLOTS } else { effects.reads }, ..effects }
}

/// An instruction's effects, where a shift whose flags are dead needs no earlier ones.
pub fn with_needed_flags(inst: &Inst, live_after: RegSet) -> Effects {
    let mut effects = inst.effects();
    if effects.reads.intersects(RegSet::FLAGS) && !live_after.intersects(RegSet::FLAGS) {
        effects.reads = effects.reads - inst.flags_read_for_flags();
    }
    effects
}

impl Liveness {
    pub fn of(function: &Function, context: &Context) -> Liveness {
        Liveness::solve(function, context, |inst, live| live_before(inst.effects(), live))
    }

    /// As if the dead instructions were gone already, so that what only they read is dead too.
    pub fn without_dead(function: &Function, context: &Context) -> Liveness {
        Liveness::solve(function, context, |inst, live| {
            if is_dead(inst, live) { live } else { live_before(needed(inst, live), live) }
        })
    }

    fn solve(function: &Function, context: &Context, before: impl Fn(&Inst, RegSet) -> RegSet) -> Liveness {
        let shape = Shape::of(function);
        let leaving = |id| context.live_leaving(&function.blocks[id]);
        let at_start = shape.liveness(leaving, |id, live| {
            let block = &function.blocks[id];
            block.insts.iter().rev().fold(before_end(block, live), |live, inst| before(inst, live))
        });
        Liveness { shape, at_start }
    }

    pub fn on_edge(&self, block: &Block, goal: Goal, context: &Context) -> RegSet {
        goal.block().map_or_else(|| context.live_outside(block, goal), |next| self.at_start[next])
    }

    /// What is live once a block's terminator has run.
    pub fn after_end(&self, function: &Function, id: BlockId, context: &Context) -> RegSet {
        self.shape.live_out(&self.at_start, id, context.live_leaving(&function.blocks[id]))
    }

    /// What is live after a block's last instruction, ahead of its terminator.
    pub fn at_end(&self, function: &Function, id: BlockId, context: &Context) -> RegSet {
        before_end(&function.blocks[id], self.after_end(function, id, context))
    }
}

pub fn before_end(block: &Block, live: RegSet) -> RegSet {
    match &block.end {
        Terminator::Trap(_) => live,
        end => end.inst().map_or(live, |inst| live_before(inst.effects(), live)),
    }
}
