//! Finds the cells that a shape is on, and how much of each it covers.

use crate::{
    geometry::{Bounds, CELL_PIXELS, TOO_FAR},
    map::{Outline, Shape},
    patch::{DOTS, Patch},
};
use driftlands_rules::{Cell, limits};
use fxhash::{FxHashMap, FxHashSet};
use nalgebra::{Matrix3, Point2, Rotation2, Vector2};
use std::{collections::BTreeMap, f32::consts::FRAC_PI_2};

/// A quarter of an ellipse is treated as this many straight edges.
const EDGES_PER_QUARTER: u8 = 8;
/// Points that are tested along each cell's length of an edge. Every dot gets one.
const SAMPLES_PER_CELL: f32 = DOTS as f32;
/// The length of the longest outline.
const MAX_OUTLINE_CELLS: f32 = 65_536.0;
/// From a cell's centre to the side of its middle half. To touch that is not to reach it.
const MIDDLE_HALF: f32 = 0.249;

/// The rectangle around a shape, in map pixels.
pub fn bounds(shape: &Shape) -> Bounds {
    Bounds::around(&outline(shape))
}

/// The [`Figure::cells`] of a shape, once `to_land` has taken it to land pixels.
pub fn cells(shape: &Shape, to_land: &Matrix3<f32>) -> Result<Vec<Cell>, String> {
    Ok(Figure::new(shape, to_land)?.cells())
}

/// Whether it has no size, as a point or a stray click has none.
pub fn is_point(shape: &Shape) -> bool {
    bounds(shape).longer_side() == 0.0
}

/// A shape on the grid, measured in cells.
pub struct Figure {
    edges: Vec<Edge>,
    bounds: Bounds,
    is_line: bool,
}

struct Edge {
    from: Point2<f32>,
    to: Point2<f32>,
}

impl Edge {
    fn length(&self) -> f32 {
        (self.to - self.from).norm()
    }

    fn reaches_middle_half(&self, cell: Cell) -> bool {
        let centre = Point2::new(cell.x as f32 + 0.5, cell.y as f32 + 0.5);
        let half = (self.to - self.from) / 2.0;
        let apart = self.from - centre + half;
        (apart.abs() - half.abs()).max() <= MIDDLE_HALF
            && half.perp(&apart).abs() <= MIDDLE_HALF * half.abs().sum()
    }
}

impl Figure {
    /// `to_land` takes `shape` to land pixels.
    pub fn new(shape: &Shape, to_land: &Matrix3<f32>) -> Result<Self, String> {
        let mut corners = outline(shape);
        for corner in &mut corners {
            *corner = to_land.transform_point(corner) / CELL_PIXELS;
        }
        let bounds = Bounds::around(&corners);
        let is_near = corners
            .iter()
            .all(|corner| corner.x.abs() < 1e5 && corner.y.abs() < 1e5);
        if !is_near || bounds.longer_side() > 2.0 * limits::LAND_SIDE_CELLS as f32 {
            return Err(TOO_FAR.into());
        }
        let is_line = matches!(shape.outline, Outline::Line(_));
        let mut edges = Vec::new();
        for index in 0..corners.len() - usize::from(is_line) {
            edges.push(Edge {
                from: corners[index],
                to: corners[(index + 1) % corners.len()],
            });
        }
        let figure = Self {
            edges,
            bounds,
            is_line,
        };
        if figure.perimeter() > MAX_OUTLINE_CELLS {
            return Err(TOO_FAR.into());
        }
        Ok(figure)
    }

    /// The rectangle from the origin to `size`.
    pub fn rectangle(size: Vector2<f32>, to_land: &Matrix3<f32>) -> Result<Self, String> {
        let shape = Shape {
            position: Vector2::zeros(),
            size,
            rotation: 0.0,
            outline: Outline::Rectangle,
        };
        Self::new(&shape, to_land)
    }

    pub fn perimeter(&self) -> f32 {
        self.edges.iter().map(Edge::length).sum()
    }

    /// The cells whose middle half it reaches, row by row.
    pub fn reached_cells(&self) -> Vec<Cell> {
        self.cells_within(false)
    }

    /// As [`Self::reached_cells`], but a line or a thin shape has every cell that it crosses, so
    /// that no walker passes it or a thin arm of it, and a shape no larger than a cell has the
    /// cell of its middle.
    pub fn cells(&self) -> Vec<Cell> {
        if self.bounds.longer_side() <= 1.0 {
            return vec![cell_at(self.middle())];
        }
        let mut cells = self.cells_within(self.is_line || self.is_thin());
        let reached = FxHashSet::from_iter(cells.iter().copied());
        let swap = |cell: Cell| Cell::new(cell.y, cell.x);
        let in_columns = self.with_axes_swapped().parted_neighbours();
        let in_columns = in_columns.into_iter().map(|pair| pair.map(swap));
        for [nearer, other] in self.parted_neighbours().into_iter().chain(in_columns) {
            if !reached.contains(&nearer) && !reached.contains(&other) {
                cells.push(nearer);
            }
        }
        cells.sort_by_key(|cell| (cell.y, cell.x));
        cells.dedup();
        cells
    }

    /// What it covers of each cell that its outline crosses. It covers its other cells whole.
    pub fn covers(&self) -> FxHashMap<Cell, Patch> {
        let mut covers: FxHashMap<Cell, Patch> = FxHashMap::default();
        if self.follows_the_grid() {
            return covers;
        }
        for point in self.edges.iter().flat_map(|edge| self.points_on(edge)) {
            let dot = point.map(|at| (((at - at.floor()) * DOTS as f32) as usize).min(DOTS - 1));
            covers.entry(cell_at(point)).or_default().0[dot.y] |= 1 << dot.x;
        }
        let crossings = self.crossings(DOTS as f32);
        for (cell, cover) in &mut covers {
            for (y, row) in cover.0.iter_mut().enumerate() {
                let Some(xs) = crossings.get(&(cell.y * DOTS as i32 + y as i32)) else {
                    continue;
                };
                // Each crossing turns the dots to its right from outside to inside, or back.
                let left = cell.x as f32;
                let on_the_left = xs.partition_point(|&x| x < left);
                let mut inside = if on_the_left % 2 == 1 { u32::MAX } else { 0 };
                for x in xs[on_the_left..].iter().take_while(|&&x| x < left + 1.0) {
                    inside ^= u32::MAX << ((x - left) * DOTS as f32).round() as u32;
                }
                *row |= inside as u16;
            }
        }
        covers
    }

    fn cells_within(&self, has_all_crossed: bool) -> Vec<Cell> {
        let mut cells = FxHashSet::default();
        for edge in &self.edges {
            for cell in self.points_on(edge).map(cell_at) {
                if has_all_crossed || edge.reaches_middle_half(cell) {
                    cells.insert(cell);
                }
            }
        }
        for (row, xs) in self.crossings(1.0) {
            for span in xs.chunks_exact(2) {
                let columns = span[0].round() as i32..span[1].round() as i32;
                cells.extend(columns.map(|column| Cell::new(column, row)));
            }
        }
        let mut cells = Vec::from_iter(cells);
        cells.sort_by_key(|cell| (cell.y, cell.x));
        cells
    }

    /// The neighbours in a row whose centres it passes between, the one nearer to it first.
    fn parted_neighbours(&self) -> Vec<[Cell; 2]> {
        let mut pairs = Vec::new();
        for (row, xs) in self.crossings(1.0) {
            for span in xs.chunks_exact(2) {
                let border = span[0].round();
                if border != span[1].round() {
                    continue;
                }
                let mut pair = [border as i32, border as i32 - 1].map(|x| Cell::new(x, row));
                // An arm that lies on the border keeps to one side, whatever the rounding errors.
                if f32::midpoint(span[0], span[1]) < border - 0.01 {
                    pair.reverse();
                }
                pairs.push(pair);
            }
        }
        pairs
    }

    fn with_axes_swapped(&self) -> Self {
        let swap = |edge: &Edge| Edge {
            from: edge.from.yx(),
            to: edge.to.yx(),
        };
        Self {
            edges: self.edges.iter().map(swap).collect(),
            bounds: Bounds::around(&[self.bounds.low.yx(), self.bounds.high.yx()]),
            is_line: self.is_line,
        }
    }

    fn middle(&self) -> Point2<f32> {
        self.bounds.low.lerp(&self.bounds.high, 0.5)
    }

    /// Whether it is, on average, less than half a cell wide.
    fn is_thin(&self) -> bool {
        let middle = self.middle();
        let twice_area = |edge: &Edge| (edge.from - middle).perp(&(edge.to - middle));
        self.edges.iter().map(twice_area).sum::<f32>().abs() < 0.5 * self.perimeter()
    }

    /// Whether it is made of whole cells.
    fn follows_the_grid(&self) -> bool {
        let follows = |Edge { from, to }: &Edge| {
            (from.x == to.x || from.y == to.y) && *from == from.map(f32::round)
        };
        !self.is_line && !self.is_thin() && self.edges.iter().all(follows)
    }

    /// An edge that lies on the grid belongs to the cells on the side of the shape's middle.
    fn points_on(&self, edge: &Edge) -> impl Iterator<Item = Point2<f32>> {
        let middle = self.middle();
        let steps = (SAMPLES_PER_CELL * edge.length()).ceil().max(1.0) as u32;
        (0..=steps).map(move |step| {
            let point = edge.from.lerp(&edge.to, step as f32 / steps as f32);
            point + (middle - point).map(|distance| 0.01 * distance.signum())
        })
    }

    /// Where its outline crosses the middle of each row, from left to right. It is inside between
    /// the first and the second, and so on. A line has no inside.
    fn crossings(&self, rows_per_cell: f32) -> BTreeMap<i32, Vec<f32>> {
        let mut crossings: BTreeMap<i32, Vec<f32>> = BTreeMap::new();
        if self.is_line {
            return crossings;
        }
        let first_row_from = |y: f32| (y * rows_per_cell - 0.5).ceil() as i32;
        for Edge { from, to } in &self.edges {
            for row in first_row_from(from.y.min(to.y))..first_row_from(from.y.max(to.y)) {
                let y = (row as f32 + 0.5) / rows_per_cell;
                let along = ((y - from.y) / (to.y - from.y)).clamp(0.0, 1.0);
                let x = from.x + (to.x - from.x) * along;
                crossings.entry(row).or_default().push(x);
            }
        }
        for xs in crossings.values_mut() {
            xs.sort_by(f32::total_cmp);
        }
        crossings
    }
}

/// A shape's corners, in map pixels. There is at least one.
fn outline(shape: &Shape) -> Vec<Point2<f32>> {
    let size = shape.size;
    let corners = match &shape.outline {
        Outline::Point => vec![Vector2::zeros()],
        Outline::Rectangle => vec![
            Vector2::zeros(),
            Vector2::new(size.x, 0.0),
            size,
            Vector2::new(0.0, size.y),
        ],
        Outline::Ellipse => rounded(size, size.abs() / 2.0),
        Outline::Capsule => rounded(size, Vector2::repeat(size.amin() / 2.0)),
        Outline::Polygon(points) | Outline::Line(points) => points.clone(),
    };
    let origin = Point2::from(shape.position);
    let rotation = Rotation2::new(shape.rotation.to_radians());
    corners
        .into_iter()
        .map(|corner| origin + rotation * corner)
        .collect()
}

/// A rectangle whose corners are quarters of an ellipse with these `radii`.
fn rounded(size: Vector2<f32>, radii: Vector2<f32>) -> Vec<Vector2<f32>> {
    let to_arc = size.abs() / 2.0 - radii;
    let quarters = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]];
    let mut corners = Vec::new();
    for (quarter, signs) in quarters.into_iter().enumerate() {
        let centre = size / 2.0 + to_arc.component_mul(&Vector2::from(signs));
        for step in 0..=EDGES_PER_QUARTER {
            let turns = quarter as f32 + f32::from(step) / f32::from(EDGES_PER_QUARTER);
            let (sin, cos) = (FRAC_PI_2 * turns).sin_cos();
            corners.push(centre + radii.component_mul(&Vector2::new(cos, sin)));
        }
    }
    corners
}

fn cell_at(point: Point2<f32>) -> Cell {
    Cell::new(point.x.floor() as i32, point.y.floor() as i32)
}
