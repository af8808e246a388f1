//! The locks that keep two programs from changing one project at once.
//!
//! | Lock | Held by |
//! |---|---|
//! | [`Scope::Build`] | A build, and a command that makes a land, so that no build sees half of one |
//! | [`Scope::Edit`] | All that writes in `data/`. A build does not, so the editor never waits for one |
//!
//! Whoever needs both takes `Build` first. They are the operating system's locks, on files that stay
//! empty and are never deleted, so they end with their process.

use crate::{Error, Pipeline, Progress, transaction};
use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

/// The folder of the project that holds the locks and the builds.
pub const FOLDER: &str = "target/lands";
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// What a lock guards.
#[derive(Clone, Copy)]
pub enum Scope {
    Build,
    Edit,
}

impl Scope {
    pub fn file(self, root: &Path) -> PathBuf {
        let name = match self {
            Self::Build => ".build.lock",
            Self::Edit => ".edit.lock",
        };
        root.join(FOLDER).join(name)
    }
}

/// A lock on a project, until it is dropped.
pub struct Lock {
    /// `None` where there is nothing to lock, as in a project that is read-only.
    file: Option<File>,
}

impl Lock {
    /// Takes the lock at once, or fails with [`Error::Busy`].
    ///
    /// Taking [`Scope::Edit`] undoes what a killed command left half done.
    pub fn try_take(root: &Path, scope: Scope) -> Result<Self, Error> {
        let path = scope.file(root);
        let mut lock = Self { file: None };
        if let Some(file) = open(root, &path).map_err(Error::file(&path))? {
            match file.try_lock() {
                Ok(()) => lock.file = Some(file),
                Err(TryLockError::WouldBlock) => return Err(Error::Busy),
                // Some network drives have no locks. Cargo goes on there too.
                Err(TryLockError::Error(cause)) if cause.kind() == ErrorKind::Unsupported => {}
                Err(TryLockError::Error(cause)) => return Err(Error::File { path, cause }),
            }
        }
        if matches!(scope, Scope::Edit) {
            transaction::roll_back(root)?;
        }
        Ok(lock)
    }

    /// Waits for the lock. It calls `on_wait` many times a second meanwhile, and stops at its error.
    pub fn take(
        root: &Path,
        scope: Scope,
        mut on_wait: impl FnMut() -> Result<(), Error>,
    ) -> Result<Self, Error> {
        loop {
            match Self::try_take(root, scope) {
                Err(Error::Busy) => on_wait()?,
                result => return result,
            }
            thread::sleep(POLL_INTERVAL);
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing the file is not enough. Windows may release the lock later, and on Unix a child
        // that another thread is starting shares the file for a moment.
        if let Some(file) = &self.file {
            let _ = file.unlock();
        }
    }
}

/// The lock file at `path`, or `None` if there is none and there should or can be none.
fn open(root: &Path, path: &Path) -> io::Result<Option<File>> {
    // A folder that is no project gets no `target/`. The command goes on to say what is missing.
    if !root.join("data").exists() && !root.join(FOLDER).exists() {
        return Ok(None);
    }
    // Windows locks only a file that is open to read or to write, and NFS only one open to write.
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    match fs::create_dir_all(root.join(FOLDER)).and_then(|()| options.open(path)) {
        Ok(file) => Ok(Some(file)),
        Err(cause) => match cause.kind() {
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                Ok(File::open(path).ok())
            }
            _ => Err(cause),
        },
    }
}

impl Pipeline<'_> {
    /// Waits for a lock. The progress callback is told so, and can cancel.
    pub(crate) fn lock(&mut self, scope: Scope) -> Result<Lock, Error> {
        let waiting = Progress {
            total: 1,
            waiting: true,
            ..Progress::default()
        };
        Lock::take(&self.root.clone(), scope, || self.report(&waiting))
    }

    /// Runs `command` with [`Scope::Build`] held. A command that is inside another shares its lock.
    pub(crate) fn with_build_lock<T>(
        &mut self,
        command: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.build_lock.is_some() {
            return command(self);
        }
        let lock = self.lock(Scope::Build)?;
        if transaction::is_unfinished(&self.root) {
            drop(self.lock(Scope::Edit)?);
        }
        self.build_lock = Some(lock);
        let result = command(self);
        self.build_lock = None;
        result
    }

    /// Runs `command` with both locks held.
    pub(crate) fn with_both_locks<T>(
        &mut self,
        command: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.with_build_lock(|pipeline| {
            let _lock = pipeline.lock(Scope::Edit)?;
            command(pipeline)
        })
    }
}
