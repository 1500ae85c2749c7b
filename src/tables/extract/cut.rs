//! Cuts a file of assembly into *pieces*, so that a stencil's tables include only the pieces that it refers to.
//!
//! A piece is a stencil from its entry to its end label, a helper, or an object of read-only data. Debug information,
//! note sections, unwind tables and writable data belong to no piece.

use crate::Format;
use crate::abi::labels::{FormulaMarker, Marker, is_continuation_label, variant_of};
use crate::asm::{Definition, Directive, Expr, Kind, SectionId, SectionKind, Source, StatementId, SymbolId};
use crate::support::arena::{Arena, Id};

/// The alignment assumed for an operand that we cannot evaluate. No instruction needs more than a cache line.
const UNKNOWN_ALIGNMENT: usize = 64;

/// Alignments are capped at the runtime's limit on a program's size, so that rounding them up cannot overflow.
const MAX_ALIGNMENT: u64 = 1 << 30;

/// A stencil in a file: its name in the tables, and the assembly labels at the start and the end of its hot code.
pub struct Entry {
    pub name: String,
    pub symbol: String,
    pub end_label: String,
}

/// A file's statements, divided into pieces.
pub struct Partition {
    /// The statements to print before all pieces: assignments, and directives such as `.arch`.
    pub head: Vec<StatementId>,
    pub pieces: Vec<TextPiece>,
    /// For each entry, the indices in `pieces` of its variants in order, followed by its general form.
    pub stencils: Vec<Vec<usize>>,
}

#[derive(Default)]
pub struct TextPiece {
    pub statements: Vec<StatementId>,
    pub is_stencil: bool,
    pub has_code: bool,
    /// Whether copies of the piece must keep its alignment: it has data, has an alignment directive in an `asm`
    /// statement, or is a hand-written helper.
    pub has_data: bool,
    pub has_handlers: bool,
    pub align: usize,
}

#[derive(Clone, Default)]
struct SectionState {
    /// The piece that received the section's latest statement.
    piece: Option<usize>,
    /// The value of [`Cutter::stencils_started`] when `piece` last received a statement. `None` once an end label has
    /// closed the piece.
    open_since: Option<usize>,
    is_in_stencil: bool,
    /// Whether the section has had a section anchor. GCC addresses all later data relative to the anchor, so that data
    /// must stay in one piece.
    is_anchored: bool,
    /// Labels and alignment directives that will join the piece of the next instruction or data.
    waiting: Vec<StatementId>,
    /// The index in `waiting` at which a new piece may start, and whether a new piece must start.
    split: Option<(usize, bool)>,
    greatest_align: usize,
    /// Whether the function whose code comes next has exception handlers.
    has_handlers: bool,
}

struct Cutter<'a, 'b> {
    source: &'b Source<'a>,
    cut: Partition,
    sections: Arena<SectionId, SectionState>,
    stencils_started: usize,
}

/// Whether a statement is in a section of code or read-only data, the only kinds that go into the tables.
pub fn is_kept(source: &Source, id: StatementId) -> bool {
    matches!(source.section_of(id).kind, SectionKind::Code | SectionKind::ReadOnly)
}

/// Whether a statement uses the location counter, `.`.
pub fn mentions_here(source: &Source, id: StatementId) -> bool {
    source.mentions(id).iter().any(|mention| mention.symbol == SymbolId::HERE)
}

/// Cuts `source`, or returns the first entry that it does not define in code.
pub fn cut<'e>(source: &Source, entries: &'e [Entry]) -> Result<Partition, &'e Entry> {
    let symbols = &source.symbols;
    let label = |name: &str| {
        let symbol = symbols.resolve(Expr::of(symbols.find(name.as_bytes())?)).symbol?;
        matches!(symbols[symbol].definition, Definition::Label(id) if is_kept(source, id)).then_some(symbol)
    };
    let (mut is_entry, mut is_end) = (vec![false; symbols.count()], vec![false; symbols.count()]);
    let mut starts = Vec::with_capacity(entries.len());
    for entry in entries {
        let (start, end) = label(&entry.symbol).zip(label(&entry.end_label)).ok_or(entry)?;
        (is_entry[start.index()], is_end[end.index()]) = (true, true);
        starts.push(start);
    }
    // For each variant: its stencil's entry, a key that sorts by the number in its name, and its own label.
    let mut variants = Vec::new();
    for (symbol, found) in symbols.entries().filter(|(_, found)| !found.is_local) {
        let Some((stencil, Definition::Label(start))) = variant_of(&found.name).map(|name| (name, found.definition))
        else {
            continue;
        };
        let head = label(&String::from_utf8_lossy(stencil)).filter(|head| is_entry[head.index()]);
        if let Some((head, end)) = head.zip(end_label(source, start, |_| false)) {
            (is_entry[symbol.index()], is_end[end.index()]) = (true, true);
            variants.push((head, (found.name.len(), &found.name), symbol));
        }
    }
    variants.sort();
    let mut cutter = Cutter {
        source,
        cut: Partition { head: Vec::new(), pieces: Vec::new(), stencils: Vec::new() },
        sections: Arena::filled(SectionState::default(), source.sections.len()),
        stencils_started: 0,
    };
    let mut piece_of = vec![0; symbols.count()];
    for (id, statement) in source.statements.entries() {
        match statement.kind {
            Kind::Label(symbol) if is_entry[symbol.index()] => piece_of[symbol.index()] = cutter.start_stencil(id),
            Kind::Label(symbol) if is_end[symbol.index()] => cutter.end_stencil(id),
            _ => cutter.read(id),
        }
    }
    source.sections.ids().for_each(|section| cutter.finish_section(section));
    let forms = |start: SymbolId| {
        let own = variants[variants.partition_point(|it| it.0 < start)..].iter().take_while(|it| it.0 == start);
        own.map(|it| it.2).chain([start]).map(|symbol| piece_of[symbol.index()]).collect()
    };
    Ok(Partition { stencils: starts.into_iter().map(forms).collect(), ..cutter.cut })
}

/// The first continuation label after `start` in the same section. `None` if there is none before the next entry.
pub fn end_label(source: &Source, start: StatementId, is_entry: impl Fn(SymbolId) -> bool) -> Option<SymbolId> {
    let later = source.statements.iter().skip(start.index() + 1);
    let later = later.filter(|it| it.section == source.statements[start].section);
    let mut labels = later.filter_map(|it| if let Kind::Label(label) = it.kind { Some(label) } else { None });
    let is_end = |&label: &_| is_continuation_label(source.target, &source.symbols[label].name);
    labels.find(|label| is_end(label) || is_entry(*label)).filter(is_end)
}

impl Cutter<'_, '_> {
    fn state(&mut self, id: StatementId) -> &mut SectionState {
        &mut self.sections[self.source.statements[id].section]
    }

    /// The piece that the statement `id` would continue, if any. Each new stencil closes the open pieces of all code
    /// sections, so that two stencils' cold blocks do not share a piece.
    fn open_piece(&self, id: StatementId) -> Option<usize> {
        let state = &self.sections[self.source.statements[id].section];
        let is_data = self.source.section_of(id).kind != SectionKind::Code;
        let is_open = state.open_since.is_some_and(|since| is_data || since == self.stencils_started);
        if is_open { state.piece } else { None }
    }

    /// Whether a statement is in the same `asm` statement as the open piece's last statement. Such text must not be
    /// split at a label: hand-written code may fall through the label, and a loop over hand-written data may read past
    /// it.
    fn continues_asm(&self, id: StatementId) -> bool {
        let last = self.open_piece(id).and_then(|piece| self.cut.pieces[piece].statements.last());
        self.source.inline_asm.around(id).zip(last).is_some_and(|(asm, last)| asm.contains(last))
    }

    fn start_stencil(&mut self, id: StatementId) -> usize {
        if !self.state(id).is_in_stencil {
            self.stencils_started += 1;
            self.allow_split(id, true);
        }
        let piece = self.place(id);
        (piece.is_stencil, piece.has_code) = (true, true);
        self.state(id).is_in_stencil = true;
        self.state(id).piece.expect("the entry was placed")
    }

    fn end_stencil(&mut self, id: StatementId) {
        let state = self.state(id);
        (state.open_since, state.is_in_stencil) = (None, false);
        match state.piece {
            Some(piece) => self.cut.pieces[piece].statements.push(id),
            None => state.waiting.push(id),
        }
    }

    fn allow_split(&mut self, id: StatementId, must: bool) {
        let state = self.state(id);
        state.split.get_or_insert((state.waiting.len(), must)).1 |= must;
    }

    fn read(&mut self, id: StatementId) {
        let source = self.source;
        let (kind, section) = (source.statements[id].kind, source.section_of(id).kind);
        match kind {
            // An unknown directive may change how later statements assemble, in any section. Pieces are printed in
            // order, so it stays with the current piece.
            Kind::Directive(Directive::Unknown) if section != SectionKind::Metadata => {
                match self.open_piece(id).or(self.cut.pieces.len().checked_sub(1)) {
                    Some(piece) => self.cut.pieces[piece].statements.push(id),
                    None => self.cut.head.push(id),
                }
            }
            Kind::Assignment(symbol) if is_constant_or_alias(source, symbol) => self.cut.head.push(id),
            _ if !is_kept(source, id) => {}
            Kind::Assignment(symbol) => {
                if source.symbols[symbol].definition == Definition::Variable || mentions_here(source, id) {
                    self.place(id);
                } else {
                    self.cut.head.push(id);
                }
            }
            Kind::Directive(Directive::Handlers) => self.state(id).has_handlers = true,
            Kind::Label(_) | Kind::Directive(Directive::Align)
                if self.state(id).is_in_stencil || self.continues_asm(id) =>
            {
                self.place(id);
            }
            Kind::Label(label) => {
                let symbol = &source.symbols[label];
                let starts_piece = if section == SectionKind::Code {
                    let is_atom = source.target.format == Format::MachO && !symbol.is_local;
                    (symbol.is_function || symbol.is_global || is_atom)
                        && Marker::parse(source.symbols.c_name(label)).is_none()
                        && FormulaMarker::parse(&symbol.name).is_none()
                } else {
                    !self.state(id).is_anchored && (!symbol.is_local || self.state(id).split.is_some())
                };
                if starts_piece {
                    self.allow_split(id, true);
                }
                self.state(id).is_anchored |= mentions_here(source, id);
                self.state(id).waiting.push(id);
            }
            Kind::Directive(Directive::Align) => {
                self.allow_split(id, false);
                self.state(id).waiting.push(id);
            }
            Kind::Directive(Directive::Section) if section != SectionKind::Code => self.allow_split(id, false),
            Kind::Instruction(_) | Kind::Directive(Directive::RawInstruction) => self.place(id).has_code = true,
            Kind::Directive(directive) if directive.emits() => self.place(id).has_data = true,
            Kind::Blank | Kind::Directive(_) => {}
        }
    }

    /// Adds a statement, and the `waiting` statements before it, to the open piece or a new one. Returns that piece.
    fn place(&mut self, id: StatementId) -> &mut TextPiece {
        let (source, open) = (self.source, self.open_piece(id));
        let (state, pieces) = (&mut self.sections[source.statements[id].section], &mut self.cut.pieces);
        let split = state.split.take();
        let continued = if split.is_some_and(|(_, must)| must) { None } else { open };
        let index = continued.unwrap_or_else(|| {
            if let (Some(previous), Some((before, _))) = (state.piece, split) {
                pieces[previous].statements.extend(state.waiting.drain(..before));
            }
            // Data without an alignment directive of its own may rely on that of earlier data in the section.
            let is_aligned = state.waiting.iter().any(|&id| alignment(source, id).is_some());
            pieces.push(TextPiece {
                align: if is_aligned { 1 } else { state.greatest_align.max(1) },
                ..TextPiece::default()
            });
            pieces.len() - 1
        });
        (state.piece, state.open_since) = (Some(index), Some(self.stencils_started));
        let piece = &mut pieces[index];
        piece.has_handlers |= std::mem::take(&mut state.has_handlers);
        for id in state.waiting.drain(..).chain([id]) {
            let align = alignment(source, id);
            piece.has_data |= source.inline_asm.around(id).is_some() && (align.is_some() || !state.is_in_stencil);
            if let Some(align) = align {
                piece.align = piece.align.max(align);
                state.greatest_align = state.greatest_align.max(align);
            }
            piece.statements.push(id);
        }
        piece
    }

    /// Adds the labels at the very end of a section to the section's last piece.
    fn finish_section(&mut self, section: SectionId) {
        let state = &mut self.sections[section];
        state.waiting.retain(|&id| alignment(self.source, id).is_none());
        (state.split, state.open_since) = (None, Some(self.stencils_started));
        if let Some(last) = state.waiting.pop() {
            self.place(last);
        }
    }
}

/// Whether `symbol` is assigned a constant, or is an alias of anything but a label in a dropped section. Compilers
/// write such assignments at the end of the file, so the section that they are in means nothing.
fn is_constant_or_alias(source: &Source, symbol: SymbolId) -> bool {
    let symbols = &source.symbols;
    let is_dropped =
        |target: SymbolId| matches!(symbols[target].definition, Definition::Label(id) if !is_kept(source, id));
    matches!(symbols[symbol].definition, Definition::Alias(..))
        && !symbols.resolve(Expr::of(symbol)).symbol.is_some_and(is_dropped)
}

/// The alignment in bytes that a statement asks for. `None` if it is no alignment directive.
fn alignment(source: &Source, id: StatementId) -> Option<usize> {
    let is_alignment = source.statements[id].kind == Kind::Directive(Directive::Align);
    is_alignment.then(|| {
        source.alignment(id).map_or(UNKNOWN_ALIGNMENT, |bytes| bytes.min(MAX_ALIGNMENT).next_power_of_two() as usize)
    })
}
