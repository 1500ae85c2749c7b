//! Finds redundant block parameters, and removes dead code.

use crate::compare::ir::transform::{Builder, Instruction, Rewrite, Route, Transform, run};
use crate::proof::ir::{Block, BlockId, Function, Operands, Terminator, Value};
use crate::support::arena::Arena;
use crate::support::graph::Graph;

/// Maps each parameter that only ever gets one value to that value, and every other value to itself.
pub fn sole_arguments(function: &Function) -> Arena<Value, Value> {
    let mut resolved: Arena<Value, Option<Value>> = function.types.ids().map(Some).collect();
    function.blocks.iter().flat_map(|block| &block.params).for_each(|&param| resolved[param] = None);
    let incoming = function.incoming();
    let mut defining_blocks = Arena::<Value, Option<BlockId>>::filled(None, function.types.len());
    for (id, block) in function.blocks.entries() {
        block.params.iter().for_each(|&param| defining_blocks[param] = Some(id));
    }
    let sources = Graph::new(function.blocks.len(), |id, sources| {
        let arguments = incoming[id].iter().flat_map(|(_, edge)| edge.arguments.iter());
        sources.extend(arguments.filter_map(|&argument| defining_blocks[argument]))
    });
    // Optimistic: an argument that is not known yet agrees with any other.
    sources.reversed().propagate(function.reverse_postorder(), |id| {
        let mut has_changed = false;
        for (index, &param) in function.blocks[id].params.iter().enumerate() {
            let mut arguments = incoming[id].iter().filter_map(|(_, edge)| resolved[edge.arguments[index]]);
            let first = arguments.next();
            let new = if resolved[param] != Some(param) && arguments.all(|other| Some(other) == first) {
                first
            } else {
                Some(param)
            };
            has_changed |= std::mem::replace(&mut resolved[param], new) != new;
        }
        has_changed
    });
    resolved.entries().map(|(value, resolved)| resolved.unwrap_or(value)).collect()
}

/// Removes the values that no effect and no terminator needs, and merges a block into its only predecessor if that ends
/// in a jump.
pub fn sweep(function: Function) -> Function {
    let mut needs = Arena::<Value, Operands>::filled(Operands::default(), function.types.len());
    let mut roots = Vec::new();
    for block in function.blocks.iter() {
        for inst in &block.insts {
            if let Some(result) = inst.result
                && !inst.op.is_effect()
            {
                needs[result] = inst.operands.clone();
            } else {
                roots.extend(inst.operands.iter());
            }
        }
        roots.extend(block.end.operands());
        for edge in block.end.edges() {
            function.blocks[edge.block]
                .params
                .iter()
                .zip(edge.arguments.iter())
                .for_each(|(&param, &argument)| needs[param].push(argument));
        }
    }
    let mut is_needed = Arena::<Value, bool>::filled(false, needs.len());
    Graph::new(needs.len(), |value, all| all.extend(needs[value].iter()))
        .postorder(roots)
        .into_iter()
        .for_each(|value| is_needed[value] = true);
    let predecessors = function.graph().reversed();
    let is_swept = |block: &Block| {
        let is_joinable = matches!(&block.end, Terminator::Jump(edge) if block.insts.is_empty() || predecessors.successors(edge.block).len() == 1);
        let results = block.insts.iter().filter(|inst| !inst.op.is_effect()).filter_map(|inst| inst.result);
        !is_joinable && block.params.iter().copied().chain(results).all(|value| is_needed[value])
    };
    if function.blocks.iter().all(is_swept) { function } else { run(function, &mut Sweep { is_needed }) }
}

struct Sweep {
    is_needed: Arena<Value, bool>,
}

impl Transform for Sweep {
    fn parameter(&mut self, _: &mut Builder, parameter: Value) -> Rewrite {
        if self.is_needed[parameter] { Rewrite::Keep } else { Rewrite::Remove }
    }

    fn instruction(&mut self, _: &mut Builder, old: Instruction) -> Rewrite {
        let stays = old.op.is_effect() || old.result.is_some_and(|result| self.is_needed[result]);
        if stays { Rewrite::Keep } else { Rewrite::Remove }
    }

    fn edge(&mut self, _: &mut Builder, _: BlockId, _: &mut Vec<Value>) -> Route {
        Route::Absorb
    }
}
