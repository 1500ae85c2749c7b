//! Writes a file from the statements that were read and the lines that a pass made.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::vocabulary::OperandPrinter;
use crate::asm::symbol::Symbol;
use crate::asm::{Definition, Instruction, Kind, Source, StatementId, SymbolId, Vocabulary, push_name};
use crate::support::arena::Id;
use crate::{Arch, Target};

pub enum OutputLine {
    /// A statement as it was read.
    Kept(StatementId),
    Label(SymbolId),
    Instruction(Box<Instruction>),
    /// `.size symbol, end - symbol`
    Size {
        symbol: SymbolId,
        end: SymbolId,
    },
    /// A whole line, without its line ending.
    Text(Cow<'static, [u8]>),
    /// Prints nothing. Tells the writer of unwind directives that the next [`OutputLine::Instruction`] runs with the stack
    /// frame that the input has at this moment.
    UnwindRowOf(Moment),
}

/// A program point of the input: just before or just after a statement.
#[derive(Clone, Copy)]
pub enum Moment {
    Before(StatementId),
    After(StatementId),
}

impl Moment {
    pub fn statement(self) -> StatementId {
        let (Moment::Before(statement) | Moment::After(statement)) = self;
        statement
    }
}

struct Printer<'a, 'b> {
    source: &'b Source<'a>,
    out: Vec<u8>,
    newline: &'static [u8],
    /// The numbered labels, such as `1:`, that must be printed with their generated names.
    renamed: FxHashSet<SymbolId>,
}

pub fn print(source: &Source, lines: &[OutputLine]) -> Vec<u8> {
    let first_line = &source.text[..memchr::memchr(b'\n', source.text).unwrap_or(0)];
    let mut printer = Printer {
        source,
        out: Vec::with_capacity(source.text.len() + 512),
        newline: if first_line.ends_with(b"\r") { b"\r\n" } else { b"\n" },
        renamed: labels_to_rename(source, lines),
    };
    let mut next_in_input = None;
    for line in lines {
        let kept = match *line {
            OutputLine::Kept(statement) => Some(statement.index()),
            _ => None,
        };
        // Statements that shared a line in the input still share it if they are still adjacent.
        if kept.is_none() || kept != next_in_input {
            printer.end_line();
        }
        next_in_input = kept.map(|index| index + 1);
        printer.line(line);
    }
    printer.end_line();
    printer.out
}

/// Finds the numbered labels that need their generated names: those that a reference such as `1f` would no longer
/// resolve to in this order of lines, and those that a new line defines or uses.
fn labels_to_rename(source: &Source, lines: &[OutputLine]) -> FxHashSet<SymbolId> {
    let mut renamed = FxHashSet::default();
    if !source.symbols.has_numbered() {
        return renamed;
    }
    let mut latest = FxHashMap::default();
    let mut forward_references: FxHashMap<&[u8], Vec<SymbolId>> = FxHashMap::default();
    for line in lines {
        match *line {
            OutputLine::Kept(statement) => {
                for mention in source.mentions(statement) {
                    let symbol = mention.symbol;
                    let Some(number) = source.symbols[symbol].number else { continue };
                    if source.statements[statement].kind == Kind::Label(symbol) {
                        latest.insert(number, symbol);
                        renamed.extend(
                            forward_references.remove(number).into_iter().flatten().filter(|&meant| meant != symbol),
                        );
                        continue;
                    }
                    if source.slice(mention.span).ends_with(b"f") {
                        forward_references.entry(number).or_default().push(symbol);
                    } else if latest.get(number) != Some(&symbol) {
                        renamed.insert(symbol);
                    }
                }
            }
            OutputLine::Label(symbol) => _ = renamed.insert(symbol),
            OutputLine::Instruction(ref instruction) => {
                renamed.extend(instruction.operands().iter().filter_map(|operand| operand.expr()?.symbol))
            }
            OutputLine::Size { .. } | OutputLine::Text(_) | OutputLine::UnwindRowOf(_) => {}
        }
    }
    renamed.extend(forward_references.into_values().flatten());
    // A directive may have a word such as `8b` that names no label.
    let is_label = |symbol: &Symbol| symbol.number.is_some() && symbol.definition != Definition::Undefined;
    renamed.retain(|&symbol| is_label(&source.symbols[symbol]));
    renamed
}

impl Printer<'_, '_> {
    fn end_line(&mut self) {
        if self.out.last().is_some_and(|&byte| byte != b'\n') {
            self.out.extend(self.newline);
        }
    }

    fn line(&mut self, line: &OutputLine) {
        match *line {
            OutputLine::Kept(statement) => self.statement(statement),
            OutputLine::Label(symbol) => {
                self.symbol(symbol);
                self.out.push(b':');
            }
            OutputLine::Instruction(ref instruction) => spell(self.source, instruction, &mut self.out),
            OutputLine::Size { symbol, end } => {
                for (before, symbol) in [("\t.size\t", symbol), (", ", end), ("-", symbol)] {
                    self.out.extend(before.bytes());
                    self.symbol(symbol);
                }
            }
            OutputLine::Text(ref text) => self.out.extend_from_slice(text),
            OutputLine::UnwindRowOf(_) => {}
        }
    }

    fn statement(&mut self, statement: StatementId) {
        let mut rest = self.source.statements[statement].span.range();
        if !self.renamed.is_empty() {
            for mention in self.source.mentions(statement) {
                if !self.renamed.contains(&mention.symbol) {
                    continue;
                }
                self.out.extend_from_slice(&self.source.text[rest.start..mention.span.range().start]);
                self.symbol(mention.symbol);
                rest.start = mention.span.range().end;
            }
        }
        self.out.extend_from_slice(&self.source.text[rest]);
    }

    fn symbol(&mut self, symbol: SymbolId) {
        push_name(&mut self.out, &self.source.symbols[symbol].name);
    }
}

impl Vocabulary for Source<'_> {
    fn target(&self) -> Target {
        self.target
    }

    fn name(&self, symbol: SymbolId) -> &[u8] {
        &self.symbols[symbol].name
    }

    fn formula(&self, _: u32) -> String {
        unreachable!("a file has a marker and a placeholder for each formula")
    }
}

/// Appends an instruction's text, with the tab before it.
pub fn spell(vocabulary: &dyn Vocabulary, instruction: &Instruction, out: &mut Vec<u8>) {
    out.push(b'\t');
    let prefixes = instruction.prefixes;
    for (is_set, prefix) in [(prefixes.long, "{disp32} "), (prefixes.lock, "lock "), (prefixes.repeat, "rep ")] {
        out.extend(if is_set { prefix } else { "" }.bytes());
    }
    out.extend_from_slice(&instruction.mnemonic);
    let mut printer = OperandPrinter { vocabulary, out };
    for (index, &operand) in instruction.operands().iter().enumerate() {
        printer.out.extend_from_slice(if index == 0 { b"\t" } else { b", " });
        printer.out.extend(prefixes.indirect.then_some(b'*'));
        match vocabulary.target().arch {
            Arch::AArch64 => printer.arm_operand(operand),
            Arch::X86_64 | Arch::I686 => printer.att_operand(operand),
        }
    }
}
