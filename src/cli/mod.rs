//! The command line.

mod build;
mod completions;
mod flags;
mod input;
mod lift;
mod opt;
mod response;
mod settings;
mod show;
mod verify;

use std::ffi::OsString;
use std::path::Path;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use response::{Response, Status};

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
    settings: settings::SettingsFlags,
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

/// Runs the `stencilopt` command with these arguments, of which the first is its name. Returns its exit status.
///
/// If stencilopt is part of a shared library, pass that file as `library`, so that `build` discards its cached work
/// when the library changes.
pub fn run(arguments: Vec<OsString>, library: Option<&Path>) -> u8 {
    let cli = match settings::apply(Cli::command(), arguments) {
        Ok(mut matches) => Cli::from_arg_matches_mut(&mut matches).unwrap_or_else(|error| error.exit()),
        Err(response) => return response.print() as u8,
    };
    let responses = match cli.command {
        Command::Opt(opt) => opt.run(),
        Command::Show(show) => show.run(),
        Command::Verify(verify) => verify.run(),
        Command::Lift(lift) => lift.run(),
        Command::Build(build) => Ok(build.run(library)),
        Command::Completions(completions) => Ok(vec![completions.run(Cli::command())]),
    };
    let responses = responses.unwrap_or_else(|response| vec![response]);
    responses.into_iter().map(Response::print).max().unwrap_or(Status::Done) as u8
}
