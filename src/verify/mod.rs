//! The proof that two files' stencils are the same.
//!
//! Two stencils are the same when, from any state, they make the same calls and the same accesses to memory outside
//! their frames, and leave by the same exit with the same live registers. This module reads both files as text, and
//! knows nothing of how one was made from the other.

mod ahead;
mod cursor;
mod data;
mod keys;
mod merge;
mod normal;
mod placement;
mod prove;
mod report;
mod same;
mod witness;

use rustc_hash::FxHashMap;

pub use normal::Pools;
pub use report::{Failure, Line, Verdict};

use crate::Error;
use crate::asm::StatementId;
use crate::cfg::{self, ExtentId, Program};
use crate::contract::Live;
use crate::ir::lift::{self, Promises};
use crate::ir::passes::Form;
use crate::term::Terms;
use keys::{Keys, Subject};
use prove::{Merging, Prover};
use report::{Flaw, Reason};

/// One of each: what there is before, and what there is after.
type Both<T> = [T; 2];

/// One stencil's verdict.
pub struct Judgement {
    pub name: String,
    /// Where the stencil is before.
    pub extent: ExtentId,
    pub verdict: Verdict,
}

struct Judge<'p, 'a> {
    programs: Both<&'p Program<'a>>,
    live: Live,
    keys: Keys<'p, 'a>,
    placement: placement::Placement<'p, 'a>,
    /// For each thing that was compared: its own flaw, and the things that it names.
    compared: FxHashMap<Subject, (Option<Flaw>, Vec<Subject>)>,
    purpose: Purpose<'p>,
    promises: &'p Promises,
}

/// What the verdicts are for.
#[derive(Clone, Copy)]
pub enum Purpose<'p> {
    /// To be read one by one. A failure is tried again in these forms, and then gets an input that shows it.
    Explain(&'p [Form]),
    /// To find which of these stencils are at fault. Each takes the other stencils that it names to be right, so
    /// nothing is proved unless all are.
    Blame(&'p dyn Fn(ExtentId) -> bool),
}

/// Compares each stencil of `before` with its namesake in `after`.
pub fn programs<'a>(
    before: &Program<'a>,
    after: &Program<'a>,
    live: Live,
    purpose: Purpose,
    promises: &Promises,
) -> Result<Vec<Judgement>, (usize, Error)> {
    let programs = [before, after];
    let mut judge = Judge {
        programs,
        live,
        keys: Keys::new(programs),
        placement: placement::Placement::new(programs),
        compared: FxHashMap::default(),
        purpose,
        promises,
    };
    let variants = if after.is_split { after.variants() } else { Vec::new() };
    let mut judgements = Vec::with_capacity(before.entries.len());
    for &(symbol, extent) in &before.entries {
        if matches!(purpose, Purpose::Blame(is_wanted) if !is_wanted(extent)) {
            continue;
        }
        let flaw = match judge.placement.entry(symbol) {
            Ok(other) => {
                let of = after.extents[other].head.unwrap_or_default();
                let own = &variants[variants.partition_point(|variant| variant.0 < of)
                    ..variants.partition_point(|variant| variant.0 <= of)];
                let mut forms = std::iter::once(other).chain(own.iter().map(|variant| variant.1));
                forms.find_map(|form| judge.stencil(Subject::Function([extent, form])).transpose()).transpose()?
            }
            Err(flaw) => Some(flaw),
        };
        let verdict = flaw.map_or(Verdict::Proved, |flaw| flaw.verdict(programs));
        judgements.push(Judgement { name: before.source.symbols.display(symbol), extent, verdict });
    }
    Ok(judgements)
}

impl Judge<'_, '_> {
    fn answers_for_itself(&self, subject: Subject) -> bool {
        let (Purpose::Blame(_), Subject::Function([before, after])) = (self.purpose, subject) else { return false };
        self.programs[0].names_of(before).first().is_some_and(|name| self.placement.entry(name.0).ok() == Some(after))
    }

    /// Compares a stencil and all that it names. Each thing is compared once for the whole file.
    fn stencil(&mut self, stencil: Subject) -> Result<Option<Flaw>, (usize, Error)> {
        let mut pending = vec![stencil];
        let mut seen = Vec::new();
        while let Some(subject) = pending.pop() {
            if subject != stencil && self.answers_for_itself(subject) {
                continue;
            }
            if !self.compared.contains_key(&subject) {
                let flaw = match subject {
                    Subject::Function(extents) => self.function(extents)?,
                    Subject::Data(symbols) => {
                        data::compare(&mut self.keys, symbols).or_else(|| self.placement.table(&self.keys, symbols))
                    }
                };
                self.compared.insert(subject, (flaw, self.keys.take_named()));
            }
            let (flaw, named) = self.compared.get_mut(&subject).expect("inserted above");
            if let Some(flaw) = flaw.clone() {
                // What was seen leads here, and must say so to the next stencil that names it.
                seen.into_iter().for_each(|(subject, named)| _ = self.compared.insert(subject, (None, named)));
                return Ok(Some(flaw));
            }
            pending.extend(named.iter());
            seen.extend(Some((subject, std::mem::take(named))).filter(|(_, named)| !named.is_empty()));
        }
        Ok(None)
    }

    fn function(&mut self, extents: Both<ExtentId>) -> Result<Option<Flaw>, (usize, Error)> {
        let read = |side: usize| self.programs[side].function(extents[side]).map_err(|error| (side, error));
        let (before, after) = match (read(0)?, read(1)) {
            (_, Err((_, error))) if *error.problem() == crate::Problem::StrayMarker => {
                return Ok(Some(Flaw::certain(Reason::Refused(error), [None; 2])));
            }
            (before, after) => (before, after?),
        };
        let (Some(before), Some(mut after)) = (before, after) else {
            return Ok(data::compare_verbatim(&mut self.keys, extents));
        };
        // Whatever enters the second at a label does so in the first. It may have lost the only jump through its table.
        after.has_side_entries = before.has_side_entries;
        let live = self.programs[0].live_for(extents[0], self.live);
        Ok(self
            .placement
            .branches(&after)
            .or_else(|| self.placement.continuations([&before, &after]))
            .or_else(|| self.placement.conditions(&after))
            .or_else(|| self.prove([&before, &after], live)))
    }

    fn prove(&mut self, functions: Both<&cfg::Function>, mut live: Live) -> Option<Flaw> {
        if !self.promises.has_signed_helpers() && same::holds(self.programs, functions) {
            return None;
        }
        let own = self.promises.own(self.programs[0], functions[0].extent);
        if matches!(self.purpose, Purpose::Explain(_)) && !live.junk.is_empty() {
            // What the first function moves or is given holds something, even if the contract forgets to list it.
            let given = own.and_then(|abi| abi.argument_registers()).into_iter().flatten().map(|(reg, _)| reg);
            live.junk = live.junk - cfg::entry_copies(self.programs[0], functions[0]) - given.collect();
        }
        let subjects = [0, 1].map(|side| (self.programs[side], functions[side]));
        let lifted = lift::together(subjects, self.promises, !live.unless_spent.is_empty());
        let keys = [0, 1].map(|side| lifted[side].symbols.iter().map(|&symbol| self.keys.of(side, symbol)).collect());
        let pair =
            prove::Pair { functions: [&lifted[0].function, &lifted[1].function], keys: &keys, table: &self.keys, live };
        let mut terms = Terms::default();
        let coarse = Prover::new(&pair, &mut terms, Merging::AtJoins).run().err()?;
        // Merging paths forgets how values relate, so a failure gets a second try with the paths kept apart.
        let exact = Prover::new(&pair, &mut terms, Merging::InLoops).run().err()?;
        Prover::new(&pair, &mut terms, Merging::AtLikeJoins).run().err()?;
        let mut flaw = if *exact.reason == Reason::TooManyPaths { coarse } else { exact };
        if let Purpose::Explain(forms) = self.purpose {
            if normal::proves(&pair, forms) {
                return None;
            }
            let given = witness::Given { own, promises: self.promises, is_plain: forms.contains(&Form::MemoryOrder) };
            match lifted[0].function.refusal() {
                // An input might show only what the signature says does not count.
                Some(refusal) => flaw.reason = Box::new(Reason::Unsigned(flaw.reason, refusal)),
                None => flaw.witness = witness::find(&pair, given).map(Box::new),
            }
        }
        Some(flaw)
    }
}

fn origin(index: u32) -> Option<StatementId> {
    Some(crate::arena::Id::new(index as usize))
}
