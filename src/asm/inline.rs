//! Finds the `asm` statements of the source, by the comments that compilers put around them.
//!
//! ```text
//! #APP                    LLVM brackets each statement. On Apple's targets it writes `InlineAsm Start` and `End`.
//! # 7 "ops.c" 1           GCC brackets a run of statements in the same way, and each of them by line markers.
//!     rdtsc
//! # 0 "" 2
//! #NO_APP
//! ```

use std::ops::RangeInclusive;

use super::StatementId;

#[derive(Clone, Default)]
pub struct InlineAsm {
    /// The range of each `asm` statement, from the comment that opens it to the comment that closes it, in file order.
    pub ranges: Vec<RangeInclusive<StatementId>>,
    /// All the opening and closing comments, in file order.
    markers: Vec<StatementId>,
    /// Whether the parser is between `#APP` and `#NO_APP`, or their equivalents.
    is_bracketed: bool,
    /// Where the unclosed `asm` statement starts, and whether it contains anything but comments so far.
    open: Option<(StatementId, bool)>,
}

impl InlineAsm {
    /// Reads a line that holds only a comment. `text` starts with that line.
    pub(super) fn comment(&mut self, statement: StatementId, text: &[u8]) {
        let words = &text[text.iter().take_while(|byte| b"#/; ".contains(byte)).count()..];
        if !self.is_bracketed && !matches!(words, [b'A' | b'I' | b'S', ..]) {
            return;
        }
        let opens = match words[..memchr::memchr(b'\n', words).unwrap_or(words.len())].trim_ascii_end() {
            b"APP" | b"InlineAsm Start" | b"Start of file scope inline assembly" => {
                self.is_bracketed = true;
                true
            }
            b"NO_APP" | b"InlineAsm End" | b"End of file scope inline assembly" => {
                self.is_bracketed = false;
                false
            }
            [b'1'..=b'9', .., b'"', b' ', b'1'] => true,
            b"0 \"\" 2" => false,
            _ => return,
        };
        self.markers.push(statement);
        match self.open {
            Some((_, true)) if opens => {}
            _ if opens => self.open = Some((statement, false)),
            _ => self.close(statement),
        }
    }

    /// Notes a label, a directive or an instruction.
    pub(super) fn code(&mut self) {
        if let Some((_, has_code)) = &mut self.open {
            *has_code = true;
        }
    }

    pub(super) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub(super) fn close(&mut self, last: StatementId) {
        self.ranges.extend(self.open.take().map(|(first, _)| first..=last));
    }

    /// The range of the `asm` statement that contains `statement`, if any does.
    pub fn around(&self, statement: StatementId) -> Option<&RangeInclusive<StatementId>> {
        let range = self.ranges.get(self.ranges.partition_point(|range| *range.end() < statement))?;
        range.contains(&statement).then_some(range)
    }

    /// Whether `statement` is a comment that opens or closes inline assembly.
    pub fn is_marker(&self, statement: StatementId) -> bool {
        self.markers.binary_search(&statement).is_ok()
    }
}
