//! A block's instructions with its jumps spelled out, and how each reads.

use super::model::{Action, Line, printable};
use crate::arena::Id;
use crate::asm::{self, Expr, Instruction, Reloc, StatementId, SymbolId};
use crate::cfg::{BlockId, Function, Goal, Program, Role, Terminator};
use crate::convention::PATCHED_PREFIX;
use crate::isa::{self, Inst};
use crate::opt::lower::{self, Ending};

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
    pub goal: Option<Goal>,
    pub is_inverted: bool,
}

/// Whether a function's jumps are those of its source, or those that would be written for it now.
#[derive(Clone, Copy)]
pub enum Jumps {
    AsRead,
    Lowered { trailer: u64 },
}

impl Jumps {
    pub fn ending(self, function: &Function, id: BlockId) -> Ending {
        let block = &function.blocks[id];
        match (self, &block.end) {
            (Jumps::Lowered { trailer }, _) => lower::ending(block, lower::follower(function, id, trailer)),
            (_, &Terminator::Branch { taken, .. }) => Ending { branch: Some(taken), ..Ending::default() },
            (_, &Terminator::Jump(goal, Some(_))) => Ending { jump: Some(goal), ..Ending::default() },
            _ => Ending::default(),
        }
    }

    pub fn code(self, program: &Program, function: &Function, id: BlockId) -> impl Iterator<Item = Code> {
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
            (Terminator::Unreachable, Jumps::Lowered { .. }) => Some(end(isa::trap(arch), None)),
            (other, _) => other.inst().map(Code::of),
        };
        let jump = ending.jump.map(|goal| end(isa::jump(arch, Expr::default()), Some(goal)));
        // The brackets of an `asm` statement are comments.
        let insts = block.insts.iter().filter(|inst| !program.source.inline_asm.is_marker(inst.origin));
        insts.map(Code::of).chain(last).chain(jump)
    }
}

/// Stands for text that the printer cannot spell, until that is put in its place.
const PLACEHOLDER: i64 = i64::MIN;

impl Code {
    pub fn of(inst: &Inst) -> Code {
        Code { identity: Identity::Origin(inst.origin), syntax: inst.syntax, goal: None, is_inverted: false }
    }

    /// What made this of `old`, unless they are the same.
    pub fn edit_of(&self, old: &Code) -> Option<Action> {
        (self != old).then_some(if self.is_inverted == old.is_inverted { Action::Rewritten } else { Action::Inverted })
    }

    /// Its line, in which a block has its name and a formula stands between braces.
    pub fn line(&self, program: &Program, function: Option<&Function>) -> Line {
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
        let (mut syntax, mut inserts) = (self.syntax, Vec::new());
        for expr in syntax.operands_mut().iter_mut().filter_map(|operand| operand.expr_mut()) {
            if let Reloc::Folded(_) = expr.reloc {
                inserts.push(format!("{{{}}}", formula(program, expr.addend as u32)));
                line.holes.extend(inserts.last().cloned());
                *expr = Expr::number(PLACEHOLDER);
            }
            let hole = expr.symbol.filter(|&symbol| hole(program, symbol).is_some());
            line.holes.extend(hole.map(|symbol| printable(&source.symbols[symbol].name)));
        }
        if let (Some(goal), Some(last)) = (&line.goal, syntax.operands_mut().last_mut()) {
            *last = asm::Operand::Address(Expr::number(PLACEHOLDER));
            inserts.push(goal.clone());
        }
        // Raw bytes are no instruction, and have only their text.
        let written = origin.filter(|&origin| program.instruction(origin).is_none_or(|read| *read == syntax));
        line.text = match written.map(|origin| &source.statements[origin]) {
            Some(statement) => {
                let rest = &source.text[statement.code.range().end..statement.span.range().end];
                line.comment = Some(words(rest)).filter(|comment| comment.len() > 1);
                words(source.slice(statement.code))
            }
            None => {
                let text = words(&asm::spell(source, &syntax));
                let parts =
                    text.splitn(inserts.len() + 1, &PLACEHOLDER.to_string()).map(str::to_owned).collect::<Vec<_>>();
                parts
                    .into_iter()
                    .zip(inserts.into_iter().chain([String::new()]))
                    .map(|(part, insert)| part + &insert)
                    .collect()
            }
        };
        line
    }
}

fn words(text: &[u8]) -> String {
    printable(text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(&b' '))
}

pub fn name(program: &Program, symbol: SymbolId) -> String {
    printable(program.source.symbols.display(symbol))
}

pub fn formula(program: &Program, number: u32) -> String {
    let text = program.formula(number).map(&mut |&symbol| name(program, symbol)).to_string();
    text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(&text).to_owned()
}

/// The hole that a symbol is, or is the import slot of. Without CPython's names, a host's symbol looks like one too.
pub fn hole(program: &Program, symbol: SymbolId) -> Option<SymbolId> {
    let has_prefix = |symbol| program.source.symbols.c_name(symbol).starts_with(PATCHED_PREFIX);
    let symbol = if let Role::SlotOf(held) = program.role(symbol) { held } else { symbol };
    let is_hole = matches!(program.role(symbol), Role::Narrow { .. })
        || program.is_patched(symbol) && (has_prefix(symbol) || !has_prefix(program.entries[0].0));
    is_hole.then_some(symbol)
}

pub fn goal_name(program: &Program, function: Option<&Function>, goal: Goal) -> String {
    match goal {
        Goal::Block(id) if function.is_some_and(|function| function.dispatch == Some(id)) => "table".to_owned(),
        Goal::Block(id) => format!("B{}", id.index()),
        Goal::Continue => "continue".to_owned(),
        Goal::Exit(exit) => name(program, exit),
        Goal::Function(target) => {
            target.symbol.map_or_else(|| target.addend.to_string(), |symbol| name(program, symbol))
        }
    }
}
