//! What a command prints, and its exit status.

use crate::Problem;
use std::io::{self, Write};
use std::path::Path;

/// How a command went. A worse outcome is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done,
    Different,
    BadInput,
}

/// The result of a command, or of its work on one file.
pub struct Response {
    pub status: Status,
    /// The bytes for standard output.
    pub output: Vec<u8>,
    /// The text for standard error.
    pub messages: String,
}

impl Response {
    pub fn done(output: Vec<u8>) -> Response {
        Response { status: Status::Done, output, messages: String::new() }
    }

    pub fn failed(message: String) -> Response {
        Response { status: Status::BadInput, output: Vec::new(), messages: message + "\n" }
    }

    /// The response to an error in the file at `path`. A failed proof counts as a difference, and any other error as
    /// bad input.
    pub fn refused(path: &Path, error: &crate::Error) -> Response {
        let status =
            if matches!(error.problem(), Problem::NotProved(_)) { Status::Different } else { Status::BadInput };
        Response { status, ..Response::failed(error.render(&path.to_string_lossy())) }
    }

    pub fn cannot(action: &str, path: &Path, error: &io::Error) -> Response {
        Response::failed(format!("error: cannot {action} {}: {error}", path.display()))
    }

    pub fn print(self) -> Status {
        // There is nowhere left to report a failure to write a message.
        _ = io::stderr().write_all(self.messages.as_bytes());
        match io::stdout().write_all(&self.output).and_then(|()| io::stdout().flush()) {
            // A broken pipe is no error: a reader such as `head` closes the pipe when it has seen enough.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe && !self.output.is_empty() => {
                Response::cannot("write", Path::new("the output"), &error).print()
            }
            _ => self.status,
        }
    }
}
