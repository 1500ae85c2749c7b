//! A function as blocks and edges, with its odds and the reasons for them in words.

use super::code::{self, Code, Jumps, goal_name};
use super::model::{Block, Chance, Cost, Edge, EdgeKind, Heat, Listing, Region, printable};
use crate::file::{ExtentId, File};
use crate::isa::Inst;
use crate::passes::layout::cost;
use crate::stencil::{BlockId, Destination, FlowGraph, OddsSource, Stencil, Terminator, odds};
use crate::support::arena::Arena;

struct Lister<'l, 'a> {
    program: &'l File<'a>,
    /// With the odds that the passes left, which decide the sense of its branches.
    written: &'l Stencil,
    function: &'l Stencil,
    jumps: Jumps,
    shape: FlowGraph,
    reasons: Arena<BlockId, OddsSource>,
    /// For each cold block, a block that it leads to and that ends the run.
    last_blocks: Arena<BlockId, Option<BlockId>>,
}

/// Lists a function with fresh odds, which it leaves in `function`, a copy of `written`.
pub fn of(program: &File, written: &Stencil, function: &mut Stencil, jumps: Jumps) -> Listing {
    let crate::Cost { bytes, instructions, taken_jumps } = cost::of(function);
    let shape = FlowGraph::of(function);
    let mut last_blocks = Arena::filled(None, function.blocks.len());
    shape.predecessors.propagate(shape.postorder.iter().copied(), |id| {
        let (block, successors) = (&function.blocks[id], shape.successors.successors(id));
        let is_last = block.leaves() || successors.iter().all(|&next| function.blocks[next].is_hot);
        let last = if is_last { Some(id) } else { successors.iter().find_map(|&next| last_blocks[next]) };
        !block.is_hot && last_blocks[id].is_none() && last.map(|last| last_blocks[id] = Some(last)).is_some()
    });
    let lister = Lister { program, written, function, jumps, shape, reasons: odds::sources(function), last_blocks };
    let blocks = function.list().chain(function.dispatch).map(|id| lister.block(id)).collect();
    Listing { cost: Some(Cost { bytes, instructions, taken_jumps }), blocks }
}

/// Code that has no blocks, as one.
pub fn whole(program: &File, extent: ExtentId) -> Listing {
    let (arch, extent) = (program.target().arch, &program.extents[extent]);
    let insts = extent.statements.iter().filter(|&&id| program.emits(id)).map(|&id| {
        program.instruction(id).map_or_else(|| Inst::raw(arch, id), |syntax| Inst::decode(arch, syntax, id))
    });
    let block = Block {
        name: goal_name(program, None, Destination::Block(Stencil::ENTRY)),
        label: None,
        heat: if extent.continues { Heat::Hot } else { Heat::Cold },
        region: if extent.continues { Region::Hot } else { Region::Cold },
        frequency: 1.0,
        why: None,
        lines: insts.map(|inst| Code::of(&inst).line(program, None)).collect(),
        edges: Vec::new(),
    };
    Listing { cost: None, blocks: vec![block] }
}

pub fn heat(block: &crate::stencil::Block) -> Heat {
    match (block.is_hot, block.is_rare || block.frequency == 0.0) {
        (false, _) => Heat::Cold,
        (true, true) => Heat::Rare,
        (true, false) => Heat::Hot,
    }
}

impl Lister<'_, '_> {
    fn name(&self, goal: Destination) -> String {
        goal_name(self.program, Some(self.function), goal)
    }

    fn block(&self, id: BlockId) -> Block {
        let (block, ending) = (&self.function.blocks[id], self.jumps.ending(self.written, id));
        let code = self.jumps.code(self.program, self.written, id);
        let mut lines: Vec<_> = code.map(|code| code.line(self.program, Some(self.function))).collect();
        if let Some((goal, cause)) = self.rarer_side(id).filter(|&(goal, _)| !matches!(goal, Destination::Exit(_))) {
            lines[block.insts.len()].why = Some(format!("{} {cause}", self.name(goal)));
        }
        if ending.branch.is_some() {
            lines[block.insts.len()].odds = Some(Chance(ending.branching(block)));
        }
        let mut labels = block.labels.iter().map(|&label| &self.program.source.symbols[label]);
        Block {
            name: self.name(Destination::Block(id)),
            label: labels.find(|label| label.number.is_none()).map(|label| printable(&label.name)),
            heat: heat(block),
            region: if block.is_hot && !block.is_in_cold_section { Region::Hot } else { Region::Cold },
            frequency: block.frequency,
            why: self.why_rare(id),
            lines,
            edges: self.edges(id),
        }
    }

    /// The less likely goal of a block's branch, and what makes it so.
    fn rarer_side(&self, id: BlockId) -> Option<(Destination, &'static str)> {
        let block = &self.function.blocks[id];
        let Terminator::Branch { taken, other, .. } = block.end else { return None };
        let cause = match self.reasons[id] {
            OddsSource::Author => "has its odds from the source",
            OddsSource::Section => "was put in a cold section by the compiler",
            OddsSource::Order => "was put out of the way by the compiler",
            OddsSource::Leaves => "cannot continue",
            OddsSource::Calls => "leads to more calls",
            OddsSource::Even => return None,
        };
        Some((if block.chance < 0.5 { taken } else { other }, cause))
    }

    fn why_rare(&self, id: BlockId) -> Option<String> {
        let (blocks, predecessors) = (&self.function.blocks, self.shape.predecessors.successors(id));
        Some(match heat(&blocks[id]) {
            _ if predecessors.is_empty() && id != Stencil::ENTRY => "nothing jumps here".to_owned(),
            Heat::Hot if blocks[id].is_in_cold_section => "it is an arm of an even branch".to_owned(),
            Heat::Hot => return None,
            Heat::Cold => format!("cannot continue: it {}", self.fate(id)),
            Heat::Rare => {
                let mut branches = predecessors.iter().filter(|&&from| !blocks[from].is_rare);
                match branches.find_map(|&from| Some((from, self.rarer_side(from)?.1))) {
                    Some((from, cause)) => format!("the side of {} that {cause}", self.name(Destination::Block(from))),
                    None => "only rare blocks lead here".to_owned(),
                }
            }
        })
    }

    /// How a run ends that gets to a cold block.
    fn fate(&self, id: BlockId) -> String {
        let Some(last) = self.last_blocks[id].map(|last| &self.function.blocks[last]) else {
            return "loops for ever".to_owned();
        };
        match (&last.end, last.end.destinations().find(|goal| goal.block().is_none())) {
            (_, Some(Destination::Exit(exit))) => format!("leaves by {}", code::name(self.program, exit)),
            (_, Some(goal @ Destination::Function(_))) => format!("tail-calls {}", self.name(goal)),
            (Terminator::Return(_), _) => "returns".to_owned(),
            (Terminator::Indirect(_) | Terminator::Dispatch, _) => "jumps to a computed address".to_owned(),
            (Terminator::Trap(_), _) => "traps".to_owned(),
            _ if last.insts.is_empty() => "is marked as unreachable".to_owned(),
            _ => "ends in a call that does not return".to_owned(),
        }
    }

    fn edges(&self, id: BlockId) -> Vec<Edge> {
        let (blocks, ending) = (&self.function.blocks, self.jumps.ending(self.written, id));
        let (block, successors) = (&blocks[id], self.shape.successors.successors(id));
        let edge = |goal: Destination, chance: f64, jumps| {
            let kind = match goal {
                Destination::Block(_) => EdgeKind::Block,
                Destination::Continue => EdgeKind::Continuation,
                Destination::Exit(_) => EdgeKind::Exit,
                Destination::Function(_) => EdgeKind::Other,
            };
            let leads_on = goal.block().map_or(goal == Destination::Continue, |next| heat(&blocks[next]) == Heat::Hot);
            let is_usual = !matches!(block.end, Terminator::Branch { .. }) || odds::is_usual(chance);
            let hot = heat(block) == Heat::Hot && leads_on && is_usual;
            Edge { to: self.name(goal), kind, chance: Chance(chance), jumps, hot }
        };
        let end =
            |to: &str| Edge { to: to.to_owned(), kind: EdgeKind::Other, chance: Chance(1.0), jumps: true, hot: false };
        match block.end {
            Terminator::Jump(goal, _) => vec![edge(goal, 1.0, ending.jump.is_some())],
            Terminator::Branch { taken, other, .. } => {
                let [first, second] =
                    [!ending.is_inverted, ending.is_inverted].map(|branches| branches || ending.jump.is_some());
                vec![edge(taken, block.chance, first), edge(other, 1.0 - block.chance, second)]
            }
            Terminator::Return(_) => vec![end("return")],
            Terminator::Trap(_) | Terminator::Unreachable => vec![end("trap")],
            Terminator::Indirect(_) if successors.is_empty() => vec![end("tail call")],
            Terminator::Indirect(_) | Terminator::Dispatch => successors
                .iter()
                .map(|&next| edge(Destination::Block(next), 1.0 / successors.len() as f64, true))
                .collect(),
        }
    }
}
