//! The passes that only x86-64 needs.

pub mod pushes;
