//! Gives a function the form that the proof reads: each block uses only its own parameters and results, and the blocks
//! stand in reverse postorder.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::compare::ir::transform::{Builder, Route, Transform, run};
use crate::proof::ir::{BlockId, Function, Value};
use crate::support::arena::Arena;

/// Gives up if the edges would need more arguments than this.
const MAX_ARGUMENTS: usize = 1 << 20;

struct Closing {
    /// The values of other blocks that each block needs, itself or to pass on.
    foreign: Arena<BlockId, BTreeSet<Value>>,
    /// The parameter that stands for each of those.
    own: FxHashMap<(BlockId, Value), Value>,
    block: BlockId,
}

pub fn close(function: &Function) -> Option<Function> {
    let (predecessors, homes) = (function.graph().reversed(), function.homes());
    let uses = function.blocks.entries().flat_map(|(id, block)| block.uses().map(move |value| (id, value)));
    let mut pending: Vec<_> = uses.collect();
    let mut foreign = Arena::<BlockId, _>::filled(BTreeSet::new(), function.blocks.len());
    let mut budget = MAX_ARGUMENTS;
    while let Some((id, value)) = pending.pop() {
        if homes[value] != id && foreign[id].insert(value) {
            budget = budget.checked_sub(predecessors.successors(id).len())?;
            pending.extend(predecessors.successors(id).iter().map(|&from| (from, value)));
        }
    }
    let mut closed = run(function.clone(), &mut Closing { foreign, own: FxHashMap::default(), block: Function::ENTRY });
    closed.arrange(&closed.reverse_postorder());
    Some(closed)
}

impl Closing {
    fn own(&self, value: Value) -> Value {
        self.own.get(&(self.block, value)).copied().unwrap_or(value)
    }
}

impl Transform for Closing {
    fn start(&mut self, builder: &mut Builder) -> Vec<Value> {
        for (id, values) in self.foreign.entries() {
            self.own.extend(values.iter().map(|&value| ((id, value), builder.add_parameter(id, builder.ty(value)))));
        }
        Vec::new()
    }

    fn enter(&mut self, block: BlockId) {
        self.block = block;
    }

    fn operand(&mut self, _: &mut Builder, value: Value) -> Value {
        self.own(value)
    }

    fn edge(&mut self, _: &mut Builder, to: BlockId, arguments: &mut Vec<Value>) -> Route {
        arguments.extend(self.foreign[to].iter().map(|&value| self.own(value)));
        Route::Keep
    }
}
