//! Lifted code reads well.

use stencilopt::{Contract, Options};

use crate::{ARM, X86, options, stencil};

/// Compares the function's lines, joined by `|`.
#[track_caller]
fn check(triple: &str, code: &str, expected: &str) {
    let text = stencilopt::lift(stencil(code).as_bytes(), &options(triple)).unwrap()[0].to_string();
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    assert_eq!(lines[2..lines.len() - 1].join("|"), expected);
}

#[test]
fn flags_become_comparisons() {
    let comparisons = [
        ("e", "eq", "eq a, b"),
        ("ne", "ne", "ne a, b"),
        ("b", "lo", "ult a, b"),
        ("be", "ls", "ule a, b"),
        ("a", "hi", "ult b, a"),
        ("ae", "hs", "ule b, a"),
        ("l", "lt", "slt a, b"),
        ("le", "le", "sle a, b"),
        ("g", "gt", "slt b, a"),
        ("ge", "ge", "sle b, a"),
    ];
    for (x86, arm, comparison) in comparisons {
        let expected = |first, second, [a, b]: [&str; 2]| {
            let comparison = comparison.replace(" a", a).replace(" b", b);
            format!(
                "v0: i64 = get {first}|v1: i64 = get {second}|v2: i1 = {comparison}|branch v2, b2, b1\
                 |b1:|exit continue|b2:|exit jump @_JIT_JUMP_TARGET"
            )
        };
        let code = format!("cmpq %rcx, %rax; j{x86} _JIT_JUMP_TARGET; jmp _JIT_CONTINUE");
        check(X86, &code, &expected("rcx", "rax", [" v1", " v0"]));
        let code = format!("cmp x0, x1; b.{arm} _JIT_JUMP_TARGET; b _JIT_CONTINUE");
        check(ARM, &code, &expected("x0", "x1", [" v0", " v1"]));
    }
}

#[test]
fn dead_values_go_and_loads_stay() {
    let code = "imulq %rcx, %rax; addq (%rdi), %rax; movl $1, %eax; jmp _JIT_CONTINUE";
    check(X86, code, "v0: i64 = get rdi|v1: i64 = load v0|exit continue [rax = 1]");
}

#[test]
fn holes_go_by_name() {
    check(X86, "movq _JIT_OPERAND1@GOTPCREL(%rip), %rax; jmp _JIT_CONTINUE", "exit continue [rax = @_JIT_OPERAND1]");
    let code = "adrp x8, :got:_JIT_OPERAND1; ldr x8, [x8, :got_lo12:_JIT_OPERAND1]; b _JIT_CONTINUE";
    check(ARM, code, "exit continue [x8 = @_JIT_OPERAND1]");
}

#[test]
fn a_pool_gives_a_constant_and_other_data_is_loaded() {
    let code = |section| format!("movq .Lc+8(%rip), %rax; jmp _JIT_CONTINUE;.section {section};.Lc: .quad 1, 2");
    check(X86, &code(".rodata"), "exit continue [rax = 2]");
    check(X86, &code(".data"), "v0: i64 = add @.Lc, 8|v1: i64 = load v0|exit continue [rax = v1]");
}

#[test]
fn a_contract_hides_scratch_registers_but_not_from_a_tail_call() {
    let code = stencil("movl $1, %eax; movl $2, %r12d; je _JIT_JUMP_TARGET; js other; jmp _JIT_CONTINUE");
    let contract = Some(Contract { live_out: vec!["r12".to_owned()], ..Contract::default() });
    let text = stencilopt::lift(code.as_bytes(), &Options { contract, ..options(X86) }).unwrap()[0].to_string();
    for exit in ["continue [r12 = 2]", "@_JIT_JUMP_TARGET [r12 = 2]", "@other [rax = 1, r12 = 2]"] {
        assert!(text.contains(exit), "{text}");
    }
}

#[test]
fn slots_become_values() {
    let code = "pushq %rdi; movq (%rsp), %rax; popq %rdi; jmp _JIT_CONTINUE";
    check(X86, code, "v0: i64 = get rdi|exit continue [rax = v0]");
}

#[test]
fn a_value_is_computed_once_and_a_register_is_read_once_between_calls() {
    check(
        X86,
        "movq %rax, 8(%rbx); jmp 1f; 1: movq %rax, 8(%rbx); call f; movq %rax, 8(%rbx); jmp _JIT_CONTINUE",
        "v0: i64 = get rax|v1: i64 = get rbx|v2: i64 = add v1, 8|store v2, v0|store v2, v0|call @f\
         |v3: i64 = get rax|v4: i64 = get rbx|v5: i64 = add v4, 8|store v5, v3|exit continue",
    );
}

#[test]
fn a_register_is_read_again_in_a_loop_that_calls() {
    check(
        X86,
        "movq $0, (%rbx); 1: movq $1, (%rbx); call f; jmp 1b",
        "v0: i64 = get rbx|store v0, 0|jump b1|b1:|v1: i64 = get rbx|store v1, 1|call @f|jump b1",
    );
}

#[test]
fn calls_and_exits_say_where_they_go() {
    check(X86, "callq *%rax; ud2", "v0: i64 = get rax|call v0|exit trap");
    check(X86, "jmpq *(%rax)", "v0: i64 = get rax|v1: i64 = load v0|exit jump v1");
    check(X86, "call f; ret", "call @f|exit return");
    check(ARM, "blr x1; br x1", "v0: i64 = get x1|call v0|v1: i64 = get x1|exit jump v1");
    check(ARM, "bl f; brk #1", "call @f|exit trap");
    check(ARM, "ret", "exit return");
}
