//! The local player: a real 2D rigid body.

use driftlands::{from_world, rules::Point, to_world};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        dim2::{
            collider::{ColliderBuilder, ColliderShape},
            rigidbody::{RigidBody, RigidBodyBuilder},
        },
        graph::Graph,
    },
};

/// Cells a second, at home.
const WALK_SPEED: f32 = 5.5;
pub const RADIUS: f32 = 0.3;

/// The way that a player faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Facing {
    #[default]
    Down,
    Up,
    Left,
    Right,
}

/// What a player is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Action {
    #[default]
    Idle,
    Walk,
    Swing,
}

/// What other machines need to draw a player. It travels as the `look` byte of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub facing: Facing,
    pub action: Action,
}

impl From<Look> for u8 {
    fn from(look: Look) -> Self {
        look.facing as u8 | (look.action as u8) << 2
    }
}

impl From<u8> for Look {
    fn from(byte: u8) -> Self {
        let facing = [Facing::Down, Facing::Up, Facing::Left, Facing::Right][usize::from(byte & 3)];
        Self {
            facing,
            action: [Action::Idle, Action::Walk, Action::Swing]
                .get(usize::from(byte >> 2))
                .copied()
                .unwrap_or_default(),
        }
    }
}

#[derive(Debug)]
pub struct Player {
    body: Handle<RigidBody>,
    pub look: Look,
}

impl Player {
    pub fn new(graph: &mut Graph) -> Self {
        let collider = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(ColliderShape::ball(RADIUS))
            .with_friction(0.0)
            .build(graph);
        let body =
            RigidBodyBuilder::new(BaseBuilder::new().with_name("Player").with_child(collider))
                .with_gravity_scale(0.0)
                .with_rotation_locked(true)
                .with_can_sleep(false)
                .with_ccd_enabled(true);
        Self {
            body: body.build(graph),
            look: Look::default(),
        }
    }

    pub fn position(&self, graph: &Graph) -> Point {
        from_world(**graph[self.body].local_transform().position())
    }

    pub fn teleport(&self, graph: &mut Graph, to: Point) {
        graph[self.body]
            .local_transform_mut()
            .set_position(to_world(to, 0.0));
    }

    /// Walks in `direction`, or stands if it is zero, at `speed_permille` of the usual speed.
    pub fn walk(&mut self, graph: &mut Graph, direction: Point, speed_permille: u32) {
        let velocity = direction.unit() * (WALK_SPEED * speed_permille as f32 / 1000.0);
        graph[self.body].set_lin_vel(to_world(velocity, 0.0).xy());
        self.look.action = if direction == Point::default() {
            Action::Idle
        } else {
            Action::Walk
        };
        self.face(direction);
    }

    pub fn face(&mut self, direction: Point) {
        self.look.facing = match direction {
            Point { x: 0.0, y: 0.0 } => self.look.facing,
            Point { x, y } if x.abs() >= 0.9 * y.abs() => {
                if x < 0.0 {
                    Facing::Left
                } else {
                    Facing::Right
                }
            }
            Point { y, .. } => {
                if y < 0.0 {
                    Facing::Down
                } else {
                    Facing::Up
                }
            }
        };
    }

    pub fn remove(self, graph: &mut Graph) {
        graph.remove_node(self.body);
    }
}
