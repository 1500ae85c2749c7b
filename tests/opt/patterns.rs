//! A pattern that matches nothing in a whole run is reported.

use crate::command_line::Folder;

const OPS: &str = ".type op_a, @function\nop_a: testq %r12, %r12\nje next\njmp leave\n";
const NAMES: &str = "--entry op_* --continue next --exit leave";

/// What a command that succeeds prints on standard error.
#[track_caller]
fn warnings(arguments: &str) -> String {
    let folder = Folder::new();
    folder.write("a.s", OPS);
    folder.write("b.s", ".type op_b, @function\nop_b: incq %r12\njmp next\n");
    let output = Folder::command().args(arguments.split(' ')).current_dir(&folder.0).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn each_command_reports_it() {
    for command in ["opt a.s", "show a.s", "lift a.s", "verify a.s a.s"] {
        assert_eq!(warnings(&format!("{command} {NAMES}")), "");
        let misspelt = warnings(&format!("{command} {}", NAMES.replace("next", "nxet")));
        assert_eq!(misspelt, "warning: `nxet` in --continue matches no symbol\n", "{command}");
    }
}

#[test]
fn each_kind_and_each_alternative_counts() {
    for (arguments, warning) in [
        (NAMES.replace("leave", "leave|quit"), "`quit` in --exit matches no symbol"),
        (NAMES.replace("op_*", "op_*|do_*"), "`do_*` in --entry matches no function"),
        (
            format!("{NAMES} --live-out r12,r13 --live-out op_z=r12"),
            "`op_z` in --live-out matches no stencil, side exit or continuation",
        ),
    ] {
        assert_eq!(warnings(&format!("opt a.s {arguments}")), format!("warning: {warning}\n"));
    }
}

#[test]
fn one_file_of_a_run_is_enough() {
    assert!(warnings(&format!("opt b.s {NAMES}")).contains("`leave`"));
    assert_eq!(warnings(&format!("opt a.s b.s --out-dir out {NAMES}")), "");
}

#[test]
fn a_narrowing_may_name_a_lone_stencils_file_or_only_the_continuation() {
    let folder = Folder::new();
    let body = "movl $1, %edi|testq %r12, %r12|je _JIT_JUMP_TARGET|movl $2, %edi|jmp _JIT_CONTINUE";
    folder.write("guard.s", &crate::check::stencil(crate::check::X64, body));
    for (pattern, moves) in
        [("guard", [false, false]), ("_JIT_CONTINUE", [true, false]), ("_JIT_JUMP_TARGET", [false, true])]
    {
        let contract = ["--live-out", "r12,rdi", "--live-out", &format!("{pattern}=r12")];
        let output =
            Folder::command().args(["opt", "guard.s", "-o", "out.s"]).args(contract).current_dir(&folder.0).output();
        assert_eq!(output.unwrap().stderr, b"");
        assert_eq!(["$1", "$2"].map(|value| folder.read("out.s").contains(value)), moves, "{pattern}");
        folder.run(Folder::command().args(["verify", "guard.s", "out.s"]).args(contract), 0, &["proved"]);
        folder.run(Folder::command().args(["verify", "guard.s", "out.s"]).args(&contract[..2]), 1, &["rdi"]);
    }
}
