//! The rule `terrain.definition`: an island's `terrain.json` must be one that the brushes can use.

use crate::{Island, terrains};
use driftlands::rules::Finding;
use std::path::Path;

/// Only the editor reads the file, so its mistakes are warnings.
pub fn findings(root: &Path) -> Vec<Finding> {
    let mut findings = Vec::new();
    for island in Island::list(root) {
        if let Err(error) = terrains::of_island(root, &island) {
            let is_conflict = error.rule == "file.conflict";
            let rule = if is_conflict {
                &error.rule
            } else {
                "terrain.definition"
            };
            let mut warning = Finding::warning(rule, error.message);
            warning.file = error.file;
            findings.push(island.label(warning));
        }
    }
    findings
}
