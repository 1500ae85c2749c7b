//! Keeps a jump to the continuation's symbol as a stencil's last instruction, for a JIT that decides about it at run
//! time. It stands behind the continuation label, so the other jumps are right whether it is patched or trimmed.
//!
//! ```text
//!     je  _JIT_CONTINUE               jne _JIT_JUMP_TARGET
//!     jmp _JIT_JUMP_TARGET    =>  .L_JIT_CONTINUE:
//!                                     jmp _JIT_CONTINUE
//! ```

use super::{Rebuilt, Writer};
use crate::asm::{Expr, Line, Moment, StatementId, SymbolId};
use crate::cfg::{Goal, Program, Role};
use crate::isa::{self, Flow};
use crate::opt::cfi;
use crate::{Error, Problem};

/// A statement's direct jump or branch to the continuation's symbol.
pub(super) fn continuation(program: &Program, statement: StatementId) -> Option<SymbolId> {
    let (Flow::Jump(goal) | Flow::Branch(goal)) = isa::flow(program.target().arch, program.instruction(statement)?)
    else {
        return None;
    };
    let symbol = program.unaliased(goal.symbol?);
    (goal.addend == 0 && program.role(symbol) == Role::Continuation).then_some(symbol)
}

impl Writer<'_, '_> {
    /// The lines of the last jump for the stencil that `functions` make up. There are none if it never continues.
    pub(super) fn last_jump(&self, functions: &[Rebuilt]) -> Result<Vec<Line>, Error> {
        let program = &*self.program;
        let found = functions.iter().filter(|_| self.keeps_last_jump).find_map(|rebuilt| {
            let kept = program.last_jump(rebuilt.extent).map(|jump| (jump.continuation, jump.statement));
            let Some(function) = &rebuilt.function else {
                let mut statements = program.extents[rebuilt.extent].statements.iter();
                let (symbol, jump) = statements.find_map(|&it| Some((continuation(program, it)?, it))).or(kept)?;
                return Some((Some(symbol), Some(Moment::Before(jump))));
            };
            let block = function.list().find(|&id| function.blocks[id].end.goals().any(|it| it == Goal::Continue))?;
            let moment = self.cfi.as_ref().and_then(|_| cfi::block_ends(program, function)[block]);
            Some(match kept {
                Some((symbol, jump)) => (Some(symbol), Some(Moment::Before(jump))),
                None => (function.continuation, moment),
            })
        });
        match found {
            Some((Some(symbol), moment)) => {
                let jump = Line::Instruction(Box::new(isa::jump(program.target().arch, Expr::of(symbol))));
                Ok(self.like(moment).into_iter().chain([jump]).collect())
            }
            // Without a continuation label, what runs off the end is code that the compiler knew to be unreachable.
            Some((None, _)) if self.was_optimized => Err(Error::new(Problem::LastJumpGone)),
            _ => Ok(Vec::new()),
        }
    }
}
