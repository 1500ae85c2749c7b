//! The warnings of a run that has succeeded.

use std::fmt;
use std::path::PathBuf;

use crate::Unmatched;

/// Something that did not stop [`optimize`](crate::optimize) or a [`Build`](crate::Build). The result is right.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// A stencil is less optimized than it should be, because a better form did not prove. This is a bug of stencilopt's.
    #[non_exhaustive]
    Fallback {
        /// The file of assembly, if it has a name.
        file: Option<PathBuf>,
        /// Which stencil did not prove, and why.
        reason: String,
    },
    /// In a build, a pattern matches nothing.
    Unmatched(Unmatched),
    /// What a compiler has printed, as it printed it.
    Compiler(String),
}

impl Warning {
    /// The same warning, about this file.
    pub fn in_file(self, path: impl Into<PathBuf>) -> Warning {
        match self {
            Warning::Fallback { reason, .. } => Warning::Fallback { file: Some(path.into()), reason },
            other => other,
        }
    }

    /// The warning as a command prints it, with `warning:` ahead of it unless a compiler has written its own.
    pub fn render(&self) -> String {
        match self {
            Warning::Compiler(message) => message.trim_end().to_owned(),
            ours => format!("warning: {ours}"),
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Warning::Fallback { file, reason } => {
                if let Some(file) = file {
                    write!(f, "{}: ", file.display())?;
                }
                write!(f, "{reason}; a less optimized form, which is proved, is written. Please report this as a bug.")
            }
            Warning::Unmatched(unmatched) => unmatched.fmt(f),
            Warning::Compiler(message) => f.write_str(message),
        }
    }
}
