//! The natural loops of a graph, and how they nest.

use crate::support::arena::{Arena, Id};
use crate::support::graph::Graph;

pub struct Loops<I> {
    headers: Arena<I, Option<I>>,
    /// How many loops are around each node.
    depths: Arena<I, u32>,
}

impl<I: Id> Loops<I> {
    /// The header of the innermost loop that contains `node`. `None` outside all loops.
    pub fn header(&self, node: I) -> Option<I> {
        self.headers[node]
    }

    /// Whether the edge from `from` to `to` leaves the innermost loop that contains `from`.
    pub fn is_exit(&self, from: I, to: I) -> bool {
        let is = |node: Option<I>, other: I| node.is_some_and(|node| node.index() == other.index());
        let enters_another = is(self.headers[to], to) && !is(self.headers[from], to);
        self.depths[to] - u32::from(enters_another) < self.depths[from]
    }
}

impl<I: Id> Graph<I> {
    /// The natural loops that are reachable from `root`. A cycle with several entries does not count as a loop.
    pub fn loops(&self, root: I) -> Loops<I> {
        let (dominators, predecessors, order) = (self.dominators(root), self.reversed(), self.postorder([root]));
        let mut headers = Arena::<I, Option<I>>::filled(None, self.count());
        let mut parents = headers.clone();
        // Postorder visits inner loops first. `outermost` is a union-find that collapses each finished loop into its
        // header.
        let mut outermost: Arena<I, I> = (0..self.count()).map(I::new).collect();
        for &header in &order {
            let is_inside = |from: &&I| dominators.dominates(header, **from);
            let mut pending: Vec<I> = predecessors.successors(header).iter().filter(is_inside).copied().collect();
            while let Some(mut node) = pending.pop() {
                headers[header] = Some(header);
                while outermost[node].index() != node.index() {
                    outermost[node] = outermost[outermost[node]];
                    node = outermost[node];
                }
                if node.index() != header.index() {
                    (outermost[node], parents[node]) = (header, Some(header));
                    headers[node].get_or_insert(header);
                    pending.extend(predecessors.successors(node));
                }
            }
        }
        let mut depths = Arena::<I, u32>::filled(0, self.count());
        for &node in order.iter().rev() {
            let is_header = headers[node].is_some_and(|header| header.index() == node.index());
            depths[node] = parents[node].map_or(0, |parent| depths[parent]) + u32::from(is_header);
        }
        Loops { headers, depths }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    crate::support::arena::id!(Node);

    #[test]
    fn loops_nest_and_a_cycle_with_two_entries_is_none() {
        let edges: [&[usize]; 8] = [&[1], &[2, 5], &[3], &[2, 4], &[1], &[6, 7], &[7], &[6]];
        let graph =
            Graph::new(edges.len(), |from: Node, to| to.extend(edges[from.index()].iter().map(|&it| Node::new(it))));
        let (loops, nodes) = (graph.loops(Node::new(0)), || (0..edges.len()).map(Node::new));
        let headers: Vec<_> = nodes().map(|node| loops.header(node).map(Id::index)).collect();
        assert_eq!(headers, [None, Some(1), Some(2), Some(2), Some(1), None, None, None]);
        let all = nodes().flat_map(|from| graph.successors(from).iter().map(move |&to| (from, to)));
        let exits: Vec<_> =
            all.filter(|&(from, to)| loops.is_exit(from, to)).map(|it| (it.0.index(), it.1.index())).collect();
        assert_eq!(exits, [(1, 5), (3, 4)]);
    }
}
