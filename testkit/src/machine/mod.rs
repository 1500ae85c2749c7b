//! Runs stencils, given as Linux assembly text, and reports all that they can be seen to do.
//!
//! A text is assembled once and then patched as a JIT would patch it, for each set of hole values. Every stencil
//! runs at the same addresses, so the observations of two texts compare directly. One process runs a whole batch.
//!
//! ```no_run
//! use testkit::machine::{Exit, Machine, Object, State};
//! use testkit::target::Arch;
//!
//! let object = Object::assemble(Arch::X86_64, "_JIT_ENTRY: jmp _JIT_JUMP_TARGET\n").unwrap();
//! let states = State::samples(Arch::X86_64, 1, 8);
//! let runs = Machine::new(Arch::X86_64).run(&[(&object, "_JIT_ENTRY")], &states);
//! assert_eq!(runs[0].as_ref().unwrap()[0].exit, Exit::To("_JIT_JUMP_TARGET"));
//! ```

mod formula;
mod load;
mod observation;
mod relocate;
mod state;
mod wire;
pub mod world;

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

pub use load::{LoadError, Object};
pub use observation::{Call, Exit, Live, Observation};
pub use state::{Holes, Registers, State};
pub(crate) use state::{double, integer};

use crate::target::Arch;
use crate::tool;

/// What one stencil did from each state in turn. The list stops early after [`Exit::Endless`], which is slow to see,
/// and after [`Exit::Wrecked`].
pub type Runs = Result<Vec<Observation>, LoadError>;

/// The program that runs stencils of one architecture. Threads may share it.
pub struct Machine {
    arch: Arch,
    folder: TempDir,
}

impl Machine {
    /// Compiles the driver.
    pub fn new(arch: Arch) -> Machine {
        let folder = tempfile::tempdir().expect("a scratch folder");
        let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("driver");
        let mut gcc = arch.gnu_tool("gcc");
        gcc.args(["-O2", "-Wall", "-Werror", "-static", "-fno-pie", "-no-pie"]).args(world::defines(arch));
        gcc.arg(sources.join("driver.c")).arg(sources.join("switch.S")).arg("-o").arg(folder.path().join("driver"));
        tool::run(&mut gcc, &[]).unwrap_or_else(|error| panic!("{error}"));
        Machine { arch, folder }
    }

    /// Runs each stencil, given as an object and the name of an entry in it, from each state.
    pub fn run(&self, stencils: &[(&Object, &str)], states: &[State]) -> Vec<Runs> {
        let jobs: Vec<_> = stencils.iter().map(|(object, entry)| wire::job(object, entry, states)).collect();
        let loaded: Vec<&[u8]> = jobs.iter().flatten().map(Vec::as_slice).collect();
        let preamble = wire::preamble(states);
        let mut done = Vec::new();
        // A wild store can kill the driver; a new one takes up the stencils after the culprit.
        while done.len() < loaded.len() {
            let output =
                tool::output(&mut self.driver(), &[preamble.as_slice(), &loaded[done.len()..].concat()].concat());
            let finished = wire::results(self.arch, &output.stdout);
            done.extend(finished.unwrap_or_else(|| panic!("the driver did not start: {output:?}")));
            if done.len() < loaded.len() {
                done.push(vec![Observation::bare(self.arch, Exit::Wrecked)]);
            }
        }
        let mut done = done.into_iter();
        jobs.into_iter().map(|job| job.map(|_| done.next().expect("one result a job"))).collect()
    }

    fn driver(&self) -> Command {
        self.arch.run(&self.folder.path().join("driver"))
    }
}
