//! Semantics of AArch64's floating-point and vector instructions. Moves and bit operations are modelled exactly.
//! Arithmetic is an uninterpreted function of its inputs.

use super::condition::Condition;
use super::integer::FLAGS;
use super::operand::{Execution, register, register_type};
use crate::asm::{Expr, Operand, Register, RegisterFile, Shape, Shift};
use crate::isa::Value;
use crate::support::word::Word;
use crate::value::opcode::{Opcode, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vector {
    Move,
    /// `movi` (false) and `mvni` (true), which inverts its immediate.
    MoveImmediate(bool),
    Bits(Opcode),
    /// `bsl`, `bit` and `bif`. Holds the indices of three operands: the mask, the source where the mask has ones, and
    /// the source where it has zeros.
    Blend([u8; 3]),
    /// `fneg`, which flips the sign bit (`Xor`), and `fabs`, which clears it (`And`).
    Sign(Opcode),
    Select,
    Compare,
    CompareIf,
    /// Overwrites its whole first operand with a function of the other operands.
    Compute,
}

impl Vector {
    pub(super) fn named(name: &[u8]) -> Option<Vector> {
        Some(match name {
            b"mov" | b"fmov" | b"ins" | b"umov" | b"smov" => Vector::Move,
            b"movi" | b"mvni" => Vector::MoveImmediate(name == b"mvni"),
            b"bsl" => Vector::Blend([0, 1, 2]),
            b"bit" => Vector::Blend([2, 1, 0]),
            b"bif" => Vector::Blend([2, 0, 1]),
            b"and" => Vector::Bits(Opcode::And),
            b"orr" => Vector::Bits(Opcode::Or),
            b"eor" => Vector::Bits(Opcode::Xor),
            b"fneg" => Vector::Sign(Opcode::Xor),
            b"fabs" => Vector::Sign(Opcode::And),
            b"fcsel" => Vector::Select,
            b"fcmp" | b"fcmpe" => Vector::Compare,
            b"fccmp" | b"fccmpe" => Vector::CompareIf,
            b"fadd" | b"fsub" | b"fmul" | b"fdiv" | b"fnmul" | b"fabd" | b"fsqrt" | b"fmin" | b"fmax" | b"fminnm"
            | b"fmaxnm" | b"fmadd" | b"fmsub" | b"fnmadd" | b"fnmsub" | b"frinta" | b"frinti" | b"frintm"
            | b"frintn" | b"frintp" | b"frintx" | b"frintz" | b"fcvt" | b"scvtf" | b"ucvtf" | b"fcvtzs" | b"fcvtzu"
            | b"fcvtms" | b"fcvtps" | b"fcvtas" | b"add" | b"sub" | b"mul" | b"neg" | b"dup" | b"cnt" | b"addv"
            | b"uaddlv" | b"ext" | b"cmeq" => Vector::Compute,
            _ => return None,
        })
    }
}

fn size_letter(bytes: u8) -> &'static [u8] {
    &b"bhsdq"[bytes.ilog2() as usize..][..1]
}

/// 64 bits with `number` repeated in each lane.
fn splat(lane: Type, number: u64) -> u64 {
    (number & lane.mask()) * (u64::MAX / lane.mask())
}

impl Execution<'_> {
    /// The name of the instruction's uninterpreted function: the mnemonic and each operand's shape, as in `scvtf.ds` or
    /// `fmul.4svs`. Vector operands after the first have the same arrangement, so each is just `v`.
    fn function_name(&self) -> Word {
        let (mut name, mut is_arranged) = (self.instruction.mnemonic.then(b"."), false);
        for operand in self.instruction.operands() {
            name = match register(operand) {
                Some(Register { shape: Shape::Lanes(_), .. }) if is_arranged => name.then(b"v"),
                Some(Register { shape: Shape::Lanes(lane), bytes, .. }) => {
                    is_arranged = true;
                    name.then((bytes / lane).to_string().as_bytes()).then(size_letter(lane))
                }
                Some(Register { bytes, .. }) => name.then(size_letter(bytes)),
                None => name.then(b"i"),
            };
        }
        name
    }

    /// Reads a scalar register or a floating-point immediate.
    fn scalar(&mut self, operand: &Operand, ty: Type) -> Option<Value> {
        let number = match *operand {
            Operand::Float(bits) => f64::from_bits(bits),
            Operand::Immediate(expr) if expr == Expr::default() => 0.0,
            Operand::Register(_) => return self.read_as(operand, ty),
            _ => return None,
        };
        match ty {
            Type::I64 => Some(self.m.constant(ty, number.to_bits())),
            Type::I32 => Some(self.m.constant(ty, (number as f32).to_bits().into())),
            _ => None,
        }
    }

    fn compare(&mut self, a: &Operand, b: &Operand) -> Option<()> {
        let a = self.read(a)?;
        let inputs = [a, self.scalar(b, a.ty)?];
        let name = Word::new(b"fcmp.").then(size_letter(a.ty.bytes()));
        for (flag, suffix) in FLAGS.into_iter().zip([b".of", b".cf", b".zf", b".sf"]) {
            self.m.flag(flag, |m| m.apply(name.then(suffix), Type::I1, &inputs));
        }
        Some(())
    }

    pub(super) fn vector(&mut self, op: Vector) -> Option<()> {
        let (to, sources) = self.instruction.operands().split_first()?;
        let target = register(to)?;
        let is_scalar = target.shape == Shape::Low;
        let ty = register_type(to).unwrap_or(Type::I64);
        let lane = if let Shape::Lanes(bytes) = target.shape { Type::of_bytes(bytes) } else { Some(ty) };
        let parts = match (op, sources) {
            (Vector::Move, [from @ Operand::Register(_)]) => match self.read_parts(from)? {
                (low, None) => (self.m.extend(low, ty, &*self.instruction.mnemonic == b"smov"), None),
                whole => whole,
            },
            (Vector::Move, [constant]) if is_scalar => (self.scalar(constant, ty)?, None),
            (Vector::MoveImmediate(inverts), [Operand::Immediate(expr), shift @ ..]) => {
                let number = match shift {
                    [] => expr.as_number()?,
                    [Operand::Shift(Shift::Left(amount @ ..32))] => expr.as_number()? << amount,
                    _ => return None,
                };
                let half = self.m.constant(Type::I64, splat(lane?, if inverts { !number } else { number } as u64));
                (half, (target.bytes == 16).then_some(half))
            }
            (Vector::Bits(opcode), [a, b]) => {
                let (a, b) = (self.read_parts(a)?, self.read_parts(b).filter(|b| b.0.ty == ty)?);
                (self.m.binary(opcode, a.0, b.0), a.1.zip(b.1).map(|(a, b)| self.m.binary(opcode, a, b)))
            }
            (Vector::Sign(opcode), [a]) if is_scalar => {
                let (a, sign) = (self.read_as(a, ty)?, 1 << (ty.bits() - 1));
                (self.m.with(opcode, a, if opcode == Opcode::And { !sign } else { sign }), None)
            }
            (Vector::Sign(opcode), [a]) if matches!(target.shape, Shape::Lanes(_)) => {
                let ((low, high), signs) = (self.read_parts(a)?, splat(lane?, 1 << (lane?.bits() - 1)) as i64);
                let mut change = |half| self.m.with(opcode, half, if opcode == Opcode::And { !signs } else { signs });
                (change(low), high.map(change))
            }
            (Vector::Blend(roles), [a, b]) => {
                let parts = roles.map(|role| self.read_parts([to, a, b][usize::from(role)]).filter(|it| it.0.ty == ty));
                let [mask, ones, zeros] = [parts[0]?, parts[1]?, parts[2]?];
                let mut blend = |((mask, ones), zeros)| {
                    let others = self.m.unary(Opcode::Not, mask);
                    let [ones, zeros] = [(ones, mask), (zeros, others)].map(|(a, b)| self.m.binary(Opcode::And, a, b));
                    self.m.binary(Opcode::Or, ones, zeros)
                };
                (blend(((mask.0, ones.0), zeros.0)), mask.1.zip(ones.1).zip(zeros.1).map(blend))
            }
            (Vector::Compute, [a, b, Operand::Immediate(bytes)])
                if &*self.instruction.mnemonic == b"ext" && target.bytes == 16 && bytes.as_number() == Some(8) =>
            {
                (self.read_parts(a)?.1?, Some(self.read_parts(b).filter(|b| b.1.is_some())?.0))
            }
            (Vector::Compute, [a, b]) if &*self.instruction.mnemonic == b"fnmul" && is_scalar => {
                let (inputs, name) = ([self.read_as(a, ty)?, self.read_as(b, ty)?], self.function_name());
                let product = self.m.apply(Word::new(b"fmul").then(&name[b"fnmul".len()..]), ty, &inputs);
                (self.m.with(Opcode::Xor, product, 1 << (ty.bits() - 1)), None)
            }
            (Vector::Select, [a, b, condition]) => {
                let (holds, a, b) =
                    (Condition::of(condition)?.holds(self.m), self.read_as(a, ty)?, self.read_as(b, ty)?);
                (self.m.select(holds, a, b), None)
            }
            (Vector::Compare, [b]) => return self.compare(to, b),
            (Vector::CompareIf, [b, otherwise, condition]) => {
                return self.compare_if(condition, otherwise, |run| run.compare(to, b));
            }
            (Vector::Compute, _) if !matches!(target.shape, Shape::Lane(_)) => {
                let mut inputs = Vec::new();
                let name = self.function_name();
                for operand in sources {
                    let (low, high) =
                        self.read_parts(operand).or_else(|| Some((self.read_as(operand, Type::I8)?, None)))?;
                    inputs.extend([Some(low), high].into_iter().flatten());
                }
                let is_whole = target.file == RegisterFile::Vector && target.bytes == 16;
                (self.m.apply(name, ty, &inputs), is_whole.then(|| self.m.apply(name.then(b".h"), ty, &inputs)))
            }
            _ => return None,
        };
        self.write_parts(to, parts)
    }
}
