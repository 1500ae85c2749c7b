//! Times each machine's programs in every way, and prints the tables. `scripts/bench-speed` runs this.

mod table;
mod timing;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use bench_speed::MACHINES;
use bench_speed::machine::{Fallible, Machine, Way};

use table::Table;

fn write_code(folder: &Path, program: &str, ways: &[Way]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for way in ways {
        for (extension, bytes) in &way.files {
            fs::write(folder.join(format!("{program}.{}.{extension}", way.name)), bytes)?;
        }
    }
    Ok(())
}

fn measure(machine: &Machine, code_folder: Option<&Path>) -> Fallible<Table> {
    let mut table = Table::new(machine.name);
    for sample in (machine.samples)() {
        let in_sample = |problem: String| format!("{} {}: {problem}", machine.name, sample.name);
        let prepared = (machine.prepare)(sample.text).map_err(|error| in_sample(error.to_string()))?;
        if let Some(folder) = code_folder {
            write_code(&folder.join(machine.name), sample.name, &prepared.ways)?;
        }
        let checksum = (prepared.interpreter)(sample.argument).map_err(|failure| in_sample(format!("{failure:?}")))?;
        let times = timing::median_times(&prepared.ways, sample.argument, checksum).map_err(in_sample)?;
        table.add_row(sample.name, &prepared.ways, times);
    }
    Ok(table)
}

fn main() -> Fallible<()> {
    let code_folder = env::args_os().nth(1).map(PathBuf::from);
    let mut tables = Vec::new();
    for machine in &MACHINES {
        let table = measure(machine, code_folder.as_deref())?;
        table.print();
        tables.push(table);
    }
    table::print_summary(&tables);
    Ok(())
}
