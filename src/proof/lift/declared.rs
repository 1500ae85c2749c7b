//! The parts of lifting a call that need a signature. Only `verify` and `lift` are given any.

use super::machine::{Lifter, value};
use crate::abi::call::{Abi, Home};
use crate::abi::convention::red_zone;
use crate::asm::Operand;
use crate::isa::{Access, Flow, Inst, Machine, Reg, RegSet};
use crate::proof::ir::{COPY, Operands, Place, UNINITIALIZED};
use crate::support::word::Word;
use crate::value::opcode::{Opcode, Type};

impl Lifter<'_> {
    /// Gives registers values that equal no other, in this file or the other.
    pub(super) fn spoil(&mut self, regs: RegSet) {
        for reg in regs {
            let cause = u64::from(self.origin) << 16 | (reg.index() as u64) << 1 | self.plan.side.unwrap_or(0) as u64;
            let unknown = self.undefined(reg.ty(self.function.arch), cause, &[]);
            self.set(reg, unknown);
        }
    }

    /// Whether it is the `ret $4` of a function whose signature asks for one.
    pub(super) fn pops_hidden_pointer(&self, inst: &Inst) -> bool {
        self.plan.own.is_some_and(|abi| abi.pops)
            && inst.flow == Flow::Return
            && matches!(&*inst.syntax.mnemonic, b"ret" | b"retl")
            && matches!(inst.syntax.operands(), [Operand::Immediate(bytes)] if bytes.as_number() == Some(4))
    }

    /// Lifts a call of `memcpy` as an event, which leaves the stack pointer and the preserved registers known.
    pub(super) fn copy(&mut self, abi: &Abi) {
        let (arch, pointer) = (self.function.arch, self.function.pointer());
        let (stack, word) = (self.get(Reg::stack_pointer(arch)), i64::from(pointer.bytes()));
        let machine: &mut dyn Machine = self;
        let arguments = abi.arguments.iter().flatten().map(|piece| match piece.home {
            Home::Reg(reg, _) => machine.get(reg),
            Home::Stack(offset) => {
                let address = machine.with(Opcode::Add, stack, offset.into());
                machine.load(pointer, address, Access::Plain)
            }
        });
        let arguments: Vec<_> = arguments.collect();
        for offset in (-i64::from(red_zone(abi.target))..abi.stack.into()).step_by(word as usize) {
            let (address, number) = (machine.with(Opcode::Add, stack, offset), machine.constant(Type::I32, 0));
            let overwritten = machine.apply(Word::new(UNINITIALIZED), pointer, &[number]);
            machine.store(address, overwritten, Access::Plain);
        }
        machine.event(Word::new(COPY), &arguments);
        self.spoil(abi.scratch() | RegSet::all(arch) & RegSet::FLAGS | Reg::link(arch).into_iter().collect());
        arguments.first().into_iter().for_each(|&destination| self.set(Reg::general(0), destination));
    }

    /// Lists a callee's stack arguments as if the stack were `least` deep and not `depth`, so that two frames of different
    /// sizes make equal calls.
    pub(super) fn bind_arguments(
        &mut self,
        abi: &Abi,
        [depth, least]: [u32; 2],
        places: &mut Vec<Place>,
        operands: &mut Operands,
    ) {
        let (_, bound) = operands.split_at_mut(1);
        let stack = Place::Reg(Reg::stack_pointer(self.function.arch));
        for (_, pointer) in places.iter().zip(bound).filter(|(place, _)| **place == stack) {
            let deep = self.handle(*pointer);
            *pointer = value((self as &mut dyn Machine).with(Opcode::Add, deep, (depth - least).into()));
        }
        for (offset, ty) in abi.stack_arguments() {
            places.push(Place::Stack(least - offset));
            operands.push(value(self.load_slots(depth - offset, ty)));
        }
        let spared = self.table().within(depth - abi.stack);
        self.slots[spared..].fill(None);
    }
}
