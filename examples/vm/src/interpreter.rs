//! Runs a program one instruction at a time. The JIT must give the same results.

use crate::bytecode::{Instruction, Program, Register};
use crate::machine::{Failure, Machine, Operator, Value};

pub fn run(program: &Program, argument: i64) -> Result<Value, Failure> {
    Machine::run(argument, |machine, stack| {
        let (mut next, mut base, mut callers) = (0, 0, Vec::new());
        loop {
            let at = move |register: Register| base + usize::from(register);
            next += 1;
            match program.instructions[next - 1] {
                Instruction::LoadInt { dst, integer } => stack[at(dst)] = Value::int(integer),
                Instruction::LoadFloat { dst, number } => stack[at(dst)] = Value::float(number),
                Instruction::Copy { dst, src } => stack[at(dst)] = stack[at(src)],
                Instruction::Binary { operator, dst, a, b } => {
                    stack[at(dst)] = operator.apply(stack[at(a)], stack[at(b)])?
                }
                Instruction::AddSmall { dst, a, small } => {
                    stack[at(dst)] = Operator::Add.apply(stack[at(a)], Value::int(small.into()))?;
                }
                Instruction::Jump { target } => next = program.starts[target],
                Instruction::JumpIf { comparison, a, b, target } => {
                    if comparison.holds(stack[at(a)], stack[at(b)])? {
                        next = program.starts[target];
                    }
                }
                // SAFETY: the stack is fresh, so every array in it is this machine's, and the item is in bounds.
                Instruction::Get { dst, array, index } => {
                    stack[at(dst)] = unsafe { *stack[at(array)].item(stack[at(index)])? }
                }
                // SAFETY: likewise.
                Instruction::Set { array, index, src } => unsafe {
                    *stack[at(array)].item(stack[at(index)])? = stack[at(src)]
                },
                Instruction::Call { frame, function } => {
                    if !machine.has_room_for(&stack[at(frame)]) {
                        return Err(Failure::TooDeep);
                    }
                    callers.push((next, base));
                    (next, base) = (program.starts[function], at(frame));
                }
                Instruction::CallBuiltin { value, builtin } => Failure::check(builtin(machine, &mut stack[at(value)]))?,
                Instruction::Return { src } => {
                    stack[base] = stack[at(src)];
                    let Some(caller) = callers.pop() else { return Ok(()) };
                    (next, base) = caller;
                }
            }
        }
    })
}
