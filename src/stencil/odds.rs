//! Marks the hot blocks, and estimates how often each block runs.
//!
//! The estimates depend on the control flow and not on the layout. A side of a branch that cannot reach the
//! continuation is almost never taken. A side that makes more calls than the other on its way there is taken one time
//! in ten. Any other branch is even. Odds that the author or the compiler gives override these guesses.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use super::{Block, BlockId, Destination, Linkage, OddsSource, Stencil, SymbolKind, Terminator};
use crate::asm::SymbolId;
use crate::isa::Flow;
use crate::support::arena::Arena;
use crate::support::graph::Graph;

/// The chance of a side that cannot reach the continuation. It is above zero, so that cold blocks get a good order
/// among themselves, but too small to outweigh any hot block.
const COLD_CHANCE: f64 = 1e-9;
/// The chance of a slow path, such as the side of a branch that makes more calls.
pub const SLOW_CHANCE: f64 = 0.1;
/// A side of a branch with at most this chance is rare. It lies above [`SLOW_CHANCE`], so that a slow path is rare.
const MAX_RARE_CHANCE: f64 = 1.5 * SLOW_CHANCE;
/// The most sweeps that frequency propagation makes. Each sweep accounts for one more iteration of the loops.
const MAX_SWEEPS: usize = 40;
/// A smaller flow counts as zero, since it would shrink to a subnormal number and make the arithmetic slow.
const NEGLIGIBLE_FLOW: f64 = 1e-60;
/// Propagation stops once every pending flow is below this, since further sweeps would hardly change the frequencies.
const CONVERGED_FLOW: f64 = 1e-6;
/// The count of calls for a block that cannot reach the continuation.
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

/// Sets each block's `is_hot`, `is_rare`, `chance` and `frequency`.
pub fn weigh(stencil: &mut Stencil) {
    let graph = stencil.graph();
    let calls = fewest_calls(stencil, &graph);
    for id in stencil.blocks.ids() {
        let block = &mut stencil.blocks[id];
        block.is_hot = calls[id] != NEVER;
        if let Terminator::Branch { taken, other, .. } = block.end {
            block.chance = block.given.unwrap_or_else(|| guess([taken, other], &stencil.linkage, &calls)).0;
        }
    }
    propagate_frequencies(stencil, &graph);
    if stencil.blocks.iter().any(|block| block.chance != 0.5 || block.is_rare) {
        mark_rare(stencil, &graph);
    }
}

/// Guesses the chance that a branch goes to the first of its `destinations`, and says on what evidence.
#[inline]
fn guess(destinations: [Destination; 2], linkage: &Linkage, calls: &Arena<BlockId, u32>) -> (f64, OddsSource) {
    let [taken, other] = destinations
        .map(|destination| destination.block().map_or(calls_outside(linkage, destination), |block| calls[block]));
    let (rare, reason) =
        if taken.max(other) == NEVER { (COLD_CHANCE, OddsSource::Leaves) } else { (SLOW_CHANCE, OddsSource::Calls) };
    match taken.cmp(&other) {
        Ordering::Equal => (0.5, OddsSource::Even),
        Ordering::Less => (1.0 - rare, reason),
        Ordering::Greater => (rare, reason),
    }
}

/// For each block, the evidence for the odds that [`weigh`] gives its branch.
#[cfg(feature = "cli")]
pub fn sources(stencil: &Stencil) -> Arena<BlockId, OddsSource> {
    let calls = fewest_calls(stencil, &stencil.graph());
    let reason = |block: &Block| match block.end {
        Terminator::Branch { taken, other, .. } => {
            block.given.unwrap_or_else(|| guess([taken, other], &stencil.linkage, &calls)).1
        }
        _ => OddsSource::Even,
    };
    stencil.blocks.iter().map(reason).collect()
}

/// Whether a side of a branch is taken too often to be rare.
pub fn is_usual(chance: f64) -> bool {
    chance > MAX_RARE_CHANCE
}

fn mark_rare(stencil: &mut Stencil, graph: &Graph<BlockId>) {
    let usual = Graph::new(graph.count(), |id, successors| match stencil.blocks[id] {
        Block { end: Terminator::Branch { taken, other, .. }, chance, .. } => {
            let sides = [(taken, chance), (other, 1.0 - chance)].into_iter();
            successors.extend(
                sides.filter(|&(_, chance)| is_usual(chance)).filter_map(|(destination, _)| destination.block()),
            );
        }
        _ => successors.extend(graph.successors(id)),
    });
    stencil.blocks.iter_mut().for_each(|block| block.is_rare = true);
    usual.postorder([Stencil::ENTRY]).into_iter().for_each(|id| stencil.blocks[id].is_rare = false);
}

/// The count of calls for a destination outside the function: zero for the continuation or a helper that jumps to it,
/// and otherwise [`NEVER`].
fn calls_outside(linkage: &Linkage, destination: Destination) -> u32 {
    match destination {
        Destination::Continue => 0,
        Destination::Function(target)
            if target.symbol.is_some_and(|symbol| linkage[symbol].kind == SymbolKind::ContinuingCode) =>
        {
            0
        }
        _ => NEVER,
    }
}

/// The function that a block's last instruction calls by name.
fn last_callee(linkage: &Linkage, block: &Block) -> Option<SymbolId> {
    let call = block.insts.last().filter(|inst| matches!(inst.flow, Flow::Call(_)))?;
    let callee = call.syntax.operands().first()?.expr()?.symbol?;
    Some(linkage.imported(callee))
}

/// For each block, the fewest calls on a path from its start to the continuation, or [`NEVER`] if there is no path.
fn fewest_calls(stencil: &Stencil, graph: &Graph<BlockId>) -> Arena<BlockId, u32> {
    let linkage = &*stencil.linkage;
    // A callee is taken not to return if it is in `FATAL`, or if some block traps or ends right after calling it. A
    // block that ends in such a call may still appear to fall through. That edge stays in the graph, but does not count
    // as a path to the continuation.
    let dead_ends =
        stencil.blocks.iter().filter(|block| matches!(block.end, Terminator::Unreachable | Terminator::Trap(_)));
    let fatal: rustc_hash::FxHashSet<_> = dead_ends.filter_map(|block| last_callee(linkage, block)).collect();
    let own_calls = |block: &Block| {
        let is_fatal =
            |callee| fatal.contains(&callee) || FATAL.iter().any(|name| name.as_bytes() == linkage.c_name(callee));
        let falls_through = matches!(block.end, Terminator::Jump(_, None));
        (!(falls_through && last_callee(linkage, block).is_some_and(is_fatal)))
            .then(|| block.insts.iter().filter(|inst| matches!(inst.flow, Flow::Call(_))).count() as u32)
    };
    let predecessors = graph.reversed();
    let mut calls = Arena::filled(NEVER, stencil.blocks.len());
    let mut queue = BinaryHeap::new();
    for (id, block) in stencil.blocks.entries() {
        if block.end.destinations().any(|destination| calls_outside(linkage, destination) == 0) {
            queue.extend(own_calls(block).map(|own| (Reverse(own), id)));
        }
    }
    while let Some((Reverse(count), id)) = queue.pop() {
        if calls[id] == NEVER {
            calls[id] = count;
            for &from in predecessors.successors(id).iter().filter(|&&from| calls[from] == NEVER) {
                queue.extend(own_calls(&stencil.blocks[from]).map(|own| (Reverse(count + own), from)));
            }
        }
    }
    calls
}

/// Computes each block's frequency, by propagating a flow of 1 from the entry and dividing it at each branch by the
/// odds.
fn propagate_frequencies(stencil: &mut Stencil, graph: &Graph<BlockId>) {
    let order = graph.postorder([Stencil::ENTRY]);
    let mut pending = Arena::<BlockId, f64>::filled(0.0, stencil.blocks.len());
    pending[Stencil::ENTRY] = 1.0;
    stencil.blocks.iter_mut().for_each(|block| block.frequency = 0.0);
    for _ in 0..MAX_SWEEPS {
        for &id in order.iter().rev() {
            let flow = Some(std::mem::take(&mut pending[id])).filter(|&flow| flow > NEGLIGIBLE_FLOW).unwrap_or(0.0);
            let block = &mut stencil.blocks[id];
            block.frequency += flow;
            if let Terminator::Branch { taken, other, .. } = block.end {
                for (destination, chance) in [(taken, block.chance), (other, 1.0 - block.chance)] {
                    destination.block().into_iter().for_each(|next| pending[next] += flow * chance);
                }
            } else {
                let successors = graph.successors(id);
                successors.iter().for_each(|&next| pending[next] += flow / successors.len() as f64);
            }
        }
        if pending.iter().all(|&flow| flow < CONVERGED_FLOW) {
            break;
        }
    }
}
