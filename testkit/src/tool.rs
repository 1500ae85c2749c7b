//! Runs the external tools, by their Debian names, from `PATH`.

use std::io::Write;
use std::process::{Command, Output, Stdio};

/// Runs `command` to its end with `input` as its standard input.
///
/// # Panics
/// If the tool is not installed.
pub fn output(command: &mut Command, input: &[u8]) -> Output {
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = spawned.unwrap_or_else(|error| {
        panic!("cannot run {:?}: {error}; scripts/install-tools installs it", command.get_program())
    });
    let mut stdin = child.stdin.take().expect("stdin is piped");
    std::thread::scope(|scope| {
        // A tool that stops reading says why in its status.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().expect("the tool's output is readable")
    })
}

/// The standard output of `command`, or else its complaint.
pub fn run(command: &mut Command, input: &[u8]) -> Result<Vec<u8>, String> {
    let output = output(command, input);
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(format!("{command:?}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr)))
    }
}
