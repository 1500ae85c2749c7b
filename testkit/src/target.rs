//! The targets under test, their registers and their calling conventions.

use std::path::Path;
use std::process::Command;

/// The targets of CPython's JIT.
pub const TRIPLES: [&str; 7] = [
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "i686-pc-windows-msvc",
];

/// An instruction set whose Linux code can be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arch {
    /// Runs natively.
    X86_64,
    /// Runs under `qemu-aarch64`.
    AArch64,
    /// Runs under `qemu-i386`.
    I686,
}

/// How a stencil takes its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// The platform's own.
    C,
    /// Clang's `preserve_none`, which i686 lacks.
    PreserveNone,
}

impl Arch {
    /// Every architecture.
    pub const ALL: [Arch; 3] = [Arch::X86_64, Arch::AArch64, Arch::I686];

    /// The architecture of a triple that starts with `x86_64`, `aarch64` or `i686`.
    pub fn of(triple: &str) -> Arch {
        Arch::ALL.into_iter().find(|arch| triple.starts_with(arch.name())).expect("a known architecture")
    }

    fn name(self) -> &'static str {
        match self {
            Arch::X86_64 => "x86_64",
            Arch::AArch64 => "aarch64",
            Arch::I686 => "i686",
        }
    }

    /// The triple of Linux on this architecture.
    pub fn linux(self) -> &'static str {
        match self {
            Arch::X86_64 => "x86_64-unknown-linux-gnu",
            Arch::AArch64 => "aarch64-unknown-linux-gnu",
            Arch::I686 => "i686-unknown-linux-gnu",
        }
    }

    /// A GNU tool, such as `gcc` or `as`, for Linux on this architecture.
    pub fn gnu_tool(self, tool: &str) -> Command {
        Command::new(format!("{}-linux-gnu-{tool}", self.name()))
    }

    /// The command that runs a static Linux program, given by its absolute path, in that program's folder.
    pub fn run(self, program: &Path) -> Command {
        let emulator = match self {
            Arch::X86_64 => None,
            Arch::AArch64 => Some(Path::new("qemu-aarch64")),
            Arch::I686 => Some(Path::new("qemu-i386")),
        };
        let mut command = Command::new(emulator.unwrap_or(program));
        // The emulator writes any core file to its working folder.
        command.args(emulator.map(|_| program)).current_dir(program.with_file_name(""));
        command
    }

    /// The size of a pointer in bytes.
    pub fn word_size(self) -> usize {
        if self == Arch::I686 { 4 } else { 8 }
    }

    /// A word with every bit set.
    pub fn word_mask(self) -> u64 {
        u64::MAX >> (64 - 8 * self.word_size())
    }

    /// The general registers, the stack pointer included, in the order of their encodings.
    pub fn general_registers(self) -> &'static [&'static str] {
        match self {
            Arch::X86_64 => &[
                "rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi", "r8", "r9", "r10", "r11", "r12", "r13", "r14",
                "r15",
            ],
            Arch::AArch64 => &[
                "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12", "x13", "x14", "x15",
                "x16", "x17", "x18", "x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x29",
                "x30", "sp",
            ],
            Arch::I686 => &["eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi"],
        }
    }

    /// The encoding of the general register `name`.
    pub fn register_number(self, name: &str) -> usize {
        let number = self.general_registers().iter().position(|&register| register == name);
        number.unwrap_or_else(|| panic!("{self:?} has no general register {name}"))
    }

    /// The name of the stack pointer.
    pub fn stack_pointer(self) -> &'static str {
        self.general_registers()[if self == Arch::AArch64 { 31 } else { 4 }]
    }

    /// The condition flags' names, and their bits in `EFLAGS` or `NZCV`.
    pub fn flags(self) -> &'static [(&'static str, u32)] {
        match self {
            Arch::AArch64 => &[("cf", 29), ("zf", 30), ("sf", 31), ("of", 28)],
            Arch::X86_64 | Arch::I686 => &[("cf", 0), ("zf", 6), ("sf", 7), ("of", 11), ("pf", 2)],
        }
    }

    /// The names of the 128-bit vector registers, in the order of their encodings.
    pub fn vector_registers(self) -> impl Iterator<Item = String> {
        let (prefix, count) = match self {
            Arch::X86_64 => ("xmm", 16),
            Arch::AArch64 => ("v", 32),
            Arch::I686 => ("xmm", 8),
        };
        (0..count).map(move |number| format!("{prefix}{number}"))
    }

    /// The registers of the first six integer arguments; none where arguments are on the stack.
    pub fn argument_registers(self, convention: Convention) -> &'static [&'static str] {
        match (self, convention) {
            (Arch::X86_64, Convention::C) => &["rdi", "rsi", "rdx", "rcx", "r8", "r9"],
            (Arch::X86_64, Convention::PreserveNone) => &["r12", "r13", "r14", "r15", "rdi", "rsi"],
            (Arch::AArch64, Convention::C) => &["x0", "x1", "x2", "x3", "x4", "x5"],
            (Arch::AArch64, Convention::PreserveNone) => &["x20", "x21", "x22", "x23", "x24", "x25"],
            (Arch::I686, _) => &[],
        }
    }

    /// The general registers, besides the stack pointer, that a function leaves as it found them.
    pub fn preserved_registers(self, convention: Convention) -> &'static [&'static str] {
        match (self, convention) {
            (Arch::X86_64, Convention::C) => &["rbx", "rbp", "r12", "r13", "r14", "r15"],
            (Arch::X86_64, Convention::PreserveNone) => &["rbp"],
            (Arch::AArch64, Convention::C) => {
                &["x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x29", "x30"]
            }
            (Arch::AArch64, Convention::PreserveNone) => &["x29", "x30"],
            (Arch::I686, _) => &["ebx", "ebp", "esi", "edi"],
        }
    }
}
