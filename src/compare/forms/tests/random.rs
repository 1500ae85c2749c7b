//! Runs functions in the interpreter before and after each pass. They are compiler output with a few random edits, which
//! gives each rule both what it looks for and what nearly is.

use fastrand::Rng;

use super::PAIRS;
use super::world::{World, assert_alike};
use crate::compare::forms::NormalForm;
use crate::compare::forms::limits::Limits;
use crate::compare::forms::normalize::bring_to;
use crate::proof::ir::{Function, Inst, Op, Terminator};
use crate::value::opcode::Opcode;

/// Far beyond what the subjects need, since no limit may be what keeps a pass sound.
const UNLIMITED: Limits = Limits {
    condition_layers: 8,
    recomputed_operations: 100,
    searched_edges: usize::MAX,
    fewest_strides: 1,
    copied_instructions: usize::MAX,
    rotated_tests: 8,
    tests_of_a_value: usize::MAX,
    guards: usize::MAX,
};

fn edit(function: &mut Function, rng: &mut Rng) {
    let Function { blocks, types, .. } = function;
    let block = rng.choice(blocks.iter_mut()).unwrap();
    let Some(inst) = rng.choice(&mut block.insts) else {
        return if let Terminator::Branch(_, edges) = &mut block.end {
            edges.reverse()
        };
    };
    match &mut inst.op {
        Op::Constant(number) => {
            let others = [number.wrapping_add(1), number.wrapping_sub(1), !*number, *number << 1, *number >> 1];
            let edge = types[inst.result.unwrap()].mask();
            *number = rng.choice([&others[..], &[0, 1, edge, edge / 2, edge / 2 + 1]].concat()).unwrap() & edge;
        }
        Op::Pure(_) if inst.operands.len() == 2 && rng.bool() => inst.operands.reverse(),
        Op::Pure(opcode) => {
            let alike: Vec<_> = Opcode::ALL.iter().filter(|other| other.typing() == opcode.typing()).collect();
            *opcode = *rng.choice(alike).unwrap();
        }
        _ => {}
    }
}

/// Changes where a value comes from or an edge leads, or adds a call. The result may be ill formed.
fn rewire(function: &mut Function, rng: &mut Rng) {
    let (value, other) =
        (rng.choice(function.types.ids().collect::<Vec<_>>()), function.blocks.ids().collect::<Vec<_>>());
    let (Some(value), block) = (value, rng.choice(function.blocks.iter_mut()).unwrap()) else { return };
    match (rng.u8(..6), rng.choice(block.end.parts_mut().1), rng.choice(&mut block.insts)) {
        (0, Some(edge), _) => edge.block = rng.choice(other).unwrap(),
        (1..4, Some(edge), _) => rng.choice(edge.arguments.iter_mut()).into_iter().for_each(|it| *it = value),
        (4, _, Some(inst)) => rng.choice(inst.operands.iter_mut()).into_iter().for_each(|it| *it = value),
        (5, ..) => {
            let call =
                Inst { op: Op::Call(Vec::new()), result: None, operands: [value].into_iter().collect(), origin: 0 };
            block.insts.insert(rng.usize(..=block.insts.len()), call);
        }
        _ => {}
    }
}

fn mutant(function: &Function, edits: usize, rng: &mut Rng) -> Function {
    (0..edits).fold(function.clone(), |function, _| {
        let change = if rng.bool() { edit } else { rewire };
        let tries = std::iter::repeat_with(|| {
            let mut changed = function.clone();
            change(&mut changed, rng);
            changed
        });
        let is_whole = |it: &Function| it.check().is_ok() && it.reverse_postorder().len() == it.blocks.len();
        tries.take(20).find(|it| it.blocks != function.blocks && is_whole(it)).unwrap_or(function)
    })
}

#[test]
fn passes_keep_what_a_function_does() {
    let lifted = PAIRS.map(|pair| pair.read().map(|text| crate::lift(&text, &pair.options()).unwrap()));
    let changes = |function: &Function| bring_to(function.clone(), &NormalForm::exact(), &Limits::PROOF).changed_by;
    let functions: Vec<_> = lifted.iter().flatten().flatten().map(|it| (it, changes(it))).collect();
    let mut rng = Rng::with_seed(0);
    for form in NormalForm::exact() {
        let subjects: Vec<_> = functions.iter().filter(|it| it.1.contains(&form)).collect();
        for round in 0..420 {
            let before = mutant(rng.choice(&subjects).expect("each form changes something").0, round % 4, &mut rng);
            let forms = if round % 3 == 0 { &NormalForm::exact()[..] } else { &[form] };
            let limits = if round % 5 == 0 { &UNLIMITED } else { &Limits::PROOF };
            let after = match round % 7 {
                0 => before.clone().simplified(),
                _ => crate::compare::forms::close::close(&bring_to(before.clone(), forms, limits).function).unwrap(),
            };
            assert_alike(&before, &after, &mut rng);
        }
    }
}

#[test]
fn sorted_accesses_leave_the_same_memory_and_results() {
    let (mut rng, mut changed) = (Rng::with_seed(0), 0);
    for _ in 0..500 {
        let mut text = "function @f x86_64 {\nb0:\nv0: i64 = get rax\nv1: i64 = get rcx\n".to_owned();
        let mut values = vec![0, 1];
        let length = if rng.u8(..20) == 0 { 80 } else { 6 };
        for id in (2..).step_by(3).take(length) {
            let (base, ty) = (values[rng.usize(..values.len().min(3))], rng.choice(["i8", "i16", "i32"]).unwrap());
            let (access, narrow, wide) = (if rng.u8(..12) == 0 { ".atomic" } else { "" }, id + 1, id + 2);
            text += &format!("v{id}: i64 = add v{base}, {}\n", rng.i8(-4..5));
            if rng.bool() {
                text += &format!("v{narrow}: {ty} = load{access} v{id}\nv{wide}: i64 = zext v{narrow}\n");
                values.push(wide);
            } else {
                let stored = rng.choice(&values).unwrap();
                text += &format!("v{narrow}: {ty} = trunc v{stored}\nstore{access} v{id}, v{narrow}\n");
            }
        }
        let before: Function = format!("{text}exit jump v{}\n}}", rng.choice(&values).unwrap()).parse().unwrap();
        let [plain, after] = [&[][..], &[NormalForm::MemoryOrder]]
            .map(|forms| crate::compare::forms::normalize(before.clone(), forms).unwrap().function);
        changed += usize::from(plain.to_string() != after.to_string());
        for seed in 0..16 {
            let [first, second] = [&before, &after].map(|function| {
                let mut world = World::new(seed, &[0]);
                (function.interpret(&mut world, 1), world.memory)
            });
            assert_eq!(first, second, "{before}\n{after}");
        }
    }
    assert!(changed > 250);
}
