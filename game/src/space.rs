//! The one place that knows that Fyrox's world X is mirrored against the grid's.

use driftlands_rules::Point;
use fyrox::core::algebra::Vector3;

/// The scene position of `point`, at depth `z`. A 2D camera looks along +Z, so east is −X.
/// It also turns a direction or a velocity.
pub fn to_world(point: Point, z: f32) -> Vector3<f32> {
    Vector3::new(-point.x, point.y, z)
}

/// The grid position of a scene position.
pub fn from_world(position: Vector3<f32>) -> Point {
    Point::new(-position.x, position.y)
}
