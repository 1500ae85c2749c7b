//! Lifts one function for a person to read, or two for a proof. Two are lifted together, since they must agree on how
//! their frames are cut into slots.

use super::blocks::lift;
use super::plan::{Callee, Calls, Plan};
use super::slots::passed_on_stack;
use super::{Lifted, calls};
use crate::abi::call::Abi;
use crate::isa::{Flow, Inst, RegSet};
use crate::stencil::Stencil;
use crate::stencil::frame::{Frame, Slots, Touch};
use crate::support::arena::Id;

/// What the user has declared of `N` functions and of their callees.
pub struct Declared<'d, const N: usize> {
    /// The registers that a callee without a signature gives back unread.
    pub ignored_by_callees: RegSet,
    pub calls: [&'d Calls<'d>; N],
    /// The functions' own signature.
    pub own: Option<&'d Abi>,
}

struct Group<'s, const N: usize> {
    stencils: [&'s Stencil; N],
    declared: &'s Declared<'s, N>,
}

/// Lifts functions of whose callees nothing is known.
pub fn undeclared<const N: usize>(stencils: [&Stencil; N]) -> [Lifted; N] {
    declared(stencils, &Declared { ignored_by_callees: RegSet::EMPTY, calls: [&Calls::default(); N], own: None })
}

pub fn declared<const N: usize>(stencils: [&Stencil; N], declared: &Declared<N>) -> [Lifted; N] {
    Group { stencils, declared }.lift()
}

/// Lifts a function without looking at its frame, so that each access to the frame stays a load or a store.
#[cfg(feature = "compare")]
pub fn with_frame_in_memory(stencil: &Stencil, ignored_by_callees: RegSet) -> Lifted {
    lift(
        stencil,
        Plan { has_side_entries: stencil.has_side_entries, ..Plan::plain(ignored_by_callees, &Calls::default()) },
    )
}

impl<const N: usize> Group<'_, N> {
    fn callee(&self, side: usize, call: &Inst) -> Option<&Callee<'_>> {
        self.declared.calls[side].get(&(call.origin.index() as u32))
    }

    /// Whether a function calls `memcpy`, and has no other barrier.
    fn only_copies(&self, side: usize) -> bool {
        let insts = self.stencils[side].blocks.iter().flat_map(|block| block.all_insts());
        let mut barriers = insts.filter(|inst| calls::is_barrier(inst) && inst.flow != Flow::Return);
        !self.declared.calls[side].is_empty() && barriers.all(|it| self.callee(side, it).is_some_and(|it| it.is_memcpy))
    }

    /// For each call in a private frame: how deep the stack pointer is, and the signature that says what lies there.
    fn stack_signatures(&self, side: usize, frame: &Frame) -> impl Iterator<Item = Option<(u32, &Abi)>> {
        frame.touches.entries().flat_map(move |(block, touches)| {
            touches.iter().filter_map(move |&(index, touch)| {
                let Touch::Call { depth } = touch else { return None };
                let abi = self.callee(side, &self.stencils[side].blocks[block].insts[index as usize]).map(|it| it.abi);
                Some(abi.filter(|abi| passed_on_stack(abi, depth).is_some()).map(|abi| (depth, abi)))
            })
        })
    }

    /// The slots of each function, or one set for both. A call without a signature compares the frames slot by slot, so both
    /// must then be cut alike. `None` if the frames cannot be cut into slots.
    fn slots(&self, frames: &[Option<Frame>; N]) -> Option<Vec<Slots>> {
        let frames = frames.iter().enumerate().filter_map(|(side, frame)| Some((side, frame.as_ref()?)));
        if self.declared.own.is_none() && self.declared.calls.iter().all(|calls| calls.is_empty()) {
            return Some(vec![Slots::of(frames.map(|(_, frame)| frame), [])?]);
        }
        let calls = |only: Option<usize>| {
            let frames = frames.clone().filter(move |&(side, _)| only.is_none_or(|only| only == side));
            (
                frames.clone().map(|(_, frame)| frame),
                frames.flat_map(|(side, frame)| self.stack_signatures(side, frame)),
            )
        };
        let of = |only| Slots::of(calls(only).0, calls(only).1.flatten());
        if calls(None).1.all(|call| call.is_some()) {
            (0..N).map(Some).map(of).collect()
        } else {
            Some(vec![of(None)?])
        }
    }

    fn lift(&self) -> [Lifted; N] {
        let own = self.declared.own;
        // If only `memcpy` is given a frame's address, `compare::signatures` turns that frame into values after lifting.
        let (mut frames, mut folds, mut is_private) = ([(); N].map(|()| None), [false; N], true);
        for (side, stencil) in self.stencils.into_iter().enumerate() {
            if is_private {
                let signature = |call: &_| Some(self.callee(side, call)?.abi);
                frames[side] = Frame::private_given(stencil, &signature, frames[0].as_ref());
                folds[side] = frames[side].is_none() && own.and_then(Abi::hidden).is_some() && self.only_copies(side);
                is_private = frames[side].is_some() || folds[side];
            }
        }
        if let [Some(original), Some(other)] = &mut frames[..] {
            other.contents.adopt(&original.contents);
        }
        let slots = is_private.then(|| self.slots(&frames)).flatten();
        std::array::from_fn(|side| {
            let stencil = self.stencils[side];
            let frame = frames[side].as_ref().filter(|frame| N > 1 || !frame.touches.is_empty());
            let plan = Plan {
                frame: frame.zip(slots.as_ref().map(|slots| &slots[side % slots.len()])),
                keeps_frame_pointer: frames.iter().flatten().any(|frame| frame.has_frame_pointer),
                has_side_entries: self.stencils[0].has_side_entries,
                side: (N > 1).then_some(side),
                finds_clobbered: N > 1 && side == 0 && !stencil.live.unless_clobbered.is_empty(),
                own,
                shows_copies: folds[side] && slots.is_some(),
                ..Plan::plain(self.declared.ignored_by_callees, self.declared.calls[side])
            };
            Lifted { has_private_frame: slots.is_some(), ..lift(stencil, plan) }
        })
    }
}
