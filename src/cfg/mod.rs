//! A file's functions, and each function as a linked list of basic blocks.
//!
//! Every edge is explicit: a block that runs into the next one ends in a jump to it, like any other. Only printing
//! decides which jumps need an instruction. Blocks hold instructions alone, so removing one removes no directive or data.

mod balance;
mod build;
mod contents;
mod entry_uses;
mod extent;
mod flow;
mod frame;
mod handwritten;
mod last_jump;
mod link;
mod marker;
mod odds;
mod program;
mod symbolic;
mod unmodelled;

use std::ops::Range;

pub use contents::Content;
pub use entry_uses::{check_entry_uses, entry_copies, entry_use};
pub use extent::{Extent, ExtentId};
pub use flow::{Shape, live_before};
pub use frame::{Frame, Touch, red_zone};
pub use handwritten::keep_operands_alive;
pub use link::Linker;
pub use marker::GotHalf;
pub use odds::{Reason, SLOW_CHANCE, weigh};
#[cfg(feature = "cli")]
pub use odds::{is_usual, reasons};
pub use program::{Program, Role};
pub use symbolic::{Registers, Symbolic};

use crate::arena::{Arena, id};
use crate::asm::{Expr, StatementId, SymbolId};
use crate::graph::Graph;
use crate::isa::{Inst, RegSet};

id!(BlockId);

/// Where a jump or a branch goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    Block(BlockId),
    Continue,
    Exit(SymbolId),
    /// Another function, of this file or of the host.
    Function(Expr),
}

#[derive(Clone, Debug)]
pub enum Terminator {
    /// With the statement that it was read from, unless the block ran into its goal.
    Jump(Goal, Option<StatementId>),
    Branch {
        inst: Inst,
        taken: Goal,
        other: Goal,
    },
    /// Goes to any block whose address is taken, or out of the function.
    Indirect(Inst),
    Return(Inst),
    Trap(Inst),
    /// The compiler knew that control never gets here, and emitted nothing.
    Unreachable,
    /// Ends [`Function::dispatch`].
    Dispatch,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub labels: Vec<SymbolId>,
    pub insts: Vec<Inst>,
    pub end: Terminator,
    /// The block after it in the list.
    pub next: Option<BlockId>,
    /// The part of its extent's statements that it was read from.
    pub source: Range<usize>,
    /// Whether something other than a jump or a branch names it, which keeps it alive.
    pub is_address_taken: bool,
    /// Whether it must run into the block that it jumps to, since that block's address is its call's return address.
    pub is_glued: bool,
    /// Whether it can reach the continuation.
    pub is_hot: bool,
    /// How often it runs for each run of the function.
    pub frequency: f64,
    /// The chance that its branch is taken.
    pub chance: f64,
    /// That chance, if the author or the compiler has said it.
    pub given: Option<(f64, Reason)>,
    /// Whether every way to it takes a rare side of a branch.
    pub is_rare: bool,
    /// Whether it goes in the cold section. Such blocks end the list.
    pub is_apart: bool,
    /// The registers that the function has overwritten by its end, and never saved.
    pub spent: RegSet,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub extent: ExtentId,
    pub blocks: Arena<BlockId, Block>,
    /// An empty block outside the list, which stands between the indirect jumps and the blocks that they may reach.
    pub dispatch: Option<BlockId>,
    /// Data among the instructions that is not run, such as literal pools, as parts of the extent's statements.
    pub islands: Vec<Range<usize>>,
    /// Whether an `asm` statement, an exclusive access or a table of short distances depends on the blocks' order.
    pub keeps_order: bool,
    /// Whether a block may be entered from outside, by an address that is not only a jump table's entry.
    pub has_side_entries: bool,
    /// The symbol that the continuation goes by, once a jump to it is known.
    pub continuation: Option<SymbolId>,
    /// If its frame is private and its instructions' effects name the slots: how deep each slot is.
    pub slots: Option<Vec<u32>>,
    /// The formulas that are not zero wherever this variant is used.
    pub assumptions: Vec<u32>,
}

impl Block {
    /// A block stays inline if its address is taken, since a jump table may hold distances within one section only,
    /// and if it names something that must be near.
    pub fn may_go_apart(&self) -> bool {
        !self.is_address_taken && !self.is_glued && !self.insts.iter().any(Inst::names_nearby)
    }

    /// Whether it runs often, and its branch goes either way about equally.
    pub fn is_even(&self) -> bool {
        !self.is_rare && (0.3..0.7).contains(&self.chance)
    }

    pub fn new(end: Terminator) -> Block {
        Block {
            labels: Vec::new(),
            insts: Vec::new(),
            end,
            next: None,
            source: 0..0,
            is_address_taken: false,
            is_glued: false,
            is_hot: false,
            frequency: 0.0,
            chance: 0.5,
            given: None,
            is_rare: false,
            is_apart: false,
            spent: RegSet::EMPTY,
        }
    }
}

impl Terminator {
    /// A branch's taken goal comes first.
    pub fn goals(&self) -> impl Iterator<Item = Goal> + use<> {
        match *self {
            Terminator::Jump(goal, _) => [Some(goal), None],
            Terminator::Branch { taken, other, .. } => [Some(taken), Some(other)],
            _ => [None, None],
        }
        .into_iter()
        .flatten()
    }

    pub fn goals_mut(&mut self) -> impl Iterator<Item = &mut Goal> {
        match self {
            Terminator::Jump(goal, _) => [Some(goal), None],
            Terminator::Branch { taken, other, .. } => [Some(taken), Some(other)],
            _ => [None, None],
        }
        .into_iter()
        .flatten()
    }

    pub fn inst(&self) -> Option<&Inst> {
        match self {
            Terminator::Branch { inst, .. }
            | Terminator::Indirect(inst)
            | Terminator::Return(inst)
            | Terminator::Trap(inst) => Some(inst),
            _ => None,
        }
    }
}

impl Goal {
    pub fn block(self) -> Option<BlockId> {
        let Goal::Block(block) = self else { return None };
        Some(block)
    }
}

impl Function {
    /// Where the function is entered, and the head of the list.
    pub const ENTRY: BlockId = BlockId(0);

    /// The blocks of the list, in order.
    pub fn list(&self) -> impl Iterator<Item = BlockId> {
        std::iter::successors(Some(Function::ENTRY), |&block| self.blocks[block].next)
    }

    /// Whether some of its blocks may go to another section.
    pub fn may_split(&self) -> bool {
        !self.keeps_order && self.islands.is_empty()
    }

    /// Makes `order`, which starts with the entry, the list.
    pub fn relink(&mut self, order: &[BlockId]) {
        for (index, &block) in order.iter().enumerate() {
            self.blocks[block].next = order.get(index + 1).copied();
        }
    }

    pub fn insert_after(&mut self, previous: BlockId, block: Block) -> BlockId {
        let id = self.blocks.push(Block { next: self.blocks[previous].next, ..block });
        self.blocks[previous].next = Some(id);
        id
    }

    /// Aims a block's first or second goal at another block.
    pub fn aim(&mut self, block: BlockId, side: usize, to: BlockId) {
        self.blocks[block].end.goals_mut().skip(side).take(1).for_each(|goal| *goal = Goal::Block(to));
    }

    /// Whether a block and a goal in its own stencil are in different sections.
    pub fn is_across(&self, block: BlockId, goal: Goal) -> bool {
        matches!(goal, Goal::Block(_) | Goal::Continue)
            && self.blocks[block].is_apart != goal.block().is_some_and(|next| self.blocks[next].is_apart)
    }

    /// The edges between blocks. One that has left the list has none.
    pub fn graph(&self) -> Graph<BlockId> {
        Graph::new(self.blocks.len(), |block, successors| match self.blocks[block].end {
            Terminator::Indirect(_) => successors.extend(self.dispatch),
            Terminator::Dispatch => {
                successors.extend(self.blocks.ids().filter(|&block| self.blocks[block].is_address_taken))
            }
            ref end => successors.extend(end.goals().filter_map(Goal::block)),
        })
    }

    /// The blocks where a run can start. The entry is last, so that a reversed postorder starts with it.
    pub fn roots(&self) -> impl Iterator<Item = BlockId> + use<> {
        self.dispatch.into_iter().chain([Function::ENTRY])
    }
}
