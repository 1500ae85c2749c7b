//! Translates a program to C for the ceiling. The stack's depth is static, so operands are slots too.

use super::bytecode::{Instruction, Operator, Program, Signature, Type};
use crate::ceiling::{Function, Slot};

pub fn translate(program: &Program) -> Vec<Function> {
    let functions = program.functions.iter().enumerate().map(|(number, function)| {
        let mut c = Function::new(number, function.parameters.into());
        for (label, block) in function.blocks.iter().enumerate() {
            c.label(label);
            for step in block {
                translate_one(&mut c, program, step.instruction, usize::from(function.locals) + step.depth);
            }
        }
        c
    });
    functions.collect()
}

/// `sp` is the index of the first free slot.
fn translate_one(c: &mut Function, program: &Program, instruction: Instruction, sp: usize) {
    // Every local and operand is below this slot, so this declares them all.
    let free = c.slot(sp);
    match instruction {
        Instruction::PushInt(integer) => c.statement(&format!("{free}.integer = {integer}")),
        Instruction::PushFloat(number) => c.statement(&format!("{free}.number = {number:?}")),
        Instruction::Get(local) => c.statement(&format!("{free} = {}", Slot(local.into()))),
        Instruction::Set(local) => c.statement(&format!("{} = {}", Slot(local.into()), Slot(sp - 1))),
        Instruction::Apply(signature) => translate_operator(c, signature, sp - signature.operands.len()),
        Instruction::Jump(block) => c.jump(block),
        Instruction::JumpIf(block) => c.jump_if(&member(sp - 1, Type::Int), block),
        Instruction::Call(callee) => {
            let arguments = program.functions[callee].parameters.into();
            c.call(callee, sp - arguments, arguments);
        }
        Instruction::Return => c.return_value(Slot(sp - 1)),
    }
}

/// The operands start at the slot `first`, which also gets the result.
fn translate_operator(c: &mut Function, signature: &Signature, first: usize) {
    let mut arguments: Vec<_> = (first..).zip(signature.operands).map(|(slot, &kind)| member(slot, kind)).collect();
    if let Some(size) = bytes_accessed(signature.operator) {
        c.statement(&format!("REQUIRE(in_bounds(vm, {}, {size}), OUT_OF_BOUNDS)", arguments[0]));
        arguments.insert(0, "vm".to_owned());
    }
    match signature.operator {
        Operator::RemInt => c.statement(&format!("REQUIRE(is_divisor({}), DIVISION_BY_ZERO)", arguments[1])),
        Operator::ToInt => c.statement(&format!("REQUIRE(fits_int({}), OVERFLOW)", arguments[0])),
        _ => {}
    }
    let assignment = signature.result.map_or(String::new(), |kind| format!("{} = ", member(first, kind)));
    c.statement(&format!("{assignment}{}({})", signature.c_name, arguments.join(", ")));
}

fn bytes_accessed(operator: Operator) -> Option<usize> {
    match operator {
        Operator::LoadByte | Operator::StoreByte => Some(1),
        Operator::LoadInt | Operator::LoadFloat | Operator::StoreInt | Operator::StoreFloat => Some(8),
        _ => None,
    }
}

fn member(slot: usize, kind: Type) -> String {
    match kind {
        Type::Int => format!("{}.integer", Slot(slot)),
        Type::Float => format!("{}.number", Slot(slot)),
    }
}
