//! AArch64's candidate instructions for [`crate::isa::rewrite`].

use stencilopt_runtime::tables::Field;

use super::Op;
use super::integer::Integer;
use super::operand::{number_below, register, register_type};
use crate::asm::{Expr, Instruction, Operand, Register, RegisterFile, Shift};
use crate::isa::template::{WithImmediate, blank};
use crate::support::word::Word;
use crate::value::opcode::Opcode;

use super::field::takes_immediate;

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
