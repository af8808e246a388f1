//! Geometry on cells.

use crate::noise::length;
use driftlands_rules::{Cell, Side};
use driftlands_terrain::grid::Area;
use std::collections::HashSet;

/// Every cell that an island can reach.
pub const REACH: Area = Area {
    low: Cell::new(-16, -16),
    high: Cell::new(16, 16),
};

pub type Cells = HashSet<Cell>;

pub fn distance(a: Cell, b: Cell) -> f32 {
    length((a.x - b.x) as f32, (a.y - b.y) as f32)
}

/// Whether all of `others` are more than `gap` from `cell`.
pub fn is_clear_of<'a>(cell: Cell, others: impl IntoIterator<Item = &'a Cell>, gap: f32) -> bool {
    others.into_iter().all(|&other| distance(other, cell) > gap)
}

/// Whether `cells` is one region that can be walked all over. An empty set is not.
pub fn is_connected(cells: &Cells) -> bool {
    let Some(&start) = cells.iter().next() else {
        return false;
    };
    let mut reached = Cells::new();
    let mut frontier = vec![start];
    while let Some(cell) = frontier.pop() {
        if cells.contains(&cell) && reached.insert(cell) {
            frontier.extend(Side::ALL.map(|side| cell.toward(side)));
        }
    }
    reached.len() == cells.len()
}
