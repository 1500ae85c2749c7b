//! Marks the hot blocks, and estimates how often each block runs.
//!
//! The odds depend on the program and not on its layout. A side of a branch that cannot reach the continuation is all
//! but never taken, one that must make more calls on the way there is taken one time in ten, and any other is even.
//! Odds that the author or the compiler gives come before all that.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use super::{Block, BlockId, Destination, Linkage, OddsSource, Stencil, SymbolKind, Terminator};
use crate::asm::SymbolId;
use crate::isa::Flow;
use crate::support::arena::Arena;
use crate::support::graph::Graph;

/// Above zero, so that cold blocks get a good order among themselves, and too small to weigh against any hot one.
const COLD_CHANCE: f64 = 1e-9;
pub const SLOW_CHANCE: f64 = 0.1;
/// A side of a branch with at most this chance is rare. It lies above [`SLOW_CHANCE`], so that a slow path is rare.
const MAX_RARE_CHANCE: f64 = 1.5 * SLOW_CHANCE;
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
    spread(stencil, &graph);
    if stencil.blocks.iter().any(|block| block.chance != 0.5 || block.is_rare) {
        mark_rare(stencil, &graph);
    }
}

/// The chance that a branch goes to the first of its goals.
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

/// Why [`weigh`] gives each block's branch the odds that it does.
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

/// A helper that jumps to the continuation leads there too.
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

/// For each block, the fewest calls on a path from its start to the continuation.
fn fewest_calls(stencil: &Stencil, graph: &Graph<BlockId>) -> Arena<BlockId, u32> {
    let linkage = &*stencil.linkage;
    // A block that calls such a function may happen to stand before a hot one. The edge stays, but it has no odds.
    let dead_ends =
        stencil.blocks.iter().filter(|block| matches!(block.end, Terminator::Unreachable | Terminator::Trap(_)));
    let fatal: rustc_hash::FxHashSet<_> = dead_ends.filter_map(|block| last_callee(linkage, block)).collect();
    let own_calls = |block: &Block| {
        let is_fatal =
            |callee| fatal.contains(&callee) || FATAL.iter().any(|name| name.as_bytes() == linkage.c_name(callee));
        let runs_on = matches!(block.end, Terminator::Jump(_, None));
        (!(runs_on && last_callee(linkage, block).is_some_and(is_fatal)))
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

/// Lets one run flow from the entry along the edges.
fn spread(stencil: &mut Stencil, graph: &Graph<BlockId>) {
    let order = graph.postorder([Stencil::ENTRY]);
    let mut pending = Arena::<BlockId, f64>::filled(0.0, stencil.blocks.len());
    pending[Stencil::ENTRY] = 1.0;
    stencil.blocks.iter_mut().for_each(|block| block.frequency = 0.0);
    for _ in 0..MAX_SWEEPS {
        for &id in order.iter().rev() {
            // Flows this small would only make the arithmetic slow.
            let flow = Some(std::mem::take(&mut pending[id])).filter(|&flow| flow > 1e-60).unwrap_or(0.0);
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
        if pending.iter().all(|&flow| flow < 1e-6) {
            break;
        }
    }
}
