//! `--keep-last-jump` and `--keep-cfi`, as text. `unwinding.rs` checks the tables that an assembler makes of it.

use stencilopt::{Contract, Layout, Options, Problem, Unkeepable, Verdict, optimize, verify};

use crate::check::Want::*;
use crate::check::*;

fn last_jump(options: Options) -> Options {
    Options { keep_last_jump: true, ..options }
}

fn cfi(options: Options) -> Options {
    Options { keep_cfi: true, ..options }
}

fn refusal(text: impl AsRef<[u8]>, options: &Options) -> Problem {
    optimize(text.as_ref(), options).unwrap_err().problem().clone()
}

#[test]
fn trimming_the_last_jump_gives_the_usual_output() {
    let x86 = "testl %edi, %edi|js _JIT_CONTINUE|je .La|incl %edi|jmp _JIT_CONTINUE|.La:|jmp _JIT_JUMP_TARGET";
    let arm = "cbz x0, .La|tbz w1, #2, .Lb|add x0, x0, #1|.Lb:|b _JIT_CONTINUE|.La:|b _JIT_JUMP_TARGET";
    let helper = "callq helper|jmp _JIT_CONTINUE|.size _JIT_ENTRY, .-_JIT_ENTRY|helper:|retq";
    let rigid = "jne .+3|nop|jmp _JIT_CONTINUE";
    let pool = "ldr x0, .Lpool|b _JIT_CONTINUE|.p2align 3|.Lpool:|.xword 77";
    let x86_targets = [X64, X64_APPLE, X64_WINDOWS, X86_WINDOWS].map(|triple| (triple, x86));
    let others = [(ARM, arm), (ARM_APPLE, arm), (ARM_WINDOWS, arm), (X64, helper), (X64, rigid), (ARM, pool)];
    for (triple, body) in x86_targets.into_iter().chain(others) {
        let input = stencil(triple, body);
        let jump = if triple.starts_with("aarch64") { "b" } else { "jmp" };
        let ending = format!(".L_JIT_CONTINUE:|{jump} _JIT_CONTINUE|");
        let kept = check_file(triple, &last_jump(options(triple)), &input, &[Has(&ending), Count(1, " _JIT_CONTINUE")]);
        let instructions = |text: &[u8]| {
            let mut lines = code(triple, text);
            lines.retain(|(line, _)| !line.starts_with('.') && !line.ends_with(':'));
            lines
        };
        let mut trimmed = instructions(&kept.text);
        assert_eq!(trimmed.pop().unwrap().0, spelled(triple, &format!("{jump} _JIT_CONTINUE")));
        assert_eq!(trimmed, instructions(&optimize(input.as_bytes(), &options(triple)).unwrap().text), "{body}");
    }
}

#[test]
fn a_size_counts_the_last_jump() {
    let input = stencil(X64, "callq helper|jmp _JIT_CONTINUE|.size _JIT_ENTRY, .-_JIT_ENTRY|helper:|retq");
    let wanted = "jmp _JIT_CONTINUE|.L_JIT_BLOCK_0:|.size _JIT_ENTRY, .L_JIT_BLOCK_0-_JIT_ENTRY";
    check_file(X64, &last_jump(options(X64)), input, &[Has(wanted)]);
}

const FAMILY: &str = "
.type op_a, @function|op_a:|incq %rdi|movabsq $result_a, %rax|jmpq *%rax|.size op_a, .-op_a
.type op_b, @function|op_b:|jmp result_b|.size op_b, .-op_b
.type op_c, @function|op_c:|retq|.size op_c, .-op_c|";

fn family() -> Options {
    let mut options = last_jump(with_entries(X64, "op_*"));
    options.names.continuation = "result_*".parse().unwrap();
    options
}

#[test]
fn each_stencil_keeps_its_own_continuation() {
    let wants = [Has("jmp result_a|.size op_a"), Has("jmp result_b|.size op_b"), Count(2, "jmp")];
    let input = spelled(X64, FAMILY);
    let output = String::from_utf8(check_file(X64, &family(), &input, &wants).text).unwrap();
    let wrong = output.replace("jmp\tresult_b", "jmp\tresult_a");
    let verdicts = verify(input.as_bytes(), wrong.as_bytes(), &family()).unwrap();
    assert!(matches!(verdicts[..], [(_, Verdict::Proved), (_, Verdict::Different(_)), (_, Verdict::Proved)]));
}

#[test]
fn a_last_jump_that_cannot_be_right_is_refused() {
    let keeping = last_jump(options(X64));
    assert_eq!(refusal(stencil(X64, "incq %rdi|.L_JIT_CONTINUE:"), &keeping), Problem::LastJumpGone);
    let inside = "je .La|.L_JIT_CONTINUE:|jmp _JIT_CONTINUE|.La:|retq";
    assert_eq!(refusal(stencil(X64, inside), &keeping), Problem::StrayLastJump);
    for options in [keeping, cfi(options(X64))] {
        let split = Options { layout: Layout::Split, ..options };
        assert_eq!(refusal(stencil(X64, "jmp _JIT_CONTINUE"), &split), Problem::KeptInSplit);
    }
}

/// The way to the continuation comes first, so the blocks change places.
const FRAMED: &str = ".cfi_startproc|pushq %rbx|.cfi_adjust_cfa_offset 8|.cfi_rel_offset %rbx, 0|callq host
testq %rax, %rax|js .Lfail|.cfi_remember_state|popq %rbx|.cfi_def_cfa_offset 8|.cfi_restore 3|jmp _JIT_CONTINUE
.Lfail:|.cfi_restore_state|callq report|popq %rbx|.cfi_def_cfa 7, 8|jmp _JIT_ERROR_TARGET|.cfi_endproc";

#[test]
fn each_block_takes_its_frame_along() {
    let wanted = "callq report|popq %rbx|.cfi_def_cfa_offset 8|jmp _JIT_ERROR_TARGET|.cfi_def_cfa_offset 16";
    let ending = "popq %rbx|.cfi_def_cfa_offset 8|.cfi_restore %rbx|.L_JIT_CONTINUE:|jmp _JIT_CONTINUE|.cfi_endproc";
    let wants =
        [Has(".cfi_startproc|pushq %rbx|.cfi_def_cfa_offset 16|.cfi_offset %rbx, -16"), Has(wanted), Has(ending)];
    check_file(X64, &last_jump(cfi(options(X64))), stencil(X64, FRAMED), &wants);
    check_file(X64, &cfi(options(X64)), stencil(X64, FRAMED), &wants[..2]);
}

#[test]
fn a_procedure_ends_with_its_stencil() {
    let stencil = |name, body| {
        format!(".type {name}, @function|{name}:|.cfi_startproc|{body}|.cfi_endproc|.size {name}, .-{name}|")
    };
    let input = [
        stencil("op_a", "pushq %rax|.cfi_def_cfa_offset 16|jmp _JIT_CONTINUE"),
        stencil("op_b", ""),
        stencil("op_c", "retq"),
    ];
    let wants = [Order(&["pushq", ".cfi_endproc", "op_b:", "op_c:|.cfi_startproc|retq|.cfi_endproc"])];
    check_file(X64, &cfi(with_entries(X64, "op_*")), spelled(X64, &input.concat()), &wants);
}

#[test]
fn a_contract_leaves_the_frame_alone() {
    let contract = Some(Contract { live_out: vec!["r12".to_owned()], ..Contract::default() });
    let body = ".cfi_startproc|pushq %rax|.cfi_def_cfa_offset 16|movl $1, %ecx|incq %r12|popq %rax
.cfi_def_cfa_offset 8|jmp _JIT_CONTINUE|.cfi_endproc";
    let options = Options { contract, ..options(X64) };
    check_file(X64, &options, stencil(X64, body), &[Lacks("%ecx")]);
    check_file(X64, &cfi(options), stencil(X64, body), &[Has("pushq %rax|.cfi_def_cfa_offset 16|movl $1, %ecx")]);
}

#[test]
fn what_cannot_be_kept_is_refused() {
    let framed = |directive| format!(".cfi_startproc|{directive}|jmp _JIT_CONTINUE|.cfi_endproc");
    for (triple, body, why) in [
        (X64, framed(".cfi_lsda 27, table"), Unkeepable::Handlers),
        (X64, framed(".cfi_escape 0x0e, 16"), Unkeepable::Directive),
        (X64, framed(".cfi_escape 0x0f, 2, 0x77, 8, 0x0a"), Unkeepable::Directive),
        (X64, framed(".cfi_def_cfa_offset 8+8"), Unkeepable::Directive),
        (X64, framed(".cfi_restore_state"), Unkeepable::Directive),
        (X64, ".cfi_def_cfa_offset 8|jmp _JIT_CONTINUE".to_owned(), Unkeepable::Directive),
        (X64, "jmp _JIT_CONTINUE|.section .eh_frame,\"a\",@progbits|.long 0".to_owned(), Unkeepable::RawTables),
        (X64_WINDOWS, ".seh_proc _JIT_ENTRY|jmp _JIT_CONTINUE|.seh_endproc".to_owned(), Unkeepable::Windows),
    ] {
        assert_eq!(refusal(stencil(triple, &body), &cfi(options(triple))), Problem::CannotKeepCfi(why), "{body}");
    }
}
