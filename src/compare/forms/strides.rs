//! Gives a loop one counter of its iterations, and computes from it each induction variable: a parameter of the header
//! that changes by a constant step on each iteration.
//!
//! ```text
//! b1(p, n): ... jump b1(p + 8, n - 1)   ->   b1(k): p = p0 + 8 * k; n = n0 - k; ... jump b1(k + 1)
//! ```
//!
//! This is sound by induction: the counter is 0 on each edge into the loop, and each back edge adds 1 to the counter
//! and the step to the parameter.

use rustc_hash::FxHashMap;

use super::limits::Limits;
use super::needless;
use super::symbolic::ValueTerms;
use crate::compare::ir::transform::{Builder, Instruction, Rewrite, Route, Transform, run};
use crate::proof::ir::{BlockId, Function, Op, Value};
use crate::support::dominators::Dominators;
use crate::value::opcode::{Opcode, Type};

/// `start + step * counter`, computed in the type `ty` and then zero-extended.
#[derive(Clone, Copy)]
struct Stride {
    start: Value,
    step: u64,
    ty: Type,
    counter: Value,
}

/// An induction variable: the parameter, its initial value, its step and the type in which it wraps around.
type InductionVariable = (Value, Value, u64, Type);

struct Strides {
    dominators: Dominators<BlockId>,
    /// Each loop's header, and its induction variables.
    loops: Vec<(BlockId, Vec<InductionVariable>)>,
    counters: FxHashMap<BlockId, Value>,
    /// The values to compute from a counter.
    known: FxHashMap<Value, Stride>,
    /// Maps each value that a back edge passes to an induction variable, to that variable.
    advanced: FxHashMap<Value, Value>,
    block: BlockId,
}

/// Returns the first item if all items are equal. `None` if they differ or there are none.
fn common<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|first| items.all(|other| other == *first))
}

pub fn count_trips(function: Function, limits: &Limits) -> Function {
    let (mut symbolic, dominators) = (ValueTerms::of(&function), function.graph().dominators(Function::ENTRY));
    let (mut loops, mut advanced) = (Vec::new(), FxHashMap::default());
    for (header, edges) in function.incoming().entries() {
        let (back_edges, entries): (Vec<_>, Vec<_>) =
            edges.iter().partition(|edge| dominators.dominates(header, edge.0));
        let strided = function.blocks[header].params.iter().enumerate().filter_map(|(index, &param)| {
            let start = common(entries.iter().map(|(_, edge)| edge.arguments[index]))?;
            let (own, nexts) = (function.types[param], || back_edges.iter().map(|(_, edge)| edge.arguments[index]));
            // A 32-bit variable is kept zero-extended in a 64-bit register, so it wraps around at 32 bits.
            let is_narrow =
                own > Type::I32 && nexts().chain([start]).all(|it| symbolic.possible_ones(it, own) <= Type::I32.mask());
            let ty = if is_narrow { Type::I32 } else { own };
            let step = common(nexts().map(|next| symbolic.distance_in(ty, [next, param], own)))??;
            Some((index, (param, start, step, ty)))
        });
        let (indexes, strided): (Vec<_>, Vec<_>) = strided.unzip();
        if strided.len() >= limits.fewest_strides {
            for (index, &(param, ..)) in indexes.into_iter().zip(&strided) {
                advanced.extend(back_edges.iter().map(|(_, edge)| (edge.arguments[index], param)));
            }
            loops.push((header, strided));
        }
    }
    let (counters, known) = Default::default();
    needless::sweep(run(
        function,
        &mut Strides { dominators, loops, counters, known, advanced, block: Function::ENTRY },
    ))
}

fn next(builder: &mut Builder, counter: Value) -> Value {
    let one = builder.emit(Op::Constant(1), Type::I64, &[]);
    builder.emit(Op::Pure(Opcode::Add), Type::I64, &[counter, one])
}

impl Transform for Strides {
    fn start(&mut self, builder: &mut Builder) -> Vec<Value> {
        for (header, strided) in &self.loops {
            let counter = builder.add_parameter(*header, Type::I64);
            self.counters.insert(*header, counter);
            self.known
                .extend(strided.iter().map(|&(param, start, step, ty)| (param, Stride { start, step, ty, counter })));
        }
        Vec::new()
    }

    fn enter(&mut self, block: BlockId) {
        self.block = block;
    }

    fn edge(&mut self, builder: &mut Builder, to: BlockId, arguments: &mut Vec<Value>) -> Route {
        arguments.extend(self.counters.get(&to).map(|&counter| {
            let is_back_edge = self.dominators.dominates(to, self.block);
            if is_back_edge { next(builder, counter) } else { builder.emit(Op::Constant(0), Type::I64, &[]) }
        }));
        Route::Keep
    }

    /// Computes an induction variable's next value from `counter + 1`. A loop that tests at its end then exits with the
    /// same count as a loop that tests at its start.
    fn instruction(&mut self, builder: &mut Builder, old: Instruction) -> Rewrite {
        if let Some(result) = old.result
            && let Some(stride) = self.advanced.get(&result).map(|param| self.known[param])
        {
            self.known.insert(result, Stride { counter: next(builder, stride.counter), ..stride });
        }
        Rewrite::Keep
    }

    /// Recomputes an induction variable at each use, so that only the counter is passed from block to block.
    fn operand(&mut self, builder: &mut Builder, value: Value) -> Value {
        // An inner loop's initial value may be an induction variable of an outer loop.
        let nest: Vec<_> =
            std::iter::successors(self.known.get(&value), |inner| self.known.get(&inner.start)).collect();
        nest.iter().rev().fold(nest.last().map_or(value, |outermost| outermost.start), |start, stride| {
            let [start, counter] = [start, stride.counter].map(|part| builder.resize(part, stride.ty));
            let step = builder.emit(Op::Constant(stride.step), stride.ty, &[]);
            let offset = builder.emit(Op::Pure(Opcode::Mul), stride.ty, &[counter, step]);
            let sum = builder.emit(Op::Pure(Opcode::Add), stride.ty, &[offset, start]);
            builder.resize(sum, builder.ty(value))
        })
    }
}
