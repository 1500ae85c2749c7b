//! Splits a file into statements, and records what each defines and mentions.

use super::cursor::{SymbolMode, TextCursor};
use super::directive::is_macro;
use super::section::Sections;
use super::symbol::Symbol;
use super::{
    Definition, Directive, Expr, InlineAsm, Instruction, InstructionId, Kind, Reloc, Source, Span, Statement,
    StatementId, SymbolId, Symbols, foreign,
};
use crate::support::arena::Arena;
use crate::support::word::Word;
use crate::{Arch, Error, Problem, Target};

struct Parser<'a, 'b> {
    cursor: TextCursor<'a, 'b>,
    sections: Sections<'a>,
    instructions: Arena<InstructionId, Instruction>,
    statement: StatementId,
    /// The symbol that the latest COFF `.def` names.
    described: Option<SymbolId>,
    inline_asm: InlineAsm,
    passes_scalable_vectors: bool,
}

pub(super) fn parse(text: &[u8], target: Target) -> Result<Source<'_>, Error> {
    let lines = memchr::memchr_iter(b'\n', text).count() + 1;
    let mut symbols = Symbols::new(text, target);
    let mut mentions = Vec::with_capacity(lines);
    let mut statements = Arena::with_capacity(lines);
    let mut parser = Parser {
        cursor: TextCursor::new(text, 0, target, SymbolMode::Record(&mut symbols, &mut mentions)),
        sections: Sections::new(),
        instructions: Arena::with_capacity(lines * 3 / 4),
        statement: StatementId::default(),
        described: None,
        inline_asm: InlineAsm::default(),
        passes_scalable_vectors: false,
    };
    while parser.cursor.position < text.len() {
        parser.statement = statements.next_id();
        statements.push(parser.statement());
        if let Some(error) = parser.cursor.error {
            return Err(error);
        }
    }
    parser.inline_asm.close(parser.statement);
    let Parser { sections, instructions, inline_asm, passes_scalable_vectors, .. } = parser;
    let source = Source {
        text,
        target,
        statements: statements.into(),
        instructions: instructions.into(),
        symbols,
        sections: sections.all,
        inline_asm,
        passes_scalable_vectors,
        mentions,
        newlines: Default::default(),
    };
    check_local_labels(&source)?;
    Ok(source)
}

/// Rejects a file whose code or data uses a local label that it does not define.
fn check_local_labels(source: &Source) -> Result<(), Error> {
    let is_missing = |symbol: &Symbol| symbol.is_local && symbol.definition == Definition::Undefined;
    if !source.symbols.entries().any(|(_, symbol)| is_missing(symbol)) {
        return Ok(());
    }
    for (id, statement) in source.statements.entries() {
        if matches!(
            statement.kind,
            Kind::Instruction(_) | Kind::Assignment(_) | Kind::Directive(Directive::Integers(_) | Directive::Size)
        ) && let Some(mention) =
            source.mentions(id).iter().find(|mention| is_missing(&source.symbols[mention.symbol]))
        {
            let name = String::from_utf8_lossy(source.slice(mention.span)).into_owned();
            return Err(Error::at(Problem::UndefinedLabel(name), source.text, mention.span.range()));
        }
    }
    Ok(())
}

impl<'a> Parser<'a, '_> {
    /// The symbol table, and the number of mentions so far.
    fn recorded(&mut self) -> (&mut Symbols<'a>, u32) {
        let SymbolMode::Record(symbols, mentions) = &mut self.cursor.symbol_mode else {
            unreachable!("the parser records")
        };
        (symbols, mentions.len() as u32)
    }

    fn symbol(&mut self, symbol: SymbolId) -> &mut Symbol<'a> {
        self.recorded().0.get_mut(symbol)
    }

    fn statement(&mut self) -> Statement {
        let start = self.cursor.position;
        let first_mention = self.recorded().1;
        let is_blank = self.cursor.at_end() || self.cursor.byte(0) == b'#';
        let code_start = self.cursor.position;
        let kind = if is_blank { self.comment() } else { self.code() };
        let code_end = code_start + self.cursor.text[code_start..self.cursor.position].trim_ascii_end().len();
        if is_blank || self.cursor.at_end() {
            self.cursor.finish_statement();
        } else {
            // Another statement follows this label.
            self.cursor.position = code_end;
        }
        Statement {
            kind,
            section: self.sections.current,
            span: Span::new(start, self.cursor.position),
            code: Span::new(code_start, code_end),
            mentions: first_mention..self.recorded().1,
        }
    }

    fn comment(&mut self) -> Kind {
        let rest = &self.cursor.text[self.cursor.position..];
        if ["#include ", "#define ", "#if ", "#ifdef ", "#ifndef "].iter().any(|line| rest.starts_with(line.as_bytes()))
        {
            self.cursor.fail(Problem::Macro, self.cursor.position);
        }
        self.inline_asm.comment(self.statement, rest);
        Kind::Blank
    }

    fn code(&mut self) -> Kind {
        self.inline_asm.code();
        let start = self.cursor.position;
        let first = self.cursor.byte(0);
        let name = self.cursor.name_or_quoted();
        let name_end = self.cursor.position;
        let next = self.cursor.peek();
        if matches!(next, b':' | b'=') && !name.is_empty() {
            self.cursor.position = name_end;
            let is_number = first != b'"' && name.iter().all(u8::is_ascii_digit);
            if is_number && next == b'=' {
                self.cursor.fail(Problem::NotAssembly, start);
            }
            let find = |symbols: &mut Symbols<'a>| {
                if is_number { symbols.define_numbered(name) } else { symbols.intern(name) }
            };
            let symbol = self.cursor.mention(start, find).expect("the parser records");
            self.cursor.eat(next);
            return if next == b':' { self.label(symbol, start) } else { self.assignment(symbol) };
        }
        if name == b".tlsdesccall" {
            return self.descriptor_call();
        }
        if first == b'.' {
            return self.directive(name, start);
        }
        let is_arm = self.cursor.target.arch == Arch::AArch64;
        if !first.is_ascii_alphabetic() && (is_arm || first != b'{') {
            self.cursor.fail(Problem::NotAssembly, start);
            return Kind::Blank;
        }
        self.cursor.position = start;
        let instruction = if is_arm { self.cursor.arm_instruction() } else { self.cursor.att_instruction() };
        // Inline assembly is not checked, because it may rename registers with `.req`. The compiler's own instructions
        // are enough to show the architecture.
        if !self.inline_asm.is_open()
            && foreign::is_instruction(self.cursor.text, &instruction, self.cursor.target.arch)
        {
            self.cursor.fail(Problem::ForeignArchitecture, start);
        }
        Kind::Instruction(self.instructions.push(instruction))
    }

    /// Parses `.tlsdesccall` and the call after it as one statement, like a prefix and its instruction, because the
    /// directive puts a relocation on that call.
    fn descriptor_call(&mut self) -> Kind {
        self.cursor.skip_rest(true);
        if !self.cursor.advance_to_prefixed() {
            return Kind::Directive(Directive::Unknown);
        }
        let mut instruction = self.cursor.arm_instruction();
        instruction.prefixes.other = true;
        Kind::Instruction(self.instructions.push(instruction))
    }

    fn label(&mut self, symbol: SymbolId, start: usize) -> Kind {
        let definition = Definition::Label(self.statement);
        if std::mem::replace(&mut self.symbol(symbol).definition, definition) != Definition::Undefined {
            let name = String::from_utf8_lossy(&self.symbol(symbol).name).into_owned();
            self.cursor.fail(Problem::DuplicateLabel(name), start);
        }
        Kind::Label(symbol)
    }

    fn assignment(&mut self, symbol: SymbolId) -> Kind {
        let start = self.cursor.position;
        let value = self.cursor.expr().filter(|value| value.reloc == Reloc::None && self.cursor.at_end());
        self.cursor.position = start;
        self.cursor.skip_rest(true);
        let statement = self.statement;
        let definition = &mut self.symbol(symbol).definition;
        *definition = match value {
            _ if *definition != Definition::Undefined => Definition::Variable,
            // GCC sets section anchors this way.
            Some(value) if value == Expr::of(SymbolId::HERE) => Definition::Label(statement),
            Some(value) if value.symbol != Some(SymbolId::HERE) => Definition::Alias(statement, value),
            _ => Definition::Computed(statement),
        };
        if *definition == Definition::Label(statement) { Kind::Label(symbol) } else { Kind::Assignment(symbol) }
    }

    fn directive(&mut self, written: &'a [u8], start: usize) -> Kind {
        let lower;
        let name = if written.iter().any(u8::is_ascii_uppercase) {
            lower = written.to_ascii_lowercase();
            &lower[..]
        } else {
            written
        };
        let directive = Directive::named(name, self.cursor.target.arch);
        match directive {
            Directive::Section => self.sections.follow(name, written, &mut self.cursor),
            Directive::Global => {
                while let Some(symbol) = self.cursor.symbol() {
                    self.symbol(symbol).is_global = true;
                    self.symbol(symbol).is_weak |= name == b".weak";
                    self.cursor.eat(b',');
                }
            }
            Directive::Attribute if name == b".def" => self.described = self.cursor.symbol(),
            Directive::Attribute if name.starts_with(b".weak_") => {
                if let Some(symbol) = self.cursor.symbol() {
                    self.symbol(symbol).is_weak = true;
                }
            }
            Directive::Attribute if name == b".type" => self.symbol_type(),
            Directive::Attribute if name == b".variant_pcs" => self.passes_scalable_vectors = true,
            Directive::Reserve => {
                if name == b".zerofill" {
                    for _segment_and_section in 0..2 {
                        self.cursor.skip_operand(false);
                        self.cursor.eat(b',');
                    }
                }
                self.reserve();
            }
            // GCC's `view .LVU1` defines a symbol.
            Directive::SourceLine => {
                while !self.cursor.at_end() {
                    let token = self.cursor.position;
                    self.cursor.skip_token(false);
                    if &self.cursor.text[token..self.cursor.position] == b"view" {
                        self.reserve();
                    }
                }
            }
            Directive::LinkerHint => self.cursor.skip_token(false),
            Directive::Unknown if matches!(name, b".set" | b".equ" | b".equiv" | b".weakref") => {
                if let Some(symbol) = self.cursor.symbol() {
                    self.cursor.eat(b',');
                    return self.assignment(symbol);
                }
            }
            // The assembler reads no further.
            Directive::Unknown if name == b".end" => self.cursor.position = self.cursor.text.len(),
            Directive::Unknown if name == b".intel_syntax" => self.cursor.fail(Problem::IntelSyntax, start),
            Directive::Unknown if foreign::is_directive(name, self.cursor.target.arch) => {
                self.cursor.fail(Problem::ForeignArchitecture, start)
            }
            Directive::Unknown if is_macro(name) => self.cursor.fail(Problem::Macro, start),
            _ => {}
        }
        let mentions = match directive {
            Directive::OtherData => !matches!(name, b".incbin" | b".base64"),
            Directive::Unwind { .. } => {
                matches!(name, b".cfi_personality" | b".seh_proc" | b".cv_fpo_proc" | b".cv_fpo_data")
            }
            Directive::Strings { .. } | Directive::SourceId | Directive::FileAttribute | Directive::Align => false,
            _ => true,
        };
        self.cursor.skip_rest(mentions);
        Kind::Directive(directive)
    }

    fn reserve(&mut self) {
        if let Some(symbol) = self.cursor.symbol() {
            self.symbol(symbol).definition = Definition::Reserved(self.statement);
        }
    }

    /// Reads ELF's `.type f, @function` or COFF's `.type 32`.
    fn symbol_type(&mut self) {
        let symbol = if self.cursor.peek().is_ascii_digit() { self.described } else { self.cursor.symbol() };
        while [b',', b'@', b'%', b'#'].contains(&self.cursor.peek()) {
            self.cursor.position += 1;
        }
        if let (Some(symbol), b"function" | b"stt_func" | b"32") = (symbol, &*Word::new(self.cursor.name_or_quoted())) {
            self.symbol(symbol).is_function = true;
        }
    }
}
