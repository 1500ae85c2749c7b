//! Runs instructions on terms, to learn what the registers hold. Memory is not followed: a load gives an unknown value.

use super::Program;
use crate::arena::Id;
use crate::asm::{SymbolId, Word};
use crate::isa::{Access, Address, Flow, Inst, Machine, Reg, Value};
use crate::opcode::{Opcode, Type};
use crate::term::{Node, Term, Terms};

pub struct Symbolic<'p, 'a> {
    program: &'p Program<'a>,
    pub terms: Terms,
    /// Nothing for a register that has not been read since its value became unknown.
    pub regs: [Option<Term>; Reg::COUNT],
    /// Whether a load from the GOT gives the symbol.
    reads_got: bool,
}

fn value(term: Term, ty: Type) -> Value {
    Value { id: term.index() as u32, ty }
}

fn term(value: Value) -> Term {
    Term::new(value.id as usize)
}

impl<'p, 'a> Symbolic<'p, 'a> {
    pub fn new(program: &'p Program<'a>, reads_got: bool) -> Self {
        Symbolic { program, terms: Terms::default(), regs: [None; Reg::COUNT], reads_got }
    }

    pub fn forget(&mut self) {
        self.regs = [None; Reg::COUNT];
    }

    /// Returns a branch's condition, or where an indirect jump or call goes.
    pub fn step(&mut self, inst: &Inst) -> Option<Term> {
        let result = if inst.is_opaque { None } else { inst.run(self) };
        if inst.is_opaque || matches!(inst.flow, Flow::Call(_)) {
            self.forget();
        }
        result.map(term)
    }

    /// The symbol whose address a term is.
    pub fn symbol(&self, term: Term) -> Option<SymbolId> {
        let Node::Symbol(key) = self.terms.node(term) else { return None };
        Some(SymbolId::new(key as usize))
    }
}

impl Machine for Symbolic<'_, '_> {
    fn get(&mut self, reg: Reg) -> Value {
        let ty = reg.ty(self.program.target().arch);
        value(*self.regs[reg.index()].get_or_insert_with(|| self.terms.variable(ty.mask())), ty)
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
        let denoted = self.program.denote(address);
        let base = match denoted.address {
            None => Term::ZERO,
            Some(Address::Of(symbol)) => self.terms.symbol(symbol.index() as u32, ty),
            Some(Address::Got) => self.terms.symbol(SymbolId::HERE.index() as u32, ty),
            Some(Address::SlotOf(symbol)) => {
                let held = term(self.address(ty, Address::Of(symbol)));
                self.terms.slot(held, ty)
            }
        };
        let masked = value(self.terms.mask(base, denoted.mask), ty);
        (self as &mut dyn Machine).with(Opcode::Add, masked, denoted.addend)
    }

    fn operate(&mut self, opcode: Opcode, ty: Type, operands: &[Value]) -> Value {
        let terms = std::array::from_fn(|index| operands.get(index).copied().map_or(Term::ZERO, term));
        value(self.terms.operate(opcode, operands[operands.len() - 1].ty, ty, terms), ty)
    }

    fn apply(&mut self, function: Word, ty: Type, operands: &[Value]) -> Value {
        value(self.terms.apply(function, ty, operands.iter().copied().map(term)), ty)
    }

    fn undefined(&mut self, ty: Type) -> Value {
        value(self.terms.variable(ty.mask()), ty)
    }

    fn load(&mut self, ty: Type, address: Value, _: Access) -> Value {
        match self.terms.node(term(address)) {
            Node::Slot(held) if self.reads_got && ty == address.ty => value(held, ty),
            _ => self.undefined(ty),
        }
    }

    fn store(&mut self, _: Value, _: Value, _: Access) {}

    fn event(&mut self, _: Word, _: &[Value]) {}
}
