//! Compiles freestanding C stencils to assembly.

use std::fmt;
use std::process::Command;

use crate::target::{Arch, Convention};
use crate::tool;

/// A C compiler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compiler {
    /// Clang of this major version. Its stencils use `musttail`, and `preserve_none` where that exists.
    Clang(u32),
    /// GCC, for Linux only. Its stencils rely on sibling calls.
    Gcc,
}

impl Compiler {
    /// The command that compiles for `triple`.
    pub fn command(self, triple: &str) -> Command {
        let Compiler::Clang(version) = self else { return Arch::of(triple).gnu_tool("gcc") };
        let mut clang = Command::new(format!("clang-{version}"));
        clang.arg(format!("--target={triple}"));
        clang
    }
}

/// A compiler with its target and flags. Displays as its command line.
#[derive(Clone, Debug)]
pub struct Build {
    /// The compiler.
    pub compiler: Compiler,
    /// The target.
    pub triple: &'static str,
    /// The optimization level, the code model and the like, separated by spaces.
    pub flags: String,
}

impl Build {
    /// The flags that CPython gives this target, or GCC's nearest.
    pub fn like_cpython(compiler: Compiler, triple: &'static str) -> Build {
        let model = match (compiler, triple) {
            (Compiler::Clang(_), "x86_64-unknown-linux-gnu") => {
                "-fno-pic -mcmodel=medium -mlarge-data-threshold=0 -fno-plt -Xclang -mframe-pointer=reserved"
            }
            (Compiler::Clang(_), "aarch64-unknown-linux-gnu") => {
                "-fpic -mno-outline-atomics -Xclang -mframe-pointer=reserved"
            }
            (Compiler::Gcc, "x86_64-unknown-linux-gnu") => "-fno-pic -mcmodel=medium -mlarge-data-threshold=0 -fno-plt",
            (Compiler::Gcc, "aarch64-unknown-linux-gnu") => "-fPIC -mno-outline-atomics",
            (_, "i686-unknown-linux-gnu") => "-fno-pic",
            _ => "",
        };
        Build { compiler, triple, flags: format!("-Os -fno-unwind-tables -fno-asynchronous-unwind-tables {model}") }
    }

    /// The architecture of the target.
    pub fn arch(&self) -> Arch {
        Arch::of(self.triple)
    }

    /// The convention of the stencils.
    pub fn convention(&self) -> Convention {
        if self.compiler == Compiler::Gcc || self.arch() == Arch::I686 {
            Convention::C
        } else {
            Convention::PreserveNone
        }
    }

    fn command(&self) -> Command {
        let mut command = self.compiler.command(self.triple);
        command.args(["-S", "-ffreestanding", "-fno-builtin", "-fno-stack-protector", "-fno-ident"]);
        if self.arch() == Arch::I686 {
            command.args(["-msse2", "-mfpmath=sse"]);
        }
        command.args(self.flags.split_whitespace());
        command
    }

    /// The assembly of `source`, which may include `vm.h` and `stencil.h`. With `-g`, its comments may not be UTF-8.
    ///
    /// # Panics
    /// If it does not compile.
    pub fn compile(&self, source: &str) -> Vec<u8> {
        let mut command = self.command();
        command.arg("-I").arg(crate::vm::stencils_dir().join("src")).args(["-x", "c", "-", "-o", "-"]);
        tool::run(&mut command, source.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{source}"))
    }
}

impl fmt::Display for Build {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let command = self.command();
        write!(f, "{}", command.get_program().display())?;
        command.get_args().try_for_each(|argument| write!(f, " {}", argument.display()))
    }
}
