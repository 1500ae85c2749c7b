//! `stencilopt show`

use std::path::{Path, PathBuf};

use anstream::AutoStream;
use clap::{Args, ColorChoice, ValueEnum};

use super::flags::OptimizerFlags;
use super::{Response, input};
use crate::api::golden::assembly_in;
use crate::report::model::{StencilReport, printable};
use crate::report::text::{self, Screen};
use crate::report::{self, dot, page};
use crate::support::{disk, parallel};
use crate::{Options, Pattern, PatternCheck};

/// Show what happens to stencils: before and after, odds, the pass behind each change, and advice
#[derive(Args)]
#[command(after_help = "Examples:
  stencilopt show add.s                                       before and after, side by side
  stencilopt show add.s --layout split --live-out r12,r13     as `opt` makes it with these options
  stencilopt show stencils --format html -o stencils.html     one page for a whole folder
  stencilopt show add.s --format dot | dot -Tsvg > add.svg    the control-flow graph")]
pub struct Show {
    /// Assembly, as the compiler's -S writes it, or a folder of .s files
    #[arg(required = true, value_name = "FILE.s|DIR")]
    paths: Vec<PathBuf>,
    /// What to write
    #[arg(long, default_value = "text")]
    format: ReportFormat,
    /// Write to this file
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Show only the stencils whose names match
    #[arg(long, value_name = "PATTERN")]
    only: Option<Pattern>,
    /// Whether to colour the text; auto does so on a terminal, unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    /// Fit the text into this many columns [default: the terminal's, and any number in a pipe]
    #[arg(long, value_name = "COLUMNS")]
    width: Option<usize>,
    #[command(flatten)]
    optimizer: OptimizerFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum ReportFormat {
    /// A listing
    Text,
    /// The optimized control-flow graphs, for Graphviz
    Dot,
    /// All that the other formats show
    Json,
    /// One page that needs no other file
    Html,
}

impl Show {
    pub(super) fn run(&self) -> Result<Vec<Response>, Response> {
        let options = self.optimizer.options()?;
        input::checking_patterns(&options, |patterns| self.show(&options, patterns))
    }

    fn show(&self, options: &Options, patterns: &PatternCheck) -> Result<Vec<Response>, Response> {
        let files = self.paths.iter().map(|path| files(path)).collect::<Result<Vec<_>, _>>()?.concat();
        if let Some(output) = self.output.as_ref().and_then(|output| output.canonicalize().ok())
            && let Some(input) = files.iter().find(|file| file.canonicalize().is_ok_and(|file| file == output))
        {
            return Err(Response::failed(format!("error: {} is an input; give -o another file", input.display())));
        }
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let (mut stencils, mut responses) = (Vec::new(), Vec::new());
        for described in parallel::map(&files, threads, |file| describe(file, options, patterns)) {
            match described {
                Ok(found) => stencils.extend(found),
                Err(response) => responses.push(response),
            }
        }
        if let Some(only) = &self.only {
            stencils.retain(|stencil| only.matches(stencil.name.as_bytes()) || only.matches(stencil.symbol.as_bytes()));
            if stencils.is_empty() && responses.is_empty() {
                return Err(Response::failed(format!("error: no stencil's name matches --only {only}")));
            }
        }
        // Put the report first, so that the errors come last and do not scroll out of sight.
        responses.splice(..0, (!stencils.is_empty()).then(|| self.write(&stencils)));
        Ok(responses)
    }

    fn write(&self, stencils: &[StencilReport]) -> Response {
        let text = match self.format {
            ReportFormat::Text => text::print(stencils, self.screen()),
            ReportFormat::Dot => dot::print(stencils),
            ReportFormat::Json => report::json(stencils),
            ReportFormat::Html => page::print(stencils),
        };
        match &self.output {
            None => Response::done(text.into_bytes()),
            Some(path) => disk::write(path, text.as_bytes())
                .map_or_else(|error| Response::cannot("write", path, &error), |()| Response::done(Vec::new())),
        }
    }

    fn screen(&self) -> Screen {
        let stdout = self.output.is_none().then(std::io::stdout);
        let has_colour = match self.color {
            ColorChoice::Auto => {
                stdout.as_ref().is_some_and(|it| AutoStream::choice(it) != anstream::ColorChoice::Never)
            }
            choice => choice == ColorChoice::Always,
        };
        let columns = stdout.and_then(terminal_size::terminal_size_of).map(|(width, _)| width.0.into());
        Screen { width: self.width.or(columns), has_colour }
    }
}

/// The `.s` files in `path` if it is a folder, and otherwise `path` itself.
fn files(path: &Path) -> Result<Vec<PathBuf>, Response> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let names = assembly_in(path).map_err(|error| Response::cannot("read", path, &error))?;
    if names.is_empty() {
        return Err(Response::failed(format!("error: {} has no .s file", path.display())));
    }
    Ok(names.iter().map(|name| path.join(name)).collect())
}

fn describe(file: &Path, options: &Options, patterns: &PatternCheck) -> Result<Vec<StencilReport>, Response> {
    let described = input::read_input(file, patterns).and_then(|text| {
        report::describe(file, &text, &options.for_file(file)).map_err(|error| Response::refused(file, &error))
    });
    // A message may quote a symbol or the file's name, which may hold control characters.
    described.map_err(|response| Response {
        messages: response.messages.lines().map(|line| printable(line) + "\n").collect(),
        ..response
    })
}
