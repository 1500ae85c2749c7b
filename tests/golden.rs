//! The optimizer's output for each `.s` file in `stencils/` is the file at the same path in `tests/golden/`.
//! `scripts/bless` makes it so.

use std::path::Path;
use std::{env, fs};

use similar::TextDiff;
use stencilopt::{Options, optimize};
use testkit::vm::{files_under, stencils_dir};

#[test]
fn outputs_match_the_golden_files() {
    let golden_dir = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden");
    let blessing = env::var_os("STENCILOPT_BLESS").is_some_and(|value| value == "1");
    let inputs = files_under(&stencils_dir(), "s");
    assert!(!inputs.is_empty(), "stencils/ holds no assembly");

    let mut faults = Vec::new();
    for file in &inputs {
        let name = file.display();
        let folder = file.parent().unwrap().to_str().unwrap();
        let options = Options { target: Some(folder.trim_end_matches("-gcc").parse().unwrap()), ..Options::default() };
        let optimized = optimize(&fs::read(stencils_dir().join(file)).unwrap(), &options)
            .unwrap_or_else(|error| panic!("stencils/{name}: {error}"));
        assert!(optimized.warnings.is_empty(), "stencils/{name}: {:?}", optimized.warnings);
        let output = String::from_utf8(optimized.text).unwrap();

        let golden = golden_dir.join(file);
        match fs::read_to_string(&golden) {
            Ok(expected) if expected == output => {}
            _ if blessing => {
                fs::create_dir_all(golden.parent().unwrap()).unwrap();
                fs::write(golden, output).unwrap();
            }
            Ok(expected) => {
                let diff = TextDiff::from_lines(&expected, &output);
                faults.push(diff.unified_diff().header(&format!("tests/golden/{name}"), "output").to_string());
            }
            Err(error) => faults.push(format!("tests/golden/{name}: {error}")),
        }
    }
    for stale in files_under(&golden_dir, "s").iter().filter(|file| !inputs.contains(file)) {
        if blessing {
            fs::remove_file(golden_dir.join(stale)).unwrap();
        } else {
            faults.push(format!("tests/golden/{} has no input in stencils/", stale.display()));
        }
    }
    assert!(faults.is_empty(), "{}\nIf the new output is right, run scripts/bless.", faults.join("\n"));
}
