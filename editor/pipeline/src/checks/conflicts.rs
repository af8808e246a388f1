//! The rule `file.conflict`: no file may hold the markers of a git conflict.

use crate::{Island, files};
use driftlands::rules::Finding;
use driftlands_project::files::conflict_finding;
use std::path::Path;

/// Those of the text files that a game or the tools read.
const EXTENSIONS: [&str; 9] = [
    "json",
    "rgs",
    "tileset",
    "meta",
    "options",
    "material",
    "shader",
    "tile_map_brush",
    "ui",
];

/// The finding of `file`, of the project in `root`, if it has a conflict.
fn of_file(root: &Path, file: &str) -> Option<Finding> {
    let finding = conflict_finding(file, &files::read(&root.join(file)).ok()?)?;
    Some(match Island::owning(file) {
        Some(island) => island.label(finding),
        None => finding,
    })
}

/// The finding of each file under `folder` that has a conflict.
pub fn in_folder(root: &Path, folder: &str) -> Vec<Finding> {
    let mut findings = Vec::new();
    for file in files::walk(root, folder) {
        if EXTENSIONS.contains(&files::extension(&file).as_str()) {
            findings.extend(of_file(root, &file));
        }
    }
    findings
}

/// Those of the whole project in `root`. A draft is no part of the game, and stops nothing.
pub fn outside_drafts(root: &Path) -> Vec<Finding> {
    let mut findings = in_folder(root, "data");
    findings.retain(|finding| {
        let land = finding.template.as_ref();
        !land.is_some_and(|id| driftlands_project::is_draft(root, id))
    });
    findings
}

/// Adds `conflicts` to `findings`, in place of those that only follow from them, whose fixes would
/// throw one side's work away.
pub fn put_in_place(conflicts: Vec<Finding>, findings: &mut Vec<Finding>) {
    for conflict in &conflicts {
        let island = conflict.file.as_deref().and_then(Island::owning);
        findings.retain(|finding| {
            let is_consequence = ["prefab.dependency", "cells.stale", "import.stale"]
                .contains(&finding.rule.as_str())
                && island.is_some()
                && finding.file.as_deref().and_then(Island::owning) == island;
            finding.file != conflict.file && !is_consequence
        });
    }
    findings.extend(conflicts);
}
