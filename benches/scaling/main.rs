//! Measures each command on generated inputs, and on ones ten times as large. Needs Linux, GNU time and clang.
//!
//! `cargo bench --bench scaling [-- WORD...]` prints two tables, for the shapes whose names have one of the words.

#[path = "../common/mod.rs"]
mod common;
mod shapes;

use std::path::Path;
use std::process::{Command, Stdio};

use common::processor_time;
use shapes::{NAMES, SHAPES, Shape};

const RUNS: usize = 3;

/// Each column's title and arguments. `verify` reads what the command before it wrote.
const COMMANDS: [(&str, &str); 7] = [
    ("opt", "opt in.s -o out.s"),
    ("verify", "verify in.s out.s"),
    ("opt, split", "opt in.s -o out.s --layout split --live-out REGISTERS"),
    ("verify, split", "verify in.s out.s --live-out REGISTERS"),
    ("lift", "lift in.s"),
    ("show", "show in.s"),
    ("build", "build in.s -o out.rs"),
];

/// The milliseconds and the megabytes of one run, unless `lift` has no IR for the input.
fn measure(folder: &Path, shape: &Shape, arguments: &str) -> Option<[f64; 2]> {
    let mut command = Command::new("time");
    command.args(["--quiet", "--format=%M", env!("CARGO_BIN_EXE_stencilopt")]);
    command
        .args(arguments.replace("REGISTERS", shape.live_out).split(' '))
        .args(NAMES)
        .args(["--target", shape.triple]);
    let start = processor_time();
    let output = command.current_dir(folder).stdout(Stdio::null()).output().expect("GNU time");
    let (time, messages) = (processor_time() - start, String::from_utf8_lossy(&output.stderr));
    (!messages.contains("cannot be lifted")).then(|| {
        // A warning is no number.
        let kilobytes = messages.trim().parse::<f64>().ok().filter(|_| output.status.success());
        [time.as_secs_f64() * 1e3, kilobytes.unwrap_or_else(|| panic!("{}: {arguments}: {messages}", shape.name)) / 1e3]
    })
}

/// A shape's row in each table. The two sizes take turns, and the least of each measure counts.
fn rows(shape: &Shape) -> [String; 2] {
    let folders = [shape.size, 10 * shape.size].map(|size| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("in.s"), (shape.text)(size)).unwrap();
        folder
    });
    let cells = COMMANDS.map(|(_, arguments)| {
        let run =
            |_| Some([measure(folders[0].path(), shape, arguments)?, measure(folders[1].path(), shape, arguments)?]);
        let runs: Option<Vec<_>> = (0..RUNS).map(run).collect();
        [0, 1].map(|table| {
            let Some(runs) = &runs else { return "no IR".to_owned() };
            let [small, large] = [0, 1].map(|size| runs.iter().map(|run| run[size][table]).fold(f64::MAX, f64::min));
            format!("{large:.0} ({:.1}x)", large / small)
        })
    });
    [0, 1].map(|table| {
        let cells: Vec<_> = cells.iter().map(|cell| &*cell[table]).collect();
        format!("| {} | {} | {} |", shape.name, 10 * shape.size, cells.join(" | "))
    })
}

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_wanted = |shape: &&Shape| words.is_empty() || words.iter().any(|word| shape.name.contains(word));
    let titles = COMMANDS.map(|(title, _)| title).join(" | ");
    let head = |unit: &str| println!("\n| {unit} | Size | {titles} |\n|---|{}", "--:|".repeat(COMMANDS.len() + 1));
    head("Time, ms");
    let memory: Vec<_> = SHAPES.iter().filter(is_wanted).map(rows).inspect(|[time, _]| println!("{time}")).collect();
    head("Memory, MB");
    memory.iter().for_each(|[_, memory]| println!("{memory}"));
}
