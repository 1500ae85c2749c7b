//! Where one function's arguments and result are, once its signature is known.

use super::convention::reserved;
use crate::Target;
use crate::isa::{Reg, RegSet};
use crate::value::opcode::Type;

/// The location of a scalar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// In a register, starting at this bit.
    Reg(Reg, u32),
    /// This many bytes above the stack pointer before the call.
    Stack(u32),
}

/// One scalar of an argument or a result. On i686, a 64-bit scalar is two pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScalarPart {
    /// The scalar's byte offset in its struct.
    pub offset: u32,
    /// A narrow integer that the convention extends counts as the wider type.
    pub ty: Type,
    pub home: Home,
}

/// The location of a `bool`, or of an integer that the convention extends, and a mask for the word there. A word with
/// no bits outside the mask is a valid value, whether the type is signed or not.
pub type Narrow = (Home, u64);

/// A result that is returned in memory, through a hidden pointer that the caller passes.
#[derive(Clone, Debug)]
pub struct Hidden {
    /// Where the hidden pointer is passed.
    pub pointer: Home,
    /// The register that must hold the hidden pointer at a return, if the convention has one.
    pub handed_back: Option<Reg>,
    pub size: u32,
    /// Each scalar's offset and type.
    pub fields: Vec<(u32, Type)>,
}

#[derive(Clone, Debug)]
pub enum Returned {
    /// Empty for `void`, and for a result on the x87 stack.
    InRegisters(Vec<ScalarPart>),
    InMemory(Hidden),
}

/// A function's signature, lowered to the registers and stack slots of one target.
#[derive(Clone, Debug)]
pub struct Abi {
    pub target: Target,
    /// A hidden pointer comes first, and a struct that is passed by reference appears as its pointer. This is `None`
    /// under `preserve_none`, which compilers are still changing: any register or stack slot may then hold an argument.
    pub arguments: Option<Vec<ScalarPart>>,
    pub result: Returned,
    pub narrow_arguments: Vec<Narrow>,
    pub narrow_result: Option<Narrow>,
    /// How many bytes of the caller's stack belong to the callee: its stack arguments, and Windows' home area.
    pub stack: u32,
    /// Whether the callee takes the hidden pointer off the stack.
    pub pops: bool,
    /// The callee-saved registers, besides the reserved registers.
    pub preserved: RegSet,
}

/// The bits of `reg` that hold any of `pieces`.
fn bits(pieces: &[ScalarPart], reg: Reg) -> u64 {
    let own = |piece: &ScalarPart| match piece.home {
        Home::Reg(home, position) if home == reg => piece.ty.mask() << position,
        _ => 0,
    };
    pieces.iter().map(own).fold(0, |all, one| all | one)
}

impl Abi {
    /// The registers that hold arguments, each with a mask of the bits used. `None` if the arguments' locations are
    /// unknown.
    pub fn argument_registers(&self) -> Option<impl Iterator<Item = (Reg, u64)>> {
        let arguments = self.arguments.as_ref()?;
        Some(RegSet::all(self.target.arch).into_iter().map(|reg| (reg, bits(arguments, reg))).filter(|it| it.1 != 0))
    }

    /// The arguments on the stack, each with its distance from the stack pointer.
    pub fn stack_arguments(&self) -> impl Iterator<Item = (u32, Type)> {
        let on_stack = |piece: &ScalarPart| if let Home::Stack(at) = piece.home { Some((at, piece.ty)) } else { None };
        self.arguments.iter().flatten().filter_map(on_stack)
    }

    pub fn hidden(&self) -> Option<&Hidden> {
        let Returned::InMemory(hidden) = &self.result else { return None };
        Some(hidden)
    }

    /// The registers that the function must preserve for its caller.
    pub fn kept(&self) -> RegSet {
        self.preserved | reserved(self.target)
    }

    /// The registers whose values are undefined after the function returns: neither preserved nor part of the result.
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
