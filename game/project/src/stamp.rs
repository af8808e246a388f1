//! What tells one project from another.

use crate::files::{self, absolute};
use driftlands_rules::{
    ProjectStamp,
    defs::{Config, paths},
};
use std::{fs, path::Path};
use uuid::Uuid;

/// The id of a project that has none in its config, and no `.meta` for home.
pub const NO_PROJECT_ID: &str = "00000000-0000-0000-0000-000000000000";

/// The stamp of the project in `root`, which has `config`.
pub(crate) fn read(root: &Path, config: &Config) -> ProjectStamp {
    let folder = fs::canonicalize(root).unwrap_or_else(|_| absolute(root));
    let name = folder.file_name().unwrap_or(folder.as_os_str());
    ProjectStamp::new(project_id(root, config), name.to_string_lossy())
}

/// The id of the project in `root`: the one in its `config`, or else that of home's prefab.
pub fn project_id(root: &Path, config: &Config) -> String {
    let id = config.project_id.clone().or_else(|| home_id(root));
    // With neither the game still plays, but must not pass for the owner of every save.
    id.unwrap_or_else(|| NO_PROJECT_ID.to_owned())
}

/// The id in the `.meta` of home's prefab, by which a project is known until its config has one.
pub fn home_id(root: &Path) -> Option<String> {
    let meta = root.join(paths::HOME_PREFAB).with_added_extension("meta");
    let text = files::read_text(&meta).ok()?;
    let id = text
        .split('"')
        .find_map(|word| Uuid::parse_str(word).ok())?;
    Some(id.to_string())
}
