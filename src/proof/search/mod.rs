//! The search for a proof. It chooses the kernel's rules and proposes its cut points. None of it is trusted: a bug here
//! can only lose a proof.
//!
//! Each function runs alone up to its next effect, branch or exit, where the other must match it. A branch splits the path.
//! Where both functions come to a *join*, a block that several edges lead to, the paths that meet there are generalized to
//! one cut point, so the work grows with the functions and not with their paths. Generalizing forgets how values relate,
//! so there are several [`Strategy`]s for where to do it.

mod joins;
mod lookahead;
mod meeting;
mod walk;

pub use walk::{Stuck, prove};
