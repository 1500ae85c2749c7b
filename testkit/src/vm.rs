//! The stencils in `stencils/`, and states of the machine that they implement (`stencils/src/vm.h`).

use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;

use crate::machine::world::{MEMORY, address_of};
use crate::machine::{Holes, State, double, integer};
use crate::target::{Arch, Convention};

const FRAME: u64 = MEMORY;
const THREAD: u64 = MEMORY + 0xc0;
const VALUE_STACK: u64 = MEMORY + 0x100;
const VALUE_STACK_DEPTH: usize = 16;
const OBJECTS: u64 = MEMORY + 0x400;
const OBJECT_SIZE: u64 = 64;
const OBJECT_COUNT: u64 = 8;

#[derive(Clone, Copy)]
enum Kind {
    Float,
    Tuple,
    String,
    Instance,
    Range,
    Function,
}

/// The folder `stencils/`.
pub fn stencils_dir() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("stencils")
}

/// The files under `root` with this extension, as sorted paths relative to it.
pub fn files_under(root: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(root).unwrap_or_else(|error| panic!("{}: {error}", root.display())) {
        let name = PathBuf::from(entry.expect("folders are readable").file_name());
        if root.join(&name).is_dir() {
            files.extend(files_under(&root.join(&name), extension).iter().map(|inner| name.join(inner)));
        } else if name.extension().is_some_and(|found| found == extension) {
            files.push(name);
        }
    }
    files.sort();
    files
}

/// The name and the C source of each stencil.
pub fn sources() -> Vec<(String, String)> {
    let folder = stencils_dir().join("src");
    let read = |file: &PathBuf| fs::read_to_string(folder.join(file)).expect("sources are readable");
    files_under(&folder, "c").iter().map(|file| (file.with_extension("").display().to_string(), read(file))).collect()
}

/// States with a well-formed frame, stack and heap, in which each guard both holds and fails now and then.
pub fn states(arch: Arch, convention: Convention, seed: u64, count: usize) -> Vec<State> {
    let rng = &mut Rng::with_seed(!seed);
    let mut states = State::samples(arch, seed, count);
    for alike in states.chunk_by_mut(|a, b| a.holes == b.holes) {
        let operand1 = value(rng, 2) & arch.word_mask();
        let oparg = if rng.bool() { rng.u16(..4) } else { rng.u16(..15) };
        let holes = Holes { oparg, operand1, ..alike[0].holes };
        for state in alike {
            state.holes = holes;
            populate(state, arch, rng);
            let top = VALUE_STACK + (VALUE_STACK_DEPTH * arch.word_size()) as u64;
            for (index, argument) in [FRAME, top, THREAD].into_iter().enumerate() {
                state.set_argument(convention, index, argument);
            }
        }
    }
    states
}

/// A tagged integer, with odds of `int_quarters` in four, or else an object.
fn value(rng: &mut Rng, int_quarters: u8) -> u64 {
    if rng.u8(..4) >= int_quarters {
        OBJECTS + OBJECT_SIZE * rng.u64(..OBJECT_COUNT)
    } else if rng.bool() {
        rng.i64(-4..4) as u64 | 1
    } else {
        integer(rng) | 1
    }
}

fn populate(state: &mut State, arch: Arch, rng: &mut Rng) {
    // Two operands must often be of one kind, so a state's objects all are.
    let kinds = [Kind::Float, Kind::Tuple, Kind::String, Kind::Instance, Kind::Range, Kind::Function];
    let kind = kinds[rng.usize(..kinds.len())];
    let int_quarters = rng.u8(..4);
    let values = |rng: &mut Rng, count| (0..count).map(|_| value(rng, int_quarters)).collect::<Vec<_>>();
    state.store(FRAME, &values(rng, 18));
    state.store(THREAD, &[rng.u64(..2), 0, rng.u64(..4)]);
    state.store(VALUE_STACK, &values(rng, VALUE_STACK_DEPTH));
    for object in (0..OBJECT_COUNT).map(|index| OBJECTS + OBJECT_SIZE * index) {
        let references = [-1_i64, 1, 1, 2][rng.usize(..4)];
        let shape = u64::from(state.holes.operand0) ^ [0, 0, 1, 1 << 16][rng.usize(..4)];
        state.store(object, &[references as u64, kind as u64, shape, rng.u64(..=4)]);
        let payload = match kind {
            Kind::Float => {
                let bits = double(rng).to_bits();
                if arch == Arch::I686 { vec![bits, bits >> 32] } else { vec![bits] }
            }
            Kind::Tuple | Kind::Instance => values(rng, 4),
            Kind::String => vec![rng.u64(..) & 0x0101_0101 | 0x6262_6262],
            Kind::Range => vec![rng.u64(..4), rng.u64(..4)],
            Kind::Function => vec![address_of("vm_binary").expect("a host function")],
        };
        state.store(object + 4 * arch.word_size() as u64, &payload);
    }
}
