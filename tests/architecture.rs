//! The modules import only what the table in `docs/architecture.md` allows.

use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

const MANUAL: &str = include_str!("../docs/architecture.md");

fn quoted(text: &str) -> Vec<&str> {
    text.split('`').skip(1).step_by(2).collect()
}

/// Each module of the table, with those that it may import.
fn allowed() -> Vec<(&'static str, Vec<&'static str>)> {
    let (basics, table) = MANUAL.split_once("*basics*").unwrap().1.split_once("| Imports |\n").unwrap();
    let rows = table.lines().skip(1).take_while(|row| !row.is_empty()).map(|row| row.split('|').collect::<Vec<_>>());
    rows.map(|cells| (quoted(cells[1])[0], [quoted(cells[1]), quoted(cells[3]), quoted(basics)].concat())).collect()
}

/// The code at or under `path`, without comments and tests.
fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    if path.file_stem().is_some_and(|name| name == "tests") || path.extension().is_some_and(|it| it != "rs") {
        return Vec::new();
    }
    if let Ok(entries) = fs::read_dir(path) {
        return entries.flat_map(|entry| sources(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path.with_extension("rs")).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    let lines = text.lines().take_while(|&line| line != "mod tests {");
    vec![(path.to_owned(), lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"))]
}

/// The first name of each path from `root` that `code` has.
fn named_under<'c>(root: &str, code: &'c str) -> Vec<&'c str> {
    let paths = Regex::new(&format!(r"\b{root}::(?:\{{((?:[^{{}}]|\{{[^{{}}]*\}})*)\}}|(\w+))")).unwrap();
    let first = Regex::new(r"(\w+)(?:::(?:\w+|\{[^{}]*\}))*").unwrap();
    let lists = paths.captures_iter(code).map(|groups| groups.get(1).or(groups.get(2)).unwrap().as_str());
    lists.flat_map(|list| first.captures_iter(list).map(|groups| groups.get(1).unwrap().as_str())).collect()
}

#[test]
fn paths_are_found_in_lists_and_in_code() {
    let code = "use crate::{Error, asm::{self, Expr},\n opt};\nlet x = crate::verify::programs(y);";
    assert_eq!(named_under("crate", code), ["Error", "asm", "opt", "verify"]);
}

#[test]
fn modules_import_only_what_the_manual_allows() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let is_module = |name: &str| name.starts_with(char::is_lowercase);
    assert!(allowed().len() >= 10);
    for (module, allowed) in allowed() {
        for (file, code) in sources(&src.join(module)) {
            let stray = named_under("crate", &code).into_iter().find(|name| is_module(name) && !allowed.contains(name));
            assert_eq!(stray, None, "{file:?}");
            let outside = named_under("std", &code).into_iter().find(|name| ["fs", "env", "process"].contains(name));
            assert_eq!(outside, None, "{file:?}");
        }
    }
}
