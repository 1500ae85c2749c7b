//! Keeps each branch within its reach, by giving it a *bridge*: a nearby block that only jumps to the far destination.
//! A jump changes no register or flag, so the meaning stays the same.
//!
//! ```text
//! tbz w0, #3, _JIT_JUMP_TARGET    =>        tbz w0, #3, A
//!                                           ...
//!                                       A:  b   _JIT_JUMP_TARGET
//! ```

use rustc_hash::FxHashMap;

use crate::Format;
use crate::isa::{self, Inst, Reach};
use crate::stencil::{Block, BlockId, Destination, Ending, Stencil, Terminator};
use crate::support::arena::Arena;

/// Whether the object format and the patcher let `branch`, at the end of `block`, have `destination` as its operand.
fn can_name(stencil: &Stencil, block: BlockId, branch: &Inst, destination: Destination) -> bool {
    let format = stencil.target().format;
    match (destination, branch.reach(format)) {
        (_, Reach::Anywhere) => true,
        (Destination::Block(_) | Destination::Continue, reach) => {
            matches!(reach, Reach::Program(_)) || !stencil.crosses_sections(block, destination)
        }
        // Mach-O has no relocation for such a branch.
        (Destination::Exit(exit), Reach::Program(_)) => format != Format::MachO || stencil.linkage[exit].takes_markers,
        _ => false,
    }
}

/// Adds a bridge for each destination in another section or stencil that a branch, or its inverse, cannot name. Runs
/// before the blocks are ordered.
pub fn bridge_far_destinations(stencil: &mut Stencil) {
    let mut bridges = FxHashMap::default();
    // If the order is fixed, a table may hold distances between blocks. A bridge after the last block lengthens none of
    // them.
    let last = stencil.keeps_order.then(|| stencil.list().last()).flatten();
    for id in stencil.blocks.ids() {
        let Block { end: Terminator::Branch { ref inst, taken, other }, is_in_cold_section, .. } = stencil.blocks[id]
        else {
            continue;
        };
        let is_near =
            matches!(other, Destination::Block(_) | Destination::Continue) && !stencil.crosses_sections(id, other);
        let is_far = [
            !can_name(stencil, id, inst, taken),
            !is_near && inst.inverted().is_some_and(|inverse| !can_name(stencil, id, &inverse, other)),
        ];
        for (side, destination) in [taken, other].into_iter().enumerate().filter(|&(side, _)| is_far[side]) {
            let bridge = Block { is_in_cold_section, ..Block::new(Terminator::Jump(destination, None)) };
            let previous = if side == 0 { last.unwrap_or(id) } else { id };
            let bridge = *bridges
                .entry((destination, is_in_cold_section))
                .or_insert_with(|| stencil.insert_after(previous, bridge));
            stencil.redirect(id, side, bridge);
        }
    }
}

/// Bridges the branches that the layout may have put out of reach. Each block is measured as if it had bridges
/// already, so adding them breaks no other branch, and one sweep is enough.
pub fn bridge_long_distances(stencil: &mut Stencil) {
    let target = stencil.target();
    let (_, longest) = isa::size_bounds(target.arch);
    let reach = |block: &Block| match block.end {
        Terminator::Branch { ref inst, .. } => inst.reach(target.format).bytes(),
        _ => None,
    };
    let Some(shortest) = stencil.blocks.iter().filter_map(reach).min() else { return };
    let order: Vec<_> = stencil.list().collect();
    let mut spans = Arena::<BlockId, (u64, u64)>::filled((0, 0), stencil.blocks.len());
    let mut end = 0;
    for &id in &order {
        let block = &stencil.blocks[id];
        let start = end;
        end += block
            .insts
            .iter()
            .map(|inst| stencil.verbatim.get(&inst.origin).map_or(longest, |it| it.max_bytes))
            .sum::<u64>();
        spans[id] = (start, end);
        // Leave room for a branch and its two bridges, or else for a branch and a jump.
        end += longest * if reach(block).is_some() { 3 } else { 2 };
    }
    end += stencil.end_gap;
    if end < shortest {
        return;
    }
    for id in order {
        let block = &stencil.blocks[id];
        let (Some(reach), Some(destination)) = (reach(block), Ending::in_list(stencil, id).branch) else {
            continue;
        };
        let offset = match destination {
            _ if stencil.crosses_sections(id, destination) => continue,
            Destination::Block(destination) => spans[destination].0,
            Destination::Continue => end,
            _ => continue,
        };
        if offset.abs_diff(spans[id].1) + longest < reach {
            continue;
        }
        // Each bridge is inserted right after the block, so the near side's ends up last. There it needs no jump if its
        // destination comes next.
        let mut sides: Vec<_> = block.end.destinations().enumerate().collect();
        sides.sort_by_key(|&(_, side)| side == destination);
        let (is_hot, is_in_cold_section) = (block.is_hot, block.is_in_cold_section);
        for (side, destination) in sides {
            let is_hot = is_hot && destination.block().is_none_or(|next| stencil.blocks[next].is_hot);
            let bridge = stencil.insert_after(
                id,
                Block { is_hot, is_in_cold_section, ..Block::new(Terminator::Jump(destination, None)) },
            );
            stencil.redirect(id, side, bridge);
        }
    }
}
