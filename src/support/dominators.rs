//! Which nodes of a graph dominate which.

use std::ops::Range;

use super::arena::{Arena, Id};
use super::graph::Graph;

pub struct Dominators<I> {
    spans: Arena<I, Range<u32>>,
}

impl<I: Id> Dominators<I> {
    /// Whether every path from the root to `node` passes `dominator`. That holds of any node that no path reaches.
    pub fn dominates(&self, dominator: I, node: I) -> bool {
        self.spans[node].is_empty() || self.spans[dominator].contains(&self.spans[node].start)
    }
}

impl<I: Id> Graph<I> {
    /// The nodes that `root` reaches, as a depth-first walk meets them, each with the place in that list of its parent.
    fn preorder(&self, root: I) -> Vec<(I, usize)> {
        let (mut order, mut pending) = (Vec::new(), vec![(root, 0)]);
        let mut seen = Arena::<I, bool>::filled(false, self.count());
        while let Some((node, parent)) = pending.pop() {
            if !std::mem::replace(&mut seen[node], true) {
                pending.extend(self.successors(node).iter().map(|&next| (next, order.len())));
                order.push((node, parent));
            }
        }
        order
    }

    /// For each node of a preorder, the place of its nearest dominator, by Lengauer and Tarjan's method. Climbing the
    /// tree from each predecessor is simpler, but takes quadratic time on nested loops and branches.
    fn nearest_dominators(&self, order: &[(I, usize)]) -> Vec<usize> {
        let (predecessors, mut places) = (self.reversed(), Arena::<I, Option<usize>>::filled(None, self.count()));
        order.iter().enumerate().for_each(|(place, &(node, _))| places[node] = Some(place));
        let mut forest = Forest {
            semidominators: (0..order.len()).collect(),
            links: order.iter().enumerate().map(|(place, &(_, parent))| (parent, place)).collect(),
            path: Vec::new(),
        };
        let (mut nearest, mut waiting) = (vec![0; order.len()], vec![Vec::new(); order.len()]);
        for (place, &(node, _)) in order.iter().enumerate().rev() {
            for below in std::mem::take(&mut waiting[place]) {
                let least = forest.least(below, place);
                nearest[below] = if forest.semidominators[least] < place { least } else { place };
            }
            for from in predecessors.successors(node).iter().filter_map(|&from| places[from]) {
                let least = if from > place { forest.least(from, place) } else { from };
                forest.semidominators[place] = forest.semidominators[place].min(forest.semidominators[least]);
            }
            waiting[forest.semidominators[place]].push(place);
        }
        for place in 1..order.len() {
            if nearest[place] != forest.semidominators[place] {
                nearest[place] = nearest[nearest[place]];
            }
        }
        nearest
    }

    /// The dominator tree of the nodes that `root` reaches.
    pub fn dominators(&self, root: I) -> Dominators<I> {
        let order = self.preorder(root);
        let parents = self.nearest_dominators(&order);
        // Each subtree gets a run of numbers, and its root the first of them.
        let mut sizes = vec![1; order.len()];
        (1..order.len()).rev().for_each(|place| sizes[parents[place]] += sizes[place]);
        let (mut spans, mut free) = (Arena::filled(0..0, self.count()), vec![0; order.len()]);
        for (place, &(node, _)) in order.iter().enumerate() {
            let start = free[parents[place]];
            free[parents[place]] += sizes[place];
            (spans[node], free[place]) = (start..start + sizes[place], start + 1);
        }
        Dominators { spans }
    }
}

/// The walk's tree, with shortcuts. Nodes go by their places in preorder.
struct Forest {
    semidominators: Vec<usize>,
    /// For each node an ancestor, and the node with the least semidominator on the way there, not counting that one.
    links: Vec<(usize, usize)>,
    path: Vec<usize>,
}

impl Forest {
    /// Of `node` and its ancestors that come after `limit`, the one with the least semidominator.
    fn least(&mut self, mut node: usize, limit: usize) -> usize {
        while self.links[node].0 > limit {
            self.path.push(node);
            node = self.links[node].0;
        }
        let (top, mut least) = self.links[node];
        for below in self.path.drain(..).rev() {
            least = std::cmp::min_by_key(self.links[below].1, least, |&node| self.semidominators[node]);
            self.links[below] = (top, least);
        }
        least
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    crate::support::arena::id!(Node);

    #[test]
    fn a_dominator_is_a_node_without_which_another_is_not_reached() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let count = random.usize(1..14);
            let graph = Graph::new(count, |_, successors| {
                successors.extend((0..random.usize(1..4)).map(|_| Node::new(random.usize(..count))))
            });
            let (root, nodes) = (Node::new(0), (0..count).map(Node::new));
            let tree = graph.dominators(root);
            for gone in nodes.clone() {
                let rest =
                    Graph::new(count, |from, to| to.extend(graph.successors(from).iter().filter(|&&it| it != gone)));
                let reached = rest.postorder(Some(root).filter(|&root| root != gone));
                assert!(nodes.clone().all(|node| tree.dominates(gone, node) != reached.contains(&node)));
            }
        }
    }
}
