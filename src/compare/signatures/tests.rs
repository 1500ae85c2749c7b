//! Runs random functions in the interpreter before and after the passes, and compares what a caller sees.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::hash::BuildHasher;

use fastrand::Rng;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::apply::return_by_value;
use super::copies::fold_copies;
use super::exits::trim_tail_calls;
use crate::abi::call::{Abi, Home, Returned};
use crate::compare::ir::{Environment, Outcome};
use crate::isa::{Access, Reg};
use crate::proof::ir::{COPY, Exit, Function, Place, UNINITIALIZED};
use crate::support::word::Word;
use crate::value::opcode::Type;
use crate::{Arch, Signature};

const STACK: u64 = 0x7000_0000;
pub const RESULT: u64 = 0x6000_0000;

/// A caller, with its memory. The frame and the result hold nothing at first.
#[derive(Default)]
pub struct World {
    seed: u64,
    places: BTreeMap<Place, Option<u64>>,
    memory: FxHashMap<u64, Option<u8>>,
    /// Where the memory that is the function's own ends.
    arguments_end: u64,
    /// The accesses to any other.
    pub accesses: Vec<(u64, Type, Option<u64>)>,
    /// Where the first argument on the stack is.
    arguments: u64,
}

impl World {
    pub fn calling(abi: &Abi, seed: u64) -> World {
        let arch = abi.target.arch;
        let arguments = STACK + if arch == Arch::AArch64 { 0 } else { arch.pointer_size().into() };
        let mut world = World { seed, arguments, arguments_end: arguments + u64::from(abi.stack), ..World::default() };
        world.set(Place::Reg(Reg::stack_pointer(arch)), Some(STACK));
        // Windows leaves room there for the arguments that are in registers.
        let room = abi.stack_arguments().next().map_or(abi.stack, |first| first.0);
        (0..room.into()).for_each(|offset: u64| world.write(arguments + offset, Type::I8, None));
        abi.hidden().into_iter().for_each(|it| world.give(it.pointer, Reg::general(0).ty(arch), RESULT));
        world
    }

    fn arbitrary(&self, name: impl std::hash::Hash) -> u64 {
        Rng::with_seed(FxBuildHasher.hash_one((self.seed, name))).u64(..)
    }

    pub fn give(&mut self, home: Home, ty: Type, value: u64) {
        match home {
            Home::Reg(reg, position) => {
                let rest = self.get(reg).map(|old| old & !(ty.mask() << position));
                self.set(Place::Reg(reg), rest.map(|rest| rest | (value & ty.mask()) << position));
            }
            Home::Stack(offset) => self.write(self.arguments + u64::from(offset), ty, Some(value)),
        }
    }

    pub fn read(&self, address: u64, ty: Type) -> Option<u64> {
        (0..ty.bytes().into()).rev().map(|index| address.wrapping_add(index)).try_fold(0, |value, at| {
            let initial = (!(RESULT..STACK).contains(&at)).then(|| self.arbitrary(at) as u8);
            Some(value << 8 | u64::from(self.memory.get(&at).copied().unwrap_or(initial)?))
        })
    }

    pub fn write(&mut self, address: u64, ty: Type, value: Option<u64>) {
        for index in 0..ty.bytes().into() {
            self.memory.insert(address.wrapping_add(index), value.map(|value| (value >> (8 * index)) as u8));
        }
    }

    /// The result's scalars, from where the convention has them.
    pub fn result(&mut self, abi: &Abi) -> Vec<(u32, Option<u64>)> {
        match &abi.result {
            Returned::InMemory(hidden) => {
                hidden.fields.iter().map(|&(offset, ty)| (offset, self.read(RESULT + u64::from(offset), ty))).collect()
            }
            Returned::InRegisters(pieces) => Vec::from_iter(pieces.iter().map(|piece| {
                let Home::Reg(reg, position) = piece.home else { panic!("no result is on the stack") };
                (piece.offset, self.get(reg).map(|whole| whole >> position & piece.ty.mask()))
            })),
        }
    }
}

impl Environment for World {
    fn get(&mut self, reg: Reg) -> Option<u64> {
        self.places.get(&Place::Reg(reg)).copied().unwrap_or(Some(self.arbitrary(reg)))
    }

    fn set(&mut self, place: Place, value: Option<u64>) {
        self.places.insert(place, value);
    }

    fn address(&mut self, symbol: &str) -> u64 {
        self.arbitrary(symbol) >> 36 << 8
    }

    fn slot(&mut self, _: u64) -> u64 {
        unreachable!("these functions have no GOT")
    }

    fn load(&mut self, address: u64, ty: Type, _: Access) -> Option<u64> {
        self.accesses.extend((!(RESULT..self.arguments_end).contains(&address)).then_some((address, ty, None)));
        self.read(address, ty)
    }

    fn store(&mut self, address: u64, ty: Type, value: Option<u64>, _: Access) {
        self.accesses.extend((!(RESULT..self.arguments_end).contains(&address)).then_some((address, ty, value)));
        self.write(address, ty, value);
    }

    fn apply(&mut self, function: Word, _: Type, operands: &[u64]) -> Option<u64> {
        (&*function == UNINITIALIZED).then(|| self.arbitrary(operands))
    }

    fn event(&mut self, name: Word, operands: &[u64]) {
        let (COPY, &[to, from, size]) = (&*name, operands) else { panic!("{name}") };
        (0..size).for_each(|index| self.write(to + index, Type::I8, self.read(from + index, Type::I8)));
    }

    fn call(&mut self, _: u64) {
        unreachable!("these functions make no call")
    }

    fn opaque(&mut self, text: &str, _: &[u64]) {
        // The return of a function that pops its hidden pointer.
        assert_eq!(text.split_whitespace().collect::<Vec<_>>(), ["retl", "$4"]);
    }
}

/// Writes a function that mostly keeps to its signature.
struct Writer<'w> {
    rng: &'w mut Rng,
    abi: &'w Abi,
    word: Type,
    text: String,
    /// The values that the block may use. The first two are the stack pointer and the result's address.
    values: Vec<(String, Type)>,
    has_frame: bool,
}

impl Writer<'_> {
    fn define(&mut self, ty: Type, operation: String) -> String {
        let name = format!("v{}", self.text.len());
        _ = writeln!(self.text, "{name}: {ty} = {operation}");
        name
    }

    fn rarely(&mut self) -> bool {
        self.rng.u8(..) < 2
    }

    fn value(&mut self, ty: Type) -> String {
        let skipped = if self.rarely() { usize::from(!self.has_frame) } else { 2 };
        let (name, own) = self.rng.choice(&self.values[skipped..]).unwrap().clone();
        if own == ty { name } else { self.define(ty, format!("{} {name}", if own < ty { "zext" } else { "trunc" })) }
    }

    fn near(&mut self, base: usize, offset: i64) -> String {
        self.define(self.word, format!("add {}, {offset}:{}", self.values[base].0, self.word))
    }

    /// An address at which `ty` lies within a range of offsets from a value, or rarely just outside.
    fn within(&mut self, base: usize, range: std::ops::Range<i64>, ty: Type) -> String {
        let slack = i64::from(self.rarely());
        let offset = self.rng.i64(range.start - slack..=(range.end - i64::from(ty.bytes()) + slack).max(range.start));
        self.near(base, offset)
    }

    fn statement(&mut self) {
        let (ty, size) = (*self.rng.choice(&Type::ALL[1..]).unwrap(), self.abi.hidden().map(|it| i64::from(it.size)));
        let start = if self.abi.target.arch == Arch::AArch64 { 0 } else { self.word.bytes().into() };
        let (address, may_load) = match (self.rng.u8(..12), size) {
            (0..3, Some(size)) => (self.within(1, 0..size, ty), self.rarely()),
            (3 | 4, _) if self.abi.stack > 8 => {
                (self.within(0, start + 4..start + i64::from(self.abi.stack), ty), true)
            }
            (5 | 6, Some(size)) if self.has_frame => (self.within(0, -size - 8..0, ty), true),
            (7, Some(size)) if self.has_frame => {
                let (from, size) = (self.near(0, -size - 4), size - i64::from(self.rarely()));
                return writeln!(self.text, "event copy {}, {from}, {size}:{}", self.values[1].0, self.word).unwrap();
            }
            (8, _) => (self.define(self.word, format!("add @data, {}:{}", self.text.len() % 8, self.word)), true),
            _ => return self.arithmetic(ty),
        };
        if may_load && self.rng.bool() {
            let loaded = self.define(ty, format!("load {address}"));
            return self.values.push((loaded, ty));
        }
        let value = self.value(ty);
        _ = writeln!(self.text, "store {address}, {value}");
    }

    /// Puts two fields together, or nearly so, and may take one out again.
    fn arithmetic(&mut self, ty: Type) {
        let count = |rng: &mut Rng| 8 * rng.u32(..ty.bits() / 8) + u32::from(rng.u8(..8) == 0);
        let (up, kept, down) = (count(self.rng), count(self.rng), count(self.rng));
        let (high, low) = (self.value(ty), self.value(ty));
        let high = self.define(ty, format!("shl {high}, {up}:{ty}"));
        let low = self.define(ty, format!("and {low}, {}:{ty}", (1u64 << kept) - 1));
        let opcode = self.rng.choice(["add", "or"]).unwrap();
        let whole = self.define(ty, format!("{opcode} {high}, {low}"));
        self.values.push((whole, ty));
        let whole = self.value(ty);
        let part = self.define(ty, format!("lshr {whole}, {down}:{ty}"));
        self.values.push((part, ty));
    }

    fn end(&mut self, block: usize, count: usize) {
        if block + 1 < count && self.rng.u8(..4) > 0 {
            let (bit, other) = (self.value(Type::I1), self.rng.usize(1..count));
            return writeln!(self.text, "branch {bit}, b{}, b{other}", block + 1).unwrap();
        }
        let (arch, mut places) = (self.abi.target.arch, Vec::new());
        let handed_back = self.abi.hidden().and_then(|hidden| hidden.handed_back).filter(|_| !self.rarely());
        for reg in [0, 1, 2, 3, 7].map(Reg::general).into_iter().chain([Reg::vector(0, 0), Reg::vector(1, 0)]) {
            let value = if Some(reg) == handed_back { self.values[1].0.clone() } else { self.value(reg.ty(arch)) };
            places
                .extend((Some(reg) == handed_back || self.rng.bool()).then(|| format!("{} = {value}", reg.name(arch))));
        }
        places.push(format!("{} = {}", Reg::stack_pointer(arch).name(arch), self.values[0].0));
        let exit = if self.rng.u8(..6) == 0 { "jump @next" } else { "return" };
        _ = writeln!(self.text, "exit {exit} [{}]", places.join(", "));
    }

    fn function(mut self) -> Function {
        let (arch, count) = (self.abi.target.arch, self.rng.usize(1..5));
        let hidden = self.abi.hidden().map(|hidden| hidden.pointer);
        let pointer = if let Some(Home::Reg(reg, _)) = hidden { reg } else { Reg::general(3) };
        for reg in [Reg::stack_pointer(arch), pointer, Reg::general(2), Reg::general(6)] {
            let value = self.define(self.word, format!("get {}", reg.name(arch)));
            self.values.push((value, self.word));
        }
        if let Some(Home::Stack(_)) = hidden {
            let address = self.near(0, 4);
            self.values[1].0 = self.define(self.word, format!("load {address}"));
        }
        let mut shared = 0;
        for block in 0..count {
            (0..self.rng.u8(2..8)).for_each(|_| self.statement());
            shared = if block == 0 { self.values.len() } else { shared };
            self.end(block, count);
            self.values.truncate(shared);
            self.text += &if block + 1 < count { format!("b{}:\n", block + 1) } else { "}".to_owned() };
        }
        let mut function: Function = format!("function @f {arch} {{\nb0:\n{}", self.text).parse().unwrap();
        function.drop_empty_blocks();
        function
    }
}

/// What a caller or the next function sees, by name. A function that was changed lists it all.
fn seen(function: &Function, abi: &Abi, seed: u64, is_changed: bool) -> Option<Vec<(String, Option<u64>)>> {
    let (mut world, word) = (World::calling(abi, seed), function.pointer());
    let Outcome::Exit(exit, _) = function.interpret(&mut world, if is_changed { 99 } else { 12 }) else { return None };
    let mut seen = Vec::from_iter(world.accesses.iter().map(|it| (format!("{} {}", it.0, it.1), it.2)));
    let arguments = abi.argument_registers().unwrap().filter(|_| exit == Exit::Jump);
    for (reg, bits) in abi.kept().into_iter().map(|reg| (reg, u64::MAX)).chain(arguments) {
        seen.push((format!("{reg:?}"), world.get(reg).map(|whole| whole & bits & reg.ty(function.arch).mask())));
    }
    if exit == Exit::Return {
        for (offset, value) in world.result(abi) {
            seen.push((offset.to_string(), if is_changed { world.places[&Place::Result(offset)] } else { value }));
        }
        let handed_back = abi.hidden().and_then(|hidden| hidden.handed_back).filter(|_| !is_changed);
        assert!(handed_back.is_none_or(|reg| world.get(reg) == Some(RESULT)), "{function}");
    }
    for (offset, _) in abi.stack_arguments().filter(|_| exit == Exit::Jump) {
        let start = offset - offset % u32::from(word.bytes());
        let stored = world.read(world.arguments + u64::from(start), word);
        seen.push((start.to_string(), if is_changed { world.places[&Place::Argument(start)] } else { stored }));
    }
    Some(seen)
}

#[test]
fn a_caller_sees_the_same() {
    let targets = ["x86_64-linux", "x86_64-windows", "aarch64-linux", "aarch64-apple", "i686-windows"];
    let results = ["{i64, i64, i64}", "{i8, i32, i16, i64, i8[3]}", "{i8, i16, i32}", "{f32, f32, i32}", "i16", "void"];
    let parameters = ["ptr, i32", "{i8, i16}, f32, i64, i64, i64, i64, i64, i64, i64, i64, i8, i32"];
    let (mut rng, mut compared) = (Rng::with_seed(0), [0; 2]);
    for round in 0..1500 {
        let signature = format!("f: {}({})", rng.choice(results).unwrap(), rng.choice(parameters).unwrap());
        let abi = signature.parse::<Signature>().unwrap().abi(targets[round % 5].parse().unwrap());
        let (word, has_frame) = (Reg::general(0).ty(abi.target.arch), abi.hidden().is_some() && rng.bool());
        let before =
            Writer { rng: &mut rng, abi: &abi, word, text: String::new(), values: Vec::new(), has_frame }.function();
        let after = trim_tail_calls(before.clone(), &before.names.iter().map(|_| Some(&abi)).collect());
        let after = if has_frame { fold_copies(after, &abi) } else { Ok(after) };
        let Ok(after) = after.and_then(|after| return_by_value(after, &abi, true)) else { continue };
        for seed in 0..6 {
            let Some(expected) = seen(&before, &abi, seed, false) else { continue };
            let got = seen(&after, &abi, seed, true).unwrap_or_default();
            let agree = expected.iter().zip(&got).all(|(a, b)| a.0 == b.0 && (a.1.is_none() || a.1 == b.1));
            assert!(agree && expected.len() == got.len(), "{signature}\n{before}\n{after}\n{expected:x?}\n{got:x?}");
            compared[usize::from(has_frame)] += 1;
        }
    }
    assert!(compared.iter().all(|&count| count > 1000), "{compared:?}");
}
