//! A stencil as a linked list of basic blocks.
//!
//! Every edge is explicit: a block that falls through to the next one ends in a jump to it, like any other. Only printing
//! decides which jumps need an instruction. Blocks hold instructions alone, so removing one removes no directive or data.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Linkage, SymbolKind};
use crate::abi::contract::Live;
use crate::asm::{Expr, StatementId, SymbolId};
use crate::isa::{Inst, RegSet};
use crate::support::arena::{Arena, id};
use crate::support::graph::Graph;
use crate::value::formula::Formula;
use crate::{Problem, Target};

id!(BlockId);

/// Where a jump or a branch goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Destination {
    Block(BlockId),
    Continue,
    Exit(SymbolId),
    /// Another function, of this file or of the host.
    Function(Expr),
}

#[derive(Clone, Debug)]
pub enum Terminator {
    /// With the statement that it was read from, unless the block ran into its goal.
    Jump(Destination, Option<StatementId>),
    Branch {
        inst: Inst,
        taken: Destination,
        other: Destination,
    },
    /// Goes to any block whose address is taken, or out of the function.
    Indirect(Inst),
    Return(Inst),
    Trap(Inst),
    /// The compiler knew that control never gets here, and emitted nothing.
    Unreachable,
    /// Ends [`Stencil::dispatch`].
    Dispatch,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub labels: Vec<SymbolId>,
    pub insts: Vec<Inst>,
    pub end: Terminator,
    /// The block after it in the list.
    pub next: Option<BlockId>,

    /// Whether something other than a jump or a branch names it, which keeps it alive.
    pub is_address_taken: bool,
    /// Whether it must run into the block that it jumps to, since that block's address is its call's return address.
    pub must_fall_through: bool,
    /// Whether it can reach the continuation.
    pub is_hot: bool,
    /// How often it runs for each run of the function.
    pub frequency: f64,
    /// The chance that its branch is taken.
    pub chance: f64,
    /// That chance, if the author or the compiler has said it.
    pub given: Option<(f64, OddsSource)>,
    /// Whether every way to it takes a rare side of a branch.
    pub is_rare: bool,
    /// Whether it goes in the cold section. Such blocks end the list.
    pub is_in_cold_section: bool,
    /// The registers that the function has overwritten by its end, and never saved.
    pub clobbered: RegSet,
}

#[derive(Clone, Debug)]
pub struct Stencil {
    /// As C spells it.
    pub name: String,
    /// The statement that it starts at. Like an instruction's origin, this only says where a message should point.
    pub origin: StatementId,
    pub blocks: Arena<BlockId, Block>,
    /// What its operands name. Copies of a stencil share it until a pass adds a formula.
    pub linkage: Rc<Linkage>,
    /// The text of each opaque instruction, by its origin.
    pub verbatim: FxHashMap<StatementId, Verbatim>,
    /// The registers that are live where it is left.
    pub live: Live,
    /// An empty block outside the list, which stands between the indirect jumps and the blocks that they may reach.
    pub dispatch: Option<BlockId>,
    /// Whether data that is not run, such as a literal pool, stands among its instructions.
    pub has_inline_data: bool,
    /// At most how many bytes of data and helpers will stand between its last block and the continuation. If none do, the
    /// last block falls through to the continuation.
    pub end_gap: u64,
    /// Whether an `asm` statement, an exclusive access or a table of short distances depends on the blocks' order.
    pub keeps_order: bool,
    /// Whether a block may be entered from outside, by an address that is not only a jump table's entry.
    pub has_side_entries: bool,
    /// The symbol that the continuation goes by, once a jump to it is known.
    pub continuation: Option<SymbolId>,
    /// If its frame is private and its instructions' effects name the slots: how deep each slot is.
    pub slots: Option<Vec<u32>>,
    /// For a variant, the formulas that must not be zero for it to be used.
    pub assumptions: Vec<Formula<SymbolId>>,
}

/// An instruction, a directive or a run of bytes whose meaning is not known, so that it can only be kept as written.
#[derive(Clone, Debug)]
pub struct Verbatim {
    pub text: Box<[u8]>,
    /// The text in a normal spelling, without its symbols.
    pub template: String,
    /// The symbols that the template leaves out, in order.
    pub symbols: Vec<SymbolId>,
    pub max_bytes: u64,
}

/// Why a branch has its odds. All but `Even` speak of its less likely side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OddsSource {
    /// The source says them.
    Author,
    /// The compiler put that side in a cold section.
    Section,
    /// The compiler moved it out of the way.
    Order,
    /// It cannot reach the continuation.
    Leaves,
    /// It must make more calls on its way there.
    Calls,
    Even,
}

/// Why a stencil is refused, and the statement at fault.
#[derive(Debug)]
pub struct ProblemAt(pub Problem, pub StatementId);

impl Block {
    /// A block stays inline if its address is taken, since a jump table may hold distances within one section only,
    /// and if it names something that must be near.
    pub fn may_move_to_cold_section(&self) -> bool {
        !self.is_address_taken && !self.must_fall_through && !self.insts.iter().any(Inst::names_nearby)
    }

    pub fn new(end: Terminator) -> Block {
        Block {
            labels: Vec::new(),
            insts: Vec::new(),
            end,
            next: None,

            is_address_taken: false,
            must_fall_through: false,
            is_hot: false,
            frequency: 0.0,
            chance: 0.5,
            given: None,
            is_rare: false,
            is_in_cold_section: false,
            clobbered: RegSet::EMPTY,
        }
    }
}

impl Terminator {
    /// A branch's taken goal comes first.
    pub fn destinations(&self) -> impl Iterator<Item = Destination> + use<> {
        match *self {
            Terminator::Jump(destination, _) => [Some(destination), None],
            Terminator::Branch { taken, other, .. } => [Some(taken), Some(other)],
            _ => [None, None],
        }
        .into_iter()
        .flatten()
    }

    pub fn destinations_mut(&mut self) -> impl Iterator<Item = &mut Destination> {
        match self {
            Terminator::Jump(destination, _) => [Some(destination), None],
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

impl Destination {
    pub fn block(self) -> Option<BlockId> {
        let Destination::Block(block) = self else { return None };
        Some(block)
    }
}

impl Stencil {
    /// Where the function is entered, and the head of the list.
    pub const ENTRY: BlockId = BlockId(0);

    pub fn target(&self) -> Target {
        self.linkage.target
    }

    /// The instructions of all blocks, without their terminators.
    pub fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.blocks.iter().flat_map(|block| &block.insts)
    }

    /// The destination of a `jump` to `exit`, which is the continuation or a side exit. Only one symbol can be a stencil's
    /// continuation.
    pub fn leave(&mut self, exit: SymbolId, jump: StatementId) -> Result<Destination, ProblemAt> {
        match self.linkage[exit].kind {
            SymbolKind::Exit { .. } => Ok(Destination::Exit(exit)),
            SymbolKind::Continuation if *self.continuation.get_or_insert(exit) != exit => {
                let [first, second] =
                    [self.continuation.unwrap_or(exit), exit].map(|symbol| self.linkage.display(symbol));
                Err(ProblemAt(Problem::TwoContinuations(first, second), jump))
            }
            _ => Ok(Destination::Continue),
        }
    }

    /// The blocks of the list, in order.
    pub fn list(&self) -> impl Iterator<Item = BlockId> {
        std::iter::successors(Some(Stencil::ENTRY), |&block| self.blocks[block].next)
    }

    /// Whether some of its blocks may go to another section.
    pub fn may_split(&self) -> bool {
        !self.keeps_order && !self.has_inline_data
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
        self.blocks[block]
            .end
            .destinations_mut()
            .skip(side)
            .take(1)
            .for_each(|destination| *destination = Destination::Block(to));
    }

    /// Whether a block and a goal in its own stencil are in different sections.
    pub fn crosses_sections(&self, block: BlockId, destination: Destination) -> bool {
        matches!(destination, Destination::Block(_) | Destination::Continue)
            && self.blocks[block].is_in_cold_section
                != destination.block().is_some_and(|next| self.blocks[next].is_in_cold_section)
    }

    /// The edges between blocks. One that has left the list has none.
    pub fn graph(&self) -> Graph<BlockId> {
        Graph::new(self.blocks.len(), |block, successors| match self.blocks[block].end {
            Terminator::Indirect(_) => successors.extend(self.dispatch),
            Terminator::Dispatch => {
                successors.extend(self.blocks.ids().filter(|&block| self.blocks[block].is_address_taken))
            }
            ref end => successors.extend(end.destinations().filter_map(Destination::block)),
        })
    }

    /// The blocks where a run can start. The entry is last, so that a reversed postorder starts with it.
    pub fn roots(&self) -> impl Iterator<Item = BlockId> + use<> {
        self.dispatch.into_iter().chain([Stencil::ENTRY])
    }
}
