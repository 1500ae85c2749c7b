//! Why a build failed.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::{Error, Fault, Target, UnknownTarget, Unmatched};

/// Why a build failed. It displays like a compiler's error message, with advice.
#[derive(Debug)]
#[non_exhaustive]
pub enum BuildError {
    /// No source was given.
    NoSources,
    /// The name given to `compile` is not that of a plain file.
    BadName(String),
    /// There is no `OUT_DIR`, and no folder was given.
    NoOutDir,
    /// An output would take the place of this source or header.
    OverwritesSource(PathBuf),
    /// A source's extension is not `c`, `rs` or `s`.
    UnknownSource(PathBuf),
    /// The target is not supported.
    Target(UnknownTarget),
    /// An assembly source is for a different target than the first source.
    MixedTargets {
        /// The source.
        file: PathBuf,
        /// Its target.
        found: Target,
        /// The target of the first source.
        first: Target,
    },
    /// Two sources of our header or macros have different calling conventions.
    MixedConventions {
        /// A source with the C convention.
        c: PathBuf,
        /// A source with `preserve_none`.
        preserve_none: PathBuf,
    },
    /// This source's stencils have a parameter that is passed in memory, which the compiler's tail calls would garble.
    ParameterInMemory(PathBuf),
    /// The pattern for the continuation, the side exits or the holes matches nothing.
    Unmatched(Unmatched),
    /// A file cannot be read or written.
    Io(PathBuf, io::Error),
    /// No C compiler that suits the target was found, for this reason.
    NoCompiler(String),
    /// A compiler or the assembler failed.
    Tool {
        /// Its command line.
        command: String,
        /// What it printed, or why it did not start.
        output: String,
    },
    /// This file of assembly was refused.
    Assembly(PathBuf, Error),
    /// This file, given as already optimized, has no stencil, or has a stencil without a continuation label after it.
    NotOptimized(PathBuf),
    /// The assembler's object does not match this assembly file.
    UnreadableObject(PathBuf),
    /// A stencil cannot go into the tables.
    Stencil {
        /// The stencil's source, or `None` if the fault is not tied to one source.
        file: Option<PathBuf>,
        /// Its name.
        stencil: String,
        /// What is wrong.
        fault: Fault,
    },
    /// Two or more errors, reported together so that one bad source does not hide the rest.
    Several(Vec<BuildError>),
}

impl BuildError {
    pub(super) fn io(path: &Path) -> impl FnOnce(io::Error) -> BuildError {
        move |error| BuildError::Io(path.to_owned(), error)
    }

    pub(super) fn all(mut errors: Vec<BuildError>) -> BuildError {
        if errors.len() == 1 { errors.remove(0) } else { BuildError::Several(errors) }
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (message, help) = match self {
            BuildError::NoSources => ("there are no sources".into(), "add one with `.file(...)`".into()),
            BuildError::BadName(name) => {
                (format!("{name:?} cannot name the tables"), "use a plain name, such as \"ops\"".into())
            }
            BuildError::NoOutDir => {
                ("OUT_DIR is not set".into(), "run this from a build script, or call `.out_dir(...)`".into())
            }
            BuildError::OverwritesSource(file) => (
                format!("the build would overwrite the source {}", file.display()),
                "give the output another place".into(),
            ),
            BuildError::UnknownSource(file) => {
                (format!("{}: unknown kind of source", file.display()), "give files that end in .c, .rs or .s".into())
            }
            BuildError::Target(error) => return write!(f, "error: {error}"),
            BuildError::MixedTargets { file, found, first } => (
                format!("{} is for {found}, but the first source is for {first}", file.display()),
                "build each target's sources apart".into(),
            ),
            BuildError::MixedConventions { c, preserve_none } => (
                format!("{} has the C convention, but {} has preserve_none", c.display(), preserve_none.display()),
                "define STENCIL_C_CONVENTION for all C sources or for none, and compile them with one compiler".into(),
            ),
            BuildError::ParameterInMemory(file) => (
                format!(
                    "{}: a parameter is passed in memory, and this compiler's tail calls garble it",
                    file.display()
                ),
                "pass a pointer to the struct, or its members one by one".into(),
            ),
            BuildError::Unmatched(unmatched) => {
                (unmatched.to_string(), "spell it as the sources do, or leave the option out".into())
            }
            BuildError::Io(file, error) => return write!(f, "error: {}: {error}", file.display()),
            BuildError::NoCompiler(reason) => {
                (format!("no suitable C compiler: {reason}"), "install clang, or name a clang or GCC in CC".into())
            }
            BuildError::Tool { command, output } => {
                return write!(f, "{}\nerror: this command failed: {command}", output.trim_end());
            }
            BuildError::Assembly(file, error) => return f.write_str(&error.render(&file.to_string_lossy())),
            BuildError::NotOptimized(file) => (
                format!("{} does not hold stencils that end at continuation labels", file.display()),
                "give it as an ordinary source, or name its stencils with --entry".into(),
            ),
            BuildError::UnreadableObject(file) => (
                format!("the assembler's object does not match {}", file.display()),
                "check that the compiler in CC, and its flags, are for the target".into(),
            ),
            BuildError::Stencil { file, stencil, fault } => {
                let file = file.as_ref().map(|file| format!("{}: ", file.display())).unwrap_or_default();
                (format!("{file}stencil `{stencil}`: {fault}"), fault.help())
            }
            BuildError::Several(errors) => {
                return f.write_str(&errors.iter().map(BuildError::to_string).collect::<Vec<_>>().join("\n"));
            }
        };
        let (message, help): (String, String) = (message, help);
        write!(f, "error: {message}\n  = help: {help}")
    }
}

impl std::error::Error for BuildError {}
