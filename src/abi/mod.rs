//! What stencils agree on with each other, with their callees and with their patcher.

#[cfg_attr(
    not(feature = "compare"),
    expect(dead_code, reason = "the lifter follows signatures, but only `compare` declares any")
)]
pub mod call;
pub mod contract;
pub mod convention;
pub mod labels;
pub mod names;
#[cfg(feature = "compare")]
pub mod refusal;
