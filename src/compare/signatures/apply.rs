//! Lifts functions, using the user's [`Promises`] about them and their callees.

use super::common::tidied;
use super::copies::fold_copies;
use super::promises::Promises;
use super::{arguments, exits, hidden, pointer};
use crate::abi::call::{Abi, Home};
use crate::abi::refusal::Refusal;
use crate::compare::forms::normalize;
use crate::file::{File, Function as FileFunction};
use crate::proof::ir::{Function, Name, Op, Value};
use crate::proof::lift::{self, Calls, Declared, Lifted};

/// Lifts one function to be read, or two to be compared. Their own signature is applied to all or to none. If it cannot
/// be applied, each function records the [`Refusal`].
pub fn lift<const N: usize>(subjects: [(&File, &FileFunction); N], promises: &Promises) -> [Lifted; N] {
    let calls = subjects.map(|(file, function)| signed_calls(file, function, promises));
    let own = promises.own(subjects[0].0, subjects[0].1.origins.extent);
    let lifted = lift_with(subjects, promises, &calls, own).or_else(|refusal| {
        let mut lifted = lift_with(subjects, promises, &calls, None)?;
        lifted.iter_mut().for_each(|lifted| lifted.function.refusal = Some(refusal));
        Ok::<_, Refusal>(lifted)
    });
    lifted.expect("only a function's own signature is refused")
}

/// Lifts with `own` as the functions' own signature. Fails only if `own` is given and cannot be applied.
fn lift_with<const N: usize>(
    subjects: [(&File, &FileFunction); N],
    promises: &Promises,
    calls: &[Calls; N],
    own: Option<&Abi>,
) -> Result<[Lifted; N], Refusal> {
    let stencils = subjects.map(|(_, function)| &function.stencil);
    if own.is_some() && stencils.iter().any(|stencil| stencil.has_side_entries) {
        return Err(Refusal::SideEntries);
    }
    let mut lifted =
        lift::declared(stencils, &Declared { ignored_by_callees: promises.ignored, calls: calls.each_ref(), own });
    if !promises.has_signatures() {
        return Ok(lifted);
    }
    for ((file, _), Lifted { function, symbols, has_private_frame, has_copy_events }) in
        subjects.into_iter().zip(&mut lifted)
    {
        let callees = symbols.iter().map(|&symbol| Some(promises.callee(file, symbol?)?.abi)).collect();
        let mut signed = exits::trim_tail_calls(function.clone(), &callees);
        if let Some(abi) = own {
            if *has_copy_events {
                signed = fold_copies(signed, abi)?;
            }
            signed = return_by_value(signed, abi, *has_private_frame)?;
        }
        match normalize(signed, &[]) {
            Some(closed) => *function = closed.function,
            None if own.is_some() => return Err(Refusal::TooLarge),
            None => {}
        }
    }
    Ok(lifted)
}

/// Finds the calls whose callee has a signature. A callee's address may come through the GOT or a register, so the
/// function is lifted an extra time to find it.
fn signed_calls<'p>(file: &File, function: &FileFunction, promises: &'p Promises) -> Calls<'p> {
    if !promises.has_signatures() {
        return Calls::default();
    }
    let Lifted { function, symbols, .. } = lift::with_frame_in_memory(&function.stencil, promises.ignored);
    let callee = |(origin, name)| Some((origin, promises.callee(file, symbols[name]?)?));
    direct_calls(function).into_iter().filter_map(callee).collect()
}

/// The calls that always go to one symbol, each as its statement of assembly and that symbol.
fn direct_calls(function: Function) -> Vec<(u32, Name)> {
    let function = tidied(function);
    let insts = || function.blocks.iter().flat_map(|block| &block.insts);
    let symbols = insts().filter_map(|it| if let Op::Address(name) = it.op { Some((it.result?, name)) } else { None });
    let symbols: rustc_hash::FxHashMap<Value, Name> = symbols.collect();
    let calls = insts().filter(|inst| matches!(inst.op, Op::Call(_)));
    calls.filter_map(|call| Some((call.origin, *symbols.get(&call.operands[0])?))).collect()
}

/// Makes each return list only the result's fields and the preserved registers, whether the convention returns the
/// result in registers or in memory. If the frame `is_private`, the arguments on the stack become SSA values.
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
