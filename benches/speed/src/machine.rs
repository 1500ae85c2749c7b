//! What the benchmark and the tests know of a machine: its programs, and the ways to run one.

use std::error::Error;

use example_vm::machine::Failure;
use stencilopt_runtime::Code;

pub type Fallible<T> = Result<T, Box<dyn Error>>;

/// Runs one program on an argument. The checksum is the bits of the program's result.
pub type Run = Box<dyn Fn(i64) -> Result<u64, Failure>>;

pub struct Machine {
    pub name: &'static str,
    pub samples: fn() -> Vec<Sample>,
    /// Parses a program's text, and compiles it in every way.
    pub prepare: fn(&str) -> Fallible<Prepared>,
}

pub struct Sample {
    pub name: &'static str,
    pub text: &'static str,
    /// With this argument the program runs for some tens of milliseconds.
    pub argument: i64,
}

pub struct Prepared {
    /// The reference, with which every way must agree.
    pub interpreter: Run,
    /// The baseline if the build had one, then ours, then the ceiling.
    pub ways: Vec<Way>,
}

pub struct Way {
    pub name: &'static str,
    pub run: Run,
    /// The code to look at, by file extension.
    pub files: Vec<(&'static str, Vec<u8>)>,
}

impl Way {
    /// The way of a JIT, whose `run` gets the address of the code's first stencil.
    pub(crate) fn of_code(name: &'static str, code: Code, run: fn(*const u8, i64) -> Result<u64, Failure>) -> Way {
        let files = vec![("bin", code.bytes().to_vec())];
        Way { name, run: Box::new(move |argument| run(code.entry(), argument)), files }
    }
}

/// The sample in the file `programs/<folder>/<name>.vm`.
macro_rules! sample {
    ($folder:literal, $name:literal, $argument:expr) => {
        $crate::machine::Sample {
            name: $name,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/programs/", $folder, "/", $name, ".vm")),
            argument: $argument,
        }
    };
}
pub(crate) use sample;

/// Defines `jit_ways(&Program)`, which compiles a program with each set of tables that build.rs made for the machine.
///
/// The `jit.rs` in `$folder` becomes a module once for each set, and finds the tables as `super::ops` beside all that
/// the caller has in scope. `$into_way` makes a [`Way`] from a name and the result of that file's `compile`.
macro_rules! define_jit_ways {
    ($machine:literal, $folder:literal, $into_way:expr) => {
        #[cfg(has_baseline)]
        $crate::machine::define_jit_ways!($machine, $folder, $into_way, baseline ours);
        #[cfg(not(has_baseline))]
        $crate::machine::define_jit_ways!($machine, $folder, $into_way, ours);
    };
    ($machine:literal, $folder:literal, $into_way:expr, $($way:ident)+) => {
        $(#[path = $folder]
        mod $way {
            use super::*;

            #[allow(clippy::duplicate_mod)]
            pub mod jit;

            mod ops {
                include!(concat!(env!("OUT_DIR"), "/", $machine, "_", stringify!($way), ".rs"));
            }
        })+

        fn jit_ways(program: &Program) -> $crate::machine::Fallible<Vec<$crate::machine::Way>> {
            Ok(vec![$({
                use $way::jit;
                $into_way(stringify!($way), jit::compile(program)?)
            }),+])
        }
    };
}
pub(crate) use define_jit_ways;
