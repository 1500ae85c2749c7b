//! Cuts a private frame into slots, so that each access covers whole slots.

use std::ops::Range;

use super::{Frame, Touch};
use crate::abi::call::Abi;
use crate::value::opcode::Type;

/// A frame with more slot boundaries than this stays in memory, since each slot becomes a parameter of each block.
const MAX_SLOTS: usize = 96;

/// The slots that one or more frames are divided into, so that each access covers whole slots. Holds each slot's depth
/// and type, shallowest first.
pub struct Slots(pub Vec<(u32, Type)>);

/// Divides the bytes that `spans` cover into pieces whose sizes are powers of two, so that each span, a pair of start
/// and end, consists of whole pieces. Returns each piece's end and type in ascending order, or `None` if the spans have
/// more than `limit` distinct boundaries.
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
    /// The slots for the accesses in `frames` and the stack arguments of `calls`, or `None` if there are too many. Each
    /// call is given as the stack pointer's depth and a signature whose stack arguments fit within that depth.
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

    /// The number of slots that lie entirely within the top `depth` bytes of the frame.
    pub fn within(&self, depth: u32) -> usize {
        self.0.partition_point(|slot| slot.0 <= depth)
    }

    /// The indices of the slots that an access of type `ty` at `depth` covers.
    pub fn covering(&self, depth: u32, ty: Type) -> Range<usize> {
        self.within(depth - u32::from(ty.bytes()))..self.within(depth)
    }
}
