//! `--keep-cfi`, against the unwind tables that LLVM assembles and dumps, instruction by instruction.
//!
//! Each instruction of the input gets a number in a comment, which `opt` keeps. An instruction that still has one must
//! have the row that it had. A new jump changes no frame, so it must find the frame where its goal does, or as
//! the instruction before it left it.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use rayon::prelude::*;
use stencilopt::{Options, optimize};
use testkit::compile::{Build, Compiler};
use testkit::{generate, tool};

use crate::check::*;

const TAG: &str = "instruction ";

fn run(program: &str, arguments: &[&str], input: &[u8]) -> Vec<u8> {
    tool::run(Command::new(program).args(arguments), input).unwrap_or_else(|error| panic!("{error}"))
}

fn dump(program: &str, arguments: &[&str], object: &[u8]) -> String {
    String::from_utf8(run(program, &[arguments, &["-"]].concat(), object)).unwrap()
}

fn assemble(triple: &str, text: &str, flags: &[&str]) -> Vec<u8> {
    let target = format!("--target={}", triple.replace("darwin", "macos11"));
    run("clang-22", &[flags, &[&target, "-c", "-x", "assembler", "-", "-o", "-"]].concat(), text.as_bytes())
}

fn is_instruction(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or_default();
    word.starts_with(|first: char| first.is_ascii_lowercase()) && !word.ends_with(':') && !line.contains(" = ")
}

fn hex(digits: &str) -> u64 {
    u64::from_str_radix(digits.trim_start_matches("0x"), 16).unwrap()
}

/// An assembled file.
struct Tables {
    addresses: BTreeMap<String, u64>,
    /// The row from each address on. There is none between procedures.
    rows: BTreeMap<u64, Option<String>>,
}

impl Tables {
    /// Labels each instruction by the number of its line, to learn its address.
    fn of(triple: &str, text: &str) -> Tables {
        let mut probed = String::from(".cfi_sections .debug_frame\n");
        for (number, line) in text.lines().enumerate() {
            probed.extend(
                is_instruction(line).then(|| spelled(triple, &format!(".Lat{number}:|line{number} = .Lat{number}|"))),
            );
            probed.extend([line, "\n"]);
        }
        // On Mach-O a label that is kept starts an atom, and an alias does not.
        let is_elf = triple.contains("linux");
        let mut object = assemble(triple, &probed, if is_elf { &["-Wa,-L"] } else { &[] });
        if is_elf {
            // Linked, the code sections have addresses of their own.
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, object).unwrap();
            let flags = ["--noinhibit-exec", "--unresolved-symbols=ignore-all", "--discard-none", "-o", "-"];
            object = run("ld.lld-22", &[&flags[..], &[file.path().to_str().unwrap()]].concat(), b"");
        }
        let symbols = dump("llvm-nm-22", &["--defined-only"], &object);
        let addresses = symbols.lines().map(|line| line.split(' ').collect::<Vec<_>>());
        let mut rows = BTreeMap::new();
        for line in dump("llvm-dwarfdump-22", &["--debug-frame"], &object).lines() {
            if let Some((_, end)) = line.split_once(" pc=").and_then(|(_, range)| range.split_once("...")) {
                rows.entry(hex(end)).or_insert(None);
            } else if let Some((address, row)) = line.trim().split_once(": ").filter(|it| it.1.starts_with("CFA=")) {
                rows.insert(hex(address), Some(row.replace(", reg34=0", "").replace(": reg34=0", "")));
            }
        }
        Tables { addresses: addresses.map(|words| (words[2].to_owned(), hex(words[0]))).collect(), rows }
    }

    fn at(&self, symbol: &str) -> Option<&str> {
        self.rows.range(..=self.addresses[symbol]).next_back()?.1.as_deref()
    }
}

/// Checks each instruction of `after`, and returns how many different rows there are.
fn compare(triple: &str, before: &str, after: &str) -> Result<usize, String> {
    let (old, new) = (Tables::of(triple, before), Tables::of(triple, after));
    let probe = |number| format!("line{number}");
    let cfa = |row: Option<&str>| row.map(|row| row.split(':').next().unwrap().to_owned());
    let on_entry = old.rows.values().flatten().next().map(String::as_str);
    let following = |tag: usize| before.lines().skip(tag + 1).position(is_instruction).map(|more| tag + 1 + more);
    let (mut seen, mut left) = (BTreeSet::new(), [None; 2]);
    for (number, line) in after.lines().enumerate().filter(|(_, line)| is_instruction(line)) {
        let (row, words) = (new.at(&probe(number)), line.split_whitespace().collect::<Vec<_>>());
        let is_right = match (line.split_once(TAG), words[words.len() - 1]) {
            (Some((_, tag)), _) => {
                let is_branch = ["j", "b.", "cb", "tb"].iter().any(|stem| words[0].starts_with(stem));
                left =
                    [following(tag.parse().unwrap()).and_then(|next| old.at(&probe(next))), row.filter(|_| is_branch)];
                row == old.at(&probe(tag.parse().unwrap()))
            }
            // Apple's compiler describes the frame only where a call is made.
            _ if triple.contains("apple") => row.is_some(),
            (_, goal) if goal.contains("_JIT_CONTINUE") || goal.ends_with("_TARGET") => cfa(row) == cfa(on_entry),
            (_, goal) if new.addresses.contains_key(goal) => {
                cfa(row) == cfa(new.at(goal)) || row.is_some() && left.contains(&row)
            }
            _ => row.is_some(),
        };
        if !is_right {
            return Err(format!("line {}, `{line}`, has the row {row:?}:\n{after}", number + 1));
        }
        seen.insert(row);
    }
    Ok(seen.len())
}

/// The input with its instructions numbered, and the output.
fn optimized(triple: &str, options: Options, text: &str) -> [String; 2] {
    let comment = if triple.starts_with("aarch64") { "//" } else { "#" };
    let tagged = text.lines().enumerate().map(|(number, line)| {
        if is_instruction(line) { format!("{line} {comment} {TAG}{number}\n") } else { format!("{line}\n") }
    });
    let before: String = tagged.collect();
    let output = optimize(before.as_bytes(), &Options { keep_cfi: true, ..options }).unwrap();
    assert_eq!(output.warnings, []);
    [before, String::from_utf8(output.text).unwrap()]
}

#[test]
fn generated_stencils_keep_their_rows() {
    let builds = [
        (Compiler::Clang(22), X64, "-O2 -fno-pic -mcmodel=large"),
        (Compiler::Clang(19), X64, "-Os -fno-omit-frame-pointer"),
        (Compiler::Clang(22), X86, "-O2 -fno-pic"),
        (Compiler::Clang(22), ARM, "-O2 -fpic -mbranch-protection=standard"),
        (Compiler::Clang(22), X64_APPLE, "-O2 -fomit-frame-pointer"),
        (Compiler::Clang(22), ARM_APPLE, "-O2"),
        (Compiler::Gcc, X64, "-O2 -fno-pic"),
        (Compiler::Gcc, X86, "-O2 -fno-pic"),
        (Compiler::Gcc, ARM, "-O2 -fpic -mbranch-protection=standard"),
    ];
    builds.into_par_iter().enumerate().for_each(|(seed, (compiler, triple, flags))| {
        let build = Build { compiler, triple, flags: format!("{flags} -fasynchronous-unwind-tables") };
        let names: Vec<_> = (0..8).map(|number| format!("op_{number}")).collect();
        let text = String::from_utf8(build.compile(&generate::source(seed as u64, &names))).unwrap();
        // Alone, a stencil takes the file's other functions behind it.
        for (entries, keep_last_jump) in [("op_[0-9]", false), ("op_[0-9]", true), ("op_5", true)] {
            let [before, after] = optimized(triple, Options { keep_last_jump, ..with_entries(triple, entries) }, &text);
            assemble(triple, &after, &[]);
            let rows = compare(triple, &before, &after).unwrap_or_else(|fault| panic!("{build}, {entries}: {fault}"));
            assert!(rows > 2, "{build}: only {rows} rows");
        }
    });
}

/// A frame that an expression describes, pushed arguments, and a cold part with a procedure of its own.
const REALIGNED: &str = ".cfi_startproc|testq %rsi, %rsi|js .Lcold|leaq 8(%rsp), %r10|.cfi_def_cfa 10, 0
andq $-32, %rsp|pushq -8(%r10)|pushq %rbp|movq %rsp, %rbp|.cfi_escape 0x10,0x6,0x2,0x76,0|pushq %r10
.cfi_escape 0xf,0x3,0x76,0x78,0x6|.cfi_escape 0x2e,0x10|callq host|.cfi_escape 0x2e,0|testq %rax, %rax|je .Lstop
movq -8(%rbp), %r10|.cfi_remember_state|.cfi_def_cfa 10, 0|leave|.cfi_restore 6|leaq -8(%r10), %rsp|.cfi_def_cfa 7, 8
jmp _JIT_CONTINUE|.Lstop:|.cfi_restore_state|ud2|.cfi_endproc
.section .text.unlikely,\"ax\",@progbits|.cfi_startproc|.type _JIT_ENTRY.cold, @function|_JIT_ENTRY.cold:|.Lcold:
movq %rbx, %rdx|.cfi_register 3, 1|pushq %rax|.cfi_def_cfa_offset 16|callq abort|.cfi_endproc";

#[test]
fn expressions_and_cold_parts_keep_their_rows() {
    let [before, after] = optimized(X64, options(X64), &stencil(X64, REALIGNED));
    assert_eq!(compare(X64, &before, &after), Ok(6));
    assert_eq!(after.matches(".cfi_startproc").count(), 1, "{after}");
    assert!(compare(X64, &before, &after.replace("\t.cfi_restore 6\n", "")).is_err(), "a wrong row is seen");
}

/// Mach-O's compact encoding gives one frame for a whole procedure, which must be none that the input lacks.
#[test]
fn compact_encodings_stay_or_give_way_to_dwarf() {
    for (triple, flags, in_dwarf_or_frameless) in [
        ("x86_64-apple-macos11", "", ["0x04"; 2]),
        ("x86_64-apple-macos11", "-fomit-frame-pointer", ["0x04", "0x00000000"]),
        ("aarch64-apple-macos11", "", ["0x03", "0x02000000"]),
    ] {
        let build = Build { compiler: Compiler::Clang(22), triple, flags: format!("-O2 -funwind-tables {flags}") };
        let mut compared = 0;
        for seed in 0..4 {
            let text = String::from_utf8(build.compile(&generate::source(seed, &["_JIT_ENTRY"]))).unwrap();
            let [before, after] = optimized(triple, options(triple), &text).map(|text| {
                let listing = dump("llvm-objdump-22", &["--unwind-info"], &assemble(triple, &text, &[]));
                let encodings = listing.lines().filter_map(|line| line.split_once("compact encoding:"));
                encodings.map(|(_, encoding)| encoding.trim().to_owned()).collect::<Vec<_>>()
            });
            let is_right =
                |new: &String| before.contains(new) || in_dwarf_or_frameless.iter().any(|it| new.starts_with(it));
            compared += after.len();
            assert!(after.iter().all(is_right), "{build}, {seed}: {before:?} {after:?}");
        }
        assert!(compared > 0, "{build}");
    }
}
