//! The driver of the passes that rewrite an instruction according to the values that its operands are known to hold.
//!
//! [`walk`] executes the stencil symbolically, once, in reverse postorder. A block starts with the terms on which all
//! its predecessors agree. A loop header keeps only the registers that the stencil never writes. A rule proposes
//! instructions, and one is accepted only if it makes the same memory accesses and leaves the same terms in all that is
//! live, so a rule needs no argument of its own for why it keeps the meaning.

use crate::asm::{Expr, Instruction, Memory, Register, Shift};
use crate::isa::{Flow, Inst, Reg, RegSet};
use crate::passes::liveness::{Liveness, with_needed_flags};
use crate::stencil::{BlockId, Registers, Stencil, Symbolic, Terminator, live_before};
use crate::support::arena::Arena;
use crate::value::opcode::Type;
use crate::value::term::Term;

/// The symbolic state after an instruction.
struct StateAfter {
    regs: Registers,
    /// A term for its accesses to memory, as in [`Symbolic::trace`].
    trace: Term,
    /// The address of its first load or store.
    address: Option<Term>,
}

/// An instruction that a rule may rewrite, with the symbolic state just before it.
pub struct Site<'w> {
    pub machine: &'w mut Symbolic,
    pub inst: &'w Inst,
    /// What is live after the instruction. The stack pointer is always included.
    pub live: RegSet,
    /// The branch that ends the block, if it alone reads the flags that this instruction sets.
    pub branch: Option<&'w Inst>,
    outcome: StateAfter,
    /// When each general register got its value.
    ages: &'w Ages,
    /// The registers that a pure instruction of this block has written, and that nothing has read since.
    unread_results: RegSet,
    /// The registers whose values are not read after this block.
    dying_in_block: RegSet,
}

/// For each general register, the time at which the walk last saw it written. A smaller time is an older value.
type Ages = [u32; 32];

/// The largest factor by which an address may scale its index register.
const MAX_SCALE: u64 = 8;

pub enum InstRewrite {
    Remove,
    Replace(Box<Inst>),
    /// Replaces a comparison and the branch that ends its block.
    ReplaceWithBranch(Box<[Inst; 2]>),
}

pub trait RewriteRule {
    /// Returns the rewrite for the instruction at `site`, or `None` to keep the instruction.
    fn inst(&mut self, site: &mut Site) -> Option<InstRewrite>;

    /// Whether a branch on this condition is always or never taken. `None` keeps the branch.
    fn branch(&mut self, _machine: &mut Symbolic, _condition: Term) -> Option<bool> {
        None
    }
}

impl Symbolic {
    /// Runs `insts`, and then restores the registers and the trace. Returns the state after them, and the condition of
    /// the last one if it is a branch.
    fn attempt(&mut self, insts: &[&Inst]) -> (StateAfter, Option<Term>) {
        let (regs, trace) = (self.regs, self.trace);
        self.address = None;
        let condition = insts.iter().fold(None, |_, inst| self.step(inst));
        (
            StateAfter {
                regs: std::mem::replace(&mut self.regs, regs),
                trace: std::mem::replace(&mut self.trace, trace),
                address: self.address,
            },
            condition,
        )
    }
}

impl Site<'_> {
    /// Whether `outcome` has the same memory accesses as the original instruction, and the same terms in those of
    /// `regs` that are live.
    fn agrees(&self, outcome: &StateAfter, regs: RegSet) -> bool {
        outcome.trace == self.outcome.trace
            && (regs & self.live).into_iter().all(|reg| outcome.regs[reg.index()] == self.outcome.regs[reg.index()])
    }

    /// Whether the instruction is pure, and each live register that it writes has that value already. False if it
    /// writes nothing live: removing such an instruction is left to `dead`.
    pub fn is_redundant(&self) -> bool {
        let effects = self.inst.effects();
        let untouched = StateAfter { regs: self.machine.regs, trace: self.machine.trace, address: None };
        effects.is_pure() && effects.writes.intersects(self.live) && self.agrees(&untouched, effects.writes)
    }

    /// Decodes a proposed replacement. `None` if it is opaque, or jumps or calls.
    fn decode(&self, syntax: &Instruction) -> Option<Inst> {
        let mut inst = self.inst.replaced(syntax);
        if inst.named.loads || inst.named.stores {
            // A valid replacement accesses the same memory, so it inherits what `annotate` found out about that memory.
            let old = self.inst.named;
            inst.named.reads |= old.reads & (RegSet::SLOTS | RegSet::of(Reg::stack_pointer(inst.arch)));
            inst.named.writes |= old.writes & RegSet::SLOTS;
            (inst.named.loads, inst.named.stores) = (old.loads, old.stores);
        }
        (!inst.is_opaque && inst.flow == Flow::Next).then_some(inst)
    }

    /// The rewrite to `syntax`, or `None` if that instruction is not equivalent to the original in this state.
    pub fn replace(&mut self, syntax: &Instruction) -> Option<InstRewrite> {
        let inst = self.decode(syntax)?;
        let (outcome, _) = self.machine.attempt(&[&inst]);
        self.agrees(&outcome, inst.named.writes | self.inst.named.writes).then(|| InstRewrite::Replace(Box::new(inst)))
    }

    /// Like [`Site::replace`], for a comparison with its operands swapped. The block's branch is mirrored to match, and
    /// must end up with the same condition.
    pub fn replace_mirrored(&mut self, syntax: &Instruction) -> Option<InstRewrite> {
        let (branch, inst) = (self.branch?, self.decode(syntax)?);
        let mirrored = branch.mirrored()?;
        let (outcome, condition) = self.machine.attempt(&[&inst, &mirrored]);
        let is_same = condition == self.machine.attempt(&[self.inst, branch]).1
            && self.agrees(&outcome, inst.named.writes - RegSet::FLAGS);
        is_same.then(|| InstRewrite::ReplaceWithBranch(Box::new([inst, mirrored])))
    }

    /// The address of the instruction's first load or store, if it has one.
    pub fn address(&self) -> Option<Term> {
        self.outcome.address
    }

    /// The number and the new value of the general register that the instruction computes. `None` unless the
    /// instruction is pure, leaves the stack pointer alone, and has no other live result.
    pub fn result(&self) -> Option<(u8, Term)> {
        let effects = self.inst.effects();
        let mut written = (effects.writes & self.live).into_iter();
        let reg = written
            .next()
            .filter(|&reg| effects.is_pure() && RegSet::GENERAL.contains(reg) && written.next().is_none())?;
        (!effects.writes.contains(Reg::stack_pointer(self.inst.arch)))
            .then_some((reg.index() as u8, self.outcome.regs[reg.index()]?))
    }

    /// Whether `reg` holds the result of a pure instruction of this block, which no earlier instruction has read.
    pub fn is_unread_result(&self, reg: Reg) -> bool {
        self.unread_results.contains(reg)
    }

    /// Whether the value that `reg` holds after the instruction is not read after this block.
    pub fn dies_in_block(&self, reg: Reg) -> bool {
        self.dying_in_block.contains(reg)
    }

    /// A memory operand whose base, and scaled index if one is needed, add up to `sum`. It uses no register of
    /// `avoided`. `None` if no registers hold the right values.
    pub fn address_of(&mut self, sum: Term, pointer: Type, avoided: RegSet) -> Option<Memory> {
        let mut holders = self.holders();
        holders.retain(|holder| !avoided.contains(Reg::general(holder.0)));
        let stack = Reg::stack_pointer(self.inst.arch).index() as u8;
        let holder = |term| {
            holders.iter().find(|holder| holder.1 == term).map(|holder| Register::general(holder.0, pointer.bytes()))
        };
        let terms = &mut self.machine.terms;
        let loose = if pointer == Type::I64 { sum } else { terms.strip_high_bit_ops(sum, pointer) };
        let parts = terms.parts(loose);
        let indexed =
            parts.scaled_terms().iter().filter(|part| part.1.is_power_of_two() && part.1 <= MAX_SCALE).find_map(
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

    /// The numbers of the general registers with their values, starting with the register that has held its value
    /// longest.
    pub fn holders(&self) -> Vec<(u8, Term)> {
        let regs = RegSet::all(self.inst.arch) & RegSet::GENERAL;
        let mut held: Vec<_> =
            regs.into_iter().filter_map(|reg| Some((reg.index() as u8, self.machine.regs[reg.index()]?))).collect();
        held.sort_by_key(|&(number, _)| self.ages[usize::from(number)]);
        held
    }
}

/// Offers each reachable instruction and branch to `rule`, and applies the rewrites that it returns.
pub fn walk(stencil: &mut Stencil, rule: &mut dyn RewriteRule) {
    let arch = stencil.target().arch;
    let liveness = Liveness::of(stencil);
    let mut machine = Symbolic::entering(stencil);
    // Reading a register whose value is unknown gives it a fresh variable, so that its copies can be recognized.
    let read_all = |machine: &mut Symbolic| {
        (RegSet::all(arch) & RegSet::GENERAL).into_iter().for_each(|reg| _ = machine.read(reg))
    };
    read_all(&mut machine);
    let written = stencil
        .blocks
        .iter()
        .flat_map(|block| block.all_insts())
        .fold(RegSet::EMPTY, |written, inst| written | inst.effects().writes);
    // The registers that a loop may change. With a private frame, the stack pointer is the same on all paths to a
    // block.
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
        let is_entered_from_outside = Some(id) == stencil.dispatch && stencil.has_side_entries;
        let mut ages;
        (machine.regs, ages) = match arriving.next() {
            Some(first) if !is_entered_from_outside => **first,
            _ => ([None; Reg::COUNT_WITH_SLOTS], Ages::default()),
        };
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
        read_all(&mut machine);
        let flags_outlive = liveness.after_end(stencil, id).intersects(RegSet::FLAGS);
        let mut live = liveness.at_end(stencil, id);
        let block = &mut stencil.blocks[id];
        let mut dying_in_block = RegSet::GENERAL - live;
        lives.extend(block.insts.iter().rev().map(|inst| {
            let (before, after) = (live_before(with_needed_flags(inst, live), live), dying_in_block);
            dying_in_block |= inst.effects().writes - inst.effects().reads;
            // The stack pointer bounds the frame, so it matters even where it is set again before it is read.
            (std::mem::replace(&mut live, before) | RegSet::of(Reg::stack_pointer(inst.arch)), after)
        }));
        let last_with_flags = block
            .insts
            .iter()
            .rposition(|inst| (inst.effects().reads | inst.effects().writes).intersects(RegSet::FLAGS));
        let (mut index, mut unread_results, end) = (0, RegSet::EMPTY, &mut block.end);
        block.insts.retain_mut(|inst| {
            let ((live, dying_in_block), is_last_with_flags) =
                (lives.pop().unwrap_or_default(), Some(index) == last_with_flags);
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
                    unread_results,
                    dying_in_block,
                }) {
                    Some(InstRewrite::Remove) => return false,
                    Some(InstRewrite::Replace(new)) => {
                        *inst = *new;
                        machine.step(inst);
                    }
                    Some(InstRewrite::ReplaceWithBranch(new)) => {
                        if let Terminator::Branch { inst: branch, .. } = end {
                            [*inst, *branch] = *new;
                        }
                        machine.step(inst);
                    }
                    None => machine.regs = regs,
                }
            } else {
                machine.step(inst);
                read_all(&mut machine);
            }
            // A result that has been read is no longer a candidate for merging: its instruction must stay for that
            // reader.
            let effects = inst.effects();
            unread_results = (unread_results - effects.reads - effects.writes)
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
    // The machine's linkage has the formulas that the rule has added.
    stencil.linkage = machine.linkage;
}
