//! [`FileChanges`]: the files that one edit rewrites, with what they held, so that it can be undone.

use crate::{
    Error, Island,
    lock::{Lock, Scope},
    transaction::Transaction,
};
use std::{fs, mem, path::Path};

/// Some files of a project, each as it is before an edit and after it.
#[derive(Clone, Debug, Default)]
pub struct FileChanges {
    files: Vec<FileChange>,
}

#[derive(Clone, Debug)]
struct FileChange {
    /// From the project's folder.
    path: String,
    before: Vec<u8>,
    after: Vec<u8>,
}

impl FileChanges {
    /// Records that the file at `path` of the project in `root` is to hold `text`.
    pub(super) fn add(&mut self, root: &Path, path: &str, text: String) -> Result<(), Error> {
        self.files.push(FileChange {
            path: path.to_owned(),
            before: fs::read(root.join(path)).map_err(Error::file(path))?,
            after: text.into_bytes(),
        });
        Ok(())
    }

    /// Whether the edit changes nothing.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// The islands whose prefab is rewritten.
    pub fn prefabs(&self) -> Vec<Island> {
        let paths = self.files.iter().map(|file| Path::new(&file.path));
        paths.filter_map(Island::of_prefab).collect()
    }

    /// The changes that undo these.
    #[must_use]
    pub fn reversed(&self) -> Self {
        let mut reversed = self.clone();
        for file in &mut reversed.files {
            mem::swap(&mut file.before, &mut file.after);
        }
        reversed
    }

    /// Writes the files into the project in `root`, all or none. It never waits.
    ///
    /// # Errors
    /// If something else has changed one of them meanwhile, or one cannot be written.
    /// [`Error::Busy`] if a command is changing the project: try again later.
    pub fn try_apply(&self, root: &Path) -> Result<(), Error> {
        let _lock = Lock::try_take(root, Scope::Edit)?;
        let mut transaction = Transaction::default();
        for file in &self.files {
            let current = fs::read(root.join(&file.path)).map_err(Error::file(&file.path))?;
            if current != file.before && current != file.after {
                return Err(Error::Refused(format!(
                    "{} has been changed since, and that change would be lost.",
                    file.path
                )));
            }
            transaction.add(&file.path, file.after.clone());
        }
        transaction.commit(root, || Ok(()))
    }
}
