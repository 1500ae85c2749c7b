//! Works out which registers carry values between stencils.
//!
//! Our header and macros have [probes](super::probes) that show the arguments. Without those, no register can matter
//! that no stencil of the set may read on entry.

use std::ffi::OsString;

use crate::cfg::{BlockId, Function, Goal, Program, Shape, Terminator, live_before};
use crate::contract::reserved;
use crate::isa::{Reg, RegSet};
use crate::{Arch, Contract, Convention, Target};

/// What the stencils of one file tell of the contract.
#[derive(Clone, Copy)]
pub struct Reads {
    pub registers: RegSet,
    /// Known if the registers are exact.
    pub convention: Option<Convention>,
    pub target: Target,
}

impl Reads {
    /// Whether a contract would free no general register.
    pub fn is_all(self) -> bool {
        ((RegSet::all(self.target.arch) & RegSet::GENERAL) - reserved(self.target) - self.registers).is_empty()
    }

    pub fn contract(self) -> Contract {
        let live_out = names(self.registers, self.target.arch);
        Contract { live_out, convention: self.convention, is_trusted: true, ..Contract::default() }
    }
}

/// The names by which a contract lists registers.
pub fn names(registers: RegSet, arch: Arch) -> Vec<String> {
    let mut names: Vec<_> = registers.into_iter().map(|reg| reg.name(arch).replace(".hi", "")).collect();
    names.dedup();
    names
}

/// The registers that the file's stencils may read before they write them. What they only pass on is another's to read.
pub fn on_entry(program: &Program) -> Reads {
    let target = program.target();
    let all = RegSet::all(target.arch);
    // GCC lets any register hold a global variable, which the host may read once a stencil has returned.
    let is_from_gcc =
        [&b"\"GCC: "[..], b"LFB"].iter().any(|sign| memchr::memmem::find(program.source.text, sign).is_some());
    let returned = if is_from_gcc { all } else { results(target.arch) };
    let reads = |function: Function| {
        let leaving = |id: BlockId| match &function.blocks[id].end {
            Terminator::Return(_) => returned,
            Terminator::Indirect(_) | Terminator::Dispatch => all,
            end if end.goals().any(|goal| matches!(goal, Goal::Function(_))) => all,
            _ => RegSet::EMPTY,
        };
        let before = |id: BlockId, live| {
            function.blocks[id].all_insts().rev().fold(live, |live, inst| live_before(inst.effects(), live))
        };
        let live = Shape::of(&function).liveness(leaving, before);
        function.roots().fold(RegSet::EMPTY, |reads, root| reads | live[root])
    };
    let each = program.entries.iter().map(|&(_, extent)| program.function(extent).ok().flatten().map_or(all, reads));
    let registers = each.fold(RegSet::EMPTY, |union, reads| union | reads) - RegSet::FLAGS - reserved(target);
    Reads { registers: registers & all, convention: None, target }
}

/// The registers that the compiler is told to leave alone, since they hold the program's global variables.
pub fn fixed_registers<'f>(flags: impl Iterator<Item = &'f OsString>) -> impl Iterator<Item = String> {
    flags.filter_map(|flag| flag.to_str()?.strip_prefix("-ffixed-")).filter(|&name| name != "point").map(str::to_owned)
}

/// The registers that a function may return its result in.
fn results(arch: Arch) -> RegSet {
    let general: &[u8] = if arch == Arch::AArch64 { &[0, 1, 2, 3, 4, 5, 6, 7] } else { &[0, 2] };
    let vectors = (0..4).flat_map(|number| [0, 1].map(|half| Reg::vector(number, half)));
    general.iter().map(|&number| Reg::general(number)).chain(vectors).collect()
}
