//! Geometry on cells, and on the corners between them.
//!
//! A corner has the coordinates of the cell whose south-west corner it is.

use std::collections::BTreeSet;

use crate::Cell;
use crate::biomes::{EAST, NORTH, SOUTH, WEST};
use crate::noise::length;
use crate::tiles::FULL;

/// A set of cells, or of corners.
pub type Cells = BTreeSet<Cell>;

/// Every cell that an island can reach.
pub fn all_cells() -> impl Iterator<Item = Cell> {
    (-16..=16).flat_map(|x| (-16..=16).map(move |y| (x, y)))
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

/// A cell's corners, in the order of a mask's bits.
pub fn corners(cell: Cell) -> [Cell; 4] {
    [(0, 1), (1, 1), (0, 0), (1, 0)].map(|offset| add(cell, offset))
}

/// The corners of all of `cells`.
pub fn corners_of_all(cells: &Cells) -> Cells {
    cells.iter().flat_map(|&cell| corners(cell)).collect()
}

/// Which of a cell's corners are in `set`, one bit for each.
pub fn corner_mask(set: &Cells, cell: Cell) -> u16 {
    let mut mask = 0;
    for (bit, corner) in corners(cell).iter().enumerate() {
        if set.contains(corner) {
            mask |= 1 << bit;
        }
    }
    mask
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

/// Keeps only what is part of a two by two square. Tiles would draw the rest as sharp points.
pub fn without_spikes(set: &Cells) -> Cells {
    let mut kept = Cells::new();
    for &at in set {
        if corner_mask(set, at) == FULL {
            kept.extend(corners(at));
        }
    }
    kept
}

/// A line that never steps diagonally, since a corner set would break there.
pub fn line(from: Cell, to: Cell) -> Vec<Cell> {
    let dx = to.0 - from.0;
    let dy = to.1 - from.1;
    let steps = dx.abs() + dy.abs();
    let mut cells = Vec::new();
    for step in 0..=steps {
        // `step * |dx| / steps`, rounded to the nearest cell.
        let steps_in_x = (2 * step * dx.abs() + steps) / (2 * steps.max(1));
        let steps_in_y = step - steps_in_x;
        cells.push(add(
            from,
            (steps_in_x * dx.signum(), steps_in_y * dy.signum()),
        ));
    }
    cells
}
