//! Prints the tables as Rust, C or JSON. The output depends on nothing but the tables.
//!
//! Text from the input appears only as an identifier made here or in a string literal, never in a comment.

mod c;
mod json;
mod names;
mod rust;

use std::fmt::Write;

use crate::extract::{Body, Fault, Parameter, Stencil, Tables, Type};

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
}

impl Language {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Language::Rust => "rs",
            Language::C => "h",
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
    let mut lines = vec![format!("Appends the stencil `{function}`: {sizes}.")];
    lines.extend(names.first().map(|_| String::new()));
    lines.extend(stencil.parameters.iter().zip(names).map(|(Parameter { kind, .. }, name)| match kind {
        Type::Exit => format!("- `{name}`: the label that this side exit jumps to."),
        Type::Callee => format!("- `{name}`: the label that it calls."),
        _ => format!("- `{name}`: the value of this hole."),
    }));
    lines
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
