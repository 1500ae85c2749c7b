//! Compares two files: each stencil with its namesake, and with it every helper and object that it names.

use rustc_hash::FxHashMap;

use super::kernel::Proved;
use super::keys::{Keys, Subject};
use super::placement::Placement;
use super::verdict::{Flaw, Reason, Verdict};
use super::{Both, code, data};
use crate::asm::Source;
use crate::file::{ExtentId, File, Function, Reading};
use crate::{Error, Problem};

/// One stencil's verdict.
pub struct Judgement {
    pub name: String,
    /// Where the stencil is in the first file.
    pub extent: ExtentId,
    pub verdict: Verdict,
}

/// Which stencils get a verdict.
#[derive(Clone, Copy)]
pub enum Selection<'s> {
    /// All. Each verdict stands alone: it covers the other stencils that this one calls or jumps to.
    #[cfg_attr(not(feature = "compare"), expect(dead_code, reason = "only `verify` selects all"))]
    Independent,
    /// Those that the test picks. Each verdict takes the other stencils to be right, so it tells which stencil is at
    /// fault, and nothing is proved unless all are.
    Joint(&'s dyn Fn(ExtentId) -> bool),
}

/// Proves the code of two functions equivalent. It gives keys to the symbols that they name.
pub type CodeProver<'p> = &'p dyn Fn(Both<&Function>, &mut Keys) -> Result<Proved, Flaw>;

/// An error in the first or the second file.
pub type SidedError = (usize, Error);

struct Judge<'p, 'a> {
    files: Both<&'p File<'a>>,
    keys: Keys<'p, 'a>,
    placement: Placement<'p, 'a>,
    /// For each thing that was compared: its own flaw, and the things that it names.
    compared: FxHashMap<Subject, (Option<Flaw>, Vec<Subject>)>,
    selection: Selection<'p>,
    prove_code: CodeProver<'p>,
}

/// An input as the proof has read it from its text. Nothing can change it: the optimizer works on a copy.
pub struct Original<'a> {
    file: File<'a>,
    reading: Reading<'a>,
}

impl<'a> Original<'a> {
    pub fn read(text: &'a [u8], reading: Reading<'a>) -> Result<Self, Error> {
        Ok(Original { file: File::read(text, &reading)?, reading })
    }

    pub fn copy(&self) -> File<'a> {
        self.file.clone()
    }

    /// The selected stencils that are not proved equal in the text `after`, each with the reason. If that text cannot be
    /// read, nothing is proved.
    pub fn unproved(&self, after: &[u8], is_selected: &dyn Fn(ExtentId) -> bool) -> Vec<(ExtentId, String)> {
        let mut unproved = Vec::new();
        match self.judge(after, is_selected) {
            Ok(judgements) => {
                for Judgement { name, extent, verdict } in judgements {
                    if let Verdict::Different(failure) | Verdict::NotProved(failure) = verdict {
                        unproved.push((extent, format!("could not prove the optimized `{name}`: {failure}")));
                    }
                }
            }
            Err(error) => {
                let selected =
                    self.file.entries.iter().map(|&(_, extent)| extent).filter(|&extent| is_selected(extent));
                unproved.extend(
                    selected.map(|extent| (extent, format!("could not read the optimized text: {}", error.problem()))),
                );
            }
        }
        unproved.dedup_by_key(|(extent, _)| *extent);
        unproved
    }

    fn judge(&self, after: &[u8], is_selected: &dyn Fn(ExtentId) -> bool) -> Result<Vec<Judgement>, Error> {
        let after = File::of(Source::parse_known(after, self.file.target())?, &self.reading)?;
        let prove_code =
            |functions: Both<&Function>, keys: &mut Keys| code::prove(functions.map(|it| &it.stencil), keys);
        compare_files([&self.file, &after], Selection::Joint(is_selected), &prove_code).map_err(|(_, error)| error)
    }
}

/// Compares each selected stencil of the first file with its namesake in the second, and with each variant of that.
pub fn compare_files(
    files: Both<&File>,
    selection: Selection,
    prove_code: CodeProver,
) -> Result<Vec<Judgement>, SidedError> {
    let [before, after] = files;
    let (keys, placement) = (Keys::new(files), Placement::new(files));
    let mut judge = Judge { files, keys, placement, compared: FxHashMap::default(), selection, prove_code };
    let variants = if after.is_split { after.variants() } else { Vec::new() };
    let mut judgements = Vec::with_capacity(before.entries.len());
    for &(symbol, extent) in &before.entries {
        if matches!(selection, Selection::Joint(is_selected) if !is_selected(extent)) {
            continue;
        }
        let flaw = match judge.placement.entry(symbol) {
            Ok(general) => {
                let name = after.extents[general].head.unwrap_or_default();
                let own =
                    &variants[variants.partition_point(|it| it.0 < name)..variants.partition_point(|it| it.0 <= name)];
                let mut forms = std::iter::once(general).chain(own.iter().map(|variant| variant.1));
                forms.find_map(|form| judge.stencil(Subject::Function([extent, form])).transpose()).transpose()?
            }
            Err(flaw) => Some(flaw),
        };
        let verdict = flaw.map_or(Verdict::Proved, |flaw| flaw.verdict(files));
        judgements.push(Judgement { name: before.source.symbols.display(symbol), extent, verdict });
    }
    Ok(judgements)
}

impl Judge<'_, '_> {
    /// Whether a subject is a stencil with a verdict of its own, on which the other verdicts may rest.
    fn has_own_verdict(&self, subject: Subject) -> bool {
        let (Selection::Joint(_), Subject::Function([before, after])) = (self.selection, subject) else { return false };
        self.files[0].names_of(before).first().is_some_and(|name| self.placement.entry(name.0).ok() == Some(after))
    }

    /// Compares a stencil and all that it names, directly or not. Each thing is compared once for the whole file.
    fn stencil(&mut self, stencil: Subject) -> Result<Option<Flaw>, SidedError> {
        let mut pending = vec![stencil];
        // A subject's list of names is taken as it is visited, which ends cycles. If all is well, nothing needs it again.
        let mut taken = Vec::new();
        while let Some(subject) = pending.pop() {
            if subject != stencil && self.has_own_verdict(subject) {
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
                // The subjects on the way here lead to the flaw, and the next stencil that names one must find it too.
                self.compared.extend(taken.into_iter().map(|(subject, named)| (subject, (None, named))));
                return Ok(Some(flaw));
            }
            pending.extend(named.iter());
            if !named.is_empty() {
                taken.push((subject, std::mem::take(named)));
            }
        }
        Ok(None)
    }

    fn function(&mut self, extents: Both<ExtentId>) -> Result<Option<Flaw>, SidedError> {
        let read = |side: usize| self.files[side].function(extents[side]).map_err(|error| (side, error));
        let (before, after) = match (read(0)?, read(1)) {
            (_, Err((_, error))) if *error.problem() == Problem::StrayMarker => {
                return Ok(Some(Flaw::certain(Reason::Refused(error), [None; 2])));
            }
            (before, after) => (before, after?),
        };
        let (Some(mut before), Some(mut after)) = (before, after) else {
            return Ok(data::compare_verbatim(&mut self.keys, extents));
        };
        // A jump that `--keep-last-jump` has left after the end label says what that label stands for.
        for (side, stencil) in [&mut before.stencil, &mut after.stencil].into_iter().enumerate() {
            let kept = self.files[side].last_jump(extents[side]).map(|jump| jump.continuation);
            stencil.continuation = kept.or(stencil.continuation);
        }
        // Whatever enters the second at a label does so in the first. The second may have lost its only indirect jump.
        after.stencil.has_side_entries = before.stencil.has_side_entries;
        Ok(self
            .placement
            .branches(&after.stencil)
            .or_else(|| self.placement.continuations([&before, &after]))
            .or_else(|| self.placement.conditions(&after))
            .or_else(|| (self.prove_code)([&before, &after], &mut self.keys).err()))
    }
}
