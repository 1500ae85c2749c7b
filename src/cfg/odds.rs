//! Marks the hot blocks, and estimates how often each block runs.
//!
//! The odds depend on the program and not on its layout. A side of a branch that cannot reach the continuation is all
//! but never taken, one that must make more calls on the way there is taken one time in ten, and any other is even.
//! Odds that the author or the compiler gives come before all that.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use super::{Block, BlockId, Function, Goal, Program, Terminator};
use crate::arena::Arena;
use crate::asm::SymbolId;
use crate::graph::Graph;
use crate::isa::Flow;

/// Above zero, so that cold blocks get a good order among themselves, and too small to weigh against any hot one.
const COLD_CHANCE: f64 = 1e-9;
pub const SLOW_CHANCE: f64 = 0.1;
/// Each sweep follows one more trip around the loops.
const MAX_SWEEPS: usize = 40;
const NEVER: u32 = u32::MAX;

/// The standard libraries' functions that never return.
const FATAL: [&str; 10] = [
    "abort",
    "exit",
    "_exit",
    "longjmp",
    "__assert_fail",
    "__assert_rtn",
    "_wassert",
    "__stack_chk_fail",
    "__cxa_throw",
    "_Unwind_Resume",
];

/// Why a branch has its odds. All but `Even` speak of its less likely side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The source says them.
    Author,
    /// The compiler put that side in a cold section.
    Section,
    /// The compiler moved it out of the way.
    Order,
    /// It cannot reach the continuation.
    Leaves,
    /// It must make more calls on its way there.
    Calls,
    Even,
}

/// Sets each block's `is_hot`, `is_rare`, `chance` and `frequency`.
pub fn weigh(function: &mut Function, program: &Program) {
    let graph = function.graph();
    let calls = fewest_calls(function, program, &graph);
    for id in function.blocks.ids() {
        let block = &mut function.blocks[id];
        block.is_hot = calls[id] != NEVER;
        if let Terminator::Branch { taken, other, .. } = block.end {
            block.chance = block.given.unwrap_or_else(|| guess([taken, other], program, &calls)).0;
        }
    }
    spread(function, &graph);
    if function.blocks.iter().any(|block| block.chance != 0.5 || block.is_rare) {
        mark_rare(function, &graph);
    }
}

/// The chance that a branch goes to the first of its goals.
#[inline]
fn guess(goals: [Goal; 2], program: &Program, calls: &Arena<BlockId, u32>) -> (f64, Reason) {
    let [taken, other] = goals.map(|goal| goal.block().map_or(calls_outside(program, goal), |block| calls[block]));
    let (rare, reason) =
        if taken.max(other) == NEVER { (COLD_CHANCE, Reason::Leaves) } else { (SLOW_CHANCE, Reason::Calls) };
    match taken.cmp(&other) {
        Ordering::Equal => (0.5, Reason::Even),
        Ordering::Less => (1.0 - rare, reason),
        Ordering::Greater => (rare, reason),
    }
}

/// Why [`weigh`] gives each block's branch the odds that it does.
#[cfg(feature = "cli")]
pub fn reasons(function: &Function, program: &Program) -> Arena<BlockId, Reason> {
    let calls = fewest_calls(function, program, &function.graph());
    let reason = |block: &Block| match block.end {
        Terminator::Branch { taken, other, .. } => {
            block.given.unwrap_or_else(|| guess([taken, other], program, &calls)).1
        }
        _ => Reason::Even,
    };
    function.blocks.iter().map(reason).collect()
}

/// Whether a side of a branch is taken too often to be rare.
pub fn is_usual(chance: f64) -> bool {
    chance > 1.5 * SLOW_CHANCE
}

fn mark_rare(function: &mut Function, graph: &Graph<BlockId>) {
    let usual = Graph::new(graph.count(), |id, successors| match function.blocks[id] {
        Block { end: Terminator::Branch { taken, other, .. }, chance, .. } => {
            let sides = [(taken, chance), (other, 1.0 - chance)].into_iter();
            successors.extend(sides.filter(|&(_, chance)| is_usual(chance)).filter_map(|(goal, _)| goal.block()));
        }
        _ => successors.extend(graph.successors(id)),
    });
    function.blocks.iter_mut().for_each(|block| block.is_rare = true);
    usual.postorder([Function::ENTRY]).into_iter().for_each(|id| function.blocks[id].is_rare = false);
}

/// A helper that jumps to the continuation leads there too.
fn calls_outside(program: &Program, goal: Goal) -> u32 {
    match goal {
        Goal::Continue => 0,
        Goal::Function(target)
            if target
                .symbol
                .and_then(|symbol| program.home(symbol))
                .is_some_and(|home| program.extents[home].continues) =>
        {
            0
        }
        _ => NEVER,
    }
}

/// The function that a block's last instruction calls by name.
fn last_callee(program: &Program, block: &Block) -> Option<SymbolId> {
    let call = block.insts.last().filter(|inst| matches!(inst.flow, Flow::Call(_)))?;
    let callee = call.syntax.operands().first()?.expr()?.symbol?;
    Some(if let super::Role::SlotOf(callee) = program.role(callee) { callee } else { callee })
}

/// For each block, the fewest calls on a path from its start to the continuation.
fn fewest_calls(function: &Function, program: &Program, graph: &Graph<BlockId>) -> Arena<BlockId, u32> {
    // A block that calls such a function may happen to stand before a hot one. The edge stays, but it has no odds.
    let dead_ends =
        function.blocks.iter().filter(|block| matches!(block.end, Terminator::Unreachable | Terminator::Trap(_)));
    let fatal: rustc_hash::FxHashSet<_> = dead_ends.filter_map(|block| last_callee(program, block)).collect();
    let own_calls = |block: &Block| {
        let is_fatal = |callee| {
            fatal.contains(&callee) || FATAL.iter().any(|name| name.as_bytes() == program.source.symbols.c_name(callee))
        };
        let runs_on = matches!(block.end, Terminator::Jump(_, None));
        (!(runs_on && last_callee(program, block).is_some_and(is_fatal)))
            .then(|| block.insts.iter().filter(|inst| matches!(inst.flow, Flow::Call(_))).count() as u32)
    };
    let predecessors = graph.reversed();
    let mut calls = Arena::filled(NEVER, function.blocks.len());
    let mut queue = BinaryHeap::new();
    for (id, block) in function.blocks.entries() {
        if block.end.goals().any(|goal| calls_outside(program, goal) == 0) {
            queue.extend(own_calls(block).map(|own| (Reverse(own), id)));
        }
    }
    while let Some((Reverse(count), id)) = queue.pop() {
        if calls[id] == NEVER {
            calls[id] = count;
            for &from in predecessors.successors(id).iter().filter(|&&from| calls[from] == NEVER) {
                queue.extend(own_calls(&function.blocks[from]).map(|own| (Reverse(count + own), from)));
            }
        }
    }
    calls
}

/// Lets one run flow from the entry along the edges.
fn spread(function: &mut Function, graph: &Graph<BlockId>) {
    let order = graph.postorder([Function::ENTRY]);
    let mut pending = Arena::<BlockId, f64>::filled(0.0, function.blocks.len());
    pending[Function::ENTRY] = 1.0;
    function.blocks.iter_mut().for_each(|block| block.frequency = 0.0);
    for _ in 0..MAX_SWEEPS {
        for &id in order.iter().rev() {
            // Flows this small would only make the arithmetic slow.
            let flow = Some(std::mem::take(&mut pending[id])).filter(|&flow| flow > 1e-60).unwrap_or(0.0);
            let block = &mut function.blocks[id];
            block.frequency += flow;
            if let Terminator::Branch { taken, other, .. } = block.end {
                for (goal, chance) in [(taken, block.chance), (other, 1.0 - block.chance)] {
                    goal.block().into_iter().for_each(|next| pending[next] += flow * chance);
                }
            } else {
                let successors = graph.successors(id);
                successors.iter().for_each(|&next| pending[next] += flow / successors.len() as f64);
            }
        }
        if pending.iter().all(|&flow| flow < 1e-6) {
            break;
        }
    }
}
