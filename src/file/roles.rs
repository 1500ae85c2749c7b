//! Decides from each symbol's name what the symbol is to the JIT.

use super::{Mark, Reading, Role};
use crate::Format;
use crate::abi::labels::{self, FormulaMarker, Marker};
use crate::asm::{Definition, Source, SymbolId};
use crate::support::arena::Arena;
use crate::value::formula::Formula;
use crate::value::opcode::Type;

/// Returns the role of each symbol, and appends to `formulas` the formulas that marker labels encode.
pub(super) fn assign(
    source: &mut Source,
    reading: &Reading,
    formulas: &mut Vec<Formula<SymbolId>>,
) -> Arena<SymbolId, Role> {
    let (target, names) = (source.target, reading.names);
    let mut roles = Arena::<SymbolId, Role>::with_capacity(source.symbols.count() + 4);
    // A role may refer to a symbol that the text never mentions. That symbol is interned, and gets a role in its turn.
    while roles.len() < source.symbols.count() {
        let (id, symbols) = (roles.next_id(), &mut source.symbols);
        let (symbol, c_name) = (&symbols[id], symbols.c_name(id));
        let is_defined = symbol.definition != Definition::Undefined;
        let is_named = |pattern: &crate::Pattern| {
            pattern.matches(c_name) || (c_name.len() < symbol.name.len() && pattern.matches(&symbol.name))
        };
        let prefixed = |c_name: &[u8]| [target.symbol_prefix().as_bytes(), c_name].concat();
        roles.push(if symbol.is_local || id == SymbolId::HERE {
            if is_defined && labels::is_continuation_label(target, &symbol.name) { Role::End } else { Role::None }
        } else if let Some(Marker { kind, symbol, number }) = Marker::parse(c_name) {
            // The marker of a branch between the hot and cold sections names a local label, which has no C name.
            let label = symbols.find(symbol).filter(|&label| symbols[label].is_local);
            let name = prefixed(symbol);
            Role::Marker(Mark::Symbol { kind, symbol: label.unwrap_or_else(|| symbols.intern(name)), number })
        } else if let Some(FormulaMarker { place, formula, .. }) = FormulaMarker::parse(&symbol.name) {
            let (formula, number) = (formula.map(|name| prefixed(name)), formulas.len());
            formulas.push(formula.map(|name| symbols.intern(name.clone())));
            Role::Marker(place.map_or(Mark::Assume(number), |(field, offset)| Mark::Fold {
                field,
                offset,
                formula: number,
            }))
        } else if is_defined && let Some(of) = labels::variant_of(&symbol.name).and_then(|name| symbols.find(name)) {
            Role::Variant { of }
        } else if target.format == Format::Coff
            && !is_defined
            && let Some(name) = symbol.name.strip_prefix(b"__imp_")
        {
            let name = name.to_vec();
            Role::SlotOf(symbols.intern(name))
        } else if is_named(&names.continuation) {
            Role::Continuation
        } else if is_defined && is_named(&names.entry) {
            Role::Entry
        } else if is_named(&names.exits) {
            Role::Exit
        } else if !is_defined && let Some((stem, bits)) = labels::narrow_hole(c_name) {
            let name = prefixed(stem);
            Role::Narrow {
                of: symbols.intern(name),
                ty: Type::of_bytes(bits as u8 / 8).expect("a hole has whole bytes"),
            }
        } else if c_name == b"_GLOBAL_OFFSET_TABLE_" {
            Role::Got
        } else if !is_defined && (c_name.starts_with(labels::PATCHED_PREFIX) || reading.holes.is_some_and(is_named)) {
            Role::Hole
        } else {
            Role::None
        });
    }
    roles
}
