//! A world's file: locked against a second host, replaced atomically, with one backup.

use crate::files::{self, Access, FileLock, Replacement, follow_links, is_in_use};
use driftlands_rules::{Finding, Save, SaveError, limits};
use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

/// An open save file. Give it to `Driftlands::host_saved`, which
/// keeps it up to date. No other host can open it until that session is over.
///
/// Beside `world.save` it keeps `world.save.lock`, the save before the last as `world.save.bak`, and
/// any save that was damaged or replaced by a new world. No copy is open to more people than the save.
#[derive(Debug)]
pub struct SaveFile {
    path: PathBuf,
    _lock: FileLock,
    /// The world that the file held when it was opened.
    found: Option<Save>,
    /// What the player should know about how it was opened.
    warning: Option<Finding>,
    /// The last bytes that are known to be good. They become the backup at the next write.
    previous: Option<Vec<u8>>,
    /// That of the save, or else of its backup, when it was opened. It serves while there is no save.
    first_access: Option<Access>,
}

impl SaveFile {
    /// Whether there is a save at `path`, good or not. Use it to decide whether a menu offers to
    /// continue.
    pub fn exists(path: &Path) -> bool {
        path.symlink_metadata().is_ok()
    }

    /// The world in the file at `path`, to look at. It takes no lock and changes no file, so it works
    /// while that world is hosted, and in a folder that is read-only. It never reads the backup.
    ///
    /// # Errors
    /// `save.damaged` if the file is damaged, `save.version` if a later release wrote it, and
    /// `save.read` if it is missing or cannot be read.
    pub fn read(path: impl AsRef<Path>) -> Result<Save, Box<Finding>> {
        let path = path.as_ref();
        match read(path)? {
            Contents::Good(good) => Ok(good.save),
            Contents::Missing => Err(error("save.read", path, "The save is missing.".into())),
            Contents::Damaged(_) => {
                let message = "The save is damaged or cut short, or is not a save.";
                Err(error("save.damaged", path, message.into()))
            }
        }
    }

    /// Opens the world at `path` to continue it, from its backup if it is damaged. With no file
    /// there it is for a new world, and the backup of a deleted one is kept under another name.
    ///
    /// # Errors
    /// If another host has it open, a later release wrote it, or there is no good copy. No file is
    /// changed then.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Box<Finding>> {
        let named = path.as_ref();
        let mut file = Self::lock(&follow_links(named))?;
        let good = match read(&file.path)? {
            Contents::Good(good) => *good,
            Contents::Damaged(bytes) => file.recover_from_backup(&bytes)?,
            // A link with no sign of a world behind it may lead to a disk that is not mounted.
            Contents::Missing if named.is_symlink() && !backup_path(&file.path).exists() => {
                let message = "The save that this links to is missing. Restore it, or delete the link to start a new world.";
                return Err(error("save.damaged", named, message.into()));
            }
            Contents::Missing => {
                file.keep_backup_of_deleted_save()?;
                return Ok(file);
            }
        };
        file.previous = Some(good.bytes);
        file.found = Some(good.save);
        Ok(file)
    }

    /// Keeps the `damaged` save under another name, and puts the backup in its place.
    ///
    /// The save is copied and then replaced, never moved: a kill in between must not leave what
    /// looks like a save that was deleted.
    fn recover_from_backup(&mut self, damaged: &[u8]) -> Result<GoodSave, Box<Finding>> {
        let no_good_copy = |problem: &str| {
            let message = format!(
                "The save is damaged or cut short, and its backup {problem}. Restore a copy, or move the save away to start a new world."
            );
            error("save.damaged", &self.path, message)
        };
        let backup = match read(&backup_path(&self.path))? {
            Contents::Good(good) => *good,
            Contents::Missing => return Err(no_good_copy("is missing")),
            Contents::Damaged(_) => return Err(no_good_copy("is damaged too")),
        };
        let kept = free_name(&self.path, "damaged");
        self.replace(&kept, damaged)
            .and_then(|()| self.replace(&self.path, &backup.bytes))
            .map_err(|cause| {
                let message = format!(
                    "The save is damaged, and cannot be restored from its backup: {cause}. The backup is unharmed."
                );
                error("save.write", &self.path, message)
            })?;
        let message = format!(
            "The save is damaged or cut short, so the world continues from its backup. The damaged one is kept as {}.",
            kept.display()
        );
        self.warning = Some(Finding::warning("save.damaged", message).file(self.path.display()));
        Ok(backup)
    }

    fn keep_backup_of_deleted_save(&mut self) -> Result<(), Box<Finding>> {
        if let Some(kept) = self.move_aside(&backup_path(&self.path))? {
            let message = format!(
                "The save is gone, so this is a new world. The last world's backup is kept as {}.",
                kept.display()
            );
            self.warning = Some(Finding::warning("save.replaced", message));
        }
        Ok(())
    }

    /// Opens `path` for a new world. One that is there already is kept under another name.
    ///
    /// # Errors
    /// If another host has it open, or the old world cannot be moved.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Box<Finding>> {
        let path = follow_links(path.as_ref());
        let mut file = Self::lock(&path)?;
        let old_save = file.move_aside(&path)?;
        let old_backup = file.move_aside(&backup_path(&path))?;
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

    /// Takes the world that was in the file when it was opened, to host it.
    pub fn take_save(&mut self) -> Option<Save> {
        self.found.take()
    }

    /// What the player should know about how it was opened, such as that the backup was used.
    pub fn warning(&self) -> Option<&Finding> {
        self.warning.as_ref()
    }

    /// The file, behind any symbolic links.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes `save` in place of the world that is in the file. That one is first kept under another
    /// name, which is returned.
    ///
    /// # Errors
    /// If the file held no world, or either cannot be written. The save is unharmed then.
    pub fn replace_with(&mut self, save: &Save) -> Result<PathBuf, Box<Finding>> {
        if self.previous.is_none() {
            let message = "The save is missing.".into();
            return Err(error("save.read", &self.path, message));
        }
        let copy = self.keep_copy()?;
        self.write(save)?;
        Ok(copy)
    }

    fn lock(path: &Path) -> Result<Self, Box<Finding>> {
        let unusable = |cause| {
            error(
                "save.write",
                path,
                format!("No world can be saved there: {cause}."),
            )
        };
        files::create_parent(path).map_err(unusable)?;
        let lock_path = path.with_added_extension("lock");
        let Some(lock) = FileLock::try_exclusive(&lock_path).map_err(unusable)? else {
            let message = "Another host has this world open: a second window of the game, or its server. Close that one or join it, or choose another world.";
            return Err(error("save.locked", path, message.into()));
        };
        if !lock.is_enforced() {
            let cause = "its drive has no locks, so two hosts could overwrite each other";
            return Err(unusable(io::Error::other(cause)));
        }
        let first_access = Access::of(path).or_else(|| Access::of(&backup_path(path)));
        // An administrator who edits the save must not leave a lock that its owner cannot open.
        if let Some(access) = &first_access {
            _ = access.give_to(lock.file(), &lock_path);
        }
        Ok(Self {
            path: path.to_owned(),
            _lock: lock,
            found: None,
            warning: None,
            previous: None,
            first_access,
        })
    }

    /// Keeps the save as it was opened under another name, and says which.
    ///
    /// # Errors
    /// If the copy cannot be written.
    pub fn keep_copy(&self) -> Result<PathBuf, Box<Finding>> {
        let bytes = self.previous.as_deref().unwrap_or_default();
        // A build that fails before its first save would otherwise leave a copy at each restart.
        if let Some(last) = self.copies().pop()
            && files::read(&last, limits::SAVE_BYTES).is_ok_and(|kept| kept == bytes)
        {
            return Ok(last);
        }
        let copy = free_name(&self.path, "old");
        self.replace(&copy, bytes).map_err(|cause| {
            let message =
                format!("No copy of the save can be kept: {cause}. The save is unharmed.");
            error("save.write", &copy, message)
        })?;
        Ok(copy)
    }

    /// The latest copy that the game of this [version](Save::game_version) wrote.
    pub fn last_copy_written_by(&self, version: &str) -> Option<PathBuf> {
        let mut copies = self.copies().into_iter();
        copies.rfind(|copy| Self::read(copy).is_ok_and(|save| save.game_version() == Some(version)))
    }

    /// Oldest first.
    fn copies(&self) -> Vec<PathBuf> {
        let names = numbered_names(&self.path, "old");
        names.take_while(|name| name.exists()).collect()
    }

    /// Makes the last good save the backup, and `save` the save. It waits for the disk.
    ///
    /// # Errors
    /// If either cannot be written. The last save is unharmed then.
    pub fn write(&mut self, save: &Save) -> Result<(), Box<Finding>> {
        self.write_bytes(save.to_bytes())
    }

    fn write_bytes(&mut self, bytes: Vec<u8>) -> Result<(), Box<Finding>> {
        self.write_with_backup(&bytes).map_err(|cause| {
            let message = format!("The world cannot be saved: {cause}. The last save is unharmed.");
            error("save.write", &self.path, message)
        })?;
        self.previous = Some(bytes);
        Ok(())
    }

    fn write_with_backup(&self, bytes: &[u8]) -> io::Result<()> {
        if bytes.len() as u64 > limits::SAVE_BYTES {
            // It could never be opened, and at the next write neither could the backup.
            return Err(files::too_large(limits::SAVE_BYTES));
        }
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
            Err(cause) if is_in_use(&cause) && is_backed_up => {
                self.replacement().overwrite(&self.path, bytes)
            }
            outcome => outcome,
        }
    }

    fn replace(&self, target: &Path, bytes: &[u8]) -> io::Result<()> {
        self.replacement().apply(target, bytes)
    }

    fn replacement(&self) -> Replacement {
        Replacement {
            temporary: self.path.with_added_extension("tmp"),
            access: self.access(),
            is_durable: true,
        }
    }

    /// Who may open the save. It is read each time, because it may be changed while the world runs.
    fn access(&self) -> Option<Access> {
        Access::of(&self.path).or_else(|| self.first_access.clone())
    }

    /// Renames the file at `path`, if there is one, to a free name such as `world.save.old1`.
    fn move_aside(&self, path: &Path) -> Result<Option<PathBuf>, Box<Finding>> {
        if !path.exists() {
            return Ok(None);
        }
        // A backup may be from before the save was closed to others. Only its owner can change that.
        if let Some(access) = self.access() {
            _ = File::open(path).and_then(|file| access.give_to(&file, path));
        }
        let free = free_name(path, "old");
        files::rename(path, &free).map_err(|cause| {
            let message = format!("The file cannot be moved aside: {cause}.");
            error("save.write", path, message)
        })?;
        Ok(Some(free))
    }
}

struct GoodSave {
    bytes: Vec<u8>,
    save: Save,
}

enum Contents {
    Good(Box<GoodSave>),
    Missing,
    Damaged(Vec<u8>),
}

/// What is at `path`. An error is a problem that must not fall back on the backup.
fn read(path: &Path) -> Result<Contents, Box<Finding>> {
    let bytes = match files::read(path, limits::SAVE_BYTES) {
        Ok(bytes) => bytes,
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Contents::Missing),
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
        Err(_) => Ok(Contents::Damaged(bytes)),
    }
}

/// `path.label1`, `path.label2` and so on.
fn numbered_names(path: &Path, label: &str) -> impl Iterator<Item = PathBuf> {
    (1_u64..).map(move |number| path.with_added_extension(format!("{label}{number}")))
}

/// The first of the [`numbered_names`] that is not taken.
fn free_name(path: &Path, label: &str) -> PathBuf {
    let free = numbered_names(path, label).find(|name| !name.exists());
    free.expect("the numbers outlast any disk")
}

fn backup_path(path: &Path) -> PathBuf {
    path.with_added_extension("bak")
}

fn error(rule: &str, path: &Path, message: String) -> Box<Finding> {
    Box::new(Finding::error(rule, message).file(path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_that_could_not_be_read_is_never_written() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("world.save");
        let mut file = SaveFile::open(&path).unwrap();
        file.write_bytes(b"small".to_vec()).unwrap();

        let refusal = file.write_bytes(vec![0; limits::SAVE_BYTES as usize + 1]);
        let kept = std::fs::read(&path).unwrap();
        assert!(refusal.unwrap_err().message.contains("past the limit"));
        assert_eq!(kept, b"small");
    }
}
