//! `stencilopt build`

use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::Response;
use super::flags::{ContractFlags, LiveOut, NameFlags, pass_names};
use crate::{Language, Layout};

const LIVE_OUT: &str =
    "The only registers that carry values to the continuation and the side exits [default: worked out]";
const NARROWING: &str =
    "As PATTERN=REG,... it narrows that for the stencils, side exits and continuations whose names match.";

/// Compile, optimize and assemble stencils, and print their tables
#[derive(Args)]
#[command(mut_arg("live_out", |arg| arg.help(LIVE_OUT).long_help(format!("{LIVE_OUT}\n\n{NARROWING}"))))]
#[command(after_help = "Examples:
  stencilopt build ops.c --emit c -o ops.h                    a header for a JIT in C
  stencilopt build stencils/*.s --emit json -o stencils.json  each file's _JIT_ENTRY, under the file's name
  stencilopt build ops.c -o ops.rs --out-dir cache            keep the assembly, and skip unchanged sources next time")]
pub struct Build {
    /// C (.c), Rust (.rs) or a compiler's assembly (.s)
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// The language of the tables [default: by the extension of OUT, else rust]
    #[arg(long, value_name = "LANGUAGE")]
    emit: Option<Language>,
    /// Write the tables to this file
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// What starts the names in a C header [default: the name of OUT, else stencils]
    #[arg(long)]
    name: Option<String>,
    /// Keep the optimized assembly in this folder, and skip the work that is already done there
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Take the sources as they are: assembly in which a continuation label ends each stencil
    #[arg(long)]
    optimized: bool,
    /// Where rare blocks go: in a section of their own, with holes folded, or among the others
    #[arg(long, value_name = "split|inline", default_value = "split")]
    layout: Layout,
    /// Leave out passes, to find the one that makes a change
    #[arg(long, value_name = "PASS,...", value_delimiter = ',', value_parser = pass_names())]
    skip: Vec<String>,
    /// Make this symbol a host, even one that the compiler slips in, such as memcpy
    #[arg(long, value_name = "SYMBOL")]
    host: Vec<String>,

    /// Work on this many sources at once [default: the number of processors]
    #[arg(short, long)]
    jobs: Option<usize>,
    /// The C compiler [default: $CC, else the newest clang, else the target's usual compiler]
    #[arg(long, value_name = "PROGRAM", value_hint = clap::ValueHint::CommandName, help_heading = "Compiling")]
    cc: Option<PathBuf>,
    /// Define a macro for C, and a cfg for Rust
    #[arg(short = 'D', value_name = "NAME[=VALUE]", help_heading = "Compiling")]
    define: Vec<String>,
    /// Look for C headers in this folder
    #[arg(short = 'I', value_name = "DIR", help_heading = "Compiling")]
    include: Vec<PathBuf>,
    /// Pass a flag to the C compiler
    #[arg(long, allow_hyphen_values = true, help_heading = "Compiling")]
    flag: Vec<String>,
    /// Pass a flag to rustc
    #[arg(long, value_name = "FLAG", allow_hyphen_values = true, help_heading = "Compiling")]
    rust_flag: Vec<String>,
    /// The target [default: what assembly sources show, else this machine]
    #[arg(long = "target", help_heading = "Compiling")]
    triple: Option<String>,
    #[command(flatten)]
    names: NameFlags,
    #[command(flatten)]
    contract: ContractFlags,
}

impl Build {
    pub(super) fn run(&self, library: Option<&Path>) -> Vec<Response> {
        vec![self.build(library).unwrap_or_else(|response| response)]
    }

    fn build(&self, library: Option<&Path>) -> Result<Response, Response> {
        let scratch =
            tempfile::tempdir().map_err(|error| Response::cannot("make", Path::new("a scratch folder"), &error))?;
        let mut build = self.configure();
        build.library = library.map(Path::to_owned);
        build.out_dir(self.out_dir.as_deref().unwrap_or(scratch.path()));
        let stem = self.output.as_deref().and_then(Path::file_stem).map(|stem| stem.to_string_lossy());
        let name = self.name.as_deref().or(stem.as_deref()).unwrap_or("stencils");

        // The progress bar is drawn only on a terminal. `tables` reports two steps for each source.
        let style = ProgressStyle::with_template("{wide_bar} {percent}%").expect("a valid template");
        let bar = ProgressBar::new(2 * self.sources.len() as u64).with_style(style);
        let built = build.tables(name, &|| bar.inc(1));
        bar.finish_and_clear();
        let (tables, built) = built.map_err(|error| {
            let (message, folder) = (error.to_string(), scratch.path().to_string_lossy());
            let hint =
                if message.contains(&*folder) { "\n  = note: --out-dir keeps the files that were made" } else { "" };
            Response::failed(message + hint)
        })?;

        let mut response = match &self.output {
            Some(path) => built
                .write(path, &tables)
                .map_or_else(|error| Response::failed(error.to_string()), |()| Response::done(Vec::new())),
            None => Response::done(tables.into_bytes()),
        };
        response.messages.extend(built.warnings.iter().map(|warning| warning.render() + "\n"));
        Ok(response)
    }

    fn configure(&self) -> crate::Build {
        let extension = self.output.as_deref().and_then(Path::extension);
        let implied =
            [Language::C, Language::Json].into_iter().find(|it| extension.is_some_and(|given| given == it.extension()));
        let mut build = crate::Build::new();
        build.cargo(false).names(self.names.names()).language(self.emit.or(implied).unwrap_or_default());
        for source in &self.sources {
            if self.optimized {
                build.optimized_file(source)
            } else {
                build.file(source)
            };
        }
        for define in &self.define {
            let (name, value) = define.split_once('=').map_or((&**define, None), |(name, value)| (name, Some(value)));
            build.define(name, value);
        }
        for LiveOut(pattern, registers) in &self.contract.live_out {
            match pattern {
                Some(pattern) => build.narrow(pattern, registers),
                None => build.live_out(registers),
            };
        }
        self.contract.convention.into_iter().fold(&mut build, crate::Build::convention).layout(self.layout);
        self.skip.iter().map(String::as_str).fold(&mut build, crate::Build::skip);
        self.include.iter().fold(&mut build, crate::Build::include);
        self.flag.iter().fold(&mut build, crate::Build::flag);
        self.rust_flag.iter().fold(&mut build, crate::Build::rust_flag);
        self.cc.iter().fold(&mut build, crate::Build::compiler);
        self.names.hole.clone().into_iter().fold(&mut build, crate::Build::holes);
        self.jobs.into_iter().fold(&mut build, crate::Build::jobs);
        self.host.iter().map(String::as_str).fold(&mut build, crate::Build::host);
        self.triple.as_deref().into_iter().fold(&mut build, crate::Build::target);
        build
    }
}
