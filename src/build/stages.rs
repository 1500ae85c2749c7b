//! The steps of a build, in order.
//!
//! Under the output folder, `<name>.stencils/` holds each source's optimized assembly, and `<name>.stencils/work/`
//! holds all intermediate files.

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
use crate::support::{disk, parallel};
use crate::tables::emit;
use crate::tables::emit::cpython::Version;
use crate::tables::extract::{self, Entry, ExtractError, UndefinedSymbols, Unit};
use crate::{
    Build, BuildError, Built, Contract, Convention, Fault, Language, Layout, Names, Options, Pattern, PatternCheck,
    PatternUse, Target, Warning,
};

/// One source file, and how to process it.
struct SourceJob<'a> {
    file: &'a Path,
    /// The compiler for the source, or `None` if it is assembly.
    tool: Option<Tool>,
    is_optimized: bool,
    /// The base name of the files generated from the source, unique among all sources.
    stem: String,
    number: usize,
}

/// A source as assembly.
struct Compiled<'a> {
    job: &'a SourceJob<'a>,
    path: PathBuf,
    text: Vec<u8>,
    /// The files and environment variables that the assembly depends on, with the compiler's warnings as notes.
    dependencies: Stamp,
    probed: Probed,
}

/// A source's optimized assembly, and the other results of optimizing it that are cached.
struct OptimizedSource {
    text: Vec<u8>,
    entries: Vec<Entry>,
    /// The reason of each [`Warning::Fallback`].
    fallbacks: Vec<String>,
    target: Target,
}

struct BuildPipeline<'a> {
    build: &'a Build,
    options: Options,
    folder: PathBuf,
    work: PathBuf,
    /// `None` until the target is inferred from the assembly, if no triple was given.
    target: Option<Target>,
    /// Indexed by [`Tool`]. `None` for a compiler that no source needs.
    compilers: [Option<Compiler>; 2],
    /// A hash of everything that affects the optimizer's output, except the source text and the contract.
    settings: u64,
    patterns: PatternCheck,
    /// The argument registers of CPython's stencils, when building CPython's header.
    interpreter: Option<Interpreter>,
    _lock: fs::File,
}

/// Runs a build. Returns the tables' text, which the caller is to write to [`Built::tables`].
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
    let mut pipeline = BuildPipeline::new(build, &out_dir.join(format!("{name}.stencils")), triple.as_deref(), &jobs)?;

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
                // Files in the output folder are not inputs: this run writes them itself.
                inputs
                    .extend(source.dependencies.files.into_iter().filter(|input| !input.starts_with(&pipeline.folder)));
                variables.extend(source.dependencies.variables);
                let fallback = |reason| Warning::Fallback { file: Some(source.path.clone()), reason };
                let own = source
                    .dependencies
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
    let target = match pipeline.target {
        Some(target) if errors.is_empty() => target,
        _ => return Err(BuildError::all(errors)),
    };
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
    let tables = tables.map_err(|error| match error {
        ExtractError::UnreadableObject => BuildError::UnreadableObject(pipeline.work.join("all.s")),
        ExtractError::Stencils(faults) => {
            let error = |(unit, stencil, fault): (usize, _, _)| BuildError::Stencil {
                file: Some(jobs[unit].file.into()),
                stencil,
                fault,
            };
            BuildError::all(faults.into_iter().map(error).collect())
        }
    })?;
    // An already optimized source may name a symbol only in a marker, where the pattern check does not see it. An
    // unmatched pattern then proves nothing.
    let may_have_false_hosts =
        tables.hosts.iter().any(|host| !hosts.contains(&host.name)) && !jobs.iter().any(|job| job.is_optimized);
    for unmatched in pipeline.patterns.unmatched() {
        // If such a pattern is misspelled, the symbols that it was meant to match are mistaken for hosts.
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

fn jobs(files: &[(PathBuf, bool)]) -> Result<Vec<SourceJob<'_>>, BuildError> {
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
        Ok(SourceJob { file, tool, is_optimized, stem, number })
    });
    jobs.collect()
}

/// Returns an error if the sources mix calling conventions, since their stencils would expect arguments in different
/// registers.
fn mixed_conventions(sources: &[Compiled]) -> Option<BuildError> {
    let with =
        |convention| sources.iter().find(|it| it.probed.convention == Some(convention)).map(|it| it.job.file.into());
    Some(BuildError::MixedConventions { c: with(Convention::C)?, preserve_none: with(Convention::PreserveNone)? })
}

fn file_stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl<'a> BuildPipeline<'a> {
    fn new(build: &'a Build, folder: &Path, triple: Option<&str>, jobs: &[SourceJob]) -> Result<Self, BuildError> {
        let target = triple.map(str::parse).transpose().map_err(BuildError::Target)?;
        let folder = std::path::absolute(folder).map_err(BuildError::io(folder))?;
        let work = folder.join("work");
        fs::create_dir_all(&work).map_err(BuildError::io(&work))?;
        let _lock = cache::lock(&work)?;
        let [c, rust] = [Tool::C, Tool::Rust].map(|tool| {
            let wanted = if jobs.iter().any(|job| job.tool == Some(tool)) { triple.zip(target) } else { None };
            wanted.map(|(triple, target)| Compiler::new(tool, build, triple, target, &work)).transpose()
        });
        let compilers = [c?, rust?];
        // A different build of the optimizer may produce different code.
        let optimizer =
            build.library.clone().or(std::env::current_exe().ok()).map(|path| cache::program_identity(&path));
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
        let settings = cache::hash((optimizer, target, names, holes, options.layout, &options.skip));
        let patterns = patterns::check(build, target, &options.names);
        Ok(BuildPipeline {
            build,
            options,
            folder,
            work,
            target,
            compilers,
            settings,
            patterns,
            interpreter: None,
            _lock,
        })
    }

    fn optimized_path(&self, job: &SourceJob) -> PathBuf {
        extended(&self.folder.join(&job.stem), "s")
    }

    fn compile<'j>(&self, job: &'j SourceJob) -> Result<Compiled<'j>, BuildError> {
        let (mut path, mut dependencies) = (job.file.to_owned(), Stamp::of_file(job.file));
        if let Some(compiler) = job.tool.and_then(|tool| self.compilers[tool as usize].as_ref()) {
            let stem = self.work.join(format!("compiled-{}", job.stem));
            let stamp = extended(&stem, "made");
            // The source and the flags may have relative paths.
            let settings = cache::hash((self.settings, compiler, job.file, std::env::current_dir().ok()));
            path = extended(&stem, "s");
            dependencies = match Stamp::load(&stamp, settings) {
                Some(dependencies) => dependencies,
                None => {
                    let start = SystemTime::now();
                    let mut dependencies = compiler.compile(job.file, &stem)?;
                    // An input that was modified while the compiler ran may not be reflected in the output, so then no
                    // stamp is saved.
                    let mut inputs = dependencies.files.iter().filter(|file| !file.starts_with(&self.work));
                    if !inputs.any(|file| cache::is_newer(file, start)) {
                        dependencies.files.push(path.clone());
                        dependencies.save(&stamp, settings)?;
                    }
                    dependencies
                }
            };
        }
        let mut text = disk::read(&path).map_err(BuildError::io(&path))?;
        if self.build.language == Language::CPython && !job.is_optimized {
            text = cpython::rename_symbols(&file_stem(job.file), &text);
        }
        // Assembly that does not parse is reported later, when it is optimized.
        let file = memchr::memmem::find(&text, PROBE.as_bytes()).and_then(|_| self.parse(&text));
        let probed = file.map(|file| probes::read(&file)).unwrap_or_default();
        if probed.garbles_parameter {
            return Err(BuildError::ParameterInMemory(job.file.into()));
        }
        self.patterns.see_file(job.file, &text);
        Ok(Compiled { job, path, text, dependencies, probed })
    }

    fn parse<'t>(&self, text: &'t [u8]) -> Option<File<'t>> {
        File::read(text, &Reading::plain(self.target, &self.options.names)).ok()
    }

    /// Finds the argument registers of CPython's stencils. Returns `None` unless building CPython's header.
    fn probe_interpreter(&self, sources: &[Compiled], triple: Option<&str>) -> Result<Option<Interpreter>, BuildError> {
        if self.build.language != Language::CPython {
            return Ok(None);
        }
        let Some(first) = sources.first() else { return Ok(None) };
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

    /// The registers that any stencil of the set may read on entry. Returns `None` if no source needs this for its
    /// contract, or if the contract would be useless: all general registers are read and the user has narrowed nothing.
    fn survey(&self, sources: &[Compiled], threads: usize, tokens: &Tokens) -> Option<Reads> {
        if self.build.live_out.is_some() || self.interpreter.is_some() {
            return None;
        }
        let needs_survey = |source: &&Compiled| source.probed.arguments.is_none() && !source.job.is_optimized;
        let target = self.parse(&sources.iter().find(needs_survey)?.text)?.target();
        let union = Mutex::new(Reads { registers: RegSet::EMPTY, convention: None, target });
        let so_far = || union.lock().expect("no panic while it is held");
        parallel::map(sources, threads, |source| {
            // In most sets, an early stencil has a call that may read every register, so the remaining files can be
            // skipped.
            if !so_far().is_all() {
                let found = || self.parse(&source.text).map(|file| contract::on_entry(&file));
                let reads = source.probed.arguments.or_else(|| tokens.run(found));
                so_far().registers |= reads.map_or(RegSet::all(target.arch), |reads| reads.registers);
            }
        });
        let reads = *so_far();
        // If the survey stopped early, what it had found depends on thread timing. Use all registers, to be
        // deterministic.
        let all = (!self.build.narrowed.is_empty())
            .then(|| Reads { registers: RegSet::all(target.arch) - RegSet::FLAGS, ..reads });
        if reads.is_all() { all } else { Some(reads) }
    }

    /// The contract for a source: the user's, or else an inferred one.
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
        // A probe shows the convention that the compiler really used, so it takes precedence.
        contract.convention = reads.and_then(|reads| reads.convention).or(build.convention).or(contract.convention);
        let narrowed = build.narrowed.iter().map(|(names, live)| (patterns::with_plain_names(names), live.clone()));
        contract.narrowed.extend(narrowed);
        let flags = || self.compilers.iter().flatten().flat_map(Compiler::flags).chain(&build.flags);
        for live in contract.narrowed.iter_mut().map(|(_, live)| live).chain([&mut contract.live_out]) {
            live.extend(contract::fixed_registers(flags()).chain(source.probed.globals.iter().cloned()));
        }
        Some(contract.for_file(source.job.file))
    }

    /// Optimizes a source, or loads the cached result, and makes its unit for the assembler.
    fn prepare(&self, source: &Compiled, surveyed: Option<Reads>) -> Result<(Unit, OptimizedSource), BuildError> {
        let (job, contract) = (source.job, self.contract(source, surveyed));
        let path = self.optimized_path(job);
        let stamp = extended(&self.work.join(&job.stem), "stamp");
        let settings = cache::hash((self.settings, job.file, job.is_optimized, &source.text, format!("{contract:?}")));
        let optimized = match Stamp::load(&stamp, settings).and_then(|stamp| OptimizedSource::recall(stamp, &path)) {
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

    fn optimize(&self, source: &Compiled, contract: Option<Contract>) -> Result<OptimizedSource, BuildError> {
        let Compiled { job, path, text, .. } = source;
        // An error with a line number points into the assembly. Any other is reported against the original source.
        let refused = |error: crate::Error| BuildError::Assembly(error.line().map_or(job.file, |_| path).into(), error);
        let (target, stencils, text, warnings) = if job.is_optimized {
            let source = Source::parse(text, self.target).map_err(refused)?;
            let stencils = patterns::optimized_stencils(&source, &self.options.names.entry);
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
        Ok(OptimizedSource { text, entries: entries.collect(), fallbacks: fallbacks.collect(), target })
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

impl OptimizedSource {
    /// The stamp for the optimized assembly at `path`. Its notes are the target, the number of fallbacks, the
    /// fallbacks, and three strings for each entry.
    fn stamp(&self, path: &Path) -> Stamp {
        let mut notes = vec![self.target.to_string(), self.fallbacks.len().to_string()];
        notes.extend(self.fallbacks.iter().map(|warning| warning.replace('\0', " ")));
        notes.extend(self.entries.iter().flat_map(|entry| [&entry.name, &entry.symbol, &entry.end_label]).cloned());
        Stamp { notes, ..Stamp::of_file(path) }
    }

    /// The inverse of [`Self::stamp`]. Reads the assembly from `path`.
    fn recall(Stamp { notes, .. }: Stamp, path: &Path) -> Option<OptimizedSource> {
        let ([target, count], rest) = notes.split_first_chunk()?;
        let (warnings, entries) = rest.split_at_checked(count.parse().ok()?)?;
        let entries =
            entries.as_chunks().0.iter().cloned().map(|[name, symbol, end_label]| Entry { name, symbol, end_label });
        let (text, target) = (fs::read(path).ok()?, target.parse().ok()?);
        Some(OptimizedSource { text, entries: entries.collect(), fallbacks: warnings.to_vec(), target })
    }
}
