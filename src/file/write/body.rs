//! Prints one function's blocks, in layout order.
//!
//! A *note* is a statement that emits no bytes and is printed with the code that it preceded in the input. Comments and
//! source line directives are notes. If the blocks keep their order, so are most other statements in the body. If the
//! blocks are reordered, those other statements stay ahead of the body: a range in the debug information is then empty,
//! rather than wrong or reversed.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use stencilopt_runtime::tables::Field;

use super::writer::{Fate, Writer, banner, text};
use super::{Rebuilt, cfi, last_jump};
use crate::abi::labels::{FormulaMarker, Marker, MarkerKind};
use crate::asm::{
    Directive, Expr, Instruction, Kind, Moment, Operand, OutputLine, Reloc, Shift, StatementId, SymbolId,
};
use crate::file::{ExtentId, File, Function, Origins, Role};
use crate::isa::{self, Inst};
use crate::stencil::{BlockId, Destination, Ending, Stencil, Terminator};
use crate::support::arena::Arena;
use crate::value::formula::Formula;
use crate::{Arch, Format};

pub const BLOCK_STEM: &str = "_JIT_BLOCK_";

/// The statement after which a function's new body is inserted: the last statement that emits bytes in the function's
/// own section, or else the function's label.
pub fn place(file: &File, extent: ExtentId) -> StatementId {
    let extent = &file.extents[extent];
    let is_own_bytes =
        |&statement: &StatementId| file.source.statements[statement].section == extent.section && file.emits(statement);
    extent.statements.iter().copied().rfind(is_own_bytes).unwrap_or(extent.statements[0])
}

struct BodyPrinter<'w, 'p, 'a> {
    writer: &'w mut Writer<'p, 'a>,
    stencil: &'w Stencil,
    origins: &'w Origins,
    /// The end label.
    end: SymbolId,
    /// Whether this body is a variant. The function's notes and labels are then printed with the general form only.
    is_variant: bool,
    lines: Vec<OutputLine>,
    /// For each of the extent's statements, its id if it is a note that has not been printed yet.
    notes: Vec<Option<StatementId>>,
    /// The index in `notes` from which printing goes on.
    position: usize,
    /// For each block, the label that jumps to it use.
    names: Arena<BlockId, Option<SymbolId>>,
    spare_names: Vec<SymbolId>,
    /// Maps the stencil's number for each marked pair to its number in the output, which is unique in the file.
    pairs: FxHashMap<u32, u32>,
}

/// A body's lines.
#[derive(Default)]
pub struct Printed {
    pub lines: Vec<OutputLine>,
    /// The lines that go in the cold section.
    pub cold: Vec<OutputLine>,
}

impl<'p, 'a> Writer<'p, 'a> {
    pub(super) fn body(&mut self, rebuilt: &Rebuilt, end: SymbolId) -> Printed {
        let first = self.file.extents[rebuilt.extent].statements[0];
        let Some(Function { stencil, origins }) = &rebuilt.function else {
            self.banners.insert(first, self.file.extents[rebuilt.extent].continues);
            return Printed { lines: self.verbatim_body(rebuilt.extent, end), cold: Vec::new() };
        };
        self.banners.insert(first, stencil.blocks[Stencil::ENTRY].is_hot);
        self.start_body(stencil, origins, end, false).write()
    }

    /// Prints the body of a variant: only its instructions, with fresh labels.
    pub(super) fn variant_body(&mut self, stencil: &Stencil, origins: &Origins, end: SymbolId) -> Printed {
        self.start_body(stencil, origins, end, true).write()
    }

    fn start_body<'w>(
        &'w mut self,
        stencil: &'w Stencil,
        origins: &'w Origins,
        end: SymbolId,
        is_variant: bool,
    ) -> BodyPrinter<'w, 'p, 'a> {
        let (names, count) =
            (Arena::filled(None, stencil.blocks.len()), self.file.extents[origins.extent].statements.len());
        BodyPrinter {
            writer: self,
            stencil,
            origins,
            end,
            is_variant,
            lines: Vec::with_capacity(count + 4),
            notes: vec![None; count],
            position: 0,
            names,
            spare_names: Vec::new(),
            pairs: FxHashMap::default(),
        }
    }

    /// Handles a position-dependent function. Its statements stay in place, and only its jumps to the continuation are
    /// redirected to the label `end`. On x86 those jumps keep their long encoding, so that no offset changes.
    fn verbatim_body(&mut self, extent: ExtentId, end: SymbolId) -> Vec<OutputLine> {
        let (file, last) = (&*self.file, place(self.file, extent));
        for &statement in &file.extents[extent].statements {
            let Some(syntax) = file.instruction(statement) else { continue };
            if last_jump::continuation(file, statement).is_some()
                && (file.is_single_stencil()
                    || file.source.statements[statement].section == file.extents[extent].section)
            {
                let mut aimed = Inst::decode(file.target().arch, syntax, statement).aimed_at(Expr::of(end));
                aimed.prefixes.long = file.target().arch != Arch::AArch64;
                self.fates[statement] = Fate::Taken;
                let row = self.unwind_row_line(Some(Moment::Before(statement)));
                self.insertions
                    .insert(statement, row.into_iter().chain([OutputLine::Instruction(Box::new(aimed))]).collect());
            }
        }
        self.insertions.remove(&last).unwrap_or_default()
    }
}

impl BodyPrinter<'_, '_, '_> {
    fn write(mut self) -> Printed {
        let (stencil, origins) = (self.stencil, self.origins);
        let endings: Vec<_> = stencil.list().map(|id| (id, Ending::in_list(stencil, id))).collect();
        let statements = &self.writer.file.extents[origins.extent].statements;
        let inline_data = origins.inline_data.iter().flat_map(|inline_data| &statements[inline_data.clone()]);
        let data: Vec<_> = inline_data
            .filter(|&&statement| self.writer.fates[statement] == Fate::Kept)
            .map(|&statement| OutputLine::Kept(statement))
            .collect();
        let is_in_order = !self.is_variant && self.take_statements();
        if self.writer.was_optimized && !self.is_variant {
            self.spare_names = self.spare_names();
        }
        stencil.assumptions.iter().for_each(|formula| self.formula_marker(None, formula));
        let (mut cold_start, mut far) = (None, Vec::new());
        let ends = self.writer.cfi.as_ref().map(|_| cfi::block_ends(self.writer.file, stencil, origins));
        for destination in
            endings.iter().flat_map(|(_, ending)| [ending.branch, ending.jump]).flatten().filter_map(Destination::block)
        {
            self.name(destination);
        }
        for (id, ending) in endings {
            let (block, source) = (&stencil.blocks[id], origins.of(id));
            if !source.is_empty() {
                if is_in_order {
                    self.notes_before(source.start);
                }
                self.position = source.start;
            }
            cold_start = cold_start.or(block.is_in_cold_section.then_some(self.lines.len()));
            self.lines.push(banner(block.is_hot && !block.is_in_cold_section));
            self.labels(id);
            block.insts.iter().for_each(|inst| self.inst(id, inst));
            self.ending(id, ending, ends.as_ref().and_then(|ends| ends[id]));
            far.extend(
                [ending.branch, ending.jump]
                    .into_iter()
                    .flatten()
                    .filter(|&destination| stencil.crosses_sections(id, destination)),
            );
        }
        self.list_in_symbol_table(far);
        let cold = self.lines.split_off(cold_start.unwrap_or(self.lines.len()));
        self.position = 0;
        self.notes_before(self.notes.len());
        self.lines.extend((!data.is_empty()).then(|| banner(false)));
        self.lines.extend(data);
        Printed { lines: self.lines, cold }
    }

    /// Puts the labels of `destinations`, which are reached from another section, in the symbol table. On AArch64, COFF
    /// has no addend for a branch relocation, so the relocation must name the label itself.
    fn list_in_symbol_table(&mut self, destinations: Vec<Destination>) {
        let target = self.writer.file.target();
        if (target.arch, target.format) != (Arch::AArch64, Format::Coff) {
            return;
        }
        let labels: BTreeSet<_> =
            destinations.into_iter().filter_map(|destination| self.operand(destination).symbol).collect();
        for label in labels.into_iter().map(|label| &self.writer.file.source.symbols[label]) {
            let definition = [b"\t.def\t", &*label.name, b"; .scl 3; .endef"].concat();
            self.lines.extend(label.is_local.then(|| OutputLine::Text(definition.into())));
        }
    }

    /// Marks as `Fate::Taken` the statements that the body prints or drops, and collects the notes. Returns whether the
    /// blocks kept their order.
    fn take_statements(&mut self) -> bool {
        let (stencil, origins, file) = (self.stencil, self.origins, &*self.writer.file);
        let (source, extent) = (&file.source, &file.extents[origins.extent]);
        let is_own = |statement: StatementId| source.statements[statement].section == extent.section;
        let starts =
            stencil.list().map(|id| origins.of(id)).filter(|source| !source.is_empty()).map(|source| source.start);
        let is_in_order = starts.is_sorted()
            && stencil.list().all(|id| !stencil.blocks[id].is_in_cold_section)
            && (stencil.keeps_order || extent.statements.iter().all(|&statement| is_own(statement)));
        let mut is_printed = vec![false; extent.statements.len()];
        // A function's source line directives and labels must stay in one section, so cold blocks print no notes.
        stencil
            .list()
            .filter(|&id| !stencil.blocks[id].is_in_cold_section)
            .for_each(|id| is_printed[origins.of(id)].fill(true));
        let mut is_inline_data = vec![false; extent.statements.len()];
        origins.inline_data.iter().for_each(|inline_data| is_inline_data[inline_data.clone()].fill(true));
        let end = file.label(self.end).filter(|&end| file.owners[end] == Some(origins.extent) && is_own(end));
        let last = place(file, origins.extent);
        let insts = stencil.blocks.iter().flat_map(|block| &block.insts);
        let is_printed_as_inst: FxHashSet<_> = insts.filter(|inst| !inst.emits).map(|inst| inst.origin).collect();
        for (index, &statement) in extent.statements.iter().enumerate() {
            let is_inside = statement < last && is_own(statement);
            // Whether the statement leaves its place, and whether it is then printed as a note.
            let (is_taken, is_note) = match source.statements[statement].kind {
                _ if self.writer.fates[statement] == Fate::Taken || is_inline_data[index] || file.emits(statement) => {
                    (true, false)
                }
                _ if is_printed_as_inst.contains(&statement) || source.inline_asm.is_marker(statement) => (true, false),
                Kind::Label(_) | Kind::Directive(Directive::Attribute)
                    if source.mentions(statement).iter().any(|it| matches!(file.role(it.symbol), Role::Marker(_))) =>
                {
                    (true, false)
                }
                Kind::Label(label) if file.is_head(label) && !source.symbols[label].is_local || index == 0 => {
                    (false, false)
                }
                Kind::Label(label) if file.uses(label).matter_at_run_time() && !file.uses(label).by_metadata => {
                    (is_inside || file.uses(label).by_jump, false)
                }
                Kind::Label(label) if !file.uses(label).by_metadata && (is_inside || Some(statement) < end) => {
                    (true, is_printed[index])
                }
                Kind::Directive(Directive::Align) => (is_inside || !is_own(statement), false),
                Kind::Directive(Directive::SourceId) if statement > last && !is_own(statement) => {
                    self.lines.push(OutputLine::Kept(statement));
                    (true, false)
                }
                Kind::Blank if is_inside || is_printed[index] => (true, is_printed[index]),
                Kind::Directive(Directive::SourceLine) if is_printed[index] => (true, true),
                Kind::Directive(Directive::SourceLine) if source.mentions(statement).is_empty() && is_inside => {
                    (true, false)
                }
                _ => (is_inside && is_in_order, is_inside && is_in_order),
            };
            if is_taken {
                self.writer.fates[statement] = Fate::Taken;
            }
            self.notes[index] = is_note.then_some(statement);
        }
        // Each block prints its own labels, wherever they were in the input.
        for id in stencil.list() {
            for label in
                stencil.blocks[id].labels.iter().filter_map(|&label| self.movable_label(id, label)).collect::<Vec<_>>()
            {
                self.writer.fates[label] = Fate::Taken;
                self.notes[index_of(self.writer.file, origins.extent, label)] = None;
            }
        }
        is_in_order
    }

    /// Prints the pending notes from `position` up to `index`.
    fn notes_before(&mut self, index: usize) {
        let start = self.position.min(index);
        self.lines.extend(self.notes[start..index].iter_mut().filter_map(Option::take).map(OutputLine::Kept));
        self.position = self.position.max(index);
    }

    /// Prints the notes that preceded `statement`, unless a pass has moved the statement to `block` from another block.
    fn notes_preceding(&mut self, block: BlockId, statement: StatementId) {
        let index = index_of(self.writer.file, self.origins.extent, statement);
        if self.origins.of(block).contains(&index) {
            self.notes_before(index);
        }
    }

    /// The statement that defines `label`, if the label is printed with `block`. A label that a size or debug
    /// information refers to must stay in its section. A variant prints none of the input's labels.
    fn movable_label(&self, block: BlockId, label: SymbolId) -> Option<StatementId> {
        let file = &*self.writer.file;
        let is_own = |statement| file.source.statements[statement].section == file.extents[self.origins.extent].section;
        let may_move = |statement| {
            !self.stencil.blocks[block].is_in_cold_section && (file.source.symbols[label].is_local || is_own(statement))
        };
        file.label(label)
            .filter(|&statement| !self.is_variant && (!file.uses(label).by_metadata || may_move(statement)))
    }

    /// The label that jumps to `block` use: one of the block's own if it is suitable, or else a new one.
    fn name(&mut self, block: BlockId) -> SymbolId {
        let is_suitable = |&label: &SymbolId| {
            self.writer.file.source.symbols[label].is_local
                && self.movable_label(block, label).is_some()
                && !(self.writer.file.is_split && self.writer.file.source.symbols[label].number.is_some())
        };
        let (own, writer) = (self.stencil.blocks[block].labels.iter().copied().find(is_suitable), &mut *self.writer);
        *self.names[block].get_or_insert_with(|| {
            let fresh = || writer.file.source.symbols.fresh_local(BLOCK_STEM, &mut writer.label_count);
            own.or_else(|| self.spare_names.pop()).unwrap_or_else(fresh)
        })
    }

    /// The labels that an earlier run of stencilopt made for blocks that have now been removed, last first. New blocks
    /// reuse them, so that optimizing the output again changes nothing.
    fn spare_names(&self) -> Vec<SymbolId> {
        let (stencil, file) = (self.stencil, &*self.writer.file);
        let stem = [file.target().local_prefix(), BLOCK_STEM].concat();
        let listed: FxHashSet<_> = stencil.list().collect();
        let gone = stencil.blocks.ids().filter(|id| !listed.contains(id)).map(|id| &stencil.blocks[id]);
        let mut names: Vec<_> = gone.flat_map(|block| block.labels.iter().copied()).collect();
        names.retain(|&label| {
            file.source.symbols[label].name.starts_with(stem.as_bytes()) && !file.uses(label).by_metadata
        });
        names.sort_unstable_by(|a, b| b.cmp(a));
        names
    }

    fn labels(&mut self, block: BlockId) {
        let labels = &self.stencil.blocks[block].labels;
        self.lines.extend(self.names[block].filter(|name| !labels.contains(name)).map(OutputLine::Label));
        for &label in labels {
            if let Some(statement) = self.movable_label(block, label) {
                self.notes_preceding(block, statement);
                // The proof matches address-taken labels by name, so a numeric label such as `1:` is printed with a
                // name.
                let needs_name = self.stencil.blocks[block].is_address_taken
                    && self.writer.file.source.symbols[label].number.is_some();
                self.lines.push(if needs_name { OutputLine::Label(label) } else { OutputLine::Kept(statement) });
            }
        }
    }

    fn marker_label(&mut self, label: Vec<u8>) {
        let source = &mut self.writer.file.source;
        // On Mach-O the label would start a new atom, and a jump table cannot hold a distance between two atoms.
        if source.target.format == Format::MachO && self.stencil.dispatch.is_some() {
            self.lines.push(OutputLine::Text([b"\t.alt_entry\t\"", &*label, b"\""].concat().into()));
        }
        self.lines.push(OutputLine::Label(source.symbols.intern(label)));
    }

    /// Prints a marker label, and returns its number: `number` if given, or else a new one.
    fn marker(&mut self, kind: MarkerKind, symbol: SymbolId, number: Option<u32>) -> u32 {
        let file = &mut *self.writer.file;
        let number = number.unwrap_or_else(|| {
            self.writer.marker_count += 1;
            self.writer.marker_count - 1
        });
        let symbols = &file.source.symbols;
        let label = Marker {
            kind,
            symbol: if symbols[symbol].is_local { &symbols[symbol].name } else { symbols.c_name(symbol) },
            number,
        }
        .label(file.target());
        self.marker_label(label);
        number
    }

    fn formula_marker(&mut self, place: Option<(Field, u8)>, formula: &Formula<SymbolId>) {
        let file = &mut *self.writer.file;
        let symbols = &file.source.symbols;
        let label = FormulaMarker {
            place,
            formula: formula.map(|&symbol| symbols.c_name(symbol)),
            number: self.writer.marker_count,
        }
        .label();
        let shown = formula.map(|&symbol| symbols.display(symbol).escape_debug().to_string());
        self.writer.marker_count += 1;
        self.lines.push(OutputLine::Text(
            format!("# {} {shown}", if place.is_some() { "fold" } else { "assume" }).into_bytes().into(),
        ));
        self.marker_label(label);
    }

    /// Prints a marker for each formula in `inst`, and returns the instruction with placeholders for the formulas.
    fn unfolded(&mut self, inst: &Inst) -> Instruction {
        let mut syntax = inst.syntax;
        for (index, expr) in syntax
            .operands_mut()
            .iter_mut()
            .enumerate()
            .filter_map(|(index, operand)| Some((index, operand.expr_mut()?)))
        {
            if let Reloc::Folded(field) = expr.reloc {
                let (offset, placeholder) = inst.field(index, field).expect("only an operand with a field is folded");
                self.formula_marker(Some((field, offset)), self.stencil.linkage.formula(expr.addend as u32));
                *expr = Expr::number(placeholder);
            }
        }
        syntax
    }

    /// The symbol for the marker of a branch from `block` to `destination`, or `None` if the branch needs no marker.
    fn branch_marker_symbol(&mut self, block: BlockId, destination: Destination) -> Option<SymbolId> {
        let target = self.writer.file.target();
        match destination {
            _ if target.arch != Arch::AArch64 => None,
            Destination::Exit(exit) => Some(exit).filter(|&exit| self.stencil.linkage[exit].takes_markers),
            _ if target.format == Format::MachO && self.stencil.crosses_sections(block, destination) => {
                self.operand(destination).symbol
            }
            _ => None,
        }
    }

    fn inst(&mut self, block: BlockId, inst: &Inst) {
        self.notes_preceding(block, inst.origin);
        let inline_asm = &self.writer.file.source.inline_asm;
        if let Some(asm) = inline_asm.around(inst.origin)
            && inline_asm.is_marker(inst.origin)
        {
            // GCC puts one pair of brackets around adjacent `asm` statements. They may now be separated, so each gets
            // its own pair.
            return self.lines.push(text(if inst.origin == *asm.start() { b"\t#APP" } else { b"\t#NO_APP" }));
        }
        if let (Some(pair), Some(half)) = (inst.pair, inst.pair.and_then(|_| self.stencil.linkage.got_half(inst))) {
            let number = self.marker(
                MarkerKind::Pair { is_first: pair.is_first },
                half.symbol,
                self.pairs.get(&pair.number).copied(),
            );
            self.pairs.insert(pair.number, number);
        }
        let line = match *inst.syntax.operands() {
            [to, Operand::Immediate(Expr { symbol: Some(hole), reloc: Reloc::Quarter(quarter), .. })]
                if inst.is_marked =>
            {
                self.marker(MarkerKind::Quarter(quarter), hole, None);
                // CPython writes the placeholder without `#`, as an address is written.
                let operands = [to, Operand::Address(Expr::default()), Operand::Shift(Shift::Left(16 * quarter))];
                OutputLine::Instruction(Box::new(Instruction::new(
                    &inst.syntax.mnemonic,
                    &operands[..2 + quarter.min(1) as usize],
                )))
            }
            _ if inst.is_as_written => OutputLine::Kept(inst.origin),
            _ => OutputLine::Instruction(Box::new(self.unfolded(inst))),
        };
        self.lines.extend(self.writer.unwind_row_line(Some(Moment::Before(inst.origin))));
        self.lines.push(line);
    }

    fn operand(&mut self, destination: Destination) -> Expr {
        match destination {
            Destination::Block(block) => Expr::of(self.name(block)),
            Destination::Continue => Expr::of(self.end),
            Destination::Exit(exit) => Expr::of(exit),
            Destination::Function(callee) => callee,
        }
    }

    /// Whether `statement`, as written in the input, already jumps or branches to `destination`.
    fn already_targets(&mut self, statement: StatementId, destination: Destination) -> bool {
        let wanted = self.operand(destination);
        let file = &*self.writer.file;
        let written = file.instruction(statement).and_then(|it| it.operands().last()?.expr());
        let is_own_label = |block: BlockId, label| {
            // A block's labels are sorted by their statements.
            let labels = &self.stencil.blocks[block].labels;
            let place = labels.partition_point(|&other| file.label(other) < file.label(label));
            labels.get(place) == Some(&label) && self.movable_label(block, label).is_some()
        };
        written == Some(wanted)
            || destination
                .block()
                .zip(written.and_then(|it| it.symbol))
                .is_some_and(|(block, label)| is_own_label(block, label))
    }

    fn ending(&mut self, id: BlockId, ending: Ending, moment: Option<Moment>) {
        let arch = self.writer.file.target().arch;
        let mut written_jump = None;
        match (&self.stencil.blocks[id].end, ending.branch) {
            (Terminator::Branch { inst, .. }, Some(destination)) => {
                self.notes_preceding(id, inst.origin);
                let inst = if ending.is_inverted {
                    inst.inverted().expect("only a branch with an inverse is inverted")
                } else {
                    *inst
                };
                let line = match self.branch_marker_symbol(id, destination) {
                    Some(symbol) => {
                        self.marker(MarkerKind::Branch, symbol, None);
                        OutputLine::Instruction(Box::new(inst.aimed_at(Expr::default())))
                    }
                    _ if inst.is_as_written && self.already_targets(inst.origin, destination) => {
                        OutputLine::Kept(inst.origin)
                    }
                    _ => OutputLine::Instruction(Box::new(inst.aimed_at(self.operand(destination)))),
                };
                self.lines.extend(self.writer.unwind_row_line(moment));
                self.lines.push(line);
            }
            (&Terminator::Jump(_, origin), _) => written_jump = origin,
            (Terminator::Indirect(inst) | Terminator::Return(inst) | Terminator::Trap(inst), _) => self.inst(id, inst),
            // The end of the block is unreachable. A trap keeps the next block from looking like its successor.
            _ => self.lines.push(OutputLine::Instruction(Box::new(isa::trap(arch)))),
        }
        let source = self.origins.of(id);
        if !source.is_empty() {
            self.notes_before(source.end);
        }
        if self.stencil.blocks[id].end.destinations().next().is_some() {
            self.lines.extend(self.writer.unwind_row_line(moment));
        }
        if let Some(destination) = ending.jump {
            let line = match written_jump.filter(|&jump| self.already_targets(jump, destination)) {
                Some(jump) => OutputLine::Kept(jump),
                None => OutputLine::Instruction(Box::new(isa::jump(arch, self.operand(destination)))),
            };
            self.lines.push(line);
        }
    }
}

/// The index of `statement` in the statements of `extent`, which are sorted with the extent's own section first.
fn index_of(file: &File, extent: ExtentId, statement: StatementId) -> usize {
    let extent = &file.extents[extent];
    let key = |&statement: &StatementId| {
        (Some(file.source.statements[statement].section).filter(|&section| section != extent.section), statement)
    };
    extent.statements.partition_point(|other| key(other) < key(&statement))
}
