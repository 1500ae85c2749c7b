//! AArch64's candidate instructions for [`crate::isa::rewrite`].

use stencilopt_runtime::tables::Field;

use super::Op;
use super::integer::{Integer, Modifier};
use super::operand::{number_below, register, register_type};
use crate::asm::{Expr, Instruction, Memory, Operand, Register, RegisterFile, Shift, Writeback};
use crate::isa::template::{WithImmediate, blank};
use crate::support::word::Word;
use crate::value::opcode::Opcode;

/// The field of an unsigned offset, indexed by log2 of the access's size in bytes.
const OFFSETS: [Field; 5] =
    [Field::Unsigned12, Field::Unsigned12By2, Field::Unsigned12By4, Field::Unsigned12By8, Field::Unsigned12By16];

fn takes_immediate(op: Op) -> bool {
    matches!(
        op,
        Op::Integer(
            Integer::Compare(Opcode::Add | Opcode::Sub) | Integer::Arithmetic { opcode: Opcode::Add | Opcode::Sub, .. }
        )
    )
}

pub fn with_immediate(op: Op, instruction: &Instruction) -> Vec<WithImmediate> {
    let (operands, bytes, signed) = match *instruction.operands() {
        [ref operands @ .., Operand::Shift(Shift::Extend { signed, bytes, left: 0 })] => {
            (operands, Some(bytes), signed)
        }
        ref operands => (operands, None, false),
    };
    let (true, [to @ .., a, b]) = (takes_immediate(op), operands) else { return Vec::new() };
    // With an immediate, register 31 is the stack pointer and not zero.
    let is_plain =
        |operand: &Operand| register(operand).is_some_and(|it| it.file == RegisterFile::General && it.number != 31);
    let form = |kept: &Operand, replaced: &Operand, is_mirrored| {
        let register = register(replaced)?;
        if !operands.iter().all(is_plain) {
            return None;
        }
        let mut template = Instruction::new(&instruction.mnemonic, to);
        [*kept, Operand::Immediate(blank(Field::Unsigned12))].into_iter().for_each(|operand| template.push(operand));
        Some(WithImmediate {
            template,
            register: Register { bytes: bytes.unwrap_or(register.bytes), ..register },
            is_mirrored,
            signed_to: if signed { register_type(kept) } else { None },
        })
    };
    let swapped = if bytes.is_none() { form(b, a, op == Op::Integer(Integer::Compare(Opcode::Sub))) } else { None };
    form(a, b, false).into_iter().chain(swapped).collect()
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

pub fn mirror(op: Op, instruction: &Instruction) -> Option<Instruction> {
    let Op::Branch(condition) = op else { return None };
    let pairs: [[&[u8]; 2]; 4] = [[b"lo", b"hi"], [b"hs", b"ls"], [b"lt", b"gt"], [b"ge", b"le"]];
    let mirrored =
        pairs.iter().find_map(|pair| Some(pair[1 - pair.iter().position(|&name| name == condition.name())?]))?;
    Some(Instruction::new(&Word::new(b"b.").then(mirrored), instruction.operands()))
}

pub fn test_and_branch(op: Op, instruction: &Instruction) -> Option<[Instruction; 2]> {
    let (name, opcode, value, number, target) = match (op, instruction.operands()) {
        (Op::TestAndBranch(opcode), &[value, bit, target]) => {
            (b"tst", opcode, value, 1 << number_below(64, &bit)?, target)
        }
        (Op::CompareAndBranch(opcode), &[value, target]) => (b"cmp", opcode, value, 0, target),
        _ => return None,
    };
    register(&value).filter(|it| it.file == RegisterFile::General)?;
    Some([
        Instruction::new(name, &[value, Operand::Immediate(Expr::number(number))]),
        Instruction::new(if opcode == Opcode::Eq { b"b.eq" } else { b"b.ne" }, &[target]),
    ])
}

pub fn load_constant(to: u8) -> Instruction {
    Instruction::new(
        b"movz",
        &[Operand::Register(Register::general(to, 8)), Operand::Immediate(blank(Field::Move0Top))],
    )
}

pub fn load_pooled(to: u8) -> Instruction {
    Instruction::new(b"ldr", &[Operand::Register(Register::general(to, 8)), Operand::Address(blank(Field::Pooled19))])
}

pub fn add_constant(to: u8, from: u8) -> [(Instruction, i64); 2] {
    let [to, from] = [to, from].map(|number| Operand::Register(Register::general(number, 8)));
    [(b"add", 1), (b"sub", -1)]
        .map(|(name, sign)| (Instruction::new(name, &[to, from, Operand::Immediate(blank(Field::Unsigned12))]), sign))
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
