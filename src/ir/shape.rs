//! Edits of a function's blocks and edges, which keep what it does.

use super::{Block, BlockId, Edge, Function, Terminator, Value};
use crate::arena::Arena;

impl Function {
    /// The blocks that the entry reaches. Each comes after all that dominate it.
    pub(crate) fn reverse_postorder(&self) -> Vec<BlockId> {
        let mut order = self.graph().postorder([Function::ENTRY]);
        order.reverse();
        order
    }

    /// The edges that lead to each block, each with the block that it leaves.
    pub(super) fn incoming(&self) -> Arena<BlockId, Vec<(BlockId, &Edge)>> {
        let mut incoming = Arena::<_, Vec<_>>::filled(Vec::new(), self.blocks.len());
        for (id, block) in self.blocks.entries() {
            block.end.edges().iter().for_each(|edge| incoming[edge.block].push((id, edge)));
        }
        incoming
    }

    /// Drops the other parameters, and their arguments.
    pub(super) fn retain_params(&mut self, stays: impl Fn(Value) -> bool) {
        let params: Arena<_, _> = self.blocks.iter().map(|block| block.params.clone()).collect();
        for block in self.blocks.iter_mut() {
            block.params.retain(|&param| stays(param));
            for edge in block.end.parts_mut().1 {
                let pairs = edge.arguments.iter().zip(&params[edge.block]);
                edge.arguments = pairs.filter(|&(_, &param)| stays(param)).map(|(&argument, _)| argument).collect();
            }
        }
    }

    /// Leads edges past the blocks that only jump, and drops those out of reach. An endless loop keeps a block.
    pub(super) fn drop_idle_blocks(&mut self) {
        let mut shortcuts = Arena::<BlockId, Option<Edge>>::filled(None, self.blocks.len());
        for id in self.graph().postorder([Function::ENTRY]) {
            if let Block { params, insts, end: Terminator::Jump(edge), .. } = &self.blocks[id]
                && params.is_empty()
                && insts.is_empty()
            {
                shortcuts[id] = Some(shortcuts[edge.block].as_ref().unwrap_or(edge).clone());
            }
        }
        for edge in self.blocks.iter_mut().flat_map(|block| block.end.parts_mut().1) {
            if let Some(shortcut) = &shortcuts[edge.block] {
                *edge = shortcut.clone();
            }
        }
        let mut reached = self.reverse_postorder();
        reached.sort_unstable();
        self.arrange(&reached);
    }

    /// Keeps these blocks, in this order. No edge may lead from them to another.
    pub(super) fn arrange(&mut self, order: &[BlockId]) {
        let mut ids = Arena::<BlockId, _>::filled(Function::ENTRY, self.blocks.len());
        let mut old: Arena<BlockId, _> = std::mem::take(&mut self.blocks).into_iter().map(Some).collect();
        order.iter().for_each(|&id| ids[id] = self.blocks.push(old[id].take().expect("a block is listed once")));
        self.blocks.iter_mut().flat_map(|block| block.end.parts_mut().1).for_each(|edge| edge.block = ids[edge.block]);
    }
}
