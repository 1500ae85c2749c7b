//! Finds the user's patterns that match no symbol in a whole run. Such a pattern is most likely misspelt.

use std::fmt;
use std::path::Path;
use std::sync::Mutex;

use crate::abi::labels::is_continuation_label;
use crate::asm::{Definition, Source};
use crate::{Names, Options, Pattern, Target};

/// What a pattern is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PatternUse {
    /// It names the stencils.
    Entry,
    /// It names the continuation.
    Continuation,
    /// It names the side exits.
    Exit,
    /// It names holes.
    Hole,
    /// It names the stencils, side exits and continuations that narrow a contract.
    Narrowing,
    /// It names the functions that have a signature.
    Signature,
}

/// A pattern, or one of the alternatives between its bars, that matches nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unmatched {
    /// What the pattern is for.
    pub usage: PatternUse,
    /// The pattern or the alternative.
    pub pattern: String,
    /// Whether it is the whole pattern.
    pub is_whole: bool,
}

impl fmt::Display for Unmatched {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (flag, what) = match self.usage {
            PatternUse::Entry => ("--entry", "function"),
            PatternUse::Continuation => ("--continue", "symbol"),
            PatternUse::Exit => ("--exit", "symbol"),
            PatternUse::Hole => ("--hole", "undefined symbol"),
            PatternUse::Narrowing => ("--live-out", "stencil, side exit or continuation"),
            PatternUse::Signature => ("--signature", "symbol"),
        };
        write!(f, "`{}` in {flag} matches no {what}", self.pattern)
    }
}

struct Watched {
    usage: PatternUse,
    whole: Pattern,
    /// The alternatives that have matched nothing yet, each with what it is matched as.
    pending: Vec<(String, Pattern)>,
    count: usize,
}

/// Watches the patterns of some [`Options`] over the inputs of a run, which several threads may read.
///
/// ```
/// let names = stencilopt::Names { continuation: "goon".parse().unwrap(), ..Default::default() };
/// let check = stencilopt::PatternCheck::new(&stencilopt::Options { names, ..Default::default() });
/// check.see(b".type _JIT_ENTRY, @function\n_JIT_ENTRY: jmp go_on\n");
/// assert_eq!(check.unmatched()[0].to_string(), "`goon` in --continue matches no symbol");
/// ```
pub struct PatternCheck {
    target: Option<Target>,
    names: Names,
    watched: Mutex<Vec<Watched>>,
}

impl PatternCheck {
    /// Watches every pattern but the default names.
    pub fn new(options: &Options) -> Self {
        let mut check = PatternCheck::of_names(options.target, &options.names);
        check.watch_names(&options.names);
        for (pattern, _) in options.contract.iter().flat_map(|contract| &contract.narrowed) {
            check.watch(PatternUse::Narrowing, pattern, Pattern::clone);
        }
        options.holes.iter().for_each(|holes| check.watch(PatternUse::Hole, holes, Pattern::clone));
        #[cfg(feature = "compare")]
        options.signatures.iter().for_each(|it| check.watch(PatternUse::Signature, &it.names, Pattern::clone));
        check
    }

    /// Watches nothing yet. `names` say which symbols a narrowing can match.
    pub(crate) fn of_names(target: Option<Target>, names: &Names) -> Self {
        PatternCheck { target, names: names.clone(), watched: Mutex::default() }
    }

    pub(crate) fn watch_names(&mut self, Names { entry, continuation, exits }: &Names) {
        self.watch(PatternUse::Entry, entry, Pattern::clone);
        self.watch(PatternUse::Continuation, continuation, Pattern::clone);
        self.watch(PatternUse::Exit, exits, Pattern::clone);
    }

    /// Watches one pattern. `widened` maps each of its alternatives to the pattern that is really matched against symbols.
    pub(crate) fn watch(&mut self, usage: PatternUse, pattern: &Pattern, widened: impl Fn(&Pattern) -> Pattern) {
        if usage != PatternUse::Narrowing && pattern.is_default() {
            return;
        }
        let mut alternatives = pattern.alternatives();
        let count = alternatives.len();
        alternatives.retain(|text| usage == PatternUse::Narrowing || !Names::is_default(text));
        let parsed = |text: &str| Some((text.to_owned(), widened(&text.parse().ok()?)));
        let pending: Vec<_> = alternatives.into_iter().filter_map(parsed).collect();
        if !pending.is_empty() {
            self.watched.get_mut().expect("no panic while it is held").push(Watched {
                usage,
                whole: pattern.clone(),
                pending,
                count,
            });
        }
    }

    /// Notes what matches in one more input. Text that is no assembly matches nothing.
    pub fn see(&self, text: &[u8]) {
        let is_settled = self.watched.lock().expect("no panic while it is held").is_empty();
        if !is_settled && let Ok(source) = Source::parse(text, self.target) {
            self.see_source(&source);
        }
    }

    /// As [`see`](Self::see), for a file whose name is that of its `_JIT_ENTRY`.
    pub fn see_file(&self, file: &Path, text: &[u8]) {
        let name = file.file_stem().unwrap_or_default().as_encoded_bytes();
        self.watched.lock().expect("no panic while it is held").retain_mut(|Watched { usage, pending, .. }| {
            pending.retain(|(_, pattern)| {
                *usage != PatternUse::Narrowing || !pattern.matches(name) || !has_default_entry(text)
            });
            !pending.is_empty()
        });
        self.see(text);
    }

    pub(crate) fn see_source(&self, source: &Source) {
        let symbols = &source.symbols;
        let mut watched = self.watched.lock().expect("no panic while it is held");
        for (id, symbol) in symbols.entries() {
            if watched.is_empty() {
                break;
            }
            let is_named = |pattern: &Pattern| pattern.matches(symbols.c_name(id)) || pattern.matches(&symbol.name);
            let is_defined = symbol.definition != Definition::Undefined;
            watched.retain_mut(|Watched { usage, pending, .. }| {
                pending.retain(|(_, pattern)| !match usage {
                    // Optimized text has a label in place of the continuation.
                    PatternUse::Continuation if symbol.is_local => is_continuation_label(source.target, &symbol.name),
                    _ if symbol.is_local || !is_named(pattern) => false,
                    PatternUse::Entry => is_defined,
                    PatternUse::Hole => !is_defined,
                    PatternUse::Narrowing if is_defined => is_named(&self.names.entry),
                    PatternUse::Narrowing => is_named(&self.names.exits) || is_named(&self.names.continuation),
                    _ => true,
                });
                !pending.is_empty()
            });
        }
    }

    /// The patterns that have matched in no input so far.
    pub fn unmatched(&self) -> Vec<Unmatched> {
        let mut unmatched = Vec::new();
        for &Watched { usage, ref whole, ref pending, count } in
            self.watched.lock().expect("no panic while it is held").iter()
        {
            if pending.len() == count {
                unmatched.push(Unmatched { usage, pattern: whole.to_string(), is_whole: true });
            } else {
                unmatched.extend(pending.iter().map(|(text, _)| Unmatched {
                    usage,
                    pattern: text.clone(),
                    is_whole: false,
                }));
            }
        }
        unmatched
    }
}

fn has_default_entry(text: &[u8]) -> bool {
    memchr::memmem::find(text, b"_JIT_ENTRY:").is_some()
}
