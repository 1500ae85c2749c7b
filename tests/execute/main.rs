//! Tests that compile, assemble and run stencils. `docs/testing.md` describes them.

mod agreement;
mod assembly;
mod harness;
mod subject;
