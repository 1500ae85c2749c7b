//! Where control goes after an instruction, and how far it can go.

use crate::asm::Expr;

/// Where control goes after an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Next,
    /// To the next instruction, once the callee returns. Holds the callee, or `None` for an indirect call.
    Call(Option<Expr>),
    Jump(Expr),
    Branch(Expr),
    Indirect,
    Return,
    Trap,
    /// The instruction depends on its own address, or is a jump of an unknown form.
    Unclear,
}

/// How far a jump or a branch can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Less than this many bytes, and only within its stencil.
    Stencil(u64),
    /// Less than this many bytes: to another stencil, but not to a function of the host.
    Program(u64),
    Anywhere,
}

impl Reach {
    pub fn bytes(self) -> Option<u64> {
        match self {
            Reach::Stencil(bytes) | Reach::Program(bytes) => Some(bytes),
            Reach::Anywhere => None,
        }
    }
}
