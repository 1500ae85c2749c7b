//! The passes that make IR readable, and those that bring different spellings of one stencil to a normal form.
//!
//! Every normal form except that of `memory` preserves a function's results, and its effects and their order. A pass
//! sees only one of the two functions that are compared.

mod bits;
mod close;
mod conditions;
mod divide;
mod equalities;
mod facts;
mod hoist;
mod idioms;
mod layout;
mod limits;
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
mod signs;
mod strides;
pub mod symbolic;
#[cfg(test)]
mod tests;
pub mod tidy;
mod trips;
mod widths;

pub use normalize::{NormalForm, normalize, readable};
pub use registers::drop_dead_places;
