//! Takes the blocks that nothing reaches out of the list. A block whose address is taken counts as reached.

use crate::stencil::{BlockId, Stencil, Terminator};
use crate::support::arena::Arena;

pub fn run(stencil: &mut Stencil) {
    let reached = stencil.graph().postorder(stencil.roots());
    if reached.len() == stencil.blocks.len() {
        return;
    }
    let mut is_reached = Arena::<BlockId, bool>::filled(false, stencil.blocks.len());
    reached.into_iter().for_each(|block| is_reached[block] = true);
    let order: Vec<_> = stencil.list().filter(|&block| is_reached[block]).collect();
    stencil.relink(&order);
    for id in stencil.blocks.ids().filter(|&id| !is_reached[id]) {
        let block = &mut stencil.blocks[id];
        (block.insts, block.end, block.next) = (Vec::new(), Terminator::Unreachable, None);
    }
}
