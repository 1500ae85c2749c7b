//! Turns text into a [`File`], and refuses a file that has no stencil or is malformed.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::model::Uses;
use super::{File, Reading, Role, extent, last_jump, roles};
use crate::abi::contract::{self, Live};
use crate::abi::labels;
use crate::asm::{Kind, Source, StatementId};
use crate::isa::{self, Decoding, Flow};
use crate::support::arena::{Arena, Id};
use crate::{Contract, Error, Problem};
use std::sync::Arc;

impl<'a> File<'a> {
    pub fn read(text: &'a [u8], reading: &Reading) -> Result<Self, Error> {
        File::of(Source::parse(text, reading.target)?, reading)
    }

    pub fn of(mut source: Source<'a>, reading: &Reading) -> Result<Self, Error> {
        forget_own_asm(&mut source);
        let mut formulas = Vec::new();
        let roles = roles::assign(&mut source, reading, &mut formulas);
        let is_split = source.symbols.find([source.target.local_prefix(), labels::SPLIT].concat().as_bytes()).is_some();
        let mut file = File {
            uses: Arena::filled(Uses::default(), roles.len()),
            live: Live::new(reading.contract, source.target)?,
            decodings: Arc::new(
                source.instructions.iter().map(|syntax| Decoding::of(source.target.arch, syntax)).collect(),
            ),
            source,
            roles,
            extents: Arena::default(),
            owners: Arena::default(),
            entries: Vec::new(),
            last_jumps: Vec::new(),
            is_split,
            has_flag_arguments: false,
            formulas,
            has_markers_for_all: reading.is_for_our_patcher,
            narrowings: FxHashMap::default(),
            run_starts: OnceCell::new(),
        };
        file.collect_uses()?;
        file.last_jumps = last_jump::find(&file);
        extent::partition(&mut file);
        for (symbol, role) in file.roles.entries() {
            if *role == Role::Entry
                && let Some(extent) = file.home(symbol)
            {
                file.entries.push((symbol, extent));
            }
        }
        file.entries.sort_by_key(|&(_, extent)| extent);
        if file.entries.is_empty() {
            return Err(Error::new(Problem::NoEntry(reading.names.entry.to_string())));
        }
        file.check_architecture()?;
        extent::check_code_outside_functions(&file)?;
        extent::check_end_labels(&mut file);
        last_jump::check(&file)?;
        file.has_flag_arguments = file.passes_flags();
        file.has_markers_for_all |= file.source.symbols.c_name(file.entries[0].0) == labels::ENTRY.as_bytes();
        reading.contract.map_or(Ok(()), |contract| file.narrow(contract))?;
        Ok(file)
    }

    /// Refuses a file that seems to be for another architecture, because no instruction is recognized, not even a jump
    /// or a return. Inline assembly and files that are already optimized are exempt.
    fn check_architecture(&self) -> Result<(), Error> {
        let decoded = |id| match self.source.statements[id].kind {
            Kind::Instruction(instruction) => Some(self.inst(instruction, id)),
            _ => None,
        };
        let mut insts = self.source.statements.ids().filter_map(decoded).peekable();
        let Some(first) = insts.peek().map(|inst| inst.origin) else { return Ok(()) };
        let is_known = |inst: isa::Inst| !inst.is_opaque || inst.flow != Flow::Next || self.is_handwritten(inst.origin);
        if insts.any(is_known) || self.roles.contains(&Role::End) {
            return Ok(());
        }
        Err(self.source.error(Problem::ForeignArchitecture, first))
    }

    /// Records the live registers of each stencil, side exit and continuation that `contract` is narrowed for.
    fn narrow(&mut self, contract: &Contract) -> Result<(), Error> {
        for (pattern, names) in &contract.narrowed {
            let regs = contract::registers(self.target().arch, names)?;
            for (symbol, _) in self.roles.entries().filter(|&(symbol, role)| {
                matches!(role, Role::Entry | Role::Exit | Role::Continuation)
                    && pattern.matches(self.source.symbols.c_name(symbol))
            }) {
                self.narrowings.entry(symbol).and_modify(|kept| *kept = *kept & regs).or_insert(regs);
            }
        }
        let all = self.live.all;
        // All continuations become one end label, which must keep every register that any of them needs.
        let continuations = self.roles.entries().filter(|(_, role)| **role == Role::Continuation);
        let kept = continuations.map(|(symbol, _)| self.narrowings.remove(&symbol).unwrap_or(all));
        self.live.continuing = kept.reduce(|a, b| a | b).unwrap_or(all);
        Ok(())
    }
}

/// Stops treating as inline assembly the `asm` statements that stencilopt's header and macros emit to load a hole or
/// give odds. Their meaning is known, so they may be optimized.
fn forget_own_asm(source: &mut Source) {
    let is_ours = |id: StatementId| match (source.statements[id].kind, source.mentions(id)) {
        (Kind::Assignment(symbol), _) => source.symbols[symbol].name.ends_with(labels::ODDS),
        // On Mach-O, LLVM follows an assignment with `.no_dead_strip`.
        (Kind::Directive(_), [only]) => source.symbols[only.symbol].name.ends_with(labels::ODDS),
        (Kind::Instruction(instruction), [only]) => {
            matches!(&*source.instructions[instruction].mnemonic, b"movl" | b"movabsq" | b"adrp" | b"ldr")
                && labels::is_declared_hole(&source.symbols[only.symbol].name)
        }
        _ => false,
    };
    let mut ranges = source.inline_asm.ranges.clone();
    ranges.retain(|range| {
        let statements = (range.start().index()..=range.end().index()).map(StatementId::new);
        let mut code = statements.filter(|&id| source.statements[id].kind != Kind::Blank).peekable();
        // An empty `asm` statement is the author's, and stays: it keeps its operands alive.
        code.peek().is_none() || !code.all(is_ours)
    });
    source.inline_asm.ranges = ranges;
}
