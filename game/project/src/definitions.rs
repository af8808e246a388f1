//! Reading a project's definition files from the disk.

use crate::{
    files::{self, absolute},
    kinds::read_kinds,
};
use driftlands_rules::{
    Definitions, Finding, Sources,
    defs::{self, LandSource, paths},
    limits,
};
use serde::de::DeserializeOwned;
use std::{fs, io, path::Path};

/// A folder under `data/lands/` is a land if it holds any of these.
const LAND_FILES: [&str; 4] = ["template.json", "cells.json", "land.rgs", "draft.txt"];

/// Reads and validates the definitions of the project in `root`.
pub fn read_definitions(root: &Path) -> Result<Definitions, Vec<Finding>> {
    let (sources, unread) = read_sources(root);
    validate(sources, unread)
}

/// Validates `sources`. If that fails, the findings of the files that were `unread` come first.
pub(crate) fn validate(
    sources: Sources,
    unread: Vec<Finding>,
) -> Result<Definitions, Vec<Finding>> {
    sources.validate().map_err(|found| [unread, found].concat())
}

/// Reads the definition files of the project in `root`, and validates none. Each file that cannot
/// be read gives a finding. Drafts are left out, even from the config's lists.
pub fn read_sources(root: &Path) -> (Sources, Vec<Finding>) {
    read_sources_with_drafts(root, &[])
}

/// As [`read_sources`], but the lands of `drafts` are read whether they are drafts or not.
pub fn read_sources_with_drafts(root: &Path, drafts: &[String]) -> (Sources, Vec<Finding>) {
    let mut sources = Sources::default();
    if !root.join(paths::CONFIG).exists() {
        let message = format!(
            "There is no such file in {}. Run this in a project's folder, or name one with --project.",
            absolute(root).display()
        );
        let finding = Finding::error("config.missing", message).file(paths::CONFIG);
        return (sources, vec![finding]);
    }

    let (kinds, mut findings) = read_kinds(root);
    sources.kinds = kinds;
    sources.config = read_or_report(root, paths::CONFIG, &mut findings);
    sources.home = read_or_report(root, paths::HOME_CELLS, &mut findings);
    for id in land_ids(root) {
        if is_draft(root, &id) && !drafts.contains(&id) {
            if let Some(config) = &mut sources.config {
                config.pool.retain(|entry| *entry.template != *id);
                config.starting_templates.retain(|other| **other != *id);
            }
            continue;
        }
        let mut unread = Vec::new();
        let template = read_or_report(root, &paths::template(&id), &mut unread);
        let cells = read_or_report(root, &paths::cells(&id), &mut unread);
        for finding in unread {
            findings.push(finding.template(&id));
        }
        sources
            .lands
            .insert(id.into(), LandSource { template, cells });
    }
    (sources, findings)
}

fn read_or_report<T: DeserializeOwned>(
    root: &Path,
    file: &str,
    findings: &mut Vec<Finding>,
) -> Option<T> {
    match read_definition(root, file) {
        Ok(definition) => Some(definition),
        Err(finding) => {
            findings.push(*finding);
            None
        }
    }
}

/// Reads and parses the definition file `file` of the project in `root`.
pub fn read_definition<T: DeserializeOwned>(root: &Path, file: &str) -> Result<T, Box<Finding>> {
    let bytes = files::read(&root.join(file), limits::FILE_BYTES).map_err(|cause| {
        let (rule, fix) = match cause.kind() {
            io::ErrorKind::FileTooLarge => ("config.range", "Make it smaller."),
            _ if file.ends_with("cells.json") => ("config.missing", "Run `lands export`."),
            _ => ("config.missing", "Restore it."),
        };
        Finding::error(rule, format!("The file cannot be read: {cause}. {fix}")).file(file)
    })?;
    match files::conflict_finding(file, &bytes) {
        Some(conflict) => Err(Box::new(conflict)),
        None => defs::parse(file, &bytes),
    }
}

/// The name of each folder of `data/lands/` that holds any of a land's files, in order.
pub fn land_ids(root: &Path) -> Vec<String> {
    let Ok(folders) = fs::read_dir(root.join(paths::LANDS)) else {
        // There are no lands then, and validation names each one that the pool misses.
        return Vec::new();
    };
    let mut ids = Vec::new();
    for folder in folders.filter_map(Result::ok) {
        let id = folder.file_name().to_string_lossy().into_owned();
        let is_land = LAND_FILES
            .iter()
            .any(|file| folder.path().join(file).exists());
        if is_land && !id.starts_with('.') {
            ids.push(id);
        }
    }
    ids.sort();
    ids
}

/// Whether the land `id` is a draft. It reads no file, so it holds however broken the land is.
pub fn is_draft(root: &Path, id: &str) -> bool {
    root.join(paths::draft(id)).exists()
}

/// Those of [`land_ids`] that are drafts.
pub fn draft_ids(root: &Path) -> Vec<String> {
    let mut ids = land_ids(root);
    ids.retain(|id| is_draft(root, id));
    ids
}
