//! Deleting a world, and bringing it back. Both only rename its files: `world.save` becomes
//! `world.save.deleted1`, and `world.save.code` becomes `world.save.deleted1.code`.

use super::{
    CLOSED, CODE, NAME, SERVER_IDENTITY, WorldName, Worlds, modified, name_files, write_name,
};
use driftlands_project::{
    SaveFile,
    files::{self, FileLock},
};
use driftlands_rules::Finding;
use std::{
    cmp::Reverse,
    fs, io,
    path::{Path, PathBuf},
};

const DELETED: &str = "deleted";
/// The extensions of the files that go where a save goes.
const COMPANIONS: [&str; 4] = ["bak", CODE, CLOSED, SERVER_IDENTITY];

/// A world that [`Worlds::restore`] can bring back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeletedWorld {
    /// The name that it had.
    pub name: WorldName,
    save: PathBuf,
}

impl Worlds {
    /// Takes a world off the [list](Self::list). Its files stay, under other names, for
    /// [`restore`](Self::restore).
    ///
    /// # Errors
    /// If there is no such world, it is being hosted, or its files cannot be renamed.
    pub fn delete(&self, name: &WorldName) -> Result<DeletedWorld, Box<Finding>> {
        let save = self.save_path(name).filter(|_| self.exists(name));
        let save = save.ok_or_else(|| missing(name))?;
        self.copy_former_world(name, None)?;
        let _lock = lock(&save)?;

        let numbered = |number| save.with_added_extension(format!("{DELETED}{number}"));
        let is_free =
            |path: &PathBuf| !SaveFile::exists(path) && !path.with_added_extension(NAME).exists();
        let kept = (1_u64..).map(numbered).find(is_free);
        let kept = kept.expect("the numbers outlast any disk");
        move_world(&save, &kept, Some(name)).map_err(|cause| stuck(&save, &cause))?;
        Ok(DeletedWorld {
            name: name.clone(),
            save: files::absolute(&kept),
        })
    }

    /// The worlds that have been deleted, with the latest first.
    pub fn deleted(&self) -> Vec<DeletedWorld> {
        let mut found = self.folder().map(name_files).unwrap_or_default();
        if let Some(save) = &self.flags.save
            && let Some(folder) = files::absolute(save).parent()
            && Some(folder) != self.folder()
        {
            found.extend(name_files(folder));
        }
        found.sort_by_key(|(file, _)| Reverse((modified(file), file.clone())));

        let mut worlds = Vec::new();
        for (file, name) in found {
            let save = files::absolute(&file.with_extension(""));
            let was_at = self.save_path(&name).map(|path| files::absolute(&path));
            let extension = save.extension().unwrap_or_default().to_string_lossy();
            if extension.starts_with(DELETED) && was_at == Some(save.with_extension("")) {
                worlds.push(DeletedWorld { name, save });
            }
        }
        worlds
    }

    /// Brings a deleted world back, and says under which name: another, if its own has been taken.
    ///
    /// # Errors
    /// If it is gone, or its files cannot be renamed.
    pub fn restore(&self, world: &DeletedWorld) -> Result<WorldName, Box<Finding>> {
        let name = self.free_name_like(&world.name);
        let is_there = world.save.with_added_extension(NAME).exists();
        let save = self.save_path(&name).filter(|_| is_there);
        let save = save.ok_or_else(|| missing(&world.name))?;
        // This also puts aside the backup of a save that was deleted there by hand.
        let _lock = SaveFile::open(&save)?;
        self.keep_name(&name)?;
        move_world(&world.save, &save, None).map_err(|cause| stuck(&world.save, &cause))?;
        Ok(name)
    }
}

/// The name is written first and removed last, so that a kill leaves the save on one of the lists.
fn move_world(from: &Path, to: &Path, name: Option<&WorldName>) -> io::Result<()> {
    if let Some(name) = name {
        write_name(&to.with_added_extension(NAME), name)?;
    }
    if SaveFile::exists(from) {
        files::rename(from, to)?;
    }
    for extension in COMPANIONS {
        let companion = from.with_added_extension(extension);
        if companion.exists() {
            files::rename(&companion, &to.with_added_extension(extension))?;
        }
    }
    files::remove(&from.with_added_extension(NAME))
}

/// The lock that a host of `save` holds. Unlike [`SaveFile::open`], this takes a damaged save.
fn lock(save: &Path) -> Result<FileLock, Box<Finding>> {
    let real = fs::canonicalize(save).unwrap_or_else(|_| save.to_owned());
    match FileLock::try_exclusive(&real.with_added_extension("lock")) {
        Ok(Some(lock)) => Ok(lock),
        Ok(None) => {
            let message =
                "This world is being played. Close the window or stop the server that has it open.";
            Err(Box::new(
                Finding::error("save.locked", message).file(save.display()),
            ))
        }
        Err(cause) => Err(stuck(save, &cause)),
    }
}

fn missing(name: &WorldName) -> Box<Finding> {
    let message = format!("There is no world called {name}.");
    Box::new(Finding::error("world.name", message))
}

fn stuck(save: &Path, cause: &io::Error) -> Box<Finding> {
    let message = format!("This world cannot be moved: {cause}.");
    Box::new(Finding::error("save.write", message).file(save.display()))
}
