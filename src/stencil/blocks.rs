//! A stencil as a linked list of basic blocks.
//!
//! Every edge is explicit: a block that falls through to the next block ends in a jump to that block. Only printing
//! decides which jumps need an instruction. Blocks hold only instructions, so removing a block removes no directive or
//! data.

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
    /// The continuation.
    Continue,
    /// A side exit.
    Exit(SymbolId),
    /// Another function, of this file or of the host.
    Function(Expr),
}

#[derive(Clone, Debug)]
pub enum Terminator {
    /// The statement is the jump instruction in the input. It is `None` for a fall-through, or a jump that a pass made.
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
    /// The terminator of the dispatch block, [`Stencil::dispatch`]. Goes to any block whose address is taken.
    Dispatch,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub labels: Vec<SymbolId>,
    pub insts: Vec<Inst>,
    pub end: Terminator,
    /// The next block in the list, which gives the layout order.
    pub next: Option<BlockId>,

    /// Whether something other than a jump or a branch refers to the block. Such a block cannot be removed.
    pub is_address_taken: bool,
    /// Whether the block must fall through to its successor, because it ends in a call of the successor's label. That
    /// is how i686 code reads the program counter: the label must equal the return address.
    pub must_fall_through: bool,
    /// Whether the block can reach the continuation.
    pub is_hot: bool,
    /// The estimated number of times that the block runs for each run of the function.
    pub frequency: f64,
    /// The chance that the block's branch is taken.
    pub chance: f64,
    /// The chance that the block's branch is taken, and the evidence for it, if the author or the compiler gave a hint.
    pub given: Option<(f64, OddsSource)>,
    /// Whether every path from the entry to the block takes a rare side of some branch.
    pub is_rare: bool,
    /// Whether the block goes in the cold section. Such blocks come last in the list.
    pub is_in_cold_section: bool,
    /// The registers that every path to the block's end overwrites, and that the function never saves.
    pub clobbered: RegSet,
}

#[derive(Clone, Debug)]
pub struct Stencil {
    /// The function's name as C spells it, without the target's prefix.
    pub name: String,
    /// The function's first statement. It is used only to locate error messages.
    pub origin: StatementId,
    pub blocks: Arena<BlockId, Block>,
    /// The symbols and formulas that operands refer to. Clones of a stencil share this until a pass adds a formula.
    pub linkage: Rc<Linkage>,
    /// The text of each opaque instruction, by its origin.
    pub verbatim: FxHashMap<StatementId, Verbatim>,
    /// The registers that are live at the stencil's exits.
    pub live: Live,
    /// The dispatch block, if some block's address is taken. It is empty and not in the list. It is the successor of
    /// every indirect jump, and a predecessor of every block whose address is taken.
    pub dispatch: Option<BlockId>,
    /// Whether data that is never executed, such as a literal pool, lies among the instructions.
    pub has_inline_data: bool,
    /// An upper bound on the bytes of data and helpers between the last block and the end label. If it is zero, the
    /// last block can fall through to the continuation.
    pub end_gap: u64,
    /// Whether the blocks must keep their order, because of an `asm` statement, a load-exclusive instruction or a jump
    /// table with narrow entries.
    pub keeps_order: bool,
    /// Whether a block other than the entry may be entered from outside, because its address is used for more than a
    /// jump table.
    pub has_side_entries: bool,
    /// The continuation's symbol, once a jump to it has been read.
    pub continuation: Option<SymbolId>,
    /// The depth of each stack slot, if the frame is private and the instructions' effects list the slots that they
    /// access.
    pub slots: Option<Vec<u32>>,
    /// For a variant, the formulas that must all be nonzero for the variant to be used.
    pub assumptions: Vec<Formula<SymbolId>>,
}

/// An instruction, a directive or a run of bytes whose meaning is not known, so that it can only be kept as written.
#[derive(Clone, Debug)]
pub struct Verbatim {
    pub text: Box<[u8]>,
    /// The text in a normalized spelling, without its symbols.
    pub template: String,
    /// The symbols that the template leaves out, in order.
    pub symbols: Vec<SymbolId>,
    pub max_bytes: u64,
}

/// The evidence for a branch's odds. "That side" below is the branch's less likely side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OddsSource {
    /// The author gave the odds in the source code.
    Author,
    /// The compiler put that side in a cold section.
    Section,
    /// The compiler's block order suggests that it took that side to be unlikely.
    Order,
    /// That side cannot reach the continuation.
    Leaves,
    /// That side makes more calls than the other on its way to the continuation.
    Calls,
    /// Nothing favors either side.
    Even,
}

/// Why a stencil is refused, and the statement at fault.
#[derive(Debug)]
pub struct ProblemAt(pub Problem, pub StatementId);

impl Block {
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
    /// The direct destinations. For a branch, the taken destination comes first.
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
    /// The entry block, which is also the head of the list.
    pub const ENTRY: BlockId = BlockId(0);

    pub fn target(&self) -> Target {
        self.linkage.target
    }

    /// The instructions of all blocks, without their terminators.
    pub fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.blocks.iter().flat_map(|block| &block.insts)
    }

    /// The destination of a `jump` to `exit`, which is the continuation, the end label or a side exit. Records the
    /// continuation's symbol, and fails if the stencil already continues by a different symbol.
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

    /// The control-flow graph. A block that has been removed from the list has no edges.
    pub fn graph(&self) -> Graph<BlockId> {
        Graph::new(self.blocks.len(), |block, successors| match self.blocks[block].end {
            Terminator::Indirect(_) => successors.extend(self.dispatch),
            Terminator::Dispatch => {
                successors.extend(self.blocks.ids().filter(|&block| self.blocks[block].is_address_taken))
            }
            ref end => successors.extend(end.destinations().filter_map(Destination::block)),
        })
    }

    /// The roots of the graph: the dispatch block, if any, and the entry. The entry is last, so that a reverse
    /// postorder starts with it.
    pub fn roots(&self) -> impl Iterator<Item = BlockId> + use<> {
        self.dispatch.into_iter().chain([Stencil::ENTRY])
    }
}
