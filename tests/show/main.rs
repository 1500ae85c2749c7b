//! `stencilopt show`, and the help and completions. `tests/page/` has the HTML page in a browser.

mod advice;
mod changes;
mod command_line;
#[cfg(feature = "toolchain-tests")]
mod graphviz;
mod odds;

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const X64: &str = "--target=x86_64-unknown-linux-gnu";
const ARM: &str = "--target=aarch64-unknown-linux-gnu";
const GUARD: &str = "cmpq (%r12), %r14|je _JIT_CONTINUE|jmp _JIT_JUMP_TARGET";
/// Has markup, escapes and control characters in a hole, an exit, a label and a comment.
const AWKWARD: &str = "tests/show/awkward.s";

fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stencilopt"));
    command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command
}

#[track_caller]
fn printed(output: Output) -> String {
    assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn run(arguments: &[&str]) -> String {
    printed(command().args(arguments).output().unwrap())
}

/// A folder with `op.s`, whose lines stand between bars in `code`. The first of them is line 3.
fn folder(code: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let text = format!(".type _JIT_ENTRY, @function\n_JIT_ENTRY:\n{}\n", code.replace('|', "\n"));
    fs::write(folder.path().join("op.s"), text).unwrap();
    folder
}

#[track_caller]
fn show(code: &str, options: &[&str]) -> String {
    let folder = folder(code);
    printed(command().current_dir(&folder).args(["show", "op.s"]).args(options).output().unwrap())
}

#[track_caller]
fn model(code: &str, options: &[&str]) -> Value {
    serde_json::from_str::<Value>(&show(code, &[options, &["--format=json"]].concat())).unwrap()["stencils"][0].take()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
