//! Closes a function, as the proof requires: each block uses only its own parameters and results, and the blocks are in
//! reverse postorder.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::compare::ir::transform::{Builder, Route, Transform, run};
use crate::proof::ir::{BlockId, Function, Value};
use crate::support::arena::Arena;

/// The most arguments that closing may add to all edges together. The number can be quadratic in the function's size.
const MAX_ARGUMENTS: usize = 1 << 20;

struct Closing {
    /// For each block, the values of other blocks that are live at its start.
    live_in: Arena<BlockId, BTreeSet<Value>>,
    /// The new parameter that replaces each live-in value within a block.
    parameters: FxHashMap<(BlockId, Value), Value>,
    block: BlockId,
}

/// Passes every live-in value as a block parameter. `None` if that takes more than [`MAX_ARGUMENTS`].
pub fn close(function: &Function) -> Option<Function> {
    let (predecessors, defining_blocks) = (function.graph().reversed(), function.defining_blocks());
    let uses = function.blocks.entries().flat_map(|(id, block)| block.uses().map(move |value| (id, value)));
    let mut pending: Vec<_> = uses.collect();
    let mut live_in = Arena::<BlockId, _>::filled(BTreeSet::new(), function.blocks.len());
    let mut budget = MAX_ARGUMENTS;
    while let Some((id, value)) = pending.pop() {
        if defining_blocks[value] != id && live_in[id].insert(value) {
            budget = budget.checked_sub(predecessors.successors(id).len())?;
            pending.extend(predecessors.successors(id).iter().map(|&from| (from, value)));
        }
    }
    let mut closed =
        run(function.clone(), &mut Closing { live_in, parameters: FxHashMap::default(), block: Function::ENTRY });
    closed.arrange(&closed.reverse_postorder());
    Some(closed)
}

impl Closing {
    fn local(&self, value: Value) -> Value {
        self.parameters.get(&(self.block, value)).copied().unwrap_or(value)
    }
}

impl Transform for Closing {
    fn start(&mut self, builder: &mut Builder) -> Vec<Value> {
        for (id, values) in self.live_in.entries() {
            self.parameters
                .extend(values.iter().map(|&value| ((id, value), builder.add_parameter(id, builder.ty(value)))));
        }
        Vec::new()
    }

    fn enter(&mut self, block: BlockId) {
        self.block = block;
    }

    fn operand(&mut self, _: &mut Builder, value: Value) -> Value {
        self.local(value)
    }

    fn edge(&mut self, _: &mut Builder, to: BlockId, arguments: &mut Vec<Value>) -> Route {
        arguments.extend(self.live_in[to].iter().map(|&value| self.local(value)));
        Route::Keep
    }
}
