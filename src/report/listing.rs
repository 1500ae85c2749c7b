//! Lists a stencil as blocks and edges, with its odds and the reasons for them in words.

use super::code::{self, Code, Jumps, destination_name};
use super::model::{Banner, BlockReport, Chance, Cost, EdgeKind, EdgeReport, Heat, Listing, printable};
use crate::file::{ExtentId, File};
use crate::isa::Inst;
use crate::passes::layout::cost;
use crate::stencil::{BlockId, Destination, FlowGraph, OddsSource, Stencil, Terminator, odds};
use crate::support::arena::Arena;

struct Lister<'l, 'a> {
    file: &'l File<'a>,
    /// The stencil with the odds that the passes left, which decide which of its branches are inverted.
    written: &'l Stencil,
    /// A copy of `written` with recomputed odds, which are the ones that are shown.
    weighed: &'l Stencil,
    jumps: Jumps,
    flow: FlowGraph,
    reasons: Arena<BlockId, OddsSource>,
    /// For each cold block, a block that it leads to and in which the run ends.
    last_blocks: Arena<BlockId, Option<BlockId>>,
}

/// Lists the stencil `written`. `weighed` must be a copy of it, in which this recomputes the odds.
pub fn of(file: &File, written: &Stencil, weighed: &mut Stencil, jumps: Jumps) -> Listing {
    let crate::Cost { bytes, instructions, taken_jumps } = cost::of(weighed);
    let flow = FlowGraph::of(weighed);
    let mut last_blocks = Arena::filled(None, weighed.blocks.len());
    flow.predecessors.propagate(flow.postorder.iter().copied(), |id| {
        let (block, successors) = (&weighed.blocks[id], flow.successors.successors(id));
        let is_last = block.leaves() || successors.iter().all(|&next| weighed.blocks[next].is_hot);
        let last = if is_last { Some(id) } else { successors.iter().find_map(|&next| last_blocks[next]) };
        !block.is_hot && last_blocks[id].is_none() && last.map(|last| last_blocks[id] = Some(last)).is_some()
    });
    let lister = Lister { file, written, weighed, jumps, flow, reasons: odds::sources(weighed), last_blocks };
    let blocks = weighed.list().chain(weighed.dispatch).map(|id| lister.block(id)).collect();
    Listing { cost: Some(Cost { bytes, instructions, taken_jumps }), blocks }
}

/// Lists a stencil that was not divided into blocks as one block.
pub fn whole(file: &File, extent: ExtentId) -> Listing {
    let (arch, extent) = (file.target().arch, &file.extents[extent]);
    let insts =
        extent.statements.iter().filter(|&&id| file.emits(id)).map(|&id| {
            file.instruction(id).map_or_else(|| Inst::raw(arch, id), |syntax| Inst::decode(arch, syntax, id))
        });
    let block = BlockReport {
        name: destination_name(file, None, Destination::Block(Stencil::ENTRY)),
        label: None,
        heat: if extent.continues { Heat::Hot } else { Heat::Cold },
        region: if extent.continues { Banner::Hot } else { Banner::Cold },
        frequency: 1.0,
        why: None,
        lines: insts.map(|inst| Code::of(&inst).line(file, None)).collect(),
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
    fn name(&self, destination: Destination) -> String {
        destination_name(self.file, Some(self.weighed), destination)
    }

    fn block(&self, id: BlockId) -> BlockReport {
        let (block, ending) = (&self.weighed.blocks[id], self.jumps.ending(self.written, id));
        let code = self.jumps.code(self.file, self.written, id);
        let mut lines: Vec<_> = code.map(|code| code.line(self.file, Some(self.weighed))).collect();
        let branch = lines.len().saturating_sub(1 + usize::from(ending.jump.is_some()));
        if let Some((destination, cause)) =
            self.rarer_side(id).filter(|&(destination, _)| !matches!(destination, Destination::Exit(_)))
        {
            lines[branch].why = Some(format!("{} {cause}", self.name(destination)));
        }
        if ending.branch.is_some() {
            lines[branch].odds = Some(Chance(ending.branching(block)));
        }
        let mut labels = block.labels.iter().map(|&label| &self.file.source.symbols[label]);
        BlockReport {
            name: self.name(Destination::Block(id)),
            label: labels.find(|label| label.number.is_none()).map(|label| printable(&label.name)),
            heat: heat(block),
            region: if block.is_hot && !block.is_in_cold_section { Banner::Hot } else { Banner::Cold },
            frequency: block.frequency,
            why: self.why_rare(id),
            lines,
            edges: self.edges(id),
        }
    }

    /// The less likely destination of a block's branch, and the reason. `None` if there is no branch, or if its odds
    /// are even.
    fn rarer_side(&self, id: BlockId) -> Option<(Destination, &'static str)> {
        let block = &self.weighed.blocks[id];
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

    /// Why a block is rare, cold or in the cold section. `None` for a usual block of the hot part.
    fn why_rare(&self, id: BlockId) -> Option<String> {
        let (blocks, predecessors) = (&self.weighed.blocks, self.flow.predecessors.successors(id));
        Some(match heat(&blocks[id]) {
            _ if predecessors.is_empty() && id != Stencil::ENTRY => "nothing jumps here".to_owned(),
            Heat::Hot if blocks[id].is_in_cold_section => "it is an arm of an even branch".to_owned(),
            Heat::Hot => return None,
            Heat::Cold => format!("cannot continue: it {}", self.how_it_ends(id)),
            Heat::Rare => {
                let mut branches = predecessors.iter().filter(|&&from| !blocks[from].is_rare);
                match branches.find_map(|&from| Some((from, self.rarer_side(from)?.1))) {
                    Some((from, cause)) => format!("the side of {} that {cause}", self.name(Destination::Block(from))),
                    None => "only rare blocks lead here".to_owned(),
                }
            }
        })
    }

    /// How a run ends once it reaches the cold block `id`, as a phrase to follow "it".
    fn how_it_ends(&self, id: BlockId) -> String {
        let Some(last) = self.last_blocks[id].map(|last| &self.weighed.blocks[last]) else {
            return "loops for ever".to_owned();
        };
        match (&last.end, last.end.destinations().find(|destination| destination.block().is_none())) {
            (_, Some(Destination::Exit(exit))) => format!("leaves by {}", code::name(self.file, exit)),
            (_, Some(destination @ Destination::Function(_))) => format!("tail-calls {}", self.name(destination)),
            (Terminator::Return(_), _) => "returns".to_owned(),
            (Terminator::Indirect(_) | Terminator::Dispatch, _) => "jumps to a computed address".to_owned(),
            (Terminator::Trap(_), _) => "traps".to_owned(),
            _ if last.insts.is_empty() => "is marked as unreachable".to_owned(),
            _ => "ends in a call that does not return".to_owned(),
        }
    }

    fn edges(&self, id: BlockId) -> Vec<EdgeReport> {
        let (blocks, ending) = (&self.weighed.blocks, self.jumps.ending(self.written, id));
        let (block, successors) = (&blocks[id], self.flow.successors.successors(id));
        let edge = |destination: Destination, chance: f64, jumps| {
            let kind = match destination {
                Destination::Block(_) => EdgeKind::Block,
                Destination::Continue => EdgeKind::Continuation,
                Destination::Exit(_) => EdgeKind::Exit,
                Destination::Function(_) => EdgeKind::Other,
            };
            let leads_on = destination
                .block()
                .map_or(destination == Destination::Continue, |next| heat(&blocks[next]) == Heat::Hot);
            let is_usual = !matches!(block.end, Terminator::Branch { .. }) || odds::is_usual(chance);
            let hot = heat(block) == Heat::Hot && leads_on && is_usual;
            EdgeReport { to: self.name(destination), kind, chance: Chance(chance), jumps, hot }
        };
        let end = |to: &str| EdgeReport {
            to: to.to_owned(),
            kind: EdgeKind::Other,
            chance: Chance(1.0),
            jumps: true,
            hot: false,
        };
        match block.end {
            Terminator::Jump(destination, _) => vec![edge(destination, 1.0, ending.jump.is_some())],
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
