//! Removes the instructions whose results nothing reads: computations, loads of constants, spills and reloads.
//!
//! ```text
//! movq %rdi, %rax
//! movl $1, %eax      =>    movl $1, %eax
//! ```
//!
//! Only an instruction without side effects is removed, and only if all that it writes is dead, so nothing can observe
//! the change.

use crate::isa::RegSet;
use crate::passes::liveness::{Liveness, is_dead, needed_effects};
use crate::stencil::{Stencil, live_before};

pub fn run(stencil: &mut Stencil) {
    let liveness = Liveness::without_dead(stencil);
    for &id in &liveness.flow.postorder {
        let mut live = liveness.at_end(stencil, id);
        let insts = &mut stencil.blocks[id].insts;
        insts.reverse();
        insts.retain_mut(|inst| {
            let stays = !is_dead(inst, live);
            inst.named.reads = inst.named.reads - (RegSet::SLOTS - needed_effects(inst, live).reads);
            live = if stays { live_before(needed_effects(inst, live), live) } else { live };
            stays
        });
        insts.reverse();
    }
}
