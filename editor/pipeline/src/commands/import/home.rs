//! Puts an imported home in the project.

use crate::{
    Created, Error, Island, LandStatus, Transaction,
    commands::{create::StagedLand, runner::Runner},
    scaffold,
};
use driftlands::rules::defs::{Socket, paths};
use driftlands_project as project;

/// Puts the `staged` home in the project with its `sockets`, after the steps of `transaction`,
/// whole or not at all.
pub fn install(
    runner: &mut Runner,
    staged: &StagedLand,
    sockets: Vec<Socket>,
    is_update: bool,
    mut transaction: Transaction,
) -> Result<Created, Error> {
    let root = runner.root.clone();
    let (mut config, _) = runner.read_sources()?;
    if !is_update {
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
        notes: Vec::new(),
        status: LandStatus::Published,
    })
}
