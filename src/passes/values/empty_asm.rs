//! Keeps the operands of an empty `asm` statement alive.
//!
//! Such a statement changes nothing, and cannot be patched. But it may be there to keep a pointer in a register for a
//! garbage collector, and its text does not show which register. So it is made to read every register except those that
//! hold a value computed from holes alone, which the passes remain free to fold away.
//!
//! ```text
//! movabsq $hole, %rax
//! movq    (%rdi), %rcx
//! (empty asm)            =>    reads rcx and rdi, but not rax
//! ```
//!
//! The pass changes no instruction. Adding reads only forbids optimizations, so it is always safe.

use crate::isa::{Inst, RegSet};
use crate::stencil::{FlowGraph, Stencil};

/// Makes each empty statement read every register that may hold more than a value computed from declared holes.
pub fn keep_operands_alive(stencil: &mut Stencil) {
    if !stencil.insts().any(|inst| inst.is_handwritten) {
        return;
    }
    let (all, linkage) = (RegSet::all(stencil.target().arch), &stencil.linkage);
    // The transfer function. `variable` has the registers that may hold something other than a value computed from
    // holes.
    let after = |variable: RegSet, inst: &Inst| {
        let effects = inst.effects();
        let is_load = !inst.is_opaque && inst.symbols().any(|symbol| linkage[symbol].is_declared_hole);
        let is_derived = effects.is_pure() && !effects.reads.is_empty();
        let is_fixed = (is_load || is_derived) && !effects.reads.intersects(variable);
        if is_fixed { variable - effects.writes } else { variable | effects.writes }
    };
    let at_start = FlowGraph::of(stencil)
        .reaching(stencil, all, |id, variable| stencil.blocks[id].all_insts().fold(variable, after));
    for id in stencil.blocks.ids() {
        let mut variable = at_start[id];
        for inst in &mut stencil.blocks[id].insts {
            variable = after(variable, inst);
            if inst.is_opaque {
                inst.named.reads |= variable;
            }
        }
    }
}
