//! What a run of a stencil did, and how two runs compare.

use std::fmt::Debug;

use super::state::Registers;
use super::world::{CODE, DATA};
use crate::target::Arch;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Exit {
    /// Control left for this symbol, or for [`CALLER`](super::world::CALLER) by a return.
    To(&'static str),
    /// The last call was to a function that does not return.
    NoReturn,
    /// The stencil raised this signal.
    Signal(u8),
    /// The stencil used up its time or its calls.
    Endless,
    /// The stencil damaged the driver, in this run or another.
    Wrecked,
}

/// A call to a host function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// The function's symbol.
    pub function: &'static str,
    /// The integer arguments, the bits of the floating-point ones, then any word that it read through a pointer.
    pub arguments: Vec<u64>,
    /// The stack pointer on entry to the function.
    pub stack_pointer: u64,
    /// A hash of the memory at that time, which orders stores and calls.
    pub memory_hash: u64,
}

/// The registers that matter at an exit. The stack pointer always does.
#[derive(Clone, Copy, Debug)]
pub enum Live<'a> {
    /// Every general and vector register.
    All,
    /// Those named, as in [`Arch::general_registers`] and [`Arch::vector_registers`].
    Only(&'a [&'a str]),
}

/// All that one run can be seen to do.
#[derive(Clone, Debug)]
pub struct Observation {
    arch: Arch,
    /// How it ended.
    pub exit: Exit,
    /// The registers, after an [`Exit::To`].
    pub registers: Option<Box<Registers>>,
    /// The address and new value of each word that changed, in the memory or in the caller's part of the stack.
    pub changes: Vec<(u64, u64)>,
    /// The host calls in order.
    pub calls: Vec<Call>,
}

impl Observation {
    pub(super) fn bare(arch: Arch, exit: Exit) -> Observation {
        Observation { arch, exit, registers: None, changes: Vec::new(), calls: Vec::new() }
    }

    /// The first way in which the two runs differ, in words.
    ///
    /// Code moves when it is optimized, so any two addresses in the stencil's code count as equal in a register.
    pub fn difference(&self, other: &Observation, live: Live) -> Option<String> {
        unequal("exit", &self.exit, &other.exit)
            .or_else(|| first_unequal("call", &self.calls, &other.calls))
            .or_else(|| first_unequal("changed word", &self.changes, &other.changes))
            .or_else(|| self.register_difference(other, live))
    }

    fn register_difference(&self, other: &Observation, live: Live) -> Option<String> {
        let (ours, theirs) = (self.registers.as_ref()?, other.registers.as_ref()?);
        if ours == theirs {
            return None;
        }
        let is_live = |name: &str| match live {
            Live::All => true,
            Live::Only(names) => name == self.arch.stack_pointer() || names.contains(&name),
        };
        let placeless = |value: u64| if (CODE..DATA).contains(&value) { CODE } else { value };
        let general = self.arch.general_registers().iter().enumerate().filter(|(_, name)| is_live(name));
        let vector = self.arch.vector_registers().enumerate().filter(|(_, name)| is_live(name));
        general
            .filter_map(|(at, name)| unequal(name, &placeless(ours.general[at]), &placeless(theirs.general[at])))
            .chain(vector.filter_map(|(at, name)| unequal(&name, &ours.vector[at], &theirs.vector[at])))
            .next()
    }
}

fn unequal<T: PartialEq + Debug>(what: &str, ours: &T, theirs: &T) -> Option<String> {
    (ours != theirs).then(|| format!("{what}: {ours:x?} against {theirs:x?}"))
}

fn first_unequal<T: PartialEq + Debug>(what: &str, ours: &[T], theirs: &[T]) -> Option<String> {
    (0..ours.len().max(theirs.len())).find_map(|index| unequal(what, &ours.get(index), &theirs.get(index)))
}
