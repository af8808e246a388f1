//! Chooses the cells that a land's marker layers mark: candidates, enemy spawns and docks.

use super::grid::{Cells, is_clear_of};
use super::map::Map;
use super::plan::Plan;
use driftlands_rules::{Cell, Mask};
use driftlands_terrain::markers;

/// From the coast inwards.
const BANDS: [&str; 3] = ["shore", "inland", "deep"];
/// Keeps enemies from where players arrive.
const SPAWN_GAP_CELLS: f32 = 4.0;

#[derive(Default)]
pub struct Spots {
    pub candidates: Vec<(&'static str, Vec<Cell>)>,
    pub spawns: Vec<Cell>,
    pub docks: Vec<Cell>,
}

impl Spots {
    /// Markers go on bare land in plain view, clear of the jetties and the objects.
    pub fn choose(plan: &Plan, map: &Map) -> Self {
        let mut free = Cells::from_iter(map.bare_ground());
        free.retain(|&cell| is_clear_of(cell, &plan.decks, 1.0) && !plan.reserved.contains(&cell));
        let land = Vec::from_iter(plan.terrain.land.cells());
        let land = Mask::from_cells(land.into_iter()).expect("an island is small");
        let mut coast_to_inland = markers::from_coast_inward(&land, &free);
        let candidates = markers::candidates(&coast_to_inland, BANDS.len());
        let docks = Vec::from_iter(plan.jetties.iter().flat_map(|jetty| jetty.dock()));
        coast_to_inland.retain(|&cell| is_clear_of(cell, &docks, SPAWN_GAP_CELLS));
        Self {
            candidates: BANDS.into_iter().zip(candidates).collect(),
            spawns: markers::spawns(&coast_to_inland),
            docks,
        }
    }
}
