//! Compiles a program to machine code, one stencil for each instruction. It is a module once for each set of tables.

use example_vm::machine::Failure;
use stencilopt_runtime::{Code, Error, Label};

use super::bytecode::{Instruction, Operator, Program};
use super::ops;

const FAILURES: [Failure; 4] = [Failure::Overflow, Failure::OutOfBounds, Failure::DivisionByZero, Failure::TooDeep];

pub fn compile(program: &Program) -> Result<Code, Error> {
    let mut assembler = ops::Assembler::new(ops::Hosts {});
    let asm = &mut assembler;
    let entries: Vec<_> = program.functions.iter().map(|_| asm.label()).collect();
    let failures = FAILURES.map(|_| asm.label());
    let [.., too_deep] = failures;
    ops::enter(asm, entries[0]);
    for (function, &entry) in program.functions.iter().zip(&entries) {
        let labels: Vec<_> = function.blocks.iter().map(|_| asm.label()).collect();
        asm.bind(entry);
        for _ in function.parameters..function.locals {
            ops::push_int(asm, 0);
        }
        for (block, &label) in function.blocks.iter().zip(&labels) {
            asm.bind(label);
            for step in block {
                match step.instruction {
                    Instruction::PushInt(integer) => ops::push_int(asm, integer),
                    Instruction::PushFloat(number) => ops::push_float(asm, number),
                    Instruction::Get(local) => ops::get(asm, local),
                    Instruction::Set(local) => ops::set(asm, local),
                    Instruction::Apply(signature) => append_operator(asm, signature.operator, failures),
                    Instruction::Jump(block) => ops::jump(asm, labels[block]),
                    Instruction::JumpIf(block) => ops::jump_if(asm, labels[block]),
                    Instruction::Call(callee) => {
                        ops::call(asm, program.functions[callee].parameters, entries[callee], too_deep);
                    }
                    Instruction::Return => ops::ret(asm),
                }
            }
        }
    }
    for (failure, label) in FAILURES.into_iter().zip(failures) {
        asm.bind(label);
        ops::fail(asm, failure as u8);
    }
    assembler.finish()
}

fn append_operator(asm: &mut ops::Assembler, operator: Operator, failures: [Label; 4]) {
    let [overflow, out_of_bounds, division_by_zero, _] = failures;
    match operator {
        Operator::AddInt => ops::add_int(asm),
        Operator::SubInt => ops::sub_int(asm),
        Operator::MulInt => ops::mul_int(asm),
        Operator::RemInt => ops::rem_int(asm, division_by_zero),
        Operator::And => ops::bit_and(asm),
        Operator::Xor => ops::bit_xor(asm),
        Operator::ShiftLeft => ops::shift_left(asm),
        Operator::ShiftRight => ops::shift_right(asm),
        Operator::LtInt => ops::lt_int(asm),
        Operator::LeInt => ops::le_int(asm),
        Operator::EqInt => ops::eq_int(asm),
        Operator::AddFloat => ops::add_float(asm),
        Operator::SubFloat => ops::sub_float(asm),
        Operator::MulFloat => ops::mul_float(asm),
        Operator::DivFloat => ops::div_float(asm),
        Operator::LtFloat => ops::lt_float(asm),
        Operator::ToFloat => ops::to_float(asm),
        Operator::ToInt => ops::to_int(asm, overflow),
        Operator::LoadByte => ops::load_byte(asm, out_of_bounds),
        Operator::LoadInt => ops::load_int(asm, out_of_bounds),
        Operator::LoadFloat => ops::load_float(asm, out_of_bounds),
        Operator::StoreByte => ops::store_byte(asm, out_of_bounds),
        Operator::StoreInt => ops::store_int(asm, out_of_bounds),
        Operator::StoreFloat => ops::store_float(asm, out_of_bounds),
    }
}
