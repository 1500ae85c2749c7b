//! Checks that the stack's depth after each call is known wherever it matters.
//!
//! A callee may pop its arguments, as under `stdcall`. The frame analysis takes it to pop nothing, and requires a depth
//! of zero at each exit. No callee pops less than nothing, so a path that reaches an exit by relative adjustments alone
//! shows that none of its calls pops. Nothing shows that of a call whose paths all end in a `noreturn` call, or restore
//! the stack pointer from another register. After such a call, the stack pointer must not be used to address the frame.

use super::{BlockId, Function, Terminator};
use crate::Arch;
use crate::arena::Arena;
use crate::graph::Graph;
use crate::isa::{Flow, Inst, Reg, RegSet};

/// What may happen after a point of the function.
#[derive(Clone, Copy, Default, PartialEq)]
struct Future {
    /// Some path leaves the function, with only relative adjustments of the stack pointer on the way.
    balances: bool,
    /// Some path computes an address from the stack pointer.
    needs_depth: bool,
}

impl Future {
    fn before(self, inst: &Inst) -> Future {
        let (stack, effects) = (Reg::stack_pointer(inst.arch), inst.named);
        if !effects.reads.contains(stack) {
            return if effects.writes.contains(stack) { Future::default() } else { self };
        }
        let copies = effects.writes.intersects(RegSet::GENERAL - RegSet::of(stack));
        Future { needs_depth: self.needs_depth || effects.loads || effects.stores || copies, ..self }
    }
}

/// `pops_nothing` says of a call whether that is known in some other way.
pub(super) fn is_shown(function: &Function, graph: &Graph<BlockId>, pops_nothing: impl Fn(&Inst) -> bool) -> bool {
    let is_call = |inst: &Inst| matches!(inst.flow, Flow::Call(_));
    // Returns the future at a block's start, and whether all its calls pass the check.
    let walk = |at_start: &Arena<BlockId, Future>, id: BlockId| {
        let block = &function.blocks[id];
        let leaves = block.leaves() && (function.dispatch.is_none() || !is_computed(&block.end));
        let at_end = graph.successors(id).iter().fold(Future { balances: leaves, needs_depth: false }, |all, &next| {
            let Future { balances, needs_depth } = at_start[next];
            Future { balances: all.balances || balances, needs_depth: all.needs_depth || needs_depth }
        });
        let (mut future, mut is_known) = (at_end, true);
        // A `noreturn` call may seem to run into the next block. Where callees commonly pop, that block's depth could
        // match by chance, so such an edge says nothing of earlier calls.
        let mut may_not_return = matches!(block.end, Terminator::Jump(_, None));
        for inst in block.all_insts().rev() {
            if is_call(inst) {
                is_known &= future.balances || !future.needs_depth || pops_nothing(inst);
                future.balances &= !(may_not_return && inst.arch == Arch::I686);
            }
            (future, may_not_return) = (future.before(inst), false);
        }
        (future, is_known)
    };
    if !function.blocks.iter().any(|block| block.insts.iter().any(is_call)) {
        return true;
    }
    let (order, mut at_start) = (graph.postorder([Function::ENTRY]), Arena::filled(Future::default(), graph.count()));
    graph.reversed().propagate(order.iter().copied(), |id| {
        let (future, _) = walk(&at_start, id);
        std::mem::replace(&mut at_start[id], future) != future
    });
    order.into_iter().all(|id| walk(&at_start, id).1)
}

fn is_computed(end: &Terminator) -> bool {
    matches!(end, Terminator::Indirect(_) | Terminator::Dispatch)
}
