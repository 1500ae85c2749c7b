//! What `verify` proves, what it rejects, and how it says so.

use stencilopt::{Contract, Convention, Failure, Options, Verdict, verify};

use crate::{ARM, I686, X86, options, stencil};

/// A stencil, against which edited copies are judged.
struct Original {
    text: String,
    options: Options,
}

fn original(triple: &str, code: &str) -> Original {
    Original { text: stencil(code), options: options(triple) }
}

impl Original {
    /// Replaces the first occurrence of each `old` in `old => new | old => new`.
    #[track_caller]
    fn judge(&self, edits: &str) -> Verdict {
        let mut after = self.text.clone();
        for edit in edits.replace(';', "\n").split(" | ") {
            let (old, new) = edit.split_once(" =>").unwrap();
            assert!(after.contains(old), "no `{old}`");
            after = after.replacen(old, new.trim_start_matches(' '), 1);
        }
        verify(self.text.as_bytes(), after.as_bytes(), &self.options).unwrap().remove(0).1
    }

    #[track_caller]
    fn equals(&self, edits: &str) -> &Self {
        assert_eq!(self.judge(edits), Verdict::Proved);
        self
    }

    #[track_caller]
    fn failure(&self, edits: &str) -> Failure {
        match self.judge(edits) {
            Verdict::Different(failure) => failure,
            verdict => panic!("{verdict:?}"),
        }
    }

    /// The verdict is "different", and its reason holds `words`.
    #[track_caller]
    fn differs(&self, edits: &str, words: &str) -> &Self {
        let reason = self.failure(edits).to_string();
        assert!(reason.contains(words), "{reason}");
        self
    }

    #[track_caller]
    fn rejects(&self, edits: &str) -> &Self {
        assert_ne!(self.judge(edits), Verdict::Proved);
        self
    }

    #[track_caller]
    fn leaves_open(&self, edits: &str) -> &Self {
        let verdict = self.judge(edits);
        assert!(matches!(verdict, Verdict::NotProved(_)), "{verdict:?}");
        self
    }
}

#[test]
fn loops_are_proved_for_every_trip_count() {
    let sum = "xorl %eax, %eax; xorl %ecx, %ecx; 1: addq (%rdi,%rcx,8), %rax; incq %rcx; cmpq %rsi, %rcx; jb 1b; jmp _JIT_CONTINUE";
    original(X86, sum)
        .equals("incq %rcx => leaq 1(%rcx), %rcx | jb 1b => jae _JIT_CONTINUE; jmp 1b")
        .differs("jb => jbe", "")
        // These show only on trips 2^32, 2^16 and 1000000.
        .rejects("incq %rcx => incl %ecx")
        .rejects("incq %rcx => incw %cx")
        .rejects("incq %rcx => incq %rcx; cmpq $1000000, %rcx; jne 2f; incq %rax; 2:");
}

#[test]
fn a_difference_that_moves_one_register_a_trip_is_found() {
    let code = "xorl %eax, %eax; xorl %ebx, %ebx; xorl %ecx, %ecx; xorl %edx, %edx; \
        1: movq %rax, (%rdi); movq %rbx, %rax; movq %rcx, %rbx; movq %rdx, %rcx; movl $1, %edx; decq %rsi; jne 1b; \
        xorl %eax, %eax; xorl %ebx, %ebx; xorl %ecx, %ecx; xorl %edx, %edx; jmp _JIT_CONTINUE";
    original(X86, code).differs("$1 => $2", "store");
}

#[test]
fn an_endless_loop_is_no_exit() {
    original(X86, "1: jmp _JIT_CONTINUE").rejects("jmp _JIT_CONTINUE => jmp 1b");
    original(X86, "1: nop; jmp 1b").equals("nop =>").rejects("jmp 1b => jmp _JIT_CONTINUE");
}

/// With one step for each path, this would never end.
#[test]
fn forty_diamonds_prove() {
    let diamond = |bit| format!("tbz x0, #{bit}, 1f; mul x1, x1, x2; b 2f; 1: eor x1, x1, x3, lsr #{bit}; 2:;");
    original(ARM, &((0..40).map(diamond).collect::<String>() + "b _JIT_CONTINUE"))
        .equals("mul x1, x1, x2 => mul x1, x2, x1")
        .rejects("lsr #39 => lsr #38")
        .rejects("tbz x0, #20 => tbnz x0, #20");
}

#[test]
fn pools_and_strings_go_by_their_contents() {
    let code = "mulsd .Lpool(%rip), %xmm0; leaq .Ltext(%rip), %rdi; jmp _JIT_CONTINUE; \
        .section .rodata; .p2align 3; .Lpool: .quad 0x4000000000000000; .Ltext: .asciz \"abc\"";
    original(X86, code)
        .equals(".Lpool( => .Lother( | .Lpool: => .Lother:")
        .equals(".quad 0x4000000000000000 => .long 0, 0x40000000")
        .differs("0x4000 => 0x4008", "xmm0")
        .differs("abc => abd", "rdi")
        .differs(".asciz => .ascii", "rdi");
}

#[test]
fn a_pool_of_coff_goes_by_the_contents_that_its_name_spells() {
    let code = "movq __real@4000000000000000(%rip), %rdi; jmp _JIT_CONTINUE; .globl __real@4000000000000000; \
        .section .rdata,\"dr\",discard,__real@4000000000000000; __real@4000000000000000:; .quad 0x4000000000000000";
    let as_immediate = "movq __real@4000000000000000(%rip) => movabsq $0x4000000000000000";
    let coff = |code: &str| Original {
        text: stencil(code).replace(".type _JIT_ENTRY, @function", ""),
        options: options("x86_64-pc-windows-msvc"),
    };
    coff(code).equals(as_immediate).rejects(".quad 0x4000 => .quad 0x4008");
    coff(&code.replace("@4000", "@4008")).rejects(&as_immediate.replace("@4000", "@4008"));
}

#[test]
fn no_input_rests_on_an_address_that_its_field_cannot_hold() {
    original(X86, "movl $host, %edi; jmp _JIT_CONTINUE")
        .leaves_open("movl $host, %edi => leaq host(%rip), %rdi")
        .differs("$host => $host+1", "rdi");
}

#[test]
fn a_constant_that_other_files_can_name_goes_by_its_name() {
    let code = "leaq a(%rip), %rdi; movl b(%rip), %eax; jmp _JIT_CONTINUE; \
        .section .rodata; .globl a; a: .long 1; .weak b; b: .long 1";
    original(X86, code).rejects("a(%rip) => b(%rip)").rejects("b(%rip) => $1").differs(".long 1 => .long 2", "of a");
}

#[test]
fn data_is_compared_to_its_end() {
    let code = "leaq thing(%rip), %rdi; jmp _JIT_CONTINUE; .data; .p2align 4; thing: .byte 1; .p2align 3; .quad inner; inner: .long 7";
    original(X86, code)
        .differs(".byte 1 => .byte 2", "thing")
        .differs(".quad inner => .quad thing", "thing")
        .differs(".long 7 => .long 8", "inner")
        .differs(".p2align 4 =>", "thing")
        .rejects(".data => .section .rodata");
}

#[test]
fn jump_tables_are_compared() {
    let code = "andl $1, %eax; jmpq *.Ltable(,%rax,8); .La: incq %rcx; jmp _JIT_CONTINUE; .Lb: decq %rcx; jmp _JIT_CONTINUE; \
        .section .rodata; .Ltable: .quad .La; .quad .Lb";
    original(X86, code)
        .equals("incq => addq $1,")
        .differs(".quad .La; .quad .Lb => .quad .Lb; .quad .La", "")
        .differs("decq => negq", "rcx");
}

#[test]
fn local_symbols_that_are_numbered_differently_are_not_called_different() {
    let code = "andl $1, %eax; jmpq *.Lt0(,%rax,8); .L1: incq %rcx; jmp _JIT_CONTINUE; .L2: decq %rcx; jmp _JIT_CONTINUE; \
        .section .rodata; .Lt0: .quad .L1; .quad .L2";
    original(X86, code)
        .leaves_open(".L1 => .L3 | .L1 => .L3")
        .leaves_open(".L2: => .L1: | .L1: => .L2: | .quad .L1; .quad .L2 => .quad .L2; .quad .L1")
        .leaves_open(".Lt0 => .Lt1 | .Lt0 => .Lt1");
    original(X86, "incl n.0(%rip); jmp _JIT_CONTINUE; .data; n.0: .long 1").leaves_open("n.0 => n.1 | n.0 => n.1");
    original(X86, "movq p(%rip), %rdi; jmp g; .data; p: .quad n.0; n.0: .long 1")
        .leaves_open("n.0 => n.1 | n.0 => n.1");
    original(X86, "leaq .Ls(%rip), %rdi; jmp g; .section .rodata; .Ls: .asciz \"ab\"")
        .leaves_open(".Ls: => .p2align 3; .Ls:");
}

#[test]
fn data_goes_by_its_bytes_and_not_by_its_directives() {
    original(X86, "incl n(%rip); jmp _JIT_CONTINUE; .data; n: .long 0")
        .equals(".long 0 => .zero 4")
        .differs(".long 0 => .zero 3", "of n")
        .differs(".long 0 => .short 0, 1", "of n");
}

#[test]
fn a_division_by_zero_ends_a_run_like_any_trap() {
    original(X86, "cqto; idivq %rsi; testq %rsi, %rsi; sete %cl; jmp _JIT_CONTINUE")
        .leaves_open("sete %cl => movb $0, %cl")
        .leaves_open("cqto => testq %rsi, %rsi; jne 1f; xorl %edx, %edx; divl %esi; 1: cqto")
        .leaves_open("cqto => testq %rsi, %rsi; jne 1f; ud2; 1: cqto")
        .differs("cqto => testq %rsi, %rsi; je _JIT_CONTINUE; cqto", "");
}

#[test]
fn helpers_are_compared() {
    let code = "call helper; jmp _JIT_CONTINUE; .type helper, @function; helper: call inner; ret; \
        .type inner, @function; inner: movl $1, %eax; ret";
    original(X86, code)
        .equals("movl $1, %eax => movq $1, %rax")
        .differs("$1 => $2", "rax")
        .rejects("call inner => call helper");
}

#[test]
fn the_entry_keeps_its_symbol_and_its_place() {
    original(X86, "incq %rax; jmp _JIT_CONTINUE")
        .differs(".globl _JIT_ENTRY =>", "global")
        .equals("jmp _JIT_CONTINUE => .L_JIT_CONTINUE:")
        .differs(
            "jmp _JIT_CONTINUE => .L_JIT_CONTINUE: | .globl => .type f, @function; f: ret; .globl",
            "before the entry",
        );
    let mut two = original(X86, "jmp _JIT_CONTINUE; .globl other; .type other, @function; other: jmp _JIT_CONTINUE");
    two.options.names.entry = "_JIT_ENTRY|other".parse().unwrap();
    two.differs("_JIT_ENTRY: => renamed:", "does not have");
}

#[test]
fn a_branch_must_reach() {
    let nops = |count| "nop;".repeat(count);
    original(ARM, "tbz x0, #1, 1f; b _JIT_CONTINUE; 1: b _JIT_JUMP_TARGET")
        .differs("1f => _JIT_JUMP_TARGET", "reach")
        .equals(&format!("1: => {}1:", nops(8189)))
        .differs(&format!("1: => {}1:", nops(8190)), "reach");
    original(X86, "jrcxz 1f; jmp _JIT_CONTINUE; 1: jmp _JIT_JUMP_TARGET")
        .differs(&format!("1: => {}1:", nops(128)), "reach");
}

#[test]
fn a_narrow_table_entry_must_fit() {
    let code = "adrp x9, .Ltable; add x9, x9, :lo12:.Ltable; adr x10, .La; ldrb w11, [x9, x0]; add x10, x10, x11, lsl #2; br x10; \
        .La: b _JIT_CONTINUE; .Lb: b _JIT_JUMP_TARGET; .section .rodata; .Ltable: .byte (.La-.La)>>2; .byte (.Lb-.La)>>2";
    original(ARM, code).equals(".Lb: => nop; .Lb:").differs(&format!(".Lb: => {}.Lb:", "nop;".repeat(255)), "reach");
}

#[test]
fn a_private_frame_may_change() {
    let code = "subq $24, %rsp; movq %rdi, 8(%rsp) # 8-byte Spill; call f; movq 8(%rsp), %rax; addq $24, %rsp; jmp _JIT_CONTINUE";
    original(X86, code)
        .equals("%rdi, 8(%rsp) => %rdi, 16(%rsp) | movq 8(%rsp) => movq 16(%rsp)")
        .rejects("movq 8(%rsp) => movq 16(%rsp)")
        .rejects("%rdi, 8(%rsp) => %rdi, -8(%rsp) | movq 8(%rsp) => movq -8(%rsp)")
        .differs("movq %rdi, => movq %rsi,", "rax")
        .differs("addq $24 => addq $16", "");
    original(ARM, "mov x0, x1; b _JIT_CONTINUE")
        .equals("mov x0, x1 => str x1, [sp, #-16]!; ldr x0, [sp], #16")
        // A signal handler may overwrite what is below the stack pointer, and the caller owns what is above.
        .rejects("mov x0, x1 => stur x1, [sp, #-16]; ldur x0, [sp, #-16]")
        .rejects("mov x0, x1 => str x1, [sp]; ldr x0, [sp]");
}

#[test]
fn a_frame_that_escapes_is_memory() {
    let code = "subq $24, %rsp; movq %rbx, 8(%rsp); leaq 8(%rsp), %rdi; call f; movq 8(%rsp), %rax; addq $24, %rsp; jmp _JIT_CONTINUE";
    original(X86, code).rejects("movq 8(%rsp), %rax => movq %rbx, %rax").rejects("movq %rbx, 8(%rsp) =>");
}

#[test]
fn arguments_on_the_stack_are_compared() {
    original(I686, "pushl %eax; pushl $2; calll f; addl $8, %esp; jmp _JIT_CONTINUE")
        .equals("pushl %eax; pushl $2 => subl $8, %esp; movl $2, (%esp); movl %eax, 4(%esp)")
        .differs("$2 => $3", "stack slot")
        .differs("pushl %eax => pushl %ecx", "stack slot");
    original(
        ARM,
        "sub sp, sp, #32; str x30, [sp, #16]; str x9, [sp]; bl f; ldr x30, [sp, #16]; add sp, sp, #32; b _JIT_CONTINUE",
    )
    .differs("str x9 => str x10", "stack slot")
    .rejects("str x9, [sp] =>");
}

#[test]
fn a_slot_is_a_spill_only_if_it_is_read_back_after_a_call() {
    original(X86, "pushq %rsi; movq (%rsp), %rdi; incq (%rsp); call f; addq $8, %rsp; jmp _JIT_CONTINUE")
        .differs("incq => decq", "stack slot");
    original(X86, "testq %rdi, %rdi; je 1f; pushq $7; call f; addq $8, %rsp; jmp _JIT_CONTINUE; 1: pushq %rsi; call g; movq (%rsp), %rsi; addq $8, %rsp; jmp _JIT_CONTINUE")
        .differs("$7 => $8", "stack slot");
}

#[test]
fn a_callee_may_overwrite_its_arguments() {
    original(
        I686,
        "subl $4, %esp; movl $1, (%esp); calll f; movl $1, (%esp); calll g; addl $4, %esp; jmp _JIT_CONTINUE",
    )
    .rejects("f; movl $1, (%esp) => f");
    original(I686, "pushl $1; calll f; addl $4, %esp; pushl $1; calll g; addl $4, %esp; jmp _JIT_CONTINUE")
        .rejects("f; addl $4, %esp; pushl $1 => f");
}

#[test]
fn directives_that_may_change_the_bytes_are_compared() {
    original(X86, "nop; incl %eax; jmp _JIT_CONTINUE")
        .equals("incl => .p2align 4, 0x90; incl")
        .rejects("incl => .p2align 4, 0xcc; incl")
        .rejects("incl => .bundle_align_mode 4; incl");
}

#[test]
fn nothing_may_see_the_first_half_of_a_marked_pair() {
    let markers = "adrp => CUSTOM_AARCH64_CONST33a_JIT_PAIR_h_JIT_PAIR_0:; adrp | ldr => CUSTOM_AARCH64_CONST33b_JIT_PAIR_h_JIT_PAIR_0:; ldr";
    original(ARM, "adrp x8, :got:h; mov x9, x10; ldr x8, [x8, :got_lo12:h]; b _JIT_CONTINUE").equals(markers);
    original(ARM, "adrp x8, :got:h; mov x9, x8; ldr x8, [x8, :got_lo12:h]; b _JIT_CONTINUE").rejects(markers);
    original(ARM, "adrp x8, :got:h; cbz x9, _JIT_JUMP_TARGET; ldr x8, [x8, :got_lo12:h]; b _JIT_CONTINUE")
        .rejects(markers);
}

#[test]
fn a_contract_frees_only_what_it_may() {
    let mut stencil = original(X86, "incq %r12; je 1f; jmp _JIT_CONTINUE; 1: nop; jmp f");
    stencil.differs("incq => movl $1, %eax; incq", "rax");
    let mut under = |convention, edits| {
        stencil.options.contract = Some(Contract { live_out: vec!["r12".into()], convention, ..Contract::default() });
        stencil.judge(edits) == Verdict::Proved
    };
    for convention in [None, Some(Convention::C), Some(Convention::PreserveNone)] {
        assert!(under(convention, "je 1f => je 1f; movl $1, %eax"));
        assert!(!under(convention, "je 1f => je 1f; movl $1, %r12d"));
        assert!(!under(convention, "je 1f => je 1f; movl $1, %ebp"));
        assert!(!under(convention, "nop => movl $1, %eax"));
        assert_eq!(under(convention, "je 1f => je 1f; movl $1, %ebx"), convention == Some(Convention::PreserveNone));
    }
}

#[test]
fn a_register_that_is_handed_on_holds_something_whatever_the_contract_lists() {
    let under_contract = |code| {
        let mut stencil = original(X86, code);
        stencil.options.contract = Some(Contract { live_out: vec!["r12".into()], ..Contract::default() });
        stencil
    };
    under_contract("movq %rsi, %rax; ret").differs("%rsi => %rdx", "rax");
    under_contract("movq %rsi, %rdi; jmp g").differs("%rsi => %rdx", "rdi");
    under_contract("movq %rsi, -8(%rsp); movq -8(%rsp), %rax; ret").differs("%rsi => %rdx", "rax");
    under_contract("pushq %rax; xorl %eax, %eax; call g; addq $8, %rsp; jmp _JIT_CONTINUE")
        .equals("pushq %rax => subq $8, %rsp");
}

const LOAD_HOLE: &str = "adrp x8, :got:_JIT_OPERAND0_32; ldr x8, [x8, :got_lo12:_JIT_OPERAND0_32]";

#[test]
fn markers_mean_what_the_patcher_makes_of_them() {
    let marker = |half| format!("CUSTOM_AARCH64_CONST16{half}_JIT_RELOCATION_CONST_JIT_OPERAND0_JIT_RELOCATION_1:");
    let moves = format!("{LOAD_HOLE} => {} movz x8, 0; {} movk x8, 0, lsl #16", marker('a'), marker('b'));
    original(ARM, &format!("{LOAD_HOLE}; b _JIT_CONTINUE"))
        .equals(&moves)
        .differs(&format!("{moves} | {} =>", marker('b')), "x8")
        .differs(&format!("{moves} | OPERAND0 => OPERAND1"), "x8");
    let direct = "b.eq 1f => CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_1: b.eq 0";
    original(ARM, "cmp x0, x1; b.eq 1f; b _JIT_CONTINUE; 1: b _JIT_JUMP_TARGET")
        .equals(direct)
        .differs(&format!("{direct} | JUMP => ERROR"), "_JIT_ERROR_TARGET");
}

/// The fixture is what a version of CPython's optimizer made of a masked hole: it has no mask.
#[test]
fn a_mask_that_is_lost_after_a_hole_is_found() {
    let wrong = include_str!("mask-after-const32.wrong.s");
    let before = stencil(&format!("{LOAD_HOLE}; and x8, x8, #0xffff; str x8, [x21]; b _JIT_CONTINUE"));
    let judge = |after: &str| verify(before.as_bytes(), after.as_bytes(), &options(ARM)).unwrap().remove(0).1;
    let Verdict::Different(failure) = judge(wrong) else { panic!("not found") };
    assert!(failure.input().unwrap().iter().any(|(name, value)| name == "_JIT_OPERAND0" && *value as u32 > 0xffff));
    assert_eq!(judge(&wrong.replace("\tstr", "\tand x8, x8, #0xffff\n\tstr")), Verdict::Proved);
}

#[test]
fn effects_keep_their_kind_and_order() {
    original(X86, "movl (%rdi), %eax; movl $0, (%rsi); lock incl (%rdx); cpuid; jmp _JIT_CONTINUE")
        .differs("movl (%rdi), %eax; movl $0, (%rsi) => movl $0, (%rsi); movl (%rdi), %eax", "load")
        .differs("lock =>", "atomic")
        .rejects("cpuid => rdtsc")
        .rejects("cpuid => cmpl %eax, %eax; cpuid")
        .rejects("movl (%rdi) => rex64 movl (%rdi)");
    original(ARM, "ldaddal x0, x1, [x2]; b _JIT_CONTINUE").rejects("ldaddal => ldadda");
}

#[test]
fn floating_point_operations_keep_their_widths() {
    original(X86, "movl %edi, %eax; cvtsi2sd %rax, %xmm0; addsd %xmm1, %xmm0; jmp _JIT_CONTINUE")
        .differs("%rax, => %eax,", "xmm0")
        .differs("addsd => subsd", "xmm0");
    original(ARM, "mov w8, w0; scvtf d0, x8; fmov s1, w8; fcmp s1, #0.0; b.mi _JIT_JUMP_TARGET; b _JIT_CONTINUE")
        .differs("d0, x8 => d0, w8", "v0")
        .differs("fcmp s1 => fcmp d1", "");
}

#[test]
fn a_true_identity_that_is_beyond_the_proof_is_not_called_different() {
    let verdict =
        original(ARM, "orr x0, x0, x1; b _JIT_CONTINUE").judge("orr x0, x0, x1 => bic x0, x0, x1; add x0, x0, x1");
    assert!(matches!(&verdict, Verdict::NotProved(failure) if failure.input().is_none()), "{verdict:?}");
}

#[test]
fn a_report_gives_the_exit_the_path_and_an_input() {
    let code = "cmpq $77, %rdi; je 1f; jmp _JIT_CONTINUE; 1: movl $1, %eax; jmp _JIT_ERROR_TARGET";
    let failure = original(X86, code).failure("cmpq => nop; cmpq | $1 => $2");
    assert_eq!(failure.to_string(), "at the exit to _JIT_ERROR_TARGET, the register rax differs");
    let expected = "  a.s:8: jmp _JIT_ERROR_TARGET
  b.s:9: jmp _JIT_ERROR_TARGET
  on the path
    a.s:5 taken, b.s:6 taken
  with the input rdi = 0x4d
    a.s leaves for _JIT_ERROR_TARGET with rax = 0x1
    b.s leaves for _JIT_ERROR_TARGET with rax = 0x2
";
    assert_eq!(failure.explain(["a.s", "b.s"]), expected);
}

#[test]
fn a_copied_tail_is_proved_behind_too_many_paths_to_keep_apart() {
    let forks: String = (0..20).map(|bit| format!("btq ${bit}, %r15; jc 1f; incq (%r12); 1: ")).collect();
    let code =
        "testq %r14, %r14; je 4f; testq %r13, %r13; je 2f; movq (%r12), %rdi; jmp 3f; 2: movq (%r13), %rdi; jmp 3f
        3: leaq 1(%rdi), %rsi; 4: movq %rsi, (%r12); jmp _JIT_CONTINUE";
    let copied = |number| ["jmp 3f"; 2].map(|jump| format!("{jump} => leaq {number}(%rdi), %rsi; jmp 4f")).join(" | ");
    let original = original(X86, &(forks + code));
    assert_eq!(original.judge(&copied(1)), Verdict::Proved);
    assert_ne!(original.judge(&copied(2)), Verdict::Proved);
}

#[test]
fn plain_memory_lets_only_accesses_that_cannot_overlap_change_places() {
    let swapped = |first: &str, second: &str, plain_memory| {
        let mut both = original(X86, &format!("{first};{second};jmp _JIT_CONTINUE"));
        both.options.plain_memory = plain_memory;
        both.judge(&format!("{first};{second} => {second};{first}"))
    };
    let store = "movq %rax, (%rdi)";
    for apart in ["movl $1, 8(%rdi)", "movl $1, -4(%rdi)", "movq 8(%rdi), %rcx"] {
        assert_eq!(swapped(store, apart, true), Verdict::Proved);
        assert!(matches!(swapped(store, apart, false), Verdict::Different(_)));
    }
    for other in ["movl $1, 7(%rdi)", "movl $1, -3(%rdi)", "movl $1, (%rsi)", "movq (%rsi), %rcx"] {
        assert!(matches!(swapped(store, other, true), Verdict::Different(_)), "{other}");
    }
    assert_ne!(swapped(store, "xchgq %rcx, 8(%rdi)", true), Verdict::Proved);
}

#[test]
fn an_undefined_value_equals_only_itself() {
    original(X86, "imulq %rcx, %rdx; movl $0, %edx; setz %al; jmp _JIT_CONTINUE")
        .equals("movl $0, %edx; setz %al => setz %al; movl $0, %edx")
        .rejects("setz => sets")
        .rejects("%rcx => %rsi")
        .rejects("imulq %rcx, %rdx => imull %ecx, %edx");
    original(X86, "shlq $3, %rdx; movl $0, %edx; seto %al; jmp _JIT_CONTINUE")
        .rejects("$3 => $4")
        .rejects("shl => shr");
}

#[test]
fn c_callees_let_a_value_wait_in_any_preserved_register() {
    let mut waits =
        original(X86, "movq %rdi, %rbx; testq %rsi, %rsi; je 1f; call f; 1: movq %rbx, %r12; jmp _JIT_CONTINUE");
    let live_out = ["r12", "r13", "rdi", "rsi"].map(str::to_owned).into();
    waits.options.contract =
        Some(Contract { live_out, convention: Some(Convention::PreserveNone), ..Contract::default() });
    let moved_to = |register: &str| format!("%rbx => {register} | %rbx => {register}");
    waits.rejects(&moved_to("%r14"));
    waits.options.c_callees = true;
    waits.equals(&moved_to("%r14"));
    // One is live afterwards, one the callee may overwrite, and one it may read.
    waits.rejects(&moved_to("%r13")).rejects(&moved_to("%r11")).rejects("call f => incq %rdx; call f");
    waits
        .rejects("call f => incq %rbx; call f")
        .rejects("call f => incq %r13; call f")
        .rejects("call f => call f; incq %r13");
}

#[test]
fn a_branch_that_one_side_lacks_hides_no_difference() {
    let code = "1: tbnz x1, #1, 2f; add x3, x3, #0; 2: add x2, x2, #1; tbnz x1, #1, 1b; b _JIT_CONTINUE";
    let without = "tbnz x1, #1, 2f; add x3, x3, #0; 2: =>";
    original(ARM, code).equals(without).rejects(&format!("{without} | x2, #1 => x2, #2"));
    original(ARM, &code.replace("#0", "#1")).rejects(&without.replace("#0", "#1"));
}

#[test]
fn a_loop_without_effects_does_not_match_an_exit() {
    original(ARM, "1: cbz x0, 1b; 2: b _JIT_CONTINUE").rejects("cbz x0, 1b => nop").rejects("1b => 2f");
    original(ARM, "1: cbz x0, 2f; mov x1, x2; 2: b 1b").rejects("b 1b => b _JIT_CONTINUE");
}

#[test]
fn a_join_in_a_loop_is_proved_on_each_trip() {
    let code = "movl $0, %ecx; 1: leaq 8(%rcx), %rax; testq %rsi, %rsi; je 2f; movq $0, (%rdi); \
                2: leaq 8(%rcx), %rdx; addq $4, %rcx; cmpq %rcx, %rdi; jne 1b; jmp _JIT_CONTINUE";
    original(X86, code).equals("leaq 8(%rcx), %rdx => movq %rax, %rdx").rejects("leaq 8(%rcx), %rdx => movl $8, %edx");
}

#[test]
fn an_argument_on_the_stack_is_stored_again_for_each_call() {
    let code = "subq $8, %rsp; movq $1, (%rsp); call f; movq $1, (%rsp); call g; addq $8, %rsp; jmp _JIT_CONTINUE";
    original(X86, code).rejects("call f; movq $1, (%rsp) => call f");
}

#[test]
fn a_local_is_visible_to_each_callee() {
    original(X86, "subq $24, %rsp; movq $1, 8(%rsp); call f; movq 8(%rsp), %rax; addq $24, %rsp; jmp _JIT_CONTINUE")
        .rejects("movq 8(%rsp), %rax => movl $1, %eax")
        .rejects("movq $1, 8(%rsp) => | movq 8(%rsp), %rax => movl $1, %eax")
        // Only the first file can show that a slot is a spill.
        .rejects("movq $1, 8(%rsp) => movq $1, 8(%rsp) # 8-byte Spill | movq 8(%rsp), %rax => movl $1, %eax");
}

#[test]
fn a_callee_may_pop_where_no_exit_shows_otherwise() {
    original(
        I686,
        "subl $4, %esp; movl $7, (%esp) # 4-byte Spill; pushl $1; calll f; movl 4(%esp), %eax; calll die; ud2",
    )
    .rejects("movl 4(%esp), %eax => movl $7, %eax");
}

#[test]
fn an_asm_statement_keeps_its_text() {
    original(X86, "leaq 1(%rsi), %rsi; #APP; movl $1, %eax; incl %ecx; #NO_APP; jmp _JIT_CONTINUE")
        .equals("leaq 1(%rsi), %rsi => leaq 2(%rsi), %rsi; leaq -1(%rsi), %rsi")
        .rejects("movl $1, %eax; incl %ecx => incl %ecx; movl $1, %eax")
        .rejects("leaq 1(%rsi), %rsi => | incl %ecx => leaq 1(%rsi), %rsi; incl %ecx")
        .rejects("1(%rsi) => 2(%rsi)");
}

#[test]
fn state_that_has_no_model_is_not_ignored() {
    original(X86, "movl $8, %ecx; addb $8, %cl; lahf; jmp _JIT_CONTINUE")
        .rejects("$8, %ecx => $16, %ecx | $8, %cl => $0, %cl");
    original(ARM, "mov v0.16b, v0.16b; str z0, [x0]; b _JIT_CONTINUE").rejects("mov v0.16b, v0.16b =>");
    for load in ["swpal x1, x8, [x0]", "ldadda x1, x8, [x0]", "ldar x8, [x0]"] {
        original(ARM, &format!("{load}; mov x8, #0; b _JIT_CONTINUE")).rejects("x8, [x0] => xzr, [x0]");
    }
}

#[test]
fn only_mergeable_constants_may_stand_for_each_other() {
    let file = |section| {
        format!(
            "leaq .La(%rip), %rax; leaq .Lb(%rip), %rcx; jmp _JIT_CONTINUE; .section {section}; .La: .quad 1; .Lb: .quad 1"
        )
    };
    original(X86, &file(".rodata.cst8,\"aM\",@progbits,8"))
        .equals(".La(%rip), %rax => .Lb(%rip), %rax | .Lb(%rip), %rcx => .La(%rip), %rcx");
    original(X86, &file(".rodata.cst8x,\"a\",@progbits").replace(".L", "object_"))
        .rejects("a(%rip), %rax => b(%rip), %rax | b(%rip), %rcx => a(%rip), %rcx");
}

/// The same, with the promise that memory is plain.
fn in_plain_memory(code: &str) -> Original {
    let mut plain = original(X86, code);
    plain.options.plain_memory = true;
    plain
}

#[test]
fn a_load_of_plain_memory_gives_what_was_stored() {
    let code = |between: &str| format!("movq %rsi, 8(%rdi); {between}; movq 8(%rdi), %rax; jmp _JIT_CONTINUE");
    let forwarded = "movq 8(%rdi), %rax => movq %rsi, %rax";
    for harmless in ["nop", "movl $1, 16(%rdi)", "testq %rdx, %rdx; je 1f; movl $1, 4(%rdi); 1:"] {
        in_plain_memory(&code(harmless)).equals(forwarded);
        original(X86, &code(harmless)).rejects(forwarded);
    }
    let changing = ["movb $1, 15(%rdi)", "movl $1, (%rdx)", "mfence", "testq %rdx, %rdx; je 1f; incq 8(%rdi); 1:"];
    for between in changing.into_iter().chain(["pushq %rdi; pushq %rsi; callq f; popq %rsi; popq %rdi"]) {
        in_plain_memory(&code(between)).rejects(forwarded);
    }
    in_plain_memory("movq %rsi, (%rdi); movl 4(%rdi), %eax; jmp _JIT_CONTINUE")
        .equals("movl 4(%rdi), %eax => movq %rsi, %rax; shrq $32, %rax")
        .rejects("movl 4(%rdi), %eax => movl %esi, %eax");
}

#[test]
fn a_guard_on_plain_memory_need_not_be_repeated() {
    let code = |between: &str| {
        format!(
            "cmpl $2, (%rdi); jne _JIT_JUMP_TARGET; {between}; cmpl $2, (%rdi); jne _JIT_ERROR_TARGET; jmp _JIT_CONTINUE"
        )
    };
    let dropped = "cmpl $2, (%rdi); jne _JIT_ERROR_TARGET =>";
    in_plain_memory(&code("incq 8(%rdi)")).equals(dropped);
    in_plain_memory(&code("movl $2, (%rdi)")).equals(dropped);
    in_plain_memory(&code("incq (%rsi)")).rejects(dropped);
    original(X86, &code("incq 8(%rdi)")).rejects(dropped);
}

#[test]
fn a_guard_holds_after_any_number_of_branches() {
    let guard = |it| format!("cmpq ${it}, %rsi; je _JIT_JUMP_TARGET");
    let diamond = |it| format!("cmpq ${it}, %rsi; je 1f; incq (%rdx); 1:");
    for between in [(0..200).map(guard).collect::<Vec<_>>(), (0..200).map(diamond).collect()] {
        let code = |last: &str| {
            let between = between.join(";");
            format!("testq %rdi, %rdi; je _JIT_JUMP_TARGET; {between}; {last}; je _JIT_ERROR_TARGET; jmp _JIT_CONTINUE")
        };
        original(X86, &code("testq %rdi, %rdi")).equals("je _JIT_ERROR_TARGET =>");
        original(X86, &code("testl %edi, %edi")).rejects("je _JIT_ERROR_TARGET =>");
    }
}

#[test]
fn a_direct_jump_to_one_continuation_is_no_indirect_jump_to_another() {
    let family = |code| {
        let mut family = original(X86, code);
        family.options.names.continuation = "next_*".parse().unwrap();
        family
    };
    family("jmp next_a").equals("next_a => *next_a@GOTPCREL(%rip)").rejects("next_a => *next_b@GOTPCREL(%rip)");
    family("jmp *next_a@GOTPCREL(%rip)").rejects("*next_a@GOTPCREL(%rip) => next_b");
    family("je 1f; jmp *next_a@GOTPCREL(%rip); 1: jmp *next_b@GOTPCREL(%rip)")
        .rejects("jmp *next_a@GOTPCREL(%rip); 1: jmp *next_b@GOTPCREL(%rip) => 1:; .L_JIT_CONTINUE:");
}

#[test]
fn flags_that_pass_between_functions_are_compared() {
    let swapped = "%rdi, %rsi => %rsi, %rdi";
    for code in [
        "cmpq %rdi, %rsi; jmp h; .type h, @function; h: setc %al; ret",
        "cmpq %rdi, %rsi; call h; jmp _JIT_CONTINUE; .type h, @function; h: jmp 1f; ret; 1: nop; 2: setc %al; ret",
        "call h; setc %al; jmp _JIT_CONTINUE; .type h, @function; h: cmpq %rdi, %rsi; ret",
    ] {
        original(X86, code).equals("setc => setc").rejects(swapped);
    }
    original(X86, "cmpq %rdi, %rsi; jmp h; .type h, @function; h: shlq %cl, %rax; testl %eax, %eax; setc %al; ret")
        .equals(swapped);
    original(ARM, "cmp x0, x1; b h; .type h, @function; h: cset x0, lo; ret").rejects("x0, x1 => x1, x0");
}

#[test]
fn a_call_of_a_slot_is_no_call_of_its_function() {
    original(X86, "call f; jmp _JIT_CONTINUE").equals("call f => call f@PLT").rejects("call f => call f@GOTPCREL");
}
