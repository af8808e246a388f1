//! Where a thing could be seen or touched in this frame: near a camera's view, the local player or a
//! dynamic body. No other kind of body collides with a kinematic one.

use super::{roster::Roster, space::from_world};
use driftlands_rules::Point;
use fyrox::{
    core::algebra::Point3,
    graph::SceneGraph,
    scene::{
        camera::Camera,
        dim2::{
            collider::{Collider, ColliderShape},
            rigidbody::RigidBody,
        },
        graph::Graph,
        rigidbody::RigidBodyType,
    },
};
use std::ops::RangeInclusive;

/// How many cells round a view or a body count as near it.
pub const MARGIN: f32 = 4.0;
/// The same for the local player, who may have no camera.
const PLAYER_MARGIN: f32 = 16.0;
/// A body is near all that it could reach in this time, which is longer than a slow frame.
const LOOK_AHEAD_SECONDS: f32 = 0.5;
/// Cells along a side of a square that is watched as a whole.
const SQUARE_SIDE: i32 = 4;
/// Squares along a side of the map. It wraps round, which at worst keeps a far thing whole.
const MAP_SIDE: i32 = 256;

/// A rectangle of the world that someone can see.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub middle: Point,
    pub half_size: Point,
}

#[derive(Default)]
pub(crate) struct Watchers {
    /// The place of the local player, and what each camera sees.
    pub views: Vec<View>,
    /// A bit for each square, row by row. It is empty when all the world is watched.
    map: Vec<[u64; MAP_SIDE as usize / 64]>,
}

impl Watchers {
    pub fn update(&mut self, graph: &Graph, roster: &Roster, player: Point) {
        self.map.clear();
        self.map.resize(MAP_SIDE as usize, Default::default());
        self.views.clear();
        self.views.push(View::of_point(player));
        self.watch(View::of_point(player), PLAYER_MARGIN);
        for &camera in &roster.cameras {
            if let Ok(camera) = graph.try_get_of_type::<Camera>(camera)
                && camera.is_enabled()
                && camera.is_globally_enabled()
                && let Some(view) = View::of_camera(camera)
            {
                self.views.push(view);
                self.watch(view, MARGIN);
            }
        }
        for &body in &roster.bodies {
            if let Ok(body) = graph.try_get_of_type::<RigidBody>(body)
                && body.body_type() == RigidBodyType::Dynamic
            {
                let children = body.children().iter();
                let colliders = children.filter_map(|&child| graph.try_get_of_type(child).ok());
                let size = colliders.map(reach_of).fold(0.0, f32::max);
                let margin = MARGIN + size + body.lin_vel().norm() * LOOK_AHEAD_SECONDS;
                self.watch(View::of_point(from_world(body.global_position())), margin);
            }
        }
    }

    pub fn are_near(&self, point: Point) -> bool {
        let [x, y] = [wrap(square_of(point.x)), wrap(square_of(point.y))];
        let row = self.map.get(y);
        row.is_none_or(|row| row[x / 64] & (1 << (x % 64)) != 0)
    }

    fn watch(&mut self, view: View, margin: f32) {
        // Each body of an unusual shape would otherwise fill the whole map, in every frame.
        if margin.is_infinite() {
            self.map.clear();
        }
        if self.map.is_empty() {
            return;
        }
        for y in squares(view.middle.y, view.half_size.y + margin).map(wrap) {
            for x in squares(view.middle.x, view.half_size.x + margin).map(wrap) {
                self.map[y][x / 64] |= 1 << (x % 64);
            }
        }
    }
}

/// The squares within `reach` of `middle` along one axis, each at most once.
fn squares(middle: f32, reach: f32) -> RangeInclusive<i32> {
    let first = square_of(middle - reach);
    first..=square_of(middle + reach).min(first + MAP_SIDE - 1)
}

fn square_of(coordinate: f32) -> i32 {
    (coordinate as i32).div_euclid(SQUARE_SIDE)
}

fn wrap(square: i32) -> usize {
    square.rem_euclid(MAP_SIDE) as usize
}

impl View {
    fn of_point(middle: Point) -> Self {
        let half_size = Point::default();
        Self { middle, half_size }
    }

    /// The box round the points where the edges of the camera's frustum meet the ground, or end.
    fn of_camera(camera: &Camera) -> Option<Self> {
        let to_scene = camera.view_projection_matrix().try_inverse()?;
        let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)].map(|(x, y)| {
            let [near, far] = [-1.0, 1.0].map(|z| to_scene.transform_point(&Point3::new(x, y, z)));
            let share = near.z / (near.z - far.z);
            if (0.0..1.0).contains(&share) {
                near.coords.lerp(&far.coords, share)
            } else {
                far.coords
            }
        });
        let low = corners.into_iter().reduce(|low, next| low.inf(&next))?;
        let high = corners.into_iter().reduce(|high, next| high.sup(&next))?;
        let half_size = Point::new(high.x - low.x, high.y - low.y) * 0.5;
        let middle = from_world((low + high) * 0.5);
        half_size.is_finite().then_some(Self { middle, half_size })
    }
}

/// How far `collider` reaches from the middle of its body. It is infinite for an unusual shape.
pub fn reach_of(collider: &Collider) -> f32 {
    let size = match collider.shape() {
        ColliderShape::Ball(ball) => ball.radius,
        ColliderShape::Cuboid(cuboid) => cuboid.half_extents.norm(),
        ColliderShape::Capsule(pill) => pill.begin.norm().max(pill.end.norm()) + pill.radius,
        _ => f32::INFINITY,
    };
    size + collider.local_transform().position().xy().norm()
}
