//! Sums of scaled terms, kept in a canonical order, so that `a + b`, `b + a` and `(a + 8) + (b - 8)` are one term.

use super::{FULL_RANGE, Node, Term, Terms};
use crate::value::opcode::{Opcode, Type, low_bits};

/// The most terms in a canonical sum. A longer sum becomes an ordinary `Add`, which keeps each step's time bounded.
const MAX_PARTS: usize = 6;

/// `constant + term * factor + ...`, sorted by the terms' ids.
#[derive(Clone, Copy, Default)]
pub struct Parts {
    pub constant: u64,
    len: usize,
    parts: [(Term, u64); MAX_PARTS],
}

impl Parts {
    pub fn scaled_terms(&self) -> &[(Term, u64)] {
        &self.parts[..self.len]
    }

    /// Adds `other * scale`. Returns `None`, leaving `self` partly updated, if that needs more than [`MAX_PARTS`]
    /// terms.
    fn add(&mut self, other: &Parts, scale: u64) -> Option<()> {
        self.constant = self.constant.wrapping_add(other.constant.wrapping_mul(scale));
        for &(term, factor) in other.scaled_terms() {
            let index = self.scaled_terms().partition_point(|part| part.0 < term);
            if self.scaled_terms().get(index).is_none_or(|part| part.0 != term) {
                self.parts.get(self.len)?;
                self.parts.copy_within(index..self.len, index + 1);
                self.parts[index] = (term, 0);
                self.len += 1;
            }
            self.parts[index].1 = self.parts[index].1.wrapping_add(factor.wrapping_mul(scale));
        }
        Some(())
    }
}

impl Terms {
    /// Decomposes `term` into a constant and scaled terms. A term that is no sum and no constant is one part, with
    /// factor 1.
    pub fn parts(&self, mut term: Term) -> Parts {
        let mut parts = Parts::default();
        loop {
            let part = match self.node(term) {
                Node::Constant(constant) => {
                    parts.constant = constant;
                    parts.parts[..parts.len].reverse();
                    return parts;
                }
                Node::Sum { rest, term: last, factor } => (std::mem::replace(&mut term, rest), last, factor),
                _ => (std::mem::replace(&mut term, Term::ZERO), Term::ZERO, 0),
            };
            parts.parts[parts.len] = if part.2 == 0 { (part.0, 1) } else { (part.1, part.2) };
            parts.len += 1;
        }
    }

    fn sum(&mut self, parts: &Parts) -> Term {
        let mut kept = parts.scaled_terms().iter().filter(|part| part.1 != 0);
        if let (0, Some(&(only, 1)), None) = (parts.constant, kept.next(), kept.next()) {
            return only;
        }
        let mut rest = self.constant(parts.constant);
        for &(term, factor) in parts.scaled_terms().iter().filter(|part| part.1 != 0) {
            let ones = if rest == Term::ZERO && factor.is_power_of_two() {
                self.possible_ones(term) << factor.trailing_zeros()
            } else {
                !low_bits(self.possible_ones(rest).trailing_zeros().min(factor.trailing_zeros()))
            };
            let range = self.sum_range(rest, term, factor as i64).unwrap_or(FULL_RANGE);
            rest =
                self.intern(Node::Sum { rest, term, factor }, ones, range, self.is_fixed(rest) && self.is_fixed(term));
        }
        rest
    }

    fn sum_range(&self, rest: Term, term: Term, factor: i64) -> Option<(i64, i64)> {
        let (rest, term) = (self.range(rest), self.range(term));
        let ends = (term.0.checked_mul(factor)?, term.1.checked_mul(factor)?);
        Some((rest.0.checked_add(ends.0.min(ends.1))?, rest.1.checked_add(ends.0.max(ends.1))?))
    }

    /// `a + b * scale`
    pub fn add_scaled(&mut self, a: Term, b: Term, scale: u64) -> Term {
        // Disjoint bits of one value add without a carry, so OR can rejoin them: a page plus the offset in that page is
        // the whole address.
        if scale == 1 && self.possible_ones(a) & self.possible_ones(b) == 0 && self.unmasked(a).0 == self.unmasked(b).0
        {
            return self.bitwise(Opcode::Or, a, b);
        }
        let mut parts = self.parts(a);
        if parts.add(&self.parts(b), scale).is_some() {
            return self.sum(&parts);
        }
        let scaled = self.scale(b, scale);
        self.intern_operation(Opcode::Add, Type::I64, [a.min(scaled), a.max(scaled), Term::ZERO], u64::MAX, FULL_RANGE)
    }

    pub(super) fn scale(&mut self, term: Term, factor: u64) -> Term {
        // `((x >> n) & mask) << n` is `x & (mask << n)`.
        let (inner, mask) = self.unmasked(term);
        if let Node::Operation(Opcode::LShr, Type::I64, [shifted, count, _]) = self.node(inner)
            && factor.is_power_of_two()
            && self.as_constant(count) == Some(factor.trailing_zeros().into())
        {
            return self.mask(shifted, mask << factor.trailing_zeros());
        }
        let mut parts = Parts::default();
        parts.add(&self.parts(term), factor);
        self.sum(&parts)
    }

    /// A term that equals `term` when both are truncated to `ty`, without the masks and extensions that change only
    /// higher bits. This also holds inside a sum, because the low bits of a sum or a product depend only on the low
    /// bits of its operands.
    pub fn strip_high_bit_ops(&mut self, term: Term, ty: Type) -> Term {
        let strip = |terms: &Terms, term: Term| {
            let (inner, mask) = terms.unmasked(term);
            let inner = if terms.possible_ones(inner) & ty.mask() & !mask == 0 { inner } else { term };
            match terms.node(inner) {
                Node::Operation(Opcode::SignExtend, from, [narrow, ..]) if from >= ty => narrow,
                _ => inner,
            }
        };
        let term = strip(self, term);
        let Node::Sum { .. } = self.node(term) else { return term };
        let whole = self.parts(term);
        let mut parts = Parts { constant: whole.constant, ..Parts::default() };
        for &(part, factor) in whole.scaled_terms() {
            let stripped = strip(self, strip(self, part));
            if parts.add(&self.parts(stripped), factor).is_none() {
                return term;
            }
        }
        parts.constant = ty.signed(parts.constant) as u64;
        parts.parts.iter_mut().for_each(|part| part.1 = ty.signed(part.1) as u64);
        self.sum(&parts)
    }

    pub fn truncate(&mut self, term: Term, ty: Type) -> Term {
        if ty == Type::I64 || self.possible_ones(term) & !ty.mask() == 0 && !matches!(self.node(term), Node::Sum { .. })
        {
            return term;
        }
        let loose = self.strip_high_bit_ops(term, ty);
        self.mask(loose, ty.mask())
    }

    /// The term for `a == b`, built as `a - b == 0`. The difference's sign is normalized, so that `b == a` gives the
    /// same term.
    pub(super) fn equal(&mut self, a: Term, b: Term) -> Term {
        let ones = self.possible_ones(a) | self.possible_ones(b);
        let ty = Type::ALL[1..].iter().copied().find(|ty| ones & !ty.mask() == 0).unwrap_or(Type::I64);
        let wide = self.add_scaled(a, b, u64::MAX);
        let mut difference = if ty == Type::I64 { wide } else { self.strip_high_bit_ops(wide, ty) };
        if self.parts(difference).scaled_terms().first().is_some_and(|part| ty.signed(part.1) < 0) {
            difference = self.scale(difference, u64::MAX);
        }
        let difference = self.truncate(difference, ty);
        match self.as_constant(difference) {
            Some(value) => self.constant((value == 0).into()),
            None if self.possible_ones(difference) == 1 => self.bitwise(Opcode::Xor, difference, Term::ONE),
            None => self.intern_operation(Opcode::Eq, Type::I64, [difference, Term::ZERO, Term::ZERO], 1, FULL_RANGE),
        }
    }
}
