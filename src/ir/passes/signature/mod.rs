//! The passes that need a signature. They keep what a caller that follows it can see, and no more.
//!
//! ```text
//! v0: i64 = get rdi                       ; f: {i64, i64, i64}()
//! store v0, 1
//! v1: i64 = add v0, 8               =>    exit return [result.0 = 1, result.8 = 2, result.16 = ...]
//! store v1, 2
//! exit return [rax = v0, rcx = v1]
//! ```

mod arguments;
mod cells;
mod copies;
mod exits;
mod fields;
mod hidden;
mod pointer;
#[cfg(test)]
pub mod tests;

use std::fmt;

pub use copies::fold_copies;
pub use exits::trim_tail_calls;

use super::rewrite::rewrite;
use super::tidy;
use crate::ir::{Function, Name, Op, Value};
use crate::signature::{Abi, Home};

/// Why a function was not given the form that its signature asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// It can be entered at another label.
    SideEntries,
    /// The result's address is on the stack or the result is copied from there, and the frame is not private.
    FrameEscapes,
    /// An access is atomic, or lies only in part within the arguments on the stack.
    OddArgumentAccess,
    /// `memcpy` copies something other than a frame object of the result's size.
    PartialCopy,
    /// Nothing is stored through the result's address.
    NeverStored,
    /// Something is loaded through it.
    Loaded,
    /// A store through it is atomic.
    Atomic,
    /// A store through it is not within the result.
    OutOfBounds,
    /// An access is at no fixed distance from it.
    UnknownOffset,
    /// It is stored or tested.
    Escapes,
    /// A call or an opaque instruction can see it.
    PassedOn,
    /// A return does not hand it back.
    NotHandedBack,
    /// A path stores through it, and then leaves without a return.
    StoredWithoutReturn,
    /// The result would be too large to compare.
    TooLarge,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Refusal::SideEntries => "the function can be entered at another label",
            Refusal::FrameEscapes => "the frame is realigned, its address escapes, or an instruction is opaque",
            Refusal::OddArgumentAccess => "an access to the arguments on the stack is atomic, or crosses their bounds",
            Refusal::PartialCopy => "memcpy copies something other than a frame object of the result's size",
            Refusal::NeverStored => "nothing is stored through the result's address",
            Refusal::Loaded => "something is loaded through the result's address",
            Refusal::Atomic => "a store through the result's address is atomic",
            Refusal::OutOfBounds => "a store through the result's address is out of bounds",
            Refusal::UnknownOffset => "an access is at no fixed distance from the result's address",
            Refusal::Escapes => "the result's address is stored or tested",
            Refusal::PassedOn => "a call or an opaque instruction can see the result's address",
            Refusal::NotHandedBack => "a return does not hand back the result's address",
            Refusal::StoredWithoutReturn => "a path stores to the result, and then leaves without a return",
            Refusal::TooLarge => "the function is too large",
        })
    }
}

impl std::error::Error for Refusal {}

fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}

fn tidied(function: Function) -> Function {
    rewrite(function, &[tidy::rule, fields::rule])
}

/// The calls that always go to one symbol, each with its statement.
pub fn direct_calls(function: Function) -> Vec<(u32, Name)> {
    let function = tidied(function);
    let insts = || function.blocks.iter().flat_map(|block| &block.insts);
    let symbols = insts().filter_map(|it| if let Op::Address(name) = it.op { Some((it.result?, name)) } else { None });
    let symbols: rustc_hash::FxHashMap<Value, Name> = symbols.collect();
    let calls = insts().filter(|inst| matches!(inst.op, Op::Call(_)));
    calls.filter_map(|call| Some((call.origin, *symbols.get(&call.operands[0])?))).collect()
}

/// Makes each return list the result's fields and the preserved registers, wherever the convention has them. If the
/// frame `is_private`, the arguments on the stack become values.
///
/// The stack pointer and the hidden pointer's register must be read in the first block only, and be listed wherever a
/// call can see them.
pub fn return_by_value(function: Function, abi: &Abi, is_private: bool) -> Result<Function, Refusal> {
    let (mut function, mut words) = (exits::trim_returns(function, abi), Vec::new());
    if is_private && abi.stack > 0 {
        (function, words) = arguments::promote(function, abi)?;
    }
    let Some(result) = abi.hidden() else { return Ok(function) };
    let address = match result.pointer {
        Home::Reg(reg, _) => pointer::on_entry(&function, reg),
        Home::Stack(_) => Some(*words.first().ok_or(Refusal::FrameEscapes)?),
    };
    hidden::promote(function, address, result)
}
