//! Runs a program one instruction at a time. Every other way must give the same results.

use example_vm::machine::Failure;

use super::bytecode::{Instruction, Operator, Program};
use super::state::{MEMORY_SIZE, STACK_LIMIT, Value};

/// Where a function is in its run.
struct Activation {
    function: usize,
    block: usize,
    step: usize,
    /// The index in the stack of the first local.
    frame: usize,
}

pub fn run(program: &Program, argument: i64) -> Result<u64, Failure> {
    let (mut stack, mut memory, mut callers) = (vec![argument], vec![0; MEMORY_SIZE], Vec::new());
    let mut at = enter(program, 0, &mut stack)?;
    loop {
        let Some(step) = program.functions[at.function].blocks[at.block].get(at.step) else {
            (at.block, at.step) = (at.block + 1, 0);
            continue;
        };
        at.step += 1;
        match step.instruction {
            Instruction::PushInt(integer) => stack.push(integer),
            Instruction::PushFloat(number) => stack.push(from_float(number)),
            Instruction::Get(local) => stack.push(stack[at.frame + usize::from(local)]),
            Instruction::Set(local) => stack[at.frame + usize::from(local)] = pop(&mut stack),
            Instruction::Apply(signature) => {
                let second = if signature.operands.len() == 2 { pop(&mut stack) } else { 0 };
                let result = apply(signature.operator, pop(&mut stack), second, &mut memory)?;
                stack.extend(result);
            }
            Instruction::Jump(block) => (at.block, at.step) = (block, 0),
            Instruction::JumpIf(block) => {
                if pop(&mut stack) != 0 {
                    (at.block, at.step) = (block, 0);
                }
            }
            Instruction::Call(function) => {
                callers.push(at);
                at = enter(program, function, &mut stack)?;
            }
            Instruction::Return => {
                let result = pop(&mut stack);
                let Some(caller) = callers.pop() else { return Ok(result.cast_unsigned()) };
                stack.truncate(at.frame);
                stack.push(result);
                at = caller;
            }
        }
    }
}

/// Makes the arguments on top of the stack the function's first locals, and pushes the others.
fn enter(program: &Program, function: usize, stack: &mut Vec<Value>) -> Result<Activation, Failure> {
    let frame = stack.len() - usize::from(program.functions[function].parameters);
    if frame > STACK_LIMIT {
        return Err(Failure::TooDeep);
    }
    stack.resize(frame + usize::from(program.functions[function].locals), 0);
    Ok(Activation { function, block: 0, step: 0, frame })
}

fn pop(stack: &mut Vec<Value>) -> Value {
    stack.pop().expect("the parser has counted the operands")
}

fn from_float(number: f64) -> Value {
    number.to_bits().cast_signed()
}

fn bytes_at<const SIZE: usize>(memory: &mut [u8], address: Value) -> Result<&mut [u8; SIZE], Failure> {
    let rest = usize::try_from(address).ok().and_then(|address| memory.get_mut(address..));
    rest.and_then(<[u8]>::first_chunk_mut).ok_or(Failure::OutOfBounds)
}

/// An operator with one operand ignores `b`, and a store has no result.
fn apply(operator: Operator, a: Value, b: Value, memory: &mut [u8]) -> Result<Option<Value>, Failure> {
    let (x, y) = (f64::from_bits(a.cast_unsigned()), f64::from_bits(b.cast_unsigned()));
    Ok(Some(match operator {
        Operator::AddInt => a.wrapping_add(b),
        Operator::SubInt => a.wrapping_sub(b),
        Operator::MulInt => a.wrapping_mul(b),
        Operator::RemInt if b == 0 => return Err(Failure::DivisionByZero),
        Operator::RemInt => a.wrapping_rem(b),
        Operator::And => a & b,
        Operator::Xor => a ^ b,
        Operator::ShiftLeft => a << (b & 63),
        Operator::ShiftRight => (a.cast_unsigned() >> (b & 63)).cast_signed(),
        Operator::LtInt => (a < b).into(),
        Operator::LeInt => (a <= b).into(),
        Operator::EqInt => (a == b).into(),
        Operator::AddFloat => from_float(x + y),
        Operator::SubFloat => from_float(x - y),
        Operator::MulFloat => from_float(x * y),
        Operator::DivFloat => from_float(x / y),
        Operator::LtFloat => (x < y).into(),
        Operator::ToFloat => from_float(a as f64),
        Operator::ToInt if (i64::MIN as f64..-(i64::MIN as f64)).contains(&x) => x as i64,
        Operator::ToInt => return Err(Failure::Overflow),
        Operator::LoadByte => u8::from_ne_bytes(*bytes_at(memory, a)?).into(),
        Operator::LoadInt | Operator::LoadFloat => Value::from_ne_bytes(*bytes_at(memory, a)?),
        Operator::StoreByte => {
            *bytes_at(memory, a)? = [b as u8];
            return Ok(None);
        }
        Operator::StoreInt | Operator::StoreFloat => {
            *bytes_at(memory, a)? = b.to_ne_bytes();
            return Ok(None);
        }
    }))
}
