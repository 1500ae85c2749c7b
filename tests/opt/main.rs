//! Tests of what `opt` reads, writes and refuses. `docs/testing.md` describes them.

#[cfg(feature = "toolchain-tests")]
mod assemble;
mod branches;
mod cases;
mod check;
mod command_line;
#[cfg(feature = "toolchain-tests")]
mod compilers;
mod contract;
mod dead_work;
mod folding;
mod frames;
mod handwritten;
#[cfg(feature = "toolchain-tests")]
mod jits;
mod keeping;
#[cfg(target_os = "linux")]
mod limits;
mod lining_up;
mod names;
mod ordinary;
mod patterns;
mod reading;
mod refusals;
mod settings;
mod skipping;
mod split_layout;
#[cfg(feature = "toolchain-tests")]
mod unwinding;
