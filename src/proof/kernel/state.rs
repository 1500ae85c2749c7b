//! A symbolic state of two functions that run together, with its symbolic memory.

use super::Conditions;
use crate::isa::Reg;
use crate::proof::Both;
use crate::proof::ir::BlockId;
use crate::value::opcode::{Opcode, Type};
use crate::value::term::{Term, Terms};

/// How many locations a state remembers before it forgets the oldest word of memory. Forgetting is always sound, and it
/// bounds the time of each access.
const MAX_LOCATIONS: usize = 256;

/// Where one function stands.
#[derive(Clone, Debug)]
pub struct Cursor {
    pub block: BlockId,
    /// The index of the next instruction to run. After the last one comes the terminator.
    pub position: usize,
    /// The terms of the block's parameters, and then of the results so far.
    pub terms: Vec<Term>,
    /// Whether the function has run an instruction or taken an edge since the path's cut point.
    pub has_moved: bool,
}

/// A part of the machine, which both functions share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    Register(Reg, Type),
    /// The plain memory at an address.
    Memory(Term, Type),
}

#[derive(Clone, Debug)]
pub struct State {
    pub cursors: Both<Cursor>,
    /// What some locations hold. Nothing is known of the others.
    pub contents: Vec<(Location, Term)>,
    pub conditions: Conditions,
}

impl Location {
    pub fn ty(self) -> Type {
        let (Location::Register(_, ty) | Location::Memory(_, ty)) = self;
        ty
    }
}

/// How many bytes `address` lies above `base`, if that is a constant. Addresses wrap around at the size of a `pointer`.
fn distance(terms: &mut Terms, base: Term, address: Term, pointer: Type) -> Option<i64> {
    let difference = terms.operate(Opcode::Sub, pointer, pointer, [address, base, Term::ZERO]);
    Some(pointer.signed(terms.as_constant(difference)?))
}

impl State {
    /// What a location holds. If that is not known yet, it gets a new variable, which can stand for any value.
    pub fn read(&mut self, location: Location, terms: &mut Terms) -> Term {
        if let Some(&(_, value)) = self.contents.iter().find(|(known, _)| *known == location) {
            return value;
        }
        let value = terms.variable(location.ty().mask());
        self.remember(location, value);
        value
    }

    fn remember(&mut self, location: Location, value: Term) {
        if self.contents.len() >= MAX_LOCATIONS
            && let Some(oldest) = self.contents.iter().position(|(known, _)| matches!(known, Location::Memory(..)))
        {
            self.contents.remove(oldest);
        }
        self.contents.push((location, value));
    }

    /// The value of a load from plain memory. It is a part of a known word if one covers it. All targets are little-endian.
    pub fn load(&mut self, address: Term, ty: Type, pointer: Type, terms: &mut Terms) -> Term {
        for &(location, value) in &self.contents {
            if let Location::Memory(start, known) = location
                && let Some(offset) = distance(terms, start, address, pointer)
                && (0..=i64::from(known.bytes()) - i64::from(ty.bytes())).contains(&offset)
            {
                let bits = terms.constant(8 * offset as u64);
                let shifted = terms.operate(Opcode::LShr, known, known, [value, bits, Term::ZERO]);
                return terms.truncate(shifted, ty);
            }
        }
        self.read(Location::Memory(address, ty), terms)
    }

    /// Records a store to plain memory. A known word survives only if it lies at a constant distance and does not overlap.
    pub fn store(&mut self, address: Term, ty: Type, value: Term, pointer: Type, terms: &mut Terms) {
        self.contents.retain(|&(location, _)| match location {
            Location::Register(..) => true,
            Location::Memory(start, known) => distance(terms, start, address, pointer)
                .is_some_and(|offset| offset >= known.bytes().into() || offset <= -i64::from(ty.bytes())),
        });
        self.remember(Location::Memory(address, ty), value);
    }

    pub(super) fn newest_term(&self) -> Term {
        let addresses = self.contents.iter().filter_map(|&(location, _)| match location {
            Location::Memory(address, _) => Some(address),
            Location::Register(..) => None,
        });
        let values = self.cursors.iter().flat_map(|cursor| &cursor.terms).chain(self.contents.iter().map(|it| &it.1));
        values.copied().chain(addresses).max().unwrap_or(Term::ZERO)
    }

    pub fn forget_memory(&mut self) {
        self.contents.retain(|(location, _)| matches!(location, Location::Register(..)));
    }
}
