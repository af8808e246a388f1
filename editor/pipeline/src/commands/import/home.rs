//! Puts an imported home in the project, and keeps the home that it replaces.

use crate::{
    Created, Error, Island, LandStatus, Transaction,
    commands::{create::StagedLand, runner::Runner},
    files, removal, scaffold,
};
use driftlands::rules::defs::{Socket, paths};
use driftlands_project as project;
use std::{fs, path::Path};

/// Puts the `staged` home in the project with its `sockets`, whole or not at all.
pub fn install(
    runner: &mut Runner,
    staged: &StagedLand,
    sockets: Vec<Socket>,
    is_update: bool,
) -> Result<Created, Error> {
    let root = runner.root.clone();
    let (mut config, _) = runner.read_sources()?;
    let mut transaction = Transaction::default();
    let mut notes = Vec::new();
    if !is_update {
        let kept = keep_old_home(&root, &mut transaction)?;
        notes.push(format!(
            "The old home and config, with their objects and sockets, are kept in {kept}."
        ));
        // Its brushes would paint with tiles of the old atlas.
        transaction.remove(format!("{}/{}", paths::HOME, driftlands_terrain::FILE_NAME));
    }
    // The config goes first, so that the project has its id before home's `.meta` is replaced.
    if config.project_id.is_none() || config.sockets != sockets {
        config.project_id = Some(project::project_id(&root, &config));
        config.sockets = sockets;
        transaction.add_config(&root, &config);
    }
    transaction.add_staged(staged.root(), |file| {
        !file.starts_with(scaffold::MARKERS) || !root.join(file).exists()
    })?;
    runner.apply(transaction, &Island::Home.to_string())?;
    Ok(Created {
        sockets: Vec::new(),
        notes,
        status: LandStatus::Published,
    })
}

/// Copies home and the config to a new folder beside the removed lands, and returns that folder.
fn keep_old_home(root: &Path, transaction: &mut Transaction) -> Result<String, Error> {
    let mut number = 1;
    let folder_of = |number: u32| format!("{}/home-{number}", removal::FOLDER);
    while root.join(folder_of(number)).exists() {
        number += 1;
    }
    let folder = folder_of(number);
    let mut old_files = files::walk(root, paths::HOME);
    old_files.push(paths::CONFIG.to_owned());
    for file in old_files {
        let bytes = fs::read(root.join(&file)).map_err(Error::file(&file))?;
        transaction.add(format!("{folder}/{file}"), bytes);
    }
    Ok(folder)
}
