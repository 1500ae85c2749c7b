//! Expressions over numbers and symbols.

use stencilopt_runtime::tables::Field;

use super::SymbolId;

/// Which part of a symbol's address, or of the address of its GOT slot, an operand takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Reloc {
    #[default]
    None,
    Plt,
    GotPcRel,
    Page,
    Low12,
    GotPage,
    GotLow12,
    /// The GOT slot's offset from the page where the GOT starts.
    GotLow15,
    /// One of the four 16-bit parts of the address, for `movz` and `movk`. Part 0 is the lowest.
    Quarter(u8),
    /// The operand is a formula, whose value the patcher puts in this field. The addend is the formula's number, and
    /// there is no symbol. Assembly has no syntax for this, so a marker records it.
    Folded(Field),
    /// A relocation that only the linker understands, such as those for thread-local data.
    Other,
}

impl Reloc {
    pub(super) fn named(name: &[u8]) -> Reloc {
        match name {
            b"plt" => Reloc::Plt,
            b"gotpcrel" => Reloc::GotPcRel,
            b"page" => Reloc::Page,
            b"pageoff" | b"lo12" => Reloc::Low12,
            b"gotpage" => Reloc::GotPage,
            b"gotpageoff" | b"got_lo12" => Reloc::GotLow12,
            b"gotpage_lo15" => Reloc::GotLow15,
            [b'a', b'b', b's', b'_', b'g', digit @ b'0'..=b'3']
            | [b'a', b'b', b's', b'_', b'g', digit @ b'0'..=b'3', b'_', b'n', b'c'] => Reloc::Quarter(digit - b'0'),
            _ => Reloc::Other,
        }
    }
}

/// A symbol plus a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Expr {
    pub symbol: Option<SymbolId>,
    pub reloc: Reloc,
    pub addend: i64,
}

impl Expr {
    pub fn number(addend: i64) -> Self {
        Expr { addend, ..Expr::default() }
    }

    pub fn of(symbol: SymbolId) -> Self {
        Expr { symbol: Some(symbol), ..Expr::default() }
    }

    pub fn is_folded(self) -> bool {
        matches!(self.reloc, Reloc::Folded(_))
    }

    pub fn as_number(self) -> Option<i64> {
        (self.symbol.is_none() && self.reloc == Reloc::None).then_some(self.addend)
    }
}

/// `(expr - minus) >> shift`, which is general enough for the entries of jump tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Difference {
    pub expr: Expr,
    pub minus: Option<SymbolId>,
    pub shift: u8,
}

impl Difference {
    pub(super) fn of(expr: Expr) -> Self {
        Difference { expr, ..Difference::default() }
    }

    pub fn as_expr(self) -> Option<Expr> {
        (self.minus.is_none() && self.shift == 0).then_some(self.expr)
    }

    pub fn as_number(self) -> Option<i64> {
        self.as_expr()?.as_number()
    }

    pub(super) fn negate(self) -> Option<Self> {
        let expr = Expr { symbol: self.minus, reloc: Reloc::None, addend: self.expr.addend.wrapping_neg() };
        (self.shift == 0 && self.expr.reloc == Reloc::None).then_some(Difference {
            expr,
            minus: self.expr.symbol,
            shift: 0,
        })
    }

    pub(super) fn add(self, other: Self) -> Option<Self> {
        let clash = self.expr.symbol.and(other.expr.symbol).or(self.minus.and(other.minus));
        let named = if self.expr.symbol.is_some() { self.expr } else { other.expr };
        let expr = Expr { addend: self.expr.addend.wrapping_add(other.expr.addend), ..named };
        (clash.is_none() && self.shift + other.shift == 0).then_some(Difference {
            expr,
            minus: self.minus.or(other.minus),
            shift: 0,
        })
    }

    /// Applies a binary operator, given by its first character. Returns `None` if a `Difference` cannot hold the
    /// result.
    pub(super) fn combine(self, operator: u8, other: Self) -> Option<Self> {
        let number = match (operator, self.as_number(), other.as_number()) {
            (b'+', ..) => return self.add(other),
            (b'-', ..) => return self.add(other.negate()?),
            (b'>', None, Some(shift @ 0..64)) if self.shift == 0 => {
                return Some(Difference { shift: shift as u8, ..self });
            }
            (b'/', None, Some(size @ (2 | 4))) if self.shift == 0 => {
                return Some(Difference { shift: size as u8 / 2, ..self });
            }
            (b'*', Some(a), Some(b)) => a.wrapping_mul(b),
            (b'/', Some(a), Some(b)) => a.checked_div(b)?,
            (b'<', Some(a), Some(b @ 0..64)) => a << b,
            (b'>', Some(a @ 0..), Some(b @ 0..64)) => a >> b,
            (b'&', Some(a), Some(b)) => a & b,
            (b'|', Some(a), Some(b)) => a | b,
            (b'^', Some(a), Some(b)) => a ^ b,
            _ => return None,
        };
        Some(Difference::of(Expr::number(number)))
    }
}
