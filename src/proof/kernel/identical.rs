//! A shortcut for two stencils that differ only in their jumps, as most do in the inline layout. It needs no IR.
//!
//! The two are walked together from their entries. If on every path they run the very same instructions, apart from jumps
//! and from branches on opposite conditions with their sides swapped, then they go through the same machine states. A
//! pair of blocks that has been seen need not be walked again, since nothing here depends on how it was reached. Each
//! such pair is entered by a jump or a branch of both stencils, so neither can loop while the other waits.

use rustc_hash::FxHashSet;

use super::Proved;
use crate::asm::{Expr, Instruction, Operand, SymbolId};
use crate::isa::{Inst, RegSet};
use crate::proof::Both;
use crate::stencil::{Destination, Stencil, Symbolic, Terminator};

/// Copies of a block are walked once for each, so the walk is cut off at this many times the functions' size.
const MAX_VISITS: usize = 4;

/// What is left to run of a block, and where a path goes then.
#[derive(Clone, Copy)]
enum Position<'f> {
    Within(&'f [Inst], &'f Terminator),
    Outside(Destination),
}

struct Walk<'w> {
    stencils: Both<&'w Stencil>,
    budget: usize,
    /// Made when the first branch is met.
    machine: Option<Symbolic>,
}

/// A result shows that the stencils are equivalent. The lack of one shows nothing.
pub fn check(stencils: Both<&Stencil>) -> Option<Proved> {
    let blocks = || stencils.iter().flat_map(|stencil| stencil.blocks.iter());
    // Such code observes addresses within itself, or a value that the patcher may change.
    if blocks().any(|block| block.is_address_taken || block.must_fall_through || !hides_pairs(&block.insts)) {
        return None;
    }
    let budget = MAX_VISITS * blocks().map(|block| block.insts.len() + 1).sum::<usize>();
    Walk { stencils, budget, machine: None }.run()
}

/// Whether each marked pair is whole, and nothing between its halves sees what the patcher makes of the first.
fn hides_pairs(insts: &[Inst]) -> bool {
    let open = insts.iter().try_fold(RegSet::EMPTY, |open, inst| {
        let effects = inst.effects();
        match inst.pair {
            Some(pair) if !pair.is_first => open.intersects(effects.writes).then(|| open - effects.writes),
            _ if open.intersects(effects.reads | effects.writes) => None,
            Some(_) => Some(open | effects.writes),
            None => Some(open),
        }
    });
    open == Some(RegSet::EMPTY)
}

impl<'w> Walk<'w> {
    fn run(&mut self) -> Option<Proved> {
        let (mut pending, mut seen) = (vec![[Destination::Block(Stencil::ENTRY); 2]], FxHashSet::default());
        while let Some(destinations) = pending.pop() {
            let sides = self.straight([self.enter(0, destinations[0]), self.enter(1, destinations[1])])?;
            pending.extend(sides.into_iter().flatten().filter(|&destinations| seen.insert(destinations)));
        }
        Some(Proved(()))
    }

    fn enter(&self, side: usize, destination: Destination) -> Position<'w> {
        let block = destination.block().map(|id| &self.stencils[side].blocks[id]);
        block.map_or(Position::Outside(destination), |block| Position::Within(&block.insts, &block.end))
    }

    /// Compares up to the next branch or jump of both, and returns the destinations on each side of it.
    fn straight(&mut self, mut positions: Both<Position<'w>>) -> Option<Option<[Both<Destination>; 2]>> {
        use Position::{Outside, Within};
        loop {
            self.budget = self.budget.checked_sub(1)?;
            match positions {
                // What follows a join is thus walked once.
                [Within([], &Terminator::Jump(a, _)), Within([], &Terminator::Jump(b, _))] => {
                    return Some(Some([[a, b]; 2]));
                }
                [Within([], &Terminator::Jump(destination, _)), _] => positions[0] = self.enter(0, destination),
                [_, Within([], &Terminator::Jump(destination, _))] => positions[1] = self.enter(1, destination),
                [Within([a, rest_a @ ..], end_a), Within([b, rest_b @ ..], end_b)] if self.is_same_inst([a, b]) => {
                    positions = [Within(rest_a, end_a), Within(rest_b, end_b)]
                }
                [Within([], a), Within([], b)] => return self.ends([a, b]),
                [Outside(a), Outside(b)] => return self.is_same_destination([a, b]).then_some(None),
                _ => return None,
            }
        }
    }

    fn ends(&mut self, ends: Both<&Terminator>) -> Option<Option<[Both<Destination>; 2]>> {
        match ends {
            [
                Terminator::Branch { inst: a, taken, other },
                Terminator::Branch { inst: b, taken: then, other: otherwise },
            ] => {
                let is_inverted = self.is_inverted([a, b])?;
                let [then, otherwise] = if is_inverted { [otherwise, then] } else { [then, otherwise] };
                Some(Some([[*taken, *then], [*other, *otherwise]]))
            }
            [Terminator::Return(a), Terminator::Return(b)] | [Terminator::Trap(a), Terminator::Trap(b)] => {
                self.is_same_inst([a, b]).then_some(None)
            }
            _ => None,
        }
    }

    /// Whether two branches on one condition go opposite ways. Their meanings decide, not the optimizer's tables.
    fn is_inverted(&mut self, branches: Both<&Inst>) -> Option<bool> {
        if branches.iter().any(|inst| inst.is_opaque || !inst.named.writes.is_empty()) {
            return None;
        }
        let machine = self.machine.get_or_insert_with(|| Symbolic::new(&self.stencils[0].linkage, false));
        let [a, b] = branches.map(|inst| machine.step(inst).map(|condition| machine.terms.polarity(condition)));
        a.zip(b).filter(|(a, b)| a.0 == b.0).map(|(a, b)| a.1 != b.1)
    }

    fn is_same_destination(&self, destinations: Both<Destination>) -> bool {
        match destinations {
            [Destination::Continue, Destination::Continue] => true,
            [Destination::Exit(a), Destination::Exit(b)] => self.is_same_expr([a, b].map(Expr::of)),
            [Destination::Function(a), Destination::Function(b)] => self.is_same_expr([a, b]),
            _ => false,
        }
    }

    fn is_same_inst(&self, insts: Both<&Inst>) -> bool {
        insts.iter().all(|inst| !inst.is_opaque) && self.is_same_syntax(insts.map(|inst| &inst.syntax))
    }

    fn is_same_syntax(&self, [a, b]: Both<&Instruction>) -> bool {
        let is_same = |(&a, &(mut b)): (&Operand, &Operand)| match (a.expr(), b.expr_mut()) {
            // Each file numbers its symbols in its own way.
            (Some(ours), Some(theirs)) => self.is_same_expr([ours, std::mem::replace(theirs, ours)]) && a == b,
            _ => a == b && !matches!(a, Operand::Other(_)),
        };
        (a.mnemonic, a.prefixes, a.operands().len()) == (b.mnemonic, b.prefixes, b.operands().len())
            && !a.prefixes.other
            && a.operands().iter().zip(b.operands()).all(is_same)
    }

    /// What a file defines may differ under one name, so that is left to the full proof.
    fn is_same_expr(&self, [a, b]: Both<Expr>) -> bool {
        let are_same = match (a.symbol, b.symbol) {
            (Some(SymbolId::HERE), _) => false,
            (Some(a), Some(b)) => {
                let (a, b) = (&self.stencils[0].linkage[a], &self.stencils[1].linkage[b]);
                a.name == b.name && !a.is_defined && !b.is_defined
            }
            (a, b) => a == b,
        };
        // Each stencil numbers its formulas in its own way.
        are_same && !a.is_folded() && (a.reloc, a.addend) == (b.reloc, b.addend)
    }
}
