//! Makes lifted IR readable: flags become comparisons, and needless parameters and dead values go.

use super::{Edge, Function, Inst, Op, Opcode, Place, Terminator, Type, Value};
use crate::arena::Arena;
use crate::graph::Graph;

pub fn tidy(function: &mut Function) {
    let mut replacements = forward_params(function);
    simplify(function, &mut replacements);
    drop_unchanged_places(function);
    sweep(function);
}

/// Finds the parameters that only ever get one value.
fn forward_params(function: &Function) -> Arena<Value, Value> {
    let graph = function.graph();
    let mut meaning: Arena<Value, Option<Value>> = function.types.ids().map(Some).collect();
    function.blocks.iter().flat_map(|block| &block.params).for_each(|&param| meaning[param] = None);
    let mut incoming = Arena::<_, Vec<&Edge>>::filled(Vec::new(), function.blocks.len());
    function.blocks.iter().flat_map(|block| block.end.edges()).for_each(|edge| incoming[edge.block].push(edge));
    // Optimistic: an argument that is not known yet agrees with any other.
    graph.propagate(graph.postorder([Function::ENTRY]).into_iter().rev(), |id| {
        let mut has_changed = false;
        for (index, &param) in function.blocks[id].params.iter().enumerate() {
            let mut arguments = incoming[id].iter().filter_map(|edge| meaning[edge.arguments[index]]);
            let first = arguments.next();
            let new = if meaning[param] != Some(param) && arguments.all(|other| Some(other) == first) {
                first
            } else {
                Some(param)
            };
            has_changed |= std::mem::replace(&mut meaning[param], new) != new;
        }
        has_changed
    });
    meaning.entries().map(|(value, meaning)| meaning.unwrap_or(value)).collect()
}

struct Simplifier<'f> {
    types: &'f mut Arena<Value, Type>,
    definitions: Arena<Value, Option<(Op, [Value; 2])>>,
    insts: Vec<Inst>,
    origin: u32,
}

fn simplify(function: &mut Function, replacements: &mut Arena<Value, Value>) {
    let order = function.graph().postorder([Function::ENTRY]);
    let definitions = Arena::filled(None, function.types.len());
    let mut simplifier = Simplifier { types: &mut function.types, definitions, insts: Vec::new(), origin: 0 };
    let replace = |replacements: &Arena<Value, Value>, values: &mut [Value]| {
        values.iter_mut().for_each(|value| *value = replacements[replacements[*value]])
    };
    for id in order.into_iter().rev() {
        let block = &mut function.blocks[id];
        for mut inst in std::mem::take(&mut block.insts) {
            replace(replacements, &mut inst.operands);
            simplifier.origin = inst.origin;
            match (
                inst.result,
                inst.result.and_then(|result| simplifier.simpler(&inst.op, simplifier.types[result], &inst.operands)),
            ) {
                (Some(result), Some(simpler)) => replacements[result] = simpler,
                _ => simplifier.keep(inst),
            }
            while replacements.len() < simplifier.types.len() {
                replacements.push(replacements.next_id());
            }
        }
        block.insts = std::mem::take(&mut simplifier.insts);
        let (operands, edges) = block.end.parts_mut();
        replace(replacements, operands);
        edges.iter_mut().for_each(|edge| replace(replacements, &mut edge.arguments));
    }
}

impl Simplifier<'_> {
    fn keep(&mut self, inst: Inst) {
        if let Some(result) = inst.result {
            self.definitions[result] =
                Some((inst.op.clone(), [0, 1].map(|index| inst.operands.get(index).copied().unwrap_or(result))));
        }
        self.insts.push(inst);
    }

    fn make(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        self.simpler(&op, ty, operands).unwrap_or_else(|| {
            let result = self.types.push(ty);
            self.definitions.push(None);
            self.keep(Inst {
                op,
                result: Some(result),
                operands: operands.iter().copied().collect(),
                origin: self.origin,
            });
            result
        })
    }

    fn constant(&self, value: Value) -> Option<u64> {
        let Some((Op::Constant(constant), _)) = self.definitions[value] else { return None };
        Some(constant)
    }

    fn pure(&self, value: Value) -> Option<(Opcode, [Value; 2])> {
        let Some((Op::Pure(opcode), operands)) = self.definitions[value] else { return None };
        Some((opcode, operands))
    }

    fn is_same(&self, a: [Value; 2], b: [Value; 2]) -> bool {
        (0..2).all(|index| {
            a[index] == b[index]
                || self.constant(a[index]).is_some_and(|constant| Some(constant) == self.constant(b[index]))
        })
    }

    /// A simpler value that equals the operation's result.
    fn simpler(&mut self, op: &Op, ty: Type, operands: &[Value]) -> Option<Value> {
        use Opcode::*;
        let (&a, &b) = (operands.first()?, operands.last()?);
        let &Op::Pure(opcode) = op else {
            let Some((Op::Slot, [held, _])) = self.definitions[a] else { return None };
            return (matches!(op, Op::Load(_)) && ty == self.types[a]).then_some(held);
        };
        if let Some(constants) = operands.iter().map(|&operand| self.constant(operand)).collect::<Option<Vec<_>>>() {
            let value = opcode.evaluate(
                self.types[b],
                ty,
                std::array::from_fn(|index| constants.get(index).copied().unwrap_or(0)),
            );
            return Some(self.make(Op::Constant(value), ty, &[]));
        }
        let (opcode, operands) = match (opcode, self.pure(a), self.pure(b), self.constant(b)) {
            (Add | Sub | Or | Xor, _, _, Some(0)) | (Not, Some((Not, _)), ..) => {
                return Some(if opcode == Not { self.pure(a)?.1[0] } else { a });
            }
            (And | Or, ..) if a == b => return Some(a),
            (Add | Or, ..) if self.constant(a) == Some(0) => return Some(b),
            (Add | Sub, Some((inner @ (Add | Sub), [base, first])), _, Some(second)) => {
                let signed = |opcode, constant: u64| if opcode == Sub { constant.wrapping_neg() } else { constant };
                let sum = signed(inner, self.constant(first)?).wrapping_add(signed(opcode, second));
                (Add, [base, self.make(Op::Constant(sum & ty.mask()), ty, &[])])
            }
            (Eq, Some((Sub, compared)), _, Some(0)) => (Eq, compared),
            (Not, Some((Eq, compared)), ..) => (Ne, compared),
            (Not, Some((Ne, compared)), ..) => (Eq, compared),
            (Not, Some((order @ (ULt | ULe | SLt | SLe), [x, y])), ..) => {
                let opposite =
                    [(ULt, ULe), (ULe, ULt), (SLt, SLe), (SLe, SLt)].into_iter().find(|pair| pair.0 == order)?.1;
                (opposite, [y, x])
            }
            // The sign flag differs from the overflow flag.
            (Xor, Some((SLt, [difference, zero])), Some((SubOverflows, compared)), _)
                if self.constant(zero) == Some(0) =>
            {
                let is_difference =
                    self.pure(difference) == Some((Sub, compared)) || self.is_same([difference, zero], compared);
                (SLt, is_difference.then_some(compared)?)
            }
            (Or, Some((order @ (ULt | SLt), compared)), Some((Eq, equal)), _) if self.is_same(compared, equal) => {
                (if order == ULt { ULe } else { SLe }, compared)
            }
            (Truncate, Some((Truncate, [wide, _])), ..) => return Some(self.make(Op::Pure(Truncate), ty, &[wide])),
            (ZeroExtend | Truncate, Some((ZeroExtend, [narrow, _])), ..) if self.types[narrow] == ty => {
                return Some(narrow);
            }
            (ZeroExtend | Truncate, Some((ZeroExtend, [narrow, _])), ..) => {
                return Some(self.make(
                    Op::Pure(if self.types[narrow] < ty { ZeroExtend } else { Truncate }),
                    ty,
                    &[narrow],
                ));
            }
            // The low part of a register that was written in part.
            (Truncate, Some((Or, [kept, part])), ..) => {
                let is_hidden = matches!(self.pure(kept)?, (And, [_, mask]) if self.constant(mask)? & ty.mask() == 0);
                return is_hidden.then(|| self.make(Op::Pure(Truncate), ty, &[part]));
            }
            _ => return None,
        };
        Some(self.make(Op::Pure(opcode), ty, &operands))
    }
}

/// Drops `r14 = v0` where `v0` is what the processor has in `r14` anyway.
fn drop_unchanged_places(function: &mut Function) {
    let is_barrier = |inst: &Inst| matches!(inst.op, Op::Call(_) | Op::Opaque(..));
    let graph = function.graph();
    let mut may_follow_barrier = Arena::filled(false, function.blocks.len());
    let with_barriers = function.blocks.ids().filter(|&id| function.blocks[id].insts.iter().any(is_barrier));
    graph
        .postorder(with_barriers.flat_map(|id| graph.successors(id)).copied())
        .into_iter()
        .for_each(|id| may_follow_barrier[id] = true);
    // Each `get`, and its era: 0 before any barrier, or else a number for its stretch of its block.
    let mut got = Arena::<Value, Option<(Place, usize)>>::filled(None, function.types.len());
    let mut eras = 1..;
    for id in graph.postorder([Function::ENTRY]).into_iter().rev() {
        let mut era = if may_follow_barrier[id] { eras.next().unwrap_or_default() } else { 0 };
        let prune = |got: &Arena<Value, _>, era, places: &mut Vec<Place>, operands: &mut super::Operands| {
            let (own, bound) = super::split_bound(operands, places);
            let (kept, values): (Vec<_>, Vec<_>) =
                places.iter().zip(bound).filter(|&(&place, &value)| got[value] != Some((place, era))).unzip();
            (*operands, *places) = (own.iter().copied().chain(values).collect(), kept);
        };
        let block = &mut function.blocks[id];
        for inst in &mut block.insts {
            match (&mut inst.op, inst.result) {
                (Op::Get(reg), Some(result)) => got[result] = Some((Place::Reg(*reg), era)),
                (Op::Call(places) | Op::Opaque(_, places), _) => {
                    prune(&got, era, places, &mut inst.operands);
                    era = eras.next().unwrap_or_default();
                }
                _ => {}
            }
        }
        if let Terminator::Exit { places, operands, .. } = &mut block.end {
            prune(&got, era, places, operands);
        }
    }
}

/// Removes the values that no effect and no terminator needs.
fn sweep(function: &mut Function) {
    let mut needs = Arena::<Value, Vec<Value>>::filled(Vec::new(), function.types.len());
    let mut roots = Vec::new();
    for block in function.blocks.iter() {
        for inst in &block.insts {
            inst.result
                .filter(|_| !inst.op.is_effect())
                .map_or(&mut roots, |result| &mut needs[result])
                .extend(inst.operands.iter());
        }
        roots.extend(block.end.operands());
        for edge in block.end.edges() {
            function.blocks[edge.block]
                .params
                .iter()
                .zip(edge.arguments.iter())
                .for_each(|(&param, &argument)| needs[param].push(argument));
        }
    }
    let mut is_needed = Arena::<Value, bool>::filled(false, needs.len());
    Graph::new(needs.len(), |value, all| all.extend(&needs[value]))
        .postorder(roots)
        .into_iter()
        .for_each(|value| is_needed[value] = true);
    let params: Arena<_, _> = function.blocks.iter().map(|block| block.params.clone()).collect();
    for block in function.blocks.iter_mut() {
        block.params.retain(|&param| is_needed[param]);
        block.insts.retain(|inst| inst.op.is_effect() || inst.result.is_some_and(|result| is_needed[result]));
        for edge in block.end.parts_mut().1 {
            edge.arguments = edge
                .arguments
                .iter()
                .zip(&params[edge.block])
                .filter(|&(_, &param)| is_needed[param])
                .map(|(&argument, _)| argument)
                .collect();
        }
    }
}
