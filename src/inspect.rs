//! Comparing two files, and lifting one.

use rustc_hash::FxHashMap;

use crate::asm::Kind;
use crate::cfg::{ExtentId, Program, Role, check_entry_uses};
use crate::ir::lift::Promises;
use crate::ir::passes::Form;
use crate::isa::RegSet;
use crate::verify::{Judgement, Pools, Purpose};
use crate::{Error, Options, Problem, Verdict, ir};

/// A file that [`verify`] cannot read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BadInput {
    /// The first file, or the options.
    Before(Error),
    /// The second file.
    After(Error),
}

impl std::fmt::Display for BadInput {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&match self {
            BadInput::Before(error) => error.render("<before>"),
            BadInput::After(error) => error.render("<after>"),
        })
    }
}

impl std::error::Error for BadInput {}

/// Compares each stencil of `before` with the one of that name in `after`. Returns their names and verdicts.
///
/// ```
/// use stencilopt::{Verdict, verify};
///
/// let stencil = |code: &str| format!(".type _JIT_ENTRY, @function\n_JIT_ENTRY: {code}; jmp _JIT_CONTINUE").into_bytes();
/// let compare = |a, b| verify(&stencil(a), &stencil(b), &Default::default()).map(|mut all| all.remove(0).1);
/// assert_eq!(compare("addq %r14, %r14", "leaq (,%r14,2), %r14")?, Verdict::Proved);
/// assert!(matches!(compare("addq %r14, %r14", "addl %r14d, %r14d")?, Verdict::Different(_)));
/// # Ok::<(), stencilopt::BadInput>(())
/// ```
pub fn verify(before: &[u8], after: &[u8], options: &Options) -> Result<Vec<(String, Verdict)>, BadInput> {
    Ok(compare(before, after, options)?.into_iter().map(|compared| (compared.name, compared.verdict)).collect())
}

/// What [`verify`] finds of one stencil.
pub(crate) struct Compared {
    pub name: String,
    pub verdict: Verdict,
    /// Whether it is proved, and has the same labels and instructions in both files.
    #[cfg_attr(not(any(feature = "cli", test)), expect(dead_code))]
    pub is_identical: bool,
}

/// The text of a function's labels and instructions.
fn code<'p>(program: &'p Program, extent: ExtentId) -> impl Iterator<Item = &'p [u8]> {
    let statements = program.extents[extent].statements.iter().map(|&id| &program.source.statements[id]);
    statements
        .filter(|statement| matches!(statement.kind, Kind::Label(_) | Kind::Instruction(_)))
        .map(|statement| program.source.slice(statement.code))
}

pub(crate) fn compare(before: &[u8], after: &[u8], options: &Options) -> Result<Vec<Compared>, BadInput> {
    let forms: Vec<_> = Form::EXACT.into_iter().chain(options.plain_memory.then_some(Form::MemoryOrder)).collect();
    compare_in(&forms, before, after, options)
}

pub(crate) fn compare_in(
    forms: &[Form],
    before: &[u8],
    after: &[u8],
    options: &Options,
) -> Result<Vec<Compared>, BadInput> {
    let mut before = Program::read(before, options.target, &options.names).map_err(BadInput::Before)?;
    let live = before.bind(options.contract.as_ref()).map_err(BadInput::Before)?;
    for &(_, stencil) in
        before.entries.iter().filter(|_| options.contract.as_ref().is_some_and(|contract| !contract.is_trusted))
    {
        let function = before.function(stencil).map_err(BadInput::Before)?;
        function.map_or(Ok(()), |function| check_entry_uses(&before, &function, live)).map_err(BadInput::Before)?;
    }
    let after = Program::read(after, Some(before.target()), &options.names).map_err(BadInput::After)?;
    let mut promises = Promises::new(options, before.target());
    promises.check(&before).map_err(BadInput::Before)?;
    promises.check(&after).map_err(BadInput::After)?;
    promises.bind([&before, &after]);
    let judge = |promises: &Promises| {
        crate::verify::programs(&before, &after, live, Purpose::Explain(forms), promises)
            .map_err(|(side, error)| if side == 0 { BadInput::Before(error) } else { BadInput::After(error) })
    };
    let mut judged = judge(&promises)?;
    // A helper's signature forgets what it leaves in the scratch registers, which the plain proof may know to be equal.
    if promises.has_signed_helpers() && judged.iter().any(|it| it.verdict != Verdict::Proved) {
        let plain = judged.iter_mut().zip(judge(&promises.without_signatures())?);
        plain.filter(|(_, plain)| plain.verdict == Verdict::Proved).for_each(|(signed, plain)| *signed = plain);
    }
    let namesakes: FxHashMap<_, _> =
        after.entries.iter().map(|&(symbol, extent)| (after.source.symbols.display(symbol), extent)).collect();
    Ok(judged
        .into_iter()
        .map(|Judgement { name, extent, verdict }| {
            let is_identical = verdict == Verdict::Proved
                && namesakes.get(&name).is_some_and(|&other| code(&before, extent).eq(code(&after, other)));
            Compared { name, verdict, is_identical }
        })
        .collect())
}

/// Lifts each stencil of a file to [IR](ir), an instruction at a time. [`ir::Function::simplified`] goes on from there.
///
/// With a contract, the continuation and the side exits get only the registers that it leaves live.
pub fn lift(source: &[u8], options: &Options) -> Result<Vec<ir::Function>, Error> {
    let mut program = Program::read(source, options.target, &options.names)?;
    let live = program.bind(options.contract.as_ref())?;
    let mut pools = Pools::of(&program);
    let promises = Promises::new(options, program.target());
    promises.check(&program)?;
    let stencils = program.entries.chunk_by(|a, b| a.1 == b.1).map(|names| names[0]);
    stencils
        .map(|(symbol, extent)| {
            let rigid = || program.source.error(Problem::Rigid, program.extents[extent].statements[0]);
            let function = program.function(extent)?.ok_or_else(rigid)?;
            let [ir::lift::Lifted { function: mut lifted, symbols }] =
                ir::lift::together([(&program, &function)], &promises, false);
            debug_assert_eq!(lifted.check(), Ok(()));
            lifted.name = program.source.symbols.display(symbol);
            let is_onward = |name| {
                symbols[name].is_some_and(|it| matches!(program.role(it), Role::Continuation | Role::End | Role::Exit))
            };
            let live = program.live_for(extent, live).onward(RegSet::EMPTY);
            Ok(ir::passes::tidy(ir::passes::drop_dead_places(pools.fold(lifted, &symbols), live, &is_onward)))
        })
        .collect()
}
