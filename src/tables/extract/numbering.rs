//! Numbers for hosts, constants and steps.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Numbers distinct values in order of first appearance.
pub struct Numbering<T> {
    pub list: Vec<T>,
    numbers: FxHashMap<T, usize>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Numbering { list: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    pub fn find(&self, value: &T) -> Option<usize> {
        self.numbers.get(value).copied()
    }

    pub fn number(&mut self, value: T) -> usize {
        *self.numbers.entry(value).or_insert_with_key(|value| {
            self.list.push(value.clone());
            self.list.len() - 1
        })
    }
}
