//! The objects that a program holds once, whichever stencils use them: read-only data, and the helpers whose addresses
//! are taken. Each has an address of its own, unless the compiler has marked it as mergeable.

use rustc_hash::{FxHashMap, FxHashSet};
use stencilopt_runtime::tables::{Field, Part};

use super::assembled::{Piece, Reference, Referent};
use super::model::pointer_field;
use super::numbering::Numbering;
use super::relocation::is_branch;
use super::{Blob, Constant, Patch, PatchValue, UndefinedSymbols};
use crate::support::graph::Graph;
use crate::{Arch, Fault};

crate::support::arena::id!(PieceId);

/// Pieces with equal keys become one constant.
#[derive(PartialEq, Eq, Hash)]
enum ConstantKey<'a> {
    Mergeable(Blob),
    /// A global symbol that several sources define with the same bytes, such as an inline variable.
    Global(&'a str, &'a [u8]),
    Piece(usize),
}

pub struct Constants<'a> {
    arch: Arch,
    pieces: &'a [Piece],
    is_shareable: Vec<bool>,
    is_address_taken: Vec<bool>,
    numbers: FxHashMap<ConstantKey<'a>, usize>,
    /// The piece of each constant.
    used: Vec<usize>,
}

impl<'a> Constants<'a> {
    pub fn new(arch: Arch, pieces: &'a [Piece], symbols: &UndefinedSymbols) -> Self {
        Constants {
            arch,
            pieces,
            is_shareable: shareable(pieces, symbols),
            is_address_taken: address_taken(pieces),
            numbers: FxHashMap::default(),
            used: Vec::new(),
        }
    }

    /// Whether a piece is the same for every copy of every stencil.
    pub fn is_shareable(&self, piece: usize) -> bool {
        self.is_shareable[piece]
    }

    /// Whether a program could distinguish two copies of a piece by address: the piece is named data, or code whose
    /// address is taken.
    pub fn has_identity(&self, piece: usize) -> bool {
        let info = &self.pieces[piece].info;
        if info.has_code { self.is_address_taken[piece] } else { info.name.is_some() }
    }

    /// The number of the constant for the shareable piece `index`, assigned on first use.
    pub fn number(&mut self, index: usize) -> usize {
        let piece = &self.pieces[index];
        let is_plain = piece.references.is_empty();
        let key = match piece.info.globals.first() {
            _ if piece.info.is_mergeable && is_plain => ConstantKey::Mergeable(block(piece)),
            Some(name) if is_plain || piece.info.is_weak => ConstantKey::Global(name, &piece.bytes),
            _ => ConstantKey::Piece(index),
        };
        *self.numbers.entry(key).or_insert_with(|| {
            self.used.push(index);
            self.used.len() - 1
        })
    }

    /// Appends to `done` each numbered constant that it lacks, including the constants that those refer to. Returns the
    /// first fault.
    pub fn complete(&mut self, done: &mut Vec<Constant>, hosts: &mut Numbering<String>) -> Result<(), Fault> {
        let mut fault = None;
        while let Some(&index) = self.used.get(done.len()) {
            let mut constant = Constant { block: block(&self.pieces[index]), patches: Vec::new() };
            for reference in &self.pieces[index].references {
                fault = fault.or(self.add(&mut constant, done.len(), reference, hosts).err());
            }
            done.push(constant);
        }
        fault.map_or(Ok(()), Err)
    }

    /// Adds the patch for one reference to `constant`, whose number is `own`.
    fn add(
        &mut self,
        constant: &mut Constant,
        own: usize,
        &Reference { offset, field, ref to, slot, addend }: &Reference,
        hosts: &mut Numbering<String>,
    ) -> Result<(), Fault> {
        let (value, start) = match (to, slot) {
            (Referent::Symbol(host), Some(0)) => (PatchValue::HostSlot(hosts.number(host.clone())), 0),
            (_, Some(inner)) => {
                let (field, block) = (pointer_field(self.arch), &mut constant.block);
                let size = field.encoding().size;
                let offset = block.bytes.len().next_multiple_of(size);
                block.bytes.resize(offset + size, 0);
                block.align = block.align.max(size);
                self.add(
                    constant,
                    own,
                    &Reference { offset, field, to: to.clone(), slot: None, addend: inner },
                    hosts,
                )?;
                (PatchValue::Constant(own), offset as i64)
            }
            (Referent::Symbol(host), None) => (PatchValue::Host(hosts.number(host.clone())), 0),
            (&Referent::Piece(piece), None) => (PatchValue::Constant(self.number(piece)), 0),
            (Referent::Formula(_), None) => unreachable!("a piece with a formula is not shareable"),
        };
        let addend = addend.wrapping_add(start);
        if i32::try_from(addend).is_err() {
            return Err(Fault::HugeAddend(to.name().to_owned()));
        }
        // Clear the field, since some object formats store the addend in it.
        _ = field.write(&mut constant.block.bytes[offset..], 0, 0);
        constant.patches.push(Patch { part: Part::Data, offset, field, value, addend });
        Ok(())
    }

    /// The global symbols that the constants define.
    pub fn globals(&self) -> impl Iterator<Item = &'a String> {
        self.used.iter().flat_map(|&index| &self.pieces[index].info.globals)
    }
}

fn block(piece: &Piece) -> Blob {
    Blob { bytes: piece.bytes.clone(), align: piece.info.declared_align }
}

/// For each piece, whether anything but a branch or its own jump table refers to it.
fn address_taken(pieces: &[Piece]) -> Vec<bool> {
    let references = || pieces.iter().enumerate().flat_map(|(from, it)| it.references.iter().map(move |to| (from, to)));
    let edges: FxHashSet<_> = references().map(|(from, reference)| (from, &reference.to)).collect();
    let mut is_taken: Vec<_> = pieces.iter().map(|piece| piece.info.takes_own_address).collect();
    for (from, reference) in references() {
        let (Referent::Piece(to), piece) = (&reference.to, &pieces[from]) else { continue };
        is_taken[*to] |= if piece.info.has_code {
            !is_branch(reference.field, &piece.bytes[..reference.offset]) && reference.field != Field::Branch14
        } else {
            piece.info.name.is_some() || !edges.contains(&(*to, &Referent::Piece(from)))
        };
    }
    is_taken
}

/// For each piece, whether all copies of all stencils can share it. A piece is not shareable if it is a stencil, has a
/// fault, refers to a formula or to an undefined symbol that is no host, has a short-range field, or refers to an
/// unshareable piece.
fn shareable(pieces: &[Piece], symbols: &UndefinedSymbols) -> Vec<bool> {
    use crate::support::arena::Id;

    let is_per_copy = |reference: &Reference| match &reference.to {
        _ if matches!(reference.field, Field::Literal19 | Field::Branch14) => true,
        Referent::Piece(_) => false,
        Referent::Symbol(symbol) => !symbols.is_host(symbol),
        Referent::Formula(_) => true,
    };
    let referents = Graph::new(pieces.len(), |piece: PieceId, referents| {
        for reference in &pieces[piece.index()].references {
            if let Referent::Piece(other) = reference.to {
                referents.push(PieceId::new(other));
            }
        }
    });
    let per_copy = pieces.iter().enumerate().filter(|(_, piece)| {
        piece.info.is_stencil || piece.fault.is_some() || piece.references.iter().any(is_per_copy)
    });
    let mut is_shareable = vec![true; pieces.len()];
    for piece in referents.reversed().postorder(per_copy.map(|(index, _)| PieceId::new(index))) {
        is_shareable[piece.index()] = false;
    }
    is_shareable
}
