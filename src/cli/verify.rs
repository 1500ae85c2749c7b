//! `stencilopt verify`

use std::path::PathBuf;

use clap::Args;

use super::{Contracting, Reading, Report, Status};
use crate::{BadInput, Options, Verdict};

/// Prove that the stencils of two files are the same, or show how they differ
#[derive(Args)]
#[command(after_help = "Examples:
  stencilopt verify add.s edited/add.s
  stencilopt verify add.s edited/add.s --live-out r12,r13,r14   only these registers matter")]
pub struct Verify {
    /// The stencils that say what is right
    #[arg(value_name = "BEFORE.s")]
    before: PathBuf,
    /// The stencils to check against them
    #[arg(value_name = "AFTER.s")]
    after: PathBuf,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    contracting: Contracting,
}

impl Verify {
    pub(super) fn run(&self) -> Result<Report, Report> {
        let options = Options { contract: self.contracting.contract()?, ..self.reading.options() };
        let verdicts = crate::verify(&super::read(&self.before)?, &super::read(&self.after)?, &options).map_err(
            |bad| match bad {
                BadInput::Before(error) => Report::refused(&self.before, &error),
                BadInput::After(error) => Report::refused(&self.after, &error),
            },
        )?;
        let mut report = Report::done(Vec::new());
        for (name, verdict) in verdicts {
            let text = match &verdict {
                Verdict::Proved => format!("{name}: proved\n"),
                Verdict::Different(failure) | Verdict::NotProved(failure) => {
                    report.status = Status::Different;
                    let word = if matches!(verdict, Verdict::Different(_)) { "different" } else { "could not prove" };
                    format!(
                        "{name}: {word}: {failure}\n{}",
                        failure.explain([&self.before.to_string_lossy(), &self.after.to_string_lossy()])
                    )
                }
            };
            report.output.extend(text.into_bytes());
        }
        Ok(report)
    }
}
