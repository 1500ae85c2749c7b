//! Dataflow analyses over a stencil's registers: liveness, reaching sets and clobbers.

use super::{Block, BlockId, Destination, Stencil, Terminator};
use crate::Arch;
use crate::isa::{Effects, Flow, Inst, RegSet};
use crate::support::arena::Arena;
use crate::support::graph::Graph;

impl Block {
    /// The block's instructions, including its terminator's. A trap is left out, since it reads nothing.
    pub fn all_insts(&self) -> impl DoubleEndedIterator<Item = &Inst> {
        self.insts.iter().chain(self.end.inst().filter(|inst| inst.flow != Flow::Trap))
    }

    /// Whether the block may leave the function, other than by a trap, so that code outside may see its registers.
    pub fn leaves(&self) -> bool {
        matches!(self.end, Terminator::Indirect(_) | Terminator::Return(_) | Terminator::Dispatch)
            || self.end.destinations().any(|destination| !matches!(destination, Destination::Block(_)))
    }
}

/// The registers that are live before an instruction, given its `effects` and the registers that are `live` after it.
pub fn live_before(effects: Effects, live: RegSet) -> RegSet {
    (live - effects.writes) | effects.reads
}

/// A function's edges, with its blocks in postorder.
pub struct FlowGraph {
    pub successors: Graph<BlockId>,
    pub predecessors: Graph<BlockId>,
    pub postorder: Vec<BlockId>,
}

impl FlowGraph {
    pub fn of(stencil: &Stencil) -> FlowGraph {
        let successors = stencil.graph();
        FlowGraph { predecessors: successors.reversed(), postorder: successors.postorder(stencil.roots()), successors }
    }

    /// The live registers at the end of a block, after its terminator. `leaving` holds the registers that are live at
    /// the block's exits from the function.
    pub fn live_out(&self, live_in: &Arena<BlockId, RegSet>, id: BlockId, leaving: RegSet) -> RegSet {
        self.successors.successors(id).iter().fold(leaving, |live, &next| live | live_in[next])
    }

    /// The live registers at the start of each block. `leaving` gives the registers that are live at a block's exits
    /// from the function. `before` is the transfer function, from a block's live-out set to its live-in set.
    pub fn liveness(
        &self,
        leaving: impl Fn(BlockId) -> RegSet,
        mut before: impl FnMut(BlockId, RegSet) -> RegSet,
    ) -> Arena<BlockId, RegSet> {
        let mut live_in = Arena::filled(RegSet::EMPTY, self.successors.count());
        self.predecessors.propagate(self.postorder.iter().copied(), |id| {
            let live = before(id, self.live_out(&live_in, id, leaving(id)));
            std::mem::replace(&mut live_in[id], live) != live
        });
        live_in
    }

    /// Solves a forward dataflow problem whose meet is union, and returns the set at the start of each block. The roots
    /// start with `at_roots`. `after` is the transfer function, from the set at a block's start to the set at its end.
    pub fn reaching(
        &self,
        stencil: &Stencil,
        at_roots: RegSet,
        after: impl Fn(BlockId, RegSet) -> RegSet,
    ) -> Arena<BlockId, RegSet> {
        let mut at_start = Arena::filled(RegSet::EMPTY, self.successors.count());
        stencil.roots().for_each(|root| at_start[root] = at_roots);
        self.successors.propagate(self.postorder.iter().rev().copied(), |id| {
            let at_end = after(id, at_start[id]);
            let mut has_grown = false;
            for &next in self.successors.successors(id) {
                has_grown |= !(at_end - at_start[next]).is_empty();
                at_start[next] |= at_end;
            }
            has_grown
        });
        at_start
    }

    /// For each block, the registers that every path to its end overwrites, and that the function never saves. The
    /// function's calling convention therefore does not preserve them. A register counts as saved if any instruction
    /// may read its value on entry.
    pub fn clobbered(&self, stencil: &Stencil, arch: Arch) -> Arena<BlockId, RegSet> {
        let named = |id: BlockId| stencil.blocks[id].all_insts().map(|inst| inst.named);
        let saved = self.liveness(
            |_| RegSet::EMPTY,
            |id, live| named(id).rev().fold(live, |live, effects| live_before(effects, live)),
        )[Stencil::ENTRY];
        let after = |id, intact| named(id).fold(intact, |intact: RegSet, effects| intact - effects.writes);
        let intact = self.reaching(stencil, RegSet::all(arch), after);
        stencil.blocks.ids().map(|id| RegSet::all(arch) - saved - after(id, intact[id])).collect()
    }
}
