//! Checks that bytes are assembly text, finds their target, and parses them.

use super::{Source, detect, parse};
use crate::support::disk::check_size;
use crate::{Error, Problem, Target};

/// A sanity limit, far above the length of any line that a compiler writes.
const MAX_LINE_BYTES: usize = 1 << 24;

/// Object files and UTF-16 text have a NUL within this many bytes of their start.
const BINARY_PROBE_BYTES: usize = 16;

/// Rejects text whose lines end in carriage returns alone, and lines longer than [`MAX_LINE_BYTES`].
fn check_lines(text: &[u8]) -> Result<(), Error> {
    if !text.contains(&b'\n') && text.trim_ascii().contains(&b'\r') {
        return Err(Error::new(Problem::CarriageReturns));
    }
    let mut start = 0;
    while let Some(stretch) = text.get(start..=start + MAX_LINE_BYTES) {
        let too_long = Problem::TooLarge { what: "this line's length in bytes", limit: MAX_LINE_BYTES };
        start += 1 + memchr::memrchr(b'\n', stretch).ok_or_else(|| Error::at(too_long, text, start..start + 1))?;
    }
    Ok(())
}

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

impl<'a> Source<'a> {
    /// Parses `text` for `target`. Without a `target`, detects one from the text.
    pub fn parse(text: &'a [u8], target: Option<Target>) -> Result<Self, Error> {
        check_size(text.len() as u64)?;
        // Only the start is checked, because clang writes NULs in the comments of debug data.
        if text.iter().take(BINARY_PROBE_BYTES).any(|&byte| byte == 0) {
            return Err(Error::new(Problem::NotText));
        }
        let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        if text.trim_ascii_start().is_empty() {
            return Err(Error::new(Problem::Empty));
        }
        check_lines(text)?;
        parse::parse(text, detect::target(text, target)?)
    }

    /// Parses a text that [`Source::parse`] has accepted for `target`, or that was printed from such a text.
    pub fn parse_known(text: &'a [u8], target: Target) -> Result<Self, Error> {
        check_size(text.len() as u64)?;
        parse::parse(text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text), target)
    }
}
