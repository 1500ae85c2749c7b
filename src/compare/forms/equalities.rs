//! Substitutes equal values in the code that is reached only when a branch has found them equal.
//!
//! ```text
//! branch (eq n, 0), b1, b2; b1: exit continue [rax = n]   ->   b1: exit continue [rax = 0]
//! ```
//!
//! Each edge to a short exit block first gets its own copy of the block, so that the edge's equality holds in the copy.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::limits::Limits;
use super::loops::DuplicateBlocks;
use crate::compare::ir::transform::{Builder, Route, Transform, run};
use crate::proof::ir::{BlockId, Function, Inst, Op, Terminator, Value};
use crate::support::dominators::Dominators;
use crate::value::opcode::Opcode;

/// Duplicates each short block without successors, once for each of its incoming edges.
pub fn copy_exits(function: Function, limits: &Limits) -> Function {
    let incoming = function.incoming();
    let is_copied = function.blocks.entries().map(|(id, block)| {
        block.end.edges().is_empty() && incoming[id].len() > 1 && block.insts.len() <= limits.copied_instructions
    });
    let mut copies = DuplicateBlocks(is_copied.collect());
    run(function, &mut copies)
}

struct Equalities {
    dominators: Dominators<BlockId>,
    /// For an edge of a branch, by source and target: a value, and a simpler value that equals it on that edge.
    on_edges: FxHashMap<(BlockId, BlockId), (Value, Value)>,
    /// For a value: the blocks whose only incoming edge makes it equal to a simpler value, each with that value. The
    /// equality also holds in every block that they dominate.
    in_blocks: FxHashMap<Value, Vec<(BlockId, Value)>>,
    block: BlockId,
}

pub fn substitute(function: Function, limits: &Limits) -> Function {
    let (defining_blocks, incoming) = (function.defining_blocks(), function.incoming());
    let (dominators, definitions) = (function.graph().dominators(Function::ENTRY), function.definitions());
    // Both functions must replace the same side of an equality, so the choice depends on how the values are defined,
    // and not on the order of the operands.
    let simplicity = |value: Value| match definitions.get(&value).map(|inst| &inst.op) {
        Some(Op::Constant(_)) => (3, None),
        Some(Op::Address(_)) => (2, None),
        Some(Op::Get(reg)) => (1, Some(*reg)),
        _ => (0, None),
    };
    let is_simpler = |a: Value, b: Value| match simplicity(a).cmp(&simplicity(b)) {
        Ordering::Equal => {
            defining_blocks[a] != defining_blocks[b] && dominators.dominates(defining_blocks[a], defining_blocks[b])
        }
        order => order.is_gt(),
    };
    let (mut on_edges, mut in_blocks) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
    for (id, block) in function.blocks.entries() {
        if let Terminator::Branch(condition, edges) = &block.end
            && edges[0].block != edges[1].block
            && let Some(Inst { op: Op::Pure(test @ (Opcode::Eq | Opcode::Ne)), operands, .. }) =
                definitions.get(condition)
            && let Some((value, simpler)) =
                [(operands[0], operands[1]), (operands[1], operands[0])].into_iter().find(|&(a, b)| is_simpler(b, a))
        {
            let to = edges[usize::from(*test == Opcode::Ne)].block;
            on_edges.insert((id, to), (value, simpler));
            in_blocks.entry(value).or_default().extend((incoming[to].len() == 1).then_some((to, simpler)));
        }
    }
    in_blocks.values_mut().for_each(|known| known.truncate(limits.tests_of_a_value));
    run(function, &mut Equalities { dominators, on_edges, in_blocks, block: Function::ENTRY })
}

impl Transform for Equalities {
    fn enter(&mut self, block: BlockId) {
        self.block = block;
    }

    fn operand(&mut self, _: &mut Builder, value: Value) -> Value {
        let mut known = self.in_blocks.get(&value).into_iter().flatten();
        known.find(|&&(block, _)| self.dominators.dominates(block, self.block)).map_or(value, |&(_, simpler)| simpler)
    }

    fn edge(&mut self, _: &mut Builder, to: BlockId, arguments: &mut Vec<Value>) -> Route {
        if let Some(&(value, simpler)) = self.on_edges.get(&(self.block, to)) {
            arguments.iter_mut().filter(|argument| **argument == value).for_each(|argument| *argument = simpler);
        }
        Route::Keep
    }
}
