//! The conditions of `jcc`, `setcc` and `cmovcc`.

use crate::isa::{Machine, Reg, Value};
use crate::value::opcode::Opcode;

/// Each condition's names, indexed by its encoding, so that a condition and its inverse differ in the lowest bit.
const NAMES: [&[&str]; 16] = [
    &["o"],
    &["no"],
    &["b", "c", "nae"],
    &["ae", "nc", "nb"],
    &["e", "z"],
    &["ne", "nz"],
    &["be", "na"],
    &["a", "nbe"],
    &["s"],
    &["ns"],
    &["p", "pe"],
    &["np", "po"],
    &["l", "nge"],
    &["ge", "nl"],
    &["le", "ng"],
    &["g", "nle"],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition(u8);

impl Condition {
    pub const NO_PARITY: Condition = Condition(11);

    pub fn named(name: &[u8]) -> Option<Condition> {
        NAMES
            .iter()
            .position(|names| names.iter().any(|known| known.as_bytes() == name))
            .map(|code| Condition(code as u8))
    }

    pub fn name(self) -> &'static [u8] {
        NAMES[self.0 as usize][0].as_bytes()
    }

    pub fn inverse(self) -> Condition {
        Condition(self.0 ^ 1)
    }

    pub fn holds(self, m: &mut dyn Machine) -> Value {
        let mut value = m.get(
            [Reg::OVERFLOW, Reg::CARRY, Reg::ZERO, Reg::CARRY, Reg::SIGN, Reg::PARITY, Reg::SIGN, Reg::SIGN]
                [self.0 as usize / 2],
        );
        // The signed orderings: `l`, `ge`, `le` and `g`.
        if self.0 >= 12 {
            let overflow = m.get(Reg::OVERFLOW);
            value = m.binary(Opcode::Xor, value, overflow);
        }
        // `be` and `le` include equality. `a` and `g` are their inverses.
        if matches!(self.0, 6 | 7 | 14 | 15) {
            let zero = m.get(Reg::ZERO);
            value = m.binary(Opcode::Or, value, zero);
        }
        if self.0 % 2 == 1 { m.unary(Opcode::Not, value) } else { value }
    }
}
