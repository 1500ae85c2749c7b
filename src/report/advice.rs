//! Finds in an optimized stencil the costs that only a change to its source can remove.
//!
//! Advice is a hint. Nothing is written because of it, so it may rest on a guess where a pass may not.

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
    program: &'l File<'a>,
    function: &'l Stencil,
    shape: FlowGraph,
    live: Live,
}

/// The function must be weighed.
pub fn on(program: &File, function: &Stencil, live: Live) -> Vec<Advice> {
    let adviser = Adviser { program, function, shape: FlowGraph::of(function), live };
    adviser.frame().into_iter().chain(adviser.wide_holes()).chain(adviser.spills()).chain(adviser.opaque()).collect()
}

/// A copy of registers to the stack, or back.
struct Transfer {
    regs: RegSet,
    /// As the input has it. A push or a pop has none.
    offset: Option<i64>,
    is_reload: bool,
}

fn starts(inst: &Inst, starts: &[&str]) -> bool {
    starts.iter().any(|start| inst.syntax.mnemonic.starts_with(start.as_bytes()))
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
        Advice { topic, line: self.program.source.line(inst.origin), finding, remedy }
    }

    fn insts(&self, is_wanted: impl Fn(Heat) -> bool) -> impl Iterator<Item = &'l Inst> {
        let blocks = self.function.list().map(|id| &self.function.blocks[id]);
        blocks.filter(move |block| is_wanted(heat(block))).flat_map(|block| block.all_insts())
    }

    fn frame(&self) -> Option<Advice> {
        let (stack, hot) = (Reg::stack_pointer(self.program.target().arch), || self.insts(|heat| heat == Heat::Hot));
        let setup =
            hot().find(|inst| inst.flow == Flow::Next && !inst.is_opaque && inst.named.writes.contains(stack))?;
        let line = |call: &Inst| self.program.source.line(call.origin);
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

    /// The hole that an instruction loads all 64 bits of, unless its name says that it has fewer.
    fn wide_load(&self, inst: &Inst) -> Option<SymbolId> {
        let symbol = match self.function.linkage.got_half(inst) {
            Some(half) => Some(half.symbol).filter(|_| !half.is_first)?,
            None => {
                let expr = inst.syntax.operands().iter().find_map(Operand::expr).filter(|it| it.addend == 0)?;
                let is_slot = matches!(expr.reloc, Reloc::GotPcRel | Reloc::GotLow12)
                    || matches!(self.program.role(expr.symbol?), Role::SlotOf(_));
                let mnemonic = &*inst.syntax.mnemonic;
                expr.symbol
                    .filter(|_| mnemonic.starts_with(b"movabs") || is_slot && matches!(mnemonic, b"movq" | b"ldr"))?
            }
        };
        code::hole(self.program, symbol).filter(|&hole| !matches!(self.program.role(hole), Role::Narrow { .. }))
    }

    /// The registers of which bits from `bits` up are used before an instruction, from those after it.
    fn wide_before(&self, inst: &Inst, bits: u32, after: RegSet) -> RegSet {
        let target = self.program.target();
        if inst.is_call() {
            return (after & preserved_by_c(target)) | arguments_of_c(target) | inst.named.reads;
        }
        let is_low_mask = |operand: &Operand| matches!(operand, Operand::Immediate(mask) if mask.as_number().is_some_and(|mask| mask >> bits == 0));
        let mnemonic = &*inst.syntax.mnemonic;
        let masks = bits > 0
            && starts(inst, &["and", "test", "tst"])
            && inst.memory().is_none()
            && inst.syntax.operands().iter().any(is_low_mask);
        let cuts = matches!(mnemonic, b"strh" | b"strb" | b"uxth" | b"uxtb" | b"sxth" | b"sxtb") && bits >= 16;
        let is_extension = starts(inst, &["movz", "movs", "uxt", "sxt"]);
        let operands = inst.syntax.operands();
        let ends = if target.arch == Arch::AArch64 { operands.split_first() } else { operands.split_last() };
        let sources = ends.filter(|_| is_extension && inst.memory().is_none()).map_or(operands, |(_, sources)| sources);
        let (mut narrow, mut wide) = (RegSet::EMPTY, RegSet::EMPTY);
        for register in registers(sources) {
            let is_narrow = masks || cuts && register.bytes == 4 || u32::from(register.bytes) * 8 <= bits;
            *(if is_narrow && !inst.is_opaque { &mut narrow } else { &mut wide }) |= RegSet::covering(register);
        }
        // A write of a byte or two leaves the other bits to those who read them later.
        let is_partial = matches!(ends, Some((Operand::Register(Register { bytes: ..4, .. }), _)));
        (if is_partial { after } else { after - inst.named.writes }) | (inst.named.reads - (narrow - wide))
    }

    fn wide_holes(&self) -> Vec<Advice> {
        let (blocks, target) = (&self.function.blocks, self.program.target());
        if target.arch == Arch::I686 || !self.insts(|_| true).any(|inst| self.wide_load(inst).is_some()) {
            return Vec::new();
        }
        // Without a contract any register might be passed on, and nearly none is.
        let passed_on = if self.live.listed == self.live.all { RegSet::EMPTY } else { self.live.listed };
        let leaving = |id: BlockId| match blocks[id].end.destinations().find(|goal| goal.block().is_none()) {
            Some(Destination::Continue | Destination::Exit(_)) => passed_on,
            _ if blocks[id].leaves() => self.live.all,
            _ => RegSet::EMPTY,
        };
        // For each hole: its first load, and the most bits that any load's users need.
        let mut holes = BTreeMap::<SymbolId, (&Inst, u32)>::new();
        for (bits, needed) in [(0, 16), (16, 32), (32, 64)] {
            let before = |id: BlockId, after| {
                blocks[id].all_insts().rev().fold(after, |after, inst| self.wide_before(inst, bits, after))
            };
            let at_start = self.shape.liveness(leaving, before);
            for id in self.function.list() {
                let mut after = self.shape.live_out(&at_start, id, leaving(id));
                for inst in blocks[id].all_insts().rev() {
                    let is_used = after.intersects(inst.named.writes);
                    if let Some(hole) = self.wide_load(inst).filter(|_| is_used || bits == 0) {
                        // A load that nothing here uses is for the next stencil.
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
                code::name(self.program, hole)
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

    /// Whether a register points into the frame, at this offset from it.
    fn is_frame(&self, base: Register, offset: i64) -> bool {
        let (arch, base) = (self.program.target().arch, RegSet::covering(base));
        base.contains(Reg::stack_pointer(arch)) || base.contains(Reg::frame_pointer(arch)) && offset < 0
    }

    fn transfer(&self, inst: &Inst) -> Option<Transfer> {
        let target = self.program.target();
        let is_pushing = |inst: &Inst| inst.is_push() || inst.is_pop();
        let is_in_frame =
            inst.memory().is_some_and(|it| it.base.is_some_and(|base| self.is_frame(base, it.offset.addend)));
        (is_pushing(inst) || is_in_frame && starts(inst, &["mov", "vmov", "st", "ld"])).then_some(())?;
        let moved = inst.syntax.operands().iter().fold(RegSet::EMPTY, |regs, operand| match *operand {
            Operand::Register(register) => regs | (RegSet::covering(register) & RegSet::LOW_HALVES),
            _ => regs,
        });
        let read = Inst::decode(target.arch, self.program.instruction(inst.origin)?, inst.origin);
        Some(Transfer {
            // A compiler pushes any other register only to align the stack, or to pass it.
            regs: if is_pushing(&read) { moved & preserved_by_c(target) } else { moved - reserved(target) },
            offset: read.memory().filter(|it| it.writeback == Writeback::None).map(|it| it.offset.addend),
            is_reload: !inst.is_opaque && inst.named.writes.intersects(moved),
        })
    }

    /// The offset in the frame whose address an instruction takes.
    fn local(&self, inst: &Inst) -> Option<i64> {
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

    /// For each offset in the frame, the registers that go there and come back. A variable that a callee may write
    /// is no spill.
    fn spill_slots(&self) -> FxHashMap<Option<i64>, RegSet> {
        let mut ways = FxHashMap::<_, [RegSet; 2]>::default();
        for Transfer { regs, offset, is_reload } in self.insts(|_| true).filter_map(|inst| self.transfer(inst)) {
            ways.entry(offset).or_default()[usize::from(is_reload)] |= regs;
        }
        self.insts(|_| true).filter_map(|inst| self.local(inst)).for_each(|offset| _ = ways.remove(&Some(offset)));
        ways.into_iter().map(|(offset, [there, back])| (offset, there & back)).collect()
    }

    fn spills(&self) -> Option<Advice> {
        let (blocks, arch) = (&self.function.blocks, self.program.target().arch);
        let calls = self.insts(|heat| heat != Heat::Cold).filter(|inst| inst.is_call());
        let calls: BTreeMap<_, _> = calls.map(|call| (call.origin, call)).collect();
        let (first, slots) = (calls.values().next()?, self.spill_slots());
        // Forwards, this finds what may not be on the stack. Backwards, what will be loaded from there.
        let step = |set: RegSet, inst: &Inst| {
            let Some(Transfer { regs, offset, is_reload }) = self.transfer(inst) else { return set };
            let regs = regs & slots.get(&offset).copied().unwrap_or_default();
            if is_reload { set | regs } else { set - regs }
        };
        let unsaved =
            self.shape.reaching(self.function, RegSet::all(arch), |id, set| blocks[id].insts.iter().fold(set, step));
        let wanted = self.shape.liveness(|_| RegSet::EMPTY, |id, set| blocks[id].insts.iter().rev().fold(set, step));
        let mut around_all = RegSet::all(arch);
        for id in self.function.list().filter(|&id| blocks[id].is_hot) {
            let (mut unsaved, mut wanted) = (unsaved[id], self.shape.live_out(&wanted, id, RegSet::EMPTY));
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

    fn opaque(&self) -> Option<Advice> {
        let mut opaque = self.insts(|_| true).filter(|inst| inst.is_opaque && inst.emits);
        let first = opaque.next()?;
        let text = Code::of(first).line(self.program, None).text;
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
