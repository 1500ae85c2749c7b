//! The tables keep what the source means, or the build refuses it: conventions, sections, addresses and hand-written code.

use std::fs;
use std::process::Command;

use serde_json::json;
use testkit::tool;

use crate::{assert_refused, build, folder, tables, x86};

#[test]
fn a_misspelt_pattern_makes_no_host() {
    let files = [("a.c", "extern char SLOT[]; void go_on(long); void op(long x) { go_on(x + (long)SLOT); }")];
    assert_refused(&files, "a.c --entry op --continue goon --hole SLOT", &["`goon` in --continue matches no"]);
    assert_refused(&files, "a.c --entry op --continue go_on --hole SLIT", &["`SLIT` in --hole matches no"]);
    let (_, messages) = build(folder(&files).path(), "a.c --entry op --continue go_on --hole SLOT --exit out").unwrap();
    assert_eq!(messages, "warning: `out` in --exit matches no symbol\n");
}

#[test]
fn one_set_has_one_convention() {
    let c = ("a.c", "START STENCIL(a) { STENCIL_CONTINUE(); }");
    let rust = ("b.rs", "stencils! { extern fn(x: *mut i64, y: i64) -> i64; fn b() { next(x, y + 1) } }");
    let stencils = tables(&[c, rust], "a.c b.rs")["stencils"].take();
    assert_eq!([0, 1].map(|index| &stencils[index]["contract"]["convention"]), [&json!("c"); 2]);
    let plain = ("b.c", "#define STENCIL_C_CONVENTION\nSTART STENCIL(b) { STENCIL_CONTINUE(); }");
    assert_refused(&[c, plain], "a.c b.c", &["a.c", "b.c", "convention"]);
}

#[test]
fn a_struct_that_a_tail_call_garbles_is_refused() {
    let source =
        "struct vm { long pc, sp, acc, more[3]; };\n#define STENCIL_RESULT long\n#define STENCIL_PARAMS struct vm vm
        #define STENCIL_ARGS vm\n#include <stencilopt.h>\nSTENCIL(inc) { vm.acc++; STENCIL_CONTINUE(); }";
    for flags in ["--target aarch64-linux-gnu", "--target x86_64-linux-gnu", "--target i686-linux-gnu --cc clang-19"] {
        assert_refused(&[("a.c", source)], &format!("a.c {flags}"), &["passed in memory", "pass a pointer"]);
    }
}

#[test]
fn a_global_register_variable_is_live() {
    let source = "START register long acc asm(\"r10\"); STENCIL(op) { acc = 1; STENCIL_CONTINUE(); }";
    assert_eq!(tables(&[("a.c", source)], "a.c --cc gcc")["stencils"][0]["hot"]["bytes"], "41ba01000000");
}

#[test]
fn bare_metal_has_no_red_zone_and_no_vectors() {
    let source = "START STENCIL(op) { volatile long v[4]; v[y & 3] = y; x[0] = x[1] = 0; return v[1]; }";
    for compiler in ["clang-22", "gcc"] {
        let files = folder(&[("a.c", source)]);
        build(files.path(), &format!("a.c --cc {compiler} --target x86_64-unknown-none -o o.json --out-dir ."))
            .unwrap();
        let text = fs::read_to_string(files.path().join("o.stencils/a.s")).unwrap();
        let is_below_stack = |line: &str| line.contains("(%rsp") && line.contains('-');
        assert!(text.contains("(%rsp") && !text.lines().any(is_below_stack) && !text.contains("xmm"), "{text}");
    }
}

#[test]
fn a_section_is_judged_by_its_flags() {
    let file =
        |section: &str| x86(&format!("addq table(%rip), %rdi\njmp _JIT_CONTINUE\n.section {section}\ntable: .quad 1"));
    for writable in [".data.rel.root,\"aw\"", ".rodata_not,\"aw\"", ".textual,\"aw\""] {
        assert_refused(&[("a.s", &file(writable))], "a.s", &["`table`", "make it `const`"]);
    }
    for constant in [".data.rel.ro.table,\"aw\"", ".database,\"a\"", ".debugger,\"a\""] {
        assert_eq!(tables(&[("a.s", &file(constant))], "a.s")["constants"][0]["bytes"], "0100000000000000");
    }
}

#[test]
fn a_32_bit_address_in_coff_is_signed_where_the_instruction_extends_it() {
    for (instruction, field) in [
        ("addq $_JIT_OPERAND, %rcx", "Signed32"),
        ("movl _JIT_OPERAND(%rdx), %ecx", "Signed32"),
        ("movl $_JIT_OPERAND, %ecx", "Abs32"),
    ] {
        let text =
            format!(".def _JIT_ENTRY; .scl 2; .type 32; .endef\n.globl _JIT_ENTRY\n_JIT_ENTRY:\n{instruction}\nretq\n");
        let tables = tables(&[("a.s", &text)], "a.s --target x86_64-pc-windows-msvc --layout inline --skip fold");
        assert_eq!(tables["stencils"][0]["patches"][0]["field"], field, "{instruction}");
    }
}

#[test]
fn a_host_needs_an_address_unless_it_is_weak() {
    let source = "START STENCIL_HOST long sure(void); extern long maybe __attribute__((weak));
        STENCIL(ask) { return sure(); } STENCIL(look) { return &maybe != 0; }";
    let main = r#"#include "ops.h"
        int main(void) {
            static _Alignas(4096) char memory[4096];
            ops_assembler a;
            ops_init(&a, &(ops_hosts){0});
            ops_emit_look(&a);
            if (stencilopt_link(&a.base, memory, sizeof memory, (uintptr_t)memory)) return 1;
            ops_emit_ask(&a);
            if (stencilopt_link(&a.base, memory, sizeof memory, (uintptr_t)memory) != STENCILOPT_NO_HOST) return 2;
            return strcmp(a.base.failed_host, "sure");
        }"#;
    let files = folder(&[("a.c", source), ("main.c", main)]);
    build(files.path(), "a.c -o ops.h").unwrap();
    tool::run(Command::new("gcc").args(["main.c", "-o", "main"]).current_dir(&files), b"").unwrap();
    tool::run(&mut Command::new(files.path().join("main")), b"").unwrap();
}

#[test]
fn a_pointer_in_a_constant_makes_version_2() {
    let source = "START static const char *const words[] = {\"a\", \"b\"}; STENCIL(op) { return (long)&words[y]; }";
    let tables = tables(&[("a.c", source)], "a.c");
    assert_eq!(
        (&tables["version"], &tables["constants"][0]["patches"][1]["value"]["kind"]),
        (&json!(2), &json!("constant"))
    );
}

/// Runs the stencils `first` and `last` of a source, from clang and from GCC, with `y` at 1.
#[track_caller]
fn assert_returns(source: &str, result: i32) {
    let main = r#"#include <sys/mman.h>
        #include "ops.h"
        int main(void) {
            void *memory = mmap(0, 65536, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
            ops_assembler a;
            ops_init(&a, &(ops_hosts){0});
            ops_emit_first(&a);
            ops_emit_last(&a);
            if (stencilopt_link(&a.base, memory, 65536, (uintptr_t)memory)) return 255;
            return ((long (*)(long *, long))memory)(0, 1);
        }"#;
    for compiler in ["clang-22", "gcc"] {
        let files = folder(&[("a.c", source), ("main.c", main)]);
        build(files.path(), &format!("a.c -o ops.h -DSTENCIL_C_CONVENTION --cc {compiler}")).unwrap();
        tool::run(Command::new("gcc").args(["main.c", "-o", "main"]).current_dir(&files), b"").unwrap();
        assert_eq!(Command::new(files.path().join("main")).status().unwrap().code(), Some(result), "{compiler}");
    }
}

#[test]
fn a_helper_whose_address_is_taken_runs_at_that_address() {
    let own = "START static __attribute__((noinline)) long state(long y) { return (long)state + y; }
        STENCIL(first) { y = state(y); STENCIL_CONTINUE(); } STENCIL(last) { return 40 + y - (long)state; }";
    assert_returns(own, 41);
    let tagged = r#"START static long thrice(long y) { return 3 * y; } STENCIL(first) { y = (long)thrice + 7; STENCIL_CONTINUE(); }
        STENCIL(last) { __asm__("" : "+r"(y)); return y - (long)thrice; }"#;
    assert_returns(tagged, 7);
    let labels = "START static __attribute__((noinline)) long run(long y) {
            static const void *const steps[] = {&&one, &&two, &&three};
            if (steps[y] == &&two) return 9;
            goto *steps[y];
            one: return y + 10; two: return y + 20; three: return y * y;
        }
        STENCIL(first) { y = run(y); STENCIL_CONTINUE(); } STENCIL(last) { return y; }";
    assert_returns(labels, 9);
}

#[test]
fn an_object_that_leads_to_a_label_serves_one_stencil() {
    let source = "START static STENCIL_CONVENTION_ long slow(long *x, long y) { STENCIL_CONTINUE(); }
        static stencil_function *const table[] = {slow}; STENCIL(a) { return (long)table; } STENCIL(b) { return y == (long)table; }";
    assert_refused(&[("a.c", source)], "a.c", &["stencil `b`", "`table`", "one address"]);
}

#[test]
fn assembly_outside_a_stencil_stays_whole_and_aligned() {
    let last = "STENCIL(last) { return y; }";
    for source in [
        r#"static __attribute__((noinline)) long f(void) { long at; __asm__(".p2align 6\n1: lea 1b(%%rip), %0" : "=r"(at)); return at; }
        STENCIL(first) { y = 42 + f() % 64; STENCIL_CONTINUE(); }"#,
        r#"__asm__(".text\nstart: mov $40, %eax\n.type rest, @function\nrest: add $2, %eax\nret"); STENCIL_NEAR_ long start(void);
        STENCIL(first) { y = start(); STENCIL_CONTINUE(); }"#,
        r#"__asm__(".pushsection .rodata\nlist: .quad 40, 2\nend:\n.popsection"); STENCIL_NEAR_ const long list[], end[];
        STENCIL(first) { y = 40 + (end - list); STENCIL_CONTINUE(); }"#,
        r#"STENCIL(first) {
            __asm__("test %0, %0; jnz 2f\n1:\n.subsection 1\n2: mov $42, %0; jmp 1b\n.previous" : "+r"(y));
            STENCIL_CONTINUE();
        }"#,
    ] {
        assert_returns(&format!("START {source} {last}"), 42);
    }
}
