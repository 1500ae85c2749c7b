//! Directed graphs, and the walks that blocks of assembly and blocks of IR share. None of them recurses.

use std::marker::PhantomData;
use std::ops::Range;

use crate::arena::{Arena, Id};

pub struct Graph<I> {
    /// Where each node's successors start in `edges`, and then where the last node's end.
    starts: Vec<u32>,
    edges: Vec<I>,
    id: PhantomData<I>,
}

impl<I: Id> Graph<I> {
    /// `successors` appends those of one node.
    pub fn new(count: usize, mut successors: impl FnMut(I, &mut Vec<I>)) -> Self {
        let mut graph =
            Graph { starts: Vec::with_capacity(count + 1), edges: Vec::with_capacity(2 * count), id: PhantomData };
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
        Graph { starts, edges, id: PhantomData }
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

    /// The dominator tree of the nodes that `root` reaches.
    pub fn dominators(&self, root: I) -> Dominators<I> {
        let order = self.postorder([root]);
        let mut rank = Arena::<I, usize>::filled(0, self.count());
        order.iter().enumerate().for_each(|(index, &node)| rank[node] = index);
        // An edge back to a dominator changes nothing, and climbing from each takes quadratic time in nested loops.
        let forward = Graph::new(self.count(), |from, successors| {
            successors.extend(self.successors(from).iter().filter(|&&to| rank[to] < rank[from]))
        });
        let tree = forward.dominators_in(root, &order, &rank);
        let is_reducible = order
            .iter()
            .all(|&from| self.successors(from).iter().all(|&to| rank[to] < rank[from] || tree.dominates(to, from)));
        if is_reducible { tree } else { self.dominators_in(root, &order, &rank) }
    }

    /// `order` is a postorder from `root`, and `rank` each node's place in it.
    fn dominators_in(&self, root: I, order: &[I], rank: &Arena<I, usize>) -> Dominators<I> {
        let predecessors = self.reversed();
        let mut parents = Arena::<I, Option<I>>::filled(None, self.count());
        parents[root] = Some(root);
        let improve = |parents: &mut Arena<I, Option<I>>, node: I| {
            // Latest first, so that each climb starts where the last one stopped.
            let mut known: Vec<I> =
                predecessors.successors(node).iter().copied().filter(|&from| parents[from].is_some()).collect();
            known.sort_by_key(|&from| rank[from]);
            let common = known.into_iter().reduce(|mut a, mut b| {
                while rank[a] != rank[b] {
                    let lower = if rank[a] < rank[b] { &mut a } else { &mut b };
                    *lower = parents[*lower].expect("a known node's ancestors are known");
                }
                a
            });
            std::mem::replace(&mut parents[node], common).map(I::index) != common.map(I::index)
        };
        // Two sweeps are enough, unless a loop has several entries.
        while order.iter().rev().skip(1).filter(|&&node| improve(&mut parents, node)).count() > 0 {}
        parents[root] = None;
        // Each subtree gets a run of numbers, and its root the first of them.
        let mut sizes = Arena::<I, u32>::filled(0, self.count());
        for &node in order {
            sizes[node] += 1;
            parents[node].into_iter().for_each(|parent| sizes[parent] += sizes[node]);
        }
        let mut spans = Arena::<I, Range<u32>>::filled(0..0, self.count());
        let mut used = Arena::<I, u32>::filled(1, self.count());
        for &node in order.iter().rev() {
            let start = parents[node].map_or(0, |parent| spans[parent].start + used[parent]);
            parents[node].into_iter().for_each(|parent| used[parent] += sizes[node]);
            spans[node] = start..start + sizes[node];
        }
        Dominators { spans }
    }

    /// The loops that `root` reaches. A cycle that can be entered at several nodes is none.
    pub fn loops(&self, root: I) -> Loops<I> {
        let (dominators, predecessors, order) = (self.dominators(root), self.reversed(), self.postorder([root]));
        let mut headers = Arena::<I, Option<I>>::filled(None, self.count());
        let mut parents = headers.clone();
        // Inner loops come first. A finished one is from then on a single node of the next.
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

pub struct Loops<I> {
    headers: Arena<I, Option<I>>,
    /// How many loops are around each node.
    depths: Arena<I, u32>,
}

impl<I: Id> Loops<I> {
    /// The node where each trip of the innermost loop around `node` starts.
    pub fn header(&self, node: I) -> Option<I> {
        self.headers[node]
    }

    /// Whether an edge leaves the innermost loop around its start.
    pub fn is_exit(&self, from: I, to: I) -> bool {
        let is = |node: Option<I>, other: I| node.is_some_and(|node| node.index() == other.index());
        let enters_another = is(self.headers[to], to) && !is(self.headers[from], to);
        self.depths[to] - u32::from(enters_another) < self.depths[from]
    }
}

pub struct Dominators<I> {
    spans: Arena<I, Range<u32>>,
}

impl<I: Id> Dominators<I> {
    /// Whether every path from the root to `node` passes `dominator`. That holds of any node that no path reaches.
    pub fn dominates(&self, dominator: I, node: I) -> bool {
        self.spans[node].is_empty() || self.spans[dominator].contains(&self.spans[node].start)
    }
}
