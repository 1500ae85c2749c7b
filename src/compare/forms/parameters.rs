//! Replaces a block parameter by an expression in its block, if every incoming edge passes the value of that
//! expression.
//!
//! The expression is pure. Its leaves dominate the block or are *siblings*, the block's other parameters:
//!
//! ```text
//! jump b3(x + 1) ... jump b3(x + 1)            ->  b3: p = x + 1
//! jump b1(0, 0) ... jump b1(j, j << 3)         ->  b1(i): p = i << 3
//! ```
//!
//! A dominating value is the same on each edge as in the block, and a sibling has the value that the edge passed for
//! it. So it is enough to check that, on each edge, the expression equals the parameter's argument once the siblings
//! are replaced by their arguments.

use rustc_hash::{FxHashMap, FxHashSet};

use super::limits::Limits;
use super::needless;
use super::symbolic::ValueTerms;
use crate::compare::ir::transform::{Builder, Rewrite, Transform, run};
use crate::proof::ir::{BlockId, Edge, Function, Inst, Op, Value};
use crate::support::arena::Arena;
use crate::support::dominators::Dominators;
use crate::value::opcode::Type;
use crate::value::term::Term;

enum Expression {
    Dominating(Value),
    /// Another parameter of the block, and its index.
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

struct ExpressionSearch<'f> {
    function: &'f Function,
    defining_blocks: Arena<Value, BlockId>,
    dominators: Dominators<BlockId>,
    definitions: FxHashMap<Value, &'f Inst>,
    symbolic: ValueTerms,
}

impl ExpressionSearch<'_> {
    /// Expresses `value`, which is used on an edge to `block`, in at most `budget` operations on values that `block`
    /// can use. `sibling` gives the index of the parameter that a value is passed to, if that parameter may be a leaf.
    fn express(
        &self,
        value: Value,
        block: BlockId,
        sibling: &dyn Fn(Value) -> Option<usize>,
        budget: &mut usize,
    ) -> Option<Expression> {
        let inst = self.definitions.get(&value);
        if let Some(index) = sibling(value)
            && inst.is_none_or(|inst| !matches!(inst.op, Op::Constant(_)))
        {
            return Some(Expression::Sibling(index, self.function.blocks[block].params[index]));
        }
        if self.defining_blocks[value] != block && self.dominators.dominates(self.defining_blocks[value], block) {
            return Some(Expression::Dominating(value));
        }
        let inst = inst.filter(|inst| is_pure(&inst.op))?;
        *budget = budget.checked_sub(inst.operands.len().min(1))?;
        let operands = inst.operands.iter().map(|&operand| self.express(operand, block, sibling, budget));
        Some(Expression::Operation(inst.op.clone(), self.function.types[value], operands.collect::<Option<_>>()?))
    }

    fn value(&mut self, value: Value) -> (Term, Type) {
        (self.symbolic.term(value, self.function.types[value]), self.function.types[value])
    }

    /// The expression's term and type, with each sibling replaced by the argument that `edge` passes for it.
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

    /// Whether `edge` passes the value of `expression` to the parameter at `index`.
    fn agrees(&mut self, expression: &Expression, index: usize, edge: &Edge) -> bool {
        let params = &self.function.blocks[edge.block].params;
        // If a back edge passes all the parameters involved unchanged, the equality holds by induction.
        let is_unchanged = expression.siblings().into_iter().chain([index]).all(|it| edge.arguments[it] == params[it]);
        is_unchanged || self.on_edge(expression, edge) == self.value(edge.arguments[index])
    }

    /// Finds the parameters of a block that can be recomputed, each with its expression.
    fn block(&mut self, id: BlockId, edges: &[(BlockId, &Edge)], limits: &Limits) -> Vec<(Value, Expression)> {
        let searched = edges.iter().take(limits.searched_edges).map(|&(_, edge)| {
            // If an edge passes one value to several parameters, the value maps to the first of them.
            (edge, edge.arguments.iter().copied().zip(0..edge.arguments.len()).rev().collect::<FxHashMap<_, _>>())
        });
        let searched: Vec<_> = searched.collect();
        // A parameter that is used as a leaf must be kept, or two parameters might each be computed from the other.
        let (mut found, mut replaced, mut leaves) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
        for (index, &param) in self.function.blocks[id].params.iter().enumerate() {
            if leaves.contains(&index) {
                continue;
            }
            let mut tries = searched.iter().flat_map(|it| [(it, false), (it, true)]);
            let expression = tries.find_map(|((edge, indexes), has_siblings)| {
                let sibling = |value| {
                    indexes.get(&value).copied().filter(|it| has_siblings && *it != index && !replaced.contains(it))
                };
                let expression =
                    self.express(edge.arguments[index], id, &sibling, &mut { limits.recomputed_operations })?;
                edges.iter().all(|(_, edge)| self.agrees(&expression, index, edge)).then_some(expression)
            });
            if let Some(expression) = expression {
                replaced.insert(index);
                leaves.extend(expression.siblings());
                found.push((param, expression));
            }
        }
        found
    }
}

/// Whether an operation gives equal results for equal operands, anywhere in the function.
fn is_pure(op: &Op) -> bool {
    matches!(op, Op::Constant(_) | Op::Address(_) | Op::Pure(_) | Op::Apply(_))
}

struct Recompute(FxHashMap<Value, Expression>);

impl Transform for Recompute {
    fn parameter(&mut self, builder: &mut Builder, parameter: Value) -> Rewrite {
        self.0.get(&parameter).map_or(Rewrite::Keep, |expression| Rewrite::Replace(expression.emit(builder)))
    }
}

pub fn recompute(function: Function, limits: &Limits) -> Function {
    let mut search = ExpressionSearch {
        function: &function,
        defining_blocks: function.defining_blocks(),
        dominators: function.graph().dominators(Function::ENTRY),
        definitions: function.definitions(),
        symbolic: ValueTerms::of(&function),
    };
    let found = function.incoming().entries().flat_map(|(id, edges)| search.block(id, edges, limits)).collect();
    needless::sweep(run(function, &mut Recompute(found)))
}
