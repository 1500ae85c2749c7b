//! Checks a contract against a stencil: the stencil may use the entry value only of registers that the contract lists.
//!
//! Only a *plain use* counts, which is a computation with the value. It is no plain use if a register may be an
//! argument of a call, is saved in the frame or in another register, or has only a part overwritten.

use super::frame::addresses_frame;
use super::{Destination, FlowGraph, ProblemAt, Stencil, Symbolic, Terminator};
use crate::Problem;
use crate::abi::convention::reserved;
use crate::asm::Shape::HighByte;
use crate::asm::{Operand, Register, StatementId};
use crate::isa::{Flow, Inst, Reg, RegSet};
use crate::value::opcode::Type;

/// What an instruction does with the registers that it reads.
struct Use {
    /// The registers that the instruction computes with.
    plain: RegSet,
    /// The registers that the instruction only copies to other registers.
    copied: RegSet,
}

fn saves_in_frame(inst: &Inst) -> bool {
    addresses_frame(inst) && inst.named.stores && !inst.named.loads
}

fn usage(inst: &Inst, machine: &mut Symbolic) -> Use {
    let (name, effects) = (&*inst.syntax.mnemonic, inst.named);
    if inst.is_opaque || inst.is_push() || saves_in_frame(inst) {
        return Use { plain: RegSet::EMPTY, copied: RegSet::EMPTY };
    }
    let mut plain = effects.reads & RegSet::LOW_HALVES;
    machine.forget();
    (effects.reads | effects.writes).into_iter().for_each(|reg| _ = machine.read(reg));
    let before = machine.regs;
    let mut run = |regs| {
        (machine.regs, machine.trace) = (regs, crate::value::term::Term::ZERO);
        machine.step(inst);
        let low = |machine: &mut Symbolic, reg| {
            machine.regs[Reg::index(reg)].map(|term| machine.terms.truncate(term, Type::I8))
        };
        (
            (effects.writes & RegSet::LOW_HALVES).into_iter().map(|reg| low(machine, reg)).collect::<Vec<_>>(),
            machine.trace,
            machine.regs,
        )
    };
    let (results, trace, after) = run(before);
    // These keep their destination's old value for some inputs or lanes, but compilers use them only where that value
    // does not matter.
    let ignores_destination = [&b"bsf"[..], b"bsr", b"shuf", b"unpck", b"punpck", b"movlhps", b"movhlps"]
        .iter()
        .any(|start| name.starts_with(start));
    let sets_high_byte = (name.starts_with(b"set") || name.starts_with(b"mov"))
        && matches!(inst.syntax.operands(), [.., Operand::Register(Register { shape: HighByte, .. })])
        && inst.memory().is_none();
    // A partial write also counts as a read. Such a read is no plain use if the results' low bytes and the memory
    // accesses stay the same when the register starts with another value.
    for reg in plain & effects.writes {
        let mut other = before;
        other[reg.index()] = None;
        if ignores_destination
            || sets_high_byte
            || matches!(run(other), (other, other_trace, _) if other == results && other_trace == trace)
        {
            plain = plain - RegSet::of(reg);
        }
    }
    let is_copy = effects.is_pure()
        && inst.flow == Flow::Next
        && effects
            .writes
            .into_iter()
            .all(|to| effects.reads.into_iter().any(|from| after[to.index()] == before[from.index()]));
    if is_copy { Use { plain: RegSet::EMPTY, copied: plain } } else { Use { plain, copied: RegSet::EMPTY } }
}

/// The registers whose entry values are copied to the frame or to another register. A push does not count, since it may
/// only align the stack.
fn entry_copies(stencil: &Stencil) -> RegSet {
    let mut machine = Symbolic::new(&stencil.linkage, false);
    let mut before = |live, inst: &Inst| {
        let is_saved = saves_in_frame(inst) && !inst.is_push();
        (live - inst.effects().writes) | if is_saved { inst.named.reads } else { usage(inst, &mut machine).copied }
    };
    let through = |id, live| stencil.blocks[id].all_insts().rev().fold(live, &mut before);
    FlowGraph::of(stencil).liveness(|_| RegSet::EMPTY, through)[Stencil::ENTRY]
}

/// The [padding register](Live::padding), or the empty set if the stencil copies that register's entry value somewhere.
/// A copied value matters, even if the contract fails to list the register.
pub fn padding(stencil: &Stencil) -> RegSet {
    let padding = stencil.live.padding;
    let entry = stencil.blocks[Stencil::ENTRY].all_insts().filter(|inst| !inst.is_push());
    let first_use = entry.map(Inst::effects).find(|effects| (effects.reads | effects.writes).intersects(padding));
    let is_overwritten = first_use.is_some_and(|effects| !effects.reads.intersects(padding));
    let is_read = || stencil.insts().any(|inst| !inst.is_push() && inst.named.reads.intersects(padding));
    if is_overwritten || !is_read() { padding } else { padding - entry_copies(stencil) }
}

/// Refuses a stencil that makes a plain use of the entry value of a register outside `listed`.
pub fn check(stencil: &Stencil, listed: RegSet) -> Result<(), ProblemAt> {
    let Some((reg, place)) = entry_use(stencil, listed, stencil.live.listed) else { return Ok(()) };
    Err(ProblemAt(Problem::OutsideContract(reg.name(stencil.target().arch)), place))
}

/// Finds a register outside `given` whose entry value has a plain use, and returns it with a statement to report. The
/// registers `passed_on` count as used at the continuation and the side exits.
pub fn entry_use(stencil: &Stencil, given: RegSet, passed_on: RegSet) -> Option<(Reg, StatementId)> {
    let (flow, target) = (FlowGraph::of(stencil), stencil.target());
    let outside = RegSet::all(target.arch) - RegSet::FLAGS - given - reserved(target);
    let leaving = |id| {
        if stencil.blocks[id]
            .end
            .destinations()
            .any(|destination| matches!(destination, Destination::Continue | Destination::Exit(_)))
        {
            passed_on
        } else {
            RegSet::EMPTY
        }
    };
    // With several indirect jumps, it is unknown which jump reaches which label. Those edges are then ignored, to avoid
    // false reports.
    let are_targets_unknown =
        stencil.blocks.iter().filter(|block| matches!(block.end, Terminator::Indirect(_))).count() > 1;
    let solve = |before: &mut dyn FnMut(&Inst, RegSet) -> RegSet| {
        flow.liveness(leaving, |id, live| {
            let live = if are_targets_unknown && Some(id) == stencil.dispatch { RegSet::EMPTY } else { live };
            stencil.blocks[id].all_insts().rev().fold(live, |live, inst| before(inst, live))
        })[Stencil::ENTRY]
            & outside
    };
    // Ordinary liveness is cheaper, and usually shows that there is nothing to report.
    if solve(&mut |inst, live| (live - inst.effects().writes) | inst.named.reads).is_empty() {
        return None;
    }
    let mut machine = Symbolic::new(&stencil.linkage, false);
    let used = solve(&mut |inst, live| {
        let Use { plain, copied } = usage(inst, &mut machine);
        (live - inst.effects().writes) | plain | if inst.named.writes.intersects(live) { copied } else { RegSet::EMPTY }
    });
    let reg = used.into_iter().next()?;
    let mut insts = flow.postorder.iter().rev().flat_map(|&id| stencil.blocks[id].all_insts());
    let first =
        insts.find(|inst| matches!(usage(inst, &mut machine), Use { plain, copied } if (plain | copied).contains(reg)));
    Some((reg, first.map_or(stencil.origin, |inst| inst.origin)))
}
