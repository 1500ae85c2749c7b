//! Promotes a region of memory to SSA values. Nothing but the function's known loads and stores may access the region.

use rustc_hash::FxHashMap;

use super::common::tidied;
use super::pointer::FixedAccess;
use crate::compare::ir::transform::{Builder, Instruction, Rewrite, Transform, run};
use crate::proof::ir::{Exit, Function, Op, Place, UNINITIALIZED, Value};
use crate::support::word::Word;
use crate::value::opcode::{Opcode, Type};

/// A part of the memory that becomes one value: its offset and its type.
pub type MemoryCell = (i64, Type);

/// Describes a promoted region: its contents on entry, and which exits can observe it.
pub trait PromotedRegion {
    /// Emits the value that a cell holds on entry. By default it is uninitialized.
    fn initial_value(&mut self, builder: &mut Builder, (offset, ty): MemoryCell) -> Value {
        uninitialized(builder, offset, ty)
    }

    /// The place under which an exit of this kind lists the cell at `offset`. `None` if the exit cannot observe the
    /// cell.
    fn place(&self, _: Exit, _offset: i64) -> Option<Place> {
        None
    }

    /// A place that exits of this kind no longer list.
    fn unlisted(&self, _: Exit) -> Option<Place> {
        None
    }
}

/// Emits the value of uninitialized memory, `offset` bytes from the stack pointer on entry.
pub fn uninitialized(builder: &mut Builder, offset: i64, ty: Type) -> Value {
    let depth = builder.emit(Op::Constant(offset.wrapping_neg() as u64 & Type::I32.mask()), Type::I32, &[]);
    builder.emit(Op::Apply(Word::new(UNINITIALIZED)), ty, &[depth])
}

/// Emits `opcode value, number`. A shift by 0 is left out.
pub fn emit_with_constant(builder: &mut Builder, opcode: Opcode, value: Value, number: u64) -> Value {
    if number == 0 && matches!(opcode, Opcode::Shl | Opcode::LShr) {
        return value;
    }
    let ty = builder.ty(value);
    let number = builder.emit(Op::Constant(number & ty.mask()), ty, &[]);
    builder.emit(Op::Pure(opcode), ty, &[value, number])
}

/// Extracts a `ty` from `whole`, starting at bit `position`. Bits past the end of `whole` are zero.
pub fn field(builder: &mut Builder, whole: Value, position: u32, ty: Type) -> Value {
    let shifted = emit_with_constant(builder, Opcode::LShr, whole, position.into());
    match ty.cmp(&builder.ty(whole)) {
        std::cmp::Ordering::Less => builder.emit(Op::Pure(Opcode::Truncate), ty, &[shifted]),
        std::cmp::Ordering::Equal => shifted,
        std::cmp::Ordering::Greater => builder.emit(Op::Pure(Opcode::ZeroExtend), ty, &[shifted]),
    }
}

/// The value of `under` after `over` is stored `distance` bytes from its start. `distance` may be negative.
fn overlay(builder: &mut Builder, under: Value, over: Value, distance: i64) -> Value {
    let (ty, bits) = (builder.ty(under), 8 * distance.unsigned_abs() as u32);
    let (down, up) = if distance < 0 { (bits, 0) } else { (0, bits) };
    let part = field(builder, over, down, ty);
    let (placed, mask) =
        (emit_with_constant(builder, Opcode::Shl, part, up.into()), builder.ty(over).mask() >> down << up);
    if mask & ty.mask() == ty.mask() || builder.constant(under) == Some(0) {
        return placed;
    }
    let kept = emit_with_constant(builder, Opcode::And, under, !mask);
    builder.emit(Op::Pure(Opcode::Or), ty, &[kept, placed])
}

struct Promotion<'p> {
    cells: &'p [MemoryCell],
    offsets: FxHashMap<(Value, Type), i64>,
    region: &'p mut dyn PromotedRegion,
}

impl Transform for Promotion<'_> {
    fn start(&mut self, builder: &mut Builder) -> Vec<Value> {
        self.cells.iter().map(|&cell| self.region.initial_value(builder, cell)).collect()
    }

    fn instruction(&mut self, builder: &mut Builder, old: Instruction) -> Rewrite {
        let (Op::Load(_) | Op::Store(_)) = old.op else { return Rewrite::Keep };
        let ty = builder.ty(old.result.unwrap_or_else(|| old.operands[1]));
        let Some(&offset) = self.offsets.get(&(old.operands[0], ty)) else { return Rewrite::Keep };
        let first = self.cells.partition_point(|&(start, ty)| start + i64::from(ty.bytes()) <= offset);
        let cells = first..self.cells.partition_point(|&(start, _)| start < offset + i64::from(ty.bytes()));
        if old.result.is_some() {
            let zero = builder.emit(Op::Constant(0), ty, &[]);
            return Rewrite::Replace(cells.fold(zero, |loaded, cell| {
                let held = builder.carried()[cell];
                overlay(builder, loaded, held, self.cells[cell].0 - offset)
            }));
        }
        for cell in cells {
            let held = builder.carried()[cell];
            builder.carried()[cell] = overlay(builder, held, old.operands[1], offset - self.cells[cell].0);
        }
        Rewrite::Remove
    }

    fn exit(&mut self, builder: &mut Builder, exit: Exit, _: Option<Value>, places: &mut Vec<(Place, Value)>) {
        places.retain(|listed| Some(listed.0) != self.region.unlisted(exit));
        let cells = self.cells.iter().zip(builder.carried());
        places.extend(cells.filter_map(|(&(offset, _), &mut held)| Some((self.region.place(exit, offset)?, held))));
    }
}

/// Replaces `accesses` by operations on one SSA value for each cell. No other access may touch the cells. `cells` must
/// be sorted by offset, and cover every load.
pub fn promote(
    function: Function,
    accesses: &[FixedAccess],
    cells: &[MemoryCell],
    region: &mut dyn PromotedRegion,
) -> Function {
    let offsets = accesses.iter().map(|access| ((access.address, access.ty), access.offset)).collect();
    tidied(run(function, &mut Promotion { cells, offsets, region }))
}
