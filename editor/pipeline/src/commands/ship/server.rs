//! What is different about shipping the dedicated server.

use super::{checked::CheckedCopy, loose_files::LooseFiles};
use crate::{
    Error,
    commands::{cargo, packs_folder, runner::Runner},
    progress::Reporter,
};
use driftlands::rules::defs::{Config, paths};
use driftlands_project::{self as project, files::FileLock};
use std::{fs, path::Path};

pub const PACKAGE: &str = "server";
/// The folder has no `packs/` whose lock would keep two shipments apart.
const LOCK_FILE: &str = ".lands-lock";

const NO_PACKAGE: &str = "This project has no package `server`. Add one to the workspace's members that depends on `driftlands-server` and on your rules, \
    with `fn main() { driftlands_server::run(Rules::default) }`. Keep the rules in a crate that depends on `driftlands-rules` alone, or the server links the engine. \
    A new project from `lands init` has both packages to copy. Or name a server that is built already with --executor.";

pub fn check_has_package(runner: &mut Runner) -> Result<(), Error> {
    if !cargo::has_package(runner, PACKAGE)? {
        return Err(Error::Refused(NO_PACKAGE.into()));
    }
    Ok(())
}

/// The files of `copy` that a server reads.
pub fn files(copy: &CheckedCopy) -> Result<LooseFiles, Error> {
    let mut shipped = copy.definition_files();
    let config: Config = project::read_definition(&copy.root, paths::CONFIG)?;
    // Such a project, and so its saves, are known by the id in this file.
    let home_meta = format!("{}.meta", paths::HOME_PREFAB);
    if config.project_id.is_none() && copy.root.join(&home_meta).exists() {
        shipped.push(home_meta);
    }
    Ok(LooseFiles {
        shipped,
        ..LooseFiles::default()
    })
}

/// Makes the folder `out` if need be, and waits until no other command is shipping there.
pub fn lock(progress: &mut Reporter, out: &Path) -> Result<FileLock, Error> {
    fs::create_dir_all(out).map_err(Error::file(out))?;
    packs_folder::wait_for(progress, &out.join(LOCK_FILE), out)
}
