//! Promotes a local to SSA values if the function builds its result there and copies it out with `memcpy`.
//!
//! Only the call of `memcpy` made the frame's address escape. Once the call is expanded to loads and stores, the frame
//! can be promoted.

use rustc_hash::FxHashSet;

use super::cells::{self, MemoryCell, PromotedRegion, emit_with_constant};
use super::common::{require, tidied};
use super::pointer::{FixedAccess, Pointer, on_entry};
use crate::abi::call::Abi;
use crate::abi::refusal::Refusal;
use crate::compare::ir::transform::{Builder, Instruction, Rewrite, Transform, run};
use crate::isa::{Access, Reg};
use crate::proof::ir::{COPY, Exit, Function, Op, Place, Terminator, Value};
use crate::stencil::frame::pieces;
use crate::support::word::Word;
use crate::value::opcode::{Opcode, Type};

/// A frame that needs more cells than this stays in memory, since each cell becomes a parameter of every block.
const MAX_CELLS: usize = 1024;

struct FrameRegion;

impl PromotedRegion for FrameRegion {}

/// Expands each copy to loads and stores of `size` bytes in all.
struct Expansion {
    size: u32,
    word: Type,
    /// Whether every copy so far had exactly that size. If not, the expansion is wrong and must be discarded.
    is_whole: bool,
}

impl Transform for Expansion {
    fn instruction(&mut self, builder: &mut Builder, old: Instruction) -> Rewrite {
        let (true, &[to, from, size]) = (is_copy(old.op), old.operands) else { return Rewrite::Keep };
        self.is_whole &= builder.constant(size) == Some(self.size.into());
        let words = (0..self.size).step_by(self.word.bytes().into());
        let spans = words.map(|start| (start, self.size.min(start + u32::from(self.word.bytes()))));
        for (end, ty) in pieces(spans.collect(), MAX_CELLS).into_iter().flatten() {
            let [to, from] =
                [to, from].map(|it| emit_with_constant(builder, Opcode::Add, it, (end - u32::from(ty.bytes())).into()));
            let loaded = builder.emit(Op::Load(Access::Plain), ty, &[from]);
            builder.effect(Op::Store(Access::Plain), &[to, loaded]);
        }
        Rewrite::Remove
    }
}

fn is_copy(op: &Op) -> bool {
    *op == Op::Event(Word::new(COPY))
}

/// The operands of each copy: destination, source and size.
fn copies(function: &Function) -> impl Iterator<Item = &[Value]> {
    let insts = function.blocks.iter().flat_map(|block| &block.insts);
    insts.filter(|inst| is_copy(&inst.op)).map(|inst| &inst.operands[..])
}

fn stack(function: &Function) -> Pointer<'_> {
    Pointer::new(function, on_entry(function, Reg::stack_pointer(function.arch)))
}

/// The accesses below the stack pointer on entry. Fails unless all are plain, at fixed offsets and within the frame.
fn frame_accesses(function: &Function) -> Result<Vec<FixedAccess>, Refusal> {
    let mut accesses = stack(function).accesses().map_err(|_| Refusal::FrameEscapes)?;
    accesses.retain(|access| access.offset < 0);
    let is_slot = |it: &FixedAccess| it.access == Access::Plain && it.span().end <= 0 && it.offset > i32::MIN.into();
    require(accesses.iter().all(is_slot), Refusal::FrameEscapes).map(|()| accesses)
}

/// Divides the accessed bytes of the frame into cells, sorted by offset, so that each access covers whole cells.
fn cells_of(accesses: &[FixedAccess]) -> Result<Vec<MemoryCell>, Refusal> {
    let spans = accesses.iter().map(|it| (it.span().end.unsigned_abs() as u32, it.offset.unsigned_abs() as u32));
    let slots = pieces(spans.collect(), MAX_CELLS).ok_or(Refusal::TooLarge)?;
    Ok(slots.into_iter().rev().map(|(depth, ty)| (-i64::from(depth), ty)).collect())
}

fn overlaps(access: &FixedAccess, others: &[FixedAccess]) -> bool {
    others.iter().any(|other| access.offset < other.span().end && other.offset < access.span().end)
}

/// Expands the function's copies and promotes its frame, which is private afterwards. The function's only calls must be
/// of `memcpy`, each lifted as an event.
pub fn fold_copies(function: Function, abi: &Abi) -> Result<Function, Refusal> {
    // On i686, the arguments of `memcpy` are passed on the stack. Promote those slots first, to learn the arguments.
    let function = tidied(function);
    let stack_operands: FxHashSet<_> =
        if abi.target.arch == crate::Arch::I686 { copies(&function).flatten().collect() } else { FxHashSet::default() };
    let accesses = frame_accesses(&function)?;
    let argument_loads: Vec<_> =
        accesses.iter().filter(|it| it.result.is_some_and(|it| stack_operands.contains(&it))).copied().collect();
    let argument_slots: Vec<_> = accesses.into_iter().filter(|access| overlaps(access, &argument_loads)).collect();
    let function = cells::promote(function, &argument_slots, &cells_of(&argument_slots)?, &mut FrameRegion);

    let mut frame = stack(&function);
    require(copies(&function).all(|copy| frame.offset(copy[1]).is_some_and(|it| it < 0)), Refusal::PartialCopy)?;
    let size = abi.hidden().map_or(0, |hidden| hidden.size);
    let mut expansion = Expansion { size, word: function.pointer(), is_whole: true };
    let function = tidied(run(function, &mut expansion));
    require(expansion.is_whole, Refusal::PartialCopy)?;

    let (accesses, mut frame) = (frame_accesses(&function)?, stack(&function));
    let restores_stack_pointer = function.blocks.iter().all(|block| match &block.end {
        Terminator::Exit { exit, places, operands, .. } if *exit != Exit::Trap => {
            let mut listed = places.iter().rev().zip(operands.iter().rev());
            let pointer = listed.find(|listed| *listed.0 == Place::Reg(Reg::stack_pointer(function.arch)));
            pointer.is_none_or(|(_, &value)| frame.offset(value) == Some(0))
        }
        _ => true,
    });
    let avoids_argument_slots = !accesses.iter().any(|access| overlaps(access, &argument_slots));
    require(
        restores_stack_pointer && avoids_argument_slots && frame.check_does_not_escape().is_ok(),
        Refusal::FrameEscapes,
    )?;
    Ok(cells::promote(function, &accesses, &cells_of(&accesses)?, &mut FrameRegion))
}
