//! From stencil sources to tables: compile, optimize, prove, assemble, extract, print.

mod cache;
mod contract;
mod cpython;
mod error;
mod jobs;
mod options;
mod output;
mod patterns;
mod probes;
mod stages;
mod tools;

use std::fs;

pub use error::BuildError;
pub use options::Build;
pub use output::Built;

impl Build {
    /// Writes the tables to `<name>.rs` (or `.h`, `.json`), and each source's optimized assembly to `<name>.stencils/`.
    ///
    /// On an error, prints it and exits the process.
    pub fn compile(&self, name: &str) {
        if let Err(error) = self.try_compile(name) {
            eprintln!("{error}");
            std::process::exit(1);
        }
    }

    /// Like [`compile`](Self::compile), but returns the error.
    pub fn try_compile(&self, name: &str) -> Result<Built, BuildError> {
        let (text, built) = self.tables(name, &|| {})?;
        // Leave an unchanged file alone, so that Cargo does not recompile the crate that includes it.
        if fs::read(&built.tables).ok().as_deref() != Some(text.as_bytes()) {
            built.write(&built.tables, &text)?;
        }
        Ok(built)
    }

    /// Runs the build, but returns the tables' text instead of writing it. Calls `step_done` twice for each source.
    pub(crate) fn tables(&self, name: &str, step_done: &(dyn Fn() + Sync)) -> Result<(String, Built), BuildError> {
        stages::run(self, name, step_done)
    }
}
