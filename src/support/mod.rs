//! What any other module may use: typed ids, graphs, targets, errors, files and threads.

pub mod arena;
pub mod disk;
pub mod dominators;
pub mod error;
pub mod graph;
pub mod parallel;
pub mod target;
pub mod word;
