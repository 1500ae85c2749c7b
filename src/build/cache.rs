//! Stamps, which let a step be skipped while its settings, all that it read and the file that it made are the same.
//!
//! They go by content, not by time. A stamp is a list of strings, each ended by a NUL: the hash, the numbers of files and
//! of variables, those, and whatever else the step wants to remember.

use std::fs;
use std::hash::{BuildHasher, Hash};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rustc_hash::FxBuildHasher;

use crate::BuildError;

#[derive(Default)]
pub struct Stamp {
    pub files: Vec<PathBuf>,
    /// Of the environment.
    pub variables: Vec<String>,
    pub notes: Vec<String>,
}

pub fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

/// Tells one build of a program from another. A missing program is reported when it is run.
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
    // A file system without locks still serves one build at a time.
    #[cfg(unix)]
    let _ = rustix::fs::flock(&file, rustix::fs::FlockOperation::LockExclusive);
    Ok(file)
}

impl Stamp {
    pub fn of_file(path: &Path) -> Stamp {
        Stamp { files: vec![path.to_owned()], ..Stamp::default() }
    }

    /// Nothing if a file cannot be read, as when a compiler has garbled its name: a change to it would not show.
    fn hash(&self, settings: u64) -> Option<String> {
        let contents: Option<Vec<_>> = self.files.iter().map(|file| fs::read(file).ok().map(hash)).collect();
        let values = Vec::from_iter(self.variables.iter().map(std::env::var_os));
        Some(format!("{:x}", hash((settings, contents?, values, &self.notes))))
    }

    /// The stamp at `path`, if it is still true.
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

/// The variables that rustc's dependency file says that `env!` has read.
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
