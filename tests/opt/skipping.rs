//! Each pass can be left out by its name, and the output is still proved.

use std::collections::BTreeSet;
use std::process::Command;

use stencilopt::{Layout, Options};

use crate::check::Want::*;
use crate::check::*;

/// Each pass, a stencil that it changes, and a text that is only there without it. `duplicate` removes
/// unreachable blocks too, so it is skipped along with `unreachable`.
const PASSES: &[(&str, &str, &str, &str)] = &[
    (
        "hints",
        X64,
        "testq %rdi, %rdi|je .La|.Lb:|incq (%r13)|jmp _JIT_CONTINUE|.La:|incq (%r12)|jmp .Lb",
        "incq (%r13)|.L_JIT_CONTINUE:|.L_JIT_SPLIT",
    ),
    ("direct", X64, "jmpq *_JIT_JUMP_TARGET@GOTPCREL(%rip)", "GOTPCREL"),
    ("thread", X64, "testq %rdi, %rdi|jne _JIT_CONTINUE|jmp _JIT_JUMP_TARGET", "jmp _JIT_JUMP_TARGET"),
    ("unreachable,duplicate", X64, "jmp _JIT_CONTINUE|incq (%r12)", "incq"),
    (
        "constants",
        ARM,
        "adrp x20, :got:_JIT_JUMP_TARGET|ldr x20, [x20, :got_lo12:_JIT_JUMP_TARGET]",
        "_JIT_ENTRY:|adrp",
    ),
    ("duplicate", ARM, "stp x29, x30, [sp, #-16]!|cbnz x20, .La|bl f|.La:|ldp x29, x30, [sp], #16", "_JIT_ENTRY:|stp"),
    ("fold", X64, "$OPARG|addq %rax, %rdi", "movabsq"),
    ("variants", X64, "$OPERAND|movq %rax, (%r12)", ".L_JIT_CONTINUE:|.L_JIT_SPLIT"),
    ("copies", X64, "movq %rdi, %rax|imulq %rax, %rsi", "%rax"),
    ("offsets", ARM, "add x8, x20, #16|ldr x21, [x8, #8]", "x8"),
    ("dead", ARM, "mul x8, x20, x21|mul x9, x8, x8", "x8"),
    ("sink", ARM, "add x8, x20, #8|cbnz x21, _JIT_CONTINUE|str x8, [x22]|b _JIT_JUMP_TARGET", "_JIT_ENTRY:|add"),
    ("coalesce", X64, "movq %rsi, %rax|andq $-2, %rax|movq (%rax), %rsi", "%rax"),
    ("hoist", ARM, "cbz x20, .La|ldr x21, [x20]|b .Lb|.La:|mov x21, #1|.Lb:", "_JIT_ENTRY:|cb"),
    (
        "split",
        X64,
        "testq %rdi, %rdi|jne _JIT_CONTINUE|incq (%r12)|jmp _JIT_JUMP_TARGET",
        "jmp _JIT_JUMP_TARGET|.L_JIT_CONTINUE:",
    ),
    (
        "arms",
        X64,
        "cmpq $1, %rdi|je .La|incq (%r12)|jmp .Lb|.La:|decq (%r12)|decq (%r13)|decq (%r14)|.Lb:",
        ".L_JIT_CONTINUE:|.L_JIT_SPLIT",
    ),
    ("pushes", X64, "subq $8, %rsp|movq %rsi, (%rsp) $SPILL|callq f|movq (%rsp), %rsi|addq $8, %rsp", "subq"),
    (
        "layout",
        X64,
        "jmp .Lb|.La:|callq f|callq f|callq f|callq f|jmp _JIT_CONTINUE|.Lb:|callq g|callq g|callq g|callq g|jmp .La",
        "jmp",
    ),
];

#[test]
fn each_pass_does_its_work_unless_it_is_skipped() {
    for &(name, triple, body, left) in PASSES {
        println!("{name}");
        let text = stencil(triple, &with_holes(triple, &with_continuation(triple, body)));
        let options = with_contract(triple, Layout::Split, live_out(triple));
        check_file(triple, &options, &text, &[Lacks(left)]);
        check_file(
            triple,
            &Options { skip: name.split(',').map(str::to_owned).collect(), ..options },
            &text,
            &[Has(left)],
        );
    }
}

#[test]
fn the_manual_has_each_pass_that_the_help_lists() {
    let help = Command::new(env!("CARGO_BIN_EXE_stencilopt")).args(["opt", "-h"]).output().unwrap().stdout;
    let help = String::from_utf8(help).unwrap();
    let (_, rest) = help.split_once("--skip").unwrap().1.split_once("possible values: ").unwrap();
    let listed: BTreeSet<_> = rest.split(']').next().unwrap().split(',').map(str::trim).collect();
    let (_, table) = include_str!("../../docs/passes.md").split_once("## The passes").unwrap();
    let described: BTreeSet<_> = table.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    assert_eq!(described, listed);
}

#[test]
fn stored_settings_may_skip_a_pass_that_is_gone() {
    let skip = vec!["select".to_owned(), "share".to_owned()];
    let text = stencil(X64, "incq (%r12)|jmp _JIT_CONTINUE");
    check_file(X64, &Options { skip, ..options(X64) }, &text, &[Inline("incq (%r12)")]);
}
