//! Reads the assembler's expressions.

use super::cursor::TextCursor;
use super::{Difference, Expr, Reloc};
use crate::Problem;

/// Limits the parser's recursion, so that no input can overflow the stack.
const MAX_NESTING: usize = 64;

fn number(token: &[u8]) -> Option<i64> {
    let (radix, digits) = match token {
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        [b'0', b'b' | b'B', digits @ ..] => (2, digits),
        [b'0', _, ..] => (8, token),
        _ => (10, token),
    };
    let append =
        |value: u64, &digit: &u8| value.checked_mul(radix as u64)?.checked_add((digit as char).to_digit(radix)? as u64);
    (!digits.is_empty()).then(|| digits.iter().try_fold(0, append))?.map(|value| value as i64)
}

impl TextCursor<'_, '_> {
    /// Parses an expression. Returns `None` if a [`Difference`] cannot represent it, and then leaves the cursor
    /// somewhere inside the expression.
    pub(super) fn difference(&mut self) -> Option<Difference> {
        self.chain(0)
    }

    pub(super) fn expr(&mut self) -> Option<Expr> {
        self.difference()?.as_expr()
    }

    fn chain(&mut self, depth: usize) -> Option<Difference> {
        let mut value = self.primary(depth)?;
        let mut previous = None;
        while !self.at_end() {
            let operator = self.peek();
            self.position += match operator {
                b'+' | b'-' | b'*' | b'/' | b'&' | b'|' | b'^' => 1,
                b'<' | b'>' if self.byte(1) == operator => 2,
                _ => break,
            };
            // Apple's and GNU's assemblers differ in operator precedence, so mixed operators without parentheses are
            // left unparsed.
            let rank = if operator == b'-' { b'+' } else { operator };
            if previous.replace(rank).is_some_and(|previous| previous != rank) {
                return None;
            }
            value = value.combine(operator, self.primary(depth)?)?;
        }
        Some(value)
    }

    fn primary(&mut self, depth: usize) -> Option<Difference> {
        if depth > MAX_NESTING {
            self.fail(Problem::TooLarge { what: "this expression's nesting", limit: MAX_NESTING }, self.position);
            return None;
        }
        let first = self.peek();
        let start = self.position;
        if matches!(first, b'(' | b'-' | b'+' | b'~') {
            self.position += 1;
        }
        let expr = match first {
            b'(' => {
                let inner = self.chain(depth + 1)?;
                return self.eat(b')').then_some(inner);
            }
            b'-' => return self.primary(depth + 1)?.negate(),
            b'+' => return self.primary(depth + 1),
            b'~' => Expr::number(!self.primary(depth + 1)?.as_number()?),
            b'\'' => Expr::number(self.character()?.into()),
            _ => match self.symbol() {
                Some(symbol) if self.byte(0) == b'@' => {
                    self.position += 1;
                    Expr { reloc: Reloc::named(&self.word()), ..Expr::of(symbol) }
                }
                Some(symbol) => Expr::of(symbol),
                None => Expr::number(number(&self.text[start..self.position])?),
            },
        };
        Some(Difference::of(expr))
    }
}
