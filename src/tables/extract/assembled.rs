//! Reads the assembler's object back into the pieces that went in, each with its bytes and references.

use object::{Object, ObjectSection, ObjectSymbol, RelocationFlags, RelocationTarget, SymbolIndex, SymbolKind};
use rustc_hash::{FxHashMap, FxHashSet};
use stencilopt_runtime::tables::Field;

use super::Unit;
use super::relocation::{RelocationEffect, classify, x86_branch};
use super::unit::{Export, ExportRole, PieceInfo};
use crate::abi::labels::MarkerKind;
use crate::isa::field::placeholder;
use crate::value::formula::Formula;
use crate::{Arch, Fault, Format, Target};

pub struct Assembled {
    /// The pieces of all units, in order.
    pub pieces: Vec<Piece>,
    /// For each unit: the index of its first piece, and the text of each of its notes by the note's name.
    pub units: Vec<(usize, FxHashMap<String, String>)>,
}

pub struct Piece {
    pub info: PieceInfo,
    pub bytes: Vec<u8>,
    pub references: Vec<Reference>,
    /// For a variant, the formulas that must all be nonzero for the variant to be used.
    pub assumptions: Vec<Formula<String>>,
    /// Why the piece cannot go into the tables. This is reported only if a stencil uses the piece.
    pub fault: Option<Fault>,
}

/// A field of a piece that a relocation or a marker says to patch.
#[derive(Clone)]
pub struct Reference {
    pub offset: usize,
    pub field: Field,
    pub to: Referent,
    /// `Some(n)` if the field refers to a GOT slot, which holds the referent's address plus `n`.
    pub slot: Option<i64>,
    pub addend: i64,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Referent {
    /// The start of a piece.
    Piece(usize),
    /// The C name of an undefined symbol.
    Symbol(String),
    Formula(Formula<String>),
}

impl Referent {
    /// The referent's name in error messages.
    pub fn name(&self) -> &str {
        if let Referent::Symbol(symbol) = self { symbol } else { "a label" }
    }
}

/// A section's index, and an address.
type SectionAddress = (usize, u64);

struct Reader<'a> {
    file: object::File<'a>,
    target: Target,
    units: &'a [Unit],
    exports: FxHashMap<Export, SectionAddress>,
    /// Each piece's start and number, sorted.
    starts: Vec<(SectionAddress, usize)>,
    pieces: Vec<Piece>,
    /// The piece and the offset of each [`ExportRole::Unextended`].
    unextended: FxHashSet<(usize, usize)>,
}

/// Reads the pieces of `units` from `object`. Returns `None` if the object does not match the units, which happens only
/// with an assembler that behaves unexpectedly.
pub fn read(object: &[u8], target: Target, units: &[Unit]) -> Option<Assembled> {
    let file = object::File::parse(object).ok()?;
    let exports = file.symbols().filter_map(|symbol| {
        Some((Export::parse(symbol.name().ok()?)?, (symbol.section_index()?.0, symbol.address())))
    });
    let exports = exports.collect();
    let mut reader = Reader {
        file,
        target,
        units,
        exports,
        starts: Vec::new(),
        pieces: Vec::new(),
        unextended: FxHashSet::default(),
    };
    let mut firsts = Vec::with_capacity(units.len());
    for (number, unit) in units.iter().enumerate() {
        firsts.push(reader.pieces.len());
        for (index, info) in unit.pieces.iter().enumerate() {
            reader.add_piece(number, index, info.clone())?;
        }
    }
    reader.starts.sort_unstable();
    let unextended = reader.exports.iter().filter(|(export, _)| export.role == ExportRole::Unextended);
    reader.unextended = unextended.map(|(_, &place)| reader.locate(place)).collect::<Option<_>>()?;
    reader.add_relocations()?;
    let mut read_units = Vec::with_capacity(units.len());
    for (number, first) in firsts.into_iter().enumerate() {
        reader.add_markers(number)?;
        reader.add_formulas(number)?;
        read_units.push((first, reader.notes(number)?));
    }
    reader.pieces.iter_mut().for_each(|piece| piece.references.sort_by_key(|reference| reference.offset));
    Some(Assembled { pieces: reader.pieces, units: read_units })
}

impl Reader<'_> {
    fn add_piece(&mut self, unit: usize, index: usize, info: PieceInfo) -> Option<()> {
        let [start, end] =
            [ExportRole::Start, ExportRole::End].map(|role| self.exports.get(&Export { unit, role, index }));
        let (&start, &(_, end)) = start.zip(end)?;
        let section = self.file.section_by_index(object::SectionIndex(start.0)).ok()?;
        let bytes = section.data_range(start.1, end.checked_sub(start.1)?).ok()??.to_vec();
        self.starts.push((start, self.pieces.len()));
        let fault = info.has_handlers.then_some(Fault::Handlers);
        self.pieces.push(Piece { info, bytes, references: Vec::new(), assumptions: Vec::new(), fault });
        Some(())
    }

    /// The piece that holds `place`, and the offset in it.
    fn locate(&self, place: SectionAddress) -> Option<(usize, usize)> {
        let (start, piece) = self.starts[self.starts.partition_point(|entry| entry.0 <= place).checked_sub(1)?];
        // No real piece is near 4 GiB. Limiting offsets to 32 bits keeps sums of them from overflowing.
        (start.0 == place.0).then(|| Some((piece, u32::try_from(place.1 - start.1).ok()? as usize)))?
    }

    fn locate_export(&self, unit: usize, role: ExportRole, index: usize) -> Option<(usize, usize)> {
        self.locate(*self.exports.get(&Export { unit, role, index })?)
    }

    fn locate_symbol(&self, index: SymbolIndex) -> Option<(usize, usize)> {
        let symbol = self.file.symbol_by_index(index).ok()?;
        self.locate((symbol.section_index()?.0, symbol.address()))
    }

    fn add_relocations(&mut self) -> Option<()> {
        let mut found = Vec::new();
        for section in self.file.sections() {
            for (offset, relocation) in section.relocations() {
                // Sections that the assembler generates, such as unwind tables, hold no piece.
                if let Some((piece, offset)) = self.locate((section.index().0, section.address().checked_add(offset)?))
                {
                    found.push((piece, self.reference(piece, offset, &relocation)?));
                }
            }
        }
        for (piece, reference) in found {
            match reference {
                Ok(reference) => self.pieces[piece].references.push(reference),
                Err(fault) => _ = self.pieces[piece].fault.get_or_insert(fault),
            }
        }
        Some(())
    }

    /// Converts the relocation at `offset` in `piece`. Returns a fault if it is unsupported, and `None` if the object
    /// is malformed.
    fn reference(
        &self,
        piece: usize,
        offset: usize,
        relocation: &object::Relocation,
    ) -> Option<Result<Reference, Fault>> {
        let unknown = |symbol: &str| {
            let kind = match relocation.flags() {
                RelocationFlags::Elf { r_type } => r_type.0,
                RelocationFlags::MachO { r_type, .. } => r_type.0.into(),
                RelocationFlags::Coff { typ } => typ.0.into(),
                _ => 0,
            };
            Some(Err(Fault::UnknownRelocation { symbol: symbol.to_owned(), format: self.target.format, kind }))
        };
        let RelocationTarget::Symbol(index) = relocation.target() else { return unknown("an address") };
        let symbol = self.file.symbol_by_index(index).ok()?;
        let name = String::from_utf8_lossy(symbol.name_bytes().ok()?);
        if let Some(Export { unit, role: ExportRole::Mutable, index }) = Export::parse(&name) {
            return Some(Err(Fault::Mutable(self.units.get(unit)?.mutables.get(index)?.clone())));
        }
        let imported = if self.target.format == Format::Coff { name.strip_prefix("__imp_") } else { None };
        let name = imported.unwrap_or(&name);
        let name = if symbol.is_undefined() {
            name.strip_prefix(self.target.symbol_prefix()).unwrap_or(name)
        } else {
            "a label"
        };
        let (before, bytes) = self.pieces[piece].bytes.split_at_checked(offset)?;
        let (mut field, mut addend, is_slot) =
            match classify(self.target.arch, relocation.flags(), relocation.addend(), bytes) {
                _ if symbol.kind() == SymbolKind::Tls => return Some(Err(Fault::Mutable(name.to_owned()))),
                RelocationEffect::Direct(field, addend) => (field, addend, imported.is_some()),
                RelocationEffect::Slot(field, addend) => (field, addend, true),
                RelocationEffect::ThreadLocal => return Some(Err(Fault::Mutable(name.to_owned()))),
                RelocationEffect::Unknown => return unknown(name),
            };
        if let Some(subtractor) = relocation.subtractor() {
            // `symbol - label`, with the label in this piece, is `symbol - field` plus the constant `field - label`.
            let Some((_, label)) = self.locate_symbol(subtractor).filter(|place| place.0 == piece) else {
                return unknown(name);
            };
            field = if field == Field::Abs64 { Field::Rel64 } else { Field::Rel32 };
            addend = addend.wrapping_add(offset as i64 - label as i64);
        } else if field == Field::Rel32
            && self.target.arch == Arch::X86_64
            && self.pieces[piece].info.has_code
            && !is_slot
        {
            field = if x86_branch(before).is_some() { Field::Branch32 } else { field };
        } else if (field, self.target.arch, self.target.format) == (Field::Abs32, Arch::X86_64, Format::Coff)
            && self.pieces[piece].info.has_code
            && !self.unextended.contains(&(piece, offset + 4))
        {
            field = Field::Signed32;
        }
        let (to, inner) = match self.locate_symbol(index) {
            Some((piece, offset)) => (Referent::Piece(piece), offset as i64),
            None if symbol.is_undefined() => (Referent::Symbol(name.to_owned()), 0),
            None => return unknown(name),
        };
        let (slot, addend) = match (is_slot, self.target.format, self.target.arch) {
            (false, ..) => (None, addend.wrapping_add(inner)),
            // Only on AArch64 ELF does the addend apply to the slot's contents, rather than to the slot's address.
            (true, Format::Elf, Arch::AArch64) => (Some(addend.wrapping_add(inner)), 0),
            (true, ..) => (Some(inner), addend),
        };
        (bytes.len() >= field.encoding().size).then_some(Ok(Reference { offset, field, to, slot, addend }))
    }

    fn add_markers(&mut self, unit: usize) -> Option<()> {
        for (index, (kind, name)) in self.units[unit].markers.iter().enumerate() {
            let (piece, offset) = self.locate_export(unit, ExportRole::Marker, index)?;
            let symbol = Referent::Symbol(name.clone());
            let (field, to, addend) = match (kind, self.locate_export(unit, ExportRole::Target, index)) {
                (MarkerKind::Branch, Some((piece, offset))) => (Field::Branch19, Referent::Piece(piece), offset as i64),
                (MarkerKind::Branch, None) => (Field::Branch19, symbol, 0),
                (&MarkerKind::Quarter(quarter), _) => {
                    ([Field::Move0, Field::Move16, Field::Move32, Field::Move48][usize::from(quarter)], symbol, 0)
                }
                (MarkerKind::Pair { .. }, _) => continue,
            };
            self.pieces[piece].bytes.get(offset..offset + field.encoding().size)?;
            self.pieces[piece].references.push(Reference { offset, field, to, slot: None, addend });
        }
        Some(())
    }

    fn add_formulas(&mut self, unit: usize) -> Option<()> {
        for (index, (place, formula)) in self.units[unit].formulas.iter().enumerate() {
            let (piece, start) = self.locate_export(unit, ExportRole::Formula, index)?;
            let piece = &mut self.pieces[piece];
            let Some((field, offset)) = place.map(|(field, offset)| (field, start + usize::from(offset))) else {
                piece.assumptions.push(formula.clone());
                continue;
            };
            let word = piece.bytes.get(offset..offset + field.encoding().size);
            if word.is_some_and(|word| field.read(word) == placeholder(self.target.arch, field)) {
                piece.references.push(Reference {
                    offset,
                    field,
                    to: Referent::Formula(formula.clone()),
                    slot: None,
                    addend: 0,
                });
            } else {
                piece.fault.get_or_insert(Fault::MisplacedFormula(field));
            }
        }
        Some(())
    }

    fn notes(&self, unit: usize) -> Option<FxHashMap<String, String>> {
        let notes = self.units[unit].notes.iter().enumerate().map(|(index, name)| {
            let (piece, offset) = self.locate_export(unit, ExportRole::Note, index)?;
            let text = self.pieces[piece].bytes.get(offset..)?.split(|&byte| byte == 0).next()?;
            Some((name.clone(), String::from_utf8_lossy(text).into_owned()))
        });
        notes.collect()
    }
}
