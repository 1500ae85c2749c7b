//! The conditions of `b.cond`, `csel` and the other conditional instructions.

use crate::asm::Operand;
use crate::isa::{Machine, Reg, Value};
use crate::value::opcode::{Opcode, Type};

/// Each condition's names, indexed by its encoding, so that a condition and its inverse differ in the lowest bit. The
/// usual name comes first, and SVE's aliases last.
const NAMES: [&[&str]; 16] = [
    &["eq", "none"],
    &["ne", "any"],
    &["hs", "cs", "nlast"],
    &["lo", "cc", "last", "ul"],
    &["mi", "first"],
    &["pl", "nfrst"],
    &["vs"],
    &["vc"],
    &["hi", "pmore"],
    &["ls", "plast"],
    &["ge", "tcont"],
    &["lt", "tstop"],
    &["gt"],
    &["le"],
    &["al"],
    &["nv"],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition(u8);

impl Condition {
    pub fn named(name: &[u8]) -> Option<Condition> {
        NAMES
            .iter()
            .position(|names| names.iter().any(|known| known.as_bytes() == name))
            .map(|code| Condition(code as u8))
    }

    pub fn of(operand: &Operand) -> Option<Condition> {
        let Operand::Word(name) = operand else { return None };
        Condition::named(name)
    }

    pub fn name(self) -> &'static [u8] {
        NAMES[self.0 as usize][0].as_bytes()
    }

    /// `al` and `nv` both always hold, so neither has an inverse.
    pub fn inverse(self) -> Option<Condition> {
        (self.0 < 14).then_some(Condition(self.0 ^ 1))
    }

    pub fn holds(self, m: &mut dyn Machine) -> Value {
        let (mut value, holds_when_even) = match self.0 / 2 {
            test @ 0..4 => (m.get([Reg::ZERO, Reg::CARRY, Reg::SIGN, Reg::OVERFLOW][test as usize]), true),
            4 => {
                let carry = m.get(Reg::CARRY);
                (m.unary(Opcode::Not, carry), false)
            }
            5 | 6 => {
                let (sign, overflow) = (m.get(Reg::SIGN), m.get(Reg::OVERFLOW));
                (m.binary(Opcode::Xor, sign, overflow), false)
            }
            _ => return m.constant(Type::I1, 1),
        };
        if matches!(self.0 / 2, 4 | 6) {
            let zero = m.get(Reg::ZERO);
            value = m.binary(Opcode::Or, value, zero);
        }
        if self.0.is_multiple_of(2) == holds_when_even { value } else { m.unary(Opcode::Not, value) }
    }
}
