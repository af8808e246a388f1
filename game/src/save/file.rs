//! A world's file: locked against a second host, replaced atomically, with one backup.

use super::in_use::{self, is_in_use};
use crate::project::read_file;
use driftlands_rules::{Finding, Save, SaveError, limits};
use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

/// Symbolic links to follow in a row, so that a loop of them ends.
const MAX_LINKS: usize = 15;

/// An open save file. Give it to [`Driftlands::host_saved`](crate::Driftlands::host_saved), which
/// keeps it up to date. No other host can open it until that session is over.
///
/// Beside `world.save` it keeps `world.save.lock`, the save before the last as `world.save.bak`, and
/// any save that was damaged or replaced by a new world.
#[derive(Debug)]
pub struct SaveFile {
    pub(crate) path: PathBuf,
    _lock: Lock,
    /// The world that the file held when it was opened.
    pub(crate) found: Option<Save>,
    /// What the player should know about how it was opened.
    pub(crate) warning: Option<Finding>,
    /// The last bytes that are known to be good. They become the backup at the next write.
    previous: Option<Vec<u8>>,
}

impl SaveFile {
    /// Whether there is a world at `path`, or its backup, good or not. Use it to decide whether a
    /// menu offers to continue.
    pub fn exists(path: &Path) -> bool {
        path.symlink_metadata().is_ok() || backup_path(path).exists()
    }

    /// Opens the world at `path` to continue it, from its backup if it is damaged. With no file
    /// and no backup there, it is for a new world.
    ///
    /// # Errors
    /// If another host has it open, a later release wrote it, or there is no good copy. No file is
    /// changed then.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Box<Finding>> {
        let named = path.as_ref();
        let path = follow_links(named);
        let mut file = Self::lock(&path)?;
        if !Self::exists(named) && !Self::exists(&path) {
            return Ok(file);
        }
        let good = match read(&path)? {
            Contents::Good(good) => *good,
            Contents::Bad(problem) => file.recover_from_backup(problem)?,
        };
        file.previous = Some(good.bytes);
        file.found = Some(good.save);
        Ok(file)
    }

    /// Reads the backup in place of a save that has `problem`, and moves that save aside.
    fn recover_from_backup(&mut self, problem: &str) -> Result<GoodSave, Box<Finding>> {
        let backup = match read(&backup_path(&self.path))? {
            Contents::Good(good) => *good,
            Contents::Bad(other) => {
                let message = format!(
                    "The save {problem}, and its backup {other}. Restore a copy, or move them away to start a new world."
                );
                return Err(error("save.damaged", &self.path, message));
            }
        };
        let mut message = format!("The save {problem}, so the world continues from its backup.");
        if let Some(kept) = move_aside(&self.path, "damaged")? {
            message += &format!(" The damaged one is kept as {}.", kept.display());
        }
        self.warning = Some(Finding::warning("save.damaged", message).file(self.path.display()));
        Ok(backup)
    }

    /// Opens `path` for a new world. One that is there already is kept under another name.
    ///
    /// # Errors
    /// If another host has it open, or the old world cannot be moved.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Box<Finding>> {
        let path = follow_links(path.as_ref());
        let mut file = Self::lock(&path)?;
        let old_save = move_aside(&path, "old")?;
        let old_backup = move_aside(&backup_path(&path), "old")?;
        if let Some(kept) = old_save.or(old_backup) {
            let message = format!("The last world is kept as {}.", kept.display());
            file.warning = Some(Finding::warning("save.replaced", message));
        }
        Ok(file)
    }

    /// The world that was in the file when it was opened, to look at before you host it. It is
    /// `None` for a new world.
    pub fn save(&self) -> Option<&Save> {
        self.found.as_ref()
    }

    fn lock(path: &Path) -> Result<Self, Box<Finding>> {
        let unusable = |cause| {
            error(
                "save.write",
                path,
                format!("No world can be saved there: {cause}."),
            )
        };
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(unusable)?;
        }
        // Windows cannot lock a file that is open only to append.
        let lock = File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(path.with_added_extension("lock"))
            .map_err(unusable)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self {
                path: path.to_owned(),
                _lock: Lock(lock),
                found: None,
                warning: None,
                previous: None,
            }),
            Err(TryLockError::WouldBlock) => Err(error(
                "save.locked",
                path,
                "Another host has this world open. Close that one, or use another save.".into(),
            )),
            Err(TryLockError::Error(cause)) => Err(unusable(cause)),
        }
    }

    /// Keeps the save as it was opened under another name, and says which.
    pub(crate) fn keep_copy(&self) -> Result<PathBuf, Box<Finding>> {
        let copy = free_name(&self.path, "old");
        let bytes = self.previous.as_deref().unwrap_or_default();
        self.replace(&copy, bytes).map_err(|cause| {
            let message =
                format!("No copy of the save can be kept: {cause}. The save is unharmed.");
            error("save.write", &copy, message)
        })?;
        Ok(copy)
    }

    /// Makes the last good save the backup, and `bytes` the save.
    pub(super) fn write(&mut self, bytes: Vec<u8>) -> Result<(), Box<Finding>> {
        self.write_with_backup(&bytes).map_err(|cause| {
            let message = format!("The world cannot be saved: {cause}. The last save is unharmed.");
            error("save.write", &self.path, message)
        })?;
        self.previous = Some(bytes);
        Ok(())
    }

    fn write_with_backup(&self, bytes: &[u8]) -> io::Result<()> {
        let mut is_backed_up = false;
        if let Some(previous) = &self.previous {
            match self.replace(&backup_path(&self.path), previous) {
                Ok(()) => is_backed_up = true,
                // An older backup is better than an older save.
                Err(cause) if is_in_use(&cause) => {}
                Err(cause) => return Err(cause),
            }
        }
        match self.replace(&self.path, bytes) {
            // Most readers that forbid a rename allow a write. Should that be cut short, the backup
            // has what it overwrote.
            Err(cause) if is_in_use(&cause) && is_backed_up => write_to_disk(&self.path, bytes),
            outcome => outcome,
        }
    }

    /// Replaces `target` with `bytes`, so that a crash leaves either the old file or the new one.
    fn replace(&self, target: &Path, bytes: &[u8]) -> io::Result<()> {
        let temporary = self.path.with_added_extension("tmp");
        in_use::retry(|| write_to_disk(&temporary, bytes))?;
        in_use::retry(|| fs::rename(&temporary, target))
    }
}

/// A locked file.
#[derive(Debug)]
struct Lock(File);

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing the file unlocks it too, but Windows may take its time over that.
        _ = self.0.unlock();
    }
}

fn write_to_disk(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}

struct GoodSave {
    bytes: Vec<u8>,
    save: Save,
}

enum Contents {
    Good(Box<GoodSave>),
    /// A problem that the backup can fix, in words that follow "The save".
    Bad(&'static str),
}

/// What is at `path`. An error is a problem that must not fall back on the backup.
fn read(path: &Path) -> Result<Contents, Box<Finding>> {
    let bytes = match in_use::retry(|| read_file(path, limits::FILE_BYTES)) {
        Ok(bytes) => bytes,
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
            return Ok(Contents::Bad("is missing"));
        }
        Err(cause) => {
            let message = format!("The save cannot be read: {cause}.");
            return Err(error("save.read", path, message));
        }
    };
    match Save::from_bytes(&bytes) {
        Ok(save) => Ok(Contents::Good(Box::new(GoodSave { bytes, save }))),
        Err(newer @ SaveError::Newer(_)) => {
            let message = format!("The save cannot be opened: {newer}. Use a newer release.");
            Err(error("save.version", path, message))
        }
        Err(_) => Ok(Contents::Bad("is damaged or cut short")),
    }
}

/// Renames the file at `path`, if there is one, to a free name such as `world.save.old1`.
fn move_aside(path: &Path, label: &str) -> Result<Option<PathBuf>, Box<Finding>> {
    if !path.exists() {
        return Ok(None);
    }
    let free = free_name(path, label);
    in_use::retry(|| fs::rename(path, &free)).map_err(|cause| {
        error(
            "save.write",
            path,
            format!("The file cannot be moved aside: {cause}."),
        )
    })?;
    Ok(Some(free))
}

/// The first of `path.label1`, `path.label2` and so on that is not taken.
fn free_name(path: &Path, label: &str) -> PathBuf {
    let numbered = |number: u32| path.with_added_extension(format!("{label}{number}"));
    let mut number = 1;
    while numbered(number).exists() {
        number += 1;
    }
    numbered(number)
}

/// The file that `path` names, behind any symbolic links. Two names for one file must share one
/// lock and one backup, and saving must not replace a link with a file.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            break;
        };
        let Some(folder) = path.parent() else { break };
        path = folder.join(target);
    }
    path
}

fn backup_path(path: &Path) -> PathBuf {
    path.with_added_extension("bak")
}

fn error(rule: &str, path: &Path, message: String) -> Box<Finding> {
    Box::new(Finding::error(rule, message).file(path.display()))
}
