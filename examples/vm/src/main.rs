//! Runs the sample programs with the interpreter and with the JIT, and compares the two.

use std::error::Error;
use std::time::Instant;

use example_vm::{PROGRAMS, interpreter, jit};

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{:<12} {:>22} {:>12} {:>10} {:>12}", "program", "result", "interpreter", "JIT", "compiling");
    for (name, text, argument) in PROGRAMS {
        let program = text.parse()?;
        let (expected, interpreting) = timed(|| interpreter::run(&program, argument));
        let (compiled, compiling) = timed(|| jit::compile(&program));
        let compiled = compiled?;
        let (result, running) = timed(|| compiled.run(argument));
        let result =
            result.ok().filter(|_| result == expected).ok_or(format!("{name}: {result:?}, against {expected:?}"))?;
        println!("{name:<12} {result:>22} {interpreting:>9.1} ms {running:>7.1} ms {compiling:>9.3} ms");
    }
    Ok(())
}
