//! The rules for `land-dock.json`, named `config.*`.

use super::{LandCells, did_you_mean, pacing};
use crate::{
    Finding, TemplateId,
    defs::{
        BandNode, Config, PoolEntry, Seconds, Socket, id_problem, paths, reserved_name_problem,
    },
    limits,
};
use std::collections::HashSet;

/// One millisecond, the unit of world time.
const MIN_SECONDS: f64 = 0.001;
/// Ten years. It keeps all tide arithmetic far from overflow.
const MAX_SECONDS: f64 = 315_360_000.0;

pub(super) fn check(config: &Config, lands: &LandCells, findings: &mut Vec<Finding>) {
    check_project_id(config, findings);
    check_budget(config, findings);
    check_tile_pixels(config, findings);
    check_relay(config, findings);
    check_timings(config, findings);
    check_counts(config, lands, findings);
    check_bands(config, findings);
    check_weights(config, findings);
    check_duplicates(config, findings);
    check_lands_exist(config, lands, findings);
    check_sockets_exist(config, findings);
    if config.pool.is_empty() {
        let message = "The pool is empty. Add a template to it.";
        findings.push(error("config.pool", message));
    } else {
        check_every_socket_has_a_land(config, lands, findings);
        check_every_land_has_a_socket(config, lands, findings);
        pacing::check(config, lands, findings);
    }
}

fn error(rule: &str, message: impl Into<String>) -> Finding {
    Finding::error(rule, message).file(paths::CONFIG)
}

/// The id names a folder of saves, on any system.
fn check_project_id(config: &Config, findings: &mut Vec<Finding>) {
    let Some(id) = &config.project_id else { return };
    let is_allowed = |c: char| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_');
    let limit = limits::ID_CHARS;
    if id.is_empty() || id.len() > limit || !id.chars().all(is_allowed) {
        let message = format!(
            "projectId is `{id}`. Make it 1 to {limit} of the characters a-z, 0-9, - and _, such as a UUID."
        );
        findings.push(error("config.project", message));
    } else if is_reserved_folder(id) {
        let message = format!("projectId is `{id}`, which is reserved. Make it another.");
        findings.push(error("config.project", message));
    }
}

/// Whether `name` is a device on Windows, or the folder of the built-in sample's saves.
fn is_reserved_folder(name: &str) -> bool {
    name == "sample" || reserved_name_problem(name).is_some()
}

fn check_budget(config: &Config, findings: &mut Vec<Finding>) {
    let budget_mb = config.budget_mb;
    if !(32..=128).contains(&budget_mb) {
        let message = format!("landTemplateBudgetMB is {budget_mb}. Make it 32 to 128.");
        findings.push(error("config.range", message));
    }
}

fn check_tile_pixels(config: &Config, findings: &mut Vec<Finding>) {
    let pixels = config.tile_pixels;
    if !(8..=128).contains(&pixels) {
        let message = format!("tilePixels is {pixels}. Make it 8 to 128.");
        findings.push(error("config.range", message));
    }
}

fn check_relay(config: &Config, findings: &mut Vec<Finding>) {
    let Some(relay) = &config.relay else { return };
    let machine = relay
        .strip_prefix("https://")
        .or(relay.strip_prefix("http://"));
    if machine.is_none_or(|name| name.is_empty() || name.contains(char::is_whitespace)) {
        // What comes before an @ is a token, which must not reach a log.
        let shown = relay.rsplit('@').next().unwrap_or_default();
        let message = format!(
            "relay is `{shown}`. Make it a URL such as https://relay.example.org, or remove it."
        );
        findings.push(error("config.relay", message));
    }
}

fn check_timings(config: &Config, findings: &mut Vec<Finding>) {
    let tide = &config.tide;
    let mut tide_is_in_range = true;
    for (name, length) in [
        ("periodSeconds", tide.period_seconds),
        ("windowSeconds", tide.window_seconds),
        ("evictionGraceSeconds", tide.eviction_grace_seconds),
        ("preloadLeadSeconds", tide.preload_lead_seconds),
    ] {
        if let Some(finding) = out_of_range(name, length, MIN_SECONDS) {
            findings.push(finding);
            tide_is_in_range = false;
        }
    }
    for (index, socket) in config.indexed_sockets() {
        let name = format!("offsetSeconds of the {}", config.socket_name(index));
        if let Some(finding) = out_of_range(&name, socket.offset_seconds, 0.0) {
            findings.push(finding);
        }
    }
    if !tide_is_in_range {
        return;
    }

    // These compare whole milliseconds, as play does.
    let timing = tide.timing();
    let period = tide.period_seconds.0;
    if timing.window_ms + timing.grace_ms >= timing.period_ms {
        let message = format!(
            "windowSeconds ({}) plus evictionGraceSeconds ({}) is not below periodSeconds ({period}), so a land would still be there when the next docks. Lengthen the period.",
            tide.window_seconds.0, tide.eviction_grace_seconds.0
        );
        findings.push(error("config.range", message));
    }
    if timing.lead_ms > timing.period_ms {
        let message = format!(
            "preloadLeadSeconds is {}. Make it at most periodSeconds ({period}).",
            tide.preload_lead_seconds.0
        );
        findings.push(error("config.range", message));
    }
}

fn out_of_range(name: &str, length: Seconds, min_seconds: f64) -> Option<Finding> {
    let Seconds(seconds) = length;
    if (min_seconds..=MAX_SECONDS).contains(&seconds) {
        return None;
    }
    let message = format!("{name} is {seconds}. Make it {min_seconds} to {MAX_SECONDS}.");
    Some(error("config.range", message))
}

fn check_counts(config: &Config, lands: &LandCells, findings: &mut Vec<Finding>) {
    let sockets = config.sockets.len();
    if !(1..=limits::SOCKETS).contains(&sockets) {
        let message = format!(
            "There are {sockets} sockets. Have at least 1; the limit is {}.",
            limits::SOCKETS
        );
        findings.push(error("config.range", message));
    }
    let templates = lands.len();
    if templates > limits::TEMPLATES {
        let message = format!(
            "There are {templates} templates, past the limit of {}. Remove some.",
            limits::TEMPLATES
        );
        findings.push(error("config.range", message));
    }
}

fn check_bands(config: &Config, findings: &mut Vec<Finding>) {
    for band in &config.bands {
        if let Some(problem) = id_problem(&band.id) {
            findings.push(error("config.range", problem));
        }
        let id = &band.id;
        for BandNode {
            node,
            swings,
            weight,
        } in band.nodes()
        {
            if swings == 0 {
                let message = format!("Band `{id}` has 0 swings for `{node}`. Give it at least 1.");
                findings.push(error("config.range", message));
            }
            if weight == 0 {
                let message = format!(
                    "Band `{id}` has weight 0 for `{node}`. Give it at least 1, or remove it."
                );
                findings.push(error("config.range", message));
            }
        }
        for other in &band.others {
            if let Some(problem) = id_problem(&other.node) {
                findings.push(error("config.range", problem));
            }
        }
    }
}

fn check_weights(config: &Config, findings: &mut Vec<Finding>) {
    for entry in &config.pool {
        if entry.weight == 0 {
            let message = format!(
                "`{}` has weight 0. Give it at least 1, or take it out of the pool.",
                entry.template
            );
            findings.push(error("config.range", message));
        }
    }
}

fn check_duplicates(config: &Config, findings: &mut Vec<Finding>) {
    let bands = config.bands.iter().map(|band| band.id.as_str());
    check_unique("bands", bands, findings);
    let pooled = config.pool.iter().map(|entry| &*entry.template);
    check_unique("pool", pooled, findings);
    let starting = config.starting_templates.iter().map(|id| &**id);
    check_unique("startingTemplates", starting, findings);
}

fn check_unique<'a>(list: &str, names: impl Iterator<Item = &'a str>, findings: &mut Vec<Finding>) {
    let mut seen = HashSet::new();
    for name in names {
        if !seen.insert(name) {
            let message = format!("`{name}` is in `{list}` twice. Remove one.");
            findings.push(error("config.duplicate", message));
        }
    }
}

fn check_lands_exist(config: &Config, lands: &LandCells, findings: &mut Vec<Finding>) {
    for entry in &config.pool {
        check_land_exists("pool", &entry.template, lands, findings);
    }
    for id in &config.starting_templates {
        check_land_exists("startingTemplates", id, lands, findings);
    }
}

fn check_land_exists(list: &str, id: &TemplateId, lands: &LandCells, findings: &mut Vec<Finding>) {
    if lands.contains_key(id) {
        return;
    }
    let hint = did_you_mean(id, lands.keys().map(|id| &***id));
    let message = format!(
        "`{list}` names `{id}`, but there is no land in {}. Add the land or remove the entry.{hint}",
        paths::folder(id)
    );
    findings.push(error("config.reference", message).template(id));
}

fn check_sockets_exist(config: &Config, findings: &mut Vec<Finding>) {
    let socket_count = config.sockets.len();
    for entry in &config.pool {
        let Some(listed) = &entry.sockets else {
            continue;
        };
        for &socket in listed {
            if usize::from(socket) >= socket_count {
                let message = format!(
                    "`{}` lists socket {socket}, but there are {socket_count}, counted from 0. Remove it from the list.",
                    entry.template
                );
                findings.push(error("config.reference", message).template(&entry.template));
            }
        }
    }
}

fn check_every_socket_has_a_land(config: &Config, lands: &LandCells, findings: &mut Vec<Finding>) {
    for (index, socket) in config.indexed_sockets() {
        let has_a_land = config
            .pool
            .iter()
            .any(|entry| may_fit(entry, index, socket, lands));
        if !has_a_land {
            let message = format!(
                "No pooled template fits the {}. Give one a dock on its {} side.",
                config.socket_name(index),
                socket.dock_side()
            );
            findings.push(error("config.socket", message));
        }
    }
}

fn check_every_land_has_a_socket(config: &Config, lands: &LandCells, findings: &mut Vec<Finding>) {
    // Having no sockets is one mistake, which `check_counts` reports, and not one for each land.
    if config.sockets.is_empty() {
        return;
    }
    for entry in &config.pool {
        let has_a_socket = config
            .indexed_sockets()
            .any(|(index, socket)| may_fit(entry, index, socket, lands));
        if !has_a_socket {
            let message = format!(
                "`{}` fits no socket. Give it a dock that faces a pier, or widen its `sockets` list.",
                entry.template
            );
            findings.push(error("config.template", message).template(&entry.template));
        }
    }
}

/// [`PoolEntry::fits`], except that a land whose cells were not read is taken to have the dock.
/// That land has a finding already.
pub(super) fn may_fit(entry: &PoolEntry, index: u8, socket: &Socket, lands: &LandCells) -> bool {
    match lands.get(&entry.template).copied().flatten() {
        Some(cells) => entry.fits(index, socket, cells),
        None => entry.allows(index),
    }
}
