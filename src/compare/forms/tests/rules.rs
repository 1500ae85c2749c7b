//! The rules for single operations, on narrow types, where chance finds the edge cases or all values can be tried.

use fastrand::Rng;

use super::world::assert_alike;
use crate::compare::forms::NormalForm;
use crate::compare::forms::limits::Limits;
use crate::compare::forms::normalize::bring_to;
use crate::proof::ir::{Function, Op};
use crate::support::arena::Arena;
use crate::value::opcode::{Opcode, Type, Typing};

/// A function from the byte `v1` to `v9`. Each `|` starts a line.
fn of_a_byte(body: &str) -> Function {
    let body = body.replace('|', "\n");
    format!("function @f x86_64 {{\nb0:\nv0: i64 = get rax\nv1: i8 = trunc v0\n{body}\nv10: i64 = zext v9\nexit jump v10\n}}")
        .parse()
        .unwrap()
}

fn value(function: &Function, x: u64) -> u64 {
    let mut values = Arena::filled(x, function.types.len());
    for inst in &function.blocks[Function::ENTRY].insts {
        let (result, operands) = (inst.result.unwrap(), &inst.operands);
        values[result] = match inst.op {
            Op::Constant(number) => number,
            Op::Pure(opcode) => {
                let numbers = std::array::from_fn(|index| operands.get(index).map_or(0, |&it| values[it]));
                opcode.evaluate(function.types[operands[operands.len() - 1]], function.types[result], numbers)
            }
            _ => x,
        };
    }
    values[function.blocks[Function::ENTRY].end.operands()[0]]
}

/// Whether the form finds a division in the body. If so, it must have the same value for every byte.
fn divides(form: NormalForm, body: &str) -> bool {
    let before = of_a_byte(body);
    let after = bring_to(before.clone(), &[form], &Limits::PROOF).function;
    let has_changed = after.to_string().contains("div");
    assert!(!has_changed || (0..256).all(|x| value(&before, x) == value(&after, x)), "{before}\n{after}");
    has_changed
}

/// A factor that is nearly right is wrong for few dividends, so these try every one.
#[test]
fn only_an_exact_reciprocal_is_a_quotient() {
    let forms = [
        "v2: i16 = zext v1|v3: i16 = mul v2, M:i16|v4: i16 = lshr v3, 8:i16|v5: i16 = lshr v4, S:i16|v9: i8 = trunc v5",
        "v2: i8 = umulh v1, M:i8|v3: i8 = sub v1, v2|v4: i8 = lshr v3, 1:i8|v5: i8 = add v4, v2|v9: i8 = lshr v5, S:i8",
        "v2: i8 = smulh v1, M:i8|v3: i8 = ashr v2, S:i8|v4: i8 = lshr v2, 7:i8|v9: i8 = add v3, v4",
        "v2: i8 = smulh v1, M:i8|v3: i8 = add v2, v1|v4: i8 = ashr v3, S:i8|v5: i8 = lshr v1, 7:i8|v9: i8 = add v4, v5",
        "v2: i8 = smulh v1, M:i8|v3: i8 = ashr v2, S:i8|v4: i8 = ashr v1, 7:i8|v9: i8 = sub v3, v4",
        "v2: i8 = umulh v1, M:i8|v3: i8 = shl 255:i8, S:i8|v9: i8 = and v2, v3",
    ];
    for form in forms {
        let bodies =
            (0..256).flat_map(|m| (0..4).map(move |s| form.replace('M', &m.to_string()).replace('S', &s.to_string())));
        assert!(bodies.filter(|body| divides(NormalForm::Quotients, body)).count() > 3, "{form}");
    }
}

#[test]
fn a_mask_on_a_dividend_goes_only_if_it_does_not_matter() {
    for (mask, divisor) in (224..256).flat_map(|mask| [0, 3, 6, 12, 24, 192].map(|divisor| (mask, divisor))) {
        divides(NormalForm::Quotients, &format!("v2: i8 = and v1, {mask}:i8|v9: i8 = udiv v2, {divisor}:i8"));
    }
}

#[test]
fn only_the_right_bias_makes_a_remainder() {
    let tries =
        (0..9).flat_map(|count| (0..9).flat_map(move |bits| [6, 7].map(|signs| (signs, count, (1 << bits) - 1))));
    let found = tries.filter(|(signs, count, mask)| {
        let bias = format!("v2: i8 = ashr v1, {signs}:i8|v3: i8 = lshr v2, {count}:i8");
        divides(
            NormalForm::Remainders,
            &format!("{bias}|v4: i8 = add v1, v3|v5: i8 = and v4, {mask}:i8|v9: i8 = sub v5, v3"),
        )
    });
    assert!(found.count() >= 6);
}

#[test]
fn only_an_exact_range_is_a_test_for_a_multiple() {
    let mut found = [0; 2];
    for divisor in 1..256u64 {
        let shift = divisor.trailing_zeros();
        let factor = (0..256).find(|factor| factor * (divisor >> shift) % 256 == 1).unwrap();
        let ranges = [(0, 255 / divisor + 1), ((127 / divisor) << shift, 127 / divisor * 2 + 1)];
        for (kind, (offset, limit)) in ranges.into_iter().enumerate() {
            for (offset, limit) in [(offset, limit), (offset + 1, limit), (offset, limit + 1), (offset, limit - 1)] {
                let (sum, limit) = (format!("v2: i8 = mul v1, {factor}:i8|v3: i8 = add v2, {offset}:i8"), limit % 256);
                let body = format!("{sum}|v4: i8 = rotr v3, {shift}:i8|v9: i1 = ult v4, {limit}:i8");
                found[kind] += usize::from(divides(NormalForm::Remainders, &body));
            }
        }
    }
    assert!(found.iter().all(|&count| count > 100), "{found:?}");
}

#[test]
fn only_low_bits_are_a_remainder() {
    let body = |mask| {
        format!(
            "v2: i8 = sub 0:i8, v1|v3: i1 = slt v2, 0:i8|v4: i8 = and v1, {mask}:i8|v5: i8 = and v2, {mask}:i8\
             |v6: i8 = sub 0:i8, v5|v9: i8 = select v3, v4, v6"
        )
    };
    assert_eq!(
        (1..256).filter(|&mask| divides(NormalForm::Remainders, &body(mask))).collect::<Vec<_>>(),
        [1, 3, 7, 15, 31, 63]
    );
}

/// Shift counts beyond the width, divisors of 0 and -1, and the least signed number all come up often.
#[test]
fn random_expressions_keep_their_values() {
    use Opcode::*;
    let with_rules =
        [Add, Sub, Mul, And, Or, Xor, Shl, LShr, AShr, ZeroExtend, SignExtend, Truncate, Eq, ULt, SLe, Select];
    let mut rng = Rng::with_seed(0);
    for _ in 0..600 {
        let mut values = vec![("v1".to_owned(), Type::I8), ("v2".to_owned(), Type::I16)];
        let mut body = "v2: i16 = trunc v0|".to_owned();
        for number in 11..25 {
            let choices = if rng.u8(..5) == 0 { Opcode::ALL } else { &with_rules };
            let (opcode, any) = (*rng.choice(choices).unwrap(), rng.choice([Type::I8, Type::I16]).unwrap());
            let (operands, result) = match opcode.typing() {
                Typing::Same(count) => (vec![any; count], any),
                Typing::Test(count) => (vec![any; count], Type::I1),
                Typing::Select => (vec![Type::I1, any, any], any),
                Typing::Widen => (vec![rng.choice([Type::I1, Type::I8, Type::I8]).unwrap()], Type::I16),
                Typing::Narrow => (vec![Type::I16], Type::I8),
            };
            let operands = operands.into_iter().enumerate().map(|(index, ty)| {
                let latest: Vec<_> = values.iter().rev().filter(|value| value.1 == ty).take(2).collect();
                let (all, bits) = (ty.mask(), ty.bits().into());
                let constant =
                    rng.choice([0, 1, 2, 3, 8, bits - 1, bits, 255, all / 2, all / 2 + 1, all]).unwrap() & all;
                let value = rng.choice(latest).filter(|_| index == 0 || rng.bool());
                value.map_or(format!("{constant}:{ty}"), |value| value.0.clone())
            });
            body += &format!("v{number}: {result} = {} {}|", opcode.name(), operands.collect::<Vec<_>>().join(", "));
            values.push((format!("v{number}"), result));
        }
        let all: Vec<_> = values.iter().map(|value| value.0.as_str()).collect();
        let before = of_a_byte(&format!("{body}event show {}|v9: i8 = not v1", all.join(", ")));
        assert_alike(&before, &before.clone().simplified(), &mut rng);
        assert_alike(&before, &bring_to(before.clone(), &NormalForm::exact(), &Limits::PROOF).function, &mut rng);
    }
}
