//! Works out which registers carry values between stencils.
//!
//! Our header and macros have a *probe*: a function with the stencils' signature that stores each argument in its own
//! frame and returns zeros, so it reads exactly the arguments. Without one, no register can matter that no stencil of
//! the set may read on entry.

use std::ffi::OsString;

use crate::asm::{Definition, Kind};
use crate::cfg::{BlockId, Function, Goal, Program, Role, Shape, Terminator, live_before};
use crate::contract::reserved;
use crate::isa::{Flow, Inst, Reg, RegSet};
use crate::{Arch, Contract, Convention, Target};

/// What starts the probe's name. The convention follows.
pub const PROBE: &str = "_JIT_ARGUMENTS_";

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
        let mut live_out: Vec<_> =
            self.registers.into_iter().map(|reg| reg.name(self.target.arch).replace(".hi", "")).collect();
        live_out.dedup();
        Contract { live_out, convention: self.convention, is_trusted: true, ..Contract::default() }
    }
}

/// The arguments, if the file has a probe, we know all its instructions, and it speaks for all stencils and exits.
pub fn probed(program: &Program) -> Option<Reads> {
    let (source, Target { arch, .. }) = (&program.source, program.target());
    let find =
        |name: &[&[u8]]| source.symbols.find(&[source.target.symbol_prefix().as_bytes(), &name.concat()].concat());
    let is_ours = |symbol| {
        let name = source.symbols.c_name(symbol);
        match (program.role(symbol), name.strip_prefix(b"_JIT_ENTRY_")) {
            (Role::Entry, Some(stencil)) => find(&[b"_JIT_PARAMS_", stencil]).is_some(),
            (Role::Entry, None) => name.starts_with(PROBE.as_bytes()),
            (Role::Exit, _) => name.starts_with(b"_JIT_EXIT_"),
            _ => true,
        }
    };
    let conventions = [("preserve_none", Convention::PreserveNone), ("c", Convention::C)];
    let (probe, convention) = conventions
        .into_iter()
        .find_map(|(name, convention)| Some((find(&[PROBE.as_bytes(), name.as_bytes()])?, convention)))
        .filter(|_| source.symbols.entries().all(|(symbol, _)| is_ours(symbol)))?;
    let Definition::Label(start) = source.symbols[program.unaliased(probe)].definition else { return None };
    let (mut registers, mut written) = (RegSet::EMPTY, reserved(source.target) | RegSet::FLAGS);
    for (id, statement) in source.statements.entries().skip_while(|&(id, _)| id != start) {
        let Kind::Instruction(instruction) = statement.kind else { continue };
        let inst = Inst::decode(arch, &source.instructions[instruction], id);
        match inst.flow {
            Flow::Return => return Some(Reads { registers, convention: Some(convention), target: source.target }),
            // It saves a register or makes room, whatever is in it.
            Flow::Next if inst.is_push() => {}
            Flow::Next if !inst.is_opaque => {
                registers |= inst.effects().reads - written;
                written |= inst.effects().writes;
            }
            _ => break,
        }
    }
    None
}

/// The registers that the file's stencils may read before they write them. What they only pass on is another's to read.
pub fn on_entry(program: &Program) -> Reads {
    let target = program.target();
    let (all, returned) = (RegSet::all(target.arch), results(target.arch));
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
