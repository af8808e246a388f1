//! Keeps a land's markers valid through an edit of its ground.

use super::{cover_paths, covered_cells, dock_cells, mainland, valid_docks};
use crate::{
    SceneSnapshot, Settings,
    scaffold::{self, LayerPlan},
};
use driftlands::rules::{
    Cell, Mask, Side,
    defs::{Cells, Dock},
};
use driftlands_project::layers::DOCKS;
use driftlands_terrain::{Terrains, docks, markers::away_from_docks};
use std::collections::HashSet;

/// What an edit of a land must do to its markers. It is public only for the editor's plugin.
pub struct MarkerChanges {
    /// The markers that were valid, and are not now.
    pub erased: Vec<LayerPlan>,
    /// Those that stand in for some of them. Paint them after erasing.
    pub added: Vec<LayerPlan>,
    /// The sides that had a dock, and have none now.
    pub lost_docks: Vec<Side>,
}

impl MarkerChanges {
    /// The changes that must go with the edit that turned `before` into `after`.
    ///
    /// A marker that was wrong already stays, for the designer to mend. This is `None` if either has
    /// no ground.
    pub fn of_edit(
        before: &SceneSnapshot,
        after: &SceneSnapshot,
        settings: &Settings,
        terrains: Option<&Terrains>,
    ) -> Option<Self> {
        let old = Ground::of(before.derive_cells(&settings.bands).cells?, &[]);
        let cells = after.derive_cells(&settings.bands).cells?;
        let docks = DockChanges::of(&old, &cells, after);
        let new = Ground::of(cells, &docks.added);
        let mut covered = covered_cells(&after.layers, terrains);
        cover_paths(&mut covered, &new.cells.walkable, &after.layers, terrains);
        let mut free = new.free_cells(&covered);

        let (mut erased, mut added) = (Vec::new(), Vec::new());
        let mut free_of_candidates = free.clone();
        let candidates: HashSet<&Cell> = new.cells.candidates.values().flatten().collect();
        free_of_candidates.retain(|cell| !candidates.contains(cell));
        for band in &settings.bands {
            let markers = new.cells.candidates_of(&band.id);
            let nodes = settings.template.node_counts.get(&band.id).copied();
            let wanted = nodes.unwrap_or(0);
            let stand_ins = stand_ins(markers, wanted, (&old, &new), &mut free_of_candidates);
            erased.push((band.id.as_str(), cut_off(markers, &old, &new)));
            added.push((band.id.as_str(), stand_ins));
        }

        let spawns = &new.cells.spawn_points;
        free.retain(|cell| !spawns.contains(cell));
        let mut free = away_from_docks(&free, &dock_cells(&new.docks));
        let enemies = settings.template.enemies.count;
        let added_spawns = stand_ins(spawns, enemies, (&old, &new), &mut free);
        Some(Self {
            erased: scaffold::marker_layers(&erased, &cut_off(spawns, &old, &new), &docks.erased),
            added: scaffold::marker_layers(&added, &added_spawns, &dock_cells(&docks.added)),
            lost_docks: docks.lost,
        })
    }
}

/// Where a land's markers may be.
struct Ground {
    cells: Cells,
    docks: Vec<Dock>,
    under_solid_objects: HashSet<Cell>,
    /// The parts that have a dock, and the largest part: a rock at the foot of the only jetty is
    /// no reason to erase every marker.
    regions: Vec<Mask>,
}

impl Ground {
    fn of(cells: Cells, more_docks: &[Dock]) -> Self {
        let mut docks = valid_docks(&cells);
        docks.extend(more_docks);
        let mut regions = vec![mainland(&cells.walkable, &[])];
        for dock in &docks {
            if !regions.iter().any(|region| region.contains(dock.cell)) {
                regions.push(cells.walkable.reachable_from(dock.cell));
            }
        }
        let mut under_solid_objects = HashSet::new();
        for object in cells.objects.iter().filter(|object| object.solid) {
            let is_under = |&cell: &Cell| object.contains(cell);
            if object.size == [1, 1] {
                under_solid_objects.insert(object.cell);
            } else {
                under_solid_objects.extend(cells.walkable.cells().filter(is_under));
            }
        }
        Self {
            under_solid_objects,
            cells,
            docks,
            regions,
        }
    }

    fn reaches(&self, cell: Cell) -> bool {
        self.regions.iter().any(|region| region.contains(cell))
    }

    /// Whether a node or an enemy can start at `cell`.
    fn can_use(&self, cell: Cell) -> bool {
        self.reaches(cell) && !self.under_solid_objects.contains(&cell)
    }

    /// The cells that a new marker may have.
    fn free_cells(&self, covered: &HashSet<Cell>) -> Vec<Cell> {
        let docks = dock_cells(&self.docks);
        let mut free: Vec<Cell> = mainland(&self.cells.walkable, &self.docks)
            .cells()
            .collect();
        free.retain(|cell| self.can_use(*cell) && !covered.contains(cell) && !docks.contains(cell));
        free
    }
}

fn cut_off(markers: &[Cell], old: &Ground, new: &Ground) -> Vec<Cell> {
    let is_cut_off = |&cell: &Cell| old.reaches(cell) && !new.reaches(cell);
    markers.iter().copied().filter(is_cut_off).collect()
}

/// Takes from `free` the cell nearest to each marker that was lost, until `wanted` can be used.
fn stand_ins(
    markers: &[Cell],
    wanted: u32,
    (old, new): (&Ground, &Ground),
    free: &mut Vec<Cell>,
) -> Vec<Cell> {
    let usable = markers.iter().filter(|&&cell| new.can_use(cell)).count();
    let is_lost = |&&cell: &&Cell| old.can_use(cell) && !new.can_use(cell);
    let missing = (wanted as usize).saturating_sub(usable);
    let mut found = Vec::new();
    for lost in markers.iter().filter(is_lost).take(missing) {
        let distance = |&index: &usize| {
            let step = free[index] - *lost;
            step.x.abs() + step.y.abs()
        };
        if let Some(nearest) = (0..free.len()).min_by_key(distance) {
            found.push(free.swap_remove(nearest));
        }
    }
    found
}

#[derive(Default)]
struct DockChanges {
    erased: Vec<Cell>,
    added: Vec<Dock>,
    lost: Vec<Side>,
}

impl DockChanges {
    /// A jetty takes its own dock along. This is for the docks that are left behind: each moves to
    /// the coast of its side, or goes.
    fn of(old: &Ground, cells: &Cells, after: &SceneSnapshot) -> Self {
        let mut changes = Self::default();
        // The designer may be repainting `Docks` itself, a cell at a time.
        if old.cells.walkable == cells.walkable {
            return changes;
        }
        let layers = after.layers.iter().filter(|layer| layer.name == DOCKS);
        let painted: HashSet<Cell> = layers.flat_map(|layer| layer.cells()).collect();
        let mut kept = valid_docks(cells);
        for dock in &old.docks {
            if kept.iter().any(|other| other.side == dock.side) {
                continue;
            }
            let mut left_behind = dock.cell.abreast(dock.side).to_vec();
            left_behind.retain(|cell| painted.contains(cell));
            match place_for(dock.side, cells, &kept).filter(|_| !left_behind.is_empty()) {
                Some(moved) => {
                    kept.push(moved);
                    changes.added.push(moved);
                }
                None => changes.lost.push(dock.side),
            }
            changes.erased.extend(left_behind);
        }
        changes
    }
}

/// A dock on `side` that needs no pier, and is clear of the `others`.
fn place_for(side: Side, cells: &Cells, others: &[Dock]) -> Option<Dock> {
    let mainland = mainland(&cells.walkable, others);
    let proposal = docks::propose(&mainland, cells.drawn(), &[side], &[]);
    let dock = *proposal.docks.first()?;
    let taken = dock_cells(others);
    let is_beside_one = |cell: &Cell| Side::ALL.iter().any(|&to| taken.contains(&cell.toward(to)));
    let is_clear = !dock.cell.abreast(side).iter().any(is_beside_one);
    (proposal.pier.is_empty() && is_clear).then_some(dock)
}
