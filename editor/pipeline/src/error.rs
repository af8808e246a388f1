//! What can stop a command, as opposed to the findings that it reports.

use driftlands::rules::Finding;
use std::{
    io,
    path::{Path, PathBuf},
};

/// Why a command could not do its work. Its `Display` text is fit to show to the user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file or folder.
        path: PathBuf,
        /// The operating system's error.
        cause: io::Error,
    },
    /// The project has mistakes that must be fixed before the command can work.
    #[error("{}", one_per_line(.0))]
    Findings(Vec<Finding>),
    /// The request cannot be met, as when a new land's id is taken. The text says why.
    #[error("{0}")]
    Refused(String),
    /// The callback given to [`Pipeline::on_progress`](crate::Pipeline::on_progress) asked to stop.
    #[error("Cancelled.")]
    Cancelled,
    /// Another command is changing the project. It is returned only by
    /// [`EditLock::try_take`](crate::EditLock::try_take).
    #[error("Another command is changing the project.")]
    Busy,
}

fn one_per_line(findings: &[Finding]) -> String {
    let lines: Vec<String> = findings.iter().map(Finding::to_string).collect();
    lines.join("\n")
}

impl Error {
    /// For `map_err`: adds `path` to an I/O error.
    pub(crate) fn file(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::File {
            path: path.into(),
            cause,
        }
    }

    /// The error for a file at `path` that a command would replace, and did not write.
    pub(crate) fn in_the_way(path: &Path) -> Self {
        Self::Refused(format!(
            "{} is in the way: `lands` did not write it, or it has been changed since. Move it, or write somewhere else.",
            path.display()
        ))
    }
}

impl From<Box<Finding>> for Error {
    fn from(finding: Box<Finding>) -> Self {
        Self::Findings(vec![*finding])
    }
}

impl From<driftlands_import::Error> for Error {
    fn from(error: driftlands_import::Error) -> Self {
        match error {
            driftlands_import::Error::Refused(text) => Self::Refused(text),
            driftlands_import::Error::Cancelled => Self::Cancelled,
        }
    }
}
