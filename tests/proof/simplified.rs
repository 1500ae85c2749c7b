//! What a reader gets of `lift`.

use crate::function;

#[track_caller]
fn check(before: &str, after: &str) {
    assert_eq!(function(before).simplified().to_string(), function(after).to_string());
}

const START: &str = "b0:|x: i64 = get rax|y: i64 = get rcx|p: i1 = eq x, y";

#[test]
fn what_each_arm_computes_is_computed_once() {
    let arms = |first: &str, second: &str| {
        format!(
            "{START}|branch p, b2, b1|b1:|event one|a: i64 = {first}|jump b3(a)|b2:|event two|b: i64 = {second}|jump b3(b)\
             |b3(c: i64):|exit jump c"
        )
    };
    let once = format!(
        "{START}|branch p, b2, b1|b1:|event one|jump b3|b2:|event two|jump b3|b3:|c: i64 = mul x, y|exit jump c"
    );
    check(&arms("mul x, y", "mul y, x"), &once);
    for (first, second) in [("mul x, y", "mul x, x"), ("load x", "load x")] {
        check(&arms(first, second), &arms(first, second));
    }
}

#[test]
fn a_function_of_a_sibling_is_computed_from_it() {
    let before = |start: u64| {
        format!(
            "b0:|jump b1(2, {start})|b1(i: i64, j: i64):|event use i|k: i64 = load j|l: i64 = shl k, 3|jump b1(k, l)"
        )
    };
    check(&before(16), "b0:|jump b1(2)|b1(i: i64):|j: i64 = shl i, 3|event use i|k: i64 = load j|jump b1(k)");
    check(&before(17), &before(17));
}

#[test]
fn a_pointer_beside_a_count_becomes_an_index() {
    check(
        "b0:|x: i64 = get rax|n: i64 = get rcx|jump b1(x, n)|b1(p: i64, c: i64):|store p, 0|q: i64 = add p, 8\
         |d: i64 = sub c, 1|z: i1 = ne c, 1|branch z, b1(q, d), b2|b2:|exit return",
        "b0:|x: i64 = get rax|n: i64 = get rcx|jump b1(0)|b1(i: i64):|o: i64 = mul i, 8|p: i64 = add o, x|store p, 0\
         |j: i64 = add i, 1|z: i1 = ne j, n|branch z, b1(j), b2|b2:|exit return",
    );
}

#[test]
fn a_loop_stands_together_and_a_branch_falls_into_the_next_block() {
    check(
        "b0:|jump head|done:|exit return|body:|event work|jump head|head:|v: i64 = load 8|p: i1 = ult v, 5|branch p, body, done",
        "b0:|jump b1|b1:|v: i64 = load 8|p: i1 = ule 5, v|branch p, b3, b2|b2:|event work|jump b1|b3:|exit return",
    );
}

#[test]
fn a_rounded_shift_is_a_division() {
    let before = |bias: u64| {
        format!(
            "b0:|x: i64 = get rax|b: i64 = add x, {bias}|p: i1 = slt x, 0|s: i64 = select p, b, x|q: i64 = ashr s, 3|exit jump q"
        )
    };
    check(&before(7), "b0:|x: i64 = get rax|q: i64 = sdiv x, 8|exit jump q");
    check(&before(8), &before(8));
}
