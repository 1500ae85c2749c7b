//! Prints the tables as Rust, C, JSON or CPython's header. The output depends on nothing but the tables.
//!
//! Text from the input appears only as an identifier made here or in a string literal, never in a comment.

mod c;
pub mod cpython;
mod json;
mod names;
mod rust;

use std::fmt::Write;

use crate::extract::{Body, Condition, Fault, Parameter, Stencil, Step, Tables, Type, Value};

/// The language of the generated tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Language {
    /// A module for the crate `stencilopt-runtime`.
    #[default]
    Rust,
    /// A header that needs only the C library.
    C,
    /// Data for a runtime of your own.
    Json,
    /// CPython's `jit_stencils.h`, from the assembly that its build makes.
    #[cfg_attr(feature = "cli", value(name = "cpython"))]
    CPython,
}

impl Language {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Language::Rust => "rs",
            Language::C | Language::CPython => "h",
            Language::Json => "json",
        }
    }
}

/// Prints `tables`, whose C names start with `set`. Fails with the name of a stencil and its fault.
pub fn emit(tables: &Tables, language: Language, set: &str) -> Result<String, (String, Fault)> {
    let mut out = String::new();
    let printed = match language {
        Language::Rust => rust::print(tables, &names::Identifiers::new(tables, rust::RESERVED)?, &mut out),
        Language::C => c::print(tables, &names::Identifiers::new(tables, c::RESERVED)?, set, &mut out),
        Language::Json => json::print(tables, &mut out),
        Language::CPython => Ok(cpython::print(tables, &mut out)?),
    };
    printed.expect("a string takes any text");
    Ok(out)
}

/// The lines that document a stencil's function, whose parameters are called `names`.
fn documentation(stencil: &Stencil, function: &str, names: &[String]) -> Vec<String> {
    let Body { parts: [hot, cold, data], .. } = &stencil.body;
    let mut sizes = format!("{} bytes of hot code", hot.bytes.len());
    for (block, what) in [(cold, "cold code"), (data, "data")] {
        if !block.bytes.is_empty() {
            _ = write!(sizes, ", {} of {what}", block.bytes.len());
        }
    }
    if let Some(least) = stencil.variants.iter().map(|(_, body)| body.parts[0].bytes.len()).min() {
        _ = write!(sizes, ", or a variant from {least} bytes of hot code for some values");
    }
    let mut lines = vec![format!("Appends the stencil `{function}`: {sizes}.")];
    lines.extend(names.first().map(|_| String::new()));
    lines.extend(stencil.parameters.iter().zip(names).map(|(Parameter { kind, .. }, name)| match kind {
        Type::Exit => format!("- `{name}`: the label that this side exit jumps to."),
        Type::Callee => format!("- `{name}`: the label that it calls."),
        _ => format!("- `{name}`: the value of this hole."),
    }));
    lines
}

/// The variables of a function that hold its steps' values.
struct Variables {
    prefix: String,
}

impl Variables {
    /// `names` are the function's parameters.
    fn new(names: &[String]) -> Self {
        let mut prefix = "value_".to_owned();
        while names.iter().any(|name| name.starts_with(&prefix)) {
            prefix.push('v');
        }
        Variables { prefix }
    }

    fn name(&self, step: usize) -> String {
        format!("{}{step}", self.prefix)
    }

    fn list(&self, steps: &[usize]) -> String {
        steps.iter().map(|&step| self.name(step)).collect::<Vec<_>>().join(", ")
    }

    /// The steps that a patch or a condition needs, each with its variable.
    fn definitions<'a>(&self, stencil: &'a Stencil) -> Vec<(String, &'a Step)> {
        self.definitions_for(stencil, stencil.forms())
    }

    /// The same for some of a stencil's forms.
    fn definitions_for<'a>(
        &self,
        stencil: &'a Stencil,
        forms: impl Iterator<Item = (&'a [Condition], &'a Body)>,
    ) -> Vec<(String, &'a Step)> {
        let mut is_used = vec![false; stencil.steps.len()];
        for (conditions, body) in forms {
            conditions.iter().for_each(|condition| is_used[condition.step] = true);
            for patch in &body.patches {
                if let Value::Step(step) = patch.value {
                    is_used[step] = true;
                }
            }
        }
        for (index, step) in stencil.steps.iter().enumerate().rev() {
            if let (true, Step::Operation(_, operands)) = (is_used[index], step) {
                operands.iter().for_each(|&operand| is_used[operand] = true);
            }
        }
        let used = stencil.steps.iter().enumerate().filter(|&(index, _)| is_used[index]);
        used.map(|(index, step)| (self.name(index), step)).collect()
    }
}

/// Appends `lines`, four columns further in.
fn push_indented(out: &mut String, lines: &str) {
    lines.split_inclusive('\n').for_each(|line| out.extend(["    ", line]));
}

/// Appends each byte as `prefix` and two hexadecimal digits.
fn push_hex(out: &mut String, prefix: &str, bytes: &[u8]) {
    const DIGITS: &[u8; 16] = b"0123456789abcdef";
    for byte in bytes {
        out.push_str(prefix);
        out.push(DIGITS[usize::from(byte >> 4)].into());
        out.push(DIGITS[usize::from(byte & 15)].into());
    }
}
