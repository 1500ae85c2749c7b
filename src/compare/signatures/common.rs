//! Helpers that the signature passes share.

use super::fields;
use crate::abi::refusal::Refusal;
use crate::compare::forms::rewrite::rewrite;
use crate::compare::forms::tidy;
use crate::proof::ir::Function;

pub fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}

/// Simplifies a function with the rules of [`tidy`] and [`fields`].
pub fn tidied(function: Function) -> Function {
    rewrite(function, &[tidy::rule, fields::rule])
}
