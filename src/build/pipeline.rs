//! The steps of a build, in order.
//!
//! Under the output folder, `<name>.stencils/` holds each source's optimized assembly, and its `work/` all else.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use rustc_hash::FxHashSet;

use super::cache::{self, Stamp};
use super::contract::{self, Reads};
use super::cpython::{self, Interpreter};
use super::jobs::Tokens;
use super::output::write;
use super::patterns;
use super::probes::{self, PROBE, Probed};
use super::tools::{Compiler, Tool, extended, native_triple};
use crate::api::optimize;
use crate::asm::Source;
use crate::file::{File, Reading};
use crate::isa::RegSet;
use crate::support::{files, parallel};
use crate::tables::emit;
use crate::tables::emit::cpython::Version;
use crate::tables::extract::{self, Entry, Refusal, UndefinedSymbols, Unit};
use crate::{
    Build, BuildError, Built, Contract, Convention, Fault, Language, Layout, Names, Options, Pattern, PatternCheck,
    PatternUse, Target, Warning,
};

/// One source.
struct Job<'a> {
    file: &'a Path,
    /// What compiles it, unless it is assembly.
    tool: Option<Tool>,
    is_optimized: bool,
    /// Its files' name, which no other source has.
    stem: String,
    number: usize,
}

/// A source as assembly.
struct Compiled<'a> {
    job: &'a Job<'a>,
    path: PathBuf,
    text: Vec<u8>,
    /// What it was made from, with the compiler's warnings as notes.
    made: Stamp,
    probed: Probed,
}

/// A source's optimized assembly, and what else is remembered of the work that made it.
struct Optimized {
    text: Vec<u8>,
    entries: Vec<Entry>,
    /// Why each stencil that has fallen back did so.
    fallbacks: Vec<String>,
    target: Target,
}

struct Pipeline<'a> {
    build: &'a Build,
    options: Options,
    folder: PathBuf,
    work: PathBuf,
    /// `None` while assembly is to show it.
    target: Option<Target>,
    /// By [`Tool`], those that a source needs.
    compilers: [Option<Compiler>; 2],
    /// Changes with anything but the text and the contract that may change what the optimizer makes.
    settings: u64,
    patterns: PatternCheck,
    /// For CPython's header.
    interpreter: Option<Interpreter>,
    _lock: fs::File,
}

/// Returns the tables' text, and does not write it to the path in the result.
pub fn run(build: &Build, name: &str, step_done: &(dyn Fn() + Sync)) -> Result<(String, Built), BuildError> {
    let threads = build.jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
    let threads = threads.min(build.files.len()).max(1);
    let tokens = Tokens::new(threads);
    let jobs = jobs(&build.files)?;
    if Path::new(name).file_name() != Some(OsStr::new(name)) {
        return Err(BuildError::BadName(name.to_owned()));
    }
    let out_dir =
        build.out_dir.clone().or(build.cargo_variable("OUT_DIR").map(PathBuf::from)).ok_or(BuildError::NoOutDir)?;
    let triple = build.target.clone().or(build.cargo_variable("TARGET").map(|it| it.to_string_lossy().into_owned()));
    let triple = triple.or_else(|| jobs.iter().any(|job| job.tool.is_some()).then(native_triple));
    let mut pipeline = Pipeline::new(build, &out_dir.join(format!("{name}.stencils")), triple.as_deref(), &jobs)?;

    let compiled = parallel::map(&jobs, threads, |job| {
        let result = tokens.run(|| pipeline.compile(job));
        step_done();
        result
    });
    let (mut sources, mut errors) = (Vec::new(), Vec::new());
    compiled.into_iter().for_each(|result| result.map_or_else(|error| errors.push(error), |it| sources.push(it)));
    errors.extend(mixed_conventions(&sources));
    pipeline.interpreter = pipeline.probe_interpreter(&sources, triple.as_deref())?;
    let surveyed = pipeline.survey(&sources, threads, &tokens);
    let results = parallel::map(&sources, threads, |source| {
        let result = tokens.run(|| pipeline.prepare(source, surveyed));
        step_done();
        result
    });
    drop(tokens);
    let (mut units, mut warnings, mut inputs) = (Vec::new(), Vec::new(), BTreeSet::new());
    let mut variables = BTreeSet::new();
    for (source, result) in sources.into_iter().zip(results) {
        match result {
            Ok((unit, optimized)) => {
                let (first, found) = (*pipeline.target.get_or_insert(optimized.target), optimized.target);
                errors.extend((first != found).then(|| BuildError::MixedTargets {
                    file: source.job.file.into(),
                    found,
                    first,
                }));
                // We write those of the work folder ourselves, in this very run.
                inputs.extend(source.made.files.into_iter().filter(|input| !input.starts_with(&pipeline.folder)));
                variables.extend(source.made.variables);
                let fallback = |reason| Warning::Fallback { file: Some(source.path.clone()), reason };
                let own = source
                    .made
                    .notes
                    .into_iter()
                    .map(Warning::Compiler)
                    .chain(optimized.fallbacks.into_iter().map(fallback));
                warnings.extend(own.inspect(|warning| build.tell_cargo("warning", &warning.to_string())));
                units.push(unit);
            }
            Err(error) => errors.push(error),
        }
    }
    let Some(target) = pipeline.target.filter(|_| errors.is_empty()) else { return Err(BuildError::all(errors)) };
    inputs.iter().for_each(|input| build.tell_cargo("rerun-if-changed", &input.to_string_lossy()));
    variables.iter().for_each(|name| build.tell_cargo("rerun-if-env-changed", name));

    // Rust sources alone need no C compiler.
    let assembler = if jobs.iter().all(|job| job.tool == Some(Tool::Rust)) { Tool::Rust } else { Tool::C };
    let object = pipeline.assemble(&units, assembler, &triple.unwrap_or_else(|| target.to_string()), target)?;
    let mut hosts = build.hosts.clone();
    if pipeline.interpreter.is_some() {
        hosts.extend(cpython::LIBRARY.map(str::to_owned));
    }
    let symbols = UndefinedSymbols { names: &pipeline.options.names, holes: build.holes.as_ref(), hosts: &hosts };
    let tables = extract::extract(&object, target, &units, &symbols);
    let tables = tables.map_err(|refusal| match refusal {
        Refusal::UnreadableObject => BuildError::UnreadableObject(pipeline.work.join("all.s")),
        Refusal::Stencils(faults) => {
            let error = |(unit, stencil, fault): (usize, _, _)| BuildError::Stencil {
                file: Some(jobs[unit].file.into()),
                stencil,
                fault,
            };
            BuildError::all(faults.into_iter().map(error).collect())
        }
    })?;
    // Optimized text may hide a symbol in a marker.
    let may_have_false_hosts =
        tables.hosts.iter().any(|host| !hosts.contains(&host.name)) && !jobs.iter().any(|job| job.is_optimized);
    for unmatched in pipeline.patterns.unmatched() {
        // What such a pattern was meant to match is taken for a host.
        let makes_hosts = matches!(unmatched.usage, PatternUse::Continuation | PatternUse::Exit | PatternUse::Hole);
        if unmatched.is_whole && makes_hosts && may_have_false_hosts {
            return Err(BuildError::Unmatched(unmatched));
        }
        build.tell_cargo("warning", &unmatched.to_string());
        warnings.push(Warning::Unmatched(unmatched));
    }
    let text = emit::emit(&tables, build.language, name);
    let text = text.map_err(|(stencil, fault)| BuildError::Stencil { file: None, stencil, fault })?;
    let tables = extended(&out_dir.join(name), build.language.extension());
    Ok((
        text,
        Built { tables, assembly: jobs.iter().map(|job| pipeline.optimized_path(job)).collect(), warnings, inputs },
    ))
}

fn jobs(files: &[(PathBuf, bool)]) -> Result<Vec<Job<'_>>, BuildError> {
    if files.is_empty() {
        return Err(BuildError::NoSources);
    }
    let mut taken = FxHashSet::default();
    let jobs = files.iter().enumerate().map(|(number, &(ref file, is_optimized))| {
        let tool = match file.extension().and_then(OsStr::to_str) {
            _ if is_optimized => None,
            Some("c") => Some(Tool::C),
            Some("rs") => Some(Tool::Rust),
            Some("s") => None,
            _ => return Err(BuildError::UnknownSource(file.clone())),
        };
        let mut stem = file_stem(file);
        // Some file systems ignore case.
        while !taken.insert(stem.to_lowercase()) {
            stem = format!("{stem}-{number}");
        }
        Ok(Job { file, tool, is_optimized, stem, number })
    });
    jobs.collect()
}

/// Stencils of two conventions would look for their arguments in different registers.
fn mixed_conventions(sources: &[Compiled]) -> Option<BuildError> {
    let with =
        |convention| sources.iter().find(|it| it.probed.convention == Some(convention)).map(|it| it.job.file.into());
    Some(BuildError::MixedConventions { c: with(Convention::C)?, preserve_none: with(Convention::PreserveNone)? })
}

fn file_stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl<'a> Pipeline<'a> {
    fn new(build: &'a Build, folder: &Path, triple: Option<&str>, jobs: &[Job]) -> Result<Self, BuildError> {
        let target = triple.map(str::parse).transpose().map_err(BuildError::Target)?;
        let folder = std::path::absolute(folder).map_err(BuildError::io(folder))?;
        let work = folder.join("work");
        fs::create_dir_all(&work).map_err(BuildError::io(&work))?;
        let _lock = cache::lock(&work)?;
        let [c, rust] = [Tool::C, Tool::Rust].map(|tool| {
            let wanted = triple.zip(target).filter(|_| jobs.iter().any(|job| job.tool == Some(tool)));
            wanted.map(|(triple, target)| Compiler::new(tool, build, triple, target, &work)).transpose()
        });
        let compilers = [c?, rust?];
        // Another build of the optimizer may make other code.
        let program = build.library.clone().or(std::env::current_exe().ok()).map(|path| cache::program_identity(&path));
        let options = Options {
            target,
            names: patterns::with_ours(&build.names),
            holes: build.holes.clone(),
            layout: build.layout.unwrap_or(Layout::Split),
            skip: build.skipped.clone(),
            ..Options::default()
        };
        let Names { entry, continuation, exits } = &build.names;
        let names = [entry, continuation, exits].map(Pattern::to_string);
        let holes = build.holes.as_ref().map(Pattern::to_string);
        let settings = cache::hash((program, target, names, holes, options.layout, &options.skip));
        let patterns = patterns::check(build, target, &options.names);
        Ok(Pipeline { build, options, folder, work, target, compilers, settings, patterns, interpreter: None, _lock })
    }

    fn optimized_path(&self, job: &Job) -> PathBuf {
        extended(&self.folder.join(&job.stem), "s")
    }

    fn compile<'j>(&self, job: &'j Job) -> Result<Compiled<'j>, BuildError> {
        let (mut path, mut made) = (job.file.to_owned(), Stamp::of_file(job.file));
        if let Some(compiler) = job.tool.and_then(|tool| self.compilers[tool as usize].as_ref()) {
            let stem = self.work.join(format!("compiled-{}", job.stem));
            let stamp = extended(&stem, "made");
            // The source and the flags may have relative paths.
            let settings = cache::hash((self.settings, compiler, job.file, std::env::current_dir().ok()));
            path = extended(&stem, "s");
            made = match Stamp::load(&stamp, settings) {
                Some(made) => made,
                None => {
                    let start = SystemTime::now();
                    let mut made = compiler.compile(job.file, &stem)?;
                    // The compiler may not have seen what was saved while it ran.
                    let mut inputs = made.files.iter().filter(|file| !file.starts_with(&self.work));
                    if !inputs.any(|file| cache::is_newer(file, start)) {
                        made.files.push(path.clone());
                        made.save(&stamp, settings)?;
                    }
                    made
                }
            };
        }
        let mut text = files::read(&path).map_err(BuildError::io(&path))?;
        if self.build.language == Language::CPython && !job.is_optimized {
            text = cpython::respelled(&file_stem(job.file), &text);
        }
        // What cannot be read is reported when it is optimized.
        let program = memchr::memmem::find(&text, PROBE.as_bytes()).and_then(|_| self.program(&text));
        let probed = program.map(|program| probes::read(&program)).unwrap_or_default();
        if probed.garbles_parameter {
            return Err(BuildError::ParameterInMemory(job.file.into()));
        }
        self.patterns.see_file(job.file, &text);
        Ok(Compiled { job, path, text, made, probed })
    }

    fn program<'t>(&self, text: &'t [u8]) -> Option<File<'t>> {
        File::read(text, &Reading::plain(self.target, &self.options.names)).ok()
    }

    /// What the contracts rest on, if the sources are CPython's.
    fn probe_interpreter(&self, sources: &[Compiled], triple: Option<&str>) -> Result<Option<Interpreter>, BuildError> {
        let Some(first) = sources.first().filter(|_| self.build.language == Language::CPython) else { return Ok(None) };
        let names: Vec<_> = self.build.files.iter().map(|(file, _)| file_stem(file)).collect();
        let version = Version::of(names.iter().map(String::as_str)).ok_or_else(|| BuildError::Stencil {
            file: None,
            stencil: names[0].clone(),
            fault: Fault::NotOfCPython,
        })?;
        let source = Source::parse(&first.text, self.target);
        let target = source.map_err(|error| BuildError::Assembly(first.path.clone(), error))?.target;
        let triple = triple.map_or_else(|| target.to_string(), str::to_owned);
        let compiler = Compiler::new(Tool::C, self.build, &triple, target, &self.work)?;
        Interpreter::probe(version, &compiler, target, &self.work).map(Some)
    }

    /// What the whole set reads on entry, if a source needs that for its contract and it leaves some register free.
    fn survey(&self, sources: &[Compiled], threads: usize, tokens: &Tokens) -> Option<Reads> {
        let is_settled = self.build.live_out.is_some() || self.interpreter.is_some();
        let needs_it = |source: &&Compiled| source.probed.arguments.is_none() && !source.job.is_optimized;
        let target = self.program(&sources.iter().find(needs_it).filter(|_| !is_settled)?.text)?.target();
        let union = Mutex::new(Reads { registers: RegSet::EMPTY, convention: None, target });
        let so_far = || union.lock().expect("no panic while it is held");
        parallel::map(sources, threads, |source| {
            // Most sets have a call that settles it early.
            if !so_far().is_all() {
                let found = || self.program(&source.text).map(|program| contract::on_entry(&program));
                let reads = source.probed.arguments.or_else(|| tokens.run(found));
                so_far().registers |= reads.map_or(RegSet::all(target.arch), |reads| reads.registers);
            }
        });
        let reads = *so_far();
        // Where the survey stopped depends on the threads, so all stands for whatever it had found.
        let all = (!self.build.narrowed.is_empty())
            .then(|| Reads { registers: RegSet::all(target.arch) - RegSet::FLAGS, ..reads });
        if reads.is_all() { all } else { Some(reads) }
    }

    /// The contract that is given, or else the one that is worked out.
    fn contract(&self, source: &Compiled, surveyed: Option<Reads>) -> Option<Contract> {
        let build = self.build;
        let reads = source.probed.arguments.or(surveyed);
        let mut contract = match &build.live_out {
            _ if source.job.is_optimized => return None,
            Some(live_out) => Contract { live_out: live_out.clone(), ..Contract::default() },
            None => match &self.interpreter {
                Some(interpreter) => interpreter.contract(&file_stem(source.job.file))?,
                None => reads?.contract(),
            },
        };
        // A probe knows what the compiler has made of the source.
        contract.convention = reads.and_then(|reads| reads.convention).or(build.convention).or(contract.convention);
        let narrowed = build.narrowed.iter().map(|(names, live)| (patterns::with_plain_names(names), live.clone()));
        contract.narrowed.extend(narrowed);
        let flags = || self.compilers.iter().flatten().flat_map(Compiler::flags).chain(&build.flags);
        for live in contract.narrowed.iter_mut().map(|(_, live)| live).chain([&mut contract.live_out]) {
            live.extend(contract::fixed_registers(flags()).chain(source.probed.globals.iter().cloned()));
        }
        Some(contract.for_file(source.job.file))
    }

    /// Takes a source as far as it can go alone.
    fn prepare(&self, source: &Compiled, surveyed: Option<Reads>) -> Result<(Unit, Optimized), BuildError> {
        let (job, contract) = (source.job, self.contract(source, surveyed));
        let path = self.optimized_path(job);
        let stamp = extended(&self.work.join(&job.stem), "stamp");
        let settings = cache::hash((self.settings, job.file, job.is_optimized, &source.text, format!("{contract:?}")));
        let optimized = match Stamp::load(&stamp, settings).and_then(|stamp| Optimized::recall(stamp, &path)) {
            Some(optimized) => optimized,
            None => {
                let optimized = self.optimize(source, contract.clone())?;
                write(&path, &optimized.text, [job.file])?;
                optimized.stamp(&path).save(&stamp, settings)?;
                optimized
            }
        };
        let source = Source::parse(&optimized.text, Some(optimized.target))
            .map_err(|error| BuildError::Assembly(path.clone(), error))?;
        let unit = Unit::new(&source, job.number, &optimized.entries, contract);
        Ok((unit.map_err(|_| BuildError::UnreadableObject(path))?, optimized))
    }

    fn optimize(&self, source: &Compiled, contract: Option<Contract>) -> Result<Optimized, BuildError> {
        let Compiled { job, path, text, .. } = source;
        // A fault that has no line is the source's own.
        let refused = |error: crate::Error| BuildError::Assembly(error.line().map_or(job.file, |_| path).into(), error);
        let (target, stencils, text, warnings) = if job.is_optimized {
            let source = Source::parse(text, self.target).map_err(refused)?;
            let stencils = patterns::ended_stencils(&source, &self.options.names.entry);
            (source.target, stencils.ok_or_else(|| BuildError::NotOptimized(path.clone()))?, text.clone(), Vec::new())
        } else {
            let options = Options { contract, ..self.options.clone() };
            let mut job = optimize::Job::new(&options);
            job.reading.is_for_our_patcher = true;
            let optimized = optimize::optimize_with(text, &job, &mut ()).map_err(refused)?;
            (optimized.target, optimized.stencils, optimized.text, optimized.warnings)
        };
        let entries = stencils.into_iter().filter_map(|stencil| {
            let name = patterns::stencil_name(&stencil.name, &file_stem(job.file))?;
            Some(Entry { name, symbol: stencil.symbol, end_label: stencil.end_label })
        });
        let fallbacks = warnings.into_iter().filter_map(|warning| match warning {
            Warning::Fallback { reason, .. } => Some(reason),
            _ => None,
        });
        Ok(Optimized { text, entries: entries.collect(), fallbacks: fallbacks.collect(), target })
    }

    fn assemble(&mut self, units: &[Unit], tool: Tool, triple: &str, target: Target) -> Result<Vec<u8>, BuildError> {
        let assembler = match self.compilers[tool as usize].take() {
            Some(compiler) => compiler,
            None => Compiler::new(tool, self.build, triple, target, &self.work)?,
        };
        let (text, stem) = (extract::join(units, target.format), self.work.join("all"));
        let [source, object, stamp] = ["s", "o", "assembled"].map(|extension| extended(&stem, extension));
        let settings = cache::hash((&assembler, &text));
        if Stamp::load(&stamp, settings).is_none() {
            fs::write(&source, text).map_err(BuildError::io(&source))?;
            assembler.assemble(&stem, target.arch)?;
            Stamp::of_file(&object).save(&stamp, settings)?;
        }
        fs::read(&object).map_err(BuildError::io(&object))
    }
}

impl Optimized {
    /// The notes are the target, the number of warnings, those, and the entries.
    fn stamp(&self, path: &Path) -> Stamp {
        let mut notes = vec![self.target.to_string(), self.fallbacks.len().to_string()];
        notes.extend(self.fallbacks.iter().map(|warning| warning.replace('\0', " ")));
        notes.extend(self.entries.iter().flat_map(|entry| [&entry.name, &entry.symbol, &entry.end_label]).cloned());
        Stamp { notes, ..Stamp::of_file(path) }
    }

    fn recall(Stamp { notes, .. }: Stamp, path: &Path) -> Option<Optimized> {
        let ([target, count], rest) = notes.split_first_chunk()?;
        let (warnings, entries) = rest.split_at_checked(count.parse().ok()?)?;
        let entries =
            entries.as_chunks().0.iter().cloned().map(|[name, symbol, end_label]| Entry { name, symbol, end_label });
        let (text, target) = (fs::read(path).ok()?, target.parse().ok()?);
        Some(Optimized { text, entries: entries.collect(), fallbacks: warnings.to_vec(), target })
    }
}
