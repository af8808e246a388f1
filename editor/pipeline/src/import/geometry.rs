//! Rectangles and grids.
//!
//! In Tiled's grid y points down, and in a land's it points up. "Map pixels" are those of the Tiled
//! map. "Land pixels" are the same scaled to 32 a cell, with y still down, whatever the size of the
//! project's tiles.

use driftlands::{
    rules::{Cell, Mask},
    tooling::TILE_PIXELS,
};
use fyrox::core::algebra::{Matrix3, Point2, Vector2};

/// The side of a cell, in land pixels.
pub const CELL_PIXELS: f32 = TILE_PIXELS as f32;
/// Why a map is refused whose object would cover too many cells.
pub const TOO_FAR: &str = "it has an object that is too large, or too far away";
/// Cells that one rectangle may cover.
const MAX_CELLS: f32 = 65_536.0;

/// From Tiled's grid to the land's, or back.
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

    /// The cells that it touches once `to_land` has taken it to land pixels. It must reach more
    /// than `margin` pixels into a cell for that cell to count.
    pub fn cells(self, to_land: &Matrix3<f32>, margin: f32) -> Result<Vec<Cell>, String> {
        let corners = [
            self.low,
            Point2::new(self.high.x, self.low.y),
            Point2::new(self.low.x, self.high.y),
            self.high,
        ];
        let placed = Self::around(&corners.map(|corner| to_land.transform_point(&corner)));
        let start = placed.low.map(|at| ((at + margin) / CELL_PIXELS).floor());
        let end = placed.high.map(|at| ((at - margin) / CELL_PIXELS).ceil());
        let area = (end - start).map(|side| side.max(1.0)).product();
        let is_within_limits = area <= MAX_CELLS && start.coords.amax() < 1e6;
        if !is_within_limits {
            return Err(TOO_FAR.into());
        }
        let mut cells = Vec::new();
        for y in start.y as i32..end.y as i32 {
            for x in start.x as i32..end.x as i32 {
                cells.push(Cell::new(x, y));
            }
        }
        Ok(cells)
    }
}
