//! What each fuzz target checks.
//!
//! Each module has `seeds`, some good inputs, and `check`, which panics at a fault of stencilopt's and otherwise returns
//! whether the input got past the refusals. libFuzzer and the seeded tests call the same `check`.

#![warn(missing_docs)]

pub mod assembly;
pub mod flow;
pub mod ir;
pub mod object;
#[cfg(test)]
mod tests;

use std::fs;

use testkit::vm;

/// The text of the sample stencils that exist for every target.
fn samples() -> impl Iterator<Item = Vec<u8>> {
    let folder = vm::stencils_dir();
    let everywhere = vm::files_under(&folder.join("i686-pc-windows-msvc"), "s");
    let is_common = move |file: &std::path::PathBuf| everywhere.iter().any(|name| file.ends_with(name));
    let files = vm::files_under(&folder, "s").into_iter().filter(is_common);
    files.map(move |file| fs::read(folder.join(file)).expect("the samples are readable"))
}
