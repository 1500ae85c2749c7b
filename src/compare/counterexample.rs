//! Looks for an input on which two functions really differ, by running both in the interpreter.
//!
//! A *trial* runs both functions on one pseudo-random input and compares what they are observed to do. Registers, holes
//! and memory draw their values mostly from the functions' own constants and from a few values that several inputs
//! share, so that comparisons go both ways. A simulated callee keeps the registers that C's convention preserves, and
//! gives the others random values.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::ir::{Environment, Outcome};
use super::signatures::promises::Promises;
use crate::abi::call::{Abi, Home};
use crate::abi::convention::{arguments_of_c, preserved_by_c, reserved};
use crate::asm::Datum;
use crate::file::Role;
use crate::isa::{Access, Reg, RegSet, float};
use crate::proof::Both;
use crate::proof::ir::{ASSUME, Exit, HAS_SIDE_ENTRY, LEFT_BY_CALLEE, Op, Place, Terminator, UNINITIALIZED};
use crate::proof::kernel::{Claim, Key, KeyInfo};
use crate::proof::keys::{Keys, Meaning};
use crate::proof::objects::{Constant, object};
use crate::proof::verdict::Counterexample;
use crate::support::arena::Id;
use crate::support::word::Word;
use crate::value::opcode::Type;

/// Small functions get no more trials than this, so that a search that finds nothing ends soon.
const MAX_TRIALS: usize = 4000;
/// Even functions that are too large for [`WORK`] get this many trials.
const MIN_TRIALS: usize = 4;
/// The most instructions that all trials together may run, roughly.
const WORK: usize = 20_000_000;
/// What a trial costs however small the functions are, counted in instructions.
const TRIAL_OVERHEAD: usize = 1000;
/// How many blocks a run may execute beyond the number in its function, so that loops get some iterations.
const EXTRA_FUEL: usize = 100;
/// How many trials at the start use only small numbers, which are the easiest to read.
const SMALL_TRIALS: u64 = 16;
/// Roughly the most constants that inputs are drawn from, which bounds the work of collecting them.
const MAX_CONSTANTS: usize = 4096;

/// The stack pointer on entry.
const STACK: u64 = 0x7ff0_0000;
/// How many bytes below [`STACK`] count as the function's frame.
const FRAME_LIMIT: u64 = 1 << 20;
/// The address of the simulated GOT.
const GOT: u64 = 0x3000_0000;
/// A slot is chosen by a hash of its contents, so there must be enough slots to make collisions unlikely.
const GOT_SLOTS: u64 = 1 << 20;
/// The address of the first symbol. The others follow in the order of their keys.
const IMAGE: u64 = 0x4000_0000;
/// How many bytes each symbol gets.
const SYMBOL_SPACING: u64 = 1 << 17;
/// The address of the labels within functions. They are only 4 bytes apart, since a jump table may hold their distances
/// in entries of one byte.
const LABELS: u64 = 0x3800_0000;

/// An effect or an exit in one function's run, which the other function's run must match.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Observation {
    what: String,
    /// The operands, registers and memory that are visible at this point, by name. `None` is undefined, and matches any
    /// value.
    values: Vec<(String, Option<u64>)>,
    /// A checksum of the results that the run has made up for unknown functions so far, and of its failed `assume`
    /// events. A difference between two runs counts only if their checksums are equal.
    guesses: u64,
}

/// What the user has declared about the functions. A counterexample must respect all of it.
#[derive(Clone, Copy)]
pub struct Assumptions<'g> {
    pub table: &'g Keys<'g, 'g>,
    /// The functions' own signature.
    pub signature: Option<&'g Abi>,
    pub promises: &'g Promises,
    /// Whether memory is plain. Then non-atomic loads are not observed, and non-atomic stores only by the bytes that
    /// they have left at the next observation.
    pub has_plain_memory: bool,
}

/// The simulated machine for one function's run in one trial.
struct Trial<'w> {
    claim: &'w Claim<'w>,
    keys: &'w FxHashMap<&'w str, Key>,
    constants: &'w [u64],
    seed: u64,
    /// `None` for a register that still has its value from the entry, and `Some(None)` for an undefined value.
    regs: [Option<Option<u64>>; Reg::COUNT],
    /// The places other than registers that were set for the coming call or exit.
    stack: Vec<(String, Option<u64>)>,
    memory: FxHashMap<u64, Option<u8>>,
    got: FxHashMap<u64, u64>,
    /// The inputs that either run has read so far, by name.
    input: &'w mut BTreeMap<String, u64>,
    observations: Vec<Observation>,
    assumptions: Assumptions<'w>,
    /// The bytes of plain memory that were stored since the last observation.
    stored: BTreeMap<u64, Option<u8>>,
    guesses: u64,
    /// Whether nothing more is recorded, because the run has trapped or its made-up addresses may cause a false
    /// difference.
    is_inconclusive: bool,
}

fn mix(seed: u64, what: impl Hash) -> u64 {
    let hash = FxBuildHasher.hash_one((seed, what)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (hash ^ hash >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(29)
}

/// Returns an input on which the claim's two functions differ. `None` proves nothing.
pub fn find(claim: &Claim, assumptions: Assumptions) -> Option<Counterexample> {
    let mut constants = vec![0, 1, u64::MAX, 1 << 31, 1 << 63, u32::MAX.into()];
    for inst in claim.functions.iter().flat_map(|function| function.blocks.iter()).flat_map(|block| &block.insts) {
        if let (Op::Constant(constant), true) = (&inst.op, constants.len() < MAX_CONSTANTS) {
            constants.extend([*constant, constant.wrapping_add(1), constant.wrapping_sub(1)]);
        }
    }
    constants.sort_unstable();
    constants.dedup();
    let keys = [0, 1].map(|side| {
        claim.functions[side].names.iter().map(String::as_str).zip(claim.keys[side].iter().copied()).collect()
    });
    let size: usize = claim.functions.iter().map(|function| function.types.len()).sum();
    let trials = MAX_TRIALS.min(MIN_TRIALS + WORK / (size + TRIAL_OVERHEAD));
    (0..trials as u64).find_map(|seed| trial(claim, assumptions, &keys, &constants, seed))
}

/// Runs both functions on the input that `seed` gives. Returns a counterexample if their observations differ, unless an
/// opaque instruction or an unknown function may account for the first difference.
fn trial(
    claim: &Claim,
    assumptions: Assumptions,
    keys: &Both<FxHashMap<&str, Key>>,
    constants: &[u64],
    seed: u64,
) -> Option<Counterexample> {
    let (arch, mut input) = (claim.functions[0].arch, BTreeMap::new());
    let mut clobbered = RegSet::EMPTY;
    let [before, after] = [0, 1].map(|side| {
        let mut machine = Trial {
            claim,
            keys: &keys[side],
            constants,
            seed,
            regs: [None; Reg::COUNT],
            stack: Vec::new(),
            memory: FxHashMap::default(),
            got: FxHashMap::default(),
            input: &mut input,
            observations: Vec::new(),
            assumptions,
            stored: BTreeMap::new(),
            guesses: 0,
            is_inconclusive: false,
        };
        assumptions.signature.into_iter().for_each(|abi| machine.enter(abi, side));
        let function = claim.functions[side];
        if let Some((Outcome::Exit(exit, target), Terminator::Exit { clobbered: own, .. })) =
            function.run(&mut machine, EXTRA_FUEL + function.blocks.len())
        {
            clobbered |= *own;
            machine.leave(exit, target, clobbered);
        }
        machine.observations
    });
    for (index, (a, b)) in before.iter().zip(&after).enumerate() {
        let pairs = a
            .values
            .iter()
            .filter_map(|(name, value)| Some((name, (*value)?, b.values.iter().find(|other| other.0 == *name)?.1?)));
        let differing = pairs.into_iter().find(|(_, a, b)| a != b);
        if a.what != b.what || differing.is_some() {
            if a.guesses != b.guesses || a.what.starts_with(OPAQUE) || b.what.starts_with(OPAQUE) {
                return None;
            }
            let results = [(&before, differing.map(|it| it.1)), (&after, differing.map(|it| it.2))].map(
                |(observations, value)| {
                    let detail = differing
                        .zip(value)
                        .map(|((name, ..), value)| format!(" with {name} = {value:#x}"))
                        .unwrap_or_default();
                    let end = observations[index + 1..]
                        .last()
                        .filter(|last| last.what.starts_with(LEAVES))
                        .map(|last| format!(", and later {}", last.what));
                    format!("{}{detail}{}", observations[index].what, end.unwrap_or_default())
                },
            );
            // One function may have left the register unchanged without reading it, so the input does not list it yet.
            if let Some((name, before, after)) = differing
                && let Some(reg) = Reg::named(arch, name)
                && let initial = draw(constants, seed, name) & reg.ty(arch).mask()
                && [before, after].contains(&initial)
            {
                input.entry(name.clone()).or_insert(initial);
            }
            return Some(Counterexample { input: input.into_iter().collect(), results });
        }
    }
    None
}

/// How the description of an opaque instruction starts.
const OPAQUE: &str = "runs ";
/// How the description of an exit starts.
const LEAVES: &str = "leaves ";

/// The value of the input called `name` in the trial `seed`. A vector register mostly gets a small `f64`.
fn draw(constants: &[u64], seed: u64, name: &str) -> u64 {
    let (choice, any) = (mix(seed, name), mix(!seed, name));
    match choice % 8 {
        0..5 if name.starts_with("xmm") || name.starts_with('v') => ((any % 33) as f64 / 2.0 - 8.0).to_bits(),
        _ if seed < SMALL_TRIALS => any % (2 + seed),
        0..3 => constants[any as usize % constants.len()],
        3..5 => mix(seed, any % 2) >> (seed % 8 * 8),
        5 => any % 16,
        6 => any >> (choice / 8 % 64),
        _ => any,
    }
}

impl Trial<'_> {
    /// Returns the value of the input called `name`, and records it for the counterexample.
    fn draw(&mut self, name: String, ty: Type) -> u64 {
        let value = draw(self.constants, self.seed, &name) & ty.mask();
        *self.input.entry(name).or_insert(value)
    }

    /// Sets up the entry by the signature. Narrow arguments get values that a caller may pass. On side 0, the registers
    /// that neither hold an argument nor must be preserved are undefined, so whatever is computed from them matches any
    /// value.
    fn enter(&mut self, abi: &Abi, side: usize) {
        let (arch, word) = (abi.target.arch, self.claim.functions[0].pointer());
        if side == 0
            && let Some(arguments) = abi.argument_registers()
        {
            let empty = RegSet::all(arch) - abi.kept() - arguments.map(|(reg, _)| reg).collect();
            empty.into_iter().for_each(|reg| self.regs[reg.index()] = Some(None));
        }
        let first = STACK + if Reg::link(arch).is_some() { 0 } else { word.bytes().into() };
        for &(home, bits) in &abi.narrow_arguments {
            let mut give = |name: String| {
                let value = draw(self.constants, self.seed, &name) & bits & word.mask();
                *self.input.entry(name).or_insert(value)
            };
            match home {
                Home::Reg(reg, _) => self.regs[reg.index()] = Some(Some(give(reg.name(arch)))),
                Home::Stack(offset) => {
                    let address = first + u64::from(offset);
                    let bytes = give(format!("{word} at {address:#x}")).to_le_bytes().map(Some);
                    self.memory.extend((address..).zip(bytes).take(word.bytes().into()));
                }
            }
        }
    }

    /// Records an observation of `values`, and of the plain memory that was stored since the last one.
    fn observe(&mut self, what: String, mut values: Vec<(String, Option<u64>)>) {
        let stored = std::mem::take(&mut self.stored).into_iter();
        values.extend(stored.map(|(address, byte)| (format!("the byte at {address:#x}"), byte.map(u64::from))));
        self.observations.extend((!self.is_inconclusive).then_some(Observation {
            what,
            values,
            guesses: self.guesses,
        }));
    }

    /// Whether a load or a store at `address` is an observation of its own.
    fn is_observed(&self, address: u64, access: Access) -> bool {
        !is_in_frame(address) && (!self.assumptions.has_plain_memory || access == Access::Atomic)
    }

    /// The names and current values of `regs`. Unlike `get`, this does not record them as inputs.
    fn registers(&self, regs: RegSet) -> Vec<(String, Option<u64>)> {
        let arch = self.claim.functions[0].arch;
        let initial = |reg: Reg| {
            if reg == Reg::stack_pointer(arch) {
                STACK
            } else {
                draw(self.constants, self.seed, &reg.name(arch)) & reg.ty(arch).mask()
            }
        };
        regs.into_iter()
            .map(|reg| (reg.name(arch), self.regs[reg.index()].unwrap_or_else(|| Some(initial(reg)))))
            .collect()
    }

    /// The symbol that an address points into, and the offset from that symbol.
    fn key_at(&self, address: u64) -> Option<(Key, u64)> {
        let offset = address
            .checked_sub(IMAGE)
            .filter(|offset| offset / SYMBOL_SPACING < self.assumptions.table.entries.len() as u64)?;
        Some((Key::new((offset / SYMBOL_SPACING) as usize), offset % SYMBOL_SPACING))
    }

    fn describe_address(&self, address: u64) -> String {
        match self.key_at(address) {
            Some((key, 0)) => self.assumptions.table.name(key).into_owned(),
            _ => format!("{address:#x}"),
        }
    }

    /// Records an exit, with the values of the registers that are live there.
    fn leave(&mut self, exit: Exit, target: Option<u64>, clobbered: RegSet) {
        let key = target.and_then(|target| self.key_at(target)).filter(|&(_, offset)| offset == 0).map(|(key, _)| key);
        let role = key.map(|key| self.assumptions.table.entries[key].role);
        let (what, live) = match (exit, role) {
            (Exit::Continue, _) | (_, Some(Role::Continuation | Role::End)) => {
                ("for the continuation".to_owned(), self.claim.live.onward(clobbered))
            }
            (Exit::Jump, _) => (
                format!("for {}", self.describe_address(target.unwrap_or(0))),
                if role == Some(Role::Exit) {
                    let narrowed = key.and_then(|key| {
                        if let KeyInfo::Exit(narrowed) = self.claim.table.info(key) { narrowed } else { None }
                    });
                    self.claim.live.narrowed(narrowed).onward(clobbered)
                } else {
                    self.claim.live.all
                },
            ),
            (Exit::Return, _) => ("by a return".to_owned(), self.claim.live.all),
            (Exit::Trap, _) => ("by a trap".to_owned(), RegSet::EMPTY),
        };
        let values = [std::mem::take(&mut self.stack), self.registers(live)].concat();
        self.observe(format!("{LEAVES}{what}"), values);
    }

    /// A symbol's value. A defined symbol, or one that is called or jumped to, gets a made-up address. Any other may be
    /// a hole, whose value is an input.
    fn value(&mut self, key: Key) -> u64 {
        self.is_inconclusive |= self.assumptions.table.may_have_other_key(key);
        let entry = &self.assumptions.table.entries[key];
        let is_code = |(side, symbol): (usize, _)| {
            let uses = self.assumptions.table.files[side].uses(symbol);
            uses.by_call || uses.by_jump
        };
        let is_inner_label = |(side, symbol): (usize, _)| {
            let file = self.assumptions.table.files[side];
            file.home(symbol).is_some() && !file.names_function(symbol) && !file.names_data(symbol)
        };
        match entry.meaning {
            Meaning::Defined(_) if entry.first.is_some_and(is_inner_label) => LABELS + 4 * key.index() as u64,
            Meaning::Undefined(_)
                if !matches!(entry.role, Role::Continuation | Role::End | Role::Exit)
                    && !entry.first.is_none_or(is_code) =>
            {
                let name = self.assumptions.table.name(key).into_owned();
                if name.starts_with("_JIT_") {
                    self.draw(name, self.claim.functions[0].pointer())
                } else if self.seed % 2 == 1 {
                    // In every other trial, treat the symbol as a hole whose value fits any 32-bit field of x86.
                    let value = draw(self.constants, self.seed, &name) & i32::MAX as u64;
                    *self.input.entry(name).or_insert(value)
                } else {
                    // Most such symbols belong to the host, and two of those never have the same address.
                    IMAGE + SYMBOL_SPACING * key.index() as u64
                }
            }
            _ => IMAGE + SYMBOL_SPACING * key.index() as u64,
        }
    }

    /// Reads a `ty` at `offset` in the constant or the table that `key` names. `None` if its contents are not known.
    fn read_data(&mut self, key: Key, offset: u64, ty: Type) -> Option<u64> {
        let table = self.assumptions.table;
        let (side, symbol) = table.entries[key].first?;
        if let Meaning::Constant(Constant { bytes, .. }) = &table.entries[key].meaning {
            return ty.read(bytes, offset);
        }
        let file = table.files[side];
        let find = |side: usize| {
            let (own, name) = (table.files[side], &file.source.symbols[symbol].name);
            let object = object(&table.objects[side], own.label(own.source.symbols.find(name)?)?);
            object.statements.get((offset / u64::from(ty.bytes())) as usize).copied()
        };
        let names = |side: usize, statement| {
            let source = &table.files[side].source;
            source.mentions(statement).iter().map(move |mention| &source.symbols[mention.symbol].name)
        };
        let statement = find(side)?;
        // Both runs read one file's table, but the other file may number its labels differently.
        self.is_inconclusive |= find(1 - side).is_some_and(|other| names(side, statement).ne(names(1 - side, other)));
        let [Datum::Integer { bytes, value }] = file.source.data(statement)?[..] else { return None };
        let mut address =
            |symbol: Option<_>| symbol.map_or(Some(0), |symbol| Some(self.value(table.known(side, symbol)?)));
        let difference =
            address(value.expr.symbol)?.wrapping_sub(address(value.minus)?).wrapping_add(value.expr.addend as u64);
        let entry = (difference as i64 >> value.shift) as u64;
        self.is_inconclusive |= bytes < 4 && entry > ty.mask() >> 1;
        (bytes == ty.bytes()).then_some(entry)
    }

    /// Gives `regs` random values. Both runs get the same ones after the same number of observations.
    fn scramble(&mut self, regs: RegSet) {
        let arch = self.claim.functions[0].arch;
        for reg in regs {
            self.regs[reg.index()] = Some(Some(
                draw(self.constants, self.seed, &format!("{} {}", reg.name(arch), self.observations.len()))
                    & reg.ty(arch).mask(),
            ));
        }
    }
}

fn is_in_frame(address: u64) -> bool {
    (STACK - FRAME_LIMIT..STACK).contains(&address)
}

impl Environment for Trial<'_> {
    fn get(&mut self, reg: Reg) -> Option<u64> {
        let arch = self.claim.functions[0].arch;
        self.regs[reg.index()].unwrap_or_else(|| {
            Some(if reg == Reg::stack_pointer(arch) { STACK } else { self.draw(reg.name(arch), reg.ty(arch)) })
        })
    }

    fn set(&mut self, place: Place, value: Option<u64>) {
        match place {
            Place::Reg(reg) => self.regs[reg.index()] = Some(value),
            _ => self.stack.push((format!("the {}", place.describe(self.claim.functions[0].arch)), value)),
        }
    }

    fn address(&mut self, symbol: &str) -> u64 {
        self.value(self.keys[symbol])
    }

    fn slot(&mut self, value: u64) -> u64 {
        let address = GOT + 8 * (mix(0, value) % GOT_SLOTS);
        self.got.insert(address, value);
        address
    }

    fn load(&mut self, address: u64, ty: Type, access: Access) -> Option<u64> {
        if let Some(value) = self
            .got
            .get(&address)
            .copied()
            .or_else(|| self.key_at(address).and_then(|(key, offset)| self.read_data(key, offset, ty)))
        {
            return Some(value);
        }
        let addresses = (0..u64::from(ty.bytes())).map(|index| address.wrapping_add(index));
        if !is_in_frame(address) && self.assumptions.has_plain_memory {
            // The two runs may read one byte in loads of different widths.
            for address in addresses.clone() {
                let word = self.draw(format!("i64 at {}", self.describe_address(address & !7)), Type::I64);
                self.memory.entry(address).or_insert(Some(word.to_le_bytes()[address as usize % 8]));
            }
        }
        if self.is_observed(address, access) {
            self.observe(
                format!(
                    "loads {ty}{} from {}",
                    if access == Access::Atomic { " atomically" } else { "" },
                    self.describe_address(address)
                ),
                Vec::new(),
            );
            if addresses.clone().any(|address| !self.memory.contains_key(&address)) {
                let drawn = self.draw(format!("{ty} at {}", self.describe_address(address)), ty);
                addresses
                    .clone()
                    .zip(drawn.to_le_bytes())
                    .for_each(|(address, byte)| _ = self.memory.entry(address).or_insert(Some(byte)));
            }
        }
        addresses.rev().try_fold(0, |value, address| Some(value << 8 | u64::from((*self.memory.get(&address)?)?)))
    }

    fn store(&mut self, address: u64, ty: Type, value: Option<u64>, access: Access) {
        if self.is_observed(address, access) {
            self.observe(
                format!(
                    "stores {ty}{} at {}",
                    if access == Access::Atomic { " atomically" } else { "" },
                    self.describe_address(address)
                ),
                vec![("the value".to_owned(), value)],
            );
        }
        let bytes = (0..ty.bytes().into())
            .map(|index: u64| (address.wrapping_add(index), value.map(|value| (value >> (8 * index)) as u8)));
        if self.assumptions.has_plain_memory && !is_in_frame(address) {
            self.stored.extend(bytes.clone());
        }
        self.memory.extend(bytes);
    }

    fn apply(&mut self, function: Word, ty: Type, operands: &[u64]) -> Option<u64> {
        match &*function {
            HAS_SIDE_ENTRY | b"entry_label" | b"pair" => Some(0),
            UNINITIALIZED => None,
            LEFT_BY_CALLEE => Some(operands[0]),
            _ => float::evaluate(&function, ty, operands).or_else(|| {
                let result = mix(self.seed, (function, operands));
                self.guesses = self.guesses.wrapping_add(result);
                Some(result)
            }),
        }
    }

    fn event(&mut self, name: Word, operands: &[u64]) {
        // A division is observed only if it is certain to trap, and then it looks like any other trap.
        if let (b"div" | b"idiv", &[high, _, divisor]) = (&*name, operands) {
            if divisor == 0 || &*name == b"div" && high >= divisor {
                self.leave(Exit::Trap, None, RegSet::EMPTY);
                self.is_inconclusive = true;
            }
            return;
        }
        if &*name == ASSUME {
            // A variant need not be right where its assumption fails, so no later difference counts.
            self.guesses = self.guesses.wrapping_add((operands[0] == 0).into());
            return;
        }
        self.observe(
            format!("does `{name}`"),
            operands.iter().enumerate().map(|(index, &value)| (format!("operand {index}"), Some(value))).collect(),
        );
    }

    fn call(&mut self, callee: u64) {
        let target = self.assumptions.table.files[0].target();
        let mut values = self.registers(arguments_of_c(target));
        values.append(&mut self.stack);
        self.observe(format!("calls {}", self.describe_address(callee)), values);
        self.scramble(
            RegSet::all(target.arch)
                - preserved_by_c(target)
                - (reserved(target) - Reg::link(target.arch).into_iter().collect()),
        );
        let table = self.assumptions.table;
        let symbol = self.key_at(callee).and_then(|(key, _)| table.entries[key].first);
        let signed = symbol.and_then(|(side, symbol)| self.assumptions.promises.callee(table.files[side], symbol));
        if let Some((Home::Reg(reg, _), bits)) = signed.and_then(|signed| signed.abi.narrow_result)
            && let Some(Some(result)) = &mut self.regs[reg.index()]
        {
            *result &= bits;
        }
    }

    fn opaque(&mut self, text: &str, addresses: &[u64]) {
        let arch = self.claim.functions[0].arch;
        self.observe(format!("{OPAQUE}{text} {addresses:?}"), self.registers(RegSet::all(arch)));
    }
}
