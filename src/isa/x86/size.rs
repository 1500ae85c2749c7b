//! The encoded sizes of x86 instructions. Block layout and statistics use them. They also give the offset of a
//! formula's field, which extraction checks against the assembled bytes.

use super::operand::register_type;
use super::vector::Vector;
use super::{Integer, Op};
use crate::Arch;
use crate::asm::{Expr, Instruction, Memory, Operand, Register, RegisterFile, Shape};
use crate::value::opcode::{Opcode, Type};

/// The size in bytes that is assumed for an unknown instruction.
const TYPICAL_SIZE: u32 = 5;

fn fits_byte(expr: Expr, ty: Type) -> bool {
    expr.as_number().is_some_and(|number| i8::try_from(ty.signed(number as u64)).is_ok())
}

/// The bytes that a memory operand needs besides the ModRM byte: address-size prefix, SIB byte and displacement.
fn addressing(operand: &Operand, arch: Arch) -> u32 {
    let Memory { base, index, offset, .. } = match *operand {
        Operand::Memory(memory) => memory,
        Operand::Address(offset) => Memory::new(None, offset),
        _ => return 0,
    };
    let is_narrow = base.or(index.map(|(index, _)| index)).is_some_and(|register| register.bytes < arch.pointer_size());
    is_narrow as u32
        + match base {
            None => 4 + (index.is_some() || arch == Arch::X86_64) as u32,
            Some(Register { file: RegisterFile::Pc, .. }) => 4,
            Some(Register { number, .. }) => {
                let displacement = if offset == Expr::default() && number % 8 != 5 {
                    0
                } else if fits_byte(offset, Type::I64) {
                    1
                } else {
                    4
                };
                displacement + (index.is_some() || number % 8 == 4) as u32
            }
        }
}

pub(super) fn needs_rex(operand: &Operand) -> bool {
    match *operand {
        Operand::Register(Register { number, bytes, shape, .. }) => {
            number >= 8 || bytes == 1 && number >= 4 && shape == Shape::Low
        }
        Operand::Memory(Memory { base, index, .. }) => {
            base.into_iter().chain(index.map(|(index, _)| index)).any(|register| register.number >= 8)
        }
        _ => false,
    }
}

/// The size of an instruction other than a direct jump or branch.
pub fn size(op: Op, arch: Arch, instruction: &Instruction) -> u32 {
    let operands = instruction.operands();
    let immediate =
        operands.iter().find_map(|operand| if let Operand::Immediate(expr) = *operand { Some(expr) } else { None });
    let widest = operands.iter().filter_map(register_type).max();
    // `body` counts the opcode, the ModRM byte and the immediate. `ty` is the operand type, where it may need a prefix.
    let (body, ty) = match op {
        Op::Integer(op, suffix) => {
            match integer(op, suffix.or(widest).unwrap_or(Type::I32), immediate, instruction, arch) {
                (body, true) => (body, suffix.or(widest)),
                (body, false) => (body, None),
            }
        }
        Op::Vector(op) => {
            let name = &*instruction.mnemonic;
            let has_prefix = !(name.ends_with(b"ps") || name.ends_with(b"comiss"));
            let is_long =
                name.starts_with(b"round") || name == b"pmulld" || name.starts_with(b"pcmp") && name.ends_with(b"q");
            let has_immediate = immediate.is_some() || name.starts_with(b"cmp");
            (
                3 + has_prefix as u32 + is_long as u32 + has_immediate as u32,
                if let Vector::FromInteger(_, Some(ty)) = op { Some(ty) } else { widest },
            )
        }
        Op::Call if !instruction.prefixes.indirect => return 5,
        Op::Call | Op::Jump | Op::Trap => (2, None),
        Op::Return => (1 + 2 * operands.len() as u32, None),
        _ => return TYPICAL_SIZE,
    };
    let has_rex = ty == Some(Type::I64) || operands.iter().any(needs_rex);
    let prefixes = [
        instruction.prefixes.lock,
        instruction.prefixes.repeat,
        instruction.prefixes.hint,
        ty == Some(Type::I16),
        has_rex,
    ];
    body + prefixes.into_iter().map(u32::from).sum::<u32>()
        + operands.iter().map(|operand| addressing(operand, arch)).sum::<u32>()
}

/// The size without prefixes and addressing bytes, and whether a 16-bit or 64-bit operand type needs a prefix.
fn integer(op: Integer, ty: Type, immediate: Option<Expr>, instruction: &Instruction, arch: Arch) -> (u32, bool) {
    let operands = instruction.operands();
    let full = u32::from(ty.bytes().min(4));
    let is_register = operands.last().and_then(register_type).is_some();
    let is_accumulator =
        |operand: &Operand| matches!(operand, Operand::Register(Register { number: 0, shape: Shape::Low, .. }));
    let to_accumulator = operands.last().is_some_and(is_accumulator);
    let body = match (op, immediate) {
        // The opcode and the 8-byte address take 9 bytes, of which `addressing` counts 5.
        (Integer::MoveAbsolute, None) => 4,
        (Integer::MoveAbsolute, _) => 9,
        (Integer::Move, Some(value)) if ty == Type::I64 => {
            if value.as_number().is_some_and(|it| i32::try_from(it).is_err()) { 9 } else { 6 }
        }
        (Integer::Move, Some(_)) => 2 - is_register as u32 + full,
        (Integer::Move, None)
            if arch == Arch::I686
                && operands.iter().any(is_accumulator)
                && operands.iter().any(|it| matches!(it, Operand::Address(_))) =>
        {
            1
        }
        (
            Integer::Arithmetic(_) | Integer::WithCarry(_) | Integer::Compare(Opcode::Sub) | Integer::Multiply { .. },
            Some(value),
        ) if ty != Type::I8 && fits_byte(value, ty) => 3,
        (Integer::Multiply { .. }, Some(_)) => 2 + full,
        (Integer::Arithmetic(_) | Integer::WithCarry(_) | Integer::Compare(_), Some(_)) => {
            2 - to_accumulator as u32 + full
        }
        (Integer::Shift(_) | Integer::Rotate { .. }, Some(count)) => 2 + (count != Expr::number(1)) as u32,
        (Integer::Push, Some(value)) => return (if fits_byte(value, ty) { 2 } else { 5 }, false),
        (Integer::Push | Integer::Pop, _) => return (2 - is_register as u32, ty == Type::I16),
        (Integer::Leave, _) => return (1, false),
        (Integer::Nothing, _) => return (1 + 2 * operands.len() as u32, !operands.is_empty()),
        (Integer::Event, _) => {
            return (
                if instruction.mnemonic.starts_with(b"endbr") {
                    4
                } else {
                    3 - (&*instruction.mnemonic == b"pause") as u32
                },
                false,
            );
        }
        (Integer::FlaglessShift(_) | Integer::AndNot | Integer::FlaglessMultiply, _)
        | (Integer::LowestBit { .. } | Integer::ZeroHighBits, _) => {
            return (5 + immediate.is_some() as u32 - operands.iter().any(needs_rex) as u32, false);
        }
        (Integer::Widen | Integer::SpreadSign, _) => 1,
        (Integer::Step(_), _) if arch == Arch::I686 && is_register && ty != Type::I8 => 1,
        (Integer::Exchange, _)
            if ty != Type::I8
                && operands.iter().any(is_accumulator)
                && operands.iter().all(|it| register_type(it).is_some()) =>
        {
            1
        }
        (Integer::Count(_), _) => 4,
        (Integer::MoveExtended { from: Some(Type::I32), .. }, _) => 2,
        (Integer::Multiply { .. }, None) => 1 + operands.len() as u32,
        (Integer::MoveExtended { .. } | Integer::DoubleShift { .. } | Integer::BitTest(_) | Integer::BitScan(_), _)
        | (Integer::Set(_) | Integer::MoveIf(_) | Integer::ExchangeAdd | Integer::CompareExchange, _) => {
            3 + immediate.is_some() as u32
        }
        _ => 2,
    };
    (body, true)
}

/// The size in bytes of an instruction's immediate, which is always encoded last.
pub fn immediate_size(op: Op, instruction: &Instruction) -> u32 {
    let operands = instruction.operands();
    let Some(&Operand::Immediate(value)) = operands.first() else {
        return (matches!(op, Op::Vector(_)) && instruction.mnemonic.starts_with(b"cmp")).into();
    };
    let Op::Integer(op, suffix) = op else { return 1 };
    let ty = suffix.or(operands.iter().find_map(register_type)).unwrap_or(Type::I32);
    match op {
        Integer::Arithmetic(_) | Integer::WithCarry(_) | Integer::Compare(Opcode::Sub) | Integer::Multiply { .. }
            if fits_byte(value, ty) =>
        {
            1
        }
        Integer::Move
        | Integer::Arithmetic(_)
        | Integer::WithCarry(_)
        | Integer::Compare(_)
        | Integer::Multiply { .. } => ty.bytes().min(4).into(),
        Integer::Shift(_) | Integer::Rotate { .. } => (value != Expr::number(1)).into(),
        _ => 1,
    }
}
