//! The results of a build, and writing them without overwriting an input.

use crate::support::disk;
use crate::{BuildError, Warning};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// What a build made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Built {
    /// The file with the tables.
    pub tables: PathBuf,
    /// The optimized assembly of each source.
    pub assembly: Vec<PathBuf>,
    /// What the compilers and the optimizer warned of.
    pub warnings: Vec<Warning>,
    /// The sources, and all that they include.
    pub(super) inputs: BTreeSet<PathBuf>,
}

impl Built {
    pub(crate) fn write(&self, path: &Path, tables: &str) -> Result<(), BuildError> {
        write(path, tables.as_bytes(), &self.inputs)
    }
}

/// Writes a file. Fails if the file is one of `inputs`.
pub fn write(path: &Path, text: &[u8], inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), BuildError> {
    let mut inputs = inputs.into_iter().filter_map(|input| fs::canonicalize(input).ok());
    if fs::canonicalize(path).is_ok_and(|path| inputs.any(|input| input == path)) {
        return Err(BuildError::OverwritesSource(path.to_owned()));
    }
    disk::write(path, text).map_err(BuildError::io(path))
}
