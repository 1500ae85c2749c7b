//! Removes the blocks that no path reaches, and that therefore never run. A block whose address is taken counts as
//! reached.
//!
//! ```text
//!     jmp  A                  jmp  A
//!     incq %rax    =>     A:  ...
//! A:  ...
//! ```
//!
//! A removed block keeps its id, but is emptied and leaves the list.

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
