//! `lands init`: a new Fyrox project with Driftlands wired in, a home and a starter land.

mod workspace;

use crate::{
    Error, Pipeline, files,
    scaffold::{self, Ids},
};
use driftlands::rules::defs::paths;
use fyrox::core::uuid::Uuid;
use std::{env, fs, path::Path};

const STARTER_LAND: &str = "starter";
/// The game's package cannot have the name of another package of the project, or of a dependency.
const RESERVED_NAMES: [&str; 8] = [
    "editor",
    "executor",
    "lands",
    "driftlands",
    "fyrox",
    "std",
    "core",
    "alloc",
];

pub fn run(pipeline: &mut Pipeline, source: &str) -> Result<(), Error> {
    let target = std::path::absolute(&pipeline.root).map_err(Error::file(&pipeline.root))?;
    let (Some(parent), Some(name)) = (target.parent(), target.file_name()) else {
        return Err(Error::Refused("Name a new folder.".into()));
    };
    if has_files_besides_git(&target) {
        return Err(Error::Refused(format!(
            "{} is not empty. Name a new folder.",
            target.display()
        )));
    }
    let package = package_name(&name.to_string_lossy());
    let dependencies = workspace::dependency_lines(source)?;

    // Fyrox's template runs `cargo init`, which would join any workspace above the target folder.
    let scratch = tempfile::tempdir().map_err(Error::file(env::temp_dir()))?;
    let made = fyrox_template_core::init_project(scratch.path(), &package, "2d", "none", false);
    if let Err(cause) = made {
        return Err(Error::Refused(format!(
            "Fyrox's project template failed, and it needs cargo: {cause}"
        )));
    }

    // The project is made beside the target folder, so that a failure leaves nothing in that.
    fs::create_dir_all(parent).map_err(Error::file(parent))?;
    let staging = tempfile::Builder::new()
        .prefix(".new")
        .tempdir_in(parent)
        .map_err(Error::file(parent))?;
    let project = staging.path().join(name);
    workspace::write(&scratch.path().join(&package), &project, &dependencies)?;
    if let Ok(lock) = fs::read(Path::new(source).join("Cargo.lock")) {
        files::write(&project.join("Cargo.lock"), &lock)?;
    }
    let mut staged_pipeline =
        Pipeline::new(&project, pipeline.worker.clone()).on_progress(&mut pipeline.progress);
    write_world(&mut staged_pipeline)?;
    move_contents(&project, &target)
}

fn has_files_besides_git(folder: &Path) -> bool {
    let Ok(entries) = fs::read_dir(folder) else {
        return false;
    };
    entries
        .filter_map(Result::ok)
        .any(|entry| entry.file_name() != ".git")
}

/// A name for the game's package, as close to the folder's as cargo allows.
fn package_name(folder_name: &str) -> String {
    let lower_case = folder_name.to_lowercase();
    let ascii = lower_case.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    let name = ascii.trim_matches('_');
    if fyrox_template_core::check_name(name).is_err() || RESERVED_NAMES.contains(&name) {
        return "my_game".to_owned();
    }
    name.to_owned()
}

/// Writes the config, home and the starter land.
fn write_world(pipeline: &mut Pipeline) -> Result<(), Error> {
    let root = &pipeline.root;
    let config = include_bytes!("../../../templates/land-dock.json");
    files::write(&root.join(paths::CONFIG), config)?;

    let ids = Ids(Uuid::new_v4());
    let layers = scaffold::write_art(&root.join(paths::HOME), ids, &driftlands_art::home(), false)?;
    scaffold::write_prefab(&root.join(paths::HOME_PREFAB), ids, "home", &layers)?;
    pipeline.export(&[], true)?;

    pipeline.new_land(STARTER_LAND)?;
    Ok(())
}

/// Moves what is in `from` into `to`. The folder `to` is not replaced, because it may be a shell's
/// current one.
fn move_contents(from: &Path, to: &Path) -> Result<(), Error> {
    fs::create_dir_all(to).map_err(Error::file(to))?;
    let entries = fs::read_dir(from).map_err(Error::file(from))?;
    for entry in entries.filter_map(Result::ok) {
        fs::rename(entry.path(), to.join(entry.file_name())).map_err(Error::file(to))?;
    }
    Ok(())
}
