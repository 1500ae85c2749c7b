//! Prints the tables as Rust, C, JSON or CPython's header. The output depends on nothing but the tables.
//!
//! Text from the input appears only as a sanitized identifier or in a string literal, so it cannot inject code or end a
//! comment.

mod c;
pub mod cpython;
mod json;
mod names;
mod rust;
mod text;

use super::extract::Tables;
use crate::Fault;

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

/// Prints `tables` in `language`. In C, the generated names start with `set`. Fails with a stencil's name and its
/// fault.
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
