//! Keeps a jump to the continuation's symbol as a stencil's last instruction, for a JIT that decides about it at run
//! time. It stands behind the continuation label, so the other jumps are right whether it is patched or trimmed.
//!
//! ```text
//!     je  _JIT_CONTINUE               jne _JIT_JUMP_TARGET
//!     jmp _JIT_JUMP_TARGET    =>  .L_JIT_CONTINUE:
//!                                     jmp _JIT_CONTINUE
//! ```

use super::writer::Writer;
use super::{Rebuilt, cfi};
use crate::asm::{Expr, Line, Moment, StatementId, SymbolId};
use crate::file::{File, Function, Role};
use crate::isa::{self, Flow};
use crate::stencil::Destination;
use crate::{Error, Problem};

/// A statement's direct jump or branch to the continuation's symbol.
pub(super) fn continuation(file: &File, statement: StatementId) -> Option<SymbolId> {
    let (Flow::Jump(destination) | Flow::Branch(destination)) =
        isa::flow(file.target().arch, file.instruction(statement)?)
    else {
        return None;
    };
    let symbol = file.unaliased(destination.symbol?);
    (destination.addend == 0 && file.role(symbol) == Role::Continuation).then_some(symbol)
}

impl Writer<'_, '_> {
    /// The lines of the last jump for the stencil that `functions` make up. There are none if it never continues.
    pub(super) fn last_jump(&self, functions: &[Rebuilt]) -> Result<Vec<Line>, Error> {
        let file = &*self.file;
        let found = functions.iter().filter(|_| self.keeps_last_jump).find_map(|rebuilt| {
            let kept = file.last_jump(rebuilt.extent).map(|jump| (jump.continuation, jump.statement));
            let Some(Function { stencil, origins }) = &rebuilt.function else {
                let mut statements = file.extents[rebuilt.extent].statements.iter();
                let (symbol, jump) = statements.find_map(|&it| Some((continuation(file, it)?, it))).or(kept)?;
                return Some((Some(symbol), Some(Moment::Before(jump))));
            };
            let block = stencil
                .list()
                .find(|&id| stencil.blocks[id].end.destinations().any(|it| it == Destination::Continue))?;
            let moment = self.cfi.as_ref().and_then(|_| cfi::block_ends(file, stencil, origins)[block]);
            Some(match kept {
                Some((symbol, jump)) => (Some(symbol), Some(Moment::Before(jump))),
                None => (stencil.continuation, moment),
            })
        });
        match found {
            Some((Some(symbol), moment)) => {
                let jump = Line::Instruction(Box::new(isa::jump(file.target().arch, Expr::of(symbol))));
                Ok(self.like(moment).into_iter().chain([jump]).collect())
            }
            // Without a continuation label, what runs off the end is code that the compiler knew to be unreachable.
            Some((None, _)) if self.was_optimized => Err(Error::new(Problem::LastJumpGone)),
            _ => Ok(Vec::new()),
        }
    }
}
