//! Gives a loop one counter of its trips, and computes from it each parameter that moves by a constant on each trip.
//!
//! ```text
//! b1(p, n): ... jump b1(p + 8, n - 1)   ->   b1(k): p = p0 + 8 * k; n = n0 - k; ... jump b1(k + 1)
//! ```
//!
//! By induction: the counter is 0 on each way into the loop, and each way around adds 1 to it and the step to the parameter.

use rustc_hash::FxHashMap;

use super::symbolic::Symbolic;
use super::{needless, run};
use crate::ir::transform::{Builder, Instruction, Rewrite, Transform};
use crate::ir::{BlockId, Function, Inst, Op, Opcode, Type, Value};

/// `start + step * counter`
#[derive(Clone, Copy)]
struct Stride {
    start: Value,
    step: u64,
    counter: Value,
}

#[derive(Default)]
struct Strides {
    known: FxHashMap<Value, Stride>,
    /// The values that such parameters get on the next trip, each with its parameter.
    advanced: FxHashMap<Value, Value>,
}

/// The one item that all are.
fn common<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|first| items.all(|other| other == *first))
}

pub fn count_trips(mut function: Function) -> Function {
    let (mut symbolic, dominators) = (Symbolic::of(&function), function.graph().dominators(Function::ENTRY));
    let (mut loops, mut strides) = (Vec::new(), Strides::default());
    for (header, edges) in function.incoming().entries() {
        let (around, into): (Vec<_>, Vec<_>) = edges.iter().partition(|edge| dominators.dominates(header, edge.0));
        let strided = function.blocks[header].params.iter().enumerate().filter_map(|(index, &param)| {
            let start = common(into.iter().map(|(_, edge)| edge.arguments[index]))?;
            let steps =
                around.iter().map(|(_, edge)| symbolic.distance(edge.arguments[index], param, function.types[param]));
            let step = common(steps)??;
            strides.advanced.extend(around.iter().map(|(_, edge)| (edge.arguments[index], param)));
            Some((param, start, step))
        });
        let strided: Vec<_> = strided.collect();
        if !strided.is_empty() {
            let mut sources: Vec<_> = edges.iter().map(|edge| edge.0).collect();
            sources.dedup();
            loops.push((header, sources, strided));
        }
    }
    for (header, sources, strided) in loops {
        let counter = function.types.push(Type::I64);
        function.blocks[header].params.push(counter);
        for source in sources {
            let is_around = dominators.dominates(header, source);
            let mut count = append(&mut function, source, Op::Constant(is_around.into()), &[]);
            if is_around {
                count = append(&mut function, source, Op::Pure(Opcode::Add), &[counter, count]);
            }
            let edges = function.blocks[source].end.parts_mut().1.iter_mut();
            edges.filter(|edge| edge.block == header).for_each(|edge| edge.arguments.push(count));
        }
        strides.known.extend(strided.into_iter().map(|(param, start, step)| (param, Stride { start, step, counter })));
    }
    needless::sweep(run(function, &mut strides))
}

fn append(function: &mut Function, block: BlockId, op: Op, operands: &[Value]) -> Value {
    let (result, block) = (function.types.push(Type::I64), &mut function.blocks[block]);
    let operands = operands.iter().copied().collect();
    block.insts.push(Inst { op, result: Some(result), operands, origin: block.origin });
    result
}

impl Transform for Strides {
    /// A loop that tests at its end then leaves with the same count as one that tests at its start.
    fn instruction(&mut self, builder: &mut Builder, old: Instruction) -> Rewrite {
        if let Some(result) = old.result
            && let Some(stride) = self.advanced.get(&result).map(|param| self.known[param])
        {
            let one = builder.emit(Op::Constant(1), Type::I64, &[]);
            let counter = builder.emit(Op::Pure(Opcode::Add), Type::I64, &[stride.counter, one]);
            self.known.insert(result, Stride { counter, ..stride });
        }
        Rewrite::Keep
    }

    /// It is computed anew at each use, so that only the counter passes from block to block.
    fn operand(&mut self, builder: &mut Builder, value: Value) -> Value {
        let (ty, mut sum) = (builder.ty(value), None);
        let mut add = |builder: &mut Builder, part| {
            *sum.insert(sum.map_or(part, |sum| builder.emit(Op::Pure(Opcode::Add), ty, &[sum, part])))
        };
        // An inner loop may start from an outer one's stride.
        let mut rest = value;
        while let Some(&Stride { start, step, mut counter }) = self.known.get(&rest) {
            if ty != Type::I64 {
                counter = builder.emit(Op::Pure(Opcode::Truncate), ty, &[counter]);
            }
            let step = builder.emit(Op::Constant(step), ty, &[]);
            let way = builder.emit(Op::Pure(Opcode::Mul), ty, &[counter, step]);
            add(builder, way);
            rest = start;
        }
        add(builder, rest)
    }
}
