//! The optimizer: one pass a file, and the pipeline in `pipeline.rs`.

mod annotate;
mod arms;
mod cfi;
mod coalesce;
mod constants;
pub mod cost;
mod dead;
mod direct;
mod duplicate;
mod frame_pointer;
mod hints;
mod hoist;
mod layout;
mod liveness;
pub mod lower;
mod pipeline;
mod pushes;
mod reach;
mod select;
mod share;
mod sink;
mod size;
mod split;
mod thread;
mod unreachable;
mod values;
mod variants;
mod write;
mod writebacks;

use crate::cfg::{self, ExtentId, Function, Program, Symbolic};
use crate::contract::Live;
use crate::isa::{Inst, Reg};
use crate::{Error, Layout, Options, Problem, Unkeepable};
use variants::Variant;

pub use cost::Cost;
pub use pipeline::{Observer, PIPELINE, Pass, Passes};
pub use write::Written;

/// What the passes know of the file around a function.
#[derive(Clone, Copy)]
pub struct Context<'p, 'a> {
    pub program: &'p Program<'a>,
    /// The most bytes that stand between the function's last block and its continuation label. If none do, the last
    /// block runs into the continuation.
    pub trailer: u64,
    pub live: Live,
    variant: &'p Variant,
}

impl Context<'_, '_> {
    /// How far an instruction moves the stack pointer, if by a number.
    fn stack_change(&self, inst: &Inst) -> Option<i64> {
        let (mut machine, stack) = (Symbolic::new(self.program, false), Reg::stack_pointer(inst.arch));
        let (ty, before) = (stack.ty(inst.arch), machine.read(stack));
        machine.step(inst);
        let after = machine.read(stack);
        let change = machine.terms.add_scaled(after, before, u64::MAX);
        let change = machine.terms.truncate(change, ty);
        Some(ty.signed(machine.terms.as_constant(change)?))
    }
}

/// Optimizes each stencil of a file with the passes that `passes` gives for it, and prints the file. A stencil for
/// which it gives nothing keeps its code as it is.
pub fn run(
    program: &mut Program,
    options: &Options,
    live: Live,
    pipeline: &[Pass],
    passes: &dyn Fn(ExtentId) -> Option<Passes>,
    observer: &mut impl Observer,
) -> Result<Written, Error> {
    if options.reserve_frame_pointer {
        frame_pointer::check(program)?;
    }
    check_handlers(program, options)?;
    let (mut functions, lone_size) = (Vec::new(), write::lone_size(program));
    for extent in rebuilt(program) {
        let passes = passes(if program.is_lone() { program.entries[0].1 } else { extent });
        let mut rebuilt = write::Rebuilt { extent, function: None, variants: Vec::new(), trailer: 0, costs: None };
        if let Some(passes) = passes
            && let Some(function) = program.function(extent)?
        {
            let general = Variant::default();
            rebuilt.trailer = write::trailer_size(program, &function, lone_size);
            let context =
                Context { program, trailer: rebuilt.trailer, live: program.live_for(extent, live), variant: &general };
            if options.contract.as_ref().is_some_and(|contract| !contract.is_trusted) && program.is_stencil(extent) {
                cfg::check_entry_uses(program, &function, live)?;
            }
            improve(
                function,
                &context,
                options,
                |function, context, observer| passes.run(pipeline, function, context, observer),
                observer,
                &mut rebuilt,
            )?;
        }
        functions.push(rebuilt);
    }
    write::file(program, &functions, options)
}

/// Refuses exception handlers in code that is rewritten or moved, since their tables hold ranges of the old code.
fn check_handlers(program: &Program, options: &Options) -> Result<(), Error> {
    let moved = program.extents.entries().filter(|&(id, _)| program.is_lone() || program.is_stencil(id));
    let problem = if options.keep_cfi { Problem::CannotKeepCfi(Unkeepable::Handlers) } else { Problem::Handlers };
    match moved.into_iter().find_map(|(_, extent)| extent.handlers) {
        Some(directive) => Err(program.source.error(problem, directive)),
        None => Ok(()),
    }
}

/// Makes a function's general form, and the variants that making it shows to be worth having.
fn improve<O: Observer>(
    mut function: Function,
    context: &Context,
    options: &Options,
    run: impl Fn(&mut Function, &Context, &mut O) -> Result<(), Error>,
    observer: &mut O,
    rebuilt: &mut write::Rebuilt,
) -> Result<(), Error> {
    let before = options.measures.then(|| cost::of(&mut function.clone(), context.program, 1));
    // A variant is a second copy of the code, so nothing may name a place in it.
    let can_vary =
        options.layout == Layout::Split && function.dispatch.is_none() && !function.keeps_order && context.trailer == 0;
    let run = |function: &mut Function, context: &Context, observer: &mut O| {
        cfg::keep_operands_alive(context.program, function);
        run(function, context, observer)
    };
    run(&mut function, context, observer)?;
    observer.kept(&function, context);
    for variant in context.variant.wished().iter().filter(|_| can_vary) {
        let mut form = context.program.function(function.extent)?.expect("it had blocks before");
        run(&mut form, &Context { variant, ..*context }, observer)?;
        if variant.repeats(context.variant) {
            continue;
        }
        form.assumptions = variant.assumptions().map(|formula| context.program.add_formula(formula)).collect();
        observer.kept(&form, context);
        rebuilt.variants.push(form);
    }
    rebuilt.costs = before.map(|before| [before, cost::of(&mut function.clone(), context.program, context.trailer)]);
    rebuilt.function = Some(function);
    Ok(())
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
