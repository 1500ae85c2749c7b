//! Moves instructions off the hot path, down to the rare blocks that need their results. That includes the frame's
//! setup, which gives shrink-wrapping: on a path without calls, the setup meets its teardown and both are removed.
//!
//! ```text
//!     pushq %rax                        cmpq  (%r12), %r14
//!     cmpq  (%r12), %r14                jne   A
//!     jne   A                           jmp   _JIT_CONTINUE
//!     popq  %rax                =>  A:  pushq %rax
//!     jmp   _JIT_CONTINUE               callq slow
//! A:  callq slow
//! ```
//!
//! Only an instruction without side effects moves. A store to a slot of a private frame has none, since such slots count
//! as registers. The flags that it sets must be dead, where it was and where it ends up. Flags aside, it may pass another
//! that neither reads what it writes, nor writes what it reads or writes.
//!
//! It may enter a block if it arrives on every
//! incoming edge, or if the other predecessors end with the same copy or constant, so that running it again changes
//! nothing. On each path where its result is live, a copy of it *lands*: at the start of the first block that is rare or
//! that it cannot pass, or on an edge to a block that it cannot enter. So each reader sees the same value as before. The
//! move is made only if the copies together cost less than the original by [`MIN_SAVING`].

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::asm::Operand;
use crate::isa::{Effects, Inst, Reg, RegSet};
use crate::passes::liveness::{Liveness, before_end};
use crate::stencil::frame::stack_change;
use crate::stencil::{Block, BlockId, Destination, Stencil, Terminator, live_before, odds};
use crate::support::arena::Arena;

/// How many instructions and blocks one instruction may pass, which keeps the time linear.
const MAX_STEPS: usize = 96;
/// How many instructions may leave one block. Each move shifts the later instructions of that block and of the blocks
/// that it lands in, so the time would be quadratic without a limit.
const MAX_MOVED: usize = 256;
/// In how many places one instruction may land, which bounds the growth of the code.
const MAX_COPIES: usize = 6;
/// How many other predecessors of a join are searched for the same instruction, which keeps the time linear at a join
/// with many edges.
const MAX_REPEATING: usize = 6;
/// The share of an instruction's executions that a move must save. It is below a half, so that an instruction sinks
/// into one arm of an even branch, and well above the tenth by which the estimated odds differ from certainty.
const MIN_SAVING: f64 = 0.3;
/// What a copy costs, in instructions, if it needs a block of its own on a branch's edge: the copy, the branch that is
/// now taken to get there, and the jump back.
const EDGE_BLOCK_COST: f64 = 3.0;
/// An instruction stops in the first block whose frequency is below this share of its original block's. That includes a
/// slow path, which runs one time in ten. Going further would save little, and might need more copies.
const RARE_ENOUGH: f64 = 2.0 * odds::SLOW_CHANCE;

/// Where an instruction ends up on one path.
#[derive(Clone, Copy)]
enum Landing {
    /// At the start of a block.
    Start(BlockId),
    /// On the edge to a block's first (0) or second (1) destination.
    Edge(BlockId, usize),
    /// Nowhere: the frame's setup cancels the teardown at this index of the block, and both are removed.
    Teardown(BlockId, usize),
}

struct Sinker<'s> {
    stencil: &'s mut Stencil,
    liveness: Liveness,
    predecessors: Arena<BlockId, Vec<BlockId>>,
    /// Each block's place in reverse postorder.
    ranks: Arena<BlockId, usize>,
    stack: Reg,
}

pub fn run(stencil: &mut Stencil) {
    let has_slots = stencil.slots.as_ref().is_some_and(|slots| !slots.is_empty());
    let has_branch = stencil.blocks.iter().any(|block| matches!(block.end, Terminator::Branch { .. }));
    if stencil.keeps_order || !(has_slots || has_branch) {
        return;
    }
    odds::weigh(stencil);
    let liveness = Liveness::of(stencil);
    let order = liveness.flow.postorder.clone();
    let predecessors = stencil.blocks.ids().map(|id| liveness.flow.predecessors.successors(id).to_vec()).collect();
    let mut ranks = Arena::filled(0, stencil.blocks.len());
    order.iter().rev().enumerate().for_each(|(rank, &id)| ranks[id] = rank);
    let stack = Reg::stack_pointer(stencil.target().arch);
    let mut sinker = Sinker { stencil, liveness, predecessors, ranks, stack };
    order.into_iter().for_each(|id| sinker.block(id));
}

impl Sinker<'_> {
    fn live_on(&self, block: BlockId, destination: Destination) -> RegSet {
        self.liveness.on_edge(self.stencil, block, destination)
    }

    /// Whether an instruction with the effects `moved`, whose flags are dead, cannot pass one with the effects `other`.
    fn conflicts(&self, moved: Effects, other: Effects) -> bool {
        let writes = moved.writes - RegSet::FLAGS;
        other.reads.intersects(writes) || other.writes.intersects(moved.reads | writes)
    }

    /// Sinks the instructions of one block, from the last to the first.
    fn block(&mut self, id: BlockId) {
        let block = &self.stencil.blocks[id];
        if block.must_fall_through || block.insts.is_empty() || block.end.destinations().next().is_none() {
            return;
        }
        let mut live = before_end(
            block,
            block.end.destinations().fold(RegSet::EMPTY, |live, destination| live | self.live_on(id, destination)),
        );
        // The combined effects of the instructions after `index`, and of the terminator.
        let mut later = block.end.inst().map_or(Effects::default(), Inst::effects);
        let (mut index, mut moved) = (block.insts.len(), 0);
        while index > 0 && moved < MAX_MOVED {
            index -= 1;
            let inst = self.stencil.blocks[id].insts[index];
            let effects = inst.effects();
            let is_setup = effects.writes.contains(self.stack);
            if effects.is_pure() && !effects.writes.is_empty() && !(effects.writes & RegSet::FLAGS).intersects(live) {
                // If the frame is not private, any memory access may touch it, so its setup must not move past any.
                let is_movable = |&change: &i64| change < 0 && self.stencil.slots.is_some();
                let stack_delta =
                    if is_setup { stack_change(self.stencil.target(), &inst).filter(is_movable) } else { Some(0) };
                if let Some(stack_delta) = stack_delta
                    && (is_setup || !self.conflicts(effects, later))
                    && let Some((landings, entered)) = self.plan(id, index, &inst, stack_delta, later)
                {
                    moved += 1;
                    self.stencil.blocks[id].insts.remove(index);
                    self.apply(id, &inst, &landings, &entered);
                    // The instruction now runs later, so its operands are live from here on, and its results are not yet.
                    live = (live - effects.writes) | effects.reads | RegSet::of(self.stack);
                    if let [Landing::Teardown(block, _)] = landings[..]
                        && block == id
                    {
                        // The teardown is gone from this block, so recompute `later` without it. If that would take too
                        // long, the old value is a safe superset.
                        let rest = self.stencil.blocks[id].all_insts().skip(index).take(MAX_STEPS + 1);
                        later = if self.stencil.blocks[id].insts.len() - index > MAX_STEPS {
                            later
                        } else {
                            rest.fold(Effects::default(), |all, inst| all | inst.effects())
                        };
                    }
                    continue;
                }
            }
            (live, later) = (live_before(effects, live), later | effects);
        }
    }

    /// The index of the first instruction of block `id`, from `start` on, that `inst` cannot pass, or at which `steps`
    /// runs out. The terminator has the index after the last instruction. `None` if `inst` can pass the whole block.
    fn obstacle(&self, id: BlockId, start: usize, inst: &Inst, steps: &mut usize) -> Option<usize> {
        let block = &self.stencil.blocks[id];
        let mut others = block.insts[start..].iter().chain(block.end.inst());
        let found = others.position(|other| {
            *steps += 1;
            *steps > MAX_STEPS || self.conflicts(inst.effects(), other.effects())
        });
        found
            .map(|index| start + index)
            .or((block.must_fall_through || block.end.destinations().next().is_none()).then_some(block.insts.len()))
    }

    /// Whether the instruction at `index` does nothing but undo `setup`, which adds `stack_delta` to the stack pointer.
    /// Any other register that it writes must be dead, or be the one that `setup` saved.
    fn is_teardown(&self, id: BlockId, index: usize, setup: &Inst, stack_delta: i64) -> bool {
        let block = &self.stencil.blocks[id];
        let Some(inst) = block
            .insts
            .get(index)
            .filter(|inst| stack_delta != 0 && inst.effects().is_pure() && block.insts.len() - index < MAX_STEPS)
        else {
            return false;
        };
        let at_end = if block.end.destinations().next().is_some() {
            block.end.destinations().fold(RegSet::EMPTY, |live, destination| live | self.live_on(id, destination))
        } else {
            self.liveness.after_end(self.stencil, id)
        };
        let live = block.insts[index + 1..]
            .iter()
            .rev()
            .fold(before_end(block, at_end), |live, inst| live_before(inst.effects(), live));
        let registers = |inst: &Inst| {
            inst.syntax
                .operands()
                .iter()
                .filter(|operand| matches!(operand, Operand::Register(_)))
                .copied()
                .collect::<Vec<_>>()
        };
        let (saved, written) = (setup.named.reads - RegSet::of(self.stack), inst.named.writes - RegSet::of(self.stack));
        let restores = saved == written
            && setup.named.writes & RegSet::SLOTS == inst.named.reads & RegSet::SLOTS
            && registers(setup) == registers(inst);
        (restores || !written.intersects(live)) && stack_change(self.stencil.target(), inst) == Some(-stack_delta)
    }

    /// Whether block `id` has run `inst` and changed neither its operands nor its results since, so that running `inst`
    /// again at the block's end changes nothing.
    fn ends_with(&self, id: BlockId, inst: &Inst) -> bool {
        let (block, effects) = (&self.stencil.blocks[id], inst.effects());
        let touches = |other: &&Inst| other.effects().writes.intersects(effects.reads | effects.writes);
        !effects.writes.intersects(effects.reads)
            && block.end.inst().is_none()
            && block.insts.iter().rev().take(MAX_STEPS).find(touches).is_some_and(|last| last.syntax == inst.syntax)
    }

    /// Plans the move of `inst`, which is at `index` in block `id`. Returns where it would land and the blocks that it
    /// would enter, or `None` if the move is impossible or saves too little.
    ///
    /// `stack_delta` is what `inst` adds to the stack pointer, and `later` has the combined effects of the rest of the
    /// block.
    fn plan(
        &self,
        id: BlockId,
        index: usize,
        inst: &Inst,
        stack_delta: i64,
        later: Effects,
    ) -> Option<(Vec<Landing>, Vec<BlockId>)> {
        let (blocks, effects) = (&self.stencil.blocks, inst.effects());
        let mut steps = 0;
        if self.conflicts(effects, later) {
            let found = self.obstacle(id, index + 1, inst, &mut steps)?;
            return self
                .is_teardown(id, found, inst, stack_delta)
                .then(|| (vec![Landing::Teardown(id, found)], Vec::new()));
        }
        let (results, flags) = (effects.writes - RegSet::FLAGS, effects.writes & RegSet::FLAGS);
        let is_live = |live: RegSet| stack_delta != 0 || live.intersects(results);
        let (mut landings, mut entered, mut cost) = (Vec::new(), Vec::new(), 0.0);
        // At a join the proof remembers which values are equal, but not how one is computed from another. So it can see
        // that repeating an instruction changes nothing only for a copy, a reload or a constant.
        let is_copy = inst.as_move().is_some_and(|(to, _)| to.bytes == inst.arch.pointer_size());
        let may_repeat =
            stack_delta == 0 && (is_copy || (effects.reads - RegSet::SLOTS - RegSet::of(self.stack)).is_empty());
        // The edges that the instruction has reached, ordered by their destinations' ranks, so that all edges into one
        // block are popped together.
        let mut edges = BinaryHeap::new();
        let leave = |edges: &mut BinaryHeap<_>, from: BlockId| {
            let live = blocks[from]
                .end
                .destinations()
                .enumerate()
                .filter(|&(_, destination)| is_live(self.live_on(from, destination)));
            edges.extend(live.map(|(side, destination)| {
                Reverse((destination.block().map(|next| (self.ranks[next], next)), from, side))
            }));
        };
        leave(&mut edges, id);
        while let Some(Reverse(first)) = edges.pop() {
            let mut incoming = vec![first];
            while first.0.is_some() && edges.peek().is_some_and(|next| next.0.0 == first.0) {
                incoming.extend(edges.pop().map(|next| next.0));
            }
            let destination = blocks[first.1].end.destinations().nth(first.2)?;
            if self.live_on(first.1, destination).intersects(flags) {
                return None;
            }
            let can_enter = |&next: &BlockId| {
                let others = self.predecessors[next].iter().filter(|&&from| incoming.iter().all(|edge| edge.1 != from));
                let repeating = others.take(MAX_REPEATING).filter(|&&from| may_repeat && self.ends_with(from, inst));
                incoming.len() + repeating.count() == self.predecessors[next].len()
                    && next != id
                    && next != Stencil::ENTRY
            };
            let Some(next) = destination.block().filter(can_enter) else {
                for (_, from, side) in incoming {
                    let block = &blocks[from];
                    cost += block.frequency
                        * if block.end.inst().is_some() {
                            EDGE_BLOCK_COST * [block.chance, 1.0 - block.chance][side]
                        } else {
                            1.0
                        };
                    landings.push(Landing::Edge(from, side));
                }
                continue;
            };
            entered.push(next);
            steps += 1;
            let is_far_enough =
                stack_delta == 0 && blocks[next].frequency < RARE_ENOUGH * blocks[id].frequency || steps > MAX_STEPS;
            match if is_far_enough { Some(0) } else { self.obstacle(next, 0, inst, &mut steps) } {
                None => leave(&mut edges, next),
                Some(found) if self.is_teardown(next, found, inst, stack_delta) => {
                    cost -= blocks[next].frequency;
                    landings.push(Landing::Teardown(next, found));
                }
                Some(_) => {
                    cost += blocks[next].frequency;
                    landings.push(Landing::Start(next));
                }
            }
        }
        let copies = landings.iter().filter(|landing| !matches!(landing, Landing::Teardown(..))).count();
        (copies <= MAX_COPIES && cost < (1.0 - MIN_SAVING) * blocks[id].frequency).then_some((landings, entered))
    }

    /// Carries out a plan for `inst`, which was already removed from `index` in block `id`, and updates the liveness.
    fn apply(&mut self, id: BlockId, inst: &Inst, landings: &[Landing], entered: &[BlockId]) {
        let live_ahead = |live| live_before(inst.effects(), live);
        entered.iter().for_each(|&block| self.liveness.at_start[block] = live_ahead(self.liveness.at_start[block]));
        for &landing in landings {
            match landing {
                Landing::Start(block) => self.stencil.blocks[block].insts.insert(0, *inst),
                Landing::Teardown(block, found) => {
                    // In its own block, the instruction was before the teardown and is already removed.
                    _ = self.stencil.blocks[block].insts.remove(found - usize::from(block == id))
                }
                Landing::Edge(block, _) if self.stencil.blocks[block].end.inst().is_none() => {
                    self.stencil.blocks[block].insts.push(*inst)
                }
                Landing::Edge(from, side) => {
                    let source = &self.stencil.blocks[from];
                    let destination = source.end.destinations().nth(side).expect("the plan took it from there");
                    let frequency = source.frequency * [source.chance, 1.0 - source.chance][side];
                    let block = Block {
                        insts: vec![*inst],
                        frequency,
                        clobbered: source.clobbered,
                        ..Block::new(Terminator::Jump(destination, None))
                    };
                    self.liveness.at_start.push(live_ahead(self.live_on(from, destination)));
                    let new = self.stencil.insert_after(from, block);
                    self.stencil.redirect(from, side, new);
                    self.predecessors.push(vec![from]);
                    self.ranks.push(self.ranks[from]);
                    if let Some(edge) = destination
                        .block()
                        .and_then(|next| self.predecessors[next].iter_mut().rfind(|edge| **edge == from))
                    {
                        *edge = new;
                    }
                }
            }
        }
    }
}
