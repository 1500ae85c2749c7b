//! A small dynamically typed register machine, with an interpreter and a copy-and-patch JIT.

pub mod bytecode;
pub mod interpreter;
pub mod jit;
pub mod machine;
mod parse;

/// The tables that build.rs makes of stencils/ops.c.
pub mod ops {
    include!(concat!(env!("OUT_DIR"), "/ops.rs"));
}

/// The sample programs: a name, the text, and an argument with which it runs for a moment.
pub const PROGRAMS: [(&str, &str, i64); 6] = [
    ("fib", include_str!("../programs/fib.vm"), 32),
    ("sieve", include_str!("../programs/sieve.vm"), 2_000_000),
    ("mandelbrot", include_str!("../programs/mandelbrot.vm"), 400),
    ("nbody", include_str!("../programs/nbody.vm"), 50_000),
    ("matmul", include_str!("../programs/matmul.vm"), 160),
    ("hash", include_str!("../programs/hash.vm"), 3_000_000),
];
