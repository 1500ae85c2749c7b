//! Directed graphs, and the walks that blocks of assembly and blocks of IR share. None of them recurses.

use super::arena::{Arena, Id};

pub struct Graph<I> {
    /// Where each node's successors start in `edges`, and then where the last node's end.
    starts: Vec<u32>,
    edges: Vec<I>,
}

impl<I: Id> Graph<I> {
    /// `successors` appends those of one node.
    pub fn new(count: usize, mut successors: impl FnMut(I, &mut Vec<I>)) -> Self {
        let mut graph = Graph { starts: Vec::with_capacity(count + 1), edges: Vec::with_capacity(2 * count) };
        graph.starts.push(0);
        for node in 0..count {
            successors(I::new(node), &mut graph.edges);
            graph.starts.push(graph.edges.len() as u32);
        }
        graph
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn successors(&self, node: I) -> &[I] {
        &self.edges[self.starts[node.index()] as usize..self.starts[node.index() + 1] as usize]
    }

    /// The graph with each edge turned around.
    pub fn reversed(&self) -> Self {
        let mut starts = vec![0u32; self.count() + 1];
        self.edges.iter().for_each(|to| starts[to.index()] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut edges = self.edges.clone();
        for from in (0..self.count()).rev().map(I::new) {
            for to in self.successors(from) {
                starts[to.index()] -= 1;
                edges[starts[to.index()] as usize] = from;
            }
        }
        Graph { starts, edges }
    }

    /// The nodes that `roots` reach. Each comes after its successors, but for those that close a loop.
    pub fn postorder(&self, roots: impl IntoIterator<Item = I>) -> Vec<I> {
        let mut order = Vec::with_capacity(self.count());
        let mut seen = Arena::<I, bool>::filled(false, self.count());
        let mut stack = Vec::new();
        for root in roots {
            if !std::mem::replace(&mut seen[root], true) {
                stack.push((root, self.successors(root).iter()));
            }
            while let Some((node, rest)) = stack.last_mut() {
                match rest.next() {
                    Some(&next) if !std::mem::replace(&mut seen[next], true) => {
                        stack.push((next, self.successors(next).iter()))
                    }
                    Some(_) => {}
                    None => {
                        order.push(*node);
                        stack.pop();
                    }
                }
            }
        }
        order
    }

    /// Solves a data-flow problem. Visits each node of `order`, and again each successor of a node whose `visit`
    /// reports a change. It ends if the facts only ever move one way.
    pub fn propagate(&self, order: impl IntoIterator<Item = I>, mut visit: impl FnMut(I) -> bool) {
        let mut queue: std::collections::VecDeque<I> = order.into_iter().collect();
        let mut is_queued = Arena::<I, bool>::filled(false, self.count());
        queue.iter().for_each(|&node| is_queued[node] = true);
        while let Some(node) = queue.pop_front() {
            is_queued[node] = false;
            if visit(node) {
                queue.extend(
                    self.successors(node).iter().filter(|&&next| !std::mem::replace(&mut is_queued[next], true)),
                );
            }
        }
    }
}
