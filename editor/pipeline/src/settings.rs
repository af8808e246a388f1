//! What a designer sets for a land, across `template.json` and the pool.

use crate::{Error, commands::create::fitting_sockets, files};
use driftlands::{
    rules::defs::{self, Band, Config, PoolEntry, Template, paths},
    tooling,
};
use std::path::Path;

/// One land's settings.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Its `template.json`.
    pub template: Template,
    /// Its weight in the pool, or 0 if it is not there.
    pub weight: u32,
    /// The config's bands. They are not written back.
    pub bands: Vec<Band>,
}

impl Settings {
    /// Those of the land `id` of the project in `root`.
    ///
    /// # Errors
    /// If either file cannot be read.
    pub fn read(root: &Path, id: &str) -> Result<Self, Error> {
        let config: Config = tooling::read_definition(root, paths::CONFIG)?;
        let weight = config
            .pool
            .iter()
            .find(|entry| *entry.template == *id)
            .map_or(0, |entry| entry.weight);
        Ok(Self {
            template: tooling::read_definition(root, &paths::template(id))?,
            weight,
            bands: config.bands,
        })
    }

    /// Reads them afresh, so that an edit from elsewhere is kept, and writes the file that `edit` changes.
    ///
    /// # Errors
    /// If a file cannot be read or written.
    pub fn edit(root: &Path, id: &str, edit: impl FnOnce(&mut Self)) -> Result<Self, Error> {
        let old = Self::read(root, id)?;
        let mut new = old.clone();
        edit(&mut new);
        if new.template != old.template {
            files::write(
                &root.join(paths::template(id)),
                defs::to_json(&new.template).as_bytes(),
            )?;
        }
        if new.weight != old.weight {
            let mut config: Config = tooling::read_definition(root, paths::CONFIG)?;
            match config.pool.iter().position(|entry| *entry.template == *id) {
                Some(index) if new.weight == 0 => drop(config.pool.remove(index)),
                Some(index) => config.pool[index].weight = new.weight,
                None => {
                    let sockets =
                        fitting_sockets(&config, &tooling::read_sources(root).0, &id.into());
                    let mut entry = PoolEntry::new(id.into(), new.weight);
                    entry.sockets = (1..config.sockets.len())
                        .contains(&sockets.len())
                        .then_some(sockets);
                    config.pool.push(entry);
                }
            }
            files::write(&root.join(paths::CONFIG), defs::to_json(&config).as_bytes())?;
        }
        Ok(new)
    }
}
