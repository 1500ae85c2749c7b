//! Short names that need no allocation.

use std::fmt;
use std::ops::Deref;

/// A short name in lower case, such as a mnemonic. A longer one is cut and ends in `?`, so that it matches nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Word {
    bytes: [u8; 15],
    len: u8,
}

impl Word {
    /// The word that `text` spells.
    pub fn new(text: &[u8]) -> Self {
        Word::default().then(text)
    }

    /// This word with `text` after it.
    pub fn then(mut self, text: &[u8]) -> Self {
        for byte in text {
            if self.len as usize == self.bytes.len() {
                self.bytes[self.len as usize - 1] = b'?';
                break;
            }
            self.bytes[self.len as usize] = byte.to_ascii_lowercase();
            self.len += 1;
        }
        self
    }
}

impl Deref for Word {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len as usize]
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(self))
    }
}
