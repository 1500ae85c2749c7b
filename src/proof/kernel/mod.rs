//! The kernel: the only code that can accept two functions as equivalent.
//!
//! # The claim
//!
//! A [`Claim`] names two functions in the IR. Both start in one arbitrary machine state. They are *equivalent* if they then
//! perform the same sequence of *effects* (loads, stores, calls, fences and opaque instructions) with the same operands,
//! and either both run for ever, or both leave by the same exit with the same values in the live registers and in the
//! stack slots that the first lists. A load from constant data is no effect, nor is one from memory that the claim calls
//! plain.
//!
//! The second function may be more defined than the first. Where the first hands on no value (the padding register, or
//! uninitialized memory), the second may hand on anything. The claim says nothing of what follows once the first function
//! reaches `unreachable`, and covers only the runs in which the second function's assumptions hold.
//!
//! # States
//!
//! A [`State`] describes a set of *configurations*: moments in a joint run, at which both functions have performed the
//! same effects so far. It holds a position in each function, a term for each value that is in scope there, terms for some
//! registers and words of memory, and the branch conditions that are known. A configuration belongs to the state if some
//! assignment of numbers to the terms' variables gives all those terms the configuration's values and makes the conditions
//! true. Symbols and unknown functions are no variables: each has one meaning for the whole run.
//!
//! Terms are hash-consed, so equal terms have equal values under every assignment. Two values count as equal only if their
//! terms are, once a selection whose condition is known has been replaced by its arm. There is no solver.
//!
//! One copy of the machine's registers and memory serves both functions. The IR keeps a written register as a value, and
//! hands it to the machine only at a call or an exit. There it is compared, so whatever runs next sees the same values
//! from both functions, in every register that holds a value at all.
//!
//! # The invariant
//!
//! Call a configuration *safe* if the rest of its run meets the claim. A [`Path`] is a state whose configurations have
//! still to be shown safe. Only the kernel can make, change or end one, and it counts those that are open.
//!
//! > If every configuration of every open path is safe, then the claim holds.
//!
//! That is true after [`Kernel::start`]. Its one path holds all starting configurations that meet the assumptions with
//! which the second function opens. Each rule keeps it true:
//!
//! | Rule | Replaces a path by | Because |
//! |---|---|---|
//! | [`advance`](Kernel::advance) | The same, with one function further on | That function does nothing observable on the way, and its course follows from the state. |
//! | [`split`](Kernel::split) | One path where a condition holds, and one where it does not | Each configuration is in one of the two. |
//! | [`perform`](Kernel::perform) | The same, with both functions past an effect | The two effects are equal, so both get the same result, which is a new variable. |
//! | [`switch`](Kernel::switch) | One path for each label | Both functions jump to the same address. |
//! | [`leave`](Kernel::leave) | Nothing | Both functions leave in the same way, so its configurations are safe. |
//! | [`cut`](Kernel::cut) | (adds a path) | One more open path only weakens the invariant. |
//! | [`close`](Kernel::close) | Nothing | Its configurations all belong to a cut point: see below. |
//!
//! So when [`Kernel::finish`] finds no open path, the claim holds.
//!
//! # Cut points, and why loops are sound
//!
//! A *cut point* is any state that the caller proposes, such as a loop invariant. `cut` opens a path for it. `close` ends
//! a path whose state *entails* a cut point, which means that each of its configurations belongs to the cut point. The
//! path that is closed may descend from that very cut point, so the reasoning is circular, and needs an argument.
//!
//! Take any run that the claim covers. By the rules above, it follows one chain of paths, along which all effects are equal.
//! The chain reaches an open path, whose configurations the invariant takes to be safe; or it ends in `leave`; or it
//! passes from cut point to cut point for ever. What is left to exclude is
//! an endless chain in which one function stands still, since that function might go on to an effect or an exit which the
//! other never matches. `close` therefore lets a path end at a cut point only if that is *newer* than the one which the
//! path came from, or if *both* functions have moved since. There are finitely many cut points, so an endless chain has
//! endlessly many steps of the second kind, and both functions run for ever.
//!
//! # What is not trusted
//!
//! The caller decides which rule to apply where, and which cut points to propose. That is the *search*, in `proof::search`.
//! A wrong choice makes a rule fail or leaves a path open. The search cannot change the claim, edit a path or build a term
//! other than a variable, and a kernel refuses the paths of another. The verdict is read from the [`Goal`], which trusted
//! code makes and only `finish` can mark.
//!
//! [`identical`] is a shortcut beside these rules, for two functions whose instructions differ only in jumps.

mod claim;
mod conditions;
mod evaluate;
pub mod identical;
mod matching;
mod rules;
mod state;
#[cfg(all(test, feature = "compare"))]
mod tests;

pub use claim::{Both, Claim, Key, KeyInfo, KeyTable};
pub use conditions::Conditions;
pub use evaluate::{Evaluator, Move, Next, is_uninitialized};
pub use matching::Mismatch;
pub use rules::{CutId, Goal, Kernel, Path, Proved};
pub use state::{Cursor, Location, State};
