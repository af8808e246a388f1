//! Writing `land-dock.json`.
//!
//! A project with no `projectId` is known by the id in home's `.meta`, which an import replaces and
//! Fyrox makes up anew if it is lost. So whatever writes the config puts that id in it.

use crate::{
    Error, files,
    lock::{Lock, Scope},
};
use driftlands::{
    rules::defs::{self, Config, paths},
    tooling,
};
use std::path::Path;

/// What to write for `config` in the project in `root`.
pub fn text(root: &Path, config: &Config) -> String {
    let mut config = config.clone();
    // A `.meta` that is missing may yet be restored, so nothing stands in for it.
    if config.project_id.is_none() {
        config.project_id = tooling::home_id(root);
    }
    defs::to_json(&config)
}

/// Replaces the config of the project in `root`. The caller holds the edit lock.
pub fn write(root: &Path, config: &Config) -> Result<(), Error> {
    files::write_durably(&root.join(paths::CONFIG), text(root, config).as_bytes())
}

/// Writes the id of the project in `root` into its config, if that can be read and has none. Call it
/// before anything else may change home's files. It never waits.
///
/// # Errors
/// If the config cannot be written. [`Error::Busy`] if a command is changing the project: try again later.
pub fn try_pin_project_id(root: &Path) -> Result<(), Error> {
    let config_with_no_id = || {
        let config: Config = tooling::read_definition(root, paths::CONFIG).ok()?;
        (config.project_id.is_none() && tooling::home_id(root).is_some()).then_some(config)
    };
    if config_with_no_id().is_none() {
        return Ok(());
    }
    let _lock = Lock::try_take(root, Scope::Edit)?;
    // Another program may have changed it before the lock was taken.
    match config_with_no_id() {
        Some(config) => write(root, &config),
        None => Ok(()),
    }
}
