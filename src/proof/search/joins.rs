//! Where the paths of one function join.

use crate::proof::ir::{Block, BlockId, Edge, Function, Op, Terminator};
use crate::support::arena::Arena;

pub struct Joins {
    /// How many edges lead to each block.
    edges: Arena<BlockId, u32>,
    /// How many edges lead to each block, where an edge to a block that only jumps counts for the jump's destination.
    entrances: Arena<BlockId, u32>,
    /// Where each block leads, past the blocks that only jump.
    ends_up_at: Arena<BlockId, BlockId>,
}

/// Where a block jumps, if it computes nothing.
fn forwards_to(block: &Block) -> Option<BlockId> {
    let Terminator::Jump(edge) = &block.end else { return None };
    block.insts.iter().all(|inst| matches!(inst.op, Op::Get(_))).then_some(edge.block)
}

impl Joins {
    /// The function's blocks must be in reverse postorder.
    pub fn of(function: &Function) -> Joins {
        let mut edges = Arena::filled(0, function.blocks.len());
        function.blocks.iter().flat_map(|block| block.end.edges()).for_each(|edge| edges[edge.block] += 1);
        let mut joins = Joins { entrances: edges.clone(), edges, ends_up_at: function.blocks.ids().collect() };
        // Paths that join at a mere jump count as joining where it leads, as they do once the optimizer has removed it.
        for id in function.blocks.ids().rev() {
            if let Some(next) = forwards_to(&function.blocks[id])
                && (next > id || forwards_to(&function.blocks[next]).is_none())
            {
                joins.ends_up_at[id] = joins.ends_up_at[next];
                let extra = std::mem::replace(&mut joins.entrances[id], 1).saturating_sub(1);
                joins.entrances[joins.ends_up_at[id]] += extra;
            }
        }
        for block in function.blocks.iter() {
            if let Terminator::Branch(_, edges) = &block.end
                && let Some(shared) = joins.shared_destination(edges)
            {
                joins.entrances[shared] -= 1;
            }
        }
        joins
    }

    pub fn is_join(&self, block: BlockId) -> bool {
        self.entrances[block] > 1
    }

    /// The block that both edges of a branch lead to by jumps alone, if there is one.
    pub fn shared_destination(&self, [taken, other]: &[Edge; 2]) -> Option<BlockId> {
        Some(self.ends_up_at[taken.block]).filter(|&block| block == self.ends_up_at[other.block])
    }

    /// Whether some other edge of the function leads to a block that one of these leads to.
    pub fn has_other_entrance(&self, mut edges: Vec<&Edge>) -> bool {
        edges.sort_by_key(|&edge| (edge.block, std::ptr::from_ref(edge)));
        edges.dedup_by(|a, b| std::ptr::eq(*a, *b));
        edges.chunk_by(|a, b| a.block == b.block).any(|same| same.len() < self.edges[same[0].block] as usize)
    }
}
