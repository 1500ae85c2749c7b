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

/// What a command, or its work on one file, has to say.
pub struct Response {
    pub status: Status,
    pub output: Vec<u8>,
    pub messages: String,
}

impl Response {
    pub fn done(output: Vec<u8>) -> Response {
        Response { status: Status::Done, output, messages: String::new() }
    }

    pub fn failed(message: String) -> Response {
        Response { status: Status::BadInput, output: Vec::new(), messages: message + "\n" }
    }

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
            // A reader that has seen enough, such as `head`, is no fault.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe && !self.output.is_empty() => {
                Response::cannot("write", Path::new("the output"), &error).print()
            }
            _ => self.status,
        }
    }
}
