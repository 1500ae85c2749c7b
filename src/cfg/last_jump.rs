//! Reads the jump that `--keep-last-jump` leaves behind a continuation label.
//!
//! ```text
//! .L_JIT_CONTINUE:
//!     jmp _JIT_CONTINUE
//! ```
//!
//! The label stands for the next stencil whether the JIT patches that jump or trims it, so the jump is no part of any
//! function. That only holds where the label ends a stencil; anywhere else the two are refused.

use super::{ExtentId, Program, Role};
use crate::arena::Id;
use crate::asm::{Directive, Expr, Kind, Reloc, StatementId, SymbolId};
use crate::isa::{self, Flow};
use crate::{Error, Problem};

#[derive(Clone, Copy, Debug)]
pub struct LastJump {
    pub statement: StatementId,
    /// The continuation label before it.
    pub end: SymbolId,
    pub continuation: SymbolId,
}

/// The file's last jumps, in order.
pub(super) fn find(program: &Program) -> Vec<LastJump> {
    let statements = &program.source.statements;
    let behind = |end: SymbolId| {
        let mut rest = (program.label(end)?.index() + 1..statements.len()).map(StatementId::new);
        let statement = rest
            .find(|&next| !matches!(statements[next].kind, Kind::Blank | Kind::Directive(Directive::Unwind { .. })))?;
        match isa::flow(program.target().arch, program.instruction(statement)?) {
            Flow::Jump(Expr { symbol: Some(continuation), addend: 0, reloc: Reloc::None | Reloc::Plt })
                if program.role(continuation) == Role::Continuation =>
            {
                Some(LastJump { statement, end, continuation })
            }
            _ => None,
        }
    };
    let symbols = program.source.symbols.entries().map(|(symbol, _)| symbol);
    let mut jumps: Vec<_> = symbols.filter(|&symbol| program.role(symbol) == Role::End).filter_map(behind).collect();
    jumps.sort_by_key(|jump| jump.statement);
    jumps
}

/// Refuses a jump whose label has turned out to end no stencil.
pub(super) fn check(program: &Program) -> Result<(), Error> {
    let stray = program.last_jumps.iter().find(|jump| program.role(jump.end) != Role::End);
    stray.map_or(Ok(()), |jump| Err(program.source.error(Problem::StrayLastJump, jump.statement)))
}

impl Program<'_> {
    pub(super) fn is_last_jump(&self, statement: StatementId) -> bool {
        self.last_jumps.binary_search_by_key(&statement, |jump| jump.statement).is_ok()
    }

    /// The jump that is kept behind a function's continuation label.
    pub fn last_jump(&self, extent: ExtentId) -> Option<&LastJump> {
        let start = self.extents[extent].statements[0];
        let next = self.last_jumps.get(self.last_jumps.partition_point(|jump| jump.statement < start))?;
        (self.is_lone() || self.home(next.end) == Some(extent)).then_some(next)
    }
}
