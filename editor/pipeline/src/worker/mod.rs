//! Reading islands in child processes, because Fyrox's readers can abort or hang on a damaged file.
//!
//! [`queue`] starts a [`child`] for each island. The child runs [`inspect`], and the two sides talk
//! through the files that [`protocol`] names.

mod child;
pub(crate) mod inspect;
mod protocol;
pub(crate) mod queue;

use std::{
    env,
    path::PathBuf,
    process::{self, ExitCode},
};

/// The program that a [`Pipeline`](crate::Pipeline) starts to read each prefab.
///
/// Fyrox can abort or hang on a damaged file. In a worker process that becomes a finding, and your
/// program keeps running. Most programs use [`Worker::current_exe`].
#[derive(Clone, Debug)]
pub struct Worker {
    /// `None` reads in this process.
    program: Option<PathBuf>,
}

impl Worker {
    /// Uses the running program, started again. Its `main` must call [`run_worker_if_asked`] first.
    pub fn current_exe() -> Self {
        Self::program(env::current_exe().unwrap_or_default())
    }

    /// [`run_worker_if_asked`] and [`current_exe`](Self::current_exe) in one call, for early in `main`.
    ///
    /// In a worker process it does the work and **exits the process**. Prefer the two separate calls,
    /// which show that in your `main`.
    pub fn this_program() -> Self {
        if let Some(exit_code) = protocol::serve_if_asked() {
            process::exit(exit_code.into());
        }
        Self::current_exe()
    }

    /// Uses the `lands` program at `path`, which must be of this crate's version. Choose it where
    /// you do not write `main`, as in a test.
    pub fn program(path: impl Into<PathBuf>) -> Self {
        Self {
            program: Some(path.into()),
        }
    }

    /// Starts no other process, so a damaged file can abort this one. Choose it only for files that
    /// you have just written yourself.
    pub fn in_process() -> Self {
        Self { program: None }
    }
}

/// Does a worker's job, if a [`Pipeline`](crate::Pipeline) started this process as its [`Worker`].
///
/// Call it first in the `main` of a program that uses [`Worker::current_exe`]. If it returns a code,
/// the work is done: return that code from `main`. In a normal run it returns `None` at once. It
/// never exits the process itself.
///
/// ```no_run
/// use std::process::ExitCode;
///
/// fn main() -> ExitCode {
///     if let Some(code) = driftlands_pipeline::run_worker_if_asked() {
///         return code;
///     }
///     // The program's own work goes here.
///     ExitCode::SUCCESS
/// }
/// ```
#[must_use = "if it returns a code, `main` must return that code"]
pub fn run_worker_if_asked() -> Option<ExitCode> {
    protocol::serve_if_asked().map(ExitCode::from)
}
