//! Gives the symbols of both files keys, which are equal where the symbols stand for the same thing.
//!
//! Mergeable constant data goes by its contents, so a compiler may number its pools as it likes. Anything else goes by
//! its name too, and if the files define it, their definitions must be equal.

use std::borrow::Cow;
use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::{Both, data};
use crate::arena::{Arena, id};
use crate::asm::{Definition, Directive, Kind, SectionId, StatementId, SymbolId};
use crate::cfg::{ExtentId, Program, Role};
use crate::contract::Live;
use crate::isa::RegSet;

id!(Key);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Meaning<'p> {
    Undefined(&'p [u8]),
    Defined(&'p [u8]),
    /// It has a name unless it is mergeable.
    Constant {
        name: Option<&'p [u8]>,
        bytes: Vec<u8>,
        alignment: u64,
    },
}

/// Two definitions that must be the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Function(Both<ExtentId>),
    Data(Both<SymbolId>),
}

pub struct Entry<'p> {
    pub meaning: Meaning<'p>,
    pub role: Role,
    /// The first symbol that got the key, and its file.
    pub first: Option<(usize, SymbolId)>,
    subject: Option<Subject>,
}

pub struct Keys<'p, 'a> {
    pub programs: Both<&'p Program<'a>>,
    pub entries: Arena<Key, Entry<'p>>,
    by_meaning: FxHashMap<Meaning<'p>, Key>,
    by_symbol: Both<Arena<SymbolId, Option<Key>>>,
    /// For the files that have data.
    indexes: Both<OnceCell<Index>>,
    named: Vec<Subject>,
}

/// Where a file's data is.
#[derive(Default)]
struct Index {
    sections: Arena<SectionId, Vec<StatementId>>,
    /// For each label, the greatest alignment since the last bytes, if there is one.
    alignments: FxHashMap<StatementId, u64>,
    assignments: FxHashMap<SymbolId, Vec<StatementId>>,
}

impl Index {
    fn of(program: &Program) -> Index {
        let source = &program.source;
        let mut index = Index { sections: Arena::filled(Vec::new(), source.sections.len()), ..Index::default() };
        let mut alignments = Arena::<SectionId, Option<u64>>::filled(None, source.sections.len());
        for (id, statement) in source.statements.entries() {
            index.sections[statement.section].push(id);
            let alignment = &mut alignments[statement.section];
            match statement.kind {
                Kind::Label(_) => index.alignments.extend(alignment.map(|alignment| (id, alignment))),
                Kind::Assignment(symbol) => index.assignments.entry(symbol).or_default().push(id),
                Kind::Directive(Directive::Align) => *alignment = source.alignment(id).max(*alignment),
                _ if program.emits(id) => *alignment = None,
                _ => {}
            }
        }
        index
    }
}

impl<'p, 'a> Keys<'p, 'a> {
    pub fn new(programs: Both<&'p Program<'a>>) -> Self {
        let by_symbol = programs.map(|program| Arena::filled(None, program.source.symbols.count()));
        Keys {
            programs,
            entries: Arena::default(),
            by_meaning: FxHashMap::default(),
            by_symbol,
            indexes: Default::default(),
            named: Vec::new(),
        }
    }

    /// The key of a symbol, or else of the GOT.
    pub fn of(&mut self, side: usize, symbol: Option<SymbolId>) -> Key {
        let key = symbol.and_then(|symbol| self.by_symbol[side][symbol]).unwrap_or_else(|| {
            let program = self.programs[side];
            let meaning = symbol.map_or(Meaning::Undefined(b""), |symbol| self.meaning(side, symbol));
            let key = *self.by_meaning.entry(meaning).or_insert_with_key(|meaning| {
                let subject = if let Meaning::Defined(name) = meaning { subject(self.programs, name) } else { None };
                let role = symbol.map_or(Role::None, |symbol| program.role(symbol));
                self.entries.push(Entry {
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

    /// The key of a symbol that has one.
    pub fn known(&self, side: usize, symbol: SymbolId) -> Option<Key> {
        self.by_symbol[side][symbol]
    }

    /// The definitions behind the keys that were given out since the last call.
    pub fn take_named(&mut self) -> Vec<Subject> {
        std::mem::take(&mut self.named)
    }

    fn meaning(&self, side: usize, symbol: SymbolId) -> Meaning<'p> {
        let program = self.programs[side];
        let found = &program.source.symbols[symbol];
        if found.definition == Definition::Undefined
            || matches!(program.role(symbol), Role::Continuation | Role::End | Role::Exit)
        {
            return Meaning::Undefined(&found.name);
        }
        data::constant(self, side, symbol).unwrap_or(Meaning::Defined(&found.name))
    }

    fn index(&self, side: usize) -> &Index {
        self.indexes[side].get_or_init(|| Index::of(self.programs[side]))
    }

    /// The statements that follow a label in its section, and the label's alignment.
    pub fn around(&self, side: usize, label: StatementId) -> (&[StatementId], u64) {
        let index = self.index(side);
        let statements = &index.sections[self.programs[side].source.statements[label].section];
        let later = &statements[statements.partition_point(|&statement| statement <= label)..];
        (later, index.alignments.get(&label).copied().unwrap_or(1))
    }

    /// The statements that assign to a symbol.
    pub fn assignments(&self, side: usize, symbol: SymbolId) -> &[StatementId] {
        self.index(side).assignments.get(&symbol).map_or(&[], Vec::as_slice)
    }

    /// Whether the other file may have the same thing under another key: a compiler numbers its local symbols, and
    /// aligns its constants, as it likes.
    pub fn may_have_twin(&self, key: Key) -> bool {
        match (&self.entries[key].meaning, self.entries[key].first) {
            (Meaning::Defined(name) | Meaning::Constant { name: Some(name), .. }, Some((side, symbol)))
                if self.programs[1 - side].source.symbols.find(name).is_none() =>
            {
                !self.programs[side].source.symbols[symbol].is_global
            }
            (Meaning::Constant { name, bytes, alignment: own }, _) => {
                (0..16).map(|power| 1 << power).any(|alignment| {
                    alignment != *own
                        && self.by_meaning.contains_key(&Meaning::Constant {
                            name: *name,
                            bytes: bytes.clone(),
                            alignment,
                        })
                })
            }
            _ => false,
        }
    }

    /// What is live at the side exit with this key, or else at the continuation.
    pub fn onward(&self, live: Live, exit: Option<Key>, spent: RegSet) -> RegSet {
        let symbol = exit.and_then(|key| {
            if let Meaning::Undefined(name) = self.entries[key].meaning {
                self.programs[0].source.symbols.find(name)
            } else {
                None
            }
        });
        live.narrowed(symbol.and_then(|symbol| self.programs[0].narrowing(symbol))).onward(spent)
    }

    pub fn name(&self, key: Key) -> Cow<'p, str> {
        let Some((side, symbol)) = self.entries[key].first else { return "the GOT".into() };
        let symbols = &self.programs[side].source.symbols;
        String::from_utf8_lossy(if symbols[symbol].is_local { &symbols[symbol].name } else { symbols.c_name(symbol) })
    }
}

/// What must be compared for a name to mean the same in both files. If one lacks it, the keys differ already.
fn subject(programs: Both<&Program>, name: &[u8]) -> Option<Subject> {
    let symbols = [programs[0].source.symbols.find(name)?, programs[1].source.symbols.find(name)?];
    let function = |side: usize| {
        programs[side]
            .home(symbols[side])
            .filter(|&home| programs[side].extents[home].is_function && !programs[side].names_data(symbols[side]))
    };
    Some(match (function(0), function(1)) {
        (Some(before), Some(after))
            if programs[0].names_function(symbols[0]) == programs[1].names_function(symbols[1]) =>
        {
            Subject::Function([before, after])
        }
        _ => Subject::Data(symbols),
    })
}
