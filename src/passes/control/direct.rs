//! Makes an indirect jump to the continuation or a side exit direct, and refuses an indirect call to one.
//!
//! ```text
//! movabsq $_JIT_CONTINUE, %rax         movabsq $_JIT_CONTINUE, %rax
//! popq    %rbx                    =>   popq    %rbx
//! jmpq    *%rax                        jmp     .L_JIT_CONTINUE
//! ```
//!
//! Constant propagation shows that the register holds that symbol on every path to the jump. The load stays, since the
//! next stencil may take the address as an argument. Where paths with different targets share one indirect jump, each
//! gets its own copy of that block.

use crate::Problem;
use crate::abi::convention::preserved_by_c;
use crate::asm::SymbolId;
use crate::isa::{Flow, Inst, Reg, RegSet};
use crate::stencil::{Block, BlockId, Destination, ProblemAt, Stencil, Symbolic, Terminator};
use crate::support::arena::Arena;
use crate::value::term::Term;

/// The most instructions in a shared block that is copied. An epilogue fits.
const MAX_COPIED: usize = 12;

/// The registers that hold values made of symbols and constants alone.
type FixedRegisters = Vec<(Reg, Term)>;

/// Propagates the values that are made of symbols and constants through blocks.
struct Tracker {
    machine: Symbolic,
    /// The registers that are taken to keep their values across a call.
    preserved: RegSet,
}

impl Tracker {
    /// Runs `inst`, and returns the continuation or side exit that it jumps to or calls indirectly, if any.
    fn destination(&mut self, inst: &Inst) -> Option<SymbolId> {
        let preserved = if matches!(inst.flow, Flow::Call(_)) { self.preserved } else { RegSet::EMPTY };
        let kept: Vec<_> = preserved.into_iter().map(|reg| (reg, self.machine.regs[reg.index()])).collect();
        let destination = self.machine.step(inst);
        kept.into_iter().for_each(|(reg, term)| self.machine.regs[reg.index()] = term);
        self.machine.symbol(destination?).filter(|&symbol| self.machine.linkage.leaves_by(symbol) == Some(symbol))
    }

    /// Runs a block, starting with the values in `known`. Returns the continuation or side exit that its indirect jump
    /// goes to, if any, and the values that are known at its end. Fails if the block calls the continuation or a side
    /// exit.
    fn run(&mut self, block: &Block, known: &FixedRegisters) -> Result<(Option<SymbolId>, FixedRegisters), ProblemAt> {
        self.machine.forget();
        known.iter().for_each(|&(reg, term)| self.machine.regs[reg.index()] = Some(term));
        for inst in &block.insts {
            if let (Some(exit), Flow::Call(_)) = (self.destination(inst), inst.flow) {
                return Err(ProblemAt(Problem::CalledExit(self.machine.linkage.display(exit)), inst.origin));
            }
        }
        let exit = block.end.inst().and_then(|inst| {
            let exit = self.destination(inst);
            if inst.flow == Flow::Indirect { exit } else { None }
        });
        let held = RegSet::GENERAL.into_iter().filter_map(|reg| Some((reg, self.machine.regs[reg.index()]?)));
        Ok((exit, held.filter(|&(_, term)| self.machine.terms.is_fixed(term)).collect()))
    }
}

pub fn run(stencil: &mut Stencil) -> Result<(), ProblemAt> {
    let takes_address = |inst: &Inst| {
        !matches!(inst.flow, Flow::Branch(_))
            && inst.symbols().any(|symbol| stencil.linkage.leaves_by(symbol).is_some())
    };
    if !stencil.blocks.iter().any(|block| block.insts.iter().chain(block.end.inst()).any(takes_address)) {
        return Ok(());
    }
    // The proof assumes that a call changes every register, so no rewrite may rely on callee-saved registers. This
    // trial on a copy relies on them only to find more calls to refuse.
    if stencil.blocks.iter().flat_map(|block| &block.insts).any(|inst| inst.flow == Flow::Call(None)) {
        resolve_jumps(&mut stencil.clone(), preserved_by_c(stencil.target()))?;
    }
    resolve_jumps(stencil, RegSet::EMPTY)
}

/// Finds the targets of the indirect jumps and makes them direct, assuming that calls keep the `preserved` registers.
fn resolve_jumps(stencil: &mut Stencil, preserved: RegSet) -> Result<(), ProblemAt> {
    let mut tracker = Tracker { machine: Symbolic::new(&stencil.linkage, true), preserved };
    let graph = stencil.graph();
    let predecessors = graph.reversed();
    // What is known at each block's end. It only shrinks once it is set, so the search ends.
    let mut at_end = Arena::<BlockId, Option<FixedRegisters>>::filled(None, stencil.blocks.len());
    let at_start = |at_end: &Arena<BlockId, Option<FixedRegisters>>, stencil: &Stencil, id: BlockId| {
        let mut arriving = predecessors.successors(id).iter().filter_map(|&from| at_end[from].as_ref());
        let is_root = stencil.roots().any(|root| root == id);
        let mut known = if is_root { FixedRegisters::new() } else { arriving.next().cloned().unwrap_or_default() };
        arriving.for_each(|other| known.retain(|fact| other.contains(fact)));
        known
    };
    let mut order = graph.postorder(stencil.roots());
    order.reverse();
    graph.propagate(order.iter().copied(), |id| {
        let mut known = tracker
            .run(&stencil.blocks[id], &at_start(&at_end, stencil, id))
            .map_or(FixedRegisters::new(), |(_, known)| known);
        known.retain(|fact| at_end[id].as_ref().is_none_or(|before| before.contains(fact)));
        at_end[id].replace(known) != at_end[id]
    });
    for id in order {
        let (exit, _) = tracker.run(&stencil.blocks[id], &at_start(&at_end, stencil, id))?;
        let Terminator::Indirect(Inst { origin, .. }) = stencil.blocks[id].end else { continue };
        if let Some(exit) = exit {
            stencil.blocks[id].end = Terminator::Jump(stencil.leave(exit, origin)?, None);
            continue;
        }
        let insts = &stencil.blocks[id].insts;
        let has_asm = insts.iter().any(|inst| inst.is_handwritten);
        if insts.len() > MAX_COPIED || stencil.keeps_order || has_asm {
            continue;
        }
        for &from in predecessors.successors(id) {
            let Some(known) = at_end[from].as_ref() else { continue };
            let (Some(exit), _) = tracker.run(&stencil.blocks[id], known)? else { continue };
            if stencil.blocks[from].must_fall_through {
                continue;
            }
            let end = Terminator::Jump(stencil.leave(exit, origin)?, None);
            let copy = stencil.insert_after(from, Block { insts: stencil.blocks[id].insts.clone(), ..Block::new(end) });
            stencil.blocks[from]
                .end
                .destinations_mut()
                .filter(|destination| **destination == Destination::Block(id))
                .for_each(|destination| *destination = Destination::Block(copy));
        }
    }
    Ok(())
}
