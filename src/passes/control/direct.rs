//! Makes an indirect jump to the continuation or a side exit direct, and refuses an indirect call to one.
//!
//! ```text
//! movabsq $_JIT_CONTINUE, %rax         movabsq $_JIT_CONTINUE, %rax
//! popq    %rbx                    =>   popq    %rbx
//! jmpq    *%rax                        jmp     .L_JIT_CONTINUE
//! ```
//!
//! The load stays, since the next stencil may take the address as an argument. Where paths with different targets
//! share one indirect jump, each gets its own copy of that block.

use crate::Problem;
use crate::abi::convention::preserved_by_c;
use crate::asm::SymbolId;
use crate::isa::{Flow, Inst, Reg, RegSet};
use crate::stencil::{Block, BlockId, Destination, ProblemAt, Stencil, Symbolic, Terminator};
use crate::support::arena::Arena;
use crate::value::term::Term;

/// The longest shared block that is copied. An epilogue fits.
const MAX_COPIED: usize = 12;

/// The registers that hold values made of symbols and constants alone.
type Known = Vec<(Reg, Term)>;

struct Tracker {
    machine: Symbolic,
    /// The registers that are taken to keep their values across a call.
    preserved: RegSet,
}

impl Tracker {
    /// Steps over `inst`, and returns the continuation or side exit that it jumps to or calls.
    fn destination(&mut self, inst: &Inst) -> Option<SymbolId> {
        let preserved = if matches!(inst.flow, Flow::Call(_)) { self.preserved } else { RegSet::EMPTY };
        let kept: Vec<_> = preserved.into_iter().map(|reg| (reg, self.machine.regs[reg.index()])).collect();
        let destination = self.machine.step(inst);
        kept.into_iter().for_each(|(reg, term)| self.machine.regs[reg.index()] = term);
        self.machine.symbol(destination?).filter(|&symbol| self.machine.linkage.leaves_by(symbol) == Some(symbol))
    }

    /// Runs a block from `known`. Returns where its indirect jump goes, and what is known at its end.
    fn run(&mut self, block: &Block, known: &Known) -> Result<(Option<SymbolId>, Known), ProblemAt> {
        self.machine.forget();
        known.iter().for_each(|&(reg, term)| self.machine.regs[reg.index()] = Some(term));
        for inst in &block.insts {
            if let (Some(exit), Flow::Call(_)) = (self.destination(inst), inst.flow) {
                return Err(ProblemAt(Problem::CalledExit(self.machine.linkage.display(exit)), inst.origin));
            }
        }
        let exit = block.end.inst().and_then(|inst| self.destination(inst).filter(|_| inst.flow == Flow::Indirect));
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
    // The proof takes a call to change every register, so what calls preserve only serves to find more to refuse.
    if stencil.blocks.iter().flat_map(|block| &block.insts).any(|inst| inst.flow == Flow::Call(None)) {
        follow(&mut stencil.clone(), preserved_by_c(stencil.target()))?;
    }
    follow(stencil, RegSet::EMPTY)
}

fn follow(stencil: &mut Stencil, preserved: RegSet) -> Result<(), ProblemAt> {
    let mut tracker = Tracker { machine: Symbolic::new(&stencil.linkage, true), preserved };
    let graph = stencil.graph();
    let predecessors = graph.reversed();
    // What is known at each block's end. It only shrinks once it is set, so the search ends.
    let mut at_end = Arena::<BlockId, Option<Known>>::filled(None, stencil.blocks.len());
    let at_start = |at_end: &Arena<BlockId, Option<Known>>, stencil: &Stencil, id: BlockId| {
        let mut arriving = predecessors.successors(id).iter().filter_map(|&from| at_end[from].as_ref());
        let mut known = arriving.next().filter(|_| stencil.roots().all(|root| root != id)).cloned().unwrap_or_default();
        arriving.for_each(|other| known.retain(|fact| other.contains(fact)));
        known
    };
    let mut order = graph.postorder(stencil.roots());
    order.reverse();
    graph.propagate(order.iter().copied(), |id| {
        let mut known =
            tracker.run(&stencil.blocks[id], &at_start(&at_end, stencil, id)).map_or(Known::new(), |(_, known)| known);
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
        let may_copy = insts.len() <= MAX_COPIED && !stencil.keeps_order && !has_asm;
        for &from in predecessors.successors(id) {
            let Some(known) = at_end[from].as_ref().filter(|_| may_copy) else { continue };
            let Some(exit) =
                tracker.run(&stencil.blocks[id], known)?.0.filter(|_| !stencil.blocks[from].must_fall_through)
            else {
                continue;
            };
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
