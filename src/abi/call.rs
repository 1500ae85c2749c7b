//! Where one function's arguments and result are, once its signature is known.

use super::convention::reserved;
use crate::Target;
use crate::isa::{Reg, RegSet};
use crate::value::opcode::Type;

/// Where a scalar is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// From this bit on.
    Reg(Reg, u32),
    /// This many bytes above the stack pointer before the call.
    Stack(u32),
}

/// A scalar of an argument or a result. On i686, one of 64 bits is two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Where it is in its struct.
    pub offset: u32,
    /// A narrow integer that the convention extends counts as the wider type.
    pub ty: Type,
    pub home: Home,
}

/// A `bool`, or an integer that the convention extends: where it is, and the bits of a word there that may be set
/// whether or not it is signed.
pub type Narrow = (Home, u64);

/// A result in memory that the caller provides.
#[derive(Clone, Debug)]
pub struct Hidden {
    /// Where its address comes.
    pub pointer: Home,
    /// The register that must hold that address at a return.
    pub handed_back: Option<Reg>,
    pub size: u32,
    /// Each scalar's offset and type.
    pub fields: Vec<(u32, Type)>,
}

#[derive(Clone, Debug)]
pub enum Returned {
    /// None for `void`, and for what x87 holds.
    InRegisters(Vec<Piece>),
    InMemory(Hidden),
}

/// A signature on one target.
#[derive(Clone, Debug)]
pub struct Abi {
    pub target: Target,
    /// A hidden pointer comes first, and a struct that is passed by reference is that pointer. Under `preserve_none`,
    /// which compilers still change, any register or slot may hold an argument.
    pub arguments: Option<Vec<Piece>>,
    pub result: Returned,
    pub narrow_arguments: Vec<Narrow>,
    pub narrow_result: Option<Narrow>,
    /// How many bytes of the caller's stack are the callee's own, Windows' home area included.
    pub stack: u32,
    /// Whether the callee takes the hidden pointer off the stack.
    pub pops: bool,
    /// What it gives back as it found it, besides the reserved registers.
    pub preserved: RegSet,
}

/// The bits of `reg` that hold any of `pieces`.
fn bits(pieces: &[Piece], reg: Reg) -> u64 {
    let own = |piece: &Piece| match piece.home {
        Home::Reg(home, position) if home == reg => piece.ty.mask() << position,
        _ => 0,
    };
    pieces.iter().map(own).fold(0, |all, one| all | one)
}

impl Abi {
    /// The registers that hold arguments, each with the bits that do.
    pub fn argument_registers(&self) -> Option<impl Iterator<Item = (Reg, u64)>> {
        let arguments = self.arguments.as_ref()?;
        Some(RegSet::all(self.target.arch).into_iter().map(|reg| (reg, bits(arguments, reg))).filter(|it| it.1 != 0))
    }

    /// The arguments on the stack, each with its distance from the stack pointer.
    pub fn stack_arguments(&self) -> impl Iterator<Item = (u32, Type)> {
        let on_stack = |piece: &Piece| if let Home::Stack(at) = piece.home { Some((at, piece.ty)) } else { None };
        self.arguments.iter().flatten().filter_map(on_stack)
    }

    pub fn hidden(&self) -> Option<&Hidden> {
        let Returned::InMemory(hidden) = &self.result else { return None };
        Some(hidden)
    }

    /// The registers that its caller relies on, besides the result.
    pub fn kept(&self) -> RegSet {
        self.preserved | reserved(self.target)
    }

    /// The registers that hold nothing when it has returned.
    pub fn scratch(&self) -> RegSet {
        let holds_result = |reg: Reg| match &self.result {
            Returned::InRegisters(pieces) => bits(pieces, reg) != 0,
            Returned::InMemory(hidden) => hidden.handed_back == Some(reg),
        };
        (RegSet::all(self.target.arch) - RegSet::FLAGS - self.kept())
            .into_iter()
            .filter(|&it| !holds_result(it))
            .collect()
    }
}
