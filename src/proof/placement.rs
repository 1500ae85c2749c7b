//! Checks what depends on where things are: the entry's symbol, each branch's reach, and tables of short distances.

use std::cell::OnceCell;

use super::Both;
use super::keys::Keys;
use super::objects::object;
use super::verdict::{Flaw, Reason};
use crate::Format;
use crate::asm::{Datum, Expr, Reloc, SectionId, SectionKind, StatementId, SymbolId};
use crate::file::{Extent, ExtentId, File, Function, Role};
use crate::isa::{Flow, Inst, Reach};
use crate::stencil::{Stencil, Symbolic, Terminator};
use crate::support::arena::Arena;

pub struct Placement<'p, 'a> {
    files: Both<&'p File<'a>>,
    /// A lower bound on each statement's offset in its section.
    offsets: Both<OnceCell<Arena<StatementId, u64>>>,
    /// Whether the second file is one stencil, and has code outside the range that a patcher copies.
    is_scattered: OnceCell<bool>,
}

impl<'p, 'a> Placement<'p, 'a> {
    pub fn new(files: Both<&'p File<'a>>) -> Self {
        Placement { files, offsets: Default::default(), is_scattered: OnceCell::new() }
    }

    /// The signed distance from `from` to `to`, with each statement at its least size. `None` unless both are in one code section.
    fn distance(&self, side: usize, from: StatementId, to: StatementId) -> Option<i64> {
        let (file, source) = (self.files[side], &self.files[side].source);
        let offsets = self.offsets[side].get_or_init(|| {
            let mut ends = Arena::<SectionId, u64>::filled(0, source.sections.len());
            let offsets = source.statements.entries().map(|(id, statement)| {
                let size = if source.section_of(id).kind == SectionKind::Code { file.size_bounds(id).0 } else { 0 };
                ends[statement.section] += size;
                ends[statement.section] - size
            });
            offsets.collect()
        });
        let is_shared = source.statements[from].section == source.statements[to].section
            && source.section_of(to).kind == SectionKind::Code;
        is_shared.then(|| offsets[to].wrapping_sub(offsets[from]) as i64)
    }

    /// Finds a stencil of the first file in the second.
    pub fn entry(&self, symbol: SymbolId) -> Result<ExtentId, Flaw> {
        let [before, after] = self.files;
        let written = &before.source.symbols[symbol];
        let other = after
            .source
            .symbols
            .find(&written.name)
            .filter(|&other| after.role(other) == Role::Entry && after.is_head(other));
        let flaw = |reason| Flaw::certain(reason, [before.label(symbol), other.and_then(|other| after.label(other))]);
        let (other, extent) =
            other.and_then(|other| Some((other, after.home(other)?))).ok_or_else(|| flaw(Reason::EntryMissing))?;
        if after.source.symbols[other].is_global != written.is_global {
            return Err(flaw(Reason::EntryBinding));
        }
        // A patcher copies a single-stencil file from its first byte to the end label, so the entry must come first.
        let own = &after.extents[extent];
        let is_elsewhere = |(id, other): (ExtentId, &Extent)| {
            let is_in_other_section =
                |&statement: &StatementId| after.emits(statement) && !after.is_with(own.section, statement);
            id < extent && other.first_bytes.is_some() || other.statements.iter().any(is_in_other_section)
        };
        let has_end = || after.source.symbols.entries().any(|(symbol, _)| after.role(symbol) == Role::End);
        let is_scattered = || {
            (after.extents.len() > 1 || after.source.sections.len() > 1)
                && after.extents.entries().any(is_elsewhere)
                && has_end()
        };
        if after.is_single_stencil() && *self.is_scattered.get_or_init(is_scattered) {
            return Err(flaw(Reason::EntryNotFirst));
        }
        Ok(extent)
    }

    /// Where several symbols match the continuation's pattern, both functions must use the same one.
    pub fn continuations(&self, functions: Both<&Function>) -> Option<Flaw> {
        let [before, after] = [0, 1].map(|side| {
            functions[side].stencil.continuation.map(|symbol| &self.files[side].source.symbols[symbol].name)
        });
        let names = [before?, after?].map(|name| format!("continuation `{}`", name.escape_ascii()));
        (before != after).then(|| Flaw::certain(Reason::Unlike(names), [None; 2]))
    }

    /// Finds a branch of the second file that cannot reach its target.
    pub fn branches(&self, stencil: &Stencil) -> Option<Flaw> {
        let mut branches = stencil
            .blocks
            .iter()
            .filter_map(|block| if let Terminator::Branch { inst, .. } = &block.end { Some(inst) } else { None });
        branches
            .find(|inst| !self.reaches(inst))
            .map(|inst| Flaw::certain(Reason::OutOfReach, [None, Some(inst.origin)]))
    }

    /// A general form must be right for all values of its holes. Finds an assumption in one, or a formula that may overflow its field.
    pub fn conditions(&self, Function { stencil, origins }: &Function) -> Option<Flaw> {
        let (file, extent) = (self.files[1], &self.files[1].extents[origins.extent]);
        if extent.head.is_some_and(|head| matches!(file.role(head), Role::Variant { .. })) {
            return None;
        }
        let mut machine = None;
        let mut may_overflow = |expr: Expr| {
            let Reloc::Folded(field) = expr.reloc else { return false };
            let machine = machine.get_or_insert_with(|| Symbolic::new(&stencil.linkage, true));
            let value = machine.evaluate(stencil.linkage.formula(expr.addend as u32));
            !machine.always_fits(value, field)
        };
        let mut insts = stencil.blocks.iter().flat_map(|block| block.all_insts()).filter(|inst| !inst.is_as_written);
        let overflowing = insts
            .find(|inst| inst.syntax.operands().iter().filter_map(|operand| operand.expr()).any(&mut may_overflow));
        let place =
            overflowing.map(|inst| inst.origin).or((!stencil.assumptions.is_empty()).then_some(extent.statements[0]))?;
        Some(Flaw::new(Reason::Conditional, [None, Some(place)]))
    }

    fn reaches(&self, branch: &Inst) -> bool {
        let file = self.files[1];
        let (format, Flow::Branch(target)) = (file.target().format, branch.flow) else { return true };
        let reach = branch.reach(format);
        let Some((bytes, symbol)) = reach.bytes().filter(|&bytes| bytes < 1 << 31).zip(target.symbol) else {
            return true;
        };
        let role = file.role(file.unaliased(symbol));
        let is_patched = matches!(reach, Reach::Program(_)) && (branch.is_marked || format != Format::MachO);
        if matches!(role, Role::Continuation | Role::Exit) {
            return is_patched;
        }
        // An x86 branch of two bytes counts from its end.
        match file.label(symbol) {
            Some(label) => self.distance(1, branch.origin, label).map_or(is_patched, |distance| {
                (-(bytes as i64)..bytes as i64 + i64::from(bytes < 256) * 2).contains(&distance)
            }),
            None => false,
        }
    }

    /// Finds a one- or two-byte entry of a jump table whose distance no longer fits. The code may read the entry as signed or
    /// as unsigned, so it must fit both ways, or else lie between the least and the greatest entry of the first file.
    pub fn table(&self, keys: &Keys, symbols: Both<SymbolId>) -> Option<Flaw> {
        let entries = |side: usize| {
            let file = self.files[side];
            let statements = file
                .label(symbols[side])
                .map(|label| object(&keys.objects[side], label).statements)
                .unwrap_or_default();
            let data = statements.into_iter().flat_map(move |statement| {
                file.source.data(statement).into_iter().flatten().map(move |datum| (statement, datum))
            });
            data.filter_map(move |(statement, datum)| {
                let Datum::Integer { bytes: bytes @ (1 | 2), value } = datum else { return None };
                let distance = self.distance(side, file.label(value.minus?)?, file.label(value.expr.symbol?)?)?;
                Some((statement, distance >> value.shift, (1i64 << (8 * bytes - 1)) - 1))
            })
        };
        let (least, greatest) =
            entries(0).fold((0, 0), |(least, greatest), (_, value, _)| (value.min(least), value.max(greatest)));
        let (statement, ..) = entries(1).find(|&(_, value, always)| value < least || value > greatest.max(always))?;
        Some(Flaw::certain(Reason::OutOfReach, [None, Some(statement)]))
    }
}
