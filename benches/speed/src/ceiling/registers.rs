//! Translates the example's bytecode to C. Both register machines' headers give the operations the same names.

use std::collections::HashMap;

use example_vm::bytecode::{Instruction, Program};
use example_vm::machine::{Builtin, Comparison, Operator};

use super::Function;

/// `builtin_address` gives the machine's own function for a builtin that the parser chose.
pub fn translate(program: &Program, builtin_address: fn(Builtin) -> *const ()) -> Vec<Function> {
    let parameter_counts = parameter_counts(program);
    let mut functions = Vec::new();
    for (label, block) in program.blocks().enumerate() {
        if let Some(&parameters) = parameter_counts.get(&label) {
            functions.push(Function::new(label, parameters));
        }
        let function = functions.last_mut().expect("block 0 starts a function");
        function.label(label);
        for &instruction in block {
            translate_one(function, instruction, &parameter_counts, builtin_address);
        }
    }
    functions
}

/// The number of parameters of each block that starts a function.
///
/// The bytecode does not record them, but the parser loads a call's last argument right before the call, and nothing
/// else is ever written at or above the callee's frame.
fn parameter_counts(program: &Program) -> HashMap<usize, usize> {
    use Instruction::{Call, Copy, LoadFloat, LoadInt};
    let mut counts = HashMap::from([(0, 1)]);
    let mut last_loaded = None;
    for &instruction in program.instructions() {
        if let Call { frame, function } = instruction {
            counts.insert(function, last_loaded.map_or(0, |last: usize| (last + 1).saturating_sub(frame.into())));
        }
        last_loaded = match instruction {
            LoadInt { dst, .. } | LoadFloat { dst, .. } | Copy { dst, .. } => Some(dst.into()),
            _ => None,
        };
    }
    counts
}

fn translate_one(
    c: &mut Function,
    instruction: Instruction,
    parameter_counts: &HashMap<usize, usize>,
    builtin_address: fn(Builtin) -> *const (),
) {
    let statement = match instruction {
        Instruction::LoadInt { dst, integer } => format!("{} = from_literal({integer})", c.slot(dst)),
        Instruction::LoadFloat { dst, number } => format!("{} = from_float({number:?})", c.slot(dst)),
        Instruction::Copy { dst, src } => format!("{} = {}", c.slot(dst), c.slot(src)),
        Instruction::Binary { operator, dst, a, b } => {
            format!("CHECK({}(&{}, {}, {}))", operator_name(operator), c.slot(dst), c.slot(a), c.slot(b))
        }
        Instruction::AddSmall { dst, a, small } => {
            format!("CHECK(add_small(&{}, {}, {small}))", c.slot(dst), c.slot(a))
        }
        Instruction::Get { dst, array, index } => {
            format!("CHECK(get(&{}, {}, {}))", c.slot(dst), c.slot(array), c.slot(index))
        }
        Instruction::Set { array, index, src } => {
            format!("CHECK(set({}, {}, {}))", c.slot(array), c.slot(index), c.slot(src))
        }
        Instruction::CallBuiltin { value, builtin } => {
            format!("CALL_BUILTIN({}, {:p})", c.slot(value), builtin_address(builtin))
        }
        Instruction::JumpIf { comparison, a, b, target } => {
            let condition = format!("HOLDS({}, {}, {})", comparison_name(comparison), c.slot(a), c.slot(b));
            return c.jump_if(&condition, target);
        }
        Instruction::Jump { target } => return c.jump(target),
        Instruction::Call { frame, function } => return c.call(function, frame.into(), parameter_counts[&function]),
        Instruction::Return { src } => {
            let result = c.slot(src);
            return c.return_value(result);
        }
    };
    c.statement(&statement);
}

fn operator_name(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => "add",
        Operator::Sub => "sub",
        Operator::Mul => "mul",
        Operator::Div => "divide",
        Operator::Rem => "rem",
        Operator::And => "bit_and",
        Operator::Xor => "bit_xor",
        Operator::ShiftRight => "shift_right",
    }
}

fn comparison_name(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Lt => "compare_lt",
        Comparison::Le => "compare_le",
        Comparison::Eq => "compare_eq",
        Comparison::Ne => "compare_ne",
    }
}
