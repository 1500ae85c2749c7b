//! The result of a proof, and its wording for the user.

use std::fmt::{self, Write};

use super::Both;
use crate::Error;
use crate::asm::StatementId;
use crate::file::File;

/// Whether a stencil is the same in two files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is, from any state.
    Proved,
    /// It is not: an input shows that, or the fault needs none.
    Different(Failure),
    /// The proof failed, and no input was found that shows a difference.
    NotProved(Failure),
}

/// A line of one of the two files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its number, from 1.
    pub number: usize,
    /// Its statement.
    pub text: String,
}

/// Where and why a proof failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    reason: Reason,
    lines: Both<Option<Line>>,
    path: Vec<Fork<usize>>,
    counterexample: Option<Counterexample>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The two functions' next actions, which are of different kinds.
    Unlike(Both<String>),
    Operand {
        of: String,
        what: String,
    },
    Data(String),
    OutOfReach,
    EntryMissing,
    EntryBinding,
    EntryNotFirst,
    PositionDependent,
    Conditional,
    Refused(Error),
    TooManyPaths,
    /// The functions were compared without their signature.
    Unsigned(Box<Reason>, String),
}

/// A fork of a path. For each file that takes part: the branch and whether it is taken, or the start of a switch's arm.
pub type Fork<Position = StatementId> = Both<Option<(Position, Option<bool>)>>;

/// An input, and what each function does on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    pub input: Vec<(String, u64)>,
    pub results: Both<String>,
}

/// A [`Failure`] that still names statements by their ids, and not by their lines.
#[derive(Clone, Debug)]
pub struct Flaw {
    pub reason: Box<Reason>,
    pub places: Both<Option<StatementId>>,
    pub forks: Vec<Fork>,
    pub counterexample: Option<Box<Counterexample>>,
    /// Whether the files differ, whatever the input.
    pub is_certain: bool,
}

/// Of a path with more forks, only the last ones are shown.
const MAX_FORKS: usize = 24;

impl Flaw {
    pub fn new(reason: Reason, places: Both<Option<StatementId>>) -> Flaw {
        Flaw { reason: Box::new(reason), places, forks: Vec::new(), counterexample: None, is_certain: false }
    }

    pub fn certain(reason: Reason, places: Both<Option<StatementId>>) -> Flaw {
        Flaw { is_certain: true, ..Flaw::new(reason, places) }
    }

    pub fn verdict(self, files: Both<&File>) -> Verdict {
        let line = |side: usize, statement: StatementId| {
            let source = &files[side].source;
            let words = source
                .slice(source.statements[statement].code)
                .split(u8::is_ascii_whitespace)
                .filter(|word| !word.is_empty());
            Line {
                number: source.line(statement),
                text: String::from_utf8_lossy(&words.collect::<Vec<_>>().join(&b' ')).into_owned(),
            }
        };
        let forks = self.forks[self.forks.len().saturating_sub(MAX_FORKS)..].iter();
        let path = forks
            .map(|fork| {
                [0, 1]
                    .map(|side| fork[side].map(|(statement, is_taken)| (files[side].source.line(statement), is_taken)))
            })
            .collect();
        let is_different = self.is_certain || self.counterexample.is_some();
        let failure = Failure {
            reason: *self.reason,
            lines: [0, 1].map(|side| self.places[side].map(|place| line(side, place))),
            path,
            counterexample: self.counterexample.map(|counterexample| *counterexample),
        };
        if is_different { Verdict::Different(failure) } else { Verdict::NotProved(failure) }
    }
}

impl Verdict {
    /// The verdict in one line, without the stencil's name: `proved`, or how it failed and why.
    pub fn headline(&self) -> String {
        match self {
            Verdict::Proved => "proved".to_owned(),
            Verdict::Different(failure) => format!("different: {failure}"),
            Verdict::NotProved(failure) => format!("could not prove: {failure}"),
        }
    }

    /// What `stencilopt verify` prints for the stencil `name` of these two files.
    pub fn describe(&self, name: &str, files: [&str; 2]) -> String {
        let details = match self {
            Verdict::Proved => String::new(),
            Verdict::Different(failure) | Verdict::NotProved(failure) => failure.explain(files),
        };
        format!("{name}: {}\n{details}", self.headline())
    }
}

/// Says in one line what differs.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.reason.fmt(f)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Reason::Unlike([before, after]) if before == after => write!(f, "the {before} differs"),
            Reason::Unlike([before, after]) => {
                write!(f, "the first file comes to the {before}, and the second to the {after}")
            }
            Reason::Operand { of, what } => write!(f, "at the {of}, the {what} differs"),
            Reason::Data(name) => write!(f, "the definition of {name} differs"),
            Reason::OutOfReach => write!(f, "a branch or a table's entry cannot reach its target"),
            Reason::EntryMissing => write!(f, "the second file does not have this stencil"),
            Reason::EntryBinding => write!(f, "the entry is global in only one of the files"),
            Reason::EntryNotFirst => write!(f, "code stands before the entry, or in another section"),
            Reason::Conditional => write!(f, "the general form may not hold every value of its holes"),
            Reason::PositionDependent => write!(f, "code that depends on its own layout has changed"),
            Reason::Refused(error) => {
                write!(f, "line {} of the second file: {}", error.line().unwrap_or(1), error.problem())
            }
            Reason::TooManyPaths => write!(f, "the files' loops and branches do not line up"),
            Reason::Unsigned(reason, refusal) => write!(f, "{reason}; the signature is not used: {refusal}"),
        }
    }
}

impl Failure {
    /// The line where each file stands when the proof fails.
    pub fn lines(&self) -> &[Option<Line>; 2] {
        &self.lines
    }

    /// The registers, holes and memory that a run reads, with values that show the difference.
    pub fn input(&self) -> Option<&[(String, u64)]> {
        self.counterexample.as_ref().map(|counterexample| &counterexample.input[..])
    }

    /// The details, as indented lines: the two places, the path to them, and an input that shows the difference.
    pub fn explain(&self, files: [&str; 2]) -> String {
        let mut text = String::new();
        for (file, line) in files.iter().zip(&self.lines) {
            line.iter().for_each(|Line { number, text: code }| _ = writeln!(text, "  {file}:{number}: {code}"));
        }
        if !self.path.is_empty() {
            text += if self.path.len() < MAX_FORKS { "  on the path\n" } else { "  on a path that ends\n" };
        }
        for fork in &self.path {
            let choice = |is_taken| {
                [(Some(true), "taken"), (Some(false), "not taken")]
                    .into_iter()
                    .find(|it| it.0 == is_taken)
                    .map_or("reached by the switch", |it| it.1)
            };
            let parts = files
                .iter()
                .zip(fork)
                .filter_map(|(file, fork)| fork.map(|(line, is_taken)| format!("{file}:{line} {}", choice(is_taken))));
            _ = writeln!(text, "    {}", parts.collect::<Vec<_>>().join(", "));
        }
        if let Some(Counterexample { input, results }) = &self.counterexample {
            let values: Vec<_> = input.iter().map(|(name, value)| format!("{name} = {value:#x}")).collect();
            _ = writeln!(
                text,
                "  with the input {}",
                if values.is_empty() { "of any state".to_owned() } else { values.join(", ") }
            );
            files.iter().zip(results).for_each(|(file, result)| _ = writeln!(text, "    {file} {result}"));
        }
        text
    }
}
