//! Finds the compilers, chooses flags that suit stencils, and runs a compiler to compile or to assemble.

use std::env::consts;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::cache::{self, Stamp};
use crate::{Arch, Build, BuildError, Format, Language, Target};

const HEADER: &str = include_str!("../../include/stencilopt.h");
const MACROS: &str = include_str!("../../include/stencilopt.rs");

/// Keeps a stencil to its own work: no calls to the C library that the source does not make, no frame pointers or
/// unwind tables, and nothing left for a linker to do.
const C_FLAGS: &str = "-O2 -g0 -fno-lto -fomit-frame-pointer -fno-stack-protector -U_FORTIFY_SOURCE -fno-math-errno \
    -fno-unwind-tables -fno-asynchronous-unwind-tables -fvisibility=hidden -fno-common";
const GCC_FLAGS: &str = "-fno-tree-loop-distribute-patterns -fno-reorder-blocks-and-partition -fno-ipa-icf \
    -fno-section-anchors -fno-stack-clash-protection";
/// The environment variables that affect which headers a C compiler finds, or what they declare.
const C_VARIABLES: [&str; 4] = ["CPATH", "C_INCLUDE_PATH", "SDKROOT", "MACOSX_DEPLOYMENT_TARGET"];
const RUST_FLAGS: &str = "--edition=2024 --crate-type=lib -Copt-level=3 -Cpanic=abort -Ccodegen-units=1 \
    -Cembed-bitcode=no -Cdebuginfo=0";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    C,
    Rust,
}

/// A compiler, set up for a target.
#[derive(Hash)]
pub struct Compiler {
    program: OsString,
    /// In command line order: the flags for every run, the flags for compiling only, and the user's flags.
    flags: [Vec<OsString>; 3],
    /// A hash that changes when the compiler is replaced.
    identity: u64,
    is_rust: bool,
}

/// The triple of this machine, as far as stencils care.
pub fn native_triple() -> String {
    let arch = if consts::ARCH == "x86" { "i686" } else { consts::ARCH };
    let system = match consts::OS {
        "macos" => "apple-darwin".to_owned(),
        "windows" => format!("pc-windows-{}", if cfg!(target_env = "gnu") { "gnu" } else { "msvc" }),
        "linux" => format!("unknown-linux-{}", if cfg!(target_env = "musl") { "musl" } else { "gnu" }),
        other => format!("unknown-{other}"),
    };
    format!("{arch}-{system}")
}

fn words(flags: &str) -> impl Iterator<Item = OsString> {
    flags.split_ascii_whitespace().map(OsString::from)
}

fn concat(flag: &str, path: &Path, rest: &str) -> OsString {
    [flag.as_ref(), path.as_os_str(), rest.as_ref()].into_iter().collect()
}

fn search_path() -> Vec<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect()
}

/// The clang on `PATH` with the highest version suffix, such as Debian's `clang-22`. Clang is preferred because it
/// makes the best stencils, and assembles for every target.
fn newest_clang() -> Option<PathBuf> {
    let files = search_path().into_iter().filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten();
    let versions = files.filter_map(|file| {
        let name = file.file_name();
        let suffix = name.to_str()?.strip_prefix("clang")?.strip_suffix(consts::EXE_SUFFIX)?;
        let version = if suffix.is_empty() { 0 } else { suffix.strip_prefix('-')?.parse::<u32>().ok()? };
        Some((std::cmp::Reverse(version), file.path()))
    });
    versions.min_by_key(|entry| entry.0).map(|entry| entry.1)
}

/// The C flags that match what rustc assumes about the processor and the stack for `triple`, where C compilers assume
/// otherwise.
fn platform_flags(triple: &str, arch: Arch, is_clang: bool) -> &'static str {
    let has = |part: &str| triple.split('-').any(|it| it == part);
    let is_bare = has("uefi") || has("none") && !has("linux");
    match arch {
        // On bare metal, interrupts overwrite the red zone and save no vector register, so floats are passed as
        // integers.
        Arch::X86_64 | Arch::I686 if is_bare && is_clang => {
            "-mno-red-zone -mno-sse -mno-mmx -mno-x87 -Xclang -target-feature -Xclang +soft-float"
        }
        Arch::X86_64 | Arch::I686 if is_bare => "-mno-red-zone -mgeneral-regs-only",
        // The x87 rounds differently from everything else, Rust on i686 included. Targets older than i686 have only the
        // x87.
        Arch::I686 if has("i686") || has("apple") => "-msse2 -mfpmath=sse",
        Arch::AArch64 if has("softfloat") => "-mstrict-align -mgeneral-regs-only",
        Arch::AArch64 if has("none") && is_bare => "-mstrict-align",
        _ => "",
    }
}

impl Compiler {
    /// Sets up the compiler for `tool`. For C, writes our header into the folder `work`.
    pub fn new(tool: Tool, build: &Build, triple: &str, target: Target, work: &Path) -> Result<Self, BuildError> {
        match tool {
            Tool::C => Compiler::c(build, triple, target, work),
            Tool::Rust => Compiler::rust(build, triple),
        }
    }

    fn c(build: &Build, triple: &str, target: Target, work: &Path) -> Result<Self, BuildError> {
        let host = build.cargo_variable("HOST").map_or_else(native_triple, |host| host.to_string_lossy().into_owned());
        let mut cc = cc::Build::new();
        cc.target(triple)
            .host(&host)
            .opt_level(2)
            .debug(false)
            .out_dir(work)
            .no_default_flags(true)
            .inherit_rustflags(false);
        cc.extra_warnings(false).cargo_warnings(false).cargo_metadata(!build.is_outside_cargo);
        let side = if host == triple { "HOST_CC" } else { "TARGET_CC" };
        let variables = [&format!("CC_{triple}"), &format!("CC_{}", triple.replace(['-', '.'], "_")), side, "CC"];
        let is_named = variables.into_iter().any(|name| build.variable(name).is_some());
        if let Some(compiler) = build.compiler.clone().or_else(|| if is_named { None } else { newest_clang() }) {
            cc.compiler(compiler);
        }
        let tool = cc.try_get_compiler().map_err(|error| BuildError::NoCompiler(error.to_string()))?;
        let is_clang = tool.is_like_clang();
        if tool.is_like_msvc() || !is_clang && target.format == Format::MachO {
            return Err(BuildError::NoCompiler(format!(
                "{} cannot build stencils for {triple}",
                tool.path().display()
            )));
        }
        let command = tool.to_command();
        let mut always: Vec<_> = command.get_args().map(OsString::from).collect();
        // CPython's `CFLAGS` are for the compiler of the interpreter, which need not be clang.
        if build.language == Language::CPython {
            always.truncate(always.len() - tool.args().len());
        }
        match target.arch {
            _ if is_clang => always.extend([format!("--target={triple}").into(), "-Qunused-arguments".into()]),
            Arch::X86_64 => always.push("-m64".into()),
            Arch::I686 => always.push("-m32".into()),
            Arch::AArch64 => {}
        }
        let mut compiling: Vec<_> = words(C_FLAGS).chain(words(if is_clang { "" } else { GCC_FLAGS })).collect();
        compiling.extend(words(match target.arch {
            Arch::X86_64 | Arch::I686 => "-fcf-protection=none",
            Arch::AArch64 => "-mbranch-protection=none -mno-outline-atomics",
        }));
        compiling.extend(words(platform_flags(triple, target.arch, is_clang)));
        // Stable Rust has no `preserve_none`, so C stencils in a set with Rust stencils must use the C convention.
        if build.files.iter().any(|(file, _)| file.extension().is_some_and(|extension| extension == "rs")) {
            compiling.push("-DSTENCIL_BESIDE_RUST_".into());
        }
        // The host's symbols may be at any distance, except on i686.
        compiling.extend(words(match (target.format, target.arch) {
            (Format::Elf, Arch::I686) => "-fno-pic -fno-pie",
            (Format::Elf, _) => "-fPIC",
            _ => "",
        }));
        compiling
            .extend(build.includes.iter().map(PathBuf::as_path).chain([work]).map(|folder| concat("-I", folder, "")));
        compiling.extend(build.defines.iter().map(|(name, value)| match value {
            Some(value) => format!("-D{name}={value}").into(),
            None => format!("-D{name}").into(),
        }));
        let header = work.join("stencilopt.h");
        fs::write(&header, HEADER).map_err(BuildError::io(&header))?;
        let mut places =
            [tool.path().to_owned()].into_iter().chain(search_path().into_iter().map(|it| it.join(tool.path())));
        let identity = places.find(|path| path.is_file()).map_or(0, |path| cache::program_identity(&path));
        let program = command.get_program().to_owned();
        Ok(Compiler { program, flags: [always, compiling, build.flags.clone()], identity, is_rust: false })
    }

    fn rust(build: &Build, triple: &str) -> Result<Self, BuildError> {
        let program = build.variable("RUSTC").unwrap_or("rustc".into());
        // The executable may be rustup's proxy, which is the same file for every version, so ask for the version.
        let identity = cache::hash(run(Command::new(&program).arg("--version"))?.stdout);
        let always = words(RUST_FLAGS).chain([format!("--target={triple}").into()]).collect();
        let compiling = build.defines.iter().map(|(name, value)| match value {
            Some(value) => format!("--cfg={name}={value:?}").into(),
            None => format!("--cfg={name}").into(),
        });
        Ok(Compiler {
            program,
            flags: [always, compiling.collect(), build.rust_flags.clone()],
            identity,
            is_rust: true,
        })
    }

    pub fn flags(&self) -> impl Iterator<Item = &OsString> {
        self.flags.iter().flatten()
    }

    /// Writes the crate source `root` to `<stem>.rs`, and adds the arguments to `command` that make rustc compile it to
    /// `<stem>.<extension>` for each kind of output in `emit`.
    fn rustc(&self, command: &mut Command, stem: &Path, root: &str, emit: &str) -> Result<(), BuildError> {
        let path = extended(stem, "rs");
        fs::write(&path, format!("#![no_std]\n{root}")).map_err(BuildError::io(&path))?;
        let (folder, name) = (stem.parent().unwrap_or(stem), stem.file_name().unwrap_or_default().to_string_lossy());
        let (name, extra) = name.split_at(name.find('-').unwrap_or(name.len()));
        command
            .args(["--emit", emit, "--crate-name", name, &format!("-Cextra-filename={extra}"), "--out-dir"])
            .arg(folder)
            .arg(path);
        Ok(())
    }

    /// Compiles `source` to `<stem>.s`. Returns a stamp of the compiler's inputs, with its warnings as notes. The file
    /// name of `stem` must start with a valid crate name and a `-`.
    pub fn compile(&self, source: &Path, stem: &Path) -> Result<Stamp, BuildError> {
        let source = fs::metadata(source).and_then(|_| std::path::absolute(source)).map_err(BuildError::io(source))?;
        let rules = extended(stem, "d");
        let mut command = Command::new(&self.program);
        command.args(self.flags());
        // File names in strings must not depend on where the sources are.
        let folders = std::env::current_dir().ok().into_iter().chain(source.parent().map(Path::to_owned));
        if self.is_rust {
            command.args(folders.map(|folder| concat("--remap-path-prefix=", &folder, "=")));
            let root = format!(
                "#![allow(unused_macros)]\n{MACROS}\n#[path = {:?}]\nmod stencils;\n",
                source.to_string_lossy()
            );
            self.rustc(&mut command, stem, &root, "asm,dep-info")?;
        } else {
            command.args(folders.map(|folder| concat("-fmacro-prefix-map=", &folder, "/=")));
            command.args(["-MD", "-MT", "stencils", "-MF"]).arg(&rules);
            command.args(["-S", "-o"]).arg(extended(stem, "s")).arg(source);
        }
        let warnings = String::from_utf8_lossy(&run(&mut command)?.stderr).replace('\0', " ");
        let rules = String::from_utf8_lossy(&fs::read(&rules).map_err(BuildError::io(&rules))?).into_owned();
        let c_variables: &[&str] = if self.is_rust { &[] } else { &C_VARIABLES };
        let variables = cache::variables(&rules).chain(c_variables.iter().copied());
        Ok(Stamp {
            files: cache::prerequisites(&rules),
            variables: variables.map(str::to_owned).collect(),
            notes: Some(warnings).filter(|it| !it.is_empty()).into_iter().collect(),
        })
    }

    /// Assembles `<stem>.s` to `<stem>.o`. The file name of `stem` must be a valid crate name.
    pub fn assemble(&self, stem: &Path, arch: Arch) -> Result<(), BuildError> {
        let (text, mut command) = (extended(stem, "s"), Command::new(&self.program));
        command.args(&self.flags[0]).args(&self.flags[2]);
        if self.is_rust {
            let (file, syntax) =
                (text.file_name().unwrap_or_default(), if arch == Arch::AArch64 { "" } else { "att_syntax" });
            let root = format!("core::arch::global_asm!(include_str!({file:?}), options(raw, {syntax}));\n");
            self.rustc(&mut command, stem, &root, "obj")?;
        } else {
            command.args(["-g0", "-c", "-o"]).arg(extended(stem, "o")).arg(text);
        }
        run(&mut command).map(drop)
    }
}

fn run(command: &mut Command) -> Result<std::process::Output, BuildError> {
    let output = match command.output() {
        Ok(output) if output.status.success() => return Ok(output),
        Ok(output) => String::from_utf8_lossy(&output.stderr).into_owned(),
        Err(error) => format!(
            "cannot start {}: {error}; install it, or name another in CC or RUSTC",
            command.get_program().display()
        ),
    };
    Err(BuildError::Tool { command: format!("{command:?}"), output })
}

/// `stem` with `extension` appended. Unlike `Path::with_extension`, this keeps an existing extension.
pub fn extended(stem: &Path, extension: &str) -> PathBuf {
    let mut path = stem.as_os_str().to_owned();
    path.extend([".", extension].map(std::ffi::OsStr::new));
    path.into()
}
