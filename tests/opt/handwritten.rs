//! What an author wrote in one `asm` statement stays whole, and so does code that depends on unmodelled state.

use crate::check::Want::*;
use crate::check::*;
use crate::dead_work::in_both_layouts;

stencils! { in_both_layouts =>
    x86_dead_instruction_stays: [X64, X64_WINDOWS], "#APP|movl $1, %eax|movq %rdi, %rcx|#NO_APP", [Has("movl $1, %eax|movq %rdi, %rcx")];
    arm_dead_instruction_stays: [ARM, ARM_WINDOWS], "//APP|mov x8, #1|//NO_APP", [Has("mov x8, #1")];
    apple_brackets_are_read: [ARM_APPLE], "; InlineAsm Start|mov x8, #1|; InlineAsm End", [Has("mov x8, #1")];
    gcc_brackets_are_read: [X64], "#APP|# 7 \"a.c\" 1|movl $1, %eax|# 0 \"\" 2|#NO_APP|movl $2, %ecx", [Has("movl $1, %eax"), Lacks("$2")];
    copy_is_not_propagated_into_it: [X64], "movq %rdi, %rax|#APP|incq (%rax)|#NO_APP", [Has("movq %rdi, %rax|incq (%rax)")];
    patch_site_may_have_any_output: [X64], "movq %r12, %rcx|#APP|nop|#NO_APP|addq %rcx, %r13", [Has("movq %r12, %rcx|nop|addq %rcx, %r13")];
    output_port_is_no_other_architecture: [X64], "#APP|outb %al, $128|#NO_APP|outb %al, $128|.set FOO, 4|movl $(7%FOO), %edi", [Count(2, "outb")];
    register_alias_is_no_other_architecture: [ARM], "//APP|t0 .req x9|mov t0, #42|.unreq t0|//NO_APP", [Has("mov t0, #42")];
    slow_path_in_another_section_stays: [X64],
        "#APP|testq %rdi, %rdi|jnz 2f|1:|.pushsection .text.slow,\"ax\"|2: incq %rdi|jmp 1b|.popsection|#NO_APP", [Has("jnz 2f|1:"), Has("2: incq %rdi|jmp 1b")];
    empty_statement_keeps_its_operand: [X64],
        "pushq %rax|movq %rdi, (%rsp) $SPILL|callq collect|movq (%rsp), %rcx|#APP|#NO_APP|popq %rax", [Has("%rdi"), Has("%rcx")];
    alignment_stays: [X64], "incq %rdi|#APP|.p2align 3|nopl 1(%rax)|#NO_APP", [Has(".p2align 3|nopl 1(%rax)")];
    goto_keeps_its_branch: [X64],
        "#APP|nopl 1(%rax)|cmpq $9, %rdi|jne .Lmiss|nopl 2(%rax)|#NO_APP|incq (%r12)|jmp .Lend|.Lmiss:|incq (%r13)|jmp _JIT_JUMP_TARGET|.Lend:",
        [Has("nopl 1(%rax)|cmpq $9, %rdi|jne .Lmiss|nopl 2(%rax)")];
    jump_to_the_next_label_stays: [ARM], "//APP|b .La|//NO_APP|.La:|add x20, x20, #1", [Has("b .La")];
    x86_computed_jump_keeps_what_it_reaches: [X64],
        "#APP|leaq 1f(%rip), %rcx|subq %rsi, %rcx|jmpq *%rcx|incq %rdi|incq %rdi|1:|#NO_APP", [Has("jmpq *%rcx|incq %rdi|incq %rdi")];
    arm_computed_jump_needs_no_brackets: [ARM],
        "adr x8, .La|sub x8, x8, x21|br x8|add x20, x20, #1|add x20, x20, #1|.La:", [Has("br x8|add x20, x20, #1|add x20, x20, #1")];
    record_in_another_section_keeps_its_place: [X64],
        "#APP|1: nop|.pushsection .sites,\"a\"|.quad 1b|.popsection|#NO_APP|incq %rdi", [Order(&["1:", "nop", ".quad 1b", "incq"])];
    x86_auxiliary_carry_keeps_its_source: [X64], "movl $8, %ecx|addb $8, %cl|lahf|movl %eax, %edi", [Has("addb $8, %cl|lahf")];
    arm_move_that_clears_a_scalable_vector_stays: [ARM], ".arch_extension sve|mov v0.16b, v0.16b|str z0, [x20]", [Has("mov v0.16b, v0.16b")];
    arm_acquire_keeps_its_register: [ARM], "ldar x8, [x20]", [Has("ldar x8")];
    x86_float_that_may_set_a_status_flag_stays: [X64], "movsd (%r12), %xmm2|divsd %xmm2, %xmm2", [Has("divsd")];
}

stencils! { continuing =>
    x86_declared_hole_folds_past_an_empty_statement: [X64],
        "#APP|movl $_JIT_HOLE_n_bits_16, %eax|#NO_APP|#APP|#NO_APP|addq %rax, %rdi|#APP|#NO_APP", [Lacks("%rax"), Lacks("%eax")];
    x86_declared_hole_may_be_an_operand_of_any_other: [X64],
        "#APP|movl $_JIT_HOLE_n_bits_16, %eax|#NO_APP|#APP|nop|#NO_APP|addq %rax, %rdi", [Has(", %eax|nop|addq %rax, %rdi")];
    arm_hole_is_no_load_within_an_exclusive_pair: [ARM],
        "ldaxr x9, [x20]|//APP|adrp x8, :got:_JIT_HOLE_w|ldr x8, [x8, :got_lo12:_JIT_HOLE_w]|//NO_APP|stxr w21, x8, [x20]",
        [Lacks("ldr"), Count(3, "movk")];
}

#[test]
fn a_comparison_stays_if_a_helper_reads_its_flags() {
    let text = stencil(X64, "cmpq %rdi, %rsi|jmp helper|.type helper, %function|helper:|setc %al|ret");
    let options = with_contract(X64, stencilopt::Layout::Inline, "rdi,rsi,rax");
    check_file(X64, &options, text, &[Has("cmpq %rdi, %rsi")]);
}

#[test]
fn a_rounded_result_is_not_reused_after_a_call_that_may_change_the_rounding() {
    let rounded = "cvtsi2sdq %rdi, %xmm0|movq %xmm0, %rcx";
    let body = format!(
        "subq $24, %rsp|movq %rdi, 8(%rsp) $SPILL|{rounded}|movq %rcx, (%rsp) $SPILL|callq fesetround|\
         movq (%rsp), %rsi|movq 8(%rsp), %rdi|{rounded}|movq %rcx, (%r12)|addq $24, %rsp|jmp _JIT_CONTINUE"
    );
    let options = with_contract(X64, stencilopt::Layout::Inline, "r12,rdi,rsi");
    check_file(X64, &options, stencil(X64, &body), &[Has("movq %rcx, (%r12)")]);
}
