//! Chooses the cells that a land's marker layers mark: candidates, enemy spawns and docks.

use std::ops::Range;

use super::grid::{Cells, distance, from_painter, is_clear_of};
use super::map::Map;
use super::plan::Plan;
use crate::Cell;
use crate::noise::hash;

/// Each band's share of the open cells, in percent, counted from the coast inwards.
const BANDS: [(&str, Range<usize>); 3] = [("shore", 0..40), ("inland", 40..76), ("deep", 76..100)];
const CANDIDATES_PER_BAND: usize = 48;
const SPAWNS: usize = 8;

#[derive(Default)]
pub struct Spots {
    pub candidates: Vec<(&'static str, Vec<Cell>)>,
    pub spawns: Vec<Cell>,
    pub docks: Vec<Cell>,
}

impl Spots {
    pub fn choose(plan: &Plan, map: &Map, seed: u32) -> Self {
        let mut docks = Vec::new();
        for jetty in &plan.jetties {
            docks.extend(jetty.dock().map(from_painter));
        }
        let open = open_cells(plan, map);
        let mut away_from_coast = open[open.len() / 3..].to_vec();
        away_from_coast.retain(|cell| !plan.reserved.contains(cell));
        Self {
            candidates: candidates(&open, &plan.reserved, seed),
            spawns: spawns(&away_from_coast, &docks),
            docks,
        }
    }
}

/// Bare land in plain view and clear of the jetties, sorted from the coast inwards.
fn open_cells(plan: &Plan, map: &Map) -> Vec<Cell> {
    let mut cells = Vec::new();
    for cell in map.bare_ground() {
        if is_clear_of(cell, &plan.decks, 1.0) {
            cells.push(cell);
        }
    }
    cells.sort_by_cached_key(|&cell| {
        let tie_break = hash(cell.0, cell.1, 0);
        (hundredths(plan.distance_to_sea(cell)), tie_break)
    });
    cells
}

/// A random sample of each band's cells, less those that are reserved.
fn candidates(open: &[Cell], reserved: &Cells, seed: u32) -> Vec<(&'static str, Vec<Cell>)> {
    let mut bands = Vec::new();
    for (name, percent) in BANDS {
        let start = open.len() * percent.start / 100;
        let end = open.len() * percent.end / 100;
        let mut cells = open[start..end].to_vec();
        cells.retain(|cell| !reserved.contains(cell));
        cells.sort_by_key(|&(x, y)| hash(x, y, seed + 70));
        cells.truncate(CANDIDATES_PER_BAND);
        cells.sort();
        bands.push((name, cells));
    }
    bands
}

/// Picks spawns one by one, each on the cell that has the most room.
fn spawns(open: &[Cell], docks: &[Cell]) -> Vec<Cell> {
    let mut spawns = Vec::new();
    for _ in 0..SPAWNS {
        let best = open.iter().max_by_key(|&&cell| room(cell, &spawns, docks));
        if let Some(&cell) = best {
            spawns.push(cell);
        }
    }
    spawns
}

/// The distance to the nearest spawn or dock. A dock counts as half as far as it is, which keeps
/// enemies from where players arrive.
fn room(cell: Cell, spawns: &[Cell], docks: &[Cell]) -> i32 {
    let mut room = i32::MAX;
    for &spawn in spawns {
        room = room.min(hundredths(distance(spawn, cell)));
    }
    for &dock in docks {
        room = room.min(hundredths(distance(dock, cell)) / 2);
    }
    room
}

/// A distance as a whole number, which can be a sort key.
fn hundredths(distance: f32) -> i32 {
    (distance * 100.0) as i32
}
