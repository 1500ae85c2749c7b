//! The optimizer. Each pass is a function on one [`Stencil`](crate::stencil::Stencil), and [`pipeline`] gives their
//! order.
//!
//! No pass is trusted: the proof checks the text that is written after them.

mod aarch64;
mod control;
mod driver;
pub mod layout;
mod liveness;
mod pipeline;
mod run;
mod values;
mod variants;
mod x86;

pub use driver::{StencilForms, optimize};
pub use pipeline::{Pipeline, pipeline};
pub use run::{Event, Level, Pass, PassSet, Run, Settings};
