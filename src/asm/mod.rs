//! Assembly text: statements, operands, directives, symbols and sections.
//!
//! The statements' spans cover the input without a gap, so printing them in order gives the input back. This module
//! knows how instructions are written, and nothing of what they do. A *mention* is one occurrence of a symbol's name in
//! the text.

mod arithmetic;
mod arm;
mod att;
mod cursor;
pub mod data;
mod detect;
mod directive;
mod expr;
mod foreign;
mod handles;
mod inline;
mod open;
mod operand;
mod parse;
mod print;
mod section;
mod source;
mod symbol;

pub use data::Datum;
pub use detect::BANNER_PREFIX;
pub use directive::Directive;
pub use expr::{Difference, Expr, Reloc};
pub use handles::{InstructionId, Mention, Span, StatementId, SymbolId};
pub use inline::InlineAsm;
pub use operand::{Instruction, Memory, Operand, Prefixes, Register, RegisterFile, Shape, Shift, Writeback};
pub use print::{Moment, OutputLine, Vocabulary, print, push_name, spell};
pub use section::{Section, SectionId, SectionKind};
pub use source::{Kind, Source, Statement};
pub use symbol::{Definition, Symbols};

use crate::Arch;
use crate::support::word::Word;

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
