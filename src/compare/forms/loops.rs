//! Moves a loop's test from its start to its end, with a copy before the loop, as compilers do unless they save space.
//!
//! ```text
//! b1: branch p, b2, b3; b2: ...; jump b1   ->   branch p, b2, b3; b2: ...; branch p, b2, b3
//! ```
//!
//! Two spellings of one loop then start their trips at the same point. Each edge to the header gets a copy of it, which
//! runs just as the header would.

use super::rewrite::rewrite;
use super::scope::Scope;
use super::{close, tidy};
use crate::compare::ir::transform::{Builder, Route, Transform, run};
use crate::proof::ir::{BlockId, Function, Terminator, Value};
use crate::support::arena::Arena;

/// Gives each edge to one of these blocks a copy of it.
pub struct Copies(pub Arena<BlockId, bool>);

impl Transform for Copies {
    fn edge(&mut self, _: &mut Builder, to: BlockId, _: &mut Vec<Value>) -> Route {
        if self.0[to] { Route::Copy } else { Route::Keep }
    }
}

/// The headers that test, in loops that do not test at their ends, or whose effects come only after that test.
fn early_tests(function: &Function, scope: &Scope) -> Arena<BlockId, bool> {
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
            && function.blocks[id].insts.len() <= scope.copied_instructions
            && (!tests_at_end || loop_has_effect[id] && !has_effect(id))
    };
    function.blocks.ids().map(is_early).collect()
}

pub fn rotate(mut function: Function, scope: &Scope) -> Function {
    for _ in 0..scope.rotated_tests {
        let has_work = early_tests(&function, scope).contains(&true);
        // Only a block whose values no other uses can be copied.
        let Some(closed) = has_work.then(|| close::close(&function)).flatten() else { break };
        let mut copies = Copies(early_tests(&closed, scope));
        function = rewrite(run(closed, &mut copies), &[tidy::rule]);
    }
    function
}
