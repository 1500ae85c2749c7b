//! What values are as terms, which tells a pass their known bits and how far apart they are.

use crate::arena::Id;
use crate::ir::{Function, Name, Op, Opcode, Type, Value};
use crate::term::{Node, Term, Terms};

/// Each value that is no function of its operands is a variable of its own.
#[derive(Default)]
pub struct Symbolic {
    terms: Terms,
    known: Vec<Option<Term>>,
}

fn place(known: &mut Vec<Option<Term>>, value: Value) -> &mut Option<Term> {
    known.resize(known.len().max(value.index() + 1), None);
    &mut known[value.index()]
}

impl Symbolic {
    pub fn of(function: &Function) -> Symbolic {
        let mut symbolic = Symbolic::default();
        for inst in function.reverse_postorder().into_iter().flat_map(|id| &function.blocks[id].insts) {
            if let Some(result) = inst.result {
                symbolic.define(&inst.op, result, &inst.operands, |value| function.types[value]);
            }
        }
        symbolic
    }

    pub fn term(&mut self, value: Value, ty: Type) -> Term {
        *place(&mut self.known, value).get_or_insert_with(|| self.terms.variable(ty.mask()))
    }

    pub fn define(&mut self, op: &Op, result: Value, operands: &[Value], ty: impl Fn(Value) -> Type) {
        let operands: Vec<_> = operands.iter().map(|&operand| (self.term(operand, ty(operand)), ty(operand))).collect();
        if let Some(term) = self.apply(op, ty(result), &operands) {
            *place(&mut self.known, result) = Some(term);
        }
    }

    /// The result of an operation that depends on its operands alone.
    pub fn apply(&mut self, op: &Op, ty: Type, operands: &[(Term, Type)]) -> Option<Term> {
        Some(match *op {
            Op::Constant(number) => self.terms.constant(number),
            Op::Address(name) => self.terms.symbol(name.index() as u32, ty),
            Op::Apply(function) => self.terms.apply(function, ty, operands.iter().map(|operand| operand.0)),
            Op::Pure(opcode) => {
                let terms = std::array::from_fn(|index| operands.get(index).map_or(Term::ZERO, |operand| operand.0));
                self.terms.operate(opcode, operands[operands.len() - 1].1, ty, terms)
            }
            _ => return None,
        })
    }

    /// The bits of a value that may be set.
    pub fn ones(&mut self, value: Value, ty: Type) -> u64 {
        let term = self.term(value, ty);
        self.terms.ones(term)
    }

    /// The name and the offset from it that a value is.
    pub fn address(&mut self, value: Value, ty: Type) -> Option<(Name, u64)> {
        let term = self.term(value, ty);
        let sum = self.terms.loosen(term, ty);
        let parts = self.terms.parts(sum);
        let &[(base, 1)] = parts.scaled_terms() else { return None };
        let Node::Symbol(name) = self.terms.node(base) else { return None };
        Some((Name::new(name as usize), parts.constant))
    }

    /// `a - b`, if that is always the same.
    pub fn distance(&mut self, a: Value, b: Value, ty: Type) -> Option<u64> {
        let operands = [self.term(a, ty), self.term(b, ty), Term::ZERO];
        let difference = self.terms.operate(Opcode::Sub, ty, ty, operands);
        self.terms.as_constant(difference)
    }

    pub fn is_negation(&mut self, condition: Value) -> bool {
        let term = self.term(condition, Type::I1);
        self.terms.polarity(term).1
    }
}
