//! Builds the example's stencils as stencilopt does, and from the same assembly in the two other ways.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use stencilopt::Build;

/// The program that runs the baseline as `PROGRAM TRIPLE OUT_DIR FILE.s...`.
const BASELINE: &str = "STENCILOPT_BASELINE";

/// Writes each stencil of clang's ELF assembly to a file of its own, as `change` leaves it. Each gets the data too.
fn split(assembly: &str, folder: &Path, change: impl Fn(&str) -> String) -> Vec<PathBuf> {
    let mut functions: Vec<_> = assembly.split_inclusive("-- End function\n").collect();
    let data = functions.pop().expect("the data follows the functions");
    fs::create_dir_all(folder).unwrap();
    let files = functions.into_iter().filter_map(|function| {
        let name = function.split_once("Begin function _JIT_ENTRY_")?.1.lines().next()?;
        let path = folder.join(name).with_extension("s");
        fs::write(&path, format!("\t.text\n{}{data}", change(function))).unwrap();
        Some(path)
    });
    files.collect()
}

/// What most JITs do: a stencil's last instruction goes if it is a jump to the continuation.
fn trim(function: &str) -> String {
    let mut lines: Vec<_> = function.lines().collect();
    let is_instruction =
        |line: &&str| line.strip_prefix('\t').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    let last = lines.iter().rposition(is_instruction).expect("an instruction");
    let continues =
        matches!(lines[last].split_whitespace().collect::<Vec<_>>()[..], ["jmp" | "b", "_JIT_CONTINUE", ..]);
    lines.splice(last + usize::from(!continues)..last + 1, [".L_JIT_CONTINUE:"]);
    lines.join("\n") + "\n"
}

fn tables(name: &str, files: impl IntoIterator<Item = PathBuf>) {
    files.into_iter().fold(&mut Build::new(), Build::optimized_file).compile(name);
}

fn main() {
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    Build::new().file("../../examples/vm/stencils/ops.c").compile("ours");
    println!("cargo::rerun-if-env-changed={BASELINE}");
    println!("cargo::rustc-check-cfg=cfg(has_rivals)");
    let Some(baseline) = env::var_os(BASELINE) else { return };
    println!("cargo::rustc-cfg=has_rivals");

    let assembly = fs::read_to_string(out.join("ours.stencils/work/compiled-ops.s")).unwrap();
    tables("trimmed", split(&assembly, &out.join("trimmed"), trim));
    let (inputs, outputs) = (split(&assembly, &out.join("compiled"), str::to_owned), out.join("baseline"));
    let mut command = Command::new("python3");
    command.arg(baseline).arg(env::var_os("TARGET").unwrap()).arg(&outputs).args(&inputs);
    assert!(command.status().expect("python3 starts").success(), "{command:?} failed");
    tables("baseline", inputs.iter().map(|input| outputs.join(input.file_name().unwrap())));
}
