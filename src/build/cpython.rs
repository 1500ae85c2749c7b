//! The contract between CPython's stencils, as its template and `Python/optimizer.c` define it.
//!
//! Every stencil takes the interpreter's state as arguments. From 3.15 on, up to three more arguments cache the top of
//! the Python stack, and a uop's name ends in `_rXY`: the uop receives X cached values, and passes Y to the next uop.
//! Its side exit receives X or Y. Its error exit is always `_ERROR_POP_N_r00`, which receives none.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::tools::{Compiler, extended};
use super::{contract, probes};
use crate::file::{File, Reading};
use crate::tables::emit::cpython::{SHIM, SHIM_CALLEE, Version, cached_values};
use crate::{BuildError, Contract, Convention, Names, Target};

/// The C library functions that a compiler may call on its own, and that are declared in `jit.c`.
pub const LIBRARY: [&str; 4] = ["memcpy", "memmove", "memset", "memcmp"];

/// The start of the probe's source. On i686, clang ignores `preserve_none`, as it does in CPython's template.
const PROBE_START: &str = r#"#if !defined(__clang__) || __clang_major__ < 19
#error "the stencils of CPython need clang 19 or later"
#endif
#pragma clang diagnostic ignored "-Wignored-attributes"
"#;

/// The most values of the Python stack that 3.15 passes in arguments.
const CACHED_VALUES: usize = 3;

/// Where CPython's stencils receive their arguments.
pub struct Interpreter {
    /// How many arguments hold the interpreter's state.
    state: usize,
    /// The register names of each argument. An argument that is passed on the stack has none.
    arguments: Vec<Vec<String>>,
}

impl Interpreter {
    /// Asks the compiler where `preserve_none` puts each argument.
    pub fn probe(version: Version, compiler: &Compiler, target: Target, work: &Path) -> Result<Self, BuildError> {
        let (state, count) = if version == Version::V3_14 { (3, 3) } else { (4, 4 + CACHED_VALUES) };
        let parameters: Vec<_> = (0..count).map(|number| format!("char *a{number}")).collect();
        let mut source = PROBE_START.to_owned();
        for number in 0..count {
            let (name, parameters) = (probes::PROBE, parameters.join(", "));
            source +=
                &format!("__attribute__((preserve_none)) void {name}{number}({parameters}) {{ *a{number} = 1; }}\n");
        }
        let stem = work.join("probe-cpython");
        let [c, assembly] = ["c", "s"].map(|extension| extended(&stem, extension));
        fs::write(&c, source).map_err(BuildError::io(&c))?;
        compiler.compile(&c, &stem)?;
        let text = fs::read(&assembly).map_err(BuildError::io(&assembly))?;
        let names = super::patterns::with_ours(&Names::default());
        let file = File::read(&text, &Reading::plain(Some(target), &names))
            .map_err(|it| BuildError::Assembly(assembly.clone(), it))?;
        let arguments = (0..count).map(|number| {
            let registers = probes::reads(&file, &number.to_string());
            registers.map(|registers| contract::names(registers, target.arch))
        });
        let arguments = arguments.collect::<Option<_>>().ok_or(BuildError::UnreadableObject(assembly.clone()))?;
        Ok(Interpreter { state, arguments })
    }

    /// The contract of the stencil `name`, or `None` for the shim. Like a user's contract, it is not trusted but
    /// checked against the stencil.
    pub fn contract(&self, name: &str) -> Option<Contract> {
        if name == SHIM {
            return None;
        }
        let with = |cached: usize| self.arguments.iter().take(self.state + cached).flatten().cloned().collect();
        let (taken, given) = cached_values(name).unwrap_or((CACHED_VALUES, CACHED_VALUES));
        let narrowed = [("_JIT_CONTINUE", given), ("_JIT_ERROR_TARGET", 0)];
        let narrowed = narrowed.map(|(label, cached)| (label.parse().expect("a name is a pattern"), with(cached)));
        let convention = Some(Convention::PreserveNone);
        Some(Contract { live_out: with(taken.max(given)), convention, narrowed: narrowed.into(), is_trusted: false })
    }
}

/// Renames symbols in the assembly of the stencil `name`, so that our naming conventions express what they mean in
/// CPython.
pub fn rename_symbols(name: &str, text: &[u8]) -> Vec<u8> {
    static SYMBOL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"_JIT_[A-Z]+\b").expect("a valid expression"));
    let text = String::from_utf8_lossy(text);
    let renamed = SYMBOL.replace_all(&text, |found: &Captures| match &found[0] {
        // CPython stores these in 16 and 32 bits, so they equal their narrow holes, which fold better.
        "_JIT_OPARG" => "_JIT_OPARG_16".to_owned(),
        "_JIT_TARGET" => "_JIT_TARGET_32".to_owned(),
        // 3.14's shim calls the continuation. A stencil may only jump to that, so we treat the symbol as a callee.
        "_JIT_CONTINUE" if name == SHIM => format!("_JIT_{}", SHIM_CALLEE.to_uppercase()),
        other => other.to_owned(),
    });
    renamed.into_owned().into()
}
