//! `stencilopt opt` as a process: its messages, exit status and files.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::check::*;

pub const GUARD: &str = "cmpq (%r12), %r14|je _JIT_CONTINUE|jmp _JIT_JUMP_TARGET";

pub struct Folder(pub TempDir);

impl Folder {
    /// Holds `good.s` and `bad.s`.
    pub fn new() -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        folder.write("good.s", &stencil(X64, GUARD));
        folder.write("bad.s", &stencil(X64, "jmpq .Lnowhere"));
        folder
    }

    pub fn write(&self, name: &str, text: &(impl AsRef<[u8]> + ?Sized)) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn is_optimized(&self, name: &str) -> bool {
        self.read(name).contains("jne\t_JIT_JUMP_TARGET")
    }

    /// Runs `command`, and checks its exit status and that it prints each of `texts`.
    #[track_caller]
    pub fn run(&self, command: &mut Command, status: i32, texts: &[&str]) {
        let output = command.current_dir(&self.0).output().unwrap();
        let printed = String::from_utf8_lossy(if status == 2 { &output.stderr } else { &output.stdout });
        assert_eq!(output.status.code(), Some(status), "{output:?}");
        assert!(texts.iter().all(|text| printed.contains(text)), "not all of {texts:?} in:\n{printed}");
    }

    pub fn command() -> Command {
        Command::new(env!("CARGO_BIN_EXE_stencilopt"))
    }

    #[track_caller]
    pub fn opt(&self, arguments: &[&str], status: i32, texts: &[&str]) {
        self.run(Folder::command().arg("opt").args(arguments), status, texts);
    }

    /// Runs a shell script in which `$0` is the binary.
    #[cfg(target_os = "linux")]
    #[track_caller]
    pub fn shell(&self, script: &str, status: i32, texts: &[&str]) {
        self.run(Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_stencilopt")]), status, texts);
    }
}

#[test]
fn prints_with_banners() {
    let banner = format!("{:#<80}\n", "# JIT: HOT ");
    Folder::new().opt(&["good.s"], 0, &[&banner, ".L_JIT_CONTINUE:"]);
}

#[test]
fn a_message_has_the_file_the_line_its_text_and_help() {
    let folder = Folder::new();
    let rows = [
        (".intel_syntax noprefix", "-masm=att"),
        (".macro twice", "expand it"),
        ("jmp .Lnowhere", "define the label"),
        ("callq _JIT_CONTINUE", "tail call"),
    ];
    for (line, help) in rows {
        folder.write("x.s", &stencil(X64, &format!("incq %rax|{line}")));
        folder.opt(&["x.s"], 2, &["x.s:6", line, help]);
    }
    folder.opt(&["good.s", "--target", ARM], 2, &["good.s:5", "cmpq (%r12), %r14", "--target"]);
    folder.opt(&["good.s", "--target", X64_APPLE], 2, &["good.s:3", ".type _JIT_ENTRY", "--target"]);
    folder.opt(&["good.s", "--target", "riscv64-unknown-linux-gnu"], 2, &["riscv64"]);
    folder.opt(&["good.s", "--entry", "JIT"], 2, &["good.s", "no entry", "--entry"]);
    folder.opt(&["good.s", "--entry", "("], 2, &["regular expression"]);
    folder.opt(&["missing.s"], 2, &["missing.s"]);
    folder.opt(&[env!("CARGO_BIN_EXE_stencilopt")], 2, &["binary file", "-S"]);
    folder.write("x.s", "_JIT_ENTRY: ret\n");
    folder.opt(&["x.s"], 2, &["x.s", "--target"]);
    folder.write("x.s", &folder.read("good.s").replace('\n', "\r"));
    folder.opt(&["x.s"], 2, &["x.s", "carriage return", "CRLF"]);
    folder.write("x.s", "\n");
    folder.opt(&["x.s"], 2, &["x.s", "empty"]);
}

#[test]
fn a_bad_file_hides_no_other_and_loses_nothing() {
    let folder = Folder::new();
    let bad = folder.read("bad.s");
    folder.write("wörse one.s", &stencil(X64, "callq _JIT_CONTINUE"));
    folder.opt(&["--in-place", "bad.s", "good.s", "wörse one.s"], 2, &["bad.s:5", "wörse one.s:5"]);
    assert!(folder.is_optimized("good.s"));
    assert_eq!(folder.read("bad.s"), bad);
    folder.opt(&["bad.s", "-o", "good.s"], 2, &[]);
    assert!(folder.is_optimized("good.s"));
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[test]
fn each_result_needs_a_place_of_its_own() {
    let folder = Folder::new();
    folder.write("other/good.s", &folder.read("good.s"));
    folder.opt(&["good.s", "other/good.s"], 2, &["--out-dir"]);
    folder.opt(&["good.s", "other/good.s", "-o", "x.s"], 2, &["--out-dir"]);
    folder.opt(&["good.s", "other/good.s", "--out-dir", "out"], 2, &["one file"]);
    folder.opt(&["good.s", "--out-dir", "new/é dir"], 0, &[]);
    assert!(folder.is_optimized("new/é dir/good.s") && !folder.is_optimized("good.s"));
}

#[test]
fn check_compares_and_writes_nothing() {
    let folder = Folder::new();
    folder.opt(&["--check", "good.s"], 1, &["-jmp _JIT_JUMP_TARGET", "+\tjne\t_JIT_JUMP_TARGET"]);
    folder.opt(&["--check", "good.s", "--out-dir", "out"], 1, &[]);
    assert!(!folder.is_optimized("good.s") && !folder.0.path().join("out").exists());
    folder.opt(&["good.s", "--out-dir", "out"], 0, &[]);
    folder.opt(&["--check", "good.s", "--out-dir", "out"], 0, &[]);
    folder.opt(&["--check", "out/good.s"], 0, &[]);
}

#[test]
fn verify_counts_the_stencils_of_two_folders() {
    let folder = Folder::new();
    let verify = |after: &str, status, texts: &[&str]| {
        folder.run(Command::new(env!("CARGO_BIN_EXE_stencilopt")).args(["verify", "old", after]), status, texts)
    };
    let pair = |name: &str, old: &str, new: &str| {
        folder.write(&format!("old/{name}"), &stencil(X64, &format!("{old}|jmp _JIT_CONTINUE")));
        folder.write(&format!("new/{name}"), &stencil(X64, &format!("{new}|jmp _JIT_CONTINUE")));
    };
    pair("same.s", "incq %rax", "incq %rax # one more");
    pair("equal.s", "incq %rax", "addq $1, %rax");
    folder.write("old/notes.txt", "no assembly");
    folder.write("new/added.s", &stencil(X64, GUARD));
    verify("new", 0, &["added.s: only in new\n1 identical, 1 proved, 0 different, 0 not proved\n"]);
    pair("wrong.s", "incq %rax", "decq %rax");
    pair("opaque.s", "cpuid", "rdtsc");
    folder.write("old/removed.s", &stencil(X64, GUARD));
    let lines = [
        "wrong.s: _JIT_ENTRY: different: at the exit to the continuation, the register rax differs\n",
        "opaque.s: _JIT_ENTRY: could not prove: the opaque instruction differs\n",
        "removed.s: only in old\n",
        "1 identical, 1 proved, 2 different, 1 not proved\n",
    ];
    verify("new", 1, &lines);
    verify("good.s", 2, &["give two files or two folders"]);
    verify("nowhere", 2, &["cannot read nowhere"]);
    pair("bad.s", "nop", "jmp .Lnowhere");
    verify("new", 2, &["bad.s", "define the label"]);
}

#[test]
fn the_contract_comes_from_the_options() {
    let folder = Folder::new();
    folder.write("x.s", &stencil(X64, "movl $1, %edi|movl $2, %ebx|movl $3, %eax|jmp _JIT_ERROR_TARGET"));
    let rows: [(&[&str], _); 5] = [
        (&[], [true, true, true]),
        (&["--live-out", "r12,rdi"], [true, false, false]),
        (&["--live-out", "rdi", "--live-out", "rax"], [true, false, true]),
        (&["--live-out", "r12,rdi", "--convention", "c"], [true, true, false]),
        (&["--live-out", "r12,rdi", "--live-out", "*ERROR*=r12"], [false, false, false]),
    ];
    for (options, kept) in rows {
        folder.opt(&[&["x.s", "-o", "out.s"], options].concat(), 0, &[]);
        assert_eq!(["$1", "$2", "$3"].map(|number| folder.read("out.s").contains(number)), kept, "{options:?}");
    }
    folder.opt(&["x.s", "--live-out", "_JIT_ENTRY=r12"], 2, &["give the whole one too"]);
    folder.opt(&["x.s", "--convention", "c"], 2, &["give --live-out"]);
    folder.opt(&["x.s", "--live-out", "r12", "--convention", "pascal"], 2, &["preserve-none"]);
    folder.opt(&["good.s", "--live-out", "r12"], 2, &["good.s:5", "r14", "--live-out"]);
    folder.opt(&["good.s", "--skip", "everything"], 2, &["sink", "layout"]);
}

#[test]
fn stats_count_bytes_instructions_and_taken_jumps() {
    let folder = Folder::new();
    folder.write("arm.s", &stencil(ARM, "cbnz x20, .La|b _JIT_JUMP_TARGET|.La:|add x21, x21, #1|b _JIT_CONTINUE"));
    let mut command = Command::new(env!("CARGO_BIN_EXE_stencilopt"));
    let output =
        command.args(["opt", "--stats", "--out-dir", "out", "good.s", "arm.s"]).current_dir(&folder.0).output();
    let printed = String::from_utf8(output.unwrap().stderr).unwrap();
    let rows: Vec<_> = printed.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let expected = [
        "bytes instructions taken jumps",
        "11 -> 10 2.0 -> 2.0 1.00 -> 0.00 good.s",
        "16 -> 8 3.0 -> 2.0 2.00 -> 0.00 arm.s",
        "27 -> 18 5.0 -> 4.0 3.00 -> 0.00 total",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn lift_prints_normal_forms_unless_it_is_raw() {
    let folder = Folder::new();
    let tenth = "movl %r12d, %eax|movl $3435973837, %r12d|imulq %rax, %r12|shrq $35, %r12|jmp _JIT_CONTINUE";
    folder.write("a.s", &stencil(X64, tenth));
    let lift = |flags: &[&str], text| folder.run(Folder::command().args(["lift", "a.s"]).args(flags), 0, &[text]);
    lift(&[], "udiv v1, 10:i32");
    lift(&["--raw"], "mul 0xcccccccd, v2");
    lift(&["--live-out", "r12"], "exit continue [r12 = v3]");
}
