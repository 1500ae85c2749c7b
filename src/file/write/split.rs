//! Prints what the split layout adds to a stencil: its cold part, and its variants.

use super::Rebuilt;
use super::body::{self, Printed};
use super::writer::{Writer, banner, text};
use crate::abi::labels::{self, COLD_PART, CONTINUATION, VARIANT};
use crate::asm::{Directive, Kind, OutputLine, SymbolId};
use crate::file::{ExtentId, Function};
use crate::stencil::Stencil;
use crate::{Arch, Format};

impl Writer<'_, '_> {
    /// A line that switches to an extent's section by `directive`.
    pub(super) fn switch_to(&self, extent: ExtentId, directive: &[u8]) -> OutputLine {
        let source = &self.file.source;
        let arguments = match source.sections[self.file.extents[extent].section].arguments {
            b"" if source.target.format == Format::MachO => b"__TEXT,__text",
            b"" => &b".text"[..],
            arguments => arguments,
        };
        OutputLine::Text([directive, arguments].concat().into())
    }

    fn suffixed(&mut self, symbol: SymbolId, suffix: &str) -> SymbolId {
        let symbols = &mut self.file.source.symbols;
        symbols.intern([&symbols[symbol].name, suffix.as_bytes()].concat())
    }

    /// Appends to `lines` the `cold` blocks of the function labelled `head`, in the cold section, and then switches
    /// back to the section of `extent`.
    pub(super) fn cold_part(
        &mut self,
        lines: &mut Vec<OutputLine>,
        extent: ExtentId,
        head: SymbolId,
        cold: Vec<OutputLine>,
    ) {
        if cold.is_empty() {
            return;
        }
        let target = self.file.target();
        lines.extend([banner(false), text(labels::cold_section(target))]);
        lines.extend((target.arch == Arch::AArch64).then(|| text(b"\t.p2align\t2")));
        lines.push(OutputLine::Label(self.suffixed(head, COLD_PART)));
        lines.extend(cold);
        lines.push(self.switch_to(extent, b"\t.section\t"));
    }

    /// Inserts a stencil's variants after the stencil and its `.size` directive, so that its size excludes them.
    pub(super) fn variants(&mut self, rebuilt: &Rebuilt, head: SymbolId) {
        let Some(Function { origins, .. }) = &rebuilt.function else { return };
        if rebuilt.variants.is_empty() {
            return;
        }
        let mut all = Vec::new();
        for (number, stencil) in rebuilt.variants.iter().enumerate() {
            let symbol = self.suffixed(head, &format!("{VARIANT}{}", number + 1));
            let end = self.file.source.symbols.fresh_local(&format!("{CONTINUATION}_"), &mut self.variant_count);
            let Printed { lines, cold } = self.variant_body(stencil, origins, end);
            all.extend([banner(stencil.blocks[Stencil::ENTRY].is_hot), OutputLine::Label(symbol)]);
            all.extend(lines);
            self.close(&mut all, end, false, false);
            self.cold_part(&mut all, rebuilt.extent, symbol, cold);
            all.extend((self.file.target().format == Format::Elf).then_some(OutputLine::Size { symbol, end }));
        }
        let (extent, last) = (&self.file.extents[rebuilt.extent], body::place(self.file, rebuilt.extent));
        let is_own_size = |&statement: &_| {
            self.kind(statement) == Kind::Directive(Directive::Size) && self.file.is_with(extent.section, statement)
        };
        let place = extent.statements.iter().copied().filter(is_own_size).fold(last, Ord::max);
        self.insertions.entry(place).or_default().extend(all);
    }
}
