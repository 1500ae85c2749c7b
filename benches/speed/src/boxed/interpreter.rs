//! Runs a program one instruction at a time. Every other way must give the same results.

use example_vm::bytecode::{Instruction, Program, Register};
use example_vm::machine::{Failure, Operator};

use super::state;
use super::value::{Value, apply, holds};

pub fn run(program: &Program, argument: i64) -> Result<u64, Failure> {
    let mut starts = vec![0];
    for block in program.blocks() {
        starts.push(starts[starts.len() - 1] + block.len());
    }
    state::run(argument, |state, stack| {
        let (mut next, mut base, mut callers) = (0, 0, Vec::new());
        loop {
            let at = move |register: Register| base + usize::from(register);
            next += 1;
            match program.instructions()[next - 1] {
                Instruction::LoadInt { dst, integer } => stack[at(dst)] = Value::int(integer),
                Instruction::LoadFloat { dst, number } => stack[at(dst)] = Value::float(number),
                Instruction::Copy { dst, src } => stack[at(dst)] = stack[at(src)],
                Instruction::Binary { operator, dst, a, b } => {
                    stack[at(dst)] = apply(operator, stack[at(a)], stack[at(b)])?;
                }
                Instruction::AddSmall { dst, a, small } => {
                    stack[at(dst)] = apply(Operator::Add, stack[at(a)], Value::int(small.into()))?;
                }
                Instruction::Jump { target } => next = starts[target],
                Instruction::JumpIf { comparison, a, b, target } => {
                    if holds(comparison, stack[at(a)], stack[at(b)])? {
                        next = starts[target];
                    }
                }
                // SAFETY: the stack is fresh, so every array in it is this state's, and the item is in bounds.
                Instruction::Get { dst, array, index } => unsafe {
                    stack[at(dst)] = *stack[at(array)].item(stack[at(index)])?;
                },
                // SAFETY: likewise.
                Instruction::Set { array, index, src } => unsafe {
                    *stack[at(array)].item(stack[at(index)])? = stack[at(src)];
                },
                Instruction::Call { frame, function } => {
                    if &raw const stack[at(frame)] > state.limit {
                        return Err(Failure::TooDeep);
                    }
                    callers.push((next, base));
                    (next, base) = (starts[function], at(frame));
                }
                Instruction::CallBuiltin { value, builtin } => {
                    Failure::check(state::builtin_like(builtin)(state, &mut stack[at(value)]))?;
                }
                Instruction::Return { src } => {
                    stack[base] = stack[at(src)];
                    let Some(caller) = callers.pop() else { return Ok(()) };
                    (next, base) = caller;
                }
            }
        }
    })
}
