//! The IR as text. Constants and addresses are written where they are used, and values are numbered as they appear.

use std::fmt::{self, Display, Formatter, Write};

use crate::isa::Access;
use crate::proof::ir::{Edge, Exit, Function, Op, Place, Terminator, Value, split_bound};
use crate::support::arena::{Arena, Id};
use crate::value::opcode::Type;

pub(super) const EXITS: [(Exit, &str); 4] =
    [(Exit::Continue, "continue"), (Exit::Jump, "jump"), (Exit::Return, "return"), (Exit::Trap, "trap")];

/// The operations, other than arithmetic, that are written as a fixed keyword.
pub(super) const PLAIN_OPS: [(Op, &str); 6] = [
    (Op::Slot, "got"),
    (Op::Undefined, "undefined"),
    (Op::Load(Access::Plain), "load"),
    (Op::Load(Access::Atomic), "load.atomic"),
    (Op::Store(Access::Plain), "store"),
    (Op::Store(Access::Atomic), "store.atomic"),
];

pub(super) fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_.$".contains(character)
}

/// Displays a name, in quotes if the parser would not read it as one word.
struct QuotedName<'t>(&'t str);

impl Display for QuotedName<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if !self.0.is_empty() && self.0.chars().all(is_name_character) {
            return f.write_str(self.0);
        }
        f.write_char('"')?;
        for character in self.0.chars() {
            match character {
                '"' | '\\' => write!(f, "\\{character}")?,
                _ if character.is_control() => write!(f, "\\u{:04x}", u32::from(character))?,
                _ => f.write_char(character)?,
            }
        }
        f.write_char('"')
    }
}

/// Larger numbers are mostly masks or addresses, which are easier to read in hexadecimal.
const DECIMAL_LIMIT: u64 = 4096;

fn constant(value: u64, ty: Type) -> String {
    let suffix = if ty == Type::I64 { String::new() } else { format!(":{ty}") };
    match ty.signed(value) {
        negative @ ..0 if ty > Type::I8 && negative.unsigned_abs() <= DECIMAL_LIMIT => format!("{negative}{suffix}"),
        _ if value < DECIMAL_LIMIT => format!("{value}{suffix}"),
        _ => format!("{value:#x}{suffix}"),
    }
}

struct Printer<'f> {
    function: &'f Function,
    /// How each value is written where it is used.
    values: Arena<Value, String>,
}

impl Display for Function {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut printer = Printer { function: self, values: Arena::filled("v?".to_owned(), self.types.len()) };
        let mut numbers = (0..).map(|number| format!("v{number}"));
        for block in self.blocks.iter() {
            let results = block.insts.iter().filter_map(|inst| Some((inst.result?, Some(&inst.op))));
            for (value, op) in block.params.iter().map(|&param| (param, None)).chain(results) {
                printer.values[value] = match op {
                    Some(&Op::Constant(number)) => constant(number, self.types[value]),
                    Some(&Op::Address(name)) => format!("@{}", QuotedName(&self.names[name])),

                    _ => numbers.next().unwrap_or_default(),
                };
            }
        }
        printer.function(f)
    }
}

impl Printer<'_> {
    fn list(&self, values: &[Value]) -> String {
        values.iter().map(|&value| self.values[value].as_str()).collect::<Vec<_>>().join(", ")
    }

    fn definition(&self, value: Value) -> String {
        format!("{}: {}", self.values[value], self.function.types[value])
    }

    fn operands(&self, f: &mut Formatter, operands: &[Value], places: &[Place]) -> fmt::Result {
        let (own, bound) = split_bound(operands, places);
        if !own.is_empty() {
            write!(f, " {}", self.list(own))?;
        }
        let bindings = places.iter().zip(bound).map(|(place, &value)| match place {
            Place::Reg(reg) => format!("{} = {}", reg.name(self.function.arch), self.values[value]),
            Place::Stack(depth) => format!("stack.{depth} = {}", self.values[value]),
            Place::Result(offset) => format!("result.{offset} = {}", self.values[value]),
            Place::Argument(offset) => format!("argument.{offset} = {}", self.values[value]),
        });
        if places.is_empty() { writeln!(f) } else { writeln!(f, " [{}]", bindings.collect::<Vec<_>>().join(", ")) }
    }

    fn edge(&self, edge: &Edge) -> String {
        let arguments =
            if edge.arguments.is_empty() { String::new() } else { format!("({})", self.list(&edge.arguments)) };
        format!("b{}{arguments}", edge.block.index())
    }

    fn function(&self, f: &mut Formatter) -> fmt::Result {
        let function = self.function;
        function.refusal.into_iter().try_for_each(|refusal| writeln!(f, "; the signature is not used: {refusal}"))?;
        writeln!(f, "function @{} {} {{", QuotedName(&function.name), function.arch)?;
        for (id, block) in function.blocks.entries() {
            let params: Vec<_> = block.params.iter().map(|&param| self.definition(param)).collect();
            writeln!(
                f,
                "b{}{}:",
                id.index(),
                if params.is_empty() { String::new() } else { format!("({})", params.join(", ")) }
            )?;
            for inst in &block.insts {
                let op = match &inst.op {
                    Op::Constant(_) | Op::Address(_) => continue,
                    Op::Pure(opcode) => opcode.name().to_owned(),
                    Op::Apply(name) => format!("apply {}", QuotedName(&name.to_string())),
                    Op::Event(name) => format!("event {}", QuotedName(&name.to_string())),
                    Op::Get(reg) => format!("get {}", reg.name(function.arch)),
                    Op::Call(_) => "call".to_owned(),
                    Op::Opaque(text, _) => format!("opaque {}", QuotedName(&function.names[*text])),
                    op => PLAIN_OPS.iter().find(|plain| plain.0 == *op).map_or("?", |plain| plain.1).to_owned(),
                };
                write!(f, "    {}{op}", inst.result.map(|result| self.definition(result) + " = ").unwrap_or_default())?;
                self.operands(f, &inst.operands, inst.op.places())?;
            }
            match &block.end {
                Terminator::Jump(edge) => writeln!(f, "    jump {}", self.edge(edge))?,
                Terminator::Branch(condition, [then, otherwise]) => writeln!(
                    f,
                    "    branch {}, {}, {}",
                    self.values[*condition],
                    self.edge(then),
                    self.edge(otherwise)
                )?,
                Terminator::Switch(value, labels, edges) => {
                    write!(f, "    switch {}", self.values[*value])?;
                    for (index, edge) in edges.iter().enumerate() {
                        let label = labels
                            .get(index)
                            .map_or("else".to_owned(), |&label| format!("@{}", QuotedName(&function.names[label])));
                        write!(f, ",\n        {label} {}", self.edge(edge))?;
                    }
                    writeln!(f)?;
                }
                Terminator::Exit { exit, places, operands, .. } => {
                    write!(f, "    exit {}", EXITS.iter().find(|known| known.0 == *exit).map_or("?", |known| known.1))?;
                    self.operands(f, operands, places)?;
                }
                Terminator::Unreachable => writeln!(f, "    unreachable")?,
            }
        }
        writeln!(f, "}}")
    }
}
