//! Times the example machine's programs with each way of building its stencils. `scripts/bench-speed` runs this.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use example_vm::bytecode::Program;
use example_vm::machine::{Failure, Value};
use example_vm::{PROGRAMS, interpreter};
use rustix::time::{ClockId, clock_gettime};

const ROUNDS: usize = 27;

/// A program's machine code, and a function that runs it.
type Compiled = (Vec<u8>, Box<dyn Fn(i64) -> Result<Value, Failure>>);
type Way = (&'static str, fn(&Program) -> Result<Compiled, stencilopt_runtime::Error>);

/// The example's own JIT, beside each set of tables.
macro_rules! ways {
    ($($name:ident)+) => {
        $(#[path = "../../../examples/vm/src"]
        mod $name {
            use example_vm::{bytecode, machine};

            #[allow(clippy::duplicate_mod)]
            pub mod jit;

            mod ops {
                include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".rs"));
            }
        })+

        const WAYS: &[Way] = &[$((stringify!($name), |program| {
            let compiled = $name::jit::compile(program)?;
            Ok((compiled.code().bytes().to_vec(), Box::new(move |argument| compiled.run(argument))))
        })),+];
    };
}

#[cfg(has_rivals)]
ways!(trimmed baseline ours);
#[cfg(not(has_rivals))]
ways!(ours);

/// The time for which this thread has run, so other work on the machine is not counted.
fn milliseconds() -> f64 {
    let time = clock_gettime(ClockId::ThreadCPUTime);
    time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6
}

fn main() -> Result<(), Box<dyn Error>> {
    let code_folder = env::args_os().nth(1).map(PathBuf::from);
    let rivals = &WAYS[..WAYS.len() - 1];
    print!("{:<14}", "program");
    WAYS.iter().for_each(|(way, _)| print!(" {way:>11}"));
    rivals.iter().for_each(|(way, _)| print!(" {:>14}", format!("{way}/ours")));
    println!();
    let mut products = vec![1.0; rivals.len()];
    for (name, text, argument) in PROGRAMS {
        let program = text.parse()?;
        let expected = interpreter::run(&program, argument);
        let compiled = WAYS.iter().map(|(_, compile)| compile(&program)).collect::<Result<Vec<_>, _>>()?;
        let mut times = vec![Vec::new(); WAYS.len()];
        // They take turns, and each is first as often as the others.
        for way in (0..ROUNDS).flat_map(|round| (0..WAYS.len()).map(move |turn| (round + turn) % WAYS.len())) {
            let start = milliseconds();
            let result = compiled[way].1(argument);
            times[way].push(milliseconds() - start);
            assert_eq!(result, expected, "{name}, {}", WAYS[way].0);
        }
        let median = |times: &mut Vec<f64>| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1;
        let times: Vec<_> = times.iter_mut().map(median).collect();
        print!("{name:<14}");
        times.iter().for_each(|time| print!(" {time:>8.2} ms"));
        for (time, product) in times.iter().zip(&mut products) {
            let ratio = time / times[rivals.len()];
            *product *= ratio;
            print!(" {ratio:>14.2}");
        }
        println!();
        for (folder, ((way, _), (code, _))) in code_folder.iter().cycle().zip(WAYS.iter().zip(&compiled)) {
            fs::create_dir_all(folder)?;
            fs::write(folder.join(format!("{name}.{way}.bin")), code)?;
        }
    }
    print!("{:<1$}", "geometric mean", 14 + 12 * WAYS.len());
    products.iter().for_each(|product| print!(" {:>14.2}", f64::powf(*product, 1.0 / PROGRAMS.len() as f64)));
    println!();
    Ok(())
}
