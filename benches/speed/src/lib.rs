//! Three small machines, each with programs and several ways to run them. `scripts/bench-speed` times the ways.

mod ceiling;
pub mod machine;
mod tagged;

pub const MACHINES: [machine::Machine; 1] = [tagged::MACHINE];
