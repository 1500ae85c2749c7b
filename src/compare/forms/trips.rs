//! One form for the test that ends a counted loop: whether the count of trips has reached a number that is known before.
//!
//! ```text
//! eq (mul k + 1, 8), (mul n, 8)      ->  eq k + 1, n            where 0 < n < 2^61
//! ult (add i, k + 1), n              ->  ne k + 1, (sub n, i)   where i < n
//! ```
//!
//! The count `k` starts at 0 and rises by 1. If a test runs on every trip and leaves the loop, only the first count for
//! which it does so matters, and the new test picks the same one.

use super::facts::{self, Facts, test, width};
use super::loop_nest::Loops;
use super::scope::Scope;
use super::symbolic::Symbolic;
use crate::compare::ir::transform::{Builder, Choice, Transform, run};
use crate::proof::ir::{BlockId, Edge, Function, Op, Terminator, Value};
use crate::support::arena::Arena;
use crate::support::graph::Dominators;
use crate::value::opcode::Opcode::*;
use crate::value::opcode::Type;
use crate::value::term::{Node, Term, Terms};

/// `start + step * k`, in this type.
struct Line {
    start: Term,
    step: i64,
    ty: Type,
}

impl Line {
    fn of(terms: &mut Terms, term: Term, counter: Term) -> Option<Line> {
        let ty = width(terms, term);
        let sum = terms.loosen(term, ty);
        let &(_, step) = terms.parts(sum).scaled_terms().iter().find(|part| part.0 == counter)?;
        Some(Line { start: terms.add_scaled(sum, counter, step.wrapping_neg()), step: ty.signed(step), ty })
    }

    /// Its value for this count.
    fn at(&self, terms: &mut Terms, count: i64) -> Term {
        let count = terms.constant(count as u64);
        let sum = terms.add_scaled(self.start, count, self.step as u64);
        terms.truncate(sum, self.ty)
    }
}

struct Counted<'c> {
    terms: &'c mut Terms,
    counter: Term,
    /// What holds on the way into the loop.
    facts: Facts,
    /// The terms that must not change in the loop, if the result is to hold.
    fixed: Vec<Term>,
}

impl Counted<'_> {
    /// An equality for an order between a limit and a value that steps towards it by 1, and does not start beyond it.
    fn meeting(&mut self, leaves: Term) -> Option<Term> {
        let (order, stays_if_below) = self.terms.polarity(leaves);
        let Node::Operation(opcode @ (ULt | SLt), ty, [a, b, _]) = self.terms.node(order) else { return None };
        let (line, value, mut limit) = [(a, b), (b, a)]
            .into_iter()
            .find_map(|(it, limit)| Some((Line::of(self.terms, it, self.counter)?, it, limit)))?;
        let rises = (value == a) == stays_if_below;
        let is_one_type = if opcode == SLt { ty == line.ty } else { width(self.terms, limit) <= line.ty };
        (is_one_type && line.step == if rises { 1 } else { -1 }).then_some(())?;
        if !stays_if_below {
            // The loop goes on at the limit itself, so it ends one step later, unless that wraps around.
            let number = self.terms.as_constant(limit)?;
            let next = number.wrapping_add(line.step as u64) & line.ty.mask();
            let ordered = if rises { [number, next, 0] } else { [next, number, 0] };
            (opcode.evaluate(line.ty, Type::I1, ordered) == 1).then_some(())?;
            limit = self.terms.constant(next);
        }
        let (earlier, first) = (line.at(self.terms, -1), line.at(self.terms, 0));
        let is_short =
            [(opcode, earlier), (if opcode == SLt { SLe } else { ULe }, first)].into_iter().any(|(order, it)| {
                let [a, b] = if rises { [it, limit] } else { [limit, it] };
                let condition = test(self.terms, order, line.ty, a, b);
                self.facts.imply(self.terms, condition)
            });
        self.fixed.extend([line.start, limit]);
        is_short.then(|| test(self.terms, Eq, line.ty, value, limit))
    }

    /// The plain form of a condition on which the loop is left.
    fn last_trip(&mut self, leaves: Term) -> Option<Term> {
        let leaves = self.meeting(leaves).unwrap_or(leaves);
        let Node::Operation(Eq, _, [difference, Term::ZERO, _]) = self.terms.node(leaves) else { return None };
        let mut line = Line::of(self.terms, difference, self.counter)?;
        self.fixed.push(line.start);
        if line.step > 0 {
            (line.start, line.step) = (self.terms.add_scaled(Term::ZERO, line.start, u64::MAX), -line.step);
        }
        let stride = Some(line.step.unsigned_abs()).filter(|stride| stride.is_power_of_two())?;
        // The value falls to 0 from where it is at the count 0, and so also from one step earlier, unless it is 0 there.
        [1, 0].into_iter().find_map(|ahead| {
            let distance = line.at(self.terms, -ahead);
            self.terms.ones(distance).is_multiple_of(stride).then_some(())?;
            let shift = self.terms.constant(stride.ilog2().into());
            let trips = self.terms.operate(LShr, Type::I64, Type::I64, [distance, shift, Term::ZERO]);
            let trips = self.facts.select(self.terms, trips);
            let is_some = test(self.terms, Ne, Type::I64, trips, Term::ZERO);
            let never_wraps = line.ty == Type::I64 && stride == 1;
            (ahead == 0 || never_wraps || self.facts.imply(self.terms, is_some)).then_some(())?;
            let (trips, ahead) = (self.facts.unsign(self.terms, trips), self.terms.constant(ahead as u64));
            let count = self.terms.add_scaled(self.counter, ahead, 1);
            Some(test(self.terms, Eq, Type::I64, count, trips))
        })
    }
}

struct Search<'f> {
    function: &'f Function,
    scope: &'f Scope,
    incoming: Arena<BlockId, Vec<(BlockId, &'f Edge)>>,
    homes: Arena<Value, BlockId>,
    dominators: Dominators<BlockId>,
    loops: Loops<BlockId>,
    symbolic: Symbolic,
}

impl Search<'_> {
    fn condition(&mut self, value: Value) -> Term {
        let term = self.symbolic.term(value, Type::I1);
        facts::plain(&mut self.symbolic.terms, term)
    }

    /// What holds on an edge, by its own branch and those on the only way to it.
    fn facts(&mut self, edge: (BlockId, BlockId)) -> Facts {
        let earlier =
            |&(to, _): &(BlockId, BlockId)| Some(&self.incoming[to]).filter(|it| it.len() == 1).map(|it| (it[0].0, to));
        let way: Vec<_> = std::iter::successors(Some(edge), earlier).take(self.scope.guards).collect();
        let mut facts = Facts::default();
        for (from, to) in way {
            if let Terminator::Branch(condition, [then, _]) = &self.function.blocks[from].end {
                let condition = self.condition(*condition);
                facts.add(&mut self.symbolic.terms, condition, then.block == to);
            }
        }
        facts
    }

    /// The plain form of a block's condition, if that ends a counted loop.
    fn loop_test(&mut self, id: BlockId, condition: Term, edges: &[Edge; 2]) -> Option<Term> {
        let header = self.loops.header(id)?;
        let exit = edges.iter().position(|edge| self.loops.is_exit(id, edge.block))?;
        let (around, into): (Vec<_>, Vec<_>) =
            self.incoming[header].iter().copied().partition(|edge| self.dominators.dominates(header, edge.0));
        let &[(from, entrance)] = &into[..] else { return None };
        around.iter().all(|edge| self.dominators.dominates(id, edge.0)).then_some(())?;
        let (_, &counter) = self.function.blocks[header].params.iter().enumerate().find(|&(index, &param)| {
            self.function.types[param] == Type::I64
                && self.symbolic.term(entrance.arguments[index], Type::I64) == Term::ZERO
                && around.iter().all(|it| self.symbolic.distance(it.1.arguments[index], param, Type::I64) == Some(1))
        })?;
        let (facts, counter) = (self.facts((from, header)), self.symbolic.term(counter, Type::I64));
        let flip = |terms: &mut Terms, term| match exit {
            0 => term,
            _ => terms.operate(Not, Type::I1, Type::I1, [term, Term::ZERO, Term::ZERO]),
        };
        let leaves = flip(&mut self.symbolic.terms, condition);
        let mut counted = Counted { terms: &mut self.symbolic.terms, counter, facts, fixed: Vec::new() };
        let (leaves, fixed) = (counted.last_trip(leaves)?, counted.fixed);
        let is_outside = |leaf: Value| !self.dominators.dominates(header, self.homes[leaf]);
        let is_fixed =
            |&term: &Term| self.symbolic.leaves(term).is_some_and(|leaves| leaves.into_iter().all(is_outside));
        fixed.iter().all(is_fixed).then(|| flip(&mut self.symbolic.terms, leaves))
    }
}

struct Tests {
    symbolic: Symbolic,
    /// Each block's new condition.
    conditions: Arena<BlockId, Option<Term>>,
    block: BlockId,
}

pub fn compare_counts(function: Function, scope: &Scope) -> Function {
    let graph = function.graph();
    let mut search = Search {
        function: &function,
        scope,
        incoming: function.incoming(),
        homes: function.homes(),
        dominators: graph.dominators(Function::ENTRY),
        loops: graph.loops(Function::ENTRY),
        symbolic: Symbolic::of(&function),
    };
    let conditions = function.blocks.entries().map(|(id, block)| {
        let Terminator::Branch(value, edges) = &block.end else { return None };
        let plain = search.condition(*value);
        let is_new = plain != search.symbolic.term(*value, Type::I1);
        search.loop_test(id, plain, edges).or(is_new.then_some(plain))
    });
    let mut tests = Tests { conditions: conditions.collect(), symbolic: search.symbolic, block: Function::ENTRY };
    run(function, &mut tests)
}

impl Transform for Tests {
    fn enter(&mut self, block: BlockId) {
        self.block = block;
    }

    fn branch(&mut self, builder: &mut Builder, condition: Value) -> Choice {
        let wide = self.conditions[self.block].and_then(|term| self.symbolic.emit(builder, term));
        let condition = wide.map_or(condition, |wide| builder.emit(Op::Pure(Truncate), Type::I1, &[wide]));
        Choice::on(condition, Choice::Edge(true), Choice::Edge(false))
    }
}
