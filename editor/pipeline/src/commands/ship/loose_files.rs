//! Which files under `data/` ship as they are.

use super::{checked::CheckedCopy, private};
use crate::{Error, Island, files, formats::import_record::RECORD_FILE, scaffold};
use driftlands::rules::defs::paths;
use std::{collections::BTreeSet, path::Path};

/// A file under `data/` that [`Pipeline::ship`](crate::Pipeline::ship) kept from the players.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftOut {
    /// Its path from the project's folder.
    pub file: String,
    /// What it is, for a person to read, such as `a save`.
    pub what: &'static str,
}

#[derive(Default)]
pub struct LooseFiles {
    pub shipped: Vec<String>,
    pub left_out: Vec<LeftOut>,
    /// Those of `shipped` that no check has read.
    pub unreferenced: Vec<String>,
}

impl LooseFiles {
    pub fn choose(copy: &CheckedCopy) -> Result<Self, Error> {
        let used = used_files(copy);
        let mut loose = Self::default();
        // A file is listed before its `.meta` and `.options`, which go where it goes.
        let mut withheld = BTreeSet::new();
        for file in files::walk(&copy.root, "data") {
            let owner = file.strip_suffix(".meta").or(file.strip_suffix(".options"));
            if used.contains(&file) {
                loose.shipped.push(file);
            } else if is_for_tools(&file) || owner.is_some_and(|it| withheld.contains(it)) {
                continue;
            } else if let Some(what) = private::judge(&copy.root, &file)? {
                withheld.insert(file.clone());
                loose.left_out.push(LeftOut { file, what });
            } else {
                if !owner.is_some_and(|owner| copy.root.join(owner).exists()) {
                    loose.unreferenced.push(file.clone());
                }
                loose.shipped.push(file);
            }
        }
        Ok(loose)
    }
}

/// The definitions, and what home, the kinds and the lands use of the files that are in no pack.
fn used_files(copy: &CheckedCopy) -> BTreeSet<String> {
    let mut used = BTreeSet::new();
    for (_, measurement) in copy.report.islands() {
        used.extend(measurement.sources.keys().cloned());
        used.extend(measurement.shared.keys().cloned());
    }
    used.retain(|file| !is_for_tools(file));
    used.extend(copy.definition_files());
    used
}

/// Whether `file` is one that every project has, and no game reads. A land's art is in its pack.
fn is_for_tools(file: &str) -> bool {
    let path = Path::new(file);
    path.starts_with(paths::LANDS)
        || path.starts_with(scaffold::MARKERS)
        || file.ends_with(".registry")
        || path.ends_with(driftlands_terrain::FILE_NAME)
        || (path.ends_with(crate::art::record::FILE) && Island::owning(file).is_some())
        || (path.ends_with(RECORD_FILE) && Island::owning(file).is_some())
}
