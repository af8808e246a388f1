//! What an import is asked to do, and all that it knows of the project.

use crate::{atlas::KeptTile, kinds::KindNames, options::ImportOptions};
use driftlands_rules::{
    Sources,
    defs::{Cells, Config},
};
use std::{collections::BTreeMap, path::Path};

/// The input of [`convert`](crate::convert()).
pub struct Request<'a> {
    /// The map's file.
    pub map: &'a Path,
    pub options: &'a ImportOptions,
    /// Whether the island is home, and no land.
    pub is_home: bool,
    pub config: &'a Config,
    /// The project's lands, for which home's piers must leave room.
    pub sources: &'a Sources,
    pub kinds_with_prefabs: &'a [String],
    pub kind_names: &'a KindNames,
    /// The longest side that the atlas may have.
    pub max_atlas_pixels: u32,
    /// `None` unless an earlier import made the island.
    pub previous: Option<Previous<'a>>,
    /// Asked between the long steps.
    pub is_cancelled: &'a dyn Fn() -> bool,
}

/// What an update must keep of the last import, and of what a designer has added since.
pub struct Previous<'a> {
    /// The land's cells, if they can be read.
    pub cells: Option<&'a Cells>,
    /// Whether the island is known to have been made from another map.
    pub is_of_another_map: bool,
    /// The id of each imported object, by what the map's editor knows it by.
    pub object_ids: &'a BTreeMap<String, String>,
    /// The ids that no new object may take.
    pub reserved_ids: Vec<String>,
    pub kept_tiles: &'a [KeptTile],
    /// Whether a layer of the designer's has this name, or was imported under it and renamed.
    pub has_own_layer: &'a dyn Fn(&str) -> bool,
}

/// Why a map gave no island.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The text names the map and the cause.
    #[error("{0}")]
    Refused(String),
    #[error("Cancelled.")]
    Cancelled,
}

impl Error {
    /// `cause` is a clause, such as "its tiles have no size".
    pub fn refusal(map: &Path, cause: &str) -> Self {
        Self::Refused(format!("{} cannot be imported: {cause}.", map.display()))
    }
}

impl Request<'_> {
    pub(crate) fn is_update(&self) -> bool {
        self.previous.is_some()
    }

    pub(crate) fn previous_cells(&self) -> Option<&Cells> {
        self.previous.as_ref()?.cells
    }

    /// The cells that this map gave the last time, be it a land or home.
    pub(crate) fn last_ground(&self) -> Option<&Cells> {
        let previous = self.previous.as_ref()?;
        match self.is_home {
            _ if previous.is_of_another_map => None,
            true => self.sources.home.as_ref(),
            false => previous.cells,
        }
    }

    pub(crate) fn check_cancelled(&self) -> Result<(), Error> {
        if (self.is_cancelled)() {
            return Err(Error::Cancelled);
        }
        Ok(())
    }
}
