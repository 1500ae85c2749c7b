//! An SSA form with typed values and block parameters, which says what a stencil does and not how it is encoded.
//!
//! The processor's registers are outside the function. `get` reads one as the entry or the latest call left it, and a
//! call or an exit lists the registers that have changed since. Effects happen in the order of their instructions.

use crate::Arch;
#[cfg(feature = "compare")]
use crate::abi::refusal::Refusal;
use crate::isa::RegSet;
pub use crate::isa::{Access, Reg};
use crate::support::arena::{Arena, id};
pub use crate::support::word::Word;
pub use crate::value::opcode::{Opcode, Type};

id!(
    /// A block's parameter or an instruction's result.
    Value
);
id!(
    /// One of a function's blocks.
    BlockId
);
id!(
    /// One of a function's names: a symbol, or the text of an opaque instruction.
    Name
);

/// The unknown function that says whether a run starts at a label other than the entry.
pub(crate) const HAS_SIDE_ENTRY: &[u8] = b"entered_aside";

/// The event that says that a variant only runs where its operand is not zero.
pub(crate) const ASSUME: &[u8] = b"assume";

/// The event that stands for a call of `memcpy`, with its three arguments.
pub(crate) const COPY: &[u8] = b"copy";

/// The unknown function that gives what a callee leaves in a register or a stack slot. Its operands are one possible value,
/// such as the old contents, and whatever else the result may depend on.
pub(crate) const LEFT_BY_CALLEE: &[u8] = b"passed";

/// The unknown function that gives uninitialized memory. Its operand is a number that identifies the location.
pub(crate) const UNINITIALIZED: &[u8] = b"stale";

/// A stencil or a helper.
#[derive(Clone, Debug)]
pub struct Function {
    pub(crate) name: String,
    pub(crate) arch: Arch,
    pub(crate) blocks: Arena<BlockId, Block>,
    pub(crate) types: Arena<Value, Type>,
    pub(crate) names: Arena<Name, String>,
    #[cfg(feature = "compare")]
    pub(crate) refusal: Option<Refusal>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Block {
    pub params: Vec<Value>,
    pub insts: Vec<Inst>,
    pub end: Terminator,
    /// The statement of assembly that the terminator comes from.
    pub origin: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Inst {
    pub op: Op,
    pub result: Option<Value>,
    /// For an operation with places, its own operands and then one for each place.
    pub operands: Operands,
    pub origin: u32,
}

/// Where a call or an exit finds a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    /// In a register.
    Reg(Reg),
    /// In the frame, this many bytes below where the stack pointer was on entry.
    Stack(u32),
    /// This many bytes into the value that a function with a signature returns.
    Result(u32),
    /// This many bytes into the arguments that a function with a signature has on the stack.
    Argument(u32),
}

/// What an instruction does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Op {
    /// A number.
    Constant(u64),
    /// The value of a symbol or a hole.
    Address(Name),
    /// The address of a GOT slot that holds the operand.
    Slot,
    /// A value that the processor's manual leaves open. Takes a number for its cause, and then what it may depend on.
    Undefined,
    /// Arithmetic.
    Pure(Opcode),
    /// An unknown pure function.
    Apply(Word),
    /// A register, as the entry or the latest call or opaque instruction left it.
    Get(Reg),
    /// Takes the address.
    Load(Access),
    /// Takes the address, then the value.
    Store(Access),
    /// An effect on no register and no data, such as a fence.
    Event(Word),
    /// Takes the callee's address. It may read and write every register and all memory.
    Call(Vec<Place>),
    /// An instruction of which nothing is known. Takes the addresses of the symbols that its text leaves out.
    Opaque(Name, Vec<Place>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Edge {
    pub block: BlockId,
    pub arguments: Operands,
}

/// How a function is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Exit {
    /// To the next stencil.
    Continue,
    /// To an address: a side exit or a tail call.
    Jump,
    /// To the caller.
    Return,
    /// By a fault.
    Trap,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Terminator {
    Jump(Edge),
    /// The first edge is taken if the condition holds.
    Branch(Value, [Edge; 2]),
    /// Takes the edge of the label whose address the value is. The last edge has no label, and takes any other value.
    Switch(Value, Vec<Name>, Vec<Edge>),
    /// The operands are a jump's address, and then one for each place. `clobbered` holds the registers that the function
    /// has overwritten without saving them, which therefore its convention does not preserve.
    Exit {
        exit: Exit,
        places: Vec<Place>,
        operands: Operands,
        clobbered: RegSet,
    },
    #[default]
    Unreachable,
}

impl Place {
    /// Its name in a sentence.
    pub(crate) fn describe(self, arch: Arch) -> String {
        match self {
            Place::Reg(reg) => format!("register {}", reg.name(arch)),
            Place::Stack(depth) => format!("stack slot {depth} bytes into the frame"),
            Place::Result(offset) => format!("result at byte {offset}"),
            Place::Argument(offset) => format!("stack argument at byte {offset}"),
        }
    }
}

impl Op {
    /// The registers and slots in which a call or an opaque instruction is handed its last operands.
    pub fn places(&self) -> &[Place] {
        match self {
            Op::Call(places) | Op::Opaque(_, places) => places,
            _ => &[],
        }
    }

    /// Whether it must happen even if its result is not used.
    pub fn is_effect(&self) -> bool {
        matches!(self, Op::Load(_) | Op::Store(_) | Op::Event(_) | Op::Call(_) | Op::Opaque(..))
    }
}

impl Terminator {
    pub fn edges(&self) -> &[Edge] {
        match self {
            Terminator::Jump(edge) => std::slice::from_ref(edge),
            Terminator::Branch(_, edges) => edges,
            Terminator::Switch(_, _, edges) => edges,
            Terminator::Exit { .. } | Terminator::Unreachable => &[],
        }
    }
}

impl Block {
    /// Its parameters and its instructions' results.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.params.iter().copied().chain(self.insts.iter().filter_map(|inst| inst.result))
    }
}

impl Function {
    pub(crate) const ENTRY: BlockId = BlockId(0);

    pub(crate) fn new(name: String, arch: Arch) -> Self {
        Function {
            name,
            arch,
            blocks: Arena::default(),
            types: Arena::default(),
            names: Arena::default(),
            #[cfg(feature = "compare")]
            refusal: None,
        }
    }

    pub(crate) fn pointer(&self) -> Type {
        Reg::general(0).ty(self.arch)
    }
}

/// Splits operands into an operation's own, and those that go with `places`.
pub(crate) fn split_bound<'v, T>(operands: &'v [T], places: &[Place]) -> (&'v [T], &'v [T]) {
    operands.split_at(operands.len().saturating_sub(places.len()))
}

/// A list of values. Most are short, and need no allocation.
pub(crate) type Operands = smallvec::SmallVec<[Value; 4]>;
