//! What a stencil costs, by the odds of its branches.

use super::size::Measure;
use crate::stencil::{Destination, Ending, Stencil, Terminator, odds};

/// What a stencil costs on its way to the continuation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    /// The bytes between the entry and the continuation, without helpers and pools. On x86, an instruction that
    /// stencilopt does not know counts as five.
    pub bytes: u64,
    /// The instructions that a run is expected to take.
    pub instructions: f64,
    /// The jumps and branches that a run is expected to take.
    pub taken_jumps: f64,
}

/// The cost of a stencil as the compiler wrote it, with its jump to the continuation.
pub fn of_input(stencil: &Stencil) -> Cost {
    // Any end gap keeps the last block from falling through to the continuation.
    of(&mut Stencil { end_gap: 1, ..stencil.clone() })
}

/// The cost of a stencil with its blocks in their current order. Also recomputes the stencil's odds.
pub fn of(stencil: &mut Stencil) -> Cost {
    odds::weigh(stencil);
    let inline: Vec<_> = stencil.list().filter(|&id| !stencil.blocks[id].is_in_cold_section).collect();
    let mut cost = Cost { bytes: Measure::new(stencil).bytes(&inline), ..Cost::default() };
    for (id, block) in stencil.list().map(|id| (id, &stencil.blocks[id])).filter(|(_, block)| block.is_hot) {
        let ending = Ending::in_list(stencil, id);
        let is_hot = |destination: &Destination| {
            destination.block().map_or(*destination == Destination::Continue, |next| stencil.blocks[next].is_hot)
        };
        let branching = ending.branching(block);
        let jumping = ending.jump.filter(is_hot).map_or(0.0, |_| 1.0 - branching);
        let is_indirect = f64::from(u8::from(matches!(block.end, Terminator::Indirect(_))));
        cost.instructions += block.frequency * (block.all_insts().filter(|inst| inst.emits).count() as f64 + jumping);
        cost.taken_jumps += block.frequency * (branching + jumping + is_indirect);
    }
    cost
}
