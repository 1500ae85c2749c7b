//! Seeded random stencils in C, for clang and GCC on every target.
//!
//! A stencil takes `(memory, a, b, c, x, y)`: a pointer, three words and two doubles. From any of [`states`], and
//! for any hole values, it has no undefined behaviour and comes to an end.

mod expression;
pub mod set;
mod statement;

use std::ops::Range;

use fastrand::Rng;

use crate::machine::State;
use crate::machine::world::MEMORY;
use crate::target::{Arch, Convention};

/// The rounds of random stencils to test: `STENCILOPT_SEEDS`, as a count or as `FIRST..END`.
pub fn rounds() -> Range<u64> {
    let setting = std::env::var("STENCILOPT_SEEDS").unwrap_or("1".into());
    let (first, end) = setting.split_once("..").unwrap_or(("0", &setting));
    let number = |text: &str| text.parse().expect("STENCILOPT_SEEDS is a count or FIRST..END");
    number(first)..number(end)
}

/// A C file with one stencil for each name in `entries`. The same seed gives the same file.
pub fn source(seed: u64, entries: &[impl AsRef<str>]) -> String {
    let mut writer = Writer { rng: Rng::with_seed(seed), ..Writer::default() };
    let helpers = writer.rng.usize(..3);
    let definitions: Vec<_> = (0..helpers).map(|number| writer.helper(number)).collect();
    writer.helpers = helpers;
    let stencils: Vec<_> = entries.iter().map(|entry| writer.stencil(entry.as_ref())).collect();
    [include_str!("prelude.h"), include_str!("common.h"), &definitions.concat(), &stencils.concat()].concat()
}

/// [`State::samples`] whose first argument points to the memory.
pub fn states(arch: Arch, convention: Convention, seed: u64, count: usize) -> Vec<State> {
    let mut states = State::samples(arch, seed, count);
    for state in &mut states {
        state.set_argument(convention, 0, MEMORY);
    }
    states
}

/// Writes C. Only statements have effects, so the order in which an expression is evaluated never matters.
#[derive(Default)]
struct Writer {
    rng: Rng,
    /// The variables of type `word` in scope.
    words: Vec<String>,
    /// How many helper functions may be called.
    helpers: usize,
    /// How many loops enclose the current statement.
    loops: usize,
    /// Whether a later computed `goto` could, for all a compiler knows, lead back to before the current statement.
    took_label_addresses: bool,
    /// How many more statements the function may take.
    budget: usize,
    /// How many names have been made up.
    names: usize,
    /// Present while writing a [`set`], whose stencils have typed holes and more kinds of statement.
    set: Option<set::Scope>,
}

impl Writer {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.rng.usize(..choices.len())]
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    fn fresh(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn helper(&mut self, number: usize) -> String {
        self.words = vec!["a".into(), "b".into()];
        let (test, early, step, last) = (self.condition(1), self.word(2), self.word(2), self.word(1));
        let result = if self.one_in(3) { format!("host_1({last})") } else { last };
        format!(
            "\nstatic __attribute__((noinline, unused))\n\
             word helper{number}(u8 *memory, word a, word b, double x, double y) {{\n\
             if ({test}) return {early};\n\
             for (word i = b & 3; i; i--) a += {step};\n\
             return {result};\n}}\n"
        )
    }

    fn stencil(&mut self, entry: &str) -> String {
        self.words = vec!["a".into(), "b".into(), "c".into()];
        self.budget = if self.one_in(3) { self.rng.usize(1..4) } else { self.rng.usize(4..20) };
        self.took_label_addresses = false;
        let mut body = String::new();
        while self.budget > 0 {
            body += &self.statement(3);
        }
        let end = if self.one_in(12) { self.exit() } else { "LEAVE(_JIT_CONTINUE);\n".into() };
        format!("\nSTENCIL({entry}) {{\n{body}{end}}}\n")
    }
}
