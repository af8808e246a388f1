//! A project's definition files as they were read. The `validate` module checks them.

use super::{Cells, Config, Kind, Template};
use crate::TemplateId;
use std::collections::BTreeMap;

/// A project's definition files, parsed but not yet checked.
///
/// Call [`validate`](Self::validate) to get [`Definitions`](super::Definitions) to play on, or
/// [`findings`](Self::findings) to list the mistakes.
///
/// A file that could not be read is `None`. The code that read the files reports that, and
/// validation checks all that is left, so that one broken file does not hide other mistakes.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// The world's `land-dock.json`.
    pub config: Option<Config>,
    /// The `cells.json` of home, the island that never leaves.
    pub home: Option<Cells>,
    /// The files of every folder in `data/lands`, by the folder's name.
    pub lands: BTreeMap<TemplateId, LandSource>,
    /// The declarations in `data/kinds`, by the kind's id. One that could not be read is `None`.
    pub kinds: BTreeMap<String, Option<Kind>>,
}

impl Sources {
    /// The declaration of the kind `id`, if it has one that could be read.
    pub fn kind(&self, id: &str) -> Option<&Kind> {
        self.kinds.get(id)?.as_ref()
    }
}

/// The definition files of one kind of land, parsed but not yet checked. See [`Sources`].
#[derive(Clone, Debug, Default)]
pub struct LandSource {
    /// The land's `template.json`, or `None` if it could not be read.
    pub template: Option<Template>,
    /// The land's `cells.json`, or `None` if it could not be read.
    pub cells: Option<Cells>,
}
