//! Finds how each symbol is mentioned: by a jump, a call, another operand, data or metadata.

use super::model::Uses;
use super::{File, Mark, Role};
use crate::abi::labels::MarkerKind;
use crate::asm::{Datum, Directive, Expr, Kind, SectionKind, StatementId};
use crate::isa::Flow;
use crate::{Error, Problem};

impl File<'_> {
    /// Fills in `uses`, and refuses a call of the continuation or of a side exit.
    pub(super) fn collect_uses(&mut self) -> Result<(), Error> {
        for (id, statement) in self.source.statements.entries() {
            let mentions = self.source.mentions(id);
            if mentions.is_empty() {
                continue;
            }
            let is_metadata = matches!(self.source.section_of(id).kind, SectionKind::Metadata | SectionKind::Handler);
            let mut mentions = mentions.iter();
            let note: fn(&mut Uses) = match statement.kind {
                Kind::Label(label) => {
                    if let Role::Marker(Mark::Symbol { kind: MarkerKind::Branch, symbol, .. }) = self.role(label) {
                        self.uses[symbol].by_jump = true;
                    }
                    continue;
                }
                Kind::Blank | Kind::Directive(Directive::Global | Directive::Attribute) => continue,
                Kind::Instruction(instruction) => {
                    match self.decodings[instruction].flow {
                        // An `asm goto` gives no edge in the graph, so its target counts as a label whose address is
                        // taken.
                        Flow::Jump(_) | Flow::Branch(_) if self.is_handwritten(id) => {
                            |uses| (uses.by_jump, uses.by_code) = (true, true)
                        }
                        Flow::Jump(_) | Flow::Branch(_) => |uses| uses.by_jump = true,
                        Flow::Call(callee) => {
                            if let Some(exit) = mentions.clone().find_map(|mention| self.leaves_by(mention.symbol)) {
                                return Err(self
                                    .source
                                    .error(Problem::CalledExit(self.source.symbols.display(exit)), id));
                            }
                            if callee.is_some() { |uses| uses.by_call = true } else { |uses| uses.by_code = true }
                        }
                        _ if mentions.len() > 1 => |uses| (uses.by_code, uses.by_difference) = (true, true),
                        _ => |uses| uses.by_code = true,
                    }
                }
                Kind::Directive(Directive::LinkerHint) => |uses| uses.by_linker_hint = true,
                _ if is_metadata => |uses| uses.by_metadata = true,
                Kind::Assignment(_) => {
                    // The first mention is the symbol that is assigned.
                    mentions.next();
                    |uses| uses.by_data = true
                }
                Kind::Directive(directive) if directive.emits() || directive == Directive::Unknown => {
                    if mentions.len() > 1 && !self.is_plain_table(id) {
                        |uses| (uses.by_data, uses.by_short_distance) = (true, true)
                    } else {
                        |uses| uses.by_data = true
                    }
                }
                Kind::Directive(_) => |uses| uses.by_metadata = true,
            };
            for mention in mentions {
                note(&mut self.uses[mention.symbol]);
                if let Some(aliased) = self.source.symbols.resolve(Expr::of(mention.symbol)).symbol {
                    note(&mut self.uses[aliased]);
                    let home = self.label(aliased).and_then(|label| self.source.inline_asm.around(label));
                    self.uses[aliased].from_outside |= !is_metadata && home.is_some_and(|asm| !asm.contains(&id));
                }
            }
        }
        Ok(())
    }

    /// Whether every value of a data directive is an unscaled integer of 32 or 64 bits. Such a value can hold any
    /// distance within a function, forwards or backwards.
    fn is_plain_table(&self, statement: StatementId) -> bool {
        let is_plain = |datum: &Datum| matches!(datum, Datum::Integer { bytes: 4 | 8, value } if value.shift == 0);
        self.source.data(statement).is_some_and(|data| data.iter().all(is_plain))
    }
}
