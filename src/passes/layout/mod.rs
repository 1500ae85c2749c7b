//! The passes that decide each block's section and position, and the model of what a layout costs.

pub mod arms;
pub mod cost;
pub mod order;
pub mod reach;
pub mod size;
pub mod split;
