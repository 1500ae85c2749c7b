//! Moves the rare blocks to the cold section: side exits, calls that never return, slow paths.
//!
//! ```text
//!     je    A                    jne   B
//!     callq slow       =>    A:  ...
//! A:  ...                    B:  callq slow      (in the cold section)
//!                                jmp   A
//! ```
//!
//! Only the blocks' positions change, and no edge does, so the meaning stays the same.
//!
//! AArch64's `tbz` and `tbnz` cannot reach another section. Where the flags are dead, such a branch becomes a test and
//! a conditional branch, which can.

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
        move_to_cold_section(stencil, &rare);
        lengthen_bit_tests(stencil);
    }
}

/// Puts `blocks` in the cold section, at the end of the list, and otherwise keeps the order.
pub fn move_to_cold_section(stencil: &mut Stencil, blocks: &[BlockId]) {
    blocks.iter().for_each(|&id| stencil.blocks[id].is_in_cold_section = true);
    let mut order: Vec<_> = stencil.list().collect();
    order.sort_by_key(|&id| stencil.blocks[id].is_in_cold_section);
    stencil.relink(&order);
}

/// Replaces each bit-test branch from the hot part to the cold section or a side exit by a test and a branch, if the
/// flags are dead.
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
        if !live.intersects(RegSet::FLAGS)
            && let Some(pair) = inst.as_test_and_branch()
        {
            let [test, branch] = pair.map(|syntax| inst.replaced(&syntax));
            let block = &mut stencil.blocks[id];
            block.insts.push(test);
            block.end = Terminator::Branch { inst: branch, taken, other };
        }
    }
}
