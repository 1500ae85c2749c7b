//! Removes the instructions whose results nothing reads: computations, loads of constants, spills and reloads.

use super::Context;
use super::liveness::{Liveness, is_dead, needed};
use crate::cfg::{Function, live_before};
use crate::isa::RegSet;

pub fn run(function: &mut Function, context: &Context) {
    let liveness = Liveness::without_dead(function, context);
    for &id in &liveness.shape.postorder {
        let mut live = liveness.at_end(function, id, context);
        let insts = &mut function.blocks[id].insts;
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
