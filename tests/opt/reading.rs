//! The spellings and shapes of assembly that compilers and people write.

use crate::check::Want::*;
use crate::check::*;

stencils! {
    separators: [X64, X64_APPLE, X86_WINDOWS], "incl %eax; je _JIT_CONTINUE; jmp _JIT_JUMP_TARGET # jmp x; ret", [Has("jne _JIT_JUMP_TARGET|.L_JIT_CONTINUE:")];
    arm_separators: [ARM, ARM_WINDOWS], "add x0, x0, #1; b _JIT_CONTINUE // b x; ret", [Has("add x0, x0, #1"), Lacks("b ")];
    apple_separators: [ARM_APPLE], "add x0, x0, #1 %% b _JIT_CONTINUE ; ret", [Has("add x0, x0, #1"), Lacks("b ")];
    strings_hide_comments: [X64], "leaq .Ls(%rip), %rax|cmpb $'#', %cl|jmp _JIT_CONTINUE|.data|.Ls: .asciz \"a;\\\" /* jmp .Lno\"",
        [Has(".Ls: .asciz \"a;\\\" /* jmp .Lno\""), Lacks("jmp _")];
    prefixes: [X64], "lock|incq (%rdi)|lock; decq (%rdi)|rep;movsb|rep stosq|jmp _JIT_CONTINUE", [Has("lock|incq (%rdi)|lock; decq (%rdi)|rep;movsb|rep stosq|.L")];
    thread_local_sequences: [X64], "data16|leaq x@TLSGD(%rip), %rdi|.value 0x6666|rex64|call __tls_get_addr@PLT|jmp _JIT_CONTINUE",
        [Has("data16|leaq x@TLSGD(%rip), %rdi|.value 0x6666|rex64|call __tls_get_addr@PLT|.L")];
    thread_local_descriptors: [ARM],
        "cbz x1, .La|b _JIT_JUMP_TARGET|.La:|adrp x0, :tlsdesc:v|ldr x1, [x0, :tlsdesc_lo12:v]|add x0, x0, :tlsdesc_lo12:v|.tlsdesccall v|blr x1|b _JIT_CONTINUE",
        [Has(".tlsdesccall v|blr x1|.L_JIT_CONTINUE:")];
    a_descriptor_goes_with_its_call: [ARM], "b _JIT_CONTINUE|.tlsdesccall v|blr x1|ret", [Lacks("tlsdesccall")];
    a_relocation_stays_in_its_place: [X64], "jmp .La|.Lb:|.reloc ., R_X86_64_NONE, v|incq %rax|jmp _JIT_CONTINUE|.La:|jmp .Lb",
        [Has(".reloc ., R_X86_64_NONE, v|incq %rax")];
    nothing_is_read_after_the_end: [X64], "jmp _JIT_CONTINUE|.end|notes <>", [Has(".L_JIT_CONTINUE:|.end|notes <>")];
    quoted_names: [X64, X64_APPLE], "callq \"a b;c\"|je \".Lx y\"|jmp \"_JIT_CONTINUE\"|\".Lx y\":|jmp _JIT_JUMP_TARGET", [Has("callq \"a b;c\"|je _JIT_JUMP_TARGET|.L")];
    mangled_names: [X86_WINDOWS], "calll \"?f@@YAXXZ\"|calll @g@8|calll _h@4|jmp _JIT_CONTINUE", [Has("calll @g@8|calll _h@4|.L")];
    names_match_whole: [X64], "callq _JIT_CONTINUE_2|callq my_JIT_JUMP_TARGET|jmp _JIT_CONTINUED", [Cold("jmp _JIT_CONTINUED")];
    aliases: [X64], ".set next, _JIT_CONTINUE|.Lto = .La|je .Lto|jmp next|.La:|jmp _JIT_JUMP_TARGET", [Lacks("jmp next")];
    numeric_labels: [X64, X64_APPLE, X86_WINDOWS], "1: decl %eax|js 1f|jne 1b|jmp 2f|1: jmp _JIT_ERROR_TARGET|2: jmp _JIT_CONTINUE",
        [Has("js _JIT_ERROR_TARGET|jne 1b"), Lacks("jmp")];
    numeric_labels_that_change_places: [ARM, ARM_APPLE], "cbz x0, 1f|str x0, [x1]|b _JIT_CONTINUE|1: sub x1, x1, #1|cbnz x1, 1b|cbz x2, 1f|ret|1: brk #1",
        [Has("str x0, [x1]|.L_JIT_CONTINUE:"), Cold("brk")];
    raw_bytes: [X64, X64_WINDOWS], ".byte 0x0f, 0x1f, 0x00|je .La|.byte 0x90|jmp _JIT_CONTINUE|.La:|jmp _JIT_JUMP_TARGET",
        [Has(".byte 0x0f, 0x1f, 0x00|je _JIT_JUMP_TARGET|.byte 0x90|.L_JIT_CONTINUE:")];
    a_raw_jump_after_other_bytes_keeps_the_layout: [X64], ".byte 0x90, 0xeb, 0x05|jmp _JIT_CONTINUE|incl %eax|jmp _JIT_JUMP_TARGET", [Has("incl %eax")];
    a_raw_jump_keeps_the_layout: [X64], ".byte 0xeb, 0x05|jmp _JIT_CONTINUE|incl %eax|jmp _JIT_JUMP_TARGET", [Has("incl %eax")];
    raw_instructions: [ARM, ARM_APPLE], ".inst 0xd503201f|b _JIT_CONTINUE", [Has(".inst 0xd503201f|.L_JIT_CONTINUE:")];
    gcc_spellings: [ARM], "cmp x0, 1|beq .L3|b _JIT_CONTINUE|.p2align 2,,3|.L3:|b _JIT_JUMP_TARGET", [Has("eq 0|.L_JIT_CONTINUE:")];
    a_literal_pool: [ARM], "ldr d0, .LC0|b _JIT_CONTINUE|.align 3|.LC0:|.xword 77", [Order(&["b .L_JIT_CONTINUE", ".align 3|.LC0:|.xword 77", ".L_JIT_CONTINUE:"])];
    an_assembler_s_literal: [ARM], "ldr x0, =0x123456789abc|b _JIT_CONTINUE", [Order(&["b .L_JIT_CONTINUE", ".ltorg", ".L_JIT_CONTINUE:"])];
    a_cold_part: [X64],
        ".cfi_startproc|js .L3|incq %r14|jmp _JIT_CONTINUE|.cfi_endproc|.section .text.unlikely|.cfi_startproc|\
         .type _JIT_ENTRY.cold, @function|_JIT_ENTRY.cold:|.L3:|call abort|.cfi_endproc|.text|.size _JIT_ENTRY, .-_JIT_ENTRY|\
         .section .text.unlikely|.size _JIT_ENTRY.cold, .-_JIT_ENTRY.cold",
        [Cold("call abort"), Order(&["call abort", ".L_JIT_CONTINUE:"]), Lacks(".cfi_")];
    seh: [X64_WINDOWS],
        ".seh_proc _JIT_ENTRY|subq $40, %rsp|.seh_stackalloc 40|.seh_endprologue|callq f|.seh_startepilogue|addq $40, %rsp|\
         .seh_endepilogue|jmp _JIT_CONTINUE|.seh_endproc", [Lacks(".seh_"), Lacks("jmp")];
    the_program_counter_on_i686: [X86], "calll .L0$pb|.L0$pb:|popl %ebx|.Ltmp0:|addl $_GLOBAL_OFFSET_TABLE_+(.Ltmp0-.L0$pb), %ebx|jmp _JIT_CONTINUE",
        [Has("calll .L0$pb|.L0$pb:|popl %ebx|.Ltmp0:|addl"), Lacks("jmp")];
    inline_data_in_another_section: [X64],
        "1: incq (%rdi)|.pushsection .fixups,\"a\"|.quad 1b, 2f|.popsection|jmp _JIT_CONTINUE|2: decq %rax|jmp _JIT_ERROR_TARGET", [Has("decq %rax")];
    inline_code_in_a_subsection: [X64], "js 1f|2:|.subsection 1|1: negq %rax|jmp 2b|.previous|incq %rax|jmp _JIT_CONTINUE", [Order(&["negq", ".L_JIT_CONTINUE:"])];
    an_architecture_switch: [ARM], "cbz x0, .La|.arch_extension lse|ldadd x0, x1, [x2]|b _JIT_CONTINUE|.La:|swp x0, x1, [x2]|b _JIT_JUMP_TARGET",
        [Order(&[".arch_extension lse", "swp"])];
    landing_pads_stay: [ARM], "bti c|adr x0, .La|br x0|.La:|bti j|b _JIT_CONTINUE", [Has("_JIT_ENTRY:|bti c"), Has(".La:|bti j")];
}

#[test]
fn helpers_follow_the_entry_from_anywhere() {
    let places = [
        (X64, ".text"),
        (X64, ".section .text.helper,\"ax\",@progbits"),
        (X64, ".section .text.helper,\"axG\",@progbits,_helper,comdat|.weak _helper"),
        (X64_APPLE, ".section __TEXT,__text_cold,regular,pure_instructions"),
        (X64_WINDOWS, ".section .text,\"xr\",discard,_helper|.globl _helper"),
    ];
    for (triple, section) in places {
        let helper = spelled(triple, &format!("{section}|.p2align 4|_helper:|incq %rax|retq|"));
        let entry = stencil(triple, "callq _helper|jmp _JIT_CONTINUE");
        for text in [format!("{helper}{entry}"), format!("{entry}{helper}")] {
            let order = ["_JIT_ENTRY:", "jmp .L_JIT_CONTINUE", "_helper:|incq %rax|retq|.L_JIT_CONTINUE:"];
            check_file(triple, &options(triple), text, &[Order(&order), Lacks("align")]);
        }
    }
}

#[test]
fn many_stencils_under_other_names() {
    for section in [".text", ".section .text.op_N,\"ax\",@progbits"] {
        let one = format!("{section}|.globl op_N|.type op_N,@function|op_N:|cmpq $N, %rdi|je next|jmp bail_N|");
        let mut text: String = (0..50).map(|number| one.replace('N', &number.to_string())).collect();
        text += ".type not_op_1,@function|not_op_1:|jmp .Lx|.Lx:|retq|";
        let mut options = with_entries(X64, "op_*");
        (options.names.continuation, options.names.exits) = ("next".parse().unwrap(), "bail_*".parse().unwrap());
        let wants = [Count(50, "jne bail_"), Count(1, "jmp"), Count(50, "|.L_JIT_CONTINUE_")];
        assert_eq!(check_file(X64, &options, text.replace('|', "\n"), &wants).stencils.len(), 50);
    }
}

#[test]
fn untouched_lines_come_back_byte_for_byte() {
    let head = b"# caf\xe9\r\n .text ;.globl _JIT_ENTRY\r\n\r\n\t.type   _JIT_ENTRY , @function /* x */\r\n";
    let body = b"_JIT_ENTRY:  INCQ   0x08( %rdi )   # \xff\r\n";
    let tail = b"\t.data\r\nx:\t.ascii \"\xfe\"  \r\n";
    let output = check_file(X64, &options(X64), [&head[..], body, b"jmp _JIT_CONTINUE\r\n", tail].concat(), &[]).text;
    assert!(output.starts_with(head) && output.ends_with(tail), "{}", output.escape_ascii());
    assert!(output.windows(body.len()).any(|window| window == body), "{}", output.escape_ascii());
}

#[test]
fn a_relocation_in_a_list_of_globals_is_read_to_its_end() {
    let text = stencil(X64_WINDOWS, ".globl other@SECREL32|jmp _JIT_CONTINUE");
    assert!(stencilopt::optimize(text.as_bytes(), &options(X64_WINDOWS)).unwrap().warnings.is_empty());
}

#[test]
fn a_word_like_a_numbered_label_stays_if_there_is_none() {
    let text = stencil(X64, "jmp _JIT_CONTINUE|.data|.unknown 8b");
    assert!(stencilopt::optimize(text.as_bytes(), &options(X64)).unwrap().text.ends_with(b".unknown 8b\n"));
}
