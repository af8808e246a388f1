//! A project's folder among the user's data: its worlds, and the player's identity.
//!
//! A world is its save and the files beside it, whose names add an extension to the save's.

mod deleted;
mod former;
mod name;

pub use deleted::DeletedWorld;
pub use name::WorldName;

use crate::Flags;
use driftlands_project::{NO_PROJECT_ID, Project, SaveFile, files};
use driftlands_rules::Finding;
use std::{
    cmp::Reverse,
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

/// The extension of a world's join code.
pub(crate) const CODE: &str = "code";
/// That of the file which says that a world admits no new players.
pub(crate) const CLOSED: &str = "closed";
/// That of the file which holds a world's name.
const NAME: &str = "name";
/// That of the identity of a world's server.
pub(crate) const SERVER_IDENTITY: &str = "identity.json";

/// The file, in a project's folder, of the player's identity.
pub(crate) const IDENTITY: &str = "identity.json";

/// The folder, in the user's, that has a folder for each project.
const GAMES: &str = "games";
/// The same for the projects that the sample game has played.
const SAMPLE_GAMES: &str = "worlds";

/// The worlds that the user has of one project. Each call reads the disk.
#[derive(Clone, Debug)]
pub struct Worlds {
    project: Project,
    flags: Flags,
    folder: Option<PathBuf>,
}

/// One of the user's worlds, from [`Worlds::list`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorldEntry {
    /// Give it to [`Mode::Solo`](crate::Mode::Solo) or [`Mode::Host`](crate::Mode::Host).
    pub name: WorldName,
    /// When it was last saved, if it has been.
    pub played: Option<SystemTime>,
    /// Whether it has been hosted, so that friends may hold invitations to it.
    pub has_code: bool,
}

impl Worlds {
    /// The worlds of `project`, which is known by its id. With `--save`, that file is the default world.
    pub fn new(project: &Project, flags: &Flags) -> Self {
        let id = folder_name(project, flags);
        Self {
            project: project.clone(),
            flags: flags.clone(),
            folder: projects_folder(flags).map(|projects| projects.join(id)),
        }
    }

    /// The project's own folder among the user's data, if they have any. It may not exist yet. A game
    /// can keep its settings there too.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Where the world of that name is saved, or `None` if this run does not save it.
    pub fn save_path(&self, name: &WorldName) -> Option<PathBuf> {
        if self.flags.saves_nothing() {
            None
        } else if !name.is_default() {
            Some(self.folder()?.join(name.file_name()))
        } else if self.flags.save.is_some() {
            self.flags.save.clone()
        } else if self.shares_default_world() {
            Some(self.folder()?.join("world.save"))
        } else if self.flags.is_lasting_server() {
            // A server has a world of its own, so that a window on its machine can play and host beside it.
            Some(self.folder()?.join("server.save"))
        } else {
            None
        }
    }

    /// Whether the default world is the menu's. A headless run must ask for that one by name.
    fn shares_default_world(&self) -> bool {
        !self.flags.headless || self.flags.world.is_some()
    }

    /// Every world, with the last played first.
    pub fn list(&self) -> Vec<WorldEntry> {
        let mut names = vec![WorldName::default()];
        for (file, name) in self.folder().map(name_files).unwrap_or_default() {
            if !name.is_default() && self.beside(&name, NAME) == Some(file) {
                names.push(name);
            }
        }
        let mut entries = Vec::new();
        for name in names.into_iter().filter(|name| self.exists(name)) {
            let save = self.former_save(&name).or(self.save_path(&name));
            entries.push(WorldEntry {
                played: save.as_deref().and_then(modified),
                has_code: self.beside(&name, CODE).is_some_and(|code| code.exists()),
                name,
            });
        }
        entries.sort_by_key(|entry| (Reverse(entry.played), entry.name.clone()));
        entries
    }

    /// Adds a world with the name that the player typed. It is saved once it is played.
    ///
    /// # Errors
    /// If the name is [unfit](WorldName::new) or taken, or cannot be written.
    pub fn create(&self, name: &str) -> Result<WorldName, Box<Finding>> {
        let name = WorldName::new(name)?;
        if self.exists(&name) {
            let message = format!("There is a world called {name} already. Choose another name.");
            return Err(Box::new(Finding::error("world.name", message)));
        }
        self.keep_name(&name)?;
        Ok(name)
    }

    /// A name that no world has, to offer for a new one.
    pub fn free_name(&self) -> WorldName {
        self.free_name_like(&WorldName::default())
    }

    /// Ends every invitation to a world. It gets a new code when it is next hosted.
    ///
    /// # Errors
    /// If the code's file cannot be deleted.
    pub fn forget_code(&self, name: &WorldName) -> Result<(), Box<Finding>> {
        let Some(path) = self.beside(name, CODE) else {
            return Ok(());
        };
        files::remove(&path).map_err(|cause| {
            let message = format!("The old join code cannot be deleted: {cause}.");
            Box::new(Finding::error("code.file", message).file(path.display()))
        })
    }

    /// Whether there is a world of that name, good or not.
    fn exists(&self, name: &WorldName) -> bool {
        let files = [self.save_path(name), self.beside(name, NAME)];
        files.iter().flatten().any(|file| SaveFile::exists(file))
            || self.former_save(name).is_some()
    }

    /// Writes a world's name beside its save, where [`list`](Self::list) finds it.
    pub(crate) fn keep_name(&self, name: &WorldName) -> Result<(), Box<Finding>> {
        match self.beside(name, NAME) {
            Some(file) if !name.is_default() && read_name(&file).is_none() => {
                write_name(&file, name).map_err(|cause| unwritable(&file, &cause))
            }
            _ => Ok(()),
        }
    }

    fn free_name_like(&self, name: &WorldName) -> WorldName {
        let mut free = name.clone();
        let mut number = 1;
        while self.exists(&free) {
            number += 1;
            free = name.numbered(number);
        }
        free
    }

    /// The file with that `extension` beside a world's save.
    pub(crate) fn beside(&self, name: &WorldName, extension: &str) -> Option<PathBuf> {
        Some(self.save_path(name)?.with_added_extension(extension))
    }
}

/// The folder that has a folder for each project.
pub(crate) fn projects_folder(flags: &Flags) -> Option<PathBuf> {
    let name = if flags.is_sample { SAMPLE_GAMES } else { GAMES };
    Some(flags.user_folder.as_ref()?.join(name))
}

/// Each file in `folder` that holds a world's name, with that name.
fn name_files(folder: &Path) -> Vec<(PathBuf, WorldName)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let file = entry.path();
        if file.extension() == Some(NAME.as_ref())
            && let Some(name) = read_name(&file)
        {
            found.push((file, name));
        }
    }
    found
}

fn read_name(file: &Path) -> Option<WorldName> {
    WorldName::new(&files::read_text(file).ok()?).ok()
}

fn write_name(file: &Path, name: &WorldName) -> io::Result<()> {
    files::write_durably(file, format!("{name}\n").as_bytes())
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

fn unwritable(path: &Path, cause: &io::Error) -> Box<Finding> {
    let message = format!("No world can be saved there: {cause}.");
    Box::new(Finding::error("save.write", message).file(path.display()))
}

/// The name of the folder that has the worlds of `project`.
fn folder_name(project: &Project, flags: &Flags) -> String {
    // The sample that is built in has the id of every project that began as a copy of it.
    if flags.is_built_in_sample {
        return "sample".to_owned();
    }
    // Only the JSON of a project from before `projectId` has no id, so its server goes by where it is.
    let id = &project.stamp().id;
    if flags.is_lasting_server() && id == NO_PROJECT_ID {
        let root = fs::canonicalize(project.root()).unwrap_or_else(|_| project.root().to_owned());
        let hash = blake3::hash(root.as_os_str().as_encoded_bytes());
        return hash.to_hex()[..32].to_owned();
    }
    id.clone()
}
