//! Cuts a private frame into slots, so that each access covers whole slots.

use std::ops::Range;

use super::{Frame, Touch};
use crate::abi::call::Abi;
use crate::value::opcode::Type;

/// A frame with more stays in memory, since each slot is a parameter of each block.
const MAX_SLOTS: usize = 96;

/// The pieces that frames are cut into, so that each access covers whole pieces: each one's depth and type, shallowest
/// first.
pub struct Slots(pub Vec<(u32, Type)>);

/// Cuts spans of bytes, each from its start to its end, so that each is whole pieces. Returns each piece's end and type,
/// in order, unless that takes more than `limit` cuts.
pub fn pieces(mut spans: Vec<(u32, u32)>, limit: usize) -> Option<Vec<(u32, Type)>> {
    spans.sort_unstable();
    spans.dedup();
    let mut cuts: Vec<_> = spans.iter().flat_map(|&(start, end)| [start, end]).collect();
    cuts.sort_unstable();
    cuts.dedup();
    if cuts.len() > limit {
        return None;
    }
    let mut pieces = Vec::new();
    for pair in cuts.windows(2).filter(|pair| spans.iter().any(|span| span.0 <= pair[0] && pair[1] <= span.1)) {
        let mut end = pair[0];
        while end < pair[1] {
            let bytes = 1 << (pair[1] - end).ilog2();
            end += u32::from(bytes);
            pieces.push((end, Type::of_bytes(bytes)?));
        }
    }
    Some(pieces)
}

impl Slots {
    /// Each of `calls` is the stack pointer's depth at a call, and a signature that fits there.
    pub fn of<'f>(
        frames: impl Iterator<Item = &'f Frame>,
        calls: impl IntoIterator<Item = (u32, &'f Abi)>,
    ) -> Option<Slots> {
        let touches = frames.flat_map(|frame| frame.touches.iter().flatten());
        let accesses = touches
            .filter_map(|(_, it)| if let Touch::Slot { depth, ty, .. } = *it { Some((depth, ty)) } else { None });
        let arguments =
            calls.into_iter().flat_map(|(depth, abi)| abi.stack_arguments().map(move |it| (depth - it.0, it.1)));
        let spans = accesses.chain(arguments).map(|(depth, ty)| (depth - u32::from(ty.bytes()), depth));
        pieces(spans.collect(), MAX_SLOTS).map(Slots)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// How many slots start at most this deep.
    pub fn within(&self, depth: u32) -> usize {
        self.0.partition_point(|slot| slot.0 <= depth)
    }

    pub fn covering(&self, depth: u32, ty: Type) -> Range<usize> {
        self.within(depth - u32::from(ty.bytes()))..self.within(depth)
    }
}
