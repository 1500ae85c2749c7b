//! The passes that rewrite an instruction by what its operands are known to hold.
//!
//! One walk runs the function on terms. A block starts with what all its predecessors agree on, and a loop with what
//! nothing writes. A rule proposes instructions, and one is taken only if running it gives the same terms in all that is
//! live, so a rule needs no argument of its own for why it keeps the meaning.

use crate::asm::{Expr, Instruction, Memory, Register, Shift};
use crate::isa::{Flow, Inst, Reg, RegSet};
use crate::passes::liveness::{Liveness, with_needed_flags};
use crate::stencil::{BlockId, Registers, Stencil, Symbolic, Terminator, live_before};
use crate::support::arena::Arena;
use crate::value::opcode::Type;
use crate::value::term::Term;

/// What an instruction leaves behind.
struct Outcome {
    regs: Registers,
    trace: Term,
    /// Where it loads or stores first.
    address: Option<Term>,
}

/// An instruction, and the machine as it is just before it.
pub struct Site<'w> {
    pub machine: &'w mut Symbolic,
    pub inst: &'w Inst,
    pub live: RegSet,
    /// The branch that ends the block, if it alone reads the flags that this instruction sets.
    pub branch: Option<&'w Inst>,
    outcome: Outcome,
    /// When each general register got its value.
    ages: &'w Ages,
    /// The registers that hold what this block has computed and not read since.
    made: RegSet,
    /// The registers whose values are not read after this block.
    local: RegSet,
}

type Ages = [u32; 32];

pub enum Rewrite {
    Remove,
    Replace(Box<Inst>),
    /// A comparison, and its block's branch.
    ReplaceWithBranch(Box<[Inst; 2]>),
}

pub trait Rule {
    fn inst(&mut self, site: &mut Site) -> Option<Rewrite>;

    /// Whether a branch on this condition is taken, if that is known.
    fn branch(&mut self, _machine: &mut Symbolic, _condition: Term) -> Option<bool> {
        None
    }
}

impl Symbolic {
    /// Runs instructions, and puts the machine back as it was. Also returns the last one's condition.
    fn attempt(&mut self, insts: &[&Inst]) -> (Outcome, Option<Term>) {
        let (regs, trace) = (self.regs, self.trace);
        self.address = None;
        let condition = insts.iter().fold(None, |_, inst| self.step(inst));
        (
            Outcome {
                regs: std::mem::replace(&mut self.regs, regs),
                trace: std::mem::replace(&mut self.trace, trace),
                address: self.address,
            },
            condition,
        )
    }
}

impl Site<'_> {
    fn agrees(&self, outcome: &Outcome, regs: RegSet) -> bool {
        outcome.trace == self.outcome.trace
            && (regs & self.live).into_iter().all(|reg| outcome.regs[reg.index()] == self.outcome.regs[reg.index()])
    }

    /// Whether what the instruction writes is live, and has that value already.
    pub fn is_needless(&self) -> bool {
        let effects = self.inst.effects();
        let untouched = Outcome { regs: self.machine.regs, trace: self.machine.trace, address: None };
        effects.is_pure() && effects.writes.intersects(self.live) && self.agrees(&untouched, effects.writes)
    }

    fn decode(&self, syntax: &Instruction) -> Option<Inst> {
        let mut inst = self.inst.replaced(syntax);
        if inst.named.loads || inst.named.stores {
            // It touches the same memory, of which more may be known than its syntax says.
            let old = self.inst.named;
            inst.named.reads |= old.reads & (RegSet::SLOTS | RegSet::of(Reg::stack_pointer(inst.arch)));
            inst.named.writes |= old.writes & RegSet::SLOTS;
            (inst.named.loads, inst.named.stores) = (old.loads, old.stores);
        }
        (!inst.is_opaque && inst.flow == Flow::Next).then_some(inst)
    }

    /// The rewrite to `syntax`, if that does the same here.
    pub fn replace(&mut self, syntax: &Instruction) -> Option<Rewrite> {
        let inst = self.decode(syntax)?;
        let (outcome, _) = self.machine.attempt(&[&inst]);
        self.agrees(&outcome, inst.named.writes | self.inst.named.writes).then(|| Rewrite::Replace(Box::new(inst)))
    }

    /// The rewrite to a comparison with its operands swapped, and to the branch that goes with that.
    pub fn replace_mirrored(&mut self, syntax: &Instruction) -> Option<Rewrite> {
        let (branch, inst) = (self.branch?, self.decode(syntax)?);
        let mirrored = branch.mirrored()?;
        let (outcome, condition) = self.machine.attempt(&[&inst, &mirrored]);
        let is_same = condition == self.machine.attempt(&[self.inst, branch]).1
            && self.agrees(&outcome, inst.named.writes - RegSet::FLAGS);
        is_same.then(|| Rewrite::ReplaceWithBranch(Box::new([inst, mirrored])))
    }

    /// Where the instruction loads or stores.
    pub fn address(&self) -> Option<Term> {
        self.outcome.address
    }

    /// The one general register that the instruction computes, with its new value, if it does nothing else that is live.
    pub fn result(&self) -> Option<(u8, Term)> {
        let effects = self.inst.effects();
        let mut written = (effects.writes & self.live).into_iter();
        let reg = written
            .next()
            .filter(|&reg| effects.is_pure() && RegSet::GENERAL.contains(reg) && written.next().is_none())?;
        (!effects.writes.contains(Reg::stack_pointer(self.inst.arch)))
            .then_some((reg.index() as u8, self.outcome.regs[reg.index()]?))
    }

    /// Whether the instruction is the first to read what this block has computed in a register.
    pub fn is_made_here(&self, reg: Reg) -> bool {
        self.made.contains(reg)
    }

    /// Whether what a register holds is not read after this block.
    pub fn is_local(&self, reg: Reg) -> bool {
        self.local.contains(reg)
    }

    /// A base, and an index if one is needed, that add up to `sum`. Neither is one of `avoided`.
    pub fn address_of(&mut self, sum: Term, pointer: Type, avoided: RegSet) -> Option<Memory> {
        let mut holders = self.holders();
        holders.retain(|holder| !avoided.contains(Reg::general(holder.0)));
        let stack = Reg::stack_pointer(self.inst.arch).index() as u8;
        let holder = |term| {
            holders.iter().find(|holder| holder.1 == term).map(|holder| Register::general(holder.0, pointer.bytes()))
        };
        let terms = &mut self.machine.terms;
        let loose = if pointer == Type::I64 { sum } else { terms.loosen(sum, pointer) };
        let parts = terms.parts(loose);
        let indexed = parts.scaled_terms().iter().filter(|part| part.1.is_power_of_two() && part.1 <= 8).find_map(
            |&(part, factor)| {
                let index = holder(part).filter(|index| index.number != stack)?;
                let base = terms.add_scaled(sum, part, factor.wrapping_neg());
                Some(Memory {
                    index: Some((index, Shift::Left(factor.trailing_zeros() as u8))),
                    ..Memory::new(Some(holder(terms.truncate(base, pointer))?), Expr::default())
                })
            },
        );
        holder(sum).map(|base| Memory::new(Some(base), Expr::default())).or(indexed)
    }

    /// The general registers with their values, from the one that has held its value longest.
    pub fn holders(&self) -> Vec<(u8, Term)> {
        let regs = RegSet::all(self.inst.arch) & RegSet::GENERAL;
        let mut held: Vec<_> =
            regs.into_iter().filter_map(|reg| Some((reg.index() as u8, self.machine.regs[reg.index()]?))).collect();
        held.sort_by_key(|&(number, _)| self.ages[usize::from(number)]);
        held
    }
}

pub fn walk(stencil: &mut Stencil, rule: &mut dyn Rule) {
    let arch = stencil.target().arch;
    let liveness = Liveness::of(stencil);
    let mut machine = Symbolic::entering(stencil);
    let name_all = |machine: &mut Symbolic| {
        (RegSet::all(arch) & RegSet::GENERAL).into_iter().for_each(|reg| _ = machine.read(reg))
    };
    name_all(&mut machine);
    let written = stencil
        .blocks
        .iter()
        .flat_map(|block| block.all_insts())
        .fold(RegSet::EMPTY, |written, inst| written | inst.effects().writes);
    // In a private frame, the stack pointer is the same on all ways to a block.
    let unstable = written - stencil.slots.iter().map(|_| Reg::stack_pointer(arch)).collect();
    let at_entry = Box::new((machine.regs, Ages::default()));
    let mut at_end = Arena::<BlockId, Option<Box<(Registers, Ages)>>>::filled(None, stencil.blocks.len());
    let (mut clock, mut lives) = (0, Vec::new());
    for &id in liveness.flow.postorder.iter().rev() {
        let predecessors = liveness.flow.predecessors.successors(id);
        let mut arriving = predecessors
            .iter()
            .filter_map(|&from| at_end[from].as_ref())
            .chain((id == Stencil::ENTRY).then_some(&at_entry));
        let is_entered_aside = Some(id) == stencil.dispatch && stencil.has_side_entries;
        let mut ages;
        (machine.regs, ages) = arriving
            .next()
            .filter(|_| !is_entered_aside)
            .map_or(([None; Reg::COUNT_WITH_SLOTS], Ages::default()), |first| **first);
        for other in arriving {
            machine
                .regs
                .iter_mut()
                .zip(other.0)
                .for_each(|(held, other)| *held = held.filter(|&held| Some(held) == other));
        }
        if predecessors.iter().any(|&from| at_end[from].is_none()) {
            unstable.into_iter().for_each(|reg| machine.regs[reg.index()] = None);
        }
        name_all(&mut machine);
        let flags_outlive = liveness.after_end(stencil, id).intersects(RegSet::FLAGS);
        let mut live = liveness.at_end(stencil, id);
        let block = &mut stencil.blocks[id];
        let mut local = RegSet::GENERAL - live;
        lives.extend(block.insts.iter().rev().map(|inst| {
            let (before, after) = (live_before(with_needed_flags(inst, live), live), local);
            local |= inst.effects().writes - inst.effects().reads;
            // The stack pointer bounds the frame, so it matters even where it is set again before it is read.
            (std::mem::replace(&mut live, before) | RegSet::of(Reg::stack_pointer(inst.arch)), after)
        }));
        let last_with_flags = block
            .insts
            .iter()
            .rposition(|inst| (inst.effects().reads | inst.effects().writes).intersects(RegSet::FLAGS));
        let (mut index, mut made, end) = (0, RegSet::EMPTY, &mut block.end);
        block.insts.retain_mut(|inst| {
            let ((live, local), is_last_with_flags) = (lives.pop().unwrap_or_default(), Some(index) == last_with_flags);
            index += 1;
            machine.trace = machine.terms.variable(u64::MAX);
            if inst.flow == Flow::Next && !inst.is_opaque {
                (inst.named.reads | (inst.named.writes - RegSet::FLAGS))
                    .into_iter()
                    .for_each(|reg| _ = machine.read(reg));
                let branch = match &*end {
                    Terminator::Branch { inst, .. } if is_last_with_flags && !flags_outlive => Some(inst),
                    _ => None,
                };
                let (outcome, _) = machine.attempt(&[inst]);
                let regs = outcome.regs;
                match rule.inst(&mut Site {
                    machine: &mut machine,
                    inst,
                    live,
                    branch,
                    outcome,
                    ages: &ages,
                    made,
                    local,
                }) {
                    Some(Rewrite::Remove) => return false,
                    Some(Rewrite::Replace(new)) => {
                        *inst = *new;
                        machine.step(inst);
                    }
                    Some(Rewrite::ReplaceWithBranch(new)) => {
                        if let Terminator::Branch { inst: branch, .. } = end {
                            [*inst, *branch] = *new;
                        }
                        machine.step(inst);
                    }
                    None => machine.regs = regs,
                }
            } else {
                machine.step(inst);
                name_all(&mut machine);
            }
            // What something else reads too stays in any case.
            let effects = inst.effects();
            made = (made - effects.reads - effects.writes)
                | if effects.is_pure() { effects.writes } else { RegSet::EMPTY };
            clock += 1;
            (inst.effects().writes & RegSet::GENERAL).into_iter().for_each(|reg| ages[reg.index()] = clock);
            true
        });
        let condition = block.end.inst().and_then(|inst| machine.step(inst));
        if let (Terminator::Branch { inst, taken, other }, Some(condition)) = (&block.end, condition)
            && inst.named.writes.is_empty()
            && let Some(is_taken) = rule.branch(&mut machine, condition)
        {
            block.end = Terminator::Jump(if is_taken { *taken } else { *other }, None);
        }
        at_end[id] = Some(Box::new((machine.regs, ages)));
    }
    // It has the formulas that the rule has added.
    stencil.linkage = machine.linkage;
}
