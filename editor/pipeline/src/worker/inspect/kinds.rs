//! Checks and measures the prefabs in `data/kinds/`.

use super::{Inspection, Request, contents::Contents, measure};
use driftlands::{
    rules::{
        Finding,
        defs::{self, paths},
    },
    tooling,
};
use std::path::Path;

/// Adds the kinds' findings and costs to `inspection`, which is home's.
pub fn inspect(request: &Request, on_read: &dyn Fn(&str), inspection: &mut Inspection) {
    let kinds = tooling::kinds(&request.root);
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

    for (kind, prefab) in kinds.iter().zip(&prefabs) {
        if let Some(problem) = defs::id_problem(kind) {
            let message = format!("No kind can have this prefab's name. {problem}");
            findings.push(Finding::warning("kind.name", message).file(prefab));
        }
    }
    for file in &contents.files {
        for id in file.references() {
            if let Some(used) = request.files.get(&id)
                && Path::new(used).starts_with(paths::LANDS)
                && !tooling::is_in_island(Path::new(&file.path))
            {
                let message = format!(
                    "A kind needs this, and it uses {used}, which comes and goes with its land. Move that to a shared folder."
                );
                findings.push(Finding::error("kind.dependency", message).file(&file.path));
            }
        }
    }

    if let Some(measurement) = &mut inspection.measure {
        measurement.passed &= !findings.iter().any(Finding::is_error);
        for file in &contents.files {
            if !tooling::is_in_island(Path::new(&file.path)) {
                measurement
                    .shared
                    .insert(file.path.clone(), measure::resident_bytes_of(&engine, file));
            }
        }
        measurement.sources.extend(contents.hashes);
    }
    inspection.findings.extend(findings);
}
