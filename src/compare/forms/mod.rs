//! The passes that make IR readable, and those that bring two spellings of one stencil to one form.
//!
//! Each form but that of `memory` keeps what a function does, and in which order. No pass sees the function on the other side.

mod bits;
mod close;
mod conditions;
mod divide;
mod equalities;
mod facts;
mod hoist;
mod idioms;
mod layout;
mod loop_nest;
mod loops;
pub mod memory;
mod needless;
mod normalize;
mod parameters;
pub mod pools;
mod registers;
mod remainder;
pub mod rewrite;
mod scope;
mod signs;
mod strides;
pub mod symbolic;
#[cfg(test)]
mod tests;
pub mod tidy;
mod trips;
mod widths;

pub use normalize::{Form, normalize, readable};
pub use registers::drop_dead_places;
