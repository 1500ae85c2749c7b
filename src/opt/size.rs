//! Measures an order of blocks in bytes. On x86 that depends on the order, since a near jump is shorter than a far one.

use super::lower;
use crate::Arch;
use crate::arena::Arena;
use crate::cfg::{BlockId, Function, Goal, Terminator};
use crate::isa;

/// Each round lengthens the jumps that the last one's lengthening put out of reach. An assembler goes on until none is
/// left, which takes more rounds only in code that is made for it.
const MAX_ROUNDS: usize = 4;

pub struct Measure<'f> {
    function: &'f Function,
    arch: Arch,
    trailer: u64,
    /// Each block's size without its jump and branch.
    bodies: Arena<BlockId, u32>,
    starts: Arena<BlockId, i64>,
    /// The jumps and branches of the order that is being measured: block, goal, whether it is a branch, size, end.
    jumps: Vec<(BlockId, Goal, bool, u32, i64)>,
}

impl<'f> Measure<'f> {
    pub fn new(function: &'f Function, arch: Arch, trailer: u64) -> Self {
        let bodies = function.blocks.iter().map(|block| {
            let last = match &block.end {
                Terminator::Indirect(inst) | Terminator::Return(inst) | Terminator::Trap(inst) => inst.size(),
                Terminator::Unreachable => isa::jump_size(arch, false, Some(0)),
                _ => 0,
            };
            block.insts.iter().map(|inst| inst.size()).sum::<u32>() + last
        });
        Measure {
            function,
            arch,
            trailer,
            bodies: bodies.collect(),
            starts: Arena::filled(0, function.blocks.len()),
            jumps: Vec::new(),
        }
    }

    /// A measure, unless every jump within the function has one size in any order.
    pub fn if_order_matters(function: &'f Function, arch: Arch, trailer: u64) -> Option<Self> {
        let size_at = |distance| isa::jump_size(arch, true, distance);
        let measure = (size_at(None) != size_at(Some(0))).then(|| Measure::new(function, arch, trailer))?;
        let at_most: u32 = function
            .list()
            .map(|id| measure.bodies[id] + size_at(None) * function.blocks[id].end.goals().count() as u32)
            .sum();
        (size_at(Some(i64::from(at_most) + trailer as i64)) != size_at(Some(0))).then_some(measure)
    }

    /// How much longer the jumps within the function are than if all were near, in near jumps.
    pub fn growth(&mut self, order: &[BlockId]) -> f64 {
        self.bytes(order);
        let near = isa::jump_size(self.arch, false, Some(0));
        let inner = self.jumps.iter().filter(|jump| {
            matches!(jump.1, Goal::Block(_) | Goal::Continue) && !self.function.is_across(jump.0, jump.1)
        });
        f64::from(inner.map(|jump| jump.3 - near).sum::<u32>()) / f64::from(near)
    }

    pub fn bytes(&mut self, order: &[BlockId]) -> u64 {
        self.jumps.clear();
        for (index, &id) in order.iter().enumerate() {
            let follower = lower::runs_into(self.function, id, order.get(index + 1).copied(), self.trailer);
            let ending = lower::ending(&self.function.blocks[id], follower);
            for (goal, is_branch) in [(ending.branch, true), (ending.jump, false)] {
                self.jumps
                    .extend(goal.map(|goal| (id, goal, is_branch, isa::jump_size(self.arch, is_branch, Some(0)), 0)));
            }
        }
        let mut end = 0;
        for _ in 0..MAX_ROUNDS {
            end = 0;
            let mut jumps = self.jumps.iter_mut().peekable();
            for &id in order {
                self.starts[id] = end;
                end += i64::from(self.bodies[id]);
                while let Some(jump) = jumps.next_if(|jump| jump.0 == id) {
                    end += i64::from(jump.3);
                    jump.4 = end;
                }
            }
            let mut has_grown = false;
            for (id, goal, is_branch, size, from) in &mut self.jumps {
                let offset = match *goal {
                    _ if self.function.is_across(*id, *goal) => None,
                    Goal::Block(block) => Some(self.starts[block]),
                    Goal::Continue => Some(end + self.trailer as i64),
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
