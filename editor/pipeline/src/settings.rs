//! [`Settings`]: what a designer sets for a land, in its `template.json` and in the config's pool.

use crate::{
    Error,
    commands::pool,
    config_file, files,
    lock::{Lock, Scope},
};
use driftlands::{
    rules::defs::{Band, Config, PoolEntry, Template, paths},
    tooling,
};
use std::path::Path;

/// The numbers that a designer can set for one land, gathered from the two files that hold them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The land's `template.json`.
    pub template: Template,
    /// How often the land is picked to dock, relative to the others in the config's pool. It is 0
    /// if the land is not in the pool.
    pub weight: u32,
    /// The project's kinds of ground, which `template` has counts for. Changes to them are not saved.
    pub bands: Vec<Band>,
}

impl Settings {
    /// Reads the settings of the land `id` of the project in `root`.
    ///
    /// # Errors
    /// If the config or the land's `template.json` cannot be read.
    pub fn read(root: &Path, id: &str) -> Result<Self, Error> {
        let config: Config = tooling::read_definition(root, paths::CONFIG)?;
        let entry = config.pool.iter().find(|entry| *entry.template == *id);
        Ok(Self {
            template: tooling::read_definition(root, &paths::template(id))?,
            weight: entry.map_or(0, |entry| entry.weight),
            bands: config.bands,
        })
    }

    /// Changes the settings of the land `id` with `edit`, saves them and returns them.
    ///
    /// They are read again first, so a change made by another program is kept. Only a file that
    /// `edit` changes is written. It waits for any command that is changing the project.
    ///
    /// # Errors
    /// If a file cannot be read or written, or a draft would join the pool.
    pub fn edit(root: &Path, id: &str, edit: impl FnOnce(&mut Self)) -> Result<Self, Error> {
        let _lock = Lock::take(root, Scope::Edit, || Ok(()))?;
        Self::edit_locked(root, id, edit)
    }

    /// As [`edit`](Self::edit), but it never waits. Call it on a thread that draws a UI.
    ///
    /// # Errors
    /// Also [`Error::Busy`], if a command is changing the project. Try again later.
    pub fn try_edit(root: &Path, id: &str, edit: impl FnOnce(&mut Self)) -> Result<Self, Error> {
        let _lock = Lock::try_take(root, Scope::Edit)?;
        Self::edit_locked(root, id, edit)
    }

    fn edit_locked(root: &Path, id: &str, edit: impl FnOnce(&mut Self)) -> Result<Self, Error> {
        let old = Self::read(root, id)?;
        let mut new = old.clone();
        edit(&mut new);
        if old.weight == 0 && new.weight > 0 && tooling::is_draft(root, id) {
            let message = format!("`{id}` is a draft. Publish it, and it joins the pool.");
            return Err(Error::Refused(message));
        }
        if new.template != old.template {
            files::write_definition(&root.join(paths::template(id)), &new.template)?;
        }
        if new.weight != old.weight {
            write_weight(root, id, new.weight)?;
        }
        Ok(new)
    }
}

/// Sets a land's weight in the config, adding it to the pool or taking it out as needed.
fn write_weight(root: &Path, id: &str, weight: u32) -> Result<(), Error> {
    let mut config: Config = tooling::read_definition(root, paths::CONFIG)?;
    match config.pool.iter().position(|entry| *entry.template == *id) {
        Some(index) if weight == 0 => {
            config.pool.remove(index);
        }
        Some(index) => config.pool[index].weight = weight,
        None => {
            let (sources, _) = tooling::read_sources(root);
            let sockets = pool::fitting_sockets(&config, &sources, id);
            let mut entry = PoolEntry::new(id.into(), weight);
            if !sockets.is_empty() && sockets.len() < config.sockets.len() {
                entry.sockets = Some(sockets);
            }
            config.pool.push(entry);
        }
    }
    config_file::write(root, &config)
}
