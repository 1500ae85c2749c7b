//! What the framework does for a pass.

use stencilopt::ir::transform::{Builder, Choice, Instruction, Rewrite, Route, Transform};
use stencilopt::ir::{BlockId, Exit, Fault, Op, Opcode, Place, Type, Value};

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
fn a_removed_value_may_be_used_by_what_goes_too() {
    check(NOT, "b0:|v0: i64 = not 1|v1: i64 = not v0|exit return", Ok("b0:|exit return"));
}

#[test]
fn an_emptied_block_passes_its_parameters_on() {
    check(
        NOT,
        "b0:|v0: i1 = get zf|v1: i1 = get cf|branch v0, b1(v0, v1), b2(v0)|b1(v2: i1, v3: i1):|v4: i1 = not v2|jump b2(v3)\
         |b2(v5: i1):|exit return [cf = v5]",
        Ok("b0:|v0: i1 = get zf|v1: i1 = get cf|branch v0, b1(v1), b1(v0)|b1(v5: i1):|exit return [cf = v5]"),
    );
}

#[test]
fn instructions_go_by_their_ranks() {
    struct Backwards;
    impl Transform for Backwards {
        fn ranks(&mut self, _: &Builder, old: &[Instruction]) -> Vec<usize> {
            (0..old.len()).rev().collect()
        }
    }
    check(Backwards, "b0:|event a|event b|exit return", Ok("b0:|event b|event a|exit return"));
}

#[test]
fn a_block_is_copied_or_absorbed() {
    struct Each(Route);
    impl Transform for Each {
        fn edge(&mut self, _: &mut Builder, _: BlockId, _: &mut Vec<Value>) -> Route {
            self.0
        }
    }
    let fork = "b0:|branch 0:i1, b1(1), b1(2)|b1(v0: i64):|exit jump v0";
    let copied = "b0:|branch 0:i1, b1(1), b2(2)|b1(v0: i64):|exit jump v0|b2(v1: i64):|exit jump v1";
    check(Each(Route::Copy), fork, Ok(copied));
    let chain = "b0:|event a|jump b1|b1:|event b|jump b2|b2:|event c|jump b2";
    check(Each(Route::Absorb), chain, Ok("b0:|event a|event b|jump b1|b1:|event c|jump b1"));
}

#[test]
fn an_added_parameter_needs_its_arguments() {
    /// Adds a parameter to each block that an edge leads to, and this many arguments to the edge.
    struct Add(usize);
    impl Transform for Add {
        fn edge(&mut self, builder: &mut Builder, to: BlockId, arguments: &mut Vec<Value>) -> Route {
            builder.add_parameter(to, Type::I64);
            arguments.extend((0..self.0).map(|_| builder.emit(Op::Constant(7), Type::I64, &[])));
            Route::Keep
        }
    }
    let before = "b0:|jump b1|b1:|exit return";
    check(Add(1), before, Ok("b0:|jump b1(7)|b1(v0: i64):|exit return"));
    check(Add(0), before, Err(Fault::ArgumentCount));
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
