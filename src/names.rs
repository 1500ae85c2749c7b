//! Which symbols are entries, continuations and side exits.

use std::fmt;
use std::str::FromStr;

use regex_lite::Regex;

/// A set of symbol names, each matched whole and as C spells it, without the target's leading underscore.
///
/// It is written as a name or as a regular expression, in which a `*` at the start or after a letter, a digit or `_`
/// stands for any text.
///
/// ```
/// use stencilopt::Pattern;
///
/// let pattern: Pattern = "op_*|start".parse().unwrap();
/// assert!(pattern.matches("op_add") && pattern.matches("start"));
/// assert!(!pattern.matches("restart"));
/// ```
#[derive(Clone, Debug)]
pub struct Pattern {
    text: String,
    /// Most patterns only list names, and need no regular expression.
    regex: Option<Regex>,
}

/// A [`Pattern`] that is no valid regular expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadPattern(String);

impl fmt::Display for BadPattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "not a name or a regular expression: {}", self.0)
    }
}

impl std::error::Error for BadPattern {}

impl Pattern {
    fn listing(names: &str) -> Pattern {
        Pattern { text: names.to_owned(), regex: None }
    }

    /// Whether `name` is in the set.
    pub fn matches(&self, name: impl AsRef<[u8]>) -> bool {
        let name = name.as_ref();
        self.text.as_bytes().split(|&byte| byte == b'|').any(|listed| listed == name)
            || self.regex.as_ref().is_some_and(|regex| regex.is_match(&String::from_utf8_lossy(name)))
    }
}

impl FromStr for Pattern {
    type Err = BadPattern;

    fn from_str(text: &str) -> Result<Self, BadPattern> {
        // A leading `?` is Microsoft's mangling.
        if !text.contains(['*', '+', '?', '(', '[', '{', '\\', '^', '$']) || text.starts_with('?') {
            return Ok(Pattern::listing(text));
        }
        let mut expression = String::new();
        for character in text.chars() {
            let mut before = expression.chars().rev();
            let follows_name = before.next().is_none_or(|last| last.is_alphanumeric() || "_|(".contains(last));
            if character == '*' && follows_name && before.next() != Some('\\') {
                expression.push('.');
            }
            expression.push(character);
        }
        let regex = Regex::new(&format!("^(?:{expression})$")).map_err(|error| BadPattern(error.to_string()))?;
        Ok(Pattern { text: text.to_owned(), regex: Some(regex) })
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// What a JIT calls the parts of its stencils. The default is CPython's names.
#[derive(Clone, Debug)]
pub struct Names {
    /// The functions that are stencils.
    pub entry: Pattern,
    /// The symbol that a stencil jumps to for the next stencil to run.
    pub continuation: Pattern,
    /// The symbols that stand for other stencils of the program.
    pub exits: Pattern,
}

impl Default for Names {
    fn default() -> Self {
        Names {
            entry: Pattern::listing("_JIT_ENTRY"),
            continuation: Pattern::listing("_JIT_CONTINUE"),
            exits: Pattern::listing("_JIT_JUMP_TARGET|_JIT_ERROR_TARGET"),
        }
    }
}
