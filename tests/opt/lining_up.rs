//! Shapes in which the output's joins and branches are not the input's. Each must prove without a fallback.

use stencilopt::Layout;

use crate::check::{Want::*, *};

/// Checks a whole stencil inline, and a second run on the output, which must change nothing at all.
fn twice(triples: &[&str], body: &str, wants: &[Want]) {
    for triple in triples {
        let once = check_file(triple, &options(triple), stencil(triple, body), wants).text;
        let again = stencilopt::optimize(&once, &options(triple)).unwrap().text;
        assert_eq!(String::from_utf8_lossy(&once), String::from_utf8_lossy(&again));
    }
}

/// Checks a stencil in both layouts, under a contract.
fn deep(triples: &[&str], body: &str, wants: &[Want]) {
    split(triples, body, wants);
    for triple in triples {
        let options = with_contract(triple, Layout::Inline, live_out(triple));
        let output = stencilopt::optimize(stencil(triple, &with_holes(triple, body)).as_bytes(), &options).unwrap();
        assert_eq!(output.warnings, []);
    }
}

stencils! { deep =>
    a_branch_goes_ahead_of_one_on_the_same_condition: [ARM],
        "1:|tbnz x21, #1, 2f|mov x9, x20|2:|add x22, x22, #1|tbnz x21, #1, 1b|b _JIT_CONTINUE",
        [Count(1, "x21, #1")];
    a_loop_without_end_loses_its_branch: [ARM],
        "1:|cmp x22, #3|b.eq 2f|mov x9, x20|2:|add x22, x22, #1|b 1b",
        [Lacks("b.eq"), Lacks("b.ne")];
    a_sum_is_used_across_a_join_in_a_loop: [X64],
        "1:|movq (%r12), %r13|leaq 8(%r13), %rax|movq %rax, (%r14)|testq %rsi, %rsi|je 2f|movq $0, (%rdi)|2:|\
         leaq 8(%r13), %rcx|movq %rcx, 8(%r14)|addq $8, %r12|cmpq %r12, %rdi|jne 1b|jmp _JIT_CONTINUE",
        [Has("movq %rax, 8(%r14)")];
    known_bits_are_used_across_a_join_in_a_loop: [X64],
        "xorl %edi, %edi|1:|movl (%r12,%rdi), %eax|shrl $24, %eax|testq %rsi, %rsi|je 3f|cmpq $1, %rsi|je 2f|\
         addq $4, %rdi|jmp 1b|3:|movq $0, (%r13)|2:|movslq %eax, %rax|movq %rax, (%r14)|addq $8, %rdi|\
         cmpq %rdi, %r13|jne 1b|jmp _JIT_CONTINUE",
        [Lacks("movslq")];
    a_sum_that_both_ways_repeat_in_a_loop: [ARM],
        "1:|eor w5, w20, #24|cbz x21, 4f|b 3f|2:|strb w22, [x21, #9]|b.ne 4f|ldrb w20, [x20, #100]|eor w5, w20, #24|\
         3:|tst w23, w5|b.eq 2b|4:|str x21, [x22]|b 1b",
        [Has("eor w5")];
    a_copied_call_moves_a_loops_only_join: [X64],
        ".L2:|jne _JIT_CONTINUE|movq %rsi, %r13|.L6:|callq f|jmpq *.Ltable(,%r14,8)|\
         .section .rodata|.Ltable:|.quad .L6, .L2",
        [Has("callq f")];
    a_copied_sum_puts_the_join_behind_it: [X64],
        "subq $24, %rsp|movq %r12, 8(%rsp)|je .L9|.L5:|addq $8, %r12|jne .L6|.L6:|callq f|jmpq *.Ltable(,%r14,8)|\
         .L9:|addq $24, %rsp|jmp _JIT_CONTINUE|.section .rodata|.Ltable:|.quad .L9, .L5",
        [Has("addq $8, %r12")];
    a_reload_goes_beside_a_word_that_was_never_stored: [X64],
        "subq $40, %rsp|movb %dil, 19(%rsp) $SPILL|callq f|movb %al, 18(%rsp) $SPILL|movb 18(%rsp), %al|movq 24(%rsp), %rax|callq g|\
         addq $40, %rsp|jmp _JIT_CONTINUE",
        [Lacks("movb 18(%rsp), %al")];
    a_call_is_copied_to_a_path_that_stores_no_argument: [ARM],
        "sub sp, sp, #112|b.ne .L3|cbnz x20, .L1|str x21, [sp, #8]|b .L2|.L1:|str w20, [x22]|.L2:|bl f|.L3:|bl g|brk #1",
        [Count(2, "bl f")];
    a_variant_loops_for_ever: [X64],
        "1:|$OPARG|movq (%r12,%rax,8), %r13|testl %eax, %eax|jne 1b|jmp _JIT_CONTINUE",
        [Has(".variant.")];
    a_tail_leaves_its_flags_to_a_block_that_only_it_reaches: [X64],
        "testq %rsi, %rsi|jne .L4|cmpq $3, %r14|.L4:|je .L9|callq host|.L7:|addq %rdx, %r14|cmpq %r13, %r14|jmp .L8|\
         .L8:|cmpq %r13, %r14|jb .L10|.L9:|je .L4|.L10:|jmp _JIT_CONTINUE|.section .rodata|.quad .L7",
        [Count(1, "addq")];
    a_local_that_is_not_yet_set_loses_its_join: [X64],
        "subq $24, %rsp|je .L1|.L1:|callq f|callq g|movq %rax, 8(%rsp)|addq $24, %rsp|jmp _JIT_CONTINUE", [Lacks("je "), Lacks("jne")];
    a_variant_loses_the_exit_that_showed_the_stacks_depth: [X64],
        "subq $24, %rsp|movq %rsi, 8(%rsp) $SPILL|movq %rdi, (%rsp) $SPILL|callq f|movq 8(%rsp), %rsi|movq %rsi, (%r12)|$OPARG|\
         testl %eax, %eax|je .L1|movq (%rsp), %rdi|addq $24, %rsp|jmp _JIT_CONTINUE|.L1:|callq abort",
        [Has("variant.2:")];
    the_only_jump_through_a_table_goes: [X64],
        "subq $24, %rsp|movq %r12, 8(%rsp) $SPILL|jmp .L1|jmpq *.Ltable(,%r14,8)|.L1:|addq $24, %rsp|jmp _JIT_CONTINUE|\
         .section .rodata|.Ltable:|.quad .L1",
        [Lacks("jmpq"), Lacks("8(%rsp)")];
}

stencils! { twice =>
    code_around_an_unknown_directive_stays: [ARM], "cbz x3, .L2|.arch armv8-a|.L2:|add x0, x0, #1|b _JIT_CONTINUE",
        [Has("cbz x3, .L2|.arch armv8-a|.L2:")];
    a_last_label_stays_ahead_of_the_continuation: [X64], "incq %r14|.Lunused:|jmp _JIT_CONTINUE",
        [Order(&[".Lunused:", ".L_JIT_CONTINUE:"])];
    a_bridge_keeps_its_name: [ARM],
        "tbnz x3, #1, .L1|ldr x0, [x1]|b _JIT_CONTINUE|.L1:|b _JIT_JUMP_TARGET",
        [Has(".L_JIT_BLOCK_0:")];
    a_table_entry_that_only_jumps_joins_its_goal: [X64],
        "jmpq *.Ltable(,%r14,8)|.L0:|jmp .L2|.L1:|incq %r13|.L2:|incq %r14|jmp _JIT_CONTINUE|\
         .section .rodata|.Ltable:|.quad .L0, .L1",
        [Has(".L2:|.L0:|incq %r14"), Lacks("jmp ")];
}
