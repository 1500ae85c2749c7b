//! Reasons about the branch conditions that are known to hold on an edge, as terms.

use crate::value::opcode::Opcode::{self, *};
use crate::value::opcode::{Type, low_bits};
use crate::value::term::{Node, Term, Terms};

/// How many levels of a term [`rebuild`] descends. It visits shared subterms repeatedly, so the depth bounds its work.
const MAX_LAYERS: u32 = 5;

/// The narrowest type of at least 8 bits that holds all of a term's values.
pub fn width(terms: &Terms, term: Term) -> Type {
    Type::ALL[1..].iter().copied().find(|ty| terms.possible_ones(term) <= ty.mask()).unwrap_or(Type::I64)
}

/// The term for the comparison `opcode a, b` in the type `ty`.
pub fn comparison(terms: &mut Terms, opcode: Opcode, ty: Type, a: Term, b: Term) -> Term {
    terms.operate(opcode, ty, Type::I1, [a, b, Term::ZERO])
}

/// The values of `term` for which a condition holds: `count` consecutive values from `first`, modulo `size`.
#[derive(Clone, Copy)]
struct WrappingRange {
    term: Term,
    /// How many values the term's [`width`] has.
    size: u128,
    first: u128,
    count: u128,
}

impl WrappingRange {
    /// The range in which `condition` holds, if it compares a term with a constant.
    fn of(terms: &mut Terms, condition: Term) -> Option<WrappingRange> {
        let (condition, is_negated) = terms.polarity(condition);
        let Node::Operation(opcode @ (Eq | ULt | SLt), ty, [a, b, _]) = terms.node(condition) else { return None };
        // Read each comparison as `term < limit` if `is_below`, and else as `term > limit`.
        let (term, limit, is_below) = match (opcode, terms.as_constant(a), terms.as_constant(b)) {
            (Eq, _, Some(0)) => match terms.unmasked(a) {
                (whole, high) if high % 2 == 0 && high | high.wrapping_sub(1) == width(terms, a).mask() => {
                    (terms.truncate(whole, width(terms, a)), 1 << high.trailing_zeros(), true)
                }
                _ => (a, 1, true),
            },
            (ULt | SLt, _, Some(limit)) => (a, u128::from(limit), true),
            (ULt | SLt, Some(limit), _) => (b, u128::from(limit), false),
            _ => return None,
        };
        let size = 1u128 << width(terms, term).bits();
        if limit >= size || opcode == SLt && ty != width(terms, term) {
            return None;
        }
        let first = if opcode == SLt { size / 2 } else { 0 };
        let range = WrappingRange { term, size, first, count: (limit + first) % size + u128::from(!is_below) };
        Some(if is_below == is_negated { range.opposite() } else { range })
    }

    fn opposite(self) -> WrappingRange {
        WrappingRange { first: (self.first + self.count) % self.size, count: self.size - self.count, ..self }
    }

    fn is_within(self, other: WrappingRange) -> bool {
        self.term == other.term && (self.first + self.size - other.first) % self.size + self.count <= other.count
    }
}

/// Returns an equivalent condition in which `x * c == 0` has become `x == 0` if the product cannot overflow, and
/// `max(x, 0) == 0` has become `x < 1`.
pub fn simplify_zero_test(terms: &mut Terms, condition: Term) -> Term {
    let (positive, is_negated) = terms.polarity(condition);
    let Node::Operation(Eq, _, [mut value, Term::ZERO, _]) = terms.node(positive) else { return condition };
    if let Node::Sum { rest: Term::ZERO, term, factor } = terms.node(value)
        && terms.possible_ones(term).checked_mul(factor).is_some()
    {
        value = term;
    }
    let mut is_zero = comparison(terms, Eq, Type::I64, value, Term::ZERO);
    if let Node::Operation(Select, _, [choice, then, otherwise]) = terms.node(value)
        && let Some(range) = WrappingRange::of(terms, choice)
        && let Some(cleared) = [([Term::ZERO, range.term], range), ([range.term, Term::ZERO], range.opposite())]
            .into_iter()
            .find_map(|(arms, range)| (arms == [then, otherwise]).then_some(range))
        && cleared.first == range.size / 2
        && (range.size / 2..=range.size / 2 + 1).contains(&cleared.count)
    {
        is_zero = comparison(terms, SLt, width(terms, range.term), range.term, Term::ONE);
    }
    terms.operate(Xor, Type::I1, Type::I1, [is_zero, if is_negated { Term::ONE } else { Term::ZERO }, Term::ZERO])
}

/// Conditions that hold.
#[derive(Default)]
pub struct KnownConditions(Vec<Term>);

impl KnownConditions {
    pub fn add(&mut self, terms: &mut Terms, condition: Term, holds: bool) {
        let fact =
            if holds { condition } else { terms.operate(Not, Type::I1, Type::I1, [condition, Term::ZERO, Term::ZERO]) };
        self.0.push(fact);
        if let Node::Operation(ULt | SLt, ty, [a, b, _]) = terms.node(fact) {
            self.0.push(comparison(terms, Ne, ty, a, b));
        }
    }

    /// True if one of the known conditions implies `condition`. False proves nothing.
    pub fn imply(&self, terms: &mut Terms, condition: Term) -> bool {
        let wanted = WrappingRange::of(terms, condition);
        let mut implies =
            |fact| wanted.zip(WrappingRange::of(terms, fact)).is_some_and(|(wanted, known)| known.is_within(wanted));
        condition == Term::ONE || self.0.iter().any(|&fact| fact == condition || implies(fact))
    }

    /// Replaces each `select` in `term` whose condition is known by the arm that it takes.
    pub fn resolve_selects(&self, terms: &mut Terms, term: Term) -> Term {
        rebuild(terms, term, MAX_LAYERS, &|terms, term| {
            let Node::Operation(Select, _, [choice, then, otherwise]) = terms.node(term) else { return None };
            let opposite = terms.operate(Not, Type::I1, Type::I1, [choice, Term::ZERO, Term::ZERO]);
            [(choice, then), (opposite, otherwise)].into_iter().find(|it| self.imply(terms, it.0)).map(|it| it.1)
        })
    }

    /// Masks off the sign bit of each part of `term` that is known not to be negative. The value stays the same, but
    /// its known bits now show the sign.
    pub fn clear_known_signs(&self, terms: &mut Terms, term: Term) -> Term {
        rebuild(terms, term, MAX_LAYERS, &|terms, term| {
            let ty = width(terms, term);
            let is_non_negative = comparison(terms, SLe, ty, Term::ZERO, term);
            self.imply(terms, is_non_negative).then(|| terms.mask(term, low_bits(ty.bits() - 1)))
        })
    }
}

/// Rebuilds a term, replacing each outermost subterm for which `replace` returns `Some`, down to `layers` levels.
fn rebuild(terms: &mut Terms, term: Term, layers: u32, replace: &dyn Fn(&mut Terms, Term) -> Option<Term>) -> Term {
    let Some(layers) = layers.checked_sub(1) else { return term };
    replace(terms, term).unwrap_or_else(|| match terms.node(term) {
        Node::Sum { rest, term, factor } => {
            let [rest, term] = [rest, term].map(|part| rebuild(terms, part, layers, replace));
            terms.add_scaled(rest, term, factor)
        }
        Node::Operation(opcode, ty, operands) => {
            let operands = operands.map(|operand| rebuild(terms, operand, layers, replace));
            terms.operate(opcode, ty, opcode.result_type(ty), operands)
        }
        _ => term,
    })
}
