//! Inputs of any size, each of which grows in one way. `tests/opt/limits.rs` runs them too.

/// The options that every shape is read with. In parentheses, an alternative that matches nothing gets no warning.
pub const NAMES: [&str; 2] = ["--entry", "(_JIT_ENTRY|op*)"];

pub struct Shape {
    pub name: &'static str,
    pub triple: &'static str,
    /// The registers of a contract that it keeps to.
    pub live_out: &'static str,
    /// The smaller of the two sizes that are measured.
    pub size: usize,
    /// The text with about that many blocks, stencils or whatever else grows.
    pub text: fn(usize) -> String,
}

const fn x64(name: &'static str, size: usize, text: fn(usize) -> String) -> Shape {
    Shape { name, triple: "x86_64-unknown-linux-gnu", live_out: "r12,r13,r14", size, text }
}

const fn arm(name: &'static str, size: usize, text: fn(usize) -> String) -> Shape {
    Shape { name, triple: "aarch64-unknown-linux-gnu", live_out: "x20,x21,x22", size, text }
}

/// `count` lines, in which `<i>` counts from 0, `<i+1>` from 1, `<8i>` in eights, and `<-i>` down to 0.
fn each(count: usize, line: &str) -> String {
    let numbered = |i: usize| {
        let numbers = [("<i>", i), ("<i+1>", i + 1), ("<8i>", 8 * i), ("<-i>", count - 1 - i)];
        numbers.iter().fold(format!("{line}\n"), |line, (name, number)| line.replace(name, &number.to_string()))
    };
    (0..count).map(numbered).collect()
}

fn function(name: &str, body: &str) -> String {
    format!(".text\n.globl {name}\n.type {name}, %function\n{name}:\n{body}\n.size {name}, .-{name}\n")
}

fn stencil(body: &str) -> String {
    function("_JIT_ENTRY", &format!("{body}jmp _JIT_CONTINUE"))
}

fn arm_stencil(body: &str) -> String {
    function("_JIT_ENTRY", &format!("{body}b _JIT_CONTINUE"))
}

pub const SHAPES: &[Shape] = &[
    x64("guards", 4000, |n| stencil(&each(n, "cmpq $<i>, (%r12); je _JIT_JUMP_TARGET"))),
    x64("diamonds", 4000, |n| {
        stencil(&each(n / 3, "cmpq $<i>, %r14; jb .La<i>; addq (%r12), %r14; jmp .Lb<i>; .La<i>: incq %r13; .Lb<i>:"))
    }),
    x64("nested loops", 4000, |n| {
        stencil(&(each(n / 2, ".La<i>: addq $<i>, %r14") + &each(n / 2, "decq (%r12); jne .La<-i>")))
    }),
    x64("jump chain", 4000, |n| stencil(&format!("jmp .La{n}\n{}.La0:\n", each(n, ".La<i+1>: jmp .La<i>")))),
    x64("switch", 4000, |n| {
        let cases = each(n, ".La<i>: addq $<i>, %r14; jmp .Lend");
        stencil(&format!("jmpq *.Ltable(,%r13,8)\n{cases}.Lend:\n"))
            + ".section .rodata\n.Ltable:\n"
            + &each(n, ".quad .La<i>")
    }),
    x64("stencils", 1000, |n| {
        let body = "cmpq $<i>, %r14; jb 1f; jmp _JIT_JUMP_TARGET; 1: callq host; jmp _JIT_CONTINUE";
        each(n, &function("op<i>", body))
    }),
    arm("AArch64 guards", 4000, |n| {
        arm_stencil(&each(n / 2, "ldr x8, [x20]; tbz x8, 3, .Lout; cbz x8, 1f; str x8, [x21]; 1:"))
            .replace(".size", ".Lout: b _JIT_JUMP_TARGET\n.size")
    }),
    x64("spills", 4000, |n| {
        let spills = each(n / 2, "movq %r14, <8i>(%rsp); decq %r13; je .La<i>; addq <8i>(%rsp), %r14; .La<i>:");
        stencil(&format!("subq ${0}, %rsp\n{spills}addq ${0}, %rsp\n", 4 * n))
    }),
    x64("one block", 4000, |n| {
        stencil(&each(n / 4, "movq <8i>(%r12), %rax; addq %rax, %r14; addq $8, %r13; movq %r14, (%r13)"))
    }),
    x64("raw bytes", 4000, |n| stencil(&each(n, ".byte 0x90"))),
    x64("rare work", 4000, |n| {
        stencil(&format!(
            "movq %r13, %rax\n{}testq %r14, %r14; jne 1f; movq %rax, (%r12); jmp _JIT_JUMP_TARGET; 1:\n",
            each(n, "imulq %r14, %rax")
        ))
    }),
    x64("shared exit", 4000, |n| {
        stencil(&format!(
            "{}jmp 1f; .Lout: movq %rax, (%r12); jmp _JIT_JUMP_TARGET; 1:\n",
            each(n, "leaq <i>(%r13), %rax; cmpq $<i>, %r14; je .Lout")
        ))
    }),
    x64("holes", 4000, |n| {
        stencil(&each(n / 2, "movl $_JIT_OPERAND<i>, %eax; cmpq %rax, (%r12); je _JIT_JUMP_TARGET"))
    }),
    x64("slow paths", 4000, |n| {
        stencil(&format!(
            "pushq %rbx\n{}popq %rbx\n",
            each(n / 2, "decq (%r12); jne .La<i>; movq %r14, %rbx; callq host; movq %rbx, %r14; .La<i>:")
        ))
    }),
    x64("ladder", 4000, |n| {
        let rungs = each(n / 2, "movq <8i>(%r12), %rax; cmpq %rax, %r14; je .La<i>");
        stencil(&format!("{rungs}{}", each(n / 2, ".La<i>: addq %rax, %r13")))
    }),
    x64("crossed loops", 4000, |n| {
        stencil(&format!("{}.La{}:\n", each(n / 2, ".La<i>: decq (%r12); je .La<-i>; incq %r14; js .La<i+1>"), n / 2))
    }),
    x64("backward loops", 4000, |n| stencil(&format!(".La0:\n{}", each(n, ".La<i+1>: addq (%r12), %r14; js .La<i>")))),
    x64("nested ifs", 4000, |n| {
        stencil(
            &(each(n / 2, "leaq <i>(%r14), %rax; cmpq %rax, (%r12); je .La<i>")
                + &each(n / 2, "addq %rax, %r13; .La<-i>:")),
        )
    }),
    x64("threaded code", 4000, |n| {
        let cases = each(n, ".La<i>: addq $<i>, %r14; movq (%r12), %r13; jmpq *.Ltable(,%r13,8)");
        stencil(&format!("jmpq *.Ltable(,%r13,8)\n{cases}.Lend:\n"))
            + ".section .rodata\n.Ltable: .quad .Lend\n"
            + &each(n, ".quad .La<i>")
    }),
    x64("labels at one place", 4000, |n| {
        stencil(
            &(each(n / 2, "cmpq $<i>, (%r12); je .La<i>") + "incq %r14\n" + &each(n / 2, ".La<i>:") + "decq %r13\n"),
        )
    }),
    x64("cases at one place", 4000, |n| {
        stencil(&format!("jmpq *.Ltable(,%r13,8)\n{}incq %r14\n", each(n, ".La<i>:")))
            + ".section .rodata\n.Ltable:\n"
            + &each(n, ".quad .La<i>")
    }),
    x64("data at one place", 4000, |n| {
        stencil(&each(n, "addq .Ld<i>(%rip), %r14")) + ".section .rodata\n" + &each(n, ".Ld<i>:") + ".quad 1\n"
    }),
    x64("anchors", 4000, |n| {
        stencil(&each(n, "addq .LANCHOR<i>(%rip), %r14"))
            + ".section .rodata\n"
            + &each(n, ".set .LANCHOR<i>, . + 0\n.Ld<i>: .quad <i>")
    }),
    x64("reassigned symbols", 4000, |n| each(n, ".set v<i>, 1; .set v<i>, 2") + &stencil(&each(n, "addq $v<i>, %r14"))),
    x64("helpers that leave", 1000, |n| {
        stencil(&each(n, "cmpq $<i>, %r14; je helper<i>"))
            + &each(n, &function("helper<i>", "incq %r13; jmp _JIT_CONTINUE"))
    }),
    x64("calling helpers", 1000, |n| {
        stencil("callq helper0\n") + &each(n, &function("helper<i>", "incq %r13; jmp helper<i+1>"))
    }),
    x64("shared helper", 1000, |n| {
        each(n, &function("op<i>", "callq helper; jmp _JIT_CONTINUE")) + &function("helper", "incq %r13; retq")
    }),
    x64("sections", 1000, |n| {
        let body = "addq .Lc<i>(%rip), %r14; jmp _JIT_CONTINUE";
        let code = function("op<i>", body).replace(".text", ".section .text.op<i>,\"ax\",@progbits");
        each(n, &format!("{code}.section .rodata.c<i>,\"a\",@progbits\n.Lc<i>: .quad <i>"))
    }),
];
