//! Joins a stencil's formulas into one list of steps, in the form that the runtimes compute: each operation is on 64
//! bits, none is a sign extension or a signed comparison, and no step comes twice.

use super::numbering::Numbering;
use crate::value::formula::{Formula, Step};
use crate::value::opcode::{Opcode, Type, low_bits};

/// What a stencil's steps start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// The parameter of this index.
    Hole(usize),
    Host(usize),
}

#[derive(Default)]
pub struct Steps {
    numbering: Numbering<Step<Input>>,
    /// For each step, the bits that its value may have.
    ones: Vec<u64>,
}

impl Steps {
    pub fn finish(self) -> Vec<Step<Input>> {
        self.numbering.list
    }

    /// A step whose value has no bits but `ones`.
    pub fn add(&mut self, step: Step<Input>, ones: u64) -> usize {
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
        self.add(Step::Operation(opcode, Type::I64, operands), ones)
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

    /// The step that has the value of a formula whose symbols are steps.
    pub fn lower(&mut self, formula: &Formula<usize>) -> usize {
        self.lower_step(formula.steps(), formula.result())
    }

    fn lower_step(&mut self, steps: &[Step<usize>], index: usize) -> usize {
        let (opcode, ty, operands) = match steps[index] {
            Step::Number(number) => return self.add(Step::Number(number), number),
            Step::Symbol(step) => return step,
            Step::Operation(opcode, ty, ref operands) => (opcode, ty, operands),
        };
        if let (Opcode::And, &[whole, mask]) = (opcode, &operands[..])
            && let Step::Number(mask) = steps[mask]
        {
            let whole = self.lower_step(steps, whole);
            return self.with(Opcode::And, whole, mask & ty.mask());
        }
        let operands = operands.iter().enumerate().map(|(index, &operand)| {
            let whole = self.lower_step(steps, operand);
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
    use crate::value::formula::{arity, evaluate};

    #[test]
    fn each_operation_keeps_its_value_at_each_width() {
        let edges = Type::ALL.iter().flat_map(|ty| [ty.mask() >> 1, (ty.mask() >> 1) + 1, ty.mask(), ty.bits().into()]);
        let edges: Vec<u64> = edges.collect();
        for (&opcode, &ty) in Opcode::ALL.iter().flat_map(|opcode| Type::ALL[1..].iter().map(move |ty| (opcode, ty))) {
            let Some(count) = arity(opcode) else { continue };
            let formula = Formula::operation(opcode, ty, (0..count).map(|hole| Formula::symbol(Input::Hole(hole))));
            let mut steps = Steps::default();
            let over_steps = formula.map(|&hole| steps.add(Step::Symbol(hole), u64::MAX));
            let (result, steps) = (steps.lower(&over_steps), steps.finish());
            for holes in edges.iter().flat_map(|&a| edges.iter().map(move |&b| [a, b, !b])) {
                let value = |&(Input::Hole(hole) | Input::Host(hole)): &Input| holes[hole];
                let expected = evaluate(formula.steps(), value)[formula.result()];
                assert_eq!(evaluate(&steps, value)[result], expected, "{opcode:?} {ty} {holes:x?}");
            }
        }
    }
}
