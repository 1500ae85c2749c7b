//! A value that depends only on holes, symbols and constants, so that the patcher can compute it once.
//!
//! A formula is written into a marker in prefix order, with dots between its parts. `80 + 8 * (_JIT_OPARG & 0xffff)` is
//! `add64.mul64.and64.s10__JIT_OPARG.65535.8.80`. An operation's name is followed by its operands' width in bits, a
//! symbol is preceded by `s`, the length of its name and `_`, and `m8` is -8.

use std::fmt;

use super::opcode::{Opcode, Type, Typing};

/// The most operations, symbols and numbers in one formula.
pub const MAX_PARTS: usize = 24;

/// The operations that a formula may use, each with its infix operator for display, or "" if it has none.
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

/// One value of a straight-line computation. All values are 64 bits wide, and `S` is the type that names a symbol.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step<S> {
    Number(u64),
    Symbol(S),
    /// The operands are the indices of earlier steps. Their values are truncated to the type, except for the condition
    /// of a `Select`. The result has that type too and is zero-extended, but a comparison gives 0 or 1, and a sign
    /// extension gives 64 bits.
    Operation(Opcode, Type, Vec<usize>),
}

/// A list of steps, of which the last gives the formula's value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Formula<S>(Vec<Step<S>>);

/// How many operands an operation of a formula takes, if a formula may use it.
pub fn arity(opcode: Opcode) -> Option<usize> {
    OPERATIONS.iter().find(|known| known.0 == opcode)?;
    Some(match opcode.typing() {
        Typing::Same(count) | Typing::Test(count) => count,
        Typing::Select => 3,
        Typing::Widen | Typing::Narrow => 1,
    })
}

/// The value of each step, given the value of each symbol.
pub fn evaluate<S>(steps: &[Step<S>], symbol_value: impl Fn(&S) -> u64) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::with_capacity(steps.len());
    for step in steps {
        values.push(match *step {
            Step::Number(number) => number,
            Step::Symbol(ref symbol) => symbol_value(symbol),
            Step::Operation(opcode, ty, ref operands) => {
                let operand = |index| {
                    operands.get(index).map_or(0, |&step: &usize| values[step] & operand_type(opcode, ty, index).mask())
                };
                opcode.evaluate(ty, opcode.result_type(ty), std::array::from_fn(operand))
            }
        });
    }
    values
}

/// The type to which an operation of type `ty` truncates its operand number `index`.
pub fn operand_type(opcode: Opcode, ty: Type, index: usize) -> Type {
    if (opcode, index) == (Opcode::Select, 0) { Type::I1 } else { ty }
}

impl<S> Formula<S> {
    pub fn number(number: u64) -> Self {
        Formula(vec![Step::Number(number)])
    }

    pub fn symbol(symbol: S) -> Self {
        Formula(vec![Step::Symbol(symbol)])
    }

    pub fn operation(opcode: Opcode, ty: Type, operands: impl IntoIterator<Item = Self>) -> Self {
        let (mut steps, mut results) = (Vec::new(), Vec::new());
        for Formula(operand) in operands {
            let start = steps.len();
            for mut step in operand {
                if let Step::Operation(.., inner) = &mut step {
                    inner.iter_mut().for_each(|index| *index += start);
                }
                steps.push(step);
            }
            results.push(steps.len() - 1);
        }
        steps.push(Step::Operation(opcode, ty, results));
        Formula(steps)
    }

    /// A 64-bit operation on this formula and a number.
    pub fn with(self, opcode: Opcode, number: u64) -> Self {
        Formula::operation(opcode, Type::I64, [self, Formula::number(number)])
    }

    pub fn steps(&self) -> &[Step<S>] {
        &self.0
    }

    /// The index of the step that gives the formula's value.
    pub fn result(&self) -> usize {
        self.0.len() - 1
    }

    pub fn is_number(&self) -> bool {
        matches!(self.0[..], [Step::Number(_)])
    }

    pub fn as_symbol(&self) -> Option<&S> {
        let [Step::Symbol(symbol)] = &self.0[..] else { return None };
        Some(symbol)
    }

    pub fn symbols(&self) -> impl Iterator<Item = &S> {
        self.0.iter().filter_map(|step| if let Step::Symbol(symbol) = step { Some(symbol) } else { None })
    }

    /// The same formula over other symbols.
    pub fn map<T>(&self, mut change: impl FnMut(&S) -> T) -> Formula<T> {
        let steps = self.0.iter().map(|step| match step {
            Step::Number(number) => Step::Number(*number),
            Step::Symbol(symbol) => Step::Symbol(change(symbol)),
            Step::Operation(opcode, ty, operands) => Step::Operation(*opcode, *ty, operands.clone()),
        });
        Formula(steps.collect())
    }
}

impl<'t> Formula<&'t [u8]> {
    pub fn parse(mut text: &'t [u8]) -> Option<Self> {
        let formula = Self::parse_part(&mut text, &mut { MAX_PARTS })?;
        text.is_empty().then_some(formula)
    }

    fn parse_part(text: &mut &'t [u8], parts_left: &mut usize) -> Option<Self> {
        *parts_left = parts_left.checked_sub(1)?;
        let mut take_while = |test: fn(&u8) -> bool| {
            str::from_utf8(text.split_off(..text.iter().take_while(|byte| test(byte)).count())?).ok()
        };
        let (word, number) =
            (take_while(u8::is_ascii_lowercase)?, take_while(u8::is_ascii_digit)?.parse::<u64>().ok()?);
        Some(match word {
            "" => Formula::number(number),
            "m" => Formula::number(number.wrapping_neg()),
            "s" => {
                Formula::symbol(text.split_off(..usize::try_from(number).ok()?.checked_add(1)?)?.strip_prefix(b"_")?)
            }
            _ => {
                let opcode = OPERATIONS.iter().find(|known| known.0.name() == word)?.0;
                let ty = Type::ALL[1..].iter().copied().find(|ty| u64::from(ty.bits()) == number)?;
                let mut operands = Vec::new();
                for _ in 0..arity(opcode)? {
                    *text = text.strip_prefix(b".")?;
                    operands.push(Self::parse_part(text, parts_left)?);
                }
                Formula::operation(opcode, ty, operands)
            }
        })
    }

    /// Appends the formula in the spelling that markers use.
    pub fn write(&self, out: &mut Vec<u8>) {
        self.write_step(self.result(), out);
    }

    fn write_step(&self, step: usize, out: &mut Vec<u8>) {
        match self.0[step] {
            Step::Number(number) if (number as i64) < 0 => out.extend(format!("m{}", number.wrapping_neg()).bytes()),
            Step::Number(number) => out.extend(number.to_string().bytes()),
            Step::Symbol(name) => out.extend(format!("s{}_", name.len()).as_bytes().iter().chain(name)),
            Step::Operation(opcode, ty, ref operands) => {
                out.extend(format!("{}{}", opcode.name(), ty.bits()).bytes());
                for &operand in operands {
                    out.push(b'.');
                    self.write_step(operand, out);
                }
            }
        }
    }
}

/// Shows the formula for people to read, with infix operators where possible.
impl<S: fmt::Display> fmt::Display for Formula<S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut texts: Vec<String> = Vec::new();
        for step in &self.0 {
            texts.push(match step {
                // Masks of eight or more low bits are shown in hexadecimal, except for the full mask, which is -1.
                Step::Number(number @ 0xff..0xffff_ffff_ffff_0000) if (number + 1).is_power_of_two() => {
                    format!("{number:#x}")
                }
                Step::Number(number) => (*number as i64).to_string(),
                Step::Symbol(symbol) => symbol.to_string(),
                Step::Operation(opcode, ty, operands) => {
                    let operands: Vec<_> = operands.iter().map(|&operand| &*texts[operand]).collect();
                    match OPERATIONS.iter().find(|known| known.0 == *opcode && !known.1.is_empty() && *ty == Type::I64)
                    {
                        Some((_, sign)) => format!("({} {sign} {})", operands[0], operands[1]),
                        None => format!("{}.{ty}({})", opcode.name(), operands.join(", ")),
                    }
                }
            });
        }
        f.write_str(&texts[self.result()])
    }
}
