//! Why an input was refused, and where.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::{Arch, Target};

/// What is wrong with an input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Problem {
    /// The input holds a NUL byte outside its comments and strings.
    NotText,
    /// The input holds nothing but space.
    Empty,
    /// The input's lines end in a carriage return alone.
    CarriageReturns,
    /// The input is beyond one of the limits that the manual states.
    TooLarge {
        /// What is too large.
        what: &'static str,
        /// The most that is accepted.
        limit: usize,
    },
    /// The input is x86 assembly in Intel syntax.
    IntelSyntax,
    /// The input uses macros, conditionals or includes.
    Macro,
    /// A string or a block comment has no end.
    Unterminated,
    /// A line is no label, directive or instruction.
    NotAssembly,
    /// The text does not say which target it is for.
    TargetUnclear,
    /// The text is for another target than the given one.
    TargetContradicted {
        /// The target that was given.
        given: Target,
        /// The architecture or format that the text shows.
        found: String,
    },
    /// No function matches the entry pattern.
    NoEntry(String),
    /// A local label is used and never defined.
    UndefinedLabel(String),
    /// A label is defined twice.
    DuplicateLabel(String),
    /// An instruction that is in no function names a label of the code, the continuation or a side exit.
    OutsideFunction,
    /// The continuation or a side exit is called rather than jumped to.
    CalledExit(String),
    /// One stencil jumps to two symbols that both match the continuation pattern.
    TwoContinuations(String, String),
    /// An instruction writes the frame pointer, which is reserved.
    FramePointerWritten,
    /// A label has the name of a relocation marker, but does not stand before a fitting instruction.
    StrayMarker,
    /// A contract names a register that the architecture does not have.
    UnknownRegister(String, Arch),
    /// A stencil uses, on entry, a register that the contract leaves out.
    OutsideContract(String),
    /// A function uses, on entry, a register in which its signature has no argument.
    OutsideSignature(String),
    /// A hint of the odds is no percentage.
    BadOdds,
    /// The input is an output in the split layout.
    AlreadySplit,
    /// There is no pass of this name that can be left out.
    UnknownPass(String),
    /// A function depends on its own layout, so it has no blocks to lift.
    Rigid,
    /// Not even a stencil's plainest form could be proved.
    NotProved(String),
    /// A continuation label with a kept jump behind it stands in the middle of a stencil.
    StrayLastJump,
    /// The last jump is to be kept, but the input is an output without it.
    LastJumpGone,
    /// The last jump or the call frame information is to be kept, in the split layout.
    KeptInSplit,
    /// The call frame information is to be kept, and would not be right.
    CannotKeepCfi(Unkeepable),
    /// A stencil has exception handlers or cleanups, which could not run in a copy of it.
    Handlers,
    /// The input is for an architecture that is not supported.
    ForeignArchitecture,
    /// This field of the options is set for `optimize`, but is a promise that only `verify` and `lift` take.
    NotForOptimize(&'static str),
    /// A file of settings has a key that is no option.
    UnknownSetting(String),
    /// A file of settings is no TOML, or has a value that its option refuses.
    BadSetting(String),
}

/// Unwind information that cannot follow a stencil's blocks to their new places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unkeepable {
    /// A table of exception handlers, which holds ranges of code.
    Handlers,
    /// Windows' SEH or FPO directives.
    Windows,
    /// Tables that are written as data.
    RawTables,
    /// A CFI directive whose meaning is not known, or which is out of place.
    Directive,
}

impl Problem {
    /// What the user can do about it.
    pub fn help(&self) -> &'static str {
        match self {
            Problem::NotText => "give assembly as the compiler's -S writes it, not an object file or UTF-16 text",
            Problem::Empty => "check that the compiler ran, and wrote its assembly to this file",
            Problem::CarriageReturns => "save it with LF or CRLF line ends",
            Problem::TooLarge { .. } => "split it into smaller ones",
            Problem::IntelSyntax => "compile with -masm=att, and write inline assembly in AT&T syntax",
            Problem::Macro => "expand it first: `clang -E` for the C preprocessor, `llvm-mc` for assembler macros",
            Problem::Unterminated => "close it; if the file was cut short, compile it again",
            Problem::ForeignArchitecture => "compile for x86-64, i686 or AArch64",
            Problem::NotAssembly => "give assembly as the compiler's -S writes it",
            Problem::TargetUnclear => {
                "if it is for x86-64, i686 or AArch64, name it, as in --target x86_64-unknown-linux-gnu"
            }
            Problem::TargetContradicted { .. } => "give the --target that the file was compiled for, or none",
            Problem::NoEntry(_) => "name the stencils' functions with --entry",
            Problem::UndefinedLabel(_) => "define the label; if the file was cut short, compile it again",
            Problem::DuplicateLabel(_) => "rename one; in inline assembly use a numeric label such as `1:`",
            Problem::OutsideFunction => "put it in a code section, between a function's label and its `.size`",
            Problem::CalledExit(_) => {
                "make it a tail call: `__attribute__((musttail)) return f(...)`, or end with `return f(...)` and optimize with -O2"
            }
            Problem::TwoContinuations(..) => {
                "only one can follow the stencil: narrow --continue, and name the other with --exit"
            }
            Problem::FramePointerWritten => {
                "compile with -Xclang -mframe-pointer=reserved, and avoid __builtin_frame_address, alloca and over-aligned locals"
            }
            Problem::StrayMarker => "start again from the compiler's output",
            Problem::UnknownRegister(..) => "list the target's registers, such as r12,rdi,xmm0 or x20,x21,d0",
            Problem::OutsideSignature(_) => {
                "correct the signature, or give none if the function has a convention of its own"
            }
            Problem::OutsideContract(_) => "add it to --live-out: the stencil before this one must leave it there",
            Problem::BadOdds => "give a number from 0 to 100",
            Problem::AlreadySplit => "start again from the compiler's output",
            Problem::UnknownPass(_) => "`stencilopt opt --help` lists the passes",
            Problem::Rigid => "jump to labels, and not by numbers of bytes or into another function",
            Problem::NotProved(_) => "nothing is written; please report this as a bug, with the file",
            Problem::StrayLastJump | Problem::LastJumpGone => "start again from the compiler's output",
            Problem::KeptInSplit => "use the inline layout, or leave out --keep-last-jump and --keep-cfi",
            Problem::Handlers | Problem::CannotKeepCfi(Unkeepable::Handlers) => {
                "compile with -fno-exceptions or -C panic=abort, and catch exceptions in a function of the host"
            }
            Problem::CannotKeepCfi(Unkeepable::RawTables) => "compile with -fdwarf2-cfi-asm, or leave out --keep-cfi",
            Problem::CannotKeepCfi(_) => "leave out --keep-cfi",
            Problem::NotForOptimize(_) => "set it only in the options for `verify` and `lift`",
            Problem::UnknownSetting(_) => "use a flag's long name without the dashes before it, such as `live-out`",
            Problem::BadSetting(_) => {
                "give `true` or `false` for a switch, a list for a flag that repeats, or a string"
            }
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Problem::NotText => write!(f, "this is a binary file, not assembly text"),
            Problem::Empty => write!(f, "the file is empty"),
            Problem::CarriageReturns => write!(f, "the lines end in a carriage return alone"),
            Problem::TooLarge { what, limit } => write!(f, "{what} is beyond the limit of {limit}"),
            Problem::IntelSyntax => write!(f, "Intel syntax is not supported"),
            Problem::Macro => write!(f, "assembler macros, conditionals and includes are not supported"),
            Problem::Unterminated => write!(f, "this string or comment never ends"),
            Problem::NotAssembly => write!(f, "expected a label, a directive or an instruction"),
            Problem::TargetUnclear => write!(f, "the text does not show which target it is for"),
            Problem::TargetContradicted { given, found } => {
                write!(f, "the target is {given}, but this line is for {found}")
            }
            Problem::NoEntry(pattern) => write!(f, "no entry: no function is named `{pattern}`"),
            Problem::UndefinedLabel(name) => write!(f, "undefined local label `{name}`"),
            Problem::DuplicateLabel(name) => write!(f, "the label `{name}` is defined twice"),
            Problem::OutsideFunction => write!(f, "this instruction is in no function"),
            Problem::CalledExit(name) => write!(f, "`{name}` is called here, but a stencil must leave by a tail call"),
            Problem::TwoContinuations(first, second) => {
                write!(f, "this stencil has two continuations, `{first}` and `{second}`")
            }
            Problem::FramePointerWritten => write!(f, "this instruction writes the reserved frame pointer"),
            Problem::UnknownRegister(name, arch) => {
                write!(f, "the contract names `{name}`, which is no register of {arch}")
            }
            Problem::OutsideSignature(name) => {
                write!(f, "the function uses `{name}` as it finds it, but its signature has no argument there")
            }
            Problem::OutsideContract(name) => {
                write!(f, "the stencil uses `{name}` as it finds it, but the contract does not keep it")
            }
            Problem::Handlers => write!(f, "this function has exception handlers, which cannot run in a stencil"),
            Problem::ForeignArchitecture => write!(f, "this line is for an architecture that is not supported"),
            Problem::BadOdds => write!(f, "these odds are no percentage"),
            Problem::AlreadySplit => write!(f, "this file is in the split layout already"),
            Problem::UnknownPass(name) => write!(f, "there is no pass `{name}` to leave out"),
            Problem::Rigid => write!(f, "this function depends on its own layout, and cannot be lifted"),
            Problem::NotProved(why) | Problem::BadSetting(why) => f.write_str(why),
            Problem::StrayLastJump => write!(f, "the continuation label before this jump ends no stencil"),
            Problem::LastJumpGone => write!(f, "this file is optimized already, and has no last jump to keep"),
            Problem::KeptInSplit => write!(f, "the split layout keeps neither the last jump nor unwind information"),
            Problem::CannotKeepCfi(why) => f.write_str(match why {
                Unkeepable::Handlers => "this table of exception handlers cannot be kept right",
                Unkeepable::Windows => "only DWARF's unwind directives can be kept, not Windows'",
                Unkeepable::RawTables => "unwind tables that are written as data cannot be kept right",
                Unkeepable::Directive => "this unwind directive cannot be kept right",
            }),
            Problem::NotForOptimize(option) => write!(f, "`optimize` has no use for the option `{option}`"),
            Problem::UnknownSetting(key) => write!(f, "there is no option `{key}`"),
            Problem::StrayMarker => write!(f, "this relocation marker does not fit the instruction after it"),
        }
    }
}

/// A refused input: the [`Problem`], and the line that has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<(Problem, Option<SourceLine>)>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct SourceLine {
    line: usize,
    text: String,
    columns: Range<usize>,
}

/// How much of a line a message keeps on each side of the fault.
const CONTEXT_BYTES: usize = 1000;

/// Returns the number, from 1, of the line that holds `offset`.
pub(crate) fn line_number(text: &[u8], offset: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &text[..offset]).count()
}

impl Error {
    pub(crate) fn new(problem: Problem) -> Self {
        Error(Box::new((problem, None)))
    }

    /// Points at the bytes `range` of `text`.
    pub(crate) fn at(problem: Problem, text: &[u8], range: Range<usize>) -> Self {
        let start = memchr::memrchr(b'\n', &text[..range.start]).map_or(0, |newline| newline + 1);
        let end = memchr::memchr(b'\n', &text[range.start..]).map_or(text.len(), |length| range.start + length);
        let end = end.min(range.start + CONTEXT_BYTES);
        let marked_end = range.end.min(end);
        let before = &text[start.max(range.start.saturating_sub(CONTEXT_BYTES))..range.start];
        let mut line = String::from_utf8_lossy(before).into_owned();
        let first = line.len();
        line += &String::from_utf8_lossy(&text[range.start..marked_end]);
        let columns = first..line.len();
        line += &String::from_utf8_lossy(text[marked_end..end].trim_ascii_end());
        Error(Box::new((problem, Some(SourceLine { line: line_number(text, start), text: line, columns }))))
    }

    /// What is wrong.
    pub fn problem(&self) -> &Problem {
        &self.0.0
    }

    /// The number, from 1, of the line at fault, unless the fault is the whole file's.
    pub fn line(&self) -> Option<usize> {
        self.0.1.as_ref().map(|place| place.line)
    }

    /// Renders the message as a compiler would, with the file's name, the line's text and what to do.
    pub fn render(&self, file: &str) -> String {
        let (problem, place) = &*self.0;
        let title = if place.is_some() { problem.to_string() } else { format!("{file}: {problem}") };
        let mut group = Group::with_title(Level::ERROR.primary_title(title));
        if let Some(place) = place {
            let marked = AnnotationKind::Primary.span(place.columns.clone());
            group = group.element(Snippet::source(&place.text).path(file).line_start(place.line).annotation(marked));
        }
        Renderer::plain().render(&[group.element(Level::HELP.message(problem.help()))])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render("<input>"))
    }
}

impl std::error::Error for Error {}
