//! Proves the code of two functions equivalent.

use super::ir::{Function, Name};
use super::kernel::{Claim, Goal, Key, Proved, identical};
use super::keys::Keys;
use super::lift::{self, Lifted};
use super::verdict::Flaw;
use super::{Both, explain, search};
use crate::abi::contract::Live;
use crate::stencil::{Stencil, entry_uses};
use crate::support::arena::Arena;

/// Two functions as IR, with all else that a [`Claim`] needs.
pub struct LiftedPair {
    pub functions: Both<Function>,
    pub keys: Both<Arena<Name, Key>>,
    pub live: Live,
    continuation: Option<Key>,
}

impl LiftedPair {
    /// `stencils` are what the functions were lifted from.
    pub fn new(lifted: Both<Lifted>, stencils: Both<&Stencil>, table: &mut Keys) -> Self {
        let keys = [0, 1].map(|side| lifted[side].symbols.iter().map(|&symbol| table.of(side, symbol)).collect());
        let continuation = (0..2).find_map(|side| Some(table.of(side, Some(stencils[side].continuation?))));
        let mut live = stencils[0].live;
        live.padding = entry_uses::padding(stencils[0]);
        LiftedPair { functions: lifted.map(|lifted| lifted.function), keys, live, continuation }
    }

    /// The claim that the two are equivalent, where any access may be volatile.
    pub fn claim<'c>(&'c self, table: &'c Keys) -> Claim<'c> {
        Claim {
            functions: self.functions.each_ref(),
            keys: &self.keys,
            table,
            continuation: self.continuation,
            live: self.live,
            plain_access: None,
        }
    }
}

pub fn prove_claim(claim: Claim, table: &Keys) -> Result<Proved, Flaw> {
    let goal = Goal::new(claim);
    search::prove(&goal).map_err(|stuck| explain::flaw(&stuck, table))?;
    Ok(goal.proved().expect("the search has finished a proof"))
}

/// Proves two functions equivalent as they are, with no promise from the user besides the contract.
pub fn prove(stencils: Both<&Stencil>, table: &mut Keys) -> Result<Proved, Flaw> {
    if let Some(proved) = identical::check(stencils) {
        return Ok(proved);
    }
    let pair = LiftedPair::new(lift::undeclared(stencils), stencils, table);
    prove_claim(pair.claim(table), table)
}
