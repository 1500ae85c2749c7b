//! Stamps, which let a step be skipped while its settings, the files that it read and the file that it made are the same.
//!
//! They go by content, not by time. A stamp is a list of strings, each ended by a NUL: the hash, the number of files,
//! the files, and whatever else the step wants to remember.

use std::fs;
use std::hash::{BuildHasher, Hash};
use std::path::{Path, PathBuf};

use rustc_hash::FxBuildHasher;

use super::BuildError;

pub struct Stamp {
    pub files: Vec<PathBuf>,
    pub notes: Vec<String>,
}

pub fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

/// Tells one build of a program from another. A missing program is reported when it is run.
pub fn program_identity(path: &Path) -> u64 {
    hash(fs::metadata(path).ok().map(|metadata| (metadata.len(), metadata.modified().ok())))
}

impl Stamp {
    fn hash(&self, settings: u64) -> String {
        let contents = self.files.iter().map(|file| hash(fs::read(file).ok()));
        format!("{:x}", hash((settings, contents.collect::<Vec<_>>(), &self.notes)))
    }

    /// The stamp at `path`, if it is still true.
    pub fn load(path: &Path, settings: u64) -> Option<Stamp> {
        let text = fs::read_to_string(path).ok()?;
        let mut fields = text.split_terminator('\0');
        let (recorded, count) = (fields.next()?, fields.next()?.parse().ok()?);
        let files = fields.by_ref().take(count).map(PathBuf::from).collect();
        let stamp = Stamp { files, notes: fields.map(str::to_owned).collect() };
        (stamp.hash(settings) == recorded).then_some(stamp)
    }

    pub fn save(&self, path: &Path, settings: u64) -> Result<(), BuildError> {
        let mut text = format!("{}\0{}\0", self.hash(settings), self.files.len());
        for field in self.files.iter().map(|file| file.to_string_lossy()).chain(self.notes.iter().map(Into::into)) {
            text.extend([&field, "\0"]);
        }
        fs::write(path, text).map_err(BuildError::io(path))
    }
}

/// The prerequisites of the first rule in a compiler's dependency file.
pub fn prerequisites(rules: &str) -> Vec<PathBuf> {
    let joined = rules.replace("\\\r\n", " ").replace("\\\n", " ");
    let rule = joined.lines().next().and_then(|line| line.split_once(": ")).map_or("", |(_, files)| files);
    let escaped = rule.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    escaped.split_ascii_whitespace().map(|file| file.replace('\0', " ").into()).collect()
}
