//! Copies into a stencil what it must know of its file: the symbols that it names, and the text of its opaque instructions.

use std::rc::Rc;

use crate::abi::labels;
use crate::asm::{Definition, Expr, StatementId, SymbolId};
use crate::file::{File, Role};
use crate::isa::{Flow, Reg};
use crate::stencil::{Destination, Linkage, LinkedSymbol, Stencil, SymbolKind, Verbatim};

impl File<'_> {
    /// Whether the patcher that fills in `symbol` reads CPython's marker labels.
    pub(in crate::file) fn takes_markers(&self, symbol: SymbolId) -> bool {
        let symbols = &self.source.symbols;
        (self.has_markers_for_all || symbols.c_name(symbol).starts_with(labels::PATCHED_PREFIX))
            && (symbols[symbol].is_local || self.has_c_name(symbol))
    }

    /// Markers and formulas spell a symbol by its C name, which one without the target's prefix does not have.
    fn has_c_name(&self, symbol: SymbolId) -> bool {
        self.source.symbols[symbol].name.starts_with(self.target().symbol_prefix().as_bytes())
    }

    /// Whether a symbol's value is known when a stencil is copied. That of a label is not, even if the JIT supplies it.
    fn is_known_to_patcher(&self, symbol: SymbolId) -> bool {
        let (found, uses) = (&self.source.symbols[symbol], self.uses(symbol));
        let is_callee = self.source.symbols.c_name(symbol).starts_with(labels::CALLEE_PREFIX.as_bytes());
        symbol != SymbolId::HERE
            && found.definition == Definition::Undefined
            && !found.is_local
            && self.has_c_name(symbol)
            && !(uses.by_jump || uses.by_call || is_callee)
    }

    pub fn symbol_kind(&self, symbol: SymbolId) -> SymbolKind {
        match self.role(symbol) {
            Role::Continuation => SymbolKind::Continuation,
            Role::End => SymbolKind::EndLabel,
            Role::Exit => SymbolKind::Exit { live: self.narrowing(symbol) },
            Role::SlotOf(held) => SymbolKind::ImportSlot(held),
            Role::Got => SymbolKind::Got,
            Role::Narrow { of, ty } => SymbolKind::Hole { whole: of, ty },
            Role::Hole if self.is_known_to_patcher(symbol) => {
                SymbolKind::Hole { whole: symbol, ty: Reg::general(0).ty(self.target().arch) }
            }
            Role::None if self.is_known_to_patcher(symbol) => SymbolKind::Host,
            _ if self.home(symbol).is_some_and(|home| self.extents[home].continues) => SymbolKind::ContinuingCode,
            _ => SymbolKind::Other,
        }
    }

    /// Adds a symbol to `linkage`, with those that it stands for.
    pub(super) fn link(&self, symbol: SymbolId, linkage: &mut Linkage) {
        if linkage.symbols.contains_key(&symbol) {
            return;
        }
        let (found, kind) = (&self.source.symbols[symbol], self.symbol_kind(symbol));
        let is_alias = matches!(found.definition, Definition::Alias(..));
        let alias = is_alias.then(|| self.source.symbols.resolve(Expr::of(symbol)));
        let is_defined = found.definition != Definition::Undefined;
        let entry = LinkedSymbol {
            name: found.name.to_vec(),
            kind,
            alias,
            is_local: found.is_local,
            is_defined,
            is_address_taken: is_defined && self.is_address_taken(symbol),
            is_declared_hole: labels::is_declared_hole(&found.name),
            takes_markers: self.takes_markers(symbol),
        };
        linkage.symbols.insert(symbol, entry);
        if let SymbolKind::Hole { whole: other, .. } | SymbolKind::ImportSlot(other) = kind {
            self.link(other, linkage);
        }
        if let Some(Expr { symbol: Some(aliased), .. }) = alias {
            self.link(aliased, linkage);
        }
    }

    /// Completes a stencil whose blocks are read.
    pub(super) fn detach(&self, stencil: &mut Stencil) {
        let linkage = Rc::make_mut(&mut stencil.linkage);
        for block in stencil.blocks.iter() {
            for inst in block.insts.iter().chain(block.end.inst()) {
                if inst.is_opaque {
                    let verbatim = self.verbatim(inst.origin);
                    verbatim.symbols.iter().for_each(|&symbol| self.link(symbol, linkage));
                    stencil.verbatim.insert(inst.origin, verbatim);
                }
                if !matches!(inst.flow, Flow::Branch(_)) {
                    inst.symbols().for_each(|symbol| self.link(symbol, linkage));
                }
            }
            for destination in block.end.destinations() {
                if let Destination::Function(Expr { symbol: Some(callee), .. }) = destination {
                    self.link(callee, linkage);
                }
            }
            if block.is_address_taken {
                block.labels.iter().for_each(|&label| self.link(label, linkage));
            }
        }
    }

    fn verbatim(&self, statement: StatementId) -> Verbatim {
        let source = &self.source;
        let (mut template, mut symbols) = (source.spelling(statement), Vec::new());
        let asm = source.inline_asm.around(statement);
        for mention in source.mentions(statement) {
            let is_numbered = source.symbols[mention.symbol].number.is_some();
            let is_in_same_asm = asm.zip(self.label(mention.symbol)).is_some_and(|(asm, label)| asm.contains(&label));
            // An `asm` statement is kept whole, so within it a label such as `1b` means the same wherever it stands.
            if is_numbered && is_in_same_asm {
                template = format!("{template} {}", source.slice(mention.span).escape_ascii());
            } else {
                symbols.push(mention.symbol);
            }
        }
        let text = source.slice(source.statements[statement].span).trim_ascii().into();
        Verbatim { text, template, symbols, max_bytes: self.size_bounds(statement).1 }
    }
}
