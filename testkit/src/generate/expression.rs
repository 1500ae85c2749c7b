//! Expressions without effects. Integer arithmetic is unsigned, so it wraps.

use super::{Writer, set};
use crate::machine::integer;

const UNSIGNED: [&str; 4] = ["u8", "u16", "u32", "u64"];
const SIGNED: [&str; 4] = ["signed char", "short", "int", "long long"];
const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

impl Writer {
    pub(super) fn variable(&mut self) -> String {
        self.words[self.rng.usize(..self.words.len())].clone()
    }

    pub(super) fn integer_type(&mut self) -> &'static str {
        let types = if self.one_in(3) { SIGNED } else { UNSIGNED };
        self.pick(&types)
    }

    fn constant(&mut self) -> String {
        format!("(word){:#x}ull", integer(&mut self.rng))
    }

    pub(super) fn hole(&mut self) -> String {
        let untyped = ["OPARG", "OPARG", "OPERAND0", "OPERAND0", "OPERAND1"];
        let hole = self.pick(if self.set.is_some() { &set::INTEGER_HOLES } else { &untyped });
        // Some of these masks are redundant for a narrow hole and some only look it.
        match self.rng.u8(..8) {
            0 => format!("(word)({}){hole}", self.integer_type()),
            1 => format!("((word){hole} & {})", self.pick(&["0xff", "0x7fff", "0xffff", "0x1ffff", "0x7fffffff"])),
            _ => format!("(word){hole}"),
        }
    }

    /// An lvalue in the memory.
    pub(super) fn element(&mut self, element_type: &str) -> String {
        let index = match self.rng.u8(..4) {
            0 => self.variable(),
            1 => self.hole(),
            _ => self.rng.u8(..64).to_string(),
        };
        let qualifier = if self.one_in(8) { "volatile " } else { "" };
        format!("AT({qualifier}{element_type}, {index})")
    }

    /// An expression of type `word`.
    pub(super) fn word(&mut self, depth: u32) -> String {
        if depth == 0 || self.one_in(5) {
            return match self.rng.u8(..16) {
                0..7 => self.variable(),
                7..10 => self.hole(),
                10 | 11 => self.constant(),
                12 => format!("host_data[{}]", self.rng.u8(..16)),
                _ => {
                    let element_type = self.integer_type();
                    format!("(word){}", self.element(element_type))
                }
            };
        }
        let (left, right) = (self.word(depth - 1), self.word(depth - 1));
        match self.rng.u8(..20) {
            0..10 => format!("({left} {} {right})", self.pick(&["+", "+", "-", "*", "&", "|", "^"])),
            10 => format!("({left} {} {})", self.pick(&["<<", ">>"]), self.rng.u8(1..32)),
            11 => format!("({left} {} {right} % BITS)", self.pick(&["<<", ">>"])),
            12 => format!("(word)((sword){left} >> {})", self.rng.u8(1..32)),
            13 => format!("({left} {} ({right} | 1))", self.pick(&["/", "%"])),
            14 => format!("({left} {} {})", self.pick(&["/", "%"]), self.rng.u8(3..20)),
            15 => format!("(word)({}){left}", self.integer_type()),
            16 => format!("({}{left})", self.pick(&["~", "-"])),
            17 => format!("(word){}((u32){left} | 16)", self.pick(&["__builtin_clz", "__builtin_bswap32"])),
            18 => format!("(word)({})", self.condition(depth - 1)),
            _ => format!("({} ? {left} : {right})", self.condition(depth - 1)),
        }
    }

    /// An expression of type `double`.
    pub(super) fn double(&mut self, depth: u32) -> String {
        match self.rng.u8(..if depth == 0 { 6 } else { 12 }) {
            0..3 => self.pick(&["x", "y"]).into(),
            3 if self.set.is_some() && self.one_in(2) => self.pick(&set::REAL_HOLES).into(),
            3 => self.pick(&["0.0", "1.0", "0.1", "2.5", "1e100", "3.141592653589793"]).into(),
            4 => self.element("double"),
            5 => format!("(double)(int){}", self.word(0)),
            6 => format!("{}({})", self.pick(&["(double)-", "__builtin_fabs"]), self.double(depth - 1)),
            _ => {
                format!("({} {} {})", self.double(depth - 1), self.pick(&["+", "-", "*", "/"]), self.double(depth - 1))
            }
        }
    }

    /// A parenthesized truth value.
    pub(super) fn condition(&mut self, depth: u32) -> String {
        let comparison = self.pick(&COMPARISONS);
        let inner = depth.saturating_sub(1);
        let test = match self.rng.u8(..if depth == 0 { 10 } else { 14 }) {
            0 | 1 => format!("{} {comparison} {}", self.variable(), self.word(inner)),
            2 | 3 => {
                let cast = self.integer_type();
                format!("({cast}){} {comparison} ({cast}){}", self.variable(), self.word(inner))
            }
            4 => format!("{} {comparison} {}", self.variable(), self.hole()),
            5 | 6 => format!("({} >> {} % BITS & 1) == {}", self.word(inner), self.rng.u8(..64), self.rng.u8(..2)),
            7 => format!("(sword){} {comparison} 0", self.word(inner)),
            8 | 9 => format!("{} {comparison} {}", self.double(inner), self.double(0)),
            10 => format!("!{}", self.condition(inner)),
            11 => format!("{}{}", self.pick(&["LIKELY", "UNLIKELY"]), self.condition(inner)),
            _ => format!("{} {} {}", self.condition(inner), self.pick(&["&&", "||"]), self.condition(inner)),
        };
        format!("({test})")
    }
}
