//! Prints a file's pieces so that many files assemble in one run.
//!
//! Each piece gets a section of its own (on Mach-O, an atom), so the assembler leaves a relocation for every reference
//! from one piece to another, as it would for a linker that drops dead code. Defined symbols get names that are unique
//! among all files. Each place that extraction must find in the object gets an [`Export`] symbol.

use std::fmt;
use std::io::Write;

use stencilopt_runtime::tables::Field;

use super::Entry;
use super::cut::{Partition, TextPiece, cut, is_kept, mentions_here};
use super::parameters::is_note;
use crate::abi::labels::{FormulaMarker, Marker, MarkerKind};
use crate::asm::{Definition, Directive, Expr, Kind, Operand, Source, StatementId, SymbolId};
use crate::isa::{self, Flow};
use crate::support::arena::Id;
use crate::value::formula::Formula;
use crate::{Arch, Contract, Format};

const PREFIX: &str = "stencilopt.";

/// The runtime rewrites at most a stencil's last jump and the conditional branch before it.
const MAX_REWRITABLE_TAIL: usize = 2;

/// One file of optimized assembly, rewritten so that it can be assembled together with others.
pub struct Unit {
    pub text: Vec<u8>,
    pub pieces: Vec<PieceInfo>,
    /// Each stencil's name, and the indices in `pieces` of its variants followed by its general form.
    pub stencils: Vec<(String, Vec<usize>)>,
    pub contract: Option<Contract>,
    /// The kind and the symbol of each marker.
    pub markers: Vec<(MarkerKind, String)>,
    /// The field and the formula of each [`FormulaMarker`]. A marker without a field gives a variant's condition.
    pub formulas: Vec<(Option<FieldAt>, Formula<String>)>,
    /// The symbols of the strings in which our header and macros declare [parameters](super::parameters).
    pub notes: Vec<String>,
    /// The name of the symbol at each reference to writable or thread-local data.
    pub mutables: Vec<String>,
    /// The C names of the weak undefined symbols, whose addresses may be null.
    pub weak: Vec<String>,
}

/// A field, and its offset in its instruction.
type FieldAt = (Field, u8);

/// Facts about a piece that its assembly text shows and its assembled bytes do not.
#[derive(Clone)]
pub struct PieceInfo {
    pub is_stencil: bool,
    pub has_code: bool,
    pub has_handlers: bool,
    /// The piece's name, if it is a variable or a function of the source. A compiler's jump table or literal pool has
    /// none.
    pub name: Option<String>,
    pub ends_in_return: bool,
    /// Whether the piece is code that computes an address within itself.
    pub takes_own_address: bool,
    pub is_mergeable: bool,
    /// The C names of the global symbols that the piece defines.
    pub globals: Vec<String>,
    /// Whether all of `globals` are weak.
    pub is_weak: bool,
    /// The alignment that the data in the piece needs, or 1 if the piece has only code.
    pub align: usize,
    /// The alignment that the source declares, which a program that takes the piece's address may rely on.
    pub declared_align: usize,
    /// How many of the piece's last instructions (up to [`MAX_REWRITABLE_TAIL`]) the runtime may drop or invert,
    /// because nothing refers to the address after them. Branches from cold code to the very end are allowed, since the
    /// runtime redirects those.
    pub rewritable_tail: usize,
}

/// A generated symbol by which extraction finds a place in the object: the `index`th place with this `role` in the unit
/// numbered `unit`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Export {
    pub unit: usize,
    pub role: ExportRole,
    pub index: usize,
}

/// What an [`Export`] marks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ExportRole {
    /// The start of a piece.
    Start,
    /// The end of a piece.
    End,
    Marker,
    /// The symbol that a marker names, if the file defines that symbol.
    Target,
    Formula,
    Note,
    /// The end of an x86-64 instruction in COFF whose last 32 bits are a field that is not sign-extended.
    Unextended,
    /// Writable or thread-local data. The symbol stays undefined, so that each reference leaves a relocation to report.
    Mutable,
}

const ROLES: [(ExportRole, &str); 8] = [
    (ExportRole::Start, "start"),
    (ExportRole::End, "end"),
    (ExportRole::Marker, "marker"),
    (ExportRole::Target, "target"),
    (ExportRole::Formula, "formula"),
    (ExportRole::Note, "note"),
    (ExportRole::Unextended, "unextended"),
    (ExportRole::Mutable, "mutable"),
];

impl Export {
    pub fn parse(name: &str) -> Option<Export> {
        let (unit, rest) = name.strip_prefix(PREFIX)?.split_once('.')?;
        let (role, index) = rest.split_once('.')?;
        let role = ROLES.iter().find(|entry| entry.1 == role)?.0;
        Some(Export { unit: unit.parse().ok()?, role, index: index.parse().ok()? })
    }
}

impl fmt::Display for Export {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{PREFIX}{}.{}.{}", self.unit, ROLES[self.role as usize].1, self.index)
    }
}

/// What refers to a label, ordered from least to most restrictive.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ReferencedBy {
    Nothing,
    ColdBranches,
    Anything,
}

struct Printer<'a, 'b> {
    source: &'b Source<'a>,
    number: usize,
    unit: Unit,
    is_marker: Vec<bool>,
}

impl Unit {
    /// Makes the unit numbered `number` from `source`, or returns the first entry that the source does not define.
    pub fn new<'e>(
        source: &Source,
        number: usize,
        entries: &'e [Entry],
        contract: Option<Contract>,
    ) -> Result<Unit, &'e Entry> {
        let Partition { head, pieces, stencils } = cut(source, entries)?;
        let symbols = &source.symbols;
        let mut unit = Unit {
            text: Vec::with_capacity(source.text.len()),
            pieces: Vec::with_capacity(pieces.len()),
            stencils: entries.iter().map(|entry| entry.name.clone()).zip(stencils).collect(),
            contract,
            formulas: Vec::new(),
            markers: Vec::new(),
            notes: Vec::new(),
            mutables: Vec::new(),
            weak: symbols
                .entries()
                .filter(|(_, it)| it.is_weak && it.definition == Definition::Undefined)
                .map(|(id, _)| symbols.display(id))
                .collect(),
        };
        let (mut referenced_by, mut is_marker) =
            (vec![ReferencedBy::Nothing; symbols.count()], vec![false; symbols.count()]);
        let mut exports = Vec::new();
        let statements = pieces.iter().flat_map(|piece| piece.statements.iter().map(|&id| (id, !piece.is_stencil)));
        for (id, is_in_cold_section) in statements.chain(head.iter().map(|&id| (id, false))) {
            let mut note_reference = |symbol: SymbolId, is_branch: bool| {
                let referrer =
                    if is_branch && is_in_cold_section { ReferencedBy::ColdBranches } else { ReferencedBy::Anything };
                referenced_by[symbol.index()] = referenced_by[symbol.index()].max(referrer);
            };
            let Kind::Label(label) = source.statements[id].kind else {
                source
                    .mentions(id)
                    .iter()
                    .for_each(|mention| note_reference(mention.symbol, is_far_branch(source, id)));
                continue;
            };
            if let Some(Marker { kind, symbol, .. }) = Marker::parse(symbols.c_name(label)) {
                is_marker[label.index()] = true;
                exports.push((ExportRole::Marker, unit.markers.len(), label));
                let spellings = [source.target.symbol_prefix(), ""].map(|prefix| [prefix.as_bytes(), symbol].concat());
                let mut targets = spellings.iter().filter_map(|name| symbols.find(name));
                if let Some(target) = targets.find(|&target| symbols[target].definition != Definition::Undefined) {
                    note_reference(target, true);
                    exports.push((ExportRole::Target, unit.markers.len(), target));
                }
                unit.markers.push((kind, String::from_utf8_lossy(symbol).into_owned()));
            } else if let Some(FormulaMarker { place, formula, .. }) = FormulaMarker::parse(&symbols[label].name) {
                is_marker[label.index()] = true;
                exports.push((ExportRole::Formula, unit.formulas.len(), label));
                unit.formulas.push((place, formula.map(|name| String::from_utf8_lossy(name).into_owned())));
            } else if is_note(symbols.c_name(label)) {
                exports.push((ExportRole::Note, unit.notes.len(), label));
                unit.notes.push(symbols.display(label));
            }
        }
        // Compilers and linkers merge equal constants, so a note may be only an alias of another.
        for &id in &head {
            if let Kind::Assignment(alias) = source.statements[id].kind
                && is_note(symbols.c_name(alias))
            {
                exports.push((ExportRole::Note, unit.notes.len(), alias));
                unit.notes.push(symbols.display(alias));
            }
        }
        let mut printer = Printer { source, number, unit, is_marker };
        head.iter().for_each(|&id| printer.statement(id));
        pieces.iter().for_each(|piece| printer.piece(piece, &referenced_by));
        for (role, index, symbol) in exports {
            _ = write!(printer.unit.text, "{} = ", Export { unit: number, role, index });
            printer.symbol(symbol, b"");
            printer.unit.text.push(b'\n');
        }
        Ok(printer.unit)
    }
}

/// The text for one run of the assembler.
pub fn join(units: &[Unit], format: Format) -> Vec<u8> {
    let mut text = units.iter().map(|unit| unit.text.as_slice()).collect::<Vec<_>>().concat();
    if format == Format::MachO {
        text.extend(b".subsections_via_symbols\n");
    }
    text
}

impl Printer<'_, '_> {
    fn piece(&mut self, piece: &TextPiece, referenced_by: &[ReferencedBy]) {
        let (source, unit, index) = (self.source, self.number, self.unit.pieces.len());
        let is_arm_code = piece.has_code && source.target.arch == Arch::AArch64;
        let has_pool = is_arm_code && piece.statements.iter().any(|&id| has_literal(source, id));
        let align = piece.align.max(if has_pool {
            8
        } else if is_arm_code {
            4
        } else {
            1
        });
        let text = &mut self.unit.text;
        _ = match (source.target.format, piece.has_code) {
            (Format::Elf, true) => writeln!(text, ".section .text.{unit}.{index},\"ax\",@progbits"),
            (Format::Elf, false) => writeln!(text, ".section .rodata.{unit}.{index},\"a\",@progbits"),
            (Format::Coff, true) => writeln!(text, ".section .text${unit}.{index},\"xr\""),
            (Format::Coff, false) => writeln!(text, ".section .rdata${unit}.{index},\"dr\""),
            // Within a section, the assembler would resolve a branch to a local label of another atom.
            (Format::MachO, true) if piece.is_stencil => writeln!(text, ".text"),
            (Format::MachO, true) => writeln!(text, ".section __TEXT,__text_cold,regular,pure_instructions"),
            (Format::MachO, false) => writeln!(text, ".section __TEXT,__const"),
        };
        let [start, end] = [ExportRole::Start, ExportRole::End].map(|role| Export { unit, role, index });
        _ = writeln!(text, ".balign {align}\n{start}:");
        piece.statements.iter().for_each(|&id| self.statement(id));
        let (text, local) = (&mut self.unit.text, source.target.local_prefix());
        if has_pool {
            _ = writeln!(text, "b {local}{end}\n.ltorg\n.balign 4");
        }
        // The extra byte gives the end of this piece a different address from the start of the next.
        _ = writeln!(text, "{local}{end}:\n.byte 0\n{end} = {local}{end}");
        let has_data = piece.has_data || has_pool;
        let symbols = &source.symbols;
        let labels = piece.statements.iter().filter_map(|&id| match source.statements[id].kind {
            Kind::Label(label) => Some(label),
            _ => None,
        });
        // On Mach-O, `l` starts a name that only the linker sees.
        let is_private = |name: &[u8]| source.target.format == Format::MachO && name.starts_with(b"l");
        let name = labels.clone().find(|&label| !symbols[label].is_local && !is_private(&symbols[label].name));
        let globals = labels.clone().filter(|&label| symbols[label].is_global);
        self.unit.pieces.push(PieceInfo {
            is_stencil: piece.is_stencil,
            has_code: piece.has_code,
            has_handlers: piece.has_handlers,
            name: name.map(|label| symbols.display(label)),
            ends_in_return: piece.statements.iter().rev().find_map(|&id| flow(source, id)) == Some(Flow::Return),
            takes_own_address: takes_own_address(source, piece),
            is_mergeable: piece.statements.first().is_some_and(|&id| source.section_of(id).is_mergeable),
            globals: globals.clone().map(|label| symbols.display(label)).collect(),
            is_weak: globals.clone().all(|label| symbols[label].is_weak),
            declared_align: align,
            align: if has_data { align } else { 1 },
            rewritable_tail: if has_data { 0 } else { rewritable_tail(source, piece, referenced_by) },
        });
    }

    fn statement(&mut self, id: StatementId) {
        let statement = &self.source.statements[id];
        if !matches!(statement.kind, Kind::Assignment(symbol) if self.is_mutable(symbol)) {
            self.rest_of_statement(id, 0, statement.code.range().start);
            self.unit.text.push(b'\n');
        }
        if ends_unextended(self.source, id) {
            _ = writeln!(
                self.unit.text,
                "{}:",
                Export { unit: self.number, role: ExportRole::Unextended, index: id.index() }
            );
        }
    }

    /// Prints the rest of a statement with its symbols renamed, from its mention number `first` and the source offset
    /// `start`.
    fn rest_of_statement(&mut self, id: StatementId, first: usize, mut start: usize) {
        let source = self.source;
        let is_data = matches!(source.statements[id].kind, Kind::Directive(Directive::Integers(_)));
        for mention in &source.mentions(id)[first..] {
            self.unit.text.extend_from_slice(&source.text[start..mention.span.range().start]);
            start = mention.span.range().end;
            match source.symbols[mention.symbol].definition {
                // Mach-O's jump tables assign each label difference to a symbol, to avoid a relocation. We need the
                // relocation, so we print the difference itself.
                Definition::Computed(assignment) if is_data && !mentions_here(source, assignment) => {
                    let name_end = source.mentions(assignment)[0].span.range().end;
                    let separator = source.text[name_end..].iter().position(|byte| b"=,".contains(byte));
                    self.unit.text.push(b'(');
                    self.rest_of_statement(assignment, 1, name_end + separator.map_or(0, |offset| offset + 1));
                    self.unit.text.push(b')');
                }
                _ => self.symbol(mention.symbol, source.slice(mention.span)),
            }
        }
        self.unit.text.extend_from_slice(&source.text[start..source.statements[id].code.range().end]);
    }

    fn is_mutable(&self, symbol: SymbolId) -> bool {
        let symbols = &self.source.symbols;
        symbols.resolve(Expr::of(symbol)).symbol.is_some_and(|symbol| match symbols[symbol].definition {
            Definition::Reserved(_) => true,
            Definition::Label(id) => !is_kept(self.source, id),
            // GCC defines a section anchor as an offset from `.`, in the middle of a large section.
            Definition::Computed(id) => mentions_here(self.source, id) && !is_kept(self.source, id),
            _ => false,
        })
    }

    fn symbol(&mut self, id: SymbolId, written: &[u8]) {
        let (symbol, unit) = (&self.source.symbols[id], self.number);
        if symbol.definition == Definition::Undefined {
            self.unit.text.extend_from_slice(written);
        } else if self.is_mutable(id) {
            _ = write!(
                self.unit.text,
                "{}",
                Export { unit, role: ExportRole::Mutable, index: self.unit.mutables.len() }
            );
            self.unit.mutables.push(self.source.symbols.display(id));
        } else {
            // A marker that stayed in the symbol table would start an atom in the middle of its stencil.
            let is_local = symbol.is_local || self.is_marker[id.index()];
            // On AArch64 COFF, LLVM refuses a branch to a local label in the middle of another section.
            let is_local =
                is_local && (self.source.target.format, self.source.target.arch) != (Format::Coff, Arch::AArch64);
            let local = if is_local { self.source.target.local_prefix() } else { "" };
            _ = write!(self.unit.text, "{local}{PREFIX}{unit}.{}", id.index());
        }
    }
}

/// Whether a statement needs an [`ExportRole::Unextended`] export. COFF has a single relocation for 32 bits of an
/// address, so the object does not show whether the instruction sign-extends them.
fn ends_unextended(source: &Source, id: StatementId) -> bool {
    let Kind::Instruction(instruction) = source.statements[id].kind else { return false };
    (source.target.format, source.target.arch) == (Format::Coff, Arch::X86_64)
        && !source.mentions(id).is_empty()
        && isa::Inst::decode(Arch::X86_64, &source.instructions[instruction], id).ends_in_unextended_field()
}

fn takes_own_address(source: &Source, piece: &TextPiece) -> bool {
    let is_own = |symbol: SymbolId| match source.symbols[symbol].definition {
        Definition::Label(label) => piece.statements.binary_search(&label).is_ok(),
        _ => false,
    };
    let names_own = |id| source.mentions(id).iter().any(|mention| is_own(mention.symbol));
    piece.statements.iter().any(|&id| names_own(id) && flow(source, id) == Some(Flow::Next))
}

fn flow(source: &Source, id: StatementId) -> Option<Flow> {
    let Kind::Instruction(instruction) = source.statements[id].kind else { return None };
    Some(isa::flow(source.target.arch, &source.instructions[instruction]))
}

fn has_literal(source: &Source, id: StatementId) -> bool {
    let Kind::Instruction(id) = source.statements[id].kind else { return false };
    source.instructions[id].operands().iter().any(|operand| matches!(operand, Operand::Literal(_)))
}

/// Whether a statement is a jump or a branch to a symbol without an addend, and has the range to reach another stencil.
fn is_far_branch(source: &Source, id: StatementId) -> bool {
    let Kind::Instruction(instruction) = source.statements[id].kind else { return false };
    let (instruction, target) = (&source.instructions[instruction], source.target);
    matches!(isa::flow(target.arch, instruction), Flow::Jump(to) | Flow::Branch(to) if to.addend == 0)
        && !matches!(isa::Inst::decode(target.arch, instruction, id).reach(target.format), isa::Reach::Stencil(_))
}

/// Computes [`PieceInfo::rewritable_tail`].
fn rewritable_tail(source: &Source, piece: &TextPiece, referenced_by: &[ReferencedBy]) -> usize {
    if piece.statements.iter().any(|&id| mentions_here(source, id)) {
        return 0;
    }
    let mut count = 0;
    for &id in piece.statements.iter().rev() {
        let allowed = if count == 0 { ReferencedBy::ColdBranches } else { ReferencedBy::Nothing };
        match source.statements[id].kind {
            Kind::Instruction(_) if count < MAX_REWRITABLE_TAIL && source.inline_asm.around(id).is_none() => count += 1,
            Kind::Label(label) if referenced_by[label.index()] <= allowed => {}
            Kind::Assignment(_) => {}
            _ => break,
        }
    }
    count
}
