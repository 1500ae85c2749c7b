//! What the framework does for a pass.

use stencilopt::ir::transform::{Builder, Choice, Instruction, Rewrite, Transform};
use stencilopt::ir::{Exit, Fault, Op, Opcode, Place, Type, Value};

use crate::function;

#[track_caller]
fn check(mut pass: impl Transform, before: &str, after: Result<&str, Fault>) {
    let made = function(before).transform(&mut pass).map(|function| function.to_string()).map_err(|error| error.fault);
    assert_eq!(made, after.map(|after| function(after).to_string()));
}

/// Removes each instruction with this operation.
struct Remove(Op);

impl Transform for Remove {
    fn instruction(&mut self, _: &mut Builder, old: Instruction) -> Rewrite {
        if *old.op == self.0 { Rewrite::Remove } else { Rewrite::Keep }
    }
}

const NOT: Remove = Remove(Op::Pure(Opcode::Not));
const LOOP: &str = "b0:|v0: i64 = get rax|jump b1(v0)|b1(v1: i64):|v2: i64 = not v1|v3: i1 = eq v0, 0\
                    |branch v3, b1(v2), b2|b2:|exit jump v1";

#[test]
fn the_default_is_the_identity() {
    struct Identity;
    impl Transform for Identity {}
    check(Identity, LOOP, Ok(LOOP));
}

#[test]
fn a_removed_value_may_not_be_used() {
    check(NOT, "b0:|v0: i64 = not 1|exit jump v0", Err(Fault::Removed));
    check(NOT, LOOP, Err(Fault::Removed));
}

#[test]
fn emptied_blocks_go_and_an_endless_loop_stays() {
    let start = "b0:|v0: i64 = get rax|jump b1|b1:";
    check(NOT, &format!("{start}|v1: i64 = not v0|jump b2|b2:|exit return"), Ok(&format!("{start}|exit return")));
    check(NOT, &format!("{start}|v1: i64 = not v0|jump b2|b2:|jump b1"), Ok(&format!("{start}|jump b1")));
}

#[test]
fn a_replaced_parameter_takes_its_arguments_along() {
    struct Seven;
    impl Transform for Seven {
        fn parameter(&mut self, builder: &mut Builder, parameter: Value) -> Rewrite {
            Rewrite::Replace(builder.emit(Op::Constant(7), builder.ty(parameter), &[]))
        }
    }
    let after = "b0:|v0: i64 = get rax|jump b1|b1:|v2: i64 = not 7|v3: i1 = eq v0, 0|branch v3, b1, b2|b2:|exit jump 7";
    check(Seven, LOOP, Ok(after));
}

#[test]
fn a_decided_branch_leaves_its_other_side_out() {
    struct Never;
    impl Transform for Never {
        fn branch(&mut self, _: &mut Builder, _: Value) -> Choice {
            Choice::Edge(false)
        }
    }
    check(Never, "b0:|branch 0:i1, b1, b2|b1:|exit trap|b2:|exit return", Ok("b0:|jump b1|b1:|exit return"));
}

#[cfg(debug_assertions)]
#[test]
fn the_checker_runs_after_a_pass() {
    struct Narrow;
    impl Transform for Narrow {
        fn operand(&mut self, builder: &mut Builder, value: Value) -> Value {
            builder.emit(Op::Pure(Opcode::Truncate), stencilopt::ir::Type::I8, &[value])
        }
    }
    check(Narrow, "b0:|exit jump 1", Err(Fault::OperandType));
}

#[test]
fn a_variable_is_carried_to_each_exit() {
    /// Returns the latest `not`.
    struct Latest;
    impl Transform for Latest {
        fn start(&mut self, builder: &mut Builder) -> Vec<Value> {
            vec![builder.emit(Op::Constant(7), Type::I64, &[])]
        }
        fn instruction(&mut self, builder: &mut Builder, old: Instruction) -> Rewrite {
            if *old.op == NOT.0 {
                builder.carried()[0] = old.result.unwrap();
            }
            Rewrite::Keep
        }
        fn exit(&mut self, builder: &mut Builder, _: Exit, _: Option<Value>, places: &mut Vec<(Place, Value)>) {
            places.push((Place::Result(8), builder.carried()[0]));
        }
    }
    check(
        Latest,
        LOOP,
        Ok("b0:|v0: i64 = get rax|jump b1(v0, 7)|b1(v1: i64, v4: i64):|v2: i64 = not v1|v3: i1 = eq v0, 0\
            |branch v3, b1(v2, v2), b2(v2)|b2(v5: i64):|exit jump v1 [result.8 = v5]"),
    );
}
