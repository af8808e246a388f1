//! `lands new --from`: a copy of a land in which every resource has a fresh id.

use crate::{
    Created, Error, Island, LandStatus,
    commands::{create::StagedLand, runner::Runner},
    files,
    formats::{catalog::Catalog, import_record::RECORD_FILE},
    scaffold::Ids,
    worker::{
        inspect::Task,
        queue::{self, Job},
    },
};
use driftlands::rules::defs::{Config, Template, paths};
use driftlands_project as project;
use fyrox::core::uuid::Uuid;
use std::fs;

pub fn run(
    runner: &mut Runner,
    from: &str,
    id: &str,
    status: LandStatus,
) -> Result<Created, Error> {
    let (config, sources) = runner.read_sources()?;
    let original = Island::named(from, &sources)?;
    if original == Island::Home {
        let message = "Home is not a land, and cannot be copied as one.";
        return Err(Error::Refused(message.into()));
    }
    let root = runner.root.clone();
    let mut template: Template = project::read_definition(&root, &paths::template(from))?;
    template.key = Template::new(id).key;
    template.former_ids.clear();
    let land = StagedLand::new(runner, id, false)?;
    // The copy is no import: an update of it would take the ids of the original.
    copy_files(runner, &original, &land, &config, |name| {
        name != RECORD_FILE
    })?;
    land.export_from(runner, &original, &config)?;
    land.with_status(status).install(runner, template)
}

/// Copies the files of `original` whose name `is_wanted` into `land`. The id that was `old` is then
/// the result's `of(&old.to_string())`.
pub fn copy_files(
    runner: &mut Runner,
    original: &Island,
    land: &StagedLand,
    config: &Config,
    is_wanted: fn(&str) -> bool,
) -> Result<Ids, Error> {
    let old_ids = ids_owned_by(runner, original, config)?;
    let new_ids = Ids(Uuid::new_v4());
    let root = runner.root.clone();
    let old_folder = original.folder();
    let copy = land.clone();
    runner.progress.run_cancellable(land.id(), move |cancel| {
        for file in files::walk(&root, &old_folder) {
            let name = &file[old_folder.len() + 1..];
            if !is_wanted(name) {
                continue;
            }
            let mut bytes = fs::read(root.join(&file)).map_err(Error::file(&file))?;
            for &old in &old_ids {
                cancel.check()?;
                replace_id(&mut bytes, old, new_ids.of(&old.to_string()));
            }
            files::write(&copy.folder().join(name), &bytes)?;
        }
        Ok(new_ids)
    })
}

/// The ids of the files in the folder of `land`, and of the resources embedded in them.
fn ids_owned_by(runner: &mut Runner, land: &Island, config: &Config) -> Result<Vec<Uuid>, Error> {
    let (catalog, _) = Catalog::scan(&runner.root);
    let prefix = land.folder() + "/";
    let mut ids = Vec::new();
    for (id, file) in catalog.for_island(land) {
        if file.starts_with(&prefix) {
            ids.push(id);
        }
    }

    let job = Job {
        task: Task::Build,
        config,
        catalog: &catalog,
    };
    let inspection = queue::inspect_one(runner.workers(), &job, land)?;
    let Some(measurement) = inspection.measure else {
        return Err(Error::Findings(inspection.findings));
    };
    ids.extend(measurement.embedded.into_keys());
    Ok(ids)
}

fn replace_id(bytes: &mut [u8], old: Uuid, new: Uuid) {
    // Fyrox writes an id as text, or in a binary file as its bytes.
    replace_all(
        bytes,
        old.to_string().as_bytes(),
        new.to_string().as_bytes(),
    );
    replace_all(bytes, old.as_bytes(), new.as_bytes());
}

/// `old` and `new` must have the same length.
fn replace_all(bytes: &mut [u8], old: &[u8], new: &[u8]) {
    // Testing the first byte alone is much faster than comparing slices at every position.
    let is_match = |window: &[u8]| window[0] == old[0] && window == old;
    let mut searched = 0;
    while let Some(offset) = bytes[searched..].windows(old.len()).position(is_match) {
        let start = searched + offset;
        let end = start + old.len();
        bytes[start..end].copy_from_slice(new);
        searched = end;
    }
}
