//! Stencils that trip stencil optimizers: the files in `cases/`, and the same kinds of fault on other targets.

use std::fs;
use std::path::{Path, PathBuf};

use stencilopt::{Options, Problem, Verdict, optimize, verify};

use crate::check::Want::{self, *};
use crate::check::*;

pub fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/opt/cases").join(name)
}

const OUTCOMES: &[(&str, &[Want])] = &[
    ("assert-tail", &[Cold("give_up"), Count(2, "give_up"), Hot("movq %r14, (%r13)")]),
    (
        "bti-pac",
        &[Order(&[".text", "_JIT_ENTRY:|hint #25"]), Count(2, "hint #29"), Has("hint #29|b _JIT_ERROR_TARGET")],
    ),
    ("cfi-two-functions", &[Lacks(".cfi_"), Order(&["_checked:", ".L_JIT_CONTINUE:"])]),
    ("coff-debug-section", &[Has("@feat.00 = 0"), Has(".globl _JIT_ENTRY"), Order(&[".L_JIT_CONTINUE:", ".debug$S"])]),
    ("debug-info", &[Has(".Lfunc_begin0:"), Has(".Ltmp0:"), Has(".Ltmp2:"), Has(".Lfunc_end0:"), Lacks("jmp")]),
    ("endbr", &[Order(&[".note.gnu.property", ".long 3221225474", "_JIT_ENTRY:|endbr64"])]),
    ("frame-address", &[Has("movq %rsp, %rbp")]),
    ("got-continue", &[Has("jne _JIT_JUMP_TARGET|.L_JIT_CONTINUE:"), Lacks("GOTPCREL")]),
    ("guard-cond", &[Lacks("jmp"), Lacks("|b "), Count(1, "ne "), Lacks("LBB0_2|")]),
    ("guard-tbz", &[Has("_JIT_ENTRY:|tbz w22, #3, .L_JIT_CONTINUE|"), Count(1, "|b "), Has("b _JIT_JUMP_TARGET")]),
    ("helper-by-address", &[Order(&["jmp .L_JIT_CONTINUE", "bump:|addq $3, 8(%rdi)|retq", ".L_JIT_CONTINUE:"])]),
    ("interleaved-pairs", &[Lacks("adrp"), Lacks("got_lo12"), Count(3, "movz"), Count(2, "movk"), Lacks("mov w")]),
    ("jump-into-pair", &[Count(2, "adrp x9"), Count(1, ":got_lo12:"), Lacks("CUSTOM")]),
    ("jump-table", &[Count(12, ".quad .LBB0_"), Count(12, "|.LBB0_")]),
    ("local-helper", &[Order(&["jmp .L_JIT_CONTINUE", "drop:|decq 8(%rdi)", ".L_JIT_CONTINUE:"])]),
    ("loh-split-pair", &[Count(1, "movz"), Lacks("movk"), Lacks("adrp"), Lacks("loh")]),
    ("mask-after-const32", &[Has("and x8, x8, #0xffff|str x8")]),
    ("ret-then-block", &[Cold("retq"), Cold("movq (%r12), %rax"), Hot("addq")]),
    ("semicolon-comments", &[Has("str x8, [x20, #8]|.L_JIT_CONTINUE:"), Lacks("|b ")]),
    ("xmm-constant", &[Has(".p2align 4, 0x0|__xmm@80000000000000008000000000000000:|.quad"), Count(5, ".quad")]),
];

#[test]
fn each_case_has_its_outcome() {
    let files = testkit::vm::files_under(&case(""), "s");
    let names: Vec<_> = files.iter().map(|file| file.to_str().unwrap()).filter(|it| !it.starts_with("wrong")).collect();
    assert!(names.len() >= OUTCOMES.len());
    for file in names {
        let (name, triple) = file.trim_end_matches(".s").split_once('.').unwrap();
        let (_, wants) = OUTCOMES.iter().find(|(known, _)| *known == name).expect("each case has an outcome");
        let output = check_file(triple, &Options::default(), fs::read(case(file)).unwrap(), wants);
        assert_eq!(output.target, triple.parse().unwrap(), "{file}");
    }
}

#[test]
fn a_dropped_mask_is_rejected() {
    let read = |folder| fs::read(case(&format!("{folder}mask-after-const32.{ARM}.s"))).unwrap();
    let verdicts = verify(&read(""), &read("wrong/"), &Options::default()).unwrap();
    assert!(matches!(verdicts[0].1, Verdict::Different(_)), "{verdicts:?}");
}

#[test]
fn a_write_to_the_reserved_frame_pointer_is_refused() {
    let refusal = |triple, text: &[u8]| {
        let error = optimize(text, &Options { reserve_frame_pointer: true, ..options(triple) }).err()?;
        assert_eq!(error.problem(), &Problem::FramePointerWritten);
        Some(String::from_utf8_lossy(text).lines().nth(error.line()? - 1)?.split_whitespace().collect::<String>())
    };
    let text = fs::read(case(&format!("frame-address.{X64}.s"))).unwrap();
    assert_eq!(refusal(X64, &text).unwrap(), "movq%rsp,%rbp");
    let writes = [
        (X64, "xorl %ebp, %ebp|movb $1, %bpl|xchgq %rbp, %rax|leave|popq %rbp|enter $0, $0|rdrand %rbp"),
        (X64, "lock xaddq %rbp, (%rdi)|mulxq %rax, %rbp, %rcx"),
        (X86, "movl %esp, %ebp"),
        (
            ARM,
            "mov x29, sp|add fp, sp, #16|ldp x28, x29, [sp]|ldr x0, [x29], #8|ldaddal x0, x29, [x1]|ldxp x0, x29, [x1]",
        ),
    ];
    let reads = [
        (X64, "movq %rbp, %rax|cmpq %rax, %rbp|movq %rax, 8(%rbp)|callq f"),
        (ARM, "str x29, [x0]|stlr x29, [x0]|cmp x29, x0|bl f"),
    ];
    for (rows, is_refused) in [(&writes[..], true), (&reads[..], false)] {
        for (triple, line) in rows.iter().flat_map(|&(triple, lines)| lines.split('|').map(move |it| (triple, it))) {
            assert_eq!(
                refusal(triple, stencil(triple, &with_continuation(triple, line)).as_bytes()).is_some(),
                is_refused,
                "{line}"
            );
        }
    }
}

stencils! {
    a_helper_is_never_run_into: [ARM, ARM_APPLE, ARM_WINDOWS], "bl _drop|b _JIT_CONTINUE|_drop:|sub x0, x0, #1|ret",
        [Order(&["b .L_JIT_CONTINUE", "_drop:|sub x0, x0, #1|ret|.L_JIT_CONTINUE:"])];
    a_helper_that_is_only_named_stays: [ARM, ARM_WINDOWS], "adr x0, bump|b _JIT_CONTINUE|bump:|add x0, x0, #3|ret",
        [Order(&["b .L_JIT_CONTINUE", "bump:|add x0, x0, #3|ret"])];
    a_helper_may_continue: [X64, X64_APPLE], "jmp _tail|.globl _tail|_tail:|incq %r14|jmp _JIT_CONTINUE",
        [Order(&["_tail:|incq %r14", ".L_JIT_CONTINUE:"]), Lacks("jmp _JIT_CONTINUE")];
    a_relative_table_keeps_its_targets: [X64, X64_APPLE, X64_WINDOWS],
        "leaq .Ltable(%rip), %rcx|movslq (%rcx,%r14,4), %rax|addq %rcx, %rax|jmpq *%rax|.La:|jmp _JIT_CONTINUE|\
         .Lb:|incq %r13|jmp _JIT_JUMP_TARGET|.p2align 2|.Ltable:|.long .La-.Ltable|.long .Lb-.Ltable",
        [Has(".La:"), Has(".Lb:|incq %r13"), Has(".p2align 2|.Ltable:|.long .La-.Ltable|.long .Lb-.Ltable")];
    an_empty_last_case_runs_into_the_continuation: [X64, X64_APPLE, X64_WINDOWS],
        "jmpq *(%rcx,%rax,8)|.La:|incq %rax|jmp _JIT_JUMP_TARGET|.Lb:|jmp _JIT_CONTINUE|.data|.quad .La, .Lb",
        [Has(".Lb:|.L_JIT_CONTINUE:")];
    a_case_may_come_first: [ARM, ARM_APPLE], "b .La|.La:|ldr x0, [x1], #8|br x0|.Lb:|b _JIT_CONTINUE|.data|.quad .La, .Lb",
        [Has("_JIT_ENTRY:|.La:|ldr"), Lacks("|b ")];
    an_impossible_case_names_the_end: [X64],
        "jmpq *.Lt(,%rax,8)|.La:|callq f|jmp _JIT_CONTINUE|.Lb:|.type f, @function|f:|jmpq *.Lu(,%rax,8)|.Lc:|retq|.Ld:|\
         .section .rodata|.Lt:|.quad .La, .Lb|.Lu:|.quad .Lc, .Ld",
        [Order(&[".Lb:", "f:", ".Ld:", ".L_JIT_CONTINUE:"])];
    a_label_s_address_may_be_the_continuation_s: [X64], "leaq .La(%rip), %rax|movq %rax, (%r12)|.La:|jmp _JIT_CONTINUE",
        [Has(".La:|.L_JIT_CONTINUE:")];
    a_table_after_the_unwind_directives: [X64_APPLE],
        ".cfi_startproc|leaq .Ltable(%rip), %rcx|movslq (%rcx,%r14,4), %rax|addq %rcx, %rax|jmpq *%rax|.La:|\
         jmp _JIT_CONTINUE|.Lb:|jmp _JIT_JUMP_TARGET|.cfi_endproc|.p2align 2, 0x90|.data_region jt32|\
         .set .Lx, .La-.Ltable|.set .Ly, .Lb-.Ltable|.Ltable:|.long .Lx|.long .Ly|.end_data_region",
        [Lacks(".cfi_"), Order(&[".data_region jt32", ".long .Lx|.long .Ly", ".end_data_region"])];
    a_table_of_bytes_keeps_its_order: [ARM, ARM_APPLE],
        "adr x10, .La|ldrb w11, [x9, x22]|add x10, x10, x11, lsl #2|br x10|.La:|b _JIT_CONTINUE|.Lb:|b _JIT_JUMP_TARGET|\
         .data|.Ltable:|.byte (.La-.La)>>2|.byte (.Lb-.La)>>2",
        [Order(&[".La:", ".Lb:"])];
    calls_that_never_return_are_cold: [ARM, ARM_APPLE, ARM_WINDOWS], "cbz x0, .Lbad|str x0, [x1]|b _JIT_CONTINUE|.Lbad:|bl _die",
        [Cold("bl _die"), Hot("str x0")];
    a_return_ends_a_block: [ARM, ARM_APPLE], "cbnz x0, .Lon|ldr x0, [x1]|ret|.Lon:|str x0, [x1]|b _JIT_CONTINUE",
        [Cold("ret"), Cold("ldr"), Hot("str")];
    signed_and_counted_returns_end_blocks: [X86, X86_WINDOWS],
        "testl %eax, %eax|js .La|jne .Lb|retl $4|.La:|rep ret|.Lb:|incl %eax|jmp _JIT_CONTINUE", [Cold("ret"), Hot("incl")];
    interleaved_pairs_on_apple: [ARM_APPLE],
        "adrp x8, _JIT_OPARG_16@GOTPAGE|adrp x9, _JIT_OPERAND0_32@GOTPAGE|ldr x8, [x8, _JIT_OPARG_16@GOTPAGEOFF]|\
         ldr x9, [x9, _JIT_OPERAND0_32@GOTPAGEOFF]|b _JIT_CONTINUE",
        [Lacks("adrp"), Count(2, "movz"), Count(1, "movk")];
    a_page_that_is_read_twice_is_not_marked: [ARM],
        "adrp x8, :got:table|ldr x9, [x8, :got_lo12:table]|ldr x8, [x8, :got_lo12:table]|b _JIT_CONTINUE", [Lacks("CUSTOM")];
    other_pairs_are_marked: [ARM], "adrp x8, :got:table|ldr x8, [x8, :got_lo12:table]|b _JIT_CONTINUE",
        [Has("CUSTOM_AARCH64_CONST33a_JIT_PAIR_table_JIT_PAIR_0:|adrp"), Has("CONST33b_JIT_PAIR_table_JIT_PAIR_0:|ldr")];
    a_redundant_mask_goes: [ARM],
        "adrp x8, :got:_JIT_OPARG_16|ldr x8, [x8, :got_lo12:_JIT_OPARG_16]|and x8, x8, #0xffff|b _JIT_CONTINUE", [Lacks("and")];
}
