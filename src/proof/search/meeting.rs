//! Generalizes the states of the paths that reach one pair of positions into one state that all of them entail.
//!
//! A value on which all paths agree keeps its term. The others get variables, one for each class of values that are equal
//! on every path so far. A later path either fits that state, or splits a class, gives up a term or drops a condition. None
//! of that is ever undone, so a state changes only finitely often, and a loop is proved for any number of trips.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::proof::kernel::{Evaluator, Location, State};
use crate::value::term::Term;

/// A candidate for a cut point.
pub struct Generalization {
    pub state: State,
    /// The terms from this one on are variables that stand for a class.
    pub first_variable: Term,
}

impl Generalization {
    pub fn of(state: &State, evaluator: &Evaluator) -> Self {
        Generalization { state: state.clone(), first_variable: evaluator.terms().next_id() }
    }

    /// Widens it to cover another state at the same positions.
    pub fn cover(&mut self, other: &State, evaluator: &mut Evaluator) {
        self.state.conditions = evaluator.common_conditions(self.state.conditions, other.conditions);
        let content = |location: Location| other.contents.iter().find(|known| known.0 == location).map(|known| known.1);

        // Each of its terms, the other state's term in the same place, and the bits of that place's type.
        let mut places = Vec::new();
        for (side, cursor) in self.state.cursors.iter_mut().enumerate() {
            let types = &evaluator.claim().functions[side].types;
            let masks = evaluator.block(side, cursor).values().map(|value| types[value].mask());
            let arriving = other.cursors[side].terms.iter().copied();
            places.extend(cursor.terms.iter_mut().zip(arriving).zip(masks).map(|((own, new), mask)| (own, new, mask)));
        }
        for (location, own) in &mut self.state.contents {
            let mask = location.ty().mask();
            places.push((own, content(*location).unwrap_or_else(|| evaluator.variable(mask)), mask));
        }
        let first_variable = self.first_variable;
        places.retain(|(own, new, _)| **own >= first_variable || **own != *new);

        let mut classes = FxHashMap::<(Term, Term), (u64, Option<Term>)>::default();
        for (own, new, mask) in &places {
            classes.entry((**own, *new)).or_insert((u64::MAX, None)).0 &= mask;
        }
        let mut reused = FxHashSet::default();
        for (own, new, _) in places {
            let old = *own;
            let (mask, variable) = classes.get_mut(&(old, new)).expect("entered above");
            *own = *variable.get_or_insert_with(|| {
                // The first part of a class keeps its variable. Later meetings may have kept terms that are built on it.
                let can_reuse = old >= first_variable
                    && evaluator.terms().possible_ones(new) & !evaluator.terms().possible_ones(old) == 0;
                if can_reuse && reused.insert(old) {
                    old
                } else {
                    evaluator
                        .variable(*mask | evaluator.terms().possible_ones(new) | evaluator.terms().possible_ones(old))
                }
            });
        }
    }
}
