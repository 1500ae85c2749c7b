//! What compilers emit for ordinary code, with every function taken as a stencil.

use std::process::Command;

use rayon::prelude::*;
use testkit::compile::{Build, Compiler};
use testkit::target::TRIPLES;
use testkit::tool;

use crate::check::*;

const C: &str = r#"
extern void die(const char *) __attribute__((noreturn, cold));
extern long host(long), table[];
static __attribute__((noinline)) long helper(long x) { return host(x) * 3; }
#ifndef __APPLE__
__thread
#endif
long counter;
long op_switch(long x, long *p) {
    switch (x) {
    case 0: return helper(*p);
    case 1: *p += 3; break;
    case 2: *p ^= host(x); break;
    case 3: die("three; # // /*");
    case 4: *p <<= 2; break;
    case 5: table[*p] = x; break;
    case 6: return ++counter;
    case 7: *p = 9; break;
    case 8: __builtin_trap();
    case 9: __builtin_unreachable();
    }
    return *p;
}
double op_float(double x, long n) { while (n--) x = x * 1.2345678912 + 0.75321; return -x; }
long op_goto(const unsigned char *code) {
    static const void *labels[] = {&&add, &&stop};
    long sum = 0;
    goto *labels[*code++];
add:
    sum += host(sum);
    goto *labels[*code++];
stop:
    return sum;
}
long op_atomic(long *p) { if (__atomic_fetch_add(p, 1, __ATOMIC_SEQ_CST) < 0) die("negative"); return helper(*p); }
long op_alloca(long n) { volatile char bytes[n]; bytes[0] = 1; return host((long)bytes); }
void op_nothing(void) { __builtin_unreachable(); }
"#;

const RUST: &str = r#"
#[unsafe(no_mangle)]
pub fn op_index(items: &[u64], at: usize) -> u64 { items[at] / items[0] }
#[unsafe(no_mangle)]
pub fn op_unwind(name: String, call: fn(&str) -> u8) -> String {
    match call(&name) { 0 => name, 1 => name.repeat(2), 2 => format!("{name}!"), 3 => name.trim().into(), _ => panic!() }
}
"#;

#[test]
fn c_compilers() {
    let mut builds = vec![
        (Compiler::Gcc, X64, "-O2 -g -fPIC -fcf-protection"),
        (Compiler::Gcc, X64, "-O2 -fPIC -mcmodel=large -ffunction-sections"),
        (Compiler::Gcc, X86, "-O2 -g -fPIC"),
        (Compiler::Gcc, ARM, "-O2 -g -fpic -mbranch-protection=standard -freorder-blocks-and-partition"),
        (Compiler::Gcc, ARM, "-O2 -fno-pic -mcmodel=tiny"),
        (Compiler::Gcc, ARM, "-Os -fno-pic -mcmodel=large"),
        (Compiler::Clang(19), X86, "-O2 -fPIC -fcf-protection"),
        (Compiler::Clang(19), X64, "-O2 -fPIC -mcmodel=large"),
        (Compiler::Clang(19), X64_WINDOWS, "-O2 -g -gcodeview -ffunction-sections"),
        (Compiler::Clang(22), ARM, "-O0 -mbranch-protection=standard"),
        (Compiler::Clang(22), ARM_APPLE, "-Oz"),
    ];
    builds.extend(TRIPLES.map(|triple| (Compiler::Clang(22), triple, "-O2 -g")));
    builds.into_par_iter().for_each(|(compiler, triple, flags)| {
        let text = Build { compiler, triple, flags: flags.to_owned() }.compile(C);
        for entries in [".*", "op_switch", "op_atomic"] {
            check_file(triple, &with_entries(triple, entries), &text, &[]);
        }
    });
}

#[test]
fn rustc() {
    for flags in [["-O", "-g"], ["-Copt-level=s", "-Cdebuginfo=0"]] {
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2024", "--crate-type=lib", "-Cpanic=abort", "--emit=asm=-", "-"]).args(flags);
        let text = tool::run(&mut rustc, RUST.as_bytes()).unwrap();
        for entries in [".*", "op_unwind"] {
            check_file(X64, &with_entries(X64, entries), &text, &[]);
        }
    }
}
