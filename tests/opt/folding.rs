//! Holes that become immediates and displacements, and the variants that go with them: `fold` and `variants`.

use stencilopt::{Layout, Verdict, verify};

use crate::check::Want::*;
use crate::check::*;

// x86's four-byte fields are assembled with 2147483647, and AArch64's with 0.
stencils! { continuing =>
    x86_local_variable_is_one_load: [X64, X64_APPLE, X64_WINDOWS], "$OPARG|movq 80(%r13,%rax,8), %rdi",
        [Inline("{(((_JIT_OPARG & 0xffff) * 8) + 80)}|movq 2147483647(%r13), %rdi"), Has("CUSTOM_FOLD_Signed32_3_"), Lacks("variant")];
    x86_compare: [X64], "$OPARG|cmpq %rax, %rdi|jb _JIT_JUMP_TARGET",
        [Inline("{(_JIT_OPARG & 0xffff)}|cmpq $2147483647, %rdi|jb _JIT_JUMP_TARGET")];
    x86_compare_the_other_way_mirrors_its_branch: [X64], "$OPARG|cmpq %rdi, %rax|jb _JIT_JUMP_TARGET",
        [Inline("{(_JIT_OPARG & 0xffff)}|cmpq $2147483647, %rdi|ja _JIT_JUMP_TARGET")];
    x86_compare_is_not_mirrored_for_another_reader: [X64], "$OPARG|cmpq %rdi, %rax|setb %sil|jb _JIT_JUMP_TARGET", [Has("cmpq %rdi, %rax")];
    x86_add: [X64], "$OPARG|addq %rax, %rdi", [Inline("{(_JIT_OPARG & 0xffff)}|leaq 2147483647(%rdi), %rdi")];
    x86_add_keeps_its_flags: [X64], "$OPARG|addq %rax, %rdi|jo _JIT_ERROR_TARGET", [Has("addq $2147483647, %rdi|jo ")];
    x86_mask: [X64], "$OPARG|andq %rax, %rdi", [Inline("{(_JIT_OPARG & 0xffff)}|andq $2147483647, %rdi")];
    x86_shift_count: [X64], "$OPARG|movl %eax, %ecx|sarq %cl, %rdi", [Inline("{(_JIT_OPARG & 0xff)}|sarq $127, %rdi"), Has("CUSTOM_FOLD_Abs8_3_")];
    x86_each_of_two_shifts_takes_its_count: [X64], "$OPARG|movl %eax, %ecx|shlq %cl, %rdi|shrq %cl, %rsi", [Lacks("%cl")];
    x86_high_byte_gets_no_base_with_rex: [X64], "$OPARG|movq (%r12), %rdx|leaq (%r13,%rax,8), %rcx|movb %dh, (%rcx)", [Has("movb %dh, (%rcx)")];
    x86_forced_displacement_hides_the_immediates_place: [X64], "$OPARG|{disp32} movq %rax, 8(%r12)", [Has("movq %rax, 8(%r12)")];
    x86_element_of_a_hosts_array: [X64], "$OPARG|movq host@GOTPCREL(%rip), %rcx|movq (%rcx,%rax,8), %rdi",
        [Inline("movq host@GOTPCREL(%rip), %rcx|{((_JIT_OPARG & 0xffff) * 8)}|movq 2147483647(%rcx), %rdi")];
    x86_address_in_32_bits_is_folded_only_where_it_fits: [X64], "movl $host, %eax|movl %eax, (%r12)",
        [Inline("movl $host, %eax|movl %eax, (%r12)"), Order(&["variant.1:", "ASSUME_JIT_FORMULA_ult64.s4_host.2147483648_", "movl $2147483647, (%r12)"])];
    x86_offset_in_32_bits_is_folded_only_where_it_fits: [X64], "$OPARG|movq _JIT_OPERAND0(%r13,%rax), %rdi",
        [Order(&["_JIT_OPERAND0(%r13,%rax)", "variant.1:", "ASSUME_JIT_FORMULA_ult64.s13__JIT_OPERAND0.", "2147483647(%r13)"])];
    x86_branch_on_32_bits_is_decided_only_where_they_fit: [X64], "movl $_JIT_OPERAND0, %eax|testl %eax, %eax|je .La|incq (%r12)|.La:",
        [Count(2, "ASSUME_JIT_FORMULA_ult64.s13__JIT_OPERAND0.")];
    x86_hole_that_the_stencil_cuts_itself_needs_no_check: [X64], "movl $_JIT_OPARG, %eax|movzwl %ax, %eax|movq (%r13,%rax,8), %rdi", [Lacks("%rax"), Lacks("variant")];
    x86_symbol_that_is_an_offset_already_stays: [X64], "movq _JIT_OPERAND0(%r13), %rdi", [Inline("movq _JIT_OPERAND0(%r13), %rdi"), Lacks("variant")];
    x86_store: [X64], "$OPARG|movw %ax, (%r12)", [Inline("{(_JIT_OPARG & 0xffff)}|movw $32767, (%r12)"), Has("CUSTOM_FOLD_Abs16_5_")];
    x86_small_hole_gets_the_short_move: [X64], "$OPARG|movq %rax, %rdi", [Inline("{(_JIT_OPARG & 0xffff)}|movl $2147483647, %edi")];
    x86_word_keeps_the_long_move: [X64], "movabsq $_JIT_OPERAND0, %rdi", [Inline("movabsq $_JIT_OPERAND0, %rdi")];
    x86_word_is_an_immediate_in_a_variant_only: [X64], "$OPERAND|movq %rax, (%r12)",
        [Inline("movabsq $_JIT_OPERAND0, %rax|movq %rax, (%r12)"), Order(&["_JIT_ENTRY.variant.1:|{_JIT_OPERAND0}", "movq $2147483647, (%r12)"])];
    x86_store_takes_an_address_and_an_immediate: [X64], "$OPARG|movq %rax, 8(%r13,%rax,8)", [Has("movq $2147483647, 2147483647(%r13)"), Lacks("%rax")];
    x86_inverted_index_is_one_offset: [X64], "$OPARG|notl %eax|cltq|movq (%r14,%rax,8), %rdi",
        [Inline("{(((_JIT_OPARG & 0xffff) * -8) + -8)}|movq 2147483647(%r14), %rdi")];
    x86_largest_offset_that_always_fits: [X64], "$OPARG|movq 2147418112(%r13,%rax), %rdi", [Lacks("%rax"), Lacks("variant")];
    x86_least_offset_that_may_not: [X64], "$OPARG|movq 2147418113(%r13,%rax), %rdi",
        [Order(&["(%r13,%rax)", "_JIT_ENTRY.variant.1:", "2147483647(%r13)"])];
    x86_pointer_is_no_offset: [X64], "$OPERAND|movq (%rax,%rdi), %rdi", [Lacks("CUSTOM_"), Lacks("variant")];
    x86_segment_stays: [X64], "$OPARG|movq %fs:8(%r13,%rax,8), %rdi", [Has("%fs:")];
    x86_prefix_is_counted: [X64], "$OPARG|lock|incq 8(%r13,%rax,8)", [Has("CUSTOM_FOLD_Signed32_4_"), Has("lock incq 2147483647(%r13)")];
    x86_loaded_value_is_no_formula: [X64], "$OPERAND|movq (%rax), %rax|addq %rax, %rdi", [Has("addq %rax, %rdi"), Lacks("CUSTOM_")];
    x86_value_of_one_path_is_no_formula: [X64], "$OPARG|testq %rsi, %rsi|je .La|movq (%rsi), %rax|.La:|addq %rax, %rdi", [Has("addq %rax, %rdi")];
    i686_offset: [X86_WINDOWS], "movl $_JIT_OPARG, %eax|movzwl %ax, %eax|movl 40(%esi,%eax,4), %edi", [Has("CUSTOM_FOLD_Low32_2_"), Lacks("%eax")];
    x86_branch_on_holes_is_decided: [X64], "$OPARG|testb $1, %al|je .La|incq (%r12)|.La:",
        [Count(1, "testb"), Count(2, "CUSTOM_ASSUME"), Order(&["variant.1:", "incq (%r12)", "variant.2:"]), Count(2, "incq")];
    x86_branch_on_a_register_is_not: [X64], "$OPARG|testq %rax, %rdi|je .La|incq (%r12)|.La:", [Lacks("CUSTOM_ASSUME")];
    x86_at_most_two_branches_are_decided: [X64],
        "$OPARG|testb $1, %al|je .La|incq (%r12)|.La:|testb $2, %al|je .Lb|incq (%r13)|.Lb:|testb $4, %al|je .Lc|incq (%r14)|.Lc:",
        [Has("variant.4:"), Lacks("variant.5:")];
    x86_decisions_that_contradict_each_other_get_no_variant: [X64],
        "$OPARG|cmpl $3, %eax|jne .La|incq (%r12)|.La:|testl %eax, %eax|jne .Lb|incq (%r13)|.Lb:", [Has("variant.3:"), Lacks("variant.4:")];

    arm_small_hole_needs_no_got: [ARM, ARM_APPLE], "$OPARG|mov x20, x8", [Inline("{(_JIT_OPARG & 0xffff)}|movz x20, #0")];
    arm_host_address_is_one_load: [ARM], "adrp x20, :got:host|ldr x20, [x20, :got_lo12:host]", [Inline("{host}|ldr x20, 0"), Has("CUSTOM_FOLD_Pooled19_0_")];
    arm_word_is_one_load: [ARM], "adrp x8, :got:_JIT_OPERAND0|ldr x20, [x8, :got_lo12:_JIT_OPERAND0]", [Inline("{_JIT_OPERAND0}|ldr x20, 0")];
    arm_address_of_an_exit_is_not_pooled: [ARM], "adrp x20, :got:_JIT_JUMP_TARGET|ldr x20, [x20, :got_lo12:_JIT_JUMP_TARGET]", [Lacks("Pooled19")];
    arm_offset_that_always_fits: [ARM, ARM_APPLE], "$OPARG|and x8, x8, #0xff|ldr x20, [x21, x8, lsl #3]",
        [Inline("{((_JIT_OPARG & 0xff) * 8)}|ldr x20, [x21]"), Has("CUSTOM_FOLD_Unsigned12By8_0_"), Lacks("variant")];
    arm_offset_that_may_be_large: [ARM], "$OPARG|add x8, x21, x8, lsl #3|ldr x20, [x8, #80]",
        [Order(&["ldr x20, [x8, #80]", "variant.1:|{(((_JIT_OPARG & 0xffff) * 8) + 80)}", "ldr x20, [x21]"])];
    arm_offset_that_may_be_unaligned: [ARM], "$OPARG|and x8, x8, #0xff|ldr x20, [x21, x8]", [Order(&["ldr x20, [x21, x8]", "variant.1:", "ldr x20, [x21]"])];
    arm_acquiring_load_has_no_offset: [ARM], "$OPARG|add x8, x21, x8, lsl #3|ldar x20, [x8]", [Lacks("Unsigned12By8")];
    arm_compare: [ARM], "$OPARG|cmp x20, x8|b.lo _JIT_JUMP_TARGET", [Order(&["cmp x20, x8", "variant.1:", "cmp x20, #0", "b.lo"])];
    arm_compare_the_other_way_mirrors_its_branch: [ARM], "$OPARG|cmp x8, x20|b.lo _JIT_JUMP_TARGET", [Order(&["b.lo", "variant.1:", "cmp x20, #0", "b.hi"])];
    arm_compare_with_a_signed_hole: [ARM], "$OPERAND|cmp x20, w8, sxtw|b.lt _JIT_JUMP_TARGET",
        [Order(&["cmp x20, w8, sxtw", "variant.1:|{sext.i32((_JIT_OPERAND0 & 0xffffffff))}", "cmp x20, #0", "b.lt"])];
    arm_checked_sum_with_a_signed_hole: [ARM], "$OPARG|adds w20, w20, w8, sxth|b.vs _JIT_ERROR_TARGET", [Order(&["variant.1:", "adds w20, w20, #0"])];
    arm_symbol_without_a_c_name_is_in_no_marker: [ARM_APPLE], "adrp x20, bare@GOTPAGE|ldr x20, [x20, bare@GOTPAGEOFF]", [Lacks("CUSTOM_")];
    arm_add: [ARM], "$OPARG|add x20, x20, x8", [Order(&["add x20, x20, x8", "variant.1:", "add x20, x20, #0"]), Lacks("variant.2")];
    arm_subtract: [ARM], "$OPARG|sub x20, x20, x8, lsl #3", [Order(&["variant.1:|{((_JIT_OPARG & 0xffff) * 8)}", "sub x20, x20, #0"])];
    arm_branch_on_holes_is_decided: [ARM], "$OPARG|tbz w8, #0, .La|str x20, [x21]|.La:", [Count(1, "tbz"), Count(2, "CUSTOM_ASSUME"), Count(2, "str ")];
}

#[test]
fn the_inline_layout_has_no_formulas() {
    for (triple, body) in [(X64, "$OPARG|movq 80(%r13,%rax,8), %rdi|jmp"), (ARM, "$OPARG|ldr x20, [x21, x8, lsl #3]|b")]
    {
        let text = stencil(triple, &format!("{} _JIT_CONTINUE", with_holes(triple, body)));
        check_file(
            triple,
            &with_contract(triple, Layout::Inline, live_out(triple)),
            text,
            &[Lacks("FORMULA"), Lacks("variant")],
        );
    }
}

#[test]
fn the_proof_covers_each_formula_and_each_variant_under_its_condition() {
    let options = with_contract(X64, Layout::Split, live_out(X64));
    let body = "$OPARG|testb $1, %al|je .La|incq 8(%r12,%rax,8)|.La:|jmp _JIT_CONTINUE";
    let input = stencil(X64, &with_holes(X64, body));
    let output = String::from_utf8(check_file(X64, &options, &input, &[]).text).unwrap();
    let edits = [
        ("ASSUME_JIT_FORMULA_and64.s10__JIT_OPARG.1_", "ASSUME_JIT_FORMULA_and64.s10__JIT_OPARG.2_"),
        ("_JIT_OPARG.1.1_JIT", "_JIT_OPARG.1.0_JIT"),
        ("65535.8.8_JIT", "65535.8.16_JIT"),
        ("FOLD_Signed32_4", "FOLD_Signed32_3"),
        ("FOLD_Signed32_4", "FOLD_Abs32_4"),
        ("2147483647(%r12)", "0(%r12)"),
    ];
    for (old, new) in edits {
        let place = output.rfind(old).unwrap_or_else(|| panic!("no {old} in {output}"));
        let edited = [&output[..place], new, &output[place + old.len()..]].concat();
        let verdicts = verify(input.as_bytes(), edited.as_bytes(), &options).unwrap();
        assert_ne!(verdicts[0].1, Verdict::Proved, "{edited}");
    }
}
