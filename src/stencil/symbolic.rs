//! Executes instructions symbolically, to learn which terms the registers and the frame's slots hold. Other memory is
//! not tracked: a load from it gives an unknown value.

use std::rc::Rc;

use stencilopt_runtime::tables::Field;

use super::{Linkage, Linker, Stencil};
use crate::asm::SymbolId;
use crate::isa::{Access, Address, Flow, Inst, Machine, Reg, RegSet, Value};
use crate::support::arena::Id;
use crate::support::word::Word;
use crate::value::formula::{self, Formula};
use crate::value::opcode::{Opcode, Type};
use crate::value::term::{Node, Term, Terms};

/// The term in each register and slot. `None` means an unknown value, which becomes a fresh variable when it is read.
pub type Registers = [Option<Term>; Reg::COUNT_WITH_SLOTS];

pub struct Symbolic {
    pub linkage: Rc<Linkage>,
    pub terms: Terms,
    pub regs: Registers,
    /// Whether a load from a GOT slot yields the address of the slot's symbol, rather than an unknown value.
    reads_got: bool,
    /// For a private frame: the stack pointer on entry, and the depth of each slot.
    frame: Option<(Term, Vec<u32>)>,
    /// The slots that the current instruction may read, and the slots that it may write but has not written yet.
    slots: (RegSet, RegSet),
    /// A term for the sequence of memory accesses and other events since the caller last reset this field. Accesses to
    /// tracked slots and to the GOT are left out.
    pub trace: Term,
    /// The address of the first load or store since the caller last cleared this field.
    pub address: Option<Term>,
    /// How many calls and opaque instructions have run. Each may change the rounding mode, so an unknown function such as
    /// a floating-point division need not give the same result before and after one.
    barriers: u64,
}

fn value(term: Term, ty: Type) -> Value {
    Value { id: term.index() as u32, ty }
}

fn term(value: Value) -> Term {
    Term::new(value.id as usize)
}

impl Symbolic {
    pub fn new(linkage: &Rc<Linkage>, reads_got: bool) -> Self {
        let slots = (RegSet::EMPTY, RegSet::EMPTY);
        Symbolic {
            linkage: linkage.clone(),
            terms: Terms::default(),
            regs: [None; Reg::COUNT_WITH_SLOTS],
            reads_got,
            frame: None,
            slots,
            trace: Term::ZERO,
            address: None,
            barriers: 0,
        }
    }

    /// A machine at the entry of `stencil`, which also tracks the slots of a private frame.
    pub fn entering(stencil: &Stencil) -> Self {
        let mut machine = Symbolic::new(&stencil.linkage, true);
        let stack = machine.read(Reg::stack_pointer(stencil.target().arch));
        machine.frame = stencil.slots.clone().map(|slots| (stack, slots));
        machine
    }

    /// Makes the value of every register and slot unknown.
    pub fn forget(&mut self) {
        self.regs = [None; Reg::COUNT_WITH_SLOTS];
    }

    pub fn read(&mut self, reg: Reg) -> Term {
        *self.regs[reg.index()].get_or_insert_with(|| self.terms.variable(reg.ty(self.linkage.target.arch).mask()))
    }

    /// Executes `inst`. Returns the condition of a branch, or the target of an indirect jump or call.
    pub fn step(&mut self, inst: &Inst) -> Option<Term> {
        self.slots = (inst.named.reads & RegSet::SLOTS, inst.named.writes & RegSet::SLOTS);
        let result = if inst.is_opaque { None } else { inst.run(self) };
        let mut lost = self.slots.1;
        if inst.is_opaque || matches!(inst.flow, Flow::Call(_)) {
            let arch = self.linkage.target.arch;
            self.barriers += 1;
            // A callee may overwrite its arguments on the stack.
            lost =
                (inst.effects().writes | self.slots.0) - self.frame.iter().map(|_| Reg::stack_pointer(arch)).collect();
        }
        lost.into_iter().for_each(|reg| self.regs[reg.index()] = None);
        result.map(term)
    }

    /// The symbol, if `term` is exactly a symbol's address.
    pub fn symbol(&self, term: Term) -> Option<SymbolId> {
        let Node::Symbol(key) = self.terms.node(term) else { return None };
        Some(SymbolId::new(key as usize))
    }

    /// The slot that an access of type `ty` at `address` covers exactly, if any. Slots are word-sized.
    fn slot_at(&mut self, address: Value, ty: Type) -> Option<Reg> {
        if ty != address.ty {
            return None;
        }
        let (entry, depths) = self.frame.as_ref()?;
        let distance = self.terms.add_scaled(*entry, term(address), u64::MAX);
        let distance = self.terms.truncate(distance, address.ty);
        let depth = self.terms.as_constant(distance)?;
        depths.iter().position(|&known| u64::from(known) == depth).map(Reg::slot)
    }

    /// Appends an event to `trace`.
    fn record_event(&mut self, what: &[u8], ty: Type, operands: &[Value]) {
        let operands = std::iter::once(self.trace).chain(operands.iter().copied().map(term));
        self.trace = self.terms.apply(Word::new(what), ty, operands);
    }

    /// Converts `term` to a formula. Returns `None` if it is too large, or uses a symbol or an operation that the
    /// patcher cannot evaluate.
    pub fn formula(&self, term: Term) -> Option<Formula<SymbolId>> {
        self.formula_within(term, &mut { formula::MAX_PARTS })
    }

    fn formula_within(&self, term: Term, room: &mut usize) -> Option<Formula<SymbolId>> {
        *room = room.checked_sub(1)?;
        Some(match self.terms.node(term) {
            Node::Constant(number) => Formula::number(number),
            Node::Symbol(_) => Formula::symbol(self.symbol(term).filter(|&symbol| self.linkage.is_patched(symbol))?),
            Node::Sum { rest, term, factor } => {
                *room = room.checked_sub(2)?;
                let mut sum = self.formula_within(term, room)?;
                if factor != 1 {
                    sum = sum.with(Opcode::Mul, factor);
                }
                if rest == Term::ZERO {
                    sum
                } else {
                    Formula::operation(Opcode::Add, Type::I64, [sum, self.formula_within(rest, room)?])
                }
            }
            Node::Operation(opcode, ty, operands) if ty != Type::I1 => {
                let operands =
                    operands[..formula::arity(opcode)?].iter().map(|&operand| self.formula_within(operand, room));
                Formula::operation(opcode, ty, operands.collect::<Option<Vec<_>>>()?)
            }
            _ => return None,
        })
    }

    /// Whether `field` can encode every value that `term` can have.
    pub fn always_fits(&self, term: Term, field: Field) -> bool {
        let (encoding, (least, greatest)) = (field.encoding(), self.terms.range(term));
        let is_multiple = self.terms.possible_ones(term) & (encoding.multiple - 1) == 0;
        // A pooled value is stored in a whole word, and the field holds only that word's position.
        field == Field::Pooled19 || encoding.range.0 <= least && greatest <= encoding.range.1 && is_multiple
    }

    pub fn evaluate(&mut self, formula: &Formula<SymbolId>) -> Term {
        term(self.linkage.clone().compute(self, formula))
    }
}

impl Linker for Symbolic {
    fn symbol(&mut self, ty: Type, symbol: Option<SymbolId>) -> Value {
        value(self.terms.symbol(symbol.unwrap_or(SymbolId::HERE).index() as u32, ty), ty)
    }

    fn slot(&mut self, held: Value) -> Value {
        value(self.terms.slot(term(held), held.ty), held.ty)
    }
}

impl Machine for Symbolic {
    fn get(&mut self, reg: Reg) -> Value {
        value(self.read(reg), reg.ty(self.linkage.target.arch))
    }

    fn set(&mut self, reg: Reg, value: Value) {
        self.regs[reg.index()] = Some(term(value));
    }

    fn wants(&self, _: Reg) -> bool {
        true
    }

    fn constant(&mut self, ty: Type, number: u64) -> Value {
        value(self.terms.constant(number), ty)
    }

    fn address(&mut self, ty: Type, address: Address) -> Value {
        self.linkage.clone().denote(self, ty, address)
    }

    fn operate(&mut self, opcode: Opcode, ty: Type, operands: &[Value]) -> Value {
        let terms = std::array::from_fn(|index| operands.get(index).copied().map_or(Term::ZERO, term));
        value(self.terms.operate(opcode, operands[operands.len() - 1].ty, ty, terms), ty)
    }

    fn apply(&mut self, function: Word, ty: Type, operands: &[Value]) -> Value {
        let mode = self.terms.constant(self.barriers);
        value(self.terms.apply(function, ty, operands.iter().copied().map(term).chain([mode])), ty)
    }

    fn undefined(&mut self, ty: Type, _: u64, _: &[Value]) -> Value {
        value(self.terms.variable(ty.mask()), ty)
    }

    fn load(&mut self, ty: Type, address: Value, _: Access) -> Value {
        self.address.get_or_insert(term(address));
        if let (Node::Slot(held), true) = (self.terms.node(term(address)), self.reads_got && ty == address.ty) {
            return value(held, ty);
        }
        if let Some(slot) = self.slot_at(address, ty).filter(|&slot| self.slots.0.contains(slot)) {
            return value(*self.regs[slot.index()].get_or_insert_with(|| self.terms.variable(ty.mask())), ty);
        }
        self.record_event(b"load", ty, &[address]);
        value(self.trace, ty)
    }

    fn store(&mut self, address: Value, stored: Value, _: Access) {
        self.address.get_or_insert(term(address));
        match self.slot_at(address, stored.ty).filter(|&slot| self.slots.1.contains(slot)) {
            Some(slot) => {
                self.regs[slot.index()] = Some(term(stored));
                self.slots.1 = self.slots.1 - RegSet::of(slot);
            }
            None => self.record_event(b"store", stored.ty, &[address, stored]),
        }
    }

    fn event(&mut self, name: Word, operands: &[Value]) {
        self.record_event(&name, Type::I1, operands);
    }
}
