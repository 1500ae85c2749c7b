//! Sets the rare blocks apart, for the cold section: side exits, calls that never return, slow paths.
//!
//! A branch that tests one bit reaches no other section, so where the flags are free it becomes a test and a branch on
//! them.

use crate::isa::{Reach, RegSet};
use crate::passes::liveness::Liveness;
use crate::stencil::{BlockId, Destination, Stencil, Terminator, odds};

pub fn run(stencil: &mut Stencil) {
    if stencil.may_split() {
        odds::weigh(stencil);
        let rare: Vec<_> = stencil
            .list()
            .filter(|&id| stencil.blocks[id].is_rare && stencil.blocks[id].may_move_to_cold_section())
            .collect();
        set_apart(stencil, &rare);
        lengthen_bit_tests(stencil);
    }
}

pub fn set_apart(stencil: &mut Stencil, blocks: &[BlockId]) {
    blocks.iter().for_each(|&id| stencil.blocks[id].is_in_cold_section = true);
    let mut order: Vec<_> = stencil.list().collect();
    order.sort_by_key(|&id| stencil.blocks[id].is_in_cold_section);
    stencil.relink(&order);
}

fn lengthen_bit_tests(stencil: &mut Stencil) {
    let format = stencil.target().format;
    let mut liveness = None;
    for id in stencil.list().collect::<Vec<_>>() {
        let block = &stencil.blocks[id];
        let Terminator::Branch { ref inst, taken, other } = block.end else { continue };
        let is_far = |destination: Destination| {
            stencil.crosses_sections(id, destination) || matches!(destination, Destination::Exit(_))
        };
        if block.is_in_cold_section
            || !matches!(inst.reach(format), Reach::Stencil(_))
            || !(is_far(taken) || is_far(other))
        {
            continue;
        }
        let live = liveness.get_or_insert_with(|| Liveness::of(stencil)).after_end(stencil, id);
        if let Some([test, branch]) = inst
            .as_test_and_branch()
            .filter(|_| !live.intersects(RegSet::FLAGS))
            .map(|pair| pair.map(|syntax| inst.replaced(&syntax)))
        {
            let block = &mut stencil.blocks[id];
            block.insts.push(test);
            block.end = Terminator::Branch { inst: branch, taken, other };
        }
    }
}
