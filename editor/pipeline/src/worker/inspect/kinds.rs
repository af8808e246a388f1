//! Checks and measures the prefabs in `data/kinds/`.

use super::{Inspection, Request, contents::Contents, measure};
use crate::scaffold;
use driftlands::loader;
use driftlands::rules::{Finding, defs::paths};
use driftlands_project as project;
use std::path::Path;

/// Adds the kinds' findings and costs to `inspection`, which is home's.
pub fn inspect(request: &Request, on_read: &dyn Fn(&str), inspection: &mut Inspection) {
    let kinds = project::kinds(&request.root);
    if kinds.is_empty() {
        return;
    }
    let prefabs: Vec<String> = kinds.iter().map(|kind| paths::kind(kind)).collect();
    let mut findings = Vec::new();
    let contents = Contents::read(request, &prefabs, on_read, &mut findings);
    let engine = contents.engine(&request.root);
    let _loaded_files = contents.load_each(&engine, on_read, &mut findings);
    for prefab in &prefabs {
        on_read(prefab);
        contents.load_prefab(&engine, prefab, &mut findings);
    }
    on_read("");

    for file in &contents.files {
        // Of a chain of files that cannot be used, only the first link is reported.
        if loader::is_in_island(Path::new(&file.path)) || why_unusable(&file.path).is_some() {
            continue;
        }
        for id in file.references() {
            if let Some(used) = request.files.get(&id)
                && let Some(reason) = why_unusable(used)
            {
                let message = format!("A kind needs this, and it uses {used}, which {reason}.");
                findings.push(Finding::error("kind.dependency", message).file(&file.path));
            }
        }
    }

    if let Some(measurement) = &mut inspection.measure {
        measurement.passed &= !findings.iter().any(Finding::is_error);
        for file in &contents.files {
            if !loader::is_in_island(Path::new(&file.path)) {
                measurement
                    .shared
                    .insert(file.path.clone(), measure::resident_bytes_of(&engine, file));
            }
        }
        measurement.sources.extend(contents.hashes);
    }
    inspection.findings.extend(findings);
}

/// Why no kind may use `file`, and the fix. It completes "…, which".
fn why_unusable(file: &str) -> Option<&'static str> {
    let path = Path::new(file);
    if path.starts_with(paths::LANDS) {
        Some("comes and goes with its land. Move that to a shared folder")
    } else if path.starts_with(scaffold::MARKERS) {
        Some("is for the editor only, and does not ship. Use a copy in a shared folder")
    } else {
        None
    }
}
