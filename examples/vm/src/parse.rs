//! Reads a program from text, one statement a line. Variables become registers, and literals are loaded into spare ones.

use std::collections::HashMap;
use std::str::FromStr;

use crate::bytecode::{Instruction, Program, Register};
use crate::machine::{BUILTINS, Comparison, Operator};

/// Registers for a statement's literals come after the parameters, and then the variables.
const SPARES: usize = 3;

#[derive(Default)]
struct Parser<'a> {
    instructions: Vec<Instruction>,
    starts: Vec<usize>,
    /// The block of each function and each label, by the function's name and the label's.
    places: HashMap<(&'a str, &'a str), usize>,
    /// The instructions that wait for one of those.
    uses: Vec<(usize, (&'a str, &'a str))>,
    function: &'a str,
    variables: Vec<&'a str>,
    next_spare: usize,
}

impl FromStr for Program {
    type Err = String;

    fn from_str(text: &str) -> Result<Program, String> {
        let spaced = text.replace('[', " [ ").replace(']', " ] ").replace(['(', ')', ','], " ");
        let words =
            spaced.lines().map(|line| line.split_whitespace().take_while(|word| !word.starts_with('#')).collect());
        let lines: Vec<Vec<&str>> = words.collect();
        let mut parser = Parser::default();
        for (index, line) in lines.iter().enumerate() {
            parser.statement(line, &lines[index + 1..]).map_err(|message| format!("line {}: {message}", index + 1))?;
        }
        // A label may be last, and a program must not run off its end.
        parser.instructions.push(Instruction::Return { src: 0 });
        if parser.starts.is_empty() {
            return Err("expected `def`".to_owned());
        }
        parser.starts.push(parser.instructions.len());
        for (index, (function, label)) in parser.uses {
            let place =
                parser.places.get(&(function, label)).ok_or_else(|| format!("`{function} {label}` is not defined"))?;
            if let Instruction::Jump { target }
            | Instruction::JumpIf { target, .. }
            | Instruction::Call { function: target, .. } = &mut parser.instructions[index]
            {
                *target = *place;
            }
        }
        Ok(Program { instructions: parser.instructions, starts: parser.starts })
    }
}

fn register(index: usize) -> Result<Register, String> {
    index.try_into().map_err(|_| "too many variables".to_owned())
}

impl<'a> Parser<'a> {
    fn statement(&mut self, words: &[&'a str], rest: &[Vec<&'a str>]) -> Result<(), String> {
        self.next_spare = self.variables.iter().position(|name| name.is_empty()).unwrap_or(0);
        let instruction = match *words {
            [] => return Ok(()),
            ["def", name, ref parameters @ ..] => {
                (self.function, self.variables) = (name, [parameters, &[""; SPARES]].concat());
                for line in rest.iter().take_while(|line| line.first() != Some(&"def")) {
                    if let [variable, "=", ..] = line[..]
                        && !self.variables.contains(&variable)
                    {
                        self.variables.push(variable);
                    }
                }
                return self.define("");
            }
            _ if self.function.is_empty() => return Err("expected `def`".to_owned()),
            [label] if label.ends_with(':') => return self.define(&label[..label.len() - 1]),
            ["goto", label] => self.towards(self.function, label, Instruction::Jump { target: 0 }),
            ["if", a, sign, b, "goto", label] => {
                let (comparison, a, b) = match (sign, self.operand(a)?, self.operand(b)?) {
                    ("<", a, b) | (">", b, a) => (Comparison::Lt, a, b),
                    ("<=", a, b) | (">=", b, a) => (Comparison::Le, a, b),
                    ("==", a, b) => (Comparison::Eq, a, b),
                    ("!=", a, b) => (Comparison::Ne, a, b),
                    _ => return Err(format!("unknown comparison `{sign}`")),
                };
                self.towards(self.function, label, Instruction::JumpIf { comparison, a, b, target: 0 })
            }
            ["return", src] => Instruction::Return { src: self.operand(src)? },
            [array, "[", index, "]", "=", src] => {
                Instruction::Set { array: self.operand(array)?, index: self.operand(index)?, src: self.operand(src)? }
            }
            [dst, "=", ref value @ ..] => self.assignment(self.variable(dst)?, value)?,
            _ => return Err("unknown statement".to_owned()),
        };
        self.instructions.push(instruction);
        Ok(())
    }

    fn assignment(&mut self, dst: Register, value: &[&'a str]) -> Result<Instruction, String> {
        Ok(match *value {
            ["call", name, ref arguments @ ..] => {
                let frame = register(self.variables.len())?;
                for (index, argument) in arguments.iter().enumerate() {
                    let load = self.load(register(self.variables.len() + index)?, argument)?;
                    self.instructions.push(load);
                }
                let call = match BUILTINS.iter().find(|entry| entry.0 == name) {
                    Some(&(_, builtin)) => Instruction::CallBuiltin { value: frame, builtin },
                    None => self.towards(name, "", Instruction::Call { frame, function: 0 }),
                };
                self.instructions.push(call);
                Instruction::Copy { dst, src: frame }
            }
            [word] => self.load(dst, word)?,
            [array, "[", index, "]"] => {
                Instruction::Get { dst, array: self.operand(array)?, index: self.operand(index)? }
            }
            [a, sign, b] => {
                let operator = match sign {
                    "+" => Operator::Add,
                    "-" => Operator::Sub,
                    "*" => Operator::Mul,
                    "/" => Operator::Div,
                    "%" => Operator::Rem,
                    "&" => Operator::And,
                    "^" => Operator::Xor,
                    ">>" => Operator::ShiftRight,
                    _ => return Err(format!("unknown operator `{sign}`")),
                };
                let small = b.parse::<i32>().ok().and_then(|small| match operator {
                    Operator::Add => Some(small),
                    Operator::Sub => small.checked_neg(),
                    _ => None,
                });
                match (self.operand(a)?, small) {
                    (a, Some(small)) => Instruction::AddSmall { dst, a, small },
                    (a, None) => Instruction::Binary { operator, dst, a, b: self.operand(b)? },
                }
            }
            _ => return Err("unknown expression".to_owned()),
        })
    }

    fn define(&mut self, label: &'a str) -> Result<(), String> {
        let earlier = self.places.insert((self.function, label), self.starts.len());
        self.starts.push(self.instructions.len());
        earlier.map_or(Ok(()), |_| Err("this name is defined twice".to_owned()))
    }

    /// Notes that `instruction`, which is pushed next, goes to a label of `function`, or to its start.
    fn towards(&mut self, function: &'a str, label: &'a str, instruction: Instruction) -> Instruction {
        self.uses.push((self.instructions.len(), (function, label)));
        instruction
    }

    fn variable(&self, name: &str) -> Result<Register, String> {
        register(
            self.variables
                .iter()
                .position(|&variable| variable == name)
                .ok_or_else(|| format!("`{name}` is never set"))?,
        )
    }

    fn load(&self, dst: Register, word: &str) -> Result<Instruction, String> {
        Ok(match (word.parse(), word.parse()) {
            (Ok(integer), _) => Instruction::LoadInt { dst, integer },
            (_, Ok(number)) => Instruction::LoadFloat { dst, number },
            _ => Instruction::Copy { dst, src: self.variable(word)? },
        })
    }

    fn operand(&mut self, word: &str) -> Result<Register, String> {
        let spare = register(self.next_spare)?;
        match self.load(spare, word)? {
            Instruction::Copy { src, .. } => Ok(src),
            load => {
                self.instructions.push(load);
                self.next_spare += 1;
                Ok(spare)
            }
        }
    }
}
