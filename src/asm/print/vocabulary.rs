//! The context needed to print an operand: the target, and the text of symbols and formulas.

use std::io::Write;

use crate::Target;
use crate::asm::cursor::is_name_byte;
use crate::asm::{Expr, Reloc, SymbolId};

/// Gives the text of the symbols and formulas that operands name by number.
pub trait Vocabulary {
    fn target(&self) -> Target;
    /// A symbol as the assembler spells it, without quotes.
    fn name(&self, symbol: SymbolId) -> &[u8];
    fn formula(&self, number: u32) -> String;
}

/// Prints operands. `arm.rs` and `att.rs` add the methods for their syntaxes.
pub(super) struct OperandPrinter<'p> {
    pub vocabulary: &'p dyn Vocabulary,
    pub out: &'p mut Vec<u8>,
}

impl OperandPrinter<'_> {
    /// Prints `expr`, with the relocation's `suffix` after its symbol. A formula is printed in braces.
    pub fn expr(&mut self, expr: Expr, suffix: &str) {
        match (expr.symbol, expr.reloc) {
            (_, Reloc::Folded(_)) => _ = write!(self.out, "{{{}}}", self.vocabulary.formula(expr.addend as u32)),
            (None, _) => _ = write!(self.out, "{}", expr.addend),
            (Some(symbol), _) => {
                push_name(self.out, self.vocabulary.name(symbol));
                self.out.extend(suffix.bytes());
                if expr.addend != 0 {
                    _ = write!(self.out, "{:+}", expr.addend);
                }
            }
        }
    }
}

/// Appends a symbol's name, in quotes if it needs them.
pub fn push_name(out: &mut Vec<u8>, name: &[u8]) {
    let is_plain = name.iter().all(|&byte| byte.is_ascii() && is_name_byte(byte))
        && !matches!(name.first(), None | Some(b'$' | b'0'..=b'9'));
    let quote = (!is_plain).then_some(b'"');
    out.extend(quote);
    out.extend_from_slice(name);
    out.extend(quote);
}
