//! Runs functions in the interpreter before and after each pass. They are compiler output with a few random edits, which
//! gives each rule both what it looks for and what nearly is.

use std::hash::{BuildHasher, Hash};

use fastrand::Rng;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{ARM, VERSIONS, X86};
use crate::ir::passes::{Form, normalize};
use crate::ir::{Access, Environment, Function, Op, Opcode, Outcome, Place, Reg, Terminator, Type, Word};

struct World<'w> {
    seed: u64,
    constants: &'w [u64],
    memory: FxHashMap<u64, Option<u8>>,
    deeds: Vec<(String, Option<u64>)>,
}

impl World<'_> {
    fn draw(&self, name: impl Hash) -> u64 {
        let mut rng = Rng::with_seed(FxBuildHasher.hash_one((self.seed, name)));
        let near = match rng.u8(..8) {
            0 | 1 => rng.u64(..6),
            2 | 3 => *rng.choice(self.constants).unwrap(),
            4 => 1 << rng.choice([7, 15, 31, 32, 63]).unwrap(),
            5 => rng.u64(..) >> rng.u32(..64),
            _ => rng.u64(..),
        };
        near.wrapping_add(rng.i64(-1..2) as u64).wrapping_mul(if rng.u8(..4) == 0 { u64::MAX } else { 1 })
    }
}

impl Environment for World<'_> {
    fn get(&mut self, reg: Reg) -> Option<u64> {
        Some(self.draw(reg))
    }

    fn set(&mut self, place: Place, value: Option<u64>) {
        self.deeds.push((format!("{place:?}"), value));
    }

    fn address(&mut self, symbol: &str) -> u64 {
        self.draw(symbol)
    }

    fn slot(&mut self, value: u64) -> u64 {
        self.draw(value)
    }

    fn load(&mut self, address: u64, ty: Type, _: Access) -> Option<u64> {
        self.deeds.push((format!("load {ty}"), Some(address)));
        (0..ty.bytes().into()).rev().map(|index| address.wrapping_add(index)).try_fold(0, |value, at| {
            let initial = self.draw(at / 8).to_le_bytes()[at as usize % 8];
            Some(value << 8 | u64::from(self.memory.get(&at).copied().unwrap_or(Some(initial))?))
        })
    }

    fn store(&mut self, address: u64, ty: Type, value: Option<u64>, _: Access) {
        self.deeds.push((format!("store {ty} {address}"), value));
        for index in 0..ty.bytes().into() {
            self.memory.insert(address.wrapping_add(index), value.map(|value| (value >> (8 * index)) as u8));
        }
    }

    fn apply(&mut self, function: Word, _: Type, operands: &[u64]) -> Option<u64> {
        Some(self.draw((function, operands)))
    }

    fn event(&mut self, name: Word, operands: &[u64]) {
        // These do not trap. A signed dividend of one word has all zeros or all ones above it.
        let is_quiet = match (&*name, operands) {
            (b"div", &[high, _, divisor]) => high < divisor,
            (b"idiv", &[high, low, divisor]) => [Type::I32, Type::I64]
                .into_iter()
                .any(|ty| high == (ty.signed(low) >> 63) as u64 & ty.mask() && !matches!(ty.signed(divisor), -1 | 0)),
            _ => false,
        };
        self.deeds.extend((!is_quiet).then(|| (format!("{name} {operands:?}"), None)));
    }

    fn call(&mut self, callee: u64) {
        self.deeds.push(("call".to_owned(), Some(callee)));
    }

    fn opaque(&mut self, text: &str, _: &[u64]) {
        self.deeds.push((text.to_owned(), None));
    }
}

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
            let alike: Vec<_> = Opcode::ALL.iter().filter(|other| other.signature() == opcode.signature()).collect();
            *opcode = *rng.choice(alike).unwrap();
        }
        _ => {}
    }
}

/// Panics if the two ever differ. Where the first is undefined or does not end, the second may do anything.
fn assert_alike(before: &Function, after: &Function, rng: &mut Rng) {
    let ops = before.blocks.iter().flat_map(|block| &block.insts).map(|inst| &inst.op);
    let constants: Vec<_> = ops.map(|op| if let Op::Constant(number) = op { *number } else { 0 }).chain([0]).collect();
    for seed in std::iter::repeat_with(|| rng.u64(..)).take(24) {
        let [(outcome, deeds), (other_outcome, other_deeds)] = [(before, 20), (after, 200)].map(|(function, fuel)| {
            let mut world = World { seed, constants: &constants, memory: FxHashMap::default(), deeds: Vec::new() };
            (function.interpret(&mut world, fuel), world.deeds)
        });
        let agree = deeds.iter().zip(&other_deeds).all(|(a, b)| a.0 == b.0 && (a.1.is_none() || a.1 == b.1));
        let end_alike =
            !matches!(outcome, Outcome::Exit(..)) || (outcome, deeds.len()) == (other_outcome, other_deeds.len());
        assert!(agree && end_alike, "{before}\n{after}\n{deeds:x?}\n{other_deeds:x?}");
    }
}

#[test]
fn passes_keep_what_a_function_does() {
    let lifted = [X86, ARM, VERSIONS].map(|pair| pair.read().map(|text| crate::lift(&text, &pair.options()).unwrap()));
    let mut rng = Rng::with_seed(0);
    let text = |function: &Function, forms: &[Form]| normalize(function.clone(), forms).unwrap().to_string();
    for form in Form::EXACT {
        let subjects = lifted.iter().flatten().flatten().filter(|it| text(it, &[form]) != text(it, &[]));
        let subjects: Vec<_> = subjects.collect();
        for round in 0..600 {
            let mut function = (*rng.choice(&subjects).expect("each form changes something")).clone();
            (0..round % 4).for_each(|_| edit(&mut function, &mut rng));
            let forms = if round % 3 == 0 { &Form::EXACT[..] } else { &[form] };
            assert_alike(&function, &normalize(function.clone(), forms).unwrap(), &mut rng);
        }
    }
}

/// A factor that is nearly right is wrong for few dividends, so these try every one.
#[test]
fn only_an_exact_reciprocal_is_a_quotient() {
    let forms = [
        "v2: i16 = zext v1|v3: i16 = mul v2, M:i16|v4: i16 = lshr v3, 8:i16|v5: i16 = lshr v4, S:i16|v9: i8 = trunc v5",
        "v2: i8 = umulh v1, M:i8|v3: i8 = sub v1, v2|v4: i8 = lshr v3, 1:i8|v5: i8 = add v4, v2|v9: i8 = lshr v5, S:i8",
        "v2: i8 = smulh v1, M:i8|v3: i8 = ashr v2, S:i8|v4: i8 = lshr v2, 7:i8|v9: i8 = add v3, v4",
        "v2: i8 = smulh v1, M:i8|v3: i8 = add v2, v1|v4: i8 = ashr v3, S:i8|v5: i8 = lshr v1, 7:i8|v9: i8 = add v4, v5",
    ];
    let value = |function: &Function, x: u64| {
        let mut values = crate::arena::Arena::filled(x, function.types.len());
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
    };
    for form in forms {
        let mut quotients = 0;
        for (factor, shift) in (0..256).flat_map(|factor| (0..4).map(move |shift| (factor, shift))) {
            let body = form.replace('M', &factor.to_string()).replace('S', &shift.to_string()).replace('|', "\n");
            let before: Function = format!(
                "function @f x86_64 {{\nb0:\nv0: i64 = get rax\nv1: i8 = trunc v0\n{body}\nv10: i64 = zext v9\nexit jump v10\n}}"
            )
            .parse()
            .unwrap();
            let after = normalize(before.clone(), &[Form::Quotients]).unwrap();
            quotients += usize::from(after.to_string().contains("div"));
            assert!((0..256).all(|x| value(&before, x) == value(&after, x)), "{before}\n{after}");
        }
        assert!(quotients > 3, "{form}");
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
        let [plain, after] = [&[][..], &[Form::MemoryOrder]].map(|forms| normalize(before.clone(), forms).unwrap());
        changed += usize::from(plain.to_string() != after.to_string());
        for seed in 0..16 {
            let [first, second] = [&before, &after].map(|function| {
                let mut world = World { seed, constants: &[0], memory: FxHashMap::default(), deeds: Vec::new() };
                (function.interpret(&mut world, 1), world.memory)
            });
            assert_eq!(first, second, "{before}\n{after}");
        }
    }
    assert!(changed > 250);
}
