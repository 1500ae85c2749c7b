//! Promotes the arguments on the stack to SSA values. The function owns their memory, and may overwrite it.
//!
//! Each word is loaded once, on entry. A return discards the words, and a jump lists them for the code that it jumps
//! to.

use super::cells::{self, MemoryCell, PromotedRegion, emit_with_constant, uninitialized};
use super::common::require;
use super::pointer::{Pointer, on_entry};
use crate::abi::call::Abi;
use crate::abi::convention::home_area;
use crate::abi::refusal::Refusal;
use crate::compare::ir::transform::Builder;
use crate::isa::{Access, Reg};
use crate::proof::ir::{Exit, Function, Op, Place, Value};
use crate::value::opcode::Opcode;

struct Arguments<'a> {
    abi: &'a Abi,
    /// The offset of the first argument from the stack pointer on entry.
    start: i64,
    loaded: Vec<Value>,
}

impl Arguments<'_> {
    /// Whether the word at `offset` from the stack pointer on entry holds an argument, and is not padding or the home
    /// area.
    fn holds_argument(&self, offset: i64) -> bool {
        let word = i64::from(self.abi.target.arch.pointer_size());
        self.abi.stack_arguments().any(|(at, _)| i64::from(at) / word == (offset - self.start) / word)
    }
}

impl PromotedRegion for Arguments<'_> {
    fn initial_value(&mut self, builder: &mut Builder, (offset, ty): MemoryCell) -> Value {
        if !self.holds_argument(offset) {
            return uninitialized(builder, offset, ty);
        }
        let stack = builder.emit(Op::Get(Reg::stack_pointer(self.abi.target.arch)), ty, &[]);
        let address = emit_with_constant(builder, Opcode::Add, stack, offset as u64);
        let word = builder.emit(Op::Load(Access::Plain), ty, &[address]);
        self.loaded.push(word);
        word
    }

    fn place(&self, exit: Exit, offset: i64) -> Option<Place> {
        // A word of padding may hold an argument for the jump's target. Windows' home area never does.
        let is_home = offset - self.start < home_area(self.abi.target).into();
        (matches!(exit, Exit::Continue | Exit::Jump) && !is_home)
            .then_some(Place::Argument((offset - self.start) as u32))
    }
}

/// Promotes the arguments on the stack. The frame must be private. Returns the new function, and the values that the
/// words with arguments have on entry, in the order of their addresses.
pub fn promote(function: Function, abi: &Abi) -> Result<(Function, Vec<Value>), Refusal> {
    let (arch, word) = (function.arch, function.pointer());
    let start = if Reg::link(arch).is_some() { 0 } else { word.bytes().into() };
    let end = start + i64::from(abi.stack);
    let mut stack = Pointer::new(&function, on_entry(&function, Reg::stack_pointer(arch)));
    let mut accesses = stack.accesses().map_err(|_| Refusal::FrameEscapes)?;
    accesses.retain(|access| access.span().end > start && access.offset < end);
    let is_within = accesses.iter().all(|it| it.access == Access::Plain && it.offset >= start && it.span().end <= end);
    require(is_within, Refusal::OddArgumentAccess)?;
    let cells: Vec<_> = (start..end).step_by(word.bytes().into()).map(|offset| (offset, word)).collect();
    let mut arguments = Arguments { abi, start, loaded: Vec::new() };
    Ok((cells::promote(function, &accesses, &cells, &mut arguments), arguments.loaded))
}
