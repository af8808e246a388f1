//! Turns a biome's ellipses and lines into sets of cells and corners.

use super::grid::{
    Cells, add, all_cells, corner_mask, corners, corners_of_all, distance, line, without_spikes,
};
use super::objects::reserved_cells;
use crate::Cell;
use crate::biomes::{Biome, Ellipse};
use crate::noise::{length, smooth};
use crate::tiles::FULL;

/// A deck three cells wide, which runs out to sea along one of the axes.
pub struct Jetty {
    /// The direction in which it runs.
    pub side: Cell,
    /// How far its landward row is from the middle of the island.
    pub start: i32,
    /// How far its seaward row is.
    pub end: i32,
}

impl Jetty {
    /// A jetty that runs back from `end` to the first row that is wholly on land.
    fn new(side: Cell, end: i32, land: &Cells) -> Self {
        let mut jetty = Self {
            side,
            start: end,
            end,
        };
        while jetty.start > 0
            && !jetty
                .row(jetty.start)
                .iter()
                .all(|cell| land.contains(cell))
        {
            jetty.start -= 1;
        }
        jetty
    }

    /// The cell `out` from the middle of the island. Lane 0 is on the axis, and lanes count up
    /// towards the east or the south.
    pub fn cell(&self, out: i32, lane: i32) -> Cell {
        match self.side {
            (0, y) => (lane, y * out),
            (x, _) => (x * out, -lane),
        }
    }

    pub fn row(&self, out: i32) -> [Cell; 3] {
        [-1, 0, 1].map(|lane| self.cell(out, lane))
    }
}

/// Where everything on an island is, before any tiles are chosen.
pub struct Plan {
    pub land: Cells,
    pub jetties: Vec<Jetty>,
    /// The cells of all the jetties.
    pub decks: Cells,
    pub cover_corners: Cells,
    pub patch_corners: Cells,
    pub pond_corners: Cells,
    pub path_corners: Cells,
    /// The cells kept clear for objects.
    pub reserved: Cells,
    /// The sea cells that touch land.
    coast: Vec<Cell>,
}

impl Plan {
    pub fn new(biome: &Biome) -> Self {
        let land = land_cells(biome);
        let land_corners = corners_of_all(&land);
        let coast: Vec<Cell> = all_cells()
            .filter(|&cell| !land.contains(&cell) && corner_mask(&land_corners, cell) != 0)
            .collect();

        let mut jetties = Vec::new();
        let mut decks = Cells::new();
        for &(side, end) in biome.jetties {
            let jetty = Jetty::new(side, end, &land);
            for out in jetty.start..=jetty.end {
                decks.extend(jetty.row(out));
            }
            jetties.push(jetty);
        }

        let cover_corners = cover_corners(biome, &land_corners, &coast);
        Self {
            land,
            jetties,
            decks,
            patch_corners: patch_corners(biome, &cover_corners),
            cover_corners,
            pond_corners: pond_corners(biome),
            path_corners: path_corners(biome),
            reserved: reserved_cells(biome),
            coast,
        }
    }

    /// In cells.
    pub fn distance_to_sea(&self, cell: Cell) -> f32 {
        let distances = self.coast.iter().map(|&sea| distance(sea, cell));
        distances.fold(f32::MAX, f32::min)
    }
}

fn land_cells(biome: &Biome) -> Cells {
    let mut land = Cells::new();
    for (x, y) in all_cells() {
        let is_in = |ellipses| is_in_any(ellipses, x as f32, y as f32);
        if is_in(biome.land) && !is_in(biome.coves) {
            land.insert((x, y));
        }
    }
    without_spikes(&land)
}

/// The cover is all the land but a beach of uneven width.
fn cover_corners(biome: &Biome, land_corners: &Cells, coast: &[Cell]) -> Cells {
    let mut cover = Cells::new();
    for &corner in land_corners {
        let (x, y) = corner_position(corner);
        let beach_width = (biome.beach_width + 0.5 + smooth(x, y, 4.0, 64, biome.seed)).max(1.0);
        let is_past_beach = |sea: &Cell| length(sea.0 as f32 - x, sea.1 as f32 - y) > beach_width;
        if coast.iter().all(is_past_beach) {
            cover.insert(corner);
        }
    }
    without_spikes(&cover)
}

/// A ground tile blends two terrains at most, so patches keep a cell away from the base terrain.
fn patch_corners(biome: &Biome, cover: &Cells) -> Cells {
    let mut patch = Cells::new();
    for &corner in cover {
        let (x, y) = corner_position(corner);
        let cells_around = corners(add(corner, (-1, -1)));
        let is_amid_cover = cells_around
            .iter()
            .all(|&cell| corner_mask(cover, cell) == FULL);
        if is_amid_cover && is_in_any(biome.patches, x, y) {
            patch.insert(corner);
        }
    }
    without_spikes(&patch)
}

fn pond_corners(biome: &Biome) -> Cells {
    let mut pond = Cells::new();
    for corner in all_cells() {
        let (x, y) = corner_position(corner);
        if is_in_any(biome.ponds, x, y) {
            pond.insert(corner);
        }
    }
    without_spikes(&pond)
}

fn path_corners(biome: &Biome) -> Cells {
    let mut path = Cells::new();
    for waypoints in biome.paths {
        for ends in waypoints.windows(2) {
            path.extend(line(ends[0], ends[1]));
        }
    }
    path
}

/// Where a corner is, given that the middles of cells are on whole numbers.
fn corner_position(corner: Cell) -> (f32, f32) {
    (corner.0 as f32 - 0.5, corner.1 as f32 - 0.5)
}

fn is_in_any(ellipses: &[Ellipse], x: f32, y: f32) -> bool {
    ellipses.iter().any(|ellipse| {
        let u = (x - ellipse.x) / ellipse.radius_x;
        let v = (y - ellipse.y) / ellipse.radius_y;
        length(u, v) <= 1.0
    })
}
