//! Small handles for the parts of a file.

use crate::support::arena::{Id, id};
use std::num::NonZeroU32;
use std::ops::Range;

id!(StatementId);

id!(InstructionId);

/// A range of bytes in the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub(super) start: u32,
    pub(super) end: u32,
}

impl Span {
    pub(super) fn new(start: usize, end: usize) -> Self {
        Span { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// One place where a symbol's name is written, definitions included.
#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub symbol: SymbolId,
    /// The name's text, including any quotes.
    pub span: Span,
}

/// A symbol's index. It is stored counting from one, so that the `Option<SymbolId>` in each operand takes no extra
/// room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SymbolId(NonZeroU32);

impl SymbolId {
    /// `.`, the address of the current statement.
    pub const HERE: SymbolId = SymbolId(NonZeroU32::MIN);
}

impl Default for SymbolId {
    fn default() -> Self {
        SymbolId::HERE
    }
}

impl Id for SymbolId {
    #[inline(always)]
    fn new(index: usize) -> Self {
        SymbolId(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}
