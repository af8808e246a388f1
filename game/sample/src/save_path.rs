//! Which file a world is saved in. Without `--save`, each project has its own in the user's data folder.

use crate::args::Args;
use driftlands::{
    Project, SaveFile,
    rules::{Finding, Save},
};
use driftlands_project::files;
use std::{
    fs,
    path::{Path, PathBuf},
};

/// The folder, in the user's data folder, that has a folder for each project's save.
const WORLDS: &str = "worlds";
/// The one file in which the first release saved the world of any project. It is only ever read.
const SHARED_SAVE: &str = "world.save";

/// Where the world of `project` is saved, or `None` if this run saves nothing.
pub fn save_path(args: &Args, project: &Project) -> Option<PathBuf> {
    if args.override_scene.is_some() || args.throwaway {
        return None;
    }
    if args.save.is_some() {
        return args.save.clone();
    }
    // The sample that is built in has the id of every project that began as a copy of it.
    let folder = if args.is_built_in_sample {
        "sample"
    } else {
        &project.stamp().id
    };
    // A server has a world of its own, so that a window on its machine can play and host beside it.
    let name = if args.headless {
        "server.save"
    } else {
        "world.save"
    };
    Some(worlds_folder(args)?.join(folder).join(name))
}

/// The folder of the default saves, if this run may use one.
pub fn worlds_folder(args: &Args) -> Option<PathBuf> {
    if args.is_lasting_server() {
        return Some(args.user_folder.as_ref()?.join(WORLDS));
    }
    args.user_file(WORLDS)
}

/// The file that identifies this machine, or `None` if this run is someone new.
pub fn identity_path(args: &Args, project: &Project) -> Option<PathBuf> {
    if args.is_lasting_server() && args.identity.is_none() {
        return Some(identity_beside(&save_path(args, project)?));
    }
    args.identity_path()
}

/// Where the server of the world in `save` keeps its identity.
pub fn identity_beside(save: &Path) -> PathBuf {
    save.with_added_extension("identity.json")
}

/// Whether there is a saved world to continue.
pub fn has_save(args: &Args, project: &Project) -> bool {
    if save_path(args, project).is_some_and(|path| SaveFile::exists(&path)) {
        return true;
    }
    let Some(shared) = shared_save_to_try(args, project) else {
        return false;
    };
    // One that cannot be read is offered too, so that the player is told why.
    match read_with_backup(&shared) {
        Ok(save) => project.owns(&save),
        Err(_) => true,
    }
}

/// If `project` has no default save yet, and the shared save is its world, copies that into place.
/// Returns what the player should be told.
pub fn copy_shared_save(args: &Args, project: &Project) -> Result<Option<String>, Box<Finding>> {
    let (Some(shared), Some(own)) = (shared_save_to_try(args, project), save_path(args, project))
    else {
        return Ok(None);
    };
    let save = read_with_backup(&shared).map_err(|mut finding| {
        finding.message += " Restore a copy, move it away, or choose New world.";
        finding
    })?;
    if !project.owns(&save) {
        return Ok(Some(format!(
            "{} seems to be another project's world, so this is a new one. If it is this project's, name it with --save.",
            shared.display()
        )));
    }
    // `SaveFile::open` would leave its lock if the write failed, and the copy would not be tried again.
    files::write_durably(&own, &save.to_bytes()).map_err(|cause| {
        let message = format!("No world can be saved there: {cause}.");
        Box::new(Finding::error("save.write", message).file(own.display()))
    })?;
    Ok(Some(format!(
        "The world in {} continues in {}.",
        shared.display(),
        own.display()
    )))
}

/// The shared save, if there is one, and this run would otherwise start the project's first default save.
fn shared_save_to_try(args: &Args, project: &Project) -> Option<PathBuf> {
    let own = save_path(args, project)?;
    // The lock outlasts a save that was deleted for a new world.
    let has_had_save = SaveFile::exists(&own) || own.with_added_extension("lock").exists();
    if args.save.is_some() || has_had_save {
        return None;
    }
    args.user_file(SHARED_SAVE)
        .filter(|path| SaveFile::exists(path))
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
