//! Lists a block's instructions, including the jumps that end it, and gives the text of each.

use super::model::{ChangeKind, ListingLine, printable};
use crate::abi::labels::PATCHED_PREFIX;
use crate::asm::{Expr, Instruction, Operand, Reloc, StatementId, SymbolId};
use crate::file::{File, Role};
use crate::isa::{self, Inst};
use crate::stencil::{BlockId, Destination, Ending, Stencil, SymbolKind, Terminator};
use crate::support::arena::Id;
use crate::value::formula::Formula;

/// Identifies an instruction from one pass to the next.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum CodeId {
    /// An instruction that comes from this statement of the input.
    Origin(StatementId),
    /// The jump or the trap that ends a block.
    End(BlockId),
}

/// One instruction, in a form that can be compared before and after a pass.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Code {
    pub identity: CodeId,
    pub syntax: Instruction,
    pub destination: Option<Destination>,
    pub is_inverted: bool,
}

/// Whether to list the jumps that the input had, or those that the current order of the blocks needs.
#[derive(Clone, Copy)]
pub enum Jumps {
    AsRead,
    Lowered,
}

impl Jumps {
    /// The branch and the jump that end block `id`.
    pub fn ending(self, stencil: &Stencil, id: BlockId) -> Ending {
        let block = &stencil.blocks[id];
        match (self, &block.end) {
            (Jumps::Lowered, _) => Ending::in_list(stencil, id),
            (_, &Terminator::Branch { taken, .. }) => Ending { branch: Some(taken), ..Ending::default() },
            (_, &Terminator::Jump(destination, Some(_))) => Ending { jump: Some(destination), ..Ending::default() },
            _ => Ending::default(),
        }
    }

    /// The instructions of block `id`, followed by those that end it.
    pub fn code(self, file: &File, stencil: &Stencil, id: BlockId) -> impl Iterator<Item = Code> {
        let (block, ending, arch) = (&stencil.blocks[id], self.ending(stencil, id), file.target().arch);
        let end = |syntax, destination| Code { identity: CodeId::End(id), syntax, destination, is_inverted: false };
        let last = match (&block.end, self) {
            (Terminator::Branch { inst, .. }, _) => {
                let inverse = ending.is_inverted.then(|| inst.inverted()).flatten();
                Some(Code {
                    syntax: inverse.unwrap_or(*inst).aimed_at(Expr::default()),
                    destination: ending.branch,
                    is_inverted: ending.is_inverted,
                    ..Code::of(inst)
                })
            }
            (Terminator::Unreachable, Jumps::Lowered) => Some(end(isa::trap(arch), None)),
            (other, _) => other.inst().map(Code::of),
        };
        let jump = ending.jump.map(|destination| end(isa::jump(arch, Expr::default()), Some(destination)));
        // The markers around an `asm` statement are comments in the input, so they are not listed.
        let insts = block.insts.iter().filter(|inst| !file.source.inline_asm.is_marker(inst.origin));
        insts.map(Code::of).chain(last).chain(jump)
    }
}

impl Code {
    pub fn of(inst: &Inst) -> Code {
        Code { identity: CodeId::Origin(inst.origin), syntax: inst.syntax, destination: None, is_inverted: false }
    }

    /// How `old` was changed into this instruction, or `None` if the two are equal.
    pub fn edit_of(&self, old: &Code) -> Option<ChangeKind> {
        (self != old).then_some(if self.is_inverted == old.is_inverted {
            ChangeKind::Rewritten
        } else {
            ChangeKind::Inverted
        })
    }

    /// The instruction's line in a listing, with blocks given by their names and formulas in braces. `stencil` may be
    /// `None` only for an instruction that is unchanged from the input.
    pub fn line(&self, file: &File, stencil: Option<&Stencil>) -> ListingLine {
        let (source, mut line) = (&file.source, ListingLine::default());
        let origin = match self.identity {
            CodeId::Origin(origin) => Some(origin),
            CodeId::End(id) => match stencil.map(|stencil| &stencil.blocks[id].end) {
                Some(&Terminator::Jump(_, origin)) => origin,
                _ => None,
            },
        };
        line.line = origin.map(|origin| source.line(origin));
        line.destination = self.destination.map(|destination| destination_name(file, stencil, destination));
        for expr in self.syntax.operands().iter().filter_map(Operand::expr) {
            if let (Reloc::Folded(_), Some(stencil)) = (expr.reloc, stencil) {
                line.holes.push(format!("{{{}}}", formula(stencil, stencil.linkage.formula(expr.addend as u32))));
            }
            let hole = expr.symbol.filter(|&symbol| hole(file, symbol).is_some());
            line.holes.extend(hole.map(|symbol| printable(&source.symbols[symbol].name)));
        }
        // An unchanged instruction is shown as the input spelled it. So are raw bytes, which have nothing but their
        // text.
        let is_as_written = |&origin: &StatementId| {
            line.destination.is_none() && file.instruction(origin).is_none_or(|read| *read == self.syntax)
        };
        line.text = match (origin.filter(is_as_written), stencil) {
            (Some(origin), _) => {
                let statement = &source.statements[origin];
                let rest = &source.text[statement.code.range().end..statement.span.range().end];
                line.comment = Some(collapse_spaces(rest)).filter(|comment| comment.len() > 1);
                collapse_spaces(source.slice(statement.code))
            }
            (None, stencil) => {
                let stencil = stencil.expect("only a stencil has instructions that were not read");
                collapse_spaces(stencil.spell(&self.syntax, line.destination.as_deref()).as_bytes())
            }
        };
        line
    }
}

/// Printable text, with each run of white space reduced to one space.
fn collapse_spaces(text: &[u8]) -> String {
    printable(text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(&b' '))
}

pub fn name(file: &File, symbol: SymbolId) -> String {
    printable(file.source.symbols.display(symbol))
}

pub fn formula(stencil: &Stencil, formula: &Formula<SymbolId>) -> String {
    printable(stencil.linkage.display_formula(formula))
}

/// The hole that `symbol` is, or whose import slot it is. `None` for any other symbol. Unless the stencils' names start
/// with [`PATCHED_PREFIX`], holes cannot be told from hosts, so a host counts as a hole.
pub fn hole(file: &File, symbol: SymbolId) -> Option<SymbolId> {
    let symbol = if let Role::SlotOf(held) = file.role(symbol) { held } else { symbol };
    let has_our_names = || file.source.symbols.c_name(file.entries[0].0).starts_with(PATCHED_PREFIX);
    match file.symbol_kind(symbol) {
        SymbolKind::Hole { .. } => Some(symbol),
        SymbolKind::Host if !has_our_names() => Some(symbol),
        _ => None,
    }
}

pub fn destination_name(file: &File, stencil: Option<&Stencil>, destination: Destination) -> String {
    match destination {
        Destination::Block(id) if stencil.is_some_and(|stencil| stencil.dispatch == Some(id)) => "table".to_owned(),
        Destination::Block(id) => format!("B{}", id.index()),
        Destination::Continue => "continue".to_owned(),
        Destination::Exit(exit) => name(file, exit),
        Destination::Function(target) => {
            target.symbol.map_or_else(|| target.addend.to_string(), |symbol| name(file, symbol))
        }
    }
}
