//! The local player's 2D rigid body, and the sprite that follows it.

use super::look::{Action, PlayerLook};
use crate::Lands;
use driftlands::{Flipbook, from_world, rules::Point, to_world};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        Scene,
        base::BaseBuilder,
        dim2::{
            collider::{Collider, ColliderBuilder, ColliderShape},
            rigidbody::{RigidBody, RigidBodyBuilder},
        },
        graph::Graph,
        node::Node,
    },
};

/// In cells a second, at home. A land can change it.
const WALK_SPEED: f32 = 5.5;
/// In cells.
const RADIUS: f32 = 0.3;

/// Builds the round collider of a player or an enemy. Make it a child of their rigid body.
pub fn build_collider(graph: &mut Graph) -> Handle<Collider> {
    ColliderBuilder::new(BaseBuilder::new())
        .with_shape(ColliderShape::ball(RADIUS))
        .with_friction(0.0)
        .build(graph)
}

/// A dynamic body that walls stop. Its positions are on the grid, not in Fyrox's scene space.
#[derive(Debug)]
pub struct PlayerBody {
    rigid_body: Handle<RigidBody>,
    /// An instance of the `player` prefab, once the body has been placed.
    sprite: Option<Handle<Node>>,
    pub look: PlayerLook,
}

impl PlayerBody {
    /// Adds the body to the scene.
    pub fn new(graph: &mut Graph) -> Self {
        let base = BaseBuilder::new()
            .with_name("Player")
            .with_child(build_collider(graph));
        let rigid_body = RigidBodyBuilder::new(base)
            .with_gravity_scale(0.0)
            .with_rotation_locked(true)
            .with_can_sleep(false)
            .build(graph);
        Self {
            rigid_body,
            sprite: None,
            look: PlayerLook::default(),
        }
    }

    /// Where the last physics step left the body.
    pub fn position(&self, graph: &Graph) -> Point {
        from_world(**graph[self.rigid_body].local_transform().position())
    }

    /// Moves the body at once, through any walls.
    pub fn teleport(&self, graph: &mut Graph, to: Point) {
        graph[self.rigid_body]
            .local_transform_mut()
            .set_position(to_world(to, 0.0));
    }

    /// Walks in `direction`, or stands if it is zero. A `speed_permille` of 1000 is the usual speed.
    pub fn walk(&mut self, graph: &mut Graph, direction: Point, speed_permille: u32) {
        let speed = WALK_SPEED * speed_permille as f32 / 1000.0;
        let velocity = direction.unit() * speed;
        graph[self.rigid_body].set_lin_vel(to_world(velocity, 0.0).xy());

        self.look.action = if direction == Point::default() {
            Action::Idle
        } else {
            Action::Walk
        };
        self.look.face(direction);
    }

    /// Puts the sprite where the body is, and has it play the body's look.
    pub fn show(&mut self, lands: &Lands, scene: &mut Scene) {
        let position = self.position(&scene.graph);
        if self.sprite.is_none() {
            self.sprite = lands.instantiate("player", position, scene);
        }
        if let Some(sprite) = self.sprite {
            let z = scene.graph[sprite].local_transform().position().z;
            scene.graph[sprite].set_position(to_world(position, z));
            Flipbook::play(&mut scene.graph, sprite, u8::from(self.look).into());
        }
    }

    /// Takes the body out of the scene. Call it when the session ends.
    pub fn remove(self, graph: &mut Graph) {
        graph.remove_node(self.rigid_body);
        if let Some(sprite) = self.sprite {
            graph.remove_node(sprite);
        }
    }
}
