//! Reads the *probes* of our header and macros: functions with the stencils' signature, compiled only to show how the
//! compiler implements that signature. They are left out of the tables.
//!
//! | Probe | Its body | What it shows |
//! |---|---|---|
//! | `c`, `preserve_none` | Stores each argument in its own frame | The convention, and the argument registers |
//! | `scratch` | Clears the registers that the compiler may use | That the others hold global register variables |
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

/// The prefix of every probe's name.
pub const PROBE: &str = "_JIT_ARGUMENTS_";

/// What the probes of one file show.
#[derive(Default)]
pub struct Probed {
    pub convention: Option<Convention>,
    /// The argument registers. `None` if the probe has an opaque instruction or control flow, or if some stencil or
    /// exit of the file may have another signature.
    pub arguments: Option<Reads>,
    /// The registers that the compiler reserves for global register variables, except those that a call preserves
    /// anyway.
    pub globals: Vec<String>,
    /// Whether the compiler's tail calls corrupt a parameter that is passed in memory.
    pub garbles_parameter: bool,
}

pub fn read(file: &File) -> Probed {
    let conventions = [("preserve_none", Convention::PreserveNone), ("c", Convention::C)];
    let Some((insts, convention)) = conventions.into_iter().find_map(|(name, it)| Some((probe(file, name)?, it)))
    else {
        return Probed::default();
    };
    let target = file.target();
    let registers = if all_have_probed_signature(file) { arguments(&insts, target) } else { None };
    let globals =
        probe(file, "scratch").map_or(RegSet::EMPTY, |insts| global_variable_registers(&insts, target, convention));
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

/// The instructions of the probe `name`, up to and including its first control transfer. `None` if the file has no such
/// probe.
fn probe(file: &File, name: &str) -> Option<Vec<Inst>> {
    let (source, start) = (&file.source, file.label(find(file, &[PROBE.as_bytes(), name.as_bytes()])?)?);
    let mut insts = Vec::new();
    for (id, statement) in source.statements.entries().skip_while(|&(id, _)| id != start) {
        if let Kind::Instruction(instruction) = statement.kind {
            insts.push(Inst::decode(source.target.arch, &source.instructions[instruction], id));
        }
        // An optimized probe may fall through to its end label.
        let is_end = matches!(statement.kind, Kind::Label(label) if file.role(label) == Role::End);
        if is_end || insts.last().is_some_and(|inst| inst.flow != Flow::Next) {
            break;
        }
    }
    Some(insts)
}

/// Whether all stencils and exits of the file come from our header or macros, and so have the probes' signature.
fn all_have_probed_signature(file: &File) -> bool {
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

/// The registers that a probe reads before writing them. `None` unless the probe ends in a return and has no opaque
/// instruction.
fn arguments(insts: &[Inst], target: Target) -> Option<RegSet> {
    let (last, body) = insts.split_last()?;
    if last.flow != Flow::Return || body.iter().any(|inst| inst.is_opaque) {
        return None;
    }
    let (mut registers, mut written) = (RegSet::EMPTY, reserved(target) | RegSet::FLAGS);
    // A push only saves a register or makes room on the stack, so it does not show that the register is an argument.
    for inst in body.iter().filter(|inst| !inst.is_push()) {
        registers |= inst.effects().reads - written;
        written |= inst.effects().writes;
    }
    Some(registers)
}

/// The registers that the `scratch` probe leaves uncleared although no convention requires that. They hold global
/// register variables.
fn global_variable_registers(insts: &[Inst], target: Target, convention: Convention) -> RegSet {
    let cleared = insts.iter().filter(|inst| !inst.is_opaque).fold(RegSet::EMPTY, |all, inst| all | inst.named.writes);
    let preserved = if convention == Convention::C { preserved_by_c(target) } else { RegSet::EMPTY };
    // Upper halves of vector registers are ignored. AArch64 preserves only the low half of some, and no variable lives
    // in an upper half alone.
    (RegSet::all(target.arch) & RegSet::LOW_HALVES) - cleared - preserved - reserved(target)
}

/// Executes a probe symbolically, to track which registers point into its own frame or its caller's.
struct StackTracker {
    machine: Symbolic,
    entry: Term,
    arch: Arch,
}

impl StackTracker {
    fn new(file: &File) -> Self {
        let (mut machine, arch) = (Symbolic::new(&Rc::new(Linkage::new(file.target())), false), file.target().arch);
        StackTracker { entry: machine.read(Reg::stack_pointer(arch)), machine, arch }
    }

    /// The offset of the address in `reg` from the stack pointer on entry. `None` if that is not a known constant.
    fn offset(&mut self, reg: Reg) -> Option<i64> {
        let (value, pointer) = (self.machine.read(reg), reg.ty(self.arch));
        let distance = self.machine.terms.add_scaled(value, self.entry, u64::MAX);
        let distance = self.machine.terms.truncate(distance, pointer);
        Some(pointer.signed(self.machine.terms.as_constant(distance)?))
    }

    /// Executes an instruction. Returns `Some(Some(offset))` if it accesses the stack at that offset from the stack
    /// pointer on entry, `Some(None)` if it accesses other memory, and `None` if it accesses no memory or only a
    /// symbol's.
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

/// Whether a probe loads an argument through a pointer, which means that the argument is passed by reference. Clang's
/// tail calls then pass a pointer into the frame that they are releasing, or the caller's own object in place of a
/// copy.
fn takes_reference(file: &File, insts: &[Inst]) -> bool {
    let mut stack = StackTracker::new(file);
    insts.iter().any(|inst| stack.step(inst) == Some(None) && inst.named.loads && !inst.is_opaque)
}

/// Whether the `forward` probe's tail call leaves the arguments intact. On x86, clang before version 22 copies a struct
/// argument through a stack slot that holds something else, such as the return address.
///
/// The probe passes if it stores to its caller's frame only where it has loaded before, and leaves no register pointing
/// into its own frame.
fn forwards_intact(file: &File, insts: &[Inst]) -> bool {
    let (mut stack, arch) = (StackTracker::new(file), file.target().arch);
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
