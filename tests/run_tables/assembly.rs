//! Shapes that our header and flags do not make: ready assembly, and other code models.

use std::fs;

use testkit::target::{Arch, TRIPLES};

use super::programs::{self, case, shorter};
use super::{HERE, check_build};

/// Odd values go to a block in another section. From there 1 exits, 3 continues, and the rest come back.
/// In `wide`, a hole with an addend is data. `leave` jumps to its exit, but for 1, which continues from the cold code.
const X86: &str = "
    .text
    .globl $ENTRY_split
$ENTRY_split:
    testb $1, ARG8
    jnz LOCALrare
LOCALback:
    addq $10, ARG
LOCAL_JIT_CONTINUE_0:
    COLD
LOCALrare:
    cmpq $1, ARG
    je $JUMP_TARGET
    cmpq $3, ARG
    je LOCAL_JIT_CONTINUE_0
    addq LOCALhundred+8(%rip), ARG
    jmp LOCALback
    .text
    .globl $ENTRY_wide
$ENTRY_wide:
    movq LOCALslot(%rip), ARG
    cmpb $100, LOCALhundred+8(%rip)
    jne $JUMP_TARGET
    leaq $CONTINUE(%rip), %rax
    pushq %rax
    ret
LOCAL_JIT_CONTINUE_1:
    .globl $ENTRY_leave
$ENTRY_leave:
    cmpq $1, ARG
    je LOCALone
    jmp $JUMP_TARGET
LOCAL_JIT_CONTINUE_2:
    COLD
LOCALone:
    addq $100, ARG
    jmp LOCAL_JIT_CONTINUE_2
    CONSTANTS
    .p2align 3
LOCALhundred:
    .quad 0, 100
    .p2align 3
LOCALslot:
    .quad $OPERAND+5
";

const AARCH64: &str = "
    .text
    .globl $ENTRY_split
$ENTRY_split:
    tst x0, #1
PREFIXCUSTOM_AARCH64_BRANCH19_JIT_RELOCATION_LOCALrare_JIT_RELOCATION_1:
    b.ne 0
LOCALback:
    add x0, x0, #10
LOCAL_JIT_CONTINUE_0:
    COLD
LOCALrare:
    cmp x0, #1
PREFIXCUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_2:
    b.eq 0
    cmp x0, #3
    b.ne LOCALmore
    b $CONTINUE
LOCALmore:
    ldr x9, =0x7700000064
    add x0, x0, w9, uxtw
    cmp x0, #0
PREFIXCUSTOM_AARCH64_BRANCH19_JIT_RELOCATION_LOCALback_JIT_RELOCATION_3:
    b.ne 0
    brk #1
    .text
    .globl $ENTRY_wide
$ENTRY_wide:
    LOAD_SLOT
PREFIXCUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_4:
    cbz x0, 0
LOCAL_JIT_CONTINUE_1:
    .p2align 3
LOCALslot:
    .quad $OPERAND+5
    .globl $ENTRY_leave
$ENTRY_leave:
    cmp x0, #1
PREFIXCUSTOM_AARCH64_BRANCH19_JIT_RELOCATION_LOCALone_JIT_RELOCATION_5:
    b.eq 0
    b $JUMP_TARGET
LOCAL_JIT_CONTINUE_2:
    COLD
LOCALone:
    add x0, x0, #100
    b LOCAL_JIT_CONTINUE_2
";

fn spell(template: &str, triple: &str) -> String {
    let pick = |elf, mach_o, coff| {
        if triple.contains("darwin") {
            mach_o
        } else if triple.contains("windows") {
            coff
        } else {
            elf
        }
    };
    let mut text = template.to_owned();
    for symbol in ["ENTRY", "CONTINUE", "JUMP_TARGET", "OPERAND"] {
        text = text.replace(&format!("${symbol}"), &format!("PREFIX_JIT_{symbol}"));
    }
    let by_page = "adrp x0, LOCALslot@PAGE\n ldr x0, [x0, LOCALslot@PAGEOFF]";
    [
        ("LOAD_SLOT", pick("ldr x0, LOCALslot", by_page, "adr x0, LOCALslot\n ldr x0, [x0]")),
        (
            "COLD",
            pick(
                ".section .text.cold,\"ax\",@progbits",
                ".section __TEXT,__text_cold,regular,pure_instructions",
                ".section .text$cold,\"xr\"",
            ),
        ),
        ("CONSTANTS", pick(".section .rodata", ".section __TEXT,__const", ".section .rdata,\"dr\"")),
        ("ARG8", pick("%dil", "%dil", "%cl")),
        (" ARG\n", pick(" %rdi\n", " %rdi\n", " %rcx\n")),
        ("LOCAL", pick(".L", "L", ".L")),
        ("PREFIX", pick("", "_", "")),
    ]
    .iter()
    .fold(text, |text, (from, to)| text.replace(from, to))
}

#[test]
fn cold_sections_pools_and_holes_in_data() {
    let mut cases =
        vec![case("wide u64=-2 @1; 1:", 3), case("wide u64=7 @1; 140000 * add i32=1; 1:; split @2; 2:", 140_022)];
    for (x, result) in [(0, 1010), (1, 1), (3, 1003), (5, 1115)] {
        cases.push(case(&format!("add i32={x}; split @1; add i32=1000; 1:"), result));
        cases.push(case(&format!("add i32={x}; split @1; add i32=1000; 140000 * add i32=0; 1:"), result));
    }
    for (x, result) in [(1, 111), (2, 12)] {
        let leave = |label| format!("add i32={x}; leave @1; {label} 1:; add i32=10");
        cases.extend([case(&leave("3:;"), result), shorter(&leave(""), result)]);
    }
    for triple in TRIPLES.into_iter().filter(|triple| Arch::of(triple) != Arch::I686) {
        check_build(triple, "clang-22", &cases, |build, folder| {
            let (path, template) =
                (folder.join("shapes.s"), if Arch::of(triple) == Arch::AArch64 { AARCH64 } else { X86 });
            fs::write(&path, spell(template, triple)).unwrap();
            build.optimized_file(path).file(format!("{HERE}/stencils.c")).define("STENCIL_C_CONVENTION", None);
        });
    }
}

#[test]
fn other_code_models_and_debug_information() {
    for (arch, compiler, flags) in [
        (Arch::X86_64, "clang-22", "-fno-pic -mcmodel=large -ffunction-sections -fdata-sections -g -funwind-tables"),
        (Arch::X86_64, "gcc", "-O3 -fno-plt -g -freorder-blocks-and-partition -fipa-icf -fasynchronous-unwind-tables"),
        (Arch::AArch64, "clang-22", "-fno-pic -mcmodel=large -Os -g"),
        (Arch::AArch64, "aarch64-linux-gnu-gcc", "-fno-pic -fno-pie -mcmodel=large -fsection-anchors -g"),
        (Arch::AArch64, "aarch64-linux-gnu-gcc", "-mcmodel=tiny"),
    ] {
        let mut cases = programs::with_data();
        cases.push(case("add i32=4; host_word; mix u8=1", 913));
        check_build(arch.linux(), compiler, &cases, |build, _| {
            flags.split(' ').fold(build, |build, flag| build.flag(flag)).file(format!("{HERE}/stencils.c"));
        });
    }
}
