//! Copies of scenes with unsaved edits, which outlast a crash of the editor.
//!
//! A copy is one file, so that a kill leaves all of it or none. It has a line with the scene's path,
//! a line with the length of the file that the edits began from, that file, and the edited scene.

use crate::project::project_root;
use driftlands::rules::limits;
use driftlands_project::files::{self, FileLock};
use fyrox::core::{log::Log, uuid::Uuid};
use std::{fs, io, path::PathBuf};

pub const FOLDER: &str = ".lands-unsaved";
const EXTENSION: &str = "unsaved";

/// What a copy holds.
pub struct UnsavedScene {
    pub path: PathBuf,
    /// The file as it was when the scene was last opened or saved.
    pub base: Vec<u8>,
    pub edited: Vec<u8>,
}

/// A copy on the disk. It is locked, so that a second editor does not take it for one that a crash
/// left. Dropping it leaves it there.
pub struct RecoveryCopy {
    file: PathBuf,
    lock: FileLock,
}

impl RecoveryCopy {
    pub fn create() -> io::Result<Self> {
        let folder = files::absolute(&project_root().join(FOLDER));
        // The folder ignores itself, so no project's own ignore file has to know of it.
        files::write(&folder.join(".gitignore"), b"*\n")?;
        let file = folder.join(format!("{}.{EXTENSION}", Uuid::new_v4()));
        Self::lock(file)?.ok_or_else(|| io::ErrorKind::ResourceBusy.into())
    }

    /// The copies that no running editor has, the latest last.
    pub fn left_behind() -> Vec<Self> {
        let folder = files::absolute(&project_root().join(FOLDER));
        let mut copies = Vec::new();
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if entry.path().extension().is_some_and(|it| it == EXTENSION)
                && let Ok(Some(copy)) = Self::lock(entry.path())
            {
                copies.push(copy);
            }
        }
        copies.sort_by_key(|copy| fs::metadata(&copy.file).and_then(|it| it.modified()).ok());
        copies
    }

    fn lock(file: PathBuf) -> io::Result<Option<Self>> {
        let lock = FileLock::try_exclusive(&file.with_extension("lock"))?;
        Ok(lock.map(|lock| Self { file, lock }))
    }

    pub fn write(&self, scene: &UnsavedScene) -> io::Result<()> {
        let header = format!("{}\n{}\n", scene.path.display(), scene.base.len());
        let bytes = [header.as_bytes(), &scene.base, &scene.edited].concat();
        files::write(&self.file, &bytes)
    }

    /// The error is for the user.
    pub fn read(&self) -> Result<UnsavedScene, String> {
        let file = self.file.display();
        let bytes = files::read(&self.file, 2 * limits::FILE_BYTES)
            .map_err(|cause| format!("{file} cannot be read: {cause}."))?;
        parse(&bytes).ok_or_else(|| format!("{file} has unsaved edits, but is damaged."))
    }

    pub fn delete(self) {
        drop(self.lock);
        Log::verify(files::remove(&self.file));
        Log::verify(files::remove(&self.file.with_extension("lock")));
    }
}

fn parse(bytes: &[u8]) -> Option<UnsavedScene> {
    let mut parts = bytes.splitn(3, |&byte| byte == b'\n');
    let path = str::from_utf8(parts.next()?).ok()?;
    let base_length = str::from_utf8(parts.next()?).ok()?.parse().ok()?;
    let (base, edited) = parts.next()?.split_at_checked(base_length)?;
    files::check_whole(edited).ok()?;
    Some(UnsavedScene {
        path: path.into(),
        base: base.to_vec(),
        edited: edited.to_vec(),
    })
}
