//! The optimizer's output for each `.s` file in `stencils/` is the file at the same path in `tests/golden/`.
//! `scripts/bless` makes it so.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use stencilopt::{Options, golden};
use testkit::vm::{files_under, stencils_dir};

fn folders_in(root: &Path) -> BTreeSet<PathBuf> {
    files_under(root, "s").iter().map(|file| file.parent().unwrap().to_owned()).collect()
}

#[test]
fn outputs_match_the_golden_files() {
    let (golden_dir, folders) = (Path::new("tests/golden"), folders_in(&stencils_dir()));
    for folder in &folders {
        let target = folder.to_str().unwrap().trim_end_matches("-gcc").parse().unwrap();
        let options = Options { target: Some(target), ..Options::default() };
        golden::assert_optimized(stencils_dir().join(folder), golden_dir.join(folder), &options);
    }
    assert!(!folders.is_empty(), "stencils/ holds no assembly");
    assert_eq!(folders_in(golden_dir), folders, "remove the golden folders that have no inputs");
}
