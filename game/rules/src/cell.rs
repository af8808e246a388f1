//! Grid coordinates: +x is east, +y is north, and a cell is one world unit.

use serde::{Deserialize, Serialize};
use std::{fmt, ops};

/// One square of the grid, stored as `[x, y]`. It covers `x..x + 1` and `y..y + 1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Cell {
    /// Cells east of the origin.
    pub x: i32,
    /// Cells north of the origin.
    pub y: i32,
}

impl Cell {
    /// The cell at `x`, `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The middle of the cell.
    pub fn centre(self) -> Point {
        Point::new(self.x as f32 + 0.5, self.y as f32 + 0.5)
    }

    /// The neighbour on `side`.
    pub fn toward(self, side: Side) -> Self {
        self + side.step()
    }

    /// This cell between its two neighbours, in a line that faces `side`: a dock, or a pier's end.
    pub fn abreast(self, side: Side) -> [Self; 3] {
        let along = side.left().step();
        [self - along, self, self + along]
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

// Saturating, because cells come from files: an absurd one must be a finding, not an overflow.
impl ops::Add for Cell {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(
            self.x.saturating_add(other.x),
            self.y.saturating_add(other.y),
        )
    }
}

impl ops::Sub for Cell {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(
            self.x.saturating_sub(other.x),
            self.y.saturating_sub(other.y),
        )
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.x, self.y)
    }
}

/// A position on the grid, in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// Cells east of the origin.
    pub x: f32,
    /// Cells north of the origin.
    pub y: f32,
}

impl Point {
    /// The point at `x`, `y`.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The cell that holds the point.
    pub fn cell(self) -> Cell {
        Cell::new(self.x.floor() as i32, self.y.floor() as i32)
    }

    /// Whether both coordinates are numbers, and not infinite.
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// The distance from the origin.
    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The distance to `other`.
    pub fn distance(self, other: Self) -> f32 {
        (self - other).length()
    }

    /// The same direction at length 1. The origin stays the origin.
    pub fn unit(self) -> Self {
        match self.length() {
            length if length > f32::EPSILON => self * (1.0 / length),
            _ => Self::default(),
        }
    }
}

impl From<Cell> for Point {
    /// The cell's south-west corner.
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

/// A compass direction: the way a pier points, or a dock faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// +x, screen right.
    East,
    /// +y, screen up.
    North,
    /// −x.
    West,
    /// −y.
    South,
}

impl Side {
    /// Every side, anticlockwise from east.
    pub const ALL: [Self; 4] = [Self::East, Self::North, Self::West, Self::South];

    /// One cell in this direction.
    pub fn step(self) -> Cell {
        [[1, 0], [0, 1], [-1, 0], [0, -1]][self as usize].into()
    }

    /// A quarter turn anticlockwise.
    pub fn left(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// The side that faces this one.
    pub fn opposite(self) -> Self {
        self.left().left()
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["east", "north", "west", "south"][*self as usize])
    }
}
