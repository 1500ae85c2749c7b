//! Tests of the IR, the lifter and the proof that need no toolchain.

mod check;
mod interpret;
mod lift;
mod signatures;
mod simplified;
mod text;
mod transform;
mod verify;

use stencilopt::ir::Function;
use stencilopt::{Options, Target};

const X86: &str = "x86_64-unknown-linux-gnu";
const ARM: &str = "aarch64-unknown-linux-gnu";
const I686: &str = "i686-unknown-linux-gnu";

fn options(triple: &str) -> Options {
    Options { target: Some(triple.parse::<Target>().unwrap()), ..Options::default() }
}

/// A file of one stencil. Each `;` starts a line, and the first is line 4.
fn stencil(code: &str) -> String {
    format!(".globl _JIT_ENTRY\n.type _JIT_ENTRY, @function\n_JIT_ENTRY:\n{}\n", code.replace(';', "\n"))
}

/// The text of an x86-64 function. Each `|` starts a line, and the first is line 2.
fn function_text(body: &str) -> String {
    format!("function @f x86_64 {{\n{}\n}}\n", body.replace('|', "\n"))
}

fn function(body: &str) -> Function {
    function_text(body).parse().unwrap()
}
