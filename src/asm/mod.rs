//! Assembly text: statements, operands, directives, symbols and sections.
//!
//! The statements' spans cover the input without a gap, so printing them in order gives the input back. This module
//! knows how instructions are written, and nothing of what they do.

mod arm;
mod att;
mod cursor;
mod data;
mod detect;
mod directive;
mod expr;
mod foreign;
mod inline;
mod operand;
mod parse;
mod print;
mod section;
mod symbol;

use std::ops::Range;
use std::sync::OnceLock;

pub use data::Datum;
pub use directive::Directive;
pub use expr::{Difference, Expr, Reloc};
pub use inline::InlineAsm;
pub use operand::{Instruction, Memory, Operand, Prefixes, Register, RegisterFile, Shape, Shift, Word, Writeback};
#[cfg(feature = "cli")]
pub use print::spell;
pub use print::{Line, Moment, print};
pub use section::{Section, SectionId, SectionKind};
pub use symbol::{Definition, SymbolId, Symbols};

use crate::arena::{Arena, id};
use crate::{Arch, Error, Problem, Target};

id!(StatementId);
id!(InstructionId);

/// A range of bytes in the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    fn new(start: usize, end: usize) -> Self {
        Span { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Only space or a comment.
    Blank,
    Label(SymbolId),
    Assignment(SymbolId),
    Directive(Directive),
    Instruction(InstructionId),
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: Kind,
    /// The section that it stands in. For a section switch, the one that it switches to.
    pub section: SectionId,
    /// With its indent, comment and line end.
    pub span: Span,
    /// Without them.
    pub code: Span,
    mentions: Range<u32>,
}

/// One place where a symbol's name is written, definitions included.
#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub symbol: SymbolId,
    /// With its quotes, if it has any.
    pub span: Span,
}

/// A parsed file.
pub struct Source<'a> {
    /// The input without its byte-order mark.
    pub text: &'a [u8],
    pub target: Target,
    pub statements: Arena<StatementId, Statement>,
    pub instructions: Arena<InstructionId, Instruction>,
    pub symbols: Symbols<'a>,
    pub sections: Arena<SectionId, Section<'a>>,
    pub inline_asm: InlineAsm,
    /// Whether a `.variant_pcs` says that some function may take arguments in SVE registers.
    pub passes_scalable_vectors: bool,
    mentions: Vec<Mention>,
    newlines: OnceLock<Vec<usize>>,
}

pub const MAX_FILE_BYTES: usize = 1 << 28;
const MAX_LINE_BYTES: usize = 1 << 24;

/// Refuses a file by its size alone, so that it need not be read.
pub fn check_size(bytes: u64) -> Result<(), Error> {
    let too_large = Problem::TooLarge { what: "the file's size in bytes", limit: MAX_FILE_BYTES };
    if bytes > MAX_FILE_BYTES as u64 { Err(Error::new(too_large)) } else { Ok(()) }
}

fn check_lines(text: &[u8]) -> Result<(), Error> {
    if !text.contains(&b'\n') && text.trim_ascii().contains(&b'\r') {
        return Err(Error::new(Problem::CarriageReturns));
    }
    let mut start = 0;
    while let Some(stretch) = text.get(start..=start + MAX_LINE_BYTES) {
        let too_long = Problem::TooLarge { what: "this line's length in bytes", limit: MAX_LINE_BYTES };
        start += 1 + memchr::memrchr(b'\n', stretch).ok_or_else(|| Error::at(too_long, text, start..start + 1))?;
    }
    Ok(())
}

impl<'a> Source<'a> {
    /// Parses `text` for `target`, or else for the target that the text shows.
    pub fn parse(text: &'a [u8], target: Option<Target>) -> Result<Self, Error> {
        check_size(text.len() as u64)?;
        // Object files and UTF-16 have one this early. Further on, clang writes NULs in the comments of debug data.
        if text.iter().take(16).any(|&byte| byte == 0) {
            return Err(Error::new(Problem::NotText));
        }
        let text = text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(text);
        if text.trim_ascii_start().is_empty() {
            return Err(Error::new(Problem::Empty));
        }
        check_lines(text)?;
        parse::parse(text, detect::target(text, target)?)
    }

    /// Parses a text that was printed from this one, whose target is thus known.
    pub fn parse_printed<'p>(&self, text: &'p [u8]) -> Result<Source<'p>, Error> {
        check_size(text.len() as u64)?;
        parse::parse(text, self.target)
    }

    pub fn slice(&self, span: Span) -> &'a [u8] {
        &self.text[span.range()]
    }

    pub fn mentions(&self, statement: StatementId) -> &[Mention] {
        let range = &self.statements[statement].mentions;
        &self.mentions[range.start as usize..range.end as usize]
    }

    pub fn section_of(&self, statement: StatementId) -> &Section<'a> {
        &self.sections[self.statements[statement].section]
    }

    /// How many bytes LLVM's comment on an instruction says that it spills or reloads, as in `# 8-byte Folded Spill`.
    pub fn spilled_bytes(&self, statement: StatementId) -> u32 {
        let Statement { span, code, .. } = self.statements[statement];
        let comment = String::from_utf8_lossy(&self.text[code.range().end..span.range().end]);
        let words = comment.trim_start().trim_start_matches(['#', '/', ';']).trim_start();
        let Some((bytes, kind)) = words.split_once("-byte ") else { return 0 };
        let kind = kind.strip_prefix("Folded ").unwrap_or(kind);
        if kind.starts_with("Spill") || kind.starts_with("Reload") { bytes.parse().unwrap_or(0) } else { 0 }
    }

    /// The number of a statement's line, from 1.
    pub fn line(&self, statement: StatementId) -> usize {
        let newlines = self.newlines.get_or_init(|| memchr::memchr_iter(b'\n', self.text).collect());
        1 + newlines.partition_point(|&newline| newline < self.statements[statement].code.range().start)
    }

    pub fn error(&self, problem: Problem, statement: StatementId) -> Error {
        Error::at(problem, self.text, self.statements[statement].code.range())
    }
}

/// Reads a register's name, with or without AT&T's `%`.
pub fn register_named(arch: Arch, name: &str) -> Option<Register> {
    let name = Word::new(name.trim_start_matches('%').as_bytes());
    if arch == Arch::AArch64 { arm::register(&name) } else { att::register(&name) }
}

/// A register's name, without AT&T's `%`.
pub fn register_name(arch: Arch, register: Register) -> String {
    if arch == Arch::AArch64 { arm::register_name(register) } else { att::register_name(register) }
}

/// Whether a word is one of x86's instruction prefixes.
pub fn is_prefix(word: &[u8]) -> bool {
    att::prefix(word, &mut Prefixes::default()).is_some()
}
