//! The rule that each prefab in `data/kinds/` has a name that a kind can have.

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
    findings
}
