//! The objects that a program holds once, whichever stencils use them: read-only data, and the helpers whose addresses
//! are taken. Each has an address of its own, unless the compiler has marked it as mergeable.

use rustc_hash::{FxHashMap, FxHashSet};
use stencilopt_runtime::tables::{Field, Part};

use super::assembled::{Piece, Reference, Referent};
use super::model::pointer_field;
use super::numbering::Numbering;
use super::relocation::is_branch;
use super::{Blob, Constant, Patch, UndefinedSymbols, Value};
use crate::support::graph::Graph;
use crate::{Arch, Fault};

crate::support::arena::id!(PieceId);

/// What two pieces must have in common to be one object.
#[derive(PartialEq, Eq, Hash)]
enum Identity<'a> {
    Mergeable(Blob),
    /// A global symbol that several sources define alike, as they do an inline variable.
    Global(&'a str, &'a [u8]),
    Piece(usize),
}

pub struct Constants<'a> {
    arch: Arch,
    pieces: &'a [Piece],
    is_shareable: Vec<bool>,
    is_address_taken: Vec<bool>,
    numbers: FxHashMap<Identity<'a>, usize>,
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

    /// Whether a program could tell two copies of a piece apart: it is a named object, or code whose address is taken.
    pub fn has_identity(&self, piece: usize) -> bool {
        let shape = &self.pieces[piece].shape;
        if shape.has_code { self.is_address_taken[piece] } else { shape.name.is_some() }
    }

    /// The number of a shareable piece's constant.
    pub fn number(&mut self, index: usize) -> usize {
        let piece = &self.pieces[index];
        let is_plain = piece.references.is_empty();
        let identity = match piece.shape.globals.first() {
            _ if piece.shape.is_mergeable && is_plain => Identity::Mergeable(block(piece)),
            Some(name) if is_plain || piece.shape.is_weak => Identity::Global(name, &piece.bytes),
            _ => Identity::Piece(index),
        };
        *self.numbers.entry(identity).or_insert_with(|| {
            self.used.push(index);
            self.used.len() - 1
        })
    }

    /// Makes the constants that have been numbered so far, and all that they refer to.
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

    fn add(
        &mut self,
        constant: &mut Constant,
        own: usize,
        &Reference { offset, field, ref to, slot, addend }: &Reference,
        hosts: &mut Numbering<String>,
    ) -> Result<(), Fault> {
        let (value, start) = match (to, slot) {
            (Referent::Symbol(host), Some(0)) => (Value::HostSlot(hosts.number(host.clone())), 0),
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
                (Value::Constant(own), offset as i64)
            }
            (Referent::Symbol(host), None) => (Value::Host(hosts.number(host.clone())), 0),
            (&Referent::Piece(piece), None) => (Value::Constant(self.number(piece)), 0),
            (Referent::Formula(_), None) => unreachable!("a piece with a formula is not shareable"),
        };
        let addend = addend.wrapping_add(start);
        if i32::try_from(addend).is_err() {
            return Err(Fault::HugeAddend(to.name().to_owned()));
        }
        // Some formats leave the addend there.
        _ = field.write(&mut constant.block.bytes[offset..], 0, 0);
        constant.patches.push(Patch { part: Part::Data, offset, field, value, addend });
        Ok(())
    }

    /// The global symbols that the constants define.
    pub fn globals(&self) -> impl Iterator<Item = &'a String> {
        self.used.iter().flat_map(|&index| &self.pieces[index].shape.globals)
    }
}

fn block(piece: &Piece) -> Blob {
    Blob { bytes: piece.bytes.clone(), align: piece.shape.declared_align }
}

/// For each piece, whether anything but a branch or its own jump table refers to it.
fn address_taken(pieces: &[Piece]) -> Vec<bool> {
    let references = || pieces.iter().enumerate().flat_map(|(from, it)| it.references.iter().map(move |to| (from, to)));
    let edges: FxHashSet<_> = references().map(|(from, reference)| (from, &reference.to)).collect();
    let mut is_taken: Vec<_> = pieces.iter().map(|piece| piece.shape.takes_own_address).collect();
    for (from, reference) in references() {
        let (Referent::Piece(to), piece) = (&reference.to, &pieces[from]) else { continue };
        is_taken[*to] |= if piece.shape.has_code {
            !is_branch(reference.field, &piece.bytes[..reference.offset]) && reference.field != Field::Branch14
        } else {
            piece.shape.name.is_some() || !edges.contains(&(*to, &Referent::Piece(from)))
        };
    }
    is_taken
}

/// A piece is shareable unless it leads to a stencil, a hole or a label, or needs another piece to be close by.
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
        piece.shape.is_stencil || piece.fault.is_some() || piece.references.iter().any(is_per_copy)
    });
    let mut is_shareable = vec![true; pieces.len()];
    for piece in referents.reversed().postorder(per_copy.map(|(index, _)| PieceId::new(index))) {
        is_shareable[piece.index()] = false;
    }
    is_shareable
}
