//! Compares the output of two compilers, for `verify` and `lift`. `opt` and `build` need none of this.
//!
//! If the proof fails on two functions as lifted, [`retry`] brings both to normal [`forms`] and tries again. If that
//! fails too, it looks for a [`counterexample`]. [`signatures`] narrow the comparison to what a caller or a callee can
//! observe.

mod counterexample;
pub mod forms;
pub mod ir;
pub mod retry;
pub mod signatures;
