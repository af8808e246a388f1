//! [`Transaction`]: an edit that is yet to be written; and [`Applied`], one that has been.

use super::journal::{self, Contents, FileChange};
use crate::{Error, Island};
use driftlands::rules::defs::{self, Config, paths};
use driftlands_project as project;
use serde::Serialize;
use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

const MARKER_TEXT: &str = "This land is a draft: it is not played or shipped. `lands publish` checks it and deletes this file.\n";

/// An edit that has been prepared: the files to write or delete, each once and in order.
/// [`EditLock::apply`](crate::EditLock::apply) carries it out.
#[derive(Clone, Debug, Default)]
#[must_use = "nothing is written until it is applied"]
pub struct Transaction {
    /// By their paths from the project's folder.
    files: Vec<(PathBuf, Contents)>,
    /// What each file of an undo or a redo must hold, so that no later change to it is lost.
    expected: BTreeMap<PathBuf, Contents>,
}

/// An edit that has been written, with what its files held, so that it can be taken back.
#[derive(Clone, Debug, Default)]
pub struct Applied {
    changes: Vec<FileChange>,
}

impl Applied {
    /// Whether the edit changed nothing.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// The islands whose prefab was rewritten.
    pub fn prefabs(&self) -> Vec<Island> {
        let paths = self.changes.iter().map(|change| &*change.path);
        paths.filter_map(Island::of_prefab).collect()
    }

    /// What takes the edit back. It is refused if one of the files has been changed since.
    pub fn undo(&self) -> Transaction {
        let mut undo = Transaction::default();
        for change in self.changes.iter().rev().cloned() {
            undo.expected.insert(change.path.clone(), change.after);
            undo.files.push((change.path, change.before));
        }
        undo
    }

    /// What makes the edit again after its [`undo`](Self::undo), with the same care.
    pub fn redo(&self) -> Transaction {
        let mut redo = Transaction::default();
        for change in self.changes.iter().cloned() {
            redo.expected.insert(change.path.clone(), change.before);
            redo.files.push((change.path, change.after));
        }
        redo
    }
}

impl Transaction {
    /// Whether there is nothing to write.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// The islands whose prefab it rewrites.
    pub fn prefabs(&self) -> Vec<Island> {
        let paths = self.files.iter().map(|(path, _)| &**path);
        paths.filter_map(Island::of_prefab).collect()
    }

    pub(crate) fn add(&mut self, file: impl Into<PathBuf>, bytes: Vec<u8>) {
        self.files.push((file.into(), Some(bytes)));
    }

    /// Writes a definition file, such as a `cells.json`, in its usual JSON layout.
    pub(crate) fn add_definition(&mut self, file: impl Into<PathBuf>, definition: &impl Serialize) {
        self.add(file, defs::to_json(definition).into_bytes());
    }

    /// Makes the land `id` a draft. Add it before the land's other files, so that no game sees those alone.
    pub(crate) fn add_draft_marker(&mut self, id: &str) {
        self.add(paths::draft(id), MARKER_TEXT.into());
    }

    /// Writes `config` as that of the project in `root`.
    ///
    /// A project with no `projectId` is known by the id in home's `.meta`, which an import replaces
    /// and Fyrox makes up anew if it is lost. So this puts that id in the config.
    pub(crate) fn add_config(&mut self, root: &Path, config: &Config) {
        let mut config = config.clone();
        // A `.meta` that is missing may yet be restored, so nothing stands in for it.
        if config.project_id.is_none() {
            config.project_id = project::home_id(root);
        }
        self.add_definition(paths::CONFIG, &config);
    }

    /// Deletes `file`, if there is one. Its folder stays.
    pub(crate) fn remove(&mut self, file: impl Into<PathBuf>) {
        self.files.push((file.into(), None));
    }

    /// Adds the steps of `other` after these.
    pub(crate) fn append(&mut self, other: Self) {
        self.files.extend(other.files);
        self.expected.extend(other.expected);
    }

    /// Adds each file under the folder `staging` whose path from there is `wanted`.
    pub(crate) fn add_staged(
        &mut self,
        staging: &Path,
        wanted: impl Fn(&Path) -> bool,
    ) -> Result<(), Error> {
        for entry in WalkDir::new(staging).sort_by_file_name() {
            let entry = entry
                .map_err(io::Error::from)
                .map_err(Error::file(staging))?;
            let path = entry.path();
            if let Ok(file) = path.strip_prefix(staging)
                && entry.file_type().is_file()
                && wanted(file)
            {
                self.add(file, fs::read(path).map_err(Error::file(path))?);
            }
        }
        Ok(())
    }

    /// Writes the files into the project in `root`. An error from `before_step` stops it.
    pub(super) fn commit(
        self,
        root: &Path,
        before_step: &mut dyn FnMut() -> Result<(), Error>,
    ) -> Result<Applied, Error> {
        let mut changes = Vec::new();
        for (path, after) in self.files {
            before_step()?;
            let before = journal::read_if_present(&root.join(&path))?;
            if before == after {
                continue;
            }
            if self.expected.get(&path).is_some_and(|it| *it != before) {
                return Err(Error::Refused(format!(
                    "{} has been changed since, and that change would be lost.",
                    path.display()
                )));
            }
            changes.push(FileChange {
                path,
                before,
                after,
            });
        }
        if !changes.is_empty() {
            journal::write_all(root, &changes, before_step)?;
        }
        Ok(Applied { changes })
    }
}
