//! The rules for one land's `cells.json`. A marker is a dock cell, a candidate or a spawn point.

use super::{check_band_names, objects};
use crate::{
    Cell, Finding, Mask, Side, Sources,
    defs::{Cells, Dock, paths},
};
use std::collections::{HashMap, HashSet};

/// A file can list millions of wrong markers, and a finding for each would use up the memory.
const MAX_FINDINGS: usize = 10_000;

/// Checks the cells of the land in the folder `id`.
pub(super) fn check(id: &str, cells: &Cells, sources: &Sources, findings: &mut Vec<Finding>) {
    let mut in_file = Vec::new();
    if let Some(config) = &sources.config {
        check_band_names(cells.candidates.keys(), config, &mut in_file);
    }
    let docks = check_one_dock_a_side(cells, &mut in_file);
    check_markers_reachable(cells, &docks, &mut in_file);
    check_candidates_unique(cells, &mut in_file);
    check_spawn_points_unique(cells, &mut in_file);
    in_file.extend(objects::check_land(cells, sources));
    for finding in in_file {
        findings.push(finding.template(id).file(paths::cells(id)));
    }
}

/// Reports each dock after the first on its side, and gives the docks that are first.
fn check_one_dock_a_side(cells: &Cells, findings: &mut Vec<Finding>) -> Vec<Dock> {
    let mut first_docks = Vec::new();
    let mut sides = HashSet::new();
    for &dock in &cells.docks {
        if sides.insert(dock.side) {
            first_docks.push(dock);
        } else {
            let message = format!(
                "There is a second dock on the {} side. Erase one from `Docks`.",
                dock.side
            );
            findings.push(
                Finding::error("config.duplicate", message)
                    .cell(dock.cell)
                    .layer("Docks"),
            );
        }
    }
    first_docks
}

/// Every marker must be walkable, and a player must be able to walk to it from each of `docks`.
fn check_markers_reachable(cells: &Cells, docks: &[Dock], findings: &mut Vec<Finding>) {
    let ground = Ground::new(&cells.walkable, docks);
    for dock in &cells.docks {
        for cell in dock.cell.abreast(dock.side) {
            ground.check_marker(cell, "dock cell", "Docks", findings);
        }
    }
    for (band, candidates) in &cells.candidates {
        let marker = format!("`{band}` candidate");
        let layer = format!("Candidates_{band}");
        for &cell in candidates {
            ground.check_marker(cell, &marker, &layer, findings);
        }
    }
    for &cell in &cells.spawn_points {
        ground.check_marker(cell, "spawn point", "Spawns", findings);
    }
}

/// A land's walkable cells, and which of them each dock leads to.
struct Ground<'a> {
    walkable: &'a Mask,
    /// Docks that are connected to each other share one region.
    regions: Vec<Region>,
}

/// The cells that can be walked to from the dock on one side.
struct Region {
    dock_side: Side,
    cells: Mask,
}

impl<'a> Ground<'a> {
    fn new(walkable: &'a Mask, docks: &[Dock]) -> Self {
        let mut regions: Vec<Region> = Vec::new();
        for dock in docks {
            let has_region = regions
                .iter()
                .any(|region| region.cells.contains(dock.cell));
            if walkable.contains(dock.cell) && !has_region {
                regions.push(Region {
                    dock_side: dock.side,
                    cells: walkable.reachable_from(dock.cell),
                });
            }
        }
        Self { walkable, regions }
    }

    /// Reports at most one finding. `marker` and `layer` are the names that its message uses.
    fn check_marker(&self, cell: Cell, marker: &str, layer: &str, findings: &mut Vec<Finding>) {
        if findings.len() >= MAX_FINDINGS {
            return;
        }
        if !self.walkable.contains(cell) {
            let message = format!(
                "The {marker} at {cell} is not walkable. Erase it from `{layer}`, or give it ground with nothing solid on it."
            );
            findings.push(
                Finding::error("cells.walkable", message)
                    .cell(cell)
                    .layer(layer),
            );
            return;
        }
        for region in &self.regions {
            if !region.cells.contains(cell) {
                let side = region.dock_side;
                let message = format!(
                    "The {marker} at {cell} cannot be reached from the {side} dock. Open a path to it, or erase it from `{layer}`."
                );
                findings.push(
                    Finding::error("cells.reachable", message)
                        .cell(cell)
                        .layer(layer),
                );
                return;
            }
        }
    }
}

fn check_candidates_unique(cells: &Cells, findings: &mut Vec<Finding>) {
    let mut band_of_cell = HashMap::new();
    for (band, candidates) in &cells.candidates {
        for &cell in candidates {
            if findings.len() >= MAX_FINDINGS {
                return;
            }
            let Some(other) = band_of_cell.insert(cell, band) else {
                continue;
            };
            let message = if other == band {
                format!("The `{band}` candidate {cell} is listed twice. Run `lands export`.")
            } else {
                format!(
                    "{cell} is a candidate of both `{other}` and `{band}`. Erase it from `Candidates_{band}` or from `Candidates_{other}`."
                )
            };
            let layer = format!("Candidates_{band}");
            findings.push(
                Finding::error("cells.overlap", message)
                    .cell(cell)
                    .layer(layer),
            );
        }
    }
}

fn check_spawn_points_unique(cells: &Cells, findings: &mut Vec<Finding>) {
    let mut seen = HashSet::new();
    for &cell in &cells.spawn_points {
        if findings.len() < MAX_FINDINGS && !seen.insert(cell) {
            let message = format!("The spawn point {cell} is listed twice. Run `lands export`.");
            findings.push(Finding::error("cells.overlap", message).cell(cell));
        }
    }
}
