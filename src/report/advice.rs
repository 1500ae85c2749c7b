//! Finds in an optimized stencil the costs that only a change to its source can remove.
//!
//! Advice is only a hint. No generated code depends on it, so unlike a pass it may rely on guesses.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::code::{self, Code};
use super::listing::heat;
use super::model::{Advice, Heat, Topic};
use crate::Arch;
use crate::abi::contract::Live;
use crate::abi::convention::{arguments_of_c, preserved_by_c, reserved};
use crate::asm::{Operand, Register, Reloc, SymbolId, Writeback};
use crate::file::{File, Role};
use crate::isa::{Flow, Inst, Reg, RegSet};
use crate::stencil::{BlockId, Destination, FlowGraph, Stencil};

struct Adviser<'l, 'a> {
    file: &'l File<'a>,
    stencil: &'l Stencil,
    flow: FlowGraph,
    live: Live,
}

/// The advice on an optimized stencil, whose odds must be up to date.
pub fn on(file: &File, stencil: &Stencil, live: Live) -> Vec<Advice> {
    let adviser = Adviser { file, stencil, flow: FlowGraph::of(stencil), live };
    adviser.frame().into_iter().chain(adviser.wide_holes()).chain(adviser.spills()).chain(adviser.opaque()).collect()
}

/// A store of registers to the stack frame, or a load of them from it.
struct StackCopy {
    regs: RegSet,
    /// The offset from the base register, as the input has it. `None` for a push or a pop.
    offset: Option<i64>,
    is_reload: bool,
}

fn mnemonic_starts_with(inst: &Inst, prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| inst.syntax.mnemonic.starts_with(prefix.as_bytes()))
}

/// The registers that operands name, those of an address included.
fn registers(operands: &[Operand]) -> impl Iterator<Item = Register> {
    let named = operands.iter().flat_map(|operand| match *operand {
        Operand::Register(register) => [Some(register), None],
        Operand::Memory(memory) => [memory.base, memory.index.map(|index| index.0)],
        _ => [None, None],
    });
    named.flatten()
}

impl<'l> Adviser<'l, '_> {
    fn advice(&self, topic: Topic, inst: &Inst, finding: String, remedy: &'static str) -> Advice {
        Advice { topic, line: self.file.source.line(inst.origin), finding, remedy }
    }

    fn insts(&self, is_wanted: impl Fn(Heat) -> bool) -> impl Iterator<Item = &'l Inst> {
        let blocks = self.stencil.list().map(|id| &self.stencil.blocks[id]);
        blocks.filter(move |block| is_wanted(heat(block))).flat_map(|block| block.all_insts())
    }

    /// Advice if the hot path sets up a stack frame.
    fn frame(&self) -> Option<Advice> {
        let (stack, hot) = (Reg::stack_pointer(self.file.target().arch), || self.insts(|heat| heat == Heat::Hot));
        let setup =
            hot().find(|inst| inst.flow == Flow::Next && !inst.is_opaque && inst.named.writes.contains(stack))?;
        let line = |call: &Inst| self.file.source.line(call.origin);
        let (cause, remedy) = match (hot().find(|it| it.is_call()), self.insts(|_| true).find(|it| it.is_call())) {
            (Some(call), _) => (
                format!("for the call on line {}", line(call)),
                "Inline the usual case, or say with STENCIL_ODDS that the call is rare.",
            ),
            (None, Some(call)) => (
                format!("though it makes no call; a rare path does, on line {}", line(call)),
                "Move that path behind a side exit, or into a function that the stencil tail-calls.",
            ),
            (None, None) => (
                "for locals or saved registers".to_owned(),
                "Keep fewer values live at once, take no local's address, or use the preserve_none convention.",
            ),
        };
        Some(self.advice(Topic::Frame, setup, format!("The hot path sets up a frame, {cause}."), remedy))
    }

    /// The hole of which `inst` loads all 64 bits. `None` if there is none, or if the hole's name says that it is
    /// narrower.
    fn wide_load(&self, inst: &Inst) -> Option<SymbolId> {
        let symbol = match self.stencil.linkage.got_half(inst) {
            Some(half) if half.is_first => return None,
            Some(half) => half.symbol,
            None => {
                let expr = inst.syntax.operands().iter().find_map(Operand::expr).filter(|it| it.addend == 0)?;
                let is_slot = matches!(expr.reloc, Reloc::GotPcRel | Reloc::GotLow12)
                    || matches!(self.file.role(expr.symbol?), Role::SlotOf(_));
                let mnemonic = &*inst.syntax.mnemonic;
                let is_wide = mnemonic.starts_with(b"movabs") || is_slot && matches!(mnemonic, b"movq" | b"ldr");
                if !is_wide {
                    return None;
                }
                expr.symbol?
            }
        };
        code::hole(self.file, symbol).filter(|&hole| !matches!(self.file.role(hole), Role::Narrow { .. }))
    }

    /// The transfer function for the liveness of high bits. Given the registers whose bits from `bits` up are live
    /// `after` the instruction, returns those for which that holds before it.
    fn wide_before(&self, inst: &Inst, bits: u32, after: RegSet) -> RegSet {
        let target = self.file.target();
        if inst.is_call() {
            return (after & preserved_by_c(target)) | arguments_of_c(target) | inst.named.reads;
        }
        let is_low_mask = |operand: &Operand| match operand {
            Operand::Immediate(mask) => mask.as_number().is_some_and(|mask| mask >> bits == 0),
            _ => false,
        };
        let mnemonic = &*inst.syntax.mnemonic;
        let masks = bits > 0
            && mnemonic_starts_with(inst, &["and", "test", "tst"])
            && inst.memory().is_none()
            && inst.syntax.operands().iter().any(is_low_mask);
        let truncates = matches!(mnemonic, b"strh" | b"strb" | b"uxth" | b"uxtb" | b"sxth" | b"sxtb") && bits >= 16;
        let is_extension = mnemonic_starts_with(inst, &["movz", "movs", "uxt", "sxt"]);
        let operands = inst.syntax.operands();
        let ends = if target.arch == Arch::AArch64 { operands.split_first() } else { operands.split_last() };
        let sources = match ends {
            Some((_, sources)) if is_extension && inst.memory().is_none() => sources,
            _ => operands,
        };
        let (mut narrow, mut wide) = (RegSet::EMPTY, RegSet::EMPTY);
        for register in registers(sources) {
            let is_narrow = masks || truncates && register.bytes == 4 || u32::from(register.bytes) * 8 <= bits;
            *(if is_narrow && !inst.is_opaque { &mut narrow } else { &mut wide }) |= RegSet::covering(register);
        }
        // A write of one or two bytes keeps the register's other bits, so they stay live.
        let is_partial = matches!(ends, Some((Operand::Register(Register { bytes: ..4, .. }), _)));
        (if is_partial { after } else { after - inst.named.writes }) | (inst.named.reads - (narrow - wide))
    }

    /// Advice for each hole that is loaded as 64 bits, but of which only the low 16 or 32 are used.
    fn wide_holes(&self) -> Vec<Advice> {
        let (blocks, target) = (&self.stencil.blocks, self.file.target());
        if target.arch == Arch::I686 || !self.insts(|_| true).any(|inst| self.wide_load(inst).is_some()) {
            return Vec::new();
        }
        // Without a contract any register might be passed to the next stencil, but hardly any is, so assume that none
        // is.
        let passed_on = if self.live.listed == self.live.all { RegSet::EMPTY } else { self.live.listed };
        let leaving =
            |id: BlockId| match blocks[id].end.destinations().find(|destination| destination.block().is_none()) {
                Some(Destination::Continue | Destination::Exit(_)) => passed_on,
                _ if blocks[id].leaves() => self.live.all,
                _ => RegSet::EMPTY,
            };
        // For each hole: its first load, and the most bits that any load's users need.
        let mut holes = BTreeMap::<SymbolId, (&Inst, u32)>::new();
        // If any bit from `bits` up is live after a load, the hole needs at least `needed` bits.
        for (bits, needed) in [(0, 16), (16, 32), (32, 64)] {
            let before = |id: BlockId, after| {
                blocks[id].all_insts().rev().fold(after, |after, inst| self.wide_before(inst, bits, after))
            };
            let at_start = self.flow.liveness(leaving, before);
            for id in self.stencil.list() {
                let mut after = self.flow.live_out(&at_start, id, leaving(id));
                for inst in blocks[id].all_insts().rev() {
                    let is_used = after.intersects(inst.named.writes);
                    if (is_used || bits == 0)
                        && let Some(hole) = self.wide_load(inst)
                    {
                        // A load that this stencil does not use must be for the next stencil, which may need all its
                        // bits.
                        let needed = if is_used { needed } else { 64 };
                        let known = holes.entry(hole).or_insert((inst, needed));
                        known.1 = known.1.max(needed);
                    }
                    after = self.wide_before(inst, bits, after);
                }
            }
        }
        let narrow = holes.into_iter().filter(|(_, (_, bits))| *bits < 64).map(|(hole, (load, bits))| {
            let finding = format!(
                "The hole {} is loaded as 64 bits, but only its low {bits} are used.",
                code::name(self.file, hole)
            );
            let remedy = if bits == 16 {
                "Give it the type u16, or end its name in _16."
            } else {
                "Give it the type u32, or end its name in _32."
            };
            self.advice(Topic::WideHole, load, finding, remedy)
        });
        narrow.collect()
    }

    /// Whether the address `base + offset` is in the stack frame.
    fn is_frame(&self, base: Register, offset: i64) -> bool {
        let (arch, base) = (self.file.target().arch, RegSet::covering(base));
        base.contains(Reg::stack_pointer(arch)) || base.contains(Reg::frame_pointer(arch)) && offset < 0
    }

    /// Describes `inst` if it stores registers to the frame or loads them from it.
    fn stack_copy(&self, inst: &Inst) -> Option<StackCopy> {
        let target = self.file.target();
        let is_push_or_pop = |inst: &Inst| inst.is_push() || inst.is_pop();
        let is_in_frame =
            inst.memory().is_some_and(|it| it.base.is_some_and(|base| self.is_frame(base, it.offset.addend)));
        let is_copy = is_push_or_pop(inst) || is_in_frame && mnemonic_starts_with(inst, &["mov", "vmov", "st", "ld"]);
        if !is_copy {
            return None;
        }
        let moved = inst.syntax.operands().iter().fold(RegSet::EMPTY, |regs, operand| match *operand {
            Operand::Register(register) => regs | (RegSet::covering(register) & RegSet::LOW_HALVES),
            _ => regs,
        });
        let read = Inst::decode(target.arch, self.file.instruction(inst.origin)?, inst.origin);
        Some(StackCopy {
            // A compiler pushes a register that is not callee-saved only to align the stack, or to pass an argument.
            regs: if is_push_or_pop(&read) { moved & preserved_by_c(target) } else { moved - reserved(target) },
            offset: read.memory().filter(|it| it.writeback == Writeback::None).map(|it| it.offset.addend),
            is_reload: !inst.is_opaque && inst.named.writes.intersects(moved),
        })
    }

    /// If `inst` takes the address of a place in the frame, that place's offset.
    fn address_taken(&self, inst: &Inst) -> Option<i64> {
        let (base, offset) = match (&*inst.syntax.mnemonic, inst.syntax.operands()) {
            (b"leaq" | b"leal", &[Operand::Memory(memory), _]) => (memory.base?, memory.offset.addend),
            (b"add", &[to, from @ Operand::Register(base), Operand::Immediate(by)]) if to != from => (base, by.addend),
            (b"sub", &[to, from @ Operand::Register(base), Operand::Immediate(by)]) if to != from => {
                (base, by.addend.wrapping_neg())
            }
            _ => (inst.as_move()?.1, 0),
        };
        self.is_frame(base, offset).then_some(offset)
    }

    /// For each offset in the frame, the registers that are both stored there and loaded from there. An offset whose
    /// address is taken is left out: it holds a variable that a callee may write, and no spill.
    fn spill_slots(&self) -> FxHashMap<Option<i64>, RegSet> {
        let mut accesses = FxHashMap::<_, [RegSet; 2]>::default();
        for StackCopy { regs, offset, is_reload } in self.insts(|_| true).filter_map(|inst| self.stack_copy(inst)) {
            accesses.entry(offset).or_default()[usize::from(is_reload)] |= regs;
        }
        self.insts(|_| true)
            .filter_map(|inst| self.address_taken(inst))
            .for_each(|offset| _ = accesses.remove(&Some(offset)));
        accesses.into_iter().map(|(offset, [stored, loaded])| (offset, stored & loaded)).collect()
    }

    /// Advice if some registers are spilled and reloaded around every call on the paths to the continuation.
    fn spills(&self) -> Option<Advice> {
        let (blocks, arch) = (&self.stencil.blocks, self.file.target().arch);
        let calls = self.insts(|heat| heat != Heat::Cold).filter(|inst| inst.is_call());
        let calls: BTreeMap<_, _> = calls.map(|call| (call.origin, call)).collect();
        let (first, slots) = (calls.values().next()?, self.spill_slots());
        // Run forwards, this finds the registers that may not be saved on the stack. Run backwards, it finds those that
        // may be reloaded later.
        let step = |set: RegSet, inst: &Inst| {
            let Some(StackCopy { regs, offset, is_reload }) = self.stack_copy(inst) else { return set };
            let regs = regs & slots.get(&offset).copied().unwrap_or_default();
            if is_reload { set | regs } else { set - regs }
        };
        let unsaved =
            self.flow.reaching(self.stencil, RegSet::all(arch), |id, set| blocks[id].insts.iter().fold(set, step));
        let wanted = self.flow.liveness(|_| RegSet::EMPTY, |id, set| blocks[id].insts.iter().rev().fold(set, step));
        let mut around_all = RegSet::all(arch);
        for id in self.stencil.list().filter(|&id| blocks[id].is_hot) {
            let (mut unsaved, mut wanted) = (unsaved[id], self.flow.live_out(&wanted, id, RegSet::EMPTY));
            for (forward, backward) in blocks[id].insts.iter().zip(blocks[id].insts.iter().rev()) {
                around_all = if forward.is_call() { around_all - unsaved } else { around_all };
                around_all = if backward.is_call() { around_all & wanted } else { around_all };
                (unsaved, wanted) = (step(unsaved, forward), step(wanted, backward));
            }
        }
        let names: Vec<_> = around_all.into_iter().map(|reg| reg.name(arch)).collect();
        let verb = if names.len() == 1 { "is" } else { "are" };
        let around =
            if calls.len() == 1 { "its one call".to_owned() } else { format!("each of its {} calls", calls.len()) };
        let remedy = "Keep fewer values live across the call, or declare the callee preserve_most.";
        let finding = format!("{} {verb} spilled and reloaded around {around}.", names.join(", "));
        (!names.is_empty()).then(|| self.advice(Topic::Spill, first, finding, remedy))
    }

    /// Advice if the stencil has opaque instructions.
    fn opaque(&self) -> Option<Advice> {
        let mut opaque = self.insts(|_| true).filter(|inst| inst.is_opaque && inst.emits);
        let first = opaque.next()?;
        let text = Code::of(first).line(self.file, None).text;
        let finding = match opaque.count() {
            0 => format!("`{text}` is opaque: nothing is moved across it, and all registers are live at it."),
            more => format!(
                "`{text}` and {more} more are opaque: nothing is moved across them, and all registers are live at them."
            ),
        };
        Some(self.advice(
            Topic::Opaque,
            first,
            finding,
            "Move it into a host function, or write it so that the compiler picks another.",
        ))
    }
}
