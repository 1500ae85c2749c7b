//! Makes lifted IR readable: flags become comparisons, and needless parameters, repeats and dead values go.

use rustc_hash::FxHashMap;

use super::{BlockId, Edge, Function, Inst, Op, Opcode, Place, Terminator, Type, Value};
use crate::arena::Arena;
use crate::graph::{Dominators, Graph};

pub fn tidy(function: &mut Function) {
    let mut replacements = forward_params(function);
    let eras = eras(function);
    simplify(function, &eras, &mut replacements);
    drop_unchanged_places(function, &eras);
    sweep(function);
}

/// A time in which each `get` of a register gives one value. It starts in this block, after this many barriers.
type Era = (BlockId, usize);

fn is_barrier(op: &Op) -> bool {
    matches!(op, Op::Call(_) | Op::Opaque(..))
}

fn after_barrier(era: Era, block: BlockId) -> Era {
    (block, if era.0 == block { era.1 + 1 } else { 1 })
}

/// The era at the start of each block: its predecessors' if they agree, and else its own.
fn eras(function: &Function) -> Arena<BlockId, Era> {
    let graph = function.graph();
    let predecessors = graph.reversed();
    let mut starts: Arena<BlockId, Option<Era>> = Arena::filled(None, function.blocks.len());
    let mut ends = starts.clone();
    graph.propagate(graph.postorder([Function::ENTRY]).into_iter().rev(), |id| {
        let mut arriving = predecessors.successors(id).iter().filter_map(|&from| ends[from]);
        let shared = arriving.next().filter(|&first| arriving.all(|other| other == first));
        let start = shared.filter(|era| era.0 != id && starts[id] != Some((id, 0))).unwrap_or((id, 0));
        let barriers = function.blocks[id].insts.iter().filter(|inst| is_barrier(&inst.op));
        ends[id] = Some(barriers.fold(start, |era, _| after_barrier(era, id)));
        starts[id].replace(start) != Some(start)
    });
    starts.entries().map(|(id, start)| start.unwrap_or((id, 0))).collect()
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
    /// The latest value to be computed in each way, and its block.
    computed: FxHashMap<Computation, (Value, BlockId)>,
    dominators: Dominators<BlockId>,
    block: BlockId,
    era: Era,
    insts: Vec<Inst>,
    origin: u32,
}

type Computation = (Op, Type, Vec<Value>, Option<Era>);

fn simplify(function: &mut Function, eras: &Arena<BlockId, Era>, replacements: &mut Arena<Value, Value>) {
    let graph = function.graph();
    let order = graph.postorder([Function::ENTRY]);
    let mut simplifier = Simplifier {
        definitions: Arena::filled(None, function.types.len()),
        types: &mut function.types,
        computed: FxHashMap::default(),
        dominators: graph.dominators(Function::ENTRY),
        block: Function::ENTRY,
        era: eras[Function::ENTRY],
        insts: Vec::new(),
        origin: 0,
    };
    let replace = |replacements: &Arena<Value, Value>, values: &mut [Value]| {
        values.iter_mut().for_each(|value| *value = replacements[replacements[*value]])
    };
    for id in order.into_iter().rev() {
        let block = &mut function.blocks[id];
        (simplifier.block, simplifier.era) = (id, eras[id]);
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
    fn computation(&self, op: &Op, ty: Type, operands: &[Value]) -> Computation {
        (op.clone(), ty, operands.to_vec(), matches!(op, Op::Get(_)).then_some(self.era))
    }

    fn keep(&mut self, inst: Inst) {
        if is_barrier(&inst.op) {
            self.era = after_barrier(self.era, self.block);
        }
        if let Some(result) = inst.result {
            if !inst.op.is_effect() && inst.op != Op::Undefined {
                let computation = self.computation(&inst.op, self.types[result], &inst.operands);
                self.computed.insert(computation, (result, self.block));
            }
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

    /// An earlier or a simpler value that equals the operation's result.
    fn simpler(&mut self, op: &Op, ty: Type, operands: &[Value]) -> Option<Value> {
        let earlier = self.computed.get(&self.computation(op, ty, operands)).copied();
        let available = earlier.filter(|&(_, block)| self.dominators.dominates(block, self.block));
        available.map(|(value, _)| value).or_else(|| self.rewritten(op, ty, operands))
    }

    fn rewritten(&mut self, op: &Op, ty: Type, operands: &[Value]) -> Option<Value> {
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
            // A page plus the offset in it.
            (Add, Some((And, [whole, page])), Some((And, [same, offset])), _) if whole == same => {
                return (self.constant(page)? ^ self.constant(offset)? == ty.mask()).then_some(whole);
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
                let is_difference = self.pure(difference) == Some((Sub, compared)) || [difference, zero] == compared;
                (SLt, is_difference.then_some(compared)?)
            }
            (Or, Some((order @ (ULt | SLt), compared)), Some((Eq, equal)), _) if compared == equal => {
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
fn drop_unchanged_places(function: &mut Function, eras: &Arena<BlockId, Era>) {
    let mut got = Arena::<Value, Option<(Place, Era)>>::filled(None, function.types.len());
    for id in function.graph().postorder([Function::ENTRY]).into_iter().rev() {
        let mut era = eras[id];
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
                    era = after_barrier(era, id);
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
