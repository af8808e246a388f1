//! The rule that each prefab in `data/kinds/` has a name that a kind can have, and that no
//! other file has the name of its declaration.

use driftlands::rules::{
    Finding,
    defs::{self, paths},
};
use driftlands_project as project;
use std::path::Path;

pub fn findings(root: &Path) -> Vec<Finding> {
    let mut findings = Vec::new();
    for kind in project::kinds(root) {
        if let Some(problem) = defs::id_problem(&kind) {
            let message = format!("No kind can have this prefab's name. {problem}");
            findings.push(Finding::warning("kind.name", message).file(paths::kind(&kind)));
        } else if let Some(problem) = defs::reserved_name_problem(&kind) {
            let message = format!("{problem} Rename the kind.");
            findings.push(Finding::warning("kind.name", message).file(paths::kind(&kind)));
        }
    }
    // Any other JSON file there is the game's own.
    let prefabs = project::kinds(root);
    for kind in project::foreign_kind_files(root) {
        if prefabs.contains(&kind) {
            let message = "This is where the kind's declaration goes, and it has no `is`, so it is not read. Add one, such as `\"is\": \"object\"`, or move the file.";
            let file = paths::kind_definition(&kind);
            findings.push(Finding::warning("kind.file", message).file(file));
        }
    }
    findings
}
