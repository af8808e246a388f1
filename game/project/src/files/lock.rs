//! The operating system's lock on a file, which ends with its process.

use std::{
    fs::{File, TryLockError},
    io::{self, ErrorKind},
    path::Path,
};

/// A lock on a file, until it is dropped.
#[derive(Debug)]
pub struct FileLock {
    file: File,
    /// It is `false` on a drive that has no locks.
    is_enforced: bool,
}

impl FileLock {
    /// Locks the file at `path` against all others, making it if need be. It is `None` if someone has it.
    ///
    /// # Errors
    /// If the file can be neither made nor opened.
    pub fn try_exclusive(path: &Path) -> io::Result<Option<Self>> {
        // Windows locks only a file that is open to read or to write, and NFS only one open to write.
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let file = options
            .open(path)
            .or_else(|cause| File::open(path).or(Err(cause)))?;
        let outcome = file.try_lock();
        Self::from_outcome(file, outcome)
    }

    /// Locks the file at `path` against an exclusive lock, and writes nothing. It is `None` if
    /// someone has one.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn try_shared(path: &Path) -> io::Result<Option<Self>> {
        let file = File::open(path)?;
        let outcome = file.try_lock_shared();
        Self::from_outcome(file, outcome)
    }

    fn from_outcome(file: File, outcome: Result<(), TryLockError>) -> io::Result<Option<Self>> {
        match outcome {
            Err(TryLockError::WouldBlock) => Ok(None),
            // Some network drives have no locks. Cargo goes on there too.
            Err(TryLockError::Error(cause)) if cause.kind() != ErrorKind::Unsupported => Err(cause),
            _ => Ok(Some(Self {
                file,
                is_enforced: outcome.is_ok(),
            })),
        }
    }

    pub(crate) fn file(&self) -> &File {
        &self.file
    }

    pub(crate) fn is_enforced(&self) -> bool {
        self.is_enforced
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        // Closing the file is not enough. Windows may release the lock later, and on Unix a child
        // that another thread is starting shares the file for a moment.
        _ = self.file.unlock();
    }
}
