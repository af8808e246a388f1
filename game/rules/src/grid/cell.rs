//! One square of the grid.

use super::{Point, Side};
use serde::{Deserialize, Serialize};
use std::{fmt, ops};

/// One square of the grid, where +x is east and +y is north.
///
/// It is one world unit across, and covers `x..x + 1` and `y..y + 1`. JSON stores it as `[x, y]`.
/// A `Cell` also serves as an offset in whole cells: add it to another, or subtract it. For a
/// position within a cell, use [`Point`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Cell {
    /// Cells east of the origin.
    pub x: i32,
    /// Cells north of the origin.
    pub y: i32,
}

impl Cell {
    /// The cell that is `x` cells east and `y` cells north of the origin.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The middle of the cell. Use it to stand a character or a prop on the cell.
    pub fn centre(self) -> Point {
        Point::new(self.x as f32 + 0.5, self.y as f32 + 0.5)
    }

    /// The neighbouring cell in the direction `side`.
    #[inline]
    pub fn toward(self, side: Side) -> Self {
        self + side.step()
    }

    /// This cell and its two neighbours, in a line at right angles to `side`.
    ///
    /// A land's dock and the end of a pier are both three cells wide, and are stored as their
    /// middle cell and the side that they face. Call this to get all three.
    pub fn abreast(self, side: Side) -> [Self; 3] {
        let sideways = side.left().step();
        [self - sideways, self, self + sideways]
    }
}

impl From<[i32; 2]> for Cell {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

// The arithmetic saturates, because cells come from files: an absurd one must cause a finding,
// not an overflow.
impl ops::Add for Cell {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            x: self.x.saturating_add(other.x),
            y: self.y.saturating_add(other.y),
        }
    }
}

impl ops::Sub for Cell {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self {
            x: self.x.saturating_sub(other.x),
            y: self.y.saturating_sub(other.y),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.x, self.y)
    }
}
