//! Lifts *barriers*, which are calls and opaque instructions: the values that each is given, and the registers that keep
//! their values across it.

use super::machine::{Lifter, value};
use super::plan::Callee;
use crate::abi::call::Abi;
use crate::abi::convention::reserved;
use crate::isa::{Address, Flow, Inst, Machine, Reg, RegSet};
use crate::proof::ir::{LEFT_BY_CALLEE, Op, Operands, Place, Value};
use crate::stencil::Verbatim;
use crate::support::arena::Id;
use crate::support::word::Word;
use crate::value::opcode::Opcode;

/// Whether an instruction may read and write any register. The IR hands it the written registers, and reads them anew after it.
pub(super) fn is_barrier(inst: &Inst) -> bool {
    inst.is_opaque || matches!(inst.flow, Flow::Call(_))
}

/// The registers whose values the IR knows after a barrier.
struct Survivors {
    /// Those that keep their values.
    kept: RegSet,
    /// Scratch registers that are no arguments. They are not compared at the call, and the callee may leave them unchanged.
    hidden: RegSet,
    /// A helper's scratch registers, which its two versions may leave with different values.
    spoiled: RegSet,
}

impl<'p> Lifter<'p> {
    fn callee(&self, barrier: &Inst) -> Option<Callee<'p>> {
        if barrier.is_opaque { None } else { self.plan.calls.get(&(barrier.origin.index() as u32)).copied() }
    }

    /// The registers that a callee gives back without using them.
    fn ignored(&self, callee: Option<Callee>) -> RegSet {
        let Some(Callee { abi, .. }) = callee else { return self.plan.ignored_by_callees };
        abi.preserved | abi.arguments.iter().map(|_| Reg::frame_pointer(self.function.arch)).collect()
    }

    fn survivors(&self, barrier: &Inst, written: RegSet) -> Survivors {
        let mut survivors = Survivors { kept: RegSet::EMPTY, hidden: RegSet::EMPTY, spoiled: RegSet::EMPTY };
        let (arch, callee) = (self.function.arch, self.callee(barrier));
        let spared = if barrier.is_opaque { RegSet::all(arch) - barrier.named.writes } else { self.ignored(callee) };
        // The kernel forgets all registers at a call, so for a proof each preserved one is carried across as a value. IR for a
        // person to read carries only those that were written.
        survivors.kept = if self.plan.side.is_some() { spared } else { spared & written };
        if barrier.is_opaque {
            return survivors;
        }
        // In a private frame, calls keep the stack in place.
        if self.plan.frame.is_some() {
            survivors.kept.insert(Reg::stack_pointer(arch));
            survivors.kept |= self.plan.keeps_frame_pointer.then(|| Reg::frame_pointer(arch)).into_iter().collect();
        }
        if self.plan.side.is_none() {
            return survivors;
        }
        match callee {
            Some(Callee { abi, is_helper: true, .. }) => survivors.spoiled = abi.scratch(),
            Some(Callee { abi, .. }) => {
                if let Some(arguments) = abi.argument_registers() {
                    let whole = arguments.filter(|&(reg, bits)| bits == reg.ty(arch).mask()).map(|(reg, _)| reg);
                    survivors.hidden = (abi.scratch() & written) - whole.collect();
                }
            }
            None => {}
        }
        survivors
    }

    /// The [written](Lifter::written) registers after an instruction, given those before it.
    pub(super) fn written_after(&self, inst: &Inst, written: RegSet) -> RegSet {
        if !is_barrier(inst) {
            return written | inst.effects().writes;
        }
        if self.plan.shows_copies {
            return RegSet::all(self.function.arch);
        }
        let Survivors { kept, hidden, spoiled } = self.survivors(inst, written);
        kept | hidden | spoiled
    }

    /// Lifts a barrier. `destination` is that of an indirect call.
    pub(super) fn barrier(&mut self, inst: &Inst, destination: Option<Value>) {
        let (mut operands, callee) = (Operands::default(), self.callee(inst));
        if self.pops_hidden_pointer(inst) {
            return self.event(Word::new(b"pop_hidden"), &[]);
        }
        if self.plan.shows_copies
            && let Some(memcpy) = callee
        {
            return self.copy(memcpy.abi);
        }
        let mut exposed = Vec::new();
        let op = if inst.is_opaque {
            let Verbatim { template, symbols, .. } = &self.stencil.verbatim[&inst.origin];
            for &symbol in symbols {
                operands.push(value(self.address(self.function.pointer(), Address::Of(symbol))));
            }
            self.symbols.push(None);
            Op::Opaque(self.function.names.push(template.clone()), self.bind(inst.effects().reads, &mut operands))
        } else {
            let direct = if let Flow::Call(Some(callee)) = inst.flow { Some(self.code_address(callee)) } else { None };
            operands.push(direct.or(destination).expect("a call is direct or has a destination"));
            let (mut places, abi) = self.register_arguments(inst, callee, &mut operands);
            exposed = self.bind_slots(abi, &mut places, &mut operands);
            Op::Call(places)
        };
        let Survivors { kept, hidden, spoiled } = self.survivors(inst, self.written);
        kept.into_iter().for_each(|reg| _ = self.read(reg));
        let old: Vec<_> = hidden.into_iter().map(|reg| (reg, self.read(reg))).collect();
        self.effect(op, operands);
        (self.held, self.written) = (kept, kept);
        self.overwrite_slots(exposed);
        for (reg, old) in old {
            let operands = [self.get(reg), self.handle(old)];
            let left = self.apply(Word::new(LEFT_BY_CALLEE), operands[0].ty, &operands);
            self.set(reg, left);
        }
        self.spoil(spoiled);
    }

    /// Adds the registers that a call is given to its operands. Returns their places, and the signature if it is used.
    fn register_arguments(
        &mut self,
        call: &Inst,
        callee: Option<Callee<'p>>,
        operands: &mut Operands,
    ) -> (Vec<Place>, Option<&'p Abi>) {
        let (arch, abi) = (self.function.arch, callee.map(|callee| callee.abi));
        let unread = self.ignored(callee);
        let Some((abi, registers)) = abi.and_then(|abi| Some((abi, abi.argument_registers()?))) else {
            return (self.bind(call.effects().reads - unread, operands), None);
        };
        let mut places = self.bind((call.effects().reads & reserved(abi.target)) - unread, operands);
        for (reg, bits) in registers {
            let (whole, machine) = (self.get(reg), self as &mut dyn Machine);
            let is_whole = bits == reg.ty(arch).mask();
            operands.push(value(if is_whole { whole } else { machine.with(Opcode::And, whole, bits as i64) }));
            places.push(Place::Reg(reg));
        }
        (places, Some(abi))
    }
}
