//! Optimizing a file, and writing only what is proved.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::asm::SymbolId;
use crate::file::write::{self, Keeping, Rebuilt, Written};
use crate::file::{ExtentId, File, Function, Reading, frame_pointer};
use crate::passes::layout::cost;
use crate::passes::{self, Event, Level, Pass, PassSet, Pipeline, Settings, StencilForms};
use crate::stencil::{self, entry_uses};
use crate::{Cost, Error, Layout, Options, PatternCheck, Problem, Target, Unkeepable, Unmatched, Warning, proof};

/// One stencil of an optimized file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stencil {
    /// Its name as C spells it.
    pub name: String,
    /// Its name as the assembler spells it.
    pub symbol: String,
    /// The local label at its end, which stands for the next stencil.
    pub end_label: String,
    /// What it cost before and what its general form costs now, if [`Options::measures`] asks for that.
    pub costs: Option<[Cost; 2]>,
}

/// An optimized file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Optimized {
    /// The assembly.
    pub text: Vec<u8>,
    /// The target that it is for.
    pub target: Target,
    /// Its stencils, in the order of their code.
    pub stencils: Vec<Stencil>,
    /// A [`Warning::Fallback`] for each stencil that is less optimized than it should be.
    pub warnings: Vec<Warning>,
    /// The patterns of the options that match nothing in this file. For a run of many files, use a [`PatternCheck`].
    pub unmatched: Vec<Unmatched>,
}

/// Optimizes the stencils in a file of assembly, and proves the result equal to the input.
///
/// ```
/// let stencil = "
///     .globl _JIT_ENTRY
///     .type _JIT_ENTRY, @function
/// _JIT_ENTRY:
///     cmpq (%r12), %r14
///     je _JIT_CONTINUE
///     jmp _JIT_JUMP_TARGET
/// ";
/// let optimized = stencilopt::optimize(stencil.as_bytes(), &Default::default())?;
/// assert!(optimized.text.ends_with(b"\tjne\t_JIT_JUMP_TARGET\n.L_JIT_CONTINUE:\n"));
/// # Ok::<(), stencilopt::Error>(())
/// ```
pub fn optimize(source: &[u8], options: &Options) -> Result<Optimized, Error> {
    optimize_with(source, &Job::new(options), &mut ())
}

/// Watches the optimizer's work, for the reports. It cannot change the result. `()` ignores all events.
pub trait Observer {
    /// Something has happened to a form of the function `extent`.
    fn event(&mut self, _: &File, _extent: ExtentId, _: Event, _: &stencil::Stencil) {}
    /// The whole file has been written and checked. If any stencil is unproved, all are optimized again.
    fn judged(&mut self, _: &File, _unproved: &[(ExtentId, String)]) {}
}

impl Observer for () {}

/// The options, and what only the library itself chooses.
pub struct Job<'o> {
    pub options: &'o Options,
    pub reading: Reading<'o>,
    pub pipeline: Pipeline,
}

impl<'o> Job<'o> {
    pub fn new(options: &'o Options) -> Self {
        let reading = Reading { is_for_our_patcher: options.layout == Layout::Split, ..options.reading() };
        Job { options, reading, pipeline: passes::pipeline }
    }
}

/// What to try for a stencil that does not prove, best first: all passes but one, the later ones first; then no pass;
/// then the code as it was read.
fn fallbacks(wanted: Settings) -> impl Iterator<Item = Option<Settings>> {
    let but_one = Pass::all().rev().filter(move |&pass| wanted.runs(pass)).map(move |pass| wanted.skipped.with(pass));
    but_one.chain([PassSet::ALL]).map(move |skipped| Some(Settings { skipped, ..wanted })).chain([None])
}

pub(crate) fn optimize_with(source: &[u8], job: &Job, observer: &mut impl Observer) -> Result<Optimized, Error> {
    let wanted = job.options.settings().map_err(Error::new)?;
    // For each stencil whose proof has failed: how often, and the reason for the first failure.
    let mut failures = BTreeMap::<ExtentId, (usize, String)>::new();
    // The stencils that are still looking for a form that proves. Meanwhile the others are left out.
    let mut searching = FxHashSet::default();
    let patterns = PatternCheck::new(job.options);
    let original = proof::Original::read(source, job.reading)?;
    loop {
        let mut file = original.copy();
        patterns.see_source(&file.source);
        if std::mem::replace(&mut file.is_split, wanted.level == Level::Split) {
            return Err(Error::new(Problem::AlreadySplit));
        }
        let is_whole = searching.is_empty() || file.entries.iter().all(|(_, stencil)| searching.contains(stencil));
        let is_tried = |stencil| is_whole || searching.contains(&stencil);
        let settings = |stencil| match failures.get(&stencil) {
            _ if !is_tried(stencil) => None,
            Some(&(count, _)) => fallbacks(wanted).nth(count - 1).flatten(),
            None => Some(wanted),
        };
        let (text, stencils) = if is_whole {
            rewrite(&mut file, job, &settings, observer)?
        } else {
            rewrite(&mut file, job, &settings, &mut ())?
        };
        let unproved = original.unproved(&text, &is_tried);
        if is_whole {
            observer.judged(&file, &unproved);
        }
        if is_whole && unproved.is_empty() {
            let warnings = failures.into_values().map(|(_, reason)| Warning::Fallback { file: None, reason }).collect();
            return Ok(Optimized { text, target: file.target(), stencils, warnings, unmatched: patterns.unmatched() });
        }
        searching = unproved.iter().map(|&(stencil, _)| stencil).collect();
        for (stencil, why) in unproved {
            let (count, first) = failures.entry(stencil).or_insert((0, why));
            *count += 1;
            if *count > fallbacks(wanted).count() {
                return Err(Error::new(Problem::NotProved(first.clone())));
            }
        }
    }
}

/// Optimizes each stencil with the passes that `settings` gives for it, and prints the file. A stencil for which it gives
/// nothing keeps its code as it is.
fn rewrite(
    file: &mut File,
    job: &Job,
    settings: &dyn Fn(ExtentId) -> Option<Settings>,
    observer: &mut impl Observer,
) -> Result<(Vec<u8>, Vec<Stencil>), Error> {
    let options = job.options;
    if options.reserve_frame_pointer {
        frame_pointer::check(file)?;
    }
    check_handlers(file, options)?;
    let (mut functions, mut costs, size_of_single) = (Vec::new(), FxHashMap::default(), write::size_of_single(file));
    for extent in extents_to_rebuild(file) {
        let mut rebuilt = Rebuilt { extent, function: None, variants: Vec::new() };
        if let Some(settings) = settings(if file.is_single_stencil() { file.entries[0].1 } else { extent })
            && let Some(Function { mut stencil, origins }) = file.function(extent)?
        {
            if options.checks_contract() && file.is_stencil(extent) {
                entry_uses::check(&stencil, file.live.listed).map_err(|problem| file.error(problem))?;
            }
            stencil.end_gap = write::end_gap(file, &origins, size_of_single);
            let before = options.measures.then(|| cost::of_input(&stencil));
            let mut watch = |event, form: &_| observer.event(file, extent, event, form);
            let StencilForms { general, variants } =
                passes::optimize(stencil, settings, job.pipeline, &mut watch).map_err(|problem| file.error(problem))?;
            costs.extend(before.map(|before| (extent, [before, cost::of(&mut general.clone())])));
            (rebuilt.function, rebuilt.variants) = (Some(Function { stencil: general, origins }), variants);
        }
        functions.push(rebuilt);
    }
    let keeping = Keeping { last_jump: options.keep_last_jump, cfi: options.keep_cfi };
    let Written { text, end_labels } = write::file(file, &functions, keeping)?;
    let spelled = |symbol: SymbolId| String::from_utf8_lossy(&file.source.symbols[symbol].name).into_owned();
    let stencils = file.entries.iter().map(|&(entry, extent)| Stencil {
        name: file.source.symbols.display(entry),
        symbol: spelled(entry),
        end_label: spelled(end_labels[&extent]),
        costs: costs.get(&extent).copied(),
    });
    Ok((text, stencils.collect()))
}

/// Refuses exception handlers in code that is rewritten or moved, since their tables hold ranges of the old code.
fn check_handlers(file: &File, options: &Options) -> Result<(), Error> {
    let mut moved = file.extents.entries().filter(|&(id, _)| file.is_single_stencil() || file.is_stencil(id));
    let problem = if options.keep_cfi { Problem::CannotKeepCfi(Unkeepable::Handlers) } else { Problem::Handlers };
    match moved.find_map(|(_, extent)| extent.handlers) {
        Some(directive) => Err(file.source.error(problem, directive)),
        None => Ok(()),
    }
}

/// The stencils, and in a single-stencil file also the helpers that jump to the continuation or a side exit.
fn extents_to_rebuild(file: &File) -> Vec<ExtentId> {
    let mut extents: Vec<_> = file.entries.iter().map(|&(_, extent)| extent).collect();
    if file.is_single_stencil() {
        extents.extend(file.extents.ids().filter(|&extent| file.extents[extent].leaves));
        extents.sort();
    }
    extents.dedup();
    extents
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stencil::Terminator;

    const STENCILS: &str = "
        .type good, @function
good:   callq victim
        cmpq (%r12), %r14
        je _JIT_CONTINUE
        jmp _JIT_JUMP_TARGET
        .type victim, @function
victim: testq %r14, %r14
        js 1f
        jmp _JIT_ERROR_TARGET
1:      incq %r14
        jmp _JIT_CONTINUE
";

    fn optimize_through(pipeline: Pipeline) -> Optimized {
        let names = crate::Names { entry: "good|victim".parse().unwrap(), ..Default::default() };
        let options = Options { names, ..Default::default() };
        optimize_with(STENCILS.as_bytes(), &Job { pipeline, ..Job::new(&options) }, &mut ()).unwrap()
    }

    #[test]
    fn a_wrong_pass_alone_is_left_out() {
        fn swap_sides_of_sign_tests(stencil: &mut stencil::Stencil) {
            for block in stencil.blocks.iter_mut() {
                if let Terminator::Branch { inst, taken, other } = &mut block.end
                    && &*inst.syntax.mnemonic == b"js"
                {
                    std::mem::swap(taken, other);
                }
            }
        }
        // These stencils need no `direct`, so its name can stand for the wrong pass.
        let rescued = optimize_through(|run, specialization| {
            run.pass(Pass::Direct, swap_sides_of_sign_tests);
            passes::pipeline(run, specialization)
        });
        let right = optimize_through(passes::pipeline);
        assert_eq!(String::from_utf8_lossy(&rescued.text), String::from_utf8_lossy(&right.text));
        assert!(right.warnings.is_empty());
        let [Warning::Fallback { reason, .. }] = &rescued.warnings[..] else { panic!("{:?}", rescued.warnings) };
        assert!(reason.starts_with("could not prove the optimized `victim`"), "{reason}");
    }

    #[test]
    fn a_stencil_falls_back_without_its_neighbours() {
        // No pass can be left out to avoid this step.
        let rescued = optimize_through(|run, specialization| {
            run.required(Level::Jumps, |stencil| {
                stencil.blocks.iter_mut().for_each(|block| block.insts.retain(|inst| &*inst.syntax.mnemonic != b"incq"))
            });
            passes::pipeline(run, specialization)
        });
        let text = String::from_utf8(rescued.text).unwrap();
        assert!(text.contains("\tjne\t_JIT_JUMP_TARGET\n"), "the other stencil is optimized:\n{text}");
        assert!(text.contains("js 1f") && text.contains("incq %r14"), "this one is as it was:\n{text}");
        assert_eq!(rescued.warnings.len(), 1);
    }
}
