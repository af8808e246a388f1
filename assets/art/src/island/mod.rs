//! Builds an island from its biome, and marks where things may appear on it.

mod map;
mod plan;

use crate::biomes::Biome;
use crate::noise::hash;
use crate::tiles::TileSet;
use crate::{Cell, Island};
use map::Map;
use plan::{Plan, distance};

const BANDS: [&str; 3] = ["shore", "inland", "deep"];
const BAND_SIZE: usize = 48;
const SPAWNS: usize = 8;

pub fn build(biome: &Biome) -> Island {
    let set = TileSet::new(biome.theme);
    let plan = Plan::new(biome);
    let map = Map::new(biome, &plan, &set);
    let (mut candidates, mut spawns, mut docks) = Default::default();
    if biome.drifts {
        let ends: Vec<Cell> = plan.jetties.iter().flat_map(|j| j.row(j.end)).collect();
        let open = open_cells(&plan, &map);
        candidates = bands(&open, biome.seed);
        spawns = spread(&open[open.len() / 3..], &ends);
        docks = ends;
    }
    Island {
        id: biome.id,
        atlas: set.atlas.into_image(),
        solid: set.solid,
        layers: map.into_layers(),
        candidates,
        spawns,
        docks,
    }
}

/// Bare land in plain view, from the coast inwards.
fn open_cells(plan: &Plan, map: &Map) -> Vec<Cell> {
    let bare = |cell: &Cell| !map.props.contains_key(cell) && !map.canopy.contains_key(cell);
    let mut cells: Vec<Cell> = map
        .walkable
        .difference(&plan.decks)
        .copied()
        .filter(bare)
        .filter(|&cell| plan.decks.iter().all(|&deck| distance(deck, cell) > 1.0))
        .collect();
    cells.sort_by_cached_key(|&cell| ((plan.depth(cell) * 100.0) as i32, hash(cell.0, cell.1, 0)));
    cells
}

fn bands(open: &[Cell], seed: u32) -> Vec<(&'static str, Vec<Cell>)> {
    let limits = [0, 40, 76, 100].map(|percent| open.len() * percent / 100);
    let band = |range: &[usize]| {
        let mut cells = open[range[0]..range[1]].to_vec();
        cells.sort_by_key(|&(x, y)| hash(x, y, seed + 70));
        cells.truncate(BAND_SIZE);
        cells.sort();
        cells
    };
    BANDS.into_iter().zip(limits.windows(2).map(band)).collect()
}

/// Picks spawns one by one, each as far as can be from the others and twice as wary of docks.
fn spread(open: &[Cell], docks: &[Cell]) -> Vec<Cell> {
    let mut spawns = Vec::new();
    for _ in 0..SPAWNS {
        let room = |&&cell: &&Cell| {
            let gap = |to: &[Cell]| to.iter().map(|&c| (distance(c, cell) * 100.0) as i32).min();
            gap(&spawns)
                .into_iter()
                .chain(gap(docks).map(|d| d / 2))
                .min()
        };
        let best = open.iter().max_by_key(room).copied();
        spawns.extend(best);
    }
    spawns
}
