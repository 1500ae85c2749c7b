//! The optimizer: one pass a file, and the pipeline here.

mod constants;
mod direct;
mod frame_pointer;
mod layout;
mod lower;
mod reach;
mod size;
mod thread;
mod unreachable;
mod write;

use crate::cfg::{self, ExtentId, Function, Program};
use crate::{Error, Options, Problem};

pub use write::Written;

/// What the passes know of the file around a function.
pub struct Context<'p, 'a> {
    program: &'p Program<'a>,
    /// The most bytes that stand between the function's last block and its continuation label. If none do, the last
    /// block runs into the continuation.
    trailer: u64,
}

/// One step of the pipeline.
#[derive(Clone, Copy)]
pub struct Pass {
    pub name: &'static str,
    /// Whether the output is right without it.
    pub is_optional: bool,
    pub run: fn(&mut Function, &Context) -> Result<(), Error>,
}

macro_rules! passes {
    ($($kind:ident $name:literal $run:expr,)*) => {
        [$(Pass { name: $name, is_optional: passes!($kind), run: |function, context| $run(function, context).into_result() },)*]
    };
    (optional) => { true };
    (needed) => { false };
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

/// One round reaches a fixed point: `direct` makes jumps that `thread` follows, `thread` leaves no jump to a jump, and
/// no later pass makes work for an earlier one.
pub const PIPELINE: &[Pass] = &passes![
    optional "direct" direct::run,
    optional "thread" thread::run,
    optional "unreachable" unreachable::run,
    optional "constants" constants::run,
    needed "far" reach::bridge_far_goals,
    needed "weigh" |function, context: &Context| cfg::weigh(function, context.program),
    optional "layout" layout::run,
    needed "long" reach::bridge_long_distances,
];

/// The names of the passes that can be left out.
#[cfg(feature = "cli")]
pub fn pass_names() -> impl Iterator<Item = &'static str> {
    PIPELINE.iter().filter(|pass| pass.is_optional).map(|pass| pass.name)
}

/// A set of optional passes, by their places in a pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passes(u64);

impl Passes {
    pub const NONE: Passes = Passes(0);

    pub fn except(pipeline: &[Pass], skipped: &[String]) -> Result<Passes, Error> {
        if let Some(unknown) =
            skipped.iter().find(|&name| !pipeline.iter().any(|pass| pass.is_optional && pass.name == name))
        {
            return Err(Error::new(Problem::UnknownPass(unknown.clone())));
        }
        let is_wanted = |pass: &Pass| pass.is_optional && !skipped.iter().any(|name| name == pass.name);
        Ok(Passes(pipeline.iter().rev().fold(0, |set, pass| set << 1 | u64::from(is_wanted(pass)))))
    }

    pub fn has(self, pass: usize) -> bool {
        self.0 >> pass & 1 != 0
    }

    pub fn without(self, pass: usize) -> Passes {
        Passes(self.0 & !(1 << pass))
    }
}

/// Optimizes each stencil of a file with the passes that `passes` gives for it, and prints the file. A stencil for
/// which it gives nothing keeps its code as it is.
pub fn run(
    program: &mut Program,
    options: &Options,
    pipeline: &[Pass],
    passes: &dyn Fn(ExtentId) -> Option<Passes>,
) -> Result<Written, Error> {
    if options.reserve_frame_pointer {
        frame_pointer::check(program)?;
    }
    let mut functions = Vec::new();
    for extent in rebuilt(program) {
        let passes = passes(if program.is_lone() { program.entries[0].1 } else { extent });
        let mut function = program.function(extent)?.filter(|_| passes.is_some());
        let mut trailer = 0;
        if let (Some(function), Some(passes)) = (&mut function, passes) {
            trailer = write::trailer_size(program, function);
            let context = Context { program, trailer };
            let mut chosen =
                pipeline.iter().enumerate().filter(|&(index, pass)| !pass.is_optional || passes.has(index));
            chosen.try_for_each(|(_, pass)| (pass.run)(function, &context))?;
        }
        functions.push(write::Rebuilt { extent, function, trailer });
    }
    write::file(program, &functions)
}

/// The stencils, and the helpers that belong to a lone stencil and leave it.
fn rebuilt(program: &Program) -> Vec<ExtentId> {
    let mut extents: Vec<_> = program.entries.iter().map(|&(_, extent)| extent).collect();
    if program.is_lone() {
        extents.extend(program.extents.ids().filter(|&extent| program.extents[extent].leaves));
        extents.sort();
    }
    extents.dedup();
    extents
}
