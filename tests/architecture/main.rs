//! The source tree is as `docs/architecture.md` and `docs/proof.md` describe it.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use imports::{Crate, rings};

const ARCHITECTURE: &str = include_str!("../../docs/architecture.md");
const PROOF: &str = include_str!("../../docs/proof.md");

fn read(folder: &str) -> Crate {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    Crate::read(&|file| fs::read_to_string(src.join(file)).ok())
}

fn quoted(text: &str) -> Vec<&str> {
    text.split('`').skip(1).step_by(2).collect()
}

/// The cells of each row of the table whose head ends with `last_column`.
fn table<'m>(manual: &'m str, last_column: &str) -> Vec<Vec<&'m str>> {
    let rows = manual.split_once(&format!("| {last_column} |\n")).unwrap().1.lines().skip(1);
    rows.take_while(|row| !row.is_empty()).map(|row| row.split('|').skip(1).map(str::trim).collect()).collect()
}

fn folder_of(file: &str) -> &str {
    file.split('/').next().unwrap()
}

#[test]
fn at_most_three_files_lie_loose() {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap();
    assert!(entries.filter(|entry| entry.as_ref().unwrap().path().is_file()).count() <= 3);
}

#[test]
fn no_files_import_each_other_in_a_ring() {
    let crates = ["src", "runtime/src", "python/src"].map(read);
    assert_eq!(crates.iter().flat_map(|all| rings(&all.imports())).collect::<Vec<_>>(), []);
}

#[test]
fn modules_import_only_what_the_manual_allows() {
    let rows = table(ARCHITECTURE, "Imports");
    let allowed: BTreeMap<_, _> = rows.iter().map(|cells| (quoted(cells[0])[0], quoted(cells[2]))).collect();
    let (all, mut found) = (read("src"), BTreeMap::<_, BTreeSet<_>>::new());
    for (file, imports) in all.imports().into_iter().filter(|&(file, _)| file != "lib.rs") {
        let others = imports.into_iter().map(folder_of).filter(|&to| to != folder_of(file) && to != "support");
        found.entry(folder_of(file)).or_default().extend(others);
    }
    assert_eq!(found, allowed.into_iter().map(|(module, row)| (module, row.into_iter().collect())).collect());
}

#[test]
fn only_the_outer_modules_touch_files_processes_or_the_environment() {
    let (all, outer) = (read("src"), ["build/", "cli/", "api/golden.rs", "support/disk.rs"]);
    for file in ["fs", "env", "process"].into_iter().flat_map(|module| all.users_of_std(module)) {
        assert!(outer.iter().any(|start| file.starts_with(start)), "{file}");
    }
}

#[test]
fn the_kernel_is_small() {
    let lines: usize = read("src").sizes().filter(|(file, _)| file.starts_with("proof/kernel/")).map(|it| it.1).sum();
    assert!((500..1500).contains(&lines), "{lines}");
}

#[test]
fn the_manual_lists_the_trusted_code_and_its_size() {
    let (all, mut trusted, mut wrong) = (read("src"), BTreeSet::new(), Vec::new());
    for cells in table(PROOF, "Lines") {
        let is_among = |file: &str, cell| quoted(cell).iter().any(|start| file.starts_with(start));
        let in_row = all.sizes().filter(|&(file, _)| is_among(file, cells[0]) && !is_among(file, cells[1]));
        let found: usize = in_row.filter(|&(file, _)| trusted.insert(file)).map(|(_, lines)| lines).sum();
        let stated: usize = cells[3].replace(',', "").parse().unwrap();
        wrong.extend((found.abs_diff(stated) > 100).then_some((cells[0], found)));
    }
    assert_eq!(wrong, [], "these rows have other sizes");
    let imports = all.imports();
    let others: BTreeSet<_> =
        trusted.iter().flat_map(|&file| &imports[file]).filter(|&file| !trusted.contains(file)).collect();
    let refusals = [
        "abi/refusal.rs",
        "asm/foreign.rs",
        "proof/explain.rs",
        "proof/verdict.rs",
        "support/disk.rs",
        "support/error.rs",
    ];
    assert_eq!(others, refusals.iter().chain(&["proof/search/walk.rs", "abi/call.rs"]).collect());
}
