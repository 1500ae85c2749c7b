//! Queries and edits of a function's control flow graph, mostly for [`Function::transform`].

use rustc_hash::{FxHashMap, FxHashSet};

use crate::proof::ir::{Block, BlockId, Edge, Function, Inst, Operands, Terminator, Value};
use crate::support::arena::Arena;

impl Block {
    fn rename(&mut self, new: impl Fn(Value) -> Value) {
        let (operands, edges) = self.end.parts_mut();
        let in_insts = self.insts.iter_mut().flat_map(|inst| inst.operands.iter_mut().chain(&mut inst.result));
        let in_edges = edges.iter_mut().flat_map(|edge| edge.arguments.iter_mut());
        self.params.iter_mut().chain(in_insts).chain(operands).chain(in_edges).for_each(|value| *value = new(*value));
    }
}

impl Function {
    /// Numbers the values densely again after some were removed, since passes keep tables that are indexed by value.
    pub(crate) fn renumbered(mut self) -> Function {
        let mut is_defined = Arena::<Value, bool>::filled(false, self.types.len());
        self.blocks.iter().flat_map(Block::values).for_each(|value| is_defined[value] = true);
        let old = std::mem::take(&mut self.types);
        let new: Arena<Value, _> =
            old.entries().map(|(value, &ty)| if is_defined[value] { self.types.push(ty) } else { value }).collect();
        self.blocks.iter_mut().for_each(|block| block.rename(|value| new[value]));
        self
    }

    /// The blocks that are reachable from the entry. Each comes after its dominators.
    pub(crate) fn reverse_postorder(&self) -> Vec<BlockId> {
        let mut order = self.graph().postorder([Function::ENTRY]);
        order.reverse();
        order
    }

    /// For each block, its incoming edges, each with its source block.
    pub(crate) fn incoming(&self) -> Arena<BlockId, Vec<(BlockId, &Edge)>> {
        let mut incoming = Arena::<_, Vec<_>>::filled(Vec::new(), self.blocks.len());
        for (id, block) in self.blocks.entries() {
            block.end.edges().iter().for_each(|edge| incoming[edge.block].push((id, edge)));
        }
        incoming
    }

    /// The block that defines each value.
    pub(crate) fn defining_blocks(&self) -> Arena<Value, BlockId> {
        let mut defining_blocks = Arena::filled(Function::ENTRY, self.types.len());
        self.blocks.entries().for_each(|(id, block)| block.values().for_each(|value| defining_blocks[value] = id));
        defining_blocks
    }

    /// The instruction that defines each value. Block parameters have no entry.
    pub(crate) fn definitions(&self) -> FxHashMap<Value, &Inst> {
        self.blocks.iter().flat_map(|block| &block.insts).filter_map(|inst| Some((inst.result?, inst))).collect()
    }

    /// Redirects each edge to a new copy of its target. An edge is given as its source block, its index among that
    /// block's edges, and its target. All copies are made before any edge changes, and an edge that no longer leads to
    /// the given target is left alone.
    pub(crate) fn copy_blocks(&mut self, edges: impl Iterator<Item = (BlockId, usize, BlockId)>) {
        let copies: Vec<_> = edges.map(|(from, index, to)| (from, index, to, self.blocks[to].clone())).collect();
        for (from, index, to, mut copy) in copies {
            let own: FxHashMap<_, _> = copy.values().map(|value| (value, self.types.push(self.types[value]))).collect();
            copy.rename(|value| own.get(&value).copied().unwrap_or(value));
            let copy = self.blocks.push(copy);
            let edge = self.blocks[from].end.parts_mut().1.get_mut(index).filter(|edge| edge.block == to);
            edge.into_iter().for_each(|edge| edge.block = copy);
        }
    }

    /// Merges each of `blocks` into its predecessor, if it has no parameters and its only incoming edge is a jump.
    pub(crate) fn absorb_blocks(&mut self, blocks: impl Iterator<Item = BlockId>) {
        let mut blocks = blocks.peekable();
        if blocks.peek().is_none() {
            return;
        }
        let predecessors = self.graph().reversed();
        let is_sole = |to: &BlockId| predecessors.successors(*to).len() == 1 && self.blocks[*to].params.is_empty();
        let absorbed: FxHashSet<_> = blocks.filter(is_sole).collect();
        for id in if absorbed.is_empty() { Vec::new() } else { self.reverse_postorder() } {
            while let Terminator::Jump(Edge { block: next, .. }) = self.blocks[id].end
                && absorbed.contains(&next)
            {
                let (next, block) = (std::mem::take(&mut self.blocks[next]), &mut self.blocks[id]);
                block.insts.extend(next.insts);
                (block.end, block.origin) = (next.end, next.origin);
            }
        }
    }

    /// Removes the block parameters for which `stays` is false, and the arguments that edges pass to them.
    pub(crate) fn retain_params(&mut self, stays: impl Fn(Value) -> bool) {
        if self.blocks.iter().flat_map(|block| &block.params).all(|&param| stays(param)) {
            return;
        }
        let params: Arena<_, Operands> =
            self.blocks.iter().map(|block| block.params.iter().copied().collect()).collect();
        for block in self.blocks.iter_mut() {
            block.params.retain(|&param| stays(param));
            for edge in block.end.parts_mut().1 {
                let pairs = edge.arguments.iter().zip(params[edge.block].iter());
                edge.arguments = pairs.filter(|&(_, &param)| stays(param)).map(|(&argument, _)| argument).collect();
            }
        }
    }

    /// Redirects edges past the blocks that only jump, and removes unreachable blocks. An endless loop keeps a block.
    pub(crate) fn drop_empty_blocks(&mut self) {
        if self.blocks.iter().any(|block| block.insts.is_empty() && matches!(block.end, Terminator::Jump(_))) {
            self.bypass_empty_blocks();
        }
        let mut reached = self.reverse_postorder();
        if reached.len() < self.blocks.len() {
            reached.sort_unstable();
            self.arrange(&reached);
        }
    }

    /// Redirects edges past each block that only jumps, unless another block uses that block's parameters.
    fn bypass_empty_blocks(&mut self) {
        let defining_blocks = self.defining_blocks();
        let mut is_needed = Arena::<BlockId, _>::filled(false, self.blocks.len());
        for (id, block) in self.blocks.entries() {
            block
                .uses()
                .filter(|&value| defining_blocks[value] != id)
                .for_each(|value| is_needed[defining_blocks[value]] = true);
        }
        // For each block that can be bypassed: its parameters, and its outgoing edge in terms of them.
        let mut shortcuts = Arena::<BlockId, Option<(Vec<Value>, Edge)>>::filled(None, self.blocks.len());
        let past = |shortcuts: &Arena<BlockId, Option<(Vec<Value>, Edge)>>, edge: &Edge| {
            let (params, onward) = shortcuts[edge.block].as_ref()?;
            let given: FxHashMap<_, _> = params.iter().zip(edge.arguments.iter()).collect();
            let arguments = onward.arguments.iter().map(|value| *given.get(value).copied().unwrap_or(value));
            Some(Edge { block: onward.block, arguments: arguments.collect() })
        };
        for id in self.graph().postorder([Function::ENTRY]) {
            if let Block { params, insts, end: Terminator::Jump(edge), .. } = &self.blocks[id]
                && insts.is_empty()
                && !is_needed[id]
            {
                shortcuts[id] = Some((params.clone(), past(&shortcuts, edge).unwrap_or_else(|| edge.clone())));
            }
        }
        for edge in self.blocks.iter_mut().flat_map(|block| block.end.parts_mut().1) {
            if let Some(shortcut) = past(&shortcuts, edge) {
                *edge = shortcut;
            }
        }
    }

    /// Keeps only the blocks in `order`, in that order. None of them may have an edge to a block that is left out.
    pub(crate) fn arrange(&mut self, order: &[BlockId]) {
        let mut ids = Arena::<BlockId, _>::filled(Function::ENTRY, self.blocks.len());
        let mut old: Arena<BlockId, _> = std::mem::take(&mut self.blocks).into_iter().map(Some).collect();
        order.iter().for_each(|&id| ids[id] = self.blocks.push(old[id].take().expect("a block is listed once")));
        self.blocks.iter_mut().flat_map(|block| block.end.parts_mut().1).for_each(|edge| edge.block = ids[edge.block]);
    }
}
