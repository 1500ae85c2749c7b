//! What generated tables say about a set of stencils.

use crate::Label;
use crate::field::Field;
use crate::machine::Machine;

/// A function or a variable of the host.
#[derive(Clone, Copy, Debug)]
pub struct Host {
    /// The symbol's name in C.
    pub name: &'static str,
    /// Whether its address may be null.
    pub is_weak: bool,
}

/// The parts of a stencil, and of a program in the order of its layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    /// Code that usually runs. It falls through to the next stencil's.
    Hot,
    /// Code that rarely runs, and helpers.
    Cold,
    /// Read-only data.
    Data,
}

/// Bytes, and the alignment that they need.
#[derive(Clone, Copy, Debug)]
pub struct Block(pub &'static [u8], pub usize);

/// An address that a field refers to.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// The start of a part of this copy.
    Part(Part),
    /// The end of this copy's hot code, for a branch in its cold code.
    Next,
    /// A label.
    Label(Label),
    /// The constant of this number, which all copies share.
    Constant(usize),
    /// The host of this number.
    Host(usize),
    /// A word that holds the address of the host of this number.
    HostSlot(usize),
    /// Any address.
    Address(u64),
}

/// An object that a program holds once, and the offset, field, target and addend of each address in it. Each target is
/// a constant, a host or a host's slot.
#[derive(Clone, Copy, Debug)]
pub struct Constant(pub Block, pub &'static [(usize, Field, Target, i32)]);

/// A set of stencils. The generated `Hosts` struct implements this, and so ties an assembler to its stencils.
pub trait Set {
    /// What the stencils run on.
    const MACHINE: &'static Machine;
    /// The host's functions and variables, by their numbers.
    const HOSTS: &'static [Host];
    /// The objects that all copies share, by their numbers.
    const CONSTANTS: &'static [Constant];

    /// The addresses of the host's functions and variables, by their numbers.
    fn addresses(&self) -> impl IntoIterator<Item = *const ()>;
}
