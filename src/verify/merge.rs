//! Merges the paths that reach one pair of places into one state that covers them all.
//!
//! A value that all paths agree on keeps its term. The others get variables, one for each class of values that are
//! equal on every path so far. A later path either fits that state, or splits a class or gives up a term. Neither is
//! ever undone, so a state changes at most twice for each of its values, and a loop is proved for any number of trips.

use rustc_hash::FxHashMap;

use crate::term::{Term, Terms};

pub struct State {
    pub terms: Vec<Term>,
    /// Whether each term is a variable that this state made.
    is_own: Vec<bool>,
}

impl State {
    pub fn new(terms: Vec<Term>) -> State {
        State { is_own: vec![false; terms.len()], terms }
    }

    /// Widens the state to cover a path that arrives with these terms, each with the bits that its type has. Returns
    /// whether it had to.
    pub fn cover(&mut self, arriving: &[(Term, u64)], terms: &mut Terms) -> bool {
        let mut classes = FxHashMap::<(Term, Term), (u64, Option<Term>)>::default();
        let differs = |state: &State, index: usize| state.is_own[index] || state.terms[index] != arriving[index].0;
        for index in (0..arriving.len()).filter(|&index| differs(self, index)) {
            classes.entry((self.terms[index], arriving[index].0)).or_insert((u64::MAX, None)).0 &= arriving[index].1;
        }
        let mut claimed = rustc_hash::FxHashSet::default();
        let mut has_changed = false;
        for (index, &(new, _)) in arriving.iter().enumerate() {
            if !differs(self, index) {
                continue;
            }
            let old = self.terms[index];
            let (ones, variable) = classes.get_mut(&(old, new)).expect("counted above");
            self.terms[index] = *variable.get_or_insert_with(|| {
                // The first part of a class keeps its variable, if that can hold what arrives.
                let fits = (terms.ones(new) & *ones) & !terms.ones(old) == 0;
                if self.is_own[index] && fits && claimed.insert(old) { old } else { terms.variable(*ones) }
            });
            has_changed |= self.terms[index] != old;
            self.is_own[index] = true;
        }
        has_changed
    }
}
