//! Where an x86 instruction encodes a displacement or an immediate.

use super::operand::register_type;
use super::{Integer, Op, size};
use crate::Arch;
use crate::asm::{Instruction, Memory, Operand, RegisterFile};
use crate::value::opcode::Type;
use stencilopt_runtime::tables::Field;

pub fn immediate(ty: Type) -> Field {
    match ty {
        Type::I64 => Field::Signed32,
        Type::I32 => Field::Abs32,
        Type::I16 => Field::Abs16,
        Type::I8 | Type::I1 => Field::Abs8,
    }
}

pub fn displacement(arch: Arch) -> Field {
    if arch == Arch::I686 { Field::Low32 } else { Field::Signed32 }
}

/// The kind of field that a formula would have in operand number `operand`, and the field's byte offset in the
/// instruction. The operand must not be a plain number, which may get a shorter encoding. The offset is counted back
/// from the end: the immediate comes last, and the displacement just before it.
pub fn field(op: Op, arch: Arch, instruction: &Instruction, operand: usize) -> Option<(Field, u8)> {
    let operands = instruction.operands();
    let (size, immediate_size) = (size::size(op, arch, instruction), size::immediate_size(op, instruction));
    let (field, from_end) = match (op, operands.get(operand)?) {
        // `size` does not count what `{disp32}` adds.
        _ if instruction.prefixes.long => return None,
        (Op::Integer(Integer::Nothing | Integer::AndNot | Integer::FlaglessShift(_), _) | Op::Unknown, _) => {
            return None;
        }
        (_, Operand::Memory(Memory { base: Some(base), .. }))
            if base.file == RegisterFile::General && base.bytes == arch.pointer_size() =>
        {
            (displacement(arch), 4 + immediate_size)
        }
        (Op::Integer(Integer::MoveAbsolute, _), Operand::Immediate(_)) => (Field::Abs64, 8),
        (Op::Integer(Integer::Shift(_) | Integer::Rotate { .. }, _), Operand::Immediate(_)) => (Field::Abs8, 1),
        (
            Op::Integer(
                Integer::Move
                | Integer::Arithmetic(_)
                | Integer::WithCarry(_)
                | Integer::Compare(_)
                | Integer::Multiply { .. },
                ty,
            ),
            Operand::Immediate(_),
        ) => (immediate(ty.or(operands.iter().find_map(register_type))?), immediate_size),
        _ => return None,
    };
    Some((field, size.checked_sub(from_end)? as u8))
}
