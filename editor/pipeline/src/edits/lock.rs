//! The locks that keep two programs from changing one project at once.
//!
//! Whoever needs both takes [`BuildLock`] first. They are the operating system's locks, on files that
//! stay empty and are never deleted, so they end with their process.

use super::journal;
use crate::{Applied, Error, Transaction};
use driftlands_project::files::FileLock;
use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

/// The folder of the project that holds the locks and the builds.
pub const FOLDER: &str = "target/lands";
pub const BUILD_FILE: &str = "target/lands/.build.lock";
pub const EDIT_FILE: &str = "target/lands/.edit.lock";
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Held by a build, and by a command that makes a land, so that no build sees half of one.
pub struct BuildLock {
    _file: Option<FileLock>,
}

impl BuildLock {
    /// Takes the lock at once, or fails with [`Error::Busy`].
    pub fn try_take(root: &Path) -> Result<Self, Error> {
        let _file = try_lock(root, BUILD_FILE)?;
        Ok(Self { _file })
    }
}

/// The right to change a project's files, until it is dropped. A build does not hold it, so an
/// editor never waits for one.
///
/// Take it before you prepare an edit, so that the edit is judged by the files that it will change.
///
/// ```no_run
/// use driftlands_pipeline::{EditLock, Error, Settings};
/// use std::path::Path;
///
/// fn main() -> Result<(), Error> {
///     let root = Path::new(".");
///     let lock = EditLock::take(root)?;
///     let (_, transaction) = Settings::prepare(root, "meadow", |land| land.weight = 3)?;
///     let applied = lock.apply(transaction)?;
///     lock.apply(applied.undo())?;
///     Ok(())
/// }
/// ```
#[derive(Debug)]
pub struct EditLock {
    root: PathBuf,
    _file: Option<FileLock>,
}

impl EditLock {
    /// Locks the project in `root`, and undoes what a killed command left half done. It never waits,
    /// so it can be called on a thread that draws a UI.
    ///
    /// # Errors
    /// [`Error::Busy`] if a command is changing the project: try again later. Also if a file cannot
    /// be opened or restored.
    pub fn try_take(root: &Path) -> Result<Self, Error> {
        let _file = try_lock(root, EDIT_FILE)?;
        journal::roll_back(root)?;
        let root = root.to_owned();
        Ok(Self { root, _file })
    }

    /// As [`try_take`](Self::try_take), but it waits for any command that is changing the project.
    ///
    /// # Errors
    /// If a file cannot be opened or restored.
    pub fn take(root: &Path) -> Result<Self, Error> {
        wait_for(|| Self::try_take(root), || Ok(()))
    }

    /// Writes the files of `transaction`, all or none, even if the process is killed.
    ///
    /// # Errors
    /// If a file cannot be written, or an undo or a redo would lose a later change to one.
    pub fn apply(&self, transaction: Transaction) -> Result<Applied, Error> {
        self.apply_in_steps(transaction, || Ok(()))
    }

    /// An error from `before_step`, which is called before each write, undoes all.
    pub(crate) fn apply_in_steps(
        &self,
        transaction: Transaction,
        mut before_step: impl FnMut() -> Result<(), Error>,
    ) -> Result<Applied, Error> {
        transaction.commit(&self.root, &mut before_step)
    }
}

/// Calls `try_take` until the project is not busy. It calls `on_wait` many times a second meanwhile,
/// and stops at its error.
pub fn wait_for<T>(
    try_take: impl Fn() -> Result<T, Error>,
    mut on_wait: impl FnMut() -> Result<(), Error>,
) -> Result<T, Error> {
    loop {
        match try_take() {
            Err(Error::Busy) => on_wait()?,
            result => return result,
        }
        thread::sleep(POLL_INTERVAL);
    }
}

/// It is `None` where there is nothing to lock, as in a project that is read-only.
fn try_lock(root: &Path, file: &str) -> Result<Option<FileLock>, Error> {
    // A folder that is no project gets no `target/`. The command goes on to say what is missing.
    if !root.join("data").exists() && !root.join(FOLDER).exists() {
        return Ok(None);
    }
    let path = root.join(file);
    match fs::create_dir_all(root.join(FOLDER)).and_then(|()| FileLock::try_exclusive(&path)) {
        Ok(Some(lock)) => Ok(Some(lock)),
        Ok(None) => Err(Error::Busy),
        Err(cause) => match cause.kind() {
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Ok(None),
            _ => Err(Error::File { path, cause }),
        },
    }
}
