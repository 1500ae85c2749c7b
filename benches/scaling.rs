//! Times `optimize`, `verify` and `lift` on generated inputs and on ones ten times as large.
//!
//! `cargo bench --bench scaling [-- SHAPE...]` prints the best of three runs of each. It runs on a small stack, which
//! any recursion on the input's depth would overflow.

use std::time::Instant;

use stencilopt::{Names, Options, Verdict, lift, optimize, verify};

const STACK_BYTES: usize = 256 << 10;

/// A name, the smaller size, and the text of that many blocks or stencils.
type Shape = (&'static str, usize, fn(usize) -> String);

const SHAPES: [Shape; 7] = [
    ("guards", 4000, |blocks| stencil(0, &repeat(blocks, |i| format!("cmpq ${i}, (%r12); je _JIT_JUMP_TARGET")))),
    ("diamonds", 4000, |blocks| {
        let diamond =
            |i| format!("cmpq ${i}, %r14; jb .La{i}; addq (%r12), %r14; jmp .Lb{i}; .La{i}: incq %r13; .Lb{i}:");
        stencil(0, &repeat(blocks / 3, diamond))
    }),
    ("loops", 4000, |blocks| {
        let depth = blocks / 2;
        let heads = repeat(depth, |i| format!(".La{i}: addq ${i}, %r14"));
        stencil(0, &(heads + &repeat(depth, |i| format!("decq (%r12); jne .La{}", depth - 1 - i))))
    }),
    ("chain", 4000, |blocks| {
        let links = repeat(blocks, |i| format!(".La{}: jmp .La{i}", i + 1));
        stencil(0, &format!("jmp .La{blocks}\n{links}.La0:\n"))
    }),
    ("switch", 4000, |blocks| {
        let cases = repeat(blocks, |i| format!(".La{i}: addq ${i}, %r14; jmp .Lend"));
        let table = repeat(blocks, |i| format!(".quad .La{i}"));
        stencil(0, &format!("jmpq *.Ltable(,%r13,8)\n{cases}.Lend:\n")) + ".section .rodata\n.Ltable:\n" + &table
    }),
    ("spills", 4000, |blocks| {
        let spill = |i| format!("movq %r14, {0}(%rsp); decq %r13; je .La{i}; addq {0}(%rsp), %r14; .La{i}:", 8 * i);
        stencil(0, &format!("subq ${0}, %rsp\n{1}addq ${0}, %rsp\n", 4 * blocks, repeat(blocks / 2, spill)))
    }),
    ("stencils", 1000, |count| {
        repeat(count, |i| stencil(i, &format!("cmpq ${i}, %r14; jb 1f; jmp _JIT_JUMP_TARGET; 1: callq host\n")))
    }),
];

fn repeat(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|i| line(i) + "\n").collect()
}

fn stencil(number: usize, body: &str) -> String {
    format!(".type op{number}, @function\nop{number}:\n{body}jmp _JIT_CONTINUE\n")
}

fn milliseconds(run: impl Fn()) -> f64 {
    let once = |_| {
        let start = Instant::now();
        run();
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..3).map(once).fold(f64::INFINITY, f64::min)
}

fn times(text: &[u8]) -> [f64; 3] {
    let options = Options {
        target: Some("x86_64-unknown-linux-gnu".parse().unwrap()),
        names: Names { entry: "op*".parse().unwrap(), ..Names::default() },
        ..Options::default()
    };
    let optimized = optimize(text, &options).unwrap();
    assert_eq!(optimized.warnings, [""; 0]);
    let is_proved = |(_, verdict): &(String, Verdict)| *verdict == Verdict::Proved;
    [
        milliseconds(|| drop(optimize(text, &options).unwrap())),
        milliseconds(|| assert!(verify(text, &optimized.text, &options).unwrap().iter().all(is_proved))),
        milliseconds(|| drop(lift(text, &options).unwrap())),
    ]
}

fn report() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    println!("| Shape | Size | opt, ms | verify, ms | lift, ms |\n|---|---|---|---|---|");
    for (name, size, text) in SHAPES.iter().filter(|(name, ..)| wanted.is_empty() || wanted.iter().any(|it| it == name))
    {
        let [small, large] = [*size, size * 10].map(|size| times(text(size).as_bytes()));
        let cells =
            small.iter().zip(large).map(|(small, large)| format!("{small:.1} to {large:.0} ({:.1}x)", large / small));
        println!("| {name} | {size} to {} | {} |", size * 10, cells.collect::<Vec<_>>().join(" | "));
    }
}

fn main() {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(report).unwrap().join().unwrap();
}
