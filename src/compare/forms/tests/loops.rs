//! Counted loops on bytes, which run until they wrap around.

use fastrand::Rng;

use super::world::World;
use crate::compare::forms::NormalForm;
use crate::compare::forms::limits::Limits;
use crate::compare::forms::normalize::bring_to;
use crate::proof::ir::Function;

/// A guard, and a loop from `x` or a constant towards `n`, a constant or a value that changes. It gives its last value.
fn counted_loop(rng: &mut Rng) -> Function {
    let mut pick = |choices: &str| rng.choice(choices.split(',').collect::<Vec<_>>()).unwrap().to_owned();
    let constants = "0:i8,1:i8,2:i8,127:i8,128:i8,254:i8,255:i8";
    let (constant, other) = (pick(constants), pick(constants));
    let (start, limit) = (pick(&format!("x,x,0:i8,{constant}")), pick(&format!("n,n,n,most,twice,drift,{other}")));
    let (orders, ways) = ("ult,slt,ule,sle,ne,eq", "0,1");
    let (order, is_mirrored, step) = (pick(orders), pick(ways), pick("1,1,1,255,255,255,2,252,3"));
    let compare = |order: &str, a: &str, b: &str| match &*is_mirrored {
        "0" => format!("{order} {a}, {b}"),
        _ => format!("{order} {b}, {a}"),
    };
    let guarded = pick(&format!("{0},{0},{0},{other}", limit.replace("drift", "n")));
    let guard = compare(&pick(&format!("{order},{order},{order},{orders}")), &start, &guarded);
    let (test, clamp) = (compare(&order, &pick("i,j,j"), &limit), pick("slt n 0:i8,slt n 1:i8,slt n 2:i8,ult n 1:i8"));
    let clamp = clamp.replace("n ", "n, ");
    // Some trips skip the test.
    let skip = pick("jump end,jump end,jump end,branch odd; loop(j; drifted); end").replace(';', ",");
    let entry =
        pick(&format!("loop({start}; x); out({start}),loop({start}; x); out({start}),out(x); loop({start}; x)"));
    let text = format!(
        "function @f x86_64 {{|b0:|a: i64 = get rax|b: i64 = get rcx|x: i8 = trunc a|n: i8 = trunc b|low: i1 = {clamp}\
         |most: i8 = select low, 0:i8, n|twice: i8 = shl n, 2:i8|g: i1 = {guard}|branch g, {}\
         |loop(i: i8, drift: i8):|j: i8 = add i, {step}:i8|drifted: i8 = mul drift, 3:i8|odd: i1 = parity j|{skip}\
         |end:|t: i1 = {test}|branch t, loop(j, drifted), out(j)|out(r: i8):|w: i64 = zext r|exit jump w|}}",
        entry.replace(';', ",")
    );
    text.replace('|', "\n").parse().unwrap()
}

#[test]
fn a_loop_ends_on_the_same_trip() {
    let (mut rng, mut changed) = (Rng::with_seed(0), 0);
    for _ in 0..1200 {
        let before = counted_loop(&mut rng);
        let after = bring_to(before.clone(), &[NormalForm::Strides, NormalForm::Trips], &Limits::PROOF);
        if !after.changed_by.contains(&NormalForm::Trips) {
            continue;
        }
        changed += 1;
        for seed in 0..24 {
            let run = |function: &Function, fuel| function.interpret(&mut World::new(seed, &[127, 128, 254]), fuel);
            // Each trip is at most two blocks, and the values repeat after 256.
            assert_eq!(run(&before, 530), run(&after.function, 530), "{before}\n{}", after.function);
        }
    }
    assert!(changed > 150, "{changed}");
}
