//! This machine's player: an instance of `data/kinds/hero.rgs`. WASD walks, and Space swings.

use driftlands::{Flipbook, helpers, prelude::*};
use fyrox::{
    core::{color::Color, pool::Handle},
    engine::input::InputState,
    graph::SceneGraph,
    keyboard::KeyCode,
    scene::{Scene, camera::Camera, dim2::rigidbody::RigidBody, node::Node},
};
use rules::{Command, Rules};

/// In cells a second.
const WALK_SPEED: f32 = 5.0;
const SWING_SECONDS: f32 = 0.3;
/// Down, up, left and right, which is the order of the hero's clips.
const WAYS: [(KeyCode, Point); 4] = [
    (KeyCode::KeyS, Point::new(0.0, -1.0)),
    (KeyCode::KeyW, Point::new(0.0, 1.0)),
    (KeyCode::KeyA, Point::new(-1.0, 0.0)),
    (KeyCode::KeyD, Point::new(1.0, 0.0)),
];
/// The first of each action's four clips.
const STANDING: u8 = 0;
const WALKING: u8 = 4;
const SWINGING: u8 = 8;

#[derive(Debug, Default)]
pub struct Hero {
    pub at: Point,
    node: Handle<Node>,
    /// An index into `WAYS`.
    facing: u8,
    swing_seconds_left: f32,
    fade: helpers::SnapFade,
}

impl Hero {
    /// `input` is `None` while the menu has the keyboard.
    pub fn update(
        &mut self,
        lands: &mut Driftlands<Rules>,
        scene: &mut Scene,
        input: Option<&InputState>,
        dt: f32,
    ) {
        self.follow_snaps(lands, scene, dt);
        let Ok(body) = scene.graph.try_get_mut_of_type::<RigidBody>(self.node) else {
            return;
        };
        let is_down = |key| input.is_some_and(|input| input.is_key_down(key));
        let mut action = STANDING;
        let mut way = Point::default();
        for (facing, (key, step)) in (0..).zip(WAYS) {
            if is_down(key) {
                action = WALKING;
                way = way + step;
                self.facing = facing;
            }
        }
        body.set_lin_vel(to_world(way.unit() * WALK_SPEED, 0.0).xy());
        self.at = from_world(**body.local_transform().position());

        self.swing_seconds_left -= dt;
        if self.swing_seconds_left > 0.0 {
            action = SWINGING;
        } else if is_down(KeyCode::Space) {
            self.swing_seconds_left = SWING_SECONDS;
            let land = lands.world().and_then(|world| world.land_under(self.at));
            lands.command(land.map(Land::id), &Command::Swing);
        }
        let look = action + self.facing;
        Flipbook::play(&mut scene.graph, self.node, look.into());
        lands.set_body(self.at, look);
    }

    /// The host moves the player with a snap: at the start, and off a land that closes.
    fn follow_snaps(&mut self, lands: &mut Driftlands<Rules>, scene: &mut Scene, dt: f32) {
        if let Some(snap) = self.fade.update(lands, dt) {
            if self.node.is_none() {
                let hero = lands.instantiate("hero", snap.to, scene);
                self.node = hero.expect("data/kinds/hero.rgs exists");
                let nodes = scene.graph.linear_iter_mut();
                for camera in nodes.filter_map(Node::cast_mut::<Camera>) {
                    helpers::use_true_colours(camera);
                }
            }
            scene.graph[self.node].set_position(to_world(snap.to, 0.0));
        }
        let light = Color::WHITE.lerp(Color::BLACK, self.fade.darkness());
        scene.rendering_options.ambient_lighting_color = light;
    }

    /// Call it between sessions.
    pub fn remove(&mut self, scene: &mut Scene) {
        if self.node.is_some() {
            scene.graph.remove_node(self.node);
        }
        *self = Self::default();
    }
}
