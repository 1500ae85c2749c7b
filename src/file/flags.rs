//! Finds hand-written functions that pass the processor's flags to each other.
//!
//! No calling convention does that, so the passes and the proof take the flags to be dead at a call, a tail call and a
//! return. Where a file shows otherwise, all its functions are kept as written.

use rustc_hash::FxHashMap;

use super::File;
use super::read::unmodelled::reads_auxiliary_carry;
use crate::asm::{Expr, Kind, StatementId};
use crate::isa::{Flow, RegSet};
use crate::support::arena::Id;

impl File<'_> {
    /// Whether a function of this file that another one calls or jumps to reads a flag before writing it, or its caller does
    /// so right after the call.
    pub(super) fn passes_flags(&self) -> bool {
        // Each statement to go on from, with the flags that come from another function there.
        let mut pending = Vec::new();
        for (id, statement) in self.source.statements.entries() {
            let Kind::Instruction(instruction) = statement.kind else { continue };
            let flow = self.decodings[instruction].flow;
            let (Flow::Call(Some(target)) | Flow::Jump(target) | Flow::Branch(target)) = flow else { continue };
            let Some(label) = self.label_at(target) else { continue };
            let is_call = matches!(flow, Flow::Call(_));
            if is_call || self.owners[label] != self.owners[id] {
                pending.push((label, RegSet::FLAGS));
            }
            // The callee may never return, so what follows the next label may be reached only from elsewhere.
            let is_unlabelled = |&id: &StatementId| !matches!(self.source.statements[id].kind, Kind::Label(_));
            if is_call && self.reads_flags(self.following(id).take_while(is_unlabelled), RegSet::FLAGS, |_, _| {}) {
                return true;
            }
        }
        let mut followed = FxHashMap::<StatementId, RegSet>::default();
        while let Some((label, flags)) = pending.pop() {
            let known = followed.entry(label).or_default();
            let new = flags - *known;
            *known |= new;
            // Stopping at the next label, to go on from there later, reads each statement once for each flag at most.
            let mut next_label = None;
            let block = self.following(label).take_while(|&id| {
                next_label = matches!(self.source.statements[id].kind, Kind::Label(_)).then_some(id);
                next_label.is_none()
            });
            let mut falling = RegSet::EMPTY;
            let goes_on = |target: Option<Expr>, flags| match target {
                Some(target) => pending.extend(self.label_at(target).map(|label| (label, flags))),
                None => falling = flags,
            };
            if !new.is_empty() && self.reads_flags(block, new, goes_on) {
                return true;
            }
            pending.extend(next_label.map(|label| (label, falling)));
        }
        false
    }

    fn label_at(&self, target: Expr) -> Option<StatementId> {
        self.label(self.unaliased(target.symbol?))
    }

    /// The later statements of a statement's section, up to the next function of another section.
    fn following(&self, id: StatementId) -> impl Iterator<Item = StatementId> {
        let statements = &self.source.statements;
        let later = (id.index() + 1..statements.len()).map(StatementId::new);
        let is_in_section = move |&other: &StatementId| statements[other].section == statements[id].section;
        let is_own = move |&other: &StatementId| self.owners[other].is_none_or(|owner| Some(owner) == self.owners[id]);
        later.take_while(move |other| is_in_section(other) || is_own(other)).filter(is_in_section)
    }

    /// Whether `statements` read one of `flags` before they write it. `goes_on` is told which of them are still unwritten
    /// at each jump and branch, with its target, and at the end, with none.
    fn reads_flags(
        &self,
        statements: impl Iterator<Item = StatementId>,
        mut flags: RegSet,
        mut goes_on: impl FnMut(Option<Expr>, RegSet),
    ) -> bool {
        for id in statements {
            let Kind::Instruction(instruction) = self.source.statements[id].kind else { continue };
            let decoding = &self.decodings[instruction];
            // An unknown instruction might set the flags, and compilers emit many such. So it ends the search.
            let Some(effects) = decoding.effects else {
                return reads_auxiliary_carry(&self.source.instructions[instruction].mnemonic);
            };
            if effects.reads.intersects(flags) {
                let kept = self.inst(instruction, id).flags_read_for_flags();
                if (effects.reads - kept).intersects(flags) {
                    return true;
                }
            }
            flags = flags - effects.writes;
            if let Flow::Jump(target) | Flow::Branch(target) = decoding.flow {
                goes_on(Some(target), flags);
            }
            if flags.is_empty() || !matches!(decoding.flow, Flow::Next | Flow::Branch(_)) {
                return false;
            }
        }
        goes_on(None, flags);
        false
    }
}
