//! Random stencils do the same through the runtime, split and under a contract, as their untouched assembly does.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use rayon::prelude::*;
use serde_json::Value;
use stencilopt::{Build, Language};
use testkit::compile::{self, Compiler};
use testkit::generate;
use testkit::target::{Arch, TRIPLES};

use super::{HERE, run_host};

const STENCILS: usize = 12;

fn builds(arch: Arch, round: u64) -> Vec<compile::Build> {
    let others = TRIPLES.into_iter().filter(|&triple| Arch::of(triple) == arch && triple != arch.linux());
    let linux = [Compiler::Clang(19), Compiler::Clang(22), Compiler::Gcc].map(|compiler| (compiler, arch.linux()));
    let builds = linux.into_iter().chain(others.map(|triple| (Compiler::Clang(22), triple))).zip(round as usize..);
    let varied = builds.map(|((compiler, triple), turn)| {
        let mut build = compile::Build::like_cpython(compiler, triple);
        let is_movable = triple == arch.linux() && arch != Arch::I686;
        build.flags += [" -Os", " -O2", " -O3 -fno-omit-frame-pointer", " -Oz"][turn % 4];
        build.flags += if is_movable && turn % 3 == 0 { " -fPIC -mcmodel=small" } else { "" };
        build
    });
    varied.collect()
}

/// The stencils as helpers, each behind a stencil `plain_<number>` that only jumps to it.
fn untouched(assembly: &str, triple: &str) -> String {
    let (local, prefix) =
        if triple.contains("darwin") || triple == "i686-pc-windows-msvc" { ("L", "_") } else { (".L", "") };
    let jump = if Arch::of(triple) == Arch::AArch64 { "b" } else { "jmp" };
    let mut text = String::from(".text\n");
    for number in 0..STENCILS {
        _ = writeln!(
            text,
            "{prefix}_JIT_ENTRY_plain_{number}:\n{jump} {prefix}helper_{number}\n{local}_JIT_CONTINUE_{number}:"
        );
    }
    text + &assembly.replace("_JIT_ENTRY_op_", "helper_")
}

fn texts<'a>(list: &'a Value, key: &'a str) -> impl Iterator<Item = &'a str> {
    list.as_array().unwrap().iter().filter_map(move |item| item.as_str().or(item[key].as_str()))
}

/// The source of pairs.c.
fn pairs(tables: &Value) -> String {
    let hosts: String = texts(&tables["hosts"], "").map(|host| format!(".{host} = (uintptr_t){host}, ")).collect();
    let mut text = format!("static const ops_hosts hosts = {{{}}};\n", hosts.replace(")host_data", ")seen.data"));
    for stencil in tables["stencils"].as_array().unwrap().iter().skip(3) {
        let name = stencil["name"].as_str().unwrap();
        let arguments: String = texts(&stencil["parameters"], "name").map(|name| format!(", given.{name}")).collect();
        let numbers: String =
            texts(&stencil["steps"], "value").filter(|&it| it != "0x0").map(|it| format!("{it}u, ")).collect();
        _ = writeln!(
            text,
            "static void {name}(ops_assembler *a, arguments given) {{ (void)given, ops_emit_{name}(a{arguments}); }}"
        );
        _ = writeln!(text, "const uint64_t {name}_numbers[] = {{{numbers}0}};");
    }
    let pairs: String =
        (0..STENCILS).map(|n| format!("{{\"op_{n}\", {{plain_{n}, op_{n}}}, op_{n}_numbers}},\n")).collect();
    format!("{text}static const pair pairs[] = {{\n{pairs}}};\n")
}

/// Returns how many variants the stencils have.
fn check(compiler: &compile::Build, seed: u64, folder: &Path) -> Result<usize, String> {
    let (triple, entries) = (compiler.triple, (0..STENCILS).map(|number| format!("_JIT_ENTRY_op_{number}")));
    let mut source = generate::source(seed, &entries.collect::<Vec<_>>()).replace("host_resume", "_JIT_CALLEE_resume");
    if triple.contains("windows") {
        // Or else holes would have to be near the code.
        source.insert_str(0, "#define extern extern __attribute__((dllimport))\n");
    }
    let assembly = String::from_utf8(compiler.compile(&source)).unwrap();
    for (file, text) in [("source.c", &source), ("op.s", &assembly), ("plain.s", &untouched(&assembly, triple))] {
        fs::write(folder.join(file), text).unwrap();
    }
    let mut build = Build::new();
    build
        .cargo(false)
        .jobs(1)
        .out_dir(folder)
        .target(triple)
        .flag("-ffreestanding")
        .file(format!("{HERE}/generated.c"));
    match compiler.compiler {
        Compiler::Clang(version) => build.compiler(format!("clang-{version}")),
        Compiler::Gcc => build.compiler(compiler.arch().gnu_tool("gcc").get_program()),
    };
    let tables = |build: &mut Build, language| match build.language(language).try_compile("ops") {
        Ok(built) if built.warnings.is_empty() => Ok(fs::read(built.tables).unwrap()),
        Ok(built) => Err(format!("{:?}", built.warnings)),
        Err(error) => Err(error.to_string()),
    };
    let json =
        |build: &mut Build| tables(build, Language::Json).map(|text| serde_json::from_slice::<Value>(&text).unwrap());

    // The header works the contract out, and the generated stencils are given it.
    let contract = json(&mut build)?["stencils"][0]["contract"].take();
    build
        .live_out(texts(&contract["arguments"], ""))
        .convention(contract["convention"].as_str().unwrap().parse().unwrap());
    let described = json(build.file(folder.join("op.s")).optimized_file(folder.join("plain.s")))?;
    tables(&mut build, Language::C)?;
    fs::write(folder.join("pairs.c"), pairs(&described)).unwrap();
    let output = run_host(triple, folder, "compare.c");
    let [out, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    if !output.status.success() || !out.parse().is_ok_and(|continued: u32| continued > 0) {
        return Err(format!("{}: {out}{errors}", output.status));
    }
    Ok(described["stencils"].as_array().unwrap().iter().map(|it| it["variants"].as_array().unwrap().len()).sum())
}

fn generated_stencils_agree(arch: Arch) {
    let subjects = generate::rounds().flat_map(|round| (0..).zip(builds(arch, round)).map(move |it| (round, it)));
    let results = subjects.collect::<Vec<_>>().into_par_iter().map(|(round, (number, build))| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("runtime/{arch:?}-round{round}-{number}"));
        fs::create_dir_all(&folder).unwrap();
        let result = check(&build, round * 10 + number + ((arch as u64 + 4) << 48), &folder);
        result
            .inspect(|_| fs::remove_dir_all(&folder).unwrap())
            .map_err(|fault| format!("{}\n    {build}\n{fault}", folder.display()))
    });
    let results: Vec<_> = results.collect();
    let faults: Vec<_> = results.iter().filter_map(|result| result.as_ref().err().cloned()).collect();
    assert!(faults.is_empty(), "{}\n{} of {} files fail", faults.join("\n"), faults.len(), results.len());
    assert!(results.into_iter().flatten().sum::<usize>() > 0, "no stencil has a variant");
}

#[test]
fn on_x86_64() {
    generated_stencils_agree(Arch::X86_64);
}

#[test]
fn on_aarch64() {
    generated_stencils_agree(Arch::AArch64);
}

#[test]
fn on_i686() {
    generated_stencils_agree(Arch::I686);
}
