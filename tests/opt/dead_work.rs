//! Work that a contract makes needless or rare: `dead`, `copies`, `offsets`, `sink`, `coalesce` and `pushes`.

use stencilopt::Layout;

use crate::check::Want::*;
use crate::check::*;

/// These passes help both layouts.
#[track_caller]
pub fn in_both_layouts(triples: &[&str], body: &str, wants: &[Want]) {
    continuing(triples, body, wants);
    for triple in triples {
        let text = stencil(triple, &with_continuation(triple, body));
        check_file(triple, &with_contract(triple, Layout::Inline, live_out(triple)), text, wants);
    }
}

stencils! { in_both_layouts =>
    x86_dead_instructions_go: [X64], "movq %rdi, %rax|imulq %rsi, %rax|leaq 1(%rax), %rcx|incq %rdi", [Inline("incq %rdi")];
    arm_dead_instructions_go: [ARM], "mul x8, x20, x21|add x9, x8, #1|fmov d0, x9|add x20, x20, #1", [Inline("add x20, x20, #1")];
    x86_dead_counter_in_a_loop_goes: [X64], "xorl %eax, %eax|.La:|incq %rax|decq (%r12)|jne .La", [Inline("decq (%r12)|jne .La")];
    x86_shift_keeps_no_dead_flags_alive: [X64], "movq (%r13), %rax|shlq $4, %rax|movzbl (%r12), %ecx|sarq %cl, %rdi", [Lacks("shlq")];
    x86_shift_by_zero_passes_live_flags_on: [X64], "movq (%r13), %rax|shlq $4, %rax|movzbl (%r12), %ecx|sarq %cl, %rdi|je _JIT_JUMP_TARGET", [Has("shlq")];
    x86_carry_that_is_added_stays_alive: [X64], "cmpq %rsi, %r12|adcq $0, %rdi", [Has("cmpq")];
    x86_load_may_be_volatile: [X64], "movq (%r12), %rax", [Inline("movq (%r12), %rax")];
    arm_load_may_be_volatile: [ARM], "ldr x8, [x20]|ldr x8, [x20]", [Count(2, "ldr")];
    x86_load_from_the_got_is_not: [X64], "movq host@GOTPCREL(%rip), %rax", [Inline("")];
    arm_load_from_the_got_is_not: [ARM], "adrp x8, :got:host|ldr x8, [x8, :got_lo12:host]", [Inline("")];
    x86_call_may_read_any_register: [X64], "movl $1, %r10d|callq f", [Has("movl $1, %r10d")];
    arm_call_may_read_any_register: [ARM], "mov x15, #1|bl f", [Has("mov x15, #1")];
    x86_unknown_instruction_may_too: [X64], "movl $1, %eax|cpuid", [Inline("movl $1, %eax|cpuid")];

    x86_copy_is_propagated: [X64], "movq %rdi, %rax|andl $1, (%rax)", [Inline("andl $1, (%rdi)")];
    arm_copy_is_propagated: [ARM], "mov x8, x20|str x21, [x8]", [Inline("str x21, [x20]")];
    x86_copy_of_a_changed_register_stays: [X64], "movq %rdi, %rax|movq (%r12), %rdi|andl $1, (%rax)", [Has("andl $1, (%rax)")];
    arm_narrow_copy_is_no_copy: [ARM], "mov w8, w20|str x8, [x21]", [Inline("mov w8, w20|str x8, [x21]")];
    x86_shift_count_stays_in_cl: [X64], "movq %rdi, %rcx|shlq %cl, %rsi", [Inline("movq %rdi, %rcx|shlq %cl, %rsi")];
    x86_wide_address_keeps_the_accumulator: [X64], "movq %rdi, %rax|movabsq %rax, host|movabsq host, %rax|movq %rax, %rsi",
        [Has("movabsq %rax, host|movabsq host, %rax")];
    x86_high_byte_keeps_an_address_without_rex: [X64], "movq (%r12), %rdx|leaq 8(%r13), %rcx|movb %dh, 4(%rcx)", [Has("movb %dh, 4(%rcx)")];
    arm_value_that_is_changed_in_a_copy_needs_neither_move: [ARM], "mov x8, x20|movk x8, #1, lsl #16|mov x20, x8", [Inline("movk x20, #1, lsl #16")];
    arm_base_that_is_written_back_is_not_stored: [ARM], "mov x8, x20|str x8, [x20], #8|mov x9, x21|stp x22, x9, [x21, #16]!",
        [Has("str x8, [x20], #8"), Has("stp x22, x9, [x21, #16]!")];

    x86_last_use_of_a_register_needs_no_copy: [X64], "movq %rsi, %rax|andq $-2, %rax|movq (%rax), %rsi", [Inline("andq $-2, %rsi|movq (%rsi), %rsi")];
    x86_register_that_is_set_meanwhile_keeps_its_copy: [X64], "movq %rsi, %rax|andq $-2, %rax|movq (%r12), %rsi|incq (%rax)", [Has("incq (%rax)")];
    arm_value_is_made_where_it_goes: [ARM], "ldr x8, [x20]|orr x8, x8, #1|mov x21, x20|mov x20, x8", [Inline("mov x21, x20|ldr x20, [x20]|orr x20, x20, #1")];
    arm_pair_is_not_loaded_into_one_register: [ARM], "mov x8, x20|add x8, x8, x21|ldp x8, x20, [x8]", [Has("ldp x8, x20")];
    x86_swap_is_an_exchange: [X64], "movq %rdi, %rax|movq %rsi, %rdi|movq %rax, %rsi", [Inline("xchgq %rsi, %rdi")];
    x86_swap_whose_spare_is_read_is_not: [X64], "movq %rdi, %r12|movq %rsi, %rdi|movq %r12, %rsi", [Lacks("xchg")];

    x86_repeated_compare_goes: [X64], "cmpq %rsi, %rdi|je _JIT_JUMP_TARGET|cmpq %rsi, %rdi|jl _JIT_ERROR_TARGET", [Count(1, "cmpq")];
    arm_repeated_compare_goes: [ARM], "cmp x20, x21|b.eq _JIT_JUMP_TARGET|cmp x20, x21|b.lt _JIT_ERROR_TARGET", [Count(1, "cmp")];
    x86_test_of_a_result_goes: [X64], "subq %rsi, %rdi|testq %rdi, %rdi|je _JIT_JUMP_TARGET", [Lacks("testq")];
    arm_test_of_a_result_goes: [ARM], "subs x20, x20, #1|cmp x20, #0|b.eq _JIT_JUMP_TARGET", [Lacks("cmp")];
    x86_test_stays_if_another_flag_is_read: [X64], "subq %rsi, %rdi|testq %rdi, %rdi|jle _JIT_JUMP_TARGET", [Has("testq")];
    arm_test_stays_if_another_flag_is_read: [ARM], "subs x20, x20, #1|cmp x20, #0|b.le _JIT_JUMP_TARGET", [Has("cmp")];
    x86_compare_with_memory_stays: [X64], "cmpq (%r12), %rdi|je _JIT_JUMP_TARGET|cmpq (%r12), %rdi|jl _JIT_ERROR_TARGET", [Count(2, "cmpq")];

    x86_additions_merge_into_an_address: [X64], "leaq (%rdi,%rsi,8), %rax|addq $80, %rax|movq (%rax), %rdi", [Inline("movq 80(%rdi,%rsi,8), %rdi")];
    arm_additions_merge_into_an_address: [ARM], "add x8, x20, #16|ldr x21, [x8, #8]", [Inline("ldr x21, [x20, #24]")];
    x86_sum_that_is_too_large_does_not: [X64], "leaq 2147483647(%rdi), %rax|movq 1(%rax), %rdi", [Has("movq 1(%rax), %rdi")];
    arm_sum_that_is_too_large_does_not: [ARM], "add x8, x20, #4000|ldrb w21, [x8, #96]", [Has("ldrb w21, [x8, #96]")];

    x86_spill_for_a_dead_register_goes: [X64], "pushq %rax|movq %rdi, (%rsp) $SPILL|callq f|movq (%rsp), %rcx|popq %rax", [Inline("pushq %rax|callq f|popq %rax")];
    arm_spill_for_a_dead_register_goes: [ARM], "sub sp, sp, #16|str x20, [sp, #8] $SPILL|bl f|ldr x9, [sp, #8]|add sp, sp, #16",
        [Inline("sub sp, sp, #16|bl f|add sp, sp, #16")];
    x86_needless_frame_goes: [X64], "subq $8, %rsp|movq %rdi, (%rsp) $SPILL|movq (%rsp), %rsi|addq $8, %rsp", [Inline("movq %rdi, %rsi")];
    x86_spill_whose_address_escapes_stays: [X64], "subq $24, %rsp|movq %rsi, 8(%rsp) $SPILL|movq %rsp, %rdi|callq f|movq 8(%rsp), %rcx|addq $24, %rsp", [Has("movq %rsi, 8(%rsp)")];
    x86_stack_argument_stays: [X64_WINDOWS], "subq $40, %rsp|movq $5, 32(%rsp)|callq f|addq $40, %rsp", [Inline("subq $40, %rsp|movq $5, 32(%rsp)|callq f|addq $40, %rsp")];
    arm_stack_argument_stays: [ARM], "sub sp, sp, #16|str x20, [sp]|bl f|add sp, sp, #16", [Has("str x20, [sp]")];
    x86_callee_may_overwrite_its_stack_argument: [X64_WINDOWS], "subq $40, %rsp|movq $5, 32(%rsp)|callq f|movq $5, 32(%rsp)|callq g|addq $40, %rsp", [Count(2, "movq $5")];
    i686_callee_may_overwrite_its_stack_argument: [X86], "subl $12, %esp|movl $5, (%esp)|calll f|movl $5, (%esp)|calll g|addl $12, %esp", [Count(2, "movl $5")];
    x86_stack_argument_stays_beside_a_spill_of_another_path: [X64],
        "testq %rdi, %rdi|je .La|subq $8, %rsp|movq $7, (%rsp)|callq f|addq $8, %rsp|jmp _JIT_CONTINUE|.La:|pushq %rsi|callq g|movq (%rsp), %rsi|addq $8, %rsp", [Has("$7")];
    x86_register_popped_before_a_tail_call_is_what_it_was: [X64],
        "pushq %rax|movq (%r12), %rax|testq %rax, %rax|jne .La|callq f|popq %rax|jmp g|.La:|popq %rax", [Has("pushq %rax")];
    x86_frame_that_aligns_a_call_stays: [X64], "pushq %rax|callq f|popq %rax", [Inline("pushq %rax|callq f|popq %rax")];

    x86_work_sinks_into_an_exit: [X64], "leaq 8(%rdi), %rax|testq %rsi, %rsi|jne _JIT_CONTINUE|movq %rax, (%r12)|jmp _JIT_JUMP_TARGET", [Cold("leaq")];
    arm_work_sinks_into_an_exit: [ARM], "add x8, x20, #8|cbnz x21, _JIT_CONTINUE|str x8, [x22]|b _JIT_JUMP_TARGET", [Cold("add")];
    x86_work_stays_ahead_of_a_change_to_its_operand: [X64], "leaq 8(%rdi), %rax|movq (%r13), %rdi|testq %rsi, %rsi|jne _JIT_CONTINUE|movq %rax, (%r12)|jmp _JIT_JUMP_TARGET", [Hot("leaq")];
    arm_load_does_not_sink: [ARM], "ldr x8, [x20]|cbnz x21, _JIT_CONTINUE|str x8, [x22]|b _JIT_JUMP_TARGET", [Hot("ldr")];
    i686_got_base_stays_behind_the_call_that_finds_it: [X86],
        "calll __x86.get_pc_thunk.cx|addl $_GLOBAL_OFFSET_TABLE_, %ecx|testl %esi, %esi|jne _JIT_CONTINUE|incl count@GOTOFF(%ecx)|jmp _JIT_JUMP_TARGET",
        [Has("get_pc_thunk.cx|addl $_GLOBAL_OFFSET_TABLE_, %ecx")];
    x86_table_target_that_becomes_empty_keeps_the_frame_private: [X64],
        "subq $8, %rsp|movq %r12, (%rsp) $SPILL|jmpq *.Lt(,%r14,8)|.La:|incq (%r12)|jmp .Lc|.Lb:|cmpq %r13, %r14|.Lc:|addq $8, %rsp|jmp _JIT_CONTINUE|\
         .Ld:|incq (%r13)|jmp .Lc|.section .rodata|.Lt:|.quad .La|.quad .Lb|.quad .Ld|.text", [Lacks("(%rsp)")];
    x86_frame_wraps_the_call: [X64], "pushq %rax|testq %rsi, %rsi|jne .La|callq f|popq %rax|jmp _JIT_ERROR_TARGET|.La:|popq %rax",
        [Cold("pushq"), Cold("popq"), Has("pushq %rax|callq f")];
    arm_frame_wraps_the_call: [ARM], "stp x29, x30, [sp, #-16]!|mov x29, sp|cbnz x20, .La|bl f|ldp x29, x30, [sp], #16|b _JIT_ERROR_TARGET|.La:|ldp x29, x30, [sp], #16",
        [Cold("x29"), Has("stp x29, x30, [sp, #-16]!|mov x29, sp|bl f")];
    arm_frame_is_made_before_it_is_used_through_a_copy: [ARM],
        "mov x8, sp|sub sp, sp, #16|str x20, [x8, #-8]|cbnz x22, .La|mov x0, sp|bl f|add sp, sp, #16|b _JIT_ERROR_TARGET|.La:|add sp, sp, #16",
        [Order(&["sub sp", "str x20"])];
    x86_frame_is_made_before_it_is_used_through_the_frame_pointer: [X64],
        "pushq %rbp|movq %rsp, %rbp|subq $256, %rsp|leaq -256(%rbp), %rax|testq %rsi, %rsi|je .Lb|movq %rsi, (%rax,%rdi)|.Lb:|\
         testq %r12, %r12|jne .La|movq %rax, %rdi|callq f|addq $256, %rsp|popq %rbp|jmp _JIT_ERROR_TARGET|.La:|addq $256, %rsp|popq %rbp",
        [Order(&["subq $256", "movq %rsi, (%rax,%rdi)"])];

    x86_spills_become_pushes: [X64], "subq $24, %rsp|movq %rdi, 16(%rsp) $SPILL|movq %rsi, 8(%rsp) $SPILL|callq f|movq 8(%rsp), %rsi|movq 16(%rsp), %rdi|addq $24, %rsp",
        [Inline("pushq %rdi|pushq %rsi|subq $8, %rsp|callq f|addq $8, %rsp|popq %rsi|popq %rdi")];
    x86_spill_below_a_gap_does_not: [X64], "subq $24, %rsp|movq %rsi, 8(%rsp) $SPILL|callq f|movq 8(%rsp), %rsi|addq $24, %rsp", [Lacks("pushq"), Lacks("popq")];
    x86_spill_of_a_later_value_is_pushed_then: [X64], "subq $8, %rsp|movq (%r12), %rsi|movq %rsi, (%rsp) $SPILL|callq f|movq (%rsp), %rsi|addq $8, %rsp",
        [Inline("movq (%r12), %rsi|pushq %rsi|callq f|popq %rsi")];
    x86_frame_does_not_grow_between_a_compare_and_its_reader: [X64],
        "subq $24, %rsp|cmpq %rdi, %r13|movq (%r12), %rsi|movq %rsi, 16(%rsp) $SPILL|sete %dil|callq f|movq 16(%rsp), %rsi|addq $24, %rsp", [Order(&["subq $24", "cmpq"])];
}

stencils! { continuing =>
    x86_slow_path_takes_the_frame_and_its_spills_along: [X64], "pushq %rax|movq %rsi, (%rsp) $SPILL|decl (%rdi)|jne .La|callq dealloc|.La:|movq (%rsp), %rsi|popq %rax",
        [Inline("decl (%rdi)|je .L_JIT_BLOCK_0"), Apart("callq dealloc")];
    arm_slow_path_takes_the_frame_along: [ARM], "stp x29, x30, [sp, #-16]!|mov x29, sp|cbnz x20, .La|bl dealloc|.La:|ldp x29, x30, [sp], #16",
        [Inline("cbz x20, .L_JIT_BLOCK_0"), Apart("mov x29, sp|bl dealloc|ldp x29, x30, [sp], #16")];
    arm_slow_path_takes_a_frame_made_in_two_steps_along: [ARM],
        "sub sp, sp, #48|stp x29, x30, [sp, #32]|add x29, sp, #32|cbnz x20, .La|str x21, [sp, #8] $SPILL|bl f|ldr x21, [sp, #8]|.La:|ldp x29, x30, [sp, #32]|add sp, sp, #48",
        [Inline("cbz x20, .L_JIT_BLOCK_0")];
    x86_copy_sinks_past_a_slow_path_that_repeats_it: [X64],
        "pushq %rax|callq g|movq %r12, %rdi|decl (%r12)|jne .La|callq f|movq %r12, %rdi|.La:|popq %rcx|testq %r13, %r13|je _JIT_ERROR_TARGET|xorl %edi, %edi",
        [Has("callq g|decl (%r12)")];
    x86_number_is_stored_as_an_immediate: [X64], "xorl %eax, %eax|movq %rax, (%r12)|movq %rax, 8(%r13)", [Inline("movq $0, (%r12)|movq $0, 8(%r13)")];
    x86_number_that_stays_in_its_register_is_not: [X64], "xorl %edi, %edi|movq %rdi, (%r12)", [Has("movq %rdi, (%r12)")];
    arm_slow_path_in_a_short_loop_goes_back_to_it: [ARM],
        "str x30, [sp, #-16]!|cbz x23, .Lc|.La:|ldr x0, [x20], #8|cbnz x0, .Lb|bl dealloc|.Lb:|subs x21, x21, #1|b.ne .La|.Lc:|ldr x30, [sp], #16",
        [Count(1, "subs")];
    x86_host_address_is_read_from_the_got: [X64], "movabsq $host, %rax|cmpq %rax, %rdi|jne _JIT_JUMP_TARGET",
        [Inline("cmpq host@GOTPCREL(%rip), %rdi|jne _JIT_JUMP_TARGET")];
}
