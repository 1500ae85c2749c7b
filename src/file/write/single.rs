//! Prints a single-stencil file. All of its code goes in the entry's section, after the entry, without needless
//! padding.

use rustc_hash::FxHashSet;

use super::body;
use super::writer::{Fate, Writer, banner, text};
use crate::asm::{Directive, Kind, OutputLine, SectionKind, StatementId, SymbolId};
use crate::file::{ExtentId, File};
use crate::{Arch, Error};

/// Whether `statement` is inline assembly in another code section than its function's. It is moved after the function.
fn is_out_of_line(file: &File, statement: StatementId) -> bool {
    let section = file.source.statements[statement].section;
    file.is_handwritten(statement) && file.owners[statement].is_some_and(|it| file.extents[it].section != section)
}

impl Writer<'_, '_> {
    pub(super) fn single_stencil(
        &mut self,
        end: SymbolId,
        mut jump: Vec<OutputLine>,
        lines: &mut Vec<OutputLine>,
    ) -> Result<(), Error> {
        let (symbol, entry) = self.file.entries[0];
        let body_end = body::place(self.file, entry);
        let last = self.last_code(entry).max(body_end);
        let early = self.merge_sections(entry)?;
        let file = &*self.file;
        let has_other_code = file.extents.entries().any(|(id, extent)| id != entry && extent.first_bytes.is_some());
        let has_literals = file.extents.ids().any(|extent| file.has_literals(extent));
        let is_data = |&statement: &StatementId| matches!(self.kind(statement), Kind::Directive(it) if it.emits() && !matches!(it, Directive::RawInstruction | Directive::Pool));
        let has_data = file.extents.iter().any(|extent| extent.statements.iter().any(is_data));
        // The entry's `.size` gives the size of the whole stencil, so it must include the helpers that follow.
        let size = self.fates.ids().find(|&statement| self.is_entry_size(statement)).filter(|&size| size < last);
        size.into_iter().for_each(|size| self.fates[size] = Fate::Taken);
        for statement in self.fates.ids().filter(|statement| early.binary_search(statement).is_err()) {
            self.place(statement, lines);
            if statement == body_end && has_other_code {
                lines.push(banner(false));
            }
            if statement == last {
                if !early.is_empty() && has_data && self.file.target().arch == Arch::AArch64 {
                    lines.push(text(b"\t.p2align\t2"));
                }
                early.iter().for_each(|&statement| self.place(statement, lines));
                self.close(lines, end, has_literals, has_data);
                let mut end = end;
                if size.is_some() && !jump.is_empty() {
                    end = self.file.source.symbols.fresh_local(body::BLOCK_STEM, &mut self.label_count);
                    jump.push(OutputLine::Label(end));
                }
                lines.append(&mut jump);
                lines.extend(size.map(|_| OutputLine::Size { symbol, end }));
            }
        }
        Ok(())
    }

    fn is_entry_size(&self, statement: StatementId) -> bool {
        let file = &*self.file;
        self.kind(statement) == Kind::Directive(Directive::Size)
            && file.source.mentions(statement).first().is_some_and(|it| it.symbol == file.entries[0].0)
    }

    /// Whether a statement starts or ends one of Mach-O's regions of data in code.
    fn bounds_data(&self, statement: StatementId) -> bool {
        let written = self.file.source.slice(self.file.source.statements[statement].code);
        written.starts_with(b".data_region") || written.starts_with(b".end_data_region")
    }

    /// The last statement that puts bytes in a code section, or that marks where a helper ends.
    fn last_code(&self, entry: ExtentId) -> StatementId {
        let extents = self.file.extents.entries().filter(|(_, extent)| extent.first_bytes.is_some());
        let parts = extents.flat_map(|(id, extent)| {
            extent.statements.iter().copied().filter(move |&statement| {
                let closes = id != entry
                    && matches!(self.kind(statement), Kind::Label(_) | Kind::Directive(Directive::Size))
                    && !self.is_entry_size(statement);
                self.fates[statement] == Fate::Kept
                    && !is_out_of_line(self.file, statement)
                    && (closes || self.bounds_data(statement) || self.file.emits(statement))
                    || self.insertions.contains_key(&statement)
            })
        });
        parts.max().unwrap_or_default()
    }

    /// Merges the code sections and drops needless alignment. Returns the statements that must move after the entry, in
    /// order.
    fn merge_sections(&mut self, entry: ExtentId) -> Result<Vec<StatementId>, Error> {
        let (file, source) = (&*self.file, &self.file.source);
        let start = file.extents[entry].statements[0];
        let is_early = |statement: StatementId| {
            statement < start && file.owners[statement].is_some_and(|it| file.extents[it].first_bytes.is_some())
                || is_out_of_line(file, statement)
        };
        let (mut verbatim, mut others) = (FxHashSet::default(), FxHashSet::default());
        for (id, extent) in file.extents.entries() {
            let Some(first) = extent.first_bytes else { continue };
            let sections = extent.statements.iter().map(|&statement| source.statements[statement].section);
            others.extend(sections.filter(|&section| section != file.extents[entry].section));
            if self.fates[first] == Fate::Kept && extent.is_function && file.function(id)?.is_none() {
                verbatim.insert(id);
            }
        }
        let mut early = Vec::new();
        // Walks backwards, so that `aligned` is the next statement with bytes, which is what an alignment applies to.
        let mut aligned = None;
        for (id, statement) in
            source.statements.entries().rev().filter(|(_, it)| source.sections[it.section].kind == SectionKind::Code)
        {
            aligned = Some(id).filter(|&id| file.emits(id)).or(aligned);
            match statement.kind {
                Kind::Directive(Directive::Section) if others.contains(&statement.section) => {
                    self.fates[id] = Fate::Redirected
                }
                Kind::Directive(Directive::Align) if id > start || aligned.is_some_and(is_early) => {
                    let is_for_data = aligned.is_some_and(|it| file.instruction(it).is_none());
                    // Padding inside a position-dependent function is a part of its layout.
                    let is_in_verbatim = file.owners[id]
                        .is_some_and(|it| verbatim.contains(&it) && aligned.and_then(|it| file.owners[it]) == Some(it));
                    // AArch64 instructions are 4 bytes long, so they are already this aligned.
                    let adds_no_padding =
                        file.target().arch == Arch::AArch64 && source.alignment(id).is_some_and(|bytes| bytes <= 4);
                    if !(is_for_data || is_in_verbatim || adds_no_padding || file.is_handwritten(id)) {
                        self.fates[id] = Fate::Taken;
                    }
                    early.extend((id < start || is_out_of_line(file, id)).then_some(id));
                }
                Kind::Label(_)
                | Kind::Instruction(_)
                | Kind::Blank
                | Kind::Directive(Directive::Size | Directive::SourceLine)
                    if is_early(id) =>
                {
                    early.push(id)
                }
                Kind::Directive(Directive::Unknown)
                    if is_early(id)
                        && aligned.is_some_and(|it| file.owners[it] == file.owners[id])
                        && file.owners[id].is_some_and(|it| file.extents[it].first_bytes < Some(id)) =>
                {
                    early.push(id)
                }
                _ if is_early(id) && self.bounds_data(id) => early.push(id),
                _ if is_early(id) && (file.emits(id) || file.names_own_place(id)) => early.push(id),
                _ => {}
            }
        }
        early.reverse();
        Ok(early)
    }

    /// The line that replaces the section directive `switch`, so that it selects the entry's section.
    pub(super) fn redirected(&self, switch: StatementId) -> OutputLine {
        let source = &self.file.source;
        let written = source.slice(source.statements[switch].code).to_ascii_lowercase();
        if written.starts_with(b".previous") || written.starts_with(b".popsection") {
            return OutputLine::Kept(switch);
        }
        let directive: &[u8] = if written.starts_with(b".pushsection") { b"\t.pushsection\t" } else { b"\t.section\t" };
        self.switch_to(self.file.entries[0].1, directive)
    }
}
