//! Geometry on cells.

use std::collections::BTreeSet;

use crate::Cell;
use crate::biomes::{EAST, NORTH, SOUTH, WEST};
use crate::noise::length;
use driftlands_terrain::{self as terrain, grid::Area};

/// Every cell that an island can reach.
pub const REACH: Area = Area {
    low: terrain::Cell::new(-16, -16),
    high: terrain::Cell::new(16, 16),
};

pub type Cells = BTreeSet<Cell>;

pub fn to_painter((x, y): Cell) -> terrain::Cell {
    terrain::Cell::new(x, y)
}

pub fn from_painter(cell: terrain::Cell) -> Cell {
    (cell.x, cell.y)
}

pub fn add(a: Cell, b: Cell) -> Cell {
    (a.0 + b.0, a.1 + b.1)
}

pub fn distance(a: Cell, b: Cell) -> f32 {
    length((a.0 - b.0) as f32, (a.1 - b.1) as f32)
}

/// Whether all of `others` are more than `gap` from `cell`.
pub fn is_clear_of<'a>(cell: Cell, others: impl IntoIterator<Item = &'a Cell>, gap: f32) -> bool {
    others.into_iter().all(|&other| distance(other, cell) > gap)
}

/// Whether `cells` is one region that can be walked all over. An empty set is not.
pub fn is_connected(cells: &Cells) -> bool {
    let Some(&start) = cells.first() else {
        return false;
    };
    let mut reached = Cells::new();
    let mut frontier = vec![start];
    while let Some(cell) = frontier.pop() {
        if cells.contains(&cell) && reached.insert(cell) {
            frontier.extend([EAST, WEST, NORTH, SOUTH].map(|side| add(cell, side)));
        }
    }
    reached.len() == cells.len()
}
