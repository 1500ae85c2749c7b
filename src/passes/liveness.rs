//! Liveness of registers, flags and stack slots. The contract says what is live at the continuation and the side exits.

use crate::isa::{Effects, Inst, Reg, RegSet};
use crate::stencil::{Block, BlockId, Destination, FlowGraph, Stencil, SymbolKind, Terminator, live_before};
use crate::support::arena::Arena;

pub struct Liveness {
    pub flow: FlowGraph,
    /// What is live on entry to each block.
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

/// What the code outside the stencil may read when control leaves from block `id`. Edges to other blocks add nothing.
fn live_leaving(stencil: &Stencil, id: BlockId) -> RegSet {
    let block = &stencil.blocks[id];
    match block.end {
        Terminator::Indirect(_) | Terminator::Return(_) | Terminator::Dispatch => stencil.live.all,
        ref end => {
            end.destinations().fold(RegSet::EMPTY, |live, destination| live | live_outside(stencil, block, destination))
        }
    }
}

/// Whether an instruction has no side effect and writes only dead registers. One that writes the stack pointer is never
/// dead.
pub fn is_dead(inst: &Inst, live_after: RegSet) -> bool {
    let effects = inst.effects();
    effects.is_pure()
        && !effects.writes.is_empty()
        && !effects.writes.intersects(live_after | RegSet::of(Reg::stack_pointer(inst.arch)))
}

/// The effects of an instruction that is kept, without the reads that only feed dead results. For example, a `pop` into
/// a dead register must still move the stack pointer, but does not keep its slot live.
pub fn needed_effects(inst: &Inst, live_after: RegSet) -> Effects {
    let effects = with_needed_flags(inst, live_after);
    let results = effects.writes - RegSet::of(Reg::stack_pointer(inst.arch));
    let has_only_dead_results = effects.is_pure() && !results.intersects(live_after | RegSet::SLOTS);
    Effects { reads: if has_only_dead_results { effects.reads - RegSet::SLOTS } else { effects.reads }, ..effects }
}

/// An instruction's effects, without the flags that it reads only to compute dead flags. An x86 shift, for example,
/// passes the old flags on if its count is zero.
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

    /// Computes liveness as if the dead instructions were removed already, so that a value that only they read is dead
    /// too.
    pub fn without_dead(stencil: &Stencil) -> Liveness {
        Liveness::solve(
            stencil,
            |inst, live| {
                if is_dead(inst, live) { live } else { live_before(needed_effects(inst, live), live) }
            },
        )
    }

    /// Solves the dataflow problem in which `before` maps what is live after an instruction to what is live before it.
    fn solve(stencil: &Stencil, before: impl Fn(&Inst, RegSet) -> RegSet) -> Liveness {
        let flow = FlowGraph::of(stencil);
        let leaving = |id| live_leaving(stencil, id);
        let at_start = flow.liveness(leaving, |id, live| {
            let block = &stencil.blocks[id];
            block.insts.iter().rev().fold(before_end(block, live), |live, inst| before(inst, live))
        });
        Liveness { flow, at_start }
    }

    /// What is live on the edge from `block` to `destination`.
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

/// What is live before a block's terminator, given what is `live` after it. A trap keeps nothing live.
pub fn before_end(block: &Block, live: RegSet) -> RegSet {
    match &block.end {
        Terminator::Trap(_) => live,
        end => end.inst().map_or(live, |inst| live_before(inst.effects(), live)),
    }
}
