//! Judging a draft land by the JSON definitions: its findings are what publishing it would add.

use crate::{Island, checks::fit};
use driftlands::rules::{
    Finding, Severity, Sources,
    defs::{PoolEntry, paths},
};

/// `sources`, which have the land `id`, as they would be once it is published.
pub fn as_published(sources: &Sources, id: &str) -> Sources {
    let Some(config) = sources
        .config
        .as_ref()
        .filter(|config| !fit::is_pooled(config, id))
    else {
        return sources.clone();
    };
    let pooled_at = |sockets: Option<Vec<u8>>| {
        let mut entry = PoolEntry::new(id.into(), 1);
        entry.sockets = sockets;
        let mut config = config.clone();
        config.pool.insert(0, entry);
        let mut published = sources.clone();
        published.config = Some(config);
        published
    };
    // Most lands are in nobody's way, which one validation shows. The editor asks at each stroke.
    let everywhere = pooled_at(None);
    let island = Island::Land(id.into());
    if !everywhere
        .findings()
        .iter()
        .any(|finding| island.is_in_overlap(finding))
    {
        return everywhere;
    }
    let sockets = fit::fitting_sockets(config, sources, id);
    if sockets.is_empty() {
        // The rules then say what is in its way at each.
        return everywhere;
    }
    pooled_at(Some(sockets))
}

/// The findings about the land `id` in `published`, which came from [`as_published`].
pub fn definition_findings(published: &Sources, id: &str) -> Vec<Finding> {
    let island = Island::Land(id.into());
    let mut findings = Vec::new();
    for finding in published.findings() {
        if island.owns(&finding) || island.is_in_overlap(&finding) {
            findings.push(blame(id, finding));
        }
    }
    findings
}

/// Makes `finding`, which the land `id` is the cause of, that land's own.
pub fn blame(id: &str, mut finding: Finding) -> Finding {
    let island = Island::Land(id.into());
    if !island.owns(&finding) {
        // These are places in another island.
        finding.file = None;
        finding.cell = None;
        finding.layer = None;
    }
    island.label(finding)
}

/// The warning for a draft that the config of `sources` names, as if it could dock.
pub fn listed_warning(sources: &Sources, id: &str) -> Option<Finding> {
    let config = sources.config.as_ref()?;
    let is_starting = config.starting_templates.iter().any(|other| **other == *id);
    if !fit::is_pooled(config, id) && !is_starting {
        return None;
    }
    let message = format!(
        "The config names `{id}`, which is a draft. That has no effect until it is published."
    );
    let warning = Finding::warning("config.draft", message);
    Some(warning.template(id).file(paths::CONFIG))
}

/// `finding` as a warning, which is all that a draft's can be.
pub fn as_warning(mut finding: Finding) -> Finding {
    finding.severity = Severity::Warning;
    finding
}
