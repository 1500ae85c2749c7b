//! Uses what a branch has found out, where only that side of it leads.
//!
//! ```text
//! branch (eq n, 0), b1, b2; b1: exit continue [rax = n]   ->   b1: exit continue [rax = 0]
//! ```
//!
//! Each way to a short exit first gets a copy of it, so that what that way has found out holds there.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::loops::Copies;
use super::scope::Scope;
use crate::compare::ir::transform::{Builder, Route, Transform, run};
use crate::proof::ir::{BlockId, Function, Inst, Op, Terminator, Value};
use crate::support::graph::Dominators;
use crate::value::opcode::Opcode;

pub fn copy_exits(function: Function, scope: &Scope) -> Function {
    let incoming = function.incoming();
    let is_copied = function.blocks.entries().map(|(id, block)| {
        block.end.edges().is_empty() && incoming[id].len() > 1 && block.insts.len() <= scope.copied_instructions
    });
    let mut copies = Copies(is_copied.collect());
    run(function, &mut copies)
}

struct Equalities {
    dominators: Dominators<BlockId>,
    /// For an edge of a branch: a value, and a plainer one that equals it there.
    on_edges: FxHashMap<(BlockId, BlockId), (Value, Value)>,
    /// The same for the blocks that such an edge is the only way to, and so for all that they dominate.
    in_blocks: FxHashMap<Value, Vec<(BlockId, Value)>>,
    block: BlockId,
}

pub fn substitute(function: Function, scope: &Scope) -> Function {
    let (homes, incoming) = (function.homes(), function.incoming());
    let (dominators, definitions) = (function.graph().dominators(Function::ENTRY), function.definitions());
    // Both functions must choose alike, so the choice rests on what the values are, and not on their order.
    let plainness = |value: Value| match definitions.get(&value).map(|inst| &inst.op) {
        Some(Op::Constant(_)) => (3, None),
        Some(Op::Address(_)) => (2, None),
        Some(Op::Get(reg)) => (1, Some(*reg)),
        _ => (0, None),
    };
    let is_plainer = |a: Value, b: Value| match plainness(a).cmp(&plainness(b)) {
        Ordering::Equal => homes[a] != homes[b] && dominators.dominates(homes[a], homes[b]),
        order => order.is_gt(),
    };
    let (mut on_edges, mut in_blocks) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
    for (id, block) in function.blocks.entries() {
        if let Terminator::Branch(condition, edges) = &block.end
            && edges[0].block != edges[1].block
            && let Some(Inst { op: Op::Pure(test @ (Opcode::Eq | Opcode::Ne)), operands, .. }) =
                definitions.get(condition)
            && let Some((value, plainer)) =
                [(operands[0], operands[1]), (operands[1], operands[0])].into_iter().find(|&(a, b)| is_plainer(b, a))
        {
            let to = edges[usize::from(*test == Opcode::Ne)].block;
            on_edges.insert((id, to), (value, plainer));
            in_blocks.entry(value).or_default().extend((incoming[to].len() == 1).then_some((to, plainer)));
        }
    }
    in_blocks.values_mut().for_each(|known| known.truncate(scope.tests_of_a_value));
    run(function, &mut Equalities { dominators, on_edges, in_blocks, block: Function::ENTRY })
}

impl Transform for Equalities {
    fn enter(&mut self, block: BlockId) {
        self.block = block;
    }

    fn operand(&mut self, _: &mut Builder, value: Value) -> Value {
        let mut known = self.in_blocks.get(&value).into_iter().flatten();
        known.find(|&&(block, _)| self.dominators.dominates(block, self.block)).map_or(value, |&(_, plainer)| plainer)
    }

    fn edge(&mut self, _: &mut Builder, to: BlockId, arguments: &mut Vec<Value>) -> Route {
        if let Some(&(value, plainer)) = self.on_edges.get(&(self.block, to)) {
            arguments.iter_mut().filter(|argument| **argument == value).for_each(|argument| *argument = plainer);
        }
        Route::Keep
    }
}
