//! All that an import knows of the project.

use super::edits::Edits;
use crate::{
    Error, Island,
    checks::atlas::{MAX_HOME_SIDE, MAX_LAND_SIDE},
    commands::runner::Runner,
    formats::import_record::Record,
    progress::CancelFlag,
    scaffold::Ids,
};
use driftlands::rules::{
    Sources,
    defs::{self, Cells, Config},
};
use driftlands_import::{ImportOptions, ImportedIsland, Previous, Request, is_ldtk};
use driftlands_project as project;
use std::path::{Path, PathBuf};

/// It owns all of it, because the work runs on another thread.
pub struct Context {
    pub root: PathBuf,
    pub map: PathBuf,
    pub island: Island,
    pub config: Config,
    pub sources: Sources,
    /// Whether the island was made by an earlier import.
    pub is_update: bool,
    /// That of the last import, with the options of this one.
    pub record: Record,
    pub edits: Edits,
    pub kinds_with_prefabs: Vec<String>,
}

impl Context {
    /// It has no `edits` yet.
    pub fn read(
        runner: &Runner,
        map: &Path,
        island: &Island,
        options: &ImportOptions,
    ) -> Result<Self, Error> {
        let root = runner.root.clone();
        let (config, sources) = runner.read_sources()?;
        let last = match island {
            Island::Land(id) if defs::id_problem(id).is_some() => None,
            _ => Record::read(&root, island)?,
        };
        let is_update = last.is_some();
        let mut record = last.unwrap_or_else(Record::new);
        record.options = options.or(&record.options);
        if !is_ldtk(map) {
            record.options.level = None;
        }
        let context = Self {
            map: map.to_owned(),
            island: island.clone(),
            config,
            sources,
            is_update,
            record,
            edits: Edits::default(),
            kinds_with_prefabs: project::kinds(&root),
            root,
        };
        if options.level.is_some() && !is_ldtk(map) {
            return Err(context.refusal("--level is for a .ldtk project, and it is none"));
        }
        Ok(context)
    }

    /// Makes the island from the map.
    pub fn convert(&self, cancel: &CancelFlag) -> Result<ImportedIsland, Error> {
        let mut reserved_ids = self.edits.own_object_ids(&self.record);
        reserved_ids.extend(self.record.retired.iter().cloned());
        let previous = Previous {
            cells: self.previous_cells(),
            object_ids: &self.record.objects,
            reserved_ids,
            kept_tiles: &self.edits.tiles,
            has_own_layer: &|name| self.edits.has_own_layer(name, Ids(self.record.ids)),
        };
        let is_home = self.island == Island::Home;
        Ok(driftlands_import::convert(&Request {
            map: &self.map,
            options: &self.record.options,
            is_home,
            config: &self.config,
            sources: &self.sources,
            kinds_with_prefabs: &self.kinds_with_prefabs,
            max_atlas_pixels: if is_home {
                MAX_HOME_SIDE
            } else {
                MAX_LAND_SIDE
            },
            previous: self.is_update.then_some(previous),
            is_cancelled: &|| cancel.check().is_err(),
        })?)
    }

    fn previous_cells(&self) -> Option<&Cells> {
        match &self.island {
            Island::Land(id) => self.sources.lands.get(id)?.cells.as_ref(),
            Island::Home => None,
        }
    }

    /// `cause` is a clause, such as "its tiles have no size".
    pub fn refusal(&self, cause: &str) -> Error {
        driftlands_import::Error::refusal(&self.map, cause).into()
    }
}
