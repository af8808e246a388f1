//! All that an import knows of the project.

use super::{ImportOptions, edits::Edits, read, record::Record};
use crate::{Error, Island, Pipeline};
use driftlands::{
    rules::{
        Sources,
        defs::{self, Cells, Config},
    },
    tooling,
};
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
        pipeline: &Pipeline,
        map: &Path,
        island: &Island,
        options: &ImportOptions,
    ) -> Result<Self, Error> {
        let root = pipeline.root.clone();
        let (config, sources) = pipeline.read_sources()?;
        let last = match island {
            Island::Land(id) if defs::id_problem(id).is_some() => None,
            _ => Record::read(&root, island)?,
        };
        let is_update = last.is_some();
        let mut record = last.unwrap_or_else(Record::new);
        record.options = options.or(&record.options);
        if !read::is_ldtk(map) {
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
            kinds_with_prefabs: tooling::kinds(&root),
            root,
        };
        if options.level.is_some() && !read::is_ldtk(map) {
            return Err(context.refusal("--level is for a .ldtk project, and it is none"));
        }
        Ok(context)
    }

    /// The cells of the land that is being updated, if they can be read.
    pub fn previous_cells(&self) -> Option<&Cells> {
        match &self.island {
            Island::Land(id) if self.is_update => self.sources.lands.get(id)?.cells.as_ref(),
            _ => None,
        }
    }

    /// `cause` is a clause, such as "its tiles have no size".
    pub fn refusal(&self, cause: &str) -> Error {
        Error::Refused(format!(
            "{} cannot be imported: {cause}.",
            self.map.display()
        ))
    }
}
