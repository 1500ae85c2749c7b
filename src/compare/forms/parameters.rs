//! Computes a parameter in its block, if every edge gives it one expression.
//!
//! The expression is pure, and its leaves dominate the block or are the block's other parameters:
//!
//! ```text
//! jump b3(x + 1) ... jump b3(x + 1)            ->  b3: p = x + 1
//! jump b1(0, 0) ... jump b1(j, j << 3)         ->  b1(i): p = i << 3
//! ```
//!
//! A dominating value is the same on each edge as in the block, and a sibling is in the block what the edge gave it. So
//! it is enough that on each edge the expression, with that edge's arguments for the siblings, equals the argument.

use rustc_hash::{FxHashMap, FxHashSet};

use super::needless;
use super::scope::Scope;
use super::symbolic::Symbolic;
use crate::compare::ir::transform::{Builder, Rewrite, Transform, run};
use crate::proof::ir::{BlockId, Edge, Function, Inst, Op, Value};
use crate::support::arena::Arena;
use crate::support::graph::Dominators;
use crate::value::opcode::Type;
use crate::value::term::Term;

enum Expression {
    Dominating(Value),
    /// The parameter with this index.
    Sibling(usize, Value),
    Operation(Op, Type, Vec<Expression>),
}

impl Expression {
    fn siblings(&self) -> Vec<usize> {
        match self {
            Expression::Dominating(_) => Vec::new(),
            Expression::Sibling(index, _) => vec![*index],
            Expression::Operation(.., operands) => operands.iter().flat_map(Expression::siblings).collect(),
        }
    }

    fn emit(&self, builder: &mut Builder) -> Value {
        match self {
            Expression::Dominating(value) | Expression::Sibling(_, value) => *value,
            Expression::Operation(op, ty, operands) => {
                let operands: Vec<_> = operands.iter().map(|operand| operand.emit(builder)).collect();
                builder.emit(op.clone(), *ty, &operands)
            }
        }
    }
}

struct Search<'f> {
    function: &'f Function,
    homes: Arena<Value, BlockId>,
    dominators: Dominators<BlockId>,
    definitions: FxHashMap<Value, &'f Inst>,
    symbolic: Symbolic,
}

impl Search<'_> {
    /// Reads a value of an edge to `block` as at most `budget` operations. `sibling` says which parameter a value becomes.
    fn read(
        &self,
        value: Value,
        block: BlockId,
        sibling: &dyn Fn(Value) -> Option<usize>,
        budget: &mut usize,
    ) -> Option<Expression> {
        let inst = self.definitions.get(&value);
        if let Some(index) = sibling(value).filter(|_| inst.is_none_or(|inst| !matches!(inst.op, Op::Constant(_)))) {
            return Some(Expression::Sibling(index, self.function.blocks[block].params[index]));
        }
        if self.homes[value] != block && self.dominators.dominates(self.homes[value], block) {
            return Some(Expression::Dominating(value));
        }
        let inst = inst.filter(|inst| is_pure(&inst.op))?;
        *budget = budget.checked_sub(inst.operands.len().min(1))?;
        let operands = inst.operands.iter().map(|&operand| self.read(operand, block, sibling, budget));
        Some(Expression::Operation(inst.op.clone(), self.function.types[value], operands.collect::<Option<_>>()?))
    }

    fn value(&mut self, value: Value) -> (Term, Type) {
        (self.symbolic.term(value, self.function.types[value]), self.function.types[value])
    }

    fn on_edge(&mut self, expression: &Expression, edge: &Edge) -> (Term, Type) {
        match expression {
            Expression::Dominating(value) => self.value(*value),
            Expression::Sibling(index, _) => self.value(edge.arguments[*index]),
            Expression::Operation(op, ty, operands) => {
                let operands: Vec<_> = operands.iter().map(|operand| self.on_edge(operand, edge)).collect();
                (self.symbolic.apply(op, *ty, &operands).expect("the operation is pure"), *ty)
            }
        }
    }

    /// Whether an edge gives the parameter with this index the expression's value.
    fn agrees(&mut self, expression: &Expression, index: usize, edge: &Edge) -> bool {
        let params = &self.function.blocks[edge.block].params;
        // Then it holds because it did on the last visit.
        let is_unchanged = expression.siblings().into_iter().chain([index]).all(|it| edge.arguments[it] == params[it]);
        is_unchanged || self.on_edge(expression, edge) == self.value(edge.arguments[index])
    }

    fn block(&mut self, id: BlockId, edges: &[(BlockId, &Edge)], scope: &Scope) -> Vec<(Value, Expression)> {
        let searched = edges.iter().take(scope.searched_edges).map(|&(_, edge)| {
            // The earliest parameter stands for all that get one value.
            (edge, edge.arguments.iter().copied().zip(0..edge.arguments.len()).rev().collect::<FxHashMap<_, _>>())
        });
        let searched: Vec<_> = searched.collect();
        // An expression's leaves must stay, or two parameters might each be computed from the other.
        let (mut found, mut gone, mut leaves) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
        for (index, &param) in self.function.blocks[id].params.iter().enumerate() {
            let mut tries =
                searched.iter().filter(|_| !leaves.contains(&index)).flat_map(|it| [(it, false), (it, true)]);
            let expression = tries.find_map(|((edge, indexes), has_siblings)| {
                let sibling = |value| {
                    indexes.get(&value).copied().filter(|it| has_siblings && *it != index && !gone.contains(it))
                };
                let expression =
                    self.read(edge.arguments[index], id, &sibling, &mut { scope.recomputed_operations })?;
                edges.iter().all(|(_, edge)| self.agrees(&expression, index, edge)).then_some(expression)
            });
            if let Some(expression) = expression {
                gone.insert(index);
                leaves.extend(expression.siblings());
                found.push((param, expression));
            }
        }
        found
    }
}

/// Whether an operation gives equal results for equal operands, wherever it stands.
fn is_pure(op: &Op) -> bool {
    matches!(op, Op::Constant(_) | Op::Address(_) | Op::Pure(_) | Op::Apply(_))
}

struct Recompute(FxHashMap<Value, Expression>);

impl Transform for Recompute {
    fn parameter(&mut self, builder: &mut Builder, parameter: Value) -> Rewrite {
        self.0.get(&parameter).map_or(Rewrite::Keep, |expression| Rewrite::Replace(expression.emit(builder)))
    }
}

pub fn recompute(function: Function, scope: &Scope) -> Function {
    let mut search = Search {
        function: &function,
        homes: function.homes(),
        dominators: function.graph().dominators(Function::ENTRY),
        definitions: function.definitions(),
        symbolic: Symbolic::of(&function),
    };
    let found = function.incoming().entries().flat_map(|(id, edges)| search.block(id, edges, scope)).collect();
    needless::sweep(run(function, &mut Recompute(found)))
}
