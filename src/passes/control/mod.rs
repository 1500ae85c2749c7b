//! The passes that change which blocks there are, and where their jumps go.

pub mod direct;
pub mod duplicate;
pub mod hints;
pub mod hoist;
pub mod thread;
pub mod unreachable;
