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

use crate::asm::SymbolId;
use crate::cfg::{self, ExtentId, Function, Program};
use crate::convention::PATCHED_PREFIX;
use crate::{Error, Options};

pub use write::Written;

/// What the passes know of the file around a function.
pub struct Context<'p, 'a> {
    program: &'p Program<'a>,
    /// The most bytes that stand between the function's last block and its continuation label. If none do, the last
    /// block runs into the continuation.
    trailer: u64,
}

impl Context<'_, '_> {
    /// Whether the patcher that fills in `symbol` reads CPython's marker labels.
    fn reads_markers(&self, symbol: SymbolId) -> bool {
        let symbols = &self.program.source.symbols;
        symbols.c_name(symbol).starts_with(PATCHED_PREFIX) || symbols.c_name(self.program.entries[0].0) == b"_JIT_ENTRY"
    }
}

/// The pipeline. One round reaches a fixed point: `direct` makes jumps that `thread` follows, `thread` leaves no jump
/// to a jump, and no later pass makes work for an earlier one.
fn improve(function: &mut Function, context: &Context) -> Result<(), Error> {
    direct::run(function, context.program)?;
    thread::run(function);
    unreachable::run(function);
    constants::run(function, context);
    reach::bridge_far_goals(function, context);
    cfg::weigh(function, context.program);
    layout::run(function, context);
    reach::bridge_long_distances(function, context);
    Ok(())
}

/// Optimizes each stencil of a file, and prints the file.
pub fn run(mut program: Program, options: &Options) -> Result<Written, Error> {
    if options.reserve_frame_pointer {
        frame_pointer::check(&program)?;
    }
    let mut functions = Vec::new();
    for extent in rebuilt(&program) {
        let mut function = program.function(extent)?;
        let mut trailer = 0;
        if let Some(function) = &mut function {
            trailer = write::trailer_size(&program, function);
            improve(function, &Context { program: &program, trailer })?;
        }
        functions.push(write::Rebuilt { extent, function, trailer });
    }
    write::file(&mut program, &functions)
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
