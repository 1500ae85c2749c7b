//! Architectures and object formats. What differs between formats is data here.

use std::fmt;
use std::str::FromStr;

/// An instruction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arch {
    /// 64-bit x86.
    X86_64,
    /// 32-bit x86.
    I686,
    /// 64-bit Arm.
    AArch64,
}

/// An object file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// Linux and the BSDs.
    Elf,
    /// Apple's systems.
    MachO,
    /// Windows.
    Coff,
}

/// What a file of assembly is written for. Parses from a target triple.
///
/// ```
/// use stencilopt::{Arch, Format, Target};
///
/// let target: Target = "arm64-apple-macosx14.0".parse().unwrap();
/// assert_eq!((target.arch, target.format), (Arch::AArch64, Format::MachO));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    /// The instruction set.
    pub arch: Arch,
    /// The object file format.
    pub format: Format,
}

impl Arch {
    /// The size of a pointer in bytes.
    pub(crate) fn pointer_size(self) -> u8 {
        if self == Arch::I686 { 4 } else { 8 }
    }
}

impl Target {
    /// What the compiler puts before a C name.
    pub fn symbol_prefix(self) -> &'static str {
        if self.is_underscored() { "_" } else { "" }
    }

    /// A symbol's name as C source spells it.
    pub(crate) fn c_name(self, symbol: &[u8]) -> &[u8] {
        symbol.strip_prefix(self.symbol_prefix().as_bytes()).unwrap_or(symbol)
    }

    /// What starts a label that the assembler keeps out of the symbol table.
    pub(crate) fn local_prefix(self) -> &'static str {
        if self.is_underscored() { "L" } else { ".L" }
    }

    fn is_underscored(self) -> bool {
        self.format == Format::MachO || (self.format, self.arch) == (Format::Coff, Arch::I686)
    }
}

impl fmt::Display for Arch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Arch::X86_64 => "x86_64",
            Arch::I686 => "i686",
            Arch::AArch64 => "aarch64",
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Format::Elf => "ELF",
            Format::MachO => "Mach-O",
            Format::Coff => "COFF",
        })
    }
}

/// Prints the usual triple of the architecture and format.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let system = match self.format {
            Format::Elf => "unknown-linux-gnu",
            Format::MachO => "apple-darwin",
            Format::Coff => "pc-windows-msvc",
        };
        write!(f, "{}-{system}", self.arch)
    }
}

/// A triple that names no supported target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownTarget(String);

impl fmt::Display for UnknownTarget {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "`{}` is not a supported target; give a triple for x86_64, i686 or aarch64, such as x86_64-unknown-linux-gnu",
            self.0
        )
    }
}

impl std::error::Error for UnknownTarget {}

impl FromStr for Target {
    type Err = UnknownTarget;

    fn from_str(triple: &str) -> Result<Self, UnknownTarget> {
        let unknown = || UnknownTarget(triple.to_owned());
        let (arch, system) = triple.split_once('-').ok_or_else(unknown)?;
        let arch = match arch {
            "x86_64" | "x86_64h" | "amd64" => Arch::X86_64,
            "i386" | "i486" | "i586" | "i686" => Arch::I686,
            "aarch64" | "arm64" | "arm64e" => Arch::AArch64,
            _ => return Err(unknown()),
        };
        let names = |words: &[&str]| words.iter().any(|word| system.contains(word));
        let format = if names(&["x32", "ilp32"]) {
            return Err(unknown());
        } else if names(&["apple", "darwin"]) {
            Format::MachO
        } else if names(&["windows", "mingw", "cygwin", "uefi"]) {
            Format::Coff
        } else if names(&[
            "linux",
            "bsd",
            "dragonfly",
            "illumos",
            "solaris",
            "fuchsia",
            "haiku",
            "redox",
            "none",
            "elf",
        ]) {
            Format::Elf
        } else {
            return Err(unknown());
        };
        Ok(Target { arch, format })
    }
}
