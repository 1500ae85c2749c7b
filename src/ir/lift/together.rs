//! Lifts one function to be read, or two to be compared, with all that the user has promised of them.

use super::promises::{Callee, Calls, Promises};
use super::slots::{Slots, passed_on_stack};
use super::{Lifted, Plan, calls, lift};
use crate::arena::Id;
use crate::cfg::{self, Frame, Program, Touch};
use crate::ir::Refusal;
use crate::ir::passes::signature;
use crate::isa::{Flow, Inst};
use crate::signature::Abi;

/// A function, and its file.
pub type Subject<'s, 'a> = (&'s Program<'a>, &'s cfg::Function);

struct Group<'s, 'a, const N: usize> {
    subjects: [Subject<'s, 'a>; N],
    promises: &'s Promises,
    calls: [Calls<'s>; N],
    finds_spent: bool,
}

/// The results are closed. Either all have the form that their own signature gives them, or none has.
///
/// If the first `finds_spent`, its exits say which registers it has spent.
pub fn together<const N: usize>(subjects: [Subject; N], promises: &Promises, finds_spent: bool) -> [Lifted; N] {
    let calls = subjects.map(|(program, function)| promises.calls(program, function));
    let group = Group { subjects, promises, calls, finds_spent };
    let own = promises.own(subjects[0].0, subjects[0].1.extent);
    let lifted = group.lift(own).or_else(|refusal| {
        let mut lifted = group.lift(None)?;
        lifted.iter_mut().for_each(|lifted| lifted.function.refusal = Some(refusal));
        Ok::<_, Refusal>(lifted)
    });
    lifted.expect("only a function's own signature is refused")
}

impl<const N: usize> Group<'_, '_, N> {
    fn callee(&self, side: usize, call: &Inst) -> Option<&Callee<'_>> {
        self.calls[side].get(&(call.origin.index() as u32))
    }

    /// Whether a function calls `memcpy`, and has no other barrier.
    fn only_copies(&self, side: usize) -> bool {
        let insts = self.subjects[side].1.blocks.iter().flat_map(|block| block.all_insts());
        let mut barriers = insts.filter(|inst| calls::is_barrier(inst) && inst.flow != Flow::Return);
        !self.calls[side].is_empty() && barriers.all(|it| self.callee(side, it).is_some_and(|it| it.is_memcpy))
    }

    /// For each call in a private frame: how deep the stack pointer is, and the signature that says what lies there.
    fn stack_signatures(&self, side: usize, frame: &Frame) -> impl Iterator<Item = Option<(u32, &Abi)>> {
        frame.touches.entries().flat_map(move |(block, touches)| {
            touches.iter().filter_map(move |&(index, touch)| {
                let Touch::Call { depth } = touch else { return None };
                let abi =
                    self.callee(side, &self.subjects[side].1.blocks[block].insts[index as usize]).map(|it| it.abi);
                Some(abi.filter(|abi| passed_on_stack(abi, depth).is_some()).map(|abi| (depth, abi)))
            })
        })
    }

    /// Each side's slots. They are cut alike if a call without a signature will have them compared.
    fn slots(&self, frames: &[Option<Frame>; N]) -> Option<Vec<Slots>> {
        let frames = frames.iter().enumerate().filter_map(|(side, frame)| Some((side, frame.as_ref()?)));
        if !self.promises.has_signatures() {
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

    fn lift(&self, own: Option<&Abi>) -> Result<[Lifted; N], Refusal> {
        if own.is_some() && self.subjects.iter().any(|(_, function)| function.has_side_entries) {
            return Err(Refusal::SideEntries);
        }
        // A frame that only `memcpy` gets to see becomes values later, as IR.
        let (mut frames, mut folds, mut is_private) = ([(); N].map(|()| None), [false; N], true);
        for (side, &(program, function)) in self.subjects.iter().enumerate() {
            if is_private {
                let signature = |call: &_| Some(self.callee(side, call)?.abi);
                frames[side] = Frame::private_given(program, function, &signature, frames[0].as_ref());
                folds[side] = frames[side].is_none() && own.and_then(Abi::hidden).is_some() && self.only_copies(side);
                is_private = frames[side].is_some() || folds[side];
            }
        }
        if let [Some(original), Some(other)] = &mut frames[..] {
            other.contents.adopt(&original.contents);
        }
        let slots = is_private.then(|| self.slots(&frames)).flatten();
        let mut lifted: [Lifted; N] = std::array::from_fn(|side| {
            let (program, function) = self.subjects[side];
            let frame = frames[side].as_ref().filter(|frame| N > 1 || !frame.touches.is_empty());
            let plan = Plan {
                frame: frame.zip(slots.as_ref().map(|slots| &slots[side % slots.len()])),
                keeps_frame_pointer: frames.iter().flatten().any(|frame| frame.has_frame_pointer),
                has_side_entries: self.subjects[0].1.has_side_entries,
                side: (N > 1).then_some(side),
                finds_spent: side == 0 && self.finds_spent,
                own,
                shows_copies: folds[side] && slots.is_some(),
                ..Plan::plain(self.promises, &self.calls[side])
            };
            lift(program, function, plan)
        });
        for side in (0..N).filter(|_| self.promises.has_signatures()) {
            let (program, Lifted { function, symbols }) = (self.subjects[side].0, &mut lifted[side]);
            let callees = symbols.iter().map(|&symbol| Some(self.promises.callee(program, symbol?)?.abi)).collect();
            let mut signed = signature::trim_tail_calls(function.clone(), &callees);
            if let Some(abi) = own {
                if folds[side] && slots.is_some() {
                    signed = signature::fold_copies(signed, abi)?;
                }
                signed = signature::return_by_value(signed, abi, slots.is_some())?;
            }
            match crate::ir::passes::normalize(signed, &[]) {
                Some(closed) => *function = closed.function,
                None if own.is_some() => return Err(Refusal::TooLarge),
                None => {}
            }
        }
        Ok(lifted)
    }
}
