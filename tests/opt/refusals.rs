//! Bad input is refused, at its line.

use stencilopt::{Problem, optimize};

use crate::check::*;
use stencilopt::Options;

/// The last line of `body` is at fault.
#[track_caller]
fn refused(triple: &str, body: &str, problem: Problem) {
    let text = stencil(triple, body);
    let Err(error) = optimize(text.as_bytes(), &options(triple)) else { panic!("{triple} accepts {body}") };
    assert_eq!((error.problem(), error.line()), (&problem, Some(text.lines().count())), "{body}");
}

#[test]
fn a_call_to_the_continuation_or_an_exit_in_any_form() {
    let calls = [
        (X64, "call GOAL"),
        (X64, "callq GOAL@PLT"),
        (X64, "callq *GOAL@GOTPCREL(%rip)"),
        (X64, "movabsq $GOAL, %rax|callq *%rax"),
        (X64, "movq GOAL@GOTPCREL(%rip), %rbx|testq %rdi, %rdi|je .La|incq %rdi|.La:|callq *%rbx"),
        (X64, "movabsq $GOAL, %rbx|callq f|callq *%rbx"),
        (X64, ".set other, GOAL|call other"),
        (X64_APPLE, "callq GOAL"),
        (X64_WINDOWS, "callq *__imp_GOAL(%rip)"),
        (X86, "call *GOAL@GOT(%ebx)"),
        (X86_WINDOWS, "calll GOAL"),
        (ARM, "bl GOAL"),
        (ARM, "adrp x1, :got:GOAL|ldr x1, [x1, :got_lo12:GOAL]|blr x1"),
        (ARM_APPLE, "adrp x1, GOAL@GOTPAGE|ldr x1, [x1, GOAL@GOTPAGEOFF]|blr x1"),
        (ARM_WINDOWS, "adrp x1, __imp_GOAL|ldr x1, [x1, :lo12:__imp_GOAL]|blr x1"),
    ];
    for (triple, call) in calls {
        for goal in ["_JIT_CONTINUE", "_JIT_ERROR_TARGET"] {
            refused(triple, &call.replace("GOAL", goal), Problem::CalledExit(goal.to_owned()));
        }
    }
}

#[test]
fn what_is_not_plain_assembly() {
    for line in [".macro twice", ".rept 3", ".irp r, a, b", ".if 1", ".ifdef x", ".include \"x.s\"", "#include <x.h>"] {
        refused(X64, &format!("retq|{line}"), Problem::Macro);
    }
    for line in
        [".intel_syntax noprefix", "mov rax, qword ptr [rdi + 8]", "mov eax, 1", "add rsp, 8", "inc DWORD PTR [rdi]"]
    {
        refused(X64, &format!("retq|{line}"), Problem::IntelSyntax);
    }
    refused(X64, ".ascii \"abc", Problem::Unterminated);
    refused(ARM, "ret /* abc", Problem::Unterminated);
    refused(X64, "<html>", Problem::NotAssembly);
    refused(X64, "retq|\0", Problem::NotText);
}

#[test]
fn labels_that_are_missing_or_twice_there() {
    refused(X64, "jmp .Lnowhere", Problem::UndefinedLabel(".Lnowhere".to_owned()));
    refused(ARM_APPLE, "cbz x0, .Lnowhere", Problem::UndefinedLabel("Lnowhere".to_owned()));
    refused(X64, "1: jmp 1f", Problem::UndefinedLabel("1f".to_owned()));
    refused(X64, "retq|.data|.quad .Lgone", Problem::UndefinedLabel(".Lgone".to_owned()));
    refused(X64, ".La:|retq|.La:", Problem::DuplicateLabel(".La".to_owned()));
}

#[test]
fn what_is_beyond_a_limit() {
    let nested = format!("movq ${}1{}, %rax", "(".repeat(100_000), ")".repeat(100_000));
    refused(X64, &nested, Problem::TooLarge { what: "this expression's nesting", limit: 64 });
    let limit = 1 << 24;
    let long = format!("# {}", "x".repeat(limit));
    refused(X64, &long, Problem::TooLarge { what: "this line's length in bytes", limit });
}

#[test]
fn a_binary_file_is_called_one() {
    for bytes in [&b"\x7fELF\x02\x01\x01\0\0\0"[..], b"\xff\xfe.\0t\0", b"!<arch>\n/               0  \n\0\0\0\x01"] {
        assert_eq!(optimize(bytes, &Default::default()).unwrap_err().problem(), &Problem::NotText);
    }
}

#[test]
fn a_jump_from_outside_all_functions() {
    refused(X64, "ret|.size _JIT_ENTRY, .-_JIT_ENTRY|jmp _JIT_CONTINUE", Problem::OutsideFunction);
    refused(ARM, "nop|.La:|ret|.section .rodata|b .La", Problem::OutsideFunction);
}

#[test]
fn an_assignment_to_a_number() {
    refused(X64, "ret|1 = 0", Problem::NotAssembly);
}

#[test]
fn exception_handlers() {
    refused(X64, ".cfi_startproc|callq f|retq|.cfi_lsda 27, table", Problem::Handlers);
    refused(
        X64_WINDOWS,
        ".seh_proc _JIT_ENTRY|callq f|retq|.seh_handler __C_specific_handler, @except",
        Problem::Handlers,
    );
}

#[cfg(feature = "toolchain-tests")]
#[test]
fn other_architectures_with_or_without_a_target() {
    let source = "long _JIT_CONTINUE(long *), _JIT_JUMP_TARGET(long *);
        long _JIT_ENTRY(long *r) { if (r[0] != r[1]) return _JIT_JUMP_TARGET(r); r[2] = r[3]; return _JIT_CONTINUE(r); }";
    for arch in "riscv32 riscv64 loongarch64 s390x powerpc64le armv7 thumbv7 mips64el sparcv9".split(' ') {
        let mut clang = std::process::Command::new("clang-22");
        clang.arg(format!("--target={arch}-linux-gnu")).args("-O2 -S -xc - -o -".split(' '));
        let text = testkit::tool::run(&mut clang, source.as_bytes()).unwrap();
        for options in [Default::default(), options(X64), options(X86), options(ARM)] {
            assert!(optimize(&text, &options).is_err(), "{arch} is taken for {:?}", options.target);
        }
    }
}

#[test]
fn optimize_refuses_the_options_that_it_would_ignore() {
    let signatures = vec!["f: void()".parse().unwrap()];
    for (name, options) in [
        ("plain_memory", Options { plain_memory: true, ..options(X64) }),
        ("c_callees", Options { c_callees: true, ..options(X64) }),
        ("signatures", Options { signatures, ..options(X64) }),
    ] {
        let error = optimize(stencil(X64, "jmp _JIT_CONTINUE").as_bytes(), &options).unwrap_err();
        assert_eq!(error.problem(), &Problem::NotForOptimize(name));
    }
}
