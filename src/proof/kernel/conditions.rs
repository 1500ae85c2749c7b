//! The branch conditions that are known on each path.
//!
//! Paths share their early conditions, so all are kept in one tree. A path holds a node, and knows the conditions from
//! there up to the root. For lookups, a hash table holds the conditions of one node, the *focus*. Successive lookups are
//! nearly always on the same path or a neighbouring one, so moving the focus is cheap however long the paths are.

use rustc_hash::FxHashMap;

use crate::support::arena::{Arena, id};
use crate::value::term::Term;

id!(
    /// A set of conditions. The default is the empty set.
    Conditions
);

#[derive(Clone, Copy)]
struct ConditionNode {
    /// Its id is smaller than this node's.
    parent: Conditions,
    condition: Term,
    holds: bool,
    /// The newest term among this condition and those of the ancestors.
    newest: Term,
}

pub struct ConditionTree {
    nodes: Arena<Conditions, ConditionNode>,
    focus: Conditions,
    /// For each condition of the focus, its node. No condition occurs twice between a node and the root.
    in_focus: FxHashMap<Term, Conditions>,
}

impl Default for ConditionTree {
    fn default() -> Self {
        let root =
            ConditionNode { parent: Conditions::default(), condition: Term::ONE, holds: true, newest: Term::ONE };
        ConditionTree { nodes: Arena::from_iter([root]), focus: Conditions::default(), in_focus: FxHashMap::default() }
    }
}

impl ConditionTree {
    fn focus_on(&mut self, set: Conditions) {
        // Climb from both nodes to their common ancestor.
        let (mut old, mut new, mut entering) = (self.focus, set, Vec::new());
        while old != new {
            if old > new {
                self.in_focus.remove(&self.nodes[old].condition);
                old = self.nodes[old].parent;
            } else {
                entering.push((self.nodes[new].condition, new));
                new = self.nodes[new].parent;
            }
        }
        self.in_focus.extend(entering);
        self.focus = set;
    }

    /// Whether `condition` holds, if `set` says so either way.
    pub fn get(&mut self, set: Conditions, condition: Term) -> Option<bool> {
        self.focus_on(set);
        self.in_focus.get(&condition).map(|&node| self.nodes[node].holds)
    }

    /// `set` with one more condition. If it has that condition already, either way, it stays as it is: a smaller set only
    /// describes more configurations.
    pub fn with(&mut self, set: Conditions, condition: Term, holds: bool) -> Conditions {
        if self.get(set, condition).is_some() {
            return set;
        }
        self.nodes.push(ConditionNode { parent: set, condition, holds, newest: self.nodes[set].newest.max(condition) })
    }

    pub fn newest_term(&self, set: Conditions) -> Term {
        self.nodes[set].newest
    }

    /// The conditions that both sets have. That is `set` itself exactly if `other` has all of its conditions.
    pub fn intersection(&mut self, set: Conditions, other: Conditions) -> Conditions {
        if set == Conditions::default() || set == other {
            return set;
        }
        self.focus_on(other);
        let (mut ancestor, mut shared, mut has_all) = (set, Vec::new(), true);
        while ancestor != Conditions::default() {
            let node = self.nodes[ancestor];
            match self.in_focus.get(&node.condition) {
                Some(&found) if found == ancestor => break,
                Some(&found) if self.nodes[found].holds == node.holds => shared.push(node),
                _ => has_all = false,
            }
            ancestor = node.parent;
        }
        if has_all {
            return set;
        }
        shared.iter().rfold(ancestor, |common, node| self.with(common, node.condition, node.holds))
    }
}
