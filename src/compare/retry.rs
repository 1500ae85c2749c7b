//! The steps that `verify` takes on two functions: a proof of them as lifted, then proofs in normal forms, and last a
//! search for an input on which they differ.

use super::counterexample::{self, Assumptions};
use super::forms::{NormalForm, normalize, pools};
use super::signatures;
use super::signatures::promises::Promises;
use crate::file::Function as FileFunction;
use crate::isa::Access;
use crate::proof::Both;
use crate::proof::code::{LiftedPair, prove_claim};
use crate::proof::ir::{Function, Name};
use crate::proof::kernel::{Claim, Key, KeyInfo, KeyTable, Proved, identical};
use crate::proof::keys::Keys;
use crate::proof::verdict::{Flaw, Reason};
use crate::support::arena::Arena;

/// Proves two functions equivalent under `promises`, with the help of `forms` if needed. An error describes why the
/// first attempt failed, and has a counterexample if one was found.
pub fn prove(
    functions: Both<&FileFunction>,
    table: &mut Keys,
    promises: &Promises,
    forms: &[NormalForm],
) -> Result<Proved, Flaw> {
    if !promises.has_signed_helpers()
        && let Some(proved) = identical::check(functions.map(|function| &function.stencil))
    {
        return Ok(proved);
    }
    let lifted = signatures::lift([0, 1].map(|side| (table.files[side], functions[side])), promises);
    let mut pair = LiftedPair::new(lifted, functions.map(|it| &it.stencil), table);
    let signature = promises.own(table.files[0], functions[0].origins.extent);
    // A register that holds an argument is not padding, even if the contract does not list it.
    let arguments = signature.and_then(|abi| abi.argument_registers()).into_iter().flatten();
    pair.live.padding = pair.live.padding - arguments.map(|(reg, _)| reg).collect();
    let has_plain_memory = forms.contains(&NormalForm::MemoryOrder);
    let claim = Claim { plain_access: has_plain_memory.then_some(Access::Plain), ..pair.claim(table) };
    prove_claim(claim, table).or_else(|mut flaw| {
        if let Some(proved) = prove_in_forms(claim, table, forms) {
            return Ok(proved);
        }
        match pair.functions[0].refusal() {
            // The signature could not be applied, so a counterexample might show a difference that no caller observes.
            Some(refusal) => flaw.reason = Box::new(Reason::Unsigned(flaw.reason, refusal.to_string())),
            None => {
                flaw.counterexample =
                    counterexample::find(&claim, Assumptions { table, signature, promises, has_plain_memory })
                        .map(Box::new)
            }
        }
        Err(flaw)
    })
}

/// Replaces each load from a constant pool by the constant that it loads.
pub fn fold_pools(function: Function, keys: &Arena<Name, Key>, table: &dyn KeyTable) -> Function {
    pools::fold(function, &|name| {
        if let KeyInfo::Constant(bytes) = table.info(keys[name]) { Some(bytes) } else { None }
    })
}

/// Tries the proof with all of `forms`. If that fails, retries without the forms that may have hindered it: first
/// without each in turn, and then without all of them.
fn prove_in_forms(claim: Claim, table: &Keys, forms: &[NormalForm]) -> Option<Proved> {
    let folded = [0, 1].map(|side| fold_pools(claim.functions[side].clone(), &claim.keys[side], table));
    let claim = Claim { functions: folded.each_ref(), ..claim };
    let suspects = match attempt(claim, table, forms) {
        Ok(proved) => return Some(proved),
        Err(suspects) => suspects,
    };
    let all = (suspects.len() > 1).then_some(&suspects[..]);
    suspects.chunks(1).chain(all).find_map(|left_out| {
        let rest: Vec<_> = forms.iter().copied().filter(|form| !left_out.contains(form)).collect();
        attempt(claim, table, &rest).ok()
    })
}

/// Tries the proof with both functions in `forms`. An error lists the forms that changed a function and [may
/// hinder](Form::may_hinder) a proof.
fn attempt(claim: Claim, table: &Keys, forms: &[NormalForm]) -> Result<Proved, Vec<NormalForm>> {
    let [Some(before), Some(after)] = claim.functions.map(|function| normalize(function.clone(), forms)) else {
        return Err(Vec::new());
    };
    prove_claim(Claim { functions: [&before.function, &after.function], ..claim }, table).map_err(|_| {
        let has_changed = |form| before.changed_by.contains(form) || after.changed_by.contains(form);
        forms.iter().filter(|form| form.may_hinder() && has_changed(form)).copied().collect()
    })
}
