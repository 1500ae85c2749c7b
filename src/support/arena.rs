//! Vectors indexed by typed ids, and a map for keys that are made of such ids.

use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};

use rustc_hash::FxHashMap;

pub trait Id: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $crate::support::arena::Id for $name {
            #[inline(always)]
            fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline(always)]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use id;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arena<I, T>(Vec<T>, PhantomData<I>);

impl<I: Id, T> Arena<I, T> {
    pub fn with_capacity(capacity: usize) -> Self {
        Arena(Vec::with_capacity(capacity), PhantomData)
    }

    pub fn filled(value: T, len: usize) -> Self
    where
        T: Clone,
    {
        Arena(vec![value; len], PhantomData)
    }

    pub fn next_id(&self) -> I {
        I::new(self.0.len())
    }

    pub fn push(&mut self, value: T) -> I {
        self.0.push(value);
        I::new(self.0.len() - 1)
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + use<I, T> {
        (0..self.0.len()).map(I::new)
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (I, &T)> {
        self.0.iter().enumerate().map(|(index, value)| (I::new(index), value))
    }
}

impl<I, T> Default for Arena<I, T> {
    fn default() -> Self {
        Arena(Vec::new(), PhantomData)
    }
}

impl<I, T> FromIterator<T> for Arena<I, T> {
    fn from_iter<Values: IntoIterator<Item = T>>(values: Values) -> Self {
        Arena(Vec::from_iter(values), PhantomData)
    }
}

impl<I, T> IntoIterator for Arena<I, T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<I: Id, T> Index<I> for Arena<I, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Arena<I, T> {
    #[inline(always)]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}

impl<I, T> Deref for Arena<I, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<I, T> DerefMut for Arena<I, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

/// A map that keeps each key near its *anchor*: the newest id that the key has in it.
///
/// Lookups mostly have recent anchors, so they stay in the processor's cache, where those of a large hash table would not. Only a
/// key without an anchor, or with a crowded one, is hashed.
pub struct NearMap<K, V> {
    /// For each anchor, how many entries it has, and the latest.
    anchors: Vec<(u32, u32)>,
    /// Each with the one before it at its anchor.
    entries: Vec<(K, V, u32)>,
    others: FxHashMap<K, V>,
}

const MAX_PER_ANCHOR: u32 = 8;

impl<K, V> Default for NearMap<K, V> {
    fn default() -> Self {
        NearMap { anchors: Vec::new(), entries: Vec::new(), others: FxHashMap::default() }
    }
}

impl<K: Eq + Hash, V> NearMap<K, V> {
    /// The entry of a key, or else whether its anchor has room for one.
    fn find(&self, anchor: Option<usize>, key: &K) -> Result<usize, bool> {
        let (count, mut entry) = self.anchors.get(anchor.ok_or(false)?).copied().unwrap_or_default();
        for _ in 0..count {
            if self.entries[entry as usize].0 == *key {
                return Ok(entry as usize);
            }
            entry = self.entries[entry as usize].2;
        }
        Err(count < MAX_PER_ANCHOR)
    }

    #[cfg(feature = "compare")]
    pub fn get(&self, anchor: Option<impl Id>, key: &K) -> Option<&V> {
        match self.find(anchor.map(Id::index), key) {
            Ok(entry) => Some(&self.entries[entry].1),
            Err(true) => None,
            Err(false) => self.others.get(key),
        }
    }

    pub fn get_or_insert(&mut self, anchor: Option<impl Id>, key: K, value: impl FnOnce() -> V) -> &mut V {
        let anchor = anchor.map(Id::index);
        let entry = match (self.find(anchor, &key), anchor) {
            (Ok(entry), _) => entry,
            (Err(true), Some(anchor)) => {
                self.anchors.resize(self.anchors.len().max((anchor + 1).next_power_of_two()), (0, 0));
                let ((count, previous), entry) = (self.anchors[anchor], self.entries.len());
                self.anchors[anchor] = (count + 1, entry as u32);
                self.entries.push((key, value(), previous));
                entry
            }
            _ => return self.others.entry(key).or_insert_with(value),
        };
        &mut self.entries[entry].1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    id!(Anchor);

    #[test]
    fn a_near_map_finds_each_key_however_crowded_its_anchor() {
        let anchor = |key: usize| (key > 10).then(|| Anchor::new(key.ilog2() as usize));
        let mut map = NearMap::default();
        for key in 0..100 {
            assert_eq!(map.get(anchor(key), &key), None);
            *map.get_or_insert(anchor(key), key, || key) += 1;
        }
        for key in 0..100 {
            assert_eq!(map.get(anchor(key), &key), Some(&(key + 1)));
            assert_eq!(*map.get_or_insert(anchor(key), key, || 0), key + 1);
        }
    }
}
