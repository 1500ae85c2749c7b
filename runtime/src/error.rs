//! Why a program cannot be finished.

use core::fmt;

use crate::Label;
use crate::field::Field;

/// Why a program cannot be finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A label was used and never bound.
    UnboundLabel(Label),
    /// A label was bound a second time.
    LabelBoundTwice(Label),
    /// A label was not made by this assembler.
    ForeignLabel(Label),
    /// A stencil uses the host's function or variable of this name, whose address is null.
    NoHost(&'static str),
    /// The value of a hole, or a host's address, does not fit the instruction that takes it.
    DoesNotFit {
        /// The stencil's name.
        stencil: &'static str,
        /// The instruction's field.
        field: Field,
        /// The value.
        value: u64,
    },
    /// An instruction cannot reach the address that it refers to.
    OutOfReach {
        /// The offset of the instruction's field in the program.
        offset: usize,
        /// The field.
        field: Field,
        /// The address.
        target: u64,
    },
    /// The program is 1 GiB or more.
    TooLarge,
    /// The memory given to [`link`](crate::Assembler::link) is too small or not aligned.
    BadMemory {
        /// The bytes needed.
        size: usize,
        /// The alignment needed.
        align: usize,
    },
    /// The system gave no executable memory.
    #[cfg(feature = "std")]
    Map(std::io::ErrorKind),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::UnboundLabel(label) => write!(f, "{label:?} is used but never bound; bind it before finishing"),
            Error::LabelBoundTwice(label) => write!(f, "{label:?} is bound twice; make a label for each place"),
            Error::ForeignLabel(label) => write!(f, "{label:?} belongs to another program; make it with `label`"),
            Error::NoHost(name) => write!(f, "the host `{name}` has no address; give it one in `Hosts`"),
            Error::DoesNotFit { stencil, field, value } => {
                write!(f, "{value:#x} does not fit a field ({field:?}) of stencil `{stencil}`; use a wider hole")
            }
            Error::OutOfReach { offset, field, target } => write!(
                f,
                "the field ({field:?}) at offset {offset:#x} cannot reach {target:#x}; \
                 compile the stencils as position-independent code, or place the program nearer"
            ),
            Error::TooLarge => f.write_str("the program is 1 GiB or more; split it"),
            Error::BadMemory { size, align } => write!(f, "the program needs {size} bytes aligned to {align}"),
            #[cfg(feature = "std")]
            Error::Map(kind) => write!(f, "cannot map executable memory: {kind}"),
        }
    }
}

impl core::error::Error for Error {}
