//! Builds each machine's stencils with stencilopt, and from the same assembly with the baseline.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use stencilopt::Build;

/// The program that runs the baseline as `PROGRAM TRIPLE OUT_DIR FILE.s...`.
const BASELINE: &str = "STENCILOPT_BASELINE";

/// Each machine, and the folder of its `ops.c`.
const MACHINES: [(&str, &str); 3] =
    [("tagged", "../../examples/vm/stencils"), ("boxed", "c/boxed"), ("stack", "c/stack")];

/// Writes each stencil of clang's ELF assembly to a file of its own, as the baseline needs. Each gets the data too.
fn split(assembly: &str, folder: &Path) -> Vec<PathBuf> {
    let mut functions: Vec<_> = assembly.split_inclusive("-- End function\n").collect();
    let data = functions.pop().expect("the data follows the functions");
    fs::create_dir_all(folder).unwrap();
    let files = functions.into_iter().filter_map(|function| {
        let name = function.split_once("Begin function _JIT_ENTRY_")?.1.lines().next()?;
        let path = folder.join(name).with_extension("s");
        // Clang puts a function's constant pool before it, where the baseline would delete it as unreachable.
        let has_pool = function.starts_with("\t.section\t.rodata");
        let (pool, code) = if has_pool { function.split_once("\t.text\n").unwrap() } else { ("", function) };
        fs::write(&path, format!("\t.text\n{code}{pool}{data}")).unwrap();
        Some(path)
    });
    files.collect()
}

/// Makes the tables `<machine>_baseline` from the compiler's output that the build of `<machine>_ours` kept.
fn build_with_baseline(machine: &str, baseline: &OsStr) {
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let assembly = fs::read_to_string(out.join(format!("{machine}_ours.stencils/work/compiled-ops.s"))).unwrap();
    let inputs = split(&assembly, &out.join(machine).join("compiled"));
    let outputs = out.join(machine).join("baseline");
    let mut command = Command::new("python3");
    command.arg(baseline).arg(env::var_os("TARGET").unwrap()).arg(&outputs).args(&inputs);
    assert!(command.status().expect("python3 starts").success(), "{command:?} failed");
    let optimized = inputs.iter().map(|input| outputs.join(input.file_name().unwrap()));
    optimized.fold(&mut Build::new(), Build::optimized_file).compile(&format!("{machine}_baseline"));
}

fn main() {
    println!("cargo::rerun-if-env-changed={BASELINE}");
    println!("cargo::rustc-check-cfg=cfg(has_baseline)");
    let baseline = env::var_os(BASELINE);
    if baseline.is_some() {
        println!("cargo::rustc-cfg=has_baseline");
    }
    for (machine, folder) in MACHINES {
        Build::new().file(format!("{folder}/ops.c")).compile(&format!("{machine}_ours"));
        if let Some(baseline) = &baseline {
            build_with_baseline(machine, baseline);
        }
    }
}
