//! Reports what `optimize` does to a stencil.
//!
//! [`describe`] observes the real optimizer, and builds [one model](model) of each stencil. Each output format prints
//! that model, and uses nothing else.

mod advice;
mod code;
pub mod dot;
mod history;
mod listing;
pub mod model;
pub mod page;
pub mod text;

use std::collections::BTreeSet;
use std::path::Path;

use rustc_hash::FxHashMap;

use crate::api::optimize::{Job, Observer, optimize_with};
use crate::asm::Reloc;
use crate::file::{ExtentId, File, Role};
use crate::passes::{Event, Pass};
use crate::stencil::Stencil;
use crate::{Error, Options};
use code::Jumps;
use history::History;
use model::{Advice, DiffRow, FormReport, Listing, Proof, StencilReport, Topic, printable};

/// The pass name for a change that no skippable pass made, such as the removal of a jump to the next block.
const PRINTING: &str = "printing";

/// Optimizes a file's text, and describes its stencils in the order of their code.
pub fn describe(path: &Path, source: &[u8], options: &Options) -> Result<Vec<StencilReport>, Error> {
    describe_with(path, source, &Job::new(options))
}

fn describe_with(path: &Path, source: &[u8], job: &Job) -> Result<Vec<StencilReport>, Error> {
    let mut recorder = Recorder {
        path,
        history: None,
        drafts: FxHashMap::default(),
        failures: FxHashMap::default(),
        stencils: Vec::new(),
    };
    optimize_with(source, job, &mut recorder)?;
    Ok(recorder.stencils)
}

pub fn json(stencils: &[StencilReport]) -> String {
    #[derive(serde::Serialize)]
    struct Document<'s> {
        version: u32,
        stencils: &'s [StencilReport],
    }
    serde_json::to_string(&Document { version: 1, stencils }).expect("the model has no maps") + "\n"
}

/// What is known of a stencil before it is proved.
struct Draft {
    before: Listing,
    after: Vec<FormReport>,
    advice: Vec<Advice>,
    /// The [`fields`] of the general form.
    fields: BTreeSet<String>,
}

/// The observer that builds the reports while the optimizer runs.
struct Recorder<'f> {
    path: &'f Path,
    /// The history of the form that is being optimized. `None` for a helper.
    history: Option<History>,
    drafts: FxHashMap<ExtentId, Draft>,
    /// For each stencil whose proof has failed, the reason for the first failure.
    failures: FxHashMap<ExtentId, String>,
    stencils: Vec<StencilReport>,
}

impl Recorder<'_> {
    /// Begins the history of a form. The first form of a stencil also gives the listing of the input.
    fn start(&mut self, file: &File, extent: ExtentId, form: &Stencil) {
        self.history = file.is_stencil(extent).then(|| {
            self.drafts.entry(extent).or_insert_with(|| {
                let before = listing::of(file, form, &mut Stencil { end_gap: 1, ..form.clone() }, Jumps::AsRead);
                Draft { before, after: Vec::new(), advice: Vec::new(), fields: BTreeSet::new() }
            });
            let mut history = History::new(file, form);
            history.record(PRINTING, file, form, Jumps::Lowered);
            history
        });
    }

    /// Adds a finished form to its stencil's draft. The first is the general form, which the advice is about.
    fn keep(&mut self, file: &File, extent: ExtentId, form: &Stencil) {
        let (Some(history), Some(draft)) = (self.history.take(), self.drafts.get_mut(&extent)) else { return };
        let mut weighed = form.clone();
        let listing = listing::of(file, form, &mut weighed, Jumps::Lowered);
        let fields = fields(form);
        if draft.after.is_empty() {
            (draft.advice, draft.fields) = (advice::on(file, &weighed, form.live), fields.clone());
        }
        let assumptions =
            form.assumptions.iter().map(|formula| format!("{{{}}} is not 0", code::formula(form, formula)));
        draft.after.push(FormReport {
            conditions: assumptions.chain(fields.difference(&draft.fields).cloned()).collect(),
            gain: draft.before.cost.zip(listing.cost).map_or(0.0, |(before, after)| before.gain(after)),
            rows: history.rows(),
            listing,
        });
    }
}

impl Observer for Recorder<'_> {
    fn event(&mut self, file: &File, extent: ExtentId, event: Event, form: &Stencil) {
        match (event, &mut self.history) {
            (Event::Started, _) => self.start(file, extent, form),
            (Event::Ran(pass), Some(history)) => {
                history.record(pass.map_or(PRINTING, Pass::name), file, form, Jumps::Lowered)
            }
            (Event::Ran(_), None) => {}
            (Event::Kept, _) => self.keep(file, extent, form),
        }
    }

    fn judged(&mut self, file: &File, unproved: &[(ExtentId, String)]) {
        for (extent, why) in unproved {
            self.failures.entry(*extent).or_insert_with(|| printable(why));
        }
        let mut drafts = std::mem::take(&mut self.drafts);
        // After a failed proof the optimizer tries again, and new drafts are made.
        if !unproved.is_empty() {
            return;
        }
        let stencils: Vec<_> = file.entries.chunk_by(|a, b| a.1 == b.1).map(|names| names[0]).collect();
        for &(symbol, extent) in &stencils {
            let Draft { before, after, advice, .. } = drafts.remove(&extent).unwrap_or_else(|| untouched(file, extent));
            let mentions = file.extents[extent].statements.iter().flat_map(|&id| file.source.mentions(id));
            let (mut holes, mut exits) = (BTreeSet::new(), BTreeSet::new());
            for symbol in mentions.map(|mention| mention.symbol) {
                holes.extend(code::hole(file, symbol).map(|hole| code::name(file, hole)));
                let exit = file.leaves_by(symbol).filter(|&exit| file.role(exit) == Role::Exit);
                exits.extend(exit.map(|exit| code::name(file, exit)));
            }
            let symbol = code::name(file, symbol);
            let stem = if stencils.len() == 1 { self.path.file_stem() } else { None };
            self.stencils.push(StencilReport {
                name: stem.map_or_else(|| symbol.clone(), |stem| printable(stem.as_encoded_bytes())),
                symbol,
                file: printable(self.path.as_os_str().as_encoded_bytes()),
                target: file.target().to_string(),
                proof: self.failures.remove(&extent).map_or(Proof::Proved, |why| Proof::FellBack { why }),
                holes: holes.into_iter().collect(),
                exits: exits.into_iter().collect(),
                advice,
                before,
                after,
            });
        }
    }
}

/// The conditions, as text, that each formula of a stencil fits its field.
fn fields(stencil: &Stencil) -> BTreeSet<String> {
    let insts = stencil.list().flat_map(|id| stencil.blocks[id].all_insts());
    let exprs = insts.flat_map(|inst| inst.syntax.operands()).filter_map(|operand| operand.expr());
    let fits = exprs.filter_map(|expr| match expr.reloc {
        Reloc::Folded(field) => {
            Some(format!("{{{}}} fits {field:?}", code::formula(stencil, stencil.linkage.formula(expr.addend as u32))))
        }
        _ => None,
    });
    fits.collect()
}

/// The draft for a stencil that no pass has seen, whose output is the same as its input.
fn untouched(file: &File, extent: ExtentId) -> Draft {
    let listing = listing::whole(file, extent);
    let places = std::iter::once(None).chain((0..listing.blocks[0].lines.len()).map(Some)).map(|line| Some((0, line)));
    let rows = places.map(|place| DiffRow { before: place, after: place, changes: Vec::new() }).collect();
    let advice = matches!(file.function(extent), Ok(None)).then(|| Advice {
        topic: Topic::Kept,
        line: file.source.line(file.extents[extent].statements[0]),
        finding: "It is kept as it is, since its code depends on its own layout.".to_owned(),
        remedy: "Jump to labels, not by numbers of bytes, and let no other function jump into it.",
    });
    Draft {
        after: vec![FormReport { conditions: Vec::new(), gain: 0.0, listing: listing.clone(), rows }],
        before: listing,
        advice: advice.into_iter().collect(),
        fields: BTreeSet::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::passes::{self, Level, Pipeline};

    fn drop_work(stencil: &mut Stencil) {
        stencil.blocks.iter_mut().for_each(|block| block.insts.retain(|inst| &*inst.syntax.mnemonic != b"incq"));
    }

    #[test]
    fn a_stencil_that_falls_back_is_shown_as_it_is_written() {
        let source = b".type a, @function\na: decq %r12; jmp _JIT_CONTINUE\nb: incq %r12; jmp _JIT_CONTINUE\n";
        let options = Options {
            names: crate::Names { entry: "a|b".parse().unwrap(), ..Default::default() },
            ..Default::default()
        };
        let skippable: Pipeline = |run, specialization| {
            run.pass(Pass::Direct, drop_work);
            passes::pipeline(run, specialization)
        };
        let required: Pipeline = |run, specialization| {
            run.required(Level::Jumps, drop_work);
            passes::pipeline(run, specialization)
        };
        for pipeline in [skippable, required] {
            let stencils = describe_with(Path::new("ops.s"), source, &Job { pipeline, ..Job::new(&options) }).unwrap();
            let [a, b] = &stencils[..] else { panic!("there are two stencils") };
            assert!(matches!((&a.proof, &b.proof), (Proof::Proved, Proof::FellBack { .. })));
            assert_eq!((a.after.len(), b.after.len()), (1, 1));
            assert_eq!(b.after[0].listing.blocks[0].lines[0].text, "incq %r12");
            let listing = text::print(&stencils, text::Screen { width: None, has_colour: false });
            assert!(listing.contains("less optimized form: could not prove the optimized `b`"), "{listing}");
        }
    }
}
