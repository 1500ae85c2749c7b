//! Why a function does not fit its signature.

use std::fmt;

/// Why a function could not be converted to the form that its signature describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The function can be entered at a label other than its entry.
    SideEntries,
    /// The result's address is on the stack or the result is copied from there, and the frame is not private.
    FrameEscapes,
    /// An access to the arguments on the stack is atomic, or lies only partly within them.
    OddArgumentAccess,
    /// `memcpy` copies something other than a frame object of the result's size.
    PartialCopy,
    /// Nothing is stored through the result's address.
    NeverStored,
    /// Something is loaded through the result's address.
    Loaded,
    /// A store through the result's address is atomic.
    Atomic,
    /// A store through the result's address is not within the result.
    OutOfBounds,
    /// An access is at no fixed offset from the result's address.
    UnknownOffset,
    /// The result's address is stored or tested.
    Escapes,
    /// A call or an opaque instruction can see the result's address.
    PassedOn,
    /// A return does not hand back the result's address.
    NotHandedBack,
    /// A path stores to the result, and then leaves without a return.
    StoredWithoutReturn,
    /// The converted function would be too large to compare.
    TooLarge,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Refusal::SideEntries => "the function can be entered at another label",
            Refusal::FrameEscapes => "the frame is realigned, its address escapes, or an instruction is opaque",
            Refusal::OddArgumentAccess => "an access to the arguments on the stack is atomic, or crosses their bounds",
            Refusal::PartialCopy => "memcpy copies something other than a frame object of the result's size",
            Refusal::NeverStored => "nothing is stored through the result's address",
            Refusal::Loaded => "something is loaded through the result's address",
            Refusal::Atomic => "a store through the result's address is atomic",
            Refusal::OutOfBounds => "a store through the result's address is out of bounds",
            Refusal::UnknownOffset => "an access is at no fixed distance from the result's address",
            Refusal::Escapes => "the result's address is stored or tested",
            Refusal::PassedOn => "a call or an opaque instruction can see the result's address",
            Refusal::NotHandedBack => "a return does not hand back the result's address",
            Refusal::StoredWithoutReturn => "a path stores to the result, and then leaves without a return",
            Refusal::TooLarge => "the function is too large",
        })
    }
}

impl std::error::Error for Refusal {}
