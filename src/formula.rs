//! A value that depends only on holes, symbols and constants, so that the patcher can compute it once.
//!
//! A formula is written into a marker label in prefix order, with dots between its parts. `80 + 8 * (_JIT_OPARG & 0xffff)`
//! is `add64.mul64.and64.s10__JIT_OPARG.65535.8.80`: an operation has its operands' width, a symbol has its name's
//! length, and `m8` is -8.

use std::fmt;

use crate::opcode::{Opcode, Signature, Type};

/// The most operations, symbols and numbers in one formula.
pub const MAX_PARTS: usize = 24;

/// The operations that a formula may use, each with how it is shown.
const OPERATIONS: [(Opcode, &str); 13] = [
    (Opcode::Add, "+"),
    (Opcode::Mul, "*"),
    (Opcode::And, "&"),
    (Opcode::Or, "|"),
    (Opcode::Xor, "^"),
    (Opcode::Shl, "<<"),
    (Opcode::LShr, ">>"),
    (Opcode::Eq, "=="),
    (Opcode::ULt, "<"),
    (Opcode::AShr, ""),
    (Opcode::SLt, ""),
    (Opcode::SignExtend, ""),
    (Opcode::Select, ""),
];

/// All values are 64 bits wide. `S` stands for a symbol.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Formula<S> {
    Number(u64),
    Symbol(S),
    /// Cuts its operands to the type, but for a selection's condition. The result is of that type too, with zeros above
    /// it, except that a comparison gives 0 or 1, and a sign extension all 64 bits.
    Operation(Opcode, Type, Vec<Formula<S>>),
}

/// How many operands an operation of a formula takes, if a formula may use it.
pub fn arity(opcode: Opcode) -> Option<usize> {
    OPERATIONS.iter().find(|known| known.0 == opcode)?;
    Some(match opcode.signature() {
        Signature::Same(count) | Signature::Test(count) => count,
        Signature::Select => 3,
        Signature::Widen | Signature::Narrow => 1,
    })
}

/// The type of an operation's result.
pub fn result_type(opcode: Opcode, ty: Type) -> Type {
    match opcode.signature() {
        Signature::Test(_) => Type::I1,
        Signature::Widen => Type::I64,
        _ => ty,
    }
}

impl<S> Formula<S> {
    /// The same formula over other symbols.
    pub fn map<T>(&self, change: &mut impl FnMut(&S) -> T) -> Formula<T> {
        match self {
            Formula::Number(number) => Formula::Number(*number),
            Formula::Symbol(symbol) => Formula::Symbol(change(symbol)),
            Formula::Operation(opcode, ty, operands) => {
                Formula::Operation(*opcode, *ty, operands.iter().map(|operand| operand.map(change)).collect())
            }
        }
    }

    /// Its value if every symbol has this one.
    pub fn value_with(&self, symbol: u64) -> u64 {
        match *self {
            Formula::Number(number) => number,
            Formula::Symbol(_) => symbol,
            Formula::Operation(opcode, ty, ref operands) => {
                let operand = |index| operands.get(index).map_or(0, |it: &Self| it.value_with(symbol) & ty.mask());
                opcode.evaluate(ty, result_type(opcode, ty), std::array::from_fn(operand))
            }
        }
    }

    pub fn all_symbols(&self, mut test: impl FnMut(&S) -> bool) -> bool {
        let mut holds = true;
        self.map(&mut |symbol| holds &= test(symbol));
        holds
    }
}

impl<'t> Formula<&'t [u8]> {
    pub fn parse(mut text: &'t [u8]) -> Option<Self> {
        Self::take(&mut text, &mut { MAX_PARTS }).filter(|_| text.is_empty())
    }

    fn take(text: &mut &'t [u8], room: &mut usize) -> Option<Self> {
        *room = room.checked_sub(1)?;
        let mut run = |test: fn(&u8) -> bool| {
            str::from_utf8(text.split_off(..text.iter().take_while(|byte| test(byte)).count())?).ok()
        };
        let (word, number) = (run(u8::is_ascii_lowercase)?, run(u8::is_ascii_digit)?.parse::<u64>().ok()?);
        Some(match word {
            "" => Formula::Number(number),
            "m" => Formula::Number(number.wrapping_neg()),
            "s" => {
                Formula::Symbol(text.split_off(..usize::try_from(number).ok()?.checked_add(1)?)?.strip_prefix(b"_")?)
            }
            _ => {
                let opcode = OPERATIONS.iter().find(|known| known.0.name() == word)?.0;
                let ty = Type::ALL[1..].iter().copied().find(|ty| u64::from(ty.bits()) == number)?;
                let operands =
                    (0..arity(opcode)?).map(|_| (text.split_off_first()? == &b'.').then(|| Self::take(text, room))?);
                Formula::Operation(opcode, ty, operands.collect::<Option<_>>()?)
            }
        })
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        match *self {
            Formula::Number(number) if (number as i64) < 0 => out.extend(format!("m{}", number.wrapping_neg()).bytes()),
            Formula::Number(number) => out.extend(number.to_string().bytes()),
            Formula::Symbol(name) => out.extend(format!("s{}_", name.len()).as_bytes().iter().chain(name)),
            Formula::Operation(opcode, ty, ref operands) => {
                out.extend(format!("{}{}", opcode.name(), ty.bits()).bytes());
                for operand in operands {
                    out.push(b'.');
                    operand.write(out);
                }
            }
        }
    }
}

/// As a person would write it.
impl<S: fmt::Display> fmt::Display for Formula<S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Formula::Number(number @ 0xff..0xffff_ffff_ffff_0000) if (number + 1).is_power_of_two() => {
                write!(f, "{number:#x}")
            }
            Formula::Number(number) => write!(f, "{}", *number as i64),
            Formula::Symbol(symbol) => symbol.fmt(f),
            Formula::Operation(opcode, ty, operands) => {
                match OPERATIONS.iter().find(|known| known.0 == *opcode && !known.1.is_empty() && *ty == Type::I64) {
                    Some((_, sign)) => write!(f, "({} {sign} {})", operands[0], operands[1]),
                    None => write!(
                        f,
                        "{}.{ty}({})",
                        opcode.name(),
                        operands.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
                    ),
                }
            }
        }
    }
}
