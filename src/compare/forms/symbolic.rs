//! Maps IR values to terms, from which a pass learns known bits and constant differences between values.

use rustc_hash::FxHashMap;

use crate::compare::ir::transform::Builder;
use crate::proof::ir::{Function, Name, Op, Value};
use crate::support::arena::Id;
use crate::value::opcode::{Opcode, Type, Typing};
use crate::value::term::{Node, Term, Terms};

/// The most nodes in a term that is turned back into instructions. This bounds the recursion of `emit_as`.
const MAX_NODES: usize = 128;

/// The terms of a function's values. A value that does not depend on its operands alone, such as a parameter or a load,
/// is a fresh variable.
#[derive(Default)]
pub struct ValueTerms {
    pub terms: Terms,
    known: Vec<Option<Term>>,
    /// The value that each variable stands for.
    sources: FxHashMap<Term, Value>,
}

/// The entry for `value` in `known`, which grows as needed.
fn entry(known: &mut Vec<Option<Term>>, value: Value) -> &mut Option<Term> {
    known.resize(known.len().max(value.index() + 1), None);
    &mut known[value.index()]
}

impl ValueTerms {
    pub fn of(function: &Function) -> ValueTerms {
        let mut symbolic = ValueTerms::default();
        for inst in function.reverse_postorder().into_iter().flat_map(|id| &function.blocks[id].insts) {
            if let Some(result) = inst.result {
                symbolic.define(&inst.op, result, &inst.operands, |value| function.types[value]);
            }
        }
        symbolic
    }

    /// A value's term. A value that has none yet becomes a fresh variable.
    pub fn term(&mut self, value: Value, ty: Type) -> Term {
        *entry(&mut self.known, value).get_or_insert_with(|| {
            let variable = self.terms.variable(ty.mask());
            self.sources.insert(variable, value);
            variable
        })
    }

    /// Records the term of an instruction's result, if the result depends on the operands alone.
    pub fn define(&mut self, op: &Op, result: Value, operands: &[Value], ty: impl Fn(Value) -> Type) {
        if let Some(term) = self.operation(op, ty(result), operands, ty) {
            *entry(&mut self.known, result) = Some(term);
        }
    }

    /// An operation's result, if that is always the same.
    pub fn constant(&mut self, op: &Op, result: Type, operands: &[Value], ty: impl Fn(Value) -> Type) -> Option<u64> {
        self.operation(op, result, operands, ty).and_then(|term| self.terms.as_constant(term))
    }

    fn operation(&mut self, op: &Op, result: Type, operands: &[Value], ty: impl Fn(Value) -> Type) -> Option<Term> {
        let operands: Vec<_> = operands.iter().map(|&operand| (self.term(operand, ty(operand)), ty(operand))).collect();
        self.apply(op, result, &operands)
    }

    /// The term for an operation's result. `None` unless the result depends on the operands alone.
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
    pub fn possible_ones(&mut self, value: Value, ty: Type) -> u64 {
        let term = self.term(value, ty);
        self.terms.possible_ones(term)
    }

    /// Splits a value into a symbol and a constant offset, if it is such a sum.
    pub fn address(&mut self, value: Value, ty: Type) -> Option<(Name, u64)> {
        let term = self.term(value, ty);
        let sum = self.terms.strip_high_bit_ops(term, ty);
        let parts = self.terms.parts(sum);
        let &[(base, 1)] = parts.scaled_terms() else { return None };
        let Node::Symbol(name) = self.terms.node(base) else { return None };
        Some((Name::new(name as usize), parts.constant))
    }

    /// The values that a term's variables stand for. `None` if the term is too large, or has a GOT slot or an unknown
    /// function.
    pub fn leaves(&self, term: Term) -> Option<Vec<Value>> {
        let (mut pending, mut leaves) = (vec![term], Vec::new());
        for _ in 0..MAX_NODES {
            let Some(term) = pending.pop() else { return Some(leaves) };
            match self.terms.node(term) {
                Node::Constant(_) | Node::Symbol(_) => {}
                Node::Variable => leaves.push(self.sources[&term]),
                Node::Sum { rest, term, .. } => pending.extend([rest, term]),
                Node::Operation(.., operands) => pending.extend(operands),
                Node::Slot(_) | Node::Function(..) | Node::Applied(..) => return None,
            }
        }
        None
    }

    /// Emits instructions that compute a term as an `i64`. The term's [leaves](Self::leaves) must dominate the current
    /// block. Returns `None`, and emits nothing, if `leaves` does.
    pub fn emit(&self, builder: &mut Builder, term: Term) -> Option<Value> {
        self.leaves(term).map(|_| self.emit_as(builder, term, Type::I64))
    }

    fn emit_as(&self, builder: &mut Builder, term: Term, wanted: Type) -> Value {
        let value = match self.terms.node(term) {
            Node::Constant(number) => builder.emit(Op::Constant(number), Type::I64, &[]),
            Node::Symbol(name) => builder.emit(Op::Address(Name::new(name as usize)), builder.pointer(), &[]),
            Node::Sum { rest, term, factor } => {
                let [rest, term] = [rest, term].map(|part| self.emit_as(builder, part, Type::I64));
                let factor = builder.emit(Op::Constant(factor), Type::I64, &[]);
                let product = builder.emit(Op::Pure(Opcode::Mul), Type::I64, &[term, factor]);
                builder.emit(Op::Pure(Opcode::Add), Type::I64, &[product, rest])
            }
            Node::Operation(opcode, ty, operands) => {
                let types = match opcode.typing() {
                    Typing::Same(count) | Typing::Test(count) => vec![ty; count],
                    Typing::Select => vec![Type::I1, ty, ty],
                    Typing::Widen | Typing::Narrow => vec![ty],
                };
                let operands: Vec<_> =
                    operands.iter().zip(types).map(|(&it, ty)| self.emit_as(builder, it, ty)).collect();
                builder.emit(Op::Pure(opcode), opcode.result_type(ty), &operands)
            }
            _ => self.sources[&term],
        };
        builder.resize(value, wanted)
    }

    /// `a - b`, if that is always the same.
    pub fn distance(&mut self, a: Value, b: Value, ty: Type) -> Option<u64> {
        self.distance_in(ty, [a, b], ty)
    }

    /// The difference of two values of type `ty` after both are truncated to `low`, if that is always the same.
    pub fn distance_in(&mut self, low: Type, values: [Value; 2], ty: Type) -> Option<u64> {
        let [a, b] = values.map(|value| {
            let whole = self.term(value, ty);
            self.terms.truncate(whole, low)
        });
        let difference = self.terms.operate(Opcode::Sub, low, low, [a, b, Term::ZERO]);
        self.terms.as_constant(difference)
    }

    pub fn is_negation(&mut self, condition: Value) -> bool {
        let term = self.term(condition, Type::I1);
        self.terms.polarity(term).1
    }
}
