//! The later attempts of `verify`, on both functions in normal form. `opt` never needs them.

use super::keys::{Key, Keys, Meaning};
use super::prove::{Merging, Pair, Prover};
use crate::arena::Arena;
use crate::asm::SymbolId;
use crate::cfg::Program;
use crate::ir::passes::{Form, normalize, pools};
use crate::ir::{Function, Name};
use crate::term::Terms;

fn without_pools(function: Function, keys: &Arena<Name, Key>, table: &Keys) -> Function {
    pools::fold(function, &|name| match &table.entries[keys[name]].meaning {
        Meaning::Constant { bytes, .. } => Some(bytes),
        _ => None,
    })
}

/// A file's constant pools, for a reader of its IR.
pub struct Pools<'p, 'a>(Keys<'p, 'a>);

impl<'p, 'a> Pools<'p, 'a> {
    pub fn of(program: &'p Program<'a>) -> Self {
        Pools(Keys::new([program; 2]))
    }

    /// Makes a constant of each load from one of them. `symbols` has what each name stands for.
    pub fn fold(&mut self, function: Function, symbols: &Arena<Name, Option<SymbolId>>) -> Function {
        let keys = symbols.iter().map(|&symbol| self.0.of(0, symbol)).collect();
        without_pools(function, &keys, &self.0)
    }
}

/// Tries all of `forms`. If that fails it leaves out those that may have hindered the proof: each alone, and then all.
pub fn proves(pair: &Pair, forms: &[Form]) -> bool {
    let [before, after] = [0, 1].map(|side| without_pools(pair.functions[side].clone(), &pair.keys[side], pair.table));
    let pair = &Pair { functions: [&before, &after], ..*pair };
    let Err(suspects) = attempt(pair, forms) else { return true };
    let all = (suspects.len() > 1).then_some(&suspects[..]);
    suspects.chunks(1).chain(all).any(|left_out| {
        attempt(pair, &forms.iter().copied().filter(|form| !left_out.contains(form)).collect::<Vec<_>>()).is_ok()
    })
}

/// A failure gives the forms that may be to blame.
fn attempt(pair: &Pair, forms: &[Form]) -> Result<(), Vec<Form>> {
    let [Some(before), Some(after)] = pair.functions.map(|function| normalize(function.clone(), forms)) else {
        return Err(Vec::new());
    };
    let (pair, mut terms) = (Pair { functions: [&before.function, &after.function], ..*pair }, Terms::default());
    if [Merging::AtJoins, Merging::InLoops, Merging::AtLikeJoins]
        .into_iter()
        .any(|it| Prover::new(&pair, &mut terms, it).run().is_ok())
    {
        return Ok(());
    }
    let is_suspect = |form: &Form| form.may_hinder() && [&before, &after].iter().any(|it| it.changed_by.contains(form));
    Err(forms.iter().copied().filter(is_suspect).collect())
}
