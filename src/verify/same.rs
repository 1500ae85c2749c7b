//! The proof for functions that only differ in their jumps, as most do in the inline layout. It needs no IR.
//!
//! Two functions are the same if, on each path, they run the very same instructions but for jumps and inverted branches.

use rustc_hash::FxHashSet;

use super::Both;
use crate::asm::{Definition, Expr, Instruction, Operand, SymbolId};
use crate::cfg::{Function, Goal, Program, Symbolic, Terminator};
use crate::isa::{Inst, RegSet};

/// Copies of a block are walked once for each, so the walk is cut off at this many times the functions' size.
const MAX_VISITS: usize = 4;

/// What is left to run of a block, and where a path goes then.
#[derive(Clone, Copy)]
enum Place<'f> {
    Within(&'f [Inst], &'f Terminator),
    Outside(Goal),
}

struct Walk<'w, 'a> {
    programs: Both<&'w Program<'a>>,
    functions: Both<&'w Function>,
    budget: usize,
    machine: Option<Symbolic<'w, 'a>>,
}

/// Whether that shows them to be the same. If not, they may be all the same.
pub fn holds<'a>(programs: Both<&Program<'a>>, functions: Both<&Function>) -> bool {
    let blocks = || functions.iter().flat_map(|function| function.blocks.iter());
    let is_plain = !programs[1].is_split
        && blocks().all(|block| !block.is_address_taken && !block.is_glued && hides_pairs(&block.insts));
    let budget = MAX_VISITS * blocks().map(|block| block.insts.len() + 1).sum::<usize>();
    is_plain && Walk { programs, functions, budget, machine: None }.run().is_some()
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

impl<'w> Walk<'w, '_> {
    fn run(&mut self) -> Option<()> {
        let (mut pending, mut seen) = (vec![[Goal::Block(Function::ENTRY); 2]], FxHashSet::default());
        while let Some(goals) = pending.pop() {
            let sides = self.straight([self.enter(0, goals[0]), self.enter(1, goals[1])])?;
            pending.extend(sides.into_iter().flatten().filter(|&goals| seen.insert(goals)));
        }
        Some(())
    }

    fn enter(&self, side: usize, goal: Goal) -> Place<'w> {
        let block = goal.block().map(|id| &self.functions[side].blocks[id]);
        block.map_or(Place::Outside(goal), |block| Place::Within(&block.insts, &block.end))
    }

    /// Compares up to the next branch or jump of both, and returns the goals on each side of it.
    fn straight(&mut self, mut places: Both<Place<'w>>) -> Option<Option<[Both<Goal>; 2]>> {
        use Place::{Outside, Within};
        loop {
            self.budget = self.budget.checked_sub(1)?;
            match places {
                // What follows a join is thus walked once.
                [Within([], &Terminator::Jump(a, _)), Within([], &Terminator::Jump(b, _))] => {
                    return Some(Some([[a, b]; 2]));
                }
                [Within([], &Terminator::Jump(goal, _)), _] => places[0] = self.enter(0, goal),
                [_, Within([], &Terminator::Jump(goal, _))] => places[1] = self.enter(1, goal),
                [Within([a, rest_a @ ..], end_a), Within([b, rest_b @ ..], end_b)] if self.is_same_inst([a, b]) => {
                    places = [Within(rest_a, end_a), Within(rest_b, end_b)]
                }
                [Within([], a), Within([], b)] => return self.ends([a, b]),
                [Outside(a), Outside(b)] => return self.is_same_goal([a, b]).then_some(None),
                _ => return None,
            }
        }
    }

    fn ends(&mut self, ends: Both<&Terminator>) -> Option<Option<[Both<Goal>; 2]>> {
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
        branches.iter().all(|inst| !inst.is_opaque && inst.named.writes.is_empty()).then_some(())?;
        let machine = self.machine.get_or_insert_with(|| Symbolic::new(self.programs[0], false));
        let [a, b] = branches.map(|inst| machine.step(inst).map(|condition| machine.terms.polarity(condition)));
        a.zip(b).filter(|(a, b)| a.0 == b.0).map(|(a, b)| a.1 != b.1)
    }

    fn is_same_goal(&self, goals: Both<Goal>) -> bool {
        match goals {
            [Goal::Continue, Goal::Continue] => true,
            [Goal::Exit(a), Goal::Exit(b)] => self.is_same_expr([a, b].map(Expr::of)),
            [Goal::Function(a), Goal::Function(b)] => self.is_same_expr([a, b]),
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
                let (a, b) = (&self.programs[0].source.symbols[a], &self.programs[1].source.symbols[b]);
                a.name == b.name && [a, b].iter().all(|symbol| symbol.definition == Definition::Undefined)
            }
            (a, b) => a == b,
        };
        are_same && (a.reloc, a.addend) == (b.reloc, b.addend)
    }
}
