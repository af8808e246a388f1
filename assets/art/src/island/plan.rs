//! Turns a biome's ellipses and lines into cells.

use std::collections::BTreeSet;

use crate::Cell;
use crate::biomes::{Biome, Blob};
use crate::noise::{length, smooth};

pub type Cells = BTreeSet<Cell>;

pub const SIDES: [Cell; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// Every cell that an island can reach.
pub fn area() -> impl Iterator<Item = Cell> {
    (-16..=16).flat_map(|x| (-16..=16).map(move |y| (x, y)))
}

pub fn add(a: Cell, b: Cell) -> Cell {
    (a.0 + b.0, a.1 + b.1)
}

pub fn distance(a: Cell, b: Cell) -> f32 {
    length((a.0 - b.0) as f32, (a.1 - b.1) as f32)
}

/// A cell's corners in mask order, each named after the cell whose south-west corner it is.
pub fn corners(cell: Cell) -> [Cell; 4] {
    [(0, 1), (1, 1), (0, 0), (1, 0)].map(|offset| add(cell, offset))
}

/// Which of a cell's corners are in `set`.
pub fn mask(set: &Cells, cell: Cell) -> u16 {
    (0..)
        .zip(corners(cell))
        .map(|(bit, corner)| u16::from(set.contains(&corner)) << bit)
        .sum()
}

/// The cells of `open` that can be walked to from `start`.
pub fn flood(open: &Cells, start: Cell) -> Cells {
    let mut reached = Cells::new();
    let mut frontier = vec![start];
    while let Some(cell) = frontier.pop() {
        if open.contains(&cell) && reached.insert(cell) {
            frontier.extend(SIDES.map(|side| add(cell, side)));
        }
    }
    reached
}

/// A deck three cells wide on one of the axes.
pub struct Jetty {
    pub side: Cell,
    pub start: i32,
    pub end: i32,
}

impl Jetty {
    /// The cell `out` along the jetty, in a lane counted from the west or from the north.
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

pub struct Plan {
    pub land: Cells,
    pub jetties: Vec<Jetty>,
    pub decks: Cells,
    /// These four hold corners, not cells.
    pub cover: Cells,
    pub patch: Cells,
    pub pond: Cells,
    pub path: Cells,
    /// The sea cells that touch land.
    coast: Vec<Cell>,
}

impl Plan {
    pub fn new(biome: &Biome) -> Self {
        let land = outline(biome);
        let wet: Cells = land.iter().flat_map(|&cell| corners(cell)).collect();
        let coast: Vec<_> = area()
            .filter(|&c| !land.contains(&c) && mask(&wet, c) != 0)
            .collect();
        let jetties: Vec<_> = biome
            .jetties
            .iter()
            .map(|&(side, end)| {
                let mut jetty = Jetty {
                    side,
                    start: end,
                    end,
                };
                while jetty.start > 0 && !jetty.row(jetty.start).iter().all(|c| land.contains(c)) {
                    jetty.start -= 1;
                }
                jetty
            })
            .collect();
        let decks: Cells = jetties
            .iter()
            .flat_map(|j| (j.start..=j.end).flat_map(|out| j.row(out)))
            .collect();
        let middle = |(x, y): Cell| (x as f32 - 0.5, y as f32 - 0.5);
        let cover: Cells = wet
            .iter()
            .copied()
            .filter(|&corner| {
                let (x, y) = middle(corner);
                let beach = (biome.beach + 0.5 + smooth(x, y, 4.0, 64, biome.seed)).max(1.0);
                coast
                    .iter()
                    .all(|c| length(c.0 as f32 - x, c.1 as f32 - y) > beach)
            })
            .collect();
        let cover = blunted(&cover);
        // A ground tile blends two terrains at most, so patches keep a cell away from the base.
        let patch = cover
            .iter()
            .copied()
            .filter(|&corner| {
                let around = corners(add(corner, (-1, -1)));
                within(biome.patches, middle(corner))
                    && around.iter().all(|&c| mask(&cover, c) == 15)
            })
            .collect();
        let patch = blunted(&patch);
        let pond = area()
            .filter(|&corner| within(biome.ponds, middle(corner)))
            .collect();
        let pond = blunted(&pond);
        let path = biome
            .paths
            .iter()
            .flat_map(|line| line.windows(2))
            .flat_map(|ends| walk(ends[0], ends[1]))
            .collect();
        Self {
            land,
            jetties,
            decks,
            cover,
            patch,
            pond,
            path,
            coast,
        }
    }

    /// How many cells it is to the sea.
    pub fn depth(&self, cell: Cell) -> f32 {
        self.coast
            .iter()
            .map(|&sea| distance(sea, cell))
            .fold(f32::MAX, f32::min)
    }
}

fn within(blobs: &[Blob], (x, y): (f32, f32)) -> bool {
    blobs
        .iter()
        .any(|&(cx, cy, rx, ry)| length((x - cx) / rx, (y - cy) / ry) <= 1.0)
}

fn outline(biome: &Biome) -> Cells {
    let is_land = |&(x, y): &Cell| {
        let at = (x as f32, y as f32);
        within(biome.land, at) && !within(biome.coves, at)
    };
    blunted(&area().filter(is_land).collect())
}

/// Drops spikes and strips that are only one wide, which tiles draw as sharp points.
fn blunted(set: &Cells) -> Cells {
    set.iter()
        .filter(|&&at| mask(set, at) == 15)
        .flat_map(|&at| corners(at))
        .collect()
}

/// A line that never steps diagonally, since a corner set would break there.
fn walk(from: Cell, to: Cell) -> Vec<Cell> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let steps = dx.abs() + dy.abs();
    (0..=steps)
        .map(|i| {
            let across = (2 * i * dx.abs() + steps) / (2 * steps.max(1));
            add(from, (across * dx.signum(), (i - across) * dy.signum()))
        })
        .collect()
}
