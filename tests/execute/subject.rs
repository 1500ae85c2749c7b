//! A file of assembly under test: where it comes from, how it is optimized, and what a failure leaves behind.

use std::fs;
use std::path::Path;

use rayon::prelude::*;
use stencilopt::{Options, optimize};
use testkit::compile::Build;
use testkit::{generate, vm};

const STENCILS_IN_A_LARGE_FILE: usize = 8;
const SMALL_FILES: u64 = 3;

pub struct Subject {
    /// Unique within a test.
    pub name: String,
    pub build: Build,
    pub source: String,
    /// The C names of its stencils.
    pub entries: Vec<String>,
    pub integer_arguments: usize,
    pub seed: u64,
}

impl Subject {
    /// For each round and each build, new random stencils: a few files of one, and one file of several.
    pub fn generated(builds: &[Build]) -> Vec<Subject> {
        let mut subjects = Vec::new();
        for round in generate::rounds() {
            for (number, build) in (0..).zip(builds) {
                for file in 0..=SMALL_FILES {
                    let entries = match file {
                        SMALL_FILES => (0..STENCILS_IN_A_LARGE_FILE).map(|index| format!("op_{index}")).collect(),
                        _ => vec!["_JIT_ENTRY".to_owned()],
                    };
                    let seed = (round * 1000 + number) * 10 + file + ((build.arch() as u64) << 48);
                    let (name, source) = (format!("round{round}-{number}-{file}"), generate::source(seed, &entries));
                    subjects.push(Subject { name, build: build.clone(), source, entries, integer_arguments: 4, seed });
                }
            }
        }
        subjects
    }

    /// The sources in `stencils/`, for each build.
    pub fn of_the_vm(builds: &[Build]) -> Vec<Subject> {
        let sources = vm::sources();
        let pairs = builds.iter().flat_map(|build| sources.iter().map(move |source| (build, source)));
        let subject = |(seed, (build, (name, source))): (u64, (&Build, &(String, String)))| Subject {
            name: format!("{name}-{:?}", build.compiler).to_lowercase().replace(['(', ')'], ""),
            build: build.clone(),
            source: source.clone(),
            entries: vec!["_JIT_ENTRY".into()],
            integer_arguments: 3,
            seed,
        };
        (0..).zip(pairs).map(subject).collect()
    }

    fn optimize(&self, text: &[u8]) -> Result<Vec<u8>, String> {
        let mut options = Options { target: Some(self.build.triple.parse().unwrap()), ..Options::default() };
        if self.entries.len() > 1 {
            options.names.entry = "op_[0-9]+".parse().unwrap();
        }
        let optimized = optimize(text, &options).map_err(|error| error.to_string())?;
        if !optimized.warnings.is_empty() {
            return Err(format!("{:?}", optimized.warnings));
        }
        Ok(optimized.text)
    }

    fn check(&self, test: &str, check: impl Fn(&Subject, &str, &str) -> Result<(), String>) -> Result<(), String> {
        let before = self.build.compile(&self.source);
        let after = self.optimize(&before);
        let checked = after
            .clone()
            .and_then(|after| check(self, &String::from_utf8_lossy(&before), &String::from_utf8_lossy(&after)));
        checked.map_err(|fault| {
            let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test).join(self.build.triple).join(&self.name);
            fs::create_dir_all(&folder).unwrap();
            let after = after.unwrap_or_default();
            for (file, text) in [("source.c", self.source.as_bytes()), ("before.s", &before), ("after.s", &after)] {
                fs::write(folder.join(file), text).unwrap();
            }
            format!("{}\n    {}\n    {fault}", folder.display(), self.build)
        })
    }
}

/// Compiles and optimizes each subject, and hands `check` its text before and after. Reports every failure, with
/// its files in a folder named after `test`.
pub fn check_all(test: &str, subjects: &[Subject], check: impl Fn(&Subject, &str, &str) -> Result<(), String> + Sync) {
    assert!(!subjects.is_empty(), "nothing to test");
    let faults: Vec<_> = subjects.par_iter().filter_map(|subject| subject.check(test, &check).err()).collect();
    assert!(faults.is_empty(), "{}\n{} of {} files fail", faults.join("\n"), faults.len(), subjects.len());
}
