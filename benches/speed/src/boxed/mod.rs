//! A register machine with NaN-boxed values: doubles, 32-bit integers that overflow to doubles, and arrays.
//!
//! It has the example's bytecode and language, and no feedback on types.

mod interpreter;
mod state;
mod value;

use example_vm::PROGRAMS;
use example_vm::bytecode::Program;
use example_vm::machine::Failure;

use self::state::State;
use self::value::Value;
use crate::ceiling::{self, Entry, Source};
use crate::machine::{Fallible, Machine, Prepared, Sample, Way, define_jit_ways, sample};

pub const MACHINE: Machine = Machine { name: "boxed", samples, prepare };

fn samples() -> Vec<Sample> {
    // The example's `hash` needs 64-bit integers: here it would time little but the host's slow path.
    vec![
        example("fib", 32),
        example("sieve", 2_000_000),
        example("mandelbrot", 250),
        example("nbody", 30_000),
        example("matmul", 150),
        sample!("registers", "quicksort", 120_000),
        sample!("registers", "mixed", 8_000),
        sample!("registers", "overflow", 5_000),
    ]
}

fn example(name: &'static str, argument: i64) -> Sample {
    let (_, text, _) = PROGRAMS.into_iter().find(|program| program.0 == name).expect("the example has this program");
    Sample { name, text, argument }
}

define_jit_ways!("boxed", ".", |name, code| Way::of_code(name, code, run_stencils));

fn prepare(text: &str) -> Fallible<Prepared> {
    let program = text.parse()?;
    let hosts =
        &[("slow_arithmetic", state::slow_arithmetic as *const ()), ("slow_compare", state::slow_compare as *const ())];
    let functions = ceiling::registers::translate(&program, |parsed| state::builtin_like(parsed) as *const ());
    let mut ways = jit_ways(&program)?;
    ways.push(ceiling::compile(&Source { header: "boxed/for_ceiling.h", hosts, functions }, run_entry)?);
    Ok(Prepared { interpreter: Box::new(move |argument| interpreter::run(&program, argument)), ways })
}

fn run_stencils(enter: *const u8, argument: i64) -> Result<u64, Failure> {
    // SAFETY: the stencil `enter` has the same type as a ceiling's entry.
    run_entry(unsafe { std::mem::transmute::<*const u8, Entry<Value, State>>(enter) }, argument)
}

fn run_entry(entry: Entry<Value, State>, argument: i64) -> Result<u64, Failure> {
    // SAFETY: the stack has room for a whole frame at the limit, and the code checks that limit, types and bounds.
    state::run(argument, |state, stack| Failure::check(unsafe { entry(stack.as_mut_ptr(), state) }))
}
