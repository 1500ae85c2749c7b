//! Rotates loops: moves the exit test from the start to the end, with a copy before the loop, as compilers do unless
//! they optimize for size.
//!
//! ```text
//! b1: branch p, b2, b3; b2: ...; jump b1   ->   branch p, b2, b3; b2: ...; branch p, b2, b3
//! ```
//!
//! Two spellings of one loop then start their iterations at the same point. This is sound because it only duplicates
//! the header: each incoming edge gets a copy, which runs just as the header would.

use super::limits::Limits;
use super::rewrite::rewrite;
use super::{close, tidy};
use crate::compare::ir::transform::{Builder, Route, Transform, run};
use crate::proof::ir::{BlockId, Function, Terminator, Value};
use crate::support::arena::Arena;

/// Duplicates each block that is marked true, once for each of its incoming edges.
pub struct DuplicateBlocks(pub Arena<BlockId, bool>);

impl Transform for DuplicateBlocks {
    fn edge(&mut self, _: &mut Builder, to: BlockId, _: &mut Vec<Value>) -> Route {
        if self.0[to] { Route::Copy } else { Route::Keep }
    }
}

/// Marks the headers to duplicate. Such a header is short and ends in an exit test. Its loop either has no exit test on
/// a back edge, or has effects but none in the header.
fn early_tests(function: &Function, limits: &Limits) -> Arena<BlockId, bool> {
    let (loops, incoming) = (function.graph().loops(Function::ENTRY), function.incoming());
    let has_effect = |id: BlockId| function.blocks[id].insts.iter().any(|inst| inst.op.is_effect());
    let mut loop_has_effect = Arena::<BlockId, _>::filled(false, function.blocks.len());
    let with_effects = function.blocks.ids().filter(|&id| has_effect(id));
    with_effects.filter_map(|id| loops.header(id)).for_each(|header| loop_has_effect[header] = true);
    let is_early = |id: BlockId| {
        let tests = |block: BlockId| match &function.blocks[block].end {
            Terminator::Branch(_, edges) => edges.iter().any(|edge| loops.is_exit(block, edge.block)),
            _ => false,
        };
        let tests_at_end = incoming[id].iter().any(|&(from, _)| loops.header(from) == Some(id) && tests(from));
        loops.header(id) == Some(id)
            && tests(id)
            && function.blocks[id].insts.len() <= limits.copied_instructions
            && (!tests_at_end || loop_has_effect[id] && !has_effect(id))
    };
    function.blocks.ids().map(is_early).collect()
}

pub fn rotate(mut function: Function, limits: &Limits) -> Function {
    for _ in 0..limits.rotated_tests {
        let has_work = early_tests(&function, limits).contains(&true);
        // A block can be copied only if no other block uses its values, which closing ensures.
        let Some(closed) = has_work.then(|| close::close(&function)).flatten() else { break };
        let mut copies = DuplicateBlocks(early_tests(&closed, limits));
        function = rewrite(run(closed, &mut copies), &[tidy::rule]);
    }
    function
}
