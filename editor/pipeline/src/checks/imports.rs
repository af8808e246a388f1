//! The rule about imported islands.

use crate::{
    Island,
    formats::import_record::{ImportSource, RECORD_FILE, path_from},
};
use driftlands::rules::Finding;
use driftlands_project::files::conflict_finding;
use std::path::Path;

/// The rule `import.stale`: an island must have been imported since its map last changed.
pub fn stale_findings(root: &Path) -> Vec<Finding> {
    let mut findings = Vec::new();
    for island in Island::list(root) {
        if let Some(source) = ImportSource::of(root, &island)
            && let Some(file) = source.changed_file()
        {
            // No import can read it, and the game does not need it.
            if let Ok(bytes) = crate::files::read(file)
                && let Some(conflict) = conflict_finding(&path_from(root, file), &bytes)
            {
                let mut warning = Finding::warning(&conflict.rule, conflict.message);
                warning.file = conflict.file;
                findings.push(island.label(warning));
                continue;
            }
            let flag = match &island {
                Island::Home => "--home".to_owned(),
                Island::Land(id) => format!("--id {id}"),
            };
            let message = format!(
                "Its source {} is newer than its last import. Run `lands import {flag}`.",
                path_from(root, file)
            );
            let finding = Finding::warning("import.stale", message);
            findings.push(island.label(finding.file(format!("{}/{RECORD_FILE}", island.folder()))));
        }
    }
    findings
}
