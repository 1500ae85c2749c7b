//! Compiles a program to machine code, one stencil for each instruction. It is a module once for each set of tables.

use example_vm::bytecode::{Instruction, Program};
use example_vm::machine::{Comparison, Failure, Operator};
use stencilopt_runtime::{Code, Error, Label};

use super::value::Value;
use super::{ops, state};

const FAILURES: [Failure; 3] = [Failure::WrongType, Failure::OutOfBounds, Failure::TooDeep];

pub fn compile(program: &Program) -> Result<Code, Error> {
    let mut asm = ops::Assembler::new(ops::Hosts {
        slow_arithmetic: state::slow_arithmetic as *const (),
        slow_compare: state::slow_compare as *const (),
    });
    let labels: Vec<_> = program.blocks().map(|_| asm.label()).collect();
    let failures = FAILURES.map(|_| asm.label());
    ops::enter(&mut asm, labels[0]);
    for (block, &label) in program.blocks().zip(&labels) {
        asm.bind(label);
        for &instruction in block {
            append(&mut asm, instruction, &labels, failures);
        }
    }
    for (failure, label) in FAILURES.into_iter().zip(failures) {
        asm.bind(label);
        ops::fail(&mut asm, failure as u8);
    }
    asm.finish()
}

fn append(asm: &mut ops::Assembler, instruction: Instruction, labels: &[Label], failures: [Label; 3]) {
    let [wrong_type, out_of_bounds, too_deep] = failures;
    match instruction {
        Instruction::LoadInt { dst, integer } => ops::load(asm, dst, Value::int(integer).0),
        Instruction::LoadFloat { dst, number } => ops::load(asm, dst, Value::float(number).0),
        Instruction::Copy { dst, src } => ops::copy(asm, dst, src),
        Instruction::Binary { operator, dst, a, b } => {
            let stencil = match operator {
                Operator::Add => ops::add,
                Operator::Sub => ops::sub,
                Operator::Mul => ops::mul,
                Operator::Div => ops::divide,
                Operator::Rem => ops::rem,
                Operator::And => ops::bit_and,
                Operator::Xor => ops::bit_xor,
                Operator::ShiftRight => ops::shift_right,
            };
            stencil(asm, dst, a, b, wrong_type);
        }
        Instruction::AddSmall { dst, a, small } => ops::add_small(asm, dst, a, small, wrong_type),
        Instruction::Jump { target } => ops::jump(asm, labels[target]),
        Instruction::JumpIf { comparison, a, b, target } => {
            let stencil = match comparison {
                Comparison::Lt => ops::jump_lt,
                Comparison::Le => ops::jump_le,
                Comparison::Eq => ops::jump_eq,
                Comparison::Ne => ops::jump_ne,
            };
            stencil(asm, a, b, labels[target], wrong_type);
        }
        Instruction::Get { dst, array, index } => ops::get(asm, dst, array, index, out_of_bounds, wrong_type),
        Instruction::Set { array, index, src } => ops::set(asm, array, index, src, out_of_bounds, wrong_type),
        Instruction::Call { frame, function } => ops::call(asm, frame, labels[function], too_deep),
        Instruction::CallBuiltin { value, builtin } => {
            ops::call_builtin(asm, value, state::builtin_like(builtin) as *const ());
        }
        Instruction::Return { src } => ops::ret(asm, src),
    }
}
