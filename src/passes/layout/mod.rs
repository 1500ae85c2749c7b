//! The passes that decide where each block stands, and the model of what that costs.

pub mod arms;
pub mod cost;
pub mod order;
pub mod reach;
pub mod size;
pub mod split;
