//! AT&T syntax for x86: reading and printing an instruction.

use super::cursor::TextCursor;
use super::{Expr, Instruction, Memory, Operand, Prefixes, Register, RegisterFile, Shape, Shift, Span};
use crate::Problem;
use crate::support::word::Word;

const LEGACY: [&str; 8] = ["ax", "cx", "dx", "bx", "sp", "bp", "si", "di"];

pub(super) fn register(name: &[u8]) -> Option<Register> {
    let legacy = |name: [u8; 2], bytes| {
        LEGACY.iter().position(|known| known.as_bytes() == name).map(|number| Register::general(number as u8, bytes))
    };
    let numbered = |digits: &[u8]| match *digits {
        [digit @ b'0'..=b'9'] => Some(digit - b'0'),
        [b'1', digit @ b'0'..=b'5'] => Some(10 + digit - b'0'),
        _ => None,
    };
    match *name {
        [b'r', b'i', b'p'] => Some(Register::new(RegisterFile::Pc, 0, 8)),
        [b'r', b'1' | b'8' | b'9', ..] => {
            let (digits, bytes) = match &name[1..] {
                [digits @ .., b'b'] => (digits, 1),
                [digits @ .., b'w'] => (digits, 2),
                [digits @ .., b'd'] => (digits, 4),
                digits => (digits, 8),
            };
            numbered(digits).filter(|&number| number >= 8).map(|number| Register::general(number, bytes))
        }
        [b'r', a, b] => legacy([a, b], 8),
        [b'e', a, b] => legacy([a, b], 4),
        [a, b'l'] => legacy([a, b'x'], 1),
        [a, b'h'] => legacy([a, b'x'], 1).map(|register| Register { shape: Shape::HighByte, ..register }),
        [a, b] => legacy([a, b], 2),
        [a, b @ (b'p' | b'i'), b'l'] => legacy([a, b], 1),
        [b'x', b'm', b'm', ref digits @ ..] => Some(Register::new(RegisterFile::Vector, numbered(digits)?, 16)),
        _ => None,
    }
}

pub(super) fn register_name(register: Register) -> String {
    let Register { file, number, bytes, shape } = register;
    let size = bytes.trailing_zeros() as usize;
    match (file, LEGACY.get(number as usize)) {
        (RegisterFile::Pc, _) => "rip".to_owned(),
        (RegisterFile::Vector, _) => format!("xmm{number}"),
        (_, None) => format!("r{number}{}", ["b", "w", "d", ""][size]),
        (_, Some(name)) if shape == Shape::HighByte => name.replace('x', "h"),
        (_, Some(name)) if bytes == 1 => format!("{}l", name.trim_end_matches('x')),
        (_, Some(name)) => format!("{}{name}", ["", "", "e", "r"][size]),
    }
}

/// Returns the field of `prefixes` that `word` sets, or `None` if `word` is not a prefix.
pub(super) fn prefix<'p>(word: &[u8], prefixes: &'p mut Prefixes) -> Option<&'p mut bool> {
    Some(match word {
        b"lock" => &mut prefixes.lock,
        b"rep" | b"repe" | b"repz" | b"repne" | b"repnz" => &mut prefixes.repeat,
        b"notrack" | b"bnd" | b"rex64" | b"rex.w" | b"cs" | b"ds" => &mut prefixes.hint,
        b"data16" | b"data32" | b"addr16" | b"addr32" | b"xacquire" | b"xrelease" | b"rex" | b"es" | b"fs" | b"gs"
        | b"ss" => &mut prefixes.other,
        _ => return None,
    })
}

impl TextCursor<'_, '_> {
    pub(super) fn att_instruction(&mut self) -> Instruction {
        let mut instruction = Instruction::new(b"", &[]);
        loop {
            // Pseudo-prefixes such as `{disp32}` only select an encoding.
            if self.eat(b'{') {
                instruction.prefixes.long |= &*self.word() == b"disp32";
                self.eat(b'}');
                continue;
            }
            instruction.mnemonic = self.word();
            match prefix(&instruction.mnemonic, &mut instruction.prefixes) {
                Some(field) if self.advance_to_prefixed() => *field = true,
                _ => break,
            }
        }
        // A branch hint: `jne,pt`.
        if self.byte(0) == b',' && self.byte(1) == b'p' {
            self.position += 1;
            self.name();
            instruction.prefixes.hint = true;
        }
        while !self.at_end() {
            instruction.prefixes.indirect |= self.eat(b'*');
            let start = self.position;
            let operand = if let Some(operand) = self.att_operand()
                && self.at_operand_end()
            {
                operand
            } else {
                self.position = start;
                self.skip_operand(true);
                Operand::Other(Span::new(start, self.position))
            };
            let text = self.text[start..self.position].trim_ascii();
            let is_intel = match operand {
                Operand::Other(_) => text.contains(&b'[') && !text.contains(&b'"'),
                // A register's name without `%` suggests Intel syntax, but only before a comma: a sole operand may be a
                // function that is named like a register.
                Operand::Address(_) if self.peek() == b',' => {
                    register(&Word::new(text)).is_some_and(|it| it.bytes >= 4)
                }
                _ => false,
            };
            if is_intel {
                self.fail(Problem::IntelSyntax, start);
            }
            instruction.push(operand);
            self.eat(b',');
        }
        instruction
    }

    /// Moves to the instruction that a prefix applies to, which may be in the next statement. Returns false, without
    /// moving, if no instruction follows.
    pub(super) fn advance_to_prefixed(&mut self) -> bool {
        let start = self.position;
        while self.at_end() && self.byte(0) != 0 {
            self.finish_statement();
        }
        let next = self.position;
        let found = (self.peek().is_ascii_alphabetic() || self.peek() == b'{') && {
            self.name();
            !matches!(self.peek(), b':' | b'=')
        };
        self.position = if found { next } else { start };
        found
    }

    fn att_register(&mut self) -> Option<Register> {
        self.eat(b'%').then(|| register(&self.word()))?
    }

    fn att_operand(&mut self) -> Option<Operand> {
        if self.peek() == b'%' {
            return self.att_register().map(Operand::Register);
        }
        if self.eat(b'$') {
            return self.expr().map(Operand::Immediate);
        }
        let start = self.position;
        let has_offset = !(self.eat(b'(') && matches!(self.peek(), b'%' | b','));
        let mut memory = Memory::new(None, Expr::default());
        if has_offset {
            self.position = start;
            memory.offset = self.expr()?;
            if !self.eat(b'(') {
                return Some(Operand::Address(memory.offset));
            }
        }
        if self.peek() == b'%' {
            memory.base = Some(self.att_register()?);
        }
        if self.eat(b',') {
            let index = self.att_register()?;
            let scale = if self.eat(b',') { self.expr()?.as_number()? } else { 1 };
            let left = [1, 2, 4, 8].iter().position(|&known| known == scale)?;
            memory.index = Some((index, Shift::Left(left as u8)));
        }
        self.eat(b')').then_some(Operand::Memory(memory))
    }
}
