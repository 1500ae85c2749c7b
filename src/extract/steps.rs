//! A stencil's formulas as straight-line code: each step is one operation on 64 bits, and no step comes twice.

use super::gather::Numbering;
use crate::formula::Formula;
use crate::opcode::{Opcode, Type, low_bits};

/// Operands are the indices of earlier steps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Number(u64),
    /// The parameter of this index.
    Hole(usize),
    Host(usize),
    /// Never a sign extension or a signed comparison.
    Operation(Opcode, Vec<usize>),
}

#[derive(Default)]
pub struct Steps {
    numbering: Numbering<Step>,
    /// For each step, the bits that its value may have.
    ones: Vec<u64>,
}

impl Steps {
    pub fn finish(self) -> Vec<Step> {
        self.numbering.list
    }

    /// A step whose value has no bits but `ones`.
    pub fn add(&mut self, step: Step, ones: u64) -> usize {
        let index = self.numbering.number(step);
        self.ones.resize(self.numbering.list.len(), ones);
        index
    }

    fn operate(&mut self, opcode: Opcode, operands: Vec<usize>) -> usize {
        let ones = match opcode {
            Opcode::And => self.ones[operands[0]] & self.ones[operands[1]],
            Opcode::Eq | Opcode::ULt => 1,
            _ => u64::MAX,
        };
        self.add(Step::Operation(opcode, operands), ones)
    }

    pub fn with(&mut self, opcode: Opcode, step: usize, number: u64) -> usize {
        if opcode == Opcode::And && self.ones[step] & !number == 0 {
            return step;
        }
        let number = self.add(Step::Number(number), number);
        self.operate(opcode, vec![step, number])
    }

    pub fn cut(&mut self, step: usize, bits: u32) -> usize {
        self.with(Opcode::And, step, low_bits(bits))
    }

    fn sign_extend(&mut self, step: usize, ty: Type) -> usize {
        if ty == Type::I64 {
            return step;
        }
        let spare = u64::from(64 - ty.bits());
        let raised = self.with(Opcode::Shl, step, spare);
        self.with(Opcode::AShr, raised, spare)
    }

    /// The step that has the value of a formula over steps.
    pub fn lower(&mut self, formula: &Formula<usize>) -> usize {
        let (opcode, ty, operands) = match formula {
            Formula::Number(number) => return self.add(Step::Number(*number), *number),
            Formula::Symbol(step) => return *step,
            Formula::Operation(opcode, ty, operands) => (*opcode, *ty, operands),
        };
        if let (Opcode::And, [whole, Formula::Number(mask)]) = (opcode, &operands[..]) {
            let whole = self.lower(whole);
            return self.with(Opcode::And, whole, mask & ty.mask());
        }
        let operands = operands.iter().enumerate().map(|(index, operand)| {
            let whole = self.lower(operand);
            match (opcode, index) {
                (Opcode::Select, 0) => self.cut(whole, 1),
                (Opcode::SignExtend, _) | (Opcode::AShr, 0) => self.sign_extend(whole, ty),
                // Flipping the sign bit turns the signed order into the unsigned one.
                (Opcode::SLt, _) => {
                    let cut = self.cut(whole, ty.bits());
                    self.with(Opcode::Xor, cut, 1 << (ty.bits() - 1))
                }
                _ => self.cut(whole, ty.bits()),
            }
        });
        let operands: Vec<_> = operands.collect();
        if opcode == Opcode::SignExtend {
            return operands[0];
        }
        let result = self.operate(if opcode == Opcode::SLt { Opcode::ULt } else { opcode }, operands);
        self.cut(result, ty.bits())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formula::{arity, result_type};

    #[test]
    fn each_operation_keeps_its_value_at_each_width() {
        let edges = Type::ALL.iter().flat_map(|ty| [ty.mask() >> 1, (ty.mask() >> 1) + 1, ty.mask(), ty.bits().into()]);
        let edges: Vec<u64> = edges.collect();
        for (&opcode, &ty) in Opcode::ALL.iter().flat_map(|opcode| Type::ALL[1..].iter().map(move |ty| (opcode, ty))) {
            let Some(count) = arity(opcode) else { continue };
            let mut steps = Steps::default();
            let holes = (0..count).map(|hole| Formula::Symbol(steps.add(Step::Hole(hole), u64::MAX))).collect();
            let (result, steps) = (steps.lower(&Formula::Operation(opcode, ty, holes)), steps.finish());
            for holes in edges.iter().flat_map(|&a| edges.iter().map(move |&b| [a, b, !b])) {
                let mut values = Vec::<u64>::new();
                for step in &steps {
                    values.push(match step {
                        Step::Number(number) => *number,
                        Step::Hole(hole) | Step::Host(hole) => holes[*hole],
                        Step::Operation(opcode, operands) => {
                            let operands = std::array::from_fn(|index| operands.get(index).map_or(0, |&it| values[it]));
                            opcode.evaluate(Type::I64, Type::I64, operands)
                        }
                    });
                }
                let mut cut = holes.map(|hole| hole & ty.mask());
                cut[0] &= if opcode == Opcode::Select { 1 } else { u64::MAX };
                assert_eq!(
                    values[result],
                    opcode.evaluate(ty, result_type(opcode, ty), cut),
                    "{opcode:?} {ty} {holes:x?}"
                );
            }
        }
    }
}
