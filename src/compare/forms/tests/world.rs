//! Runs two functions in the interpreter, on made-up registers and memory, and compares what they do.

use std::hash::{BuildHasher, Hash};

use fastrand::Rng;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::compare::ir::{Environment, Outcome};
use crate::isa::{Access, Reg};
use crate::proof::ir::{Function, Op, Place};
use crate::support::word::Word;
use crate::value::opcode::Type;

#[derive(Default)]
pub struct World<'w> {
    seed: u64,
    constants: &'w [u64],
    calls: u32,
    pub memory: FxHashMap<u64, Option<u8>>,
    deeds: Vec<(String, Option<u64>)>,
}

impl<'w> World<'w> {
    pub fn new(seed: u64, constants: &'w [u64]) -> Self {
        World { seed, constants, ..World::default() }
    }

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
        Some(self.draw((reg, self.calls)))
    }

    fn set(&mut self, place: Place, value: Option<u64>) {
        // Some passes drop a place that keeps its value.
        let is_unchanged = matches!(place, Place::Reg(reg) if self.get(reg) == value);
        self.deeds.extend((!is_unchanged).then(|| (format!("{place:?}"), value)));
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
        self.calls += 1;
        self.deeds.push(("call".to_owned(), Some(callee)));
    }

    fn opaque(&mut self, text: &str, _: &[u64]) {
        self.deeds.push((text.to_owned(), None));
    }
}

/// Panics if the two ever differ. From where the first is undefined, the second may do anything.
pub fn assert_alike(before: &Function, after: &Function, rng: &mut Rng) {
    let ops = before.blocks.iter().flat_map(|block| &block.insts).map(|inst| &inst.op);
    let constants: Vec<_> = ops.map(|op| if let Op::Constant(number) = op { *number } else { 0 }).chain([0]).collect();
    for seed in std::iter::repeat_with(|| rng.u64(..)).take(16) {
        let run = |function: &Function, fuel| {
            let mut world = World::new(seed, &constants);
            (function.interpret(&mut world, fuel), world.deeds)
        };
        let has_ended = |function, fuel| run(function, fuel).0 != Outcome::OutOfFuel;
        assert!(!has_ended(after, 10) || has_ended(before, 200), "{before}\n{after}");
        let [(outcome, deeds), (other_outcome, other_deeds)] = [run(before, 16), run(after, 100)];
        let agree = deeds.iter().zip(&other_deeds).all(|(a, b)| a.0 == b.0 && (a.1.is_none() || a.1 == b.1));
        let end_alike =
            !matches!(outcome, Outcome::Exit(..)) || (outcome, deeds.len()) == (other_outcome, other_deeds.len());
        assert!(agree && end_alike, "{before}\n{after}\n{deeds:x?}\n{other_deeds:x?}");
    }
}
