//! One row of an unwind table: how CFI directives change it, and which directives lead from one row to another.

use crate::asm::{self, RegisterFile};
use crate::{Arch, Format, Target};

const DEF_CFA_EXPRESSION: u8 = 0x0f;
const EXPRESSION: u8 = 0x10;
const VAL_EXPRESSION: u8 = 0x16;
const GNU_ARGS_SIZE: u8 = 0x2e;

/// A register: its DWARF number, and its name as the input has it.
#[derive(Clone, Debug)]
struct Column(u32, String);

impl PartialEq for Column {
    fn eq(&self, other: &Column) -> bool {
        self.0 == other.0
    }
}

/// The rule for the canonical frame address (CFA), where the caller's frame starts.
#[derive(Clone, Debug, PartialEq)]
enum Cfa {
    Offset(Column, i64),
    /// A DWARF expression, as the text of the directive that defines it.
    Expression(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct UnwindRules {
    cfa: Cfa,
    /// For each register whose rule differs from the initial rule, the directive that sets the rule. The input's order
    /// is kept, because Mach-O's compact unwind encoding takes it as the order of the registers in the frame.
    rules: Vec<(Column, String)>,
    is_return_signed: bool,
    /// The directive that gives the size of the pushed arguments, unless that is zero.
    arguments: Option<String>,
}

fn integer(text: &str) -> Option<i64> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let radix = if digits.starts_with('0') { 8 } else { 10 };
    let (digits, radix) = digits.strip_prefix("0x").map_or((digits, radix), |digits| (digits, 16));
    u32::from_str_radix(digits, radix).ok().map(|value| sign * i64::from(value))
}

fn column(arch: Arch, name: &str) -> Option<Column> {
    let named = || {
        let register = asm::register_named(arch, name)?;
        let number = u32::from(register.number);
        Some(match (arch, register.file) {
            (Arch::X86_64, RegisterFile::General) => *[0, 2, 1, 3, 7, 6, 4, 5].get(number as usize).unwrap_or(&number),
            (_, RegisterFile::General) => number,
            (Arch::X86_64, RegisterFile::Pc) => 16,
            (Arch::X86_64, RegisterFile::Vector) if number < 16 => 17 + number,
            (Arch::I686, RegisterFile::Vector) => 21 + number,
            (Arch::AArch64, RegisterFile::Vector) => 64 + number,
            _ => return None,
        })
    };
    Some(Column(integer(name).map_or_else(named, |number| number.try_into().ok())?, name.to_owned()))
}

impl UnwindRules {
    /// The state at a function's entry.
    pub fn initial(arch: Arch) -> UnwindRules {
        let (name, offset) = match arch {
            Arch::X86_64 => ("%rsp", 8),
            Arch::I686 => ("%esp", 4),
            Arch::AArch64 => ("sp", 0),
        };
        let cfa = Cfa::Offset(column(arch, name).expect("the stack pointer has a number"), offset);
        UnwindRules { cfa, rules: Vec::new(), is_return_signed: false, arguments: None }
    }

    fn set(&mut self, register: Column, rule: Option<String>) {
        self.rules.retain(|(other, _)| *other != register);
        self.rules.extend(rule.map(|rule| (register, rule)));
    }

    fn offset(&mut self) -> Option<(&mut Column, &mut i64)> {
        let Cfa::Offset(register, offset) = &mut self.cfa else { return None };
        Some((register, offset))
    }

    /// Applies the directive `name`. Returns `None` if the directive or its operands are not understood.
    pub fn apply(&mut self, arch: Arch, name: &str, operands: &[&str]) -> Option<()> {
        let written = || format!("{name} {}", operands.join(", "));
        match (name.strip_prefix(".cfi_")?, operands) {
            ("def_cfa", [register, offset]) => self.cfa = Cfa::Offset(column(arch, register)?, integer(offset)?),
            ("def_cfa_register", [register]) => *self.offset()?.0 = column(arch, register)?,
            ("def_cfa_offset", [offset]) => *self.offset()?.1 = integer(offset)?,
            ("adjust_cfa_offset", [change]) => *self.offset()?.1 += integer(change)?,
            ("offset" | "val_offset" | "register", [register, _]) => self.set(column(arch, register)?, Some(written())),
            ("undefined" | "same_value", [register]) => self.set(column(arch, register)?, Some(written())),
            ("rel_offset", [register, offset]) => {
                let offset = integer(offset)? - *self.offset()?.1;
                self.set(column(arch, register)?, Some(format!(".cfi_offset {register}, {offset}")));
            }
            ("restore", registers) => {
                for register in registers {
                    self.set(column(arch, register)?, None);
                }
            }
            ("negate_ra_state" | "window_save", []) if arch == Arch::AArch64 => self.is_return_signed ^= true,
            ("escape", bytes) => {
                let bytes: Vec<u8> = bytes.iter().map(|byte| integer(byte)?.try_into().ok()).collect::<Option<_>>()?;
                // Lengths and register numbers are ULEB128. Only their one-byte form, below 0x80, is accepted.
                let is_whole = |length: u8, rest: &[u8]| length < 0x80 && usize::from(length) == rest.len();
                match bytes[..] {
                    [DEF_CFA_EXPRESSION, length, ref rest @ ..] if is_whole(length, rest) => {
                        self.cfa = Cfa::Expression(written())
                    }
                    [EXPRESSION | VAL_EXPRESSION, register @ ..0x80, length, ref rest @ ..]
                        if is_whole(length, rest) =>
                    {
                        self.set(Column(register.into(), register.to_string()), Some(written()))
                    }
                    [GNU_ARGS_SIZE, 0] => self.arguments = None,
                    [GNU_ARGS_SIZE, 0..=0x7f] | [GNU_ARGS_SIZE, 0x80..=0xff, 0..=0x7f] => {
                        self.arguments = Some(written())
                    }
                    _ => return None,
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// Applies `.cfi_restore_state`. The size of the pushed arguments is not restored, since DWARF does not remember
    /// it.
    pub fn restore(&mut self, remembered: UnwindRules) {
        *self = UnwindRules { arguments: self.arguments.take(), ..remembered };
    }

    /// The directives that turn this state into `next`.
    pub fn changes(&self, next: &UnwindRules, target: Target) -> Vec<String> {
        let mut changes = Vec::new();
        // On Mach-O, the assembler would build a compact unwind encoding from the last `.cfi_def_cfa_offset`, so the
        // full `.cfi_def_cfa` is used.
        let may_be_short = target.format != Format::MachO;
        changes.extend((self.cfa != next.cfa).then(|| match (&self.cfa, &next.cfa) {
            (Cfa::Offset(old, _), Cfa::Offset(new, offset)) if may_be_short && old == new => {
                format!(".cfi_def_cfa_offset {offset}")
            }
            (_, Cfa::Offset(Column(_, register), offset)) => format!(".cfi_def_cfa {register}, {offset}"),
            (_, Cfa::Expression(directive)) => directive.clone(),
        }));
        let restored = self.rules.iter().filter(|(register, _)| next.rules.iter().all(|rule| rule.0 != *register));
        changes.extend(restored.map(|(Column(_, register), _)| format!(".cfi_restore {register}")));
        changes.extend(next.rules.iter().filter(|rule| !self.rules.contains(rule)).map(|(_, rule)| rule.clone()));
        changes.extend((self.is_return_signed != next.is_return_signed).then(|| ".cfi_negate_ra_state".to_owned()));
        if self.arguments != next.arguments {
            changes.push(next.arguments.clone().unwrap_or_else(|| format!(".cfi_escape {GNU_ARGS_SIZE:#x}, 0")));
        }
        changes
    }
}
