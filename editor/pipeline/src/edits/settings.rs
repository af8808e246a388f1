//! [`Settings`]: what a designer sets for a land, in its `template.json` and in the config's pool.

use crate::{Error, Transaction, world::WorldEdit};
use driftlands::rules::defs::{Band, Config, Template, paths};
use driftlands_project as project;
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
        let config: Config = project::read_definition(root, paths::CONFIG)?;
        let entry = config.pool.iter().find(|entry| *entry.template == *id);
        Ok(Self {
            template: project::read_definition(root, &paths::template(id))?,
            weight: entry.map_or(0, |entry| entry.weight),
            bands: config.bands,
        })
    }

    /// Reads the settings of the land `id`, and changes them with `edit`. It returns them, and what
    /// saves the files that differ. Hold the [`EditLock`](crate::EditLock) until that is applied.
    ///
    /// # Errors
    /// If a file cannot be read, or the new weight is refused: that of a draft, of a land that fits
    /// no pier, or one that would stop the game.
    pub fn prepare(
        root: &Path,
        id: &str,
        edit: impl FnOnce(&mut Self),
    ) -> Result<(Self, Transaction), Error> {
        let old = Self::read(root, id)?;
        let mut new = old.clone();
        edit(&mut new);
        let mut transaction = Transaction::default();
        if new.template != old.template {
            transaction.add_definition(paths::template(id), &new.template);
        }
        if new.weight != old.weight {
            let set_weight = WorldEdit::SetWeight(id.into(), new.weight);
            transaction.append(set_weight.prepare(root, None)?.transaction);
        }
        Ok((new, transaction))
    }
}
