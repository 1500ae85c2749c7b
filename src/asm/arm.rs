//! Arm's syntax for AArch64: reading and printing an instruction.

use super::cursor::TextCursor;
use super::{Expr, Instruction, Memory, Operand, Register, RegisterFile, Reloc, Shape, Shift, Span, Writeback};

/// The letters for sizes of 1, 2, 4, 8 and 16 bytes.
const VECTOR_SIZES: &[u8] = b"bhsdq";
/// The letters for sizes of 1, 2, 4 and 8 bytes in an extension such as `uxtw`.
pub(super) const EXTEND_SIZES: &[u8] = b"bhwx";

fn size(letters: &[u8], letter: u8) -> Option<u8> {
    letters.iter().position(|&known| known == letter).map(|log| 1 << log)
}

pub(super) fn letter(letters: &[u8], bytes: u8) -> char {
    letters[bytes.trailing_zeros() as usize] as char
}

fn decimal_below(limit: u8, digits: &[u8]) -> Option<u8> {
    let number = match *digits {
        [digit @ b'0'..=b'9'] => digit - b'0',
        [tens @ b'1'..=b'9', digit @ b'0'..=b'9'] => (tens - b'0') * 10 + digit - b'0',
        _ => return None,
    };
    (number < limit).then_some(number)
}

/// Parses a register's name. For `v0.s` it returns lane 0, and the caller reads the lane's index that follows.
pub(super) fn register(name: &[u8]) -> Option<Register> {
    Some(match name {
        b"sp" => Register::general(31, 8),
        b"wsp" => Register::general(31, 4),
        b"fp" => Register::general(29, 8),
        b"lr" => Register::general(30, 8),
        b"xzr" => Register::new(RegisterFile::Zero, 31, 8),
        b"wzr" => Register::new(RegisterFile::Zero, 31, 4),
        [b'x', digits @ ..] => Register::general(decimal_below(31, digits)?, 8),
        [b'w', digits @ ..] => Register::general(decimal_below(31, digits)?, 4),
        [b'v', rest @ .., lane] => {
            let dot = rest.iter().position(|&byte| byte == b'.')?;
            let lane = size(VECTOR_SIZES, *lane)?;
            let (bytes, shape) = match &rest[dot + 1..] {
                [] => (lane, Shape::Lane(0)),
                count => (
                    decimal_below(17, count)?.checked_mul(lane).filter(|bytes| matches!(bytes, 8 | 16))?,
                    Shape::Lanes(lane),
                ),
            };
            Register { file: RegisterFile::Vector, number: decimal_below(32, &rest[..dot])?, bytes, shape }
        }
        [first, digits @ ..] => {
            Register::new(RegisterFile::Vector, decimal_below(32, digits)?, size(VECTOR_SIZES, *first)?)
        }
        [] => return None,
    })
}

pub(super) fn register_name(register: Register) -> String {
    let Register { file, number, bytes, shape } = register;
    let width = if bytes == 8 { 'x' } else { 'w' };
    match (file, shape) {
        (RegisterFile::Vector, Shape::Lanes(lane)) => {
            format!("v{number}.{}{}", bytes / lane, letter(VECTOR_SIZES, lane))
        }
        (RegisterFile::Vector, Shape::Lane(index)) => format!("v{number}.{}[{index}]", letter(VECTOR_SIZES, bytes)),
        (RegisterFile::Vector, _) => format!("{}{number}", letter(VECTOR_SIZES, bytes)),
        (RegisterFile::Zero, _) => format!("{width}zr"),
        _ if number == 31 => if bytes == 8 { "sp" } else { "wsp" }.to_owned(),
        _ => format!("{width}{number}"),
    }
}

/// The index of the operand that may be a label. Only in that position is a name a symbol even if it looks like a
/// register or a condition.
fn label_operand(mnemonic: &[u8]) -> Option<usize> {
    match mnemonic {
        b"bic" | b"bfi" | b"bfc" | b"bfm" | b"blr" | b"brk" | b"bti" | b"bsl" | b"bit" | b"bif" => None,
        b"b" | b"bl" | [b'b', _, _] | [b'b', b'.', ..] | [b'b', b'c', b'.', ..] => Some(0),
        b"cbz" | b"cbnz" | b"adr" | b"adrp" | b"ldr" | b"ldrsw" | b"prfm" => Some(1),
        b"tbz" | b"tbnz" | [b'c', b'b', ..] => Some(2),
        _ => None,
    }
}

impl TextCursor<'_, '_> {
    pub(super) fn arm_instruction(&mut self) -> Instruction {
        let mut instruction = Instruction::new(self.name(), &[]);
        let label = label_operand(&instruction.mnemonic);
        while !self.at_end() {
            let start = self.position;
            let may_be_label = label == Some(instruction.operands().len());
            let operand = if let Some(operand) = self.arm_operand(may_be_label)
                && self.at_operand_end()
            {
                operand
            } else {
                self.position = start;
                self.skip_operand(false);
                let end = self.position;
                // An unparsed operand mentions symbols only if it is in a label's position or has a relocation. Any
                // other name in it is a register.
                if may_be_label && self.text[start] != b'['
                    || self.text[start..end].iter().any(|byte| b":@(".contains(byte))
                {
                    self.position = start;
                    self.skip_operand(true);
                }
                Operand::Other(Span::new(start, end))
            };
            // An immediate after `[base]` is a post-index offset, and part of the memory operand.
            match (instruction.operands_mut().last_mut(), operand) {
                (Some(Operand::Memory(memory)), Operand::Immediate(offset))
                    if *memory == Memory::new(memory.base, Expr::default()) =>
                {
                    *memory = Memory { offset, writeback: Writeback::After, ..*memory };
                }
                _ => instruction.push(operand),
            }
            self.eat(b',');
        }
        instruction
    }

    fn arm_operand(&mut self, may_be_label: bool) -> Option<Operand> {
        match self.peek() {
            b'[' => self.arm_memory().map(Operand::Memory),
            b'=' => self.eat(b'=').then(|| self.expr().map(Operand::Literal))?,
            _ if may_be_label => self.arm_expr().map(Operand::Address),
            first if first.is_ascii_alphabetic() => {
                let start = self.position;
                let word = self.word();
                if self.byte(0) == b'@' {
                    self.position = start;
                    return self.arm_expr().map(Operand::Immediate);
                }
                match register(&word) {
                    Some(register) if register.shape == Shape::Lane(0) => {
                        let index = self.eat(b'[').then(|| self.small_number(16 / register.bytes))??;
                        self.eat(b']').then_some(Operand::Register(Register { shape: Shape::Lane(index), ..register }))
                    }
                    Some(register) => Some(Operand::Register(register)),
                    None => Some(self.arm_shift(&word).map_or(Operand::Word(word), Operand::Shift)),
                }
            }
            _ => {
                let start = self.position;
                self.arm_expr().map(Operand::Immediate).or_else(|| {
                    self.position = start;
                    self.skip_operand(false);
                    let number = str::from_utf8(&self.text[start..self.position]).ok()?.trim().trim_start_matches('#');
                    Some(Operand::Float(number.parse::<f64>().ok()?.to_bits()))
                })
            }
        }
    }

    fn small_number(&mut self, limit: u8) -> Option<u8> {
        u8::try_from(self.arm_expr()?.as_number()?).ok().filter(|&number| number < limit)
    }

    fn arm_shift(&mut self, word: &[u8]) -> Option<Shift> {
        Some(match *word {
            [b'l', b's', b'l'] => Shift::Left(self.small_number(64)?),
            [b'l', b's', b'r'] => Shift::Right(self.small_number(64)?),
            [b'a', b's', b'r'] => Shift::Arithmetic(self.small_number(64)?),
            [b'r', b'o', b'r'] => Shift::Rotate(self.small_number(64)?),
            [sign @ (b's' | b'u'), b'x', b't', width] => {
                let left = if self.at_operand_end() || self.peek() == b']' { 0 } else { self.small_number(5)? };
                Shift::Extend { signed: sign == b's', bytes: size(EXTEND_SIZES, width)?, left }
            }
            _ => return None,
        })
    }

    fn arm_expr(&mut self) -> Option<Expr> {
        self.eat(b'#');
        if !self.eat(b':') {
            return self.expr();
        }
        let name = self.word();
        let reloc = if &*name == b"got" { Reloc::GotPage } else { Reloc::named(&name) };
        Some(Expr { reloc, ..self.eat(b':').then(|| self.expr())?? })
    }

    fn arm_memory(&mut self) -> Option<Memory> {
        self.eat(b'[');
        let mut memory = Memory::new(Some(register(&self.word())?), Expr::default());
        if self.eat(b',') {
            let start = self.position;
            // A name before `@` is a symbol with a relocation, even if it looks like a register.
            if let Some(index) = register(&self.word())
                && self.byte(0) != b'@'
            {
                let shift = if self.eat(b',') {
                    let word = self.word();
                    self.arm_shift(&word)?
                } else {
                    Shift::Left(0)
                };
                memory.index = Some((index, shift));
            } else {
                self.position = start;
                memory.offset = self.arm_expr()?;
            }
        }
        if !self.eat(b']') {
            return None;
        }
        if self.eat(b'!') {
            memory.writeback = Writeback::Before;
        }
        Some(memory)
    }
}
