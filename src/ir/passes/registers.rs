//! Knows when two reads of one of the processor's registers give one value.

use crate::arena::Arena;
use crate::ir::{BlockId, Function, Op, Operands, Place, Terminator, Value, split_bound};

/// A time in which each `get` of a register gives one value. It starts in this block, after this many barriers.
pub type Era = (BlockId, usize);

pub fn is_barrier(op: &Op) -> bool {
    matches!(op, Op::Call(_) | Op::Opaque(..))
}

pub fn after_barrier(era: Era, block: BlockId) -> Era {
    (block, if era.0 == block { era.1 + 1 } else { 1 })
}

/// The era at the start of each block: its predecessors' if they agree, and else its own.
pub fn eras(function: &Function) -> Arena<BlockId, Era> {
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

/// Drops `r14 = v0` where `v0` is what the processor has in `r14` anyway.
pub fn drop_unchanged_places(function: &mut Function) {
    let eras = eras(function);
    let mut got = Arena::<Value, Option<(Place, Era)>>::filled(None, function.types.len());
    for id in function.reverse_postorder() {
        let mut era = eras[id];
        let prune = |got: &Arena<Value, _>, era, places: &mut Vec<Place>, operands: &mut Operands| {
            let (own, bound) = split_bound(operands, places);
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
