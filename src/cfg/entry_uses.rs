//! Checks a contract against a stencil: it may plainly use, on entry, only the registers that the contract lists.
//!
//! A register is not plainly used by being a possible argument of a call, by being saved in the frame or in another
//! register, or by having a part of it overwritten.

use super::{Function, Goal, Program, Shape, Symbolic, Terminator};
use crate::asm::{Operand, Register, Shape::HighByte, StatementId};
use crate::contract::Live;
use crate::isa::{Flow, Inst, Reg, RegSet};
use crate::opcode::Type;
use crate::{Error, Problem};

/// What an instruction does with the registers that it reads.
struct Use {
    /// Those that it computes with.
    plain: RegSet,
    /// Those that it only copies.
    copied: RegSet,
}

fn saves_in_frame(inst: &Inst) -> bool {
    let frame = RegSet::of(Reg::stack_pointer(inst.arch)) | RegSet::of(Reg::frame_pointer(inst.arch));
    let is_in_frame =
        inst.memory().and_then(|memory| memory.base).is_some_and(|base| RegSet::covering(base).intersects(frame));
    is_in_frame && inst.named.stores && !inst.named.loads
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
        (machine.regs, machine.trace) = (regs, crate::term::Term::ZERO);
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
    // These leave their destination as it was for some inputs or lanes, where compilers do not care what it held.
    let ignores_destination = [&b"bsf"[..], b"bsr", b"shuf", b"unpck", b"punpck", b"movlhps", b"movhlps"]
        .iter()
        .any(|start| name.starts_with(start));
    let sets_high_byte = (name.starts_with(b"set") || name.starts_with(b"mov"))
        && matches!(inst.syntax.operands(), [.., Operand::Register(Register { shape: HighByte, .. })])
        && inst.memory().is_none();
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

/// The registers whose values on entry are moved elsewhere, other than by a push, which may only align the stack.
pub fn entry_copies(program: &Program, function: &Function) -> RegSet {
    let mut machine = Symbolic::new(program, false);
    let mut before = |live, inst: &Inst| {
        let is_saved = saves_in_frame(inst) && !inst.is_push();
        (live - inst.effects().writes) | if is_saved { inst.named.reads } else { usage(inst, &mut machine).copied }
    };
    let through = |id, live| function.blocks[id].all_insts().rev().fold(live, &mut before);
    Shape::of(function).liveness(|_| RegSet::EMPTY, through)[Function::ENTRY]
}

pub fn check_entry_uses(program: &Program, function: &Function, live: Live) -> Result<(), Error> {
    let passed_on = program.live_for(function.extent, live).listed;
    let Some((reg, place)) = entry_use(program, function, live.listed, passed_on) else { return Ok(()) };
    Err(program.source.error(Problem::OutsideContract(reg.name(program.target().arch)), place))
}

/// A register that is plainly used on entry without being `given`, and where. The next stencil uses those `passed_on`.
pub fn entry_use(
    program: &Program,
    function: &Function,
    given: RegSet,
    passed_on: RegSet,
) -> Option<(Reg, StatementId)> {
    let (shape, target) = (Shape::of(function), program.target());
    let outside = RegSet::all(target.arch) - RegSet::FLAGS - given - crate::contract::reserved(target);
    let leaving = |id| {
        if function.blocks[id].end.goals().any(|goal| matches!(goal, Goal::Continue | Goal::Exit(_))) {
            passed_on
        } else {
            RegSet::EMPTY
        }
    };
    // Of several indirect jumps, it is not known which leads to which label.
    let is_guess = function.blocks.iter().filter(|block| matches!(block.end, Terminator::Indirect(_))).count() > 1;
    let solve = |before: &mut dyn FnMut(&Inst, RegSet) -> RegSet| {
        shape.liveness(leaving, |id, live| {
            let live = if is_guess && Some(id) == function.dispatch { RegSet::EMPTY } else { live };
            function.blocks[id].all_insts().rev().fold(live, |live, inst| before(inst, live))
        })[Function::ENTRY]
            & outside
    };
    if solve(&mut |inst, live| (live - inst.effects().writes) | inst.named.reads).is_empty() {
        return None;
    }
    let mut machine = Symbolic::new(program, false);
    let used = solve(&mut |inst, live| {
        let Use { plain, copied } = usage(inst, &mut machine);
        (live - inst.effects().writes) | plain | if inst.named.writes.intersects(live) { copied } else { RegSet::EMPTY }
    });
    let reg = used.into_iter().next()?;
    let mut insts = shape.postorder.iter().rev().flat_map(|&id| function.blocks[id].all_insts());
    let first =
        insts.find(|inst| matches!(usage(inst, &mut machine), Use { plain, copied } if (plain | copied).contains(reg)));
    Some((reg, first.map_or(program.extents[function.extent].statements[0], |inst| inst.origin)))
}
