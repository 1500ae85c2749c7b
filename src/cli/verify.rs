//! `stencilopt verify`

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;

use super::flags::{ContractFlags, ReadingFlags};
use super::{Response, Status, input};
use crate::api::verify::{Compared, compare};
use crate::support::parallel;
use crate::{BadInput, Options, PatternCheck, Signature, Verdict};

/// Prove that the stencils of two files or folders are the same, or show how they differ
#[derive(Args)]
#[command(after_help = "Examples:
  stencilopt verify add.s edited/add.s
  stencilopt verify add.s edited/add.s --live-out r12,r13,r14   only these registers matter
  stencilopt verify O0.s O2.s --signature 'make: {i64,i64}(ptr)'   only what a caller of make can see
  stencilopt verify clang-19 clang-22                           each .s file of two folders")]
pub struct Verify {
    /// The stencils that say what is right: a file, or a folder of .s files
    #[arg(value_name = "BEFORE")]
    before: PathBuf,
    /// The stencils to check against them
    #[arg(value_name = "AFTER")]
    after: PathBuf,
    /// No access is volatile: unused loads may come and go, and accesses that cannot overlap may change places
    #[arg(long)]
    plain_memory: bool,
    #[command(flatten)]
    promises: PromiseFlags,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    contract: ContractFlags,
}

/// The options that say what functions take, give and keep.
#[derive(Args)]
#[command(next_help_heading = "Signatures")]
pub struct PromiseFlags {
    /// The C type of the stencils, helpers and callees whose names match, such as 'make: {i64,i64,i64}(ptr,i32)'
    ///
    /// A type is bool, i8, i16, i32, i64, ptr, f32, f64, or a struct in braces, whose fields may be arrays such as i8[4].
    /// The result may be void, and preserve_none may stand before it. Of several that match a name, the last counts.
    #[arg(long, value_name = "PATTERN: RESULT(TYPE,...)")]
    signature: Vec<Signature>,
    /// Every callee without a signature keeps the registers that C's convention preserves, and takes no argument in them
    #[arg(long)]
    c_callees: bool,
}

impl PromiseFlags {
    pub(super) fn added_to(&self, options: Options) -> Options {
        Options { signatures: self.signature.clone(), c_callees: self.c_callees, ..options }
    }
}

/// The categories in which the summary of two folders counts their stencils.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Identical,
    Proved,
    Different,
    NotProved,
    /// A file that could not be read. It counts once, since its stencils are not known.
    Unreadable,
}

impl Verify {
    pub(super) fn run(&self) -> Result<Vec<Response>, Response> {
        let options = Options {
            contract: self.contract.contract()?,
            plain_memory: self.plain_memory,
            ..self.promises.added_to(self.reading.options())
        };
        input::checking_patterns(&options, |patterns| {
            if self.before.is_dir() || self.after.is_dir() {
                return self.folders(&options, patterns);
            }
            let paths = [self.before.to_string_lossy(), self.after.to_string_lossy()];
            let stencils = compare_files(&self.before, &self.after, &options, patterns)?;
            Ok(stencils.iter().map(|it| explained(&it.name, &it.verdict, [&paths[0], &paths[1]])).collect())
        })
    }

    fn folders(&self, options: &Options, patterns: &PatternCheck) -> Result<Vec<Response>, Response> {
        let (names, others) = (assembly_in(&self.before)?, assembly_in(&self.after)?);
        if names.is_empty() {
            return Err(Response::failed(format!("error: {} has no .s file", self.before.display())));
        }
        let only_in = |folder: &Path, name: &OsString| format!("{}: only in {}\n", name.display(), folder.display());
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let judged = parallel::map(&Vec::from_iter(&names), threads, |&name| {
            if !others.contains(name) {
                return vec![(Class::Different, Some(failing(only_in(&self.before, name))))];
            }
            match compare_files(&self.before.join(name), &self.after.join(name), options, patterns) {
                Ok(stencils) => stencils.iter().map(|stencil| classify(name, stencil)).collect(),
                Err(response) => vec![(Class::Unreadable, Some(response))],
            }
        });
        let (classes, responses): (Vec<_>, Vec<_>) = judged.into_iter().flatten().unzip();
        let notes: String = others.difference(&names).map(|name| only_in(&self.after, name)).collect();
        Ok(responses.into_iter().flatten().chain([Response::done((notes + &counts(&classes)).into_bytes())]).collect())
    }
}

fn assembly_in(folder: &Path) -> Result<BTreeSet<OsString>, Response> {
    if folder.is_file() {
        return Err(Response::failed(format!("error: {} is a file; give two files or two folders", folder.display())));
    }
    crate::golden::assembly_in(folder).map_err(|error| Response::cannot("read", folder, &error))
}

fn compare_files(
    before: &Path,
    after: &Path,
    options: &Options,
    patterns: &PatternCheck,
) -> Result<Vec<Compared>, Response> {
    compare(&input::read_input(before, patterns)?, &input::read_input(after, patterns)?, &options.for_file(before))
        .map_err(|bad| match bad {
            BadInput::Before(error) => Response::refused(before, &error),
            BadInput::After(error) => Response::refused(after, &error),
        })
}

fn failing(line: String) -> Response {
    Response { status: Status::Different, ..Response::done(line.into_bytes()) }
}

fn explained(name: &str, verdict: &Verdict, files: [&str; 2]) -> Response {
    let text = verdict.describe(name, files);
    if *verdict == Verdict::Proved { Response::done(text.into_bytes()) } else { failing(text) }
}

/// A stencil's class, and the line to print for it, or `None` if it is proved.
fn classify(file: &OsString, stencil: &Compared) -> (Class, Option<Response>) {
    let class = match stencil.verdict {
        Verdict::Proved => return (if stencil.is_identical { Class::Identical } else { Class::Proved }, None),
        Verdict::Different(_) => Class::Different,
        Verdict::NotProved(_) => Class::NotProved,
    };
    (class, Some(failing(format!("{}: {}: {}\n", file.display(), stencil.name, stencil.verdict.headline()))))
}

fn counts(classes: &[Class]) -> String {
    let [identical, proved, different, not_proved, unreadable] =
        [Class::Identical, Class::Proved, Class::Different, Class::NotProved, Class::Unreadable]
            .map(|wanted| classes.iter().filter(|&&class| class == wanted).count());
    let unread = if unreadable > 0 { format!("; {unreadable} of the files could not be read") } else { String::new() };
    format!("{identical} identical, {proved} proved, {different} different, {not_proved} not proved{unread}\n")
}
