//! Reads the IR's text. A block or a value may be used before it is defined, and `;` starts a comment.

use std::fmt;
use std::str::FromStr;

use rustc_hash::FxHashMap;

use super::print::{EXITS, PLAIN_OPS, is_name_character};
use crate::Arch;
use crate::isa::Reg;
use crate::proof::ir::{Block, BlockId, Edge, Function, Inst, Name, Op, Operands, Place, Terminator, Value};
use crate::support::arena::{Arena, Id};
use crate::support::word::Word;
use crate::value::opcode::{Opcode, Type};

/// What is wrong with IR text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Syntax {
    /// The parser expected this, and found something else.
    Expected(&'static str),
    /// A block or a value is used and never defined.
    Undefined(String),
    /// A block or a value is defined twice.
    Redefined(String),
    /// A constant does not fit its type.
    OutOfRange,
}

/// An error in IR text, and its position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    /// What is wrong.
    pub syntax: Syntax,
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}: ", self.line, self.column)?;
        match &self.syntax {
            Syntax::Expected(what) => write!(f, "expected {what}"),
            Syntax::Undefined(name) => write!(f, "`{name}` is never defined"),
            Syntax::Redefined(name) => write!(f, "`{name}` is defined twice"),
            Syntax::OutOfRange => write!(f, "the constant does not fit its type"),
        }
    }
}

impl std::error::Error for ParseError {}

/// An error comes with the rest of the text, which gives its position.
type Parsed<'t, T> = Result<T, (Syntax, &'t str)>;

/// Maps the name of each block, or of each value, to its id. A name that is not yet defined also has the rest of the
/// text from its first use.
#[derive(Default)]
struct NameTable<'t, I>(FxHashMap<&'t str, (I, Option<&'t str>)>);

impl<'t, I: Id> NameTable<'t, I> {
    fn mention(&mut self, name: &'t str, at: &'t str, make: impl FnOnce() -> I) -> I {
        self.0.entry(name).or_insert_with(|| (make(), Some(at))).0
    }

    fn define(&mut self, name: &'t str, at: &'t str, make: impl FnOnce() -> I) -> Parsed<'t, I> {
        let (id, pending) = self.0.entry(name).or_insert_with(|| (make(), Some(at)));
        pending.take().map(|_| *id).ok_or_else(|| (Syntax::Redefined(name.to_owned()), at))
    }

    /// Reports the earliest use of a name that was never defined.
    fn check(&self) -> Parsed<'t, ()> {
        let first =
            self.0.iter().filter_map(|(name, (_, pending))| Some((name, (*pending)?))).max_by_key(|(_, at)| at.len());
        first.map_or(Ok(()), |(&name, at)| Err((Syntax::Undefined(name.to_owned()), at)))
    }
}

struct Parser<'t> {
    rest: &'t str,
    function: Function,
    values: NameTable<'t, Value>,
    /// Provisional block ids, in the order of first mention.
    blocks: NameTable<'t, BlockId>,
    /// Maps each provisional block id to the final id, which follows the order of definition.
    final_ids: Arena<BlockId, BlockId>,
    names: FxHashMap<String, Name>,
    insts: Vec<Inst>,
}

impl FromStr for Function {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let function = Function::new(String::new(), Arch::X86_64);
        let mut parser = Parser {
            rest: text,
            function,
            values: NameTable::default(),
            blocks: NameTable::default(),
            final_ids: Arena::default(),
            names: FxHashMap::default(),
            insts: Vec::new(),
        };
        parser.function().map(|()| parser.function).map_err(|(syntax, rest)| {
            let before = &text[..text.len() - rest.len()];
            let line = before.rsplit('\n').next().unwrap_or_default();
            ParseError { syntax, line: before.matches('\n').count() + 1, column: line.chars().count() + 1 }
        })
    }
}

impl<'t> Parser<'t> {
    /// Skips white space and a comment, but not a newline. Returns the rest of the text.
    fn skip_space(&mut self) -> &'t str {
        self.rest = self.rest.trim_start_matches([' ', '\t', '\r']);
        if self.rest.starts_with(';') {
            self.rest = self.rest.trim_start_matches(|character| character != '\n');
        }
        self.rest
    }

    fn eat(&mut self, token: &str) -> bool {
        self.skip_space().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, token: &'static str) -> Parsed<'t, ()> {
        if self.eat(token.trim_matches('`')) { Ok(()) } else { Err((Syntax::Expected(token), self.rest)) }
    }

    fn skip_lines(&mut self) {
        while self.eat("\n") {}
    }

    fn end_line(&mut self) -> Parsed<'t, ()> {
        self.eat("\n").then(|| self.skip_lines()).ok_or((Syntax::Expected("the end of the line"), self.rest))
    }

    /// Consumes a word and converts it with `read`. If that fails, the error says that `what` was expected.
    fn word<T>(&mut self, what: &'static str, read: impl FnOnce(&'t str) -> Option<T>) -> Parsed<'t, T> {
        let at = self.skip_space();
        self.rest = at.trim_start_matches(is_name_character);
        Some(&at[..at.len() - self.rest.len()])
            .filter(|word| !word.is_empty())
            .and_then(read)
            .ok_or((Syntax::Expected(what), at))
    }

    /// Reads a bare word or a quoted string.
    fn text(&mut self) -> Parsed<'t, String> {
        let at = self.skip_space();
        let Some(mut characters) = at.strip_prefix('"').map(str::chars) else {
            return self.word("a name", |word| Some(word.to_owned()));
        };
        let mut text = String::new();
        loop {
            let character = match characters.next() {
                Some('"') => break,
                Some('\\') => match characters.next() {
                    Some('u') => u32::from_str_radix(&characters.by_ref().take(4).collect::<String>(), 16)
                        .ok()
                        .and_then(char::from_u32),
                    escaped => escaped,
                },
                character => character.filter(|&character| character != '\n'),
            };
            text.push(character.ok_or((Syntax::Expected("a closed string"), at))?);
        }
        self.rest = characters.as_str();
        Ok(text)
    }

    fn name(&mut self) -> Parsed<'t, Name> {
        let text = self.text()?;
        Ok(*self.names.entry(text).or_insert_with_key(|text| self.function.names.push(text.clone())))
    }

    /// Reads the name of an unknown function or an event, which must fit a [`Word`].
    fn short_name(&mut self) -> Parsed<'t, Word> {
        let at = self.skip_space();
        let text = self.text()?;
        Some(Word::new(text.as_bytes()))
            .filter(|word| **word == *text.as_bytes())
            .ok_or((Syntax::Expected("a short name in lower case"), at))
    }

    fn ty(&mut self) -> Parsed<'t, Type> {
        self.word("a type", |word| Type::ALL.into_iter().find(|ty| ty.to_string() == word))
    }

    fn list<T>(&mut self, close: &'static str, mut item: impl FnMut(&mut Self) -> Parsed<'t, T>) -> Parsed<'t, Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            self.skip_lines();
            items.push(item(self)?);
        }
        self.expect(close).map(|()| items)
    }

    fn function(&mut self) -> Parsed<'t, ()> {
        self.skip_lines();
        ["`function`", "`@`"].into_iter().try_for_each(|token| self.expect(token))?;
        self.function.name = self.text()?;
        self.function.arch = self.word("an architecture", |word| {
            [Arch::X86_64, Arch::I686, Arch::AArch64].into_iter().find(|arch| arch.to_string() == word)
        })?;
        self.expect("`{`").and_then(|()| self.end_line())?;
        self.block()?;
        while !self.eat("}") {
            self.block()?;
        }
        self.skip_lines();
        if !self.rest.is_empty() {
            return Err((Syntax::Expected("the end of the text"), self.rest));
        }
        self.values.check().and(self.blocks.check())?;
        self.function
            .blocks
            .iter_mut()
            .flat_map(|block| block.end.parts_mut().1)
            .for_each(|edge| edge.block = self.final_ids[edge.block]);
        Ok(())
    }

    fn definition(&mut self) -> Parsed<'t, Value> {
        let at = self.skip_space();
        let name = self.word("a value", Some)?;
        let ty = self.expect("`:`").and_then(|()| self.ty())?;
        let value = self.values.define(name, at, || self.function.types.push(ty))?;
        self.function.types[value] = ty;
        Ok(value)
    }

    fn block(&mut self) -> Parsed<'t, ()> {
        let at = self.skip_space();
        let name = self.word("a block", Some)?;
        let id = self.blocks.define(name, at, || self.final_ids.push(BlockId::default()))?;
        self.final_ids[id] = self.function.blocks.next_id();
        let params = if self.eat("(") { self.list("`)`", Self::definition)? } else { Vec::new() };
        self.expect("`:`")?;
        let end = loop {
            self.end_line()?;
            if let Some(end) = self.line()? {
                break end;
            }
        };
        self.function.blocks.push(Block { params, insts: std::mem::take(&mut self.insts), end, origin: 0 });
        self.end_line()
    }

    /// Reads an operand. A number or an `@symbol` also adds the instruction that defines it.
    fn operand(&mut self) -> Parsed<'t, Value> {
        let at = self.skip_space();
        let (op, ty) = if self.eat("@") {
            (Op::Address(self.name()?), self.function.pointer())
        } else if at.starts_with(|first: char| first == '-' || first.is_ascii_digit()) {
            let is_negative = self.eat("-");
            let magnitude = self.word("a number", |word| {
                word.strip_prefix("0x").map_or(word.parse().ok(), |digits| u64::from_str_radix(digits, 16).ok())
            })?;
            let ty = if self.eat(":") { self.ty()? } else { Type::I64 };
            let limit = if is_negative { ty.mask() / 2 + 1 } else { ty.mask() };
            if magnitude > limit {
                return Err((Syntax::OutOfRange, at));
            }
            (Op::Constant(if is_negative { magnitude.wrapping_neg() & ty.mask() } else { magnitude }), ty)
        } else {
            let name = self.word("an operand", Some)?;
            return Ok(self.values.mention(name, at, || self.function.types.push(Type::I64)));
        };
        let result = self.function.types.push(ty);
        self.insts.push(Inst { op, result: Some(result), operands: Operands::default(), origin: 0 });
        Ok(result)
    }

    fn operands(&mut self) -> Parsed<'t, Vec<Value>> {
        if self.skip_space().starts_with(['\n', '[']) { Ok(Vec::new()) } else { self.list("", Self::operand) }
    }

    /// Reads `[place = operand, ...]`, if it is there, and adds the operands to `operands`.
    fn bindings(&mut self, operands: &mut Vec<Value>) -> Parsed<'t, Vec<Place>> {
        if !self.eat("[") {
            return Ok(Vec::new());
        }
        let arch = self.function.arch;
        self.list("`]`", |parser| {
            let read = |word: &str| match word.split_once('.') {
                Some(("stack", depth)) => depth.parse().ok().map(Place::Stack),
                Some(("result", offset)) => offset.parse().ok().map(Place::Result),
                Some(("argument", offset)) => offset.parse().ok().map(Place::Argument),
                _ => Reg::named(arch, word).map(Place::Reg),
            };
            let place = parser.word("a register or a stack slot", read)?;
            operands.push(parser.expect("`=`").and_then(|()| parser.operand())?);
            Ok(place)
        })
    }

    fn edge(&mut self) -> Parsed<'t, Edge> {
        let at = self.skip_space();
        let name = self.word("a block", Some)?;
        let block = self.blocks.mention(name, at, || self.final_ids.push(BlockId::default()));
        Ok(Edge {
            block,
            arguments: if self.eat("(") { self.list("`)`", Self::operand)? } else { Vec::new() }.into_iter().collect(),
        })
    }

    /// Reads one line of a block. A terminator is returned. An instruction is added to `insts`, and the result is
    /// `None`.
    fn line(&mut self) -> Parsed<'t, Option<Terminator>> {
        let has_result =
            self.skip_space().trim_start_matches(is_name_character).trim_start_matches(' ').starts_with(':');
        let result = if has_result {
            Some(self.definition().and_then(|value| self.expect("`=`").map(|()| value))?)
        } else {
            None
        };
        let (at, arch) = (self.skip_space(), self.function.arch);
        let mut op = match self.word("an operation", Some)? {
            word @ ("jump" | "branch" | "switch" | "exit" | "unreachable") if !has_result => {
                return self.terminator(word).map(Some);
            }
            "get" => Op::Get(self.word("a register", |word| Reg::named(arch, word))?),
            "apply" => Op::Apply(self.short_name()?),
            "event" => Op::Event(self.short_name()?),
            "call" => Op::Call(Vec::new()),
            "opaque" => Op::Opaque(self.name()?, Vec::new()),
            word => {
                let pure = Opcode::ALL.iter().find(|opcode| opcode.name() == word).copied().map(Op::Pure);
                pure.or(PLAIN_OPS.into_iter().find(|plain| plain.1 == word).map(|plain| plain.0))
                    .ok_or((Syntax::Expected("an operation"), at))?
            }
        };
        let mut operands = self.operands()?;
        if let Op::Call(places) | Op::Opaque(_, places) = &mut op {
            *places = self.bindings(&mut operands)?;
        }
        self.insts.push(Inst { op, result, operands: operands.into_iter().collect(), origin: 0 });
        Ok(None)
    }

    fn terminator(&mut self, word: &str) -> Parsed<'t, Terminator> {
        let next_edge = |parser: &mut Self| parser.expect("`,`").and_then(|()| parser.edge());
        Ok(match word {
            "jump" => Terminator::Jump(self.edge()?),
            "branch" => Terminator::Branch(self.operand()?, [next_edge(self)?, next_edge(self)?]),
            "switch" => {
                let (value, mut labels, mut edges) = (self.operand()?, Vec::new(), Vec::new());
                while labels.len() == edges.len() {
                    self.expect("`,`").map(|()| self.skip_lines())?;
                    if self.eat("@") {
                        labels.push(self.name()?)
                    } else {
                        self.expect("`else`")?
                    }
                    edges.push(self.edge()?);
                }
                Terminator::Switch(value, labels, edges)
            }
            "exit" => {
                let exit = self
                    .word("a kind of exit", |word| EXITS.iter().find(|known| known.1 == word).map(|known| known.0))?;
                let mut operands = self.operands()?;
                Terminator::Exit {
                    exit,
                    places: self.bindings(&mut operands)?,
                    operands: operands.into_iter().collect(),
                    clobbered: Default::default(),
                }
            }
            _ => Terminator::Unreachable,
        })
    }
}
