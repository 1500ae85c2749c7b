//! `stencilopt._native`: the library and the command line, for Python. `stencilopt/__init__.py` is the interface.
//!
//! Every function releases the GIL while it works.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use stencilopt::{BadInput, Build, Language, Names, PatternCheck, Problem, Verdict, disk};

pyo3::import_exception!(stencilopt, InputError);
pyo3::import_exception!(stencilopt, ProofError);

#[derive(FromPyObject)]
struct Contract {
    live_out: Vec<String>,
    convention: Option<String>,
    narrowed: BTreeMap<String, Vec<String>>,
}

#[derive(FromPyObject)]
struct Options {
    target: Option<String>,
    entry: Option<String>,
    continuation: Option<String>,
    exits: Option<String>,
    contract: Option<Contract>,
    reserve_frame_pointer: bool,
    keep_last_jump: bool,
    keep_cfi: bool,
}

fn parse<T: FromStr<Err: std::fmt::Display>>(option: &str, text: Option<String>) -> PyResult<Option<T>> {
    text.map(|text| parse_text(option, &text)).transpose()
}

fn parse_text<T: FromStr<Err: std::fmt::Display>>(option: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| PyValueError::new_err(format!("{option}: {error}")))
}

impl Options {
    fn parse(self) -> PyResult<stencilopt::Options> {
        let (defaults, contract) = (Names::default(), self.contract);
        let contract = contract.map(|Contract { live_out, convention, narrowed }| {
            let convention = parse("convention", convention)?;
            let narrowed = narrowed.into_iter().map(|(names, live)| Ok((parse_text("narrowed", &names)?, live)));
            let narrowed = narrowed.collect::<PyResult<_>>()?;
            PyResult::Ok(stencilopt::Contract { live_out, convention, narrowed, ..Default::default() })
        });
        Ok(stencilopt::Options {
            target: parse("target", self.target)?,
            names: Names {
                entry: parse("entry", self.entry)?.unwrap_or(defaults.entry),
                continuation: parse("continuation", self.continuation)?.unwrap_or(defaults.continuation),
                exits: parse("exits", self.exits)?.unwrap_or(defaults.exits),
            },
            contract: contract.transpose()?,
            reserve_frame_pointer: self.reserve_frame_pointer,
            keep_last_jump: self.keep_last_jump,
            keep_cfi: self.keep_cfi,
            ..Default::default()
        })
    }
}

/// Converts a library error to a `ProofError` or an `InputError`.
fn input_or_proof_error(error: &stencilopt::Error, file: &str) -> PyErr {
    let arguments = (error.render(file), error.line());
    if let Problem::NotProved(_) = error.problem() {
        ProofError::new_err(arguments)
    } else {
        InputError::new_err(arguments)
    }
}

/// Converts an I/O error to an `OSError`. Given an `errno`, Python picks the subclass and shows the path itself.
fn os_error(error: io::Error, path: &Path) -> PyErr {
    match error.raw_os_error() {
        Some(number) if cfg!(unix) => {
            PyOSError::new_err((number, error.kind().to_string(), path.as_os_str().to_owned()))
        }
        _ => io::Error::new(error.kind(), format!("{}: {error}", path.display())).into(),
    }
}

/// Returns the optimized text, the fallbacks, and the patterns that match nothing.
#[pyfunction]
fn optimize(python: Python, text: &[u8], options: Options) -> PyResult<(Vec<u8>, Vec<String>, Vec<String>)> {
    let options = options.parse()?;
    let optimized =
        python.detach(|| stencilopt::optimize(text, &options)).map_err(|it| input_or_proof_error(&it, "<text>"))?;
    let warnings = optimized.warnings.iter().map(ToString::to_string).collect();
    Ok((optimized.text, warnings, optimized.unmatched.iter().map(ToString::to_string).collect()))
}

/// Replaces a file with its optimized text, and returns the warnings.
#[pyfunction]
fn rewrite(python: Python, path: PathBuf, options: Options) -> PyResult<Vec<String>> {
    let options = options.parse()?;
    python.detach(|| {
        let (text, name) = (disk::read(&path).map_err(|error| os_error(error, &path))?, path.to_string_lossy());
        let optimized = stencilopt::optimize(&text, &options.for_file(&path))
            .map_err(|error| input_or_proof_error(&error, &name))?;
        disk::rewrite(&path, &text, &optimized.text).map_err(|error| os_error(error, &path))?;
        Ok(optimized.warnings.into_iter().map(|warning| warning.in_file(&path).to_string()).collect())
    })
}

/// Replaces the text `old` of a file with `new`, so that the file is either wholly replaced or unchanged.
#[pyfunction]
fn replace(python: Python, path: PathBuf, old: &[u8], new: &[u8]) -> PyResult<()> {
    python.detach(|| disk::rewrite(&path, old, new)).map_err(|error| os_error(error, &path))
}

/// Raises unless each stencil of `before` is proved equal to the stencil of the same name in `after`. Returns the
/// patterns that match nothing.
#[pyfunction]
fn verify(python: Python, before: &[u8], after: &[u8], options: Options) -> PyResult<Vec<String>> {
    let (options, files) = (options.parse()?, ["<before>", "<after>"]);
    let verdicts = python.detach(|| stencilopt::verify(before, after, &options)).map_err(|bad| match bad {
        BadInput::Before(error) => input_or_proof_error(&error, files[0]),
        BadInput::After(error) => input_or_proof_error(&error, files[1]),
    })?;
    let failed = verdicts.iter().filter(|(_, verdict)| *verdict != Verdict::Proved);
    let report: String = failed.map(|(name, verdict)| verdict.describe(name, files)).collect();
    if !report.is_empty() {
        return Err(ProofError::new_err((report.trim_end().to_owned(),)));
    }
    let patterns = PatternCheck::new(&options);
    python.detach(|| patterns.see(before));
    Ok(patterns.unmatched().iter().map(ToString::to_string).collect())
}

/// Builds CPython's header in `folder`. Returns its path and the warnings.
#[pyfunction]
fn cpython_header(
    python: Python,
    files: Vec<PathBuf>,
    folder: PathBuf,
    target: Option<String>,
    compiler: Option<PathBuf>,
) -> PyResult<(PathBuf, Vec<String>)> {
    let mut build = Build::new();
    build.cargo(false).language(Language::CPython).out_dir(folder).files(files);
    target.as_deref().into_iter().fold(&mut build, Build::target);
    compiler.iter().fold(&mut build, Build::compiler);
    let built = python.detach(|| build.try_compile("jit_stencils"));
    let built = built.map_err(|error| InputError::new_err((error.to_string(),)))?;
    Ok((built.tables, built.warnings.iter().map(ToString::to_string).collect()))
}

/// Runs the `stencilopt` command, and returns its exit status. `library` is this module's file.
#[pyfunction]
fn command(python: Python, arguments: Vec<OsString>, library: PathBuf) -> u8 {
    python.detach(|| stencilopt::cli::run(arguments, Some(&library)))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{command, cpython_header, optimize, replace, rewrite, verify};
}
