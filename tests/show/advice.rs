//! Each piece of advice, and the nearest stencil that must not get it.

use crate::*;

/// What is found on a topic, each after its line.
#[track_caller]
fn found(topic: &str, code: &str, options: &[&str]) -> Vec<String> {
    let stencil = model(code, options);
    let on_topic = list(&stencil["advice"]).iter().filter(|advice| advice["topic"] == topic);
    on_topic.map(|advice| format!("{}: {}", advice["line"], text(&advice["finding"]))).collect()
}

const NONE: [&str; 0] = [];

#[test]
fn a_frame_on_the_hot_path() {
    let always = "pushq %rax|callq f|popq %rax|jmp _JIT_CONTINUE";
    assert_eq!(found("frame", always, &[X64]), ["3: The hot path sets up a frame, for the call on line 4."]);
    let early = "subq $8, %rsp|decq (%r12)|jne 1f|callq f|1: addq $8, %rsp|jmp _JIT_CONTINUE";
    assert_eq!(
        found("frame", early, &[X64]),
        ["3: The hot path sets up a frame, though it makes no call; a rare path does, on line 6."]
    );
    let arm = "sub sp, sp, #16|str x0, [sp]|add sp, sp, #16|b _JIT_CONTINUE";
    assert_eq!(found("frame", arm, &[ARM]), ["3: The hot path sets up a frame, for locals or saved registers."]);

    let late = "decq (%r12)|jne 1f|pushq %rax|callq f|popq %rax|1: jmp _JIT_CONTINUE";
    assert_eq!(found("frame", late, &[X64]), NONE);
    assert_eq!(found("frame", early, &[X64, "--live-out=r12"]), NONE, "the optimizer moves it");
}

#[test]
fn a_hole_that_could_be_narrower() {
    let x64 = |uses: &str| found("wide-hole", &format!("movabsq $_JIT_N, %rax|{uses}|jmp _JIT_CONTINUE"), &[X64]);
    let arm = |uses: &str| {
        found(
            "wide-hole",
            &format!("adrp x8, :got:_JIT_N|ldr x8, [x8, :got_lo12:_JIT_N]|{uses}|b _JIT_CONTINUE"),
            &[ARM],
        )
    };
    let only =
        |line, bits| [format!("{line}: The hole _JIT_N is loaded as 64 bits, but only its low {bits} are used.")];
    assert_eq!(x64("cmpl %eax, (%r12)"), only(3, 32));
    assert_eq!(x64("movzwl %ax, %eax|addq %rax, %r12"), only(3, 16));
    assert_eq!(x64("andq $255, %rax|addq %rax, %r12"), only(3, 16));
    assert_eq!(x64("testq %r12, %r12|je 1f|movw %ax, (%r12)|1: movl %eax, (%r13)"), only(3, 32));
    assert_eq!(arm("and x9, x8, #0xffff|str x9, [x20]"), only(4, 16));
    assert_eq!(arm("strh w8, [x20]"), only(4, 16));
    assert_eq!(arm("ldr x9, [x20, w8, uxtw #3]"), only(4, 32));

    assert_eq!(x64("movl %eax, (%r12)|movl (%rax), %ecx"), NONE);
    assert_eq!(x64("movw %ax, (%r12)|movb $1, %al|movq %rax, (%r13)"), NONE);
    assert_eq!(x64("andq $-8, %rax|movq %rax, (%r13)"), NONE);
    assert_eq!(x64("movl %eax, (%r12)|testq %r12, %r12|je 1f|movq %rax, (%r13)|1:"), NONE);
    assert_eq!(x64("movl %eax, (%r12)|movabsq $_JIT_N, %rcx|movq %rcx, (%r13)"), NONE);
    assert_eq!(x64("incq %r12"), NONE, "it is for the next stencil");
    assert_eq!(arm("strh w9, [x8]"), NONE);
    let other = |code, options: &[&str]| found("wide-hole", code, &[&[X64], options].concat());
    assert_eq!(other("movabsq $_JIT_N_32, %rax|movl %eax, (%r12)|jmp _JIT_CONTINUE", &[]), NONE);
    assert_eq!(
        other("movabsq $_JIT_N, %rdi|movl %edi, (%r12)|pushq %rax|callq f|popq %rax|jmp _JIT_CONTINUE", &[]),
        NONE
    );
    assert_eq!(other("movabsq $_JIT_N, %r13|movl %r13d, (%r12)|jmp _JIT_CONTINUE", &["--live-out=r12,r13"]), NONE);
}

#[test]
fn a_register_spilled_around_every_call() {
    let spills =
        |middle: &str| found("spill", &format!("subq $24, %rsp|{middle}|addq $24, %rsp|jmp _JIT_CONTINUE"), &[X64]);
    let around = "movq %rsi, 8(%rsp)|callq f|movq 8(%rsp), %rsi";
    assert_eq!(spills(&format!("{around}|{around}")), ["5: rsi is spilled and reloaded around each of its 2 calls."]);
    let arm =
        "stp x0, x30, [sp, #-32]!|str d1, [sp, #16]|bl f|ldr d1, [sp, #16]|ldp x0, x30, [sp], #32|b _JIT_CONTINUE";
    assert_eq!(found("spill", arm, &[ARM]), ["5: x0, v1 are spilled and reloaded around its one call."]);

    assert_eq!(spills(&format!("{around}|callq g")), NONE);
    assert_eq!(spills(&around.replace("callq", "leaq 8(%rsp), %rdi|callq")), NONE, "it is a variable");
    assert_eq!(spills("movq %rsi, 8(%rsp)|callq f|movq 16(%rsp), %rsi"), NONE);
    assert_eq!(spills("movq %rsi, (%rsp)|callq f"), NONE, "it is an argument");
    assert_eq!(found("spill", "pushq %rax|callq f|popq %rax|jmp _JIT_CONTINUE", &[X64]), NONE, "it aligns the stack");
}

#[test]
fn an_opaque_instruction() {
    let [one] = &found("opaque", "incq %r12|rdtscp|jmp _JIT_CONTINUE", &[X64])[..] else { panic!() };
    assert!(one.starts_with("4: `rdtscp` is opaque"), "{one}");
    let [two] = &found("opaque", ".byte 0x90|cpuid|jmp _JIT_CONTINUE", &[X64])[..] else { panic!() };
    assert!(two.starts_with("3: `.byte 0x90` and 1 more are opaque"), "{two}");
    let [asm] = &found("opaque", "#APP|incq %r12|#NO_APP|jmp _JIT_CONTINUE", &[X64])[..] else { panic!() };
    assert!(asm.starts_with("4: `incq %r12` is opaque"), "{asm}");
    assert_eq!(found("opaque", GUARD, &[X64]), NONE);
}

#[test]
fn a_stencil_that_is_kept_as_it_is() {
    let code = "je .+4|incl %eax|jmp _JIT_CONTINUE";
    assert_eq!(found("kept", code, &[X64]).len(), 1);
    let listing = show(code, &[X64]);
    assert_eq!(listing.matches("je      .+4").count(), 2, "{listing}");
    assert_eq!(found("kept", GUARD, &[X64]), NONE);
}
