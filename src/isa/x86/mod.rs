//! Decoding, control flow and semantics of x86-64 and i686 instructions.

mod condition;
pub(super) mod field;
mod integer;
mod operand;
pub(super) mod rewrite;
mod shift;
mod size;
mod vector;

use super::{Flow, Machine, Reach, Reg, Value};
use crate::asm::{Expr, Instruction, Operand, Register, RegisterFile, Reloc};
use crate::value::opcode::{Opcode, Type};
use crate::{Arch, Format};
use condition::Condition;
use integer::COUNT;
pub(super) use integer::Integer;
use operand::Execution;
pub use size::size;
use vector::Vector;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// An integer instruction, and the operand type that its mnemonic's suffix gives, if it has a suffix.
    Integer(Integer, Option<Type>),
    Vector(Vector),
    Jump,
    Branch(Condition),
    /// `jrcxz`, `jecxz` and `jcxz`.
    BranchIfCountZero(Type),
    /// `loop`, or with a condition `loope` and `loopne`, which also test the zero flag.
    Loop(Option<Condition>),
    Call,
    Return,
    Trap,
    Unknown,
}

pub fn decode(instruction: &Instruction) -> Op {
    let is_vector =
        |operand: &Operand| matches!(operand, Operand::Register(Register { file: RegisterFile::Vector, .. }));
    if instruction.operands().iter().any(is_vector) || instruction.mnemonic.starts_with(b"cvt") {
        return Vector::named(&instruction.mnemonic).map_or(Op::Unknown, Op::Vector);
    }
    match &*instruction.mnemonic {
        b"jmp" | b"jmpq" | b"jmpl" | b"jmp.d32" => Op::Jump,
        b"call" | b"callq" | b"calll" => Op::Call,
        b"ret" | b"retq" | b"retl" => Op::Return,
        b"ud2" | b"ud2a" | b"ud1" | b"ud1l" | b"ud1q" | b"ud0" => Op::Trap,
        b"jrcxz" => Op::BranchIfCountZero(Type::I64),
        b"jecxz" => Op::BranchIfCountZero(Type::I32),
        b"jcxz" => Op::BranchIfCountZero(Type::I16),
        b"loop" => Op::Loop(None),
        [b'j', condition @ ..] => Condition::named(condition).map_or(Op::Unknown, Op::Branch),
        name @ (b"loope" | b"loopz" | b"loopne" | b"loopnz") => Op::Loop(Condition::named(&name[4..])),
        name => Integer::decode(name).map_or(Op::Unknown, |(op, ty)| Op::Integer(op, ty)),
    }
}

pub fn flow(op: Op, instruction: &Instruction) -> Flow {
    let direct = match instruction.operands() {
        [Operand::Address(target)] if !instruction.prefixes.indirect => Some(*target),
        _ => None,
    };
    let is_indirect =
        instruction.prefixes.indirect || matches!(instruction.operands(), [Operand::Register(_) | Operand::Memory(_)]);
    match (op, direct) {
        (Op::Integer(..) | Op::Vector(_), _) => Flow::Next,
        (Op::Unknown, _) if matches!(&*instruction.mnemonic, [b'j', ..] | [b'l', b'o', b'o', b'p', ..]) => {
            Flow::Unclear
        }
        (Op::Unknown, _) => Flow::Next,
        // The assembler takes `call f@GOTPCREL`, which calls the slot and not `f`.
        (_, Some(target)) if !matches!(target.reloc, Reloc::None | Reloc::Plt) => Flow::Unclear,
        (Op::Call, _) => Flow::Call(direct),
        (Op::Return, _) => Flow::Return,
        (Op::Trap, _) => Flow::Trap,
        (Op::Jump, None) if is_indirect => Flow::Indirect,
        _ if instruction.prefixes.other => Flow::Unclear,
        (Op::Jump, Some(target)) => Flow::Jump(target),
        (_, Some(target)) => Flow::Branch(target),
        (_, None) => Flow::Unclear,
    }
}

/// Runs the instruction on `m`. The outer `None` means that it has no known semantics. The inner value is a branch's
/// condition, or the target of an indirect jump or call.
pub fn run(op: Op, arch: Arch, instruction: &Instruction, m: &mut dyn Machine) -> Option<Option<Value>> {
    let prefixes = instruction.prefixes;
    let may_repeat = matches!(op, Op::Return | Op::Integer(Integer::BitScan(Opcode::Ctz), _));
    // Hint prefixes are harmless only on control transfers. `rex64`, for example, widens other instructions.
    let is_changed_by_hint = prefixes.hint && matches!(op, Op::Integer(..) | Op::Vector(_));
    if prefixes.other || prefixes.repeat && !may_repeat || is_changed_by_hint {
        return None;
    }
    let mut run = Execution::new(m, arch, instruction);
    Some(match op {
        Op::Integer(op, ty) => run.integer(op, ty).map(|()| None)?,
        Op::Vector(op) => run.vector(op).map(|()| None)?,
        Op::Branch(condition) => Some(condition.holds(run.m)),
        Op::BranchIfCountZero(ty) => {
            let count = run.read_register(Register::general(COUNT, ty.bytes()))?;
            Some(run.m.with(Opcode::Eq, count, 0))
        }
        Op::Loop(condition) => {
            let count = run.m.get(Reg::general(COUNT));
            let left = run.m.with(Opcode::Sub, count, 1);
            run.m.set(Reg::general(COUNT), left);
            let again = run.m.with(Opcode::Ne, left, 0);
            Some(condition.map(|it| it.holds(run.m)).map_or(again, |holds| run.m.binary(Opcode::And, again, holds)))
        }
        Op::Jump | Op::Call => match (flow(op, instruction), instruction.operands()) {
            (Flow::Jump(_) | Flow::Call(Some(_)), _) => None,
            (_, [operand]) => Some(run.read(operand, run.pointer)?),
            _ => return None,
        },
        Op::Return if instruction.operands().is_empty() => None,
        Op::Return | Op::Trap | Op::Unknown => return None,
    })
}

pub fn jump(target: Expr) -> Instruction {
    Instruction::new(b"jmp", &[Operand::Address(target)])
}

pub fn invert(op: Op, instruction: &Instruction) -> Option<Instruction> {
    let Op::Branch(condition) = op else { return None };
    let mut inverse = Instruction::new(b"j", instruction.operands());
    inverse.mnemonic = inverse.mnemonic.then(condition.inverse().name());
    Some(inverse)
}

pub fn reach(op: Op, format: Format) -> Reach {
    match op {
        Op::BranchIfCountZero(_) | Op::Loop(_) => Reach::Stencil(1 << 7),
        // CPython's COFF patcher mistakes the last opcode byte of `jnp`, 0x8b, for a load from the GOT, and rewrites
        // it. So `jnp` must stay within its stencil, where it needs no relocation.
        Op::Branch(Condition::NO_PARITY) if format == Format::Coff => Reach::Stencil(1 << 31),
        _ => Reach::Anywhere,
    }
}

/// Whether raw bytes may hold a relative jump or call. Where their instructions start is not known, so each byte counts.
pub fn is_relative(bytes: &[u8]) -> bool {
    bytes
        .windows(2)
        .any(|pair| matches!(pair, [0x70..=0x7f | 0xe0..=0xe3 | 0xe8 | 0xe9 | 0xeb, _] | [0x0f, 0x80..=0x8f]))
}

/// Whether a raw byte may be a prefix of the instruction after it.
pub fn is_prefix(byte: u8) -> bool {
    matches!(byte, 0x26 | 0x2e | 0x36 | 0x3e | 0x40..=0x4f | 0x64..=0x67 | 0xf0 | 0xf2 | 0xf3)
}
