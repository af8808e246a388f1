//! `lands init`: a new Fyrox project with Driftlands wired in, a home and a starter land.

mod workspace;

use crate::{
    Error, Transaction,
    commands::{
        export,
        new_land::{self, Extras},
        runner::Runner,
    },
    edits::{journal, lock},
    files,
    scaffold::{
        self, Ids,
        kinds::{Body, KindWriter, Look},
    },
};
use driftlands::rules::defs::{Kind, paths};
use driftlands_project::layers::TILE_PIXELS;
use fyrox::core::uuid::Uuid;
use std::{collections::BTreeMap, env, fs, path::Path};
use walkdir::WalkDir;

const STARTER_LAND: &str = "starter";
/// The game's package cannot have the name of another package of the project, or of a dependency.
const RESERVED_NAMES: [&str; 10] = [
    "editor",
    "executor",
    "lands",
    "rules",
    "server",
    "driftlands",
    "fyrox",
    "std",
    "core",
    "alloc",
];

pub fn run(runner: &mut Runner, source: &str) -> Result<(), Error> {
    let target = std::path::absolute(&runner.root).map_err(Error::file(&runner.root))?;
    let Some(name) = target.file_name() else {
        return Err(Error::Refused("Name a new folder.".into()));
    };
    // The files of a killed `init` are removed below, under the lock.
    if !journal::is_unfinished(&target) {
        check_is_empty(&target)?;
    }
    let package = package_name(&name.to_string_lossy());
    let dependencies = workspace::dependency_lines(source)?;

    // The project is made elsewhere, so that a failure leaves nothing in the target folder.
    let staging = tempfile::tempdir().map_err(Error::file(env::temp_dir()))?;
    let project = staging.path();
    workspace::write(project, &package, &dependencies)?;
    if let Ok(lock) = fs::read(Path::new(source).join("Cargo.lock")) {
        files::write(&project.join("Cargo.lock"), &lock)?;
    }
    write_world(&mut runner.for_staging(project))?;
    let mut transaction = Transaction::default();
    transaction.add_staged(project, |file| !file.starts_with(lock::FOLDER))?;

    let locks = target.join(lock::FOLDER);
    fs::create_dir_all(&locks).map_err(Error::file(&locks))?;
    runner.with_both_locks(|runner| {
        check_is_empty(&target)?;
        runner.apply(transaction, STARTER_LAND)
    })
}

/// Refuses a folder that holds anything but `.git` and the project's locks.
fn check_is_empty(folder: &Path) -> Result<(), Error> {
    let locks = [folder.join(lock::BUILD_FILE), folder.join(lock::EDIT_FILE)];
    let has_files = WalkDir::new(folder)
        .min_depth(1)
        .into_iter()
        .filter_entry(|entry| entry.file_name() != ".git")
        .filter_map(Result::ok)
        .any(|entry| !locks.iter().any(|lock| lock.starts_with(entry.path())));
    if has_files {
        return Err(Error::Refused(format!(
            "{} is not empty. Name a new folder.",
            folder.display()
        )));
    }
    Ok(())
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

/// Writes the config, home, the kinds and the starter land.
fn write_world(runner: &mut Runner) -> Result<(), Error> {
    let root = &runner.root;
    let config = include_str!("../../../templates/land-dock.json")
        .replace("PROJECT_ID", &Uuid::new_v4().to_string());
    files::write(&root.join(paths::CONFIG), config.as_bytes())?;

    let ids = Ids(Uuid::new_v4());
    let layers = scaffold::write_art(
        &root.join(paths::HOME),
        ids,
        &driftlands_art::home(),
        TILE_PIXELS,
        false,
    )?;
    scaffold::write_prefab(&root.join(paths::HOME_PREFAB), ids, "home", &layers)?;
    let kinds = KindWriter::new(root, ids, driftlands_art::actors())?;
    kinds.write_common()?;
    kinds.write("slime", kinds.enemy("enemy_slime", "poof"))?;
    kinds.write("boss", kinds.enemy("enemy_guardian", "guardian_poof"))?;
    kinds.write("crop", kinds.stills("crop"))?;
    let pet = Look {
        clips: vec![kinds.clip("pet", 6.0)],
        drop: 0.3,
        ..kinds.stills("pet")
    };
    kinds.write("pet", pet)?;
    kinds.write("player", kinds.player(&[1]))?;
    let hero = Look {
        body: Body::Hero,
        ..kinds.player(&[0])
    };
    kinds.write("hero", hero)?;
    let declared: BTreeMap<String, Kind> =
        serde_json::from_str(include_str!("../../../templates/kinds.json"))
            .expect("the starter's kinds are valid");
    for (id, kind) in declared {
        files::write_definition(&root.join(paths::kind_definition(&id)), &kind)?;
    }
    runner.with_both_locks(|runner| {
        export::run(runner, &[], true)?;
        new_land::run(runner, STARTER_LAND, Extras::ChestAndSlimes)
    })?;
    Ok(())
}
