//! Places in a program that exits jump to.

/// A place in a program that exits can jump to, before or after it is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub(crate) u32);

/// The offset of a label not yet bound, or of shared data not yet used.
pub(crate) const NOWHERE: u32 = u32::MAX;

impl Label {
    #[inline]
    pub(crate) fn offset_in(self, labels: &[u32]) -> Option<usize> {
        labels.get(self.0 as usize).filter(|&&offset| offset != NOWHERE).map(|&offset| offset as usize)
    }
}
