//! Finds what a game stored before it had a folder for its project, and copies that into place.
//!
//! The sample game kept `identity.json` and `world.save` in the user's folder itself, for any project.
//! A game from `lands init` kept those and `world.code` in a folder named after its package.
//! Both are only ever read.

use super::{CODE, IDENTITY, WorldName, Worlds, modified, projects_folder, unwritable};
use crate::flags::USER_FOLDER;
use driftlands_project::{Identity, SaveFile, files};
use driftlands_rules::{Finding, Save};
use std::{
    fs, io,
    path::{Path, PathBuf},
};

const SAVE: &str = "world.save";

impl Worlds {
    /// The former save, if it would become the world of that name when that is played.
    pub(super) fn former_save(&self, name: &WorldName) -> Option<PathBuf> {
        let former = self.former_save_to_try(name, None)?;
        // One that cannot be read is offered too, so that the player is told why.
        let is_foreign = read_with_backup(&former).is_ok_and(|save| !self.project.owns(&save));
        (!is_foreign).then_some(former)
    }

    /// If the project has had no default save yet, and the former save is its world, copies that
    /// into place with its join code. Returns what the player should be told.
    pub(crate) fn copy_former_world(
        &self,
        name: &WorldName,
        package: Option<&str>,
    ) -> Result<Option<String>, Box<Finding>> {
        let (Some(former), Some(own)) =
            (self.former_save_to_try(name, package), self.save_path(name))
        else {
            return Ok(None);
        };
        let save = read_with_backup(&former).map_err(|mut finding| {
            finding.message += " Restore a copy, move it away, or make a new world.";
            finding
        })?;
        if !self.project.owns(&save) {
            return Ok(Some(format!(
                "{} seems to be another project's world, so this is a new one. If it is this project's, name it with --save.",
                former.display()
            )));
        }
        copy_secret(
            &former.with_extension(CODE),
            &own.with_added_extension(CODE),
        )
        // `SaveFile::open` would leave its lock if the write failed, and the copy would not be tried again.
        .and_then(|()| files::write_durably(&own, &save.to_bytes()))
        .map_err(|cause| unwritable(&own, &cause))?;
        Ok(Some(format!(
            "The world in {} continues in {}.",
            former.display(),
            own.display()
        )))
    }

    /// If there is no identity at `own`, copies the former one there. Returns what the player should be told.
    pub(crate) fn copy_former_identity(
        &self,
        own: &Path,
        package: &str,
    ) -> Result<Option<String>, Box<Finding>> {
        if own.exists() {
            return Ok(None);
        }
        let Some(folder) = self.former_folder(Some(package)) else {
            return Ok(None);
        };
        let former = folder.join(IDENTITY);
        if !former.exists() {
            return Ok(None);
        }
        if let Err(finding) = Identity::open(&former) {
            // A folder that has only the name of this game may be another program's.
            let is_ours = self.flags.is_sample || folder.join(SAVE).exists();
            return if is_ours { Err(finding) } else { Ok(None) };
        }
        // With no save to say whose it was, only its folder's name does, and two projects can have that.
        let is_certain = self.flags.is_sample
            || read_with_backup(&folder.join(SAVE)).is_ok_and(|save| self.project.owns(&save));
        if !is_certain && self.is_another_projects(&former) {
            return Ok(Some(format!(
                "Another project of this name has taken the identity in {}, so you are a new player here. If it was this one's, copy it over {}.",
                former.display(),
                own.display()
            )));
        }
        copy_secret(&former, own).map_err(|cause| {
            let message = format!(
                "This identity cannot be copied to {}: {cause}.",
                own.display()
            );
            Box::new(Finding::error("identity.file", message).file(former.display()))
        })?;
        Ok(None)
    }

    /// Whether the folder of some project has a copy of the identity in `former`.
    fn is_another_projects(&self, former: &Path) -> bool {
        let (Some(projects), Ok(text)) = (projects_folder(&self.flags), files::read_text(former))
        else {
            return false;
        };
        let mut folders = fs::read_dir(projects).into_iter().flatten().flatten();
        folders.any(|folder| {
            files::read_text(&folder.path().join(IDENTITY)).is_ok_and(|other| other == text)
        })
    }

    /// The former save, if there is one, and this run would otherwise start the project's first default save.
    fn former_save_to_try(&self, name: &WorldName, package: Option<&str>) -> Option<PathBuf> {
        let own = self.save_path(name)?;
        // The lock outlasts a save that was deleted for a new world.
        let has_had_save = SaveFile::exists(&own) || own.with_added_extension("lock").exists();
        if !name.is_default() || self.flags.save.is_some() || has_had_save {
            return None;
        }
        Some(self.former_folder(package)?.join(SAVE)).filter(|path| SaveFile::exists(path))
    }

    /// `package` is the crate that has the game's rules.
    fn former_folder(&self, package: Option<&str>) -> Option<PathBuf> {
        let user_folder = self.flags.user_folder.as_ref()?;
        if !self.shares_default_world() {
            return None;
        }
        if self.flags.is_sample {
            return Some(user_folder.clone());
        }
        // On Windows the user's folder is `driftlands\data`.
        let ours = user_folder
            .ancestors()
            .take(2)
            .find(|folder| folder.ends_with(USER_FOLDER))?;
        // A library is not told its game's package. `lands init` named that after the project's
        // folder, and the rules are in it or in a crate beside it.
        let mut names = vec![package_name(&self.project.stamp().name)];
        if let Some(package) = package {
            names.push(package_name(package));
            names.push(package_name(package.trim_end_matches("_rules")));
        }

        let mut candidates = Vec::new();
        for entry in fs::read_dir(ours.parent()?).ok()?.flatten() {
            let folder = entry.path();
            let is_named = names.contains(&package_name(&entry.file_name().to_string_lossy()));
            let save = folder.join(SAVE);
            // Projects in folders of one name shared these files. A save says whose they were.
            let owner = read_with_backup(&save)
                .ok()
                .map(|save| save.project().cloned());
            let is_owned = owner
                .flatten()
                .map(|stamp| stamp.id == self.project.stamp().id);
            if folder != ours && is_owned.unwrap_or(is_named) {
                candidates.push((is_owned, is_named, modified(&save), folder));
            }
        }
        candidates.into_iter().max().map(|(.., folder)| folder)
    }
}

/// `name` as cargo has it in a crate's name.
fn package_name(name: &str) -> String {
    let lower_case = name.to_lowercase();
    let ascii = lower_case.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    ascii.trim_matches('_').to_owned()
}

/// Copies `from`, if it is there, for only its owner to read.
fn copy_secret(from: &Path, to: &Path) -> io::Result<()> {
    if from.exists() && !to.exists() {
        files::create_secret(to, &files::read_text(from)?)?;
    }
    Ok(())
}

/// Reads a save, or its backup if it is damaged. Unlike [`SaveFile::open`], this changes no file.
fn read_with_backup(path: &Path) -> Result<Save, Box<Finding>> {
    // The backup of a linked save is beside the real file.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    match SaveFile::read(&path) {
        Err(finding) if finding.rule == "save.damaged" => {
            SaveFile::read(path.with_added_extension("bak")).or(Err(finding))
        }
        outcome => outcome,
    }
}
