//! The command line.

mod build;
mod completions;
mod lift;
mod opt;
mod settings;
mod show;
mod verify;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Args, FromArgMatches, Parser, Subcommand};

use crate::passes::Pass;
use crate::{Contract, Convention, Layout, Names, Options, Pattern, PatternCheck, Problem, Target};

/// Optimizes the stencils of copy-and-patch JITs.
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:
  stencilopt opt add.s                                      print the optimized stencil
  stencilopt show add.s                                     see what happened to it, and why
  stencilopt show stencils --format html -o stencils.html   the same for a folder, as one page
  stencilopt verify add.s edited/add.s                      prove that two stencils are the same
  stencilopt build ops.c --emit c -o ops.h                  from sources to tables for a JIT

Exit status: 0 done or proved, 1 different or not proved, 2 bad input or usage."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    settings: settings::Source,
}

#[derive(Subcommand)]
enum Command {
    Opt(Box<opt::Opt>),
    Show(Box<show::Show>),
    Verify(Box<verify::Verify>),
    Lift(Box<lift::Lift>),
    Build(Box<build::Build>),
    Completions(completions::Completions),
}

/// How a command went. A worse outcome is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done,
    Different,
    BadInput,
}

/// The options that say how to read a file.
#[derive(Args)]
#[command(next_help_heading = "Reading")]
struct Reading {
    /// The target that the text is for [default: read off the text]
    #[arg(long, value_name = "TRIPLE")]
    target: Option<Target>,
    #[command(flatten)]
    naming: Naming,
}

/// The options that say what the parts of a stencil are called.
#[derive(Args)]
#[command(next_help_heading = "Reading")]
struct Naming {
    /// The functions that are stencils: a name, or a regular expression for whole names
    #[arg(long, value_name = "PATTERN", default_value_t = Names::default().entry)]
    entry: Pattern,
    /// The symbol that a stencil jumps to for the next stencil to run
    #[arg(long = "continue", value_name = "PATTERN", default_value_t = Names::default().continuation)]
    continuation: Pattern,
    /// The symbols that stand for other stencils
    #[arg(long, value_name = "PATTERN", default_value_t = Names::default().exits)]
    exit: Pattern,
    /// The symbols that are holes, besides those that start with _JIT_
    #[arg(long, value_name = "PATTERN")]
    hole: Option<Pattern>,
}

impl Reading {
    fn options(&self) -> Options {
        Options {
            target: self.target,
            names: self.naming.names(),
            holes: self.naming.hole.clone(),
            ..Options::default()
        }
    }
}

/// The options that say which registers matter.
#[derive(Args)]
#[command(next_help_heading = "Contract")]
struct Contracting {
    /// The only registers that carry values to the continuation and the side exits [default: all do]
    ///
    /// Given again as PATTERN=REG,... it narrows that for the stencils, side exits and continuations whose names match.
    #[arg(long, value_name = "REG,...")]
    live_out: Vec<LiveOut>,
    /// The stencils' calling convention, whose preserved registers stay live
    #[arg(long, value_name = "c|preserve-none")]
    convention: Option<Convention>,
}

/// The options that say what to make of a stencil.
#[derive(Args)]
struct Optimizing {
    /// Where rare blocks go: among the others, or in a section of their own, which needs stencilopt's runtime
    #[arg(long, value_name = "inline|split", default_value = "inline")]
    layout: Layout,
    /// Refuse an instruction that writes the frame pointer
    #[arg(long)]
    reserve_frame_pointer: bool,
    /// End each stencil with its jump to the continuation, for a JIT that patches or trims it at run time
    #[arg(long)]
    keep_last_jump: bool,
    /// Keep the stencils' DWARF unwind directives, right for the new order of blocks
    #[arg(long)]
    keep_cfi: bool,
    /// Leave out passes, to find the one that makes a change
    #[arg(long, value_name = "PASS,...", value_delimiter = ',', value_parser = pass_names())]
    skip: Vec<String>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    contracting: Contracting,
}

impl Optimizing {
    fn options(&self) -> Result<Options, Report> {
        Ok(Options {
            contract: self.contracting.contract()?,
            layout: self.layout,
            reserve_frame_pointer: self.reserve_frame_pointer,
            keep_last_jump: self.keep_last_jump,
            keep_cfi: self.keep_cfi,
            skip: self.skip.clone(),
            ..self.reading.options()
        })
    }
}

fn pass_names() -> PossibleValuesParser {
    let retired = Pass::RETIRED.map(|name| PossibleValue::new(name).hide(true));
    PossibleValuesParser::new(Pass::all().map(|pass| PossibleValue::new(pass.name())).chain(retired))
}

/// Registers, and the stencils and exits that they are for, unless they are for all.
#[derive(Clone)]
struct LiveOut(Option<Pattern>, Vec<String>);

impl std::str::FromStr for LiveOut {
    type Err = crate::BadPattern;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (pattern, names) = text.rsplit_once('=').map_or((None, text), |(pattern, names)| (Some(pattern), names));
        Ok(LiveOut(pattern.map(str::parse).transpose()?, names.split(',').map(str::to_owned).collect()))
    }
}

impl Contracting {
    fn contract(&self) -> Result<Option<Contract>, Report> {
        let mut contract = Contract { convention: self.convention, ..Contract::default() };
        for LiveOut(pattern, names) in self.live_out.iter().cloned() {
            match pattern {
                Some(pattern) => contract.narrowed.push((pattern, names)),
                None => contract.live_out.extend(names),
            }
        }
        if contract.live_out.is_empty() && !contract.narrowed.is_empty() {
            return Err(Report::failed(
                "error: --live-out PATTERN=REG,... narrows a contract; give the whole one too, as --live-out REG,..."
                    .to_owned(),
            ));
        }
        if contract.live_out.is_empty() && contract.convention.is_some() {
            return Err(Report::failed(
                "error: --convention is part of a contract; give --live-out REG,... too".to_owned(),
            ));
        }
        Ok(Some(contract).filter(|contract| !contract.live_out.is_empty()))
    }
}

impl Naming {
    fn names(&self) -> Names {
        Names { entry: self.entry.clone(), continuation: self.continuation.clone(), exits: self.exit.clone() }
    }
}

/// What a command, or its work on one file, has to say.
struct Report {
    status: Status,
    output: Vec<u8>,
    messages: String,
}

impl Report {
    fn done(output: Vec<u8>) -> Report {
        Report { status: Status::Done, output, messages: String::new() }
    }

    fn failed(message: String) -> Report {
        Report { status: Status::BadInput, output: Vec::new(), messages: message + "\n" }
    }

    fn refused(path: &Path, error: &crate::Error) -> Report {
        let status =
            if matches!(error.problem(), Problem::NotProved(_)) { Status::Different } else { Status::BadInput };
        Report { status, ..Report::failed(error.render(&path.to_string_lossy())) }
    }

    fn cannot(action: &str, path: &Path, error: &io::Error) -> Report {
        Report::failed(format!("error: cannot {action} {}: {error}", path.display()))
    }

    fn print(self) -> Status {
        // There is nowhere left to report a failure to write a message.
        _ = io::stderr().write_all(self.messages.as_bytes());
        match io::stdout().write_all(&self.output).and_then(|()| io::stdout().flush()) {
            // A reader that has seen enough, such as `head`, is no fault.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe && !self.output.is_empty() => {
                Report::cannot("write", Path::new("the output"), &error).print()
            }
            _ => self.status,
        }
    }
}

fn read(path: &Path) -> Result<Vec<u8>, Report> {
    crate::support::files::read(path).map_err(|error| Report::cannot("read", path, &error))
}

/// Reads an input, and shows it to the check of the patterns.
fn read_input(path: &Path, patterns: &PatternCheck) -> Result<Vec<u8>, Report> {
    read(path).inspect(|text| patterns.see_file(path, text))
}

/// Runs a command's work on its inputs, and then warns of the patterns that matched in none.
fn checking_patterns(
    options: &Options,
    work: impl FnOnce(&PatternCheck) -> Result<Vec<Report>, Report>,
) -> Result<Vec<Report>, Report> {
    let patterns = PatternCheck::new(options);
    let mut reports = work(&patterns)?;
    if reports.iter().all(|report| report.status != Status::BadInput) {
        let messages = patterns.unmatched().iter().map(|unmatched| format!("warning: {unmatched}\n")).collect();
        reports.push(Report { messages, ..Report::done(Vec::new()) });
    }
    Ok(reports)
}

/// Runs the `stencilopt` command with these arguments, of which the first is its name. Returns its exit status.
///
/// If stencilopt is part of a shared `library`, name that file: `build` then redoes its cached work when it changes.
pub fn run(arguments: Vec<OsString>, library: Option<&Path>) -> u8 {
    let cli = match settings::apply(arguments) {
        Ok(mut matches) => Cli::from_arg_matches_mut(&mut matches).unwrap_or_else(|error| error.exit()),
        Err(report) => return report.print() as u8,
    };
    let reports = match cli.command {
        Command::Opt(opt) => opt.run(),
        Command::Show(show) => show.run(),
        Command::Verify(verify) => verify.run(),
        Command::Lift(lift) => lift.run(),
        Command::Build(build) => Ok(build.run(library)),
        Command::Completions(completions) => Ok(vec![completions.run()]),
    };
    let reports = reports.unwrap_or_else(|report| vec![report]);
    reports.into_iter().map(Report::print).max().unwrap_or(Status::Done) as u8
}
