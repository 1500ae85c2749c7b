//! Compiles a program to machine code, one stencil for each instruction.
//!
//! Everything comes from `super`, so this file also works as a module beside other tables of the same stencils.

use stencilopt_runtime::{Code, Error, Label};

use super::bytecode::{Instruction, Program};
use super::machine::{self, Comparison, Failure, Machine, Operator, Value};
use super::ops;

pub struct Compiled(Code);

pub fn assembler() -> ops::Assembler {
    ops::Assembler::new(ops::Hosts {
        vm_arithmetic: machine::vm_arithmetic as *const (),
        vm_compare: machine::vm_compare as *const (),
    })
}

pub fn compile(program: &Program) -> Result<Compiled, Error> {
    let mut assembler = assembler();
    append(&mut assembler, program);
    assembler.finish().map(Compiled)
}

/// Appends the entry, the program's instructions, and the places where it fails.
pub fn append(asm: &mut ops::Assembler, program: &Program) {
    let labels: Vec<_> = program.blocks().map(|_| asm.label()).collect();
    let failures = Failure::ALL.map(|_| asm.label());
    ops::enter(asm, labels[0]);
    for (block, &label) in program.blocks().zip(&labels) {
        asm.bind(label);
        for &instruction in block {
            append_one(asm, instruction, &labels, &failures);
        }
    }
    for (failure, label) in Failure::ALL.into_iter().zip(failures) {
        asm.bind(label);
        ops::fail(asm, failure as u8);
    }
}

/// Appends one instruction. `labels` are those of the blocks, and `failures` those of [`Failure::ALL`].
#[inline(always)]
pub fn append_one(asm: &mut ops::Assembler, instruction: Instruction, labels: &[Label], failures: &[Label; 5]) {
    let [overflow, wrong_type, out_of_bounds, division_by_zero, too_deep] = *failures;
    match instruction {
        Instruction::LoadInt { dst, integer } => ops::load_int(asm, dst, integer),
        Instruction::LoadFloat { dst, number } => ops::load_float(asm, dst, number),
        Instruction::Copy { dst, src } => ops::copy(asm, dst, src),
        Instruction::Binary { operator, dst, a, b } => match operator {
            Operator::Add => ops::add(asm, dst, a, b, overflow, wrong_type),
            Operator::Sub => ops::sub(asm, dst, a, b, overflow, wrong_type),
            Operator::Mul => ops::mul(asm, dst, a, b, overflow, wrong_type),
            Operator::Div => ops::div(asm, dst, a, b, wrong_type),
            Operator::Rem => ops::rem(asm, dst, a, b, division_by_zero, wrong_type),
            Operator::And => ops::bit_and(asm, dst, a, b, wrong_type),
            Operator::Xor => ops::bit_xor(asm, dst, a, b, wrong_type),
            Operator::ShiftRight => ops::shift_right(asm, dst, a, b, wrong_type),
        },
        Instruction::AddSmall { dst, a, small } => ops::add_small(asm, dst, a, small, overflow, wrong_type),
        Instruction::Jump { target } => ops::jump(asm, labels[target]),
        Instruction::JumpIf { comparison, a, b, target } => match comparison {
            Comparison::Lt => ops::jump_lt(asm, a, b, labels[target], wrong_type),
            Comparison::Le => ops::jump_le(asm, a, b, labels[target], wrong_type),
            Comparison::Eq => ops::jump_eq(asm, a, b, labels[target], wrong_type),
            Comparison::Ne => ops::jump_ne(asm, a, b, labels[target], wrong_type),
        },
        Instruction::Get { dst, array, index } => ops::get(asm, dst, array, index, out_of_bounds, wrong_type),
        Instruction::Set { array, index, src } => ops::set(asm, array, index, src, out_of_bounds, wrong_type),
        Instruction::Call { frame, function } => ops::call(asm, frame, labels[function], too_deep),
        Instruction::CallBuiltin { value, builtin } => ops::call_builtin(asm, value, builtin as *const ()),
        Instruction::Return { src } => ops::ret(asm, src),
    }
}

impl Compiled {
    pub fn run(&self, argument: i64) -> Result<Value, Failure> {
        type Entry = unsafe extern "C" fn(*mut Value, *mut Machine) -> u32;
        Machine::run(argument, |machine, stack| {
            // SAFETY: the first stencil is `enter`, which has this type. The stack has room for every register of a
            // frame at the limit, and the stencils check that limit, types and bounds.
            Failure::check(unsafe {
                std::mem::transmute::<*const u8, Entry>(self.0.entry())(stack.as_mut_ptr(), machine)
            })
        })
    }

    pub fn code(&self) -> &Code {
        &self.0
    }
}
