//! The example's register machine, whose values are 16 bytes with a tag. Only the ceiling and two programs are new.

use example_vm::bytecode::{self, Program};
use example_vm::machine::{self, Failure, Value};
use example_vm::{PROGRAMS, interpreter};

use crate::ceiling::{self, Entry, Source};
use crate::machine::{Fallible, Machine, Prepared, Sample, Way, define_jit_ways, sample};

pub const MACHINE: Machine = Machine { name: "tagged", samples, prepare };

fn samples() -> Vec<Sample> {
    let examples = PROGRAMS.into_iter().map(|(name, text, argument)| Sample { name, text, argument });
    examples.chain([sample!("registers", "quicksort", 120_000), sample!("registers", "mixed", 8_000)]).collect()
}

define_jit_ways!("tagged", "../../../../examples/vm/src", |name, compiled: jit::Compiled| {
    let files = vec![("bin", compiled.code().bytes().to_vec())];
    Way { name, run: Box::new(move |argument| compiled.run(argument).and_then(checksum)), files }
});

fn prepare(text: &str) -> Fallible<Prepared> {
    let program = text.parse()?;
    let hosts =
        &[("vm_arithmetic", machine::vm_arithmetic as *const ()), ("vm_compare", machine::vm_compare as *const ())];
    let functions = ceiling::registers::translate(&program, |builtin| builtin as *const ());
    let mut ways = jit_ways(&program)?;
    ways.push(ceiling::compile(&Source { header: "tagged/for_ceiling.h", hosts, functions }, run_ceiling)?);
    Ok(Prepared {
        interpreter: Box::new(move |argument| interpreter::run(&program, argument).and_then(checksum)),
        ways,
    })
}

fn run_ceiling(entry: Entry<Value, machine::Machine>, argument: i64) -> Result<u64, Failure> {
    // SAFETY: the ceiling touches only the stack's first value, and checks the depth, types and bounds.
    let result = machine::Machine::run(argument, |vm, stack| Failure::check(unsafe { entry(stack.as_mut_ptr(), vm) }));
    result.and_then(checksum)
}

fn checksum(value: Value) -> Result<u64, Failure> {
    value.as_int().map(i64::cast_unsigned).or_else(|_| value.as_float().map(f64::to_bits))
}
