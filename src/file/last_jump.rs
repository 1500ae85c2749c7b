//! Reads the jump that `--keep-last-jump` leaves behind a continuation label.
//!
//! ```text
//! .L_JIT_CONTINUE:
//!     jmp _JIT_CONTINUE
//! ```
//!
//! The label stands for the next stencil whether the JIT patches that jump or trims it, so the jump is no part of any
//! function. That only holds where the label ends a stencil; anywhere else the two are refused.

use super::model::LastJump;
use super::{File, Role};
use crate::asm::{Directive, Expr, Kind, Reloc, StatementId, SymbolId};
use crate::isa::{self, Flow};
use crate::support::arena::Id;
use crate::{Error, Problem};

/// The file's last jumps, in order.
pub(super) fn find(file: &File) -> Vec<LastJump> {
    let statements = &file.source.statements;
    let behind = |end: SymbolId| {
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
    let mut jumps: Vec<_> = symbols.filter(|&symbol| file.role(symbol) == Role::End).filter_map(behind).collect();
    jumps.sort_by_key(|jump| jump.statement);
    jumps
}

/// Refuses a jump whose label has turned out to end no stencil.
pub(super) fn check(file: &File) -> Result<(), Error> {
    let stray = file.last_jumps.iter().find(|jump| file.role(jump.end) != Role::End);
    stray.map_or(Ok(()), |jump| Err(file.source.error(Problem::StrayLastJump, jump.statement)))
}
