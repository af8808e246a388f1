//! `template.*` and `cells.*`: the rules of one land.

use super::{id_problem, suggestion};
use crate::{
    Cell, Finding, Mask,
    defs::{Cells, Config, LandSource, Template, paths},
    limits,
};
use std::collections::{HashMap, HashSet};

pub(super) fn check(
    id: &str,
    source: &LandSource,
    config: Option<&Config>,
    findings: &mut Vec<Finding>,
) {
    findings.extend(id_problem(id).map(|problem| {
        Finding::error("template.key", format!("{problem} Rename the folder."))
            .template(id)
            .file(paths::folder(id))
    }));
    if let Some(template) = &source.template {
        let mut found = settings(id, template);
        found.extend(unknown_bands(
            template
                .node_counts
                .keys()
                .chain(template.scatter_counts.keys()),
            config,
        ));
        found.extend(
            source
                .cells
                .iter()
                .flat_map(|cells| counts(template, cells, config)),
        );
        findings.extend(
            found
                .into_iter()
                .map(|finding| finding.template(id).file(paths::template(id))),
        );
    }
    if let Some(cells) = &source.cells {
        let mut found = unknown_bands(cells.candidates.keys(), config);
        found.extend(ground(cells));
        found.extend(overlaps(cells));
        findings.extend(
            found
                .into_iter()
                .map(|finding| finding.template(id).file(paths::cells(id))),
        );
    }
}

fn settings(id: &str, template: &Template) -> Vec<Finding> {
    let mut found = Vec::new();
    if template.key.strip_prefix("land/") != Some(id) && id_problem(id).is_none() {
        found.push(Finding::error(
            "template.key",
            format!(
                "The key is `{}`. Make it `land/{id}`, after the folder.",
                template.key
            ),
        ));
    }
    let mut range = |message| found.push(Finding::error("config.range", message));
    let nodes: u64 = template
        .node_counts
        .values()
        .map(|&count| u64::from(count))
        .sum();
    if nodes > limits::NODES {
        range(format!(
            "There are {nodes} nodes, past the limit of {} a land. Lower nodeCounts.",
            limits::NODES
        ));
    }
    let enemies = &template.enemies;
    if enemies.count > limits::ENEMIES {
        range(format!(
            "There are {} enemies, past the limit of {} a land. Lower the count.",
            enemies.count,
            limits::ENEMIES
        ));
    }
    if enemies.count > 0 && enemies.kinds.is_empty() {
        range(
            "There are enemies but no kinds to draw them from. Add a kind, or make the count 0."
                .into(),
        );
    }
    for kind in enemies.kinds.iter().filter(|kind| kind.weight == 0) {
        range(format!(
            "Enemy kind `{}` has weight 0. Give it at least 1, or remove it.",
            kind.kind
        ));
    }
    if !(1..=10_000).contains(&template.traversal.speed_permille) {
        range(format!(
            "speedPermille is {}. Make it 1 to 10000; 1000 is the speed at home.",
            template.traversal.speed_permille
        ));
    }
    found
}

fn unknown_bands<'a>(
    named: impl Iterator<Item = &'a String>,
    config: Option<&Config>,
) -> Vec<Finding> {
    let Some(config) = config else {
        return Vec::new();
    };
    let bands = || config.bands.iter().map(|band| &*band.id);
    let mut seen = HashSet::new();
    named
        .filter(|&name| !bands().any(|band| band == name) && seen.insert(name))
        .map(|name| {
            let hint = suggestion(name, bands());
            Finding::error(
                "config.reference",
                format!(
                    "There is no band `{name}`. Rename it here, or add it to `bands` in {}.{hint}",
                    paths::CONFIG
                ),
            )
        })
        .collect()
}

fn counts(template: &Template, cells: &Cells, config: Option<&Config>) -> Vec<Finding> {
    let mut found = Vec::new();
    let known =
        |name: &str| config.is_none_or(|config| config.bands.iter().any(|band| band.id == name));
    for (band, &nodes) in template.node_counts.iter().filter(|(band, _)| known(band)) {
        let candidates = cells.candidates_of(band).len();
        if candidates < nodes as usize {
            let message = format!(
                "Band `{band}` wants {nodes} nodes but has {candidates} candidates. Paint more on `Candidates_{band}`, or lower the count."
            );
            found.push(Finding::error("template.count", message));
        }
    }
    let (enemies, spawns) = (template.enemies.count, cells.spawn_points.len());
    if spawns < enemies as usize {
        let message = format!(
            "The land wants {enemies} enemies but has {spawns} spawn points. Paint more on `Spawns`, or lower the count."
        );
        found.push(Finding::error("template.count", message));
    }
    found
}

/// Every marker is walkable, and can be reached from every dock.
fn ground(cells: &Cells) -> Vec<Finding> {
    let mut found = Vec::new();
    let mut sides = HashSet::new();
    let mut regions: Vec<(_, Mask)> = Vec::new();
    for dock in &cells.docks {
        if !sides.insert(dock.side) {
            let message = format!(
                "There is a second dock on the {} side. Erase one from `Docks`.",
                dock.side
            );
            found.push(Finding::error("config.duplicate", message).cell(dock.cell));
        } else if cells.walkable.contains(dock.cell)
            && !regions.iter().any(|(_, region)| region.contains(dock.cell))
        {
            regions.push((dock.side, cells.walkable.reachable_from(dock.cell)));
        }
    }

    let mut check = |cell: Cell, what: &str, layer: &str| {
        if !cells.walkable.contains(cell) {
            let message = format!(
                "The {what} at {cell} is not walkable. Erase it from `{layer}`, or give it ground with nothing solid on it."
            );
            found.push(Finding::error("cells.walkable", message).cell(cell));
        } else if let Some((side, _)) = regions.iter().find(|(_, region)| !region.contains(cell)) {
            let message = format!(
                "The {what} at {cell} cannot be reached from the {side} dock. Open a path to it, or erase it from `{layer}`."
            );
            found.push(Finding::error("cells.reachable", message).cell(cell));
        }
    };
    for dock in &cells.docks {
        dock.cell
            .abreast(dock.side)
            .into_iter()
            .for_each(|cell| check(cell, "dock cell", "Docks"));
    }
    for (band, candidates) in &cells.candidates {
        let (what, layer) = (format!("`{band}` candidate"), format!("Candidates_{band}"));
        candidates
            .iter()
            .for_each(|&cell| check(cell, &what, &layer));
    }
    cells
        .spawn_points
        .iter()
        .for_each(|&cell| check(cell, "spawn point", "Spawns"));
    found
}

fn overlaps(cells: &Cells) -> Vec<Finding> {
    let mut found = Vec::new();
    let mut owners = HashMap::new();
    for (band, candidates) in &cells.candidates {
        for &cell in candidates {
            if let Some(other) = owners.insert(cell, band) {
                let message = if other == band {
                    format!("The `{band}` candidate {cell} is listed twice. Run `lands export`.")
                } else {
                    format!(
                        "{cell} is a candidate of both `{other}` and `{band}`. Erase it from `Candidates_{band}` or from `Candidates_{other}`."
                    )
                };
                found.push(Finding::error("cells.overlap", message).cell(cell));
            }
        }
    }
    let mut seen = HashSet::new();
    for &cell in cells
        .spawn_points
        .iter()
        .filter(|&&cell| !seen.insert(cell))
    {
        found.push(
            Finding::error(
                "cells.overlap",
                format!("The spawn point {cell} is listed twice. Run `lands export`."),
            )
            .cell(cell),
        );
    }
    found
}
