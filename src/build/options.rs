//! The settings of a build, from the builder's methods and from the environment.

use crate::{Convention, Language, Layout, Names, Pattern};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// Turns files of stencils into tables, from a build script.
///
/// ```no_run
/// stencilopt::Build::new().file("stencils/ops.c").compile("ops");
/// ```
///
/// The crate then has them with `mod ops { include!(concat!(env!("OUT_DIR"), "/ops.rs")); }`, and depends on
/// `stencilopt-runtime`.
#[derive(Clone, Debug, Default)]
pub struct Build {
    /// Each source, and whether it is already optimized.
    pub(super) files: Vec<(PathBuf, bool)>,
    pub(super) defines: Vec<(String, Option<String>)>,
    pub(super) includes: Vec<PathBuf>,
    pub(super) flags: Vec<OsString>,
    pub(super) rust_flags: Vec<OsString>,
    pub(super) hosts: Vec<String>,
    pub(super) names: Names,
    pub(super) holes: Option<Pattern>,
    /// `None` means [`Layout::Split`].
    pub(super) layout: Option<Layout>,
    pub(super) skipped: Vec<String>,
    pub(super) live_out: Option<Vec<String>>,
    pub(super) convention: Option<Convention>,
    pub(super) narrowed: Vec<(Pattern, Vec<String>)>,
    pub(super) language: Language,
    pub(super) target: Option<String>,
    pub(super) compiler: Option<PathBuf>,
    pub(super) out_dir: Option<PathBuf>,
    pub(super) jobs: Option<usize>,
    pub(super) is_outside_cargo: bool,
    /// The file that holds this library's code, if that is not the running program.
    pub(crate) library: Option<PathBuf>,
}

impl Build {
    /// A build without files.
    pub fn new() -> Self {
        Build::default()
    }

    /// Adds a source: C (`.c`), Rust (`.rs`) or a compiler's assembly (`.s`).
    pub fn file(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.files([path])
    }

    /// Adds several sources.
    pub fn files(&mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> &mut Self {
        self.files.extend(paths.into_iter().map(|path| (path.as_ref().to_owned(), false)));
        self
    }

    /// Adds assembly that is not optimized again, such as the output of `stencilopt opt` or of CPython's optimizer.
    /// Each stencil ends at the next local label `_JIT_CONTINUE` or `_JIT_CONTINUE_<number>`.
    pub fn optimized_file(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.files.push((path.as_ref().to_owned(), true));
        self
    }

    /// Defines a macro for C, and a `cfg` for Rust.
    pub fn define<'a>(&mut self, name: &str, value: impl Into<Option<&'a str>>) -> &mut Self {
        self.defines.push((name.to_owned(), value.into().map(str::to_owned)));
        self
    }

    /// Adds a folder of C headers.
    pub fn include(&mut self, folder: impl AsRef<Path>) -> &mut Self {
        self.includes.push(folder.as_ref().to_owned());
        self
    }

    /// Passes a flag to the C compiler, after our own, also when it assembles.
    pub fn flag(&mut self, flag: impl AsRef<OsStr>) -> &mut Self {
        self.flags.push(flag.as_ref().to_owned());
        self
    }

    /// Passes a flag to rustc, after our own.
    pub fn rust_flag(&mut self, flag: impl AsRef<OsStr>) -> &mut Self {
        self.rust_flags.push(flag.as_ref().to_owned());
        self
    }

    /// Makes `symbol` a host, whether or not a stencil uses it. This also permits a symbol that the compiler introduces
    /// on its own, such as `memcpy`.
    pub fn host(&mut self, symbol: &str) -> &mut Self {
        self.hosts.push(symbol.to_owned());
        self
    }

    /// Names the stencils, the continuation and the side exits of sources that use neither our header nor CPython's
    /// names.
    pub fn names(&mut self, names: Names) -> &mut Self {
        self.names = names;
        self
    }

    /// Names further holes, besides the symbols that start with `_JIT_`.
    pub fn holes(&mut self, holes: Pattern) -> &mut Self {
        self.holes = Some(holes);
        self
    }

    /// Sets where rare blocks go, and with that whether holes are folded. The default is [`Layout::Split`].
    pub fn layout(&mut self, layout: Layout) -> &mut Self {
        self.layout = Some(layout);
        self
    }

    /// Leaves out the optimizer's pass of this name. `stencilopt build --help` lists them.
    pub fn skip(&mut self, pass: &str) -> &mut Self {
        self.skipped.push(pass.to_owned());
        self
    }

    /// Lists the only registers that carry values to the continuation and the side exits. By default they are inferred:
    /// exactly for stencils of our header or macros, and otherwise from the registers that any stencil reads on entry.
    pub fn live_out(&mut self, registers: impl IntoIterator<Item = impl Into<String>>) -> &mut Self {
        self.live_out.get_or_insert_default().extend(registers.into_iter().map(Into::into));
        self
    }

    /// Sets the stencils' calling convention, whose preserved registers stay live. For stencils of our header or
    /// macros, the convention is detected.
    pub fn convention(&mut self, convention: Convention) -> &mut Self {
        self.convention = Some(convention);
        self
    }

    /// Promises that only `registers` are live after each stencil that `names` matches, and at each side exit and
    /// continuation that it matches.
    pub fn narrow(&mut self, names: &Pattern, registers: impl IntoIterator<Item = impl Into<String>>) -> &mut Self {
        self.narrowed.push((names.clone(), registers.into_iter().map(Into::into).collect()));
        self
    }

    /// Sets the language of the tables. The default is Rust.
    pub fn language(&mut self, language: Language) -> &mut Self {
        self.language = language;
        self
    }

    /// Sets the target's triple. The default is Cargo's `TARGET`, else what assembly sources show, else this machine.
    pub fn target(&mut self, triple: &str) -> &mut Self {
        self.target = Some(triple.to_owned());
        self
    }

    /// Sets the C compiler. The default is `CC`, else the newest clang on `PATH`, else the target's usual compiler.
    pub fn compiler(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.compiler = Some(path.as_ref().to_owned());
        self
    }

    /// Sets where the results go. The default is Cargo's `OUT_DIR`.
    pub fn out_dir(&mut self, folder: impl AsRef<Path>) -> &mut Self {
        self.out_dir = Some(folder.as_ref().to_owned());
        self
    }

    /// Sets how many sources are worked on at once, at most. The default is the number of processors. A jobserver may
    /// allow fewer.
    pub fn jobs(&mut self, jobs: usize) -> &mut Self {
        self.jobs = Some(jobs);
        self
    }

    /// Sets whether to read `TARGET` and `OUT_DIR`, and to print warnings and `rerun-if` instructions for Cargo. The
    /// default is true.
    pub fn cargo(&mut self, is_in_cargo: bool) -> &mut Self {
        self.is_outside_cargo = !is_in_cargo;
        self
    }

    /// Reads an environment variable, and tells Cargo to rerun the build script when it changes. An empty value counts
    /// as unset.
    pub(super) fn variable(&self, name: &str) -> Option<OsString> {
        self.tell_cargo("rerun-if-env-changed", name);
        std::env::var_os(name).filter(|value| !value.is_empty())
    }

    /// Reads an environment variable that only Cargo sets. Returns `None` outside Cargo.
    pub(super) fn cargo_variable(&self, name: &str) -> Option<OsString> {
        if self.is_outside_cargo { None } else { std::env::var_os(name) }
    }

    /// Prints a Cargo instruction once for each line of `text`, so that a newline in `text` cannot inject another
    /// instruction.
    pub(super) fn tell_cargo(&self, instruction: &str, text: &str) {
        if !self.is_outside_cargo {
            text.lines().for_each(|line| println!("cargo::{instruction}={line}"));
        }
    }
}
