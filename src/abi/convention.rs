//! Each target's calling conventions: which registers carry arguments and results, which a callee preserves, and the
//! rules of the stack.

use std::str::FromStr;

use crate::isa::{Reg, RegSet};
use crate::{Arch, Format, Target};

/// A calling convention that stencils are compiled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// The target's usual one.
    C,
    /// Clang's `preserve_none`, which has almost no callee-saved registers.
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

fn general(numbers: impl IntoIterator<Item = u8>) -> RegSet {
    numbers.into_iter().map(Reg::general).collect()
}

fn vectors(numbers: std::ops::Range<u8>, halves: u8) -> RegSet {
    numbers.flat_map(|number| (0..halves).map(move |half| Reg::vector(number, half))).collect()
}

/// The callee-saved registers of C's convention, besides the stack and frame pointers.
pub fn preserved_by_c(target: Target) -> RegSet {
    match (target.arch, target.format) {
        (Arch::X86_64, Format::Coff) => general([3, 6, 7, 12, 13, 14, 15]) | vectors(6..16, 2),
        (Arch::X86_64, _) => general([3, 12, 13, 14, 15]),
        (Arch::I686, _) => general([3, 6, 7]),
        (Arch::AArch64, _) => general(19..29) | vectors(8..16, 1),
    }
}

/// The general registers that a C function takes arguments in, in order.
#[cfg(feature = "compare")]
pub fn general_arguments_of_c(target: Target) -> &'static [u8] {
    match (target.arch, target.format) {
        (Arch::X86_64, Format::Coff) => &[1, 2, 8, 9],
        (Arch::X86_64, _) => &[7, 6, 2, 1, 8, 9],
        (Arch::I686, _) => &[],
        (Arch::AArch64, _) => &[0, 1, 2, 3, 4, 5, 6, 7],
    }
}

/// The numbers of the vector registers that a C function takes arguments in.
#[cfg(feature = "compare")]
pub fn vector_arguments_of_c(target: Target) -> std::ops::Range<u8> {
    match (target.arch, target.format) {
        (Arch::X86_64, Format::Coff) => 0..4,
        (Arch::I686, _) => 0..0,
        _ => 0..8,
    }
}

/// The registers that a C function may take arguments in.
#[cfg(feature = "compare")]
pub fn arguments_of_c(target: Target) -> RegSet {
    general(general_arguments_of_c(target).iter().copied()) | vectors(vector_arguments_of_c(target), 2)
}

/// The registers that stay live under every contract. Apple and Windows reserve `x18` for the platform.
pub fn reserved(target: Target) -> RegSet {
    let platform = (target.arch == Arch::AArch64 && target.format != Format::Elf).then_some(Reg::general(18));
    [Reg::stack_pointer(target.arch), Reg::frame_pointer(target.arch)]
        .into_iter()
        .chain(Reg::link(target.arch))
        .chain(platform)
        .collect()
}

/// The register that LLVM pushes to make one word of room on x86. C's convention passes no argument in it.
pub fn padding_register(arch: Arch) -> RegSet {
    if arch == Arch::AArch64 { RegSet::EMPTY } else { RegSet::of(Reg::general(0)) }
}

/// The general registers in which a C function returns its result, in order.
pub fn general_results_of_c(arch: Arch) -> &'static [u8] {
    if arch == Arch::AArch64 { &[0, 1] } else { &[0, 2] }
}

/// The numbers of the vector registers in which a C function returns its result.
pub const VECTOR_RESULTS_OF_C: std::ops::Range<u8> = 0..4;

/// The registers that may hold a result under any convention. LLVM's internal conventions use `x0` to `x7` on AArch64.
pub fn results_of_any_convention(arch: Arch) -> RegSet {
    let extra = if arch == Arch::AArch64 { general(0..8) } else { RegSet::EMPTY };
    general(general_results_of_c(arch).iter().copied()) | extra | vectors(VECTOR_RESULTS_OF_C, 2)
}

/// The register that points to a result in memory, unless that pointer is passed like a first argument.
#[cfg(feature = "compare")]
pub fn result_pointer(arch: Arch, convention: Convention) -> Option<Reg> {
    match (arch, convention) {
        (Arch::AArch64, Convention::C) => Some(Reg::general(8)),
        (Arch::AArch64, Convention::PreserveNone) => Some(Reg::general(20)),
        (Arch::X86_64, Convention::PreserveNone) => Some(Reg::general(12)),
        _ => None,
    }
}

/// The size of the red zone: the bytes below the stack pointer that a signal handler does not overwrite.
pub fn red_zone(target: Target) -> u32 {
    match (target.arch, target.format) {
        (Arch::X86_64, Format::Elf | Format::MachO) | (Arch::AArch64, Format::MachO) => 128,
        _ => 0,
    }
}

/// How many bytes a caller leaves for its callee's own use, below the arguments on the stack.
#[cfg(feature = "compare")]
pub fn home_area(target: Target) -> u32 {
    if (target.arch, target.format) == (Arch::X86_64, Format::Coff) { 32 } else { 0 }
}

/// The stack pointer is a multiple of this at a call.
pub fn stack_alignment(target: Target) -> u32 {
    if (target.arch, target.format) == (Arch::I686, Format::Coff) { 4 } else { 16 }
}
