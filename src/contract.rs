//! Which registers carry values from one stencil to the next.

use std::path::Path;
use std::str::FromStr;

use crate::isa::{Reg, RegSet};
use crate::{Arch, Error, Format, Names, Pattern, Problem, Target, asm};

/// A calling convention that stencils are compiled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// The target's usual one.
    C,
    /// Clang's `preserve_none`, under which a function saves next to nothing for its caller.
    PreserveNone,
}

impl FromStr for Convention {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "c" => Ok(Convention::C),
            "preserve-none" => Ok(Convention::PreserveNone),
            _ => Err("expected `c` or `preserve-none`".to_owned()),
        }
    }
}

/// A promise that only some registers carry values to the continuation and the side exits.
///
/// It says nothing of a return or of any other tail call, and never frees the stack, frame or link register.
#[derive(Clone, Debug, Default)]
pub struct Contract {
    /// The registers' names, such as `r12`, `x20` or `xmm0`. A part of a register stands for all of it.
    pub live_out: Vec<String>,
    /// The stencils' convention, whose preserved registers stay live. Without one, a register that C's convention
    /// preserves stays live wherever the input preserves it.
    pub convention: Option<Convention>,
    /// The stencils, side exits and continuations after which fewer registers are live, and those registers.
    pub narrowed: Vec<(Pattern, Vec<String>)>,
    /// Whether to leave out the check that no stencil plainly uses, on entry, a register that is not listed.
    pub is_trusted: bool,
}

impl Contract {
    /// The same contract, in which a pattern that matches the name of `file` also narrows its `_JIT_ENTRY`.
    pub fn for_file(&self, file: &Path) -> Contract {
        let name = file.file_stem().unwrap_or_default().as_encoded_bytes();
        let by_file = self.narrowed.iter().filter(|(pattern, _)| pattern.matches(name));
        let by_entry = by_file.map(|(_, live)| (Names::default().entry, live.clone()));
        Contract { narrowed: self.narrowed.iter().cloned().chain(by_entry).collect(), ..self.clone() }
    }
}

/// A contract's registers for one target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Live {
    /// What is live at a return or at a tail call.
    pub all: RegSet,
    /// What the contract lists.
    pub listed: RegSet,
    /// Which of those the continuation keeps.
    pub continuing: RegSet,
    /// What is live at the continuation and the side exits, whatever the contract lists.
    always: RegSet,
    /// What else is live there, unless the stencil has spent it.
    pub unless_spent: RegSet,
    /// The [`padding_register`], if the contract leaves it out: what is pushed from it on entry is then no value.
    pub junk: RegSet,
}

fn general(numbers: impl IntoIterator<Item = u8>) -> RegSet {
    numbers.into_iter().map(Reg::general).collect()
}

fn vectors(numbers: std::ops::Range<u8>, halves: u8) -> RegSet {
    numbers.flat_map(|number| (0..halves).map(move |half| Reg::vector(number, half))).collect()
}

/// The registers that a C function gives back as it found them, besides the stack and frame pointers.
pub(crate) fn preserved_by_c(target: Target) -> RegSet {
    match (target.arch, target.format) {
        (Arch::X86_64, Format::Coff) => general([3, 6, 7, 12, 13, 14, 15]) | vectors(6..16, 2),
        (Arch::X86_64, _) => general([3, 12, 13, 14, 15]),
        (Arch::I686, _) => general([3, 6, 7]),
        (Arch::AArch64, _) => general(19..29) | vectors(8..16, 1),
    }
}

/// The general registers that a C function takes arguments in, in order.
pub(crate) fn general_arguments_of_c(target: Target) -> &'static [u8] {
    match (target.arch, target.format) {
        (Arch::X86_64, Format::Coff) => &[1, 2, 8, 9],
        (Arch::X86_64, _) => &[7, 6, 2, 1, 8, 9],
        (Arch::I686, _) => &[],
        (Arch::AArch64, _) => &[0, 1, 2, 3, 4, 5, 6, 7],
    }
}

/// The numbers of the vector registers that it takes arguments in.
pub(crate) fn vector_arguments_of_c(target: Target) -> std::ops::Range<u8> {
    match (target.arch, target.format) {
        (Arch::X86_64, Format::Coff) => 0..4,
        (Arch::I686, _) => 0..0,
        _ => 0..8,
    }
}

/// The registers that a C function may take arguments in.
pub(crate) fn arguments_of_c(target: Target) -> RegSet {
    general(general_arguments_of_c(target).iter().copied()) | vectors(vector_arguments_of_c(target), 2)
}

/// The registers that no contract frees. Apple and Windows keep `x18` for themselves.
pub(crate) fn reserved(target: Target) -> RegSet {
    let platform = (target.arch == Arch::AArch64 && target.format != Format::Elf).then_some(Reg::general(18));
    [Reg::stack_pointer(target.arch), Reg::frame_pointer(target.arch)]
        .into_iter()
        .chain(Reg::link(target.arch))
        .chain(platform)
        .collect()
}

/// The register that LLVM pushes to make one word of room on x86. C's convention passes no argument in it.
pub(crate) fn padding_register(arch: Arch) -> RegSet {
    if arch == Arch::AArch64 { RegSet::EMPTY } else { RegSet::of(Reg::general(0)) }
}

/// The registers that `name` is a part of.
fn register(arch: Arch, name: &str) -> Result<RegSet, Error> {
    let name = name.trim();
    let named = asm::register_named(arch, name).or_else(|| asm::register_named(arch, &format!("{name}.16b")));
    let regs = named.map(RegSet::covering).filter(|&regs| !regs.is_empty() && (regs - RegSet::all(arch)).is_empty());
    regs.ok_or_else(|| Error::new(Problem::UnknownRegister(name.to_owned(), arch)))
}

pub(crate) fn registers(arch: Arch, names: &[String]) -> Result<RegSet, Error> {
    names.iter().filter(|name| !name.is_empty()).try_fold(RegSet::EMPTY, |regs, name| Ok(regs | register(arch, name)?))
}

impl Live {
    pub fn new(contract: Option<&Contract>, target: Target) -> Result<Live, Error> {
        let (all, none) = (RegSet::all(target.arch) - RegSet::FLAGS, RegSet::EMPTY);
        let Some(contract) = contract else {
            return Ok(Live { all, listed: all, continuing: all, always: all, unless_spent: none, junk: none });
        };
        let listed = registers(target.arch, &contract.live_out)?;
        let (preserved, unless_spent) = match contract.convention {
            Some(Convention::C) => (preserved_by_c(target), none),
            Some(Convention::PreserveNone) if target.arch != Arch::I686 => (none, none),
            _ => (none, preserved_by_c(target)),
        };
        let always = reserved(target) | preserved;
        let junk = padding_register(target.arch) - listed;
        Ok(Live { all, listed, continuing: all, always, unless_spent, junk })
    }

    pub fn without_contract(self) -> Live {
        Live { listed: self.all, always: self.all, junk: RegSet::EMPTY, ..self }
    }

    /// With only those of the listed registers that are `kept`, if any are given.
    pub fn narrowed(self, kept: Option<RegSet>) -> Live {
        Live { listed: self.listed & kept.unwrap_or(self.all), ..self }
    }

    pub fn at_continuation(self) -> Live {
        self.narrowed(Some(self.continuing))
    }

    /// What is live at the continuation or a side exit.
    pub fn onward(self, spent: RegSet) -> RegSet {
        self.listed | self.always | (self.unless_spent - spent)
    }
}
