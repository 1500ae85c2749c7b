//! Removes the instructions whose results nothing reads: computations, loads of constants, spills and reloads.

use crate::isa::RegSet;
use crate::passes::liveness::{Liveness, is_dead, needed};
use crate::stencil::{Stencil, live_before};

pub fn run(stencil: &mut Stencil) {
    let liveness = Liveness::without_dead(stencil);
    for &id in &liveness.flow.postorder {
        let mut live = liveness.at_end(stencil, id);
        let insts = &mut stencil.blocks[id].insts;
        insts.reverse();
        insts.retain_mut(|inst| {
            let stays = !is_dead(inst, live);
            inst.named.reads = inst.named.reads - (RegSet::SLOTS - needed(inst, live).reads);
            live = if stays { live_before(needed(inst, live), live) } else { live };
            stays
        });
        insts.reverse();
    }
}
