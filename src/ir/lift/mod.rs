//! Turns a function's blocks of instructions into IR, by running each instruction's meaning on a machine that writes IR.
//!
//! The result is *closed*: a block uses only its own parameters and results. A register is a parameter where it is
//! live and some path has written it since the last call.

mod calls;
mod machine;
mod promises;
mod slots;
mod together;

use machine::Lifter;
use promises::Calls;
pub use promises::Promises;

pub use slots::{PASSED, STALE, Slots, pieces};
pub use together::together;

use super::{Block, BlockId, Edge, Exit, Function, Name, Op, Operands, Place, Terminator};
use crate::arena::{Arena, Id};
use crate::asm::{SymbolId, Word};
use crate::cfg::{self, Frame, Goal, Program, Shape, live_before};
use crate::isa::{Address, Inst, Machine, Reg, RegSet};
use crate::opcode::Type;
use crate::signature::{Abi, Home};

/// The unknown function that says whether a run starts at a label other than the entry.
pub const ENTERED_ASIDE: &[u8] = b"entered_aside";

/// The event that says that a variant only runs where its operand is not zero.
pub const ASSUME: &[u8] = b"assume";

/// The event that stands for a call of `memcpy`, with its three arguments.
pub const COPY: &[u8] = b"copy";

/// How to lift a function. Two that are to be compared must agree on the slots and the side entries.
#[derive(Clone, Copy)]
struct Plan<'p> {
    /// The frame and its slots, if they are to become values.
    frame: Option<(&'p Frame, &'p Slots)>,
    /// Whether calls are taken to preserve the frame pointer, as they are the stack pointer.
    keeps_frame_pointer: bool,
    has_side_entries: bool,
    /// Which of two that are compared it is. In the second, a call lists every slot above the stack pointer, rather
    /// than those that may be arguments.
    side: Option<usize>,
    /// Whether an exit says which registers the function has spent.
    finds_spent: bool,
    promises: &'p Promises,
    calls: &'p Calls<'p>,
    /// Its own signature.
    own: Option<&'p Abi>,
    /// Whether its calls, which all go to `memcpy`, are to be events.
    shows_copies: bool,
}

impl<'p> Plan<'p> {
    fn plain(promises: &'p Promises, calls: &'p Calls) -> Self {
        Plan {
            frame: None,
            keeps_frame_pointer: false,
            has_side_entries: false,
            side: None,
            finds_spent: false,
            promises,
            calls,
            own: None,
            shows_copies: false,
        }
    }

    /// The registers that only the first block reads, and that count as written, so that passes see all their uses.
    fn followed(&self) -> RegSet {
        let Some(abi) = self.own else { return RegSet::EMPTY };
        let hidden = abi.hidden().and_then(|it| if let Home::Reg(reg, _) = it.pointer { Some(reg) } else { None });
        hidden.into_iter().chain([Reg::stack_pointer(abi.target.arch)]).collect()
    }
}

pub struct Lifted {
    pub function: Function,
    /// The symbol behind each name. The GOT has none, and neither has an opaque instruction's text.
    pub symbols: Arena<Name, Option<SymbolId>>,
}

/// What each block of assembly takes as parameters.
struct Layout<'f> {
    source: &'f cfg::Function,
    shape: Shape,
    live: Arena<cfg::BlockId, RegSet>,
    written: Arena<cfg::BlockId, RegSet>,
    spent: Arena<cfg::BlockId, RegSet>,
    ids: Arena<cfg::BlockId, BlockId>,
    /// Blocks that only leave, which follow all others. Each gets the registers that it lists as its parameters.
    exits: Vec<(Option<Goal>, RegSet, RegSet, u32)>,
    first_exit: usize,
}

fn lift(program: &Program, source: &cfg::Function, plan: Plan) -> Lifted {
    let arch = program.target().arch;
    let shape = Shape::of(source);
    let leaving =
        |id: cfg::BlockId| if source.blocks[id].leaves() { RegSet::all(arch) - RegSet::FLAGS } else { RegSet::EMPTY };
    let live = shape.liveness(leaving, |id, live| {
        source.blocks[id].all_insts().rev().fold(live, |live, inst| live_before(inst.effects(), live))
    });
    let mut lifter = Lifter::new(program, source, plan);
    let written = shape.reaching(source, plan.followed(), |id, written| {
        source.blocks[id].all_insts().fold(written, |written, inst| lifter.written_after(inst, written))
    });
    let spent = if plan.finds_spent { shape.spent(source, arch) } else { Arena::default() };
    let has_preamble = !source.assumptions.is_empty()
        || plan.has_side_entries && source.dispatch.is_some()
        || !shape.predecessors.successors(cfg::Function::ENTRY).is_empty();
    let order = shape
        .successors
        .postorder(source.roots().filter(|&root| plan.has_side_entries || root == cfg::Function::ENTRY));
    let mut ids = Arena::filled(BlockId::default(), source.blocks.len());
    order.iter().rev().enumerate().for_each(|(index, &id)| ids[id] = BlockId::new(index + usize::from(has_preamble)));
    let mut layout = Layout {
        source,
        shape,
        live,
        written,
        spent,
        ids,
        exits: Vec::new(),
        first_exit: order.len() + usize::from(has_preamble),
    };
    if has_preamble {
        layout.preamble(&mut lifter);
    }
    order.iter().rev().for_each(|&id| layout.block(&mut lifter, id));
    for (goal, regs, spent, origin) in layout.exits {
        let target = goal.is_none().then(|| lifter.fresh(lifter.function.pointer()));
        lifter.start(target, regs, None, origin);
        let end = match goal {
            Some(goal) => lifter.leave(goal, spent),
            None => lifter.exit(Exit::Jump, target, spent),
        };
        lifter.finish(end);
    }
    Lifted { function: lifter.function, symbols: lifter.symbols }
}

impl Layout<'_> {
    fn params(&self, id: cfg::BlockId) -> RegSet {
        self.live[id] & self.written[id]
    }

    /// A block ahead of the entry's, which lets that one have parameters, and lets a run start at another label.
    fn preamble(&mut self, lifter: &mut Lifter) {
        lifter.start(None, RegSet::EMPTY, None, lifter.origin);
        for &formula in &self.source.assumptions {
            let holds = lifter.address(Type::I64, Address::Formula(formula));
            lifter.event(Word::new(ASSUME), &[holds]);
        }
        let entry = self.edge(lifter, cfg::Function::ENTRY, None);
        let end = match self.source.dispatch.filter(|_| lifter.plan.has_side_entries) {
            Some(dispatch) => {
                let is_aside = lifter.emit(Op::Apply(Word::new(ENTERED_ASIDE)), Type::I1, []);
                let label = lifter.emit(Op::Apply(Word::new(b"entry_label")), lifter.function.pointer(), []);
                Terminator::Branch(is_aside, [self.edge(lifter, dispatch, Some(label)), entry])
            }
            None => Terminator::Jump(entry),
        };
        lifter.finish(end);
    }

    fn edge(&self, lifter: &mut Lifter, to: cfg::BlockId, target: Option<super::Value>) -> Edge {
        let mut arguments: Operands =
            target.into_iter().chain(self.params(to).into_iter().map(|reg| lifter.read(reg))).collect();
        lifter.slots_at(to).for_each(|slot| arguments.push(lifter.read_slot(slot)));
        Edge { block: self.ids[to], arguments }
    }

    /// An edge to a new block that only leaves: for `goal`, or else for the address `target`.
    fn exit_edge(
        &mut self,
        lifter: &mut Lifter,
        goal: Option<Goal>,
        target: Option<super::Value>,
        spent: RegSet,
    ) -> Edge {
        let regs = lifter.written - RegSet::FLAGS;
        self.exits.push((goal, regs, spent, lifter.origin));
        let arguments = target.into_iter().chain(regs.into_iter().map(|reg| lifter.read(reg))).collect();
        Edge { block: BlockId::new(self.first_exit + self.exits.len() - 1), arguments }
    }

    fn block(&mut self, lifter: &mut Lifter, id: cfg::BlockId) {
        let block = &self.source.blocks[id];
        let target = matches!(block.end, cfg::Terminator::Dispatch).then(|| lifter.fresh(lifter.function.pointer()));
        // Nothing leads to the first block, so it reads what it would be given.
        let unbound = if lifter.function.blocks.is_empty() { self.params(id) } else { RegSet::EMPTY };
        lifter.start(target, self.params(id) - unbound, Some(id), lifter.origin);
        unbound.into_iter().for_each(|reg| _ = lifter.read(reg));
        lifter.written |= unbound;
        let mut live = self.shape.live_out(&self.live, id, RegSet::EMPTY);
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
        let spent = self.spent.get(id.index()).copied().unwrap_or_default();
        if let cfg::Terminator::Jump(_, Some(origin)) | cfg::Terminator::Trap(Inst { origin, .. }) = block.end {
            lifter.origin = origin.index() as u32;
        }
        let end = match block.end {
            cfg::Terminator::Jump(Goal::Block(next), _) => Terminator::Jump(self.edge(lifter, next, None)),
            cfg::Terminator::Jump(goal, _) => lifter.leave(goal, spent),
            cfg::Terminator::Branch { taken, other, .. } => {
                let edges = [taken, other].map(|goal| match goal {
                    Goal::Block(next) => self.edge(lifter, next, None),
                    _ => self.exit_edge(lifter, Some(goal), None, spent),
                });
                Terminator::Branch(result.expect("a branch has a condition"), edges)
            }
            cfg::Terminator::Indirect(_) => {
                // An opaque jump has just run, and left its destination where only the processor knows.
                let target = result.unwrap_or_else(|| {
                    lifter.emit(Op::Apply(Word::new(b"destination")), lifter.function.pointer(), [])
                });
                match self.source.dispatch {
                    Some(dispatch) => Terminator::Jump(self.edge(lifter, dispatch, Some(target))),
                    None => lifter.exit(Exit::Jump, Some(target), spent),
                }
            }
            cfg::Terminator::Dispatch => {
                let (mut names, mut edges) = (Vec::new(), Vec::new());
                for index in 0..self.shape.successors.successors(id).len() {
                    let next = self.shape.successors.successors(id)[index];
                    let is_taken = |&&label: &&SymbolId| lifter.program.is_address_taken(label);
                    for &label in self.source.blocks[next].labels.iter().filter(is_taken).collect::<Vec<_>>() {
                        names.push(lifter.name(Some(label)));
                        edges.push(self.edge(lifter, next, None));
                    }
                }
                edges.push(self.exit_edge(lifter, None, target, spent));
                Terminator::Switch(target.expect("made above"), names, edges)
            }
            cfg::Terminator::Return(_) => lifter.exit(Exit::Return, None, spent),
            cfg::Terminator::Trap(_) => {
                Terminator::Exit { exit: Exit::Trap, places: Vec::new(), operands: Operands::default(), spent }
            }
            cfg::Terminator::Unreachable => Terminator::Unreachable,
        };
        lifter.finish(end);
    }
}

impl Lifter<'_, '_> {
    /// Adds the written registers among `regs` to an operation's operands, and returns their places.
    fn bind(&mut self, regs: RegSet, operands: &mut Operands) -> Vec<Place> {
        let regs = regs & self.written;
        regs.into_iter().for_each(|reg| operands.push(self.read(reg)));
        regs.into_iter().map(Place::Reg).collect()
    }

    fn exit(&mut self, exit: Exit, target: Option<super::Value>, spent: RegSet) -> Terminator {
        let mut operands = target.into_iter().collect();
        let places = self.bind(self.written - RegSet::FLAGS, &mut operands);
        Terminator::Exit { exit, places, operands, spent }
    }

    fn leave(&mut self, goal: Goal, spent: RegSet) -> Terminator {
        let target = match goal {
            Goal::Exit(exit) => Some(crate::asm::Expr::of(exit)),
            Goal::Function(function) => Some(function),
            Goal::Continue | Goal::Block(_) => None,
        };
        let target = target.map(|target| self.code_address(target));
        self.exit(if target.is_some() { Exit::Jump } else { Exit::Continue }, target, spent)
    }

    fn code_address(&mut self, target: crate::asm::Expr) -> super::Value {
        let pointer = self.function.pointer();
        let plain = crate::asm::Expr { reloc: Default::default(), ..target };
        machine::value(
            (self as &mut dyn Machine).expr(pointer, pointer, plain).expect("any plain expression has a value"),
        )
    }

    /// Lifts one instruction. Returns a branch's condition, or where an indirect jump goes.
    fn step(&mut self, inst: &Inst) -> Option<super::Value> {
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
