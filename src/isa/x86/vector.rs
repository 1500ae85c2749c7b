//! Semantics of SSE instructions. Moves and bit operations are modelled exactly. Arithmetic is an uninterpreted
//! function of its inputs.

use super::operand::{Execution, register_type};
use crate::asm::{Operand, Register, RegisterFile};
use crate::isa::{Access, Reg, RegSet, Value};
use crate::support::word::Word;
use crate::value::opcode::{Opcode, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vector {
    Move,
    /// `movsd` and `movss`: a load clears the rest of the register, a copy keeps it.
    MoveScalar(Type),
    /// `movq` and `movd`, which clear the rest of a vector destination.
    MoveInteger(Type),
    /// `movlps` and `movhps`: a move between memory and this half of a register.
    MoveHalf(u8),
    /// A shuffle of 64-bit halves. For each half of the result: whether it comes from the source rather than the
    /// destination, and from which half.
    Arrange([(bool, u8); 2]),
    Bits {
        opcode: Opcode,
        inverts: bool,
    },
    /// Computes the destination's lowest lane from the source's lowest lane and, if `is_binary`, from its own old
    /// value.
    Scalar {
        from: Type,
        to: Type,
        is_binary: bool,
    },
    Compare(Type),
    FromInteger(Type, Option<Type>),
    ToInteger(Type),
    /// `pmovmskb`, `movmskps` and `movmskpd`, which gather the lanes' sign bits.
    Signs,
    Packed {
        is_binary: bool,
    },
}

impl Vector {
    pub(super) fn named(name: &[u8]) -> Option<Vector> {
        let lane = |letter: &u8| if *letter == b's' { Type::I32 } else { Type::I64 };
        let bits = |opcode, inverts| Vector::Bits { opcode, inverts };
        let is_integer = |stem: &[u8]| {
            matches!(stem, b"padd" | b"psub" | b"pcmpeq" | b"pcmpgt" | b"pmull" | b"pmulud")
                || matches!(stem.strip_prefix(b"punpck"), Some([b'l' | b'h', b'b' | b'w' | b'd']))
        };
        let is_arithmetic = |stem: &[u8]| {
            matches!(stem, b"add" | b"sub" | b"mul" | b"div" | b"min" | b"max")
                || matches!(
                    stem.strip_prefix(b"cmp"),
                    Some(b"eq" | b"lt" | b"le" | b"unord" | b"neq" | b"nlt" | b"nle" | b"ord")
                )
        };
        Some(match name {
            b"movaps" | b"movups" | b"movapd" | b"movupd" | b"movdqa" | b"movdqu" => Vector::Move,
            b"movsd" | b"movq" | b"movss" | b"movd" => {
                let ty = if matches!(name, b"movsd" | b"movq") { Type::I64 } else { Type::I32 };
                if name.len() == 5 { Vector::MoveScalar(ty) } else { Vector::MoveInteger(ty) }
            }
            b"movlps" | b"movlpd" => Vector::MoveHalf(0),
            b"movhps" | b"movhpd" => Vector::MoveHalf(1),
            b"movlhps" | b"unpcklpd" | b"punpcklqdq" => Vector::Arrange([(false, 0), (true, 0)]),
            b"unpckhpd" | b"punpckhqdq" => Vector::Arrange([(false, 1), (true, 1)]),
            b"movhlps" => Vector::Arrange([(true, 1), (false, 1)]),
            b"xorps" | b"xorpd" | b"pxor" => bits(Opcode::Xor, false),
            b"orps" | b"orpd" | b"por" => bits(Opcode::Or, false),
            b"andps" | b"andpd" | b"pand" => bits(Opcode::And, false),
            b"andnps" | b"andnpd" | b"pandn" => bits(Opcode::And, true),
            b"ucomisd" | b"comisd" => Vector::Compare(Type::I64),
            b"ucomiss" | b"comiss" => Vector::Compare(Type::I32),
            b"pmovmskb" | b"movmskps" | b"movmskpd" => Vector::Signs,
            b"cvtss2sd" => Vector::Scalar { from: Type::I32, to: Type::I64, is_binary: false },
            b"cvtsd2ss" => Vector::Scalar { from: Type::I64, to: Type::I32, is_binary: false },
            b"cvtsi2sd" | b"cvtsi2ss" => Vector::FromInteger(lane(&name[7]), None),
            b"cvtsi2sdl" | b"cvtsi2ssl" => Vector::FromInteger(lane(&name[7]), Some(Type::I32)),
            b"cvtsi2sdq" | b"cvtsi2ssq" => Vector::FromInteger(lane(&name[7]), Some(Type::I64)),
            b"cvttsd2si" | b"cvttsd2sil" | b"cvttsd2siq" | b"cvtsd2si" => Vector::ToInteger(Type::I64),
            b"cvttss2si" | b"cvttss2sil" | b"cvttss2siq" | b"cvtss2si" => Vector::ToInteger(Type::I32),
            [stem @ .., b's', letter @ (b's' | b'd')] if is_arithmetic(stem) || matches!(stem, b"sqrt" | b"round") => {
                Vector::Scalar { from: lane(letter), to: lane(letter), is_binary: is_arithmetic(stem) }
            }
            [stem @ .., b'p', b's' | b'd'] if is_arithmetic(stem) || stem == b"shuf" => {
                Vector::Packed { is_binary: true }
            }
            [stem @ .., b'b' | b'w' | b'd' | b'q'] if is_integer(stem) => Vector::Packed { is_binary: true },
            b"pshufd" | b"pshuflw" | b"pshufhw" | b"sqrtpd" | b"sqrtps" => Vector::Packed { is_binary: false },
            _ => return None,
        })
    }
}

impl Execution<'_> {
    fn halves(&self, operand: &Operand) -> Option<[Reg; 2]> {
        let Operand::Register(Register { file: RegisterFile::Vector, number, .. }) = *operand else { return None };
        RegSet::all(self.arch).contains(Reg::vector(number, 0)).then_some([0, 1].map(|half| Reg::vector(number, half)))
    }

    fn half_addresses(&mut self, operand: &Operand) -> Option<[Value; 2]> {
        let address = self.address(operand)?;
        Some([address, self.m.with(Opcode::Add, address, 8)])
    }

    fn read_whole(&mut self, operand: &Operand) -> Option<[Value; 2]> {
        Some(match self.halves(operand) {
            Some(halves) => halves.map(|half| self.m.get(half)),
            None => self.half_addresses(operand)?.map(|address| self.m.load(Type::I64, address, Access::Plain)),
        })
    }

    fn write_whole(&mut self, operand: &Operand, values: [Value; 2]) -> Option<()> {
        match self.halves(operand) {
            Some(halves) => (0..2).for_each(|half| self.m.set(halves[half], values[half])),
            None => self
                .half_addresses(operand)?
                .into_iter()
                .zip(values)
                .for_each(|(address, value)| self.m.store(address, value, Access::Plain)),
        }
        Some(())
    }

    fn read_lane(&mut self, operand: &Operand, ty: Type) -> Option<Value> {
        let Some([low, _]) = self.halves(operand) else { return self.read(operand, ty) };
        let low = self.m.get(low);
        Some(self.m.resize(low, ty))
    }

    /// Writes the lowest lane and keeps the others.
    fn write_lane(&mut self, operand: &Operand, mut value: Value) -> Option<()> {
        let Some([low, _]) = self.halves(operand) else { return self.write(operand, value) };
        if value.ty != Type::I64 {
            let old = self.m.get(low);
            value = self.m.insert(old, 0, value);
        }
        self.m.set(low, value);
        Some(())
    }

    /// If the instruction is a `pshufd` that only moves whole 64-bit halves, the source half for each half of the
    /// result.
    fn whole_halves(&self) -> Option<[usize; 2]> {
        let (b"pshufd", [Operand::Immediate(order), ..]) = (&*self.instruction.mnemonic, self.instruction.operands())
        else {
            return None;
        };
        let half = |lanes: i64| [0b01_00, 0b11_10].iter().position(|&whole| whole == lanes & 15);
        Some([half(order.as_number()?)?, half(order.as_number()? >> 4)?])
    }

    pub(super) fn vector(&mut self, op: Vector) -> Option<()> {
        let name = self.instruction.mnemonic;
        let (mut inputs, from, to) = match (op, self.instruction.operands()) {
            (_, [from, to]) if !matches!(from, Operand::Immediate(_)) => (Vec::new(), from, to),
            (Vector::Scalar { .. } | Vector::Packed { .. }, [mode @ Operand::Immediate(_), from, to]) => {
                (vec![self.read(mode, Type::I8)?], from, to)
            }
            _ => return None,
        };
        match op {
            Vector::Move => self.read_whole(from).and_then(|values| self.write_whole(to, values)),
            Vector::MoveScalar(ty) | Vector::MoveInteger(ty) => {
                let value = self.read_lane(from, register_type(from).or(register_type(to)).unwrap_or(ty))?;
                if self.halves(to).is_none() || (op == Vector::MoveScalar(ty) && self.halves(from).is_some()) {
                    return self.write_lane(to, value);
                }
                let values = [self.m.resize(value, Type::I64), self.m.constant(Type::I64, 0)];
                self.write_whole(to, values)
            }
            Vector::MoveHalf(half) => match (self.halves(from), self.halves(to)) {
                (Some(halves), None) => {
                    let value = self.m.get(halves[half as usize]);
                    self.write(to, value)
                }
                (None, Some(halves)) => {
                    self.read(from, Type::I64).map(|value| self.m.set(halves[half as usize], value))
                }
                _ => None,
            },
            Vector::Arrange(picks) => {
                let sides = [self.read_whole(to)?, self.read_whole(from)?];
                self.write_whole(to, picks.map(|(is_source, half)| sides[is_source as usize][half as usize]))
            }
            Vector::Bits { opcode: Opcode::Xor, .. } if from == to => {
                let zero = self.m.constant(Type::I64, 0);
                self.write_whole(to, [zero; 2])
            }
            Vector::Bits { opcode, inverts } => {
                let (b, a) = (self.read_whole(from)?, self.read_whole(to)?);
                let values = [0, 1].map(|half| {
                    let a = if inverts { self.m.unary(Opcode::Not, a[half]) } else { a[half] };
                    self.m.binary(opcode, a, b[half])
                });
                self.write_whole(to, values)
            }
            Vector::Scalar { from: source, to: result, is_binary } => {
                if is_binary {
                    inputs.push(self.read_lane(to, source)?);
                }
                inputs.push(self.read_lane(from, source)?);
                let value = self.m.apply(name, result, &inputs);
                self.write_lane(to, value)
            }
            Vector::Compare(ty) => {
                let inputs = [self.read_lane(to, ty)?, self.read_lane(from, ty)?];
                for (flag, suffix) in [(Reg::CARRY, b".cf"), (Reg::ZERO, b".zf"), (Reg::PARITY, b".pf")] {
                    self.m.flag(flag, |m| m.apply(name.then(suffix), Type::I1, &inputs));
                }
                self.m.clear_flags(&[Reg::OVERFLOW, Reg::SIGN]);
                Some(())
            }
            Vector::FromInteger(result, suffix) => {
                let integer = self.read(from, suffix.or(register_type(from))?)?;
                let function = Word::new(&name[..8]).then(if integer.ty == Type::I64 { b"q" } else { b"l" });
                let value = self.m.apply(function, result, &[integer]);
                self.write_lane(to, value)
            }
            Vector::ToInteger(source) => {
                let lane = self.read_lane(from, source)?;
                let value = self.m.apply(Word::new(&name[..name.len().min(9)]), register_type(to)?, &[lane]);
                self.write(to, value)
            }
            Vector::Signs => {
                let halves = self.read_whole(from)?;
                let signs = self.m.apply(name, Type::I32, &halves);
                let value = self.m.resize(signs, register_type(to)?);
                self.write(to, value)
            }
            Vector::Packed { .. } if self.whole_halves().is_some() => {
                let (picks, halves) = (self.whole_halves()?, self.read_whole(from)?);
                self.write_whole(to, picks.map(|half| halves[half]))
            }
            Vector::Packed { is_binary } => {
                if is_binary {
                    inputs.extend(self.read_whole(to)?);
                }
                inputs.extend(self.read_whole(from)?);
                let values = [b".lo", b".hi"].map(|suffix| self.m.apply(name.then(suffix), Type::I64, &inputs));
                self.write_whole(to, values)
            }
        }
    }
}
