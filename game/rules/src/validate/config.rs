//! `config.*`: the rules of `land-dock.json`.

use super::{id_problem, suggestion};
use crate::{
    Finding, Sources,
    defs::{Config, PoolEntry, Seconds, paths},
    limits,
};
use std::collections::HashSet;

/// Ten years. It keeps all tide arithmetic far from overflow.
const MAX_SECONDS: f64 = 315_360_000.0;

fn error(rule: &str, message: String) -> Finding {
    Finding::error(rule, message).file(paths::CONFIG)
}

pub(super) fn check(config: &Config, sources: &Sources, findings: &mut Vec<Finding>) {
    findings.extend(
        ranges(config, sources)
            .into_iter()
            .map(|message| error("config.range", message)),
    );
    duplicates(config, findings);
    references(config, sources, findings);
    fits(config, sources, findings);
}

fn ranges(config: &Config, sources: &Sources) -> Vec<String> {
    let mut wrong = Vec::new();
    if !(32..=128).contains(&config.budget_mb) {
        wrong.push(format!(
            "landTemplateBudgetMB is {}. Make it 32 to 128.",
            config.budget_mb
        ));
    }

    let tide = &config.tide;
    let mut length = |name: &str, Seconds(seconds), least: f64| {
        let sound = (least..=MAX_SECONDS).contains(&seconds);
        if !sound {
            wrong.push(format!(
                "{name} is {seconds}. Make it {least} to {MAX_SECONDS}."
            ));
        }
        sound
    };
    let lengths_sound = length("periodSeconds", tide.period_seconds, 0.001)
        & length("windowSeconds", tide.window_seconds, 0.001)
        & length("evictionGraceSeconds", tide.eviction_grace_seconds, 0.001)
        & length("preloadLeadSeconds", tide.preload_lead_seconds, 0.001);
    for (index, socket) in config.sockets.iter().enumerate() {
        length(
            &format!("offsetSeconds of socket {index}"),
            socket.offset_seconds,
            0.0,
        );
    }
    let (timing, period) = (tide.timing(), tide.period_seconds.0);
    if lengths_sound && timing.window_ms + timing.grace_ms >= timing.period_ms {
        wrong.push(format!(
            "windowSeconds ({}) plus evictionGraceSeconds ({}) is not below periodSeconds ({period}), so a land would still be there when the next docks. Lengthen the period.",
            tide.window_seconds.0, tide.eviction_grace_seconds.0
        ));
    }
    if lengths_sound && timing.lead_ms > timing.period_ms {
        wrong.push(format!(
            "preloadLeadSeconds is {}. Make it at most periodSeconds ({period}).",
            tide.preload_lead_seconds.0
        ));
    }

    if !(1..=limits::SOCKETS).contains(&config.sockets.len()) {
        wrong.push(format!(
            "There are {} sockets. Have at least 1; the limit is {}.",
            config.sockets.len(),
            limits::SOCKETS
        ));
    }
    if sources.lands.len() > limits::TEMPLATES {
        wrong.push(format!(
            "There are {} templates, past the limit of {}. Remove some.",
            sources.lands.len(),
            limits::TEMPLATES
        ));
    }
    for band in &config.bands {
        wrong.extend(id_problem(&band.id));
        if band.swings == 0 {
            wrong.push(format!(
                "Band `{}` has 0 swings. Give it at least 1.",
                band.id
            ));
        }
    }
    for entry in config.pool.iter().filter(|entry| entry.weight == 0) {
        wrong.push(format!(
            "`{}` has weight 0. Give it at least 1, or take it out of the pool.",
            entry.template
        ));
    }
    wrong
}

fn duplicates(config: &Config, findings: &mut Vec<Finding>) {
    let mut once = |list: &str, names: &mut dyn Iterator<Item = &str>| {
        let mut seen = HashSet::new();
        for name in names.filter(|&name| !seen.insert(name)) {
            findings.push(error(
                "config.duplicate",
                format!("`{name}` is in `{list}` twice. Remove one."),
            ));
        }
    };
    once("bands", &mut config.bands.iter().map(|band| &*band.id));
    once(
        "pool",
        &mut config.pool.iter().map(|entry| &*entry.template),
    );
    once(
        "startingTemplates",
        &mut config.starting_templates.iter().map(|id| &**id),
    );
}

fn references(config: &Config, sources: &Sources, findings: &mut Vec<Finding>) {
    let pooled = config.pool.iter().map(|entry| ("pool", &entry.template));
    let starting = config
        .starting_templates
        .iter()
        .map(|id| ("startingTemplates", id));
    for (list, id) in pooled
        .chain(starting)
        .filter(|(_, id)| !sources.lands.contains_key(*id))
    {
        let hint = suggestion(id, sources.lands.keys().map(|id| &**id));
        let message = format!(
            "`{list}` names `{id}`, but there is no land in {}. Add the land or remove the entry.{hint}",
            paths::folder(id)
        );
        findings.push(error("config.reference", message).template(id));
    }
    for entry in &config.pool {
        for socket in entry
            .sockets
            .iter()
            .flatten()
            .filter(|&&socket| usize::from(socket) >= config.sockets.len())
        {
            let message = format!(
                "`{}` lists socket {socket}, but there are {}, counted from 0. Remove it from the list.",
                entry.template,
                config.sockets.len()
            );
            findings.push(error("config.reference", message).template(&entry.template));
        }
    }
}

fn fits(config: &Config, sources: &Sources, findings: &mut Vec<Finding>) {
    if config.pool.is_empty() {
        return findings.push(error(
            "config.pool",
            "The pool is empty. Add a template to it.".into(),
        ));
    }
    // A land whose cells are unknown has its own finding, and gets the benefit of the doubt here.
    let fits = |entry: &PoolEntry, index: u8| {
        let cells = sources
            .lands
            .get(&entry.template)
            .and_then(|land| land.cells.as_ref());
        entry.allows(index)
            && cells.is_none_or(|cells| {
                config.sockets[usize::from(index)]
                    .offset_of(cells)
                    .is_some()
            })
    };
    let sockets = 0..config.sockets.len().min(limits::SOCKETS) as u8;
    for index in sockets
        .clone()
        .filter(|&index| !config.pool.iter().any(|entry| fits(entry, index)))
    {
        let side = config.sockets[usize::from(index)].side;
        let message = format!(
            "No pooled template fits socket {index} ({side}). Give one a dock on its {} side.",
            side.opposite()
        );
        findings.push(error("config.socket", message));
    }
    for entry in config
        .pool
        .iter()
        .filter(|entry| !sockets.is_empty() && !sockets.clone().any(|index| fits(entry, index)))
    {
        let message = format!(
            "`{}` fits no socket. Give it a dock that faces a pier, or widen its `sockets` list.",
            entry.template
        );
        findings.push(error("config.template", message).template(&entry.template));
    }
}
