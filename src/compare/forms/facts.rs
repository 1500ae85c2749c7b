//! What the branches on the only way to a block have found out, as terms.

use crate::value::opcode::Opcode::{self, *};
use crate::value::opcode::{Type, low_bits};
use crate::value::term::{Node, Term, Terms};

/// How many layers of a term are looked into.
const MAX_LAYERS: u32 = 5;

/// The narrowest type that holds a term's values.
pub fn width(terms: &Terms, term: Term) -> Type {
    Type::ALL[1..].iter().copied().find(|ty| terms.ones(term) <= ty.mask()).unwrap_or(Type::I64)
}

pub fn test(terms: &mut Terms, opcode: Opcode, ty: Type, a: Term, b: Term) -> Term {
    terms.operate(opcode, ty, Type::I1, [a, b, Term::ZERO])
}

/// The values of a term for which a condition holds: `count` of them, from `first` on and around the end of its width.
#[derive(Clone, Copy)]
struct Span {
    term: Term,
    size: u128,
    first: u128,
    count: u128,
}

impl Span {
    fn of(terms: &mut Terms, condition: Term) -> Option<Span> {
        let (condition, is_negated) = terms.polarity(condition);
        let Node::Operation(opcode @ (Eq | ULt | SLt), ty, [a, b, _]) = terms.node(condition) else { return None };
        // Each is a test for being below a limit, or its opposite.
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
        (limit < size && (opcode != SLt || ty == width(terms, term))).then_some(())?;
        let first = if opcode == SLt { size / 2 } else { 0 };
        let span = Span { term, size, first, count: (limit + first) % size + u128::from(!is_below) };
        Some(if is_below == is_negated { span.opposite() } else { span })
    }

    fn opposite(self) -> Span {
        Span { first: (self.first + self.count) % self.size, count: self.size - self.count, ..self }
    }

    fn is_within(self, other: Span) -> bool {
        self.term == other.term && (self.first + self.size - other.first) % self.size + self.count <= other.count
    }
}

/// A plainer condition that is the same as one which compares a multiple or a clamped value with zero.
pub fn plain(terms: &mut Terms, condition: Term) -> Term {
    let (positive, is_negated) = terms.polarity(condition);
    let Node::Operation(Eq, _, [mut value, Term::ZERO, _]) = terms.node(positive) else { return condition };
    if let Node::Sum { rest: Term::ZERO, term, factor } = terms.node(value)
        && terms.ones(term).checked_mul(factor).is_some()
    {
        value = term;
    }
    let mut is_zero = test(terms, Eq, Type::I64, value, Term::ZERO);
    if let Node::Operation(Select, _, [choice, then, otherwise]) = terms.node(value)
        && let Some(span) = Span::of(terms, choice)
        && let Some(cleared) = [([Term::ZERO, span.term], span), ([span.term, Term::ZERO], span.opposite())]
            .into_iter()
            .find_map(|(arms, span)| (arms == [then, otherwise]).then_some(span))
        && cleared.first == span.size / 2
        && (span.size / 2..=span.size / 2 + 1).contains(&cleared.count)
    {
        is_zero = test(terms, SLt, width(terms, span.term), span.term, Term::ONE);
    }
    terms.operate(Xor, Type::I1, Type::I1, [is_zero, if is_negated { Term::ONE } else { Term::ZERO }, Term::ZERO])
}

/// Conditions that hold.
#[derive(Default)]
pub struct Facts(Vec<Term>);

impl Facts {
    pub fn add(&mut self, terms: &mut Terms, condition: Term, holds: bool) {
        let fact =
            if holds { condition } else { terms.operate(Not, Type::I1, Type::I1, [condition, Term::ZERO, Term::ZERO]) };
        self.0.push(fact);
        if let Node::Operation(ULt | SLt, ty, [a, b, _]) = terms.node(fact) {
            self.0.push(test(terms, Ne, ty, a, b));
        }
    }

    /// Whether one of them implies the condition.
    pub fn imply(&self, terms: &mut Terms, condition: Term) -> bool {
        let wanted = Span::of(terms, condition);
        let mut implies =
            |fact| wanted.zip(Span::of(terms, fact)).is_some_and(|(wanted, known)| known.is_within(wanted));
        condition == Term::ONE || self.0.iter().any(|&fact| fact == condition || implies(fact))
    }

    /// An equal term, without the selections that they decide.
    pub fn select(&self, terms: &mut Terms, term: Term) -> Term {
        rebuild(terms, term, MAX_LAYERS, &|terms, term| {
            let Node::Operation(Select, _, [choice, then, otherwise]) = terms.node(term) else { return None };
            let opposite = terms.operate(Not, Type::I1, Type::I1, [choice, Term::ZERO, Term::ZERO]);
            [(choice, then), (opposite, otherwise)].into_iter().find(|it| self.imply(terms, it.0)).map(|it| it.1)
        })
    }

    /// An equal term, in which each value that they show not to be negative says so.
    pub fn unsign(&self, terms: &mut Terms, term: Term) -> Term {
        rebuild(terms, term, MAX_LAYERS, &|terms, term| {
            let ty = width(terms, term);
            let is_positive = test(terms, SLe, ty, Term::ZERO, term);
            self.imply(terms, is_positive).then(|| terms.mask(term, low_bits(ty.bits() - 1)))
        })
    }
}

/// Builds a term again, with the outermost parts replaced that `replace` has something for.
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
