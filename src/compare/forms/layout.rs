//! Orders blocks for a reader: a loop's blocks are adjacent, and a branch falls through to the next block if its
//! condition is false.

use super::rewrite::rewrite;
use super::tidy;
use crate::compare::ir::transform::{Builder, Choice, Transform, run};
use crate::proof::ir::{BlockId, Edge, Function, Op, Terminator, Value};
use crate::support::arena::{Arena, Id};
use crate::support::graph::Graph;
use crate::value::opcode::{Opcode, Type};

/// Negates the condition and swaps the edges of the branch in each block that `is_flipped`.
struct Flips {
    is_flipped: Arena<BlockId, bool>,
    block: BlockId,
}

impl Transform for Flips {
    fn enter(&mut self, block: BlockId) {
        self.block = block;
    }

    fn branch(&mut self, builder: &mut Builder, condition: Value) -> Choice {
        let flips = self.is_flipped[self.block];
        let condition = if flips { builder.emit(Op::Pure(Opcode::Not), Type::I1, &[condition]) } else { condition };
        Choice::on(condition, Choice::Edge(!flips), Choice::Edge(flips))
    }
}

pub fn order_for_reading(mut function: Function) -> Function {
    let (graph, loops) = (function.graph(), function.graph().loops(Function::ENTRY));
    // Reverse postorder puts last what the search visits first. So visit loop exits first, and then later blocks.
    let sorted = Graph::new(graph.count(), |from: BlockId, successors| {
        let first = successors.len();
        successors.extend(graph.successors(from));
        successors[first..].sort_by_key(|&to| std::cmp::Reverse((loops.is_exit(from, to), to)));
    });
    function.arrange(&sorted.postorder([Function::ENTRY]).into_iter().rev().collect::<Vec<_>>());
    let is_flipped = function.blocks.entries().map(|(id, block)| {
        let is_next = |edge: &Edge| edge.block.index() == id.index() + 1;
        matches!(&block.end, Terminator::Branch(_, [then, otherwise]) if is_next(then) && !is_next(otherwise))
    });
    let mut flips = Flips { is_flipped: is_flipped.collect(), block: Function::ENTRY };
    rewrite(run(function, &mut flips), &[tidy::rule])
}
