//! What can stop a command, as opposed to the findings that it reports.

use driftlands::rules::Finding;
use std::{io, path::PathBuf};

/// Why a command could not do its work.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The project has mistakes that the command cannot work around.
    #[error("{}", .0.iter().map(Finding::to_string).collect::<Vec<_>>().join("\n"))]
    Findings(Vec<Finding>),
    /// The request cannot be met.
    #[error("{0}")]
    Refused(String),
    /// The progress callback asked to stop.
    #[error("Cancelled.")]
    Cancelled,
}

impl Error {
    pub(crate) fn file(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::File {
            path: path.into(),
            cause,
        }
    }
}

impl From<Box<Finding>> for Error {
    fn from(finding: Box<Finding>) -> Self {
        Self::Findings(vec![*finding])
    }
}
