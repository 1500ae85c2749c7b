//! A *template* is an instruction with a blank operand, whose relocation names a field. A pass puts a formula or a
//! number there.

use crate::asm::{Expr, Instruction, Register, Reloc};
use crate::value::opcode::Type;
use stencilopt_runtime::tables::Field;

/// The operand of a template.
pub(super) fn blank(field: Field) -> Expr {
    Expr { reloc: Reloc::Folded(field), ..Expr::default() }
}

/// An instruction with an immediate in place of a register.
pub struct WithImmediate {
    pub template: Instruction,
    /// The part of a register that the immediate stands for.
    pub register: Register,
    /// Whether it is a comparison with its operands swapped.
    pub is_mirrored: bool,
    /// The type to which the instruction extended that part with its sign, if it did.
    pub signed_to: Option<Type>,
}
