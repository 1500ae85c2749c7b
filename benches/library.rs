//! Times one call of the library, for `benches/timing.py`.
//!
//!     library optimize|split|verify|lift|build FILE.s ENTRY
//!
//! prints the processor's seconds for the first call in this process, which is all that a build script or a tool would make.

mod common;

use common::processor_time;
use stencilopt::{Build, Layout, Names, Options, Verdict, lift, optimize, verify};

fn main() {
    // A plain `cargo bench` gives no input.
    let [_, call, file, entry] = &std::env::args().collect::<Vec<_>>()[..] else { return };
    let options = Options { names: Names { entry: entry.parse().unwrap(), ..Names::default() }, ..Options::default() };
    let (text, folder) = (std::fs::read(file).unwrap(), tempfile::tempdir().unwrap());
    let optimized = (call == "verify").then(|| optimize(&text, &options).unwrap().text);
    let start = processor_time();
    match &**call {
        "optimize" => drop(optimize(&text, &options).unwrap()),
        "split" => drop(optimize(&text, &Options { layout: Layout::Split, ..options }).unwrap()),
        "verify" => {
            assert!(verify(&text, &optimized.unwrap(), &options).unwrap().iter().all(|it| it.1 == Verdict::Proved))
        }
        "lift" => drop(lift(&text, &options).unwrap()),
        "build" => {
            drop(Build::new().cargo(false).file(file).names(options.names).out_dir(&folder).try_compile("ops").unwrap())
        }
        _ => panic!("there is no call {call}"),
    }
    println!("{}", (processor_time() - start).as_secs_f64());
}
