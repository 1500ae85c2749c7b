//! Simplifies bit operations. The rules undo the masks and shifts that come from accesses to parts of registers and
//! stack slots.

use super::{FULL_RANGE, Node, Term, Terms};
use crate::value::opcode::{Opcode, Type};

/// How many nested operations [`Terms::simplify_under_mask`] looks through. The limit keeps each rule's time bounded.
const MAX_LAYERS: usize = 8;

impl Terms {
    /// Splits `x & constant` into `x` and the constant. Returns any other term unchanged, with a mask of all ones.
    pub fn unmasked(&self, term: Term) -> (Term, u64) {
        match self.node(term) {
            Node::Operation(Opcode::And, _, [inner, mask, _]) => {
                self.as_constant(mask).map_or((term, u64::MAX), |mask| (inner, mask))
            }
            _ => (term, u64::MAX),
        }
    }

    /// Simplifies `term & mask` by dropping the operations that affect only bits outside `mask`. Returns a term and a
    /// mask whose AND has the same value.
    fn simplify_under_mask(&self, mut term: Term, mut mask: u64) -> (Term, u64) {
        for _ in 0..MAX_LAYERS {
            let (inner, inner_mask) = self.unmasked(term);
            mask &= inner_mask;
            term = match self.node(inner) {
                Node::Operation(Opcode::Or | Opcode::Xor, _, [a, b, _]) if self.possible_ones(a) & mask == 0 => b,
                Node::Operation(Opcode::Or | Opcode::Xor, _, [a, b, _]) if self.possible_ones(b) & mask == 0 => a,
                Node::Operation(Opcode::SignExtend, from, [narrow, ..]) if mask & !from.mask() == 0 => narrow,
                _ => return (inner, mask),
            };
        }
        (term, mask)
    }

    pub fn mask(&mut self, term: Term, mask: u64) -> Term {
        if self.possible_ones(term) & !mask == 0 {
            return term;
        }
        let (term, mask) = self.simplify_under_mask(term, mask);
        let ones = self.possible_ones(term) & mask;
        if ones == self.possible_ones(term) {
            return term;
        }
        let constant = self.constant(ones);
        if ones == 0 || self.as_constant(term).is_some() {
            return constant;
        }
        self.intern_operation(Opcode::And, Type::I64, [term, constant, Term::ZERO], ones, FULL_RANGE)
    }

    pub(super) fn bitwise(&mut self, opcode: Opcode, a: Term, b: Term) -> Term {
        // A constant goes last.
        let key = |term: Term| (self.as_constant(term).is_some(), term);
        let (a, b) = if key(a) <= key(b) { (a, b) } else { (b, a) };
        let ((inner_a, mask_a), (inner_b, mask_b)) = (self.unmasked(a), self.unmasked(b));
        let evaluate = |a, b| opcode.evaluate(Type::I64, Type::I64, [a, b, 0]);
        match (opcode, self.as_constant(a), self.as_constant(b)) {
            (_, Some(a), Some(b)) => return self.constant(evaluate(a, b)),
            (Opcode::And, _, Some(mask)) => {
                return match Type::ALL[1..].iter().find(|ty| ty.mask() == mask) {
                    Some(&ty) => self.truncate(a, ty),
                    None => self.mask(a, mask),
                };
            }
            (_, _, Some(0)) => return a,
            (Opcode::Or, _, Some(set)) if self.possible_ones(a) & !set == 0 => return b,
            _ if inner_a == inner_b => return self.mask(inner_a, evaluate(mask_a, mask_b)),
            _ => {}
        }
        if opcode == Opcode::Xor {
            for (outer, other) in [(a, b), (b, a)] {
                match self.node(outer) {
                    Node::Operation(Opcode::Xor, _, [x, y, _]) if x == other => return y,
                    Node::Operation(Opcode::Xor, _, [x, y, _]) if y == other => return x,
                    _ => {}
                }
            }
        }
        if let Some(order) = [(a, b), (b, a)].into_iter().find_map(|(a, b)| self.order_from_flags(opcode, a, b)) {
            return order;
        }
        let ones = if opcode == Opcode::And {
            self.possible_ones(a) & self.possible_ones(b)
        } else {
            self.possible_ones(a) | self.possible_ones(b)
        };
        self.intern_operation(opcode, Type::I64, [a, b, Term::ZERO], ones, FULL_RANGE)
    }

    /// Recognizes a comparison that is computed from two flags, so that it becomes the same term as the direct
    /// comparison. Overflow XOR sign of `a - b` is signed `a < b`, and `a < b` OR `a == b` is `a <= b`.
    fn order_from_flags(&mut self, opcode: Opcode, first: Term, second: Term) -> Option<Term> {
        let (Node::Operation(kind, ty, [a, b, _]), 1) =
            (self.node(first), self.possible_ones(first) | self.possible_ones(second))
        else {
            return None;
        };
        match (opcode, kind) {
            (Opcode::Xor, Opcode::SubOverflows) => {
                let difference = self.operate(Opcode::Sub, ty, ty, [a, b, Term::ZERO]);
                (self.operate(Opcode::SLt, ty, Type::I1, [difference, Term::ZERO, Term::ZERO]) == second)
                    .then(|| self.operate(Opcode::SLt, ty, Type::I1, [a, b, Term::ZERO]))
            }
            (Opcode::Or, Opcode::ULt | Opcode::SLt) => (self.equal(a, b) == second).then(|| {
                self.operate(
                    if kind == Opcode::ULt { Opcode::ULe } else { Opcode::SLe },
                    ty,
                    Type::I1,
                    [a, b, Term::ZERO],
                )
            }),
            _ => None,
        }
    }

    pub(super) fn shift_right(&mut self, term: Term, count: u64) -> Term {
        if count >= 64 || self.possible_ones(term) >> count == 0 {
            return Term::ZERO;
        }
        if count == 0 {
            return term;
        }
        let (term, mask) = self.simplify_under_mask(term, u64::MAX << count);
        let shifted = match self.node(term) {
            Node::Constant(value) => self.constant(value >> count),
            Node::Sum { rest: Term::ZERO, term, factor } if factor == 1 << count => term,
            _ => {
                let operands = [term, self.constant(count), Term::ZERO];
                self.intern_operation(Opcode::LShr, Type::I64, operands, self.possible_ones(term) >> count, FULL_RANGE)
            }
        };
        self.mask(shifted, mask >> count)
    }
}
