//! The validation rules that need only the JSON definitions, and no prefab or atlas.
//!
//! A rule is a function that pushes a [`Finding`] for each mistake. None stops at the first, so a
//! designer sees all mistakes at once. To add a rule, write it in the file for what it checks, call
//! it from that file's `check`, and list it in `docs/reference/findings.md`.

mod cells;
mod config;
mod former_ids;
mod kinds;
mod objects;
mod overlap;
mod pacing;
mod pool;
mod sockets;
mod template;

use crate::{
    Definitions, Finding, Sources, TemplateId,
    defs::{Cells, Config, paths},
    finding::did_you_mean,
};
use std::collections::{BTreeMap, HashSet};

/// Every land of the project, with its cells if they could be read.
type LandCells<'a> = BTreeMap<&'a TemplateId, Option<&'a Cells>>;

impl Sources {
    /// Checks the files against every rule that needs only the JSON, and lists all mistakes.
    ///
    /// Call it to show a designer what is wrong. To play, call [`validate`](Self::validate).
    pub fn findings(&self) -> Vec<Finding> {
        let lands: LandCells = self
            .lands
            .iter()
            .map(|(id, land)| (id, land.cells.as_ref()))
            .collect();
        let mut findings = Vec::new();
        if let Some(config) = &self.config {
            config::check(config, &lands, &mut findings);
        }
        former_ids::check(self, &mut findings);
        for (id, kind) in &self.kinds {
            if let Some(kind) = kind {
                kinds::check(id, kind, &mut findings);
            }
        }
        for (id, land) in &self.lands {
            template::check(id, land, self.config.as_ref(), &mut findings);
            if let Some(cells) = &land.cells {
                cells::check(id, cells, self, &mut findings);
            }
        }
        if let Some(config) = &self.config
            && let Some(home) = &self.home
        {
            sockets::check(config, home, &lands, &mut findings);
            for finding in objects::check_home(home, config, self) {
                findings.push(finding.file(paths::HOME_CELLS));
            }
        }
        findings
    }

    /// Checks the files, and turns them into the [`Definitions`] that a host or a client needs.
    ///
    /// # Errors
    /// All [`findings`](Self::findings), if one of them is an error or a file was not read. The
    /// list is empty if the only trouble is a file that was not read.
    pub fn validate(self) -> Result<Definitions, Vec<Finding>> {
        let findings = self.findings();
        if findings.iter().any(Finding::is_error) {
            return Err(findings);
        }
        Definitions::from_checked(self).ok_or(findings)
    }
}

/// Reports each of `names` that is not a band of the config, once. Both files of a land name bands.
fn check_band_names<'a>(
    names: impl Iterator<Item = &'a String>,
    config: &Config,
    findings: &mut Vec<Finding>,
) {
    let mut reported = HashSet::new();
    for name in names {
        if config.has_band(name) || !reported.insert(name) {
            continue;
        }
        let hint = did_you_mean(name, config.bands.iter().map(|band| band.id.as_str()));
        let message = format!(
            "There is no band `{name}`. Rename it here, or add it to `bands` in {}.{hint}",
            paths::CONFIG
        );
        findings.push(Finding::error("config.reference", message));
    }
}
