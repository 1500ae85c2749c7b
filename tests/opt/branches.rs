//! Branches, jumps and their reach.

use crate::check::Want::*;
use crate::check::*;

/// Each condition's spellings, beside those of its opposite.
const X86_CONDITIONS: [[&str; 2]; 8] = [
    ["o", "no"],
    ["b c nae", "ae nb nc"],
    ["e z", "ne nz"],
    ["be na", "a nbe"],
    ["s", "ns"],
    ["p pe", "np po"],
    ["l nge", "ge nl"],
    ["le ng", "g nle"],
];
const ARM_CONDITIONS: [[&str; 2]; 7] =
    [["eq", "ne"], ["cs hs", "cc lo"], ["mi", "pl"], ["vs", "vc"], ["hi", "ls"], ["ge", "lt"], ["gt", "le"]];

/// Checks that a branch around a jump becomes the opposite branch alone, for each spelling after each of `stems`.
fn check_inverses(triple: &str, jump: &str, stems: &[&str], conditions: &[[&str; 2]]) {
    let (mut text, mut opposites) = (String::new(), Vec::new());
    for (spellings, opposite) in conditions.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
        for (stem, condition) in stems.iter().flat_map(|stem| spellings.split(' ').map(move |it| (stem, it))) {
            text += &format!("op{}:\n{stem}{condition} _JIT_CONTINUE\n{jump} away\n", opposites.len());
            opposites.push(opposite);
        }
    }
    let mut options = with_entries(triple, "op*");
    options.names.exits = "away".parse().unwrap();
    let lines = code(triple, &check_file(triple, &options, text, &[Lacks(&format!("|{jump} "))]).text);
    let branches: Vec<_> = lines.iter().filter_map(|(line, _)| line.strip_suffix(" away")).collect();
    assert_eq!(branches.len(), opposites.len());
    for (branch, opposite) in branches.into_iter().zip(opposites) {
        let condition = branch[1..].trim_start_matches('.');
        assert!(opposite.split(' ').any(|it| it == condition), "{branch} is none of {opposite}");
    }
}

#[test]
fn each_condition_has_its_inverse() {
    check_inverses(X64, "jmp", &["j"], &X86_CONDITIONS);
    check_inverses(X86, "jmp", &["j"], &X86_CONDITIONS);
    check_inverses(ARM, "b", &["b.", "b"], &ARM_CONDITIONS);
}

#[test]
fn a_short_branch_without_an_inverse_names_only_near_labels() {
    for branch in ["jrcxz", "jecxz", "loop", "loope", "loopne", "loopz", "loopnz"] {
        let near = format!("{branch} .L");
        check(&[X64], &format!("{branch} .La|jmp _JIT_CONTINUE|.La:|jmp _JIT_JUMP_TARGET"), &[Count(1, &near)]);
        let work = "incq 4096(%r12)|".repeat(40);
        let body = format!("{branch} .La|jmp .Lb|.La:|jmp _JIT_CONTINUE|.Lb:|{work}jmp _JIT_CONTINUE");
        check(&[X64], &body, &[Count(1, &near), Lacks(&format!("{branch} .L_JIT_CONTINUE"))]);
    }
}

#[test]
fn tbz_stays_in_reach_in_a_stencil_over_32_kib() {
    let work = "str x1, [x2]|".repeat(8300);
    let body = format!("tbz w0, #3, .La|b .Lb|.La:|b _JIT_CONTINUE|.Lb:|{work}b _JIT_CONTINUE");
    check(&[ARM], &body, &[Count(1, "w0, #3, .L"), Lacks("#3, .L_JIT_CONTINUE")]);
}

#[test]
fn rigid_code_keeps_tbz_and_branches_valid() {
    check(
        &[ARM, ARM_APPLE],
        "cbz x0, .+8|add x0, x0, #1|b _JIT_CONTINUE",
        &[Has("cbz x0, .+8|add x0, x0, #1|b .L_JIT_CONTINUE")],
    );
}

const X86_ALL: [&str; 5] = [X64, X64_APPLE, X64_WINDOWS, X86, X86_WINDOWS];
const ARM_ALL: [&str; 3] = [ARM, ARM_APPLE, ARM_WINDOWS];

stencils! {
    cbz_is_inverted: ARM_ALL, "cbz x0, .La|b _JIT_JUMP_TARGET|.La:|b _JIT_CONTINUE", [Has(":|cbnz x0, 0|.L_JIT_CONTINUE:")];
    cpython_cannot_patch_jnp_on_windows: [X64_WINDOWS, X86_WINDOWS], "jp .La|jmp _JIT_JUMP_TARGET|.La:|jmp _JIT_CONTINUE",
        [Lacks("jnp _JIT_JUMP_TARGET"), Has("jmp _JIT_JUMP_TARGET")];
    a_consistent_branch_is_marked: ARM_ALL, ".arch armv8.8-a|bc.eq .La|b _JIT_JUMP_TARGET|.La:|b _JIT_CONTINUE",
        [Order(&["CUSTOM_AARCH64_BRANCH19", ":|bc.ne 0|.L_JIT_CONTINUE:"])];
    no_atom_starts_within_a_jump_table: [ARM_APPLE],
        "adrp x8, .Ltable@PAGE|add x8, x8, .Ltable@PAGEOFF|adr x9, .La|ldrb w10, [x8, x0]|add x9, x9, x10, lsl #2|br x9
.La:|cbz x1, .Lexit|add x1, x1, #1|.Lb:|add x2, x2, #1|b _JIT_CONTINUE|.Lexit:|b _JIT_JUMP_TARGET
.section __TEXT,__const|.Ltable:|.byte (.La-.La)>>2|.byte (.Lb-.La)>>2",
        [Count(1, ".alt_entry"), Has("cbz x1, 0")];
    cbnz_is_inverted: ARM_ALL, "cbnz w0, .La|b _JIT_JUMP_TARGET|.La:|b _JIT_CONTINUE", [Has(":|cbz w0, 0|.L_JIT_CONTINUE:")];
    tbz_never_names_an_exit: ARM_ALL, "tbz x0, #40, .La|b _JIT_CONTINUE|.La:|b _JIT_ERROR_TARGET",
        [Has("tbnz x0, #40, .L_JIT_CONTINUE"), Lacks("CUSTOM")];
    a_branch_never_names_a_function: ARM_ALL, "b.eq .La|b _host|.La:|b _JIT_CONTINUE", [Has("|b _host")];
    always_has_no_inverse: [ARM], "b.al .La|b _JIT_JUMP_TARGET|.La:|b.nv .Lb|b _JIT_ERROR_TARGET|.Lb:|b _JIT_CONTINUE",
        [Lacks("b.al 0"), Lacks("b.nv 0")];
    a_transaction_keeps_its_fallback: [X64], "xbegin .La|xend|jmp _JIT_CONTINUE|.La:|jmp _JIT_JUMP_TARGET", [Has("xbegin"), Has("_JIT_JUMP_TARGET")];
    a_ring_of_jumps: X86_ALL, "je _JIT_CONTINUE|.La:|jmp .Lb|.Lc:|jmp .La|.Lb:|jmp .Lc", [Count(1, "jmp"), Cold("jmp")];
    a_jump_to_itself: ARM_ALL, ".La:|b .La", [Has(".La:|b .La")];
    a_jump_to_the_entry: X86_ALL, "decl %eax|jne _JIT_ENTRY|jmp _JIT_CONTINUE", [Order(&["decl", "jne"]), Lacks("jmp")];
    a_chain_of_jumps: X86_ALL, "js .La|jmp _JIT_CONTINUE|.Lb:|jmp _JIT_ERROR_TARGET|.La:|jmp .Lb", [Has("js _JIT_ERROR_TARGET"), Lacks("jmp")];
    joins_that_only_jump_in_a_loop: [X64],
        ".Lhead:|testq %r14, %r14|js _JIT_CONTINUE|cmpq $0, (%r12,%r14,8)|jl .Lb|cmpq $9, %r13|jge .La|incq %r13|\
         .La:|jmp .Lb|.Lb:|jmp .Lc|.Lc:|decq %r14|jmp .Lhead",
        [Lacks("jmp .La"), Lacks("jmp .Lb"), Lacks("jmp .Lc")];
    a_branch_whose_sides_meet_before_a_loop: [X64],
        "testq %rax, %rax|js .La|jmp .La|.La:|incq %r14|testq %rax, %rax|js .La|jmp _JIT_CONTINUE", [Count(1, "js"), Lacks("jmp")];
    unreachable_blocks_go: X86_ALL, "jmp _JIT_CONTINUE|.La:|incl %eax|jmp .Lb|.Lb:|decl %eax|jmp .La", [Has("_JIT_ENTRY:|.L_JIT_CONTINUE:")];
    padding_goes: X86_ALL, "incl %ecx|.p2align 4, 0x90|.La:|decl %eax|jne .La|jmp _JIT_CONTINUE", [Lacks("align")];

    direct_through_the_plt: [X64, X86], "je _JIT_CONTINUE@PLT|jmp _JIT_JUMP_TARGET@PLT", [Has("jne _JIT_JUMP_TARGET"), Lacks("jmp")];
    direct_through_the_got: [X64, X64_APPLE], "jmpq *_JIT_CONTINUE@GOTPCREL(%rip)", [Lacks("jmp")];
    direct_through_an_import: [X64_WINDOWS], "rex64 jmpq *__imp__JIT_CONTINUE(%rip)", [Lacks("jmp")];
    direct_through_a_loaded_slot: [X64, X64_APPLE], "movq _JIT_CONTINUE@GOTPCREL(%rip), %rax|popq %rbx|jmpq *%rax", [Lacks("jmp")];
    direct_past_an_epilogue: [X64, X64_WINDOWS], "movabsq $_JIT_JUMP_TARGET, %rax|addq $8, %rsp|popq %rbx|notrack jmpq *%rax",
        [Has("popq %rbx|jmp _JIT_JUMP_TARGET")];
    direct_through_lea: [X64], "leaq _JIT_CONTINUE(%rip), %rcx|movq %rcx, %rax|jmp *%rax", [Lacks("jmp")];
    direct_on_i686: [X86, X86_WINDOWS], "movl $_JIT_CONTINUE, %eax|jmpl *%eax", [Lacks("jmp")];
    direct_through_a_shared_jump: [X64],
        "je .La|movabsq $_JIT_CONTINUE, %rax|jmp .Lb|.La:|movabsq $_JIT_JUMP_TARGET, %rax|.Lb:|popq %rbx|jmpq *%rax", [Lacks("*%rax")];
    direct_through_the_arm_got: [ARM], "adrp x1, :got:_JIT_CONTINUE|ldr x1, [x1, :got_lo12:_JIT_CONTINUE]|ldr x30, [sp], #16|br x1", [Lacks("br ")];
    direct_through_the_apple_got: [ARM_APPLE], "adrp x1, _JIT_JUMP_TARGET@GOTPAGE|ldr x1, [x1, _JIT_JUMP_TARGET@GOTPAGEOFF]|br x1",
        [Has("|b _JIT_JUMP_TARGET")];
    direct_through_an_arm_import: [ARM_WINDOWS], "adrp x1, __imp__JIT_CONTINUE|ldr x1, [x1, :lo12:__imp__JIT_CONTINUE]|br x1", [Lacks("br ")];
    direct_through_a_page: [ARM], "adrp x1, _JIT_CONTINUE|add x1, x1, :lo12:_JIT_CONTINUE|mov x16, x1|br x16", [Lacks("br ")];
    direct_through_quarters: [ARM],
        "movz x1, #:abs_g0_nc:_JIT_CONTINUE|movk x1, #:abs_g1_nc:_JIT_CONTINUE|movk x1, #:abs_g2_nc:_JIT_CONTINUE|\
         movk x1, #:abs_g3:_JIT_CONTINUE|br x1", [Lacks("br ")];
    direct_in_the_tiny_model: [ARM], "ldr x1, :got:_JIT_CONTINUE|br x1", [Lacks("br ")];
    a_changed_register_stays_indirect: [X64], "movabsq $_JIT_CONTINUE, %rax|popq %rax|jmpq *%rax", [Has("jmpq *%rax")];
    a_call_clobbers_the_address: [X64], "movabsq $_JIT_CONTINUE, %rax|callq f|jmpq *%rax", [Has("jmpq *%rax")];
    the_address_as_a_value_stays: [X64], "movabsq $_JIT_CONTINUE, %rax|movq %rax, (%r12)|jmpq *%rax",
        [Has("movabsq $_JIT_CONTINUE, %rax|movq %rax, (%r12)"), Lacks("jmp")];
}

#[test]
fn a_second_run_keeps_the_order_of_more_blocks_than_one_search_covers() {
    let step = "testb $1, %dil|jne .La#|decl (%rdi)|jne .La#|callq f|.La#:|\
                testq %rdi, %rdi|je .Lb#|incq (%r12)|jmp .Lc#|.Lb#:|decq (%r12)|.Lc#:|";
    let steps: String = (0..5).map(|number| step.replace('#', &number.to_string())).collect();
    check(&[X64], &(steps + "jmp _JIT_CONTINUE"), &[Count(5, "callq f")]);
}

#[test]
fn a_call_to_what_cannot_be_read_is_left_alone() {
    let text = stencil(ARM, "bl f*2|b _JIT_CONTINUE");
    let output = stencilopt::optimize(text.as_bytes(), &options(ARM)).unwrap();
    assert!(output.warnings.is_empty() && String::from_utf8_lossy(&output.text).contains("bl f*2"));
}
