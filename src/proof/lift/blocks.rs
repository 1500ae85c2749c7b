//! Lifts a stencil's blocks and edges.

use super::calls;
use super::machine::{self, Lifter};
use super::plan::Plan;
use crate::asm::{Expr, SymbolId};
use crate::isa::{Inst, Machine, RegSet};
use crate::proof::ir::{
    ASSUME, Block, BlockId, Edge, Exit, Function, HAS_SIDE_ENTRY, Name, Op, Operands, Terminator, Value,
};
use crate::stencil::{self, Destination, FlowGraph, Stencil, live_before};
use crate::support::arena::{Arena, Id};
use crate::support::word::Word;
use crate::value::opcode::Type;

#[cfg_attr(not(feature = "compare"), expect(dead_code, reason = "only signatures need the last two fields"))]
pub struct Lifted {
    pub function: Function,
    /// The symbol behind each name. The GOT has none, and neither has an opaque instruction's text.
    pub symbols: Arena<Name, Option<SymbolId>>,
    /// Whether the slots of its frame have become values.
    pub has_private_frame: bool,
    /// Whether its calls of `memcpy` have become events.
    pub has_copy_events: bool,
}

/// Gives each block of assembly a block of IR, whose parameters are the registers that are both `live` and `written` at its start.
struct BlockLifter<'f> {
    source: &'f Stencil,
    flow: FlowGraph,
    live: Arena<stencil::BlockId, RegSet>,
    written: Arena<stencil::BlockId, RegSet>,
    clobbered: Arena<stencil::BlockId, RegSet>,
    ids: Arena<stencil::BlockId, BlockId>,
    /// The blocks to append for edges that leave the stencil: the destination, the written registers, which become the block's
    /// parameters, the clobbered registers, and the statement.
    exits: Vec<(Option<Destination>, RegSet, RegSet, u32)>,
    first_exit: usize,
}

pub fn lift(source: &Stencil, plan: Plan) -> Lifted {
    let arch = source.target().arch;
    let flow = FlowGraph::of(source);
    let leaving = |id: stencil::BlockId| {
        if source.blocks[id].leaves() { RegSet::all(arch) - RegSet::FLAGS } else { RegSet::EMPTY }
    };
    let live = flow.liveness(leaving, |id, live| {
        source.blocks[id].all_insts().rev().fold(live, |live, inst| live_before(inst.effects(), live))
    });
    let mut lifter = Lifter::new(source, plan);
    let written = flow.reaching(source, plan.followed(), |id, written| {
        source.blocks[id].all_insts().fold(written, |written, inst| lifter.written_after(inst, written))
    });
    let clobbered = if plan.finds_clobbered { flow.clobbered(source, arch) } else { Arena::default() };
    let has_preamble = !source.assumptions.is_empty()
        || plan.has_side_entries && source.dispatch.is_some()
        || !flow.predecessors.successors(Stencil::ENTRY).is_empty();
    let order =
        flow.successors.postorder(source.roots().filter(|&root| plan.has_side_entries || root == Stencil::ENTRY));
    let mut ids = Arena::filled(BlockId::default(), source.blocks.len());
    order.iter().rev().enumerate().for_each(|(index, &id)| ids[id] = BlockId::new(index + usize::from(has_preamble)));
    let mut blocks = BlockLifter {
        source,
        flow,
        live,
        written,
        clobbered,
        ids,
        exits: Vec::new(),
        first_exit: order.len() + usize::from(has_preamble),
    };
    if has_preamble {
        blocks.preamble(&mut lifter);
    }
    order.iter().rev().for_each(|&id| blocks.block(&mut lifter, id));
    for (destination, regs, clobbered, origin) in blocks.exits {
        let target = destination.is_none().then(|| lifter.fresh(lifter.function.pointer()));
        lifter.start(target, regs, None, origin);
        let end = match destination {
            Some(destination) => lifter.leave(destination, clobbered),
            None => lifter.exit(Exit::Jump, target, clobbered),
        };
        lifter.finish(end);
    }
    Lifted {
        function: lifter.function,
        symbols: lifter.symbols,
        has_private_frame: false,
        has_copy_events: plan.shows_copies,
    }
}

impl BlockLifter<'_> {
    fn params(&self, id: stencil::BlockId) -> RegSet {
        self.live[id] & self.written[id]
    }

    /// Writes a block before the entry's. It holds a variant's assumptions, lets the entry be a loop's head, and lets a run
    /// start at another label.
    fn preamble(&mut self, lifter: &mut Lifter) {
        lifter.start(None, RegSet::EMPTY, None, lifter.origin);
        for formula in &self.source.assumptions {
            let holds = self.source.linkage.compute(lifter, formula);
            lifter.event(Word::new(ASSUME), &[holds]);
        }
        let entry = self.edge(lifter, Stencil::ENTRY, None);
        let end = match self.source.dispatch {
            Some(dispatch) if lifter.plan.has_side_entries => {
                let is_side_entry = lifter.emit(Op::Apply(Word::new(HAS_SIDE_ENTRY)), Type::I1, []);
                let label = lifter.emit(Op::Apply(Word::new(b"entry_label")), lifter.function.pointer(), []);
                Terminator::Branch(is_side_entry, [self.edge(lifter, dispatch, Some(label)), entry])
            }
            _ => Terminator::Jump(entry),
        };
        lifter.finish(end);
    }

    fn edge(&self, lifter: &mut Lifter, to: stencil::BlockId, target: Option<Value>) -> Edge {
        let mut arguments: Operands =
            target.into_iter().chain(self.params(to).into_iter().map(|reg| lifter.read(reg))).collect();
        lifter.slots_at(to).for_each(|slot| arguments.push(lifter.read_slot(slot)));
        Edge { block: self.ids[to], arguments }
    }

    /// An edge to a new block that only leaves: for `destination`, or else for the computed address `target`.
    fn exit_edge(
        &mut self,
        lifter: &mut Lifter,
        destination: Option<Destination>,
        target: Option<Value>,
        clobbered: RegSet,
    ) -> Edge {
        let regs = lifter.written - RegSet::FLAGS;
        self.exits.push((destination, regs, clobbered, lifter.origin));
        let arguments = target.into_iter().chain(regs.into_iter().map(|reg| lifter.read(reg))).collect();
        Edge { block: BlockId::new(self.first_exit + self.exits.len() - 1), arguments }
    }

    fn block(&mut self, lifter: &mut Lifter, id: stencil::BlockId) {
        let block = &self.source.blocks[id];
        let target =
            matches!(block.end, stencil::Terminator::Dispatch).then(|| lifter.fresh(lifter.function.pointer()));
        // No edge leads to the first block, so it reads from the machine the registers that would be its parameters.
        let unbound = if lifter.function.blocks.is_empty() { self.params(id) } else { RegSet::EMPTY };
        lifter.start(target, self.params(id) - unbound, Some(id), lifter.origin);
        unbound.into_iter().for_each(|reg| _ = lifter.read(reg));
        lifter.written |= unbound;
        let mut live = self.flow.live_out(&self.live, id, RegSet::EMPTY);
        let mut wanted = std::mem::take(&mut lifter.scratch);
        wanted.extend(block.all_insts().rev().map(|inst| {
            let before = live_before(inst.effects(), live);
            std::mem::replace(&mut live, before)
        }));
        let mut result = None;
        for inst in block.all_insts() {
            lifter.wanted = wanted.pop().unwrap_or_default();
            result = lifter.step(inst);
        }
        lifter.scratch = wanted;
        let clobbered = self.clobbered.get(id.index()).copied().unwrap_or_default();
        if let stencil::Terminator::Jump(_, Some(origin)) | stencil::Terminator::Trap(Inst { origin, .. }) = block.end {
            lifter.origin = origin.index() as u32;
        }
        let end = match block.end {
            stencil::Terminator::Jump(Destination::Block(next), _) => Terminator::Jump(self.edge(lifter, next, None)),
            stencil::Terminator::Jump(destination, _) => lifter.leave(destination, clobbered),
            stencil::Terminator::Branch { taken, other, .. } => {
                let edges = [taken, other].map(|destination| match destination {
                    Destination::Block(next) => self.edge(lifter, next, None),
                    _ => self.exit_edge(lifter, Some(destination), None, clobbered),
                });
                Terminator::Branch(result.expect("a branch has a condition"), edges)
            }
            stencil::Terminator::Indirect(_) => {
                // An opaque jump has just run, and left its destination where only the processor knows.
                let target = result.unwrap_or_else(|| {
                    lifter.emit(Op::Apply(Word::new(b"destination")), lifter.function.pointer(), [])
                });
                match self.source.dispatch {
                    Some(dispatch) => Terminator::Jump(self.edge(lifter, dispatch, Some(target))),
                    None => lifter.exit(Exit::Jump, Some(target), clobbered),
                }
            }
            stencil::Terminator::Dispatch => {
                let (mut names, mut edges) = (Vec::new(), Vec::new());
                for index in 0..self.flow.successors.successors(id).len() {
                    let next = self.flow.successors.successors(id)[index];
                    let is_taken = |&&label: &&SymbolId| self.source.linkage[label].is_address_taken;
                    for &label in self.source.blocks[next].labels.iter().filter(is_taken).collect::<Vec<_>>() {
                        names.push(lifter.name(Some(label)));
                        edges.push(self.edge(lifter, next, None));
                    }
                }
                edges.push(self.exit_edge(lifter, None, target, clobbered));
                Terminator::Switch(target.expect("made above"), names, edges)
            }
            stencil::Terminator::Return(_) => lifter.exit(Exit::Return, None, clobbered),
            stencil::Terminator::Trap(_) => {
                Terminator::Exit { exit: Exit::Trap, places: Vec::new(), operands: Operands::default(), clobbered }
            }
            stencil::Terminator::Unreachable => Terminator::Unreachable,
        };
        lifter.finish(end);
    }
}

impl Lifter<'_> {
    fn exit(&mut self, exit: Exit, target: Option<Value>, clobbered: RegSet) -> Terminator {
        let mut operands = target.into_iter().collect();
        let places = self.bind(self.written - RegSet::FLAGS, &mut operands);
        Terminator::Exit { exit, places, operands, clobbered }
    }

    fn leave(&mut self, destination: Destination, clobbered: RegSet) -> Terminator {
        let target = match destination {
            Destination::Exit(exit) => Some(Expr::of(exit)),
            Destination::Function(function) => Some(function),
            Destination::Continue | Destination::Block(_) => None,
        };
        let target = target.map(|target| self.code_address(target));
        self.exit(if target.is_some() { Exit::Jump } else { Exit::Continue }, target, clobbered)
    }

    /// Lifts one instruction. Returns a branch's condition, or where an indirect jump goes.
    fn step(&mut self, inst: &Inst) -> Option<Value> {
        self.origin = inst.origin.index() as u32;
        let result = if inst.is_opaque { None } else { inst.run(self).map(machine::value) };
        if !calls::is_barrier(inst) {
            return result;
        }
        self.barrier(inst, result);
        None
    }

    fn finish(&mut self, end: Terminator) {
        // Copies, so that none of many small blocks has room to spare.
        let (params, insts) = (self.params.drain(..).collect(), self.insts.drain(..).collect());
        self.function.blocks.push(Block { params, insts, end, origin: self.origin });
    }
}
