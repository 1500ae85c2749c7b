//! The second attempt of `verify`, on both functions in normal form. `opt` never needs it.

use super::prove::{Merging, Pair, Prover};
use crate::ir::passes::{Form, normalize};
use crate::term::Terms;

pub fn proves(pair: &Pair, forms: &[Form]) -> bool {
    let [Some(before), Some(after)] = pair.functions.map(|function| normalize(function.clone(), forms)) else {
        return false;
    };
    let pair = Pair { functions: [&before, &after], ..*pair };
    let mut terms = Terms::default();
    [Merging::AtJoins, Merging::InLoops]
        .into_iter()
        .any(|merging| Prover::new(&pair, &mut terms, merging).run().is_ok())
}
