//! The shapes of stencils that JITs with extractors of their own use. Each goes through `opt` and `build`.

use std::process::Command;

use object::{Object, ObjectSection, ObjectSymbol};
use stencilopt::{Names, Optimized, Options};
use testkit::compile::{Build, Compiler};
use testkit::tool;

use crate::check::Want::*;
use crate::check::*;

/// Each stencil's symbol, section and size, and how far it is to its continuation label.
fn symbols(triple: &str, text: &[u8], output: &Optimized) -> Vec<(String, u64, Option<u64>)> {
    let mut assembler = Command::new("llvm-mc-22");
    assembler.args(["--triple", triple, "--filetype=obj", "--save-temp-labels", "-o", "-"]);
    let bytes = tool::run(&mut assembler, text).unwrap();
    let file = object::File::parse(&*bytes).unwrap();
    let by_name: std::collections::HashMap<_, _> = file.symbols().map(|it| (it.name().unwrap(), it)).collect();
    let describe = |stencil: &stencilopt::Stencil| {
        let symbol = &by_name[&*stencil.symbol];
        let section = file.section_by_index(symbol.section_index().unwrap()).unwrap();
        let end = by_name.get(&*stencil.end_label).map(|end| end.address() - symbol.address());
        (section.name().unwrap().to_owned(), symbol.size(), end)
    };
    output.stencils.iter().map(describe).collect()
}

/// Checks a file of `count` stencils with the patterns for its entries, continuation and exits. With and without its
/// last jump, each stencil stays in its section, and its size ends where it does.
#[track_caller]
fn check_jit(triple: &str, input: &[u8], patterns: [&str; 3], holes: &str, count: usize, wants: &[Want]) {
    let [entry, continuation, exits] = patterns.map(|pattern| pattern.parse().unwrap());
    let options = Options { names: Names { entry, continuation, exits }, ..options(triple) };
    let trimmed = check_file(triple, &options, input, wants);
    let kept = check_file(triple, &Options { keep_last_jump: true, keep_cfi: true, ..options }, input, &[]);
    assert_eq!(trimmed.stencils.len(), count);
    if triple.contains("linux") {
        let jump = if triple == ARM { 4 } else { 5 };
        let [before, after] = [input, &trimmed.text].map(|text| symbols(triple, text, &trimmed));
        for ((before, after), kept) in before.iter().zip(after).zip(symbols(triple, &kept.text, &kept)) {
            assert_eq!((&after.0, &kept.0, Some(after.1), Some(after.1)), (&before.0, &before.0, after.2, kept.2));
            assert!([0, jump].contains(&(kept.1 - after.1)));
        }
    }

    let file = tempfile::Builder::new().suffix(".s").tempfile().unwrap();
    std::fs::write(&file, input).unwrap();
    let mut build = Command::new(env!("CARGO_BIN_EXE_stencilopt"));
    build.arg("build").arg(file.path()).args(["--emit", "json", "--target", triple, "--host", "host"]);
    build.args(["--hole", holes].into_iter().filter(|_| !holes.is_empty()));
    build.args(["--entry", patterns[0], "--continue", patterns[1], "--exit", patterns[2]]);
    let output = tool::output(&mut build, b"");
    assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    let tables: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(tables["stencils"].as_array().unwrap().len(), count);
}

fn compile(compiler: Compiler, triple: &'static str, flags: &str, source: &str) -> Vec<u8> {
    Build { compiler, triple, flags: format!("-O2 -fno-pic {flags}") }.compile(source)
}

/// Every jump is indirect, and one stencil hands the continuation to the host as a return address.
#[test]
fn hundreds_of_stencils_in_the_large_code_model() {
    let mut source = "
        #define STENCIL __attribute__((preserve_none)) long
        #define GO(to) __attribute__((musttail)) return ((STENCIL (*)(char *))&to)(frame)
        #define SLOT(hole) *(long *)(frame + (long)&hole)
        extern char _JIT_LEFT, _JIT_RIGHT, _JIT_CONTINUE, _JIT_TAKEN;
        char *host(char *, void *);
        STENCIL op_call(char *frame) { frame = host(frame, &_JIT_CONTINUE); GO(_JIT_TAKEN); }
        STENCIL op_less(char *frame) { if (SLOT(_JIT_LEFT) < SLOT(_JIT_RIGHT)) GO(_JIT_TAKEN); GO(_JIT_CONTINUE); }"
        .to_owned();
    source.extend((0..340).map(|number| {
        format!(
            "STENCIL op_{number}(char *frame) {{ SLOT(_JIT_LEFT) = SLOT(_JIT_RIGHT) + {number}; GO(_JIT_CONTINUE); }}\n"
        )
    }));
    for (triple, input_has, wants) in [
        (X64, ".ltext.op_339", &[Lacks("jmpq *"), Order(&["op_call:", "$_JIT_CONTINUE", "jmp _JIT_TAKEN"])][..]),
        (ARM, ":abs_g3:", &[Lacks("br x"), Order(&["op_call:", ":_JIT_CONTINUE", "b _JIT_TAKEN"])]),
        (ARM_APPLE, ".loh", &[Lacks("br x"), Lacks(".loh"), Order(&["op_call:", "_JIT_CONTINUE@GOTPAGE"])]),
    ] {
        let input = compile(Compiler::Clang(22), triple, "-mcmodel=large -ffunction-sections", &source);
        assert!(String::from_utf8_lossy(&input).contains(input_has), "{triple}");
        check_jit(triple, &input, ["op_*", "_JIT_CONTINUE", "_JIT_TAKEN"], "_JIT_*", 342, wants);
    }
}

/// One exit's name holds the continuation's, and an epilogue stands between a jump and the load of its goal.
#[test]
fn one_section_in_the_c_convention() {
    let source = "
        #define GO(to) __attribute__((musttail)) return to(state, flag)
        extern struct { long *value; char *is_null; long count; } STEP;
        long NEXT(long *, char *), ALWAYS_NEXT(long *, char *), CALLEE(long);
        long op_call(long *state, char *flag) { *STEP.value = CALLEE(STEP.count); *STEP.is_null = 0; GO(NEXT); }
        long op_test(long *state, char *flag) { if (*flag) GO(ALWAYS_NEXT); *state = STEP.count; GO(NEXT); }
        long op_done(long *state, char *flag) { return *state + *flag; }";
    let input = compile(Compiler::Clang(19), X64, "-mcmodel=large", source);
    let lines = code(X64, &input);
    assert!(lines.windows(2).any(|pair| pair[0].0.starts_with("popq") && pair[1].0.starts_with("jmpq *")));
    let wants = [Lacks("jmpq *"), Has("jmp ALWAYS_NEXT"), Has("$CALLEE"), Order(&["popq", ".L_JIT_CONTINUE_0:"])];
    check_jit(X64, &input, ["op_*", "NEXT", "ALWAYS_NEXT"], "STEP|CALLEE", 3, &wants);
}

/// Equal functions become aliases, a guard branches straight to its exit, and some stencils return.
#[test]
fn a_thousand_functions_from_rustc() {
    let mut source = r#"#![no_std]
        unsafe extern "C" { fn next(_: *mut u64); fn guard_exit_zero(_: *mut u64); fn host(_: *mut u64) -> bool; }
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn op_guard(at: *mut u64) { if *at == 0 { guard_exit_zero(at) } else { next(at.add(1)) } }
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn op_call(at: *mut u64) { if host(at) { next(at) } }"#
        .to_owned();
    source.extend((0..1000).map(|number| {
        let step = number / 2 + 1;
        format!(
            "#[unsafe(no_mangle)] pub unsafe extern \"C\" fn op_{number}(at: *mut u64) {{ *at += {step}; next(at) }}\n"
        )
    }));
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2021", "--crate-type=lib", "-O", "-Crelocation-model=static", "--emit=asm=-", "-"]);
    let input = tool::run(&mut rustc, source.as_bytes()).unwrap();
    let text = String::from_utf8_lossy(&input);
    assert_eq!(text.matches(".cfi_startproc").count(), 502, "half are aliases");
    let wants = [Lacks("next"), Lacks(".cfi_"), Has("je guard_exit_zero"), Has("retq")];
    check_jit(X64, &input, ["op_*", "next", "*_exit_*"], "", 1002, &wants);
}

/// Each type of result has a continuation of its own. On AArch64, a function's constants follow it.
#[test]
fn a_family_of_continuations_from_gcc() {
    let source = "
        extern long operand[];
        void result_long(long), result_double(double), overflow(long);
        void op_load(void) { result_long(operand[1]); }
        void op_scale(double x) { result_double(x * 1.2345678912345); }
        void op_add(long x) { if (x == operand[0]) overflow(x); else result_long(x + operand[2]); }";
    for (triple, flags) in [(X64, ""), (ARM, "-mcmodel=large -mpc-relative-literal-loads")] {
        let input = compile(Compiler::Gcc, triple, flags, source);
        let pool: &[_] = if triple == ARM { &["op_load:", ".xword operand", "op_scale:"] } else { &[] };
        let wants = [Lacks("result_"), Has("overflow"), Lacks("CUSTOM_"), Order(pool)];
        check_jit(triple, &input, ["op_*", "result_*", "overflow"], "operand", 3, &wants);
    }
}

/// Apple's assembler needs both ends of a region of data in code.
#[test]
fn a_helper_takes_its_data_region_along() {
    let helper = "_helper:|leaq .Ltable(%rip), %rcx|movslq (%rcx,%rdi,4), %rax|addq %rcx, %rax|jmpq *%rax
.La:|jmp _JIT_CONTINUE|.Lb:|retq|.p2align 2|.data_region jt32|.Ltable:|.long .La-.Ltable|.long .Lb-.Ltable|.end_data_region|";
    let input = spelled(X64_APPLE, helper) + &stencil(X64_APPLE, "jmp _helper");
    let wants = [Order(&["_JIT_ENTRY:", "_helper:", ".data_region", ".long", ".end_data_region"])];
    check_file(X64_APPLE, &options(X64_APPLE), input, &wants);
}
