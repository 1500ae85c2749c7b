//! A *template* is an instruction with a blank operand, whose relocation names a field. A pass puts a formula or a
//! number there.

use crate::asm::{Expr, Instruction, Register, Reloc};
use crate::value::opcode::Type;
use stencilopt_runtime::tables::Field;

/// A template's blank operand, to be filled with a value that fits `field`.
pub(super) fn blank(field: Field) -> Expr {
    Expr { reloc: Reloc::Folded(field), ..Expr::default() }
}

/// An instruction with an immediate in place of a register.
pub struct WithImmediate {
    pub template: Instruction,
    /// The register operand that the immediate replaces, narrowed to the bytes that the instruction uses.
    pub register: Register,
    /// Whether the template is a comparison with its operands swapped, so that its users need the mirrored condition.
    pub is_mirrored: bool,
    /// The type to which the original instruction sign-extended `register`, if it did.
    pub signed_to: Option<Type>,
}
