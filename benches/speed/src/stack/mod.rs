//! A statically typed stack machine, with 64-bit integers and floats, locals, calls and a linear memory.

mod bytecode;
mod interpreter;
mod parse;
mod state;
mod translate;

use example_vm::machine::Failure;

use self::bytecode::Program;
use self::state::{State, Value};
use crate::ceiling::{self, Entry, Source};
use crate::machine::{Fallible, Machine, Prepared, Sample, Way, define_jit_ways, sample};

pub const MACHINE: Machine = Machine { name: "stack", samples, prepare };

fn samples() -> Vec<Sample> {
    vec![
        sample!("stack", "fib", 32),
        sample!("stack", "sieve", 1_000_000),
        sample!("stack", "mandelbrot", 220),
        sample!("stack", "matmul", 130),
        sample!("stack", "hash", 1_500_000),
        sample!("stack", "quicksort", 80_000),
        sample!("stack", "resample", 800_000),
    ]
}

define_jit_ways!("stack", ".", |name, code| Way::of_code(name, code, run_stencils));

fn prepare(text: &str) -> Fallible<Prepared> {
    let program = text.parse()?;
    let functions = translate::translate(&program);
    let mut ways = jit_ways(&program)?;
    ways.push(ceiling::compile(&Source { header: "stack/operations.h", hosts: &[], functions }, run_ceiling)?);
    Ok(Prepared { interpreter: Box::new(move |argument| interpreter::run(&program, argument)), ways })
}

fn run_stencils(enter: *const u8, argument: i64) -> Result<u64, Failure> {
    type Enter = unsafe extern "C" fn(sp: *mut Value, locals: *mut Value, state: *mut State) -> u32;
    // SAFETY: the stencil `enter` has this type. The parser has checked types and the sizes of frames, and the stencils
    // check the depth and the bounds.
    state::run(argument, |frame, state| unsafe {
        std::mem::transmute::<*const u8, Enter>(enter)(frame.add(1), frame, state)
    })
}

fn run_ceiling(entry: Entry<Value, State>, argument: i64) -> Result<u64, Failure> {
    // SAFETY: the ceiling touches only the stack's first slot, and checks the depth and the bounds.
    state::run(argument, |frame, state| unsafe { entry(frame, state) })
}
