//! The library's main entry point.

use crate::cfg::Program;
use crate::{Error, Names, Target, opt};

/// How to read and optimize a file. The default suits CPython's stencils.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The target that the text is for. Without one, it is read off the text.
    pub target: Option<Target>,
    /// What the entries, the continuation and the side exits are called.
    pub names: Names,
    /// Whether it is an error for an instruction to write the frame pointer.
    pub reserve_frame_pointer: bool,
}

/// One stencil of an optimized file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stencil {
    /// Its name as C spells it.
    pub name: String,
    /// Its name as the assembler spells it.
    pub symbol: String,
    /// The local label at its end, which stands for the next stencil.
    pub end_label: String,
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
    /// What the user should know of, though the result is right.
    pub warnings: Vec<String>,
}

/// Optimizes the stencils in a file of assembly.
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
    let program = Program::read(source, options.target, &options.names)?;
    let target = program.target();
    let opt::Written { text, stencils } = opt::run(program, options)?;
    Ok(Optimized { text, target, stencils, warnings: Vec::new() })
}
