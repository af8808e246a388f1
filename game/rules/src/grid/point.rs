//! A position on the grid that need not be a whole cell.

use super::Cell;
use serde::{Deserialize, Serialize};
use std::ops;

/// A position on the grid, measured in cells, where +x is east and +y is north.
///
/// Players and enemies stand at points. A `Point` also serves as a 2D vector, for a direction or a
/// velocity: it can be added, subtracted, and multiplied by a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// Cells east of the origin.
    pub x: f32,
    /// Cells north of the origin.
    pub y: f32,
}

impl Point {
    /// The point that is `x` cells east and `y` cells north of the origin.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The cell that the point is in. Use it to look a position up in a [`Mask`](crate::Mask).
    #[inline]
    pub fn cell(self) -> Cell {
        Cell::new(self.x.floor() as i32, self.y.floor() as i32)
    }

    /// Whether neither coordinate is NaN or infinite. Check it on a point that a player sent.
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// The vector's length, which is the point's distance from the origin, in cells.
    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The straight-line distance to `other`, in cells.
    pub fn distance(self, other: Self) -> f32 {
        (self - other).length()
    }

    /// The south-west and north-east corners of the rectangle around one or more `points`.
    pub(crate) fn corners_around(points: impl Iterator<Item = Self>) -> (Self, Self) {
        let mut low = Self::new(f32::INFINITY, f32::INFINITY);
        let mut high = Self::new(f32::NEG_INFINITY, f32::NEG_INFINITY);
        for point in points {
            low = Self::new(low.x.min(point.x), low.y.min(point.y));
            high = Self::new(high.x.max(point.x), high.y.max(point.y));
        }
        (low, high)
    }

    /// The vector normalised to length 1. A zero vector stays zero.
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > f32::EPSILON {
            self * (1.0 / length)
        } else {
            Self::default()
        }
    }
}

impl From<Cell> for Point {
    /// The cell's south-west corner. For its middle, call [`Cell::centre`].
    fn from(cell: Cell) -> Self {
        Self::new(cell.x as f32, cell.y as f32)
    }
}

impl ops::Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl ops::Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl ops::Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
