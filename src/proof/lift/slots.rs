//! Turns the stack slots of a private frame into SSA values, so that spills and reloads are no effects.

use std::ops::Range;

use super::machine::{Lifter, value};
use crate::abi::call::Abi;
use crate::abi::convention::{red_zone, stack_alignment};
use crate::isa::{self, Machine, Reg};
use crate::proof::ir::{LEFT_BY_CALLEE, Op, Operands, Place, UNINITIALIZED, Value};
use crate::stencil;
use crate::stencil::frame::{Slots, Touch};
use crate::support::arena::Id;
use crate::support::word::Word;
use crate::value::opcode::Type;

/// The least depth of the stack at a call that holds the callee's stack arguments, and is aligned as `depth` is. `None` if
/// the signature does not say what the callee does with the stack, or if `depth` has no room for the arguments.
pub fn passed_on_stack(abi: &Abi, depth: u32) -> Option<u32> {
    if abi.arguments.is_none() || abi.pops {
        return None;
    }
    let spare = depth.checked_sub(abi.stack)?;
    Some(abi.stack + spare % stack_alignment(abi.target))
}

impl<'p> Lifter<'p> {
    pub(super) fn table(&self) -> &'p Slots {
        self.plan.frame.expect("only a private frame has slots").1
    }

    /// The slots that are safe from signal handlers at the start of a block.
    pub(super) fn slots_at(&self, block: stencil::BlockId) -> Range<usize> {
        let Some((frame, slots)) = self.plan.frame else { return 0..0 };
        0..slots.within(frame.depths.get(block.index()).unwrap_or(&0) + red_zone(self.stencil.target()))
    }

    pub(super) fn start_slots(&mut self, block: Option<stencil::BlockId>) {
        self.slots.fill(None);
        let (Some(block), Some((frame, slots))) = (block, self.plan.frame) else { return };
        self.touches = frame.touches.get(block.index()).map_or(&[], Vec::as_slice);
        // No edge leads to the first block, so it has no parameters.
        for slot in if self.function.blocks.is_empty() { 0..0 } else { self.slots_at(block) } {
            let param = self.fresh(slots.0[slot].1);
            self.params.push(param);
            self.slots[slot] = Some(param);
        }
    }

    pub(super) fn next_touch(&mut self) -> Touch {
        self.touches.split_off_first().map_or(Touch::Outside, |&(_, touch)| touch)
    }

    /// After the stack pointer has moved, forgets the slots beyond its red zone, which a signal handler may overwrite.
    pub(super) fn follow_stack_pointer(&mut self) {
        if let Touch::Move { depth } = self.next_touch() {
            let safe = self.table().within(depth + red_zone(self.stencil.target()));
            self.slots[safe..].fill(None);
        }
    }

    pub(super) fn read_slot(&mut self, slot: usize) -> Value {
        self.slots[slot].unwrap_or_else(|| {
            let (depth, ty) = self.table().0[slot];
            let depth = self.emit(Op::Constant(depth.into()), Type::I32, []);
            let stale = self.emit(Op::Apply(Word::new(UNINITIALIZED)), ty, [depth]);
            *self.slots[slot].insert(stale)
        })
    }

    pub(super) fn load_slots(&mut self, depth: u32, ty: Type) -> isa::Value {
        let mut whole = None;
        for slot in self.table().covering(depth, ty).rev() {
            let (part, position) = (self.read_slot(slot), 8 * (depth - self.table().0[slot].0));
            let part = self.handle(part);
            let machine: &mut dyn Machine = self;
            whole = Some(match whole {
                None => machine.resize(part, ty),
                Some(whole) => machine.insert(whole, position, part),
            });
        }
        whole.expect("the slots cover every access")
    }

    pub(super) fn store_slots(&mut self, depth: u32, stored: isa::Value) {
        for slot in self.table().covering(depth, stored.ty) {
            let (slot_depth, ty) = self.table().0[slot];
            self.slots[slot] = Some(value((self as &mut dyn Machine).extract(stored, 8 * (depth - slot_depth), ty)));
        }
    }

    /// Adds the slots that a callee may read to its call's operands. Returns the slots that it may write, besides all
    /// that lie below the stack pointer.
    pub(super) fn bind_slots(
        &mut self,
        abi: Option<&Abi>,
        places: &mut Vec<Place>,
        operands: &mut Operands,
    ) -> Vec<usize> {
        let (Touch::Call { depth }, Some((frame, slots))) = (self.next_touch(), self.plan.frame) else {
            self.slots.fill(None);
            return Vec::new();
        };
        if let Some((abi, least)) = abi.and_then(|abi| Some((abi, passed_on_stack(abi, depth)?))) {
            self.bind_arguments(abi, [depth, least], places, operands);
            return Vec::new();
        }
        let mut exposed = Vec::new();
        for slot in (0..slots.within(depth)).rev() {
            let (depth, ty) = slots.0[slot];
            let content = frame.contents.at(depth, ty.bytes().into());
            if let Some(value) = self.slots[slot]
                && (self.plan.side == Some(1) || content.callee_may_read())
            {
                places.push(Place::Stack(depth));
                operands.push(value);
            }
            if content.callee_may_write() && self.slots[slot].is_some() {
                exposed.push(slot);
            }
        }
        self.slots[slots.within(depth)..].fill(None);
        exposed
    }

    /// Gives each slot an unknown value that the latest callee may have left there. The value depends on the slot's depth and
    /// on a register that the call has just written, so it differs from slot to slot and from call to call.
    pub(super) fn overwrite_slots(&mut self, slots: Vec<usize>) {
        for slot in slots {
            let (depth, ty) = self.table().0[slot];
            let place = self.emit(Op::Constant(depth.into()), Type::I32, []);
            let operands = [self.read_slot(slot), place, self.read(Reg::general(0))];
            self.slots[slot] = Some(self.emit(Op::Apply(Word::new(LEFT_BY_CALLEE)), ty, operands));
        }
    }
}
