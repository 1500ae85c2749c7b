//! `stencilopt.toml`, as the command line reads it.

use crate::command_line::Folder;

const OPS: &str = ".type op_a, @function\nop_a: movl $1, %ecx; testq %r12, %r12; je next; jmp leave\n";
const NAMES: &str = "entry = 'op_*'\ncontinue = 'next'\nexit = 'leave'\n";

fn folder(settings: &str) -> Folder {
    let folder = Folder::new();
    folder.write("ops.s", OPS);
    folder.write("stencilopt.toml", settings);
    folder
}

#[test]
fn keys_are_flags() {
    let folder = folder(&format!("{NAMES}keep-last-jump = true\nlive-out = ['r12', 'r13']\nemit = 'c'\njobs = 2\n"));
    folder.opt(&["ops.s", "-o", "out.s"], 0, &[]);
    let output = folder.read("out.s");
    assert!(output.contains("jne\tleave") && output.contains("jmp\tnext") && !output.contains("%ecx"), "{output}");
    folder.run(Folder::command().args(["verify", "--", "ops.s", "out.s"]), 0, &["op_a: proved"]);
}

#[test]
fn flags_win_over_tables_and_tables_over_the_top() {
    let folder = folder(
        "entry = 'wrong'\nkeep-last-jump = true\nlive-out = ['r12']\n[opt]\nentry = 'op_a'
keep-last-jump = false\ncontinue = 'leave'\nout-dir = 'made'\n[verify]\nexit = '('\n",
    );
    folder.opt(&["ops.s", "--continue=next", "--live-out=r12,rcx", "--in-place"], 0, &[]);
    let output = folder.read("ops.s");
    assert!(output.contains("jne\tleave") && !output.contains("next") && output.contains("%ecx"), "{output}");
}

#[test]
fn the_nearest_file_counts_and_paths_start_at_it() {
    let folder = folder(&format!("{NAMES}out-dir = 'made'\n"));
    folder.write("inner/other.toml", "entry = 'other'");
    let mut command = Folder::command();
    let status = command.args(["opt", "../ops.s"]).current_dir(folder.0.path().join("inner")).status().unwrap();
    assert!(status.success() && folder.read("made/ops.s").contains("jne\tleave"));
    folder.opt(&["ops.s", "--no-settings"], 2, &["`_JIT_ENTRY`"]);
    folder.opt(&["ops.s", "--settings", "inner/other.toml"], 2, &["`other`"]);
    folder.opt(&["ops.s", "--settings", "none.toml"], 2, &["cannot read none.toml"]);
}

#[test]
fn a_bad_setting_is_an_error_with_its_line() {
    for (line, message) in [
        ("live_out = 'r12'", "there is no option `live_out`"),
        ("verify.keep-cfi = true", "there is no option `keep-cfi`"),
        ("[optimize]", "there is no option `optimize`"),
        ("keep-cfi = 'yes'", "`--keep-cfi` takes no string"),
        ("target = true", "`--target` takes no boolean"),
        ("entry = ['a', 'b']", "`--entry` takes no array"),
        ("layout = 'diagonal'", "expected `inline` or `split`"),
        ("entry = op_a", "string"),
    ] {
        folder(&format!("exit = 'leave'\n{line}\n")).opt(&["good.s"], 2, &[message, "stencilopt.toml:2:", line]);
    }
}

#[test]
fn signatures_come_from_a_list_or_a_flag() {
    let folder = folder("signature = ['op_*: {i64[3]}(i64)', 'f: void()']\nentry = 'op_*'\n");
    let stencil = |code| format!(".type op_a, @function\nop_a: movq %rdi, %rax; {code}; ret\n");
    folder.write("a.s", &stencil("movq %rsi, (%rdi); movq $1, 8(%rdi)"));
    folder.write("b.s", &stencil("movl $1, %ecx; movq %rcx, 8(%rdi); movq %rsi, (%rdi)"));
    let run = |arguments: &[&str], status, words| folder.run(Folder::command().args(arguments), status, &[words]);
    run(&["verify", "a.s", "b.s"], 0, "op_a: proved");
    run(&["lift", "b.s"], 0, "result.8 = 1");
    run(&["verify", "a.s", "b.s", "--signature", "op_a: ptr(ptr, i64)"], 1, "op_a: different");
    run(&["lift", "a.s", "--signature", "op_a: {i8[17]}()"], 2, "uses `rsi`");
    run(&["lift", "a.s", "--signature", "op_a: long()"], 2, "expected bool, i8");
}
