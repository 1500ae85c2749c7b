//! Orders the blocks so that as few jumps as possible are taken, and then so that the jumps take few bytes.
//!
//! ```text
//!     jne B                    je  A
//! A:  (rarely run)       B:    ...
//! B:  ...           =>         ...
//!                        A:    (rarely run)
//!                              jmp B
//! ```
//!
//! Every edge is explicit, and the writer adds a jump wherever a block cannot fall through, so any order has the same
//! meaning, provided that the entry is first and that a block which must fall through does.
//!
//! A *link* lets a block fall through to one of its destinations, which saves a known number of taken jumps. Linked
//! blocks form *chains*. The best order is the set of links with the greatest gain, with the entry first and the
//! continuation last. If any block of the hot part is not on the chain from the entry to the continuation, that chain
//! must break somewhere to make room for it.
//!
//! The search is a depth-first branch and bound that tries the best link first. Its first descent gives the greedy
//! order, and the rest has a fixed budget. That finds the best links of a small stencil, and takes linear time, apart
//! from a sort, on a large one. The chains are then put in order by a heuristic.

use super::size::Measure;
use crate::stencil::{Block, BlockId, Destination, Ending, Stencil, Terminator, follower};
use crate::support::arena::{Arena, Id};

/// The cost of a short jump's bytes, in the unit of one taken jump for each run of the stencil.
const JUMP_COST: f64 = 0.22;
/// What executing a jump instruction costs on top of its being taken. It breaks ties between orders that take equally
/// many jumps.
const RUN_COST: f64 = 1e-5;
/// A gain below this is a rounding error.
const EPSILON: f64 = 1e-12;
/// The gain of a link from a block that must fall through. It exceeds any other, so the search takes that link first
/// and never gives it up.
const FALL_THROUGH_GAIN: f64 = 1e3;
/// How much a jump's bytes count in the cold section, where they rarely take room in the cache, against the hot part.
const COLD_BYTES_WEIGHT: f64 = 0.1;
/// The steps that one search may take beyond its first descent. This bounds the time.
const BUDGET: usize = 3000;
/// The steps that are charged, for each block, when a complete order is built and measured.
const MEASURING_STEPS: usize = 2;
/// A block's options in the search: its better link, its other link, and no link.
const OPTION_COUNT: usize = 3;
/// The index of the option that links a block to nothing.
const NO_LINK: usize = 2;
/// How often the search may run. One that uses up its budget starts again from the order that it found, which lets it
/// prune more.
const MAX_SEARCHES: usize = 4;
/// The most chains, after the first, that [`OrderSearch::shuffle`] moves. It measures a quadratic number of orders.
const MAX_SHUFFLED: usize = 8;

/// How much better one way to end a block is than another.
#[derive(Clone, Copy, Default)]
struct Gain {
    /// The taken jumps that are saved in each run of the stencil.
    time: f64,
    /// `time` plus the worth of the bytes that are saved.
    total: f64,
}

/// What a block gains by falling through to `follower`, compared with falling through to nothing.
fn gain(block: &Block, follower: Option<Destination>) -> Gain {
    let [without, with] = [None, follower].map(|follower| {
        let ending = Ending::of(block, follower);
        let branching = ending.branching(block);
        let jumps = f64::from(u8::from(ending.jump.is_some()));
        let time = block.frequency * (branching + jumps * (1.0 - branching) * (1.0 + RUN_COST))
            + if block.must_fall_through { jumps * FALL_THROUGH_GAIN } else { 0.0 };
        Gain {
            time,
            total: time + jumps * if block.is_in_cold_section { COLD_BYTES_WEIGHT * JUMP_COST } else { JUMP_COST },
        }
    });
    Gain { time: without.time - with.time, total: without.total - with.total }
}

/// A block and its possible links, each with its gain, the better one first.
struct LinkChoice {
    from: BlockId,
    links: [Option<(BlockId, Gain)>; 2],
}

impl LinkChoice {
    fn best(&self) -> f64 {
        self.links[0].map_or(0.0, |(_, gain)| gain.total)
    }
}

/// A block's place in the chains that are linked so far.
#[derive(Clone, Copy)]
struct ChainNode {
    next: Option<BlockId>,
    has_previous: bool,
    /// For a block at either end of a chain, the block at the other end. `length`, too, is valid only at the ends.
    other_end: BlockId,
    length: usize,
}

/// The ends of two chains as they were before they were linked.
type Undo = [(BlockId, ChainNode); 4];

struct OrderSearch<'f> {
    stencil: &'f Stencil,
    /// The blocks in their order before this search, which for the first search is the compiler's.
    blocks: Vec<BlockId>,
    nodes: Arena<BlockId, ChainNode>,
    /// How many of `blocks` are not in the cold section.
    inline_count: usize,
    /// The node that stands for the continuation.
    end: BlockId,
    /// Measures the jumps' sizes. `None` if they are the same in every order.
    measure: Option<Measure<'f>>,
    /// The steps that are left.
    budget: usize,
}

impl OrderSearch<'_> {
    /// Makes `from` fall through to `to`. Returns `None`, and changes nothing, if a block falls through to `to`
    /// already, or if the link would close a cycle, or would join the entry to the continuation and leave out a block
    /// of the hot part.
    fn link(&mut self, from: BlockId, to: BlockId) -> Option<Undo> {
        let (head, tail) = (self.nodes[from].other_end, self.nodes[to].other_end);
        let length = self.nodes[from].length + self.nodes[to].length;
        // `length` counts the end node too, so a chain of all inline blocks is one longer than `inline_count`.
        let shuts_others_out = head == Stencil::ENTRY && tail == self.end && length <= self.inline_count;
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

    /// The chains as they are linked now, end to end. The entry's comes first, and the cold section's come last. The one
    /// that falls into the continuation ends the hot part. Among the rest, chains that can reach the continuation come
    /// first, and otherwise the compiler's order stays.
    fn order(&self) -> Vec<BlockId> {
        let mut heads: Vec<_> = self.blocks.iter().copied().filter(|&id| !self.nodes[id].has_previous).collect();
        heads.sort_by_key(|&head| {
            (
                head != Stencil::ENTRY,
                self.stencil.blocks[head].is_in_cold_section,
                self.nodes[head].other_end == self.end,
                !self.stencil.blocks[head].is_hot,
            )
        });
        heads
            .into_iter()
            .flat_map(|head| std::iter::successors(Some(head), |&id| self.nodes[id].next))
            .filter(|&id| id != self.end)
            .collect()
    }

    /// The cost of the extra bytes that long jumps take in this order.
    fn long_jumps_cost(&mut self, order: &[BlockId]) -> f64 {
        self.measure.as_mut().map_or(0.0, |measure| JUMP_COST * measure.growth(&order[..self.inline_count]))
    }

    /// For each index, an upper bound on what the choices from that index on can gain. It uses the fact that a block
    /// has at most one link out and one link in.
    fn bounds(&self, choices: &[LinkChoice]) -> Vec<f64> {
        let mut bounds = vec![0.0; choices.len() + 1];
        let mut best_in = Arena::<BlockId, f64>::filled(0.0, self.nodes.len());
        let mut all_in = 0.0;
        for (index, choice) in choices.iter().enumerate().rev() {
            for &(to, gain) in choice.links.iter().flatten() {
                all_in += (gain.total - best_in[to]).max(0.0);
                best_in[to] = best_in[to].max(gain.total);
            }
            bounds[index] = (bounds[index + 1] + choice.best()).min(all_in);
        }
        bounds
    }

    /// Searches for the order with the greatest total gain among those that take no more jumps than the present order,
    /// whose gain is `current`. `None` if it finds no better one within the budget.
    fn best(&mut self, choices: &[LinkChoice], current: Gain) -> Option<Vec<BlockId>> {
        let bounds = self.bounds(choices);
        let (mut best, mut found) = (current.total - self.long_jumps_cost(&self.blocks.clone()), None);
        // For each choice made so far: the option that was taken, the gain before it, and how to undo its link.
        let mut path: Vec<(usize, Gain, Option<Undo>)> = Vec::with_capacity(choices.len());
        let (mut option, mut gain) = (0, Gain::default());
        while self.budget > 0 {
            self.budget -= 1;
            let is_promising = option < OPTION_COUNT && gain.total + bounds[path.len()] > best + EPSILON;
            if is_promising && let Some(choice) = choices.get(path.len()) {
                let link = choice.links.get(option).copied().flatten();
                let undo = link.and_then(|(to, _)| self.link(choice.from, to));
                if option < NO_LINK && undo.is_none() {
                    option += 1;
                    continue;
                }
                path.push((option, gain, undo));
                let linked = link.map_or(Gain::default(), |(_, gain)| gain);
                (option, gain) = (0, Gain { time: gain.time + linked.time, total: gain.total + linked.total });
                continue;
            }
            if is_promising && gain.time >= current.time - EPSILON {
                let order = self.order();
                let total = gain.total - self.long_jumps_cost(&order);
                self.budget = self.budget.saturating_sub(MEASURING_STEPS * order.len());
                if total > best + EPSILON {
                    (best, found) = (total, Some(order));
                }
            }
            let Some((taken, before, undo)) = path.pop() else { break };
            undo.into_iter().flatten().for_each(|(id, node)| self.nodes[id] = node);
            (option, gain) = (taken + 1, before);
        }
        found
    }

    /// Moves up to [`MAX_SHUFFLED`] chains, never the first or the last, to the places where the fewest jumps are long.
    fn shuffle(&mut self, order: &mut [BlockId]) {
        let (stencil, Some(measure)) = (self.stencil, &mut self.measure) else { return };
        let falls_through = |&from: &BlockId, &to: &BlockId| {
            stencil.blocks[from].end.destinations().any(|destination| destination == Destination::Block(to))
        };
        let mut chains: Vec<_> = order.chunk_by(falls_through).collect();
        let mut best = measure.growth(order);
        let places = 1..chains.len().min(MAX_SHUFFLED + 2) - 1;
        for (from, to) in places.clone().flat_map(|from| places.clone().map(move |to| (from, to))) {
            // Moving a chain back by one place is the same as moving its neighbour forward, which has been tried.
            if from != to && from != to + 1 && best > 0.0 {
                let mut tried = chains.clone();
                let moved = tried.remove(from);
                tried.insert(to, moved);
                let growth = measure.growth(&tried.concat());
                if growth < best {
                    (best, chains) = (growth, tried);
                }
            }
        }
        let shuffled = chains.concat();
        order.copy_from_slice(&shuffled);
    }
}

pub fn run(stencil: &mut Stencil) {
    if stencil.keeps_order || stencil.blocks[Stencil::ENTRY].next.is_none() {
        return;
    }
    _ = (0..MAX_SEARCHES).any(|_| reorder(stencil));
}

/// Searches once, and applies the best order that it finds. Returns true if another search would find nothing better.
fn reorder(stencil: &mut Stencil) -> bool {
    let blocks: Vec<_> = stencil.list().collect();
    let end = stencil.blocks.next_id();
    let mut current = Gain::default();
    let mut choices = Vec::with_capacity(blocks.len());
    for &from in
        blocks.iter().filter(|&&id| matches!(stencil.blocks[id].end, Terminator::Jump(..) | Terminator::Branch { .. }))
    {
        let block = &stencil.blocks[from];
        let now = gain(block, follower(stencil, from));
        current = Gain { time: current.time + now.time, total: current.total + now.total };
        let mut links =
            block.end.destinations().filter(|&destination| !stencil.crosses_sections(from, destination)).filter_map(
                |destination| {
                    let to = if destination == Destination::Continue && stencil.end_gap == 0 {
                        end
                    } else {
                        destination.block()?
                    };
                    Some((to, gain(block, Some(destination))))
                        .filter(|&(to, gain)| gain.total > 0.0 && to != Stencil::ENTRY && to != from)
                },
            );
        let links = match [links.next(), links.next()] {
            [Some(first), Some(second)] if second.1.total >= first.1.total => [Some(second), Some(first)],
            links => links,
        };
        choices.extend(links[0].map(|_| LinkChoice { from, links }));
    }
    choices.sort_by(|a, b| b.best().total_cmp(&a.best()));
    let mut search = OrderSearch {
        stencil,
        nodes: (0..=end.index())
            .map(|id| ChainNode { next: None, has_previous: false, other_end: BlockId::new(id), length: 1 })
            .collect(),
        end,
        measure: Measure::if_order_matters(stencil),
        inline_count: blocks.iter().filter(|&&id| !stencil.blocks[id].is_in_cold_section).count(),
        budget: BUDGET + OPTION_COUNT * blocks.len(),
        blocks,
    };
    // The present order stays unless another is better.
    let mut order = search.best(&choices, current).unwrap_or_else(|| search.blocks.clone());
    let inline_count = search.inline_count;
    search.shuffle(&mut order[..inline_count]);
    let is_settled = search.budget > 0 || order == search.blocks;
    stencil.relink(&order);
    is_settled
}
