//! Bounds the end gap: the bytes between a stencil's last block and its end label.

use crate::asm::StatementId;
use crate::file::{Extent, File, Origins};

/// A branch may need two extra jumps to reach its destinations, so no function grows by more than this factor.
const MAX_GROWTH: u64 = 3;

fn greatest_size(file: &File, statements: &[StatementId]) -> u64 {
    statements.iter().map(|&statement| file.size_bounds(statement).1).sum()
}

/// An upper bound on the bytes that a function or a run of data adds to the output of a single-stencil file.
fn share_of_single(file: &File, extent: &Extent) -> u64 {
    extent.first_bytes.map_or(0, |_| MAX_GROWTH * greatest_size(file, &extent.statements).max(1))
}

/// An upper bound on the size of all the code in a single-stencil file. `None` for any other file, or if the file has
/// only its entry function.
pub fn size_of_single(file: &File) -> Option<u64> {
    let has_more = file.is_single_stencil() && file.extents.len() > 1;
    has_more.then(|| file.extents.iter().map(|extent| share_of_single(file, extent)).sum())
}

/// An upper bound on the bytes between a function's last block and its end label. `size_of_single` is the result of
/// [`size_of_single`] for the file.
pub fn end_gap(file: &File, origins: &Origins, size_of_single: Option<u64>) -> u64 {
    let extent = &file.extents[origins.extent];
    let size = |statements| greatest_size(file, statements);
    let inline_data: u64 = origins.inline_data.iter().map(|data| size(&extent.statements[data.clone()])).sum();
    // A literal takes at most twice the room of the instruction that loads it.
    let literals = if file.has_literals(origins.extent) { 2 * size(&extent.statements) } else { 0 };
    inline_data + literals + size_of_single.map_or(0, |all| all - share_of_single(file, extent))
}
