//! The lines that generated stencils are made of. `|` stands for a line's end.

/// One architecture's lines. They share a few registers, so that one often feeds another.
pub struct Dialect {
    pub triple: &'static str,
    pub live_out: &'static str,
    pub work: &'static [&'static str],
    /// What opens a frame, and what closes it.
    pub frame: [&'static str; 2],
    /// Work that needs the frame.
    pub spills: &'static [&'static str],
    /// Each lacks its label, as does `jump`.
    pub branches: &'static [&'static str],
    pub jump: &'static str,
    pub switch: &'static str,
    /// A trap follows a call of its own: the odds take a callee ahead of a trap for one that never returns.
    pub exits: &'static [&'static str],
}

pub const X86_64: Dialect = Dialect {
    triple: "x86_64-unknown-linux-gnu",
    live_out: "r12,r13,r14,rax",
    work: &[
        "incq %r14",
        "addq %r13, %r14",
        "addq $8, %r12",
        "movq (%r12), %rax",
        "movq %rax, 8(%r12)",
        "movq %r14, %rax",
        "movq %rax, %r13",
        "xorl %eax, %eax",
        "movl $3, %r13d",
        "callq host",
        "cmpq %rax, %r14",
        "leaq 8(%r12), %rcx|movq %r13, (%rcx)",
        "movabsq $_JIT_OPARG, %rax|movzwl %ax, %eax",
        "movabsq $_JIT_OPERAND0, %rdx|addq %rdx, %r14",
        "movq (%r12,%rax,8), %r13",
    ],
    frame: ["subq $24, %rsp|movq %r12, 8(%rsp)", "addq $24, %rsp"],
    spills: &["movq %r14, 8(%rsp)", "movq 8(%rsp), %r13"],
    branches: &["cmpq $3, %r14|je", "testq %rax, %rax|js", "cmpq %r13, %r14|jb", "testl %eax, %eax|jne"],
    jump: "jmp",
    switch: "jmpq *.Ltable(,%r14,8)",
    exits: &["jmp _JIT_CONTINUE", "jmp _JIT_JUMP_TARGET", "jmp _JIT_ERROR_TARGET", "retq", "callq abort|ud2"],
};

pub const AARCH64: Dialect = Dialect {
    triple: "aarch64-unknown-linux-gnu",
    live_out: "x0,x1,x2,x3,x5",
    work: &[
        "add x2, x2, #1",
        "add x2, x2, x3",
        "add x1, x1, #8",
        "ldr x0, [x1]",
        "str x0, [x1, #8]",
        "mov x0, x2",
        "mov x3, x0",
        "mov x0, #0",
        "mov x3, #3",
        "bl host",
        "cmp x0, x2",
        "add x9, x1, #8|str x3, [x9]",
        "adrp x0, :got:_JIT_OPARG|ldr x0, [x0, :got_lo12:_JIT_OPARG]|and x0, x0, #0xffff",
        "adrp x8, :got:_JIT_OPARG_16|ldr x8, [x8, :got_lo12:_JIT_OPARG_16]",
        "ldr x3, [x1, x0, lsl #3]",
    ],
    frame: ["sub sp, sp, #16|str x1, [sp, #8]", "add sp, sp, #16"],
    spills: &["str x2, [sp, #8]", "ldr x3, [sp, #8]"],
    branches: &["cmp x2, #3|b.eq", "cbz x0,", "tbnz x3, #1,", "cmp x2, x3|b.lo"],
    jump: "b",
    switch: "ldr x9, [x5, x2, lsl #3]|br x9",
    exits: &["b _JIT_CONTINUE", "b _JIT_JUMP_TARGET", "b _JIT_ERROR_TARGET", "ret", "bl abort|brk #1"],
};
