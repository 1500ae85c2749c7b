//! x86's candidate instructions for [`crate::isa::rewrite`].

use stencilopt_runtime::tables::Field;

use super::field::{displacement, immediate};
use super::operand::register_type;
use super::{Integer, Op, size};
use crate::Arch;
use crate::asm::{Expr, Instruction, Memory, Operand, Register, RegisterFile, Reloc, Shape, SymbolId};
use crate::isa::template::{WithImmediate, blank};
use crate::support::word::Word;
use crate::value::opcode::{Opcode, Type};

fn suffix(ty: Type) -> &'static [u8] {
    [b"b", b"w", b"l", b"q"][ty.bytes().trailing_zeros() as usize]
}

pub fn with_immediate(op: Op, instruction: &Instruction) -> Vec<WithImmediate> {
    let (Op::Integer(op, written), &[from, to]) = (op, instruction.operands()) else { return Vec::new() };
    let form = |source: Operand, rest: &[Operand], is_mirrored| {
        let (Operand::Register(register), Some(ty)) = (source, register_type(&source)) else { return None };
        let mut template = Instruction::new(&instruction.mnemonic, &[Operand::Immediate(blank(immediate(ty)))]);
        rest.iter().for_each(|&operand| template.push(operand));
        template.prefixes = instruction.prefixes;
        template.mnemonic = template.mnemonic.then(if written.is_none() { suffix(ty) } else { b"" });
        Some(WithImmediate { template, register, is_mirrored, signed_to: None })
    };
    let is_value = !matches!(from, Operand::Immediate(_));
    let forms = match op {
        Integer::Move if register_type(&to).is_none() => [form(from, &[to], false), None],
        Integer::Arithmetic(_) | Integer::WithCarry(_) if from != to => [form(from, &[to], false), None],
        Integer::Compare(opcode) if from != to && is_value => {
            [form(from, &[to], false), form(to, &[from], opcode == Opcode::Sub)]
        }
        Integer::Shift(_) | Integer::Rotate { .. } if written.is_some() => [form(from, &[to], false), None],
        Integer::Multiply { signed: true } if is_value => [form(from, &[to, to], false), form(to, &[from, to], false)],
        _ => [None, None],
    };
    forms.into_iter().flatten().collect()
}

/// Whether the encoding forbids changing operand number `operand` to `register`. A shift's count must be in `%cl`,
/// `movabs` loads and stores only the accumulator, and i686 has low bytes for only four registers.
pub fn is_fixed(op: Op, arch: Arch, instruction: &Instruction, operand: usize, register: Register) -> bool {
    let is_implied = match op {
        Op::Integer(Integer::Shift(_) | Integer::Rotate { .. } | Integer::DoubleShift { .. }, _) => operand == 0,
        Op::Integer(Integer::MoveAbsolute, _) => !matches!(instruction.operands(), [Operand::Immediate(_), _]),
        _ => false,
    };
    is_implied || arch == Arch::I686 && register.bytes == 1 && register.number >= 4
}

/// Whether an instruction names a high byte such as `%ah`, which cannot be encoded together with a REX prefix.
pub fn has_high_byte(instruction: &Instruction) -> bool {
    instruction.operands().iter().any(|it| matches!(it, Operand::Register(Register { shape: Shape::HighByte, .. })))
}

/// The field of a displacement, if the instruction can have this base and index.
pub fn offset(arch: Arch, instruction: &Instruction, memory: Memory) -> Option<Field> {
    (!(has_high_byte(instruction) && size::needs_rex(&Operand::Memory(memory)))).then(|| displacement(arch))
}

pub fn mirror(op: Op, instruction: &Instruction) -> Option<Instruction> {
    let Op::Branch(condition) = op else { return None };
    let pairs: [[&[u8]; 2]; 4] = [[b"b", b"a"], [b"ae", b"be"], [b"l", b"g"], [b"ge", b"le"]];
    let mirrored =
        pairs.iter().find_map(|pair| Some(pair[1 - pair.iter().position(|&name| name == condition.name())?]))?;
    Some(Instruction::new(&Word::new(b"j").then(mirrored), instruction.operands()))
}

pub fn load_constant(arch: Arch, to: u8) -> Vec<Instruction> {
    let forms: [(&[u8], _, _); 3] =
        [(b"movl", Field::Abs32, 4), (b"movq", Field::Signed32, 8), (b"movabsq", Field::Abs64, 8)];
    let forms = forms.into_iter().filter(|form| form.2 <= arch.pointer_size());
    forms
        .map(|(name, field, bytes)| {
            Instruction::new(name, &[Operand::Immediate(blank(field)), Operand::Register(Register::general(to, bytes))])
        })
        .collect()
}

pub fn add_constant(arch: Arch, to: u8, from: Memory) -> Instruction {
    let operands = [
        Operand::Memory(Memory { offset: blank(displacement(arch)), ..from }),
        Operand::Register(Register::general(to, arch.pointer_size())),
    ];
    Instruction::new(if arch == Arch::I686 { b"leal" } else { b"leaq" }, &operands)
}

pub fn with_got_slot(op: Op, instruction: &Instruction, replaced: Register, symbol: SymbolId) -> Option<Instruction> {
    let (Op::Integer(op, _), &[Operand::Register(from), Operand::Register(to)]) = (op, instruction.operands()) else {
        return None;
    };
    let kept = match op {
        Integer::Arithmetic(_) | Integer::MoveIf(_) | Integer::Compare(Opcode::Sub) if from == replaced => to,
        Integer::Compare(Opcode::Sub) if to == replaced => from,
        _ => return None,
    };
    let slot =
        Memory::new(Some(Register::new(RegisterFile::Pc, 0, 8)), Expr { reloc: Reloc::GotPcRel, ..Expr::of(symbol) });
    Some(Instruction::new(&instruction.mnemonic, &[Operand::Memory(slot), Operand::Register(kept)]))
}
