//! Folds a frame object that `memcpy` copies out whole.
//!
//! The call alone made the frame's address escape. It becomes loads and stores, and then the frame becomes values.

use rustc_hash::FxHashSet;

use super::cells::{self, Cell, Region, with};
use super::common::{require, tidied};
use super::pointer::{Pointer, Reach, on_entry};
use crate::abi::call::Abi;
use crate::abi::refusal::Refusal;
use crate::compare::ir::transform::{Builder, Instruction, Rewrite, Transform, run};
use crate::isa::{Access, Reg};
use crate::proof::ir::{COPY, Exit, Function, Op, Place, Terminator, Value};
use crate::stencil::frame::pieces;
use crate::support::word::Word;
use crate::value::opcode::{Opcode, Type};

/// A frame of more stays in memory.
const MAX_CELLS: usize = 1024;

struct Frame;

impl Region for Frame {}

struct Expansion {
    size: u32,
    word: Type,
    is_whole: bool,
}

impl Transform for Expansion {
    fn instruction(&mut self, builder: &mut Builder, old: Instruction) -> Rewrite {
        let (true, &[to, from, size]) = (is_copy(old.op), old.operands) else { return Rewrite::Keep };
        self.is_whole &= builder.constant(size) == Some(self.size.into());
        let words = (0..self.size).step_by(self.word.bytes().into());
        let spans = words.map(|start| (start, self.size.min(start + u32::from(self.word.bytes()))));
        for (end, ty) in pieces(spans.collect(), MAX_CELLS).into_iter().flatten() {
            let [to, from] = [to, from].map(|it| with(builder, Opcode::Add, it, (end - u32::from(ty.bytes())).into()));
            let loaded = builder.emit(Op::Load(Access::Plain), ty, &[from]);
            builder.effect(Op::Store(Access::Plain), &[to, loaded]);
        }
        Rewrite::Remove
    }
}

fn is_copy(op: &Op) -> bool {
    *op == Op::Event(Word::new(COPY))
}

/// The operands of each copy: where to, where from, and how much.
fn copies(function: &Function) -> impl Iterator<Item = &[Value]> {
    let insts = function.blocks.iter().flat_map(|block| &block.insts);
    insts.filter(|inst| is_copy(&inst.op)).map(|inst| &inst.operands[..])
}

fn stack(function: &Function) -> Pointer<'_> {
    Pointer::new(function, on_entry(function, Reg::stack_pointer(function.arch)))
}

fn frame_accesses(function: &Function) -> Result<Vec<Reach>, Refusal> {
    let mut accesses = stack(function).accesses().map_err(|_| Refusal::FrameEscapes)?;
    accesses.retain(|access| access.offset < 0);
    let is_slot = |it: &Reach| it.access == Access::Plain && it.span().end <= 0 && it.offset > i32::MIN.into();
    require(accesses.iter().all(is_slot), Refusal::FrameEscapes).map(|()| accesses)
}

fn cells_of(accesses: &[Reach]) -> Result<Vec<Cell>, Refusal> {
    let spans = accesses.iter().map(|it| (it.span().end.unsigned_abs() as u32, it.offset.unsigned_abs() as u32));
    let slots = pieces(spans.collect(), MAX_CELLS).ok_or(Refusal::TooLarge)?;
    Ok(slots.into_iter().rev().map(|(depth, ty)| (-i64::from(depth), ty)).collect())
}

fn overlaps(access: &Reach, others: &[Reach]) -> bool {
    others.iter().any(|other| access.offset < other.span().end && other.offset < access.span().end)
}

/// The function's only calls are copies, each lifted as an event. Its frame is private afterwards.
pub fn fold_copies(function: Function, abi: &Abi) -> Result<Function, Refusal> {
    // On i686, what a copy is given goes through the stack. Those slots become values first.
    let function = tidied(function);
    let given: FxHashSet<_> = copies(&function).flatten().filter(|_| abi.target.arch == crate::Arch::I686).collect();
    let accesses = frame_accesses(&function)?;
    let passed: Vec<_> =
        accesses.iter().filter(|it| it.result.is_some_and(|it| given.contains(&it))).copied().collect();
    let early: Vec<_> = accesses.into_iter().filter(|access| overlaps(access, &passed)).collect();
    let function = cells::promote(function, &early, &cells_of(&early)?, &mut Frame);

    let mut frame = stack(&function);
    require(copies(&function).all(|copy| frame.offset(copy[1]).is_some_and(|it| it < 0)), Refusal::PartialCopy)?;
    let size = abi.hidden().map_or(0, |hidden| hidden.size);
    let mut expansion = Expansion { size, word: function.pointer(), is_whole: true };
    let function = tidied(run(function, &mut expansion));
    require(expansion.is_whole, Refusal::PartialCopy)?;

    let (accesses, mut frame) = (frame_accesses(&function)?, stack(&function));
    let is_taken_down = function.blocks.iter().all(|block| match &block.end {
        Terminator::Exit { exit, places, operands, .. } if *exit != Exit::Trap => {
            let mut listed = places.iter().rev().zip(operands.iter().rev());
            let pointer = listed.find(|listed| *listed.0 == Place::Reg(Reg::stack_pointer(function.arch)));
            pointer.is_none_or(|(_, &value)| frame.offset(value) == Some(0))
        }
        _ => true,
    });
    let is_in_cold_section = !accesses.iter().any(|access| overlaps(access, &early));
    require(is_taken_down && is_in_cold_section && frame.check_is_contained().is_ok(), Refusal::FrameEscapes)?;
    Ok(cells::promote(function, &accesses, &cells_of(&accesses)?, &mut Frame))
}
