//! A file's symbol table.

use std::borrow::Cow;
use std::ops::Index;

use rustc_hash::FxHashMap;

use super::SymbolId;
use super::{Expr, StatementId};
use crate::Target;
use crate::support::arena::Arena;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    Undefined,
    Label(StatementId),
    /// Assigned once, with a value that is a symbol plus a number.
    Alias(StatementId, Expr),
    /// Assigned once, with any other value.
    Computed(StatementId),
    /// Assigned more than once, so that its value depends on where it is used.
    Variable,
    /// Made by a directive such as `.comm`.
    Reserved(StatementId),
}

#[derive(Clone, Debug)]
pub struct Symbol<'a> {
    /// The name as the assembler knows it: with the target's prefix, without quotes.
    pub name: Cow<'a, [u8]>,
    pub definition: Definition,
    /// Whether the assembler leaves the symbol out of the object's symbol table.
    pub is_local: bool,
    /// The digits of a numbered label such as `1:`. Each definition of such a label is a symbol of its own, with a
    /// generated `name` that is unique in the file.
    pub number: Option<&'a [u8]>,
    pub is_global: bool,
    /// Whether the symbol may stay undefined, or have several definitions.
    pub is_weak: bool,
    /// Whether a directive declares the symbol to be a function.
    pub is_function: bool,
}

#[derive(Clone)]
pub struct Symbols<'a> {
    target: Target,
    all: Arena<SymbolId, Symbol<'a>>,
    by_name: FxHashMap<Cow<'a, [u8]>, SymbolId>,
    /// For each number, the label that `1b` means and the one that `1f` means.
    numbered: FxHashMap<&'a [u8], [Option<SymbolId>; 2]>,
    numbered_count: usize,
    text: &'a [u8],
    /// How often the text contains [`NUMBERED`], counted on first use. The count is part of each generated name.
    generation: Option<usize>,
}

/// The stem of the names that are generated for numbered labels.
const NUMBERED: &str = "_JIT_NUMBERED_";

/// The longest chain of aliases that is followed, so that resolving a cycle ends.
const MAX_ALIAS_DEPTH: usize = 64;

impl<'a> Symbols<'a> {
    pub(super) fn new(text: &'a [u8], target: Target) -> Self {
        let mut symbols = Symbols {
            target,
            all: Arena::with_capacity(24),
            by_name: FxHashMap::with_capacity_and_hasher(24, Default::default()),
            numbered: FxHashMap::default(),
            numbered_count: 0,
            text,
            generation: None,
        };
        symbols.intern(&b"."[..]);
        symbols
    }

    pub fn intern(&mut self, name: impl Into<Cow<'a, [u8]>>) -> SymbolId {
        *self.by_name.entry(name.into()).or_insert_with_key(|name| {
            self.all.push(Symbol {
                name: name.clone(),
                definition: Definition::Undefined,
                is_local: name.starts_with(self.target.local_prefix().as_bytes()),
                number: None,
                is_global: false,
                is_weak: false,
                is_function: false,
            })
        })
    }

    pub fn find(&self, name: &[u8]) -> Option<SymbolId> {
        self.by_name.get(name).copied()
    }

    /// Makes a local label that the file does not have yet, named by `stem` and `counter`.
    pub fn fresh_local(&mut self, stem: &str, counter: &mut usize) -> SymbolId {
        loop {
            let name = format!("{}{stem}{counter}", self.target.local_prefix()).into_bytes();
            *counter += 1;
            if self.find(&name).is_none() {
                return self.intern(name);
            }
        }
    }

    /// The label that `1b` or, if `forward`, `1f` means at this point of the file.
    pub(super) fn numbered(&mut self, number: &'a [u8], forward: bool) -> SymbolId {
        if let Some(symbol) = self.numbered.entry(number).or_default()[forward as usize] {
            return symbol;
        }
        // A file that was optimized before may contain generated names. Each raises the count, so the new names differ
        // from the old.
        let generation =
            *self.generation.get_or_insert_with(|| memchr::memmem::find_iter(self.text, NUMBERED.as_bytes()).count());
        let symbol = self.fresh_local(&format!("{NUMBERED}{generation}_"), &mut { self.numbered_count });
        self.numbered_count += 1;
        self.all[symbol].number = Some(number);
        self.numbered.entry(number).or_default()[forward as usize] = Some(symbol);
        symbol
    }

    pub(super) fn define_numbered(&mut self, number: &'a [u8]) -> SymbolId {
        let symbol = self.numbered(number, true);
        self.numbered.insert(number, [Some(symbol), None]);
        symbol
    }

    pub(super) fn has_numbered(&self) -> bool {
        !self.numbered.is_empty()
    }

    pub(super) fn get_mut(&mut self, symbol: SymbolId) -> &mut Symbol<'a> {
        &mut self.all[symbol]
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn entries(&self) -> impl Iterator<Item = (SymbolId, &Symbol<'a>)> {
        self.all.entries()
    }

    /// The name as C source spells it.
    pub fn c_name(&self, symbol: SymbolId) -> &[u8] {
        self.target.c_name(&self.all[symbol].name)
    }

    /// The C name, for a message.
    pub fn display(&self, symbol: SymbolId) -> String {
        String::from_utf8_lossy(self.all[symbol].number.unwrap_or(self.c_name(symbol))).into_owned()
    }

    /// Follows aliases to the label, undefined symbol or number that `expr` stands for.
    pub fn resolve(&self, mut expr: Expr) -> Expr {
        // A cycle of aliases needs no error here: the assembler rejects it later.
        for _ in 0..MAX_ALIAS_DEPTH {
            let Some(Definition::Alias(_, value)) = expr.symbol.map(|symbol| self.all[symbol].definition) else {
                break;
            };
            expr = Expr { symbol: value.symbol, addend: expr.addend.wrapping_add(value.addend), ..expr };
        }
        expr
    }
}

impl<'a> Index<SymbolId> for Symbols<'a> {
    type Output = Symbol<'a>;

    fn index(&self, symbol: SymbolId) -> &Symbol<'a> {
        &self.all[symbol]
    }
}
