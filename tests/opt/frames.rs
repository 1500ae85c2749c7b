//! A stack slot is visible to each callee until it is shown to be a spill, and so is the stack's depth after a call.

use crate::check::Want::*;
use crate::check::*;
use crate::dead_work::in_both_layouts;

stencils! { in_both_layouts =>
    x86_local_is_stored_before_each_call: [X64],
        "subq $24, %rsp|movq $0, 8(%rsp)|callq catch|movq $1, 8(%rsp)|callq throw|movq 8(%rsp), %rdi|addq $24, %rsp",
        [Order(&["$0", "callq catch", "movq $1, 8(%rsp)", "callq throw", "movq 8(%rsp), %rdi"])];
    arm_local_is_loaded_again_after_a_call: [ARM],
        "sub sp, sp, #16|str xzr, [sp, #8]|bl catch|ldr x20, [sp, #8]|add sp, sp, #16",
        [Has("str xzr, [sp, #8]|bl catch|ldr x20, [sp, #8]")];
    x86_root_stays_though_nothing_uses_it: [X64],
        "subq $24, %rsp|movq %r12, 8(%rsp)|callq collect|movq 8(%rsp), %rax|addq $24, %rsp", [Has("movq %r12, 8(%rsp)|callq")];
    x86_local_above_a_spill_stays: [X64],
        "subq $24, %rsp|movq %r12, 16(%rsp)|movq %rsi, 8(%rsp) $SPILL|callq f|movq 8(%rsp), %rcx|addq $24, %rsp",
        [Has("%r12"), Lacks("%rsi")];
    x86_word_that_is_a_spill_and_a_local_is_a_local: [X64],
        "subq $24, %rsp|movq %rsi, 8(%rsp) $SPILL|callq f|movq 8(%rsp), %rsi|movq %r12, 8(%rsp)|callq g|addq $24, %rsp",
        [Has("movq %r12, 8(%rsp)|callq g")];
    arm_store_that_is_paired_with_a_spill_stays: [ARM],
        "sub sp, sp, #16|stp x20, x21, [sp] $SPILL|bl f|ldr x9, [sp]|add sp, sp, #16", [Has("stp x20, x21, [sp]")];
    x86_local_without_a_call_stays_for_a_signal_handler: [X64],
        "subq $8, %rsp|movq $1, (%rsp)|movq (%r12), %rdi|movq $2, (%rsp)|addq $8, %rsp", [Has("$1"), Has("$2")];
    x86_stack_probe_stays: [X64],
        "subq $4096, %rsp|orq $0, (%rsp)|subq $4096, %rsp|orq $0, (%rsp)|subq $8, %rsp|callq f|addq $8200, %rsp", [Count(2, "orq $0, (%rsp)")];
    arm_stack_probe_stays: [ARM], "sub sp, sp, #1, lsl #12|str xzr, [sp]|bl f|add sp, sp, #1, lsl #12", [Has("str xzr, [sp]")];
    x86_stack_argument_that_is_read_again_stays: [X64_WINDOWS],
        "subq $40, %rsp|movq %rsi, 32(%rsp)|callq f|movq 32(%rsp), %rax|addq $40, %rsp", [Has("movq %rsi, 32(%rsp)")];
    i686_callee_may_pop_on_a_path_that_never_returns: [X86, X86_WINDOWS],
        "testl %edi, %edi|je .La|subl $8, %esp|movl %esi, 4(%esp) $SPILL|movl %edi, (%esp) $SPILL|pushl $1|calll ask|\
         movl 4(%esp), %eax|movl %eax, (%edi)|calll die|ud2|.La:",
        [Has("movl %esi, 4(%esp)"), Has("calll ask|movl 4(%esp), %eax")];
}
