//! Works out which registers carry values between stencils.
//!
//! Our header and macros have [probes](super::probes) that show the argument registers. Without probes, we use the
//! registers that any stencil of the set may read on entry, since a value in any other register is never used.

use std::ffi::OsString;

use crate::abi::convention::{reserved, results_of_any_convention};
use crate::file::{File, Function};
use crate::isa::RegSet;
use crate::stencil::{BlockId, Destination, FlowGraph, Terminator, live_before};
use crate::{Arch, Contract, Convention, Target};

/// The registers that some stencils may read on entry, from which a contract is made.
#[derive(Clone, Copy)]
pub struct Reads {
    pub registers: RegSet,
    /// The calling convention, if a probe has shown it. `registers` are then exactly the arguments.
    pub convention: Option<Convention>,
    pub target: Target,
}

impl Reads {
    /// Whether every unreserved general register is read, so that a contract would free none of them.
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

/// The registers that the file's stencils may read before writing them. A register that is only passed on to the next
/// stencil is left out: the stencil that reads it accounts for it.
pub fn on_entry(file: &File) -> Reads {
    let target = file.target();
    let all = RegSet::all(target.arch);
    // GCC lets any register hold a global variable, which the host may read once a stencil has returned.
    let is_from_gcc =
        [&b"\"GCC: "[..], b"LFB"].iter().any(|sign| memchr::memmem::find(file.source.text, sign).is_some());
    let returned = if is_from_gcc { all } else { results_of_any_convention(target.arch) };
    let reads = |Function { stencil, .. }: Function| {
        let live_at_exit = |id: BlockId| match &stencil.blocks[id].end {
            Terminator::Return(_) => returned,
            Terminator::Indirect(_) | Terminator::Dispatch => all,
            end if end.destinations().any(|to| matches!(to, Destination::Function(_))) => all,
            _ => RegSet::EMPTY,
        };
        let before = |id: BlockId, live| {
            stencil.blocks[id].all_insts().rev().fold(live, |live, inst| live_before(inst.effects(), live))
        };
        let live = FlowGraph::of(&stencil).liveness(live_at_exit, before);
        stencil.roots().fold(RegSet::EMPTY, |reads, root| reads | live[root])
    };
    let each = file.entries.iter().map(|&(_, extent)| file.function(extent).ok().flatten().map_or(all, reads));
    let registers = each.fold(RegSet::EMPTY, |union, reads| union | reads) - RegSet::FLAGS - reserved(target);
    Reads { registers: registers & all, convention: None, target }
}

/// The registers that the compiler is told to leave alone, since they hold the program's global variables.
pub fn fixed_registers<'f>(flags: impl Iterator<Item = &'f OsString>) -> impl Iterator<Item = String> {
    flags.filter_map(|flag| flag.to_str()?.strip_prefix("-ffixed-")).filter(|&name| name != "point").map(str::to_owned)
}
