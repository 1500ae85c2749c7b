//! Gives a function the form that the proof reads: each block uses only its own parameters and results, and the blocks
//! stand in reverse postorder.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::checked;
use crate::arena::Arena;
use crate::ir::{BlockId, Function, Value};

/// Gives up if the edges would need more arguments than this.
const MAX_ARGUMENTS: usize = 1 << 20;

pub fn close(mut function: Function) -> Option<Function> {
    function.arrange(&function.reverse_postorder());
    let predecessors = function.graph().reversed();
    let mut homes = Arena::<Value, _>::filled(Function::ENTRY, function.types.len());
    let mut pending = Vec::new();
    for (id, block) in function.blocks.entries() {
        let results = block.insts.iter().filter_map(|inst| inst.result);
        block.params.iter().copied().chain(results).for_each(|value| homes[value] = id);
        let operands = block.insts.iter().flat_map(|inst| inst.operands.iter().copied());
        pending.extend(operands.chain(block.end.uses()).map(|value| (id, value)));
    }
    let mut foreign = Arena::<BlockId, _>::filled(BTreeSet::new(), function.blocks.len());
    let mut budget = MAX_ARGUMENTS;
    while let Some((id, value)) = pending.pop() {
        if homes[value] != id && foreign[id].insert(value) {
            budget = budget.checked_sub(predecessors.successors(id).len())?;
            pending.extend(predecessors.successors(id).iter().map(|&from| (from, value)));
        }
    }
    for (block, values) in function.blocks.iter_mut().zip(foreign.iter()) {
        let mut own = FxHashMap::default();
        for &value in values {
            block.params.push(*own.entry(value).or_insert(function.types.push(function.types[value])));
        }
        let (operands, edges) = block.end.parts_mut();
        let arguments = edges.iter_mut().flat_map(|edge| {
            foreign[edge.block].iter().for_each(|&value| edge.arguments.push(value));
            edge.arguments.iter_mut()
        });
        for value in block.insts.iter_mut().flat_map(|inst| inst.operands.iter_mut()).chain(operands).chain(arguments) {
            *value = own.get(value).copied().unwrap_or(*value);
        }
    }
    Some(checked(function))
}
