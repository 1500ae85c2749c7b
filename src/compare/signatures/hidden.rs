//! Promotes a result in memory to SSA values, which each return then lists. The *hidden pointer* is the extra argument
//! in which the caller passes the result's address.
//!
//! The caller provides memory that the function cannot reach in any other way. So if the address does not escape, only
//! the caller observes the stores, and only by the values that the fields hold when the function returns.

use super::cells::{self, MemoryCell, PromotedRegion, uninitialized};
use super::common::require;
use super::pointer::Pointer;
use crate::abi::call::Hidden;
use crate::abi::refusal::Refusal;
use crate::compare::ir::transform::Builder;
use crate::isa::Access;
use crate::proof::ir::{Exit, Function, Place, Terminator, Value};

impl PromotedRegion for &Hidden {
    fn initial_value(&mut self, builder: &mut Builder, (_, ty): MemoryCell) -> Value {
        uninitialized(builder, 0, ty)
    }

    fn place(&self, exit: Exit, offset: i64) -> Option<Place> {
        (exit == Exit::Return).then_some(Place::Result(offset as u32))
    }

    fn unlisted(&self, exit: Exit) -> Option<Place> {
        if exit == Exit::Return { self.handed_back.map(Place::Reg) } else { None }
    }
}

/// Promotes the result behind `address`, the hidden pointer's value, which is `None` if the function never reads it.
/// Fails if the function does anything with the pointer but store within the result and return it.
pub fn promote(function: Function, address: Option<Value>, mut result: &Hidden) -> Result<Function, Refusal> {
    let mut pointer = Pointer::new(&function, address);
    pointer.check_does_not_escape()?;
    let stores = pointer.accesses()?;
    for store in &stores {
        require(store.result.is_none(), Refusal::Loaded)?;
        require(store.access == Access::Plain, Refusal::Atomic)?;
        require(store.offset >= 0 && store.span().end <= result.size.into(), Refusal::OutOfBounds)?;
    }
    for block in function.blocks.iter() {
        let Terminator::Exit { exit: Exit::Return, places, operands, .. } = &block.end else { continue };
        require(!stores.is_empty(), Refusal::NeverStored)?;
        if let Some(reg) = result.handed_back {
            let index = places.iter().position(|&place| place == Place::Reg(reg));
            require(index.and_then(|index| pointer.offset(operands[index])) == Some(0), Refusal::NotHandedBack)?;
        }
    }
    let mut later = function.graph().postorder(stores.iter().map(|store| store.block)).into_iter();
    let jumps = |id| matches!(function.blocks[id].end, Terminator::Exit { exit: Exit::Continue | Exit::Jump, .. });
    require(!later.any(jumps), Refusal::StoredWithoutReturn)?;
    let fields: Vec<_> = result.fields.iter().map(|&(offset, ty)| (offset.into(), ty)).collect();
    Ok(cells::promote(function, &stores, &fields, &mut result))
}
