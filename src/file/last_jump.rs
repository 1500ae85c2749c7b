//! Recognizes the *last jump*, which `--keep-last-jump` leaves after an end label.
//!
//! ```text
//! .L_JIT_CONTINUE:
//!     jmp _JIT_CONTINUE
//! ```
//!
//! The label leads to the next stencil whether the JIT patches the jump or removes it, so the jump is not treated as a
//! part of any function. That holds only where the label ends a stencil. Anywhere else the jump is refused.

use super::model::LastJump;
use super::{File, Role};
use crate::asm::{Directive, Expr, Kind, Reloc, StatementId, SymbolId};
use crate::isa::{self, Flow};
use crate::support::arena::Id;
use crate::{Error, Problem};

/// The file's last jumps, in order.
pub(super) fn find(file: &File) -> Vec<LastJump> {
    let statements = &file.source.statements;
    let jump_after = |end: SymbolId| {
        let mut rest = (file.label(end)?.index() + 1..statements.len()).map(StatementId::new);
        let statement = rest
            .find(|&next| !matches!(statements[next].kind, Kind::Blank | Kind::Directive(Directive::Unwind { .. })))?;
        match isa::flow(file.target().arch, file.instruction(statement)?) {
            Flow::Jump(Expr { symbol: Some(continuation), addend: 0, reloc: Reloc::None | Reloc::Plt })
                if file.role(continuation) == Role::Continuation =>
            {
                Some(LastJump { statement, end, continuation })
            }
            _ => None,
        }
    };
    let symbols = file.source.symbols.entries().map(|(symbol, _)| symbol);
    let mut jumps: Vec<_> = symbols.filter(|&symbol| file.role(symbol) == Role::End).filter_map(jump_after).collect();
    jumps.sort_by_key(|jump| jump.statement);
    jumps
}

/// Refuses a last jump whose label turned out not to be at the end of a stencil.
pub(super) fn check(file: &File) -> Result<(), Error> {
    let stray = file.last_jumps.iter().find(|jump| file.role(jump.end) != Role::End);
    stray.map_or(Ok(()), |jump| Err(file.source.error(Problem::StrayLastJump, jump.statement)))
}
