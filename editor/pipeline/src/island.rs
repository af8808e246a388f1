//! Home or a land: the two things that have a prefab.

use driftlands::rules::{
    Finding, Sources, TemplateId,
    defs::{Cells, paths},
    nearest_name,
};
use driftlands::tooling;
use serde::{Deserialize, Serialize};
use std::{fmt, path::Path};

/// Home, or one template.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Island {
    /// `data/home/`.
    Home,
    /// `data/lands/<id>/`.
    Land(TemplateId),
}

impl Island {
    /// Home, then every template.
    pub(crate) fn all(sources: &Sources) -> Vec<Self> {
        [Self::Home]
            .into_iter()
            .chain(sources.lands.keys().cloned().map(Self::Land))
            .collect()
    }

    /// The template called `name`, or home if `name` is `home` and no template is.
    pub(crate) fn named(name: &str, sources: &Sources) -> Result<Self, crate::Error> {
        match sources.lands.get_key_value(name) {
            Some((id, _)) => Ok(Self::Land(id.clone())),
            None if name == "home" => Ok(Self::Home),
            None => {
                let hint = nearest_name(name, sources.lands.keys().map(|id| &**id))
                    .map(|id| format!(" Did you mean `{id}`?"));
                Err(crate::Error::Refused(format!(
                    "There is no land `{name}` in {}.{}",
                    paths::LANDS,
                    hint.unwrap_or_default()
                )))
            }
        }
    }

    /// The island whose folder holds `file`, a path from the project's folder.
    pub fn owning(file: &str) -> Option<Self> {
        let inside = |folder| file.strip_prefix(folder)?.strip_prefix('/');
        inside(paths::HOME)
            .map(|_| Self::Home)
            .or_else(|| Some(Self::Land(inside(paths::LANDS)?.split_once('/')?.0.into())))
    }

    /// Home and every template of the project in `root`.
    pub fn list(root: &Path) -> Vec<Self> {
        [Self::Home]
            .into_iter()
            .chain(
                tooling::land_ids(root)
                    .into_iter()
                    .map(|id| Self::Land(id.into())),
            )
            .collect()
    }

    /// The island whose prefab is `path`, from the project's folder.
    pub fn of_prefab(path: &Path) -> Option<Self> {
        let file = path.to_str()?.replace('\\', "/");
        Self::owning(&file).filter(|island| island.prefab() == file)
    }

    /// Whether `finding` is about this island.
    pub fn owns(&self, finding: &Finding) -> bool {
        let named = finding.template.as_deref().map(|id| Self::Land(id.into()));
        named
            .or_else(|| Self::owning(finding.file.as_ref()?))
            .as_ref()
            == Some(self)
    }

    /// Whether `finding` is about this island, about an overlap with it, or about the config.
    pub(crate) fn is_concerned(&self, finding: &Finding) -> bool {
        self.owns(finding)
            || finding.file.as_deref() == Some(paths::CONFIG) && finding.template.is_none()
            || finding.rule == "world.overlap"
                && finding.message.contains(&if *self == Self::Home {
                    "overlap home".into()
                } else {
                    format!("`{self}`")
                })
    }

    pub(crate) fn set_cells(&self, sources: &mut Sources, cells: Cells) {
        match self {
            Self::Home => sources.home = Some(cells),
            Self::Land(id) => sources.lands.entry(id.clone()).or_default().cells = Some(cells),
        }
    }

    /// Its folder, from the project's.
    pub fn folder(&self) -> String {
        match self {
            Self::Home => paths::HOME.into(),
            Self::Land(id) => paths::folder(id),
        }
    }

    /// Its prefab.
    pub fn prefab(&self) -> String {
        match self {
            Self::Home => paths::HOME_PREFAB.into(),
            Self::Land(id) => paths::prefab(id),
        }
    }

    /// Its `cells.json`.
    pub fn cells(&self) -> String {
        match self {
            Self::Home => paths::HOME_CELLS.into(),
            Self::Land(id) => paths::cells(id),
        }
    }

    /// Names this island in `finding`, and its prefab if the finding has no file yet.
    pub(crate) fn label(&self, mut finding: Finding) -> Finding {
        finding.file.get_or_insert_with(|| self.prefab());
        match self {
            Self::Home => finding,
            Self::Land(id) => finding.template(id),
        }
    }
}

impl fmt::Display for Island {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Home => "home",
            Self::Land(id) => id,
        })
    }
}
