//! Rectangles and grids.
//!
//! In a map's grid y points down, and in a land's it points up. "Map pixels" are those of the
//! map. "Land pixels" are the same scaled to 32 a cell, with y still down, whatever the size of the
//! project's tiles.

use driftlands_project::layers::TILE_PIXELS;
use driftlands_rules::{Cell, Mask, limits};
use nalgebra::{Matrix3, Point2, Vector2};

/// The side of a cell, in land pixels.
pub const CELL_PIXELS: f32 = TILE_PIXELS as f32;
/// Why a map is refused whose object would cover too many cells.
pub const TOO_FAR: &str = "it has an object that is too large, or too far away";
/// How far from the origin a rectangle may lie.
const MAX_PIXELS: f32 = limits::COORDINATE as f32 * CELL_PIXELS;

/// From the map's grid to the land's, or back.
pub fn flip_y(cell: Cell) -> Cell {
    // −1 − y, which cannot overflow when it is written so.
    Cell::new(cell.x, !cell.y)
}

/// The mask of `cells`. It fails if they span more than a land may.
pub fn mask_of(cells: &[Cell]) -> Result<Mask, String> {
    Mask::from_cells(cells.iter().copied())
}

/// The transform that moves a point by `x` and `y`.
pub fn translation(x: f32, y: f32) -> Matrix3<f32> {
    Matrix3::new_translation(&Vector2::new(x, y))
}

/// An axis-aligned rectangle.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: Point2<f32>,
    pub high: Point2<f32>,
}

impl Bounds {
    /// The rectangle from the origin to `size`.
    pub fn of_size(size: Vector2<f32>) -> Self {
        Self {
            low: Point2::origin(),
            high: size.into(),
        }
    }

    /// The smallest rectangle that holds `points`, of which there must be at least one.
    pub fn around(points: &[Point2<f32>]) -> Self {
        let mut low = points[0];
        let mut high = points[0];
        for point in points {
            low = low.inf(point);
            high = high.sup(point);
        }
        Self { low, high }
    }

    pub fn longer_side(self) -> f32 {
        (self.high - self.low).max()
    }

    /// The rectangle around it once `transform` has moved it.
    pub fn transformed(self, transform: &Matrix3<f32>) -> Self {
        let corners = [
            self.low,
            Point2::new(self.high.x, self.low.y),
            Point2::new(self.low.x, self.high.y),
            self.high,
        ];
        Self::around(&corners.map(|corner| transform.transform_point(&corner)))
    }

    /// The first and the last cell of a rectangle in land pixels. It must reach more than `margin`
    /// pixels into a cell for that cell to count, and the last is before the first if none does.
    pub fn cell_span(self, margin: f32) -> Result<[Cell; 2], String> {
        let is_near =
            |corner: Point2<f32>| corner.x.abs() < MAX_PIXELS && corner.y.abs() < MAX_PIXELS;
        if !is_near(self.low) || !is_near(self.high) {
            return Err(TOO_FAR.into());
        }
        let first = self
            .low
            .map(|at| ((at + margin) / CELL_PIXELS).floor() as i32);
        let last = self
            .high
            .map(|at| ((at - margin) / CELL_PIXELS).ceil() as i32 - 1);
        Ok([Cell::new(first.x, first.y), Cell::new(last.x, last.y)])
    }

    /// The cells of its [`cell_span`](Self::cell_span), once `to_land` has taken it to land pixels.
    pub fn cells(self, to_land: &Matrix3<f32>, margin: f32) -> Result<Vec<Cell>, String> {
        let [first, last] = self.transformed(to_land).cell_span(margin)?;
        if (last.x - first.x).max(last.y - first.y) >= limits::LAND_SIDE_CELLS as i32 {
            return Err(TOO_FAR.into());
        }
        let mut cells = Vec::new();
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                cells.push(Cell::new(x, y));
            }
        }
        Ok(cells)
    }
}
