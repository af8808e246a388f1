//! Moving a land's folder, file by file, in a transaction.

use crate::{Error, Island, Transaction, commands::runner::Runner};
use driftlands::rules::{Sources, defs::paths};
use std::{
    fs, io,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

/// Whether anything but empty folders is where the land `id` would be.
pub fn is_taken(root: &Path, id: &str) -> bool {
    let entries = WalkDir::new(root.join(paths::folder(id)));
    let mut entries = entries.into_iter().filter_map(Result::ok);
    entries.any(|entry| !entry.file_type().is_dir())
}

/// Refuses an `id` that is no land of `sources`. `done` completes "Home cannot be …".
pub fn check_is_land(id: &str, sources: &Sources, done: &str) -> Result<(), Error> {
    if Island::named(id, sources)? == Island::Home {
        let message = format!("Home is not a land, and cannot be {done}.");
        return Err(Error::Refused(message));
    }
    Ok(())
}

/// A move of all that is in one folder, hidden files included, to another.
pub struct FolderMove {
    /// Both start at the project's folder.
    from: PathBuf,
    to: PathBuf,
    /// Each file's path in the folder, and its bytes.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// Whether the land becomes a draft as it arrives.
    adds_marker: bool,
    /// The paths in the folder of itself and its folders, each before those in it.
    folders: Vec<PathBuf>,
}

impl FolderMove {
    /// Reads the folder `from` of the project in `root`. It refuses one that holds a link, or is one.
    pub fn new(
        root: &Path,
        from: impl Into<PathBuf>,
        to: impl Into<PathBuf>,
    ) -> Result<Self, Error> {
        let mut this = Self {
            from: from.into(),
            to: to.into(),
            files: Vec::new(),
            adds_marker: false,
            folders: Vec::new(),
        };
        let top = root.join(&this.from);
        for entry in WalkDir::new(&top).sort_by_file_name() {
            let entry = entry.map_err(io::Error::from).map_err(Error::file(&top))?;
            let path = entry.path();
            let inside = path.strip_prefix(&top).unwrap_or(path).to_owned();
            let is_dir = entry.file_type().is_dir();
            if entry.path_is_symlink() || !(is_dir || entry.file_type().is_file()) {
                return Err(Error::Refused(format!(
                    "{} is a link or a special file, which `lands` does not move. Nothing was changed.",
                    path.display()
                )));
            }
            if is_dir {
                this.folders.push(inside);
            } else {
                let bytes = fs::read(path).map_err(Error::file(path))?;
                this.files.push((inside, bytes));
            }
        }
        Ok(this)
    }

    pub fn has_draft_marker(&self) -> bool {
        self.files.iter().any(|(file, _)| is_marker(file))
    }

    /// Makes the land a draft. Call it only for a move into the project's lands.
    pub fn add_draft_marker(&mut self) {
        self.adds_marker = true;
    }

    /// Commits `transaction` with this move, for the land `id`. The new files are written first and
    /// the old ones deleted last, so the config never names a land that is not whole.
    pub fn commit(
        mut self,
        runner: &mut Runner,
        id: &str,
        transaction: Transaction,
    ) -> Result<(), Error> {
        // No game must see part of a draft without its marker, at either end.
        self.files.sort_by_key(|(file, _)| !is_marker(file));
        let mut old_files = Vec::new();
        let mut whole = Transaction::default();
        if self.adds_marker {
            whole.add_draft_marker(id);
        }
        for (file, bytes) in self.files {
            whole.add(self.to.join(&file), bytes);
            old_files.push(file);
        }
        whole.append(transaction);
        old_files.sort_by_key(|file| is_marker(file));
        for file in old_files {
            whole.remove(self.from.join(file));
        }
        let root = runner.root.clone();
        runner.apply(whole, id)?;

        // The move stands, and an empty folder more or less is in nobody's way.
        for folder in self.folders.iter().rev() {
            let _ = fs::create_dir_all(root.join(&self.to).join(folder));
            let _ = fs::remove_dir(root.join(&self.from).join(folder));
        }
        Ok(())
    }
}

/// Whether `file`, a path in a land's folder, is the one that makes it a draft.
fn is_marker(file: &Path) -> bool {
    Path::new(&paths::draft("any")).file_name() == Some(file.as_os_str())
}
