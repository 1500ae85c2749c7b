//! A normal form for the exit test of a counted loop: whether the counter equals a loop-invariant trip count.
//!
//! ```text
//! eq (mul k + 1, 8), (mul n, 8)      ->  eq k + 1, n            where 0 < n < 2^61
//! ult (add i, k + 1), n              ->  ne k + 1, (sub n, i)   where i < n
//! ```
//!
//! The counter `k` starts at 0 and rises by 1. If an exit test runs on every iteration, only the first `k` at which it
//! exits matters, and the new test first exits at the same `k`.

use super::facts::{self, KnownConditions, comparison, width};
use super::limits::Limits;
use super::loop_nest::Loops;
use super::symbolic::ValueTerms;
use crate::compare::ir::transform::{Builder, Choice, Transform, run};
use crate::proof::ir::{BlockId, Edge, Function, Op, Terminator, Value};
use crate::support::arena::Arena;
use crate::support::dominators::Dominators;
use crate::value::opcode::Opcode::*;
use crate::value::opcode::Type;
use crate::value::term::{Node, Term, Terms};

/// `start + step * k` in the type `ty`, where `k` is the loop's counter.
struct Affine {
    start: Term,
    step: i64,
    ty: Type,
}

impl Affine {
    fn of(terms: &mut Terms, term: Term, counter: Term) -> Option<Affine> {
        let ty = width(terms, term);
        let sum = terms.strip_high_bit_ops(term, ty);
        let &(_, step) = terms.parts(sum).scaled_terms().iter().find(|part| part.0 == counter)?;
        Some(Affine { start: terms.add_scaled(sum, counter, step.wrapping_neg()), step: ty.signed(step), ty })
    }

    /// The value when the counter is `count`.
    fn at(&self, terms: &mut Terms, count: i64) -> Term {
        let count = terms.constant(count as u64);
        let sum = terms.add_scaled(self.start, count, self.step as u64);
        terms.truncate(sum, self.ty)
    }
}

/// The state for rewriting one exit test of a counted loop.
struct CountedLoop<'c> {
    terms: &'c mut Terms,
    counter: Term,
    /// The conditions that hold on the edge into the loop.
    facts: KnownConditions,
    /// The terms that must be loop-invariant for the new test to be right. The caller checks them.
    invariants: Vec<Term>,
}

impl CountedLoop<'_> {
    /// Turns an exit test that is an inequality into `value == limit`. This needs a value that steps towards the limit
    /// by 1 and is known not to start beyond it, so that it cannot pass the limit without meeting it.
    fn as_equality(&mut self, exit_test: Term) -> Option<Term> {
        let (order, stays_if_below) = self.terms.polarity(exit_test);
        let Node::Operation(opcode @ (ULt | SLt), ty, [a, b, _]) = self.terms.node(order) else { return None };
        let (affine, value, mut limit) = [(a, b), (b, a)]
            .into_iter()
            .find_map(|(it, limit)| Some((Affine::of(self.terms, it, self.counter)?, it, limit)))?;
        let rises = (value == a) == stays_if_below;
        let is_one_type = if opcode == SLt { ty == affine.ty } else { width(self.terms, limit) <= affine.ty };
        if !is_one_type || affine.step != if rises { 1 } else { -1 } {
            return None;
        }
        if !stays_if_below {
            // The loop goes on at the limit itself, so it ends one step later, unless that wraps around.
            let number = self.terms.as_constant(limit)?;
            let next = number.wrapping_add(affine.step as u64) & affine.ty.mask();
            let ordered = if rises { [number, next, 0] } else { [next, number, 0] };
            if opcode.evaluate(affine.ty, Type::I1, ordered) != 1 {
                return None;
            }
            limit = self.terms.constant(next);
        }
        let (earlier, first) = (affine.at(self.terms, -1), affine.at(self.terms, 0));
        let starts_within_limit =
            [(opcode, earlier), (if opcode == SLt { SLe } else { ULe }, first)].into_iter().any(|(order, it)| {
                let [a, b] = if rises { [it, limit] } else { [limit, it] };
                let condition = comparison(self.terms, order, affine.ty, a, b);
                self.facts.imply(self.terms, condition)
            });
        self.invariants.extend([affine.start, limit]);
        starts_within_limit.then(|| comparison(self.terms, Eq, affine.ty, value, limit))
    }

    /// Rewrites the condition on which the loop exits as `k + 1 == trips`, or else as `k == trips`.
    fn as_count_test(&mut self, exit_test: Term) -> Option<Term> {
        let exit_test = self.as_equality(exit_test).unwrap_or(exit_test);
        let Node::Operation(Eq, _, [difference, Term::ZERO, _]) = self.terms.node(exit_test) else { return None };
        let mut affine = Affine::of(self.terms, difference, self.counter)?;
        self.invariants.push(affine.start);
        if affine.step > 0 {
            (affine.start, affine.step) = (self.terms.add_scaled(Term::ZERO, affine.start, u64::MAX), -affine.step);
        }
        let stride = Some(affine.step.unsigned_abs()).filter(|stride| stride.is_power_of_two())?;
        // The difference falls by `stride` on each iteration, so it first reaches 0 after `distance / stride` of them.
        // Measuring `distance` at `k = -1` gives the preferred form, but is wrong if it is 0 there, unless the counter
        // and the difference wrap around together.
        [1, 0].into_iter().find_map(|ahead| {
            let distance = affine.at(self.terms, -ahead);
            if !self.terms.possible_ones(distance).is_multiple_of(stride) {
                return None;
            }
            let shift = self.terms.constant(stride.ilog2().into());
            let trips = self.terms.operate(LShr, Type::I64, Type::I64, [distance, shift, Term::ZERO]);
            let trips = self.facts.resolve_selects(self.terms, trips);
            let is_nonzero = comparison(self.terms, Ne, Type::I64, trips, Term::ZERO);
            let wraps_with_counter = affine.ty == Type::I64 && stride == 1;
            if ahead != 0 && !wraps_with_counter && !self.facts.imply(self.terms, is_nonzero) {
                return None;
            }
            let (trips, ahead) = (self.facts.clear_known_signs(self.terms, trips), self.terms.constant(ahead as u64));
            let count = self.terms.add_scaled(self.counter, ahead, 1);
            Some(comparison(self.terms, Eq, Type::I64, count, trips))
        })
    }
}

struct ExitTestSearch<'f> {
    function: &'f Function,
    limits: &'f Limits,
    incoming: Arena<BlockId, Vec<(BlockId, &'f Edge)>>,
    defining_blocks: Arena<Value, BlockId>,
    dominators: Dominators<BlockId>,
    loops: Loops<BlockId>,
    symbolic: ValueTerms,
}

impl ExitTestSearch<'_> {
    fn condition(&mut self, value: Value) -> Term {
        let term = self.symbolic.term(value, Type::I1);
        facts::simplify_zero_test(&mut self.symbolic.terms, term)
    }

    /// The conditions that hold on an edge, from its own branch and those in the chain of single predecessors before
    /// it.
    fn facts(&mut self, edge: (BlockId, BlockId)) -> KnownConditions {
        let earlier =
            |&(to, _): &(BlockId, BlockId)| Some(&self.incoming[to]).filter(|it| it.len() == 1).map(|it| (it[0].0, to));
        let path: Vec<_> = std::iter::successors(Some(edge), earlier).take(self.limits.guards).collect();
        let mut facts = KnownConditions::default();
        for (from, to) in path {
            if let Terminator::Branch(condition, [then, _]) = &self.function.blocks[from].end {
                let condition = self.condition(*condition);
                facts.add(&mut self.symbolic.terms, condition, then.block == to);
            }
        }
        facts
    }

    /// The normal form of the branch condition of block `id`. `None` unless the branch is an exit test that runs on
    /// every iteration of a counted loop.
    fn loop_test(&mut self, id: BlockId, condition: Term, edges: &[Edge; 2]) -> Option<Term> {
        let header = self.loops.header(id)?;
        let exit = edges.iter().position(|edge| self.loops.is_exit(id, edge.block))?;
        let (back_edges, entries): (Vec<_>, Vec<_>) =
            self.incoming[header].iter().copied().partition(|edge| self.dominators.dominates(header, edge.0));
        let &[(from, entrance)] = &entries[..] else { return None };
        if !back_edges.iter().all(|edge| self.dominators.dominates(id, edge.0)) {
            return None;
        }
        let (_, &counter) = self.function.blocks[header].params.iter().enumerate().find(|&(index, &param)| {
            self.function.types[param] == Type::I64
                && self.symbolic.term(entrance.arguments[index], Type::I64) == Term::ZERO
                && back_edges
                    .iter()
                    .all(|it| self.symbolic.distance(it.1.arguments[index], param, Type::I64) == Some(1))
        })?;
        let (facts, counter) = (self.facts((from, header)), self.symbolic.term(counter, Type::I64));
        let flip = |terms: &mut Terms, term| match exit {
            0 => term,
            _ => terms.operate(Not, Type::I1, Type::I1, [term, Term::ZERO, Term::ZERO]),
        };
        let exit_test = flip(&mut self.symbolic.terms, condition);
        let mut counted = CountedLoop { terms: &mut self.symbolic.terms, counter, facts, invariants: Vec::new() };
        let (exit_test, invariants) = (counted.as_count_test(exit_test)?, counted.invariants);
        let is_outside = |leaf: Value| !self.dominators.dominates(header, self.defining_blocks[leaf]);
        let is_invariant =
            |&term: &Term| self.symbolic.leaves(term).is_some_and(|values| values.into_iter().all(is_outside));
        invariants.iter().all(is_invariant).then(|| flip(&mut self.symbolic.terms, exit_test))
    }
}

struct NewConditions {
    symbolic: ValueTerms,
    /// Each block's new branch condition, or `None` to keep the old one.
    conditions: Arena<BlockId, Option<Term>>,
    block: BlockId,
}

pub fn compare_counts(function: Function, limits: &Limits) -> Function {
    let graph = function.graph();
    let mut search = ExitTestSearch {
        function: &function,
        limits,
        incoming: function.incoming(),
        defining_blocks: function.defining_blocks(),
        dominators: graph.dominators(Function::ENTRY),
        loops: graph.loops(Function::ENTRY),
        symbolic: ValueTerms::of(&function),
    };
    let conditions = function.blocks.entries().map(|(id, block)| {
        let Terminator::Branch(value, edges) = &block.end else { return None };
        let simplified = search.condition(*value);
        let is_new = simplified != search.symbolic.term(*value, Type::I1);
        search.loop_test(id, simplified, edges).or(is_new.then_some(simplified))
    });
    let mut tests =
        NewConditions { conditions: conditions.collect(), symbolic: search.symbolic, block: Function::ENTRY };
    run(function, &mut tests)
}

impl Transform for NewConditions {
    fn enter(&mut self, block: BlockId) {
        self.block = block;
    }

    fn branch(&mut self, builder: &mut Builder, condition: Value) -> Choice {
        let wide = self.conditions[self.block].and_then(|term| self.symbolic.emit(builder, term));
        let condition = wide.map_or(condition, |wide| builder.emit(Op::Pure(Truncate), Type::I1, &[wide]));
        Choice::on(condition, Choice::Edge(true), Choice::Edge(false))
    }
}
