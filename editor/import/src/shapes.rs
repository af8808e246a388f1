//! Finds the cells that a shape is on: a rectangle, an ellipse, a polygon, a line or a point.

use crate::{
    geometry::{Bounds, CELL_PIXELS, TOO_FAR},
    map::{Outline, Shape},
};
use driftlands_rules::{Cell, limits};
use nalgebra::{Matrix3, Point2, Rotation2, Vector2};
use std::{collections::HashSet, f32::consts::TAU};

/// An ellipse is treated as a polygon with this many corners.
const ELLIPSE_CORNERS: u8 = 32;
/// Points that are tested along each cell's length of an edge.
const SAMPLES_PER_CELL: f32 = 16.0;
/// The length of the longest outline.
const MAX_OUTLINE_CELLS: f32 = 65_536.0;

/// One side of a shape, measured in cells.
struct Edge {
    from: Point2<f32>,
    to: Point2<f32>,
}

impl Edge {
    fn length(&self) -> f32 {
        (self.to - self.from).norm()
    }
}

/// The rectangle around a shape, in map pixels.
pub fn bounds(shape: &Shape) -> Bounds {
    Bounds::around(&outline(shape))
}

/// The cells whose middle half a shape reaches, once `to_land` has taken it to land pixels.
///
/// A line or a thin shape has every cell that it crosses, so that no walker passes it. A shape
/// no larger than a cell has the cell of its middle.
pub fn cells(shape: &Shape, to_land: &Matrix3<f32>) -> Result<Vec<Cell>, String> {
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
    let middle = bounds.low.lerp(&bounds.high, 0.5);
    if bounds.longer_side() <= 1.0 {
        return Ok(vec![cell_at(middle)]);
    }

    let is_line = matches!(shape.outline, Outline::Line(_));
    let edge_count = corners.len() - usize::from(is_line);
    let mut edges = Vec::new();
    for index in 0..edge_count {
        edges.push(Edge {
            from: corners[index],
            to: corners[(index + 1) % corners.len()],
        });
    }
    if edges.iter().map(Edge::length).sum::<f32>() > MAX_OUTLINE_CELLS {
        return Err(TOO_FAR.into());
    }
    let mut cells = cells_on_edges(&edges, middle, is_line || is_thin(&edges, middle));
    if !is_line {
        cells.extend(cells_inside(&edges, bounds));
    }
    let mut cells = Vec::from_iter(cells);
    cells.sort_by_key(|cell| (cell.y, cell.x));
    Ok(cells)
}

/// Whether it has no size, as a point or a stray click has none.
pub fn is_point(shape: &Shape) -> bool {
    bounds(shape).longer_side() == 0.0
}

/// A shape's corners, in map pixels. There is at least one.
fn outline(shape: &Shape) -> Vec<Point2<f32>> {
    let size = shape.size;
    let mut corners = Vec::new();
    match &shape.outline {
        Outline::Rectangle => {
            corners = vec![
                Vector2::zeros(),
                Vector2::new(size.x, 0.0),
                size,
                Vector2::new(0.0, size.y),
            ];
        }
        Outline::Ellipse => {
            for index in 0..ELLIPSE_CORNERS {
                let angle = TAU * f32::from(index) / f32::from(ELLIPSE_CORNERS);
                let (sin, cos) = angle.sin_cos();
                corners.push(Vector2::new(1.0 + cos, 1.0 + sin).component_mul(&size) / 2.0);
            }
        }
        Outline::Polygon(points) | Outline::Line(points) => corners.clone_from(points),
    }
    let origin = Point2::from(shape.position);
    let rotation = Rotation2::new(shape.rotation.to_radians());
    corners
        .into_iter()
        .map(|corner| origin + rotation * corner)
        .collect()
}

fn cell_at(point: Point2<f32>) -> Cell {
    Cell::new(point.x.floor() as i32, point.y.floor() as i32)
}

/// Whether a polygon is, on average, less than half a cell wide.
fn is_thin(edges: &[Edge], middle: Point2<f32>) -> bool {
    let mut twice_area = 0.0;
    let mut perimeter = 0.0;
    for edge in edges {
        twice_area += (edge.from - middle).perp(&(edge.to - middle));
        perimeter += edge.length();
    }
    twice_area.abs() < 0.5 * perimeter
}

/// The cells whose middle half an edge crosses or, if the shape `is_thin`, any part.
fn cells_on_edges(edges: &[Edge], middle: Point2<f32>, is_thin: bool) -> HashSet<Cell> {
    let is_in_middle_half = |at: f32| (at - at.floor() - 0.5).abs() < 0.25;
    let mut cells = HashSet::new();
    for edge in edges {
        let steps = (SAMPLES_PER_CELL * edge.length()).ceil().max(1.0) as u32;
        for step in 0..=steps {
            let on_edge = edge.from.lerp(&edge.to, step as f32 / steps as f32);
            // An edge that lies on the grid belongs to the cells on the side of the shape's middle.
            let point = on_edge + (middle - on_edge).map(|distance| 0.01 * distance.signum());
            if is_thin || (is_in_middle_half(point.x) && is_in_middle_half(point.y)) {
                cells.insert(cell_at(point));
            }
        }
    }
    cells
}

/// The cells whose centre is inside a polygon, by a scanline fill.
fn cells_inside(edges: &[Edge], bounds: Bounds) -> Vec<Cell> {
    let mut cells = Vec::new();
    for row in cell_at(bounds.low).y..=cell_at(bounds.high).y {
        let y = row as f32 + 0.5;
        let mut crossings = Vec::new();
        for Edge { from, to } in edges {
            if (from.y <= y) != (to.y <= y) {
                crossings.push(from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y));
            }
        }
        crossings.sort_by(f32::total_cmp);
        for span in crossings.chunks_exact(2) {
            for column in span[0].round() as i32..span[1].round() as i32 {
                cells.push(Cell::new(column, row));
            }
        }
    }
    cells
}
