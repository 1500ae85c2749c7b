//! `stencilopt lift`

use std::path::PathBuf;

use clap::Args;

use super::flags::{ContractFlags, ReadingFlags};
use super::{Response, input};
use crate::Options;

/// Print what stencils mean, as IR
#[derive(Args)]
#[command(after_help = "Examples:
  stencilopt lift add.s
  stencilopt lift add.s --live-out r12,r13,r14           without the scratch registers
  stencilopt lift ops.s --entry op_add --continue next   one stencil of a file with other names")]
pub struct Lift {
    /// Assembly, as the compiler or `stencilopt opt` writes it
    #[arg(value_name = "FILE.s")]
    file: PathBuf,
    /// Follow the instructions one by one, with no normal forms
    #[arg(long)]
    raw: bool,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    contract: ContractFlags,
    #[command(flatten)]
    promises: super::verify::PromiseFlags,
}

impl Lift {
    pub(super) fn run(&self) -> Result<Vec<Response>, Response> {
        let options = self.promises.added_to(Options { contract: self.contract.contract()?, ..self.reading.options() });
        input::checking_patterns(&options, |patterns| {
            let functions = crate::lift(&input::read_input(&self.file, patterns)?, &options.for_file(&self.file))
                .map_err(|error| Response::refused(&self.file, &error))?;
            let texts = functions.into_iter().map(|it| if self.raw { it } else { it.simplified() }.to_string());
            Ok(vec![Response::done(texts.collect::<Vec<_>>().join("\n").into_bytes())])
        })
    }
}
