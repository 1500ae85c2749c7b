//! Each rule of the checker, broken.

use stencilopt::ir::{Fault, IllFormed};

use crate::function;

#[track_caller]
fn breaks(fault: Fault, block: usize, bodies: &[&str]) {
    for body in bodies {
        assert_eq!(function(body).check(), Err(IllFormed { fault, block }), "{body}");
    }
}

#[track_caller]
fn instructions_break(fault: Fault, instructions: &[&str]) {
    instructions.iter().for_each(|instruction| breaks(fault, 0, &[&format!("b0:|{instruction}|unreachable")]));
}

#[test]
fn the_entry_is_entered_once() {
    breaks(Fault::EntryIsReentered, 0, &["b0(v0: i64):|unreachable", "b0:|jump b0"]);
}

#[test]
fn a_definition_dominates_its_uses() {
    instructions_break(Fault::NotDominated, &["v0: i64 = not v0", "v0: i64 = not v1|v1: i64 = get rax"]);
    breaks(Fault::NotDominated, 2, &["b0:|branch 1:i1, b1, b2|b1:|v0: i64 = get rax|jump b2|b2:|exit jump v0"]);
}

#[test]
fn operands_are_counted() {
    instructions_break(Fault::OperandCount, &["v0: i64 = add 1", "v0: i64 = get rax 1", "store 1", "call 1, 2"]);
    breaks(Fault::OperandCount, 0, &["b0:|exit jump", "b0:|exit return 1"]);
}

#[test]
fn operands_have_their_types() {
    let wrong = ["v0: i64 = add 1, 1:i8", "v0: i8 = load 1:i32", "store 1, 1:i1", "v0: i64 = select 1, 2, 3"];
    instructions_break(Fault::OperandType, &wrong);
    let ends = ["branch 1, b1, b1", "switch 1:i8, else b1", "exit return [rax = 1:i32]"];
    ends.iter().for_each(|end| breaks(Fault::OperandType, 0, &[&format!("b0:|{end}|b1:|unreachable")]));
}

#[test]
fn results_have_their_types() {
    instructions_break(Fault::ResultType, &["add 1, 1", "v0: i64 = store 1, 1", "v0: i64 = eq 1, 1"]);
    instructions_break(
        Fault::ResultType,
        &["v0: i64 = zext 1", "v0: i64 = trunc 1", "v0: i1 = load 1", "v0: i8 = get rax"],
    );
}

#[test]
fn arguments_are_counted() {
    breaks(Fault::ArgumentCount, 0, &["b0:|jump b1(1)|b1:|unreachable", "b0:|jump b1|b1(v0: i8):|unreachable"]);
}

#[test]
fn arguments_have_their_parameters_types() {
    breaks(Fault::ArgumentType, 0, &["b0:|jump b1(1)|b1(v0: i8):|unreachable"]);
}

#[test]
fn a_place_is_listed_once() {
    instructions_break(Fault::PlaceRepeated, &["call 1 [rax = 1, rax = 1]", "call 1 [stack.8 = 1, stack.8 = 2]"]);
}

#[test]
fn a_label_is_listed_once() {
    breaks(Fault::LabelRepeated, 0, &["b0:|switch 1, @a b1, @a b1, else b1|b1:|unreachable"]);
}
