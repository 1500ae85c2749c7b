//! `stencilopt opt`

use std::fs;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use rustc_hash::FxHashMap;

use super::flags::OptimizerFlags;
use super::{Response, Status, input};
use crate::support::{disk, parallel};
use crate::{Cost, Options, PatternCheck};

/// Optimize stencils, prove the result, and print them with their HOT and COLD banners
#[derive(Args)]
#[command(group = ArgGroup::new("destination").args(["output", "out_dir", "in_place"]))]
#[command(after_help = "Examples:
  stencilopt opt add.s                                  print the optimized stencil
  stencilopt opt --out-dir optimized stencils/*.s       optimize many
  stencilopt opt --check --out-dir golden stencils/*.s  compare with files that are checked in
  stencilopt opt ops.s --entry 'op_*' --continue next   a file of stencils with other names")]
pub struct Opt {
    /// Assembly, as the compiler's -S writes it
    #[arg(required = true, value_name = "FILE.s")]
    files: Vec<PathBuf>,
    /// Write the result to this file
    #[arg(short, long, value_name = "OUT.s")]
    output: Option<PathBuf>,
    /// Write each result into this folder, under its input's name
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Replace each input with its result
    #[arg(long)]
    in_place: bool,
    /// Write nothing: print how each result differs from the file that it would be written to, or else from its input
    #[arg(long)]
    check: bool,
    /// Print each stencil's bytes, instructions and taken jumps, before and after, on standard error
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    optimizer: OptimizerFlags,
}

impl Opt {
    pub(super) fn run(&self) -> Result<Vec<Response>, Response> {
        let options = Options { measures: self.stats, ..self.optimizer.options()? };
        self.prepare()?;
        input::checking_patterns(&options, |patterns| Ok(self.files(&options, patterns)))
    }

    fn files(&self, options: &Options, patterns: &PatternCheck) -> Vec<Response> {
        let threads =
            if self.files.len() > 1 { std::thread::available_parallelism().map_or(1, usize::from) } else { 1 };
        let (mut responses, costs): (Vec<_>, Vec<_>) = parallel::map(&self.files, threads, |file| {
            self.file(file, options, patterns).unwrap_or_else(|response| (response, Vec::new()))
        })
        .into_iter()
        .unzip();
        responses.extend(
            self.stats.then(|| Response { messages: statistics(&costs.concat()), ..Response::done(Vec::new()) }),
        );
        responses
    }

    /// Checks that no two results would be written to the same place, and creates the output folder if one is needed.
    fn prepare(&self) -> Result<(), Response> {
        let is_checked_in_place = self.check && self.output.is_none();
        if self.files.len() > 1 && self.out_dir.is_none() && !self.in_place && !is_checked_in_place {
            return Err(Response::failed("error: several files need --out-dir or --in-place".to_owned()));
        }
        let Some(folder) = &self.out_dir else { return Ok(()) };
        let mut by_name = FxHashMap::with_capacity_and_hasher(self.files.len(), Default::default());
        for file in &self.files {
            if let Some(other) = by_name.insert(file.file_name(), file) {
                let (first, second, folder) = (other.display(), file.display(), folder.display());
                return Err(Response::failed(format!(
                    "error: {first} and {second} would be one file in {folder}; rename one, or run them apart"
                )));
            }
        }
        if self.check {
            Ok(())
        } else {
            fs::create_dir_all(folder).map_err(|error| Response::cannot("make", folder, &error))
        }
    }

    /// The file that the result for `file` is written to or compared with. `None` means standard output.
    fn destination(&self, file: &Path) -> Option<PathBuf> {
        match &self.out_dir {
            Some(folder) => Some(folder.join(file.file_name()?)),
            None => self.output.clone().or((self.in_place || self.check).then(|| file.to_owned())),
        }
    }

    /// Optimizes one file and writes or checks the result. Also returns its stencils' costs, if they were measured.
    fn file(
        &self,
        file: &Path,
        options: &Options,
        patterns: &PatternCheck,
    ) -> Result<(Response, Vec<CostRow>), Response> {
        let text = input::read_input(file, patterns)?;
        let optimized =
            crate::optimize(&text, &options.for_file(file)).map_err(|error| Response::refused(file, &error))?;
        let mut response = match self.destination(file) {
            None => Response::done(optimized.text),
            Some(path) if self.check => compare(&path, &optimized.text)?,
            Some(path) => disk::write(&path, &optimized.text)
                .map(|()| Response::done(Vec::new()))
                .map_err(|error| Response::cannot("write", &path, &error))?,
        };
        response
            .messages
            .extend(optimized.warnings.iter().map(|warning| warning.clone().in_file(file).render() + "\n"));
        let name = |stencil: &crate::Stencil| {
            if optimized.stencils.len() > 1 {
                format!("{}: {}", file.display(), stencil.name)
            } else {
                file.display().to_string()
            }
        };
        Ok((
            response,
            optimized.stencils.iter().filter_map(|stencil| stencil.costs.map(|costs| (name(stencil), costs))).collect(),
        ))
    }
}

/// A stencil's name, and its costs before and after.
type CostRow = (String, [Cost; 2]);

fn statistics(rows: &[CostRow]) -> String {
    let total = [0, 1].map(|side| {
        rows.iter().map(|row| row.1[side]).fold(Cost::default(), |sum, cost| Cost {
            bytes: sum.bytes + cost.bytes,
            instructions: sum.instructions + cost.instructions,
            taken_jumps: sum.taken_jumps + cost.taken_jumps,
        })
    });
    let mut text = format!("{:^16} {:^20} {:^18}\n", "bytes", "instructions", "taken jumps");
    for (name, [before, after]) in
        rows.iter().map(|(name, costs)| (name.as_str(), costs)).chain((rows.len() > 1).then_some(("total", &total)))
    {
        text += &format!(
            "{:>6} -> {:<6} {:>8.1} -> {:<8.1} {:>7.2} -> {:<7.2} {name}\n",
            before.bytes, after.bytes, before.instructions, after.instructions, before.taken_jumps, after.taken_jumps
        );
    }
    text
}

/// Compares a result with the file at `path`, for `--check`.
fn compare(path: &Path, optimized: &[u8]) -> Result<Response, Response> {
    let name = path.to_string_lossy();
    if !path.exists() {
        return Ok(Response {
            status: Status::Different,
            output: Vec::new(),
            messages: format!("{name} is missing; run without --check to write it\n"),
        });
    }
    let stored = input::read(path)?;
    if stored == optimized {
        return Ok(Response::done(Vec::new()));
    }
    let diff = crate::golden::diff(&stored, optimized, [&name, &format!("{name} (optimized now)")]);
    Ok(Response { status: Status::Different, ..Response::done(diff.into_bytes()) })
}
