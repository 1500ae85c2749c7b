//! Classifies a stencil's undefined symbols as the continuation, parameters or hosts.
//!
//! Our header and macros declare a stencil's parameters in strings, called *notes*. The note `_JIT_PARAMS_<stencil>`
//! lists the parameters' names. Each name is followed by `:<type>`, or else has its type in the note
//! `_JIT_TYPE_<name>`. A stencil without a note has a parameter for each hole, exit and callee that it uses. A narrow
//! hole, such as `_JIT_OPARG_16`, is the low bits of the parameter for its *stem*, `_JIT_OPARG`.

use rustc_hash::FxHashMap;

use super::fault::implicit_use;
use super::{Parameter, Type};
use crate::abi::labels::{CALLEE_PREFIX, HOLE_PREFIX, PATCHED_PREFIX, narrow_hole};
use crate::{Arch, Fault, Names, Pattern};

const PARAMETERS: &str = "_JIT_PARAMS_";
const TYPE: &str = "_JIT_TYPE_";

pub fn is_note(name: &[u8]) -> bool {
    name.starts_with(PARAMETERS.as_bytes()) || name.starts_with(TYPE.as_bytes())
}

/// What an undefined symbol stands for. Each `usize` is an index in [`Parameters::list`].
pub enum SymbolRole {
    Continuation,
    Parameter(usize),
    /// This many low bits of a wider parameter.
    Narrow(usize, u32),
    /// The high half of a 64-bit parameter, on i686.
    HighHalf(usize),
    Host,
}

pub struct Parameters<'a> {
    symbols: &'a UndefinedSymbols<'a>,
    arch: Arch,
    pub list: Vec<Parameter>,
    /// How many parameters at the start of `list` are declared. `None` if the stencil has no note.
    declared: Option<usize>,
    /// The index in `list` of each undeclared parameter, by its symbol's stem.
    implied: FxHashMap<String, usize>,
}

/// The patterns that classify undefined symbols by their C names. A symbol that matches none is a host.
pub struct UndefinedSymbols<'a> {
    pub names: &'a Names,
    /// Matches further holes, besides the symbols that start with `_JIT_`.
    pub holes: Option<&'a Pattern>,
    /// Symbols that are hosts even if no stencil uses them, or if they are [implicit](implicit_use) and otherwise
    /// refused.
    pub hosts: &'a [String],
}

impl UndefinedSymbols<'_> {
    fn is_hole(&self, symbol: &str) -> bool {
        symbol.as_bytes().starts_with(PATCHED_PREFIX) || self.holes.is_some_and(|holes| holes.matches(symbol))
    }

    fn is_label(&self, symbol: &str) -> bool {
        symbol.starts_with(CALLEE_PREFIX) || self.names.exits.matches(symbol) || self.names.continuation.matches(symbol)
    }

    /// The type of an undeclared parameter, judged by its symbol. `None` if the symbol is no hole, exit or callee.
    fn implied_type(&self, symbol: &str, arch: Arch) -> Option<Type> {
        if self.names.exits.matches(symbol) {
            Some(Type::Exit)
        } else if symbol.starts_with(CALLEE_PREFIX) {
            Some(Type::Callee)
        } else {
            self.is_hole(symbol).then_some(Type::Unsigned(8 * arch.pointer_size()))
        }
    }

    pub(super) fn is_host(&self, symbol: &str) -> bool {
        self.hosts.iter().any(|host| host == symbol)
            || !self.is_label(symbol) && !self.is_hole(symbol) && implicit_use(symbol).is_none()
    }
}

impl<'a> Parameters<'a> {
    pub fn new(
        stencil: &str,
        notes: &FxHashMap<String, String>,
        symbols: &'a UndefinedSymbols,
        arch: Arch,
    ) -> Result<Self, Fault> {
        let note = notes.get(&format!("{PARAMETERS}{stencil}"));
        let items = note.into_iter().flat_map(|text| text.split(',')).map(str::trim).filter(|item| !item.is_empty());
        let list = items.map(|item| {
            let (name, kind) = item
                .split_once(':')
                .or_else(|| Some((item, notes.get(&format!("{TYPE}{item}"))?)))
                .unwrap_or((item, ""));
            let kind = Type::named(kind).ok_or_else(|| Fault::Undeclared(name.to_owned()))?;
            Ok(Parameter { kind, name: name.to_owned() })
        });
        let list = list.collect::<Result<Vec<_>, Fault>>()?;
        Ok(Parameters { symbols, arch, declared: note.map(|_| list.len()), list, implied: FxHashMap::default() })
    }

    pub fn role(&mut self, symbol: &str) -> Result<SymbolRole, Fault> {
        if self.symbols.hosts.iter().any(|host| host == symbol) {
            return Ok(SymbolRole::Host);
        }
        let narrow = match narrow_hole(symbol.as_bytes()) {
            Some(_) if self.symbols.is_label(symbol) => None,
            narrow => narrow,
        };
        let stem = &symbol[..narrow.map_or(symbol.len(), |(stem, _)| stem.len())];
        if let Some((declared, (name, suffix))) = self.declared.zip(declared_name(stem)) {
            let index = self.list[..declared].iter().position(|parameter| parameter.name == name);
            let index = index.ok_or_else(|| Fault::Unlisted(name.to_owned()))?;
            return Ok(if suffix == "high" { SymbolRole::HighHalf(index) } else { SymbolRole::Parameter(index) });
        }
        if self.symbols.names.continuation.matches(symbol) {
            return Ok(SymbolRole::Continuation);
        }
        let Some(kind) = self.symbols.implied_type(symbol, self.arch) else {
            return if self.symbols.is_host(symbol) {
                Ok(SymbolRole::Host)
            } else {
                Err(Fault::SlippedIn(symbol.to_owned()))
            };
        };
        let index = self.implied.entry(stem.to_owned()).or_insert_with(|| {
            self.list.push(Parameter { kind, name: stem.strip_prefix("_JIT_").unwrap_or(stem).to_lowercase() });
            self.list.len() - 1
        });
        Ok(narrow.map_or(SymbolRole::Parameter(*index), |(_, bits)| SymbolRole::Narrow(*index, bits)))
    }

    /// Returns the parameters in their final order, and the new index for each old index. Undeclared parameters come
    /// last: holes, then labels, each sorted by name, so that the order does not depend on the compiler.
    pub fn finish(self) -> (Vec<Parameter>, Vec<usize>) {
        let mut numbered: Vec<_> = self.list.into_iter().enumerate().collect();
        numbered[self.declared.unwrap_or(0)..].sort_by_key(|(_, it)| (it.kind.is_label(), it.name.clone()));
        let mut new_index = vec![0; numbered.len()];
        numbered.iter().enumerate().for_each(|(new, (old, _))| new_index[*old] = new);
        (numbered.into_iter().map(|(_, parameter)| parameter).collect(), new_index)
    }
}

/// Splits a symbol that our header generates into the parameter's name and the hole's suffix, which is empty for an
/// exit or a callee.
fn declared_name(symbol: &str) -> Option<(&str, &str)> {
    let label = symbol.strip_prefix("_JIT_EXIT_").or(symbol.strip_prefix(CALLEE_PREFIX));
    label.map(|name| (name, "")).or_else(|| symbol.strip_prefix(HOLE_PREFIX)?.rsplit_once('_'))
}
