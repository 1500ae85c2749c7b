//! Takes the blocks that nothing reaches out of the list. A block whose address is taken counts as reached.

use super::Context;
use crate::arena::Arena;
use crate::cfg::{BlockId, Function, Terminator};

pub fn run(function: &mut Function, _: &Context) {
    let reached = function.graph().postorder(function.roots());
    if reached.len() == function.blocks.len() {
        return;
    }
    let mut is_reached = Arena::<BlockId, bool>::filled(false, function.blocks.len());
    reached.into_iter().for_each(|block| is_reached[block] = true);
    let order: Vec<_> = function.list().filter(|&block| is_reached[block]).collect();
    function.relink(&order);
    for id in function.blocks.ids().filter(|&id| !is_reached[id]) {
        let block = &mut function.blocks[id];
        (block.insts, block.end, block.next) = (Vec::new(), Terminator::Unreachable, None);
    }
}
