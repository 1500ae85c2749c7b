//! What is to be proved.

use crate::abi::contract::Live;
use crate::isa::{Access, RegSet};
use crate::proof::ir::{Function, Name};
use crate::support::arena::{Arena, id};

/// One of each: index 0 is for the first function or file, which says what is right, and index 1 for the second.
pub type Both<T> = [T; 2];

id!(
    /// Stands for a symbol. Symbols of the two files have one key if they are the same thing.
    Key
);

/// What the kernel needs to know of a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyInfo<'k> {
    /// The symbol that stands for the next stencil.
    Continuation,
    /// The label at a stencil's end, which stands for its continuation.
    EndLabel,
    /// A side exit, with the registers that the contract is narrowed to there.
    Exit(Option<RegSet>),
    /// A hole, or a symbol of the host.
    External,
    /// Read-only data with these bytes.
    Constant(&'k [u8]),
    /// Anything else that the files define.
    Defined,
}

pub trait KeyTable {
    fn info(&self, key: Key) -> KeyInfo<'_>;
}

/// The statement that two functions are equivalent.
#[derive(Clone, Copy)]
pub struct Claim<'c> {
    /// Each is *closed*: a block uses only its own parameters and results.
    pub functions: Both<&'c Function>,
    /// The key of each name in those functions.
    pub keys: &'c Both<Arena<Name, Key>>,
    pub table: &'c dyn KeyTable,
    /// The symbol that [`Exit::Continue`](crate::proof::ir::Exit::Continue) and the end label stand for, if either function
    /// shows that. Several symbols may match the pattern for continuations.
    pub continuation: Option<Key>,
    /// The registers that must be equal at each kind of exit.
    pub live: Live,
    /// The kind of access that goes to *plain* memory, if any does: memory that is not volatile, and that nothing else
    /// writes between two effects. A load from there is no effect, so only its value counts.
    pub plain_access: Option<Access>,
}
