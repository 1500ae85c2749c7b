//! Orders the blocks so that as few jumps as possible are taken.
//!
//! A block may run into one of its goals, which saves a known number of taken jumps. The best order is the heaviest set
//! of such links that makes chains, with the entry first and the continuation last. So if there is any block off the
//! chain from one to the other, that chain must break somewhere to let it in.
//!
//! The search is depth-first, best link first, and prunes by a bound. Its first descent is the greedy order, and what
//! follows has a fixed budget. That solves a small function exactly, and keeps a large one's time linear but for a sort.

use super::size::Measure;
use crate::stencil::{Block, BlockId, Destination, Ending, Stencil, Terminator, follower};
use crate::support::arena::{Arena, Id};

/// What the bytes of a near jump are worth, in taken jumps for each run.
const JUMP_COST: f64 = 0.22;
/// What running a jump costs besides its being taken. It decides between orders that take equally many.
const RUN_COST: f64 = 1e-5;
/// A smaller gain is rounding.
const EPSILON: f64 = 1e-12;
/// More than any other link gains, so that the search takes it first and never gives it up.
const FALL_THROUGH_GAIN: f64 = 1e3;
const BUDGET: usize = 3000;
/// A search that spends its budget starts again from the order that it found, which prunes more.
const MAX_SEARCHES: usize = 4;
/// With more chains than this between the first and the last, their order is not searched.
const MAX_SHUFFLED: usize = 8;

/// How much better one way to end a block is than another.
#[derive(Clone, Copy, Default)]
struct Gain {
    /// In jumps taken for each run.
    time: f64,
    /// With the bytes that it saves counted too.
    total: f64,
}

/// What a block gains by running into `follower`.
fn gain(block: &Block, follower: Option<Destination>) -> Gain {
    let [without, with] = [None, follower].map(|follower| {
        let ending = Ending::of(block, follower);
        let branching = ending.branching(block);
        let jumps = f64::from(u8::from(ending.jump.is_some()));
        let time = block.frequency * (branching + jumps * (1.0 - branching) * (1.0 + RUN_COST))
            + if block.must_fall_through { jumps * FALL_THROUGH_GAIN } else { 0.0 };
        Gain { time, total: time + jumps * if block.is_in_cold_section { 0.1 * JUMP_COST } else { JUMP_COST } }
    });
    Gain { time: without.time - with.time, total: without.total - with.total }
}

/// A block, and what it gains by running into each of its goals, best first.
struct Choice {
    from: BlockId,
    links: [Option<(BlockId, Gain)>; 2],
}

impl Choice {
    fn best(&self) -> f64 {
        self.links[0].map_or(0.0, |(_, gain)| gain.total)
    }
}

#[derive(Clone, Copy)]
struct Node {
    next: Option<BlockId>,
    has_previous: bool,
    /// For a block at either end of a chain, the one at the other end, and the chain's length.
    other_end: BlockId,
    length: usize,
}

/// The ends of two chains as they were before they were linked.
type Undo = [(BlockId, Node); 4];

struct Search<'f> {
    stencil: &'f Stencil,
    /// The blocks in the compiler's order.
    blocks: Vec<BlockId>,
    nodes: Arena<BlockId, Node>,
    /// How many of them are not in the cold section.
    inline_count: usize,
    /// The node that stands for the continuation.
    end: BlockId,
    /// Present if the order decides how long the jumps are.
    measure: Option<Measure<'f>>,
    budget: usize,
}

impl Search<'_> {
    fn link(&mut self, from: BlockId, to: BlockId) -> Option<Undo> {
        let (head, tail) = (self.nodes[from].other_end, self.nodes[to].other_end);
        let length = self.nodes[from].length + self.nodes[to].length;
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

    /// The chains as they are linked now, end to end: hot ones before cold ones, and otherwise in the compiler's order.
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

    /// What the order loses because some of its jumps are far.
    fn far_cost(&mut self, order: &[BlockId]) -> f64 {
        self.measure.as_mut().map_or(0.0, |measure| JUMP_COST * measure.growth(&order[..self.inline_count]))
    }

    /// The most that the choices from each one on can gain. A block has one link out, and one link in.
    fn bounds(&self, choices: &[Choice]) -> Vec<f64> {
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

    /// Finds the order that gains most, if one gains more than `current` without taking more jumps.
    fn best(&mut self, choices: &[Choice], current: Gain) -> Option<Vec<BlockId>> {
        let bounds = self.bounds(choices);
        let (mut best, mut found) = (current.total - self.far_cost(&self.blocks.clone()), None);
        // For each choice made: the option taken, of which the third is no link; the gain before it; how to undo it.
        let mut path: Vec<(usize, Gain, Option<Undo>)> = Vec::with_capacity(choices.len());
        let (mut option, mut gain) = (0, Gain::default());
        while self.budget > 0 {
            self.budget -= 1;
            let is_promising = option < 3 && gain.total + bounds[path.len()] > best + EPSILON;
            if let Some(choice) = choices.get(path.len()).filter(|_| is_promising) {
                let link = choice.links.get(option).copied().flatten();
                let undo = link.and_then(|(to, _)| self.link(choice.from, to));
                if option < 2 && undo.is_none() {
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
                let total = gain.total - self.far_cost(&order);
                self.budget = self.budget.saturating_sub(2 * order.len());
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

    /// Moves each chain but the first and the last to the place where the fewest jumps are far.
    fn shuffle(&mut self, order: &mut [BlockId]) {
        let (stencil, Some(measure)) = (self.stencil, &mut self.measure) else { return };
        let runs_into = |&from: &BlockId, &to: &BlockId| {
            stencil.blocks[from].end.destinations().any(|destination| destination == Destination::Block(to))
        };
        let mut chains: Vec<_> = order.chunk_by(runs_into).collect();
        let mut best = measure.growth(order);
        let places = 1..chains.len().min(MAX_SHUFFLED + 2) - 1;
        for (from, to) in places.clone().flat_map(|from| places.clone().map(move |to| (from, to))) {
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

/// Returns whether another search would find nothing better.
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
        choices.extend(links[0].map(|_| Choice { from, links }));
    }
    choices.sort_by(|a, b| b.best().total_cmp(&a.best()));
    let mut search = Search {
        stencil,
        nodes: (0..=end.index())
            .map(|id| Node { next: None, has_previous: false, other_end: BlockId::new(id), length: 1 })
            .collect(),
        end,
        measure: Measure::if_order_matters(stencil),
        inline_count: blocks.iter().filter(|&&id| !stencil.blocks[id].is_in_cold_section).count(),
        budget: BUDGET + 3 * blocks.len(),
        blocks,
    };
    // The compiler's order stays unless another is better.
    let mut order = search.best(&choices, current).unwrap_or_else(|| search.blocks.clone());
    let inline_count = search.inline_count;
    search.shuffle(&mut order[..inline_count]);
    let is_settled = search.budget > 0 || order == search.blocks;
    stencil.relink(&order);
    is_settled
}
