//! Compares the output of two compilers, for `verify` and `lift`. `opt` and `build` need none of this.
//!
//! Where the proof fails on two functions as they are, [`prover`] brings both to normal [`forms`] and tries again, and
//! then looks for a [`counterexample`]. [`signatures`] narrow the claim to what a caller or a callee can see.

mod counterexample;
pub mod forms;
pub mod ir;
pub mod prover;
pub mod signatures;
