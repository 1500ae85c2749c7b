//! Keeps a jump to the continuation as a stencil's last instruction, for a JIT that decides at run time whether to
//! patch or remove that jump. The jump comes after the end label, so jumps to the label are right in both cases.
//!
//! ```text
//!     je  _JIT_CONTINUE               jne _JIT_JUMP_TARGET
//!     jmp _JIT_JUMP_TARGET    =>  .L_JIT_CONTINUE:
//!                                     jmp _JIT_CONTINUE
//! ```

use super::writer::Writer;
use super::{Rebuilt, cfi};
use crate::asm::{Expr, Moment, OutputLine, StatementId, SymbolId};
use crate::file::{File, Function, Role};
use crate::isa::{self, Flow};
use crate::stencil::Destination;
use crate::{Error, Problem};

/// The continuation's symbol, if `statement` is a direct jump or branch to it.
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
    /// The lines of the last jump for the stencil that consists of `functions`. Empty if no last jump is wanted, or if
    /// the stencil never reaches the continuation.
    pub(super) fn last_jump(&self, functions: &[Rebuilt]) -> Result<Vec<OutputLine>, Error> {
        if !self.keeps_last_jump {
            return Ok(Vec::new());
        }
        let file = &*self.file;
        let found = functions.iter().find_map(|rebuilt| {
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
                let jump = OutputLine::Instruction(Box::new(isa::jump(file.target().arch, Expr::of(symbol))));
                Ok(self.unwind_row_line(moment).into_iter().chain([jump]).collect())
            }
            // The code falls off its end and never names the continuation. In optimized input, an earlier run removed
            // the jump. In a compiler's output, such code is unreachable and needs no jump.
            Some((None, _)) if self.was_optimized => Err(Error::new(Problem::LastJumpGone)),
            _ => Ok(Vec::new()),
        }
    }
}
