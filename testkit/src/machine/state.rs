//! The states that stencils start from.

use fastrand::Rng;

use super::world::{self, CALLER, CALLER_STACK_SIZE, MEMORY_SIZE};
use crate::target::{Arch, Convention};

/// How many samples in a row have the same holes. New holes mean new code, which an emulator must translate.
const STATES_PER_PATCH: usize = 8;

/// The values of the holes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Holes {
    /// `_JIT_OPARG` and `_JIT_OPARG_16`.
    pub oparg: u16,
    /// `_JIT_OPERAND0` and `_JIT_OPERAND0_32`.
    pub operand0: u32,
    /// `_JIT_OPERAND1`, a whole word.
    pub operand1: u64,
}

impl Holes {
    pub(super) fn value_of(&self, symbol: &str) -> Option<u64> {
        match symbol {
            "_JIT_OPARG" | "_JIT_OPARG_16" => Some(self.oparg.into()),
            "_JIT_OPERAND0" | "_JIT_OPERAND0_32" => Some(self.operand0.into()),
            "_JIT_OPERAND1" => Some(self.operand1),
            _ => None,
        }
    }
}

/// Registers by their encodings. Those that the architecture lacks mean nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    /// In the order of [`Arch::general_registers`].
    pub general: [u64; 32],
    /// In the order of [`Arch::vector_registers`].
    pub vector: [u128; 32],
}

/// All that a stencil can read.
#[derive(Clone, Debug)]
pub struct State {
    arch: Arch,
    /// The values patched into the code.
    pub holes: Holes,
    /// The registers. On AArch64, `x17` is overwritten with the address of the entry.
    pub registers: Registers,
    /// The condition flags, at their places in `EFLAGS` or `NZCV`; other bits are ignored.
    pub flags: u32,
    /// The bytes at [`world::MEMORY`].
    pub memory: Box<[u8; MEMORY_SIZE]>,
    /// The bytes from the stack pointer up.
    pub stack: [u8; CALLER_STACK_SIZE],
}

impl State {
    /// States just after a call, full of random and boundary values. The same seed gives the same states.
    pub fn samples(arch: Arch, seed: u64, count: usize) -> Vec<State> {
        let rng = &mut Rng::with_seed(seed);
        let mut states = Vec::new();
        while states.len() < count {
            let operand1 = integer(rng) & arch.word_mask();
            let holes = Holes { oparg: integer(rng) as u16, operand0: integer(rng) as u32, operand1 };
            states.extend((0..STATES_PER_PATCH).map(|_| State::sample(arch, holes, rng)));
        }
        states.truncate(count);
        states
    }

    fn sample(arch: Arch, holes: Holes, rng: &mut Rng) -> State {
        // Values that equal a hole let `x == hole` hold.
        let value = |rng: &mut Rng| match rng.u8(..16) {
            0 => holes.oparg.into(),
            1 => holes.operand0.into(),
            2 => holes.operand1,
            3 | 4 => double(rng).to_bits(),
            _ => integer(rng),
        };
        let registers = Registers {
            general: std::array::from_fn(|_| value(rng) & arch.word_mask()),
            vector: std::array::from_fn(|_| u128::from(rng.u64(..)) << 64 | u128::from(double(rng).to_bits())),
        };
        let (memory, stack) = (Box::new([0; MEMORY_SIZE]), [0; CALLER_STACK_SIZE]);
        let mut state = State { arch, holes, registers, flags: rng.u32(..), memory, stack };
        for word in state.memory.chunks_mut(8).chain(state.stack.chunks_mut(8)) {
            word.copy_from_slice(&value(rng).to_le_bytes());
        }
        state.set_register(arch.stack_pointer(), world::entry_stack_pointer(arch));
        let caller = world::address_of(CALLER).expect("the caller has a stub");
        match arch {
            Arch::AArch64 => state.set_register("x30", caller),
            _ => put_word(arch, &mut state.stack, caller),
        }
        state
    }

    /// Sets the general register `name`.
    pub fn set_register(&mut self, name: &str, value: u64) {
        self.registers.general[self.arch.register_number(name)] = value & self.arch.word_mask();
    }

    /// Sets one of the first six integer arguments.
    pub fn set_argument(&mut self, convention: Convention, index: usize, value: u64) {
        match self.arch {
            Arch::I686 => put_word(self.arch, &mut self.stack[4 + 4 * index..], value),
            _ => self.set_register(self.arch.argument_registers(convention)[index], value),
        }
    }

    /// Stores consecutive words at `address` in the memory.
    pub fn store(&mut self, address: u64, words: &[u64]) {
        for (index, &word) in words.iter().enumerate() {
            let offset = (address - world::MEMORY) as usize + index * self.arch.word_size();
            put_word(self.arch, &mut self.memory[offset..], word);
        }
    }
}

fn put_word(arch: Arch, bytes: &mut [u8], word: u64) {
    bytes[..arch.word_size()].copy_from_slice(&word.to_le_bytes()[..arch.word_size()]);
}

/// Small, next to a power of two, or anything.
pub(crate) fn integer(rng: &mut Rng) -> u64 {
    match rng.u8(..8) {
        0..3 => rng.i64(-2..12) as u64,
        3 | 4 => (1u64 << [7, 8, 15, 16, 31, 32, 63][rng.usize(..7)]).wrapping_add_signed(rng.i64(-2..2)),
        5 => rng.u64(..) >> rng.u32(..64),
        _ => rng.u64(..),
    }
}

/// Special, whole or fractional.
pub(crate) fn double(rng: &mut Rng) -> f64 {
    const SPECIAL: [f64; 8] = [0.0, -0.0, f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, 5e-324, 1.0];
    match rng.u8(..3) {
        0 => SPECIAL[rng.usize(..SPECIAL.len())],
        1 => rng.i32(-4..5).into(),
        _ => (rng.f64() - 0.5) * 1000.0,
    }
}
