//! Proposes candidates and spawn points for the editor, the importer and the art generator.

use driftlands_rules::{Cell, Mask, Side, tide::mix};
use std::collections::{HashSet, VecDeque};

const CANDIDATES_PER_BAND: usize = 48;
const SPAWN_POINTS: usize = 8;
/// How far enemies start from where players arrive, in cells.
const DOCK_GAP: i32 = 8;
const CANDIDATE_SEED: u64 = 1;
const SPAWN_SEED: u64 = 2;

/// The cells of `free`, ordered by their distance from the coast of `ground`.
pub fn from_coast_inward(ground: &Mask, free: &HashSet<Cell>) -> Vec<Cell> {
    let neighbours = |cell: Cell| Side::ALL.map(|side| cell.toward(side));
    let is_coast = |cell: Cell| neighbours(cell).iter().any(|&next| !ground.contains(next));
    let mut queue: VecDeque<Cell> = ground.cells().filter(|&cell| is_coast(cell)).collect();
    let mut seen: HashSet<Cell> = queue.iter().copied().collect();
    let mut ordered = Vec::new();
    while let Some(cell) = queue.pop_front() {
        if free.contains(&cell) {
            ordered.push(cell);
        }
        for next in neighbours(cell) {
            if ground.contains(next) && seen.insert(next) {
                queue.push_back(next);
            }
        }
    }
    ordered
}

/// Candidates for each band. The bands get equal rings of the land, the first nearest the coast.
pub fn candidates(coast_to_inland: &[Cell], band_count: usize) -> Vec<Vec<Cell>> {
    let mut bands = Vec::new();
    for band in 0..band_count {
        let start = band * coast_to_inland.len() / band_count;
        let end = (band + 1) * coast_to_inland.len() / band_count;
        let ring = &coast_to_inland[start..end];
        bands.push(random_sample(ring, CANDIDATES_PER_BAND, CANDIDATE_SEED));
    }
    bands
}

/// Those of `cells` that are far from every one of `docks`, in the same order. On a land too small
/// for that, they are the furthest that leave a choice of [`spawns`].
pub fn away_from_docks(cells: &[Cell], docks: &[Cell]) -> Vec<Cell> {
    let squared_gap = |cell: Cell| {
        let steps = docks.iter().map(|&dock| dock - cell);
        let gaps = steps.map(|step| step.x * step.x + step.y * step.y);
        gaps.fold(DOCK_GAP * DOCK_GAP, i32::min)
    };
    let mut gaps: Vec<i32> = cells.iter().map(|&cell| squared_gap(cell)).collect();
    gaps.sort_unstable_by(|a, b| b.cmp(a));
    let least = gaps.get(2 * SPAWN_POINTS - 1).copied().unwrap_or(0);
    let far = cells.iter().filter(|&&cell| squared_gap(cell) >= least);
    far.copied().collect()
}

/// Spawn points, among the half of the cells that is further inland.
pub fn spawns(coast_to_inland: &[Cell]) -> Vec<Cell> {
    let inland = &coast_to_inland[coast_to_inland.len() / 2..];
    random_sample(inland, SPAWN_POINTS, SPAWN_SEED)
}

/// Up to `count` of `cells`. The same cells and seed always give the same sample.
fn random_sample(cells: &[Cell], count: usize, seed: u64) -> Vec<Cell> {
    let mut sample = cells.to_vec();
    sample.sort_by_cached_key(|cell| mix(&[seed, cell.x as u64, cell.y as u64]));
    sample.truncate(count);
    sample
}
