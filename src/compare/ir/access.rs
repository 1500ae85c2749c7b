//! Accessors of the IR that passes and users need, and the proof does not.

use crate::Arch;
use crate::abi::refusal::Refusal;
use crate::proof::ir::{Block, BlockId, Edge, Function, Terminator, Value};
use crate::support::graph::Graph;

impl Terminator {
    /// Its operands other than the edges' arguments, and its edges.
    pub fn parts_mut(&mut self) -> (&mut [Value], &mut [Edge]) {
        match self {
            Terminator::Jump(edge) => (&mut [], std::slice::from_mut(edge)),
            Terminator::Branch(value, edges) => (std::slice::from_mut(value), edges),
            Terminator::Switch(value, _, edges) => (std::slice::from_mut(value), edges),
            Terminator::Exit { operands, .. } => (operands, &mut []),
            Terminator::Unreachable => (&mut [], &mut []),
        }
    }

    /// Its operands other than the edges' arguments.
    pub fn operands(&self) -> &[Value] {
        match self {
            Terminator::Branch(value, _) | Terminator::Switch(value, ..) => std::slice::from_ref(value),
            Terminator::Exit { operands, .. } => operands,
            Terminator::Jump(_) | Terminator::Unreachable => &[],
        }
    }

    pub fn uses(&self) -> impl Iterator<Item = Value> {
        self.operands().iter().chain(self.edges().iter().flat_map(|edge| edge.arguments.iter())).copied()
    }
}

impl Block {
    pub fn uses(&self) -> impl Iterator<Item = Value> {
        self.insts.iter().flat_map(|inst| inst.operands.iter().copied()).chain(self.end.uses())
    }
}

impl Function {
    /// Its name as C spells it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The architecture whose registers it names.
    pub fn arch(&self) -> Arch {
        self.arch
    }

    /// Why it does not have the form that its [signature](crate::Signature) asks for.
    pub fn refusal(&self) -> Option<Refusal> {
        self.refusal
    }

    pub(crate) fn graph(&self) -> Graph<BlockId> {
        Graph::new(self.blocks.len(), |block, successors| {
            successors.extend(self.blocks[block].end.edges().iter().map(|edge| edge.block))
        })
    }
}
