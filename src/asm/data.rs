//! Reads what data and alignment directives put in a section. This is needed for few statements, so the parser stores
//! none of it and each statement is lexed again on demand.

use super::cursor::{SymbolMode, TextCursor};
use super::{Difference, Directive, Kind, Source, StatementId};
use crate::{Arch, Format};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Datum {
    Integer { bytes: u8, value: Difference },
    Bytes(Vec<u8>),
    Fill { count: u64, byte: u8 },
}

impl<'a> Source<'a> {
    /// A cursor at the directive's arguments, and the directive's name.
    fn arguments(&self, statement: StatementId) -> (TextCursor<'a, '_>, &'a [u8]) {
        let start = self.statements[statement].code.range().start;
        let mut cursor = TextCursor::new(self.text, start, self.target, SymbolMode::Replay(self.mentions(statement)));
        let name = cursor.name();
        (cursor, name)
    }

    /// The data that a directive emits. Returns `None` for any other statement, and if only the assembler can tell.
    pub fn data(&self, statement: StatementId) -> Option<Vec<Datum>> {
        let Kind::Directive(directive) = self.statements[statement].kind else { return None };
        let (mut cursor, _) = self.arguments(statement);
        let mut data = Vec::new();
        while !cursor.at_end() {
            data.push(match directive {
                Directive::Integers(bytes) => Datum::Integer { bytes, value: cursor.difference()? },
                Directive::RawInstruction => Datum::Integer { bytes: 4, value: cursor.difference()? },
                Directive::Strings { terminated } if cursor.peek() == b'"' => {
                    let mut bytes = unescape(cursor.quoted())?;
                    bytes.extend(terminated.then_some(0));
                    Datum::Bytes(bytes)
                }
                Directive::Fill => {
                    let count = cursor.expr()?.as_number()?.try_into().ok()?;
                    Datum::Fill { count, byte: if cursor.eat(b',') { cursor.expr()?.as_number()? as u8 } else { 0 } }
                }
                _ => return None,
            });
            if !cursor.at_end() && !cursor.eat(b',') {
                return None;
            }
        }
        (directive != Directive::Pool).then_some(data)
    }

    /// A statement's text in a canonical form: in lower case, evenly spaced, and with `<>` for each symbol.
    pub fn spelling(&self, statement: StatementId) -> String {
        let code = self.statements[statement].code.range();
        let mut cursor = TextCursor::new(self.text, code.start, self.target, SymbolMode::Replay(&[]));
        let mut mentions = self.mentions(statement).iter().map(|mention| mention.span.range()).peekable();
        let mut spelling = Vec::with_capacity(code.len());
        while cursor.position < code.end {
            // A prefix may be separated from its instruction by a `;` or a line ending.
            if cursor.at_end() {
                cursor.finish_statement();
                continue;
            }
            let (start, first) = (cursor.position, cursor.byte(0));
            if !b",()[]{}+-*:".contains(&first) && spelling.last().is_some_and(|last| !b"([{+-*:$#".contains(last)) {
                spelling.push(b' ');
            }
            if let Some(mention) = mentions.next_if(|mention| mention.start <= start) {
                cursor.position = mention.end;
                spelling.extend(b"<>");
                continue;
            }
            cursor.skip_token(false);
            let is_text = matches!(first, b'"' | b'\'');
            spelling.extend(
                self.text[start..cursor.position]
                    .iter()
                    .map(|byte| if is_text { *byte } else { byte.to_ascii_lowercase() }),
            );
        }
        spelling.escape_ascii().to_string()
    }

    /// The alignment in bytes that an alignment directive asks for, or `None` if it is not a valid number.
    pub fn alignment(&self, statement: StatementId) -> Option<u64> {
        let (mut cursor, name) = self.arguments(statement);
        let amount: u32 = cursor.expr()?.as_number()?.try_into().ok()?;
        let counts_bytes = match &*name.to_ascii_lowercase() {
            b".align" => self.target.arch != Arch::AArch64 && self.target.format != Format::MachO,
            name => name.starts_with(b".balign"),
        };
        if counts_bytes { Some(amount.max(1).into()) } else { 1u64.checked_shl(amount) }
    }

    /// Whether an alignment directive in code pads with no-ops: it gives no fill byte, or gives x86's `nop`.
    pub fn pads_with_nops(&self, alignment: StatementId) -> bool {
        let spelling = self.spelling(alignment);
        let fill = spelling.split(',').nth(1).map_or("", str::trim);
        fill.is_empty() || self.target.arch != Arch::AArch64 && ["0x90", "144"].contains(&fill)
    }
}

fn unescape(mut text: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(text.len());
    while let Some(backslash) = memchr::memchr(b'\\', text) {
        bytes.extend(&text[..backslash]);
        text = &text[backslash + 1..];
        let (radix, skip, most) = if text.first() == Some(&b'x') { (16, 1, usize::MAX) } else { (8, 0, 3) };
        let digits = text[skip..].iter().take(most).map_while(|&digit| (digit as char).to_digit(radix));
        let (byte, length) = match digits
            .fold((0u8, 0), |(byte, length), digit| (byte.wrapping_mul(radix as u8) | digit as u8, length + 1))
        {
            (_, 0) => (b"\x08\x0c\n\r\t\"\\"[b"bfnrt\"\\".iter().position(|known| Some(known) == text.first())?], 1),
            (byte, length) => (byte, skip + length),
        };
        bytes.push(byte);
        text = &text[length..];
    }
    bytes.extend(text);
    Some(bytes)
}
