//! Which symbols are entries, continuations and side exits.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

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
    // The parts are shared, since the options are copied for each file.
    text: Arc<str>,
    /// The parts of `text` between `|` characters, as literal names, sorted.
    names: Arc<[Box<[u8]>]>,
    /// The text before the `*` of each alternative of the form `name*`.
    prefixes: Vec<Box<[u8]>>,
    /// Matches the remaining alternatives. A regular expression is slow, and most patterns need none.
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
    /// A pattern that matches exactly the `names`, which are separated by `|`.
    fn listing(names: &str) -> Pattern {
        let (text, mut names) = (names.into(), Vec::from_iter(names.split('|').map(|name| name.as_bytes().into())));
        names.sort();
        Pattern { text, names: names.into(), prefixes: Vec::new(), regex: None }
    }

    /// The pattern's alternatives, split at `|`. A pattern with a group, a class or an escape is returned whole.
    pub(crate) fn alternatives(&self) -> Vec<&str> {
        alternatives(&self.text)
    }

    /// Whether it is the default of one of the [`Names`].
    pub(crate) fn is_default(&self) -> bool {
        DEFAULTS.contains(&&*self.text)
    }

    /// Whether `name` is in the set.
    pub fn matches(&self, name: impl AsRef<[u8]>) -> bool {
        let name = name.as_ref();
        self.names.binary_search_by(|listed| (**listed).cmp(name)).is_ok()
            || self.prefixes.iter().any(|prefix| name.starts_with(prefix))
            || self.regex.as_ref().is_some_and(|regex| regex.is_match(&String::from_utf8_lossy(name)))
    }
}

fn alternatives(text: &str) -> Vec<&str> {
    // In a group, a class or an escape, a `|` does not separate top-level alternatives.
    if text.contains(['(', '[', '\\']) { vec![text] } else { text.split('|').collect() }
}

impl FromStr for Pattern {
    type Err = BadPattern;

    fn from_str(text: &str) -> Result<Self, BadPattern> {
        let mut pattern = Pattern::listing(text);
        // A leading `?` starts a name in Microsoft's C++ mangling, which is matched literally.
        if text.starts_with('?') {
            return Ok(pattern);
        }
        let parts = alternatives(text);
        let mut others = Vec::new();
        for part in parts.into_iter().filter(|part| part.contains(['*', '+', '?', '(', '[', '{', '\\', '^', '$'])) {
            match part.strip_suffix('*').filter(|prefix| prefix.chars().all(|it| it.is_alphanumeric() || it == '_')) {
                Some(prefix) => pattern.prefixes.push(prefix.as_bytes().into()),
                None => others.push(part),
            }
        }
        if others.is_empty() {
            return Ok(pattern);
        }
        let mut expression = String::new();
        for character in others.join("|").chars() {
            let mut before = expression.chars().rev();
            let follows_name = before.next().is_none_or(|last| last.is_alphanumeric() || "_|(".contains(last));
            if character == '*' && follows_name && before.next() != Some('\\') {
                expression.push('.');
            }
            expression.push(character);
        }
        let regex = Regex::new(&format!("^(?:{expression})$")).map_err(|error| BadPattern(error.to_string()))?;
        Ok(Pattern { regex: Some(regex), ..pattern })
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// The symbol names that a JIT uses for its stencils and their exits. The default is CPython's names.
#[derive(Clone, Debug)]
pub struct Names {
    /// The functions that are stencils.
    pub entry: Pattern,
    /// The symbol that a stencil jumps to for the next stencil to run.
    pub continuation: Pattern,
    /// The symbols that stand for other stencils of the program.
    pub exits: Pattern,
}

const DEFAULTS: [&str; 3] = ["_JIT_ENTRY", "_JIT_CONTINUE", "_JIT_JUMP_TARGET|_JIT_ERROR_TARGET"];

impl Names {
    pub(crate) fn is_default(name: &str) -> bool {
        DEFAULTS.iter().flat_map(|names| names.split('|')).any(|default| default == name)
    }
}

impl Default for Names {
    fn default() -> Self {
        let [entry, continuation, exits] = DEFAULTS.map(Pattern::listing);
        Names { entry, continuation, exits }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_prefixes_and_expressions_mix() {
        let rows = [
            ("b|a|op_*", "a b op_ op_add", "ab op xop_add"),
            ("f.cold|op*|*_slow|x+", "f.cold op add_slow xx", "f_cold add_slower y"),
            ("(a|b)_*|c", "a_ b_1 c", "a c_1"),
            ("a[|b]", "a| ab", "a"),
            ("?f@@YAXXZ|g", "?f@@YAXXZ g", "f@@YAXXZ"),
        ];
        for (text, members, others) in rows {
            let pattern: Pattern = text.parse().unwrap();
            assert!(members.split(' ').all(|name| pattern.matches(name)), "{text}");
            assert!(!others.split(' ').any(|name| pattern.matches(name)), "{text}");
        }
    }
}
