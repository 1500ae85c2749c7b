//! A parsed file, as a list of statements.

use super::{
    Directive, InlineAsm, Instruction, InstructionId, Mention, Section, SectionId, Span, StatementId, SymbolId, Symbols,
};
use crate::support::arena::Arena;
use crate::{Error, Problem, Target};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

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
    /// The section that contains the statement. For a section switch, the new section.
    pub section: SectionId,
    /// The statement's text, including its indentation, comment and line ending.
    pub span: Span,
    /// The statement's text without its indentation, comment and line ending.
    pub code: Span,
    pub(super) mentions: Range<u32>,
}

/// A parsed file.
#[derive(Clone)]
pub struct Source<'a> {
    /// The input without its byte-order mark.
    pub text: &'a [u8],
    pub target: Target,
    /// Copies of a source share its statements and instructions, which never change.
    pub statements: Arc<Arena<StatementId, Statement>>,
    pub instructions: Arc<Arena<InstructionId, Instruction>>,
    pub symbols: Symbols<'a>,
    pub sections: Arena<SectionId, Section<'a>>,
    pub inline_asm: InlineAsm,
    /// Whether a `.variant_pcs` says that some function may take arguments in SVE registers.
    pub passes_scalable_vectors: bool,
    pub(super) mentions: Vec<Mention>,
    pub(super) newlines: OnceLock<Vec<usize>>,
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

    /// How many bytes an instruction spills or reloads, according to LLVM's comment such as `# 8-byte Folded Spill`.
    /// Returns 0 if there is no such comment.
    pub fn spilled_bytes(&self, statement: StatementId) -> u8 {
        let Statement { span, code, .. } = self.statements[statement];
        let comment = &self.text[code.range().end..span.range().end];
        let Some(dash) = memchr::memchr(b'-', comment) else { return 0 };
        let Some(kind) = comment[dash..].strip_prefix(b"-byte ") else { return 0 };
        let kind = kind.strip_prefix(b"Folded ").unwrap_or(kind);
        if !kind.starts_with(b"Spill") && !kind.starts_with(b"Reload") {
            return 0;
        }
        let words = String::from_utf8_lossy(&comment[..dash]);
        words.trim_start().trim_start_matches(['#', '/', ';']).trim_start().parse().unwrap_or(0)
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
