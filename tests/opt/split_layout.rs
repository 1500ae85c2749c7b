//! What goes to the cold section, and the passes that save jumps: `split`, `hints`, `hoist`, `duplicate`.

use stencilopt::{Layout, Problem, optimize, verify};

use crate::check::Want::*;
use crate::check::*;

const X64S: [&str; 3] = [X64, X64_APPLE, X64_WINDOWS];
const ARMS: [&str; 3] = [ARM, ARM_APPLE, ARM_WINDOWS];

stencils! { split =>
    x86_side_exit_goes_apart: X64S, "testq %rdi, %rdi|jne .La|movq %rsi, (%r12)|jmp _JIT_JUMP_TARGET|.La:|jmp _JIT_CONTINUE",
        [Inline("testq %rdi, %rdi|je .L_JIT_BLOCK_0"), Apart("movq %rsi, (%r12)|jmp _JIT_JUMP_TARGET")];
    arm_side_exit_goes_apart: ARMS, "cbnz x20, .La|str x21, [x22]|b _JIT_JUMP_TARGET|.La:|str x23, [x22]|b _JIT_CONTINUE",
        [Apart("str x21, [x22]|b _JIT_JUMP_TARGET"), Has("str x23, [x22]|.L_JIT_CONTINUE:")];
    x86_bare_side_exit_needs_no_cold_part: X64S, "testq %rdi, %rdi|jne _JIT_CONTINUE|jmp _JIT_JUMP_TARGET",
        [Inline("testq %rdi, %rdi|je _JIT_JUMP_TARGET"), Lacks("cold")];
    x86_call_that_never_returns_goes_apart: [X64], "testq %rdi, %rdi|jne .La|pushq %rax|callq panic|ud2|.La:|jmp _JIT_CONTINUE",
        [Inline("testq %rdi, %rdi|je .L_JIT_BLOCK_0"), Apart("callq panic")];
    arm_call_that_never_returns_goes_apart: [ARM], "cbnz x20, .La|bl panic|brk #1|.La:|b _JIT_CONTINUE",
        [Inline("cbz x20, .L_JIT_BLOCK_0"), Apart("bl panic")];
    x86_slow_path_goes_apart_and_comes_back: [X64], "decl (%rdi)|jne .La|callq dealloc|.La:|incq (%r12)|incq (%r13)|incq (%r14)|incq (%rsi)|jmp _JIT_CONTINUE",
        [Apart("callq dealloc|jmp .La"), Has("je .L_JIT_BLOCK_0|.La:")];
    arm_slow_path_goes_apart_and_comes_back: [ARM], "cbnz x20, .La|bl dealloc|.La:|b _JIT_CONTINUE",
        [Inline("cbz x20, .L_JIT_BLOCK_0"), Apart("bl dealloc|b .L_JIT_CONTINUE")];
    x86_call_on_every_path_stays: [X64], "callq work|jmp _JIT_CONTINUE", [Inline("callq work"), Lacks("cold")];
    x86_longer_arm_goes_apart: [X64], "cmpq $1, %rdi|jne .La|incq (%r12)|incq (%r13)|incq (%r14)|jmp _JIT_CONTINUE|.La:|decq (%r12)|decq (%r13)|decq (%r14)|decq (%rsi)|jmp _JIT_CONTINUE",
        [Has("incq (%r14)|.L_JIT_CONTINUE:"), Apart("decq (%rsi)")];
    arm_longer_arm_goes_apart: [ARM], "cmp x20, #1|b.ne .La|str x21, [x22]|str x21, [x23]|str x21, [x23, #8]|str x21, [x22, #8]|b _JIT_CONTINUE|.La:|str x20, [x22]|str x20, [x23]|str x20, [x22, #8]|b _JIT_CONTINUE",
        [Has("str x20, [x22, #8]|.L_JIT_CONTINUE:"), Apart("str x21, [x22, #8]")];
    x86_arm_stays_if_going_apart_takes_more_jumps: [X64], "cmpq $1, %rdi|jne _JIT_CONTINUE|incq (%r12)|incq (%r13)|incq (%r14)|jmp _JIT_CONTINUE", [Lacks("cold")];
    x86_constant_is_made_again_for_a_hoisted_arm: [X64], "movabsq $host, %rdi|cmpl $0, (%rdi)|js .La|incl (%rdi)|jmp _JIT_CONTINUE|.La:|movq %rsi, %rdi|jmp _JIT_CONTINUE",
        [Has("movabsq $host, %rdi|incl (%rdi)|.L_JIT_CONTINUE:"), Lacks("jmp")];
    arm_stepped_copy_becomes_a_sum: [ARM], "mov x9, x22|ldr x8, [x9, #-16]!|cbz x8, _JIT_JUMP_TARGET|mov x22, x9|b _JIT_CONTINUE",
        [Has("ldr x8, [x22, #-16]"), Has("sub x22, x22, #16"), Lacks("x9")];
    x86_even_diamond_stays: X64S, "testq %rdi, %rdi|je .La|incq (%r12)|jmp .Lb|.La:|decq (%r12)|.Lb:|jmp _JIT_CONTINUE", [Lacks("cold")];
    arm_even_diamond_stays: ARMS, "cbz x20, .La|str x21, [x22]|b .Lb|.La:|str x23, [x22]|.Lb:|b _JIT_CONTINUE", [Lacks("cold")];
    x86_table_targets_stay: [X64], "jmpq *.Lt(,%rdi,8)|.La:|incq (%r12)|jmp _JIT_JUMP_TARGET|.Lb:|jmp _JIT_CONTINUE|.section .rodata|.Lt:|.quad .La|.quad .Lb",
        [Lacks("cold")];

    tbz_to_the_cold_section_becomes_a_test: [ARM], "tbz x20, #3, .La|b _JIT_CONTINUE|.La:|bl slow|b _JIT_CONTINUE",
        [Inline("tst x20, #8|b.eq .La")];
    tbz_keeps_live_flags_and_goes_by_a_jump: [ARM],
        "cmp x21, x22|tbz x20, #3, .La|cset x23, lo|b _JIT_CONTINUE|.La:|cset x0, lo|bl slow|b _JIT_CONTINUE",
        [Lacks("tst"), Lacks("#3, .La"), Order(&["b .La", ".L_JIT_CONTINUE:", ".La:"])];
    jrcxz_goes_by_a_jump: [X64], "movq (%r12), %rcx|jrcxz .La|jmp _JIT_CONTINUE|.La:|callq slow|jmp _JIT_CONTINUE",
        [Has("jrcxz .L_JIT_BLOCK_0"), Apart("callq slow")];
    mach_o_branch_to_the_cold_section_has_a_marker: [ARM_APPLE], "cbz x20, .La|b _JIT_CONTINUE|.La:|bl slow|b _JIT_CONTINUE",
        [Inline("cbz x20, 0"), Has("CUSTOM_AARCH64_BRANCH19")];
    coff_branch_to_another_section_names_a_listed_label: [ARM_WINDOWS], "cbz x20, .La|b _JIT_CONTINUE|.La:|bl slow|b _JIT_CONTINUE",
        [Has(".def .La; .scl 3"), Has(".def .L_JIT_CONTINUE; .scl 3")];
    adr_stays_with_its_label: ARMS, "cbz x20, .La|.Lb:|b _JIT_CONTINUE|.La:|adr x0, .Lb|bl slow|b _JIT_ERROR_TARGET", [Lacks("cold")];
    literal_stays_with_its_pool: [ARM], "cbz x20, .La|b _JIT_CONTINUE|.La:|ldr x0, =0x123456789|bl slow|b _JIT_ERROR_TARGET",
        [Order(&["ldr x0, =", ".ltorg"]), Lacks("cold")];

    x86_odds_make_an_arm_rare: X64S, "testq %rdi, %rdi|je .La|.set .L_JIT_ODDS, 5|incq (%r12)|.La:|jmp _JIT_CONTINUE", [Apart("incq (%r12)")];
    arm_odds_make_an_arm_rare: ARMS, "cbz x20, .La|.set .L_JIT_ODDS, 5|str x21, [x22]|.La:|b _JIT_CONTINUE", [Apart("str x21, [x22]")];
    x86_odds_make_a_call_usual: [X64], "testq %rdi, %rdi|je .La|.set .L_JIT_ODDS, 50|callq work|.La:|jmp _JIT_CONTINUE", [Lacks("cold")];
    arm_odds_make_the_other_arm_rare: [ARM], "cbz x20, .La|.set .L_JIT_ODDS, 100|bl work|b _JIT_CONTINUE|.La:|str x21, [x22]|b _JIT_CONTINUE",
        [Inline("cbz x20, .La|bl work"), Apart("str x21, [x22]")];
    x86_odds_on_both_sides_are_shares: [X64],
        "testq %rdi, %rdi|je .La|.set .L_JIT_ODDS, 2|incq (%r12)|jmp _JIT_CONTINUE|.La:|.set .L_JIT_ODDS, 3|decq (%r12)|jmp _JIT_CONTINUE", [Lacks("cold")];
    x86_block_that_the_compiler_moved_away_is_rare: [X64], "testq %rdi, %rdi|je .La|.Lb:|incq (%r13)|jmp _JIT_CONTINUE|.La:|incq (%r12)|jmp .Lb", [Apart("incq (%r12)")];
    arm_block_that_the_compiler_moved_away_is_rare: [ARM], "cbz x20, .La|.Lb:|str x23, [x22]|b _JIT_CONTINUE|.La:|str x21, [x22]|b .Lb", [Apart("str x21, [x22]")];
    x86_moved_block_with_a_copy_of_the_tail_is_rare: [X64],
        "testq %rdi, %rdi|je .La|incq (%r13)|jmp _JIT_CONTINUE|.La:|incq (%r12)|incq (%r13)|jmp _JIT_CONTINUE", [Apart("incq (%r12)")];
    arm_block_behind_the_last_jump_is_rare: [ARM], "cbz x20, .La|b _JIT_CONTINUE|.La:|str x21, [x22]|b _JIT_CONTINUE", [Apart("str x21, [x22]")];
    x86_block_with_a_tail_of_its_own_is_not: [X64],
        "testq %rdi, %rdi|je .La|incq (%r13)|jmp _JIT_CONTINUE|.La:|incq (%r12)|decq (%r13)|jmp _JIT_CONTINUE", [Lacks("cold")];
    x86_block_that_the_compiler_skips_is_not: [X64], "testq %rdi, %rdi|jne .Lb|incq (%r12)|.Lb:|incq (%r13)|jmp _JIT_CONTINUE", [Lacks("cold")];
    x86_odds_come_before_the_compilers_order: [X64],
        "testq %rdi, %rdi|je .La|.Lb:|incq (%r13)|jmp _JIT_CONTINUE|.La:|.set .L_JIT_ODDS, 50|incq (%r12)|jmp .Lb", [Lacks("cold")];

    x86_rare_move_goes_apart: [X64], "cmpq %r12, %r13|jl .La|.set .L_JIT_ODDS, 1|movq %rsi, %rdi|.La:|jmp _JIT_CONTINUE", [Apart("movq %rsi, %rdi")];

    x86_tiny_arm_runs_ahead_of_its_branch: [X64], "testq %rsi, %rsi|je .La|movq (%rsi), %rdi|jmp .Lb|.La:|movl $1, %edi|.Lb:|jmp _JIT_CONTINUE",
        [Inline("testq %rsi, %rsi|movl $1, %edi|je .L_JIT_CONTINUE|movq (%rsi), %rdi")];
    arm_tiny_arm_runs_ahead_of_its_branch: [ARM], "cbz x20, .La|ldr x21, [x20]|b .Lb|.La:|mov x21, #1|.Lb:|b _JIT_CONTINUE",
        [Inline("mov x21, #1|cbz x20, .L_JIT_CONTINUE|ldr x21, [x20]")];
    x86_arm_that_sets_flags_runs_ahead_of_the_test: [X64], "testq %rsi, %rsi|je .La|movq (%rsi), %rdi|jmp .Lb|.La:|xorl %edi, %edi|.Lb:|jmp _JIT_CONTINUE",
        [Inline("xorl %edi, %edi|testq %rsi, %rsi|je .L_JIT_CONTINUE|movq (%rsi), %rdi")];
    x86_arm_stays_if_the_other_reads_its_register: [X64], "testq %rsi, %rsi|je .La|movq (%rdi), %rdi|jmp .Lb|.La:|movl $1, %edi|.Lb:|jmp _JIT_CONTINUE",
        [Has(".La:|movl $1, %edi")];
    arm_arm_stays_if_the_branch_reads_its_register: [ARM], "cbz x21, .La|ldr x21, [x20]|b .Lb|.La:|mov x21, #1|.Lb:|b _JIT_CONTINUE", [Has(".La:|mov x21, #1")];
    x86_division_stays_behind_its_guard: [X64],
        "movq (%r12), %rax|movq 8(%r12), %rdx|testq %rsi, %rsi|jne .La|movq (%r13), %rax|movq 8(%r13), %rdx|jmp .Lb|.La:|divq %rsi|.Lb:|movq %rax, %rdi|jmp _JIT_CONTINUE",
        [Has(".La:|divq %rsi")];

    x86_short_tail_takes_the_place_of_a_jump: [X64], "testq %rdi, %rdi|je .La|incq (%r13)|jmp .Lb|.La:|decq (%r13)|.Lb:|incq (%r12)|jmp _JIT_JUMP_TARGET",
        [Count(2, "incq (%r12)|jmp _JIT_JUMP_TARGET")];
    arm_short_tail_takes_the_place_of_a_jump: [ARM], "cbz x20, .La|str x21, [x22]|b .Lb|.La:|str x23, [x22]|.Lb:|str x20, [x21]|ret", [Count(2, "str x20, [x21]|ret")];
    x86_long_tail_does_not: [X64], "testq %rdi, %rdi|je .La|incq (%r13)|jmp .Lb|.La:|decq (%r13)|.Lb:|incq (%r12)|incq (%r14)|incq (%rsi)|incq (%rdi)|jmp _JIT_JUMP_TARGET",
        [Count(1, "incq (%r12)")];
}

#[test]
fn odds_are_a_percentage() {
    for odds in ["101", "-1", "often"] {
        let text = stencil(X64, &format!("je _JIT_JUMP_TARGET|.set .L_JIT_ODDS, {odds}|jmp _JIT_CONTINUE"));
        let error = optimize(text.as_bytes(), &options(X64)).unwrap_err();
        assert_eq!((error.problem(), error.line()), (&Problem::BadOdds, Some(6)));
    }
}

#[test]
fn a_split_output_is_verified_and_not_optimized_again() {
    let options = with_contract(X64, Layout::Split, live_out(X64));
    let input = stencil(X64, "testq %rdi, %rdi|jne _JIT_CONTINUE|incq (%r12)|jmp _JIT_JUMP_TARGET");
    let output = check_file(X64, &options, &input, &[Apart("incq"), Has(".L_JIT_SPLIT = 1")]).text;
    assert_eq!(optimize(&output, &options).unwrap_err().problem(), &Problem::AlreadySplit);
    let wrong = String::from_utf8(output).unwrap().replace("incq", "decq");
    assert!(matches!(
        verify(input.as_bytes(), wrong.as_bytes(), &options).unwrap()[0].1,
        stencilopt::Verdict::Different(_)
    ));
}
