//! Measures an order of blocks in bytes. On x86 that depends on the order, since a jump has a short and a long encoding.

use crate::stencil::{BlockId, Destination, Ending, Stencil, Terminator, falls_into};
use crate::support::arena::Arena;
use crate::{Arch, isa};

/// The most rounds of branch relaxation. Each round lengthens the jumps that the previous round put out of reach. An
/// assembler goes on until none is left, but only contrived code needs more rounds than this.
const MAX_ROUNDS: usize = 4;

/// A jump or a branch in the order that is being measured.
struct SizedJump {
    block: BlockId,
    destination: Destination,
    is_branch: bool,
    size: u32,
    /// The offset of the byte after the instruction.
    end: i64,
}

/// Measures orders of one stencil's blocks.
pub struct Measure<'f> {
    stencil: &'f Stencil,
    arch: Arch,
    /// Each block's size without its jump and branch.
    bodies: Arena<BlockId, u32>,
    /// Each block's offset in the order that is being measured.
    starts: Arena<BlockId, i64>,
    jumps: Vec<SizedJump>,
}

impl<'f> Measure<'f> {
    pub fn new(stencil: &'f Stencil) -> Self {
        let arch = stencil.target().arch;
        let bodies = stencil.blocks.iter().map(|block| {
            let last = match &block.end {
                Terminator::Indirect(inst) | Terminator::Return(inst) | Terminator::Trap(inst) => inst.size(),
                Terminator::Unreachable => isa::jump_size(arch, false, Some(0)),
                _ => 0,
            };
            block.insts.iter().map(|inst| inst.size()).sum::<u32>() + last
        });
        Measure {
            stencil,
            arch,
            bodies: bodies.collect(),
            starts: Arena::filled(0, stencil.blocks.len()),
            jumps: Vec::new(),
        }
    }

    /// Returns `None` if every jump within the stencil has the same size in any order.
    pub fn if_order_matters(stencil: &'f Stencil) -> Option<Self> {
        let arch = stencil.target().arch;
        let size_at = |distance| isa::jump_size(arch, true, distance);
        let measure = (size_at(None) != size_at(Some(0))).then(|| Measure::new(stencil))?;
        let at_most: u32 = stencil
            .list()
            .map(|id| measure.bodies[id] + size_at(None) * stencil.blocks[id].end.destinations().count() as u32)
            .sum();
        (size_at(Some(i64::from(at_most) + stencil.end_gap as i64)) != size_at(Some(0))).then_some(measure)
    }

    /// The extra bytes that the jumps within a section take in `order` because some are long, as a multiple of a short
    /// jump's size.
    pub fn growth(&mut self, order: &[BlockId]) -> f64 {
        self.bytes(order);
        let near = isa::jump_size(self.arch, false, Some(0));
        let inner = self.jumps.iter().filter(|jump| {
            matches!(jump.destination, Destination::Block(_) | Destination::Continue)
                && !self.stencil.crosses_sections(jump.block, jump.destination)
        });
        f64::from(inner.map(|jump| jump.size - near).sum::<u32>()) / f64::from(near)
    }

    /// The size of the blocks in `order`, with the jumps and branches that they need in that order.
    pub fn bytes(&mut self, order: &[BlockId]) -> u64 {
        self.jumps.clear();
        for (index, &id) in order.iter().enumerate() {
            let follower = falls_into(self.stencil, id, order.get(index + 1).copied());
            let ending = Ending::of(&self.stencil.blocks[id], follower);
            for (destination, is_branch) in [(ending.branch, true), (ending.jump, false)] {
                self.jumps.extend(destination.map(|destination| {
                    // A jump that leaves the stencil is long in any order. All others start short.
                    let is_inner = matches!(destination, Destination::Block(_) | Destination::Continue);
                    let size = isa::jump_size(self.arch, is_branch, is_inner.then_some(0));
                    SizedJump { block: id, destination, is_branch, size, end: 0 }
                }));
            }
        }
        let mut end = 0;
        for _ in 0..MAX_ROUNDS {
            end = 0;
            let mut jumps = self.jumps.iter_mut().peekable();
            for &id in order {
                self.starts[id] = end;
                end += i64::from(self.bodies[id]);
                while let Some(jump) = jumps.next_if(|jump| jump.block == id) {
                    end += i64::from(jump.size);
                    jump.end = end;
                }
            }
            let mut has_grown = false;
            for SizedJump { block: id, destination, is_branch, size, end: from } in &mut self.jumps {
                let offset = match *destination {
                    _ if self.stencil.crosses_sections(*id, *destination) => None,
                    Destination::Block(block) => Some(self.starts[block]),
                    Destination::Continue => Some(end + self.stencil.end_gap as i64),
                    _ => None,
                };
                let needed = isa::jump_size(self.arch, *is_branch, offset.map(|offset| offset - *from));
                has_grown |= needed > *size;
                *size = needed.max(*size);
            }
            if !has_grown {
                break;
            }
        }
        end as u64
    }
}
