//! The state for printing one file: what happens to each input statement, and where new lines are inserted.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::cfi;
use crate::Arch;
use crate::abi::labels::{self, CONTINUATION};
use crate::asm::BANNER_PREFIX;
use crate::asm::{Directive, Kind, Moment, OutputLine, SectionKind, StatementId, SymbolId};
use crate::file::{ExtentId, File, Function, Role};
use crate::stencil::Stencil;
use crate::support::arena::{Arena, Id};

/// A function that gets a new body.
pub struct Rebuilt {
    pub extent: ExtentId,
    /// The general form, or `None` if the function is position-dependent and must be kept as written.
    pub function: Option<Function>,
    pub variants: Vec<Stencil>,
}

/// What is printed at a statement's original position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Kept,
    /// Nothing: the statement is dropped, or printed elsewhere, as a part of a new body.
    Taken,
    /// The statement switches to another code section, and is replaced by a switch to the single stencil's section.
    Redirected,
}

pub struct Writer<'p, 'a> {
    pub file: &'p mut File<'a>,
    pub fates: Arena<StatementId, Fate>,
    /// The lines that go after a statement.
    pub insertions: FxHashMap<StatementId, Vec<OutputLine>>,
    /// For the first label of each function, whether the banner comment before it says hot or cold. True is hot.
    pub banners: FxHashMap<StatementId, bool>,
    /// How many labels and markers have been made, so that each gets a new name.
    pub label_count: usize,
    pub marker_count: u32,
    pub variant_count: usize,
    /// Whether the input has end labels, which shows that it was already optimized.
    pub was_optimized: bool,
    pub keeps_last_jump: bool,
    /// The input's call frame information, if it is kept.
    pub cfi: Option<cfi::UnwindTables>,
}

pub fn text(line: &'static [u8]) -> OutputLine {
    OutputLine::Text(Cow::Borrowed(line))
}

pub fn banner(is_hot: bool) -> OutputLine {
    text(labels::banner(is_hot))
}

impl Writer<'_, '_> {
    pub fn kind(&self, statement: StatementId) -> Kind {
        self.file.source.statements[statement].kind
    }

    /// A pseudo-line that gives the next new instruction the unwind row of `moment`. `None` unless CFI is kept.
    pub fn unwind_row_line(&self, moment: Option<Moment>) -> Option<OutputLine> {
        if self.cfi.is_some() { moment.map(OutputLine::UnwindRowOf) } else { None }
    }

    /// Returns each stencil's end label, and creates those that are missing. End labels and last jumps that the input
    /// already has are taken from their positions, to be printed again after the new bodies.
    pub fn end_labels(&mut self) -> FxHashMap<ExtentId, SymbolId> {
        let file = &mut *self.file;
        let mut ends = FxHashMap::default();
        for (symbol, _) in file.source.symbols.entries().filter(|&(symbol, _)| file.role(symbol) == Role::End) {
            let owner = if file.is_single_stencil() { Some(file.entries[0].1) } else { file.home(symbol) };
            if let (Some(owner), Some(label)) = (owner.filter(|owner| !ends.contains_key(owner)), file.label(symbol)) {
                ends.insert(owner, symbol);
                self.fates[label] = Fate::Taken;
                // Also take the alignment and the literal pool that `close` put before the label in the earlier run.
                let has_literals = file.is_single_stencil() || file.has_literals(owner);
                for before in (0..label.index()).rev().map(StatementId::new) {
                    match file.source.statements[before].kind {
                        Kind::Blank => {}
                        Kind::Directive(Directive::Align) => self.fates[before] = Fate::Taken,
                        Kind::Directive(Directive::Pool) if has_literals => self.fates[before] = Fate::Taken,
                        _ => break,
                    }
                }
            }
        }
        self.was_optimized = !ends.is_empty();
        file.last_jumps.iter().for_each(|jump| self.fates[jump.statement] = Fate::Taken);
        let plain = [file.target().local_prefix(), CONTINUATION].concat().into_bytes();
        let is_single = file.entries.first().map(|entry| entry.1) == file.entries.last().map(|entry| entry.1);
        let (is_plain_free, stem, mut count) =
            (is_single && file.source.symbols.find(&plain).is_none(), format!("{CONTINUATION}_"), 0);
        for &(_, extent) in &file.entries {
            let symbols = &mut file.source.symbols;
            ends.entry(extent).or_insert_with(|| {
                if is_plain_free { symbols.intern(plain.clone()) } else { symbols.fresh_local(&stem, &mut count) }
            });
        }
        ends
    }

    /// Drops the annotations that would be wrong for the new bodies: unwind directives, linker hints and old banners.
    pub fn drop_annotations(&mut self, functions: &[Rebuilt]) {
        let (file, source) = (&*self.file, &self.file.source);
        let is_rebuilt = |extent: Option<ExtentId>| {
            file.is_single_stencil() || functions.binary_search_by_key(&extent, |it| Some(it.extent)).is_ok()
        };
        let names_rebuilt =
            |statement| source.mentions(statement).iter().any(|mention| is_rebuilt(file.home(mention.symbol)));
        let (mut is_in_rebuilt, mut code) = (file.is_single_stencil(), None);
        for (id, statement) in source.statements.entries() {
            let is_dropped = match (statement.kind, source.sections[statement.section].kind) {
                (Kind::Directive(Directive::Unwind { .. }), SectionKind::Metadata) => names_rebuilt(id),
                (Kind::Directive(Directive::Unwind { starts: true }), _) => {
                    // In hand-written code this directive may precede the function's label, so the next bytes decide
                    // the owner.
                    let mut rest = (code.unwrap_or(id).max(id).index()..source.statements.len()).map(StatementId::new);
                    code = rest.find(|&next| {
                        file.emits(next) || self.kind(next) == Kind::Directive(Directive::Unwind { starts: false })
                    });
                    is_in_rebuilt = is_rebuilt(code.and_then(|code| file.owners[code]).or(file.owners[id]));
                    is_in_rebuilt
                }
                (Kind::Directive(Directive::Unwind { .. }), _) | (_, SectionKind::Handler) => is_in_rebuilt,
                (Kind::Directive(Directive::LinkerHint), _) => names_rebuilt(id),
                (Kind::Label(label), SectionKind::Code) => {
                    let uses = file.uses(label);
                    uses.by_linker_hint
                        && !uses.matter_at_run_time()
                        && !uses.by_metadata
                        && is_rebuilt(file.owners[id])
                }
                (Kind::Blank, _) => source.slice(statement.span).starts_with(BANNER_PREFIX),
                _ => false,
            };
            if is_dropped {
                self.fates[id] = Fate::Taken;
            }
        }
    }

    /// Prints `statement` according to its fate, with its banner before it and its insertions after it.
    pub fn place(&mut self, statement: StatementId, lines: &mut Vec<OutputLine>) {
        if let Kind::Label(_) = self.kind(statement) {
            lines.extend(self.banners.get(&statement).map(|&is_hot| banner(is_hot)));
        }
        match self.fates[statement] {
            Fate::Kept => lines.push(OutputLine::Kept(statement)),
            Fate::Redirected => lines.push(self.redirected(statement)),
            Fate::Taken => {}
        }
        lines.extend(self.insertions.remove(&statement).into_iter().flatten());
    }

    /// Ends a stencil: prints its pending literal pool, realigns after data, and prints the end label.
    pub fn close(&self, lines: &mut Vec<OutputLine>, end: SymbolId, has_literals: bool, has_data: bool) {
        lines.extend(has_literals.then(|| text(b"\t.ltorg")));
        lines.extend((has_data && self.file.target().arch == Arch::AArch64).then(|| text(b"\t.p2align\t2")));
        lines.extend([banner(true), OutputLine::Label(end)]);
    }
}
