//! Assembly text: statements, operands, directives, symbols and sections.
//!
//! The statements' spans cover the input without a gap, so printing them in order gives the input back. This module
//! knows how instructions are written, and nothing of what they do.

mod arm;
mod att;
mod cursor;
pub mod data;
mod detect;
mod directive;
mod expr;
mod foreign;
mod inline;
mod open;
mod operand;
mod parse;
mod print;
mod section;
mod symbol;
mod vocabulary;

use std::ops::Range;
use std::sync::OnceLock;

pub use data::Datum;
pub use directive::Directive;
pub use expr::{Difference, Expr, Reloc};
pub use inline::InlineAsm;
pub use operand::{Instruction, Memory, Operand, Prefixes, Register, RegisterFile, Shape, Shift, Writeback};
pub use print::{Line, Moment, print, spell};
pub use section::{Section, SectionId, SectionKind};
pub use symbol::{Definition, SymbolId, Symbols};
pub use vocabulary::{Vocabulary, push_name};

use crate::support::arena::{Arena, id};
use crate::support::word::Word;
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

impl<'a> Source<'a> {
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
    pub fn spilled_bytes(&self, statement: StatementId) -> u8 {
        let Statement { span, code, .. } = self.statements[statement];
        let comment = self.text[code.range().end..span.range().end].utf8_chunks().next().map_or("", |it| it.valid());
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
