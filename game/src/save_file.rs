//! A world's file: locked against a second host, replaced atomically, with one backup.

use crate::project::read_file;
use driftlands_rules::{Finding, Save, SaveError, limits};
use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

/// An open save file. Give it to [`Driftlands::host_saved`](crate::Driftlands::host_saved), which keeps it up to date.
///
/// Beside `world.save` it keeps `world.save.lock`, the save before the last as `world.save.bak`, and
/// any save that was damaged or replaced by a new world.
#[derive(Debug)]
pub struct SaveFile {
    path: PathBuf,
    _lock: File,
    pub(crate) found: Option<Save>,
    pub(crate) warning: Option<Finding>,
    /// The last bytes that are known to be good.
    previous: Option<Vec<u8>>,
}

fn error(rule: &str, path: &Path, message: String) -> Box<Finding> {
    Box::new(Finding::error(rule, message).file(path.display()))
}

fn backup(path: &Path) -> PathBuf {
    path.with_added_extension("bak")
}

/// Two names for one file must meet at one lock and one backup, and a link must stay a link.
fn behind_links(path: &Path) -> PathBuf {
    let targets = std::iter::successors(Some(path.to_owned()), |link| {
        Some(link.parent()?.join(fs::read_link(link).ok()?))
    });
    targets.take(16).last().unwrap_or_default()
}

impl SaveFile {
    /// Whether there is a world at `path` to continue, good or not.
    pub fn exists(path: &Path) -> bool {
        path.symlink_metadata().is_ok() || backup(path).exists()
    }

    /// Opens the world at `path`. With no file and no backup there, it is for a new world.
    ///
    /// # Errors
    /// If another host has it open, a later release wrote it, or there is no good copy. No file is changed then.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Box<Finding>> {
        let (named, path) = (path.as_ref(), &behind_links(path.as_ref()));
        let mut file = Self::lock(path)?;
        if !Self::exists(named) && !Self::exists(path) {
            return Ok(file);
        }
        let (bytes, save) = match read(path)? {
            Ok(good) => good,
            Err(problem) => {
                let none = |other| {
                    error(
                        "save.damaged",
                        path,
                        format!(
                            "The save {problem}, and its backup {other}. Restore a copy, or move them away to start a new world."
                        ),
                    )
                };
                let good = read(&backup(path))?.map_err(none)?;
                let kept = set_aside(path, "damaged")?
                    .map(|kept| format!(" The damaged one is kept as {}.", kept.display()));
                let message = format!(
                    "The save {problem}, so the world continues from its backup.{}",
                    kept.unwrap_or_default()
                );
                file.warning = Some(Finding::warning("save.damaged", message).file(path.display()));
                good
            }
        };
        (file.previous, file.found) = (Some(bytes), Some(save));
        Ok(file)
    }

    /// Opens `path` for a new world. One that is there already is kept under another name.
    ///
    /// # Errors
    /// If another host has it open, or the old world cannot be moved.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Box<Finding>> {
        let path = &behind_links(path.as_ref());
        let mut file = Self::lock(path)?;
        let kept = set_aside(path, "old")?.or(set_aside(&backup(path), "old")?);
        file.warning = kept.map(|kept| {
            Finding::warning(
                "save.replaced",
                format!("The last world is kept as {}.", kept.display()),
            )
        });
        Ok(file)
    }

    /// The world that was in the file.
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
        path.parent()
            .map(fs::create_dir_all)
            .transpose()
            .map_err(unusable)?;

        let lock = File::options()
            .create(true)
            .append(true)
            .open(path.with_added_extension("lock"))
            .map_err(unusable)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self {
                path: path.to_owned(),
                _lock: lock,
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

    fn write(&mut self, bytes: Vec<u8>) -> Result<(), Box<Finding>> {
        let draft = self.path.with_added_extension("tmp");
        let replace = |path: &Path, bytes: &[u8]| {
            let mut file = File::create(&draft)?;
            file.write_all(bytes)
                .and_then(|()| file.sync_all())
                .and_then(|()| fs::rename(&draft, path))
        };
        let written = self
            .previous
            .iter()
            .try_for_each(|previous| replace(&backup(&self.path), previous))
            .and_then(|()| replace(&self.path, &bytes));
        written.map_err(|cause: io::Error| {
            error(
                "save.write",
                &self.path,
                format!("The world cannot be saved: {cause}. The last save is unharmed."),
            )
        })?;
        self.previous = Some(bytes);
        Ok(())
    }
}

/// The inner error is one that a backup can make good.
type Read = Result<(Vec<u8>, Save), &'static str>;

fn read(path: &Path) -> Result<Read, Box<Finding>> {
    let bytes = match read_file(path, limits::FILE_BYTES) {
        Ok(bytes) => bytes,
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Err("is missing")),
        Err(cause) => {
            return Err(error(
                "save.read",
                path,
                format!("The save cannot be read: {cause}."),
            ));
        }
    };
    match Save::from_bytes(&bytes) {
        Ok(save) => Ok(Ok((bytes, save))),
        Err(newer @ SaveError::Newer(_)) => Err(error(
            "save.version",
            path,
            format!("The save cannot be opened: {newer}. Use a newer release."),
        )),
        Err(_) => Ok(Err("is damaged or cut short")),
    }
}

/// Gives the file at `path`, if there is one, a name that nothing else has.
fn set_aside(path: &Path, why: &str) -> Result<Option<PathBuf>, Box<Finding>> {
    let free = (1_u32..)
        .map(|number| path.with_added_extension(format!("{why}{number}")))
        .find(|name| !name.exists());
    let moved = free
        .filter(|_| path.exists())
        .map(|name| fs::rename(path, &name).map(|()| name))
        .transpose();
    moved.map_err(|cause| {
        error(
            "save.write",
            path,
            format!("The file cannot be moved aside: {cause}."),
        )
    })
}

type Written = (SaveFile, Result<(), Box<Finding>>);

/// Writes one save at a time on a thread, so that no frame waits for the disk.
pub(crate) enum Writer {
    Idle(Box<SaveFile>),
    Busy(JoinHandle<Written>),
    Broken,
}

impl Writer {
    pub fn is_busy(&self) -> bool {
        matches!(self, Self::Busy(_))
    }

    pub fn start(&mut self, save: Save) {
        *self = match std::mem::replace(self, Self::Broken) {
            Self::Idle(mut file) => Self::Busy(thread::spawn(move || {
                let outcome = file.write(save.to_bytes());
                (*file, outcome)
            })),
            other => other,
        };
    }

    /// How the last write went, once it has ended. With `wait`, it has.
    pub fn poll(&mut self, wait: bool) -> Option<Result<(), Box<Finding>>> {
        match std::mem::replace(self, Self::Broken) {
            Self::Busy(thread) if wait || thread.is_finished() => {
                let (file, outcome) = thread.join().ok()?;
                *self = Self::Idle(Box::new(file));
                Some(outcome)
            }
            other => {
                *self = other;
                None
            }
        }
    }
}
