//! Writing a file whole or not at all: into a temporary file, which is then renamed.
//!
//! `tempfile`'s `persist` would do, but on Windows it cannot replace a file that a Rust program is
//! reading, as the editor and the game are. `fs::rename` can.

use super::{Access, FileLock, folder, in_use};
use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

/// How one file is replaced.
pub(crate) struct Replacement {
    pub temporary: PathBuf,
    /// Who may open the new file. With `None`, the system decides.
    pub access: Option<Access>,
    /// Whether to wait for the disk.
    pub is_durable: bool,
}

impl Replacement {
    /// Replaces the file at `path` with `bytes`, so that a kill leaves the old file or the new one.
    pub fn apply(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        folder::create_parent(path)?;
        // What a kill left may be read-only, or held open by someone who may not read the new file.
        // A link there must not lead the write to some other file.
        if self.temporary.is_file() || !self.temporary.exists() {
            remove(&self.temporary)?;
        }
        let filled = in_use::retry(|| self.overwrite(&self.temporary, bytes));
        if let Err(cause) =
            filled.and_then(|()| in_use::retry(|| fs::rename(&self.temporary, path)))
        {
            // The first error is the one to report.
            if self.temporary.is_file() {
                _ = fs::remove_file(&self.temporary);
            }
            return Err(cause);
        }
        if self.is_durable {
            folder::sync_parent(path)?;
        }
        Ok(())
    }

    /// Writes `bytes` into the file at `path` itself.
    pub fn overwrite(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = match &self.access {
            Some(access) => access.create(path)?,
            None => File::create(path)?,
        };
        file.write_all(bytes)?;
        if self.is_durable {
            file.sync_all()?;
        }
        Ok(())
    }
}

/// Replaces the file at `path` in one step, making its folder if need be.
///
/// # Errors
/// The system's. The file is then as it was.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replacement_of(path, false).apply(path, bytes)
}

/// As [`write()`], and it waits for the disk, so that a power cut cannot empty the file or bring the
/// old one back. Use it for a file that cannot be built again.
///
/// # Errors
/// The system's.
pub fn write_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replacement_of(path, true).apply(path, bytes)
}

fn replacement_of(path: &Path, is_durable: bool) -> Replacement {
    Replacement {
        temporary: temporary_path(path),
        access: None,
        is_durable,
    }
}

/// The hidden file that becomes `path` once it is whole. The name is always the same, so the next
/// write clears what a killed one left.
pub fn temporary_path(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default();
    let hash = blake3::hash(name.as_encoded_bytes()).to_hex();
    path.with_file_name(format!(".lands-{}.tmp", &hash[..12]))
}

/// Writes `text` to `path` for its owner's eyes alone, unless another process gets there first.
pub(crate) fn create_secret(path: &Path, text: &str) -> io::Result<()> {
    folder::create_parent(path)?;
    let lock_path = temporary_path(path).with_extension("lock");
    // Two games that start at once must both end up with the secret that one of them wrote.
    while !path.exists() {
        let Some(_lock) = FileLock::try_exclusive(&lock_path)? else {
            thread::sleep(Duration::from_millis(1));
            continue;
        };
        if !path.exists() {
            let mut replacement = replacement_of(path, true);
            replacement.access = Some(Access::OwnerOnly);
            replacement.apply(path, text.as_bytes())?;
        }
    }
    // Whoever still has it open finds the file there, and writes nothing.
    _ = fs::remove_file(lock_path);
    Ok(())
}

/// Renames a file, in place of any at `to`, or a folder, so that a power cut does not undo it.
///
/// # Errors
/// The system's.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    in_use::retry(|| fs::rename(from, to))?;
    folder::sync_parent(to)
}

/// Deletes the file at `path`, if there is one.
///
/// # Errors
/// The system's.
pub fn remove(path: &Path) -> io::Result<()> {
    match in_use::retry(|| fs::remove_file(path)) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    }
}
