//! The groups of options that several commands share.

use super::Response;
use crate::passes::Pass;
use crate::{Contract, Convention, Layout, Names, Options, Pattern, Target};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};

/// The options that say how to read a file.
#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct ReadingFlags {
    /// The target that the text is for [default: read off the text]
    #[arg(long, value_name = "TRIPLE")]
    pub target: Option<Target>,
    #[command(flatten)]
    pub names: NameFlags,
}

/// The options that say what the parts of a stencil are called.
#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct NameFlags {
    /// The functions that are stencils: a name, or a regular expression for whole names
    #[arg(long, value_name = "PATTERN", default_value_t = Names::default().entry)]
    pub entry: Pattern,
    /// The symbol that a stencil jumps to for the next stencil to run
    #[arg(long = "continue", value_name = "PATTERN", default_value_t = Names::default().continuation)]
    pub continuation: Pattern,
    /// The symbols that stand for other stencils
    #[arg(long, value_name = "PATTERN", default_value_t = Names::default().exits)]
    pub exit: Pattern,
    /// The symbols that are holes, besides those that start with _JIT_
    #[arg(long, value_name = "PATTERN")]
    pub hole: Option<Pattern>,
}

impl ReadingFlags {
    pub fn options(&self) -> Options {
        Options { target: self.target, names: self.names.names(), holes: self.names.hole.clone(), ..Options::default() }
    }
}

impl NameFlags {
    pub fn names(&self) -> Names {
        Names { entry: self.entry.clone(), continuation: self.continuation.clone(), exits: self.exit.clone() }
    }
}

/// The options that say which registers matter.
#[derive(Args)]
#[command(next_help_heading = "Contract")]
pub struct ContractFlags {
    /// The only registers that carry values to the continuation and the side exits [default: all do]
    ///
    /// Given again as PATTERN=REG,... it narrows that for the stencils, side exits and continuations whose names match.
    #[arg(long, value_name = "REG,...")]
    pub live_out: Vec<LiveOut>,
    /// The stencils' calling convention, whose preserved registers stay live
    #[arg(long, value_name = "c|preserve-none")]
    pub convention: Option<Convention>,
}

/// The options that say what to make of a stencil.
#[derive(Args)]
pub struct OptimizerFlags {
    /// Where rare blocks go: among the others, or in a section of their own, which needs stencilopt's runtime
    #[arg(long, value_name = "inline|split", default_value = "inline")]
    pub layout: Layout,
    /// Refuse an instruction that writes the frame pointer
    #[arg(long)]
    pub reserve_frame_pointer: bool,
    /// End each stencil with its jump to the continuation, for a JIT that patches or trims it at run time
    #[arg(long)]
    pub keep_last_jump: bool,
    /// Keep the stencils' DWARF unwind directives, right for the new order of blocks
    #[arg(long)]
    pub keep_cfi: bool,
    /// Leave out passes, to find the one that makes a change
    #[arg(long, value_name = "PASS,...", value_delimiter = ',', value_parser = pass_names())]
    pub skip: Vec<String>,
    #[command(flatten)]
    pub reading: ReadingFlags,
    #[command(flatten)]
    pub contract: ContractFlags,
}

impl OptimizerFlags {
    pub fn options(&self) -> Result<Options, Response> {
        Ok(Options {
            contract: self.contract.contract()?,
            layout: self.layout,
            reserve_frame_pointer: self.reserve_frame_pointer,
            keep_last_jump: self.keep_last_jump,
            keep_cfi: self.keep_cfi,
            skip: self.skip.clone(),
            ..self.reading.options()
        })
    }
}

/// The parser for the values of `--skip`. It accepts the retired passes' names too, but does not list them.
pub fn pass_names() -> PossibleValuesParser {
    let retired = Pass::RETIRED.map(|name| PossibleValue::new(name).hide(true));
    PossibleValuesParser::new(Pass::all().map(|pass| PossibleValue::new(pass.name())).chain(retired))
}

/// One value of `--live-out`: a pattern for the stencils and exits that it applies to (`None` for all), and the
/// registers.
#[derive(Clone)]
pub struct LiveOut(pub Option<Pattern>, pub Vec<String>);

impl std::str::FromStr for LiveOut {
    type Err = crate::BadPattern;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (pattern, names) = text.rsplit_once('=').map_or((None, text), |(pattern, names)| (Some(pattern), names));
        Ok(LiveOut(pattern.map(str::parse).transpose()?, names.split(',').map(str::to_owned).collect()))
    }
}

impl ContractFlags {
    /// The contract that the flags give, or `None` without `--live-out`.
    pub fn contract(&self) -> Result<Option<Contract>, Response> {
        let mut contract = Contract { convention: self.convention, ..Contract::default() };
        for LiveOut(pattern, names) in self.live_out.iter().cloned() {
            match pattern {
                Some(pattern) => contract.narrowed.push((pattern, names)),
                None => contract.live_out.extend(names),
            }
        }
        if contract.live_out.is_empty() && !contract.narrowed.is_empty() {
            return Err(Response::failed(
                "error: --live-out PATTERN=REG,... narrows a contract; give the whole one too, as --live-out REG,..."
                    .to_owned(),
            ));
        }
        if contract.live_out.is_empty() && contract.convention.is_some() {
            return Err(Response::failed(
                "error: --convention is part of a contract; give --live-out REG,... too".to_owned(),
            ));
        }
        Ok(Some(contract).filter(|contract| !contract.live_out.is_empty()))
    }
}
