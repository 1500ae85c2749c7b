//! Tests of what `opt` reads, writes and refuses. `docs/testing.md` describes them.

#[cfg(feature = "toolchain-tests")]
mod assemble;
mod branches;
mod cases;
mod check;
mod command_line;
#[cfg(feature = "toolchain-tests")]
mod compilers;
#[cfg(feature = "toolchain-tests")]
mod jits;
mod keeping;
mod reading;
mod refusals;
mod settings;
#[cfg(feature = "toolchain-tests")]
mod unwinding;
