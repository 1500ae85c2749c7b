//! A block's instructions with its jumps spelled out, and how each reads.

use super::model::{Action, Line, printable};
use crate::abi::labels::PATCHED_PREFIX;
use crate::asm::{Expr, Instruction, Operand, Reloc, StatementId, SymbolId};
use crate::file::{File, Role};
use crate::isa::{self, Inst};
use crate::stencil::{BlockId, Destination, Ending, Stencil, SymbolKind, Terminator};
use crate::support::arena::Id;
use crate::value::formula::Formula;

/// What makes an instruction the same one from pass to pass.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Identity {
    Origin(StatementId),
    /// The jump or the trap that ends a block.
    End(BlockId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Code {
    pub identity: Identity,
    pub syntax: Instruction,
    pub goal: Option<Destination>,
    pub is_inverted: bool,
}

/// Whether a function's jumps are those of its source, or those that would be written for it now.
#[derive(Clone, Copy)]
pub enum Jumps {
    AsRead,
    Lowered,
}

impl Jumps {
    pub fn ending(self, function: &Stencil, id: BlockId) -> Ending {
        let block = &function.blocks[id];
        match (self, &block.end) {
            (Jumps::Lowered, _) => Ending::in_list(function, id),
            (_, &Terminator::Branch { taken, .. }) => Ending { branch: Some(taken), ..Ending::default() },
            (_, &Terminator::Jump(goal, Some(_))) => Ending { jump: Some(goal), ..Ending::default() },
            _ => Ending::default(),
        }
    }

    pub fn code(self, program: &File, function: &Stencil, id: BlockId) -> impl Iterator<Item = Code> {
        let (block, ending, arch) = (&function.blocks[id], self.ending(function, id), program.target().arch);
        let end = |syntax, goal| Code { identity: Identity::End(id), syntax, goal, is_inverted: false };
        let last = match (&block.end, self) {
            (Terminator::Branch { inst, .. }, _) => {
                let inverse = ending.is_inverted.then(|| inst.inverted()).flatten();
                Some(Code {
                    syntax: inverse.unwrap_or(*inst).aimed_at(Expr::default()),
                    goal: ending.branch,
                    is_inverted: ending.is_inverted,
                    ..Code::of(inst)
                })
            }
            (Terminator::Unreachable, Jumps::Lowered) => Some(end(isa::trap(arch), None)),
            (other, _) => other.inst().map(Code::of),
        };
        let jump = ending.jump.map(|goal| end(isa::jump(arch, Expr::default()), Some(goal)));
        // The brackets of an `asm` statement are comments.
        let insts = block.insts.iter().filter(|inst| !program.source.inline_asm.is_marker(inst.origin));
        insts.map(Code::of).chain(last).chain(jump)
    }
}

impl Code {
    pub fn of(inst: &Inst) -> Code {
        Code { identity: Identity::Origin(inst.origin), syntax: inst.syntax, goal: None, is_inverted: false }
    }

    /// What made this of `old`, unless they are the same.
    pub fn edit_of(&self, old: &Code) -> Option<Action> {
        (self != old).then_some(if self.is_inverted == old.is_inverted { Action::Rewritten } else { Action::Inverted })
    }

    /// Its line, in which a block has its name and a formula stands between braces.
    pub fn line(&self, program: &File, function: Option<&Stencil>) -> Line {
        let (source, mut line) = (&program.source, Line::default());
        let origin = match self.identity {
            Identity::Origin(origin) => Some(origin),
            Identity::End(id) => match function.map(|function| &function.blocks[id].end) {
                Some(&Terminator::Jump(_, origin)) => origin,
                _ => None,
            },
        };
        line.line = origin.map(|origin| source.line(origin));
        line.goal = self.goal.map(|goal| goal_name(program, function, goal));
        for expr in self.syntax.operands().iter().filter_map(Operand::expr) {
            if let (Reloc::Folded(_), Some(stencil)) = (expr.reloc, function) {
                line.holes.push(format!("{{{}}}", formula(stencil, stencil.linkage.formula(expr.addend as u32))));
            }
            let hole = expr.symbol.filter(|&symbol| hole(program, symbol).is_some());
            line.holes.extend(hole.map(|symbol| printable(&source.symbols[symbol].name)));
        }
        // Raw bytes are no instruction, and have only their text.
        let is_as_written = |&origin: &StatementId| {
            line.goal.is_none() && program.instruction(origin).is_none_or(|read| *read == self.syntax)
        };
        line.text = match (origin.filter(is_as_written), function) {
            (Some(origin), _) => {
                let statement = &source.statements[origin];
                let rest = &source.text[statement.code.range().end..statement.span.range().end];
                line.comment = Some(words(rest)).filter(|comment| comment.len() > 1);
                words(source.slice(statement.code))
            }
            (None, stencil) => {
                let stencil = stencil.expect("only a stencil has instructions that were not read");
                words(stencil.spell(&self.syntax, line.goal.as_deref()).as_bytes())
            }
        };
        line
    }
}

fn words(text: &[u8]) -> String {
    printable(text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(&b' '))
}

pub fn name(program: &File, symbol: SymbolId) -> String {
    printable(program.source.symbols.display(symbol))
}

pub fn formula(stencil: &Stencil, formula: &Formula<SymbolId>) -> String {
    printable(stencil.linkage.display_formula(formula))
}

/// The hole that a symbol is, or is the import slot of. In a file that names no hole, a host's symbol may be one.
pub fn hole(program: &File, symbol: SymbolId) -> Option<SymbolId> {
    let symbol = if let Role::SlotOf(held) = program.role(symbol) { held } else { symbol };
    let has_our_names = || program.source.symbols.c_name(program.entries[0].0).starts_with(PATCHED_PREFIX);
    match program.symbol_kind(symbol) {
        SymbolKind::Hole { .. } => Some(symbol),
        SymbolKind::Host if !has_our_names() => Some(symbol),
        _ => None,
    }
}

pub fn goal_name(program: &File, function: Option<&Stencil>, goal: Destination) -> String {
    match goal {
        Destination::Block(id) if function.is_some_and(|function| function.dispatch == Some(id)) => "table".to_owned(),
        Destination::Block(id) => format!("B{}", id.index()),
        Destination::Continue => "continue".to_owned(),
        Destination::Exit(exit) => name(program, exit),
        Destination::Function(target) => {
            target.symbol.map_or_else(|| target.addend.to_string(), |symbol| name(program, symbol))
        }
    }
}
