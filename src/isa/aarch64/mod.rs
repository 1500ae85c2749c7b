//! Decoding, control flow and semantics of AArch64 instructions.

pub mod atomic;
mod condition;
pub(super) mod field;
mod integer;
mod memory;
mod operand;
pub(super) mod rewrite;
mod vector;

use super::{Flow, Machine, Reach, Value};
use crate::asm::{Expr, Instruction, Operand, Register, RegisterFile};
use crate::support::word::Word;
use crate::value::opcode::{Opcode, Type};
use atomic::Atomic;
use condition::Condition;
use integer::Integer;
use memory::LoadStore;
use operand::Execution;
pub use operand::Pair;
use vector::Vector;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Integer(Integer),
    LoadStore(LoadStore),
    Atomic(Atomic),
    Vector(Vector),
    Jump,
    Branch(Condition),
    /// `cbz` (`Eq`) and `cbnz` (`Ne`), which compare a register with zero.
    CompareAndBranch(Opcode),
    /// `tbz` (`Eq`) and `tbnz` (`Ne`), which compare one bit with zero.
    TestAndBranch(Opcode),
    Call,
    CallIndirect,
    JumpIndirect,
    Return,
    Trap,
    Unknown,
}

pub fn decode(instruction: &Instruction) -> Op {
    let is_vector =
        |operand: &Operand| matches!(operand, Operand::Register(Register { file: RegisterFile::Vector, .. }));
    let name = &*instruction.mnemonic;
    let known = match name {
        b"b" | b"b.al" | b"b.nv" => Some(Op::Jump),
        b"bl" => Some(Op::Call),
        b"blr" | b"blraa" | b"blrab" | b"blraaz" | b"blrabz" => Some(Op::CallIndirect),
        b"br" | b"braa" | b"brab" | b"braaz" | b"brabz" => Some(Op::JumpIndirect),
        b"ret" | b"retaa" | b"retab" => Some(Op::Return),
        // `brk #0xf000` is `__builtin_debugtrap`, after which a debugger resumes execution.
        b"brk" if instruction.operands() == [Operand::Immediate(Expr::number(0xf000))] => None,
        b"brk" | b"udf" => Some(Op::Trap),
        b"cbz" => Some(Op::CompareAndBranch(Opcode::Eq)),
        b"cbnz" => Some(Op::CompareAndBranch(Opcode::Ne)),
        b"tbz" => Some(Op::TestAndBranch(Opcode::Eq)),
        b"tbnz" => Some(Op::TestAndBranch(Opcode::Ne)),
        [b'b', b'.', condition @ ..] | [b'b', b'c', b'.', condition @ ..] => {
            Condition::named(condition).map(Op::Branch)
        }
        [b'b', condition @ ..] if Condition::named(condition).is_some() => Condition::named(condition).map(Op::Branch),
        [b'l', b'd', ..] | [b's', b't' | b'w', ..] | [b'c', b'a', ..] => {
            Atomic::named(name).map(Op::Atomic).or_else(|| LoadStore::named(name).map(Op::LoadStore))
        }
        _ if instruction.operands().iter().any(is_vector) => Vector::named(name).map(Op::Vector),
        _ => Integer::named(name).map(Op::Integer),
    };
    known.unwrap_or(Op::Unknown)
}

pub fn flow(op: Op, instruction: &Instruction) -> Flow {
    let direct = match instruction.operands().last() {
        Some(Operand::Address(target)) => Some(*target),
        _ => None,
    };
    match op {
        Op::Jump => direct.map_or(Flow::Unclear, Flow::Jump),
        Op::Branch(_) | Op::CompareAndBranch(_) | Op::TestAndBranch(_) => direct.map_or(Flow::Unclear, Flow::Branch),
        Op::Call => direct.map_or(Flow::Unclear, |callee| Flow::Call(Some(callee))),
        Op::CallIndirect => Flow::Call(None),
        Op::JumpIndirect => Flow::Indirect,
        Op::Return => Flow::Return,
        Op::Trap => Flow::Trap,
        Op::Unknown if matches!(&*instruction.mnemonic, [b'c', b'b', ..] | [b'b', b'.', ..]) => Flow::Unclear,
        // `adr x0, 8` and `ldr x0, 8` are relative to the instruction's own address.
        _ if direct.is_some_and(|target| target.symbol.is_none() && !target.is_folded()) => Flow::Unclear,
        _ => Flow::Next,
    }
}

/// Runs the instruction on `m`. The outer `None` means that it has no known semantics. The inner value is a branch's
/// condition, or the target of an indirect jump or call.
pub fn run(op: Op, instruction: &Instruction, pair: Option<Pair>, m: &mut dyn Machine) -> Option<Option<Value>> {
    let mut run = Execution { m, instruction, pair };
    Some(match (op, instruction.operands()) {
        // A call to a TLS descriptor has a convention of its own, and the linker may replace it.
        _ if instruction.prefixes.other => return None,
        (Op::Integer(op), _) => run.integer(op).map(|()| None)?,
        (Op::LoadStore(op), _) => run.load_store(op).map(|()| None)?,
        (Op::Atomic(op), _) => run.atomic(op).map(|()| None)?,
        (Op::Vector(op), _) => run.vector(op).map(|()| None)?,
        (Op::Jump | Op::Call, _) => None,
        (Op::Branch(condition), _) => Some(condition.holds(run.m)),
        (Op::CompareAndBranch(opcode), [value, _]) => Some(run.read(value).map(|value| run.m.with(opcode, value, 0))?),
        (Op::TestAndBranch(opcode), [value, bit, _]) => {
            let value = run.read(value)?;
            let masked = run.m.with(Opcode::And, value, 1 << operand::number_below(value.ty.bits(), bit)?);
            Some(run.m.with(opcode, masked, 0))
        }
        // Only `br` and `blr`: the longer mnemonics authenticate their target, and are opaque.
        (Op::JumpIndirect | Op::CallIndirect, [target]) if instruction.mnemonic.len() <= 3 => {
            Some(run.read(target).filter(|it| it.ty == Type::I64)?)
        }
        (Op::Return, []) if &*instruction.mnemonic == b"ret" => None,
        _ => return None,
    })
}

pub fn jump(target: Expr) -> Instruction {
    Instruction::new(b"b", &[Operand::Address(target)])
}

pub fn invert(op: Op, instruction: &Instruction) -> Option<Instruction> {
    let mut inverse = *instruction;
    inverse.mnemonic = match op {
        Op::Branch(condition) => {
            let stem: &[u8] = if instruction.mnemonic.starts_with(b"bc.") { b"bc." } else { b"b." };
            Word::new(stem).then(condition.inverse()?.name())
        }
        Op::CompareAndBranch(opcode) | Op::TestAndBranch(opcode) => {
            Word::new(&instruction.mnemonic[..2]).then(if opcode == Opcode::Eq { b"nz" } else { b"z" })
        }
        _ => return None,
    };
    Some(inverse)
}

pub fn reach(op: Op, instruction: &Instruction) -> Reach {
    match op {
        Op::TestAndBranch(_) => Reach::Stencil(1 << 15),
        Op::Jump if &*instruction.mnemonic == b"b" => Reach::Anywhere,
        _ => Reach::Program(1 << 20),
    }
}

/// Whether a raw instruction branches to, or computes, an address relative to its own.
pub fn is_relative(word: u32) -> bool {
    // `b` and `bl`; `b.cond`; `cbz` and `tbz`; `adr` and `adrp`; a load of a literal.
    [
        (0x7c00_0000, 0x1400_0000),
        (0xff00_0000, 0x5400_0000),
        (0x7c00_0000, 0x3400_0000),
        (0x1f00_0000, 0x1000_0000),
        (0x3b00_0000, 0x1800_0000),
    ]
    .iter()
    .any(|&(mask, bits)| word & mask == bits)
}
