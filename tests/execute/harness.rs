//! The harness reports what a stencil really does, and sees each way in which one can be broken.

use std::collections::HashSet;

use testkit::compile::{Build, Compiler};
use testkit::machine::world::{CALLER, MEMORY};
use testkit::machine::{Exit, Live, LoadError, Object, Runs, State};
use testkit::target::{Arch, Convention};
use testkit::{generate, vm};

use crate::agreement::machine;

// Each of these takes the side exit if its second argument is zero. Otherwise it stores OPERAND0 through its first
// argument, calls `host_1(7)` and continues.
const X86_64: &str = "
_JIT_ENTRY:
    testq %rsi, %rsi
    je _JIT_JUMP_TARGET
    movq _JIT_OPERAND0_32@GOTPCREL(%rip), %rax
    movl %eax, (%rdi)
    pushq %rbx
    movl $7, %edi
    call host_1
    popq %rbx
.L_JIT_CONTINUE:
";

const I686: &str = "
_JIT_ENTRY:
    cmpl $0, 8(%esp)
    je _JIT_JUMP_TARGET
    movl 4(%esp), %eax
    movl $_JIT_OPERAND0_32, (%eax)
    pushl $7
    call host_1
    addl $4, %esp
.L_JIT_CONTINUE:
";

const AARCH64: &str = "
_JIT_ENTRY:
CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_0:
    cbz x1, 0
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPERAND0_JIT_RELOCATION_1:
    movz x8, 0
CUSTOM_AARCH64_CONST16b_JIT_RELOCATION_CONST_JIT_OPERAND0_JIT_RELOCATION_2:
    movk x8, 0, lsl #16
    str w8, [x0]
    str x30, [sp, -16]!
CUSTOM_AARCH64_CONST33a_JIT_PAIR_host_1_JIT_PAIR_3:
    adrp x9, :got:host_1
    mov x0, 7
CUSTOM_AARCH64_CONST33b_JIT_PAIR_host_1_JIT_PAIR_3:
    ldr x9, [x9, :got_lo12:host_1]
    blr x9
    ldr x30, [sp], 16
.L_JIT_CONTINUE:
";

fn states(arch: Arch) -> Vec<State> {
    let mut states = generate::states(arch, Convention::C, 1, 64);
    for (index, state) in (0..).zip(&mut states) {
        state.set_argument(Convention::C, 1, index % 2);
    }
    states
}

/// Runs all the texts in one batch.
fn run(arch: Arch, texts: &[String], states: &[State]) -> Vec<Runs> {
    let objects: Vec<_> = texts.iter().map(|text| Object::assemble(arch, text).unwrap()).collect();
    machine(arch).run(&objects.iter().map(|object| (object, "_JIT_ENTRY")).collect::<Vec<_>>(), states)
}

/// Each fault replaces a piece of `text`, and names how the first difference starts.
fn sees(arch: Arch, text: &str, faults: &[(&str, &str, &str)]) {
    let broken = faults.iter().map(|(right, wrong, _)| text.replace(right, wrong));
    let texts: Vec<_> = broken.chain([text.to_owned(), text.to_owned()]).collect();
    let mut runs: Vec<_> = run(arch, &texts, &states(arch)).into_iter().map(Result::unwrap).collect();
    let original = runs.pop().unwrap();
    let difference = |runs: &Vec<_>| original.iter().zip(runs).find_map(|(a, b)| a.difference(b, Live::All));
    assert_eq!(difference(&runs.pop().unwrap()), None);
    for ((_, wrong, expected), runs) in faults.iter().zip(&runs) {
        let found = difference(runs).unwrap_or_default();
        assert!(found.starts_with(expected), "`{wrong}` gives `{found}`, not `{expected}`");
    }
}

#[test]
fn reports_exits_stores_and_calls() {
    for (arch, text) in [(Arch::X86_64, X86_64), (Arch::AArch64, AARCH64), (Arch::I686, I686)] {
        let mut states = states(arch);
        states.iter_mut().for_each(|state| state.store(MEMORY, &[0x1234_5678]));
        let runs = run(arch, &[text.to_owned()], &states).remove(0).unwrap();
        assert_eq!(runs.len(), states.len());
        for (runs, states) in runs.chunks(2).zip(states.chunks(2)) {
            assert_eq!(runs[0].exit, Exit::To("_JIT_JUMP_TARGET"));
            assert!(runs[0].changes.is_empty() && runs[0].calls.is_empty());
            let (found, given) = (runs[0].registers.as_ref().unwrap(), &states[0].registers);
            for (number, name) in arch.general_registers().iter().enumerate().filter(|(_, name)| **name != "x17") {
                assert_eq!(found.general[number], given.general[number], "{name}");
            }
            for (number, name) in arch.vector_registers().enumerate() {
                assert_eq!(found.vector[number], given.vector[number], "{name}");
            }

            assert_eq!(runs[1].exit, Exit::To("_JIT_CONTINUE"));
            assert_eq!(runs[1].changes, [(MEMORY, states[1].holes.operand0.into())]);
            let calls: Vec<_> = runs[1].calls.iter().map(|call| (call.function, &*call.arguments)).collect();
            assert_eq!(calls, [("host_1", &[7][..])]);
        }
    }
}

#[test]
fn reports_arguments_on_the_stack() {
    let source = r#"#include "vm.h"
        STENCIL(_JIT_ENTRY) { vm_trace(1, 2, 3, 4, 5, 6, 7, 8, 9); vm_fatal(10); }"#;
    for arch in Arch::ALL {
        let build = Build::like_cpython(Compiler::Gcc, arch.linux());
        let text = String::from_utf8(build.compile(source)).unwrap();
        let runs = run(arch, &[text], &vm::states(arch, Convention::C, 0, 1)).remove(0).unwrap();
        let arguments: Vec<_> = runs[0].calls.iter().flat_map(|call| call.arguments.clone()).collect();
        assert_eq!((runs[0].exit, arguments), (Exit::NoReturn, (1..=10).collect()));
    }
}

#[test]
fn sees_broken_x86_64_stencils() {
    let faults = [
        ("je ", "jne ", "exit"),
        ("JUMP_TARGET", "ERROR_TARGET", "exit"),
        (".L_JIT_CONTINUE:", "", r#"exit: To("_JIT_CONTINUE") against Signal(5)"#),
        ("popq %rbx", "1: jmp 1b", r#"exit: To("_JIT_CONTINUE") against Endless"#),
        ("popq %rbx", "1: call host_1; jmp 1b", r#"exit: To("_JIT_CONTINUE") against Endless"#),
        ("popq %rbx", "xorl %esp, %esp", r#"exit: To("_JIT_CONTINUE") against Signal(b)"#),
        ("popq %rbx", "movl $60, %eax; syscall", r#"exit: To("_JIT_JUMP_TARGET") against Wrecked"#),
        ("$7", "$8", "call"),
        ("movl %eax", "movw %ax", "call"),
        ("OPERAND0_32", "OPARG_16", "call"),
        ("popq %rbx", "popq %rbx; notq 8(%rsp)", "changed word"),
        ("popq %rbx", "", "rsp"),
        ("testq", "incq %r11; testq", "r11"),
        ("testq", "movlhps %xmm0, %xmm15; testq", "xmm15"),
    ];
    sees(Arch::X86_64, X86_64, &faults);
}

#[test]
fn sees_broken_aarch64_stencils() {
    let faults = [
        ("cbz", "cbnz", "exit"),
        ("JUMP_TARGET", "ERROR_TARGET", "exit"),
        (".L_JIT_CONTINUE:", "", r#"exit: To("_JIT_CONTINUE") against Signal(4)"#),
        ("blr x9", "1: b 1b", r#"exit: To("_JIT_CONTINUE") against Endless"#),
        ("[x0]", "[x1]", r#"exit: To("_JIT_CONTINUE") against Signal(b)"#),
        ("x0, 7", "x0, 8", "call"),
        ("CUSTOM_AARCH64_CONST16b", "unmarked", "call"),
        ("PAIR_host_1", "PAIR_host_other", "call"),
        ("[sp], 16", "[sp]", "sp"),
        ("ldr x30", "ldr x29", "x29"),
        ("blr x9", "blr x9; fneg d31, d31", "v31"),
    ];
    sees(Arch::AArch64, AARCH64, &faults);
}

#[test]
fn sees_broken_i686_stencils() {
    let faults = [
        ("je ", "jne ", "exit"),
        ("pushl $7", "1: jmp 1b", r#"exit: To("_JIT_CONTINUE") against Endless"#),
        ("4(%esp)", "8(%esp)", r#"exit: To("_JIT_CONTINUE") against Signal(b)"#),
        ("$7", "$8", "call"),
        ("$4, %esp", "$4, %esp; notl 12(%esp)", "changed word"),
        ("$4", "$0", "esp"),
        ("cmpl", "incl %edi; cmpl", "edi"),
    ];
    sees(Arch::I686, I686, &faults);
}

#[test]
fn compares_only_live_registers_when_asked() {
    let texts = [X86_64.to_owned(), X86_64.replace("testq", "incq %r11; testq")];
    let runs = run(Arch::X86_64, &texts, &states(Arch::X86_64));
    let [right, wrong] = [0, 1].map(|text| &runs[text].as_ref().unwrap()[0]);
    assert_eq!(right.difference(wrong, Live::Only(&["r10", "xmm0"])), None);
    assert!(right.difference(wrong, Live::Only(&["r11"])).is_some());
}

#[test]
fn refuses_what_a_jit_could_not_patch() {
    let error = |text: &str| {
        let object = Object::assemble(Arch::AArch64, text)?;
        machine(Arch::AArch64).run(&[(&object, "_JIT_ENTRY")], &states(Arch::AArch64)).remove(0).map(drop)
    };
    assert!(matches!(error("_JIT_ENTRY: tbz x0, 0, _JIT_JUMP_TARGET"), Err(LoadError::OutOfRange(_))));
    assert!(matches!(error(&AARCH64.replace("cbz x1,", "tbz x1, 0,")), Err(LoadError::BadMarker(_))));
    assert!(matches!(error("_JIT_ENTRY: frobnicate"), Err(LoadError::Assembly(_))));
    assert_eq!(error("_JIT_ENTRY: b .Lgone"), Err(LoadError::UnknownSymbol(".Lgone".into())));
}

#[test]
fn generated_stencils_are_well_defined_and_take_every_way_out() {
    let mut build = Build::like_cpython(Compiler::Clang(22), Arch::X86_64.linux());
    // With the stencils' own traps out of the way, any signal is the sanitizer's.
    build.flags += " -fsanitize=undefined,float-cast-overflow -fno-sanitize=function -fsanitize-trap=all";
    build.flags += " -D__builtin_trap()=host_abort(0)";
    let entries: Vec<_> = (0..60).map(|number| format!("op_{number}")).collect();
    let text = String::from_utf8(build.compile(&generate::source(0, &entries))).unwrap();
    let object = Object::assemble(Arch::X86_64, &text).unwrap();
    let stencils: Vec<_> = entries.iter().map(|entry| (&object, entry.as_str())).collect();
    let runs = machine(Arch::X86_64).run(&stencils, &generate::states(Arch::X86_64, build.convention(), 0, 64));
    let exits: Vec<_> = runs.into_iter().flat_map(Result::unwrap).map(|run| run.exit).collect();

    let symbols = ["_JIT_CONTINUE", "_JIT_JUMP_TARGET", "_JIT_ERROR_TARGET", "host_resume", CALLER];
    let expected: HashSet<_> = symbols.map(Exit::To).into_iter().chain([Exit::NoReturn]).collect();
    assert_eq!(exits.iter().copied().collect::<HashSet<_>>(), expected);
    let continuing = exits.iter().filter(|&&exit| exit == Exit::To("_JIT_CONTINUE")).count();
    assert!(continuing * 3 > exits.len(), "only {continuing} of {} runs reach the continuation", exits.len());
}
