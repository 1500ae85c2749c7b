//! Optimizing a file, and writing only what is proved.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::cfg::{ExtentId, Program};
use crate::contract::Live;
use crate::opt::{self, Observer, Pass, Passes};
use crate::verify::{self, Purpose, Verdict};
use crate::{Cost, Error, Layout, Options, PatternCheck, Problem, Target, Unmatched};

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
    /// One for each stencil that is less optimized than it should be, because a better form did not prove. The text is
    /// right all the same, but each of these is a bug of stencilopt's.
    pub warnings: Vec<String>,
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
    optimize_with(source, options, opt::PIPELINE, &mut ())
}

/// What to try for a stencil that does not prove, best first: all passes but one, the later ones first; then none; then
/// not even new blocks.
fn retreats(pipeline: &[Pass], wanted: Passes) -> impl Iterator<Item = Option<Passes>> {
    let but_one = Passes::names(pipeline)
        .rev()
        .map(move |name| wanted.without(pipeline, name))
        .filter(move |&passes| passes != wanted);
    but_one
        .chain([Passes::names(pipeline).fold(wanted, |passes, name| passes.without(pipeline, name))])
        .map(Some)
        .chain([None])
}

pub(crate) fn optimize_with(
    source: &[u8],
    options: &Options,
    pipeline: &[Pass],
    observer: &mut impl Observer,
) -> Result<Optimized, Error> {
    let wanted = Passes::wanted(pipeline, options)?;
    // For each stencil that has failed: how often, and why it did at first.
    let mut failures = FxHashMap::<ExtentId, (usize, String)>::default();
    // The stencils that are still looking for a form that proves. Meanwhile the others are left out.
    let mut searching = FxHashSet::default();
    let patterns = PatternCheck::new(options);
    loop {
        let mut before = Program::read(source, options.target, &options.names)?;
        patterns.see_source(&before.source);
        if std::mem::replace(&mut before.is_split, options.layout == Layout::Split) {
            return Err(Error::new(Problem::AlreadySplit));
        }
        let (target, live) = (before.target(), before.bind(options.contract.as_ref())?);
        let is_whole = searching.is_empty() || before.entries.iter().all(|(_, stencil)| searching.contains(stencil));
        let is_tried = |stencil| is_whole || searching.contains(&stencil);
        let passes = |stencil| match failures.get(&stencil) {
            _ if !is_tried(stencil) => None,
            Some(&(count, _)) => retreats(pipeline, wanted).nth(count - 1).flatten(),
            None => Some(wanted),
        };
        let opt::Written { text, stencils } = if is_whole {
            opt::run(&mut before, options, live, pipeline, &passes, observer)?
        } else {
            opt::run(&mut before, options, live, pipeline, &passes, &mut ())?
        };
        let unproved = unproved(&before, &text, options, live, &is_tried);
        if is_whole {
            observer.judged(&before, &unproved);
        }
        searching = unproved.iter().map(|&(stencil, _)| stencil).collect();
        if is_whole && unproved.is_empty() {
            let mut warnings: Vec<_> = failures.into_iter().map(|(stencil, (_, why))| (stencil, why)).collect();
            warnings.sort();
            let warnings = warnings.into_iter().map(|(_, why)| {
                format!("{why}; a less optimized form, which is proved, is written. Please report this as a bug.")
            });
            return Ok(Optimized {
                text,
                target,
                stencils,
                warnings: warnings.collect(),
                unmatched: patterns.unmatched(),
            });
        }
        for (stencil, why) in unproved {
            let (count, first) = failures.entry(stencil).or_insert((0, why));
            *count += 1;
            if *count > retreats(pipeline, wanted).count() {
                return Err(Error::new(Problem::NotProved(first.clone())));
            }
        }
    }
}

/// The stencils that `text` does not prove equal to, each with the reason. Text that cannot be read proves none.
fn unproved(
    before: &Program,
    text: &[u8],
    options: &Options,
    live: Live,
    is_tried: &dyn Fn(ExtentId) -> bool,
) -> Vec<(ExtentId, String)> {
    let judged =
        before.source.parse_printed(text).and_then(|after| Program::of(after, &options.names)).and_then(|after| {
            verify::programs(before, &after, live, Purpose::Blame(is_tried), &Default::default())
                .map_err(|(_, error)| error)
        });
    let mut unproved: Vec<_> = match judged {
        Ok(judgements) => judgements
            .into_iter()
            .filter_map(|judged| match judged.verdict {
                Verdict::Proved => None,
                Verdict::Different(failure) | Verdict::NotProved(failure) => {
                    Some((judged.extent, format!("could not prove the optimized `{}`: {failure}", judged.name)))
                }
            })
            .collect(),
        Err(error) => before
            .entries
            .iter()
            .filter(|&&(_, extent)| is_tried(extent))
            .map(|&(_, extent)| (extent, format!("could not read the optimized text: {}", error.problem())))
            .collect(),
    };
    unproved.dedup_by_key(|(extent, _)| *extent);
    unproved
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cfg::{Function, Terminator};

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

    /// Swaps the sides of each branch on a sign.
    fn wrong(function: &mut Function, _: &opt::Context) -> Result<(), Error> {
        for block in function.blocks.iter_mut() {
            if let Terminator::Branch { inst, taken, other } = &mut block.end
                && &*inst.syntax.mnemonic == b"js"
            {
                std::mem::swap(taken, other);
            }
        }
        Ok(())
    }

    fn with_wrong_pass() -> (Optimized, Optimized) {
        let options = Options {
            names: crate::Names { entry: "good|victim".parse().unwrap(), ..Default::default() },
            ..Default::default()
        };
        let mut pipeline = opt::PIPELINE.to_vec();
        pipeline.insert(0, Pass { name: Some("wrong"), run: wrong, ..opt::PIPELINE[2] });
        (
            optimize_with(STENCILS.as_bytes(), &options, &pipeline, &mut ()).unwrap(),
            optimize(STENCILS.as_bytes(), &options).unwrap(),
        )
    }

    #[test]
    fn a_wrong_pass_alone_is_left_out() {
        let (rescued, right) = with_wrong_pass();
        assert_eq!(String::from_utf8_lossy(&rescued.text), String::from_utf8_lossy(&right.text));
        assert!(right.warnings.is_empty());
        let [warning] = &rescued.warnings[..] else { panic!("{:?}", rescued.warnings) };
        assert!(warning.starts_with("could not prove the optimized `victim`"), "{warning}");
    }

    #[test]
    fn a_stencil_falls_back_without_its_neighbours() {
        // It runs twice, so leaving out one pass does not help.
        fn drops_work(function: &mut Function, _: &opt::Context) -> Result<(), Error> {
            function.blocks.iter_mut().for_each(|block| block.insts.retain(|inst| &*inst.syntax.mnemonic != b"incq"));
            Ok(())
        }
        let options = Options {
            names: crate::Names { entry: "good|victim".parse().unwrap(), ..Default::default() },
            ..Default::default()
        };
        let mut pipeline = opt::PIPELINE.to_vec();
        pipeline.splice(
            0..0,
            ["wrong", "again"].map(|name| Pass { name: Some(name), run: drops_work, ..opt::PIPELINE[2] }),
        );
        let rescued = optimize_with(STENCILS.as_bytes(), &options, &pipeline, &mut ()).unwrap();
        let text = String::from_utf8(rescued.text).unwrap();
        assert!(text.contains("\tjne\t_JIT_JUMP_TARGET\n"), "the other stencil is optimized:\n{text}");
        assert!(text.contains("js 1f") && text.contains("incq %r14"), "this one is as it was:\n{text}");
        assert_eq!(rescued.warnings.len(), 1);
    }
}
