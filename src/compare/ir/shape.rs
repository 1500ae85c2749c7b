//! The shape of a function's blocks and edges, and the edits of it that the framework makes for a pass.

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
    /// Closes the gaps that removed values have left in the numbers, since each pass keeps tables by them.
    pub(crate) fn renumbered(mut self) -> Function {
        let mut is_defined = Arena::<Value, bool>::filled(false, self.types.len());
        self.blocks.iter().flat_map(Block::values).for_each(|value| is_defined[value] = true);
        let old = std::mem::take(&mut self.types);
        let new: Arena<Value, _> =
            old.entries().map(|(value, &ty)| if is_defined[value] { self.types.push(ty) } else { value }).collect();
        self.blocks.iter_mut().for_each(|block| block.rename(|value| new[value]));
        self
    }

    /// The blocks that the entry reaches. Each comes after all that dominate it.
    pub(crate) fn reverse_postorder(&self) -> Vec<BlockId> {
        let mut order = self.graph().postorder([Function::ENTRY]);
        order.reverse();
        order
    }

    /// The edges that lead to each block, each with the block that it leaves.
    pub(crate) fn incoming(&self) -> Arena<BlockId, Vec<(BlockId, &Edge)>> {
        let mut incoming = Arena::<_, Vec<_>>::filled(Vec::new(), self.blocks.len());
        for (id, block) in self.blocks.entries() {
            block.end.edges().iter().for_each(|edge| incoming[edge.block].push((id, edge)));
        }
        incoming
    }

    /// The block that defines each value.
    pub(crate) fn homes(&self) -> Arena<Value, BlockId> {
        let mut homes = Arena::filled(Function::ENTRY, self.types.len());
        self.blocks.entries().for_each(|(id, block)| block.values().for_each(|value| homes[value] = id));
        homes
    }

    /// The instruction that gives each value that is no parameter.
    pub(crate) fn definitions(&self) -> FxHashMap<Value, &Inst> {
        self.blocks.iter().flat_map(|block| &block.insts).filter_map(|inst| Some((inst.result?, inst))).collect()
    }

    /// Leads each edge, given by its start, its number there and its end, to a copy of its end as that was at first.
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

    /// Appends each of these blocks to the one before it, if a jump from there is the only way to it.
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

    /// Drops the other parameters, and their arguments.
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

    /// Leads edges past the blocks that only jump, and drops those out of reach. An endless loop keeps a block.
    pub(crate) fn drop_idle_blocks(&mut self) {
        if self.blocks.iter().any(|block| block.insts.is_empty() && matches!(block.end, Terminator::Jump(_))) {
            self.pass_idle_blocks();
        }
        let mut reached = self.reverse_postorder();
        if reached.len() < self.blocks.len() {
            reached.sort_unstable();
            self.arrange(&reached);
        }
    }

    fn pass_idle_blocks(&mut self) {
        let homes = self.homes();
        let mut is_needed = Arena::<BlockId, _>::filled(false, self.blocks.len());
        for (id, block) in self.blocks.entries() {
            block.uses().filter(|&value| homes[value] != id).for_each(|value| is_needed[homes[value]] = true);
        }
        // The parameters of each such block, and where it leads in terms of them.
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

    /// Keeps these blocks, in this order. No edge may lead from them to another.
    pub(crate) fn arrange(&mut self, order: &[BlockId]) {
        let mut ids = Arena::<BlockId, _>::filled(Function::ENTRY, self.blocks.len());
        let mut old: Arena<BlockId, _> = std::mem::take(&mut self.blocks).into_iter().map(Some).collect();
        order.iter().for_each(|&id| ids[id] = self.blocks.push(old[id].take().expect("a block is listed once")));
        self.blocks.iter_mut().flat_map(|block| block.end.parts_mut().1).for_each(|edge| edge.block = ids[edge.block]);
    }
}
