//! Reads the *probes* of our header and macros: functions with the stencils' signature, compiled only to show what the
//! compiler makes of it. They are left out of the tables.
//!
//! | Probe | Its body | What it shows |
//! |---|---|---|
//! | `c`, `preserve_none` | Stores each argument in its own frame | The convention, and the registers of the arguments |
//! | `scratch` | Clears the registers that the compiler may use | That any other holds a global register variable |
//! | `forward` | Makes a tail call with its own arguments | Whether the compiler can do that |

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::contract::{self, Reads};
use crate::abi::convention::{preserved_by_c, reserved};
use crate::asm::{Kind, Operand, SymbolId};
use crate::file::{File, Role};
use crate::isa::{Flow, Inst, Reg, RegSet};
use crate::stencil::{Linkage, Symbolic};
use crate::value::term::Term;
use crate::{Arch, Convention, Target};

/// What starts a probe's name.
pub const PROBE: &str = "_JIT_ARGUMENTS_";

/// What the probes of one file show.
#[derive(Default)]
pub struct Probed {
    pub convention: Option<Convention>,
    /// The arguments, if we know all the probe's instructions, and it speaks for all stencils and exits.
    pub arguments: Option<Reads>,
    /// The registers that the compiler sets aside, and that a call would otherwise not preserve.
    pub globals: Vec<String>,
    /// Whether the compiler's tail calls garble a parameter that is passed in memory.
    pub garbles_parameter: bool,
}

pub fn read(file: &File) -> Probed {
    let conventions = [("preserve_none", Convention::PreserveNone), ("c", Convention::C)];
    let Some((insts, convention)) = conventions.into_iter().find_map(|(name, it)| Some((probe(file, name)?, it)))
    else {
        return Probed::default();
    };
    let target = file.target();
    let registers = arguments(&insts, target).filter(|_| speaks_for_all(file));
    let globals = probe(file, "scratch").map_or(RegSet::EMPTY, |insts| set_aside(&insts, target, convention));
    Probed {
        convention: Some(convention),
        arguments: registers.map(|registers| Reads { registers, convention: Some(convention), target }),
        globals: contract::names(globals, target.arch),
        garbles_parameter: probe(file, "forward")
            .is_some_and(|forward| takes_reference(file, &insts) || !forwards_intact(file, &forward)),
    }
}

/// The registers that the probe of this name reads on entry, if all its instructions are known.
pub fn reads(file: &File, name: &str) -> Option<RegSet> {
    arguments(&probe(file, name)?, file.target())
}

fn find(file: &File, name: &[&[u8]]) -> Option<SymbolId> {
    file.source.symbols.find(&[file.target().symbol_prefix().as_bytes(), &name.concat()].concat())
}

/// A probe's instructions, up to and including the first that does not go on to the next.
fn probe(file: &File, name: &str) -> Option<Vec<Inst>> {
    let (source, start) = (&file.source, file.label(find(file, &[PROBE.as_bytes(), name.as_bytes()])?)?);
    let mut insts = Vec::new();
    for (id, statement) in source.statements.entries().skip_while(|&(id, _)| id != start) {
        if let Kind::Instruction(instruction) = statement.kind {
            insts.push(Inst::decode(source.target.arch, &source.instructions[instruction], id));
        }
        // An optimized probe may run into its continuation label.
        let is_end = matches!(statement.kind, Kind::Label(label) if file.role(label) == Role::End);
        if is_end || insts.last().is_some_and(|inst| inst.flow != Flow::Next) {
            break;
        }
    }
    Some(insts)
}

fn speaks_for_all(file: &File) -> bool {
    file.source.symbols.entries().all(|(symbol, _)| {
        let name = file.source.symbols.c_name(symbol);
        match (file.role(symbol), name.strip_prefix(b"_JIT_ENTRY_")) {
            (Role::Entry, Some(stencil)) => find(file, &[b"_JIT_PARAMS_", stencil]).is_some(),
            (Role::Entry, None) => name.starts_with(PROBE.as_bytes()),
            (Role::Exit, _) => name.starts_with(b"_JIT_EXIT_"),
            _ => true,
        }
    })
}

fn arguments(insts: &[Inst], target: Target) -> Option<RegSet> {
    let (last, body) = insts.split_last()?;
    if last.flow != Flow::Return || body.iter().any(|inst| inst.is_opaque) {
        return None;
    }
    let (mut registers, mut written) = (RegSet::EMPTY, reserved(target) | RegSet::FLAGS);
    // A push saves a register or makes room, whatever is in it.
    for inst in body.iter().filter(|inst| !inst.is_push()) {
        registers |= inst.effects().reads - written;
        written |= inst.effects().writes;
    }
    Some(registers)
}

fn set_aside(insts: &[Inst], target: Target, convention: Convention) -> RegSet {
    let cleared = insts.iter().filter(|inst| !inst.is_opaque).fold(RegSet::EMPTY, |all, inst| all | inst.named.writes);
    let preserved = if convention == Convention::C { preserved_by_c(target) } else { RegSet::EMPTY };
    // AArch64 preserves only the low half of some vector registers, and no variable is in the other half alone.
    (RegSet::all(target.arch) & RegSet::LOW_HALVES) - cleared - preserved - reserved(target)
}

/// Follows the registers that hold addresses in a probe's own frame or its caller's.
struct Stack {
    machine: Symbolic,
    entry: Term,
    arch: Arch,
}

impl Stack {
    fn new(file: &File) -> Self {
        let (mut machine, arch) = (Symbolic::new(&Rc::new(Linkage::new(file.target())), false), file.target().arch);
        Stack { entry: machine.read(Reg::stack_pointer(arch)), machine, arch }
    }

    /// How far above the stack pointer on entry a register points, if it points into the stack.
    fn offset(&mut self, reg: Reg) -> Option<i64> {
        let (value, pointer) = (self.machine.read(reg), reg.ty(self.arch));
        let distance = self.machine.terms.add_scaled(value, self.entry, u64::MAX);
        let distance = self.machine.terms.truncate(distance, pointer);
        Some(pointer.signed(self.machine.terms.as_constant(distance)?))
    }

    /// Steps over an instruction. If it accesses memory through a register, returns where in the stack that is.
    fn step(&mut self, inst: &Inst) -> Option<Option<i64>> {
        let accesses = inst.flow == Flow::Next && (inst.named.loads || inst.named.stores);
        let memory = inst.memory().filter(|memory| accesses && memory.offset.symbol.is_none());
        let place = memory.map(|memory| Some(self.offset(Reg::general(memory.base?.number))? + memory.offset.addend));
        if !inst.is_opaque {
            self.machine.step(inst);
        }
        place
    }
}

/// Whether a probe finds an argument through a pointer. Clang's tail calls then pass on a pointer into the frame that
/// they give up, or the caller's own object in place of a copy.
fn takes_reference(file: &File, insts: &[Inst]) -> bool {
    let mut stack = Stack::new(file);
    insts.iter().any(|inst| stack.step(inst) == Some(None) && inst.named.loads && !inst.is_opaque)
}

/// Whether a tail call leaves the arguments where they are. On x86, clang before version 22 copies a struct on the
/// stack by way of a place that holds something else, such as the return address.
fn forwards_intact(file: &File, insts: &[Inst]) -> bool {
    let (mut stack, arch) = (Stack::new(file), file.target().arch);
    // For each offset in the stack: whether it has been loaded, and not stored since.
    let mut is_loaded = FxHashMap::default();
    let copies_in_place = insts.iter().all(|inst| match stack.step(inst) {
        _ if matches!(inst.flow, Flow::Call(_)) || inst.syntax.prefixes.repeat => false,
        Some(Some(offset)) => {
            let is_store = if inst.is_opaque { writes_last_operand(inst) } else { inst.named.stores };
            is_loaded.insert(offset, !is_store).unwrap_or(false) || !is_store || offset < 0
        }
        place => place.is_none(),
    });
    let mut others = ((RegSet::all(arch) & RegSet::GENERAL) - reserved(file.target())).into_iter();
    copies_in_place && others.all(|reg| stack.offset(reg).is_none_or(|offset| offset >= 0))
}

/// Whether an opaque x86 move is a store.
fn writes_last_operand(inst: &Inst) -> bool {
    matches!(inst.syntax.operands().last(), Some(Operand::Memory(_))) && !inst.syntax.mnemonic.starts_with(b"fld")
}
