//! [`Island`]: home or a land, the two things that have a prefab.

use crate::{Error, removal::Removal};
use driftlands::rules::{
    Cause, Finding, Sources, TemplateId,
    defs::{Cells, paths},
    nearest_name,
};
use driftlands_project as project;
use serde::{Deserialize, Serialize};
use std::{fmt, path::Path};

/// Names one island of a project, and knows where its files are.
///
/// Every path that it takes or returns starts at the project's folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Island {
    /// The island that is always there, in `data/home/`.
    Home,
    /// A land that comes and goes, in `data/lands/<id>/`.
    Land(TemplateId),
}

impl Island {
    /// Home, and then every land of the project in `root`, drafts included.
    pub fn list(root: &Path) -> Vec<Self> {
        let mut islands = vec![Self::Home];
        for id in project::land_ids(root) {
            islands.push(Self::Land(id.into()));
        }
        islands
    }

    /// The lands that were removed from the project in `root` and can be recovered, the latest first.
    pub fn removed(root: &Path) -> Vec<TemplateId> {
        let mut ids = Vec::new();
        for removal in Removal::list(root) {
            let id = removal.id.into();
            if !ids.contains(&id) {
                ids.push(id);
            }
        }
        ids
    }

    /// Whether this is a land that is not published yet, in the project in `root`.
    pub fn is_draft(&self, root: &Path) -> bool {
        match self {
            Self::Home => false,
            Self::Land(id) => project::is_draft(root, id),
        }
    }

    /// The island whose folder holds `file`, a path such as `data/lands/meadow/atlas.png`.
    pub fn owning(file: &str) -> Option<Self> {
        let path_inside = |folder| file.strip_prefix(folder)?.strip_prefix('/');
        if path_inside(paths::HOME).is_some() {
            return Some(Self::Home);
        }
        let (id, _) = path_inside(paths::LANDS)?.split_once('/')?;
        Some(Self::Land(id.into()))
    }

    /// The island whose prefab is at `path`. Use it to learn whether an open scene is an island.
    pub fn of_prefab(path: &Path) -> Option<Self> {
        let file = path.to_str()?.replace('\\', "/");
        Self::owning(&file).filter(|island| island.prefab() == file)
    }

    /// The path of the island's folder.
    pub fn folder(&self) -> String {
        match self {
            Self::Home => paths::HOME.into(),
            Self::Land(id) => paths::folder(id),
        }
    }

    /// The path of the island's prefab, the scene that a designer paints.
    pub fn prefab(&self) -> String {
        match self {
            Self::Home => paths::HOME_PREFAB.into(),
            Self::Land(id) => paths::prefab(id),
        }
    }

    /// The path of the island's `cells.json`, which is exported from its prefab.
    pub fn cells(&self) -> String {
        match self {
            Self::Home => paths::HOME_CELLS.into(),
            Self::Land(id) => paths::cells(id),
        }
    }

    /// Whether `finding` names this land or, if it names no land, a file in this island's folder.
    pub fn owns(&self, finding: &Finding) -> bool {
        Self::owner_of(finding).as_ref() == Some(self)
    }

    /// The island to list `finding` under: the land that [owns](Self::owns) it if that is one of
    /// `islands`, and otherwise home, which stands for the world as a whole.
    pub fn answering_for(finding: &Finding, islands: &[Self]) -> Self {
        match Self::owner_of(finding) {
            Some(owner) if islands.contains(&owner) => owner,
            _ => Self::Home,
        }
    }

    fn owner_of(finding: &Finding) -> Option<Self> {
        match (&finding.template, &finding.file) {
            (Some(id), _) => Some(Self::Land(id.as_str().into())),
            (None, Some(file)) => Self::owning(file),
            (None, None) => None,
        }
    }

    /// Home, and then every land of `sources`.
    pub(crate) fn all(sources: &Sources) -> Vec<Self> {
        let mut islands = vec![Self::Home];
        for id in sources.lands.keys() {
            islands.push(Self::Land(id.clone()));
        }
        islands
    }

    /// The land called `name`, or home if `name` is `home` and no land has that id.
    pub(crate) fn named(name: &str, sources: &Sources) -> Result<Self, Error> {
        if sources.lands.contains_key(name) {
            return Ok(Self::Land(name.into()));
        }
        if name == "home" {
            return Ok(Self::Home);
        }
        let mut message = format!("There is no land `{name}` in {}.", paths::LANDS);
        if let Some(id) = nearest_name(name, sources.lands.keys().map(|id| &**id)) {
            message += &format!(" Did you mean `{id}`?");
        }
        Err(Error::Refused(message))
    }

    /// Whether `finding` says that this island overlaps another, whichever of the two it is
    /// reported for.
    pub(crate) fn is_in_overlap(&self, finding: &Finding) -> bool {
        let covered = match &finding.cause {
            Some(Cause::OverlapsHome) => Self::Home,
            Some(Cause::OverlapsLand(id)) => Self::Land(id.as_str().into()),
            _ => return false,
        };
        covered == *self || self.owns(finding)
    }

    /// Puts `cells` into `sources` in place of this island's `cells.json`.
    pub(crate) fn set_cells(&self, sources: &mut Sources, cells: Cells) {
        match self {
            Self::Home => sources.home = Some(cells),
            Self::Land(id) => sources.lands.entry(id.clone()).or_default().cells = Some(cells),
        }
    }

    /// Names this island in `finding`, and its prefab too if the finding has no file yet.
    pub(crate) fn label(&self, mut finding: Finding) -> Finding {
        if finding.file.is_none() {
            finding.file = Some(self.prefab());
        }
        match self {
            Self::Home => finding,
            Self::Land(id) => finding.template(id),
        }
    }
}

impl fmt::Display for Island {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Home => f.pad("home"),
            Self::Land(id) => f.pad(id),
        }
    }
}
