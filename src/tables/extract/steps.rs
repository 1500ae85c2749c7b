//! Lowers a stencil's formulas to one list of steps that the runtimes can compute: each operation is on 64 bits, none
//! is a sign extension or a signed comparison, and no step appears twice.

use super::numbering::Numbering;
use crate::value::formula::{Formula, Step};
use crate::value::opcode::{Opcode, Type, low_bits};

/// A value that the steps take as given: a hole's value or a host's address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// The parameter of this index.
    Hole(usize),
    Host(usize),
}

#[derive(Default)]
pub struct Steps {
    numbering: Numbering<Step<Input>>,
    /// For each step, a mask of the bits that may be set in its value.
    possible_bits: Vec<u64>,
}

impl Steps {
    pub fn finish(self) -> Vec<Step<Input>> {
        self.numbering.list
    }

    /// Adds `step` unless it is already listed, and returns its index. Only `possible_bits` may be set in its value.
    pub fn add(&mut self, step: Step<Input>, possible_bits: u64) -> usize {
        let index = self.numbering.number(step);
        self.possible_bits.resize(self.numbering.list.len(), possible_bits);
        index
    }

    fn operate(&mut self, opcode: Opcode, operands: Vec<usize>) -> usize {
        let possible_bits = match opcode {
            Opcode::And => self.possible_bits[operands[0]] & self.possible_bits[operands[1]],
            Opcode::Eq | Opcode::ULt => 1,
            _ => u64::MAX,
        };
        self.add(Step::Operation(opcode, Type::I64, operands), possible_bits)
    }

    /// The step that applies `opcode` to `step` and `number`. An `and` that can clear no bit is omitted.
    pub fn operate_with_number(&mut self, opcode: Opcode, step: usize, number: u64) -> usize {
        if opcode == Opcode::And && self.possible_bits[step] & !number == 0 {
            return step;
        }
        let number = self.add(Step::Number(number), number);
        self.operate(opcode, vec![step, number])
    }

    /// The step whose value is the low `bits` bits of `step`.
    pub fn truncate(&mut self, step: usize, bits: u32) -> usize {
        self.operate_with_number(Opcode::And, step, low_bits(bits))
    }

    fn sign_extend(&mut self, step: usize, ty: Type) -> usize {
        if ty == Type::I64 {
            return step;
        }
        let shift = u64::from(64 - ty.bits());
        let raised = self.operate_with_number(Opcode::Shl, step, shift);
        self.operate_with_number(Opcode::AShr, raised, shift)
    }

    /// Adds the steps that compute `formula`, whose symbols are indices of existing steps. Returns the index of the
    /// result.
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
            return self.operate_with_number(Opcode::And, whole, mask & ty.mask());
        }
        let operands = operands.iter().enumerate().map(|(index, &operand)| {
            let whole = self.lower_step(steps, operand);
            match (opcode, index) {
                (Opcode::Select, 0) => self.truncate(whole, 1),
                (Opcode::SignExtend, _) | (Opcode::AShr, 0) => self.sign_extend(whole, ty),
                // Flipping the sign bit turns the signed order into the unsigned one.
                (Opcode::SLt, _) => {
                    let truncated = self.truncate(whole, ty.bits());
                    self.operate_with_number(Opcode::Xor, truncated, 1 << (ty.bits() - 1))
                }
                _ => self.truncate(whole, ty.bits()),
            }
        });
        let operands: Vec<_> = operands.collect();
        if opcode == Opcode::SignExtend {
            return operands[0];
        }
        let result = self.operate(if opcode == Opcode::SLt { Opcode::ULt } else { opcode }, operands);
        self.truncate(result, ty.bits())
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
