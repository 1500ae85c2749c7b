//! The lexer: a position in the text, and each dialect's rules for names, comments and separators.

use super::{Mention, Span, SymbolId, Symbols};
use crate::support::word::Word;
use crate::{Arch, Error, Format, Problem, Target};

/// How a cursor turns names into symbols.
pub(super) enum SymbolMode<'a, 'b> {
    /// For the first pass over the file: interns each name and records its mention.
    Record(&'b mut Symbols<'a>, &'b mut Vec<Mention>),
    /// For lexing one statement again: looks up each recorded mention by its position.
    Replay(&'b [Mention]),
}

pub(super) struct TextCursor<'a, 'b> {
    pub text: &'a [u8],
    pub position: usize,
    pub target: Target,
    pub symbol_mode: SymbolMode<'a, 'b>,
    /// The first error found. Lexing continues to the statement's end, so that callers need not check each step.
    pub error: Option<Error>,
}

const NAME_BYTES: [bool; 256] = {
    let mut table = [true; 256];
    let mut byte = 0u8;
    while byte < 0x80 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$');
        byte += 1;
    }
    table
};

pub(super) fn is_name_byte(byte: u8) -> bool {
    NAME_BYTES[byte as usize]
}

impl<'a, 'b> TextCursor<'a, 'b> {
    pub fn new(text: &'a [u8], position: usize, target: Target, symbol_mode: SymbolMode<'a, 'b>) -> Self {
        TextCursor { text, position, target, symbol_mode, error: None }
    }

    pub fn fail(&mut self, problem: Problem, start: usize) {
        let range = start..self.position.max(start + 1).min(self.text.len());
        self.error.get_or_insert_with(|| Error::at(problem, self.text, range));
    }

    /// The byte `ahead` bytes after the cursor, or 0 past the end of the text.
    pub fn byte(&self, ahead: usize) -> u8 {
        self.text.get(self.position + ahead).copied().unwrap_or(0)
    }

    /// Skips space and block comments, and returns the next byte.
    #[inline]
    pub fn peek(&mut self) -> u8 {
        loop {
            match self.byte(0) {
                b' ' | b'\t' | b'\r' | b'\x0c' => self.position += 1,
                b'/' if self.byte(1) == b'*' => self.skip_block_comment(),
                byte => return byte,
            }
        }
    }

    #[cold]
    fn skip_block_comment(&mut self) {
        let length = memchr::memmem::find(&self.text[self.position + 2..], b"*/");
        if length.is_none() {
            self.fail(Problem::Unterminated, self.position);
        }
        self.position = length.map_or(self.text.len(), |length| self.position + length + 4);
    }

    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        self.position += found as usize;
        found
    }

    fn is_apple_arm(&self) -> bool {
        self.target == Target { arch: Arch::AArch64, format: Format::MachO }
    }

    /// Whether only a comment, a separator or the line's end comes next.
    #[inline(always)]
    pub fn at_end(&mut self) -> bool {
        match self.byte(0) {
            b'\n' => true,
            // Fast path: none of these bytes is space, or starts a comment or a separator.
            b'<'.. | b'$' | b'('..=b'.' | b'0'..=b'9' => false,
            _ => self.at_end_past_space(),
        }
    }

    fn at_end_past_space(&mut self) -> bool {
        match self.peek() {
            0 | b'\n' | b';' => true,
            b'#' => self.target.arch != Arch::AArch64,
            b'/' => self.byte(1) == b'/',
            b'%' => self.byte(1) == b'%' && self.is_apple_arm(),
            _ => false,
        }
    }

    /// Moves from a statement's end to the start of the next one.
    pub fn finish_statement(&mut self) {
        let separator = match self.peek() {
            b';' if !self.is_apple_arm() => 1,
            b'%' => 2,
            0 if self.position < self.text.len() => {
                self.fail(Problem::NotText, self.position);
                0
            }
            _ => 0,
        };
        self.position += separator;
        if separator == 0 || (self.at_end() && self.byte(0) != b';') {
            let rest = &self.text[self.position..];
            self.position += match rest.first() {
                Some(b'\n') => 1,
                _ => memchr::memchr(b'\n', rest).map_or(rest.len(), |length| length + 1),
            };
        }
    }

    /// Consumes the name that comes next. Returns an empty slice if there is none.
    pub fn name(&mut self) -> &'a [u8] {
        self.peek();
        let start = self.position;
        let rest = &self.text[start..];
        // Windows decorates names with `@` and `?`. Elsewhere `@` starts a relocation's name.
        let length = if self.target.format == Format::Coff {
            rest.iter().position(|&byte| !is_name_byte(byte) && !matches!(byte, b'@' | b'?'))
        } else {
            rest.iter().position(|&byte| !is_name_byte(byte))
        };
        self.position += length.unwrap_or(rest.len());
        &self.text[start..self.position]
    }

    pub fn word(&mut self) -> Word {
        Word::new(self.name())
    }

    /// Consumes a string, and returns the text between its quotes, with escapes unchanged.
    pub fn quoted(&mut self) -> &'a [u8] {
        let start = self.position;
        self.position += 1;
        while let Some(length) = memchr::memchr3(b'"', b'\\', b'\n', &self.text[self.position..]) {
            self.position += length;
            match self.byte(0) {
                b'"' => {
                    self.position += 1;
                    return &self.text[start + 1..self.position - 1];
                }
                b'\\' if self.byte(1) != 0 => self.position += 2,
                _ => break,
            }
        }
        self.fail(Problem::Unterminated, start);
        b""
    }

    pub fn name_or_quoted(&mut self) -> &'a [u8] {
        if self.peek() == b'"' { self.quoted() } else { self.name() }
    }

    /// Returns the symbol that the text from `start` to the cursor names. When recording, gets the symbol from `find`
    /// and records the mention. When replaying, returns `None` if no mention was recorded there.
    pub fn mention(&mut self, start: usize, find: impl FnOnce(&mut Symbols<'a>) -> SymbolId) -> Option<SymbolId> {
        let span = Span::new(start, self.position);
        match &mut self.symbol_mode {
            SymbolMode::Record(symbols, mentions) => {
                let symbol = find(symbols);
                // An operand that is read again after a failed attempt is still one mention.
                if mentions.last().is_none_or(|last| last.span.start < span.start) {
                    mentions.push(Mention { symbol, span });
                }
                Some(symbol)
            }
            SymbolMode::Replay(mentions) => {
                let index = mentions.binary_search_by_key(&span.start, |mention| mention.span.start);
                Some(mentions[index.ok()?].symbol)
            }
        }
    }

    /// Consumes a symbol's name, or a reference such as `1f`. A plain number is consumed too, but gives `None`.
    pub fn symbol(&mut self) -> Option<SymbolId> {
        let is_quoted = self.peek() == b'"';
        let start = self.position;
        let mut name = self.name_or_quoted();
        if !is_quoted && name.first()?.is_ascii_digit() {
            let (&direction, number) = name.split_last()?;
            if !matches!(direction, b'b' | b'f') || !number.iter().all(u8::is_ascii_digit) {
                return None;
            }
            return self.mention(start, |symbols| symbols.numbered(number, direction == b'f'));
        }
        if self.target.format == Format::Coff && !is_quoted {
            for suffix in [&b"@SECREL32"[..], b"@IMGREL"] {
                name = name.strip_suffix(suffix).filter(|rest| !rest.is_empty()).unwrap_or(name);
            }
            self.position = start + name.len();
        }
        self.mention(start, |symbols| symbols.intern(name))
    }

    /// Skips one token. If the token is a symbol and `mentions` is true, records the mention.
    pub fn skip_token(&mut self, mentions: bool) {
        match self.peek() {
            b'\'' => {
                self.character();
            }
            // A register, or the name of a relocation or a type.
            b'%' | b'@' => {
                self.position += 1;
                self.name();
            }
            b'$' if self.target.arch != Arch::AArch64 => self.position += 1,
            byte if byte != b'"' && !is_name_byte(byte) => self.position += 1,
            _ if mentions => {
                self.symbol();
            }
            _ => {
                self.name_or_quoted();
            }
        }
    }

    pub fn skip_rest(&mut self, mentions: bool) {
        while !self.at_end() {
            self.skip_token(mentions);
        }
    }

    /// Skips to the comma that ends an operand, or to the statement's end.
    pub fn skip_operand(&mut self, mentions: bool) {
        let mut depth = 0;
        while !self.at_end() && (depth > 0 || self.peek() != b',') {
            match self.peek() {
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' => depth -= 1,
                _ => {}
            }
            self.skip_token(mentions);
        }
    }

    pub fn at_operand_end(&mut self) -> bool {
        self.at_end() || self.peek() == b','
    }

    /// Consumes a character constant such as `'a'`, whose closing quote is optional. An escape sequence gives `None`.
    pub fn character(&mut self) -> Option<u8> {
        self.position += 1;
        let is_escaped = self.byte(0) == b'\\';
        self.position += is_escaped as usize;
        let byte = self.byte(0);
        self.position += !matches!(byte, 0 | b'\n') as usize;
        self.position += (self.byte(0) == b'\'') as usize;
        (!is_escaped).then_some(byte)
    }
}
