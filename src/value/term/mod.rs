//! Hash-consed symbolic values: two terms have the same id exactly when they have the same structure.
//!
//! Every term is a 64-bit number, and a narrower value is zero-extended. Building a term simplifies it, so different
//! computations of one value often give the same term. Equal terms have equal values, but different terms may have
//! equal values too. Each rule takes bounded time, and none recurses on a term's depth.

mod bits;
mod sum;
#[cfg(test)]
mod tests;

use super::opcode::{Opcode, Type, low_bits};
use crate::support::arena::{Arena, Id, NearMap, id};
use crate::support::word::Word;

id!(Term);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Constant(u64),
    /// A value of which nothing is known, and which no other term is known to equal.
    Variable,
    /// An address or a hole, identified by a key that the caller chooses.
    Symbol(u32),
    /// The address of the GOT slot that holds this term.
    Slot(Term),
    /// `rest + term * factor`. `rest` is a constant, or another `Sum` whose terms have lower ids than `term`.
    Sum {
        rest: Term,
        term: Term,
        factor: u64,
    },
    /// An operation on operands of this type. Unused operands are [`Term::ZERO`].
    Operation(Opcode, Type, [Term; 3]),
    /// An uninterpreted function, with a result of this type.
    Function(Word, Type),
    /// Curried application: a `Function` or another `Applied`, and its next operand.
    Applied(Term, Term),
}

/// What is known of a term's value.
#[derive(Clone, Copy, Debug)]
struct TermInfo {
    /// The bits that may be set.
    ones: u64,
    /// The least and greatest value, read as signed.
    range: (i64, i64),
    /// Whether the term depends on constants and symbols alone.
    is_fixed: bool,
}

/// The range that says nothing about a value.
const FULL_RANGE: (i64, i64) = (i64::MIN, i64::MAX);

pub struct Terms {
    all: Arena<Term, (Node, TermInfo)>,
    by_node: NearMap<Node, Term>,
}

impl Term {
    pub const ZERO: Term = Term(0);
    pub const ONE: Term = Term(1);
}

impl Default for Terms {
    fn default() -> Self {
        let mut terms = Terms { all: Arena::with_capacity(128), by_node: NearMap::default() };
        terms.constant(0);
        terms.constant(1);
        terms
    }
}

impl Terms {
    pub fn node(&self, term: Term) -> Node {
        self.all[term].0
    }

    /// The id that the next new term will have. Each term is newer than its operands.
    pub fn next_id(&self) -> Term {
        self.all.next_id()
    }

    /// The bits that may be set.
    pub fn possible_ones(&self, term: Term) -> u64 {
        self.all[term].1.ones
    }

    /// The least and greatest value, read as signed.
    pub fn range(&self, term: Term) -> (i64, i64) {
        self.all[term].1.range
    }

    /// Whether the term depends on constants and symbols alone.
    pub fn is_fixed(&self, term: Term) -> bool {
        self.all[term].1.is_fixed
    }

    pub fn as_constant(&self, term: Term) -> Option<u64> {
        let Node::Constant(value) = self.node(term) else { return None };
        Some(value)
    }

    /// Tightens the possible bits and the range, each by what the other implies.
    fn info(ones: u64, range: (i64, i64), is_fixed: bool) -> TermInfo {
        let range = if ones as i64 >= 0 { (range.0.max(0), range.1.min(ones as i64)) } else { range };
        let ones = if range.0 >= 0 { ones & low_bits(64 - range.1.leading_zeros()) } else { ones };
        TermInfo { ones, range, is_fixed }
    }

    fn intern(&mut self, node: Node, ones: u64, range: (i64, i64), is_fixed: bool) -> Term {
        let newest = match node {
            Node::Slot(term) => Some(term),
            Node::Sum { rest: a, term: b, .. } | Node::Applied(a, b) => Some(a.max(b)),
            Node::Operation(_, _, [a, b, c]) => Some(a.max(b).max(c)),
            Node::Constant(_) | Node::Variable | Node::Symbol(_) | Node::Function(..) => None,
        };
        *self.by_node.get_or_insert(newest, node, || self.all.push((node, Terms::info(ones, range, is_fixed))))
    }

    pub fn constant(&mut self, value: u64) -> Term {
        if value < 2 && self.all.len() >= 2 {
            return Term::new(value as usize);
        }
        self.intern(Node::Constant(value), value, (value as i64, value as i64), true)
    }

    /// A new unknown value, in which only the bits of `ones` may be set.
    pub fn variable(&mut self, ones: u64) -> Term {
        self.all.push((Node::Variable, Terms::info(ones, FULL_RANGE, false)))
    }

    pub fn symbol(&mut self, key: u32, ty: Type) -> Term {
        self.intern(Node::Symbol(key), ty.mask(), FULL_RANGE, true)
    }

    pub fn slot(&mut self, value: Term, ty: Type) -> Term {
        self.intern(Node::Slot(value), ty.mask(), FULL_RANGE, true)
    }

    pub fn apply(&mut self, function: Word, ty: Type, operands: impl IntoIterator<Item = Term>) -> Term {
        let function = self.intern(Node::Function(function, ty), ty.mask(), FULL_RANGE, false);
        operands.into_iter().fold(function, |applied, operand| {
            self.intern(Node::Applied(applied, operand), ty.mask(), FULL_RANGE, false)
        })
    }

    /// Interns an operation as given, without trying to simplify it.
    fn intern_operation(
        &mut self,
        opcode: Opcode,
        ty: Type,
        operands: [Term; 3],
        ones: u64,
        range: (i64, i64),
    ) -> Term {
        let is_fixed = operands.iter().all(|&operand| self.is_fixed(operand));
        self.intern(Node::Operation(opcode, ty, operands), ones, range, is_fixed)
    }

    /// Builds and simplifies an operation. `ty` is the type of its last operand, and `result` the type of its result.
    /// Unused operands must be [`Term::ZERO`].
    pub fn operate(&mut self, opcode: Opcode, ty: Type, result: Type, operands: [Term; 3]) -> Term {
        if let [Some(a), Some(b), Some(c)] = operands.map(|operand| self.as_constant(operand)) {
            return self.constant(opcode.evaluate(ty, result, [a, b, c]));
        }
        let [a, b, c] = operands;
        let sorted = [a.min(b), a.max(b), c];
        let wide = match (opcode, self.as_constant(a), self.as_constant(b)) {
            (Opcode::Add, ..) => self.add_scaled(a, b, 1),
            (Opcode::Sub, ..) => self.add_scaled(a, b, u64::MAX),
            (Opcode::Mul, _, Some(factor)) => self.scale(a, factor),
            (Opcode::Mul, Some(factor), _) => self.scale(b, factor),
            (Opcode::Shl, _, Some(count)) => self.scale(a, opcode.evaluate(Type::I64, Type::I64, [1, count, 0])),
            (Opcode::LShr, _, Some(count)) => return self.shift_right(a, count),
            (Opcode::And | Opcode::Or | Opcode::Xor, ..) => return self.bitwise(opcode, a, b),
            (Opcode::Not, ..) => {
                let all = self.constant(ty.mask());
                return self.bitwise(Opcode::Xor, a, all);
            }
            (Opcode::ZeroExtend, ..) => return a,
            (Opcode::Truncate, ..) => a,
            (Opcode::SignExtend, ..) => self.sign_extend(a, ty),
            (Opcode::Select, ..) => return self.select(a, b, c),
            (Opcode::Eq, ..) => return self.equal(a, b),
            (Opcode::Ne | Opcode::ULe | Opcode::SLe, ..) => {
                let strict = if opcode == Opcode::Ne {
                    Opcode::Eq
                } else if opcode == Opcode::ULe {
                    Opcode::ULt
                } else {
                    Opcode::SLt
                };
                let opposite = self.operate(strict, ty, result, [b, a, c]);
                return self.bitwise(Opcode::Xor, opposite, Term::ONE);
            }
            (Opcode::ULt, _, Some(0)) => return Term::ZERO,
            (Opcode::SubOverflows, _, Some(0)) => return Term::ZERO,
            (Opcode::ULt, ..) => return self.intern_operation(opcode, Type::I64, operands, 1, FULL_RANGE),
            (Opcode::Mul | Opcode::UMulHigh | Opcode::SMulHigh | Opcode::AddOverflows | Opcode::MulOverflows, ..) => {
                return self.intern_operation(opcode, ty, sorted, result.mask(), FULL_RANGE);
            }
            _ => return self.intern_operation(opcode, ty, operands, result.mask(), FULL_RANGE),
        };
        self.truncate(wide, result)
    }

    fn sign_extend(&mut self, term: Term, from: Type) -> Term {
        let half = 1 << (from.bits() - 1);
        let mut loose = self.strip_high_bit_ops(term, from);
        // Rewrite `!x` as `-1 - x`, because the range of a sum is tracked.
        if let Node::Operation(Opcode::Xor, _, [inner, flipped, _]) = self.node(loose)
            && self.as_constant(flipped) == Some(from.mask())
        {
            let minus_one = self.constant(u64::MAX);
            loose = self.add_scaled(minus_one, inner, u64::MAX);
        }
        // `loose` has the same low bits as `term`. If it is in the signed range of `from`, it is their sign extension.
        match self.range(loose) {
            (least, greatest) if least >= -half && greatest < half => loose,
            _ => self.intern_operation(
                Opcode::SignExtend,
                from,
                [term, Term::ZERO, Term::ZERO],
                u64::MAX,
                (-half, half - 1),
            ),
        }
    }

    /// Strips a negation from `condition`. Returns the remaining condition, and whether there was a negation.
    pub fn polarity(&self, condition: Term) -> (Term, bool) {
        match self.node(condition) {
            Node::Operation(Opcode::Xor, _, [inner, Term::ONE, _]) => (inner, true),
            _ => (condition, false),
        }
    }

    fn select(&mut self, condition: Term, then: Term, otherwise: Term) -> Term {
        let (condition, is_negated) = self.polarity(condition);
        let (then, otherwise) = if is_negated { (otherwise, then) } else { (then, otherwise) };
        match condition {
            Term::ZERO => otherwise,
            Term::ONE => then,
            _ if then == otherwise => then,
            _ => self.intern_operation(
                Opcode::Select,
                Type::I64,
                [condition, then, otherwise],
                self.possible_ones(then) | self.possible_ones(otherwise),
                FULL_RANGE,
            ),
        }
    }
}
