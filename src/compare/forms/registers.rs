//! Tracks when two `get`s of a register give the same value, and drops the registers that a call or an exit need not
//! list.
//!
//! A *barrier* is a call or an opaque instruction, which may change any register.

use rustc_hash::FxHashMap;

use crate::compare::ir::transform::{Builder, Instruction, Rewrite, Transform, run};
use crate::isa::RegSet;
use crate::proof::ir::{BlockId, Exit, Function, Name, Op, Place, Value};
use crate::support::arena::Arena;

/// A part of the function without barriers, in which every `get` of one register gives the same value. It is named by
/// the block where it starts, and the number of barriers before that point in the block.
pub type Era = (BlockId, usize);

fn is_barrier(op: &Op) -> bool {
    matches!(op, Op::Call(_) | Op::Opaque(..))
}

fn after_barrier(era: Era, block: BlockId) -> Era {
    (block, if era.0 == block { era.1 + 1 } else { 1 })
}

/// The era at the start of each block: the one in which all its predecessors end, or a new one if they differ.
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

/// Tracks the current block and era while a pass walks the function.
pub struct Clock {
    starts: Arena<BlockId, Era>,
    pub block: BlockId,
    pub era: Era,
}

impl Clock {
    /// The era from the entry to the first barrier.
    pub const FIRST: Era = (Function::ENTRY, 0);

    pub fn new(function: &Function) -> Clock {
        Clock { starts: eras(function), block: Function::ENTRY, era: Clock::FIRST }
    }

    pub fn enter(&mut self, block: BlockId) {
        (self.block, self.era) = (block, self.starts[block]);
    }

    /// Moves past an instruction. A barrier starts a new era.
    pub fn advance(&mut self, op: &Op) {
        if is_barrier(op) {
            self.era = after_barrier(self.era, self.block);
        }
    }
}

struct UnchangedPlaces {
    clock: Clock,
    /// For each result of a `get`: the register that it read, and in which era.
    got: FxHashMap<Value, (Place, Era)>,
}

/// Drops a listed place such as `r14 = v0` if `r14` already holds `v0`.
pub fn drop_unchanged_places(function: Function) -> Function {
    let clock = Clock::new(&function);
    run(function, &mut UnchangedPlaces { clock, got: FxHashMap::default() })
}

impl Transform for UnchangedPlaces {
    fn enter(&mut self, block: BlockId) {
        self.clock.enter(block);
    }

    fn places(&mut self, _: &mut Builder, places: &mut Vec<(Place, Value)>) {
        places.retain(|(place, value)| self.got.get(value) != Some(&(*place, self.clock.era)));
    }

    fn exit(&mut self, builder: &mut Builder, _: Exit, _: Option<Value>, places: &mut Vec<(Place, Value)>) {
        self.places(builder, places);
    }

    fn instruction(&mut self, _: &mut Builder, old: Instruction) -> Rewrite {
        if let (&Op::Get(reg), Some(result)) = (old.op, old.result) {
            self.got.insert(result, (Place::Reg(reg), self.clock.era));
        }
        self.clock.advance(old.op);
        Rewrite::Keep
    }
}

struct DeadPlaces<'d> {
    live: RegSet,
    is_onward: &'d dyn Fn(Name) -> bool,
}

/// Drops the registers that are not in `live` from each exit to the continuation, and from each jump to a symbol for
/// which `is_onward` is true.
pub fn drop_dead_places(function: Function, live: RegSet, is_onward: &dyn Fn(Name) -> bool) -> Function {
    run(function, &mut DeadPlaces { live, is_onward })
}

impl Transform for DeadPlaces<'_> {
    fn exit(&mut self, builder: &mut Builder, exit: Exit, target: Option<Value>, places: &mut Vec<(Place, Value)>) {
        let target = target.and_then(|target| builder.definition(target));
        if exit == Exit::Continue || matches!(target, Some((&Op::Address(name), _)) if (self.is_onward)(name)) {
            places.retain(|&(place, _)| !matches!(place, Place::Reg(reg) if !self.live.contains(reg)));
        }
    }
}
