//! Optimizes the stencils of copy-and-patch JITs.

#![warn(missing_docs)]

mod target;

pub use target::{Arch, Format, Target, UnknownTarget};
