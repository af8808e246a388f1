//! Writing and deleting several files of a project, all or none, even if the process is killed.
//!
//! [`write_all`] copies each file that it will replace or delete into [`FOLDER`], writes a journal
//! there, writes the files and deletes the journal. While there is a journal, [`roll_back`] undoes
//! the writes. Both need the edit lock.
//!
//! Files are replaced one by one, and no folder is moved. That leaves a user's other files alone,
//! and Windows does not rename a folder in which any file is open.

use super::checkout;
use crate::{Error, Island, files};
use fyrox::core::uuid::Uuid;
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeSet,
    fs, io,
    path::{Component, Path, PathBuf},
};

/// The folder of the journal and the copies. It is not in `target/`, which users delete freely.
pub const FOLDER: &str = ".lands-undo";
const JOURNAL: &str = "journal.json";
const VERSION: u32 = 1;

/// The bytes of a file, or `None` for no file.
pub type Contents = Option<Vec<u8>>;

#[derive(Clone, Debug)]
pub struct FileChange {
    pub path: PathBuf,
    pub before: Contents,
    pub after: Contents,
}

/// What a transaction is about to do. Paths start at the project's folder.
#[derive(Serialize, Deserialize)]
struct Journal {
    version: u32,
    /// What git had checked out. Earlier releases did not record it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    commit: Option<String>,
    /// The folders that it makes, each before those in it.
    folders: BTreeSet<PathBuf>,
    files: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    path: PathBuf,
    /// The BLAKE3 hash of what is written. It is empty for a file that is deleted.
    hash: String,
    /// Whether there was a file at `path`. Its copy is named after this entry's index.
    replaces: bool,
}

/// Makes `changes` in the project in `root`. It calls `before_step` before each write, and an error
/// from that undoes all, as any other does.
pub fn write_all(
    root: &Path,
    changes: &[FileChange],
    before_step: &mut dyn FnMut() -> Result<(), Error>,
) -> Result<(), Error> {
    let Err(error) = write(root, changes, before_step) else {
        // The change stands, and the next command removes what is left of the copies.
        let _ = remove_copies(root);
        return Ok(());
    };
    match roll_back(root) {
        Ok(()) => Err(error),
        Err(second) => Err(Error::Refused(format!(
            "{error} Undoing the change failed too: {second} Nothing is lost: the next command tries again."
        ))),
    }
}

fn write(
    root: &Path,
    changes: &[FileChange],
    before_step: &mut dyn FnMut() -> Result<(), Error>,
) -> Result<(), Error> {
    let mut journal = Journal {
        version: VERSION,
        commit: checkout::commit(root),
        folders: BTreeSet::new(),
        files: Vec::new(),
    };
    for (index, change) in changes.iter().enumerate() {
        if !is_in_project(&change.path) {
            let message = format!("{} is outside the project.", change.path.display());
            return Err(Error::Refused(message));
        }
        if let Some(old) = &change.before {
            before_step()?;
            files::write_durably(&copy_path(root, index), old)?;
        }
        for folder in change.path.ancestors().skip(1) {
            if !root.join(folder).exists() {
                journal.folders.insert(folder.to_owned());
            }
        }
        journal.files.push(Entry {
            path: change.path.clone(),
            hash: change.after.as_deref().map(hash).unwrap_or_default(),
            replaces: change.before.is_some(),
        });
    }
    let path = journal_path(root);
    let json = serde_json::to_vec_pretty(&journal)
        .map_err(io::Error::from)
        .map_err(Error::file(&path))?;
    files::write_durably(&path, &json)?;

    for change in changes {
        before_step()?;
        let file = root.join(&change.path);
        match &change.after {
            Some(bytes) => files::write_durably(&file, bytes)?,
            None => files::remove(&file)?,
        }
    }
    before_step()?;
    files::remove(&path)
}

/// Whether a transaction in the project in `root` is running, or was cut short.
pub fn is_unfinished(root: &Path) -> bool {
    root.join(FOLDER).exists()
}

/// Undoes the transaction that was cut short in the project in `root`, if any.
///
/// The copies stay until every file is back, so it can be run again after a failure or a kill. A
/// file that someone has changed since is left as it is, and so is what a checkout brought.
pub fn roll_back(root: &Path) -> Result<(), Error> {
    if !is_unfinished(root) {
        return Ok(());
    }
    let Some(journal) = read_journal(root)? else {
        return remove_copies(root);
    };
    let checked_out = journal.checked_out_since(root);
    let island_of = |path: &Path| Island::owning(&path.to_string_lossy().replace('\\', "/"));
    let other_islands = Vec::from_iter(checked_out.iter().filter_map(|path| island_of(path)));
    let mut changed_since = None;
    for (index, entry) in journal.files.iter().enumerate().rev() {
        let path = root.join(&entry.path);
        files::remove(&files::temporary_path(&path))?;
        let current = read_if_present(&path)?;
        let is_ours = !checked_out.contains(&entry.path)
            && current
                .as_ref()
                .is_none_or(|bytes| hash(bytes) == entry.hash);
        if entry.replaces {
            let copy = copy_path(root, index);
            let old = fs::read(&copy).map_err(Error::file(&copy))?;
            // Not even a file that both branches share goes back into another branch's island.
            let is_in_other = island_of(&entry.path).is_some_and(|it| other_islands.contains(&it));
            if is_ours && !is_in_other {
                files::write_durably(&path, &old)?;
            } else if current != Some(old) {
                changed_since = Some(path);
            }
        } else if is_ours {
            files::remove(&path)?;
        }
    }
    for folder in journal.folders.iter().rev() {
        // This fails for a folder that someone has put a file in, which must stay.
        let _ = fs::remove_dir(root.join(folder));
    }

    if let Some(changed) = changed_since {
        let kept = root.join(format!("{FOLDER}-{}", Uuid::new_v4()));
        files::rename(&root.join(FOLDER), &kept).map_err(Error::file(&kept))?;
        return Err(Error::Refused(format!(
            "An interrupted command has been undone, except in {}, which was changed or checked out since. The files from before it are in {}. Try again.",
            changed.display(),
            kept.display()
        )));
    }
    files::remove(&journal_path(root))?;
    remove_copies(root)
}

fn read_journal(root: &Path) -> Result<Option<Journal>, Error> {
    let path = journal_path(root);
    let Some(json) = read_if_present(&path)? else {
        return Ok(None);
    };
    match serde_json::from_slice::<Journal>(&json) {
        Ok(journal) if journal.version == VERSION && journal.stays_in_project() => {
            Ok(Some(journal))
        }
        _ => Err(Error::Refused(format!(
            "{} is damaged, or is of a newer Driftlands, so an interrupted command cannot be undone. Its folder has the files that were replaced. Move that out of the project to go on.",
            path.display()
        ))),
    }
}

impl Journal {
    /// The files that git has changed since this was written, by a checkout, a merge or a commit.
    fn checked_out_since(&self, root: &Path) -> BTreeSet<PathBuf> {
        let recorded = self.commit.clone();
        let then = recorded.or_else(|| checkout::commit_when_written(root, &journal_path(root)));
        match (then, checkout::commit(root)) {
            (Some(then), Some(now)) if then != now => checkout::changed_since(root, &then)
                .unwrap_or_else(|| self.files.iter().map(|entry| entry.path.clone()).collect()),
            _ => BTreeSet::new(),
        }
    }

    fn stays_in_project(&self) -> bool {
        let files = self.files.iter().map(|entry| &entry.path);
        files.chain(&self.folders).all(|path| is_in_project(path))
    }
}

fn is_in_project(path: &Path) -> bool {
    path.components()
        .all(|part| matches!(part, Component::Normal(_)))
}

/// Removes the copies, what a kill left of one, and their folder. Call it once there is no journal.
fn remove_copies(root: &Path) -> Result<(), Error> {
    let folder = root.join(FOLDER);
    for entry in fs::read_dir(&folder).map_err(Error::file(&folder))? {
        let path = entry.map_err(Error::file(&folder))?.path();
        if path
            .extension()
            .is_some_and(|extension| extension == "old" || extension == "tmp")
        {
            files::remove(&path)?;
        }
    }
    // This fails if someone has put a file in it, or on Windows has it open.
    let _ = fs::remove_dir(&folder);
    Ok(())
}

fn journal_path(root: &Path) -> PathBuf {
    root.join(FOLDER).join(JOURNAL)
}

fn copy_path(root: &Path, index: usize) -> PathBuf {
    root.join(FOLDER).join(format!("{index}.old"))
}

fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_string()
}

pub fn read_if_present(path: &Path) -> Result<Contents, Error> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::file(path)(cause)),
    }
}
