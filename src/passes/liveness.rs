//! Which registers and slots matter where, under the contract.

use crate::isa::{Effects, Inst, Reg, RegSet};
use crate::stencil::{Block, BlockId, Destination, FlowGraph, Stencil, SymbolKind, Terminator, live_before};
use crate::support::arena::Arena;

pub struct Liveness {
    pub flow: FlowGraph,
    pub at_start: Arena<BlockId, RegSet>,
}

/// What is live where `block` leaves the stencil for `destination`.
fn live_outside(stencil: &Stencil, block: &Block, destination: Destination) -> RegSet {
    match destination {
        Destination::Block(_) => RegSet::EMPTY,
        Destination::Continue => stencil.live.at_continuation().onward(block.clobbered),
        Destination::Exit(exit) => {
            let narrowed = if let SymbolKind::Exit { live } = stencil.linkage[exit].kind { live } else { None };
            stencil.live.narrowed(narrowed).onward(block.clobbered)
        }
        Destination::Function(_) => stencil.live.all,
    }
}

fn live_leaving(stencil: &Stencil, id: BlockId) -> RegSet {
    let block = &stencil.blocks[id];
    match block.end {
        Terminator::Indirect(_) | Terminator::Return(_) | Terminator::Dispatch => stencil.live.all,
        ref end => {
            end.destinations().fold(RegSet::EMPTY, |live, destination| live | live_outside(stencil, block, destination))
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
    pub fn of(stencil: &Stencil) -> Liveness {
        Liveness::solve(stencil, |inst, live| live_before(inst.effects(), live))
    }

    /// As if the dead instructions were gone already, so that what only they read is dead too.
    pub fn without_dead(stencil: &Stencil) -> Liveness {
        Liveness::solve(
            stencil,
            |inst, live| {
                if is_dead(inst, live) { live } else { live_before(needed(inst, live), live) }
            },
        )
    }

    fn solve(stencil: &Stencil, before: impl Fn(&Inst, RegSet) -> RegSet) -> Liveness {
        let flow = FlowGraph::of(stencil);
        let leaving = |id| live_leaving(stencil, id);
        let at_start = flow.liveness(leaving, |id, live| {
            let block = &stencil.blocks[id];
            block.insts.iter().rev().fold(before_end(block, live), |live, inst| before(inst, live))
        });
        Liveness { flow, at_start }
    }

    pub fn on_edge(&self, stencil: &Stencil, block: BlockId, destination: Destination) -> RegSet {
        destination
            .block()
            .map_or_else(|| live_outside(stencil, &stencil.blocks[block], destination), |next| self.at_start[next])
    }

    /// What is live once a block's terminator has run.
    pub fn after_end(&self, stencil: &Stencil, id: BlockId) -> RegSet {
        self.flow.live_out(&self.at_start, id, live_leaving(stencil, id))
    }

    /// What is live after a block's last instruction, ahead of its terminator.
    pub fn at_end(&self, stencil: &Stencil, id: BlockId) -> RegSet {
        before_end(&stencil.blocks[id], self.after_end(stencil, id))
    }
}

pub fn before_end(block: &Block, live: RegSet) -> RegSet {
    match &block.end {
        Terminator::Trap(_) => live,
        end => end.inst().map_or(live, |inst| live_before(inst.effects(), live)),
    }
}
