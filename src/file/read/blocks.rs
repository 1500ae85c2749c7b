//! Splits a function's statements into basic blocks.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::markers::Pairs;
use super::unmodelled;
use crate::abi::labels;
use crate::asm::{Datum, Definition, Directive, Expr, Kind, Reloc, StatementId, SymbolId};
use crate::file::{Extent, ExtentId, File, Function, Mark, Origins, Role};
use crate::isa::{self, Flow, Inst, Reg, RegSet};
use crate::stencil::{Block, BlockId, Destination, Linkage, OddsSource, Stencil, Terminator};
use crate::support::arena::{Arena, Id};
use crate::{Arch, Error, Problem};

/// The chance of a branch to code that the compiler put in a cold section. An author's hint is clamped to at least
/// this.
const COLD_PART_CHANCE: f64 = 0.001;

/// Why a function could not be read into blocks.
enum ReadFailure {
    /// The code depends on its own layout, so it must be kept as written.
    PositionDependent,
    Error(Error),
}

struct BlockReader<'p, 'a> {
    file: &'p File<'a>,
    extent: &'p Extent,
    stencil: Stencil,
    origins: Origins,
    /// The block that the next instruction joins. `None` after a terminator.
    open: Option<BlockId>,
    /// The open block's instructions. The buffer is reused, and each block gets a copy without spare capacity.
    insts: Vec<Inst>,
    /// The index of the next block's first statement. All indices here are into the extent's statements.
    start: usize,
    /// The index up to which inline data has been searched for. This keeps the search linear.
    searched: usize,
    /// The index of the end label, if the function is a stencil that has one.
    end_label: Option<usize>,
    labels: FxHashMap<SymbolId, BlockId>,
    /// The markers since the last instruction.
    marks: Vec<(Mark, StatementId)>,
    /// The chance that a branch goes to each block, where the author or the compiler gave a hint.
    hints: FxHashMap<BlockId, (f64, OddsSource)>,
    pairs: Pairs,
    /// The bytes that data directives have emitted as code since the last instruction.
    raw: Vec<u8>,
    /// Whether an `asm` statement has a jump or a branch.
    has_asm_jump: bool,
}

impl File<'_> {
    /// Reads the function `extent` into blocks. Returns `None` if its code depends on its own layout: for example, if
    /// it jumps by a number of bytes, or another function jumps into its middle. Code that passes
    /// [flags](crate::file::flags) between functions is treated in the same way.
    pub fn function(&self, extent: ExtentId) -> Result<Option<Function>, Error> {
        // An exception table locates each handler by its offset in the function, so the layout must not change.
        if self.extents[extent].handlers.is_some() || self.has_flag_arguments {
            return Ok(None);
        }
        let found = &self.extents[extent];
        let stencil = Stencil {
            name: found.head.map(|head| self.source.symbols.display(head)).unwrap_or_default(),
            origin: found.statements[0],
            blocks: Arena::with_capacity(4),
            linkage: Rc::new(Linkage::new(self.target())),
            verbatim: FxHashMap::default(),
            live: self.live_for(extent),
            dispatch: None,
            has_inline_data: false,
            end_gap: 0,
            keeps_order: false,
            has_side_entries: false,
            continuation: None,
            slots: None,
            assumptions: Vec::new(),
        };
        let is_end = |&statement: &StatementId| matches!(self.source.statements[statement].kind, Kind::Label(label) if self.role(label) == Role::End);
        let reader = BlockReader {
            file: self,
            extent: &self.extents[extent],
            stencil,
            origins: Origins { extent, blocks: Arena::with_capacity(4), inline_data: Vec::new() },
            open: None,
            insts: Vec::with_capacity(self.extents[extent].statements.len().min(32)),
            start: 0,
            searched: 0,
            end_label: if self.is_stencil(extent) {
                self.extents[extent].statements.iter().rposition(is_end)
            } else {
                None
            },
            labels: FxHashMap::default(),
            marks: Vec::new(),
            hints: FxHashMap::default(),
            pairs: Pairs::default(),
            raw: Vec::new(),
            has_asm_jump: false,
        };
        match reader.build() {
            Ok(function) => Ok(Some(function)),
            Err(ReadFailure::PositionDependent) => Ok(None),
            Err(ReadFailure::Error(error)) => Err(error),
        }
    }
}

impl BlockReader<'_, '_> {
    fn kind(&self, index: usize) -> Kind {
        self.file.source.statements[self.extent.statements[index]].kind
    }

    fn build(mut self) -> Result<Function, ReadFailure> {
        let (file, statements) = (self.file, &self.extent.statements);
        self.open_block();
        let mut index = 0;
        for part in statements.chunk_by(|&a, &b| file.source.statements[a].section == file.source.statements[b].section)
        {
            let (end, first_block) = (index + part.len(), self.stencil.blocks.len());
            let bytes_end =
                index + part.iter().rposition(|&statement| file.emits(statement)).map_or(0, |last| last + 1);
            while index < end {
                index = self.statement(index, bytes_end)?;
            }
            if let Some(&(_, marker)) = self.marks.first() {
                return Err(ReadFailure::Error(file.source.error(Problem::StrayMarker, marker)));
            }
            let is_own_section = file.source.statements[part[0]].section == self.extent.section;
            self.close_at_section_end(bytes_end, is_own_section);
            self.start = end;
            if !is_own_section {
                for block in self.stencil.blocks.ids().skip(first_block) {
                    self.hints.entry(block).or_insert((COLD_PART_CHANCE, OddsSource::Section));
                }
            }
        }
        self.finish()
    }

    fn open_block(&mut self) -> BlockId {
        let blocks = &mut self.stencil.blocks;
        *self.open.get_or_insert_with(|| {
            let id = blocks.next_id();
            if let Some(last) = blocks.last_mut() {
                last.next = Some(id);
            }
            self.origins.blocks.push(self.start..self.start);
            blocks.push(Block::new(Terminator::Unreachable))
        })
    }

    /// Ends the open block, whose statements stop before `index`.
    fn close(&mut self, end: Terminator, index: usize) {
        let block = self.open_block();
        let (statements, block) = (&mut self.origins.blocks[block], &mut self.stencil.blocks[block]);
        self.start = index.max(statements.start);
        (block.insts, block.end, statements.end) = (self.insts.clone(), end, self.start);
        self.insts.clear();
        self.open = None;
    }

    fn last_inst(&self) -> Option<&Inst> {
        self.insts.last()
    }

    fn is_after_call(&self) -> bool {
        self.last_inst().is_some_and(|inst| matches!(inst.flow, Flow::Call(_)))
    }

    /// Whether the stencil's end label comes after `index`, so that a label at `index` can still lead to the
    /// continuation.
    fn is_before_end(&self, index: usize) -> bool {
        self.end_label.is_some_and(|end| index < end)
    }

    /// Ends the open block, if any, where the function's code in one section ends without a terminator.
    fn close_at_section_end(&mut self, index: usize, is_own_section: bool) {
        if self.open.is_none() {
            return;
        }
        let follower = self.extent.follower.map(|follower| &self.file.extents[follower]);
        let end = match follower {
            _ if self.is_after_call() || !is_own_section => Terminator::Unreachable,
            None => Terminator::Jump(Destination::Continue, None),
            Some(&Extent { head: Some(head), is_function: true, .. })
                if !self.extent.is_closed && self.file.role(head) != Role::Entry =>
            {
                Terminator::Jump(Destination::Function(Expr::of(head)), None)
            }
            Some(_) => Terminator::Unreachable,
        };
        self.close(end, index);
    }

    /// Reads the statement at `index`, and returns the index of the next statement to read. `bytes_end` is the index
    /// after the function's last statement that emits bytes in this section.
    fn statement(&mut self, index: usize, bytes_end: usize) -> Result<usize, ReadFailure> {
        let (file, id) = (self.file, self.extent.statements[index]);
        let kind = self.kind(index);
        if file.is_handwritten(id) {
            return self.asm_statement(index, bytes_end);
        }
        let may_start_data = matches!(kind, Kind::Label(_) | Kind::Directive(Directive::Align))
            || file.emits(id) && !matches!(kind, Kind::Instruction(_));
        if may_start_data
            && index >= self.searched
            && (self.open.is_none() || self.is_after_call())
            && let Some(inline_data) = self.inline_data(index, bytes_end)?
        {
            if self.open.is_some() {
                self.close(Terminator::Unreachable, index);
            }
            self.start = inline_data.end;
            self.origins.inline_data.push(inline_data);
            self.stencil.has_inline_data = true;
            return Ok(self.start);
        }
        match kind {
            Kind::Label(symbol) => self.label(symbol, index, index >= bytes_end && !self.is_before_end(index))?,
            Kind::Instruction(instruction) => self.instruction(file.inst(instruction, id), index)?,
            Kind::Directive(directive) if directive.emits() => self.raw_code(id)?,
            Kind::Assignment(_) | Kind::Directive(Directive::Unknown) if file.names_own_place(id) => {
                return Err(ReadFailure::PositionDependent);
            }
            Kind::Directive(Directive::Align)
                if self.open.is_some()
                    && !self.is_after_call()
                    && Some(id) > self.extent.first_bytes
                    && index < bytes_end
                    && !file.source.pads_with_nops(id) =>
            {
                return Err(ReadFailure::PositionDependent);
            }
            // An unknown directive may change how the instructions after it are assembled.
            Kind::Directive(Directive::Unknown) if Some(id) > self.extent.first_bytes && index < bytes_end => {
                return Err(ReadFailure::PositionDependent);
            }
            Kind::Assignment(symbol) if file.source.symbols[symbol].name.ends_with(labels::ODDS) => {
                let spelling = file.source.spelling(id);
                let percent = spelling
                    .rsplit([' ', ',', '='])
                    .next()
                    .and_then(|digits| digits.parse::<u8>().ok())
                    .filter(|&percent| percent <= 100);
                let percent = percent.ok_or_else(|| ReadFailure::Error(file.source.error(Problem::BadOdds, id)))?;
                let block = self.open_block();
                let chance = (f64::from(percent) / 100.0).clamp(COLD_PART_CHANCE, 1.0 - COLD_PART_CHANCE);
                self.hints.insert(block, (chance, OddsSource::Author));
            }
            _ => {}
        }
        Ok(index + 1)
    }

    /// Reads the `asm` statement that starts at `index`, and returns the index after it.
    ///
    /// The text does not show the statement's operands and clobbers, and a JIT may patch the code to use them. So each
    /// part of the statement, including the `#APP` and `#NO_APP` brackets, becomes an opaque instruction of the open
    /// block. No code then moves into or across the statement, and the proof compares its text. If the statement jumps
    /// to a label outside itself, that label is a side entry.
    fn asm_statement(&mut self, index: usize, bytes_end: usize) -> Result<usize, ReadFailure> {
        let (file, rest) = (self.file, &self.extent.statements[index..]);
        let range = file.source.inline_asm.around(rest[0]).expect("the caller has found it");
        let count = range.end().index() - range.start().index() + 1;
        // An `asm` statement that switches sections or defines functions does not lie wholly in this extent.
        let is_whole = rest[0] == *range.start() && rest.get(count - 1) == Some(range.end());
        if !is_whole && index >= bytes_end {
            return Ok(index + 1);
        } else if !is_whole || self.open.is_none() || !self.marks.is_empty() {
            return Err(ReadFailure::PositionDependent);
        }
        let (arch, first) = (file.target().arch, self.insts.len());
        for &id in &rest[..count] {
            match file.source.statements[id].kind {
                Kind::Instruction(instruction) => self.asm_instruction(file.inst(instruction, id))?,
                Kind::Directive(directive) if directive.emits() => self.raw_code(id)?,
                Kind::Label(label) if file.uses(label).from_outside || file.role(label) != Role::None => {
                    return Err(ReadFailure::PositionDependent);
                }
                Kind::Label(_) | Kind::Assignment(_) | Kind::Directive(Directive::Align | Directive::Unknown) => {
                    self.stencil.keeps_order = true;
                    self.insts.push(Inst { emits: false, ..Inst::raw(arch, id) });
                }
                _ if id == *range.start() || id == *range.end() => {
                    self.insts.push(Inst { emits: false, ..Inst::raw(arch, id) })
                }
                _ => {}
            }
        }
        let last = self.insts.iter().rfind(|inst| inst.emits);
        if isa::ends_in_prefix(arch, &self.raw) || last.is_some_and(Inst::is_prefix) {
            return Err(ReadFailure::PositionDependent);
        }
        if rest[..count].iter().all(|&id| file.source.statements[id].kind == Kind::Blank) {
            self.insts[first..].iter_mut().for_each(ignore_general_registers);
        }
        self.insts[first..].iter_mut().for_each(|inst| inst.is_handwritten = true);
        Ok(index + count)
    }

    fn asm_instruction(&mut self, mut inst: Inst) -> Result<(), ReadFailure> {
        let file = self.file;
        let continues = |destination: Expr| {
            let exit = destination.symbol.and_then(|symbol| file.leaves_by(symbol));
            exit.is_some_and(|exit| file.role(exit) != Role::Exit)
        };
        match inst.flow {
            _ if self.is_position_dependent(&inst) => return Err(ReadFailure::PositionDependent),
            Flow::Unclear => return Err(ReadFailure::PositionDependent),
            Flow::Jump(destination) | Flow::Branch(destination)
                if destination.symbol.is_none() || continues(destination) =>
            {
                return Err(ReadFailure::PositionDependent);
            }
            Flow::Jump(_) | Flow::Branch(_) | Flow::Indirect => {
                (self.has_asm_jump, self.stencil.keeps_order, inst.flow) = (true, true, Flow::Next)
            }
            Flow::Return | Flow::Trap => inst.flow = Flow::Next,
            Flow::Next | Flow::Call(_) => self.stencil.keeps_order |= inst.is_exclusive_load(),
        }
        inst.make_opaque();
        self.raw.clear();
        self.insts.push(inst);
        Ok(())
    }

    /// The range of inline data that starts at `index`, with its alignment and labels. Returns `None` if there is no
    /// data there, or if the data may be executed.
    fn inline_data(&mut self, index: usize, bytes_end: usize) -> Result<Option<Range<usize>>, ReadFailure> {
        let (mut end, mut is_named, mut is_symbolic) = (None, self.open.is_none(), false);
        let mut has_label_since = false;
        for next in index..bytes_end {
            self.searched = next;
            match self.kind(next) {
                _ if self.file.is_handwritten(self.extent.statements[next]) => break,
                Kind::Label(symbol) if self.file.uses(symbol).by_jump || self.file.role(symbol) != Role::None => {
                    break;
                }
                Kind::Label(symbol) => {
                    is_named |= end.is_none() && self.file.uses(symbol).matter_at_run_time();
                    has_label_since = true;
                }
                Kind::Instruction(_) | Kind::Directive(Directive::RawInstruction) if has_label_since => break,
                Kind::Instruction(_) | Kind::Directive(Directive::RawInstruction) => return Ok(None),
                Kind::Directive(directive) if directive.emits() => {
                    (end, has_label_since) = (Some(next + 1), false);
                    is_symbolic |= !self.file.source.mentions(self.extent.statements[next]).is_empty();
                }
                _ => {}
            }
        }
        let Some(end) = end else { return Ok(None) };
        if !is_named {
            return Ok(None);
        }
        // Plain bytes in the middle of x86 code may be instructions that an indirect jump reaches.
        if end < bytes_end && !is_symbolic && self.file.target().arch != Arch::AArch64 {
            return Err(ReadFailure::PositionDependent);
        }
        Ok(Some(index..end))
    }

    /// Reads the label at `index`, and starts a block if control can arrive there. `is_trailing` says that neither
    /// bytes nor the end label follow it.
    fn label(&mut self, symbol: SymbolId, index: usize, is_trailing: bool) -> Result<(), ReadFailure> {
        let file = self.file;
        let statement = self.extent.statements[index];
        match file.role(symbol) {
            Role::Marker(mark) => {
                match mark {
                    Mark::Assume(formula) => {
                        let formula = &file.formulas[formula];
                        formula
                            .symbols()
                            .for_each(|&symbol| file.link(symbol, Rc::make_mut(&mut self.stencil.linkage)));
                        self.stencil.assumptions.push(formula.clone());
                    }
                    _ => self.marks.push((mark, statement)),
                }
                return Ok(());
            }
            Role::End if self.open.is_some() => self.close(Terminator::Jump(Destination::Continue, None), index),
            _ => {}
        }
        if file.names_function(symbol) {
            self.labels.insert(symbol, Stencil::ENTRY);
            return Ok(());
        }
        let uses = file.uses(symbol);
        let is_taken = file.is_address_taken(symbol);
        // These labels start no block. A trailing label that nothing jumps to marks the function's end, and stays
        // there.
        if file.role(symbol) == Role::End || !uses.by_jump && (is_trailing || !is_taken) {
            return Ok(());
        }
        let is_head = file.is_head(symbol);
        let is_return_address = self.last_inst().is_some_and(|inst| inst.flow == Flow::Call(Some(Expr::of(symbol))));
        if !is_head && (uses.from_outside || uses.by_call && !is_return_address)
            || isa::ends_in_prefix(file.target().arch, &self.raw)
        {
            return Err(ReadFailure::PositionDependent);
        }
        if let Some(open) = self.open
            && self.last_inst().is_some()
        {
            self.stencil.blocks[open].must_fall_through = is_return_address;
            self.close(Terminator::Jump(Destination::Block(self.stencil.blocks.next_id()), None), index);
        }
        let id = self.open_block();
        let block = &mut self.stencil.blocks[id];
        block.labels.push(symbol);
        block.is_address_taken |= is_taken;
        self.stencil.keeps_order |= uses.by_short_distance;
        self.stencil.has_side_entries |= is_taken && (!uses.by_data || file.source.symbols[symbol].is_global);
        self.labels.insert(symbol, id);
        Ok(())
    }

    /// Reads a data directive whose bytes are executed, as an opaque instruction.
    fn raw_code(&mut self, statement: StatementId) -> Result<(), ReadFailure> {
        /// Longer than any instruction. A fill repeats one byte, so more of it would tell the checks below nothing new.
        const MAX_FILL_BYTES: u64 = 16;
        let arch = self.file.target().arch;
        let start = self.raw.len();
        for datum in self.file.source.data(statement).ok_or(ReadFailure::PositionDependent)? {
            match datum {
                Datum::Integer { bytes, value } => self
                    .raw
                    .extend(&value.as_number().ok_or(ReadFailure::PositionDependent)?.to_le_bytes()[..bytes.into()]),
                Datum::Bytes(bytes) => self.raw.extend(bytes),
                Datum::Fill { count, byte } => {
                    self.raw.extend(std::iter::repeat_n(byte, count.min(MAX_FILL_BYTES) as usize))
                }
            }
        }
        let whole_words = &self.raw[if arch == Arch::AArch64 { start / 4 * 4 } else { 0 }..];
        if isa::is_relative(arch, whole_words) || !self.marks.is_empty() {
            return Err(ReadFailure::PositionDependent);
        }
        self.open_block();
        self.insts.push(Inst::raw(arch, statement));
        Ok(())
    }

    fn instruction(&mut self, mut inst: Inst, index: usize) -> Result<(), ReadFailure> {
        let file = self.file;
        for (mark, marker) in std::mem::take(&mut self.marks) {
            inst = self
                .pairs
                .patched(file, Rc::make_mut(&mut self.stencil.linkage), mark, &inst)
                .ok_or_else(|| ReadFailure::Error(file.source.error(Problem::StrayMarker, marker)))?;
        }
        if self.is_position_dependent(&inst) {
            return Err(ReadFailure::PositionDependent);
        }
        // Raw bytes that end in a prefix change what this instruction does.
        if isa::ends_in_prefix(file.target().arch, &self.raw) || self.last_inst().is_some_and(Inst::is_prefix) {
            if !matches!(inst.flow, Flow::Next | Flow::Call(_) | Flow::Return | Flow::Trap) {
                return Err(ReadFailure::PositionDependent);
            }
            inst.make_opaque();
        }
        // On i686, `$_GLOBAL_OFFSET_TABLE_` is relative to this instruction's address, so the instruction must stay
        // right after the call that reads the program counter.
        let names_got = || file.source.mentions(inst.origin).iter().any(|it| file.role(it.symbol) == Role::Got);
        if inst.arch == crate::Arch::I686 && inst.flow == Flow::Next && names_got() {
            inst.make_opaque();
        }
        if inst.named.stores && !inst.is_push() {
            inst.spilled_bytes = file.source.spilled_bytes(inst.origin);
        }
        self.raw.clear();
        self.stencil.keeps_order |= inst.is_exclusive_load();
        self.open_block();
        let end = match inst.flow {
            Flow::Next | Flow::Call(_) => {
                self.insts.push(inst);
                return Ok(());
            }
            Flow::Jump(target) => Terminator::Jump(Destination::Function(target), Some(inst.origin)),
            Flow::Branch(target) if !inst.is_opaque => Terminator::Branch {
                inst,
                taken: Destination::Function(target),
                other: Destination::Block(self.stencil.blocks.next_id()),
            },
            Flow::Indirect => Terminator::Indirect(inst),
            Flow::Return => Terminator::Return(inst),
            Flow::Trap => Terminator::Trap(inst),
            Flow::Branch(_) | Flow::Unclear => return Err(ReadFailure::PositionDependent),
        };
        let falls_through = matches!(end, Terminator::Branch { .. });
        self.close(end, index + 1);
        if falls_through {
            self.open_block();
        }
        Ok(())
    }

    fn is_position_dependent(&self, inst: &Inst) -> bool {
        let symbols = &self.file.source.symbols;
        let is_unstable =
            |symbol: SymbolId| symbol == SymbolId::HERE || symbols[symbol].definition == Definition::Variable;
        // `label + 4` refers to an instruction by its offset. An offset into data is safe, since data moves as a whole.
        let is_into_code = |expr: Expr| {
            let expr = symbols.resolve(expr);
            expr.addend != 0
                && expr.symbol.is_some_and(|symbol| {
                    self.file.home(symbol) == Some(self.origins.extent) && !self.file.names_data(symbol)
                })
        };
        let mentions = self.file.source.mentions(inst.origin);
        inst.is_relative()
            || !mentions.is_empty()
                && (mentions.iter().any(|mention| is_unstable(mention.symbol))
                    || inst.syntax.operands().iter().filter_map(|operand| operand.expr()).any(is_into_code))
    }

    /// Resolves `target`, the operand of the jump or branch `jump`, to a destination.
    fn destination(&mut self, target: Expr, jump: StatementId) -> Result<Destination, ReadFailure> {
        let file = self.file;
        let resolved = file.source.symbols.resolve(target);
        let symbol = resolved.symbol.ok_or(ReadFailure::PositionDependent)?;
        let is_plain = resolved.addend == 0 && matches!(resolved.reloc, Reloc::None | Reloc::Plt);
        let is_others_end = file.role(symbol) == Role::End
            && !file.is_single_stencil()
            && file.home(symbol) != Some(self.origins.extent);
        if is_plain && file.leaves_by(symbol) == Some(symbol) && !is_others_end {
            file.link(symbol, Rc::make_mut(&mut self.stencil.linkage));
            return self.stencil.leave(symbol, jump).map_err(|problem| ReadFailure::Error(file.error(problem)));
        }
        match (self.labels.get(&symbol), file.home(symbol)) {
            (Some(&block), _) if is_plain => Ok(Destination::Block(block)),
            (None, None) => Ok(Destination::Function(target)),
            (None, Some(_)) if is_plain && file.is_head(symbol) => Ok(Destination::Function(target)),
            _ => Err(ReadFailure::PositionDependent),
        }
    }

    /// Whether an indirect jump may go to a place without a label, as a hand-written jump into an unrolled loop does.
    /// Compiled code never does: it adds only a difference of labels to a label's address, and labels every reachable
    /// block that follows an indirect jump.
    fn may_jump_between_labels(&self) -> bool {
        let is_bare_base = |&label: &SymbolId| {
            let uses = self.file.uses(label);
            uses.by_code && !uses.by_data && !uses.by_difference && !self.has_asm_jump
        };
        let blocks = &self.stencil.blocks;
        let is_unlabelled =
            |pair: &[Block]| matches!(pair[0].end, Terminator::Indirect(_)) && pair[1].labels.is_empty();
        blocks.iter().flat_map(|block| &block.labels).any(is_bare_base)
            || blocks.iter().any(|block| block.is_address_taken) && blocks.windows(2).any(is_unlabelled)
    }

    /// Resolves the jumps' destinations, turns the hints into odds, and adds the dispatch block.
    fn finish(mut self) -> Result<Function, ReadFailure> {
        let mut has_indirect_jump = false;
        for id in self.stencil.blocks.ids() {
            let (target, jump) = match self.stencil.blocks[id].end {
                Terminator::Jump(Destination::Function(target), Some(jump)) => (target, jump),
                Terminator::Branch { taken: Destination::Function(target), inst: Inst { origin, .. }, .. } => {
                    (target, origin)
                }
                ref end => {
                    has_indirect_jump |= matches!(end, Terminator::Indirect(_));
                    continue;
                }
            };
            let destination = self.destination(target, jump)?;
            self.stencil.blocks[id].end.destinations_mut().take(1).for_each(|slot| *slot = destination);
        }
        for block in self.stencil.blocks.iter_mut().filter(|block| matches!(block.end, Terminator::Branch { .. })) {
            let mut hints = block.end.destinations().map(|destination| self.hints.get(&destination.block()?).copied());
            block.given = match (hints.next().flatten(), hints.next().flatten()) {
                (Some((taken, why)), Some((other, _))) if taken != other => Some((taken / (taken + other), why)),
                (Some(_), Some(_)) => None,
                (taken, other) => taken.or(other.map(|(other, why)| (1.0 - other, why))),
            };
        }
        if has_indirect_jump && self.may_jump_between_labels() {
            return Err(ReadFailure::PositionDependent);
        }
        if self.stencil.blocks.iter().any(|block| block.is_address_taken) {
            self.stencil.dispatch = Some(self.stencil.blocks.push(Block::new(Terminator::Dispatch)));
            self.stencil.has_side_entries |= !has_indirect_jump || self.has_asm_jump;
        }
        unmodelled::protect(self.file, &mut self.stencil);
        self.file.detach(&mut self.stencil);
        Ok(Function { stencil: self.stencil, origins: self.origins })
    }
}

/// Removes the general registers, except the stack and frame pointers, from the effects of `part`, which is a bracket
/// of an empty `asm` statement.
fn ignore_general_registers(part: &mut Inst) {
    let ignored =
        RegSet::GENERAL - [Reg::stack_pointer(part.arch), Reg::frame_pointer(part.arch)].into_iter().collect();
    (part.named.reads, part.named.writes) = (part.named.reads - ignored, part.named.writes - ignored);
}
