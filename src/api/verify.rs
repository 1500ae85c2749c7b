//! Comparing two files, and lifting one.

use rustc_hash::FxHashMap;

use crate::asm::Kind;
use crate::compare::forms::{self, NormalForm};
use crate::compare::signatures::promises::Promises;
use crate::compare::{ir, retry, signatures};
use crate::file::{ExtentId, File, Reading, Role};
use crate::isa::RegSet;
use crate::proof::judge::{self, Judgement, Selection};
use crate::proof::keys::Keys;
use crate::proof::lift::Lifted;
use crate::stencil::entry_uses;
use crate::{Error, Options, Problem, Verdict};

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
fn code<'p>(file: &'p File, extent: ExtentId) -> impl Iterator<Item = &'p [u8]> {
    let statements = file.extents[extent].statements.iter().map(|&id| &file.source.statements[id]);
    statements
        .filter(|statement| matches!(statement.kind, Kind::Label(_) | Kind::Instruction(_)))
        .map(|statement| file.source.slice(statement.code))
}

pub(crate) fn compare(before: &[u8], after: &[u8], options: &Options) -> Result<Vec<Compared>, BadInput> {
    let mut forms = NormalForm::exact();
    forms.extend(options.plain_memory.then_some(NormalForm::MemoryOrder));
    compare_in(&forms, before, after, options)
}

pub(crate) fn compare_in(
    forms: &[NormalForm],
    before: &[u8],
    after: &[u8],
    options: &Options,
) -> Result<Vec<Compared>, BadInput> {
    let before = File::read(before, &options.reading()).map_err(BadInput::Before)?;
    if options.checks_contract() {
        check_contract(&before).map_err(BadInput::Before)?;
    }
    let after =
        File::read(after, &Reading { target: Some(before.target()), ..options.reading() }).map_err(BadInput::After)?;
    let mut promises = Promises::new(&options.signatures, options.c_callees, before.target());
    promises.check(&before).map_err(BadInput::Before)?;
    promises.check(&after).map_err(BadInput::After)?;
    promises.bind([&before, &after]);
    let judge = |promises: &Promises| {
        judge::compare_files([&before, &after], Selection::Independent, &|functions, keys| {
            retry::prove(functions, keys, promises, forms)
        })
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

fn check_contract(file: &File) -> Result<(), Error> {
    for &(_, extent) in &file.entries {
        if let Some(function) = file.function(extent)? {
            entry_uses::check(&function.stencil, file.live.listed).map_err(|problem| file.error(problem))?;
        }
    }
    Ok(())
}

/// Lifts each stencil of a file to [IR](ir), an instruction at a time. [`ir::Function::simplified`] goes on from there.
///
/// With a contract, the continuation and the side exits get only the registers that it leaves live. With
/// [`plain_memory`](Options::plain_memory), unused loads go and the other accesses are sorted.
pub fn lift(source: &[u8], options: &Options) -> Result<Vec<ir::Function>, Error> {
    let file = File::read(source, &options.reading())?;
    let mut table = Keys::new([&file; 2]);
    let promises = Promises::new(&options.signatures, options.c_callees, file.target());
    promises.check(&file)?;
    let stencils = file.entries.chunk_by(|a, b| a.1 == b.1).map(|names| names[0]);
    stencils
        .map(|(symbol, extent)| {
            let refused = || file.source.error(Problem::Rigid, file.extents[extent].statements[0]);
            let function = file.function(extent)?.ok_or_else(refused)?;
            let [Lifted { function: mut lifted, symbols, .. }] = signatures::lift([(&file, &function)], &promises);
            debug_assert_eq!(lifted.check(), Ok(()));
            lifted.name = file.source.symbols.display(symbol);
            let is_onward = |name| {
                symbols[name].is_some_and(|it| matches!(file.role(it), Role::Continuation | Role::End | Role::Exit))
            };
            let keys = symbols.iter().map(|&symbol| table.of(0, symbol)).collect();
            let live = function.stencil.live.onward(RegSet::EMPTY);
            let lifted =
                forms::readable(forms::drop_dead_places(retry::fold_pools(lifted, &keys, &table), live, &is_onward));
            Ok(if options.plain_memory { forms::memory::order(lifted) } else { lifted })
        })
        .collect()
}
