//! `stencilopt build --emit cpython`, against a small host with the interface of CPython's `jit.c`.

use std::fs;
use std::path::Path;
use std::process::Command;

use rayon::prelude::*;
use tempfile::TempDir;
use testkit::target::{Arch, TRIPLES};
use testkit::tool;

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cpython");
const LINUX: &str = "x86_64-unknown-linux-gnu";

/// The flags that CPython gives a target.
fn flags(triple: &str) -> &'static str {
    match triple {
        // This code model takes a jump table's address to fit 32 bits.
        LINUX => "-fno-pic -mcmodel=medium -mlarge-data-threshold=0 -fno-plt -fno-jump-tables",
        "aarch64-unknown-linux-gnu" => "-fpic",
        _ => "-Wno-ignored-attributes",
    }
}

/// A folder with `names.h`, and the assembly of each uop and of the shim.
fn compile(triple: &str, minor: u32, clang: &str, flags: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let uops = include_str!("uops.h")
        .lines()
        .filter_map(|line| line.strip_prefix("UOP(")?.split_once(')')?.0.split_once(", "));
    let uops: Vec<_> = uops
        .map(|(name, suffix)| (name, if minor == 15 { format!("{name}_{suffix}") } else { name.to_owned() }))
        .collect();
    let names: String = uops.iter().map(|(name, opcode)| format!("X({name}, {opcode})\n")).collect();
    fs::write(folder.path().join("names.h"), names).unwrap();
    let files = uops.iter().map(|(name, opcode)| (format!("-DNAME={name}"), opcode.as_str()));
    for (define, file) in files.chain([("-DSHIM".to_owned(), "shim")]) {
        let mut command = Command::new(clang);
        command.args([format!("--target={triple}"), format!("-DMINOR={minor}"), define, format!("-o{file}.s")]);
        command.args("-S -Os -ffreestanding -fno-stack-protector -fno-asynchronous-unwind-tables".split(' '));
        tool::run(command.args(flags.split(' ')).arg(format!("{HERE}/stencil.c")).current_dir(&folder), b"").unwrap();
    }
    folder
}

/// The header, or the messages of a refusal.
fn build(folder: &Path, triple: &str, compiler: &str) -> Result<String, String> {
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "s"));
    files.sort();
    let mut command = Command::new(env!("CARGO_BIN_EXE_stencilopt"));
    command.arg("build").args(files).args(["--emit=cpython", "-ojit_stencils.h", "--target", triple, "--cc", compiler]);
    // A packager's flags for the interpreter, which clang does not know.
    command.env("CFLAGS", "-fipa-pta");
    let messages = String::from_utf8(tool::output(command.current_dir(folder), b"").stderr).unwrap();
    if messages.is_empty() { Ok(fs::read_to_string(folder.join("jit_stencils.h")).unwrap()) } else { Err(messages) }
}

/// Compiles the host with the header in `folder`, and runs it.
fn run_host(folder: &Path, triple: &str, defines: &[String]) -> Result<(), String> {
    let (arch, root) = (Arch::of(triple), env!("CARGO_MANIFEST_DIR"));
    let mut gcc = arch.gnu_tool("gcc");
    gcc.args("-O1 -static -Wall -Wextra -Werror -Wno-unused-parameter -I. -o host".split(' ')).args(defines);
    gcc.args([format!("-I{root}/tests/run_tables"), format!("-I{root}/testkit/driver"), format!("{HERE}/host.c")]);
    gcc.arg(format!("-DIS_ARM={}", u8::from(arch == Arch::AArch64)))
        .args(triple.contains("windows").then_some("-DWINDOWS"));
    tool::run(gcc.current_dir(folder), b"")?;
    tool::run(&mut arch.run(&folder.join("host")), b"").map(drop)
}

#[test]
fn traces_run_as_their_uops_do_on_every_target_and_version() {
    let runs = TRIPLES.iter().flat_map(|&triple| [(triple, 14, "clang-19"), (triple, 15, "clang-22")]);
    runs.collect::<Vec<_>>().into_par_iter().for_each(|(triple, minor, clang)| {
        let folder = compile(triple, minor, clang, flags(triple));
        let ran = build(folder.path(), triple, clang)
            .and_then(|_| run_host(folder.path(), triple, &[format!("-DMINOR={minor}")]));
        ran.unwrap_or_else(|error| panic!("3.{minor} on {triple}: {error}"));
    });
}

/// The size of a stencil's code, and that of its data.
fn sizes(header: &str, name: &str) -> [usize; 2] {
    let mut numbers = header.split_once(&format!("{{emit_{name}, ")).unwrap().1.split(", ");
    [(); 2].map(|()| numbers.next().unwrap().parse().unwrap())
}

#[test]
fn a_uops_name_frees_the_cached_values_that_it_does_not_give() {
    let folder = compile(LINUX, 15, "clang-22", flags(LINUX));
    let body = "movl $1, %esi\nmovl $2, %edx\nje _JIT_ERROR_TARGET\nmovl $3, %edi\njmp _JIT_CONTINUE";
    let names = ["_SET_r30", "_SET_r31", "_SET_r32", "_SET_r33"];
    for name in names {
        fs::write(
            folder.path().join(format!("{name}.s")),
            format!(".type _JIT_ENTRY, @function\n_JIT_ENTRY:\n{body}\n"),
        )
        .unwrap();
    }
    let header = build(folder.path(), LINUX, "clang-22").unwrap();
    assert_eq!(names.map(|name| sizes(&header, name)[0]), [6, 11, 16, 21]);
    assert!(sizes(&header, "_RARE_CALL_r11")[1] > 0, "its call is among the data");
}

#[test]
fn an_imported_address_fits_an_immediate_on_i686() {
    let triple = "i686-pc-windows-msvc";
    let folder = compile(triple, 14, "clang-19", flags(triple));
    let text = ".globl __JIT_ENTRY\n__JIT_ENTRY:\nmovl __imp___wassert, %eax\ncalll *%eax\njmp __JIT_CONTINUE\n";
    fs::write(folder.path().join("_ASSERT.s"), text).unwrap();
    assert!(build(folder.path(), triple, "clang-19").unwrap().contains("(uintptr_t)&_wassert"));
}

#[test]
fn what_we_do_not_know_is_refused() {
    let folder = compile(LINUX, 15, "clang-22", flags(LINUX));
    let path = folder.path();
    build(path, LINUX, "clang-22").unwrap();
    let later = run_host(path, LINUX, &["-DMINOR=15".into(), "-DPY_VERSION_HEX=0x031000a1".into()]);
    assert!(later.unwrap_err().contains("does not know this version"));
    assert!(build(path, LINUX, "gcc").unwrap_err().contains("need clang 19 or later"));
    for (code, words) in [
        ("movabsq $_JIT_OPERAND2, %rdi", "`_JIT_OPERAND2` means nothing"),
        ("movabsq $\"a b\", %rdi", "`a b` means nothing"),
        ("movq %rsi, (%r13)", "uses `rsi`"),
        ("movl $_JIT_OPERAND0, %edi", "`operand0` might not fit"),
        ("movq host_word(%rip), %rdi", "`host_word` might not fit"),
        ("movl $.Lt, %edi\n.section .rodata\n.Lt: .quad 1\n.text", "`an address in the trace` might not fit"),
        ("movl $host_word, %edi", "`host_word` might not fit"),
    ] {
        let text = format!(".type _JIT_ENTRY, @function\n_JIT_ENTRY:\n{code}\njmp _JIT_CONTINUE\n");
        fs::write(path.join("_NEW_r11.s"), text).unwrap();
        let messages = build(path, LINUX, "clang-22").unwrap_err();
        assert!(messages.contains(words), "{messages}");
    }
    fs::remove_file(path.join("_NEW_r11.s")).unwrap();
    fs::copy(path.join("_FATAL_ERROR_r00.s"), path.join("_OF_AN_OLDER_VERSION.s")).unwrap();
    assert!(build(path, LINUX, "clang-22").unwrap_err().contains("knows CPython 3.14 and 3.15"));
    fs::remove_file(path.join("_OF_AN_OLDER_VERSION.s")).unwrap();
    fs::remove_file(path.join("_FATAL_ERROR_r00.s")).unwrap();
    assert!(build(path, LINUX, "clang-22").unwrap_err().contains("knows CPython 3.14 and 3.15"));
}
