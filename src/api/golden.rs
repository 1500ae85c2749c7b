//! Golden-file tests: compare with files that are checked in. Needs the feature `golden`.
//!
//! ```no_run
//! stencilopt::golden::assert_optimized("stencils", "tests/golden", &Default::default());
//! ```
//!
//! A difference fails the test with a diff. With `STENCILOPT_BLESS=1` in the environment, the golden files are
//! rewritten instead. Line ends do not count, since Git may change them.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::time::Duration;
use std::{env, fs, io};

use similar::TextDiff;

use crate::support::disk;
use crate::{Options, PatternCheck, optimize};

const BLESS: &str = "STENCILOPT_BLESS";

/// Asserts that the file `golden` holds `actual`, such as a generated table.
#[track_caller]
pub fn assert_matches(golden: impl AsRef<Path>, actual: impl AsRef<[u8]>) {
    conclude(compare(golden.as_ref(), actual.as_ref()).err().into_iter().collect());
}

/// Asserts that optimizing the file `input` gives the file `golden`, without an error or a warning.
///
/// If `input` is a folder, each of its `.s` files is compared with the one of that name in the folder `golden`. Any
/// other `.s` file there is a fault too, and blessing removes it.
#[track_caller]
pub fn assert_optimized(input: impl AsRef<Path>, golden: impl AsRef<Path>, options: &Options) {
    let (input, golden) = (input.as_ref(), golden.as_ref());
    conclude(if input.is_dir() {
        check_folder(input, golden, options).unwrap_or_else(|fault| vec![fault])
    } else {
        check(input, golden, options, &PatternCheck::new(options)).err().into_iter().collect()
    });
}

#[track_caller]
fn conclude(faults: Vec<String>) {
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn is_blessing() -> bool {
    env::var_os(BLESS).is_some_and(|value| value == "1")
}

fn cannot(action: &str, path: &Path) -> impl Fn(io::Error) -> String {
    move |error| format!("cannot {action} {}: {error}", path.display())
}

/// The names of a folder's `.s` files.
pub(crate) fn assembly_in(folder: &Path) -> io::Result<BTreeSet<OsString>> {
    let mut names: BTreeSet<_> =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<_>>()?;
    names.retain(|name| Path::new(name).extension().is_some_and(|extension| extension == "s"));
    Ok(names)
}

fn check_folder(input: &Path, golden: &Path, options: &Options) -> Result<Vec<String>, String> {
    let names = assembly_in(input).map_err(cannot("read", input))?;
    if names.is_empty() {
        return Err(format!("{} has no .s file", input.display()));
    }
    let patterns = PatternCheck::new(options);
    let mut results: Vec<_> =
        names.iter().map(|name| check(&input.join(name), &golden.join(name), options, &patterns)).collect();
    for unmatched in patterns.unmatched() {
        // Unlike `eprintln!`, this shows even if the test passes.
        _ = writeln!(io::stderr(), "warning: {}: {unmatched}", input.display());
    }
    // If the folder cannot be read, each file has said so.
    for stale in assembly_in(golden).unwrap_or_default().difference(&names).map(|name| golden.join(name)) {
        results.push(if is_blessing() {
            fs::remove_file(&stale).map_err(cannot("remove", &stale))
        } else {
            Err(format!("{} has no input in {}; run with {BLESS}=1 to remove it", stale.display(), input.display()))
        });
    }
    Ok(results.into_iter().filter_map(Result::err).collect())
}

fn check(input: &Path, golden: &Path, options: &Options, patterns: &PatternCheck) -> Result<(), String> {
    if fs::canonicalize(golden).is_ok_and(|golden| fs::canonicalize(input).is_ok_and(|input| input == golden)) {
        return Err(format!("{} is its own golden file; keep the golden files in another folder", input.display()));
    }
    let source = fs::read(input).map_err(cannot("read", input))?;
    patterns.see_file(input, &source);
    let optimized =
        optimize(&source, &options.for_file(input)).map_err(|error| error.render(&input.to_string_lossy()))?;
    match optimized.warnings.first() {
        Some(warning) => Err(format!("{}: {warning}", input.display())),
        None => compare(golden, &optimized.text),
    }
}

fn compare(golden: &Path, actual: &[u8]) -> Result<(), String> {
    let lines = |text: &[u8]| -> Vec<u8> {
        let is_line_end = |index: usize| text[index..].starts_with(b"\r\n");
        (0..text.len()).filter(|&index| !is_line_end(index)).map(|index| text[index]).collect()
    };
    let (name, now) = (golden.to_string_lossy(), lines(actual));
    match fs::read(golden).map(|expected| lines(&expected)) {
        Ok(expected) if expected == now => Ok(()),
        _ if is_blessing() => {
            let folder = golden.parent().map_or(Ok(()), fs::create_dir_all);
            folder.and_then(|()| disk::write(golden, actual)).map_err(cannot("write", golden))
        }
        Ok(expected) => {
            let diff = diff(&expected, &now, [&name, "now"]);
            Err(format!("{name} differs; if the new text is right, run with {BLESS}=1\n{diff}"))
        }
        Err(error) => Err(format!("{}; run with {BLESS}=1 to write it", cannot("read", golden)(error))),
    }
}

/// The shortest diff takes quadratic time, so after a while a longer one will do.
pub(crate) fn diff(old: &[u8], new: &[u8], names: [&str; 2]) -> String {
    let diff = TextDiff::configure().timeout(Duration::from_millis(500)).diff_lines(old, new);
    diff.unified_diff().header(names[0], names[1]).to_string()
}
