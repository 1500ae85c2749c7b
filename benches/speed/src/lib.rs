//! Three small machines, each with programs and several ways to run them. `scripts/bench-speed` times the ways.

mod boxed;
mod ceiling;
pub mod machine;
mod tagged;

pub const MACHINES: [machine::Machine; 2] = [tagged::MACHINE, boxed::MACHINE];
