//! Gives the symbols of both files keys, which are equal where the symbols stand for the same thing.
//!
//! A mergeable constant is identified by its contents alone, so a compiler may number its constant pools as it likes. Any
//! other symbol is identified by its name. If the files define that name, the two definitions become a [`Subject`], which
//! must be shown equal too.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::Both;
use super::kernel::{Key, KeyInfo, KeyTable};
use super::objects::{Constant, Objects, constant};
use crate::asm::{Definition, SymbolId};
use crate::file::{ExtentId, File, Role};
use crate::support::arena::Arena;

/// What identifies a symbol. Symbols with equal meanings share a key.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Meaning<'p> {
    Undefined(&'p [u8]),
    Defined(&'p [u8]),
    Constant(Constant<'p>),
}

/// Two definitions that must be the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Function(Both<ExtentId>),
    Data(Both<SymbolId>),
}

pub struct KeyEntry<'p> {
    pub meaning: Meaning<'p>,
    pub role: Role,
    /// The first symbol that got the key, and its file.
    pub first: Option<(usize, SymbolId)>,
    subject: Option<Subject>,
}

pub struct Keys<'p, 'a> {
    pub files: Both<&'p File<'a>>,
    pub entries: Arena<Key, KeyEntry<'p>>,
    by_meaning: FxHashMap<Meaning<'p>, Key>,
    by_symbol: Both<Arena<SymbolId, Option<Key>>>,
    pub objects: Both<Objects<'p, 'a>>,
    named: Vec<Subject>,
}

impl<'p, 'a> Keys<'p, 'a> {
    pub fn new(files: Both<&'p File<'a>>) -> Self {
        let by_symbol = files.map(|file| Arena::filled(None, file.source.symbols.count()));
        Keys {
            files,
            entries: Arena::default(),
            by_meaning: FxHashMap::default(),
            by_symbol,
            objects: files.map(Objects::of),
            named: Vec::new(),
        }
    }

    /// The key of a symbol of one file. `None` stands for the GOT.
    pub fn of(&mut self, side: usize, symbol: Option<SymbolId>) -> Key {
        let key = symbol.and_then(|symbol| self.by_symbol[side][symbol]).unwrap_or_else(|| {
            let file = self.files[side];
            let meaning = symbol.map_or(Meaning::Undefined(b""), |symbol| self.meaning(side, symbol));
            let key = *self.by_meaning.entry(meaning).or_insert_with_key(|meaning| {
                let subject = if let Meaning::Defined(name) = meaning { subject(self.files, name) } else { None };
                let role = symbol.map_or(Role::None, |symbol| file.role(symbol));
                self.entries.push(KeyEntry {
                    meaning: meaning.clone(),
                    role,
                    first: symbol.map(|symbol| (side, symbol)),
                    subject,
                })
            });
            symbol.into_iter().for_each(|symbol| self.by_symbol[side][symbol] = Some(key));
            key
        });
        self.named.extend(self.entries[key].subject);
        key
    }

    /// The symbol's key, if [`Keys::of`] has already given it one.
    #[cfg(feature = "compare")]
    pub fn known(&self, side: usize, symbol: SymbolId) -> Option<Key> {
        self.by_symbol[side][symbol]
    }

    /// The definitions behind the keys that were given out since the last call.
    pub fn take_named(&mut self) -> Vec<Subject> {
        std::mem::take(&mut self.named)
    }

    fn meaning(&self, side: usize, symbol: SymbolId) -> Meaning<'p> {
        let file = self.files[side];
        let found = &file.source.symbols[symbol];
        if found.definition == Definition::Undefined
            || matches!(file.role(symbol), Role::Continuation | Role::End | Role::Exit)
        {
            return Meaning::Undefined(&found.name);
        }
        constant(&self.objects[side], symbol).map_or(Meaning::Defined(&found.name), Meaning::Constant)
    }

    /// Whether the other file may have the same object under another key, since a compiler is free to number its local
    /// symbols and to align its constants. A difference in such a key is no certain difference between the files.
    pub fn may_have_other_key(&self, key: Key) -> bool {
        match (&self.entries[key].meaning, self.entries[key].first) {
            (Meaning::Defined(name) | Meaning::Constant(Constant { name: Some(name), .. }), Some((side, symbol)))
                if self.files[1 - side].source.symbols.find(name).is_none() =>
            {
                !self.files[side].source.symbols[symbol].is_global
            }
            (Meaning::Constant(constant), _) => {
                let mut others = (0..16).map(|power| 1 << power).filter(|&alignment| alignment != constant.alignment);
                others.any(|alignment| {
                    self.by_meaning.contains_key(&Meaning::Constant(Constant { alignment, ..constant.clone() }))
                })
            }
            _ => false,
        }
    }

    pub fn name(&self, key: Key) -> Cow<'p, str> {
        let Some((side, symbol)) = self.entries[key].first else { return "the GOT".into() };
        let symbols = &self.files[side].source.symbols;
        String::from_utf8_lossy(if symbols[symbol].is_local { &symbols[symbol].name } else { symbols.c_name(symbol) })
    }
}

impl KeyTable for Keys<'_, '_> {
    fn info(&self, key: Key) -> KeyInfo<'_> {
        match (&self.entries[key].meaning, self.entries[key].role) {
            (_, Role::Continuation) => KeyInfo::Continuation,
            (_, Role::End) => KeyInfo::EndLabel,
            (Meaning::Undefined(name), Role::Exit) => {
                KeyInfo::Exit(self.files[0].source.symbols.find(name).and_then(|exit| self.files[0].narrowing(exit)))
            }
            (Meaning::Undefined(_), _) => KeyInfo::External,
            (Meaning::Constant(constant), _) => KeyInfo::Constant(&constant.bytes),
            (Meaning::Defined(_), _) => KeyInfo::Defined,
        }
    }
}

/// The two definitions of a name. `None` if a file lacks the name: nothing in that file can then have its key.
fn subject(files: Both<&File>, name: &[u8]) -> Option<Subject> {
    let symbols = [files[0].source.symbols.find(name)?, files[1].source.symbols.find(name)?];
    let function = |side: usize| {
        files[side]
            .home(symbols[side])
            .filter(|&home| files[side].extents[home].is_function && !files[side].names_data(symbols[side]))
    };
    Some(match (function(0), function(1)) {
        (Some(before), Some(after)) if files[0].names_function(symbols[0]) == files[1].names_function(symbols[1]) => {
            Subject::Function([before, after])
        }
        _ => Subject::Data(symbols),
    })
}
