//! The passes that remove, move or rewrite the instructions within blocks.

pub mod annotate;
pub mod coalesce;
pub mod copies;
pub mod dead;
pub mod empty_asm;
pub mod fold;
pub mod offsets;
pub mod rule;
pub mod sink;
