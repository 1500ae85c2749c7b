//! Which registers a contract keeps live, how it narrows, and how it is checked.

use stencilopt::{Convention, Layout, Options, Problem, Verdict, optimize, verify};

use crate::check::Want::*;
use crate::check::*;

fn under(triple: &str, convention: Option<Convention>, narrowed: &[(&str, &str)]) -> Options {
    let mut options = with_contract(triple, Layout::Inline, live_out(triple));
    let contract = options.contract.as_mut().unwrap();
    contract.convention = convention;
    let names = |list: &str| list.split(',').map(str::to_owned).collect();
    contract.narrowed = narrowed.iter().map(|&(pattern, list)| (pattern.parse().unwrap(), names(list))).collect();
    options
}

/// Checks whether the last write in `body`, which is of the number 77, stays.
#[track_caller]
fn check_live(triple: &str, options: &Options, body: &str, is_live: bool) {
    let text = stencil(triple, &with_continuation(triple, body));
    check_file(triple, options, text, &[Count(is_live.into(), "77")]);
}

#[test]
fn without_a_contract_every_register_is_live() {
    for layout in [Layout::Inline, Layout::Split] {
        check_live(X64, &Options { layout, ..options(X64) }, "movl $77, %r11d", true);
        check_live(ARM, &Options { layout, ..options(ARM) }, "mov x16, #77", true);
    }
}

#[test]
fn a_part_of_a_register_stands_for_all_of_it() {
    check_live(X64, &with_contract(X64, Layout::Inline, "dil"), "movabsq $77000000000, %rdi", true);
    check_live(ARM, &with_contract(ARM, Layout::Inline, "w20"), "movz x20, #77, lsl #48", true);
    check_live(ARM, &with_contract(ARM, Layout::Inline, "d0"), "mov x8, #77|fmov d0, x8", true);
    check_live(ARM, &with_contract(ARM, Layout::Inline, "d0"), "mov x8, #77|fmov d1, x8", false);
}

#[test]
fn the_convention_decides_about_the_registers_that_c_preserves() {
    let conventions = [None, Some(Convention::C), Some(Convention::PreserveNone)];
    let rows = [
        (X64, "movl $77, %eax", [false, false, false]),
        (X64, "movl $77, %ebp", [true, true, true]),
        // No convention that preserves a register lets every path overwrite it unsaved.
        (X64, "movl $77, %ebx", [false, true, false]),
        (X64, "testq %rdi, %rdi|je .La|movl $77, %ebx|incq (%r12)|.La:|incq (%r13)", [true, true, false]),
        (ARM, "mov x19, #77", [false, true, false]),
        (ARM, "mov x29, #77", [true, true, true]),
        (ARM, "mov x30, #77", [true, true, true]),
        (ARM, "mov x18, #77", [false, false, false]),
        (ARM_APPLE, "mov x18, #77", [true, true, true]),
    ];
    for (triple, body, are_live) in rows {
        for (convention, is_live) in conventions.into_iter().zip(are_live) {
            check_live(triple, &under(triple, convention, &[]), body, is_live);
        }
    }
}

#[test]
fn a_saved_register_is_restored_unless_the_convention_frees_it() {
    let rows = [
        (
            X64,
            "subq $24, %rsp|movq %rbx, 8(%rsp) $SPILL|movq (%r12), %rbx|callq *%rbx|movq 8(%rsp), %rbx|addq $24, %rsp",
            "8(%rsp)",
        ),
        (ARM, "sub sp, sp, #16|str x19, [sp, #8]|ldr x19, [x20]|blr x19|ldr x19, [sp, #8]|add sp, sp, #16", "[sp, #8]"),
    ];
    for (triple, body, slot) in rows {
        for (convention, count) in [(None, 2), (Some(Convention::C), 2), (Some(Convention::PreserveNone), 0)] {
            let text = stencil(triple, &with_continuation(triple, body));
            check_file(triple, &under(triple, convention, &[]), text, &[Count(count, slot)]);
        }
    }
}

#[test]
fn a_contract_says_nothing_of_a_return_or_a_tail_call() {
    let rows = [
        (X64, "movl $77, %r11d", ["retq", "jmp host", "jmpq *%rdi"]),
        (ARM, "mov x9, #77", ["ret", "b host", "br x20"]),
    ];
    for (triple, write, ends) in rows {
        for end in ends {
            check_live(triple, &under(triple, Some(Convention::PreserveNone), &[]), &format!("{write}|{end}"), true);
        }
    }
}

#[test]
fn an_exit_narrows_the_contract_for_itself() {
    for (triple, write, jump, kept) in [(X64, "movl $77, %edi", "jmp", "r12"), (ARM, "mov x23, #77", "b", "x20")] {
        let options = under(triple, Some(Convention::PreserveNone), &[("_JIT_ERROR_TARGET", kept)]);
        for (goal, is_live) in [("_JIT_ERROR_TARGET", false), ("_JIT_JUMP_TARGET", true), ("_JIT_CONTINUE", true)] {
            check_live(triple, &options, &format!("{write}|{jump} {goal}"), is_live);
        }
    }
}

#[test]
fn a_stencil_narrows_the_contract_for_itself_and_cannot_widen_it() {
    let text = ".type op_a, @function|op_a:|movl $1, %edi|movl $2, %eax|jmp _JIT_CONTINUE|\
                .type op_b, @function|op_b:|movl $3, %edi|jmp _JIT_CONTINUE|";
    let options = Options { names: with_entries(X64, "op_*").names, ..under(X64, None, &[("op_a", "r12,rax")]) };
    check_file(X64, &options, spelled(X64, text), &[Lacks("$1"), Lacks("$2"), Has("$3")]);
}

#[test]
fn verify_needs_the_contract_that_opt_had() {
    let options = under(X64, None, &[("_JIT_ERROR_TARGET", "r12")]);
    let input = stencil(X64, "movl $1, %edi|jmp _JIT_ERROR_TARGET");
    let output = check_file(X64, &options, &input, &[Lacks("movl")]).text;
    let verdict = |options| verify(input.as_bytes(), &output, options).unwrap().remove(0).1;
    assert_eq!(verdict(&options), Verdict::Proved);
    assert!(matches!(verdict(&under(X64, None, &[])), Verdict::Different(_)));
}

#[test]
fn a_plain_use_of_a_register_outside_the_contract_is_refused() {
    let rows = [
        (X64, "addq %rcx, %rdi", "rcx"),
        (X64, "movq (%rbx), %rdi", "rbx"),
        (X64, "movq %r8, (%r12)", "r8"),
        (X64, "movq %rcx, %rdi", "rcx"),
        (X64, "movsd %xmm1, (%r12)", "xmm1"),
        (ARM, "add x20, x20, x0", "x0"),
        (ARM, "cbz x24, _JIT_JUMP_TARGET", "x24"),
    ];
    for (triple, body, register) in rows {
        let (text, mut options) = (stencil(triple, &with_continuation(triple, body)), under(triple, None, &[]));
        let error = optimize(text.as_bytes(), &options).unwrap_err();
        assert_eq!((error.problem(), error.line()), (&Problem::OutsideContract(register.into()), Some(5)), "{body}");
        options.contract.as_mut().unwrap().is_trusted = true;
        check_file(triple, &options, text, &[Has(register)]);
    }
}

#[test]
fn a_possible_argument_a_save_an_alignment_or_an_impossible_path_is_no_use() {
    let rows = [
        (X64, "pushq %rax|callq f|popq %rax"),
        (X64, "pushq %rbx|movq (%r12), %rbx|callq *%rbx|popq %rbx"),
        (X64, "xorl %ecx, %ecx|movq %rcx, (%r12)"),
        (X64, "testq %rdi, %rdi|sete %al|movb %al, (%r12)"),
        (X64, "testq %rdi, %rdi|seta %bh|movb %bh, (%rdi)"),
        (X64, "cvtsi2sdq %rdi, %xmm3|movsd %xmm3, (%r12)"),
        (
            X64,
            "testq %rsi, %rsi|jne .La|jmpq *%r14|.La:|movq (%r12), %rcx|jmpq *.Lt(,%rdi,8)|\
             .section .rodata|.Lt:|.quad .Lb|.text|.Lb:|incq (%rcx)",
        ),
        (ARM, "stp x19, x30, [sp, #-16]!|ldr x19, [x20]|blr x19|ldp x19, x30, [sp], #16"),
    ];
    for (triple, body) in rows {
        check_file(triple, &under(triple, None, &[]), stencil(triple, &with_continuation(triple, body)), &[]);
    }
}

#[test]
fn a_register_of_another_target_is_refused() {
    let error = optimize(stencil(X64, "jmp _JIT_CONTINUE").as_bytes(), &with_contract(X64, Layout::Inline, "r12,x20"));
    assert!(matches!(error.unwrap_err().problem(), Problem::UnknownRegister(name, _) if name == "x20"));
}
