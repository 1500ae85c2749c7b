//! What a running stencil finds around it: the address map and the symbols it may name.

use crate::target::{Arch, Convention};

/// The stencil's code.
pub(super) const CODE: u64 = 0x6000_0000;
/// The stencil's read-only data.
pub(super) const DATA: u64 = CODE + 0x4_0000;
pub(super) const GOT: u64 = CODE + 0x6_0000;
/// One stub for each of [`EXTERNALS`]: within reach of `b.cond` from the code, and out of reach of `tbz`.
pub(super) const STUBS: u64 = CODE + 0xc_0000;
const STUB_SIZE: u64 = 32;

/// The address of [`State::memory`](super::State::memory), which unmapped pages surround.
pub const MEMORY: u64 = 0x6100_0000;
/// The size of that memory in bytes.
pub const MEMORY_SIZE: usize = 4096;
/// The address of the symbol `host_data`.
pub const HOST_DATA: u64 = MEMORY + 0xc00;

const STACK: u64 = 0x6200_0000;
const STACK_SIZE: usize = 8192;
/// The bytes of stack from the stack pointer up, on entry.
pub(super) const CALLER_STACK_SIZE: usize = 128;

/// The stack pointer on entry. On x86 a call has just pushed to a stack aligned to 16 bytes.
pub(super) fn entry_stack_pointer(arch: Arch) -> u64 {
    let pushed = if arch == Arch::AArch64 { 0 } else { arch.word_size() };
    STACK + (STACK_SIZE - CALLER_STACK_SIZE - pushed) as u64
}

/// What happens when control reaches an external symbol. `driver.c` has the same numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Behaviour {
    /// The run ends.
    Exit = 0,
    /// A call that returns a word.
    Word = 1,
    /// A call that returns a pointer into the memory, or now and then null.
    Pointer = 2,
    /// A call that also reads and overwrites the word that its first argument points to.
    Swap = 3,
    /// A call that ends the run.
    NoReturn = 4,
}

/// A function outside the stencil, which takes `words` integer arguments and then `doubles` floating-point ones.
pub(super) struct External {
    pub name: &'static str,
    pub behaviour: Behaviour,
    pub words: usize,
    pub doubles: usize,
}

const fn external(name: &'static str, behaviour: Behaviour, words: usize, doubles: usize) -> External {
    External { name, behaviour, words, doubles }
}

/// The name of the place that the stencil's return address points to.
pub const CALLER: &str = "the caller";

pub(super) const EXTERNALS: &[External] = &[
    external(CALLER, Behaviour::Exit, 0, 0),
    external("_JIT_CONTINUE", Behaviour::Exit, 0, 0),
    external("_JIT_JUMP_TARGET", Behaviour::Exit, 0, 0),
    external("_JIT_ERROR_TARGET", Behaviour::Exit, 0, 0),
    external("host_resume", Behaviour::Exit, 0, 0),
    external("host_1", Behaviour::Word, 1, 0),
    external("host_other", Behaviour::Word, 1, 0),
    external("host_3", Behaviour::Word, 3, 0),
    external("host_10", Behaviour::Word, 10, 0),
    external("host_real", Behaviour::Word, 1, 2),
    external("host_swap", Behaviour::Swap, 2, 0),
    external("host_abort", Behaviour::NoReturn, 1, 0),
    external("vm_allocate", Behaviour::Pointer, 2, 0),
    external("vm_free", Behaviour::Word, 1, 0),
    external("vm_binary", Behaviour::Pointer, 3, 0),
    external("vm_poll", Behaviour::Word, 1, 0),
    external("vm_next", Behaviour::Swap, 2, 0),
    external("vm_trace", Behaviour::Word, 9, 0),
    external("vm_fatal", Behaviour::NoReturn, 1, 0),
];

/// The address of an exit, a host function or `host_data`.
pub fn address_of(name: &str) -> Option<u64> {
    let stub = EXTERNALS.iter().position(|external| external.name == name);
    stub.map(|index| STUBS + index as u64 * STUB_SIZE).or((name == "host_data").then_some(HOST_DATA))
}

/// The compiler flags that tell the driver all of the above.
pub(super) fn defines(arch: Arch) -> Vec<String> {
    let stack_pointer = arch.register_number(arch.stack_pointer());
    let kept = arch.preserved_registers(Convention::C).iter().map(|name| 1 << arch.register_number(name));
    let numbers = [
        ("CODE", CODE),
        ("DATA", DATA),
        ("GOT", GOT),
        ("STUBS", STUBS),
        ("STUB_SIZE", STUB_SIZE),
        ("MEMORY", MEMORY),
        ("MEMORY_SIZE", MEMORY_SIZE as u64),
        ("STACK", STACK),
        ("STACK_SIZE", STACK_SIZE as u64),
        ("CALLER_STACK_SIZE", CALLER_STACK_SIZE as u64),
        ("ENTRY_SP", entry_stack_pointer(arch)),
        ("SP", stack_pointer as u64),
        ("KEPT_BY_CALLS", kept.sum::<u64>() | 1 << stack_pointer),
    ];
    let rows = EXTERNALS.iter().map(|row| format!("{{{},{},{}}},", row.behaviour as u8, row.words, row.doubles));
    let table = format!("-DEXTERNALS={}", rows.collect::<String>());
    numbers.iter().map(|(name, value)| format!("-D{name}={value:#x}")).chain([table]).collect()
}
