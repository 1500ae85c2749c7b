//! Times emitting and linking a program, beside a `memcpy` of each of its stencils' bytes in turn.

use std::hint::black_box;
use std::time::Instant;

use example_vm::bytecode::{Instruction, Program};
use example_vm::{PROGRAMS, jit, ops};
use memmap2::MmapMut;

/// `enter`, and a `fail` for each kind of failure.
const OTHER_STENCILS: usize = 6;

/// The sample programs over and over, cut to `stencils` with plain copies.
fn program(stencils: usize) -> Program {
    let count = |text: &str| text.parse::<Program>().expect("a valid program").instructions().len();
    let mut text = String::new();
    let mut left = stencils - OTHER_STENCILS - 1;
    for round in 0.. {
        let before = left;
        for (_, sample, _) in PROGRAMS {
            let mut renamed =
                sample.replace("def ", &format!("def f{round}_")).replace("call ", &format!("call f{round}_"));
            for builtin in ["array", "sqrt"] {
                renamed = renamed.replace(&format!("f{round}_{builtin}"), builtin);
            }
            if let Some(rest) = left.checked_sub(count(&renamed) - 1) {
                (text, left) = (text + &renamed, rest);
            }
        }
        if left == before {
            break;
        }
    }
    let program: Program = (text + "def rest(x)\n" + &"x = x\n".repeat(left)).parse().expect("a valid program");
    assert_eq!(program.instructions().len() + OTHER_STENCILS, stencils);
    program
}

/// The bytes that a stencil adds to a program. Sixteen more copies leave the padding, and what is shared, the same.
fn size(mut append: impl FnMut(&mut ops::Assembler)) -> usize {
    let mut asm = jit::assembler();
    append(&mut asm);
    let before = asm.size();
    (0..16).for_each(|_| append(&mut asm));
    (asm.size() - before) / 16
}

fn sizes(program: &Program) -> Vec<usize> {
    let label = jit::assembler().label();
    let labels = vec![label; program.blocks().count()];
    let one = |&instruction: &Instruction| size(|asm| jit::append_one(asm, instruction, &labels, &[label; 5]));
    let fails = [size(|asm| ops::fail(asm, 0)); OTHER_STENCILS - 1];
    [size(|asm| ops::enter(asm, label))]
        .into_iter()
        .chain(program.instructions().iter().map(one))
        .chain(fails)
        .collect()
}

fn copy_each(sizes: &[usize], source: &[u8], mut memory: &mut [u8]) {
    for &size in sizes {
        let (stencil, rest) = memory.split_at_mut(size);
        stencil.copy_from_slice(&source[..size]);
        memory = rest;
    }
}

/// The median time of each of the two, in nanoseconds a stencil. They take turns.
fn race(stencils: usize, mut runners: [&mut dyn FnMut(); 2]) -> [f64; 2] {
    let repeats = 100_000 / stencils;
    let mut times = [const { Vec::new() }; 2];
    for _ in 0..101 {
        for (runner, times) in runners.iter_mut().zip(&mut times) {
            let start = Instant::now();
            (0..repeats).for_each(|_| runner());
            times.push(start.elapsed().as_secs_f64() * 1e9 / (repeats * stencils) as f64);
        }
    }
    times.map(|mut times| *times.select_nth_unstable_by(50, f64::total_cmp).1)
}

fn main() {
    println!(
        "{:>8} {:>6} {:<8} {:>14} {:>10} {:>6}",
        "stencils", "bytes", "memory", "emit and link", "memcpy", "ratio"
    );
    for stencils in [100_000, 20] {
        let program = program(stencils);
        let sizes = sizes(&program);
        let total: usize = sizes.iter().sum();
        let source = vec![0x90; sizes.iter().copied().max().unwrap_or(0)];
        let report = |memory: &str, [ours, memcpy]: [f64; 2]| {
            println!(
                "{stencils:>8} {:>6} {memory:<8} {ours:>11.1} ns {memcpy:>7.1} ns {:>6.2}",
                total / stencils,
                ours / memcpy
            );
        };

        let (mut asm, mut linked, mut copied) = (jit::assembler(), vec![0; 2 * total + 4096], vec![0; total]);
        let mut emit = || {
            asm.clear();
            jit::append(&mut asm, black_box(&program));
            asm.link(black_box(&mut linked), 1 << 32).expect("the program links");
        };
        report(
            "reused",
            race(stencils, [&mut emit, &mut || copy_each(black_box(&sizes), &source, black_box(&mut copied))]),
        );

        let mut compile = || drop(black_box(jit::compile(black_box(&program)).expect("the program links")));
        let mut copy = || {
            let mut memory = MmapMut::map_anon(total).expect("memory");
            copy_each(black_box(&sizes), &source, &mut memory);
            black_box(memory.make_exec().expect("executable memory"));
        };
        report("mapped", race(stencils, [&mut compile, &mut copy]));
    }
}
