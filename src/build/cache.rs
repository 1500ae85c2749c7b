//! Stamps, which let a build step be skipped while its settings, its inputs and its output file are unchanged.
//!
//! Stamps compare contents, not modification times. A stamp file is a list of NUL-terminated strings: the hash, the
//! number of files, the number of environment variables, the files' paths, the variables' names, and the notes.

use std::fs;
use std::hash::{BuildHasher, Hash};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rustc_hash::FxBuildHasher;

use crate::BuildError;

#[derive(Default)]
pub struct Stamp {
    pub files: Vec<PathBuf>,
    /// The names of the environment variables that the step depends on.
    pub variables: Vec<String>,
    /// Any other results that the step needs when it is skipped.
    pub notes: Vec<String>,
}

pub fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

/// A hash that changes when the executable at `path` does. A missing executable is reported later, when it is run.
pub fn program_identity(path: &Path) -> u64 {
    hash(fs::metadata(path).ok().map(|metadata| (metadata.len(), metadata.modified().ok())))
}

/// Whether a file may have been written at `time` or later.
pub fn is_newer(path: &Path, time: SystemTime) -> bool {
    !fs::metadata(path).and_then(|metadata| metadata.modified()).is_ok_and(|modified| modified < time)
}

/// Waits until no other build works in `folder`, and keeps others out while the result lives.
pub fn lock(folder: &Path) -> Result<fs::File, BuildError> {
    let path = folder.join("lock");
    let file = fs::File::create(&path).map_err(BuildError::io(&path))?;
    // Failure is ignored: on a file system without locks, builds still work as long as they do not overlap.
    #[cfg(unix)]
    let _ = rustix::fs::flock(&file, rustix::fs::FlockOperation::LockExclusive);
    Ok(file)
}

impl Stamp {
    pub fn of_file(path: &Path) -> Stamp {
        Stamp { files: vec![path.to_owned()], ..Stamp::default() }
    }

    /// Hashes the settings, the files' contents, the variables' values and the notes. Returns `None` if a file cannot
    /// be read (as when a compiler has garbled its name), since a change to that file would go unnoticed.
    fn hash(&self, settings: u64) -> Option<String> {
        let contents: Option<Vec<_>> = self.files.iter().map(|file| fs::read(file).ok().map(hash)).collect();
        let values = Vec::from_iter(self.variables.iter().map(std::env::var_os));
        Some(format!("{:x}", hash((settings, contents?, values, &self.notes))))
    }

    /// Loads the stamp at `path`. Returns `None` if it is missing or out of date.
    pub fn load(path: &Path, settings: u64) -> Option<Stamp> {
        let text = fs::read_to_string(path).ok()?;
        let mut fields = text.split_terminator('\0').map(str::to_owned);
        let (recorded, files, variables) = (fields.next()?, fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
        let files = fields.by_ref().take(files).map(PathBuf::from).collect();
        let stamp = Stamp { files, variables: fields.by_ref().take(variables).collect(), notes: fields.collect() };
        (stamp.hash(settings)? == recorded).then_some(stamp)
    }

    pub fn save(&self, path: &Path, settings: u64) -> Result<(), BuildError> {
        let hash = self.hash(settings).unwrap_or_default();
        let mut text = format!("{hash}\0{}\0{}\0", self.files.len(), self.variables.len());
        let words = self.variables.iter().chain(&self.notes).map(Into::into);
        for field in self.files.iter().map(|file| file.to_string_lossy()).chain(words) {
            text.extend([&field, "\0"]);
        }
        fs::write(path, text).map_err(BuildError::io(path))
    }
}

/// The environment variables that `env!` has read, according to rustc's dependency file.
pub fn variables(rules: &str) -> impl Iterator<Item = &str> {
    rules.lines().filter_map(|line| line.strip_prefix("# env-dep:")?.split('=').next())
}

/// The prerequisites of the first rule in a compiler's dependency file.
pub fn prerequisites(rules: &str) -> Vec<PathBuf> {
    let joined = rules.replace("\\\r\n", " ").replace("\\\n", " ");
    let rule = joined.lines().next().and_then(|line| line.split_once(": ")).map_or("", |(_, files)| files);
    let escaped = rule.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    escaped.split_ascii_whitespace().map(|file| file.replace('\0', " ").into()).collect()
}
