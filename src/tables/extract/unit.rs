//! Prints a file's pieces so that many files assemble in one run.
//!
//! Each piece gets a section of its own (on Mach-O, an atom), so the assembler leaves a relocation for every reference
//! between two, as it would for a linker that drops dead code. Defined symbols get names that are unique among all
//! files. Places that extraction looks for get an [`Export`].

use std::fmt;
use std::io::Write;

use stencilopt_runtime::tables::Field;

use super::Entry;
use super::cut::{Cut, Piece, cut, is_kept, mentions_here};
use super::parameters::is_note;
use crate::abi::labels::{FormulaMarker, Marker, MarkerKind};
use crate::asm::{Definition, Directive, Expr, Kind, Operand, Source, StatementId, SymbolId};
use crate::isa::{self, Flow};
use crate::support::arena::Id;
use crate::value::formula::Formula;
use crate::{Arch, Contract, Format};

const PREFIX: &str = "stencilopt.";

/// A file, ready to be joined with others.
pub struct Unit {
    pub text: Vec<u8>,
    pub pieces: Vec<Shape>,
    /// Each stencil's name, and the pieces of its variants and its general form.
    pub stencils: Vec<(String, Vec<usize>)>,
    pub contract: Option<Contract>,
    /// The kind and the symbol of each marker.
    pub markers: Vec<(MarkerKind, String)>,
    /// The place and the formula of each [`FormulaMarker`].
    pub formulas: Vec<(Option<FieldAt>, Formula<String>)>,
    /// The names of the strings in which our header and macros declare things.
    pub notes: Vec<String>,
    /// The names of the writable and thread-local data that is mentioned.
    pub mutables: Vec<String>,
    /// The C names of the undefined symbols that may have no address.
    pub weak: Vec<String>,
}

/// A field, and its offset in its instruction.
type FieldAt = (Field, u8);

/// What the text tells of a piece, and its bytes do not.
#[derive(Clone)]
pub struct Shape {
    pub is_stencil: bool,
    pub has_code: bool,
    pub has_handlers: bool,
    /// Its name, if it is a variable or a function of the source, rather than a table or a pool of the compiler's.
    pub name: Option<String>,
    pub ends_in_return: bool,
    /// Whether it is code that computes an address within itself.
    pub takes_own_address: bool,
    pub is_mergeable: bool,
    /// The C names of the global symbols that it defines, and whether they are all weak.
    pub globals: Vec<String>,
    pub is_weak: bool,
    /// What its data needs. Code alone needs none.
    pub align: usize,
    /// What a program may count on once it has the piece's address.
    pub declared_align: usize,
    /// How many of its last instructions, up to two, have nothing that refers to the place after them. Branches in
    /// other code to its very end do not count.
    pub sealed: usize,
}

/// A symbol that stands for the `index`th thing of its `role` in the unit numbered `unit`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Export {
    pub unit: usize,
    pub role: Role,
    pub index: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    /// Of a piece.
    Start,
    End,
    Marker,
    /// Of a marker, if the file defines it.
    Target,
    Formula,
    Note,
    /// The end of an x86-64 instruction in COFF whose last 32 bits are not extended with their sign.
    Unextended,
    /// These stay undefined.
    Mutable,
}

const ROLES: [(Role, &str); 8] = [
    (Role::Start, "start"),
    (Role::End, "end"),
    (Role::Marker, "marker"),
    (Role::Target, "target"),
    (Role::Formula, "formula"),
    (Role::Note, "note"),
    (Role::Unextended, "unextended"),
    (Role::Mutable, "mutable"),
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

/// How a label is referred to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reached {
    Never,
    ByColdBranches,
    Anyhow,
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
        let Cut { head, pieces, stencils } = cut(source, entries)?;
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
        let (mut reached, mut is_marker) = (vec![Reached::Never; symbols.count()], vec![false; symbols.count()]);
        let mut exports = Vec::new();
        let statements = pieces.iter().flat_map(|piece| piece.statements.iter().map(|&id| (id, !piece.is_stencil)));
        for (id, is_in_cold_section) in statements.chain(head.iter().map(|&id| (id, false))) {
            let mut reach = |symbol: SymbolId, is_branch: bool| {
                let way = if is_branch && is_in_cold_section { Reached::ByColdBranches } else { Reached::Anyhow };
                reached[symbol.index()] = reached[symbol.index()].max(way);
            };
            let Kind::Label(label) = source.statements[id].kind else {
                source.mentions(id).iter().for_each(|mention| reach(mention.symbol, is_far_branch(source, id)));
                continue;
            };
            if let Some(Marker { kind, symbol, .. }) = Marker::parse(symbols.c_name(label)) {
                is_marker[label.index()] = true;
                exports.push((Role::Marker, unit.markers.len(), label));
                let spellings = [source.target.symbol_prefix(), ""].map(|prefix| [prefix.as_bytes(), symbol].concat());
                let mut targets = spellings.iter().filter_map(|name| symbols.find(name));
                if let Some(target) = targets.find(|&target| symbols[target].definition != Definition::Undefined) {
                    reach(target, true);
                    exports.push((Role::Target, unit.markers.len(), target));
                }
                unit.markers.push((kind, String::from_utf8_lossy(symbol).into_owned()));
            } else if let Some(FormulaMarker { place, formula, .. }) = FormulaMarker::parse(&symbols[label].name) {
                is_marker[label.index()] = true;
                exports.push((Role::Formula, unit.formulas.len(), label));
                unit.formulas.push((place, formula.map(|name| String::from_utf8_lossy(name).into_owned())));
            } else if is_note(symbols.c_name(label)) {
                exports.push((Role::Note, unit.notes.len(), label));
                unit.notes.push(symbols.display(label));
            }
        }
        // Compilers and linkers merge equal constants, by making one an alias of the other.
        for &id in &head {
            if let Kind::Assignment(alias) = source.statements[id].kind
                && is_note(symbols.c_name(alias))
            {
                exports.push((Role::Note, unit.notes.len(), alias));
                unit.notes.push(symbols.display(alias));
            }
        }
        let mut printer = Printer { source, number, unit, is_marker };
        head.iter().for_each(|&id| printer.statement(id));
        pieces.iter().for_each(|piece| printer.piece(piece, &reached));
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
    fn piece(&mut self, piece: &Piece, reached: &[Reached]) {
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
        let [start, end] = [Role::Start, Role::End].map(|role| Export { unit, role, index });
        _ = writeln!(text, ".balign {align}\n{start}:");
        piece.statements.iter().for_each(|&id| self.statement(id));
        let (text, local) = (&mut self.unit.text, source.target.local_prefix());
        if has_pool {
            _ = writeln!(text, "b {local}{end}\n.ltorg\n.balign 4");
        }
        // The byte keeps the end of this piece apart from the start of the next.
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
        self.unit.pieces.push(Shape {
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
            sealed: if has_data { 0 } else { sealed(source, piece, reached) },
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
                Export { unit: self.number, role: Role::Unextended, index: id.index() }
            );
        }
    }

    /// Prints a statement from the mention `first` and the byte `start`.
    fn rest_of_statement(&mut self, id: StatementId, first: usize, mut start: usize) {
        let source = self.source;
        let is_data = matches!(source.statements[id].kind, Kind::Directive(Directive::Integers(_)));
        for mention in &source.mentions(id)[first..] {
            self.unit.text.extend_from_slice(&source.text[start..mention.span.range().start]);
            start = mention.span.range().end;
            match source.symbols[mention.symbol].definition {
                // Mach-O's jump tables assign each difference to a symbol, just so that it leaves no relocation.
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
            // GCC sets an anchor into the middle of a large section.
            Definition::Computed(id) => mentions_here(self.source, id) && !is_kept(self.source, id),
            _ => false,
        })
    }

    fn symbol(&mut self, id: SymbolId, written: &[u8]) {
        let (symbol, unit) = (&self.source.symbols[id], self.number);
        if symbol.definition == Definition::Undefined {
            self.unit.text.extend_from_slice(written);
        } else if self.is_mutable(id) {
            _ = write!(self.unit.text, "{}", Export { unit, role: Role::Mutable, index: self.unit.mutables.len() });
            self.unit.mutables.push(self.source.symbols.display(id));
        } else {
            // A marker that stayed in the symbol table would start an atom in the middle of its stencil.
            let is_local = symbol.is_local || self.is_marker[id.index()];
            // There, LLVM refuses a branch to a local label in the middle of another section.
            let is_local =
                is_local && (self.source.target.format, self.source.target.arch) != (Format::Coff, Arch::AArch64);
            let local = if is_local { self.source.target.local_prefix() } else { "" };
            _ = write!(self.unit.text, "{local}{PREFIX}{unit}.{}", id.index());
        }
    }
}

/// COFF has one relocation for 32 bits of an address, whether or not the instruction extends their sign.
fn ends_unextended(source: &Source, id: StatementId) -> bool {
    let Kind::Instruction(instruction) = source.statements[id].kind else { return false };
    (source.target.format, source.target.arch) == (Format::Coff, Arch::X86_64)
        && !source.mentions(id).is_empty()
        && isa::Inst::decode(Arch::X86_64, &source.instructions[instruction], id).ends_in_unextended_field()
}

fn takes_own_address(source: &Source, piece: &Piece) -> bool {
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

/// Whether a statement is a jump or a branch, right to its symbol, that could go to any other stencil instead.
fn is_far_branch(source: &Source, id: StatementId) -> bool {
    let Kind::Instruction(instruction) = source.statements[id].kind else { return false };
    let (instruction, target) = (&source.instructions[instruction], source.target);
    matches!(isa::flow(target.arch, instruction), Flow::Jump(to) | Flow::Branch(to) if to.addend == 0)
        && !matches!(isa::Inst::decode(target.arch, instruction, id).reach(target.format), isa::Reach::Stencil(_))
}

/// See [`Shape::sealed`].
fn sealed(source: &Source, piece: &Piece, reached: &[Reached]) -> usize {
    if piece.statements.iter().any(|&id| mentions_here(source, id)) {
        return 0;
    }
    let mut count = 0;
    for &id in piece.statements.iter().rev() {
        let harmless = if count == 0 { Reached::ByColdBranches } else { Reached::Never };
        match source.statements[id].kind {
            Kind::Instruction(_) if count < 2 && source.inline_asm.around(id).is_none() => count += 1,
            Kind::Label(label) if reached[label.index()] <= harmless => {}
            Kind::Assignment(_) => {}
            _ => break,
        }
    }
    count
}
