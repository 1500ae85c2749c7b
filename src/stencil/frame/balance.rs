//! Checks that the stack's depth after each call is known wherever it matters.
//!
//! A callee may pop its arguments, as under `stdcall`. The frame analysis assumes that callees pop nothing, and
//! requires a depth of zero at each exit. No callee pops a negative amount, so a path that reaches an exit with only
//! relative adjustments of the stack pointer proves that none of its calls pops. There is no such proof for a call if
//! every path from it ends in a `noreturn` call, or restores the stack pointer from another register. After an unproven
//! call, the stack pointer must not be used to address the frame.

use crate::Arch;
use crate::isa::{Flow, Inst, Reg, RegSet};
use crate::stencil::{BlockId, Linkage, Stencil, Terminator};
use crate::support::arena::Arena;
use crate::support::graph::Graph;

/// What the paths from a point in the function do with the stack pointer. This is the fact of a backward analysis.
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

/// The callees that a function does not prove to pop nothing. Each is a host function's name, or `None` for an indirect
/// call or a callee defined in the file.
#[derive(Clone, Debug, Default)]
pub struct PoppingSuspects(Vec<Option<Vec<u8>>>);

impl PoppingSuspects {
    /// Whether `call` certainly goes to none of these callees, and so pops nothing. `call` is in another function,
    /// whose calls the proof matches with those of the function that was checked.
    pub fn excludes(&self, linkage: &Linkage, call: &Inst) -> bool {
        let callee = host_called(linkage, call);
        self.0.iter().all(|suspect| suspect.is_some() && callee.is_some() && *suspect != callee)
    }
}

/// The name of the undefined symbol that `call` refers to, directly or through an import slot.
fn host_called(linkage: &Linkage, call: &Inst) -> Option<Vec<u8>> {
    let callee = &linkage[linkage.imported(call.symbols().next()?)];
    (!callee.is_defined).then(|| callee.name.clone())
}

/// Returns the callees that may pop their arguments, or `None` if the frame is addressed after a call to such a callee.
/// `pops_nothing` says whether a call is known by other means to pop nothing.
pub(super) fn check(
    stencil: &Stencil,
    graph: &Graph<BlockId>,
    pops_nothing: impl Fn(&Inst) -> bool,
) -> Option<PoppingSuspects> {
    let is_call = |inst: &Inst| matches!(inst.flow, Flow::Call(_));
    // The transfer function: returns the `Future` at a block's start. `report` receives each call that may pop, and
    // whether the depth is needed after that call.
    let walk = |at_start: &Arena<BlockId, Future>, id: BlockId, report: &mut dyn FnMut(&Inst, bool)| {
        let block = &stencil.blocks[id];
        let leaves = block.leaves() && (stencil.dispatch.is_none() || !is_computed(&block.end));
        let at_end = graph.successors(id).iter().fold(Future { balances: leaves, needs_depth: false }, |all, &next| {
            let Future { balances, needs_depth } = at_start[next];
            Future { balances: all.balances || balances, needs_depth: all.needs_depth || needs_depth }
        });
        let mut future = at_end;
        // A `noreturn` call may appear to fall through to the next block. On i686, where callees commonly pop, that
        // block's depth could match by chance, so such an edge proves nothing about earlier calls.
        let mut may_not_return = matches!(block.end, Terminator::Jump(_, None));
        for inst in block.all_insts().rev() {
            if is_call(inst) {
                if !future.balances && !pops_nothing(inst) {
                    report(inst, future.needs_depth);
                }
                future.balances &= !(may_not_return && inst.arch == Arch::I686);
            }
            (future, may_not_return) = (future.before(inst), false);
        }
        future
    };
    if !stencil.blocks.iter().any(|block| block.insts.iter().any(is_call)) {
        return Some(PoppingSuspects::default());
    }
    let (order, mut at_start) = (graph.postorder([Stencil::ENTRY]), Arena::filled(Future::default(), graph.count()));
    graph.reversed().propagate(order.iter().copied(), |id| {
        let future = walk(&at_start, id, &mut |_, _| {});
        std::mem::replace(&mut at_start[id], future) != future
    });
    let (mut suspects, mut is_depth_known) = (PoppingSuspects::default(), true);
    for id in order {
        walk(&at_start, id, &mut |call, matters| {
            is_depth_known &= !matters;
            suspects.0.push(host_called(&stencil.linkage, call));
        });
    }
    suspects.0.sort_unstable();
    suspects.0.dedup();
    is_depth_known.then_some(suspects)
}

fn is_computed(end: &Terminator) -> bool {
    matches!(end, Terminator::Indirect(_) | Terminator::Dispatch)
}
