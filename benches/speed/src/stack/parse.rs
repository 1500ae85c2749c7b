//! Reads a program from text, and checks its types. Each word of a function's body is one instruction or a label:
//!
//! ```text
//! def sum_to(n: int) -> int
//!     0 =sum                  # `=sum` pops into a local, which takes the type of its first value
//! next:
//!     sum n + =sum            # a number or a local is pushed; an operator or a function pops its operands
//!     n 1 - =n
//!     0 n < if next           # `if` pops its condition; `goto` has none
//!     sum return
//! ```

use std::str::FromStr;

use super::bytecode::{Function, Instruction, MOST_SLOTS, Program, SIGNATURES, Step, Type};

/// A function's header, and the words of its body.
struct Definition<'a> {
    name: &'a str,
    parameters: Vec<(&'a str, Type)>,
    result: Type,
    body: &'a [&'a str],
}

/// The state of reading one function's body.
struct Checker<'a> {
    definitions: &'a [Definition<'a>],
    result: Type,
    /// Block 0 has no label, so the label at an index starts the next block.
    labels: Vec<&'a str>,
    locals: Vec<(&'a str, Type)>,
    operands: Vec<Type>,
}

impl FromStr for Program {
    type Err = String;

    fn from_str(text: &str) -> Result<Program, String> {
        let code = text.lines().filter_map(|line| line.split('#').next());
        let words: Vec<_> =
            code.flat_map(|line| line.split([' ', '(', ')', ','])).filter(|word| !word.is_empty()).collect();
        let after_first_def = words.strip_prefix(&["def"]).ok_or("expected `def`")?;
        let definitions: Vec<_> =
            after_first_def.split(|&word| word == "def").map(definition).collect::<Result<_, _>>()?;
        if !matches!(definitions[0].parameters[..], [(_, Type::Int)]) {
            return Err("the first function must take one integer".to_owned());
        }
        let functions = definitions.iter().map(|definition| {
            function(definition, &definitions).map_err(|message| format!("in `{}`: {message}", definition.name))
        });
        Ok(Program { functions: functions.collect::<Result<_, _>>()? })
    }
}

fn parse_type(word: &str) -> Result<Type, String> {
    match word {
        "int" => Ok(Type::Int),
        "float" => Ok(Type::Float),
        _ => Err(format!("unknown type `{word}`")),
    }
}

fn definition<'a>(words: &'a [&'a str]) -> Result<Definition<'a>, String> {
    let arrow = words.iter().position(|&word| word == "->").ok_or("expected `->`")?;
    let ([name, parameters @ ..], [_, result, body @ ..]) = words.split_at(arrow) else {
        return Err("expected a function's name and its result's type".to_owned());
    };
    let parameters = parameters.chunks(2).map(|pair| match *pair {
        [name, kind] => Ok((name.trim_end_matches(':'), parse_type(kind)?)),
        _ => Err(format!("`{}` has no type", pair[0])),
    });
    Ok(Definition { name, parameters: parameters.collect::<Result<_, _>>()?, result: parse_type(result)?, body })
}

fn function(definition: &Definition, definitions: &[Definition]) -> Result<Function, String> {
    let labels = definition.body.iter().filter_map(|word| word.strip_suffix(':')).collect();
    let locals = definition.parameters.clone();
    let mut checker = Checker { definitions, result: definition.result, labels, locals, operands: Vec::new() };
    let mut blocks = Vec::new();
    for block in definition.body.split(|word| word.ends_with(':')) {
        let (mut words, mut steps) = (block.iter().copied(), Vec::new());
        while let Some(word) = words.next() {
            let depth = checker.operands.len();
            let instruction = checker.instruction(word, &mut words).map_err(|problem| format!("`{word}` {problem}"))?;
            if checker.locals.len().max(checker.operands.len()) > MOST_SLOTS {
                return Err("too many locals or operands".to_owned());
            }
            steps.push(Step { instruction, depth });
        }
        if !checker.operands.is_empty() {
            return Err("operands are left at the end of a block".to_owned());
        }
        blocks.push(steps);
    }
    match blocks.last().and_then(|steps| steps.last()).map(|step| step.instruction) {
        Some(Instruction::Jump(_) | Instruction::Return) => {
            Ok(Function { parameters: definition.parameters.len() as u8, locals: checker.locals.len() as u8, blocks })
        }
        _ => Err("the last word must be `goto` or `return`".to_owned()),
    }
}

impl<'a> Checker<'a> {
    fn instruction(&mut self, word: &'a str, rest: &mut impl Iterator<Item = &'a str>) -> Result<Instruction, String> {
        match word {
            "goto" => self.target(rest.next()).map(Instruction::Jump),
            "if" => {
                self.replace(&[Type::Int], None)?;
                self.target(rest.next()).map(Instruction::JumpIf)
            }
            "return" => self.replace(&[self.result], None).map(|()| Instruction::Return),
            _ if SIGNATURES.iter().any(|signature| signature.word == word) => self.operator(word),
            _ if word.starts_with('=') => self.assignment(&word[1..]),
            _ => self.value(word),
        }
    }

    fn operator(&mut self, word: &str) -> Result<Instruction, String> {
        let signature = SIGNATURES
            .iter()
            .find(|signature| signature.word == word && self.operands.ends_with(signature.operands))
            .ok_or_else(|| format!("does not take the end of {:?}", self.operands))?;
        self.replace(signature.operands, signature.result).map(|()| Instruction::Apply(signature))
    }

    fn assignment(&mut self, name: &'a str) -> Result<Instruction, String> {
        let &top = self.operands.last().ok_or("needs an operand")?;
        let local = self.local(name).unwrap_or_else(|| {
            self.locals.push((name, top));
            self.locals.len() - 1
        });
        self.replace(&[self.locals[local].1], None).map(|()| Instruction::Set(local as u8))
    }

    /// A local, a call or a literal.
    fn value(&mut self, word: &str) -> Result<Instruction, String> {
        let (instruction, operands, result) = if let Some(local) = self.local(word) {
            (Instruction::Get(local as u8), Vec::new(), self.locals[local].1)
        } else if let Some(function) = self.definitions.iter().position(|definition| definition.name == word) {
            let callee = &self.definitions[function];
            (Instruction::Call(function), callee.parameters.iter().map(|&(_, kind)| kind).collect(), callee.result)
        } else if let Ok(integer) = word.parse() {
            (Instruction::PushInt(integer), Vec::new(), Type::Int)
        } else {
            (Instruction::PushFloat(word.parse().map_err(|_| "is not defined")?), Vec::new(), Type::Float)
        };
        self.replace(&operands, Some(result)).map(|()| instruction)
    }

    fn local(&self, name: &str) -> Option<usize> {
        self.locals.iter().position(|&(local, _)| local == name)
    }

    fn target(&self, label: Option<&str>) -> Result<usize, String> {
        let index =
            self.labels.iter().position(|&known| Some(known) == label).ok_or("needs a label that is defined")?;
        if self.operands.is_empty() { Ok(index + 1) } else { Err("leaves operands behind".to_owned()) }
    }

    /// Pops operands of these types, and pushes the result's.
    fn replace(&mut self, operands: &[Type], result: Option<Type>) -> Result<(), String> {
        let below = self.operands.strip_suffix(operands).ok_or_else(|| format!("needs {operands:?}"))?.len();
        self.operands.splice(below.., result);
        Ok(())
    }
}
