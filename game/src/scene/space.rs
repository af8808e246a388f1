//! The one place that knows that Fyrox's world X is mirrored against the grid's.

use driftlands_rules::Point;
use fyrox::core::algebra::Vector3;

/// Converts a position in cells, as Driftlands gives it, to one in the Fyrox scene at depth `z`.
///
/// Use it whenever you place a node, because the two differ: a 2D camera looks along +Z, so east
/// is −X in the scene. It converts a direction or a velocity too.
pub fn to_world(point: Point, z: f32) -> Vector3<f32> {
    Vector3::new(-point.x, point.y, z)
}

/// Converts a position in the Fyrox scene to one in cells, as Driftlands takes it, for example in
/// [`Driftlands::set_body`](crate::Driftlands::set_body). It undoes [`to_world`].
pub fn from_world(position: Vector3<f32>) -> Point {
    Point::new(-position.x, position.y)
}
