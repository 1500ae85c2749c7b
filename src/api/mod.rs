//! The library's functions on assembly text, with their options and warnings.

#[cfg(feature = "golden")]
pub mod golden;
#[cfg(feature = "internals")]
pub mod internals;
pub mod optimize;
pub mod options;
pub mod unmatched;
#[cfg(feature = "compare")]
pub mod verify;
pub mod warning;
