//! Turns a biome's ellipses and lines into sets of cells and corners.

use super::grid::{Cells, REACH, distance};
use super::objects::reserved_cells;
use crate::biomes::{Biome, Ellipse};
use crate::noise::length;
use crate::tiles::declare::{COVER, PATCH, PATH, POND};
use driftlands_terrain::{
    Cell, Jetty, TerrainMap, Terrains,
    grid::{CellSet, line},
};

/// Where everything on an island is, before any tiles are chosen.
pub struct Plan {
    pub terrain: TerrainMap,
    pub jetties: Vec<Jetty>,
    /// The cells of all the jetties.
    pub decks: Cells,
    /// The cells kept clear for objects.
    pub reserved: Cells,
    /// The sea cells that touch land.
    coast: Vec<Cell>,
}

impl Plan {
    pub fn new(biome: &Biome, terrains: &Terrains) -> Self {
        let mut map = TerrainMap::new(terrains, REACH);
        map.land = without_spikes(|cell| {
            let is_in = |ellipses| is_in_any(ellipses, cell.x as f32, cell.y as f32);
            is_in(biome.land) && !is_in(biome.coves)
        });
        map.corners[COVER] =
            without_spikes(|corner| map.is_past_beach(corner, biome.beach_width, biome.seed));
        map.corners[PATCH] = without_spikes(|corner| {
            map.supports(terrains, PATCH, corner) && has_corner(biome.patches, corner)
        });
        map.corners[POND] = without_spikes(|corner| has_corner(biome.ponds, corner));
        for ends in biome.paths.iter().flat_map(|path| path.windows(2)) {
            map.corners[PATH].insert_all(line(ends[0], ends[1]));
        }

        let mut jetties = Vec::new();
        let mut decks = Cells::new();
        for &(side, distance) in biome.jetties {
            let step = side.step();
            let end = Cell::new(step.x * distance, step.y * distance);
            let jetty = Jetty::ending_at(side, end, |cell| map.land.contains(cell));
            let jetty = jetty.expect("an island has land in its middle");
            decks.extend(jetty.deck());
            jetties.push(jetty);
        }

        let mut coast = map.land.grown(1);
        coast.remove_all(map.land.cells());
        Self {
            coast: coast.cells().collect(),
            terrain: map,
            jetties,
            decks,
            reserved: reserved_cells(biome),
        }
    }

    pub fn is_land(&self, cell: Cell) -> bool {
        self.terrain.land.contains(cell)
    }

    pub fn is_beach(&self, cell: Cell) -> bool {
        self.terrain.corners[COVER].mask(cell) == 0
    }

    /// In cells.
    pub fn distance_to_sea(&self, cell: Cell) -> f32 {
        let distances = self.coast.iter().map(|&sea| distance(sea, cell));
        distances.fold(f32::MAX, f32::min)
    }
}

/// The cells or corners that `is_member` accepts, less those that would be drawn as sharp points.
fn without_spikes(is_member: impl Fn(Cell) -> bool) -> CellSet {
    let mut set = CellSet::new(REACH);
    set.insert_all(REACH.cells().filter(|&cell| is_member(cell)));
    let spikes: Vec<Cell> = set.cells().filter(|&cell| set.is_spike(cell)).collect();
    set.remove_all(spikes);
    set
}

/// The middles of cells are on whole numbers, so their corners are on halves.
fn has_corner(ellipses: &[Ellipse], corner: Cell) -> bool {
    is_in_any(ellipses, corner.x as f32 - 0.5, corner.y as f32 - 0.5)
}

fn is_in_any(ellipses: &[Ellipse], x: f32, y: f32) -> bool {
    ellipses.iter().any(|ellipse| {
        let u = (x - ellipse.x) / ellipse.radius_x;
        let v = (y - ellipse.y) / ellipse.radius_y;
        length(u, v) <= 1.0
    })
}
