//! The passes that need a function's signature. They keep only what a caller that follows the signature can observe.
//!
//! ```text
//! v0: i64 = get rdi                       ; f: {i64, i64, i64}()
//! store v0, 1
//! v1: i64 = add v0, 8               =>    exit return [result.0 = 1, result.8 = 2, result.16 = ...]
//! store v1, 2
//! exit return [rax = v0, rcx = v1]
//! ```

mod apply;
mod arguments;
mod cells;
mod classify;
mod common;
#[cfg(all(test, feature = "toolchain-tests"))]
mod compiler_tests;
mod copies;
pub mod declaration;
mod exits;
mod fields;
mod hidden;
mod pointer;
pub mod promises;
#[cfg(test)]
pub mod tests;

pub use apply::lift;
