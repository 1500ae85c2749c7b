//! Orders the blocks so that as few jumps as possible are taken.
//!
//! A block may run into one of its goals, which saves a known number of taken jumps. The best order is the heaviest set
//! of such links that makes chains, with the entry first and the continuation last. So if there is any block off the
//! chain from one to the other, that chain must break somewhere to let it in.
//!
//! The search is depth-first, best link first, and prunes by a bound. Its first descent is the greedy order, and what
//! follows has a fixed budget. That solves a small function exactly, and keeps a large one's time linear but for a sort.

use super::{Context, lower};
use crate::arena::{Arena, Id};
use crate::cfg::{Block, BlockId, Function, Goal, Terminator};

/// What a jump instruction costs besides being taken: each time that it runs, and once for its bytes. These only
/// decide between orders that take equally many jumps.
const RUN_COST: f64 = 1e-5;
const SIZE_COST: f64 = 1e-8;
/// A smaller gain is rounding.
const EPSILON: f64 = 1e-13;
/// More than any other link gains, so that the search takes it first and never gives it up.
const GLUED_GAIN: f64 = 1e3;
const BUDGET: usize = 5000;

fn cost(block: &Block, follower: Option<Goal>) -> f64 {
    let ending = lower::ending(block, follower);
    let branching = match ending.branch {
        None => 0.0,
        Some(_) if ending.is_inverted => 1.0 - block.chance,
        Some(_) => block.chance,
    };
    let jump =
        if ending.jump.is_some() { block.frequency * (1.0 - branching) * (1.0 + RUN_COST) + SIZE_COST } else { 0.0 };
    block.frequency * branching + jump + if block.is_glued && ending.jump.is_some() { GLUED_GAIN } else { 0.0 }
}

/// A block, and what it gains by running into each of its goals, best first.
struct Choice {
    from: BlockId,
    links: [Option<(BlockId, f64)>; 2],
}

#[derive(Clone, Copy)]
struct Node {
    next: Option<BlockId>,
    has_previous: bool,
    /// For a block at either end of a chain, the one at the other end, and the chain's length.
    other_end: BlockId,
    length: usize,
}

struct Chains {
    nodes: Arena<BlockId, Node>,
    /// The node that stands for the continuation.
    end: BlockId,
    /// How many nodes there are to place.
    count: usize,
}

/// The ends of two chains as they were before they were linked.
type Undo = [(BlockId, Node); 4];

impl Chains {
    fn link(&mut self, from: BlockId, to: BlockId) -> Option<Undo> {
        let (head, tail) = (self.nodes[from].other_end, self.nodes[to].other_end);
        let length = self.nodes[from].length + self.nodes[to].length;
        let shuts_others_out = head == Function::ENTRY && tail == self.end && length < self.count;
        if self.nodes[to].has_previous || head == to || shuts_others_out {
            return None;
        }
        let undo = [from, to, head, tail].map(|id| (id, self.nodes[id]));
        self.nodes[from].next = Some(to);
        self.nodes[to].has_previous = true;
        (self.nodes[head].other_end, self.nodes[head].length) = (tail, length);
        (self.nodes[tail].other_end, self.nodes[tail].length) = (head, length);
        Some(undo)
    }

    /// Returns the nodes as the best links leave them, if those gain more than `best`.
    fn search(&mut self, choices: &[Choice], mut best: f64) -> Option<Arena<BlockId, Node>> {
        let mut bounds = vec![0.0; choices.len() + 1];
        for (index, choice) in choices.iter().enumerate().rev() {
            bounds[index] = bounds[index + 1] + choice.links[0].map_or(0.0, |(_, gain)| gain);
        }
        let mut found = None;
        // For each choice made: the option taken, of which the third is no link; the gain before it; how to undo it.
        let mut path: Vec<(usize, f64, Option<Undo>)> = Vec::with_capacity(choices.len());
        let (mut option, mut gain) = (0, 0.0);
        let mut budget = BUDGET + 3 * choices.len();
        while budget > 0 {
            budget -= 1;
            let is_promising = option < 3 && gain + bounds[path.len()] > best + EPSILON;
            if let Some(choice) = choices.get(path.len()).filter(|_| is_promising) {
                let link = choice.links.get(option).copied().flatten();
                let undo = link.and_then(|(to, _)| self.link(choice.from, to));
                if option < 2 && undo.is_none() {
                    option += 1;
                    continue;
                }
                path.push((option, gain, undo));
                (option, gain) = (0, gain + link.map_or(0.0, |(_, gain)| gain));
                continue;
            }
            if is_promising {
                (best, found) = (gain, Some(self.nodes.clone()));
                budget = budget.saturating_sub(self.count / 16);
            }
            let Some((taken, before, undo)) = path.pop() else { break };
            undo.into_iter().flatten().for_each(|(id, node)| self.nodes[id] = node);
            (option, gain) = (taken + 1, before);
        }
        found
    }
}

pub fn run(function: &mut Function, context: &Context) {
    if function.keeps_order || function.blocks[Function::ENTRY].next.is_none() {
        return;
    }
    let order: Vec<_> = function.list().collect();
    let end = function.blocks.next_id();
    let mut current = 0.0;
    let mut choices = Vec::with_capacity(order.len());
    for &from in
        order.iter().filter(|&&id| matches!(function.blocks[id].end, Terminator::Jump(..) | Terminator::Branch { .. }))
    {
        let block = &function.blocks[from];
        let unlinked = cost(block, None);
        current += unlinked - cost(block, lower::follower(function, from, context.trailer));
        let mut links = block.end.goals().filter_map(|goal| {
            let to = if goal == Goal::Continue && context.trailer == 0 { end } else { goal.block()? };
            Some((to, unlinked - cost(block, Some(goal))))
                .filter(|&(to, gain)| gain > 0.0 && to != Function::ENTRY && to != from)
        });
        let links = match [links.next(), links.next()] {
            [Some(first), Some(second)] if second.1 >= first.1 => [Some(second), Some(first)],
            links => links,
        };
        choices.extend(links[0].map(|_| Choice { from, links }));
    }
    let best_gain = |choice: &Choice| choice.links[0].map_or(0.0, |(_, gain)| gain);
    choices.sort_by(|a, b| best_gain(b).total_cmp(&best_gain(a)));
    let nodes = (0..=end.index())
        .map(|id| Node { next: None, has_previous: false, other_end: BlockId::new(id), length: 1 })
        .collect();
    // The compiler's order stays unless another is better.
    let Some(nodes) = Chains { nodes, end, count: order.len() + 1 }.search(&choices, current) else { return };
    let mut heads: Vec<_> = order.into_iter().filter(|&id| !nodes[id].has_previous).collect();
    heads.sort_by_key(|&head| (head != Function::ENTRY, nodes[head].other_end == end, !function.blocks[head].is_hot));
    let chains = heads.into_iter().flat_map(|head| std::iter::successors(Some(head), |&id| nodes[id].next));
    function.relink(&chains.filter(|&id| id != end).collect::<Vec<_>>());
}
