//! What is beyond a limit is refused within little memory and time. What is within them needs no deep stack.

#[path = "../../benches/scaling/shapes.rs"]
mod shapes;

use crate::check::*;
use crate::command_line::Folder;
use crate::ordinary::READERS;

const LINE_BYTES: usize = 16 << 20;

/// Runs each command on `x.s`, with that many megabytes and ten seconds.
#[track_caller]
fn capped(folder: &Folder, megabytes: usize, status: i32, texts: &[&str]) {
    for command in READERS.iter().chain(&["verify good.s", "verify x.s"]) {
        let script = format!("ulimit -v {}; ulimit -t 10; exec $0 {command} x.s", megabytes << 10);
        folder.shell(&script, status, texts);
    }
}

#[test]
fn a_large_file_is_refused_unread() {
    let folder = Folder::new();
    folder.shell(&format!("truncate -s {} x.s", (256 << 20) + 1), 0, &[]);
    capped(&folder, 128, 2, &["x.s", "size in bytes is beyond the limit of 268435456"]);
}

#[test]
fn an_endless_file_is_refused() {
    let folder = Folder::new();
    folder.shell("ln -s /dev/zero x.s", 0, &[]);
    capped(&folder, 128, 2, &["x.s", "out of memory"]);
    folder.shell("ulimit -v 700000; ulimit -t 10; $0 opt x.s", 2, &["x.s", "beyond the limit"]);
}

#[test]
fn a_long_line_is_refused() {
    let folder = Folder::new();
    folder.write("x.s", &stencil(X64, &"nop;".repeat(LINE_BYTES / 4 + 1)));
    capped(&folder, 128, 2, &["x.s:5", "length in bytes is beyond the limit of 16777216"]);
}

#[test]
fn deep_nesting_is_refused() {
    let folder = Folder::new();
    let nested =
        |open: &str, depth: usize| format!("{}1{}", open.repeat(depth), ")".repeat(depth * open.matches('(').count()));
    for line in ["addq $N, %r14", "addq N(%r12), %r14", "value = N"] {
        for open in ["(", "-", "~(", "(1+"] {
            folder.write("x.s", &stencil(X64, &(line.replace('N', &nested(open, 1_000_000)) + "|retq")));
            capped(&folder, 128, 2, &["x.s:5", "nesting is beyond the limit of 64"]);
        }
    }
    for (triple, line) in [(X64, "addq $N, %r14|jmp _JIT_CONTINUE"), (ARM, "add x20, x20, #N|b _JIT_CONTINUE")] {
        for (depth, status, text) in [(64, 0, "add"), (65, 2, "nesting")] {
            folder.write(
                "x.s",
                &stencil(triple, &line.replace("N,", "<>,").replace("#N", "#<>").replace("<>", &nested("(", depth))),
            );
            folder.opt(&["x.s"], status, &[text]);
        }
    }
}

/// The stack has less than 100 bytes to spare for each block, so a walk that recursed would overflow it.
#[test]
fn nothing_recurses_on_the_input() {
    use rayon::prelude::*;
    shapes::SHAPES.par_iter().for_each(|shape| {
        let folder = Folder::new();
        folder.write("x.s", &(shape.text)(shape.size));
        let split = format!("opt --layout split --live-out {} -o split.s", shape.live_out);
        for command in ["opt -o inline.s", &split, "verify inline.s", "lift", "show"] {
            let [flag, names] = shapes::NAMES;
            let script =
                format!("ulimit -s 256; $0 {command} x.s {flag} '{names}' --target {} >/dev/null", shape.triple);
            let output = std::process::Command::new("sh")
                .args(["-c", &script, env!("CARGO_BIN_EXE_stencilopt")])
                .current_dir(&folder.0)
                .output()
                .unwrap();
            let messages = String::from_utf8_lossy(&output.stderr);
            let is_rigid = command == "lift" && messages.contains("depends on its own layout");
            // Each shape uses only one of the names.
            let is_quiet = messages.lines().all(|line| line.ends_with("in --entry matches no function"));
            assert!(output.status.success() && is_quiet || is_rigid, "{}: {command}: {output:?}", shape.name);
        }
    });
}

/// To stay linear, the proof reads such data in pieces.
#[test]
fn data_behind_many_anchors_or_labels_is_all_compared() {
    let numbered = |line: &str| (0..100).map(|number| line.replace('N', &number.to_string())).collect::<String>();
    for (data, load) in [
        (numbered(".set .LaN, . + 16|.quad N|"), ".La0+784"),
        (numbered(".set .LaN, . + 0|.quad N|"), ".La0+800"),
        (numbered(".LaN:|"), ".La0"),
    ] {
        let file = |end: &str| {
            stencil(X64, &format!("addq {load}(%rip), %r14|jmp _JIT_CONTINUE|.section .rodata|{data}{end}"))
        };
        let verdict = |after: &str| {
            stencilopt::verify(file(".quad 1").as_bytes(), file(after).as_bytes(), &options(X64)).unwrap().remove(0).1
        };
        assert_eq!(verdict(".quad 1 # the same"), stencilopt::Verdict::Proved);
        assert!(matches!(verdict(".quad 2"), stencilopt::Verdict::Different(_)));
    }
}

#[cfg(feature = "toolchain-tests")]
#[test]
fn build_knows_writable_data_by_an_anchor_in_its_middle() {
    let folder = Folder::new();
    let body = "incq .La(%rip)|jmp _JIT_CONTINUE|.bss|.set .La, . + 4352|.zero 9000";
    folder.write("x.s", &stencil(X64, body));
    folder.run(Folder::command().args(["build", "x.s"]), 2, &["`.La`, which is writable"]);
}

/// The proof gives up after a number of steps that grows with the stencil, and these have no values to count.
#[test]
fn many_cases_at_one_place_or_many_unknown_instructions_prove() {
    for shape in shapes::SHAPES.iter().filter(|shape| ["raw bytes", "cases at one place"].contains(&shape.name)) {
        let optimized = stencilopt::optimize((shape.text)(25_000).as_bytes(), &options(shape.triple)).unwrap();
        assert_eq!(optimized.warnings, [], "{}", shape.name);
    }
}
