//! What `data/kinds/` holds: prefabs, and the declarations beside them.

use crate::{definitions::read_definition, files};
use driftlands_rules::{
    Finding,
    defs::{self, Kind, paths},
    limits,
};
use serde::de::IgnoredAny;
use std::{collections::BTreeMap, fs, path::Path};

/// The name of each prefab in `data/kinds/` of the project in `root`, sorted.
pub fn kinds(root: &Path) -> Vec<String> {
    names_ending(root, ".rgs")
}

/// Reads the kinds that the project in `root` declares. One that cannot be read is `None`, and
/// gives a finding.
pub fn read_kinds(root: &Path) -> (BTreeMap<String, Option<Kind>>, Vec<Finding>) {
    let mut kinds = BTreeMap::new();
    let mut findings = Vec::new();
    for id in names_ending(root, ".json") {
        match read_definition(root, &paths::kind_definition(&id)) {
            Ok(kind) => {
                kinds.insert(id, Some(kind));
            }
            Err(_) if is_foreign(root, &id) => {}
            Err(finding) => {
                kinds.insert(id, None);
                findings.push(*finding);
            }
        }
    }
    (kinds, findings)
}

/// The name of each JSON file in `data/kinds/` that is no declaration, sorted. A game may keep
/// files of its own there, and an art tool its exports.
pub fn foreign_kind_files(root: &Path) -> Vec<String> {
    let mut ids = names_ending(root, ".json");
    ids.retain(|id| is_foreign(root, id));
    ids
}

/// Whether the file is sound JSON that has no `is`.
fn is_foreign(root: &Path, id: &str) -> bool {
    let file = root.join(paths::kind_definition(id));
    let Ok(bytes) = files::read(&file, limits::FILE_BYTES) else {
        return false;
    };
    // `defs::parse` would judge the file's own `version`.
    let Ok(text) = defs::decode_text(&bytes) else {
        return false;
    };
    match serde_json::from_str::<BTreeMap<String, IgnoredAny>>(text) {
        Ok(fields) => !fields.contains_key("is"),
        Err(_) => serde_json::from_str::<IgnoredAny>(text).is_ok(),
    }
}

fn names_ending(root: &Path, extension: &str) -> Vec<String> {
    let mut names = Vec::new();
    let entries = fs::read_dir(root.join(paths::KINDS));
    for entry in entries.into_iter().flatten().flatten() {
        if let Some(name) = entry.file_name().to_str()
            && let Some(name) = name.strip_suffix(extension)
            && !name.starts_with('.')
        {
            names.push(name.to_owned());
        }
    }
    names.sort();
    names
}
