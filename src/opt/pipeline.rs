//! The passes, in their order, and the choice of some of them.

use super::values::{copies, fold, offsets};
use super::{
    Context, annotate, arms, coalesce, constants, dead, direct, duplicate, hints, hoist, layout, pushes, reach, select,
    share, sink, split, thread, unreachable, writebacks,
};
use crate::cfg::{self, ExtentId, Function, Program};
use crate::{Error, Layout, Options, Problem};

/// When a pass runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum When {
    Always,
    /// With a contract, or in the split layout.
    Deep,
    Split,
}

/// One step of the pipeline.
#[derive(Clone, Copy)]
pub struct Pass {
    /// A pass that the output needs, or that only prepares others, has none and cannot be left out.
    pub name: Option<&'static str>,
    pub when: When,
    pub run: fn(&mut Function, &Context) -> Result<(), Error>,
}

macro_rules! passes {
    ($($when:ident $($name:literal)? => $run:expr,)*) => {
        [$(Pass { name: passes!(@name $($name)?), when: When::$when, run: |function, context| $run(function, context).into_result() },)*]
    };
    (@name) => { None };
    (@name $name:literal) => { Some($name) };
}

/// Each pass runs a fixed number of times and takes about linear time, so the pipeline ends. For the jumps, one round
/// is a fixed point: `thread` leaves no jump to a jump, and runs after each pass that can make one.
pub const PIPELINE: &[Pass] = &passes![
    Deep => annotate::run,
    Split "hints" => hints::run,
    Always "direct" => direct::run,
    Always "thread" => thread::run,
    Always "unreachable" => unreachable::run,
    Always "constants" => constants::fold_narrow,
    Deep => weigh,
    Deep "duplicate" => duplicate::separate,
    Split "fold" => fold::run,
    // An instruction may take two formulas: an address, and an immediate.
    Split "fold" => fold::run,
    Split "variants" => |_, context: &Context| context.variant.allow(),
    Split "unreachable" => unreachable::run,
    Deep "offsets" => writebacks::run,
    Deep "copies" => copies::run,
    Deep "offsets" => offsets::run,
    Deep "dead" => dead::run,
    Deep => weigh,
    Deep "sink" => sink::run,
    Deep "thread" => thread::run,
    Deep "unreachable" => unreachable::run,
    Deep => weigh,
    Deep "copies" => copies::run,
    Deep "dead" => dead::run,
    // What has sunk may leave reloads needless, and their spills free to follow.
    Deep "sink" => sink::run,
    Deep "thread" => thread::run,
    Deep "unreachable" => unreachable::run,
    Deep => weigh,
    Deep "coalesce" => coalesce::run,
    Deep "select" => select::run,
    Deep "hoist" => hoist::run,
    Deep "share" => share::run,
    Deep "thread" => thread::run,
    Deep "unreachable" => unreachable::run,
    Split => weigh,
    Split "split" => split::run,
    Split "arms" => arms::run,
    Deep "pushes" => pushes::run,
    Always "constants" => constants::mark_pairs,
    Always => reach::bridge_far_goals,
    Always => weigh,
    Always "layout" => layout::run,
    Deep "duplicate" => duplicate::save_jumps,
    Always => reach::bridge_long_distances,
];

fn weigh(function: &mut Function, context: &Context) {
    cfg::weigh(function, context.program);
}

/// What a pass returns. Only a few can refuse their input.
trait PassResult {
    fn into_result(self) -> Result<(), Error>;
}

impl PassResult for () {
    fn into_result(self) -> Result<(), Error> {
        Ok(())
    }
}

impl PassResult for Result<(), Error> {
    fn into_result(self) -> Result<(), Error> {
        self
    }
}

/// Is shown the optimizer's work, and has no say in it. `()` looks at nothing and costs nothing.
pub trait Observer {
    /// A form of a function starts: the general one first, and then each variant.
    fn started(&mut self, _: &Function, _: &Context) {}
    fn ran(&mut self, _: &Pass, _: &Function, _: &Context) {}
    /// The form is finished, and will be written.
    fn kept(&mut self, _: &Function, _: &Context) {}
    /// The file is written and judged. If any stencil is unproved, all start again.
    fn judged(&mut self, _: &Program, _unproved: &[(ExtentId, String)]) {}
}

impl Observer for () {}

/// Some of a pipeline's passes, by their places in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passes(u64);

impl Passes {
    /// Each name once, in the order of the pipeline.
    pub fn names(pipeline: &[Pass]) -> impl DoubleEndedIterator<Item = &'static str> {
        pipeline
            .iter()
            .enumerate()
            .filter(|&(index, pass)| pipeline[..index].iter().all(|earlier| earlier.name != pass.name))
            .filter_map(|(_, pass)| pass.name)
    }

    fn matching(pipeline: &[Pass], test: impl Fn(&Pass) -> bool) -> u64 {
        pipeline.iter().rev().fold(0, |set, pass| set << 1 | u64::from(test(pass)))
    }

    pub fn wanted(pipeline: &[Pass], options: &Options) -> Result<Passes, Error> {
        let is_split = options.layout == Layout::Split;
        if is_split && (options.keep_last_jump || options.keep_cfi) {
            return Err(Error::new(Problem::KeptInSplit));
        }
        // The deep passes move and remove the instructions that CFI describes.
        let is_deep = options.contract.is_some() && !options.keep_cfi;
        let all = Passes(Passes::matching(pipeline, |pass| {
            pass.when == When::Always || is_split || pass.when == When::Deep && is_deep
        }));
        options.skip.iter().try_fold(all, |passes, name| {
            let is_known = Passes::names(pipeline).any(|known| known == name);
            is_known
                .then(|| passes.without(pipeline, name))
                .ok_or_else(|| Error::new(Problem::UnknownPass(name.clone())))
        })
    }

    pub fn without(self, pipeline: &[Pass], name: &str) -> Passes {
        Passes(self.0 & Passes::matching(pipeline, |pass| pass.name != Some(name)))
    }

    pub(super) fn run(
        self,
        pipeline: &[Pass],
        function: &mut Function,
        context: &Context,
        observer: &mut impl Observer,
    ) -> Result<(), Error> {
        observer.started(function, context);
        let mut chosen = pipeline.iter().enumerate().filter(|&(index, _)| self.0 >> index & 1 != 0);
        chosen.try_for_each(|(_, pass)| (pass.run)(function, context).map(|()| observer.ran(pass, function, context)))
    }
}
