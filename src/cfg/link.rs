//! What the symbols and formulas in operands stand for, on any machine.

use std::rc::Rc;

use super::{Program, Role};
use crate::asm::{Definition, Expr, SymbolId};
use crate::formula::{Formula, result_type};
use crate::isa::{Address, Machine, Value};
use crate::opcode::{Opcode, Type, low_bits};

/// A machine that has values for what the linker or the patcher provides.
pub trait Linker: Machine + Sized {
    /// The address of a symbol, or else of the GOT.
    fn symbol(&mut self, ty: Type, symbol: Option<SymbolId>) -> Value;
    /// The address of a GOT slot that holds a value.
    fn slot(&mut self, held: Value) -> Value;
}

impl Program<'_> {
    pub fn denote(&self, machine: &mut impl Linker, ty: Type, address: Address) -> Value {
        let Expr { symbol, addend, .. } = match address {
            Address::Of(symbol) => self.source.symbols.resolve(Expr::of(symbol)),
            Address::SlotOf(symbol) => {
                let held = self.denote(machine, ty, Address::Of(symbol));
                return machine.slot(held);
            }
            Address::Got => return machine.symbol(ty, None),
            Address::Formula(number) => return self.compute(machine, &self.formula(number)),
        };
        let base = match symbol.map(|symbol| self.role(symbol)) {
            None => machine.constant(ty, 0),
            Some(Role::Narrow { of, bits }) => {
                let whole = machine.symbol(ty, Some(of));
                (machine as &mut dyn Machine).with(Opcode::And, whole, low_bits(bits) as i64)
            }
            Some(Role::SlotOf(symbol)) => self.denote(machine, ty, Address::SlotOf(symbol)),
            Some(Role::Got) => machine.symbol(ty, None),
            Some(_) => machine.symbol(ty, symbol),
        };
        (machine as &mut dyn Machine).with(Opcode::Add, base, addend)
    }

    /// A formula's value, in 64 bits.
    pub fn compute(&self, machine: &mut impl Linker, formula: &Formula<SymbolId>) -> Value {
        let value = match *formula {
            Formula::Number(number) => machine.constant(Type::I64, number),
            Formula::Symbol(symbol) => {
                self.denote(machine, crate::isa::Reg::general(0).ty(self.target().arch), Address::Of(symbol))
            }
            Formula::Operation(opcode, ty, ref operands) => {
                let mut values = Vec::with_capacity(operands.len());
                for operand in operands {
                    let (whole, is_condition) =
                        (self.compute(machine, operand), opcode == Opcode::Select && values.is_empty());
                    values.push((machine as &mut dyn Machine).resize(whole, if is_condition { Type::I1 } else { ty }));
                }
                if opcode == Opcode::SignExtend && ty == Type::I64 {
                    values[0]
                } else {
                    machine.operate(opcode, result_type(opcode, ty), &values)
                }
            }
        };
        (machine as &mut dyn Machine).resize(value, Type::I64)
    }

    /// Keeps a formula, and returns the number that an operand names it by.
    pub fn add_formula(&self, formula: Formula<SymbolId>) -> u32 {
        let mut formulas = self.formulas.borrow_mut();
        formulas.push(Rc::new(formula));
        formulas.len() as u32 - 1
    }

    pub fn formula(&self, number: u32) -> Rc<Formula<SymbolId>> {
        self.formulas.borrow()[number as usize].clone()
    }

    /// Whether a symbol's value is known when a stencil is copied: it is a hole or the host's, and no label.
    pub fn is_patched(&self, symbol: SymbolId) -> bool {
        let found = &self.source.symbols[symbol];
        let is_label = self.uses(symbol).by_jump
            || self.uses(symbol).by_call
            || self.source.symbols.c_name(symbol).starts_with(crate::convention::CALLEE_PREFIX.as_bytes());
        symbol != SymbolId::HERE
            && found.definition == Definition::Undefined
            && !found.is_local
            && self.has_c_name(symbol)
            && self.role(symbol) == Role::None
            && !is_label
    }
}
