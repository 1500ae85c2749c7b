//! What values are as terms, which tells a pass their known bits and how far apart they are.

use rustc_hash::FxHashMap;

use crate::arena::Id;
use crate::ir::{Function, Op, Opcode, Type, Value};
use crate::term::{Term, Terms};

/// Each value that is not arithmetic, a constant or an address is a variable of its own.
#[derive(Default)]
pub struct Symbolic {
    pub terms: Terms,
    known: FxHashMap<Value, Term>,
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
        *self.known.entry(value).or_insert_with(|| self.terms.variable(ty.mask()))
    }

    pub fn define(&mut self, op: &Op, result: Value, operands: &[Value], ty: impl Fn(Value) -> Type) {
        let term = match *op {
            Op::Constant(number) => self.terms.constant(number),
            Op::Address(name) => self.terms.symbol(name.index() as u32, ty(result)),
            Op::Pure(opcode) => {
                let terms =
                    std::array::from_fn(|index| operands.get(index).map_or(Term::ZERO, |&it| self.term(it, ty(it))));
                self.terms.operate(opcode, ty(operands[operands.len() - 1]), ty(result), terms)
            }
            _ => return,
        };
        self.known.insert(result, term);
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
