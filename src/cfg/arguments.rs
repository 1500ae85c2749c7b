//! Finds the slots of a private frame that each call may take as arguments.
//!
//! A callee owns its arguments on the stack and may overwrite them, so no compiler reads one back. A store that is read
//! back after a call is thus a spill. And arguments lie next to the stack pointer, so none is above a spill.

use super::{BlockId, Function, Touch};
use crate::arena::Arena;
use crate::graph::Graph;

const GRANULE: u32 = 4;

/// Parts of the frame's top, four bytes to a bit. What lies deeper counts as an argument.
type Granules = u128;

/// The granules that lie wholly within `depth` bytes.
fn within(depth: u32) -> Granules {
    Granules::MAX.checked_shl(depth / GRANULE).map_or(Granules::MAX, |deeper| !deeper)
}

fn touched(depth: u32, bytes: u32) -> Granules {
    within(depth.next_multiple_of(GRANULE)) & !within(depth - bytes)
}

fn covered(depth: u32, bytes: u32) -> Granules {
    within(depth) & !within((depth - bytes).next_multiple_of(GRANULE))
}

/// What one call may take from the stack.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arguments {
    stack_depth: u32,
    passed: Granules,
    /// What the caller loads or pops afterwards.
    needed: Granules,
}

impl Arguments {
    /// Whether the callee may read these bytes, which start `depth` into the frame.
    pub fn may_read(self, depth: u32, bytes: u32) -> bool {
        depth <= self.stack_depth && (depth > Granules::BITS * GRANULE || self.passed & touched(depth, bytes) != 0)
    }

    /// Whether the callee may change them, as far as the caller can tell.
    pub fn may_write(self, depth: u32, bytes: u32) -> bool {
        depth <= self.stack_depth && self.passed & !self.needed & touched(depth, bytes) != 0
    }
}

/// What is read later, before a store replaces it.
#[derive(Clone, Copy, Default, PartialEq)]
struct Later {
    needed: Granules,
    /// Not by `pop`, which also takes arguments off the stack.
    loaded: Granules,
    /// Loaded, with a call in between.
    spilled: Granules,
}

impl Later {
    fn before(self, touch: Touch) -> Later {
        let Later { needed, loaded, spilled } = self;
        match touch {
            Touch::Slot { depth, ty, is_load: true, is_pop } => {
                let part = touched(depth, ty.bytes().into());
                Later { needed: needed | part, loaded: if is_pop { loaded } else { loaded | part }, spilled }
            }
            Touch::Slot { depth, ty, .. } => {
                let rest = !touched(depth, ty.bytes().into());
                Later {
                    needed: needed & !covered(depth, ty.bytes().into()),
                    loaded: loaded & rest,
                    spilled: spilled & rest,
                }
            }
            Touch::Call { .. } => Later { spilled: loaded, ..self },
            Touch::Outside | Touch::Move { .. } => self,
        }
    }
}

/// Numbers the calls among `touches`, and returns each one's arguments.
pub(super) fn of(graph: &Graph<BlockId>, touches: &mut Arena<BlockId, Vec<(u32, Touch)>>) -> Vec<Arguments> {
    let mut calls = Vec::new();
    for (_, touch) in touches.iter_mut().flatten() {
        if let Touch::Call { depth, number } = touch {
            *number = calls.len() as u32;
            calls.push(Arguments { stack_depth: *depth, ..Arguments::default() });
        }
    }
    if calls.is_empty() {
        return calls;
    }
    let order = graph.postorder([Function::ENTRY]);
    let mut at_start = Arena::filled(Later::default(), touches.len());
    let at_end = |at_start: &Arena<BlockId, Later>, id| {
        graph.successors(id).iter().map(|&next| at_start[next]).fold(Later::default(), |a, b| Later {
            needed: a.needed | b.needed,
            loaded: a.loaded | b.loaded,
            spilled: a.spilled | b.spilled,
        })
    };
    graph.reversed().propagate(order.iter().copied(), |id| {
        let later = touches[id].iter().rev().fold(at_end(&at_start, id), |later, &(_, touch)| later.before(touch));
        std::mem::replace(&mut at_start[id], later) != later
    });
    // For each block: what may have been stored for a call, when it starts.
    let mut prepared = Arena::<BlockId, Granules>::filled(0, touches.len());
    let mut futures = Vec::new();
    graph.propagate(order.into_iter().rev(), |id| {
        let mut later = at_end(&at_start, id);
        futures.extend(touches[id].iter().rev().map(|&(_, touch)| {
            let earlier = later.before(touch);
            std::mem::replace(&mut later, earlier)
        }));
        let mut stored = prepared[id];
        for (&(_, touch), later) in touches[id].iter().zip(futures.drain(..).rev()) {
            match touch {
                Touch::Slot { depth, ty, is_load: false, .. } => {
                    let bytes = ty.bytes().into();
                    stored = stored & !covered(depth, bytes) | touched(depth, bytes) & !later.spilled;
                }
                Touch::Call { depth, number } => {
                    let spills = later.loaded & within(depth);
                    stored &= within(depth.next_multiple_of(GRANULE));
                    let passed = stored & !within((Granules::BITS - spills.leading_zeros()) * GRANULE);
                    calls[number as usize] = Arguments { stack_depth: depth, passed, needed: later.needed };
                }
                _ => {}
            }
        }
        let grown = graph.successors(id).iter().filter(|&&next| {
            let old = prepared[next];
            prepared[next] |= stored;
            prepared[next] != old
        });
        grown.count() > 0
    });
    calls
}
