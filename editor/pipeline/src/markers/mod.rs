//! Proposes a land's candidates, spawn points and docks, for a new land and the editor.

mod following;

pub use following::MarkerChanges;

use crate::{
    SceneSnapshot,
    scaffold::{self, LayerPlan},
};
use driftlands::prefab::Layer;
use driftlands::rules::{
    Cell, Mask, Side,
    defs::{Band, Cells, Dock},
};
use driftlands_project::layers::{GROUND, is_marker};
use driftlands_terrain::{Meaning, Terrains, docks, markers};
use std::collections::HashSet;

/// What is drawn at a smaller z than this hides the nodes and enemies under it.
const ACTOR_DEPTH: f32 = -0.5;

/// All that the marker layers of a land hold. It is public only for the editor's plugin.
#[derive(Clone, Debug)]
pub struct Markers {
    /// In the order of the config's bands.
    pub candidates: Vec<Vec<Cell>>,
    /// Where enemies may start.
    pub spawns: Vec<Cell>,
    /// At most one a side.
    pub docks: Vec<Dock>,
}

impl Markers {
    /// New candidates and spawn points for the land, on open ground. It keeps its valid docks. This
    /// is `None` if it has no ground.
    pub fn proposed(
        snapshot: &SceneSnapshot,
        bands: &[Band],
        terrains: Option<&Terrains>,
    ) -> Option<Self> {
        let cells = snapshot.derive_cells(bands).cells?;
        let mut covered = covered_cells(&snapshot.layers, terrains);
        for object in &cells.objects {
            let is_under = |&cell: &Cell| object.contains(cell);
            covered.extend(cells.walkable.cells().filter(is_under));
        }
        cover_paths(&mut covered, &cells.walkable, &snapshot.layers, terrains);
        Some(Self::proposed_for(&cells, &covered, bands.len()))
    }

    /// As [`proposed`](Self::proposed), for a land with these `cells`, keeping off the `covered` ones.
    pub(crate) fn proposed_for(cells: &Cells, covered: &HashSet<Cell>, band_count: usize) -> Self {
        let mut docks = valid_docks(cells);
        let mainland = mainland(&cells.walkable, &docks);
        if docks.is_empty() {
            let proposal = docks::propose(&mainland, cells.drawn(), &Side::ALL, &[]);
            if proposal.pier.is_empty() {
                docks = proposal.docks;
            }
        }
        let mut free: HashSet<Cell> = mainland.cells().collect();
        free.retain(|cell| !covered.contains(cell));
        for cell in dock_cells(&docks) {
            free.remove(&cell);
        }
        // The coast is that of the land with all that stands on it, or each tree would have a shore.
        let solid_land = mainland.cells().chain(covered.iter().copied());
        let land = Mask::from_cells(solid_land).unwrap_or_else(|_| mainland.clone());
        let coast_to_inland = markers::from_coast_inward(&land, &free);
        let away_from_docks = markers::away_from_docks(&coast_to_inland, &dock_cells(&docks));
        Self {
            candidates: markers::candidates(&coast_to_inland, band_count),
            spawns: markers::spawns(&away_from_docks),
            docks,
        }
    }

    /// The land's own markers, less those that cannot be walked to or are in an earlier band too.
    /// This is `None` if it has no ground.
    pub fn valid(snapshot: &SceneSnapshot, bands: &[Band]) -> Option<Self> {
        let cells = snapshot.derive_cells(bands).cells?;
        let docks = valid_docks(&cells);
        let mainland = mainland(&cells.walkable, &docks);
        let mut taken = HashSet::new();
        let mut candidates = Vec::new();
        for band in bands {
            let mut of_band = cells.candidates_of(&band.id).to_vec();
            of_band.retain(|&cell| mainland.contains(cell) && taken.insert(cell));
            candidates.push(of_band);
        }
        let mut spawns = cells.spawn_points;
        spawns.retain(|&cell| mainland.contains(cell));
        Some(Self {
            candidates,
            spawns,
            docks,
        })
    }

    /// The layers that hold them.
    pub fn layers(&self, bands: &[Band]) -> Vec<LayerPlan> {
        let mut candidates = Vec::new();
        for (band, cells) in bands.iter().zip(&self.candidates) {
            candidates.push((band.id.as_str(), cells.clone()));
        }
        scaffold::marker_layers(&candidates, &self.spawns, &dock_cells(&self.docks))
    }
}

fn dock_cells(docks: &[Dock]) -> Vec<Cell> {
    let rows = docks.iter().map(|dock| dock.cell.abreast(dock.side));
    rows.flatten().collect()
}

/// The first dock of each side that can be walked on.
fn valid_docks(cells: &Cells) -> Vec<Dock> {
    let mut docks: Vec<Dock> = Vec::new();
    for &dock in &cells.docks {
        let row = dock.cell.abreast(dock.side);
        let is_walkable = row.iter().all(|&cell| cells.walkable.contains(cell));
        if is_walkable && docks.iter().all(|other| other.side != dock.side) {
            docks.push(dock);
        }
    }
    docks
}

/// The largest part of `walkable` that has a dock, or the largest of all if there are no docks.
fn mainland(walkable: &Mask, docks: &[Dock]) -> Mask {
    let mut starts: Vec<Cell> = docks.iter().map(|dock| dock.cell).collect();
    if starts.is_empty() {
        starts.extend(walkable.cells());
    }
    let mut seen = HashSet::new();
    let mut largest = walkable.clone();
    let mut largest_size = 0;
    for start in starts {
        if seen.contains(&start) {
            continue;
        }
        let region = walkable.reachable_from(start);
        let size_before = seen.len();
        seen.extend(region.cells());
        if seen.len() - size_before > largest_size {
            largest_size = seen.len() - size_before;
            largest = region;
        }
    }
    largest
}

/// Adds the cells of paths to `covered`. What lies on most of the open ground is no path.
fn cover_paths(
    covered: &mut HashSet<Cell>,
    walkable: &Mask,
    layers: &[Layer],
    terrains: Option<&Terrains>,
) {
    let Some(terrains) = terrains else {
        return;
    };
    let mut paths = HashSet::new();
    for layer in layers.iter().filter(|layer| !is_marker(&layer.name)) {
        for (cell, handle) in layer.tiles() {
            if terrains.is_path(crate::terrains::tile_number(terrains, handle)) {
                paths.insert(cell);
            }
        }
    }
    let open = walkable.cells().filter(|cell| !covered.contains(cell));
    let (on_paths, elsewhere): (Vec<Cell>, Vec<Cell>) = open.partition(|it| paths.contains(it));
    if on_paths.len() <= 3 * elsewhere.len() {
        covered.extend(on_paths);
    }
}

/// The cells where a node would be hidden or out of place: under a canopy, a stamp or a pond, or on
/// a deck.
fn covered_cells(layers: &[Layer], terrains: Option<&Terrains>) -> HashSet<Cell> {
    let mut covered = HashSet::new();
    for layer in layers.iter().filter(|layer| !is_marker(&layer.name)) {
        let is_overhead = layer.depth < ACTOR_DEPTH && layer.name != GROUND;
        for (cell, handle) in layer.tiles() {
            let is_in_the_way = |terrains: &Terrains| match terrains
                .meaning(crate::terrains::tile_number(terrains, handle))
            {
                Meaning::Stamp | Meaning::Deck => true,
                Meaning::Terrain { index, .. } => terrains.terrains[index].solid,
                _ => false,
            };
            if is_overhead || terrains.is_some_and(is_in_the_way) {
                covered.insert(cell);
            }
        }
    }
    covered
}
