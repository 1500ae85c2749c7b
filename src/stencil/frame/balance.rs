//! Checks that the stack's depth after each call is known wherever it matters.
//!
//! A callee may pop its arguments, as under `stdcall`. The frame analysis takes it to pop nothing, and requires a depth
//! of zero at each exit. No callee pops less than nothing, so a path that reaches an exit by relative adjustments alone
//! shows that none of its calls pops. Nothing shows that of a call whose paths all end in a `noreturn` call, or restore
//! the stack pointer from another register. After such a call, the stack pointer must not be used to address the frame.

use crate::Arch;
use crate::isa::{Flow, Inst, Reg, RegSet};
use crate::stencil::{BlockId, Linkage, Stencil, Terminator};
use crate::support::arena::Arena;
use crate::support::graph::Graph;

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

/// The callees of which a function does not show that they pop nothing: each a host's name, or `None` for any other.
#[derive(Clone, Debug, Default)]
pub struct Doubts(Vec<Option<Vec<u8>>>);

impl Doubts {
    /// Whether a call pops nothing, in a function whose calls the proof pairs with those of the one that has these doubts.
    pub fn clears(&self, linkage: &Linkage, call: &Inst) -> bool {
        let callee = host_called(linkage, call);
        self.0.iter().all(|doubted| doubted.is_some() && callee.is_some() && *doubted != callee)
    }
}

fn host_called(linkage: &Linkage, call: &Inst) -> Option<Vec<u8>> {
    let callee = &linkage[linkage.imported(call.symbols().next()?)];
    (!callee.is_defined).then(|| callee.name.clone())
}

/// Gives nothing if the depth is needed where it is not shown. `pops_nothing` says of a call whether that is known in some
/// other way.
pub(super) fn check(stencil: &Stencil, graph: &Graph<BlockId>, pops_nothing: impl Fn(&Inst) -> bool) -> Option<Doubts> {
    let is_call = |inst: &Inst| matches!(inst.flow, Flow::Call(_));
    // Returns the future at a block's start. `doubt` is told of each call that may pop, and whether that matters.
    let walk = |at_start: &Arena<BlockId, Future>, id: BlockId, doubt: &mut dyn FnMut(&Inst, bool)| {
        let block = &stencil.blocks[id];
        let leaves = block.leaves() && (stencil.dispatch.is_none() || !is_computed(&block.end));
        let at_end = graph.successors(id).iter().fold(Future { balances: leaves, needs_depth: false }, |all, &next| {
            let Future { balances, needs_depth } = at_start[next];
            Future { balances: all.balances || balances, needs_depth: all.needs_depth || needs_depth }
        });
        let mut future = at_end;
        // A `noreturn` call may seem to run into the next block. Where callees commonly pop, that block's depth could
        // match by chance, so such an edge says nothing of earlier calls.
        let mut may_not_return = matches!(block.end, Terminator::Jump(_, None));
        for inst in block.all_insts().rev() {
            if is_call(inst) {
                if !future.balances && !pops_nothing(inst) {
                    doubt(inst, future.needs_depth);
                }
                future.balances &= !(may_not_return && inst.arch == Arch::I686);
            }
            (future, may_not_return) = (future.before(inst), false);
        }
        future
    };
    if !stencil.blocks.iter().any(|block| block.insts.iter().any(is_call)) {
        return Some(Doubts::default());
    }
    let (order, mut at_start) = (graph.postorder([Stencil::ENTRY]), Arena::filled(Future::default(), graph.count()));
    graph.reversed().propagate(order.iter().copied(), |id| {
        let future = walk(&at_start, id, &mut |_, _| {});
        std::mem::replace(&mut at_start[id], future) != future
    });
    let (mut doubts, mut is_shown) = (Doubts::default(), true);
    for id in order {
        walk(&at_start, id, &mut |call, matters| {
            is_shown &= !matters;
            doubts.0.push(host_called(&stencil.linkage, call));
        });
    }
    doubts.0.sort_unstable();
    doubts.0.dedup();
    is_shown.then_some(doubts)
}

fn is_computed(end: &Terminator) -> bool {
    matches!(end, Terminator::Indirect(_) | Terminator::Dispatch)
}
