//! What the passes need to reorder a stencil's blocks, to redirect its edges and to split it between sections.

use super::{Block, BlockId, Destination, Stencil};
use crate::isa::Inst;

impl Block {
    /// A block must stay in its function's section if its address is taken, since a jump table can hold distances
    /// within one section only. So must a block that has to fall through, or that has a short-range reference to a
    /// label or a literal.
    pub fn may_move_to_cold_section(&self) -> bool {
        !self.is_address_taken && !self.must_fall_through && !self.insts.iter().any(Inst::names_nearby)
    }
}

impl Stencil {
    /// Whether the stencil may be split into a hot part and a cold part.
    pub fn may_split(&self) -> bool {
        !self.keeps_order && !self.has_inline_data
    }

    /// Relinks the list to hold exactly the blocks of `order`, which must start with the entry.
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

    /// Redirects one edge of `block` to the block `to`. `side` is an index into [`Terminator::destinations`].
    pub fn redirect(&mut self, block: BlockId, side: usize, to: BlockId) {
        self.blocks[block]
            .end
            .destinations_mut()
            .skip(side)
            .take(1)
            .for_each(|destination| *destination = Destination::Block(to));
    }

    /// Whether an edge from `block` to `destination` goes between the hot section and the cold section. The end label
    /// is in the hot section. False for side exits and other functions.
    pub fn crosses_sections(&self, block: BlockId, destination: Destination) -> bool {
        matches!(destination, Destination::Block(_) | Destination::Continue)
            && self.blocks[block].is_in_cold_section
                != destination.block().is_some_and(|next| self.blocks[next].is_in_cold_section)
    }
}
