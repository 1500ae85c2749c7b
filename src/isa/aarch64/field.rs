//! Where an AArch64 instruction encodes an offset or an immediate.

use super::Op;
use super::integer::{Integer, Modifier};
use super::operand::register;
use crate::asm::{Instruction, Memory, Operand, Register, RegisterFile, Writeback};
use crate::support::word::Word;
use crate::value::opcode::Opcode;
use stencilopt_runtime::tables::Field;

/// The field of an unsigned offset, indexed by log2 of the access's size in bytes.
const OFFSETS: [Field; 5] =
    [Field::Unsigned12, Field::Unsigned12By2, Field::Unsigned12By4, Field::Unsigned12By8, Field::Unsigned12By16];

pub fn takes_immediate(op: Op) -> bool {
    matches!(
        op,
        Op::Integer(
            Integer::Compare(Opcode::Add | Opcode::Sub) | Integer::Arithmetic { opcode: Opcode::Add | Opcode::Sub, .. }
        )
    )
}

/// The field for the offset of a load or a store, if it can have a scaled offset. Changes an unscaled mnemonic such as
/// `ldur` to the scaled one, `ldr`.
pub fn offset(op: Op, instruction: &mut Instruction) -> Option<Field> {
    let (Op::LoadStore(transfer), [data, Operand::Memory(Memory { writeback: Writeback::None, .. })]) =
        (op, instruction.operands())
    else {
        return None;
    };
    let bytes = transfer.plain_size(register(data)?)?;
    if instruction.mnemonic[2] == b'u' {
        instruction.mnemonic = Word::new(&instruction.mnemonic[..2]).then(&instruction.mnemonic[3..]);
    }
    Some(OFFSETS[bytes.trailing_zeros() as usize])
}

/// Whether operand number `operand` is encoded in a field of kind `field`.
pub fn has_field(op: Op, instruction: &Instruction, operand: usize, field: Field) -> bool {
    let is_last = operand + 1 == instruction.operands().len();
    is_last
        && match instruction.operands()[operand] {
            Operand::Memory(Memory { index: None, .. }) => {
                let mut scaled = *instruction;
                offset(op, &mut scaled) == Some(field) && scaled == *instruction
            }
            Operand::Immediate(_) if op == Op::Integer(Integer::Move(Modifier::None)) => {
                field == Field::Move0Top && &*instruction.mnemonic == b"movz"
            }
            Operand::Address(_) => {
                let is_word = |to: Register| to.file == RegisterFile::General && to.bytes == 8;
                field == Field::Pooled19
                    && &*instruction.mnemonic == b"ldr"
                    && operand == 1
                    && register(&instruction.operands()[0]).is_some_and(is_word)
            }
            Operand::Immediate(_) => field == Field::Unsigned12 && takes_immediate(op),
            _ => false,
        }
}
