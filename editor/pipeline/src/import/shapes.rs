//! The cells that the shapes of a map are on.

use super::pieces::TOO_FAR;
use driftlands::{
    rules::{Cell, limits},
    tooling::TILE_PIXELS,
};
use fyrox::core::algebra::{Matrix3, Point2, Rotation2, Vector2};
use std::{collections::HashSet, f32::consts::TAU};
use tiled::{ObjectData, ObjectShape};

/// A shape's corners, in the map's pixels. A point has one.
fn outline(object: &ObjectData) -> Vec<Point2<f32>> {
    let points = match &object.shape {
        &(ObjectShape::Rect { width, height } | ObjectShape::Capsule { width, height }) => {
            vec![(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]
        }
        &ObjectShape::Ellipse { width, height } => (0..32_u8)
            .map(|corner| (TAU * f32::from(corner) / 32.0).sin_cos())
            .map(|(sin, cos)| (width * (1.0 + cos) / 2.0, height * (1.0 + sin) / 2.0))
            .collect(),
        ObjectShape::Polygon { points } | ObjectShape::Polyline { points }
            if !points.is_empty() =>
        {
            points.clone()
        }
        _ => vec![(0.0, 0.0)],
    };
    let (origin, turn) = (
        Point2::new(object.x, object.y),
        Rotation2::new(object.rotation.to_radians()),
    );
    points
        .into_iter()
        .map(|(x, y)| origin + turn * Vector2::new(x, y))
        .collect()
}

fn around(points: &[Point2<f32>]) -> (Point2<f32>, Point2<f32>) {
    points
        .iter()
        .fold((points[0], points[0]), |(low, high), point| {
            (low.inf(point), high.sup(point))
        })
}

/// The corners of the upright rectangle around a shape.
pub fn bounds(object: &ObjectData) -> (Point2<f32>, Point2<f32>) {
    around(&outline(object))
}

/// The cells whose middle half a shape reaches once it is `placed` in the land's pixels. A line or a thin shape
/// has every cell that it crosses, so that no walker passes it, and a small one has the cell of its middle.
pub fn cells(object: &ObjectData, placed: &Matrix3<f32>) -> Result<Vec<Cell>, String> {
    let points: Vec<_> = outline(object)
        .iter()
        .map(|at| placed.transform_point(at) / TILE_PIXELS as f32)
        .collect();
    let (low, high) = around(&points);
    let is_near = points
        .iter()
        .flat_map(|point| point.iter())
        .all(|at| at.abs() < 1e5);
    if !is_near || (high - low).max() > 2.0 * limits::LAND_SIDE_CELLS as f32 {
        return Err(TOO_FAR.into());
    }
    let (middle, cell) = (low.lerp(&high, 0.5), |at: Point2<f32>| {
        Cell::new(at.x.floor() as i32, at.y.floor() as i32)
    });
    if (high - low).max() <= 1.0 {
        return Ok(vec![cell(middle)]);
    }
    let is_line = matches!(object.shape, ObjectShape::Polyline { .. });
    let sides = points.len() - usize::from(is_line);
    let edges: Vec<_> = (0..sides)
        .map(|i| (points[i], points[(i + 1) % points.len()]))
        .collect();
    let twice_area = edges
        .iter()
        .map(|(a, b)| (a - middle).perp(&(b - middle)))
        .sum::<f32>()
        .abs();
    let is_thin =
        is_line || twice_area < 0.5 * edges.iter().map(|(a, b)| (b - a).norm()).sum::<f32>();

    let mut cells = HashSet::new();
    for (a, b) in &edges {
        let steps = (16.0 * (b - a).norm()).ceil().max(1.0) as u32;
        // An edge that lies on the grid belongs to the cells on the side of the shape's middle.
        let along = (0..=steps).map(|step| a.lerp(b, step as f32 / steps as f32));
        let along = along.map(|at| at + (middle - at).map(|way| 0.01 * way.signum()));
        cells.extend(
            along
                .filter(|at| is_thin || at.iter().all(|at| (at - at.floor() - 0.5).abs() < 0.25))
                .map(cell),
        );
    }
    for row in (cell(low).y..=cell(high).y).filter(|_| !is_line) {
        let y = row as f32 + 0.5;
        let crossing = edges.iter().filter(|(a, b)| (a.y <= y) != (b.y <= y));
        let mut crossings: Vec<_> = crossing
            .map(|(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y))
            .collect();
        crossings.sort_by(f32::total_cmp);
        let inside = crossings
            .chunks_exact(2)
            .flat_map(|span| span[0].round() as i32..span[1].round() as i32);
        cells.extend(inside.map(|x| Cell::new(x, row)));
    }
    let mut cells = Vec::from_iter(cells);
    cells.sort_by_key(|cell| (cell.y, cell.x));
    Ok(cells)
}
