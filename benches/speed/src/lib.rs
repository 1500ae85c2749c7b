//! Three small machines, each with programs and several ways to run them. `scripts/bench-speed` times the ways.

mod boxed;
mod ceiling;
pub mod machine;
mod stack;
mod tagged;

pub const MACHINES: [machine::Machine; 3] = [tagged::MACHINE, boxed::MACHINE, stack::MACHINE];
