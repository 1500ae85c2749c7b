//! Large C programs that crates ship, with every function taken as a stencil.
//!
//! Two compilations of Lua run by default. `STENCILOPT_REAL_CODE` is a pattern that picks from all, by their files' names.

mod programs;

use std::fs;

use programs::{Case, Program};
use regex_lite::Regex;
use stencilopt::internals::reprint;
use stencilopt::{Contract, Convention, Layout, Names, Options, optimize};
use testkit::compile::Compiler::{self, Clang, Gcc};
use testkit::symbols::{assemble, contents};
use testkit::target::{Arch, TRIPLES};
use testkit::tool;

const BY_DEFAULT: &str = "lua-(clang22-x86_64-unknown-linux-gnu|gcc-aarch64.*)-os$";
const LEVELS: [&str; 5] = ["-O2 -g", "-Os", "-O1 -fPIC", "-O3", "-O0"];

/// Lua at every level, and each larger program at one level for each compiler and target.
fn cases() -> Vec<Case> {
    let clang = TRIPLES.into_iter().map(|triple| (Clang(22), triple)).chain([(Clang(19), Arch::I686.linux())]);
    let mut cases = Vec::new();
    for (index, (compiler, triple)) in Arch::ALL.map(|arch| (Gcc, arch.linux())).into_iter().chain(clang).enumerate() {
        let large = [(Program::Sqlite, index), (Program::Zstd, index + 3)];
        for (program, level) in (0..LEVELS.len()).map(|level| (Program::Lua, level)).chain(large) {
            let flags = LEVELS[level % LEVELS.len()];
            // Clang refuses `-fPIC` for Windows.
            let flags = if triple.contains("windows") { flags.trim_end_matches(" -fPIC") } else { flags };
            cases.push(Case { program, compiler, triple, flags });
        }
    }
    cases
}

/// The object that the compiler's own assembler makes.
fn object(case: &Case, text: &[u8]) -> Result<Vec<u8>, String> {
    if case.compiler != Compiler::Gcc {
        return assemble(case.triple, text);
    }
    let path = case.stem().with_extension("o");
    tool::run(Arch::of(case.triple).gnu_tool("as").arg("-o").arg(&path), text)?;
    Ok(fs::read(path).unwrap())
}

/// Links Lua, and runs the script on it.
fn run_lua(case: &Case, object: &[u8]) -> Result<(), String> {
    let (arch, [path, program]) = (Arch::of(case.triple), ["o", "bin"].map(|it| case.stem().with_extension(it)));
    fs::write(&path, object).unwrap();
    tool::run(arch.gnu_tool("gcc").arg("-static").arg(path).args(["-lm", "-o"]).arg(&program), b"")?;
    let printed = tool::run(&mut arch.run(&program), include_bytes!("checks.lua"))?;
    (printed == b"37 checks hold\n").then_some(()).ok_or_else(|| format!("Lua prints {}", printed.escape_ascii()))
}

/// The ways to optimize, each with whether its output runs without a patcher.
fn ways(case: &Case) -> [(&'static str, Options, bool); 3] {
    let names = Names { entry: ".*".parse().unwrap(), ..Names::default() };
    let plain = Options { target: case.triple.parse().ok(), names, ..Options::default() };
    // No function goes to a continuation, so a contract only turns the deep passes on.
    let live_out = Arch::of(case.triple).general_registers().iter().map(|&name| name.to_owned()).collect();
    let contract = Contract { live_out, convention: Some(Convention::C), is_trusted: true, ..Contract::default() };
    let deep = Options { contract: Some(contract), ..plain.clone() };
    let split = Options { layout: Layout::Split, ..deep.clone() };
    [("inline", plain, true), ("deep", deep, true), ("split", split, false)]
}

/// Returns the number of functions, and what fails.
fn check(case: &Case) -> Result<(usize, Vec<String>), String> {
    let text = case.assembly()?;
    let [kept, printed] = reprint(&text, case.triple.parse().ok()).map_err(|error| error.to_string())?;
    let (mut functions, mut faults) = (0, Vec::new());
    let [before, after] = [object(case, &text)?, object(case, &printed)?];
    // GNU as may order its symbols by how an operand is spelled.
    if kept != text || before != after && contents(&before) != contents(&after) {
        fs::write(case.stem().with_extension("printed"), printed).unwrap();
        faults.push("reading and printing gives another object".to_owned());
    }
    for (way, options, is_whole) in ways(case) {
        let outcome = optimize(&text, &options).map_err(|error| error.to_string()).and_then(|output| {
            functions = output.stencils.len();
            // One function that falls back takes all of its callers with it.
            faults.extend(output.warnings.iter().take(3).map(|warning| format!("{way}: {warning}")));
            let object = object(case, &output.text)?;
            let runs = is_whole && case.program == Program::Lua && case.triple.contains("linux");
            if runs { run_lua(case, &object) } else { Ok(()) }
        });
        faults.extend(outcome.err().map(|error| format!("{way}: {error:.2000}")));
    }
    faults.extend((functions < 200).then(|| "too few functions are found".to_owned()));
    Ok((functions, faults))
}

#[test]
fn real_code_prints_proves_and_runs() {
    let pattern = Regex::new(&std::env::var("STENCILOPT_REAL_CODE").unwrap_or(BY_DEFAULT.to_owned())).unwrap();
    let (mut compilations, mut total, mut failed) = (0, 0, 0);
    for case in cases() {
        let name = case.stem().file_name().unwrap().display().to_string();
        if pattern.is_match(&name) {
            let (functions, faults) = check(&case).unwrap_or_else(|error| (0, vec![format!("{error:.2000}")]));
            println!("{name}: {functions} functions");
            faults.iter().for_each(|fault| println!("    {fault}"));
            (compilations, total, failed) = (compilations + 1, total + functions, failed + faults.len());
        }
    }
    println!("{compilations} compilations, {total} functions, {failed} faults");
    assert!(compilations > 0 && failed == 0);
}
