//! Writing a file whole or not at all: into a temporary file, which is then renamed.
//!
//! `tempfile`'s `persist` would do, but on Windows it cannot replace a file that a Rust program is
//! reading, as the editor and the game are. `fs::rename` can.

use super::{Access, FileLock, folder, follow_links, in_use};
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

/// Replaces the file at `path` in one step, making its folder if need be. The file keeps its
/// permissions. If `path` is a link, it stays one, and the file behind it is replaced.
///
/// # Errors
/// The system's. The file is then as it was.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes, false)
}

/// As [`write()`], and it waits for the disk, so that a power cut cannot empty the file or bring the
/// old one back. Use it for a file that cannot be built again.
///
/// # Errors
/// The system's.
pub fn write_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes, true)
}

fn replace(path: &Path, bytes: &[u8], is_durable: bool) -> io::Result<()> {
    let access = match fs::metadata(path) {
        Ok(found) if found.is_file() => Some(Access::Like(found)),
        // The rename would put a file in the place of a device, such as one that a link leads to.
        Ok(found) if !found.is_dir() => return Err(io::Error::other("it is no regular file")),
        // The links form a loop, or lead where this user may not look.
        Err(cause) if path.is_symlink() && cause.kind() != io::ErrorKind::NotFound => {
            return Err(cause);
        }
        _ => None,
    };
    let replacement = Replacement {
        temporary: temporary_path(path),
        access,
        is_durable,
    };
    replacement.apply(&follow_links(path), bytes)
}

/// The hidden file that becomes `path` once it is whole. The name is always the same, so the next
/// write clears what a killed one left.
pub fn temporary_path(path: &Path) -> PathBuf {
    // A rename cannot cross from one drive to another, as a link can.
    let path = follow_links(path);
    let name = path.file_name().unwrap_or_default();
    let hash = blake3::hash(name.as_encoded_bytes()).to_hex();
    path.with_file_name(format!(".lands-{}.tmp", &hash[..12]))
}

/// Writes `text` to `path` for its owner's eyes alone, unless another process gets there first.
///
/// # Errors
/// The system's.
pub fn create_secret(path: &Path, text: &str) -> io::Result<()> {
    let path = &follow_links(path);
    folder::create_parent(path)?;
    let lock_path = temporary_path(path).with_extension("lock");
    // Two games that start at once must both end up with the secret that one of them wrote.
    while !path.exists() {
        let Some(_lock) = FileLock::try_exclusive(&lock_path)? else {
            thread::sleep(Duration::from_millis(1));
            continue;
        };
        if !path.exists() {
            let replacement = Replacement {
                temporary: temporary_path(path),
                access: Some(Access::OwnerOnly),
                is_durable: true,
            };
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
