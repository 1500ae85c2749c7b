//! Runs each form on a processor, and compares that with the interpreter and with what the form is said to read and write.
//!
//! Each form becomes a stencil that stores the flags after it, since neither the harness nor the IR shows them at an exit.

use std::collections::BTreeMap;

use fastrand::Rng;
use rustc_hash::FxHashMap;
use testkit::machine::world::{self, MEMORY, MEMORY_SIZE};
use testkit::machine::{self, Machine, Object, Observation, Registers, State};
use testkit::target::Arch;

use super::{assert_none, decode, forms, target};
use crate::Options;
use crate::compare::ir::{Environment, Outcome};
use crate::isa::{Access, Effects, Reg, RegSet, float};
use crate::proof::ir::{Function, Op, Place};
use crate::support::word::Word;
use crate::value::opcode::Type;

const STATES: usize = 48;
const FORMS_PER_OBJECT: usize = 48;
/// The harness does not set this AArch64 register, so the stencils take it for their own use.
const SCRATCH: Reg = Reg::general(17);
const SAVED_STACK_POINTER: u64 = MEMORY + 48;
/// The harness's exits use the stack, so each stencil moves it out of the way.
const EXIT_STACK: std::ops::Range<u64> = MEMORY + 64..MEMORY + 128;
const SIGFPE: u8 = 8;
const GOT_SLOT: u64 = 0x1000_0ff8;

fn flag_address(flag: Reg) -> u64 {
    MEMORY + 8 * (flag.index() - Reg::CARRY.index()) as u64
}

fn stencil(arch: Arch, name: &str, form: &str) -> String {
    let record = |(index, condition): (u64, &str)| match arch {
        Arch::AArch64 => format!("cset w17, {condition}; strb w17, [x28, #{}]\n", 8 * index),
        _ => format!("set{condition} {}\n", MEMORY + 8 * index),
    };
    let (conditions, jump) = if arch == Arch::AArch64 { ("cs eq mi vs", "b") } else { ("c z s o p", "jmp") };
    let (saved, top) = (SAVED_STACK_POINTER, EXIT_STACK.end);
    let stack = match arch {
        Arch::AArch64 => format!("mov x17, sp; str x17, [x28, #{}]; add sp, x28, #{}\n", saved - MEMORY, top - MEMORY),
        _ => format!("mov %{0}, {saved}; mov ${top}, %{0}\n", arch.stack_pointer()),
    };
    let flags: String = (0..).zip(conditions.split(' ')).map(record).chain([stack]).collect();
    let taken = if form.ends_with("1f") { format!("1: {flags}{jump} _JIT_JUMP_TARGET\n") } else { String::new() };
    format!(".type {name}, @function\n{name}: {form}\n{flags}{jump} _JIT_CONTINUE\n{taken}")
}

/// States in which operands are often equal, and the registers that the forms address memory with are fit for that.
fn states(arch: Arch) -> Vec<State> {
    let (pointers, indices): (&[usize], &[usize]) =
        if arch == Arch::AArch64 { (&[4, 31], &[5]) } else { (&[3, 4, 5, 12, 13], &[6, 14]) };
    let rng = &mut Rng::with_seed(1);
    let mut states = State::samples(arch, 1, STATES);
    let holes = states[0].holes;
    for state in &mut states {
        state.holes = holes;
        let general = &mut state.registers.general;
        for number in 0..3 {
            let small = rng.u64(..66);
            let choices = [general[number], general[number], general[rng.usize(..3)], small, 0];
            general[number] = rng.choice(choices).unwrap();
        }
        let middle = MEMORY + MEMORY_SIZE as u64 / 2;
        pointers.iter().for_each(|&number| general[number] = middle + 16 * rng.u64(..16));
        indices.iter().for_each(|&number| general[number] = rng.u64(..16));
        general[28] = MEMORY;
        let (pointer, value) = (general[pointers[0]], general[0]);
        if rng.u8(..4) == 0 {
            state.store(pointer, &[value]);
        }
        for vector in &mut state.registers.vector[..4] {
            if rng.u8(..3) == 0 {
                *vector = *vector >> 32 << 32 | u128::from((rng.i8(-9..9) as f32 / 3.0).to_bits());
            }
        }
    }
    states
}

fn value(registers: &Registers, reg: Reg) -> u64 {
    match reg.index().checked_sub(Reg::vector(0, 0).index()) {
        None => registers.general[reg.index()],
        Some(half) => (registers.vector[half / 2] >> (half % 2 * 64)) as u64,
    }
}

fn flag_bit(arch: Arch, flag: Reg) -> u32 {
    1 << arch.flags()[flag.index() - Reg::CARRY.index()].1
}

fn initial(arch: Arch, state: &State, reg: Reg) -> u64 {
    if RegSet::FLAGS.contains(reg) {
        (state.flags & flag_bit(arch, reg) != 0).into()
    } else {
        value(&state.registers, reg)
    }
}

fn byte_after(arch: Arch, state: &State, run: &Observation, address: u64) -> u8 {
    let changed = run.changes.iter().find(|change| (change.0..change.0 + arch.word_size() as u64).contains(&address));
    changed.map_or(state.memory[(address - MEMORY) as usize], |(start, word)| (word >> (8 * (address - start))) as u8)
}

fn result(arch: Arch, state: &State, run: &Observation, reg: Reg) -> u64 {
    match RegSet::FLAGS.contains(reg) {
        true => byte_after(arch, state, run, flag_address(reg)).into(),
        false if reg.index() == arch.register_number(arch.stack_pointer()) => {
            u32::from_le_bytes([0, 1, 2, 3].map(|at| byte_after(arch, state, run, SAVED_STACK_POINTER + at))).into()
        }
        false => value(run.registers.as_ref().unwrap(), reg),
    }
}

/// The stores of a run, without the stencil's own.
fn stores(run: &Observation) -> Vec<(u64, u64)> {
    run.changes.iter().copied().filter(|change| change.0 >= EXIT_STACK.end).collect()
}

/// The state with another value in each of `regs`.
fn disturbed(arch: Arch, state: &State, regs: RegSet, rng: &mut Rng) -> State {
    let mut state = state.clone();
    for reg in regs {
        match reg.index().checked_sub(Reg::vector(0, 0).index()) {
            _ if RegSet::FLAGS.contains(reg) => state.flags ^= flag_bit(arch, reg),
            None => state.registers.general[reg.index()] = rng.u64(..) & arch.word_mask(),
            Some(half) => state.registers.vector[half / 2] ^= u128::from(rng.u64(..)) << (half % 2 * 64),
        }
    }
    state
}

struct World<'s> {
    arch: Arch,
    state: &'s State,
    regs: BTreeMap<Reg, Option<u64>>,
    bytes: BTreeMap<u64, Option<u8>>,
    in_slot: u64,
}

impl Environment for World<'_> {
    fn get(&mut self, reg: Reg) -> Option<u64> {
        Some(initial(self.arch, self.state, reg))
    }

    fn set(&mut self, place: Place, value: Option<u64>) {
        let Place::Reg(reg) = place else { panic!("no form has a frame") };
        self.regs.insert(reg, value);
    }

    fn address(&mut self, symbol: &str) -> u64 {
        match symbol {
            "_JIT_OPARG" => self.state.holes.oparg.into(),
            "_JIT_OPERAND1" => self.state.holes.operand1,
            _ => world::address_of(symbol).unwrap(),
        }
    }

    fn slot(&mut self, value: u64) -> u64 {
        self.in_slot = value;
        GOT_SLOT
    }

    fn load(&mut self, address: u64, ty: Type, _: Access) -> Option<u64> {
        if address == GOT_SLOT {
            return Some(self.in_slot);
        }
        let bytes = &self.state.memory[(address - MEMORY) as usize..][..ty.bytes().into()];
        Some(bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)))
    }

    fn store(&mut self, address: u64, ty: Type, value: Option<u64>, _: Access) {
        let bytes = (0..ty.bytes().into()).map(|at: u64| (address + at, value.map(|value| (value >> (8 * at)) as u8)));
        self.bytes.extend(bytes);
    }

    fn apply(&mut self, function: Word, ty: Type, operands: &[u64]) -> Option<u64> {
        float::evaluate(&function, ty, operands)
    }

    fn event(&mut self, _: Word, _: &[u64]) {}

    fn call(&mut self, _: u64) {
        panic!("no form calls")
    }

    fn opaque(&mut self, text: &str, _: &[u64]) {
        panic!("{text} is opaque")
    }
}

struct Form {
    arch: Arch,
    text: String,
    effects: Effects,
    function: Function,
    /// Every register but the scratch one.
    regs: RegSet,
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

impl Form {
    fn new(arch: Arch, text: String) -> Form {
        let mut effects = Effects::default();
        for own in decode(arch, &text).iter().map(|inst| inst.effects()) {
            effects.reads |= own.reads - effects.writes;
            effects.writes |= own.writes;
            effects.stores |= own.stores;
        }
        let options = Options { target: Some(target(arch)), ..Options::default() };
        let lifted = crate::lift(stencil(arch, "_JIT_ENTRY", &text).as_bytes(), &options);
        let function = lifted.unwrap_or_else(|error| panic!("{text}: {error}")).remove(0);
        Form { arch, regs: RegSet::all(function.arch) - RegSet::of(SCRATCH), text, effects, function }
    }

    fn check_meaning(&self, state: &State, run: &Observation) -> Result<(), String> {
        let mut world = World { arch: self.arch, state, regs: BTreeMap::new(), bytes: BTreeMap::new(), in_slot: 0 };
        let outcome = self.function.interpret(&mut world, 8);
        let exit = match outcome {
            Outcome::Exit(_, None) => "_JIT_CONTINUE",
            Outcome::Exit(_, target) if target == world::address_of("_JIT_JUMP_TARGET") => "_JIT_JUMP_TARGET",
            _ => "nowhere",
        };
        require(run.exit == machine::Exit::To(exit), || format!("{:?}, not {outcome:?}", run.exit))?;
        for reg in self.regs - RegSet::FLAGS {
            let real = value(run.registers.as_ref().unwrap(), reg);
            let said = world.regs.get(&reg).map_or(value(&state.registers, reg), |said| said.unwrap_or(real));
            require(said == real, || format!("{} is {real:#x}, not {said:#x}", reg.name(self.function.arch)))?;
        }
        let changed = run.changes.iter().flat_map(|change| change.0..change.0 + self.arch.word_size() as u64);
        changed.chain(world.bytes.keys().copied()).try_for_each(|address| {
            let real = byte_after(self.arch, state, run, address);
            let old = state.memory[(address - MEMORY) as usize];
            let said = world.bytes.get(&address).map_or(old, |said| said.unwrap_or(real));
            require(said == real, || format!("the byte at {address:#x} is {real:#x}, not {said:#x}"))
        })
    }

    /// The two states differ only in registers that the form is not said to read.
    fn check_effects(&self, states: [&State; 2], runs: [&Observation; 2]) -> Result<(), String> {
        require(runs[0].exit == runs[1].exit, || "its exit depends on more than it reads".into())?;
        require(stores(runs[0]) == stores(runs[1]), || "a store depends on more than it reads".into())?;
        require(self.effects.stores || stores(runs[0]).is_empty(), || "it stores".into())?;
        self.regs.into_iter().try_for_each(|reg| {
            let [one, other] = [0, 1].map(|side| result(self.arch, states[side], runs[side], reg));
            let name = || reg.name(self.function.arch);
            if !self.effects.writes.contains(reg) {
                return require(one == initial(self.arch, states[0], reg), || format!("it writes {}", name()));
            }
            require(one == other || self.leaves_open(reg, states[0]), || {
                format!("{} depends on more than it reads", name())
            })
        })
    }

    /// Whether a result is undefined, in which case a processor may leave it as it was.
    fn leaves_open(&self, reg: Reg, state: &State) -> bool {
        let mut world = World { arch: self.arch, state, regs: BTreeMap::new(), bytes: BTreeMap::new(), in_slot: 0 };
        self.function.interpret(&mut world, 8);
        let is_open = match RegSet::FLAGS.contains(reg) {
            true => world.bytes[&flag_address(reg)].is_none(),
            false => world.regs.get(&reg) == Some(&None),
        };
        is_open && self.insts().any(|inst| inst.op == Op::Undefined)
    }

    fn insts(&self) -> impl Iterator<Item = &crate::proof::ir::Inst> {
        self.function.blocks.iter().flat_map(|block| &block.insts)
    }

    /// The second half of the states are the first half's, disturbed.
    fn check(&self, states: &[State], runs: &[Observation]) -> Result<(), String> {
        require(runs.len() == states.len(), || format!("{:?}", runs.last().map(|run| run.exit)))?;
        let traps = |index: usize| self.text.contains("div") && runs[index].exit == machine::Exit::Signal(SIGFPE);
        require((0..STATES).filter(|&index| !traps(index)).count() >= 8, || "it traps too often".into())?;
        (0..STATES).filter(|&index| !traps(index)).try_for_each(|index| {
            let (state, twin) = (&states[index], index + STATES);
            self.check_meaning(state, &runs[index])
                .and_then(|()| self.check_effects([state, &states[twin]], [&runs[index], &runs[twin]]))
                .map_err(|fault| {
                    format!("{fault}, from {:x?}, flags {:#x}", &state.registers.general[..4], state.flags)
                })
        })
    }
}

fn forms_agree(arch: Arch) {
    let (machine, plain) = (Machine::new(arch), states(arch));
    let mut by_reads = FxHashMap::<_, Vec<_>>::default();
    for form in forms::all(arch).into_iter().map(|text| Form::new(arch, text)) {
        by_reads.entry(form.effects.reads).or_default().push(form);
    }
    println!("{} forms on {arch:?}", by_reads.values().flatten().count());
    let needed: RegSet = [Reg::stack_pointer(target(arch).arch), Reg::general(28)].into_iter().collect();
    let (rng, mut faults) = (&mut Rng::with_seed(2), Vec::new());
    for forms in by_reads.values().flat_map(|forms| forms.chunks(FORMS_PER_OBJECT)) {
        let unread = forms[0].regs - forms[0].effects.reads - needed;
        let states: Vec<_> =
            plain.iter().cloned().chain(plain.iter().map(|it| disturbed(arch, it, unread, rng))).collect();
        let names: Vec<_> = (0..forms.len()).map(|index| format!("form_{index}")).collect();
        let text: String = names.iter().zip(forms).map(|(name, form)| stencil(arch, name, &form.text)).collect();
        let extensions = if arch == Arch::AArch64 { ".arch armv8.5-a+sve\n" } else { "" };
        let object = Object::assemble(arch, &(extensions.to_owned() + &text));
        let object = object.unwrap_or_else(|error| panic!("{error:?}"));
        let runs = machine.run(&names.iter().map(|name| (&object, name.as_str())).collect::<Vec<_>>(), &states);
        for (form, runs) in forms.iter().zip(runs) {
            let checked = runs.map_err(|error| format!("{error:?}")).and_then(|mut runs| {
                runs.iter_mut().for_each(|run| run.changes.retain(|change| !EXIT_STACK.contains(&change.0)));
                form.check(&states, &runs)
            });
            faults.extend(checked.err().map(|fault| format!("{}: {fault}", form.text)));
        }
    }
    assert_none(faults);
}

#[test]
fn forms_agree_on_x86_64() {
    forms_agree(Arch::X86_64);
}

#[test]
fn forms_agree_on_i686() {
    forms_agree(Arch::I686);
}

#[test]
fn forms_agree_on_aarch64() {
    forms_agree(Arch::AArch64);
}

/// The proof takes an unknown function's operands as plain numbers, so one name must not serve two widths.
#[test]
fn an_unknown_function_has_one_signature() {
    for arch in Arch::ALL {
        let mut signatures = FxHashMap::default();
        for form in forms::all(arch).into_iter().map(|text| Form::new(arch, text)) {
            for inst in form.insts() {
                let (Op::Apply(name), types) = (&inst.op, &form.function.types) else { continue };
                let operands: Vec<_> = inst.operands.iter().map(|&operand| types[operand]).collect();
                let first =
                    signatures.entry((*name, inst.result.map(|result| types[result]))).or_insert(operands.clone());
                assert!(*first == operands && !name.ends_with(b"?"), "{name} in {}", form.text);
            }
        }
    }
}
